//! Lets the compiler refuse a key that reaches nothing in its field. `idle_keys` in `wire-core`
//! has the other half.

use crate::attr::{Count, NullCode};
use crate::bounds::is_generic;
use crate::model::{Container, Field};
use crate::tokens::at;
use proc_macro2::{Group, Ident, Punct, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote, quote_spanned};

const FORMAT_KEYS: [&str; 11] =
    ["endian", "int", "float", "count", "len", "null", "text", "lossy", "char", "bool", "guid"];

pub(super) fn checks(container: &Container<'_>, field: &Field<'_>) -> TokenStream {
    let check = |key: &Ident| {
        let mistake = Ident::new(function_name(field, key)?, Span::call_site());
        let ty = outside_the_impl(container, field)?;
        Some(quote_spanned! {at(key)=>
            const _: () = if let __wire::Some(__mistake) =
                __wire::Contents::of(&<#ty as __wire::Encode>::__OWN_SHAPE).#mistake()
            {
                __wire::panic!("{}", __mistake)
            };
        })
    };
    field.attrs.written.iter().filter_map(check).collect()
}

fn function_name(field: &Field<'_>, key: &Ident) -> Option<&'static str> {
    let is_null_negative =
        field.attrs.null.as_ref().is_some_and(|null| null.value == NullCode::MinusOne);
    let is_len_unsigned = field.attrs.len.as_ref().is_some_and(|len| !len.value.can_be_minus_one());
    match field.count().filter(|_| key == "count") {
        Some(Count::None) => Some("count_none"),
        // On the wrong type, these are errors.
        Some(count) if !count.is_prefix() => None,
        _ if key == "len" && field.needs_text() => None,
        Some(count) if is_null_negative && !count.can_be_minus_one() => Some("unsigned_count"),
        _ if key == "len" && is_null_negative && is_len_unsigned => Some("unsigned_len"),
        // It orders the bytes of those keys too.
        _ if key == "endian" && (field.attrs.bits.is_some() || field.attrs.size.is_some()) => None,
        _ if key == "bool" && matches!(field.count(), Some(Count::Flagged)) => None,
        _ => FORMAT_KEYS.into_iter().find(|name| key == name),
    }
}

/// The field's type, as a constant can name it. A key may reach anything through a type parameter,
/// so a type with one is not checked.
pub(super) fn outside_the_impl(
    container: &Container<'_>,
    field: &Field<'_>,
) -> Option<TokenStream> {
    let ty = without_parameters(container, field.wire_type().to_token_stream())?;
    (!is_generic(container, &ty)).then_some(ty)
}

/// Replaces what does not change the reach of a key: lifetimes, the lengths of arrays, and `Self`.
fn without_parameters(container: &Container<'_>, tokens: TokenStream) -> Option<TokenStream> {
    let (generics, mut replaced) = (container.generics, TokenStream::new());
    let mut previous: Option<char> = None;
    for token in tokens {
        let is_lifetime =
            |name: &Ident| generics.lifetimes().any(|param| param.lifetime.ident == *name);
        let is_length = |name: &Ident| generics.const_params().any(|param| param.ident == *name);
        let punct =
            if let TokenTree::Punct(punct) = &token { Some(Punct::as_char(punct)) } else { None };
        replaced.extend(match (std::mem::replace(&mut previous, punct), token) {
            (Some('\''), TokenTree::Ident(name)) if is_lifetime(&name) => quote!(static),
            (Some(';'), TokenTree::Ident(name)) if is_length(&name) => quote!(1),
            (_, TokenTree::Ident(name)) if name == "Self" => {
                generics.params.is_empty().then(|| container.ident.to_token_stream())?
            }
            (_, TokenTree::Group(group)) => {
                let inside = without_parameters(container, group.stream())?;
                Group::new(group.delimiter(), inside).into_token_stream()
            }
            (_, other) => other.into(),
        });
    }
    Some(replaced)
}
