//! Spells out what an absent option and a large `u64` do, so that no reader has to know.

use super::{Node, Path, Term};
use crate::describe::{Expr, Formula, Operator};

impl Term {
    pub(in crate::describe) fn condition(&self) -> Formula<'_> {
        let tested = if let Node::Not(inner) = &self.0 { inner } else { &self.0 };
        self.formula(self.0.test(), tested.exact_operand())
    }

    /// It can be a `u64`.
    pub(in crate::describe) fn count(&self) -> Formula<'_> {
        self.or_zero(self.0.number())
    }

    pub(in crate::describe) fn tag(&self) -> Formula<'_> {
        self.or_zero(narrow(self.0.number()))
    }

    fn or_zero<'a>(&'a self, number: Expr<'a>) -> Formula<'a> {
        let expr = match self.0.presence() {
            Some(test) => Expr::OrZero { test: test.into(), number: number.into() },
            None => number,
        };
        self.formula(expr, if let Node::Field(path) = &self.0 { Some(path) } else { None })
    }

    fn formula<'a>(&'a self, expr: Expr<'a>, source: Option<&'a Path>) -> Formula<'a> {
        let source =
            source.filter(|path| path.names.len() == 1).and_then(|path| path.fields().next());
        Formula {
            expr,
            text: source.map_or_else(|| self.by_names(), |field| field.name.into()),
            source,
        }
    }
}

impl Node {
    fn test(&self) -> Expr<'_> {
        if let Self::Not(inner) = self {
            return Expr::Not(inner.test().into());
        }
        if let Self::Binary(left, operator, right) = self
            && operator.is_logical()
        {
            return Expr::binary(left.test(), *operator, right.test());
        }
        let test = match self.as_flag() {
            Some((path, true)) => Expr::Field(path.fields().collect()),
            Some((path, false)) => Expr::Not(Expr::Field(path.fields().collect()).into()),
            None => self.number(),
        };
        match self.presence() {
            Some(presence) => Expr::binary(presence, Operator::And, test),
            None => test,
        }
    }

    /// If it compares a bool with a constant: that field, and whether it must be true.
    pub(super) fn as_flag(&self) -> Option<(&Path, bool)> {
        let Self::Binary(left, operator, right) = self else { return None };
        let (Self::Field(path), Self::Number(value)) = (&**left, &**right) else { return None };
        path.fields().last()?.is_bool().then(|| (path, operator.apply(Ok(1), Ok(*value)) == Ok(1)))
    }

    /// Whether all options in it have a value, if it has any.
    fn presence(&self) -> Option<Expr<'_>> {
        let paths: Vec<&Path> = self.paths().filter(|path| path.is_optional()).collect();
        let distinct = paths.iter().enumerate().filter(|(at, path)| !paths[..*at].contains(path));
        let tests = distinct.map(|(_, path)| Expr::Present(path.fields().collect()));
        tests.reduce(|left, right| Expr::binary(left, Operator::And, right))
    }

    fn number(&self) -> Expr<'_> {
        match self {
            Self::Field(path) => Expr::Field(path.fields().collect()),
            Self::Number(number) => Expr::Number(*number),
            Self::Binary(left, operator, right) if self.exact_operand().is_some() => {
                Expr::binary(left.number(), *operator, right.number())
            }
            Self::Binary(left, operator, right) => {
                Expr::binary(narrow(left.number()), *operator, narrow(right.number()))
            }
            Self::Not(_) => unreachable!("a test is no number"),
        }
    }
}

fn narrow(number: Expr<'_>) -> Expr<'_> {
    if number.is_u64() { Expr::Narrow(number.into()) } else { number }
}
