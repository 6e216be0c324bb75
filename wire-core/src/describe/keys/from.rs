//! `count = from(f)` and `len = from(f)`: an earlier field holds the count or length.

use super::key::{Key, RustNames};
use super::site::{Lowering, Site, Types};
use super::{Field, Term};
use crate::describe::{Action, Step, Type};
use serde::{Deserialize, Serialize};

const NEEDS_BOTH: &str = "needs both a `from` and a count or length `from`, or neither";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct CountFrom(pub(super) Term);

impl Field {
    /// `from`
    pub fn with_length_from(self, length: Term) -> Self {
        Self { from: Some(CountFrom(length)), ..self }
    }
}

impl Key for CountFrom {
    fn fault(&self, site: Site<'_, '_>, types: &Types) -> Option<&'static str> {
        if !site.field().ty.outermost().has_given_length() {
            return Some(NEEDS_BOTH);
        }
        self.0.fault_as_count(types)
    }

    fn fault_if_absent(site: Site<'_, '_>, _: &Types) -> Option<&'static str> {
        site.field().ty.outermost().has_given_length().then_some(NEEDS_BOTH)
    }

    fn lower<'a>(&'a self, _: Lowering<'a, '_>, steps: &mut Vec<Step<'a>>) {
        if let Action::Value { count, .. } = &mut steps[0].action {
            *count = Some(self.0.count());
        }
    }

    fn layout(&self) -> Option<String> {
        Some(format!("length from {}", self.0.by_positions()))
    }

    fn spell(&self, field: &Field, rust: &dyn RustNames) -> Option<String> {
        let key = if matches!(field.ty.outermost(), Type::Text(_)) { "len" } else { "count" };
        Some(format!("{key} = from({})", self.0.in_rust(rust)))
    }

    fn depends_on_a_field(&self) -> bool {
        true
    }
}
