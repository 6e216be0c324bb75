//! Small pieces of generated code that have the user's own tokens in them.

use proc_macro2::{Group, Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote, quote_spanned};
use syn::Lit;
use syn::spanned::Spanned;

/// `value` as a `ty`, which must be known at compile time.
pub(crate) fn constant(ty: &impl ToTokens, value: &impl ToTokens) -> TokenStream {
    quote!((const { __wire::identity::<#ty>(#value) }))
}

/// A constant number of bytes.
pub(crate) fn byte_count(value: &impl ToTokens) -> TokenStream {
    constant(&quote!(__wire::usize), value)
}

/// Points at the user's tokens, yet counts as generated, so that the user's lints pass over it.
pub(crate) fn at(tokens: &impl Spanned) -> Span {
    Span::call_site().located_at(tokens.span())
}

/// An item that reports `message` at `tokens`, unless the constant `condition` holds.
pub(crate) fn assert_at(
    tokens: &impl Spanned,
    condition: TokenStream,
    message: String,
) -> TokenStream {
    quote_spanned!(at(tokens)=> const _: () = __wire::assert!(#condition, #message);)
}

/// The constants stand outside the impl, where `Self` has no meaning.
pub(crate) fn replace_self(tokens: TokenStream, name: &Ident) -> TokenStream {
    let replace = |token: TokenTree| match token {
        TokenTree::Ident(ident) if ident == "Self" => TokenTree::Ident(name.clone()),
        TokenTree::Group(group) => {
            let mut replaced = Group::new(group.delimiter(), replace_self(group.stream(), name));
            replaced.set_span(group.span());
            TokenTree::Group(replaced)
        }
        other => other,
    };
    tokens.into_iter().map(replace).collect()
}

/// Whether an expression has only integers with no suffix, which would default to `i32`.
pub(crate) fn is_untyped(tokens: TokenStream) -> bool {
    tokens.into_iter().all(|token| match token {
        TokenTree::Group(group) => is_untyped(group.stream()),
        TokenTree::Literal(literal) => {
            matches!(Lit::new(literal), Lit::Int(int) if int.suffix().is_empty())
        }
        TokenTree::Punct(_) => true,
        TokenTree::Ident(_) => false,
    })
}
