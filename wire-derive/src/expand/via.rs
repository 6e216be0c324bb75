//! Code for a value of type `ty` that travels as a `via`.

use super::steps::Direction;
use super::{Methods, Scope};
use proc_macro2::TokenStream;
use quote::quote;
use syn::{Type, parse_quote};

/// The methods of a whole type that travels as another.
pub(super) fn methods(scope: &Scope<'_>, via: &Type) -> Methods {
    let attrs = &scope.container.attrs;
    let (ty, context): (Type, _) = (parse_quote!(Self), scope.contexts.of_value(attrs, attrs));
    let facts = |direction: Direction| {
        let facts = scope.facts(direction, via, &context);
        Some(quote!(#facts.sizes_for()))
    };
    Methods {
        wire_size: Some(size(&ty, via, &context, &quote!(self))),
        encode: Some(write(&ty, via, &context, &quote!(self), "")),
        encode_facts: facts(Direction::Encode),
        decode: Some(read(&ty, via, &context, "")),
        decode_facts: facts(Direction::Decode),
        via: Some(via.clone()),
        ..Methods::default()
    }
}

pub(super) fn size(
    ty: &Type,
    via: &Type,
    context: &TokenStream,
    value: &TokenStream,
) -> TokenStream {
    quote!(__wire::via::size::<#ty, #via, #context>(#value, __depth))
}

pub(super) fn write(
    ty: &Type,
    via: &Type,
    context: &TokenStream,
    value: &TokenStream,
    label: &str,
) -> TokenStream {
    quote!(__wire::via::write::<#ty, #via, #context>(#value, __writer, #label))
}

pub(super) fn read(ty: &Type, via: &Type, context: &TokenStream, label: &str) -> TokenStream {
    quote! {
        __wire::via::read::<#ty, #via, #context>(__reader, #label, |__refusal, __reader| {
            use __wire::via::{WithReason as _, WithoutReason as _};
            (&__refusal).refuse(__reader)
        })
    }
}
