//! `pad = N`: zeros after the value.

use super::layer::{Layer, Step};
use crate::attr::Keyed;
use crate::errors::Errors;
use crate::scope::Direction;
use crate::tokens::{assert_at, byte_count};
use proc_macro2::TokenStream;
use quote::quote;
use syn::Expr;

pub(super) struct Pad<'a>(pub(super) &'a Keyed<Expr>);

impl Pad<'_> {
    fn bytes(&self) -> TokenStream {
        byte_count(&self.0.value)
    }

    fn skip(&self, step: Step<'_>) -> TokenStream {
        let (bytes, label) = (self.bytes(), &step.field.label);
        quote!(__wire::attempt!(__wire::filler::skip(__reader, #bytes, #label));)
    }
}

impl Layer for Pad<'_> {
    fn size(&self, inner: Step<'_>, place: &TokenStream) -> TokenStream {
        let (size, bytes) = (inner.size(place), self.bytes());
        quote!(#size.wrapping_add(#bytes))
    }

    fn write(&self, inner: Step<'_>, place: &TokenStream) -> TokenStream {
        let (write, bytes) = (inner.write(place), self.bytes());
        quote!(#write __wire::attempt!(__wire::filler::write_zeros(__writer, #bytes));)
    }

    fn read(&self, inner: Step<'_>) -> TokenStream {
        let (read, skip) = (inner.read(), self.skip(inner));
        quote!({ let __read = #read; #skip __read })
    }

    fn read_into(&self, inner: Step<'_>, place: &TokenStream) -> TokenStream {
        let (read, skip) = (inner.read_into(place), self.skip(inner));
        quote!(#read #skip)
    }

    fn facts(&self, inner: Step<'_>, direction: Direction) -> TokenStream {
        let (facts, bytes) = (inner.facts(direction), self.bytes());
        quote!(#facts.after(#bytes))
    }

    fn shape(&self, inner: Step<'_>) -> TokenStream {
        let (shape, bytes) = (inner.shape(), self.bytes());
        quote!(__wire::Shape::All(&[#shape, __wire::Shape::Bytes(#bytes)]))
    }

    fn describe(&self, inner: Step<'_>) -> TokenStream {
        let (field, bytes) = (inner.describe(), self.bytes());
        quote!(#field.with_pad(#bytes))
    }

    fn bytes_after(&self) -> Option<TokenStream> {
        Some(self.bytes())
    }

    fn check(&self, step: Step<'_>, errors: &mut Errors) {
        if step.field.is_open_ended() {
            errors.at(
                self.0,
                "`count = rest` would read this padding as items: remove `pad`, or add `size`",
            );
        }
    }

    fn items(&self, step: Step<'_>) -> TokenStream {
        let Some(place) = super::bits::place_of(step.field) else { return TokenStream::new() };
        let message = format!("`{}` ends inside a byte, where `pad` cannot go", step.field.name());
        assert_at(self.0, quote!(#place.is_last()), message)
    }
}
