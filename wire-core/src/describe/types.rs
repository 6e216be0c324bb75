//! The type of a field.

use super::{Count, Encoding, Int, IntType, Length, Prefix, Scalar, Text};
use crate::dialect::Endian;
use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;
use core::slice;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Type {
    Scalar(Scalar),
    Text(Text),
    Collection(Collection),
    Array(Array),
    Option {
        flag: Flag,
        item: Box<Type>,
    },
    /// The empty one takes no bytes.
    Tuple(Vec<Type>),
    /// Behind a heap pointer, which lets a type contain itself.
    Boxed(Box<Type>),
    /// A named enum without its tag, which earlier fields state.
    Untagged(Box<Type>),
    /// The full name of a [`Definition`](super::Definition).
    Named(String),
}

/// What tells whether an option has a value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Flag {
    /// A bool before it.
    Bool(Int),
    /// The prefix that the value starts with is not zero.
    Null,
    /// That prefix is not -1.
    MinusOne,
    /// The condition of its field.
    When,
}

/// Any number of items.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Collection {
    pub(crate) kind: CollectionKind,
    pub(crate) count: Count,
    pub(crate) max: Option<usize>,
    /// The item, or the key and the value.
    pub(crate) parts: Vec<Type>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum CollectionKind {
    List,
    /// The same bytes as a list, but a `T[]` in C#.
    Array,
    Set,
    #[serde(skip)]
    Map,
}

/// Exactly `len` items, after a count if there is one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Array {
    pub(crate) len: usize,
    pub(crate) count: Option<Prefix>,
    pub(crate) item: Box<Type>,
}

impl Flag {
    /// The prefix of `item` that can say `None`, and what it then holds.
    pub(crate) fn null(self, item: &Type) -> Option<(Int, i64)> {
        let is_fstring =
            matches!(item.unboxed(), Type::Text(Text { encoding: Encoding::FString(_), .. }));
        match self {
            Self::Null => Some((item.null()?, 0)),
            Self::MinusOne => Some((
                item.prefix().filter(|prefix| prefix.can_be_minus_one() && !is_fstring)?.int,
                -1,
            )),
            Self::Bool(_) | Self::When => None,
        }
    }
}

impl Collection {
    /// The part that must not repeat, in a set or map.
    pub(crate) fn key(&self) -> Option<&Type> {
        match self.kind {
            CollectionKind::Set | CollectionKind::Map => self.parts.first(),
            CollectionKind::List | CollectionKind::Array => None,
        }
    }

    pub(crate) fn is_map(&self) -> bool {
        self.kind == CollectionKind::Map
    }
}

/// The types directly inside `$type`, as a shared or a mutable slice.
macro_rules! parts {
    ($type:expr, $from_item:path) => {
        match $type {
            Type::Collection(Collection { parts, .. }) | Type::Tuple(parts) => parts,
            Type::Array(Array { item, .. })
            | Type::Option { item, .. }
            | Type::Boxed(item)
            | Type::Untagged(item) => $from_item(item),
            Type::Scalar(_) | Type::Text(_) | Type::Named(_) => Default::default(),
        }
    };
}

impl Type {
    pub(crate) const BYTE: Self = Self::int(Int::fixed(IntType::U8, Endian::Little));

    pub(crate) const BIT: Self = Self::Scalar(Scalar::Bit);

    pub(crate) const fn int(int: Int) -> Self {
        Self::Scalar(Scalar::Int(int))
    }

    pub(crate) fn collection(
        kind: CollectionKind,
        count: Count,
        max: Option<usize>,
        parts: impl Into<Vec<Self>>,
    ) -> Self {
        Self::Collection(Collection { kind, count, max, parts: parts.into() })
    }

    pub(crate) fn parts(&self) -> &[Self] {
        parts!(self, slice::from_ref)
    }

    fn parts_mut(&mut self) -> &mut [Self] {
        parts!(self, slice::from_mut)
    }

    /// This type and all inside it, as far as the next named ones.
    pub(crate) fn walk(&self) -> Vec<&Self> {
        core::iter::once(self).chain(self.parts().iter().flat_map(Self::walk)).collect()
    }

    /// The names in [`walk`](Self::walk).
    pub(crate) fn named_types(&self) -> impl Iterator<Item = &str> {
        self.walk().into_iter().filter_map(Self::as_named)
    }

