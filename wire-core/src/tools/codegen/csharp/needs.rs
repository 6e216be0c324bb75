//! The C# types that a schema needs, with the names that they get if those are free.

use super::model::{Base, Case, Kind};
use super::types::Types;
use crate::describe::short_name;
use crate::tools::schema::{self, NamedEnum};
use std::collections::BTreeMap;

/// An item that has no place yet.
pub(super) struct Need<'a> {
    /// Dotted, as in the schema.
    pub(super) name: String,
    /// What to call it in an error.
    pub(super) place: String,
    pub(super) kind: Kind<'a>,
    pub(super) doc: String,
}

pub(super) fn all<'a>(types: &Types<'a>) -> Vec<Need<'a>> {
    let (mut needs, mut messages) = (Vec::new(), Vec::new());
    let outermost = types.schema.messages();
    for (name, definition) in &types.schema.definitions {
        let (prefix, short) = name.split_at(name.len() - short_name(name).len());
        let mut need = |short: String, kind: Kind<'a>, doc: &str| {
            let (place, doc) = (name.clone(), doc.into());
            needs.push(Need { name: format!("{prefix}{short}"), place, kind, doc });
        };
        match types.schema.kind(name) {
            schema::Kind::Struct(_) if !types.is_class(name) => {}
            schema::Kind::Struct(_) => need(short.into(), Kind::Struct(name), definition.doc()),
            schema::Kind::Variants(of) => need(short.into(), Kind::Variants(of), definition.doc()),
            schema::Kind::Plain(of) => {
                need(short.into(), Kind::Enum(of), definition.doc());
                if types.in_fields.contains(of.name) {
                    let gap = if short.contains('_') { "_" } else { "" };
                    need(format!("{short}{gap}Tags"), Kind::Tags(of), "");
                }
            }
            schema::Kind::Framed(of, header) => {
                need(format!("{short}Frames"), Kind::Frames(of, header), definition.doc());
                if types.in_fields.contains(of.name) {
                    need(format!("I{short}"), Kind::Interface(of), definition.doc());
                }
                if Base::of_messages(of) == Base::Packet {
                    let owner = if outermost == [of.name] { "Packet" } else { short };
                    need(format!("{owner}ID"), Kind::Ids(of), "");
                }
                messages.extend(cases(of, Kind::Message).map(|mut need| {
                    if !need.name.contains('.') {
                        need.name.insert_str(0, prefix);
                    }
                    (short, need)
                }));
            }
        }
    }
    // A message that shares its name takes that of its enum before it.
    let mut uses = BTreeMap::<String, usize>::new();
    for need in needs.iter().chain(messages.iter().map(|(_, need)| need)) {
        *uses.entry(need.name.clone()).or_default() += 1;
    }
    needs.extend(messages.into_iter().map(|(owner, mut need)| {
        if uses[&need.name] > 1 {
            need.name.insert_str(need.name.len() - short_name(&need.name).len(), owner);
        }
        need
    }));
    needs
}

pub(super) fn cases<'a>(
    of: NamedEnum<'a>,
    kind: fn(NamedEnum<'a>, Case) -> Kind<'a>,
) -> impl Iterator<Item = Need<'a>> {
    let known = of
        .definition
        .variants
        .iter()
        .enumerate()
        .map(|(at, each)| (Some(at), &each.name, &each.doc));
    let other = of.definition.other.as_ref().map(|other| (None, &other.name, &other.doc));
    known.chain(other).map(move |(case, name, doc)| Need {
        name: name.clone(),
        place: format!("{}.{name}", of.name),
        kind: kind(of, case),
        doc: doc.clone(),
    })
}
