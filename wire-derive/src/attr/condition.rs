//! The expression of `when` or `from`, as it is written. `keys/term.rs` finds the fields in it.

use proc_macro2::TokenStream;
use quote::ToTokens;
use syn::Expr;
use syn::parse::{Parse, ParseStream};

#[derive(Clone)]
pub(crate) struct Source(pub(crate) Box<Expr>);

impl Source {
    pub(super) fn of(value: &Expr) -> Self {
        Self(Box::new(value.clone()))
    }

    pub(crate) fn text(&self) -> String {
        self.0
            .to_token_stream()
            .to_string()
            .replace("r#", "")
            .replace("! ", "!")
            .replace(" :: ", "::")
    }
}

impl ToTokens for Source {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        self.0.to_tokens(tokens);
    }
}

impl Parse for Source {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        input.parse().map(Self)
    }
}
