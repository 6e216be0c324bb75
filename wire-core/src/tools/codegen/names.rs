//! Identifiers made from the names in a schema.

use crate::tools::schema::Problem;
use std::collections::BTreeMap;
use std::prelude::rust_2024::*;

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
