//! Compares the variants of an enum, or the messages of a framed one.

use super::align::{Member, Pairing, align};
use super::change::{Change, Verdict};
use super::{After, Comparison, Ending};
use crate::describe::{Enum, Other, Variant, extensible_change, id_in_words};
use std::collections::BTreeMap;

const NEVER_SENT: Verdict = Verdict::Yes("that writer never sends it");

impl<'a> Comparison<'a> {
    pub(super) fn variants(
        &mut self,
        names: [&str; 2],
        old: &'a Enum,
        new: &'a Enum,
        ending: Ending,
    ) {
        let (name, readers_of_enum) = (names[1], self.readers);
        let (is_framed, has_length) = (new.is_framed(), new.has_length());
        let are_messages = is_framed && ending.is_root;
        // So that a change is listed once, though the enum is also inside another type.
        let is_sent_alone = self.new.roots.contains(name);
        let noun = if is_framed { "id" } else { "tag" };
        let place = |member: &Member<'_, _>| match is_framed && (are_messages || is_sent_alone) {
            true => member.label.to_owned(),
            false => format!("{name}.{}", member.label),
        };
        let (pairings, changes) = align(&members(old), &members(new), noun, place);
        changes.into_iter().for_each(|change| self.report(change));
        let skips_fields =
            |after: After| has_length || after == After::Limit { is_extensible: true };
        // One line is enough for a key on the whole enum.
        let of_all = are_all_extensible(old).zip(are_all_extensible(new));
        if let Some((was, is)) = of_all {
            self.report_harmless(name, extensible_change(was, is));
        }
        for pairing in pairings {
            if are_messages {
                let labels = match &pairing {
                    Pairing::Both(was, is) => [was.label, is.label],
                    Pairing::Added(only) | Pairing::Removed(only) => [only.label; 2],
                };
                self.readers = self.readers_of_message(&names, &labels);
            }
            match pairing {
                Pairing::Both(was, is) => {
                    let ending = match (has_length, are_messages) {
                        (true, _) => Ending::limited(was.item.extensible, is.item.extensible),
                        // In a stream, the next frame follows.
                        (false, true) => Ending::FOLLOWED,
                        (false, false) => ending.of_part(true, true),
                    };
                    if of_all.is_none() {
                        self.report_harmless(
                            &place(&is),
                            extensible_change(was.item.extensible, is.item.extensible),
                        );
                    }
                    self.fields(&place(&is), &was.item.fields, &is.item.fields, ending);
                }
                Pairing::Added(is) => {
                    let verdict = match are_messages {
                        true if has_length => Verdict::No("but it goes on at the next frame"),
                        true => Verdict::No("and with no length to skip, its stream ends"),
                        false => unknown(is.item, old.other.as_ref(), skips_fields(ending.old)),
                    };
                    let change = Change::new(
                        &place(&is),
                        format!("added with {noun} {}", id_in_words(is.slot)),
                        [verdict, NEVER_SENT],
                    );
                    self.report(if are_messages { change.harmless() } else { change });
                }
                Pairing::Removed(was) => {
                    let verdict = match are_messages {
                        true => Verdict::No("it no longer knows the message"),
                        false => unknown(was.item, new.other.as_ref(), skips_fields(ending.new)),
                    };
                    let what = format!("removed, with its {noun} {}", id_in_words(was.slot));
                    self.report(Change::new(&place(&was), what, [NEVER_SENT, verdict]));
                }
            }
        }
        self.readers = readers_of_enum;
        self.aliases(name, old, new);
        self.others(name, old.other.as_ref(), new.other.as_ref());
    }

    /// Code that uses an alias sends its number, so that must stay too.
    fn aliases(&mut self, owner: &str, old: &Enum, new: &Enum) {
        let (old, new) = (ids_by_name(old), ids_by_name(new));
        for (name, &(id, is_alias)) in &new {
            if let Some(&(old_id, was_alias)) = old.get(name)
                && (is_alias || was_alias)
                && id != old_id
            {
                self.report(Change::moved(&format!("{owner}.{name}"), "tag", old_id, id));
            }
        }
    }

    fn others(&mut self, name: &str, old: Option<&Other>, new: Option<&Other>) {
        let (other, what) = match (old, new) {
            (None, Some(new)) => (new, "added as the `other` variant"),
            (Some(old), None) => (old, "removed as the `other` variant"),
            (Some(old), Some(new))
                if (&old.name, old.holds, old.max) != (&new.name, new.holds, new.max) =>
            {
                (new, "changed as the `other` variant")
            }
            _ => return,
        };
        let verdict = Verdict::Yes("it only holds what the schema does not define");
        self.report(Change::new(&format!("{name}.{}", other.name), what, [verdict; 2]));
    }
}

fn members(definition: &Enum) -> Vec<Member<'_, &Variant>> {
    let variants = definition.labelled_variants().into_iter();
    variants.map(|(label, item)| Member { slot: item.id, name: &item.name, label, item }).collect()
}

/// `None` if the variants differ in that.
fn are_all_extensible(of: &Enum) -> Option<bool> {
    let first = of.variants.first()?.extensible;
    of.variants.iter().all(|variant| variant.extensible == first).then_some(first)
}

/// Each name's id, and whether it is an alias.
fn ids_by_name(definition: &Enum) -> BTreeMap<&str, (i128, bool)> {
    let names = definition.labelled_variants().into_iter().flat_map(|(_, variant)| {
        variant.names().enumerate().map(|(index, (name, _))| (name, (variant.id, index > 0)))
    });
    names.collect()
}

/// The verdict of a reader that does not know `variant`.
fn unknown(variant: &Variant, other: Option<&Other>, skips_fields: bool) -> Verdict {
    match other.filter(|other| other.holds.has(variant.id)) {
        None => {
            Verdict::No("it refuses the whole message, having no `other` variant to hold this one")
        }
        Some(_) if variant.fields.is_empty() => Verdict::Yes("it keeps it in its `other` variant"),
        Some(Other { max: Some(_), .. }) => {
            Verdict::No("its `other` variant has a `max` that the body may pass")
        }
        Some(_) if skips_fields => Verdict::Yes("it keeps it in its `other` variant"),
        Some(_) => Verdict::No("its `other` variant does not read past the fields"),
    }
}
