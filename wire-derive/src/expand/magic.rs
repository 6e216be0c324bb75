//! The `magic` of a type or field.

use super::steps::constant;
use crate::model::Container;
use proc_macro2::TokenStream;
use quote::quote;
use syn::Expr;

/// A slice of the bytes in `value`, which may be an array or a reference.
pub(super) fn bytes(value: &Expr) -> TokenStream {
    // A method call looks through a reference or an array, and this one is allowed in a constant.
    let slice = syn::parse_quote!(__wire::identity(&#value).split_at(0).1);
    constant(&quote!(&[__wire::u8]), &slice)
}

/// The code that a type's own `magic` adds to each method. Without one, each is empty.
#[derive(Default)]
pub(super) struct Magic {
    /// To follow an expression for a size.
    pub(super) size: Option<TokenStream>,
    /// To follow an expression for facts.
    pub(super) facts: Option<TokenStream>,
    pub(super) shape: Option<TokenStream>,
    pub(super) write: Option<TokenStream>,
    pub(super) read: Option<TokenStream>,
}

impl Magic {
    pub(super) fn of(container: &Container<'_>) -> Self {
        let Some(magic) = &container.attrs.magic else { return Self::default() };
        let magic = bytes(&magic.value);
        Self {
            size: Some(quote!(.wrapping_add(#magic.len()))),
            facts: Some(quote!(.after(#magic.len()))),
            shape: Some(quote!(__wire::Shape::Bytes(#magic.len()))),
            write: Some(quote!(__wire::attempt!(__wire::filler::write_magic(__writer, #magic));)),
            read: Some(quote!(__wire::attempt!(__wire::filler::read_magic(__reader, #magic, ""));)),
        }
    }
}
