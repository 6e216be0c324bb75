//! The condition of a field with `when`.

use alloc::string::String;
use serde::{Deserialize, Serialize};

/// `f` is `f != 0`, and `!f` is `f == 0`. A bool counts as 0 or 1, and an enum as its tag.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Condition {
    /// The name of an earlier field.
    pub(crate) field: String,
    pub(crate) test: Test,
    pub(crate) value: i128,
}

macro_rules! tests {
    ($($test:ident $sign:literal |$left:ident, $right:ident| $holds:expr;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
        pub(crate) enum Test {
            $(#[serde(rename = $sign)] $test,)*
        }

        impl Test {
            pub(super) fn of_sign(sign: &str) -> Option<Self> {
                [$(Self::$test),*].into_iter().find(|test| test.sign() == sign)
            }

            /// As Rust, C# and C++ write it.
            pub(crate) fn sign(self) -> &'static str {
                match self {
                    $(Self::$test => $sign,)*
                }
            }
        }

        impl Condition {
            /// Whether it holds if its field is `number`.
            pub(crate) fn holds(&self, number: i128) -> bool {
                match (self.test, number, self.value) {
                    $((Test::$test, $left, $right) => $holds,)*
                }
            }
        }
    };
}

tests! {
    Equal "==" |number, value| number == value;
    NotEqual "!=" |number, value| number != value;
    Less "<" |number, value| number < value;
    AtMost "<=" |number, value| number <= value;
    Greater ">" |number, value| number > value;
    AtLeast ">=" |number, value| number >= value;
    AnyBit "&" |number, mask| number & mask != 0;
}

impl Condition {
    /// Whether a bool or enum can be its field.
    pub(crate) fn is_equality(&self) -> bool {
        matches!(self.test, Test::Equal | Test::NotEqual)
    }
}
