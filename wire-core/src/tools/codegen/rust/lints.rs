//! The clippy lints that a protocol's own names and shapes can set off.

use crate::describe::{Field, Type};
use heck::ToSnakeCase;
use std::collections::BTreeSet;

pub(super) fn for_type<'a>(
    name: &str,
    variants: &[String],
    fields: impl Iterator<Item = &'a Field>,
) -> BTreeSet<&'static str> {
    let mut lints = BTreeSet::new();
    for field in fields {
        let parts = field.ty.walk();
        lints.extend((parts.len() > 4).then_some("type_complexity"));
        lints.extend(parts.into_iter().filter_map(for_box));
        lints.extend((variants.len() > 1).then_some("large_enum_variant"));
    }
    let is_acronym = |name: &str| name.len() > 2 && !name.contains(char::is_lowercase);
    if is_acronym(name) || variants.iter().any(|variant| is_acronym(variant)) {
        lints.insert("upper_case_acronyms");
    }
    if variants.len() > 2 && repeat_a_word(name, variants) {
        lints.insert("enum_variant_names");
    }
    lints
}

fn for_box(ty: &Type) -> Option<&'static str> {
    match (ty, ty.parts()) {
        (Type::Boxed(_), [Type::Boxed(_)]) => Some("redundant_allocation"),
        (Type::Boxed(_), [Type::Text(_) | Type::Collection(_)]) => Some("box_collection"),
        (Type::Collection(_), [Type::Boxed(_)]) => Some("vec_box"),
        _ => None,
    }
}

/// Whether all variants start or end alike, or one does so with its enum's name.
fn repeat_a_word(name: &str, variants: &[String]) -> bool {
    let words: Vec<String> = variants.iter().map(|variant| variant.to_snake_case()).collect();
    let all_equal =
        |pick: fn(&str) -> Option<&str>| words.iter().all(|each| pick(each) == pick(&words[0]));
    all_equal(|words| words.split('_').next())
        || all_equal(|words| words.rsplit('_').next())
        || variants.iter().any(|variant| variant.starts_with(name) || variant.ends_with(name))
}
