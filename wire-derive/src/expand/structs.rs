//! The methods of a struct.
//!
//! Safety depends on this file: it decides which structs are copied whole, as plain bytes.

use super::magic::Magic;
use super::steps::Direction;
use super::{Methods, Scope};
use crate::model::{Container, Field};
use proc_macro2::TokenStream;
use quote::quote;

pub(super) fn methods(scope: &Scope<'_>, fields: &[Field<'_>]) -> Methods {
    let is_packed = scope.container.is_packed;
    let place = |index: usize| scope.container.place(&quote!(self), &fields[index]);
    let Magic { size: magic_size, facts: magic_facts, shape, write: write_magic, read: read_magic } =
        Magic::of(scope.container);
    // A `magic` is checked first, and then that there are enough bytes for the fields.
    let min = |direction: Direction| match scope.container.attrs.magic {
        Some(_) => scope.sum(direction, fields),
        None => scope.facts(direction, &quote!(Self), &quote!(__C)),
    };
    let (min_written, min_read) = (min(Direction::Encode), min(Direction::Decode));
    let require = quote! {
        #read_magic
        __wire::attempt!(__wire::require_input(__reader, #min_read.min(), ""));
    };
    let size = scope.size(fields, &place);
    let write = scope.write(fields, &place, &quote!(#min_written.min()));
    let read = scope.read(&quote!(Self), fields);
    let read_into = scope.read_into(fields, &place);
    let [encode_facts, decode_facts] =
        [Direction::Encode, Direction::Decode].map(|direction| facts(scope, direction, fields));
    Methods {
        shape: Some(scope.shape(shape, fields)),
        wire_size: Some(quote!(#size #magic_size)),
        encode: Some(quote!(#write_magic #write __wire::Ok(()))),
        encode_facts: Some(quote!(#encode_facts #magic_facts)),
        decode: Some(quote!(#require #read)),
        decode_into: (!is_packed).then(|| quote!(#require #read_into __wire::Ok(()))),
        decode_facts: Some(quote!(#decode_facts #magic_facts)),
        more_impls: scope.header_impl(fields),
        ..Methods::default()
    }
}

fn facts(scope: &Scope<'_>, direction: Direction, fields: &[Field<'_>]) -> TokenStream {
    if !may_be_plain(scope.container, fields) {
        let sum = scope.sum(direction, fields);
        return quote!(#sum.finish());
    }
    let facts = fields.iter().map(|field| scope.facts(direction, field.ty, &scope.context(field)));
    let members = fields.iter().map(|field| &field.member);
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
        container.attrs.given.iter().chain(fields.iter().flat_map(|field| &field.attrs.given));
    container.is_in_order
        && container.generics.type_params().next().is_none()
        && keys.all(|key| KEYS_THAT_ALLOW_A_COPY.iter().any(|allowed| key == allowed))
}
