//! A type's [`Shape`]: what its least and greatest size depend on. It is data, because a constant
//! cannot call a trait's method.

use crate::Encode;
use crate::derive_support::Tags;
use crate::derive_support::sized::SizeKey;
use crate::dialect::context::{End, Primitive};
use crate::dialect::{
    BaseData, BoolList, BoolWidth, CharEncoding, Context, Dialect, Endian, FloatCode, Format,
    GuidOrder, IntCode, Len, NullCode, Prefix, PrefixInt, Text, Width,
};

/// What the size of a type depends on.
#[derive(Clone, Copy)]
pub enum Shape {
    /// Any number of bytes.
    Unknown,
    /// A derived type that is left out.
    Derived,
    /// No bytes. It marks a field with `skip` or `via`, which may not be written in full.
    Lossy,
    /// This many bytes.
    Bytes(usize),
    /// An integer of this many bytes.
    Int(usize),
    /// A float of this many bytes.
    Float(usize),
    /// A `Uuid`.
    Guid,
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
    /// An `Option`, and what its value travels as.
    Option(&'static Shape, Primitive),
    /// Integers that Mirror does not compress.
    UnityInts(&'static Shape),
    /// Parts in a row, which the keys in force reach.
    All(&'static [Shape]),
    /// The fields of a derived type, which the keys in force do not reach.
    Fields(&'static [Shape]),
    /// What a type travels as, which the keys in force do not reach.
    Via(&'static Shape),
    /// A tag, and then a variant. A last variant that has no tag of its own can hold any.
    Tagged(Tags, &'static [Shape]),
    /// The dialect's header, and then a variant, as in [`Tagged`](Self::Tagged).
    Framed(Tags, &'static [Shape]),
    /// One of these.
    Any(&'static [Shape]),
    /// A value under more keys.
    Keyed(&'static [ShapeKey], &'static Shape),
    /// A type that may contain the one that holds it. A constant that refers to itself does not
    /// compile, so only a call gives its whole shape. The other one leaves out all derived types.
    Indirect(&'static Shape, fn() -> Shape),
    /// A field with `when`.
    When(&'static Shape),
    /// A field with `size`.
    Sized(SizeKey, &'static Shape),
}

impl Shape {
    /// The shape of `T`, which may contain the type that holds it.
    pub const fn indirect<T: Encode + ?Sized>() -> Self {
        Self::Indirect(const { &T::__OWN_SHAPE }, || T::__SHAPE)
    }

    /// Whether two values that differ may have the same bytes under `C`.
    pub(crate) const fn may_lose_data_in<C: Context>(&self) -> bool {
        self.may_lose_data(C::ACTIVE.scale().is_some() || C::Root::FORMAT.scale().is_some())
    }

    const fn may_lose_data(&self, may_scale: bool) -> bool {
        match *self {
            Self::Unknown | Self::Derived | Self::Lossy | Self::Via(_) => true,
            Self::Bytes(_) | Self::Int(_) | Self::Guid => false,
            Self::Float(_) => may_scale,
            Self::Keyed(keys, part) => {
                let format = Keys::of(BaseData::FORMAT).with_all(keys).format;
                part.may_lose_data(may_scale || format.scale().is_some())
            }
            Self::Bool | Self::Char | Self::Text => false,
            Self::List(part, _)
            | Self::Array(_, part, _)
            | Self::Option(part, _)
            | Self::UnityInts(part)
            | Self::Indirect(part, _)
            | Self::When(part)
            | Self::Sized(_, part) => part.may_lose_data(may_scale),
            Self::All(parts)
            | Self::Fields(parts)
            | Self::Tagged(_, parts)
            | Self::Framed(_, parts)
            | Self::Any(parts) => {
                let mut at = 0;
                while at < parts.len() && !parts[at].may_lose_data(may_scale) {
                    at += 1;
                }
                at < parts.len()
            }
        }
    }
}

/// The keys in force.
#[derive(Clone, Copy)]
pub(super) struct Keys {
    pub(super) root: Format,
    pub(super) format: Format,
    pub(super) end: End,
    /// Unlike the other keys, `tag = from(...)` reaches into the next enum.
    pub(super) has_tags: bool,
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
            without_tags,
            end(End),
            max(usize),
        }

        impl Keys {
            const fn with(self, key: ShapeKey) -> Self {
                match key {
                    $(ShapeKey::$method(value) => Self { format: self.format.$method(value), ..self },)*
                    ShapeKey::dialect(format) => Self { has_tags: self.has_tags, ..Self::of(format) },
                    ShapeKey::without_tags => Self { has_tags: false, ..self },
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
    lossy(bool),
    len(Len),
    null(NullCode),
    float(FloatCode),
    bool(BoolWidth),
    char(CharEncoding),
    guid(GuidOrder),
    tag(Width),
}

impl Keys {
    pub(super) const fn of(root: Format) -> Self {
        Self { root, format: root, has_tags: true, end: End::Usual, max: usize::MAX }
    }

    pub(super) const fn with_all(self, more: &[ShapeKey]) -> Self {
        if let [first, rest @ ..] = more { self.with(*first).with_all(rest) } else { self }
    }

    pub(super) const fn of_fields(self) -> Self {
        Self { has_tags: self.has_tags, ..Self::of(self.root) }
    }

    pub(super) const fn of_items(self, are_bools: bool) -> Self {
        if are_bools && !matches!(self.format.bool_list, BoolList::Usual) {
            return Self::of(BaseData::FORMAT);
        }
        Self { end: End::Usual, max: usize::MAX, ..self }
    }

    /// The most items or bytes of text. A prefix of more than one byte is no useful bound.
    pub(super) const fn most(self, prefix: Option<PrefixInt>, room: usize) -> Option<usize> {
        let is_short = matches!(prefix, Some(prefix) if prefix.int.ty.size == 1);
        match self.max {
            usize::MAX if !is_short => None,
            max => Some(if max < room { max } else { room }),
        }
    }
}
