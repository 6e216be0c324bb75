//! Turns format keys into the `Context` type that a value is read and written under.

use crate::attr::{Attrs, Count, Len, Text};
use crate::model::Field;
use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};
use std::cell::RefCell;

/// The distinct sets of keys in one type, each of which becomes a struct.
#[derive(Default)]
pub(super) struct Contexts(RefCell<Vec<Keys>>);

/// A change to the format of the dialect `__D`.
struct Keys {
    format: TokenStream,
    /// Whether it uses `__LEN`. That is a parameter, so that a `len` can be one of the type's own.
    has_len: bool,
}

impl Contexts {
    /// The context of an enum's tag or frame header.
    pub(super) fn of_tag(&self, container: &Attrs) -> TokenStream {
        let endian = container.endian.as_ref().map(|endian| call("endian", endian.value));
        let tag = container.tag.as_ref().map(|tag| call("tag", tag.value));
        let root = root(container);
        if endian.is_none() && tag.is_none() {
            return root;
        }
        let name = self.define(Keys { format: quote!(__D::FORMAT #endian #tag), has_len: false });
        quote!(#name<#root>)
    }

    pub(super) fn of_field(&self, container: &Attrs, field: &Field<'_>) -> TokenStream {
        let own = &field.attrs;
        // A field's own dialect is nearer than any key on its type.
        let outer = if own.dialect.is_some() { own } else { container };
        let mut context = self.of_value(own, outer);
        if field.takes_rest() {
            context = quote!(__wire::Rest<#context>);
        }
        if let Some(max) = &own.max {
            let max = &max.value;
            context = quote!(__wire::Limited<#context, { #max }>);
        }
        context
    }

    /// The context with the keys of `own`, and those of `outer` that `own` does not replace.
    pub(super) fn of_value(&self, own: &Attrs, outer: &Attrs) -> TokenStream {
        let endian = own.endian.as_ref().or(outer.endian.as_ref()).map(|key| key.value);
        let bool = own.bool.as_ref().or(outer.bool.as_ref()).map(|key| key.value);
        let char = own.char.as_ref().or(outer.char.as_ref()).map(|key| key.value);
        let guid = own.guid.as_ref().or(outer.guid.as_ref()).map(|key| key.value);
        let text = own.text.as_ref().or(outer.text.as_ref()).map(|key| key.value);
        let len = own.len.as_ref().or(outer.len.as_ref()).filter(|_| text != Some(Text::FString));
        let counts =
            || [own, outer].into_iter().filter_map(|attrs| Some(attrs.count.as_ref()?.value));
        let count = counts().find_map(|count| match count {
            Count::Prefix(prefix) => Some(prefix),
            Count::None | Count::Rest => None,
        });

        let mut size = None;
        let len = len.map(|len| match &len.value {
            Len::Prefix(prefix) => quote!(__wire::Len::Prefix(#prefix)),
            Len::Nul => quote!(__wire::Len::Nul),
            Len::Nul32 => quote!(__wire::Len::Nul32),
            Len::Fixed(bytes) => {
                size = Some(quote!(, { #bytes }));
                quote!(__wire::Len::Fixed(__LEN))
            }
        });
        let calls = [
            endian.map(|value| call("endian", value)),
            count.map(|value| call("count", value)),
            text.map(|value| call("text", value)),
            len.map(|value| call("len", value)),
            bool.map(|value| call("bool", value)),
            char.map(|value| call("char", value)),
            guid.map(|value| call("guid", value)),
        ];
        let root = root(outer);
        let mut format = quote!(__D::FORMAT #(#calls)*);
        if counts().any(|count| count == Count::None) {
            format = quote!(__wire::without_array_counts(#format));
        } else if calls.iter().all(Option::is_none) {
            return root;
        }
        let name = self.define(Keys { format, has_len: size.is_some() });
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

    pub(super) fn definitions(self) -> TokenStream {
        let define = |(index, Keys { format, has_len }): (usize, Keys)| {
            let name = name(index);
            let param = has_len.then(|| quote!(, const __LEN: __wire::usize));
            let argument = has_len.then(|| quote!(, __LEN));
            quote! {
                struct #name<__D #param>(__D);
                impl<__D: __wire::Dialect #param> __wire::Context for #name<__D #argument> {
                    type Root = __D;
                    type Item = Self;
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

pub(super) fn root(attrs: &Attrs) -> TokenStream {
    match &attrs.dialect {
        Some(dialect) => {
            let dialect = &dialect.value;
            quote!(#dialect)
        }
        None => quote!(__C::Root),
    }
}

fn call(method: &str, value: impl quote::ToTokens) -> TokenStream {
    let method = format_ident!("{method}");
    quote!(.#method(#value))
}
