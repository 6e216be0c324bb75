//! Lets a derived type describe itself.

use crate::Encode;
use crate::describe::{self, Definition, Envelope, Header, Number, Primitive, Type};
pub use crate::describe::{Describer, Description};
use crate::dialect::{Context, Dialect};
use alloc::string::String;
use alloc::vec::Vec;
pub use core::option::Option::{None, Some};
pub use core::{concat, line, module_path};

/// The text of each `#[doc]` attribute of an item.
type Docs = &'static [&'static str];

/// A struct or enum, as its source text gives it.
pub struct Item {
    /// The value of its `name` key.
    pub name: Option<&'static str>,
    /// Its module and line.
    pub place: &'static str,
    /// Its doc comment.
    pub docs: Docs,
    /// A struct's fields.
    pub fields: Vec<Field>,
    /// An enum's variants.
    pub variants: Vec<Variant>,
}

/// A field that travels.
#[derive(Clone, Copy)]
pub struct Field {
    /// Its name in the schema.
    pub name: &'static str,
    /// Its doc comment.
    pub docs: Docs,
    /// Whether it has the `default` key.
    pub default: bool,
    /// Describes its type under its keys. Called later, so that a type can contain itself.
    pub describe: fn(&mut Describer) -> Description,
}

/// A variant.
pub struct Variant {
    /// Its name in the schema.
    pub name: &'static str,
    /// Its doc comment.
    pub docs: Docs,
    /// Its tag, or `None` if it is the `other` variant.
    pub id: Option<i64>,
    /// Its fields.
    pub fields: Vec<Field>,
}

/// Lets generated code make a vector with no prelude.
pub fn all<T, const N: usize>(items: [T; N]) -> Vec<T> {
    items.into()
}

/// Describes the struct `T` under the dialect `D`.
pub fn structure<T: ?Sized, D: Dialect>(describer: &mut Describer, item: &Item) -> Description {
    describer.named::<T, D>(item.name, item.place, &|describer| Definition::Struct {
        doc: doc(item.docs),
        fields: fields(describer, &item.fields),
    })
}

/// Describes the enum `T`, whose tag or header is under `C`.
pub fn enumeration<T: ?Sized, C: Context>(
    describer: &mut Describer,
    item: &Item,
    is_framed: bool,
) -> Description {
    let envelope = if is_framed {
        Envelope::Frame(Header::of(C::ACTIVE))
    } else {
        Envelope::Tag(Number::of(C::ACTIVE.tag, C::ACTIVE))
    };
    describer.named::<T, C::Root>(item.name, item.place, &|describer| {
        define_enum(describer, item, envelope)
    })
}

/// Describes `T`, which travels as a `V`.
pub fn via<T: ?Sized, V: Encode, C: Context>(describer: &mut Describer) -> Description {
    describer.via::<T, V, C>()
}

fn define_enum(describer: &mut Describer, item: &Item, envelope: Envelope) -> Definition {
    let (mut variants, mut other) = (Vec::new(), None);
    for variant in &item.variants {
        let (name, doc, fields) =
            (variant.name.into(), doc(variant.docs), fields(describer, &variant.fields));
        match variant.id {
            Some(id) => variants.push(describe::Variant::new(name, id, doc, fields)),
            None => other = Some(define_other(name, doc, &fields)),
        }
    }
    Definition::Enum { doc: doc(item.docs), envelope, variants, other }
}

fn define_other(name: String, doc: String, fields: &[describe::Field]) -> describe::Other {
    let mut other = describe::Other { name, doc, holds: Primitive::I64, max: None };
    for ty in fields.iter().flat_map(|field| field.ty.walk()) {
        match ty {
            Type::List { max, .. } => return describe::Other { max: *max, ..other },
            Type::Number(number) => other.holds = number.primitive,
            _ => {}
        }
    }
    other
}

fn fields(describer: &mut Describer, fields: &[Field]) -> Vec<describe::Field> {
    let describe = |field: &Field| describe::Field {
        doc: doc(field.docs),
        default: field.default,
        ..describe::Field::new(field.name, (field.describe)(describer).0)
    };
    fields.iter().map(describe).collect()
}

fn doc(docs: Docs) -> String {
    let lines = docs.iter().flat_map(|doc| doc.split('\n'));
    let lines: Vec<&str> =
        lines.map(|line| line.strip_prefix(' ').unwrap_or(line).trim_end()).collect();
    lines.join("\n").trim_matches('\n').into()
}
