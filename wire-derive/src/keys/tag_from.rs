//! `tag = from(f)`: earlier fields hold the tag of every enum in the field. Its context leaves their own out.

use super::layer::{Layer, Step};
use super::via;
use crate::attr::Source;
use crate::errors::Errors;
use crate::tokens::at;
use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};

pub(super) struct TagFrom<'a>(pub(super) &'a Source);

impl TagFrom<'_> {
    fn tag(&self, step: Step<'_>) -> TokenStream {
        let tag = step.formula(self.0).value("discrete");
        quote!(__wire::expr::narrow(#tag))
    }

    fn set(&self, step: Step<'_>) -> TokenStream {
        let tag = step.formula(self.0).on_read(&self.tag(step));
        quote!(let __stated = #tag; __wire::untagged::set_tag(__reader, __stated);)
    }
}

impl Layer for TagFrom<'_> {
    fn write(&self, inner: Step<'_>, place: &TokenStream) -> TokenStream {
        let (formula, value) = (inner.formula(self.0), via::sent_value(inner.field, place));
        let value = quote_spanned!(at(inner.field.ty)=> __wire::identity(#value));
        let (tag, link, write) =
            (formula.on_write(&self.tag(inner)), formula.link(), inner.write(place));
        quote!(__wire::attempt!(__wire::untagged::check_tags(__writer, #value, #tag, #link)); #write)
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
        let (field, tag) = (inner.describe(), inner.formula(self.0).describe());
        quote!(#field.with_tag_from(#tag))
    }

    fn items(&self, step: Step<'_>) -> TokenStream {
        step.formula(self.0).checks()
    }

    fn check(&self, step: Step<'_>, errors: &mut Errors) {
        step.check_source(self.0, false, errors);
        if let (Some(default), None) = (&step.field.attrs.default, step.field.condition()) {
            errors.at(
                default,
                "a default could contradict `tag = from(...)`: remove `default`, or add `when`",
            );
        }
    }
}
