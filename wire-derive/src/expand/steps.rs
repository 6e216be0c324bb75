//! The steps that a list of fields comes to, and the code for each. It is the same in a struct and
//! in a variant. `describe/fields.rs` in `wire-core` does the same for the tools.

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

/// A field comes with its index.
#[derive(Clone, Copy)]
enum Step<'a> {
    Value(usize, &'a Field<'a>),
    /// A value, unless the input has ended.
    Trailing(usize, &'a Field<'a>),
    /// A field that takes no bytes: it is skipped, or it keeps the tag that was read before it.
    Unsent(usize, &'a Field<'a>),
}

fn steps<'a>(fields: &'a [Field<'a>]) -> impl Iterator<Item = Step<'a>> {
    fields.iter().enumerate().map(|(at, field)| match field.attrs.default {
        _ if !field.is_on_wire() => Step::Unsent(at, field),
        Some(_) => Step::Trailing(at, field),
        None => Step::Value(at, field),
    })
}

/// The calls that give a field's keys to its description.
pub(super) fn described_keys(field: &Field<'_>) -> TokenStream {
    let default = field.attrs.default.as_ref().map(|_| quote!(.with_default()));
    quote!(#default)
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
        let terms = steps(fields).map(|step| match step {
            Step::Trailing(..) if direction == Direction::Decode => quote!(.then_optional()),
            Step::Value(_, field) | Step::Trailing(_, field) => {
                let facts = self.facts(direction, field.wire_type(), &self.context(field));
                quote!(.then(#facts))
            }
            Step::Unsent(..) => quote!(),
        });
        quote!(__wire::Sum::EMPTY #(#terms)*)
    }

    /// An expression for the size of the fields.
    pub(super) fn size(&self, fields: &[Field<'_>], place: Places<'_>) -> TokenStream {
        let checks = fields.iter().filter(|field| field.is_on_wire()).map(|field| {
            let ty = field.wire_type();
            let max = field.attrs.max.as_ref().map(|_| quote!(__wire::takes_max::<#ty>();));
            let rest = field.takes_rest().then(|| quote!(__wire::takes_rest::<#ty>();));
            quote!(#max #rest)
        });
        let sizes = steps(fields).filter_map(|step| match step {
            Step::Value(at, field) | Step::Trailing(at, field) => {
                Some(self.size_of(field, &place(at)))
            }
            Step::Unsent(..) => None,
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
        let writes = steps(fields).filter_map(|step| match step {
            Step::Value(at, field) | Step::Trailing(at, field) => {
                Some(self.write_value(field, &place(at)))
            }
            Step::Unsent(..) => None,
        });
        quote! {
            __wire::attempt!(__wire::require_room(__writer, #min));
            #(__wire::attempt!(#writes);)*
        }
    }

    /// Code that reads the fields, and ends in the struct or variant at `path`.
    pub(super) fn read(&self, path: &TokenStream, fields: &[Field<'_>]) -> TokenStream {
        let members = fields.iter().map(|field| &field.member);
        let values = steps(fields).map(|step| match step {
            Step::Value(_, field) => self.read_value(field),
            Step::Trailing(_, field) => unless_ended(default(field), self.read_value(field)),
            Step::Unsent(_, field) => unsent(field),
        });
        quote!(__wire::Ok(#path { #(#members: #values),* }))
    }

    /// Statements that read over the fields.
    pub(super) fn read_into(&self, fields: &[Field<'_>], place: Places<'_>) -> TokenStream {
        let reads = steps(fields).map(|step| match step {
            Step::Value(at, field) => self.read_value_into(field, &place(at)),
            Step::Trailing(at, field) => unless_ended(
                assign(&place(at), default(field)),
                self.read_value_into(field, &place(at)),
            ),
            Step::Unsent(at, field) => assign(&place(at), unsent(field)),
        });
        quote!(#(#reads)*)
    }

    fn size_of(&self, field: &Field<'_>, place: &TokenStream) -> TokenStream {
        let (ty, context) = (field.ty, self.context(field));
        match &field.attrs.via {
            Some(via) => via::size(ty, &via.value, &context, &quote!(&#place)),
            None => quote!(<#ty as __wire::Encode>::wire_size::<#context>(&#place, __depth)),
        }
    }

    fn write_value(&self, field: &Field<'_>, place: &TokenStream) -> TokenStream {
        let (ty, context, label) = (field.ty, self.context(field), &field.label);
        match &field.attrs.via {
            Some(via) => via::write(ty, &via.value, &context, &quote!(&#place), label),
            None => {
                quote!(<#ty as __wire::Encode>::encode_field::<#context>(&#place, __writer, #label))
            }
        }
    }

    fn read_value(&self, field: &Field<'_>) -> TokenStream {
        let (ty, context, label, decode) =
            (field.ty, self.context(field), &field.label, &self.decode);
        let read = match &field.attrs.via {
            Some(via) => via::read(ty, &via.value, &context, label),
            None => quote!(<#ty as #decode>::decode_field::<#context>(__reader, #label)),
        };
        quote!(__wire::attempt!(#read))
    }

    fn read_value_into(&self, field: &Field<'_>, place: &TokenStream) -> TokenStream {
        if field.attrs.via.is_some() {
            return assign(place, self.read_value(field));
        }
        let (ty, context, label, decode) =
            (field.ty, self.context(field), &field.label, &self.decode);
        quote!(__wire::attempt!(<#ty as #decode>::decode_field_into::<#context>(&mut #place, __reader, #label));)
    }
}

fn default(field: &Field<'_>) -> TokenStream {
    let ty = field.ty;
    quote!(<#ty as __wire::Default>::default())
}

fn unsent(field: &Field<'_>) -> TokenStream {
    if field.role == Role::UnknownTag { quote!(__unknown) } else { default(field) }
}

fn assign(place: &TokenStream, value: TokenStream) -> TokenStream {
    quote!(#place = #value;)
}

fn unless_ended(ended: TokenStream, read: TokenStream) -> TokenStream {
    quote!(if __reader.remaining().is_empty() { #ended } else { #read })
}
