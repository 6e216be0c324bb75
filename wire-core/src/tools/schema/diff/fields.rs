//! Compares the fields of a struct, variant or message.

use super::align::{Member, Pairing, align};
use super::change::{Change, Verdict};
use super::{After, Comparison, Ending, role};
use crate::describe::Field;
use crate::dialect::Endian;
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
                    self.missing_values(&place(&is), was.item, is.item);
                    if was.item.initial != is.item.initial {
                        let verdicts = [Verdict::Yes("it reads any value"); 2];
                        self.report(Change::new(
                            &place(&is),
                            "has another value in a new header",
                            verdicts,
                        ));
                    }
                    let (old_keys, keys) = (keys(was.item, old), keys(is.item, new));
                    if old_keys != keys {
                        self.report(Change::retyped(&place(&is), &old_keys, &keys));
                    }
                    let is_last = |member: Member<'_, &Field>, all: &[Field]| {
                        member.slot == all.len() as i64 && member.item.pad.is_none()
                    };
                    let ending = match (was.item.size, is.item.size) {
                        (Some(_), Some(_)) => {
                            self.extensible(&place(&is), was.item.extensible, is.item.extensible);
                            Ending::limited(was.item.extensible, is.item.extensible)
                        }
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

    /// Only a third, older version leaves the field out.
    fn missing_values(&mut self, place: &str, old: &Field, new: &Field) {
        let are_recorded = old.default_bytes.is_some() && new.default_bytes.is_some();
        if are_recorded && old.default_bytes != new.default_bytes && old.missing != new.missing {
            let what = format!("`default` changed from {} to {}", old.missing, new.missing);
            self.report(Change::new(place, what, [Verdict::Yes("both sides write it"); 2]));
        }
    }
}

/// Its keys, apart from those in its type. An earlier field is given by its position, as names are
/// not sent.
fn keys(field: &Field, all: &[Field]) -> String {
    let Field {
        name: _,
        csharp_name: _,
        doc: _,
        ty: _,
        default: _,
        default_bytes: _,
        missing: _,
        extensible: _,
        when,
        magic,
        size,
        from,
        bits,
        pad,
        mark,
        initial: _,
    } = field;
    let position = |name: &str| 1 + all.iter().take_while(|field| field.name != name).count();
    let order = |endian: Endian| if endian == Endian::Big { "highest" } else { "lowest" };
    let keys = [
        when.as_ref().map(|when| {
            format!("when field {} {} {}", position(&when.field), when.test.sign(), when.value)
        }),
        (!magic.is_empty()).then(|| format!("magic {}", hex::encode(magic))),
        size.map(|size| format!("size {} + {}", size.int, size.plus)),
        from.as_ref().map(|name| format!("length from field {}", position(name))),
        bits.map(|bits| format!("{} bits, {} first", bits.width, order(bits.endian()))),
        pad.map(|size| format!("pad {size}")),
        mark.map(|mark| format!("frame {}", role(mark))),
    ];
    let keys: Vec<String> = keys.into_iter().flatten().collect();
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
        Field { default: true, .. } => Verdict::Yes("the field is `default`"),
        _ if field.ty.unboxed().takes_rest() && !field.has_layout_keys() => {
            Verdict::Yes("it reads the field as empty")
        }
        _ => Verdict::No("the input ends before the field, which is not `default`"),
    };
    [without, with]
}
