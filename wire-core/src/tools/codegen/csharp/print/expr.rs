//! Fields, and expressions over them, inside a method of their class.

use super::calls::keyword;
use super::spelling::Speller;
use crate::describe::{Expr, FieldAt, HeaderRole, Scalar, Type};
use crate::tools::codegen::csharp::model::{Item, Role};
use crate::tools::codegen::csharp::names;

/// The expression for a field. One of the type `()` has none.
pub(super) fn field(item: &Item<'_>, of: FieldAt<'_>) -> Option<String> {
    match (of.role, of.ty) {
        (Some(role), Type::Scalar(Scalar::Int(int))) if item.is_filled_in => {
            let parameter = if role == HeaderRole::Id { "frameId" } else { "frameLength" };
            let cast = format!("({}){parameter}", keyword(int.ty));
            Some(if int.ty.is_u64() { format!("unchecked({cast})") } else { cast })
        }
        _ => item.members[of.at].as_deref().map(names::in_method),
    }
}

pub(super) fn member(item: &Item<'_>, of: FieldAt<'_>) -> String {
    field(item, of).expect("only `()` has no member")
}

/// Prints expressions in a method of `item`.
pub(super) struct Printer<'a> {
    pub(super) speller: Speller<'a>,
    pub(super) item: &'a Item<'a>,
    /// The offset of an error.
    pub(super) position: &'a str,
}

impl Printer<'_> {
    /// `expr` as a `bool`.
    pub(super) fn test(&self, expr: &Expr<'_>) -> String {
        match expr {
            Expr::Field(path) if expr.field().is_some_and(FieldAt::is_bool) => self.path(path).0,
            Expr::Present(path) => self.path(path).1.join(" && "),
            Expr::Not(inner) => format!("!({})", self.test(inner)),
            Expr::Binary(left, operator, right) if operator.is_logical() => {
                format!("({} {} {})", self.test(left), operator.sign(), self.test(right))
            }
            Expr::Binary(left, operator, right) if operator.gives_bool() => {
                format!("{} {} {}", self.number(left), operator.sign(), self.number(right))
            }
            Expr::Field(_)
            | Expr::Number(_)
            | Expr::Narrow(_)
            | Expr::Binary(..)
            | Expr::OrZero { .. } => {
                format!("{} != 0", self.number(expr))
            }
        }
    }

    /// `expr` as a count or length, as far as a `long` reaches.
    pub(super) fn long(&self, expr: &Expr<'_>) -> String {
        let number = self.number(expr);
        if expr.is_u64() { format!("WireSizes.Clamped({number})") } else { number }
    }

    /// `expr` as an integer. A field keeps its own type, so that a `ulong` is compared exactly.
    fn number(&self, expr: &Expr<'_>) -> String {
        let (position, of) = (self.position, expr.field());
        match expr {
            Expr::Number(number) => number.to_string(),
            Expr::Field(path) if of.is_some_and(|of| of.held().as_named().is_some()) => {
                format!("(long){}", self.path(path).0)
            }
            Expr::Field(path) if !of.is_some_and(FieldAt::is_bool) => self.path(path).0,
            Expr::Narrow(inner) => format!("WireMath.Narrow({}, {position})", self.number(inner)),
            Expr::OrZero { test, number } => {
                format!("({} ? (long){} : 0L)", self.test(test), self.long(number))
            }
            Expr::Binary(left, operator, right) if operator.can_fail() => {
                format!(
                    "WireMath.{operator:?}({}, {}, {position})",
                    self.number(left),
                    self.number(right)
                )
            }
            Expr::Binary(left, operator, right) if !operator.gives_bool() => {
                format!("({} {} {})", self.number(left), operator.sign(), self.number(right))
            }
            Expr::Field(_) | Expr::Present(_) | Expr::Not(_) | Expr::Binary(..) => {
                format!("({} ? 1 : 0)", self.test(expr))
            }
        }
    }

    /// The value of a field, and a test for each option on the way to it.
    fn path(&self, path: &[FieldAt<'_>]) -> (String, Vec<String>) {
        let (model, mut value, mut tests) =
            (self.speller.model, member(self.item, path[0]), Vec::new());
        for (index, of) in path.iter().enumerate() {
            if of.is_optional() {
                tests.push(format!("{value} != null"));
                value += if model.types.is_reference(of.ty) { "" } else { ".Value" };
            }
            let (Some(inner), Some(owner)) = (path.get(index + 1), of.held().as_named()) else {
                break;
            };
            if !model.types.is_class(owner) {
                value = format!("{value}.{}", model.types.components(owner)[inner.at].1);
                continue;
            }
            if !of.is_optional() {
                value = format!("({value} ?? {}.WireEmpty)", self.speller.item(owner, Role::Value));
            }
            let name = model.item(owner, Role::Value).members[inner.at].as_deref();
            value = format!("{value}.{}", names::escaped(name.expect("only `()` has no member")));
        }
        (value, tests)
    }
}
