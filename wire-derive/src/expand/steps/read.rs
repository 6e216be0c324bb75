//! Code that reads fields, as a new value or over an old one.

use super::{Places, Step, bit_group};
use crate::expand::{Scope, via};
use crate::model::{Field, Role};
use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote};

impl Scope<'_> {
    /// Code that reads the fields, and ends in the struct or variant at `path`.
    pub(in crate::expand) fn read(&self, path: &TokenStream, fields: &[Field<'_>]) -> TokenStream {
        let local = |at: usize| format_ident!("__value{at}").into_token_stream();
        let (group, members) = (bit_group(fields), fields.iter().map(|field| &field.member));
        let values = self.steps(fields).map(|step| step.read(&local));
        if fields.iter().all(|field| field.sources().next().is_none()) {
            return quote!(#group __wire::Ok(#path { #(#members: #values),* }));
        }
        let locals: Vec<TokenStream> = (0..fields.len()).map(local).collect();
        quote!(#group #(let #locals = #values;)* __wire::Ok(#path { #(#members: #locals),* }))
    }

    /// Statements that read over the fields.
    pub(in crate::expand) fn read_into(
        &self,
        fields: &[Field<'_>],
        place: Places<'_>,
    ) -> TokenStream {
        let (group, reads) =
            (bit_group(fields), self.steps(fields).map(|step| step.read_over(place)));
        quote!(#group #(#reads)*)
    }
}

impl Step<'_> {
    /// An expression for the field. `place` gives the earlier ones.
    pub(super) fn read(self, place: Places<'_>) -> TokenStream {
        match self.field.role {
            Role::Skipped => return self.default(),
            Role::UnknownTag => return quote!(__unknown),
            Role::Value | Role::UnknownBody => {}
        }
        let mut read = self.if_present(place, self.read_value());
        if let Some(holds) = self.holds(place) {
            read = quote!(if #holds { __wire::Some(#read) } else { __wire::None });
        }
        self.unless_ended(self.default(), read)
    }

    fn read_over(self, place: Places<'_>) -> TokenStream {
        let (own, attrs) = (place(self.at), &self.field.attrs);
        if !self.field.is_on_wire() || attrs.via.is_some() || attrs.bits.is_some() {
            let value = self.read(place);
            return quote!(#own = #value;);
        }
        let over = |value: &TokenStream| self.if_present(place, self.read_value_into(value));
        let read = match self.holds(place) {
            None => [over(&own), quote!(;)].into_iter().collect(),
            Some(holds) => {
                let (old, new) = (over(&quote!(*__old)), self.if_present(place, self.read_value()));
                quote! {
                    match (#holds, &mut #own) {
                        (true, __wire::Some(__old)) => #old,
                        (true, __wire::None) => #own = __wire::Some(#new),
                        (false, _) => #own = __wire::None,
                    }
                }
            }
        };
        let default = self.default();
        self.unless_ended(quote!(#own = #default;), read)
    }

    /// An expression that runs `read`, which gives a `Result`, with all that lies around the value.
    fn if_present(self, place: Places<'_>, mut read: TokenStream) -> TokenStream {
        let label = &self.field.label;
        if let Some(key) = self.size_key() {
            let (context, is_extensible) = (self.context(), self.field.attrs.extensible.is_some());
            read = quote! {
                __wire::sized::read::<#context, _>(__reader, #key, #is_extensible, #label, |__reader| #read)
            };
        }
        let magic = self.magic().map(|magic| {
            quote! {
                __wire::attempt!(__wire::filler::read_magic(__reader, #magic, #label));
            }
        });
        let give = self.given(place).map(|given| quote!(__wire::links::give(__reader, #given);));
        let read = quote!(__wire::attempt!(#read));
        match self.pad() {
            None if magic.is_none() && give.is_none() => read,
            None => quote!({ #magic #give #read }),
            Some(pad) => quote!({
                #magic #give
                let __read = #read;
                __wire::attempt!(__wire::filler::skip_pad(__reader, #pad, #label));
                __read
            }),
        }
    }

    fn read_value(self) -> TokenStream {
        let (ty, context, label, decode) =
            (self.ty(), self.context(), &self.field.label, &self.scope.decode);
        match (self.bit_place(), &self.field.attrs.via) {
            (Some(bit_place), via) => {
                let read = quote!(__bits.read::<#context, #ty>(__reader, #bit_place, #label));
                let Some(via) = via else { return read };
                let start = quote!(__wire::bits::start(__reader, #bit_place));
                via::convert(
                    self.field.ty,
                    &via.value,
                    &quote!(__wire::attempt!(#read)),
                    &start,
                    label,
                )
            }
            (None, Some(via)) => via::read(self.field.ty, &via.value, &context, label),
            (None, None) => quote!(<#ty as #decode>::decode_field::<#context>(__reader, #label)),
        }
    }

    fn read_value_into(self, place: &TokenStream) -> TokenStream {
        let (ty, context, label, decode) =
            (self.ty(), self.context(), &self.field.label, &self.scope.decode);
        quote!(<#ty as #decode>::decode_field_into::<#context>(&mut #place, __reader, #label))
    }

    fn unless_ended(self, ended: TokenStream, read: TokenStream) -> TokenStream {
        let label = &self.field.label;
        let has_ended = match (&self.field.attrs.default, self.bit_place()) {
            (None, _) => return read,
            (Some(_), Some(bit_place)) => quote!(__bits.is_absent(__reader, #bit_place, #label)),
            (Some(_), None) => quote!(__wire::has_ended(__reader, #label)),
        };
        quote!(if __wire::attempt!(#has_ended) { #ended } else { #read })
    }
}
