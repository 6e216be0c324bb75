//! The derive macro of Wire. Depend on `wire-core`, which re-exports it.

mod attr;
mod bounds;
mod check;
mod errors;
mod expand;
mod model;

use proc_macro::TokenStream;

/// Derives `Encode` and `Decode`: exact size, write and read.
///
/// The keys of `#[wire(...)]` are described in `docs/attributes.md`, in Wire's repository.
#[proc_macro_derive(Wire, attributes(wire))]
pub fn derive_wire(input: TokenStream) -> TokenStream {
    expand::derive(&syn::parse_macro_input!(input as syn::DeriveInput)).into()
}
