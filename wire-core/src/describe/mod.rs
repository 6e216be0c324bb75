//! The words in which a type says how it travels. Nothing in them depends on a dialect: every
//! width and byte order is spelled out. They are also the JSON form of a schema, so a released
//! name keeps its meaning for good.

mod describer;
mod saved;
mod scalars;

pub use describer::{Describer, Description};
pub(crate) use describer::{Draft, array, list, map};
pub(crate) use scalars::{Char, Count, Encoding, Length, Number, Prefix, Primitive};

use crate::dialect::{Endian, GuidOrder};
use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;
use saved::SavedType;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "SavedType", into = "SavedType")]
pub(crate) enum Type {
    Number(Number),
    Bool(Number),
    Char(Char),
    /// The order has the byte order applied: see [`GuidOrder::under`].
    Guid(GuidOrder),
    Text {
        encoding: Encoding,
        length: Length,
        max: Option<usize>,
    },
    List {
        kind: ListKind,
        count: Count,
        max: Option<usize>,
        item: Box<Type>,
    },
    Map {
        count: Count,
        max: Option<usize>,
        key: Box<Type>,
        value: Box<Type>,
    },
    /// Exactly `len` items, after a count if there is one.
    Array {
        len: usize,
        count: Option<Prefix>,
        item: Box<Type>,
    },
    Option {
        flag: Number,
        item: Box<Type>,
    },
    /// The empty one takes no bytes.
    Tuple(Vec<Type>),
    /// Behind a heap pointer, which lets a type contain itself.
    Boxed(Box<Type>),
    /// The full name of a [`Definition`].
    Named(String),
    /// A hand-written impl, by its Rust name. No tool can read it.
    Opaque(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum ListKind {
    List,
    /// The same bytes as a list, but a `T[]` in C#.
    Array,
    /// A repeated item is an error.
    Set,
}

/// A named type. Its full name is dotted: `Namespace.Name`, or `Outer.Name` for a type that C#
/// nests in a struct or message.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(crate) enum Definition {
    Struct {
        #[serde(default, skip_serializing_if = "String::is_empty")]
        doc: String,
        fields: Vec<Field>,
    },
    Enum {
        #[serde(default, skip_serializing_if = "String::is_empty")]
        doc: String,
        envelope: Envelope,
        variants: Vec<Variant>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        other: Option<Other>,
    },
}

/// What comes before a variant's fields.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Envelope {
    Tag(Number),
    /// The variants are messages.
    Frame(Header),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Header {
    pub(crate) id: Number,
    pub(crate) length: Number,
    pub(crate) id_first: bool,
    pub(crate) length_includes_header: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Variant {
    /// A message's may have a namespace, as a definition's does.
    pub(crate) name: String,
    pub(crate) id: i64,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub(crate) doc: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) fields: Vec<Field>,
    /// Only in an enum with a tag and no fields.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) aliases: Vec<Alias>,
}

/// A further name for a variant.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Alias {
    pub(crate) name: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub(crate) doc: String,
}

/// The variant that keeps an unknown tag or, with its body, an unknown frame.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Other {
    pub(crate) name: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub(crate) doc: String,
    /// The integer that keeps the tag. A tag that does not fit it is still unknown.
    pub(crate) holds: Primitive,
    /// The most bytes of a body.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) max: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Field {
    /// `0`, `1` and so on in a tuple struct or tuple variant.
    pub(crate) name: String,
    /// The field's name in C#, if that is not `name`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) csharp_name: Option<String>,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub(crate) doc: String,
    #[serde(rename = "type")]
    pub(crate) ty: Type,
    /// Whether the input or frame may end just before it.
    #[serde(default, skip_serializing_if = "core::ops::Not::not")]
    pub(crate) default: bool,
}

impl Type {
    pub(crate) const BYTE: Self = Self::Number(Number::new(Primitive::U8, Endian::Little));

    /// The types directly inside this one.
    pub(crate) fn parts(&self) -> Vec<&Self> {
        match self {
            Self::List { item, .. }
            | Self::Array { item, .. }
            | Self::Option { item, .. }
            | Self::Boxed(item) => alloc::vec![item],
            Self::Map { key, value, .. } => alloc::vec![key, value],
            Self::Tuple(items) => items.iter().collect(),
            _ => Vec::new(),
        }
    }

    /// This type and all inside it, as far as the next named ones.
    pub(crate) fn walk(&self) -> Vec<&Self> {
        core::iter::once(self).chain(self.parts().into_iter().flat_map(Self::walk)).collect()
    }

