//! The `Shape` of fields, from which the compiler works out their least and greatest size.

use super::Step;
use crate::attr::Count;
use crate::expand::Scope;
use crate::expand::format_keys::FormatKeys;
use crate::model::{Field, Role};
use proc_macro2::TokenStream;
use quote::quote;

impl Scope<'_> {
    /// `before` is the shape of what comes before the fields, if anything does.
    pub(in crate::expand) fn shape(
        &self,
        before: Option<TokenStream>,
        fields: &[Field<'_>],
    ) -> TokenStream {
        let is_lossy = |field: &Field<'_>| field.role == Role::Skipped || field.attrs.via.is_some();
        let lossy = fields.iter().any(is_lossy).then(|| quote!(__wire::Shape::Lossy));
        let parts = before.into_iter().chain(self.sent(fields).map(Step::shape)).chain(lossy);
        quote!(__wire::Shape::Fields(&[#(#parts),*]))
    }
}

impl Step<'_> {
    fn shape(self) -> TokenStream {
        let (field, ty) = (self.field, self.ty());
        let mut shape = match self.bit_place() {
            Some(place) => quote!(__wire::Shape::Bytes(#place.size())),
            None if field.attrs.via.is_some() => quote!(__wire::Shape::later::<#ty>()),
            None => quote!(<#ty as __wire::Encode>::__SHAPE),
        };
        if let Some(key) = self.size_key() {
            shape = quote!(__wire::Shape::Sized(#key, &#shape));
        }
        let fillers: Vec<TokenStream> = self.filler_sizes().collect();
        if !fillers.is_empty() {
            shape = quote!(__wire::Shape::All(&[#shape, #(__wire::Shape::Bytes(#fillers)),*]));
        }
        if field.attrs.when.is_some() {
            shape = quote!(__wire::Shape::When(&#shape));
        }
        let end = match field.count() {
            _ if field.takes_rest() => Some(quote!(Rest)),
            _ if field.length_source().is_some() => Some(quote!(From)),
            Some(Count::Flagged) => Some(quote!(Flagged)),
            Some(Count::Until(byte)) => Some(quote!(Until(#byte))),
            _ => None,
        };
        let end = end.map(|end| quote!(end(__wire::End::#end)));
        let max = field.attrs.max.as_ref().map(|max| &max.value).map(|max| quote!(max(#max)));
        keyed(&FormatKeys::of_field(&self.scope.container.attrs, field), [end, max], shape)
    }
}

/// `shape` under `keys`, and under `more` variants of `ShapeKey`.
pub(in crate::expand) fn keyed<const N: usize>(
    keys: &FormatKeys<'_>,
    more: [Option<TokenStream>; N],
    shape: TokenStream,
) -> TokenStream {
    let dialect =
        keys.dialect.map(|dialect| quote!(dialect(<#dialect as __wire::Dialect>::FORMAT)));
    let calls = keys.calls.iter().map(|(method, value)| quote!(#method(#value)));
    let bare = keys.has_bare_arrays.then(|| quote!(without_array_counts));
    let all: Vec<TokenStream> =
        dialect.into_iter().chain(calls).chain(bare).chain(more.into_iter().flatten()).collect();
    if all.is_empty() {
        shape
    } else {
        quote!(__wire::Shape::Keyed(&[#(__wire::ShapeKey::#all),*], &#shape))
    }
}
