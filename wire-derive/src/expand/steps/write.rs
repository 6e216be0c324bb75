//! Statements that write fields.

use super::{Places, Step, bit_group};
use crate::attr::Source;
use crate::expand::{Scope, via};
use crate::model::Field;
use proc_macro2::TokenStream;
use quote::quote;

impl Scope<'_> {
    /// Statements that write the fields, which take `min` bytes or more.
    pub(in crate::expand) fn write(
        &self,
        fields: &[Field<'_>],
        place: Places<'_>,
        min: &TokenStream,
    ) -> TokenStream {
        let (group, writes) = (bit_group(fields), self.sent(fields).map(|step| step.write(place)));
        quote! {
            __wire::attempt!(__wire::require_room(__writer, #min));
            #group
            #(#writes)*
        }
    }
}

impl Step<'_> {
    fn write(self, place: Places<'_>) -> TokenStream {
        let (own, length) = (place(self.at), self.check_length(place));
        let (Some(holds), Some(condition)) = (self.holds(place), self.field.condition()) else {
            let mut write = self.write_if_present(&own);
            if self.scope.container.uses_default(self.field) && self.field.bit_run.is_none() {
                let size = self.size_of_value(&self.default());
                write = self.unless_taken_for_missing(&write, &quote!(|__depth| #size == 0));
            }
            return quote!(#length #write);
        };
        let link = self.link(&condition.source);
        let mut write = self.write_if_present(&quote!(*__value));
        if self.field.attrs.default.is_some() {
            write = self.unless_taken_for_missing(&write, &quote!(|_| false));
        }
        quote! {
            __wire::attempt!(__wire::links::check_condition(__writer, &#own, #holds, #link));
            #length
            if let __wire::Some(__value) = &#own { #write }
        }
    }

    /// A `default` field that takes no bytes is read as missing. That is right only if its value
    /// `is_default`.
    fn unless_taken_for_missing(
        self,
        write: &TokenStream,
        is_default: &TokenStream,
    ) -> TokenStream {
        let label = &self.field.label;
        quote! {
            let __start = __wire::links::mark(__writer);
            #write
            __wire::attempt!(__wire::links::check_taken(__writer, __start, #label, #is_default));
        }
    }

    fn check_length(self, place: Places<'_>) -> Option<TokenStream> {
        let (given, link) = (self.given(place)?, self.link(self.field.length_source()?));
        let (context, is_text) = (self.context(), self.field.needs_text());
        let value = self.wire_value(&place(self.at));
        Some(quote! {
            __wire::attempt!(__wire::links::check_length::<#context>(__writer, #value, #given, #is_text, #link));
        })
    }

    fn link(self, source: &Source) -> TokenStream {
        let (label, field, source) = (&self.field.label, self.field.name(), &source.name);
        quote!(&__wire::links::Link { label: #label, field: #field, source: #source })
    }

    fn write_if_present(self, place: &TokenStream) -> TokenStream {
        let mut value = self.write_value(place);
        if let Some(key) = self.size_key() {
            let (context, label, size) =
                (self.context(), &self.field.label, self.size_of_value(place));
            value = quote! {
                __wire::sized::write::<#context>(__writer, #key, #label, |__depth| #size, |__writer| #value)
            };
        }
        let magic = self.magic().map(|magic| quote!(__wire::filler::write_magic(__writer, #magic)));
        let pad = self.pad().map(|pad| quote!(__wire::filler::write_pad(__writer, #pad)));
        let writes = [magic, Some(value), pad].into_iter().flatten();
        quote!(#(__wire::attempt!(#writes);)*)
    }

    fn write_value(self, place: &TokenStream) -> TokenStream {
        let (ty, context, label) = (self.ty(), self.context(), &self.field.label);
        match (self.bit_place(), &self.field.attrs.via) {
            (Some(bit_place), _) => {
                let value = self.wire_value(place);
                quote!(__bits.write::<#context, #ty>(__writer, #bit_place, #value, #label))
            }
            (None, Some(via)) => {
                via::write(self.field.ty, &via.value, &context, &quote!(&#place), label)
            }
            (None, None) => {
                quote!(<#ty as __wire::Encode>::encode_field::<#context>(&#place, __writer, #label))
            }
        }
    }
}
