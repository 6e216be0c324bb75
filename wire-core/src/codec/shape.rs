//! The least and greatest size of a type, worked out at compile time.
//!
//! A constant cannot call a trait's method, so each type states its [`Shape`] as data. A constant
//! cannot refer to itself either. So a shape stops at a derived type that is behind a pointer or in
//! a collection, where a type can contain itself. Only the items of a field with `max` are followed.

use crate::derive_support::Tags;
use crate::derive_support::sized::SizeKey;
use crate::dialect::context::End;
use crate::dialect::{
    BaseData, BoolList, BoolWidth, CharEncoding, Dialect, Encoding, Endian, Format, GuidOrder,
    IntCode, IntType, Len, Length, Prefix, PrefixInt, Text, Width,
};

/// What the size of a type depends on.
#[derive(Clone, Copy)]
pub enum Shape {
    /// Any number of bytes.
    Unknown,
    /// This many bytes.
    Bytes(usize),
    /// An integer of this many bytes.
    Int(usize),
    /// A `bool`.
    Bool,
    /// A `char`.
    Char,
    /// A string.
    Text,
    /// A collection, and whether it is a list of bools.
    List(&'static Shape, bool),
    /// An array, and whether it holds bools.
    Array(usize, &'static Shape, bool),
    /// An `Option`.
    Option(&'static Shape),
    /// Parts in a row, which the keys in force reach.
    All(&'static [Shape]),
    /// The fields of a derived type, which the keys in force do not reach.
    Fields(&'static [Shape]),
    /// What a type travels as, which the keys in force do not reach.
    Via(&'static Shape),
    /// A tag, and then a variant. A last variant that has no tag of its own can hold any.
    Tagged(Tags, &'static [Shape]),
    /// A header, and then a variant.
    Framed(&'static [Shape]),
    /// A value under more keys.
    Keyed(&'static [ShapeKey], &'static Shape),
    /// A field with `when`.
    When(&'static Shape),
    /// A field with `size`.
    Sized(SizeKey, &'static Shape),
}

/// The keys in force.
#[derive(Clone, Copy)]
struct Keys {
    root: Format,
    format: Format,
    end: End,
    max: usize,
}

macro_rules! shape_keys {
    ($($method:ident($value:ty),)*) => {
        /// A key, named as the method of `Format` that applies it.
        #[derive(Clone, Copy)]
        #[allow(non_camel_case_types, missing_docs)]
        pub enum ShapeKey {
            $($method($value),)*
            dialect(Format),
            without_array_counts,
            end(End),
            max(usize),
        }

        impl Keys {
            const fn with(self, key: ShapeKey) -> Self {
                match key {
                    $(ShapeKey::$method(value) => Self { format: self.format.$method(value), ..self },)*
                    ShapeKey::dialect(format) => Self::of(format),
                    ShapeKey::without_array_counts => {
                        Self { format: self.format.without_array_counts(), ..self }
                    }
                    ShapeKey::end(end) => Self { end, ..self },
                    ShapeKey::max(max) => Self { max, ..self },
                }
            }
        }
    };
}

shape_keys! {
    endian(Endian),
    int(IntCode),
    count(Prefix),
    nullable_count(Prefix),
    text(Text),
    len(Len),
    bool(BoolWidth),
    char(CharEncoding),
    guid(GuidOrder),
    tag(Width),
}

impl Keys {
    const fn of(root: Format) -> Self {
        Self { root, format: root, end: End::Usual, max: usize::MAX }
    }

    const fn of_items(self, are_bools: bool) -> Self {
        if are_bools && matches!(self.format.bool_list, BoolList::Bytes) {
            return Self::of(BaseData::FORMAT);
        }
        Self { end: End::Usual, max: usize::MAX, ..self }
    }

    /// The most items or bytes of text. A prefix of more than one byte is no useful bound.
    const fn most(self, prefix: Option<PrefixInt>, room: usize) -> Option<usize> {
        let is_short = matches!(prefix, Some(prefix) if prefix.int.ty.size == 1);
        match self.max {
            usize::MAX if !is_short => None,
            max => Some(if max < room { max } else { room }),
        }
    }
}

/// `max` is `usize::MAX` if there is no bound.
#[derive(Clone, Copy)]
pub(crate) struct Bounds {
    min: usize,
    max: usize,
}

impl Bounds {
    const ANY: Self = Self { min: 0, max: usize::MAX };
    /// Of an enum with no variants.
    const NO_VALUE: Self = Self { min: usize::MAX, max: 0 };

    pub(crate) const fn of(shape: &Shape, format: Format) -> Self {
        shape.bounds(Keys::of(format))
    }

    pub(crate) const fn max(self) -> Option<usize> {
        if self.max == usize::MAX { None } else { Some(self.max) }
    }

    pub(crate) const fn fixed(self) -> Option<usize> {
        if self.min == self.max { self.max() } else { None }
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

    const fn or(self, other: Self) -> Self {
        Self {
            min: if self.min < other.min { self.min } else { other.min },
            max: if self.max > other.max { self.max } else { other.max },
        }
    }
}

impl Shape {
    const fn bounds(&self, keys: Keys) -> Bounds {
        let format = keys.format;
        match *self {
            Self::Unknown => Bounds::ANY,
            Self::Bytes(size) => Bounds::exactly(size),
            Self::Int(size) => {
                let int = format.value_int(IntType::unsigned(size));
                Bounds { min: int.size(0), max: int.max_size() }
            }
            Self::Bool => Bounds::exactly(format.flag_int().ty.size),
            Self::Char => match format.char {
                CharEncoding::Utf16 => Bounds::exactly(2),
                CharEncoding::Utf8 => Bounds { min: 1, max: 4 },
            },
            Self::Text => text(keys),
            Self::List(item, are_bools) => list(item.bounds(keys.of_items(are_bools)), keys),
            Self::Array(len, item, are_bools) => {
                let count =
                    if let Some(prefix) = format.array_count() { prefix.size(len) } else { 0 };
                let items = item.bounds(keys.of_items(are_bools && format.counts_arrays));
                Bounds::exactly(count).then(items.times(len))
            }
            Self::Option(item) => match item.prefix(keys) {
                Some(prefix) if prefix.is_nullable => {
                    Bounds::exactly(prefix.int.size(0)).or(item.bounds(keys))
                }
                _ => Self::Bool.bounds(keys).then(Self::When(item).bounds(keys)),
            },
            Self::All(parts) => all_of(parts, keys),
            Self::Fields(fields) => all_of(fields, Keys::of(keys.root)),
            Self::Via(via) => via.bounds(Keys::of(keys.root)),
            Self::Tagged(tags, variants) => any_of(variants, Some(tags), keys),
            Self::Framed(variants) => any_of(variants, None, keys),
            Self::Keyed(more, inner) => inner.bounds(apply(more, keys)),
            Self::When(item) => Bounds::exactly(0).or(item.bounds(keys)),
            Self::Sized(key, inner) => {
                let Bounds { min, max } = inner.bounds(keys);
                let size = key.under(format.endian);
                Bounds { min: size.around(min), max: size.around(max) }
            }
        }
    }

    /// The count or length that a string or collection starts with.
    const fn prefix(&self, keys: Keys) -> Option<PrefixInt> {
        match *self {
            Self::Text => keys.format.length_with(keys.end).prefix(),
            Self::List(..) => keys.format.count_with(keys.end).prefix(),
            Self::Array(..) => keys.format.array_count(),
            Self::Via(via) => via.prefix(Keys::of(keys.root)),
            Self::Keyed(more, inner) => inner.prefix(apply(more, keys)),
            _ => None,
        }
    }
}

const fn apply(more: &[ShapeKey], keys: Keys) -> Keys {
    if let [first, rest @ ..] = more { apply(rest, keys.with(*first)) } else { keys }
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

const fn list(item: Bounds, keys: Keys) -> Bounds {
    let count = keys.format.count_with(keys.end);
    let room =
        if let Some(prefix) = count.prefix() { prefix.max() } else { isize::MAX as usize / 8 };
    match keys.most(count.prefix(), room) {
        Some(most) => {
            let full = Bounds::exactly(count.size(most)).then(item.times(most));
            Bounds::exactly(count.size(0)).or(full)
        }
        None => Bounds { min: count.size(0), max: usize::MAX },
    }
}

const fn all_of(mut parts: &[Shape], keys: Keys) -> Bounds {
    let mut bounds = Bounds::exactly(0);
    while let [first, rest @ ..] = parts {
        (bounds, parts) = (bounds.then(first.bounds(keys)), rest);
    }
    bounds
}

/// Of an enum, which is framed if it has no `tags`.
const fn any_of(variants: &[Shape], tags: Option<Tags>, keys: Keys) -> Bounds {
    let (tag, mut bounds, mut at) = (keys.format.tag_int(), Bounds::NO_VALUE, 0);
    while at < variants.len() {
        let envelope = match tags {
            None => Bounds::exactly(keys.format.header().size()),
            Some(tags) => match tags.get(at) {
                Some(value) => Bounds::exactly(tag.size(value)),
                None => Bounds { min: tag.size(0), max: tag.max_size() },
            },
        };
        bounds = bounds.or(envelope.then(variants[at].bounds(keys)));
        at += 1;
    }
    bounds
}
