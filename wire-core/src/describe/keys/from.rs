//! `count = from(f)` and `len = from(f)`: an earlier field holds the count or length.

use super::Field;
use super::key::{Key, RustNames, position};
use super::site::{Discrete, Lowering, Site, Types};
use crate::describe::{Action, Expr, Step, Type};
use serde::{Deserialize, Serialize};

const NEEDS_BOTH: &str = "needs both a `from` and a count or length `from`, or neither";

/// The name of that field.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct CountFrom(String);

impl Field {
    /// `from`
    pub fn with_length_from(self, field: &str) -> Self {
        Self { from: Some(CountFrom(field.into())), ..self }
    }
}

impl Key for CountFrom {
    fn fault(&self, site: Site<'_, '_>, types: &Types) -> Option<&'static str> {
        if !site.field().ty.outermost().has_given_length() {
            return Some(NEEDS_BOTH);
        }
        let source =
            site.earlier(&self.0).and_then(|source| Discrete::of(&source.field().ty, types));
        let is_integer = matches!(source, Some(Discrete::Int(_)));
        (!is_integer).then_some("needs an earlier integer of at most 64 bits in its `from`")
    }

    fn fault_if_absent(site: Site<'_, '_>, _: &Types) -> Option<&'static str> {
        site.field().ty.outermost().has_given_length().then_some(NEEDS_BOTH)
    }

    fn lower<'a>(&'a self, at: Lowering<'a, '_>, steps: &mut Vec<Step<'a>>) {
        steps[0] = at.step(Action::Value { count: Some(Expr::Field(at.source(&self.0))) });
    }

    fn layout(&self, fields: &[Field]) -> Option<String> {
        Some(format!("length from field {}", position(&self.0, fields)))
    }

    fn spell(&self, field: &Field, rust: &dyn RustNames) -> Option<String> {
        let key = if matches!(field.ty.outermost(), Type::Text(_)) { "len" } else { "count" };
        Some(format!("{key} = from({})", rust.field(&self.0).0))
    }

    fn depends_on_a_field(&self) -> bool {
        true
    }
}
