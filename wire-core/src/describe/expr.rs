//! An expression over earlier fields, as readers and writers work it out.

use super::FieldAt;
pub(crate) use crate::derive_support::expr::Operator;

/// A bool counts as 0 or 1, and an enum as its tag. A number is true if it is not zero.
pub(crate) enum Expr<'a> {
    /// A field, or a field inside it. Each option on the way is known to have a value.
    Field(Vec<FieldAt<'a>>),
    /// Whether each option on the way to that field has a value.
    Present(Vec<FieldAt<'a>>),
    Number(i128),
    /// An unsigned number, which is an error if it does not fit 64 signed bits.
    Narrow(Box<Self>),
    Not(Box<Self>),
    /// `&&` and `||` stop early. Only the operands of `&` and of a comparison can be a `u64`.
    Binary(Box<Self>, Operator, Box<Self>),
    /// The number if the test is true, and otherwise 0.
    OrZero {
        test: Box<Self>,
        number: Box<Self>,
    },
}

/// A whole expression, with what an error calls it.
pub(crate) struct Formula<'a> {
    pub(crate) expr: Expr<'a>,
    pub(crate) text: String,
    /// The field that it tests or is, if it is that simple.
    pub(crate) source: Option<FieldAt<'a>>,
}

impl Operator {
    pub(super) fn of_sign(sign: &str) -> Option<Self> {
        Self::ALL.iter().find(|each| each.1 == sign).map(|each| each.0)
    }

    pub(crate) fn sign(self) -> &'static str {
        Self::ALL[self as usize].1
    }

    pub(crate) fn is_logical(self) -> bool {
        matches!(self, Self::Or | Self::And)
    }

    pub(crate) fn is_comparison(self) -> bool {
        use Operator::{AtLeast, AtMost, Equal, Greater, Less, NotEqual};
        matches!(self, Equal | NotEqual | Less | AtMost | Greater | AtLeast)
    }

    pub(crate) fn gives_bool(self) -> bool {
        self.is_logical() || self.is_comparison()
    }

    /// Whether it works on all values of a field, if its other operand is a constant.
    pub(super) fn is_exact(self) -> bool {
        self.is_comparison() || self == Self::BitAnd
    }

    pub(crate) fn can_fail(self) -> bool {
        !self.is_logical() && !self.is_exact()
    }
}

impl<'a> Expr<'a> {
    pub(super) fn binary(left: Self, operator: Operator, right: Self) -> Self {
        Self::Binary(left.into(), operator, right.into())
    }

    /// Whether it has results that no `i64` holds.
    pub(crate) fn is_u64(&self) -> bool {
        if let Self::Binary(left, Operator::BitAnd, right) = self {
            return left.is_u64() || right.is_u64();
        }
        self.field().is_some_and(FieldAt::is_u64)
    }

    /// The innermost field, if it is just a field.
    pub(crate) fn field(&self) -> Option<FieldAt<'a>> {
        if let Self::Field(path) = self { path.last().copied() } else { None }
    }

    pub(crate) fn can_fail(&self) -> bool {
        match self {
            Self::Field(_) | Self::Present(_) | Self::Number(_) => false,
            Self::Narrow(_) => true,
            Self::Not(inner) | Self::OrZero { number: inner, .. } => inner.can_fail(),
            Self::Binary(left, operator, right) => {
                operator.can_fail() || left.can_fail() || right.can_fail()
            }
        }
    }
}
