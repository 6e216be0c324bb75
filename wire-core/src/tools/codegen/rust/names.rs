//! Rust's names for a schema's types, variants and fields.

use super::dialects::{OWN, RESERVED};
use super::has_own_struct;
use crate::describe::{Variant, short_name};
use crate::tools::codegen::names::{Scope, split_namespace};
use crate::tools::schema::{NamedEnum, Problem, Schema};
use heck::{ToSnakeCase, ToUpperCamelCase};
use std::collections::{BTreeMap, BTreeSet};

const KEYWORDS: &str = "abstract as async await become box break const continue do dyn else enum \
    extern false final fn for gen if impl in let loop macro match mod move mut override priv pub \
    ref return static struct trait true try type typeof unsafe unsized use virtual where while yield";

/// What the generated file itself refers to.
const TAKEN: [&str; 8] = ["Self", "String", "Vec", "Option", "Box", "BTreeMap", "BTreeSet", "Wire"];

/// A named type, or the struct of one of a framed enum's messages.
type TypePath<'a> = (&'a str, Option<&'a str>);

/// All types share one module, so each takes the shortest name that no other wants.
pub(super) struct TypeNames<'a>(BTreeMap<TypePath<'a>, String>);

impl<'a> TypeNames<'a> {
    pub(super) fn new(schema: &'a Schema, problems: &mut Vec<Problem>) -> Self {
        let mut places: Vec<TypePath<'a>> = Vec::new();
        for (name, definition) in &schema.definitions {
            places.push((name, None));
            let of = definition.as_enum().map(|definition| NamedEnum { name, definition });
            if let Some(of) = of.filter(|of| of.is_framed() && of.as_struct().is_none()) {
                let messages =
                    of.definition.variants.iter().filter(|variant| has_own_struct(schema, variant));
                places.extend(messages.map(|variant| (&name[..], Some(&variant.name[..]))));
            }
        }
        let owners: BTreeSet<&str> =
            places.iter().map(|&(name, message)| message.unwrap_or(name)).collect();
        let choices = places.iter().map(|&(name, message)| {
            let full = message.unwrap_or(name);
            let longest = message.map_or(name.into(), |message| format!("{name}.{message}"));
            [split_namespace(full, |name| owners.contains(name)).1, full, &longest]
                .map(type_name)
                .to_vec()
        });
        let (names, mut scope) = (shortest_unique(choices.collect()), Scope::default());
        for (&(name, message), identifier) in places.iter().zip(&names) {
            scope.claim(identifier, message.unwrap_or(name), problems);
        }
        Self(places.into_iter().zip(names).collect())
    }

    pub(super) fn of(&self, name: &'a str) -> &str {
        &self.0[&(name, None)]
    }

    pub(super) fn of_message(&self, frames: &'a str, message: &'a Variant) -> Option<&str> {
        self.0.get(&(frames, Some(&message.name[..]))).map(String::as_str)
    }
}

/// For each list of choices, the first that is no other list's at the same step, or else the last.
fn shortest_unique(mut choices: Vec<Vec<String>>) -> Vec<String> {
    loop {
        let mut uses: BTreeMap<String, usize> = BTreeMap::new();
        choices.iter().for_each(|list| *uses.entry(list[0].clone()).or_default() += 1);
        let contested = choices.iter_mut().filter(|list| list.len() > 1 && uses[&list[0]] > 1);
        if contested.map(|list| list.remove(0)).count() == 0 {
            return choices.into_iter().map(|mut list| list.swap_remove(0)).collect();
        }
    }
}

pub(super) fn variants(full_names: &[&str]) -> Vec<String> {
    let choices = full_names.iter().map(|name| [short_name(name), name].map(variant).to_vec());
    shortest_unique(choices.collect())
}

pub(super) fn variant(name: &str) -> String {
    match camel_case(name) {
        name if name == "Self" => name + "_",
        name => name,
    }
}

fn type_name(name: &str) -> String {
    let name = camel_case(name);
    let is_dialect = name.starts_with(OWN) || RESERVED.contains(&&name[..]);
    if is_dialect || TAKEN.contains(&&name[..]) { name + "_" } else { name }
}

fn camel_case(name: &str) -> String {
    not_starting_with_digit(name.to_upper_camel_case())
}

/// The identifier, without `r#`.
pub(super) fn field(name: &str) -> String {
    match not_starting_with_digit(name.to_snake_case()) {
        name if ["self", "super", "crate"].contains(&&name[..]) => name + "_",
        name => name,
    }
}

pub(super) fn raw_if_keyword(identifier: &str) -> String {
    let is_keyword = KEYWORDS.split(' ').any(|keyword| keyword == identifier);
    format!("{}{identifier}", if is_keyword { "r#" } else { "" })
}

fn not_starting_with_digit(name: String) -> String {
    if name.starts_with(char::is_numeric) { format!("_{name}") } else { name }
}
