//! What generating any part of the impls needs.

mod contexts;
mod format_keys;

pub(crate) use format_keys::FormatKeys;

use crate::bounds;
use crate::model::Container;
use contexts::Contexts;
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

pub(crate) struct Scope<'a> {
    pub(crate) container: &'a Container<'a>,
    pub(crate) contexts: Contexts,
    /// `Decode`, with the input's lifetime.
    pub(crate) decode: TokenStream,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Direction {
    Encode,
    Decode,
}

impl<'a> Scope<'a> {
    pub(crate) fn new(container: &'a Container<'a>) -> Self {
        let input_lifetime = bounds::input_lifetime(container);
        Self {
            container,
            contexts: Contexts::default(),
            decode: quote!(__wire::Decode<#input_lifetime>),
        }
    }

    /// The facts of `ty` under `context`.
    pub(crate) fn facts(
        &self,
        direction: Direction,
        ty: &impl ToTokens,
        context: &TokenStream,
    ) -> TokenStream {
        let decode = &self.decode;
        match direction {
            Direction::Encode => quote!(<#ty as __wire::Encode>::__write_facts::<#context>()),
            Direction::Decode => quote!(<#ty as #decode>::__read_facts::<#context>()),
        }
    }
}
