//! Lets a derived type describe itself.

use crate::Encode;
use crate::describe::{
    self, Definition, Enum, Envelope, HeaderLayout, IntType, Scalar, Struct, Type,
};
pub use crate::describe::{Describer, Description, Field, KEEP_ALIVE_ID, Route, Term};
use crate::dialect::{Context, DarkRift, Dialect};
use alloc::string::String;
use alloc::vec::Vec;
pub use core::option::Option::{None, Some};
pub use core::{concat, line, module_path};

/// The text of each `#[doc]` attribute of an item.
type Docs = &'static [&'static str];

/// Called later, so that a type can contain itself.
type Fields = fn(&mut Describer) -> Vec<Field>;

/// A struct or enum, as its source text gives it.
pub struct Item {
    /// The value of its `name` key.
    pub name: Option<&'static str>,
    /// Its module and line.
    pub place: &'static str,
    /// Its doc comment.
    pub docs: Docs,
    /// The value of its `magic` key, or nothing.
    pub magic: &'static [u8],
    /// Its `sent_by` and `over`.
    pub route: Route,
    /// A struct's fields.
    pub fields: Fields,
    /// An enum's variants.
    pub variants: Vec<Variant>,
}

/// A variant.
pub struct Variant {
    /// Its name in the schema. That of a framed struct is empty, and becomes the name of its type.
    pub name: &'static str,
    /// Its doc comment.
    pub docs: Docs,
    /// Its tag, or `None` if it is the `other` variant.
    pub id: Option<i128>,
    /// Whether it or its enum is `extensible`.
    pub is_extensible: bool,
    /// Its fields.
    pub fields: Fields,
}

/// Lets generated code make a vector with no prelude.
pub fn all<T, const N: usize>(items: [T; N]) -> Vec<T> {
    items.into()
}

/// A field with no keys yet.
pub fn field(name: &str, docs: Docs, description: Description) -> Field {
    Field { doc: doc(docs), ..Field::new(name, description.0) }
}

/// Describes the struct `T` under the dialect `D`.
pub fn structure<T: ?Sized, D: Dialect>(describer: &mut Describer, item: &Item) -> Description {
    describer.named::<T, D>(item.name, item.place, &|describer| {
        let (magic, fields) = (item.magic.into(), (item.fields)(describer));
        Definition::Struct(Struct { doc: doc(item.docs), magic, route: item.route, fields })
    })
}

/// Describes the enum `T`, whose tag is under `C`.
pub fn enumeration<T: ?Sized, C: Context>(describer: &mut Describer, item: &Item) -> Description {
    describer.named::<T, C::Root>(item.name, item.place, &|describer| {
        Definition::Enum(define_enum(describer, item, Envelope::Tag(C::ACTIVE.tag_int())))
    })
}

/// Describes the framed enum `T`, whose header `H` is under `C`.
pub fn frames<T: ?Sized, C: Context, H: super::Header>(
    describer: &mut Describer,
    item: &Item,
) -> Description {
    describer.named::<T, C::Root>(item.name, item.place, &|describer| {
        let own = H::describe::<C>(describer).or_else(|| dialect_header::<C>(describer));
        let name = own.and_then(|own| own.0.as_named().map(String::from));
        let header =
            name.map_or_else(|| HeaderLayout::of_pair(C::ACTIVE.header()), HeaderLayout::named);
        let mut frames = define_enum(describer, item, Envelope::Frame(header));
        // It must not keep a frame that has flags.
        let ids = H::form::<C>().id;
        if frames.header().and_then(HeaderLayout::as_pair).is_some_and(|pair| pair.id.ty != ids)
            && let Some(other) = frames.other.as_mut().filter(|other| other.holds.size > ids.size)
        {
            other.holds = ids;
        }
        Definition::Enum(frames)
    })
}

/// The header of the dialect as a struct, if it is more than a pair can state.
fn dialect_header<C: Context>(describer: &mut Describer) -> Option<Description> {
    let header = C::ACTIVE.header();
    let name = Some(if header.filler > 0 { "DarkRiftHeader" } else { "FrameHeader" });
    let is_pair = header.filler == 0 && header.id.is_narrow() && header.length.is_narrow();
    let define = |_: &mut Describer| Definition::Struct(Struct::of_dialect(header));
    (!is_pair).then(|| describer.named::<DarkRift, C>(name, "wire_core", &define))
}

/// Refuses a schema of `T` if its reads and writes are refused.
pub fn check<T: ?Sized, D: Dialect>(describer: &mut Describer, doubt: super::Doubt) {
    if let Some(cause) = doubt.refusal(D::FORMAT) {
        describer.refusals.insert(alloc::format!("`{}`: {cause}", core::any::type_name::<T>()));
    }
}

/// Describes `T`, which travels as a `V`.
pub fn via<T: ?Sized, V: Encode, C: Context>(describer: &mut Describer) -> Description {
    describer.via::<T, V, C>()
}

fn define_enum(describer: &mut Describer, item: &Item, envelope: Envelope) -> Enum {
    let (mut variants, mut other) = (Vec::new(), None);
    for variant in &item.variants {
        let (name, doc, fields) =
            (variant.name.into(), doc(variant.docs), (variant.fields)(describer));
        match variant.id {
            Some(id) => variants.push(describe::Variant {
                extensible: variant.is_extensible,
                ..describe::Variant::new(name, id, doc, fields)
            }),
            None => other = Some(define_other(name, doc, &fields)),
        }
    }
    Enum {
        doc: doc(item.docs),
        magic: item.magic.into(),
        route: item.route,
        envelope,
        variants,
        other,
    }
}

fn define_other(name: String, doc: String, fields: &[Field]) -> describe::Other {
    let mut types = fields.iter().flat_map(|field| field.ty.walk());
    let mut tag =
        fields.iter().take(1).flat_map(|field| field.ty.walk()).filter_map(|ty| match ty {
            Type::Scalar(Scalar::Int(int)) => Some(int.ty),
            _ => None,
        });
    let max = types.find_map(Type::as_collection).and_then(|body| body.max);
    describe::Other { name, doc, holds: tag.next_back().unwrap_or(IntType::signed(8)), max }
}

fn doc(docs: Docs) -> String {
    let lines = docs.iter().flat_map(|doc| doc.split('\n'));
    let lines: Vec<&str> =
        lines.map(|line| line.strip_prefix(' ').unwrap_or(line).trim_end()).collect();
    lines.join("\n").trim_matches('\n').into()
}
