//! What expressions can know of the fields that were read or written so far.

use crate::derive_support::expr::{Fault, Worked, narrow};
use crate::describe::{Expr, FieldAt, Formula, Operator, Value};
use crate::error::Refusal;
use crate::tools::schema::Schema;

#[derive(Clone)]
pub(super) enum Known<'a> {
    /// An option with no value.
    Absent,
    /// A bool, an integer or a tag.
    Number(i128),
    /// The fields of a struct. Those that are left off the end are absent.
    Fields(Vec<Known<'a>>),
    /// The value of a `default` field that is missing.
    Missing(&'a Value),
}

pub(super) struct Scope<'a, 's> {
    pub(super) schema: &'a Schema,
    pub(super) fields: &'s [Known<'a>],
}

impl Scope<'_, '_> {
    pub(super) fn work_out<'f>(&self, formula: &'f Formula<'_>) -> Result<i128, Refusal<'f>> {
        self.evaluate(&formula.expr)
            .map_err(|fault| Refusal::Arithmetic { source: &formula.text, fault })
    }

    fn evaluate(&self, expr: &Expr<'_>) -> Worked {
        match expr {
            Expr::Field(path) => self.number(self.fields, path).ok_or(Fault::Absent),
            Expr::Present(path) => Ok(self.number(self.fields, path).is_some().into()),
            Expr::Number(number) => Ok(*number),
            Expr::Narrow(inner) => narrow(self.evaluate(inner)),
            Expr::Not(inner) => Ok((self.evaluate(inner)? == 0).into()),
            Expr::Binary(left, operator, right) => match (self.evaluate(left)?, operator) {
                (0, Operator::And) => Ok(0),
                (..0 | 1.., Operator::Or) => Ok(1),
                (left, _) => operator.apply(Ok(left), self.evaluate(right)),
            },
            Expr::OrZero { test, .. } if self.evaluate(test)? == 0 => Ok(0),
            Expr::OrZero { number, .. } => self.evaluate(number),
        }
    }

    fn number(&self, fields: &[Known<'_>], path: &[FieldAt<'_>]) -> Option<i128> {
        let (first, inner) = path.split_first()?;
        match fields.get(first.at)? {
            Known::Absent => None,
            Known::Number(number) => Some(*number),
            Known::Fields(fields) => self.number(fields, inner),
            Known::Missing(whole) => {
                let value =
                    inner.iter().try_fold(*whole, |value, field| value.parts().get(field.at))?;
                self.schema.number_in(path.last()?.held(), value)
            }
        }
    }
}
