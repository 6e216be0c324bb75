//! The bodies of the methods of the impls, and how one is put into its impl.

use crate::model::Container;
use proc_macro2::TokenStream;
use quote::quote;
use syn::Generics;

/// Those that are `None` keep the trait's default.
#[derive(Default)]
pub(super) struct Methods {
    pub(super) shape: Option<TokenStream>,
    pub(super) tag: Option<TokenStream>,
    pub(super) writes_null: Option<TokenStream>,
    pub(super) reads_null: Option<TokenStream>,
    pub(super) wire_size: Option<TokenStream>,
    pub(super) encode: Option<TokenStream>,
    pub(super) encode_facts: Option<TokenStream>,
    pub(super) body_size: Option<TokenStream>,
    pub(super) encode_body: Option<TokenStream>,
    pub(super) decode: Option<TokenStream>,
    pub(super) decode_into: Option<TokenStream>,
    pub(super) decode_facts: Option<TokenStream>,
    pub(super) decode_body: Option<TokenStream>,
    pub(super) id: Option<TokenStream>,
    pub(super) number: Option<TokenStream>,
    pub(super) extent: Option<TokenStream>,
    pub(super) has_length: Option<TokenStream>,
    pub(super) known_messages: Option<TokenStream>,
    /// The items of that impl, for an enum that travels as just its tag.
    pub(super) plain_enum: Option<TokenStream>,
    /// The tag of `self` as an `i128`, for an enum that `tag = from(...)` can reach.
    pub(super) exact_tag: Option<TokenStream>,
    /// Impls that only a header, or an enum that names one, has.
    pub(super) more_impls: Option<TokenStream>,
    /// The type that the whole value travels as, if it has one.
    pub(super) via: Option<syn::Type>,
}

pub(super) fn implement(
    container: &Container<'_>,
    name: TokenStream,
    generics: &Generics,
    methods: &[Option<TokenStream>],
) -> TokenStream {
    let ident = container.ident;
    let (params, _, where_clause) = generics.split_for_impl();
    let (_, arguments, _) = container.generics.split_for_impl();
    quote! {
        #[automatically_derived]
        impl #params __wire::#name for #ident #arguments #where_clause {
            #(#methods)*
        }
    }
}

/// Makes a method from its signature and body, if it has one.
pub(super) type Method = fn(TokenStream, Option<TokenStream>) -> Option<TokenStream>;

pub(super) fn called(signature: TokenStream, body: Option<TokenStream>) -> Option<TokenStream> {
    body.map(|body| quote!(#[inline(never)] fn #signature { #body }))
}

pub(super) fn hinted(signature: TokenStream, body: Option<TokenStream>) -> Option<TokenStream> {
    body.map(|body| quote!(#[inline] fn #signature { #body }))
}

/// A method that must end up inside its collection's loop. Not in a debug build, where that would
/// only cost compile time and stack.
pub(super) fn inlined(signature: TokenStream, body: Option<TokenStream>) -> Option<TokenStream> {
    body.map(
        |body| quote!(#[cfg_attr(not(debug_assertions), inline(always))] fn #signature { #body }),
    )
}
