//! Lets the compiler check that the `N` of `size = P + N` fits `P`.

use super::tags::{assert_at, replace_self};
use crate::attr::Size;
use crate::bounds::{is_generic, mentions};
use crate::model::{Container, Field};
use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote};

pub(super) fn size_checks(container: &Container<'_>) -> TokenStream {
    let check = |field: &Field<'_>| {
        let Size { prefix, plus } = &field.attrs.size.as_ref()?.value;
        let tokens = plus.as_ref()?.to_token_stream();
        let has_parameters = !container.generics.params.is_empty();
        if is_generic(container, &tokens)
            || has_parameters && mentions(tokens.clone(), &format_ident!("Self"))
        {
            return None;
        }
        let added = replace_self(tokens, container.ident);
        let fits = quote!(__wire::sized::SizeKey(#prefix, #added).fits());
        Some(assert_at(plus, fits, "the prefix of `size` cannot hold this number".into()))
    };
    container.all_fields().filter_map(check).collect()
}
