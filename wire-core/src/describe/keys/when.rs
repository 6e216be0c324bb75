//! `when = ...`: the field is an option with no flag, and an earlier field says whether it has a value.

use super::key::{Key, Layer, RustNames};
use super::site::{Lowering, Site, Types};
use super::{Field, Term};
use crate::describe::{Action, Flag, Step, Type};
use serde::{Deserialize, Serialize};

const NEEDS_BOTH: &str = "needs both a `when` and an option with the flag `when`, or neither";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Condition(
    #[serde(serialize_with = "Term::save_condition", deserialize_with = "Term::load_condition")]
    pub(super) Term,
);

impl Field {
    /// `when`, for a field that was described by the type inside its option.
    pub fn with_condition(self, condition: Term) -> Self {
        let ty = Type::Option { flag: Flag::When, item: Box::new(self.ty) };
        Self { ty, when: Some(Condition(condition.into_condition())), ..self }
    }
}

fn options_with_no_flag(ty: &Type) -> usize {
    ty.walk().into_iter().filter(|ty| matches!(ty, Type::Option { flag: Flag::When, .. })).count()
}

impl Key for Condition {
    fn fault(&self, site: Site<'_, '_>, types: &Types) -> Option<&'static str> {
        if !site.without_keys().is_conditional() || options_with_no_flag(&site.field().ty) != 1 {
            return Some(NEEDS_BOTH);
        }
        self.0.fault_as_condition(types)
    }

    fn fault_if_absent(site: Site<'_, '_>, _: &Types) -> Option<&'static str> {
        (options_with_no_flag(&site.field().ty) > 0).then_some(NEEDS_BOTH)
    }

    fn layer(&self) -> Layer {
        Layer::Condition
    }

    fn lower<'a>(&'a self, at: Lowering<'a, '_>, steps: &mut Vec<Step<'a>>) {
        at.wrap(steps, |steps| Action::If(self.0.condition(), steps));
    }

    fn layout(&self) -> Option<String> {
        Some(format!("when {}", self.0.by_positions()))
    }

    fn spell(&self, _: &Field, rust: &dyn RustNames) -> Option<String> {
        Some(format!("when = {}", self.0.in_rust(rust)))
    }

    fn depends_on_a_field(&self) -> bool {
        true
    }
}
