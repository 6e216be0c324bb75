//! The methods of a struct.
//!
//! Safety depends on this file: it decides which structs are copied whole, as plain bytes.

use super::steps::Direction;
use super::{Methods, Scope};
use crate::model::{Container, Field};
use proc_macro2::TokenStream;
use quote::quote;

pub(super) fn methods(scope: &Scope<'_>, fields: &[Field<'_>]) -> Methods {
    let is_packed = scope.container.is_packed;
    let place = |index: usize| {
        let member = &fields[index].member;
        // A packed field cannot be borrowed, so it is copied.
        if is_packed { quote!({ self.#member }) } else { quote!(self.#member) }
    };
    let decode = &scope.decode;
    let min_written = quote!(<Self as __wire::Encode>::encode_facts::<__C>().min());
    let require = quote! {
        __wire::attempt!(__wire::require_input(__reader, <Self as #decode>::decode_facts::<__C>().min(), ""));
    };
    let write = scope.write(fields, &place, &min_written);
    let read = scope.read(&quote!(Self), fields);
    let read_into = scope.read_into(fields, &place);
    Methods {
        wire_size: Some(scope.size(fields, &place)),
        encode: Some(quote!(#write __wire::Ok(()))),
        encode_facts: Some(facts(scope, Direction::Encode, fields)),
        decode: Some(quote!(#require #read)),
        decode_into: (!is_packed).then(|| quote!(#require #read_into __wire::Ok(()))),
        decode_facts: Some(facts(scope, Direction::Decode, fields)),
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
const KEYS_THAT_ALLOW_A_COPY: [&str; 11] =
    ["dialect", "endian", "count", "len", "text", "bool", "char", "guid", "max", "name", "bound"];

/// Whether to check if a slice of the struct can be copied whole. A type parameter might be unsized.
fn may_be_plain(container: &Container<'_>, fields: &[Field<'_>]) -> bool {
    let mut keys =
        container.attrs.given.iter().chain(fields.iter().flat_map(|field| &field.attrs.given));
    container.is_in_order
        && container.generics.type_params().next().is_none()
        && keys.all(|key| KEYS_THAT_ALLOW_A_COPY.iter().any(|allowed| key == allowed))
}
