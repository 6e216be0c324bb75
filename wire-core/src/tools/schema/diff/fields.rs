//! Compares the fields of a struct, variant or message.

use super::align::{Member, Pairing, align};
use super::change::{Change, Verdict};
use super::{After, Comparison, Ending};
use crate::describe::Field;
use crate::tools::schema::Schema;

impl<'a> Comparison<'a> {
    pub(super) fn fields(
        &mut self,
        owner: &str,
        old: &'a [Field],
        new: &'a [Field],
        ending: Ending,
    ) {
        let place = |member: &Member<'_, _>| format!("{owner}.{}", member.name);
        let (pairings, changes) = align(&members(old), &members(new), "position", place);
        changes.into_iter().for_each(|change| self.report(change));
        for pairing in pairings {
            match pairing {
                Pairing::Both(was, is) => {
                    self.report_harmless(&place(&is), was.item.harmless_changes(is.item));
                    let (old_keys, keys) = (keys(was.item), keys(is.item));
                    if old_keys != keys {
                        self.report(Change::retyped(&place(&is), &old_keys, &keys));
                    }
                    let is_last = |member: Member<'_, &Field>, all: &[Field]| {
                        member.slot == all.len() as i128 && member.item.ends_with_its_value()
                    };
                    let ending = match (was.item.skips_rest(), is.item.skips_rest()) {
                        (Some(old), Some(new)) => Ending::limited(old, new),
                        _ => ending.of_part(is_last(was, old), is_last(is, new)),
                    };
                    self.types(&place(&is), &was.item.ty, &is.item.ty, ending);
                }
                Pairing::Added(is) => {
                    let [without, with] = extra(self.new, is.item, ending.old);
                    self.report(Change::new(&place(&is), "appended", [without, with]));
                }
                Pairing::Removed(was) => {
                    let [without, with] = extra(self.old, was.item, ending.new);
                    self.report(Change::new(&place(&was), "removed from the end", [with, without]));
                }
            }
        }
    }
}

/// What its keys add to the bytes of its type.
fn keys(field: &Field) -> String {
    let keys: Vec<String> = field.keys().filter_map(|key| key.layout()).collect();
    if keys.is_empty() { "no keys".into() } else { format!("({})", keys.join("; ")) }
}

fn members(fields: &[Field]) -> Vec<Member<'_, &Field>> {
    (1..)
        .zip(fields)
        .map(|(slot, item)| Member { slot, name: &item.name, label: &item.name, item })
        .collect()
}

/// The verdicts of the reader that lacks a trailing `field`, and of the one that has it.
/// `after` is what follows on the side that lacks it.
fn extra(schema: &Schema, field: &Field, after: After) -> [Verdict; 2] {
    if schema.size(&field.ty).is_nothing() && !field.has_layout_keys() {
        return [Verdict::Yes("the field takes no bytes"); 2];
    }
    let without = match after {
        After::More => {
            return [
                Verdict::No("it takes the field's bytes for what comes next"),
                Verdict::No("it takes what comes next for the field"),
            ];
        }
        After::End => Verdict::No("outside a frame, bytes that are left over are an error"),
        After::Limit { is_extensible: false } => Verdict::No(
            "bytes that are left over are an error: give that reader `extensible` in an earlier release, or add a new message",
        ),
        After::Limit { is_extensible: true } => {
            Verdict::Yes("it is `extensible`, and skips the rest")
        }
    };
    let with = match field {
        Field { default: Some(_), .. } => Verdict::Yes("the field is `default`"),
        _ if field.ty.unboxed().takes_rest() && !field.has_layout_keys() => {
            Verdict::Yes("it reads the field as empty")
        }
        _ => Verdict::No("the input ends before the field, which is not `default`"),
    };
    [without, with]
}
