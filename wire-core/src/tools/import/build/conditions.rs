//! Says a test or a count in terms of the numbers that came earlier in the message.

use super::layout::{Layout, Part, Row, Shape};
use crate::describe::Operator;
use crate::tools::import::interpret::{Node, Term, Terms};

/// With more tests in one number, they are not told apart.
const MOST_TESTS: usize = 10;

#[derive(Clone, PartialEq)]
pub(super) enum Expr {
    /// By its id.
    Part(usize),
    Number(i128),
    Not(Box<Expr>),
    Binary(Box<Expr>, Operator, Box<Expr>),
}

/// A test, as the run had it and as a schema can.
#[derive(Clone)]
pub(super) struct Condition {
    test: Term,
    pub(super) expr: Expr,
}

impl Expr {
    pub(super) fn joined(self, operator: Operator, other: Self) -> Self {
        Self::Binary(self.into(), operator, other.into())
    }

    pub(super) fn parts(&self) -> Vec<usize> {
        match self {
            Self::Part(id) => vec![*id],
            Self::Number(_) => Vec::new(),
            Self::Not(inner) => inner.parts(),
            Self::Binary(one, _, other) => [one.parts(), other.parts()].concat(),
        }
    }

    /// The same with the first of each pair in place of the second.
    pub(super) fn with_parts(&self, pairs: &[(usize, usize)]) -> Option<Self> {
        Some(match self {
            Self::Part(id) => Self::Part(pairs.iter().find(|pair| pair.1 == *id)?.0),
            Self::Number(_) => self.clone(),
            Self::Not(inner) => Self::Not(inner.with_parts(pairs)?.into()),
            Self::Binary(one, operator, other) => {
                one.with_parts(pairs)?.joined(*operator, other.with_parts(pairs)?)
            }
        })
    }

    fn negated(self) -> Self {
        let opposites =
            [(Operator::Equal, Operator::NotEqual), (Operator::Greater, Operator::AtMost)];
        let opposite = |own: Operator| {
            opposites.iter().find_map(|&(one, other)| {
                (own == one).then_some(other).or((own == other).then_some(one))
            })
        };
        match self {
            Self::Not(inner) => *inner,
            Self::Binary(one, operator, other) if opposite(operator).is_some() => {
                Self::Binary(one, opposite(operator).unwrap_or(operator), other)
            }
            other => Self::Not(other.into()),
        }
    }

    /// Its value if each part has the value that `of` gives.
    pub(super) fn value(&self, of: &dyn Fn(usize) -> i128) -> Option<i128> {
        match self {
            Self::Part(id) => Some(of(*id)),
            Self::Number(number) => Some(*number),
            Self::Not(inner) => Some((inner.value(of)? == 0).into()),
            Self::Binary(one, operator, other) => {
                operator.apply(Ok(one.value(of)?), Ok(other.value(of)?)).ok()
            }
        }
    }
}

impl Condition {
    pub(super) fn opposite(&self, terms: &Terms) -> Self {
        Self { test: terms.not(self.test), expr: self.expr.clone().negated() }
    }
}

impl Row {
    /// Its conditions, without `a != 1` where `a == 2` follows.
    pub(super) fn needed_conditions(&self) -> Vec<Expr> {
        let compared = |expr: &Expr, wanted: Operator| match expr {
            Expr::Binary(one, operator, other)
                if *operator == wanted && matches!(**other, Expr::Number(_)) =>
            {
                Some((one.clone(), other.clone()))
            }
            _ => None,
        };
        let all = || self.conditions.iter().map(|each| &each.expr);
        let is_implied = |expr: &&Expr| {
            compared(expr, Operator::NotEqual).is_some_and(|own| {
                all()
                    .filter_map(|other| compared(other, Operator::Equal))
                    .any(|other| other.0 == own.0 && other.1 != own.1)
            })
        };
        all().filter(|expr| !is_implied(expr)).cloned().collect()
    }

    /// The numbers that are there whenever the next part is, the latest first.
    pub(super) fn numbers(&self) -> impl Iterator<Item = (&Part, Term)> {
        let is_there = |part: &&Part| {
            part.conditions.iter().all(|own| self.conditions.iter().any(|each| each.expr == *own))
        };
        self.parts.iter().rev().filter(is_there).filter_map(|part| {
            if let Shape::Number(value, _) = part.shape { Some((part, value)) } else { None }
        })
    }
}