    /// What `max` and `count = rest` apply to, since they look through options and pointers.
    pub(crate) fn outermost(&self) -> &Self {
        match self {
            Self::Option { item, .. } | Self::Boxed(item) => item.outermost(),
            _ => self,
        }
    }

    /// A pointer changes no bytes.
    pub(crate) fn unboxed(&self) -> &Self {
        if let Self::Boxed(item) = self { item.unboxed() } else { self }
    }

    pub(crate) fn takes_rest(&self) -> bool {
        matches!(self, Self::List { count: Count::Rest, .. } | Self::Map { count: Count::Rest, .. })
    }

    pub(crate) fn max(&self) -> Option<usize> {
        match self {
            Self::Text { max, .. } | Self::List { max, .. } | Self::Map { max, .. } => *max,
            _ => None,
        }
    }

    /// Calls `rename` on each name that this type refers to.
    pub(crate) fn rename(&mut self, rename: &mut dyn FnMut(&mut String)) {
        match self {
            Self::Named(name) => rename(name),
            Self::List { item, .. }
            | Self::Array { item, .. }
            | Self::Option { item, .. }
            | Self::Boxed(item) => item.rename(rename),
            Self::Map { key, value, .. } => {
                [key, value].into_iter().for_each(|part| part.rename(rename))
            }
            Self::Tuple(items) => items.iter_mut().for_each(|item| item.rename(rename)),
            _ => {}
        }
    }
}

impl Definition {
    #[cfg(feature = "codegen")]
    pub(crate) fn doc(&self) -> &str {
        let (Self::Struct { doc, .. } | Self::Enum { doc, .. }) = self;
        doc
    }

    /// The struct's fields, or each variant's with that variant.
    pub(crate) fn field_lists(&self) -> Vec<(Option<&Variant>, &[Field])> {
        match self {
            Self::Struct { fields, .. } => alloc::vec![(None, &fields[..])],
            Self::Enum { variants, .. } => {
                variants.iter().map(|each| (Some(each), &each.fields[..])).collect()
            }
        }
    }

    pub(crate) fn all_fields(&self) -> impl Iterator<Item = &Field> {
        self.field_lists().into_iter().flat_map(|(_, fields)| fields)
    }

    pub(crate) fn rename(&mut self, rename: &mut dyn FnMut(&mut String)) {
        let lists = match self {
            Self::Struct { fields, .. } => alloc::vec![fields],
            Self::Enum { variants, .. } => {
                variants.iter_mut().map(|each| &mut each.fields).collect()
            }
        };
        lists.into_iter().flatten().for_each(|field| field.ty.rename(rename));
    }
}

impl Variant {
    pub(crate) fn new(name: String, id: i64, doc: String, fields: Vec<Field>) -> Self {
        Self { name, id, doc, fields, aliases: Vec::new() }
    }

    /// Its own name and then its aliases, each with its doc comment.
    pub(crate) fn names(&self) -> impl Iterator<Item = (&str, &str)> {
        let aliases = self.aliases.iter().map(|alias| (&alias.name[..], &alias.doc[..]));
        core::iter::once((&self.name[..], &self.doc[..])).chain(aliases)
    }
}

impl Envelope {
    /// The integer that holds the tag or id.
    #[cfg(feature = "codegen")]
    pub(crate) fn id(self) -> Number {
        match self {
            Self::Tag(tag) => tag,
            Self::Frame(header) => header.id,
        }
    }

    pub(crate) fn size(self) -> usize {
        match self {
            Self::Tag(tag) => tag.size(),
            Self::Frame(header) => header.size(),
        }
    }
}

impl Header {
    pub(crate) fn of(format: crate::dialect::Format) -> Self {
        let header = format.header;
        Self {
            id: Number::of(header.id, format),
            length: Number::of(header.length, format),
            id_first: header.id_first,
            length_includes_header: header.length_includes_header,
        }
    }

    pub(crate) fn size(self) -> usize {
        self.id.size() + self.length.size()
    }

    /// What the length field holds for an empty body.
    #[cfg(feature = "cli")]
    pub(crate) fn least_length(self) -> usize {
        if self.length_includes_header { self.size() } else { 0 }
    }
}

impl Field {
    pub(crate) fn new(name: impl Into<String>, ty: Type) -> Self {
        Self { name: name.into(), csharp_name: None, doc: String::new(), ty, default: false }
    }

    /// The names that its type refers to.
    pub(crate) fn named_types(&self) -> impl Iterator<Item = &str> {
        self.ty.walk().into_iter().filter_map(|ty| match ty {
            Type::Named(name) => Some(&name[..]),
            _ => None,
        })
    }
}
