//! A field with its keys, and the steps that a list of fields comes to.
//!
//! Only this file works out what a field key means. The tools print or run [`Step`]s.

use super::{Size, Type};
use alloc::string::String;
use alloc::vec::Vec;
use serde::{Deserialize, Serialize};

/// A field that travels.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Field {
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

/// One thing for a reader or writer to do. A field comes with its place in the list.
#[derive(Clone, Copy)]
pub(crate) enum Step<'a> {
    Value(usize, &'a Field),
    /// A value, unless the input has ended.
    Trailing(usize, &'a Field),
    /// The value before this takes the rest of the input, so a writer must let no bytes follow.
    OpenEnd(usize, &'a Field),
}

pub(crate) fn steps(fields: &[Field]) -> impl Iterator<Item = Step<'_>> {
    fields.iter().enumerate().flat_map(|(at, field)| {
        let value = if field.default { Step::Trailing(at, field) } else { Step::Value(at, field) };
        let open_end = field.ty.outermost().takes_rest().then_some(Step::OpenEnd(at, field));
        [Some(value), open_end].into_iter().flatten()
    })
}

impl Step<'_> {
    /// `named` gives the size of a named type.
    pub(crate) fn size(self, named: &dyn Fn(&str) -> Size) -> Size {
        match self {
            Self::Value(_, field) => field.ty.size(named),
            Self::Trailing(..) | Self::OpenEnd(..) => Size::at_least(0),
        }
    }
}

/// The derive calls a method for each key.
impl Field {
    /// `default`
    pub fn with_default(self) -> Self {
        Self { default: true, ..self }
    }
}

impl Field {
    pub(crate) fn new(name: impl Into<String>, ty: Type) -> Self {
        Self { name: name.into(), csharp_name: None, doc: String::new(), ty, default: false }
    }

    /// The keys that change its bytes and are no part of its type, as `#[wire(...)]` spells them.
    /// Generated Rust prints these, `diff` compares them, and any of them needs JSON version 2.
    pub(crate) fn layout_keys(&self) -> Vec<String> {
        // With no `..`, so that a new key must be listed here.
        let Self { name: _, csharp_name: _, doc: _, ty: _, default: _ } = self;
        Vec::new()
    }
}
