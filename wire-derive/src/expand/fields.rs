//! Code for a row of fields, which is the same in a struct and in a variant.

use super::{Scope, via};
use crate::model::{Field, Role};
use proc_macro2::TokenStream;
use quote::quote;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Direction {
    Encode,
    Decode,
}

/// Gives the place of a field, such as `self.name`, from its index.
pub(super) type Places<'a> = &'a dyn Fn(usize) -> TokenStream;

fn on_wire<'a, 'b>(fields: &'a [Field<'b>]) -> impl Iterator<Item = (usize, &'a Field<'b>)> {
    fields.iter().enumerate().filter(|(_, field)| field.is_on_wire())
}

impl Scope<'_> {
    pub(super) fn context(&self, field: &Field<'_>) -> TokenStream {
        self.contexts.of_field(&self.container.attrs, field)
    }

    /// The facts of `ty` under `context`.
    pub(super) fn facts(
        &self,
        direction: Direction,
        ty: &syn::Type,
        context: &TokenStream,
    ) -> TokenStream {
        let decode = &self.decode;
        match direction {
            Direction::Encode => quote!(<#ty as __wire::Encode>::encode_facts::<#context>()),
            Direction::Decode => quote!(<#ty as #decode>::decode_facts::<#context>()),
        }
    }

    /// A `Sum` of the fields' facts.
    pub(super) fn sum(&self, direction: Direction, fields: &[Field<'_>]) -> TokenStream {
        let steps = on_wire(fields).map(|(_, field)| {
            let facts = self.facts(direction, field.wire_type(), &self.context(field));
            if direction == Direction::Decode && field.attrs.default.is_some() {
                quote!(.then_optional())
            } else {
                quote!(.then(#facts))
            }
        });
        quote!(__wire::Sum::EMPTY #(#steps)*)
    }

    /// An expression for the size of the fields.
    pub(super) fn size(&self, fields: &[Field<'_>], place: Places<'_>) -> TokenStream {
        let checks = on_wire(fields).map(|(_, field)| {
            let ty = field.wire_type();
            let max = field.attrs.max.as_ref().map(|_| quote!(__wire::takes_max::<#ty>();));
            let rest = field.takes_rest().then(|| quote!(__wire::takes_rest::<#ty>();));
            quote!(#max #rest)
        });
        let sizes = on_wire(fields).map(|(index, field)| {
            let (ty, context, place) = (field.ty, self.context(field), place(index));
            match &field.attrs.via {
                Some(via) => via::size(ty, &via.value, &context, &quote!(&#place)),
                None => quote!(<#ty as __wire::Encode>::wire_size::<#context>(&#place, __depth)),
            }
        });
        quote!(#(#checks)* 0usize #(.wrapping_add(#sizes))*)
    }

    /// Statements that write the fields, which take `min` bytes or more.
    pub(super) fn write(
        &self,
        fields: &[Field<'_>],
        place: Places<'_>,
        min: &TokenStream,
    ) -> TokenStream {
        let writes = on_wire(fields).map(|(index, field)| {
            let (ty, context, place, label) = (field.ty, self.context(field), place(index), &field.label);
            match &field.attrs.via {
                Some(via) => via::write(ty, &via.value, &context, &quote!(&#place), label),
                None => quote!(<#ty as __wire::Encode>::encode_field::<#context>(&#place, __writer, #label)),
            }
        });
        quote! {
            __wire::attempt!(__wire::require_room(__writer, #min));
            #(__wire::attempt!(#writes);)*
        }
    }

    /// The braces of a struct expression that reads the fields.
    pub(super) fn read(&self, fields: &[Field<'_>]) -> TokenStream {
        let members = fields.iter().map(|field| &field.member);
        let values = fields.iter().map(|field| self.read_one(field));
        quote!({ #(#members: #values),* })
    }

    /// Statements that read over the fields.
    pub(super) fn read_into(&self, fields: &[Field<'_>], place: Places<'_>) -> TokenStream {
        let reads = fields.iter().enumerate().map(|(index, field)| {
            let (ty, context, place, label) = (field.ty, self.context(field), place(index), &field.label);
            if !field.is_on_wire() || field.attrs.via.is_some() {
                let value = self.read_one(field);
                return quote!(#place = #value;);
            }
            let decode = &self.decode;
            let read = quote!(__wire::attempt!(<#ty as #decode>::decode_field_into::<#context>(&mut #place, __reader, #label)););
            match field.attrs.default {
                Some(_) => unless_ended(quote!(#place = <#ty as __wire::Default>::default();), read),
                None => read,
            }
        });
        quote!(#(#reads)*)
    }

    fn read_one(&self, field: &Field<'_>) -> TokenStream {
        let (ty, label, decode) = (field.ty, &field.label, &self.decode);
        let default = quote!(<#ty as __wire::Default>::default());
        let read = match (field.role, &field.attrs.via) {
            (Role::Skipped, _) => return default,
            (Role::UnknownTag, _) => return quote!(__unknown),
            (_, Some(via)) => via::read(ty, &via.value, &self.context(field), label),
            (_, None) => {
                let context = self.context(field);
                quote!(<#ty as #decode>::decode_field::<#context>(__reader, #label))
            }
        };
        match field.attrs.default {
            Some(_) => unless_ended(default, quote!(__wire::attempt!(#read))),
            None => quote!(__wire::attempt!(#read)),
        }
    }
}

fn unless_ended(ended: TokenStream, read: TokenStream) -> TokenStream {
    quote!(if __reader.remaining().is_empty() { #ended } else { #read })
}
