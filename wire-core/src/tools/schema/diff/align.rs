//! Pairs the fields or variants of two versions. Each has a slot, which is its position or its id.

use super::change::{Change, Verdict};
use crate::describe::id_in_words;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Copy)]
pub(super) struct Member<'a, T> {
    pub(super) slot: i128,
    pub(super) name: &'a str,
    /// The name without its namespace, if that is unique.
    pub(super) label: &'a str,
    pub(super) item: T,
}

pub(super) enum Pairing<'a, T> {
    Both(Member<'a, T>, Member<'a, T>),
    /// The new version leaves its slot empty.
    Removed(Member<'a, T>),
    /// The old version left its slot empty.
    Added(Member<'a, T>),
}

/// The pairings, and the changes that the names and slots alone show. `noun` is what a slot is.
pub(super) fn align<'a, T: Copy>(
    old: &[Member<'a, T>],
    new: &[Member<'a, T>],
    noun: &str,
    place: impl Fn(&Member<'a, T>) -> String,
) -> (Vec<Pairing<'a, T>>, Vec<Change>) {
    let by_slot = |members: &[Member<'a, T>]| -> BTreeMap<i128, Member<'a, T>> {
        members.iter().map(|member| (member.slot, *member)).collect()
    };
    let (old_slots, new_slots) = (by_slot(old), by_slot(new));
    let old_names: BTreeSet<&str> = old.iter().map(|member| member.name).collect();
    let labels = new
        .iter()
        .filter(|member| !old_names.contains(member.name))
        .map(|member| (member.label, member));
    let namesakes: BTreeMap<&str, &Member<'a, T>> =
        labels.chain(new.iter().map(|member| (member.name, member))).collect();
    let exact = |member: &Member<'a, T>| {
        namesakes.get(member.name).or(namesakes.get(member.label)).copied()
    };
    // `Hp` is still `hp`, so it has moved if it stands where `mp` stood.
    let matched: BTreeSet<i128> = old.iter().filter_map(exact).map(|member| member.slot).collect();
    let unmatched = |member: &&Member<'a, T>| !matched.contains(&member.slot);
    let respelled: BTreeMap<String, &Member<'a, T>> =
        new.iter().filter(unmatched).map(|member| (letters(member.label), member)).collect();
    let namesake = |member: &Member<'a, T>| {
        exact(member).or_else(|| {
            let (wanted, in_place) =
                (letters(member.label), new_slots.get(&member.slot).filter(unmatched));
            in_place.filter(|is| letters(is.label) == wanted).or(respelled.get(&wanted).copied())
        })
    };
    let claimed: BTreeSet<i128> =
        old.iter().filter_map(namesake).map(|member| member.slot).collect();

    let (mut pairings, mut changes, mut paired) = (Vec::new(), Vec::new(), BTreeSet::new());
    let confusion = |member, what| {
        Change::new(&place(member), what, [Verdict::No("it would take one for the other"); 2])
    };
    for was in old {
        let successor = new_slots.get(&was.slot);
        match (namesake(was).or(successor.filter(|_| !claimed.contains(&was.slot))), successor) {
            (Some(is), _) => {
                if is.slot != was.slot {
                    changes.push(Change::moved(&place(is), noun, was.slot, is.slot));
                } else if is.name != was.name {
                    changes.push(Change::renamed(&place(is), "renamed from", was.name));
                }
                paired.insert(is.slot);
                pairings.push(Pairing::Both(*was, *is));
            }
            (None, Some(heir)) => {
                changes.push(confusion(
                    was,
                    format!(
                        "removed, and `{}` has its {noun} {}",
                        heir.label,
                        id_in_words(was.slot)
                    ),
                ));
            }
            (None, None) => pairings.push(Pairing::Removed(*was)),
        }
    }
    for is in new.iter().filter(|member| !paired.contains(&member.slot)) {
        match old_slots.get(&is.slot) {
            Some(was) => changes.push(confusion(
                is,
                format!("inserted at {noun} {}, which `{}` had", id_in_words(is.slot), was.label),
            )),
            None => pairings.push(Pairing::Added(*is)),
        }
    }
    (pairings, changes)
}

/// A name without what differs between naming styles: `max_hp`, `maxHp` and `MAX_HP` are one.
fn letters(name: &str) -> String {
    name.to_lowercase().replace('_', "")
}
