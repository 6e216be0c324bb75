//! The format keys, `count`, `len` and `max`. They act through the field's context, so they add
//! no code of their own.

use super::idle;
use super::layer::{Layer, Step};
use crate::attr::Count;
use crate::errors::Errors;
use crate::scope::FormatKeys;
use proc_macro2::TokenStream;
use quote::quote;

pub(super) struct Format;

impl Layer for Format {
    /// It compiles only if the keys suit the type.
    fn size(&self, inner: Step<'_>, place: &TokenStream) -> TokenStream {
        let (field, ty, size) = (inner.field, inner.field.wire_type(), inner.size(place));
        let max = field.attrs.max.as_ref().map(|_| quote!(__wire::takes_max::<#ty>();));
        let count = field.needs_collection().then(|| quote!(__wire::is_collection::<#ty>();));
        let len = field.needs_text().then(|| quote!(__wire::is_text::<#ty>();));
        let checks = quote!(#max #count #len);
        if checks.is_empty() { size } else { quote!({ #checks #size }) }
    }

    fn shape(&self, inner: Step<'_>) -> TokenStream {
        let field = inner.field;
        let end = match field.count() {
            _ if field.takes_rest() => Some(quote!(Rest)),
            _ if field.length_source().is_some() => Some(quote!(From)),
            Some(Count::Flagged) => Some(quote!(Flagged)),
            Some(Count::Until(byte)) => Some(
                quote!(Until(__wire::Terminator::of_word(__wire::identity::<__wire::u8>(#byte) as _, 1))),
            ),
            Some(Count::UntilBytes(word, size)) => {
                Some(quote!(Until(__wire::Terminator::of_word(#word, #size))))
            }
            _ => None,
        };
        let end = end.map(|end| quote!(end(__wire::End::#end)));
        let max = field.attrs.max.as_ref().map(|max| &max.value).map(|max| quote!(max(#max)));
        FormatKeys::of_field(&inner.scope.container.attrs, field).shape([end, max], inner.shape())
    }

    fn check(&self, step: Step<'_>, errors: &mut Errors) {
        if step.field.is_open_ended() && step.later_fields().next().is_some() {
            let name = if step.field.needs_text() { "len" } else { "count" };
            let message =
                format!("`{name} = rest` takes all remaining input: make this the last field");
            errors.at(step.field.attrs.written.iter().find(|key| *key == name), message);
        }
    }

    fn items(&self, step: Step<'_>) -> TokenStream {
        idle::checks(step.scope.container, step.field)
    }
}
