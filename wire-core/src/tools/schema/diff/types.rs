//! Compares the types of two fields.

use super::change::{Change, Verdict};
use super::{After, Comparison, Ending};
use crate::describe::{Array, Collection, CollectionKind, Encoding, Length, Scalar, Text, Type};
use crate::dialect::GuidOrder;

impl<'a> Comparison<'a> {
    pub(super) fn types(&mut self, place: &str, old: &'a Type, new: &'a Type, ending: Ending) {
        let (old, new) = (old.unboxed(), new.unboxed());
        if let (Type::Named(old), Type::Named(new)) = (old, new) {
            return self.queue(old, new, ending);
        }
        if shape(old) != shape(new) {
            return self.report(Change::retyped(place, &spell(old), &spell(new)));
        }
        if new.takes_rest() && (ending.old == After::More) != (ending.new == After::More) {
            let verdict = Verdict::No("what follows would be read as part of it");
            self.report(Change::new(
                place,
                "takes the rest, and is last on one side only",
                [verdict; 2],
            ));
        }
        self.limits(place, old, new);
        let last = new.parts().len().saturating_sub(1);
        for (index, (old_part, part)) in old.parts().iter().zip(new.parts()).enumerate() {
            let (step, is_last) = match new {
                Type::Option { .. } | Type::Untagged(_) => (String::new(), true),
                Type::Tuple(_) => (format!(".{index}"), index == last),
                Type::Collection(map) if map.is_map() => {
                    (["[].key", "[].value"][index].into(), false)
                }
                Type::Collection(_) | Type::Array(_) => ("[]".into(), false),
                Type::Scalar(_) | Type::Text(_) | Type::Boxed(_) | Type::Named(_) => return,
            };
            self.types(&format!("{place}{step}"), old_part, part, ending.of_part(is_last, is_last));
        }
    }

    /// Changes that keep the bytes, but not the values that a reader accepts.
    fn limits(&mut self, place: &str, old: &Type, new: &Type) {
        let verdicts = |is_new_stricter: bool, refusal| {
            let mut verdicts =
                [Verdict::No(refusal), Verdict::Yes("it accepts all that the writer may send")];
            verdicts.rotate_left(usize::from(is_new_stricter));
            verdicts
        };
        if old.max() != new.max() {
            let word = |ty: &Type| ty.max().map_or("none".into(), |max| max.to_string());
            let verdicts = match (most(old), most(new)) {
                (old, new) if old == new => [Verdict::Yes("the prefix or size allows no more"); 2],
                (old, new) => verdicts(new < old, "it refuses what passes its `max`"),
            };
            self.report(Change::new(
                place,
                format!("`max` changed from {} to {}", word(old), word(new)),
                verdicts,
            ));
        }
        let is_lossy = |ty: &Type| matches!(ty, Type::Text(Text { lossy: true, .. }));
        if is_lossy(old) != is_lossy(new) {
            let what = if is_lossy(new) { "is now `lossy`" } else { "is no longer `lossy`" };
            self.report(Change::new(
                place,
                what,
                [Verdict::Yes("valid text has the same bytes"); 2],
            ));
        }
        let is_set = |ty: &Type| {
            matches!(ty, Type::Collection(Collection { kind: CollectionKind::Set, .. }))
        };
        if is_set(old) != is_set(new) {
            let what = if is_set(new) { "is now a set" } else { "is no longer a set" };
            self.report(Change::new(
                place,
                what,
                verdicts(is_set(new), "it refuses a repeated item"),
            ));
        }
    }
}

/// The most items, or bytes of text, that can be sent.
fn most(ty: &Type) -> usize {
    let room = if let Type::Text(text) = ty {
        text.length.room(text.encoding)
    } else {
        ty.prefix().map_or(usize::MAX, |prefix| prefix.max())
    };
    ty.max().map_or(room, |max| max.min(room))
}

/// All that decides the bytes of `ty`, apart from the types inside it.
fn shape(ty: &Type) -> String {
    match ty {
        Type::Scalar(scalar) => match scalar {
            Scalar::Int(int) => int.to_string(),
            Scalar::Float(float) => float.to_string(),
            Scalar::Bool(flag) => format!("bool ({flag})"),
            Scalar::Bit => "bool (one bit)".into(),
            Scalar::Char(unit) => format!("char ({unit})"),
            Scalar::Guid(GuidOrder::DotNet) => "guid".into(),
            Scalar::Guid(GuidOrder::Rfc) => "guid (rfc)".into(),
            Scalar::Guid(GuidOrder::Unreal) => "guid (unreal)".into(),
            Scalar::Opaque(name) => format!("`{name}`"),
        },
        Type::Text(Text { encoding: encoding @ Encoding::FString(_), .. }) => {
            format!("string ({encoding})")
        }
        Type::Text(Text { encoding, length, .. }) => match length {
            Length::Prefix(prefix) => format!("string ({encoding}, {prefix} length)"),
            Length::WithNul(prefix) => format!("string ({encoding}, {prefix} length with its nul)"),
            Length::Units(prefix) => format!("string ({encoding}, {prefix} length in units)"),
            Length::From => format!("string ({encoding}, length from a field)"),
            Length::Rest => format!("string ({encoding}, the rest)"),
            Length::Nul => format!("string ({encoding}, nul)"),
            Length::Nul32 => format!("string ({encoding}, nul32)"),
            Length::Fixed(size) => format!("string ({encoding}, {size} bytes)"),
        },
        Type::Collection(of) => {
            format!("{} ({} count)", if of.is_map() { "map" } else { "list" }, of.count)
        }
        Type::Array(Array { len, count: Some(count), .. }) => {
            format!("array ({len} items, {count} count)")
        }
        Type::Array(Array { len, count: None, .. }) => format!("array ({len} items, no count)"),
        Type::Option { flag, .. } => format!("option ({flag} flag)"),
        Type::Tuple(items) => format!("tuple ({} parts)", items.len()),
        Type::Boxed(item) => shape(item),
        Type::Untagged(_) => "variant (no tag)".into(),
        Type::Named(name) => format!("`{name}`"),
    }
}

pub(crate) fn spell(ty: &Type) -> String {
    let parts: Vec<String> = ty.unboxed().parts().iter().map(spell).collect();
    if parts.is_empty() { shape(ty) } else { format!("{} of {}", shape(ty), parts.join(" and ")) }
}
