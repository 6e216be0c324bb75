//! `via = Type`: a field, or a whole type, travels as another type.

use super::layer::{Layer, Step};
use crate::model::Field;
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::Type;

pub(crate) struct Via<'a> {
    pub(crate) ty: &'a Type,
    pub(crate) via: &'a Type,
    pub(crate) label: &'a str,
}

impl<'a> Via<'a> {
    pub(super) fn of_field(field: &'a Field<'_>, via: &'a Type) -> Self {
        Self { ty: field.ty, via, label: &field.label }
    }

    pub(crate) fn size_under(&self, context: &TokenStream, place: &TokenStream) -> TokenStream {
        let Self { ty, via, .. } = self;
        quote!(__wire::via::size::<#ty, #via, #context>(&#place, __depth))
    }

    /// It gives a `Result`, as the next two do.
    pub(crate) fn write_under(&self, context: &TokenStream, place: &TokenStream) -> TokenStream {
        let Self { ty, via, label } = self;
        quote!(__wire::via::write::<#ty, #via, #context>(&#place, __writer, #label))
    }

    pub(crate) fn read_under(&self, context: &TokenStream) -> TokenStream {
        let (Self { ty, via, label }, refuse) = (self, refuse());
        quote!(__wire::via::read::<#ty, #via, #context>(__reader, #label, #refuse))
    }

    /// Converts a `value` that has been read, and that began at `start`.
    pub(super) fn convert(&self, value: &TokenStream, start: &TokenStream) -> TokenStream {
        let (Self { ty, via, label }, refuse) = (self, refuse());
        quote!(__wire::via::convert::<#ty, #via>(#value, #start, __reader, #label, #refuse))
    }
}

fn refuse() -> TokenStream {
    quote! {
        |__refusal, __reader| {
            use __wire::via::{WithReason as _, WithoutReason as _};
            (&__refusal).refuse(__reader)
        }
    }
}

/// A reference to what the `field` at `place` travels as.
pub(crate) fn sent_value(field: &Field<'_>, place: &TokenStream) -> TokenStream {
    let (ty, via) = (field.ty, field.wire_type());
    match field.attrs.via {
        Some(_) => quote!(&__wire::via::of::<#ty, #via>(&#place)),
        None => quote!(&#place),
    }
}

impl Layer for Via<'_> {
    fn size(&self, inner: Step<'_>, place: &TokenStream) -> TokenStream {
        self.size_under(&inner.context(), place)
    }

    fn write(&self, inner: Step<'_>, place: &TokenStream) -> TokenStream {
        let write = self.write_under(&inner.context(), place);
        quote!(__wire::attempt!(#write);)
    }

    fn read(&self, inner: Step<'_>) -> TokenStream {
        let read = self.read_under(&inner.context());
        quote!(__wire::attempt!(#read))
    }

    fn read_into(&self, inner: Step<'_>, place: &TokenStream) -> TokenStream {
        let read = self.read(inner);
        quote!(#place = #read;)
    }

    fn shape(&self, _: Step<'_>) -> TokenStream {
        let via = self.via;
        quote!(__wire::Shape::indirect::<#via>())
    }

    fn inner_type(&self, _: TokenStream) -> TokenStream {
        self.via.to_token_stream()
    }
}
