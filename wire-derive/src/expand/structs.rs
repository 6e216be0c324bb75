//! The methods of a struct.
//!
//! Safety depends on this file: it decides which structs are copied whole, as plain bytes.

use super::fields::local;
use super::header;
use super::methods::Methods;
use crate::keys::{Fields, TypeMagic};
use crate::model::{Container, Field};
use crate::scope::Direction;
use proc_macro2::TokenStream;
use quote::quote;

pub(super) fn methods(fields: &Fields<'_>) -> Methods {
    let (scope, container) = (fields.scope, fields.scope.container);
    let place = |index: usize| container.place(&quote!(self), &fields.all[index]);
    let TypeMagic {
        size: magic_size,
        facts: magic_facts,
        shape,
        write: write_magic,
        read: read_magic,
        ..
    } = TypeMagic::of(container);
    // A `magic` is checked first, and then that there are enough bytes for the fields.
    let min = |direction: Direction| match container.attrs.magic {
        Some(_) => fields.sum(direction),
        None => scope.facts(direction, &quote!(Self), &quote!(__C)),
    };
    let (min_written, min_read) = (min(Direction::Encode), min(Direction::Decode));
    let require = quote! {
        #read_magic
        __wire::attempt!(__wire::require_input(__reader, #min_read.min(), ""));
    };
    let (size, write) = (fields.size(&place), fields.write(&place, &quote!(#min_written.min())));
    let (read, read_into) = (fields.read(&quote!(Self)), fields.read_into(&place));
    let [encode_facts, decode_facts] =
        [Direction::Encode, Direction::Decode].map(|direction| facts(fields, direction));
    Methods {
        shape: Some(fields.shape(&shape)),
        wire_size: Some(quote!(#size #magic_size)),
        encode: Some(quote!(#write_magic #write __wire::Ok(()))),
        encode_facts: Some(quote!(#encode_facts #magic_facts)),
        decode: Some(quote!(#require #read)),
        decode_into: (!container.is_packed).then(|| quote!(#require #read_into __wire::Ok(()))),
        decode_facts: Some(quote!(#decode_facts #magic_facts)),
        more_impls: header::implement(fields),
        ..Methods::default()
    }
}

fn facts(fields: &Fields<'_>, direction: Direction) -> TokenStream {
    if !may_be_plain(fields.scope.container, fields.all) {
        let sum = fields.sum(direction);
        return quote!(#sum.finish());
    }
    let facts = fields
        .steps(&local)
        .map(|step| step.scope.facts(direction, step.field.ty, &step.context()));
    let members = fields.all.iter().map(|field| &field.member);
    // SAFETY (of the generated block): each field is added once, with its `offset_of!`. `decode`
    // builds `Self` from any values of these same types, so they are all of its fields and their true
    // types. The user's tokens stay outside the block. Like any macro, it trusts `::wire_core` to be
    // that crate.
    quote! {
        let __fields = __wire::FieldOffsets::EMPTY #(.then(#facts, __wire::offset_of!(Self, #members)))*;
        unsafe { __fields.finish() }
    }
}

/// The keys that act only through the facts of the fields' types, which the proof checks. Any other
/// key turns the copy off, so a new one is safe until it is listed here. For example, the proof needs
/// `decode`, which `write_only` removes, and `crate` could name a `FieldOffsets` that proves nothing.
const KEYS_THAT_ALLOW_A_COPY: [&str; 14] = [
    "dialect", "endian", "int", "count", "len", "text", "bool", "char", "guid", "max", "name",
    "bound", "sent_by", "over",
];

/// Whether to check if a slice of the struct can be copied whole. A type parameter might be unsized.
fn may_be_plain(container: &Container<'_>, fields: &[Field<'_>]) -> bool {
    let mut keys =
        container.attrs.written.iter().chain(fields.iter().flat_map(|field| &field.attrs.written));
    container.is_in_order
        && container.generics.type_params().next().is_none()
        && keys.all(|key| KEYS_THAT_ALLOW_A_COPY.iter().any(|allowed| key == allowed))
}
