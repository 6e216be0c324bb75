//! Where generated code may not do what its user expects.

use super::Language;
use crate::describe::{Type, Variant};
use crate::tools::schema::{NamedEnum, Problem, Schema};

/// A missing `default` field gets Rust's `Default`, which a schema does not record. For numbers,
/// text and collections, every language has the same empty value. For an enum, it is a guess.
pub(super) fn default_enums(schema: &Schema, language: Language) -> Vec<Problem> {
    let mut warnings = Vec::new();
    let reader = match language {
        Language::Rust => "Rust",
        Language::CSharp => "C#",
        Language::Cpp => "C++",
        // It shows that the field is missing, and gives it no value.
        Language::Wireshark => return warnings,
    };
    for (place, field) in schema.all_fields().filter(|(_, field)| field.default) {
        for of in enums_in_empty_value(schema, &field.ty) {
            let (name, variant) = (of.name, language.empty_variant(&of).map(|at| &of.variants[at]));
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
fn enums_in_empty_value<'a>(schema: &'a Schema, ty: &'a Type) -> Vec<NamedEnum<'a>> {
    let as_enum = |ty: &'a Type| {
        let name = ty.as_named()?;
        Some(NamedEnum { name, definition: schema.definitions[name].as_enum()? })
    };
    let has_parts =
        |ty| !matches!(ty, &Type::Collection(_) | &Type::Option { .. }) && as_enum(ty).is_none();
    let enums = schema.reach(ty, has_parts).into_iter().filter_map(as_enum);
    enums.filter(|of| of.case_names().nth(1).is_some()).collect()
}
