//! An expression over earlier fields, which `when` and `from` share.

use super::FieldAt;
use alloc::boxed::Box;
use serde::{Deserialize, Serialize};

/// A bool counts as 0 or 1, and an enum as its tag. A number is true if it is not zero.
pub(crate) enum Expr<'a> {
    Field(FieldAt<'a>),
    Number(i128),
    Not(Box<Self>),
    Binary(Box<Self>, Operator, Box<Self>),
}

macro_rules! operators {
    ($($name:ident $sign:literal $result:ident |$left:ident, $right:ident| $value:expr;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
        pub(crate) enum Operator {
            $(#[serde(rename = $sign)] $name,)*
        }

        impl Operator {
            pub(super) fn of_sign(sign: &str) -> Option<Self> {
                [$(Self::$name),*].into_iter().find(|operator| operator.sign() == sign)
            }

            /// As Rust, C# and C++ write it.
            pub(crate) fn sign(self) -> &'static str {
                match self {
                    $(Self::$name => $sign,)*
                }
            }

            pub(crate) fn gives_bool(self) -> bool {
                match self {
                    $(Self::$name => stringify!($result) == "bool",)*
                }
            }

            pub(super) fn apply(self, left: i128, right: i128) -> i128 {
                match (self, left, right) {
                    $((Self::$name, $left, $right) => <i128 as From<$result>>::from($value),)*
                }
            }
        }
    };
}

operators! {
    Equal "==" bool |left, right| left == right;
    NotEqual "!=" bool |left, right| left != right;
    Less "<" bool |left, right| left < right;
    AtMost "<=" bool |left, right| left <= right;
    Greater ">" bool |left, right| left > right;
    AtLeast ">=" bool |left, right| left >= right;
    BitAnd "&" i128 |left, right| left & right;
}

impl<'a> Expr<'a> {
    /// `numbers` has the number of each earlier field, by its position.
    pub(crate) fn evaluate(&self, numbers: &[i128]) -> i128 {
        match self {
            Self::Field(field) => numbers[field.at],
            Self::Number(number) => *number,
            Self::Not(inner) => (inner.evaluate(numbers) == 0).into(),
            Self::Binary(left, operator, right) => {
                operator.apply(left.evaluate(numbers), right.evaluate(numbers))
            }
        }
    }

    /// The field that an error names as the source of the result.
    pub(crate) fn source(&self) -> FieldAt<'a> {
        self.first_field().expect("a valid expression names a field")
    }

    fn first_field(&self) -> Option<FieldAt<'a>> {
        match self {
            Self::Field(field) => Some(*field),
            Self::Number(_) => None,
            Self::Not(inner) => inner.first_field(),
            Self::Binary(left, _, right) => left.first_field().or_else(|| right.first_field()),
        }
    }
}