impl Layout<'_> {
    pub(super) fn condition(&self, row: &Row, test: Term) -> Option<Condition> {
        let terms = self.terms;
        let (atom, is_it) = terms.as_test(test)?;
        let compared = |amount: Term, operator: Operator| {
            let (rest, constant) = terms.split(amount);
            Some(self.expr(row, rest)?.joined(operator, Expr::Number(-constant)))
        };
        let expr = row
            .numbers()
            .find_map(|(part, value)| self.told_by(row, atom, part, value))
            .or_else(|| match *terms.node(atom) {
                Node::IsZero(amount) => compared(amount, Operator::Equal),
                Node::IsPositive(amount) => compared(amount, Operator::Greater),
                Node::And(one, other) => Some(
                    self.condition(row, one)?
                        .expr
                        .joined(Operator::And, self.condition(row, other)?.expr),
                ),
                _ => None,
            });
        Some(Condition { test, expr: if is_it { expr? } else { expr?.negated() } })
    }

    /// A writer makes a flag, a mask or a tag from its tests. Trying each case shows how that tells `test`.
    fn told_by(&self, row: &Row, test: Term, part: &Part, value: Term) -> Option<Expr> {
        let terms = self.terms;
        // As in `if (x == null) Write(0); else { Write(x.id); ... }`. A reader can only take that number to mean null.
        let if_null = terms.as_int(terms.replace(value, &[(test, Term::ONE)].into()));
        if let (Node::IsNull(_), Some(mark), None) = (
            &*terms.node(test),
            if_null,
            terms.as_int(terms.replace(value, &[(test, Term::ZERO)].into())),
        ) && terms
            .sum(value)
            .keys()
            .flatten()
            .filter(|&&each| terms.node(each).is_test())
            .all(|&each| each == test)
        {
            return Some(Expr::Part(part.id).joined(Operator::Equal, Expr::Number(mark)));
        }
        let mut tests: Vec<Term> = terms.sum(value).into_keys().flatten().collect();
        tests.sort();
        tests.dedup();
        (tests.contains(&test) && tests.iter().all(|&each| terms.node(each).is_test()))
            .then_some(())?;
        let has_bit = |bit: i128| {
            Expr::Part(part.id)
                .joined(Operator::BitAnd, Expr::Number(bit))
                .joined(Operator::NotEqual, Expr::Number(0))
        };
        let own_bit = terms
            .sum(value)
            .get(&vec![test])
            .copied()
            .filter(|bit| bit.count_ones() == 1 && tests.len() > 1);
        if let Some(bit) = own_bit.filter(|_| terms.possible_bits(value, &|_| None).is_some()) {
            return Some(has_bit(bit));
        }
        let (mut when_true, mut when_false) = (Vec::new(), Vec::new());
        for case in 0..1 << Some(tests.len()).filter(|&count| count <= MOST_TESTS)? {
            let given = |term: Term, _: &Node| {
                tests.iter().position(|&each| each == term).map(|at| case >> at & 1)
            };
            if row.conditions.iter().all(|each| terms.evaluate(each.test, &given) != Some(0)) {
                if given(test, &Node::Null) == Some(1) { &mut when_true } else { &mut when_false }
                    .push(terms.evaluate(value, &given)?);
            }
        }
        let equal = |values: &[i128], others: &[i128]| {
            let only = *values.first().filter(|&only| {
                values.iter().all(|value| value == only) && !others.contains(only)
            })?;
            Some(Expr::Part(part.id).joined(Operator::Equal, Expr::Number(only)))
        };
        let unless_zero =
            || equal(&when_false, &when_true).filter(|_| when_false[0] == 0).map(Expr::negated);
        let by_bit = || {
            let bit = (0..64).map(|bit| 1 << bit).find(|bit| {
                when_true.iter().all(|value| value & bit != 0)
                    && when_false.iter().all(|value| value & bit == 0)
            })?;
            Some(has_bit(bit))
        };
        unless_zero()
            .or_else(|| equal(&when_true, &when_false))
            .or_else(by_bit)
            .or_else(|| equal(&when_false, &when_true).map(Expr::negated))
    }

    pub(super) fn expr(&self, row: &Row, term: Term) -> Option<Expr> {
        let terms = self.terms;
        if let Some(number) = terms.as_int(term) {
            return Some(Expr::Number(number));
        } else if let Some((part, more)) =
            row.numbers().find_map(|(part, value)| Some((part, terms.distance(term, value)?)))
        {
            return Some(plus(Expr::Part(part.id), more));
        }
        match &*terms.node(term) {
            Node::Sum(sum) => {
                let product = |(product, &factor): (&Vec<Term>, &i128)| {
                    let factors = product
                        .iter()
                        .map(|&each| self.expr(row, each))
                        .chain((factor.abs() != 1).then_some(Some(Expr::Number(factor.abs()))));
                    Some((
                        factors
                            .collect::<Option<Vec<_>>>()?
                            .into_iter()
                            .reduce(|one, other| one.joined(Operator::Multiply, other))?,
                        factor > 0,
                    ))
                };
                let mut products = sum
                    .iter()
                    .filter(|each| !each.0.is_empty())
                    .map(product)
                    .collect::<Option<Vec<_>>>()?;
                products.sort_by_key(|each| !each.1);
                let (first, true) = products.remove(0) else { return None };
                let all = products.into_iter().fold(first, |all, (each, adds)| {
                    all.joined(if adds { Operator::Add } else { Operator::Subtract }, each)
                });
                Some(plus(all, terms.split(term).1))
            }
            &Node::Operation(sign, one, other) => {
                let operator = [Operator::BitAnd, Operator::Shift, Operator::Divide]
                    .into_iter()
                    .find(|each| each.sign() == sign)?;
                Some(self.expr(row, one)?.joined(operator, self.expr(row, other)?))
            }
            _ => None,
        }
    }
}

pub(super) fn plus(expr: Expr, more: i128) -> Expr {
    match more {
        0 => expr,
        1.. => expr.joined(Operator::Add, Expr::Number(more)),
        _ => expr.joined(Operator::Subtract, Expr::Number(-more)),
    }
}
