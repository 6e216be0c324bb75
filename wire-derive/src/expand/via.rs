//! Code for a value of type `ty` that travels as a `via`.

use super::format_keys::FormatKeys;
use super::steps::{Direction, keyed_shape};
use super::{Methods, Scope};
use proc_macro2::TokenStream;
use quote::quote;
use syn::{Type, parse_quote};

/// The methods of a whole type that travels as another.
pub(super) fn methods(scope: &Scope<'_>, via: &Type) -> Methods {
    let attrs = &scope.container.attrs;
    let keys = FormatKeys::of_value(attrs, attrs);
    let (ty, context): (Type, _) = (parse_quote!(Self), scope.contexts.of(&keys));
    let (decode, shape) =
        (&scope.decode, keyed_shape(&keys, [], quote!(__wire::Shape::later::<#via>())));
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
        shape: Some(quote!(__wire::Shape::Via(&#shape))),
        writes_null: Some(quote!(<#via as __wire::Encode>::__writes_null::<#context>())),
        reads_null: Some(quote!(<#via as #decode>::__reads_null::<#context>())),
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
    let refuse = refuse();
    quote!(__wire::via::read::<#ty, #via, #context>(__reader, #label, #refuse))
}

/// Converts a `value` that has been read, and that began at `start`.
pub(super) fn convert(
    ty: &Type,
    via: &Type,
    value: &TokenStream,
    start: &TokenStream,
    label: &str,
) -> TokenStream {
    let refuse = refuse();
    quote!(__wire::via::convert::<#ty, #via>(#value, #start, __reader, #label, #refuse))
}

fn refuse() -> TokenStream {
    quote! {
        |__refusal, __reader| {
            use __wire::via::{WithReason as _, WithoutReason as _};
            (&__refusal).refuse(__reader)
        }
    }
}
