//! The C# types that a schema needs, and what each would like to be called.

use super::facts::{Enum, Facts, Form};
use super::legacy::Shape;
use super::plan::{Case, Kind};
use crate::tools::schema::short_name;
use std::collections::BTreeMap;
use std::prelude::rust_2024::*;

/// An item that has no place yet.
pub(super) struct Wish<'a> {
    /// Dotted, as in the schema.
    pub(super) name: String,
    /// What to call it in an error.
    pub(super) place: String,
    pub(super) kind: Kind<'a>,
    pub(super) doc: String,
}

pub(super) fn all<'a>(facts: &Facts<'a>) -> Vec<Wish<'a>> {
    let (mut types, mut messages) = (Vec::new(), Vec::new());
    let outermost = facts.schema.messages();
    for (name, definition) in &facts.schema.definitions {
        let (prefix, short) = name.split_at(name.len() - short_name(name).len());
        let mut wish = |short: String, kind: Kind<'a>, doc: &str| {
            let (place, doc) = (name.clone(), doc.into());
            types.push(Wish { name: format!("{prefix}{short}"), place, kind, doc });
        };
        match facts.form(name) {
            Form::Class(_) => wish(short.into(), Kind::Struct(name), definition.doc()),
            Form::Variants(of) => wish(short.into(), Kind::Variants(of), definition.doc()),
            Form::Plain(of) => {
                wish(short.into(), Kind::Enum(of), definition.doc());
                if facts.in_fields.contains(of.name) {
                    let gap = if short.contains('_') { "_" } else { "" };
                    wish(format!("{short}{gap}Tags"), Kind::Tags(of), "");
                }
            }
            Form::Framed(of, header) => {
                wish(format!("{short}Frames"), Kind::Frames(of, header), definition.doc());
                if facts.in_fields.contains(of.name) {
                    wish(format!("I{short}"), Kind::Interface(of), definition.doc());
                }
                if Shape::of_messages(of) == Shape::Packet {
                    let owner = if outermost == [of.name] { "Packet" } else { short };
                    wish(format!("{owner}ID"), Kind::Ids(of), "");
                }
                messages.extend(cases(of, Kind::Message).map(|mut wish| {
                    if !wish.name.contains('.') {
                        wish.name.insert_str(0, prefix);
                    }
                    (short, wish)
                }));
            }
        }
    }
    // A message that shares its name takes that of its enum before it.
    let mut uses = BTreeMap::<String, usize>::new();
    for wish in types.iter().chain(messages.iter().map(|(_, wish)| wish)) {
        *uses.entry(wish.name.clone()).or_default() += 1;
    }
    types.extend(messages.into_iter().map(|(owner, mut wish)| {
        if uses[&wish.name] > 1 {
            wish.name.insert_str(wish.name.len() - short_name(&wish.name).len(), owner);
        }
        wish
    }));
    types
}

pub(super) fn cases<'a>(
    of: Enum<'a>,
    kind: fn(Enum<'a>, Case) -> Kind<'a>,
) -> impl Iterator<Item = Wish<'a>> {
    let known = of.variants.iter().enumerate().map(|(at, each)| (Some(at), &each.name, &each.doc));
    let other = of.other.map(|other| (None, &other.name, &other.doc));
    known.chain(other).map(move |(case, name, doc)| Wish {
        name: name.clone(),
        place: format!("{}.{name}", of.name),
        kind: kind(of, case),
        doc: doc.clone(),
    })
}
