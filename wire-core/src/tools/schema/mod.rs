//! A protocol as data: made from Rust types or from XML, saved as JSON, and read by every tool.
//!
//! ```
//! use wire_core::{Wire, schema::Schema};
//!
//! /// A place in the world.
//! #[derive(Wire)]
//! struct Point {
//!     x: f32,
//!     y: f32,
//! }
//!
//! let schema = Schema::of::<Point>()?;
//! assert!(schema.to_json().contains("A place in the world."));
//! assert_eq!(Schema::from_json(&schema.to_json())?, schema);
//! # Ok::<(), wire_core::schema::Error>(())
//! ```

mod diff;
mod error;
mod from_rust;
mod json;
mod load;
mod sizes;
mod text;
mod validate;
mod xml;

pub use diff::{Change, Diff};
pub use error::Error;
pub(crate) use error::Problem;
pub use load::{Loaded, Loader};
pub(crate) use sizes::Size;
#[cfg(feature = "codegen")]
pub(crate) use {sizes::held_inline, validate::all_fields};

#[cfg(feature = "cli")]
pub(crate) use text::TextDecoder;

use crate::describe::{Definition, Envelope, Field, Header, Type, Variant};
use std::collections::{BTreeMap, BTreeSet};
use std::prelude::rust_2024::*;

/// The named types of a protocol, with every prefix, tag and header made explicit.
#[derive(Clone, Debug, PartialEq)]
pub struct Schema {
    /// By full name. They have passed [`validate`]: every name in them is among the keys.
    pub(crate) definitions: BTreeMap<String, Definition>,
    sizes: BTreeMap<String, Size>,
}

impl Schema {
    /// Checks `definitions`, and reports every problem in them.
    pub(crate) fn new(
        definitions: BTreeMap<String, Definition>,
    ) -> Result<Self, Vec<validate::Flaw>> {
        validate::references(&definitions)?;
        let schema = Self { sizes: sizes::of_all(&definitions)?, definitions };
        validate::rules(&schema).map(|()| schema)
    }

    /// The size facts of `ty`, as the derived reader has them.
    pub(crate) fn size(&self, ty: &Type) -> Size {
        sizes::of_type(ty, &mut |name| self.sizes[name])
    }

    /// What the derived reader requires to be there before it reads any of `fields`.
    pub(crate) fn least_size(&self, fields: &[Field]) -> usize {
        sizes::of_fields(fields, &mut |name| self.sizes[name]).min
    }

    /// The framed enums, by full name.
    pub(crate) fn frames(&self) -> impl Iterator<Item = (&str, Header)> {
        self.definitions.iter().filter_map(|(name, definition)| match definition {
            Definition::Enum { envelope: Envelope::Frame(header), .. } => {
                Some((&name[..], *header))
            }
            _ => None,
        })
    }

    /// The framed enums that are sent by themselves, not inside another type.
    pub(crate) fn messages(&self) -> Vec<&str> {
        let frames: Vec<&str> = self.frames().map(|(name, _)| name).collect();
        let held = self.held_by_others();
        let outermost: Vec<&str> =
            frames.iter().copied().filter(|name| !held.contains(name)).collect();
        if outermost.is_empty() { frames } else { outermost }
    }

    /// The named types that another one refers to.
    fn held_by_others(&self) -> BTreeSet<&str> {
        let references = self.definitions.iter().flat_map(|(name, definition)| {
            definition.all_fields().flat_map(Field::named_types).filter(move |held| held != name)
        });
        references.collect()
    }

    /// Refuses, by name, each field whose impl is hand-written.
    pub(crate) fn refuse_opaque(&self) -> Result<(), Error> {
        let mut problems = Vec::new();
        for (place, field) in validate::all_fields(&self.definitions) {
            for ty in field.ty.walk() {
                if let Type::Opaque(name) = ty {
                    let advice = "derive it, use `via`, or implement `Encode::describe`";
                    problems.push(Problem::new(format!(
                        "`{place}`: the bytes of `{name}` are not known: {advice}"
                    )));
                }
            }
        }
        Error::unless_empty(problems)
    }
}

impl Definition {
    /// An enum's variants, each with its short name or, if another has that too, its full one.
    pub(crate) fn labelled_variants(&self) -> Vec<(&str, &Variant)> {
        let Self::Enum { variants, other, .. } = self else { return Vec::new() };
        let mut uses: BTreeMap<&str, usize> =
            other.iter().map(|other| (&other.name[..], 1)).collect();
        variants
            .iter()
            .for_each(|variant| *uses.entry(short_name(&variant.name)).or_default() += 1);
        let label = |name| if uses[short_name(name)] == 1 { short_name(name) } else { name };
        variants.iter().map(|variant| (label(&variant.name), variant)).collect()
    }
}

/// The last part of a dotted name.
pub(crate) fn short_name(full_name: &str) -> &str {
    full_name.rsplit('.').next().unwrap_or(full_name)
}
