//! Which standard traits each generated type can, and must, derive.

use crate::describe::{Definition, Field, Scalar, Type};
use crate::tools::codegen::Language;
use crate::tools::schema::Schema;
use std::collections::BTreeSet;

/// The standard library has `Default` for arrays up to this long.
const LONGEST_DEFAULT_ARRAY: usize = 32;

pub(super) struct Traits<'a> {
    schema: &'a Schema,
    with_default: BTreeSet<&'a str>,
    /// The types in the keys of maps and sets.
    ordered: BTreeSet<&'a str>,
}

impl<'a> Traits<'a> {
    pub(super) fn new(schema: &'a Schema) -> Self {
        let mut traits = Self { schema, with_default: BTreeSet::new(), ordered: BTreeSet::new() };
        let mut known = None;
        while known.replace(traits.with_default.len()) != Some(traits.with_default.len()) {
            for (name, definition) in &schema.definitions {
                let has_default = match definition {
                    Definition::Struct(of) => traits.all_have_default(&of.fields),
                    Definition::Enum(of) => Language::Rust.empty_variant(of).is_some(),
                };
                traits.with_default.extend(has_default.then_some(&name[..]));
            }
        }
        let fields = schema.definitions.values().flat_map(Definition::all_fields);
        for key in fields.flat_map(|field| field.ty.walk()).filter_map(Type::key) {
            traits.ordered.extend(traits.ordered_by(key).unwrap_or_default());
        }
        traits
    }

    /// The named types that must have an order if `key` is to have one. Floats and `WithHeader` have none.
    fn ordered_by(&self, key: &'a Type) -> Option<BTreeSet<&'a str>> {
        let parts =
            self.schema.reach(key, |ty| !ty.as_named().is_some_and(|name| self.is_ordered(name)));
        let has_no_order = |ty: &&Type| {
            matches!(ty, Type::Scalar(Scalar::Float(_)))
                || ty.as_named().is_some_and(|name| self.schema.kept_header(name).is_some())
        };
        (!parts.iter().any(has_no_order))
            .then(|| parts.into_iter().filter_map(Type::as_named).collect())
    }

    pub(super) fn can_be_key(&self, ty: &'a Type) -> bool {
        self.ordered_by(ty).is_some()
    }

    pub(super) fn is_ordered(&self, name: &str) -> bool {
        self.ordered.contains(name)
    }

    pub(super) fn all_have_default(&self, fields: &[Field]) -> bool {
        fields.iter().all(|field| self.has_default(&field.ty))
    }

    pub(super) fn has_default(&self, ty: &Type) -> bool {
        match ty {
            Type::Scalar(_) | Type::Text(_) | Type::Collection(_) | Type::Option { .. } => true,
            Type::Array(array) => {
                array.len <= LONGEST_DEFAULT_ARRAY && self.has_default(&array.item)
            }
            Type::Tuple(_) | Type::Boxed(_) | Type::Untagged(_) => {
                ty.parts().iter().all(|part| self.has_default(part))
            }
            Type::Named(name) => self.with_default.contains(&name[..]),
        }
    }
}
