//! The condition of a field with `when`, as a schema saves it.

use super::{Expr, FieldAt, Operator};
use alloc::boxed::Box;
use alloc::string::String;
use serde::{Deserialize, Serialize};

/// `f` is `f != 0`, and `!f` is `f == 0`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Condition {
    /// The name of an earlier field.
    pub(crate) field: String,
    pub(crate) test: Operator,
    pub(crate) value: i128,
}

impl Condition {
    /// Whether it holds if its field is `number`.
    pub(crate) fn holds(&self, number: i128) -> bool {
        self.test.apply(number, self.value) != 0
    }

    /// Whether a bool or enum can be its field.
    pub(crate) fn is_equality(&self) -> bool {
        matches!(self.test, Operator::Equal | Operator::NotEqual)
    }

    /// `source` is its field.
    pub(super) fn expr<'a>(&self, source: FieldAt<'a>) -> Expr<'a> {
        let field = Expr::Field(source);
        match (source.is_bool(), self.holds(1)) {
            (true, true) => field,
            (true, false) => Expr::Not(Box::new(field)),
            (false, _) => Expr::Binary(field.into(), self.test, Expr::Number(self.value).into()),
        }
    }
}
