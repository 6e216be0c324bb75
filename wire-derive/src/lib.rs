//! The derive macro of Wire. Depend on `wire-core`, which re-exports it. The page of
//! `wire_core::Wire` describes every attribute.

mod attr;
mod bounds;
mod check;
mod errors;
mod expand;
mod keys;
mod model;
mod scope;
mod tokens;

use proc_macro::TokenStream;

// `wire-core` documents it, because the examples need that crate.
#[allow(missing_docs)]
#[proc_macro_derive(Wire, attributes(wire))]
pub fn derive_wire(input: TokenStream) -> TokenStream {
    expand::derive(&syn::parse_macro_input!(input as syn::DeriveInput)).into()
}
