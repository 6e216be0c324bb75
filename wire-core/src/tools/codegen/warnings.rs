//! Where generated code may not do what its user expects.

use super::Language;
use crate::describe::{Definition, Type, Variant};
use crate::tools::schema::{Problem, Schema, all_fields};
use std::collections::BTreeSet;
use std::prelude::rust_2024::*;

/// A missing `default` field gets Rust's `Default`, which a schema does not record. For numbers,
/// text and collections, every language has the same empty value. For an enum, it is a guess.
pub(super) fn default_enums(schema: &Schema, language: Language) -> Vec<Problem> {
    let mut warnings = Vec::new();
    for (place, field) in all_fields(&schema.definitions).filter(|(_, field)| field.default) {
        for (name, variants) in enums_in_empty_value(schema, &field.ty) {
            let (reader, variant) = match language {
                Language::Rust => ("Rust", variants.iter().find(|each| each.fields.is_empty())),
                Language::CSharp => {
                    ("C#", variants.iter().find(|each| each.id == 0).or(variants.first()))
                }
                Language::Cpp => ("C++", variants.first()),
            };
            warnings.extend(variant.map(|Variant { name: variant, .. }| {
                Problem::new(format!(
                    "if `{place}` is missing, generated {reader} gives its `{name}` the variant \
                    `{variant}`: check that this is the `Default` of your Rust type, or use an `Option`"
                ))
            }));
        }
    }
    warnings
}

/// The enums in the empty value of `ty` that have more than one variant to choose from.
fn enums_in_empty_value<'a>(schema: &'a Schema, ty: &'a Type) -> Vec<(&'a str, &'a [Variant])> {
    let (mut enums, mut seen, mut unvisited) = (Vec::new(), BTreeSet::new(), vec![ty]);
    while let Some(ty) = unvisited.pop() {
        match ty {
            Type::Named(name) if seen.insert(name) => match &schema.definitions[name] {
                Definition::Struct { fields, .. } => {
                    unvisited.extend(fields.iter().map(|field| &field.ty));
                }
                Definition::Enum { variants, other, .. } => {
                    let has_choice = variants.len() + usize::from(other.is_some()) > 1;
                    enums.extend(has_choice.then_some((&name[..], &variants[..])));
                }
            },
            Type::Array { .. } | Type::Tuple(_) | Type::Boxed(_) => unvisited.extend(ty.parts()),
            _ => {}
        }
    }
    enums
}
