//! Turns format keys into the `Context` type that a value is read and written under.

use super::format_keys::FormatKeys;
use crate::attr::{Attrs, Count};
use crate::model::Field;
use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};
use std::cell::RefCell;

/// The distinct sets of keys in one type, each of which becomes a struct.
#[derive(Default)]
pub(crate) struct Contexts(RefCell<Vec<Keys>>);

/// A change to the format of the dialect `__D`.
struct Keys {
    format: TokenStream,
    /// Whether it uses `__LEN`. That is a parameter, so that a `len` can be one of the type's own.
    has_len: bool,
}

impl Contexts {
    pub(crate) fn of_field(&self, container: &Attrs, field: &Field<'_>) -> TokenStream {
        let usual = self.of(&FormatKeys::of_field(container, field));
        let context = match field.count() {
            _ if field.takes_rest() => quote!(__wire::Rest<#usual>),
            _ if field.length_source().is_some() => quote!(__wire::FromField<#usual>),
            Some(Count::Flagged) => quote!(__wire::Flagged<#usual>),
            Some(Count::Until(byte)) => quote!(__wire::Until<#usual, { #byte }>),
            Some(Count::UntilBytes(word, size)) => quote!(__wire::UntilBytes<#usual, #word, #size>),
            _ => usual,
        };
        let context = match field.attrs.max.as_ref().map(|max| &max.value) {
            Some(max) => quote!(__wire::Limited<#context, { #max }>),
            None => context,
        };
        quote!(__C::Field<#context>)
    }

    pub(crate) fn of(&self, keys: &FormatKeys<'_>) -> TokenStream {
        let root = keys.root();
        if keys.calls.is_empty() && !keys.has_bare_arrays && !keys.has_bare_enums {
            return root;
        }
        let calls = keys.calls.iter().map(|(method, value)| match keys.fixed_len {
            Some(_) if method == "len" => quote!(.len(__wire::Len::Fixed(__LEN))),
            _ => quote!(.#method(#value)),
        });
        let mut format = quote!(__D::FORMAT #(#calls)*);
        if keys.has_bare_arrays {
            format = quote!(__wire::without_array_counts(#format));
        }
        if keys.has_bare_enums {
            format = quote!(__wire::without_tags(#format));
        }
        let name = self.define(Keys { format, has_len: keys.fixed_len.is_some() });
        let size = keys.fixed_len.map(|bytes| quote!(, { #bytes }));
        quote!(#name<#root #size>)
    }

    fn define(&self, keys: Keys) -> Ident {
        let mut all = self.0.borrow_mut();
        let known =
            all.iter().position(|known| known.format.to_string() == keys.format.to_string());
        name(known.unwrap_or_else(|| {
            all.push(keys);
            all.len() - 1
        }))
    }

    pub(crate) fn definitions(self) -> TokenStream {
        let define = |(index, Keys { format, has_len }): (usize, Keys)| {
            let name = name(index);
            let param = has_len.then(|| quote!(, const __LEN: __wire::usize));
            let argument = has_len.then(|| quote!(, __LEN));
            quote! {
                struct #name<__D #param>(__D);
                impl<__D: __wire::Dialect #param> __wire::Context for #name<__D #argument> {
                    type Root = __D;
                    type Item = __wire::Item<Self>;
                    type Field<__F: __wire::Context> = __F;
                    type NoLoop = Self;
                    const ACTIVE: __wire::Format = #format;
                }
            }
        };
        self.0.into_inner().into_iter().enumerate().map(define).collect()
    }
}

fn name(index: usize) -> Ident {
    format_ident!("__Keys{index}")
}
