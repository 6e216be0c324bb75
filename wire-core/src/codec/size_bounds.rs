//! Works out the least and greatest size of a [`Shape`].

use super::null::Null;
use super::shape::{Keys, Shape};
use crate::dialect::{BaseData, Dialect, Encoding, Format, IntType, Length};
use alloc::vec::Vec;
use core::slice::from_ref;

/// `max` is `usize::MAX` if there is no bound.
#[derive(Clone, Copy)]
struct Bounds {
    min: usize,
    max: usize,
}

impl Bounds {
    const ANY: Self = Self { min: 0, max: usize::MAX };
    /// Of an enum with no variants.
    const NO_VALUE: Self = Self { min: usize::MAX, max: 0 };

    const fn max(self) -> Option<usize> {
        if self.max == usize::MAX { None } else { Some(self.max) }
    }

    const fn exactly(size: usize) -> Self {
        Self { min: size, max: size }
    }

    const fn then(self, next: Self) -> Self {
        Self { min: self.min.saturating_add(next.min), max: self.max.saturating_add(next.max) }
    }

    const fn times(self, count: usize) -> Self {
        Self { min: self.min.saturating_mul(count), max: self.max.saturating_mul(count) }
    }

    const fn items(self, count: usize, are_bits: bool) -> Self {
        if are_bits { Self::exactly(count.div_ceil(8)) } else { self.times(count) }
    }

    const fn or(self, other: Self) -> Self {
        Self {
            min: if self.min < other.min { self.min } else { other.min },
            max: if self.max > other.max { self.max } else { other.max },
        }
    }
}

impl Shape {
    pub(super) const fn fixed_size(&self, format: Format) -> Option<usize> {
        let bounds = self.bounds(Keys::of(format));
        if bounds.min == bounds.max { bounds.max() } else { None }
    }

    pub(super) fn max_size(&self, format: Format) -> Option<usize> {
        self.whole_bounds(Keys::of(format), &mut Vec::new())?.max()
    }

    /// The bounds, as far as a constant can know them.
    const fn bounds(&self, keys: Keys) -> Bounds {
        let (mut bounds, mut at) = (self.without_parts(keys), 0);
        while let Some((part, inner)) = self.part(at, keys) {
            (bounds, at) = (self.with_part(bounds, at, part.bounds(inner), keys), at + 1);
        }
        bounds
    }

    /// It is `None` if there is no bound. `open` has the calls that led here.
    fn whole_bounds(&self, keys: Keys, open: &mut Vec<fn() -> Self>) -> Option<Bounds> {
        if let Self::Indirect(_, whole) = *self {
            if open.iter().any(|&earlier| core::ptr::fn_addr_eq(earlier, whole)) {
                return None;
            }
            open.push(whole);
            let bounds = whole().whole_bounds(keys, open);
            open.pop();
            return bounds;
        }
        let (mut bounds, mut at) = (self.without_parts(keys), 0);
        while let Some((part, inner)) = self.part(at, keys) {
            (bounds, at) =
                (self.with_part(bounds, at, part.whole_bounds(inner, open)?, keys), at + 1);
        }
        bounds.max().map(|_| bounds)
    }

    /// The shape at an index inside this one, and the keys that it is under.
    const fn part(&self, at: usize, keys: Keys) -> Option<(&'static Self, Keys)> {
        let (parts, keys): (&[Self], Keys) = match *self {
            Self::All(parts) | Self::Framed(_, parts) | Self::Any(parts) => (parts, keys),
            Self::Option(inner, value) if value.is_copied_in_option(keys.format) => {
                (from_ref(inner), Keys::of(BaseData::FORMAT))
            }
            Self::UnityInts(inner) if keys.format.copies_ints() => {
                (from_ref(inner), Keys::of(BaseData::FORMAT))
            }
            Self::Tagged(_, parts) => (parts, Keys::of(keys.root)),
            Self::Fields(parts) => (parts, keys.of_fields()),
            Self::Via(via) => (from_ref(via), Keys::of(keys.root)),
            Self::Keyed(more, inner) => (from_ref(inner), keys.with_all(more)),
            Self::List(item, are_bools) if most_items(keys).is_some() => {
                (from_ref(item), keys.of_items(are_bools))
            }
            Self::Array(_, item, are_bools) => {
                (from_ref(item), keys.of_items(are_bools && keys.format.counts_arrays))
            }
            Self::Option(inner, _)
            | Self::UnityInts(inner)
            | Self::Indirect(inner, _)
            | Self::When(inner)
            | Self::Sized(_, inner) => (from_ref(inner), keys),
            _ => return None,
        };
        if at < parts.len() { Some((&parts[at], keys)) } else { None }
    }

