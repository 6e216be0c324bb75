//! `tag = from(f)`: earlier fields hold the tag of every enum in the field.

use super::key::{Key, RustNames, first_fault};
use super::site::{Lowering, Site, Types};
use super::{Field, Term};
use crate::describe::{Action, Scalar, Step, Type};
use serde::{Deserialize, Serialize};

const NEEDS_BOTH: &str = "needs both a `tag_from` and an `untagged` enum, or neither";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct TagFrom(pub(super) Term);

impl Field {
    /// `tag = from(...)`
    pub fn with_tag_from(mut self, tag: Term) -> Self {
        self.ty.remove_tags();
        Self { tag_from: Some(TagFrom(tag)), ..self }
    }
}

/// What lies inside options, pointers, lists and the values of maps that have plain keys.
fn innermost(ty: &Type) -> &Type {
    match (ty, ty.parts()) {
        (Type::Untagged(_) | Type::Tuple(_), _) => ty,
        (_, [item]) if ty.key().is_none() => innermost(item),
        (_, [Type::Scalar(Scalar::Int(_)) | Type::Text(_), value]) => innermost(value),
        _ => ty,
    }
}

impl Key for TagFrom {
    fn fault(&self, site: Site<'_, '_>, types: &Types) -> Option<&'static str> {
        let Type::Untagged(item) = innermost(&site.field().ty) else { return Some(NEEDS_BOTH) };
        let of = item.as_named().and_then(|name| types[name].as_enum());
        let suits = of.is_some_and(|of| {
            !of.is_framed() && of.magic.is_empty() && of.envelope.id().ty.size <= 4
        });
        first_fault([
            (!suits, "takes its tag from a field, so it needs an enum with no `magic` and a tag of at most 32 bits"),
            (
                site.field().default.is_some() && site.field().when.is_none(),
                "takes its tag from a field, so it can be `default` only with a `when`",
            ),
        ])
        .or_else(|| self.0.fault_as_tag(types))
    }

    fn fault_if_absent(site: Site<'_, '_>, _: &Types) -> Option<&'static str> {
        site.field()
            .ty
            .walk()
            .into_iter()
            .any(|ty| matches!(ty, Type::Untagged(_)))
            .then_some(NEEDS_BOTH)
    }

    fn lower<'a>(&'a self, _: Lowering<'a, '_>, steps: &mut Vec<Step<'a>>) {
        if let Action::Value { tag, .. } = &mut steps[0].action {
            *tag = Some(self.0.tag());
        }
    }

    fn layout(&self) -> Option<String> {
        Some(format!("tag from {}", self.0.by_positions()))
    }

    fn spell(&self, _: &Field, rust: &dyn RustNames) -> Option<String> {
        Some(format!("tag = from({})", self.0.in_rust(rust)))
    }
}
