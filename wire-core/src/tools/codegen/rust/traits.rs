//! Which standard traits each generated type can, and must, derive.

use crate::describe::{Definition, Field, ListKind, Type};
use crate::tools::schema::Schema;
use std::collections::BTreeSet;
use std::prelude::rust_2024::*;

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
                    Definition::Struct { fields, .. } => traits.all_have_default(fields),
                    Definition::Enum { variants, .. } => {
                        variants.iter().any(|each| each.fields.is_empty())
                    }
                };
                traits.with_default.extend(has_default.then_some(&name[..]));
            }
        }
        let fields = schema.definitions.values().flat_map(Definition::all_fields);
        for ty in fields.flat_map(|field| field.ty.walk()) {
            if let Type::Map { key, .. } | Type::List { kind: ListKind::Set, item: key, .. } = ty {
                traits.ordered.extend(traits.ordered_by(key).unwrap_or_default());
            }
        }
        traits
    }

    /// The named types that must have an order if `key` is to have one. Floats have none.
    fn ordered_by(&self, key: &'a Type) -> Option<BTreeSet<&'a str>> {
        let (mut names, mut unvisited) = (BTreeSet::new(), key.walk());
        while let Some(ty) = unvisited.pop() {
            match ty {
                Type::Number(number) if number.primitive.is_float() => return None,
                Type::Named(name) if !self.is_ordered(name) && names.insert(&name[..]) => {
                    let fields = self.schema.definitions[name].all_fields();
                    unvisited.extend(fields.flat_map(|field| field.ty.walk()));
                }
                _ => {}
            }
        }
        Some(names)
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
            Type::List { .. } | Type::Map { .. } | Type::Option { .. } => true,
            Type::Array { len, .. } if *len > LONGEST_DEFAULT_ARRAY => false,
            Type::Named(name) => self.with_default.contains(&name[..]),
            _ => ty.parts().into_iter().all(|part| self.has_default(part)),
        }
    }
}
