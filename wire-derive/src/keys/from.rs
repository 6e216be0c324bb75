//! `count = from(f)` and `len = from(f)`: an earlier field holds the count or length.

use super::layer::{Layer, Step};
use super::via;
use crate::attr::Source;
use crate::errors::Errors;
use proc_macro2::TokenStream;
use quote::quote;

pub(super) struct FromField<'a>(pub(super) &'a Source);

impl FromField<'_> {
    fn length(&self, step: Step<'_>) -> TokenStream {
        step.number(&quote!(integer), self.0)
    }
}

impl Layer for FromField<'_> {
    fn write(&self, inner: Step<'_>, place: &TokenStream) -> TokenStream {
        let (context, is_text) = (inner.context(), inner.field.needs_text());
        let (value, write) = (via::sent_value(inner.field, &inner.place()), inner.write(place));
        let (length, link) = (self.length(inner), inner.link(self.0));
        quote! {
            __wire::attempt!(__wire::links::check_length::<#context>(__writer, #value, #length, #is_text, #link));
            #write
        }
    }

    fn read(&self, inner: Step<'_>) -> TokenStream {
        let (length, read) = (self.length(inner), inner.read());
        quote!({ __wire::links::set_length(__reader, #length); #read })
    }

    fn read_into(&self, inner: Step<'_>, place: &TokenStream) -> TokenStream {
        let (length, read) = (self.length(inner), inner.read_into(place));
        quote!(__wire::links::set_length(__reader, #length); #read)
    }

    fn describe(&self, inner: Step<'_>) -> TokenStream {
        let (field, name) = (inner.describe(), inner.source(self.0).described_name());
        quote!(#field.with_length_from(#name))
    }

    fn check(&self, step: Step<'_>, errors: &mut Errors) {
        step.check_source(self.0, errors);
        if step.field.needs_text() && step.field.needs_collection() {
            let message = "`len = from(...)` is for a string, and this `count` is for a collection: remove one";
            errors.at(&step.field.attrs.len, message);
        }
    }
}