    /// The named types that a value holds in its own memory.
    pub(crate) fn held_inline(&self) -> Vec<&str> {
        match self {
            Self::Named(name) => alloc::vec![name],
            Self::Array(_) | Self::Option { .. } | Self::Tuple(_) | Self::Untagged(_) => {
                self.parts().iter().flat_map(Self::held_inline).collect()
            }
            Self::Scalar(_) | Self::Text(_) | Self::Collection(_) | Self::Boxed(_) => Vec::new(),
        }
    }

    /// Calls `rename` on each name that this type refers to.
    pub(crate) fn rename(&mut self, rename: &mut dyn FnMut(&mut String)) {
        if let Self::Named(name) = self {
            rename(name);
        }
        self.parts_mut().iter_mut().for_each(|part| part.rename(rename));
    }

    /// Makes each named type in it [untagged](Self::Untagged).
    pub(super) fn remove_tags(&mut self) {
        self.parts_mut().iter_mut().for_each(Self::remove_tags);
        if let Self::Named(_) = self {
            *self = Self::Untagged(Box::new(self.clone()));
        }
    }

    /// The name of its enum, if it is [untagged](Self::Untagged).
    pub(crate) fn as_untagged(&self) -> Option<&str> {
        if let Self::Untagged(item) = self { item.as_named() } else { None }
    }

    /// What `max` and `count = rest` apply to, since they look through options and pointers.
    pub(crate) fn outermost(&self) -> &Self {
        if let Self::Option { item, .. } | Self::Boxed(item) = self {
            item.outermost()
        } else {
            self
        }
    }

    /// A pointer changes no bytes.
    pub(crate) fn unboxed(&self) -> &Self {
        if let Self::Boxed(item) = self { item.unboxed() } else { self }
    }

    pub(crate) fn as_named(&self) -> Option<&str> {
        if let Self::Named(name) = self { Some(name) } else { None }
    }

    pub(crate) fn as_collection(&self) -> Option<&Collection> {
        if let Self::Collection(collection) = self { Some(collection) } else { None }
    }

    /// As [`Collection::key`].
    pub(crate) fn key(&self) -> Option<&Self> {
        self.as_collection()?.key()
    }

    /// Whether it is an option, perhaps behind a pointer.
    pub(crate) fn is_option(&self) -> bool {
        matches!(self.unboxed(), Self::Option { .. })
    }

    /// The count or length that it starts with, if it does.
    pub(crate) fn prefix(&self) -> Option<Prefix> {
        match self {
            Self::Text(text) => text.length.prefix(),
            Self::Collection(collection) => collection.count.prefix(),
            Self::Array(array) => array.count,
            Self::Boxed(item) => item.prefix(),
            Self::Scalar(_)
            | Self::Option { .. }
            | Self::Tuple(_)
            | Self::Untagged(_)
            | Self::Named(_) => None,
        }
    }

    /// The prefix whose zero is the `None` of an option around it.
    pub(crate) fn null(&self) -> Option<Int> {
        self.prefix()?.null()
    }

    /// Whether an earlier field holds its count or length.
    pub(crate) fn has_given_length(&self) -> bool {
        matches!(
            self,
            Self::Collection(Collection { count: Count::From, .. })
                | Self::Text(Text { length: Length::From, .. })
        )
    }

    /// Whether it is a list or array of bools that are bits.
    pub(crate) fn holds_bits(&self) -> bool {
        self.parts() == [Self::BIT]
    }

    /// The type as the value of an option, where an empty string is not written as null.
    pub(crate) fn in_option(mut self) -> Self {
        if let Self::Text(Text { length: Length::Prefix(prefix), .. }) = &mut self {
            prefix.is_empty_null = false;
        }
        if let Self::Boxed(item) = self { Self::Boxed(Box::new(item.in_option())) } else { self }
    }

    pub(crate) fn takes_rest(&self) -> bool {
        matches!(
            self,
            Self::Collection(Collection { count: Count::Rest, .. })
                | Self::Text(Text { length: Length::Rest, .. })
        )
    }

    pub(crate) fn max(&self) -> Option<usize> {
        if let Self::Text(text) = self { text.max } else { self.as_collection()?.max }
    }
}