    const fn without_parts(&self, keys: Keys) -> Bounds {
        match *self {
            Self::Unknown | Self::Derived | Self::List(..) => Bounds::ANY,
            Self::Bytes(size) => Bounds::exactly(size),
            Self::Float(size) => Bounds::exactly(match keys.format.scale() {
                Some(scale) => scale.int.ty.size,
                None => size,
            }),
            Self::Guid => Bounds::exactly(16),
            Self::Int(size) => {
                let int = keys.format.value_int(IntType::unsigned(size));
                Bounds { min: int.size(0), max: int.max_size() }
            }
            Self::Bool => Bounds::exactly(keys.format.flag_int().ty.size),
            Self::Char => match keys.format.char_form().fixed_size() {
                Some(size) => Bounds::exactly(size),
                None => Bounds { min: 1, max: 4 },
            },
            Self::Text => text(keys),
            Self::Tagged(..) | Self::Framed(..) | Self::Any(_) => Bounds::NO_VALUE,
            _ => Bounds::exactly(0),
        }
    }

    /// Adds the `part` at an index to the bounds `so_far`.
    const fn with_part(&self, so_far: Bounds, at: usize, part: Bounds, keys: Keys) -> Bounds {
        let format = keys.format;
        match *self {
            Self::List(_, are_bools) => {
                let (count, most) =
                    (format.count_with(keys.end), most_items(keys).expect("it has a part"));
                let items = part.items(most, are_bools && format.packs_bools(keys.end));
                Bounds::exactly(count.size(0)).or(Bounds::exactly(count.size(most)).then(items))
            }
            Self::Array(len, _, are_bools) => match format.array_count() {
                Some(prefix) => Bounds::exactly(prefix.size(len))
                    .then(part.items(len, are_bools && format.packs_bools(keys.end))),
                None => part.times(len),
            },
            Self::Option(item, _) => match item.null(keys) {
                Null { prefix: Some(prefix), value, .. } => {
                    Bounds::exactly(prefix.int.size(value)).or(part)
                }
                _ => Self::Bool.without_parts(keys).then(so_far.or(part)),
            },
            Self::Tagged(..) if !keys.has_tags => so_far.or(part),
            Self::Tagged(tags, _) => {
                let tag = format.tag_int();
                so_far.or(part.then(match tags.get(at) {
                    Some(value) => Bounds::exactly(tag.size(value)),
                    None => Bounds { min: tag.size(0), max: tag.max_size() },
                }))
            }
            Self::Framed(ids, _) => {
                let header = format.header();
                let (shortest, longest) = match ids.get(at) {
                    Some(id) => (id, id),
                    None => (0, header.id.longest_value()),
                };
                let (min, max) =
                    (header.frame_size(shortest, part.min), header.frame_size(longest, part.max));
                so_far.or(Bounds { min, max })
            }
            Self::When(_) | Self::Any(_) => so_far.or(part),
            Self::Sized(key, _) => {
                let size = key.under(format.endian);
                Bounds { min: size.around(part.min), max: size.around(part.max) }
            }
            _ => so_far.then(part),
        }
    }

    const fn null(&self, keys: Keys) -> Null {
        match (*self, self.part(0, keys)) {
            (Self::Text, _) => Null::of_text(keys.format, keys.end),
            (Self::List(..), _) => Null::of_list(keys.format, keys.end),
            (Self::Array(..), _) => Null::of_array(keys.format),
            (Self::Via(_) | Self::Keyed(..) | Self::Indirect(..), Some((inner, keys))) => {
                inner.null(keys)
            }
            _ => Null::FLAG,
        }
    }
}

const fn text(keys: Keys) -> Bounds {
    let (encoding, length) = (keys.format.encoding(), keys.format.length_with(keys.end));
    let min = length.size(encoding, 0);
    let max = match (length, keys.most(length.prefix(), length.room(encoding))) {
        (Length::Fixed(size), _) => size,
        (_, None) => usize::MAX,
        // Its NUL takes two bytes if its text does.
        (_, Some(most)) if matches!(encoding, Encoding::FString(_)) => most.saturating_add(min + 2),
        (_, Some(most)) => length.size(encoding, most),
    };
    Bounds { min, max }
}

const fn most_items(keys: Keys) -> Option<usize> {
    let prefix = keys.format.count_with(keys.end).prefix();
    // No collection in memory has more, and their flags cannot overflow a size.
    let room = if let Some(prefix) = prefix { prefix.max() } else { isize::MAX as usize / 8 };
    keys.most(prefix, room)
}
