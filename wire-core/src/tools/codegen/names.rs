//! Identifiers made from the names in a schema.

use crate::tools::schema::Problem;
use std::collections::BTreeMap;

/// Whether all three languages take `name` as an identifier, keywords aside.
pub(super) fn is_identifier(name: &str) -> bool {
    let mut characters = name.chars();
    // C# has no identifiers beyond U+FFFF.
    name.chars().all(|character| character.len_utf16() == 1)
        && characters.next().is_some_and(|first| first == '_' || unicode_ident::is_xid_start(first))
        && characters.all(unicode_ident::is_xid_continue)
        && name != "_"
}

/// The identifiers of one scope of generated code.
#[derive(Default)]
pub(super) struct Scope(BTreeMap<String, String>);

impl Scope {
    /// Gives `identifier` to the thing that the schema calls `place`, or says why it cannot be.
    pub(super) fn claim(&mut self, identifier: &str, place: &str, problems: &mut Vec<Problem>) {
        if !is_identifier(identifier) {
            problems.push(Problem::new(format!(
                "`{place}` cannot be named `{identifier}` in code: rename it"
            )));
        } else if let Some(earlier) = self.0.insert(identifier.into(), place.into()) {
            problems.push(Problem::new(format!(
                "`{earlier}` and `{place}` would both be `{identifier}`: rename one"
            )));
        }
    }
}

/// Splits a dotted name into its namespace and the rest. The rest starts at the first part that
/// `is_type`, as a type cannot be a namespace too.
pub(super) fn split_namespace(full_name: &str, is_type: impl Fn(&str) -> bool) -> (&str, &str) {
    let dots = full_name.match_indices('.').map(|(dot, _)| dot);
    match dots.take_while(|&dot| !is_type(&full_name[..dot])).last() {
        Some(dot) => (&full_name[..dot], &full_name[dot + 1..]),
        None => ("", full_name),
    }
}
