//! The sizes of the named types.

use super::validate::Flaw;
use crate::describe::{Definition, Size};
use std::collections::BTreeMap;

/// How many named types may lie inside each other with no list, map or pointer in between.
const MAX_NESTING: usize = 64;

fn of_definition(definition: &Definition, named: &dyn Fn(&str) -> Size) -> Size {
    match definition {
        Definition::Struct(of) => of.size(named),
        Definition::Enum(of) => {
            let Size { min, is_fixed } = of.envelope.size(named);
            Size { min: min + of.magic.len(), is_fixed: is_fixed && of.is_plain() }
        }
    }
}

/// Sizes all definitions from the inside out, and refuses those that have no inside to start from.
pub(super) fn of_all(
    definitions: &BTreeMap<String, Definition>,
) -> Result<BTreeMap<String, Size>, Vec<Flaw>> {
    let mut waiting: BTreeMap<&str, Vec<&str>> =
        definitions.iter().map(|(name, each)| (&name[..], each.held_inline().collect())).collect();
    let mut sizes = BTreeMap::new();
    for _ in 0..MAX_NESTING {
        let is_ready = |held: &Vec<&str>| held.iter().all(|name| sizes.contains_key(*name));
        let ready: Vec<&str> =
            waiting.iter().filter(|(_, held)| is_ready(held)).map(|(name, _)| *name).collect();
        if ready.is_empty() {
            return if waiting.is_empty() { Ok(sizes) } else { Err(cycles(&waiting)) };
        }
        for name in ready {
            sizes.insert(name.to_owned(), of_definition(&definitions[name], &|part| sizes[part]));
            waiting.remove(name);
        }
    }
    match waiting.keys().next() {
        Some(name) => {
            Err(vec![Flaw::new(name, format!("holds types nested more than {MAX_NESTING} deep"))])
        }
        None => Ok(sizes),
    }
}

/// Each waiting type holds another, so following them must come round. Reports each circle once.
fn cycles(waiting: &BTreeMap<&str, Vec<&str>>) -> Vec<Flaw> {
    let (mut seen, mut flaws) = (std::collections::BTreeSet::new(), Vec::new());
    for &start in waiting.keys() {
        let (mut trail, mut name) = (Vec::new(), start);
        while seen.insert(name) {
            trail.push(name);
            name = waiting[name].iter().find(|held| waiting.contains_key(*held)).unwrap_or(&name);
        }
        if let Some(first) = trail.iter().position(|earlier| *earlier == name) {
            let circle = trail[first..].join(" > ");
            flaws.push(Flaw::new(
                name,
                format!("contains itself ({circle} > {name}): put it in a list"),
            ));
        }
    }
    flaws
}
