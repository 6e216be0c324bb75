//! Compares the fields of a struct, variant or message.

use super::align::{Member, Pairing, align};
use super::change::{Change, Verdict};
use super::{Comparison, Ending};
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
                    if was.item.default != is.item.default {
                        let what = if is.item.default {
                            "is now `default`"
                        } else {
                            "is no longer `default`"
                        };
                        self.report(Change::new(
                            &place(&is),
                            what,
                            [Verdict::Yes("both sides write it"); 2],
                        ));
                    }
                    if was.item.layout_keys() != is.item.layout_keys() {
                        self.report(Change::retyped(&place(&is), &keys(was.item), &keys(is.item)));
                    }
                    let ending =
                        ending.of_part(was.slot == old.len() as i64, is.slot == new.len() as i64);
                    self.types(&place(&is), &was.item.ty, &is.item.ty, ending);
                }
                Pairing::Added(is) => {
                    let [without, with] =
                        extra(self.new, is.item, ending.is_last_in_old, ending.is_in_frame);
                    self.report(Change::new(&place(&is), "appended", [without, with]));
                }
                Pairing::Removed(was) => {
                    let [without, with] =
                        extra(self.old, was.item, ending.is_last_in_new, ending.is_in_frame);
                    self.report(Change::new(&place(&was), "removed from the end", [with, without]));
                }
            }
        }
    }
}

fn keys(field: &Field) -> String {
    let keys = field.layout_keys();
    if keys.is_empty() { "no keys".into() } else { format!("`{}`", keys.join(", ")) }
}

fn members(fields: &[Field]) -> Vec<Member<'_, &Field>> {
    (1..)
        .zip(fields)
        .map(|(slot, item)| Member { slot, name: &item.name, label: &item.name, item })
        .collect()
}

/// The verdicts of the reader that lacks a trailing `field`, and of the one that has it.
/// `is_last` tells whether the input of the side that lacks it ends there.
fn extra(schema: &Schema, field: &Field, is_last: bool, is_in_frame: bool) -> [Verdict; 2] {
    if schema.size(&field.ty).is_nothing() && field.layout_keys().is_empty() {
        return [Verdict::Yes("the field takes no bytes"); 2];
    }
    if !is_last {
        return [
            Verdict::No("it takes the field's bytes for what comes next"),
            Verdict::No("it takes what comes next for the field"),
        ];
    }
    let without = match is_in_frame {
        true => Verdict::Yes("it skips the rest of the frame"),
        false => Verdict::No("outside a frame, bytes that are left over are an error"),
    };
    let with = match field {
        Field { default: true, .. } => Verdict::Yes("the field is `default`"),
        _ if field.ty.unboxed().takes_rest() && field.layout_keys().is_empty() => {
            Verdict::Yes("it reads the field as empty")
        }
        _ => Verdict::No("the input ends before the field, which is not `default`"),
    };
    [without, with]
}
