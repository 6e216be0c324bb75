//! `count = from(f)` and `len = from(f)`: an earlier field holds the count or length.

use super::layer::{Layer, Step};
use super::via;
use crate::attr::Source;
use crate::errors::Errors;
use proc_macro2::TokenStream;
use quote::quote;

pub(super) struct FromField<'a>(pub(super) &'a Source);

impl FromField<'_> {
    fn set(&self, step: Step<'_>) -> TokenStream {
        let length = step.formula(self.0);
        let length = length.on_read(&length.value("integer"));
        let module =
            if step.field.tag_source().is_some() { quote!(untagged) } else { quote!(links) };
        quote!(let __length = #length; __wire::#module::set_length(__reader, __length);)
    }
}

impl Layer for FromField<'_> {
    fn write(&self, inner: Step<'_>, place: &TokenStream) -> TokenStream {
        let (context, is_text) = (inner.context(), inner.field.needs_text());
        // The whole field, as a generic one has its bounds on the `Option` of its `when`.
        let (value, write) = (via::sent_value(inner.field, &inner.place()), inner.write(place));
        let length = inner.formula(self.0);
        let (length, link) = (length.on_write(&length.value("integer")), length.link());
        quote! {
            __wire::attempt!(__wire::links::check_length::<#context>(__writer, #value, #length, #is_text, #link));
            #write
        }
    }

    fn read(&self, inner: Step<'_>) -> TokenStream {
        let (set, read) = (self.set(inner), inner.read());
        quote!({ #set #read })
    }

    fn read_into(&self, inner: Step<'_>, place: &TokenStream) -> TokenStream {
        let (set, read) = (self.set(inner), inner.read_into(place));
        quote!(#set #read)
    }

    fn describe(&self, inner: Step<'_>) -> TokenStream {
        let (field, length) = (inner.describe(), inner.formula(self.0).describe());
        quote!(#field.with_length_from(#length))
    }

    fn items(&self, step: Step<'_>) -> TokenStream {
        step.formula(self.0).checks()
    }

    fn check(&self, step: Step<'_>, errors: &mut Errors) {
        step.check_source(self.0, false, errors);
        if step.field.needs_text() && step.field.needs_collection() {
            let message = "`len = from(...)` is for a string, and this `count` is for a collection: remove one";
            errors.at(&step.field.attrs.len, message);
        }
    }
}
