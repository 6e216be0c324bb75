//! The format keys that are in force for a tag or a value.

use crate::attr::{Attrs, Count, Len, Text};
use crate::model::Field;
use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, format_ident, quote};
use syn::{Expr, Type};

pub(crate) struct FormatKeys<'a> {
    pub(super) dialect: Option<&'a Type>,
    /// The methods of `Format` that apply them, each with its argument.
    pub(super) calls: Vec<(Ident, TokenStream)>,
    /// The `N` of `len = N`.
    pub(super) fixed_len: Option<&'a Expr>,
    /// `count = none`
    pub(super) has_bare_arrays: bool,
    /// `tag = from(...)`
    pub(super) has_bare_enums: bool,
}

impl<'a> FormatKeys<'a> {
    /// Of an enum's tag or frame header.
    pub(crate) fn of_tag(container: &'a Attrs) -> Self {
        let endian = container.endian.as_ref().map(|endian| call("endian", endian.value));
        let tag = container.tag.as_ref().map(|tag| call("tag", tag.value));
        let calls = endian.into_iter().chain(tag).collect();
        Self {
            dialect: dialect(container),
            calls,
            fixed_len: None,
            has_bare_arrays: false,
            has_bare_enums: false,
        }
    }

    pub(crate) fn of_field(container: &'a Attrs, field: &'a Field<'_>) -> Self {
        let own = &field.attrs;
        // A field's own dialect is nearer than any key on its type.
        Self::of_value(own, if own.dialect.is_some() { own } else { container })
    }

    /// The keys of `own`, and those of `outer` that `own` does not replace.
    pub(crate) fn of_value(own: &'a Attrs, outer: &'a Attrs) -> Self {
        macro_rules! nearest {
            ($key:ident) => {
                own.$key.as_ref().or(outer.$key.as_ref()).map(|key| &key.value)
            };
        }
        let len = nearest!(len).filter(|_| nearest!(text) != Some(&Text::FString));
        let cancels_lossy = own.text.as_ref().is_some_and(|text| text.value.refuses_lossy());
        let is_lossy = nearest!(lossy).is_some() && !cancels_lossy;
        let counts =
            || [own, outer].into_iter().filter_map(|attrs| Some(&attrs.count.as_ref()?.value));
        let calls = [
            nearest!(endian).map(|value| call("endian", value)),
            nearest!(int).map(|value| call("int", value)),
            counts().find_map(count_call),
            nearest!(text).map(|value| call("text", value)),
            is_lossy.then(|| call("lossy", true)),
            len.and_then(len_call),
            nearest!(null).map(|value| call("null", value)),
            nearest!(float).map(|value| call("float", value)),
            nearest!(bool).map(|value| call("bool", value)),
            nearest!(char).map(|value| call("char", value)),
            nearest!(guid).map(|value| call("guid", value)),
        ];
        Self {
            dialect: dialect(outer),
            calls: calls.into_iter().flatten().collect(),
            fixed_len: if let Some(Len::Fixed(bytes)) = len { Some(bytes) } else { None },
            has_bare_enums: own.tag_from.is_some(),
            has_bare_arrays: counts().any(|count| matches!(count, Count::None)),
        }
    }

    /// `shape` under these keys, and under `more` variants of `ShapeKey`.
    pub(crate) fn shape<const N: usize>(
        &self,
        more: [Option<TokenStream>; N],
        shape: TokenStream,
    ) -> TokenStream {
        let dialect =
            self.dialect.map(|dialect| quote!(dialect(<#dialect as __wire::Dialect>::FORMAT)));
        let calls = self.calls.iter().map(|(method, value)| quote!(#method(#value)));
        let bare = self.has_bare_arrays.then(|| quote!(without_array_counts));
        let all: Vec<TokenStream> = dialect
            .into_iter()
            .chain(calls)
            .chain(bare)
            .chain(self.has_bare_enums.then(|| quote!(without_tags)))
            .chain(more.into_iter().flatten())
            .collect();
        if all.is_empty() {
            shape
        } else {
            quote!(__wire::Shape::Keyed(&[#(__wire::ShapeKey::#all),*], &#shape))
        }
    }

    /// The dialect that they change.
    pub(crate) fn root(&self) -> TokenStream {
        self.dialect.map_or(quote!(__C::Root), Type::to_token_stream)
    }
}

fn dialect(attrs: &Attrs) -> Option<&Type> {
    attrs.dialect.as_ref().map(|dialect| &dialect.value)
}

fn count_call(count: &Count) -> Option<(Ident, TokenStream)> {
    match count {
        Count::Prefix(prefix) => Some(call("count", prefix)),
        Count::Nullable(prefix) => Some(call("nullable_count", prefix)),
        Count::None
        | Count::Rest
        | Count::Flagged
        | Count::Until(_)
        | Count::UntilBytes(..)
        | Count::From(_) => None,
    }
}

fn len_call(len: &Len) -> Option<(Ident, TokenStream)> {
    let variant = match len {
        Len::Prefix(prefix) => quote!(Prefix(#prefix)),
        Len::Nullable(prefix) => quote!(Nullable(#prefix)),
        Len::WithNul(prefix) => quote!(WithNul(#prefix)),
        Len::Units(prefix) => quote!(Units(#prefix)),
        Len::Nul => quote!(Nul),
        Len::Nul32 => quote!(Nul32),
        Len::Fixed(bytes) => quote!(Fixed(#bytes)),
        Len::Rest | Len::From(_) => return None,
    };
    Some(call("len", quote!(__wire::Len::#variant)))
}

fn call(method: &str, value: impl ToTokens) -> (Ident, TokenStream) {
    (format_ident!("{method}"), value.into_token_stream())
}
