//! `magic = b"bytes"`: bytes before a field or a type, which a read checks.

use super::layer::{Layer, Step};
use crate::attr::Keyed;
use crate::model::Container;
use crate::scope::Direction;
use crate::tokens::{assert_at, constant};
use proc_macro2::TokenStream;
use quote::quote;
use syn::Expr;

pub(super) struct Magic<'a>(pub(super) &'a Keyed<Expr>);

impl Magic<'_> {
    /// A slice of the key's value, which may be an array or a reference.
    fn bytes(&self) -> TokenStream {
        let value = &self.0.value;
        // A method call looks through a reference or an array, and this one is allowed in a constant.
        constant(&quote!(&[__wire::u8]), &quote!(__wire::identity(&#value).split_at(0).1))
    }

    fn code(&self, label: &str) -> TypeMagic {
        let bytes = self.bytes();
        TypeMagic {
            size: quote!(.wrapping_add(#bytes.len())),
            facts: quote!(.after(#bytes.len())),
            shape: quote!(__wire::Shape::Bytes(#bytes.len()),),
            write: quote!(__wire::attempt!(__writer.put(#bytes));),
            read: quote!(__wire::attempt!(__wire::filler::expect(__reader, #bytes, #label));),
            bytes,
        }
    }
}

/// The code that a type's own `magic` adds to each method. Without one, each part is empty.
#[derive(Default)]
pub(crate) struct TypeMagic {
    pub(crate) bytes: TokenStream,
    /// To follow an expression for a size.
    pub(crate) size: TokenStream,
    /// To follow an expression for facts.
    pub(crate) facts: TokenStream,
    /// To start a list of shapes.
    pub(crate) shape: TokenStream,
    pub(crate) write: TokenStream,
    pub(crate) read: TokenStream,
}

impl TypeMagic {
    pub(crate) fn of(container: &Container<'_>) -> Self {
        let none = || Self { bytes: quote!(&[]), ..Self::default() };
        container.attrs.magic.as_ref().map_or_else(none, |key| Magic(key).code(""))
    }
}

impl Layer for Magic<'_> {
    fn size(&self, inner: Step<'_>, place: &TokenStream) -> TokenStream {
        [inner.size(place), self.code("").size].into_iter().collect()
    }

    fn write(&self, inner: Step<'_>, place: &TokenStream) -> TokenStream {
        [self.code("").write, inner.write(place)].into_iter().collect()
    }

    fn read(&self, inner: Step<'_>) -> TokenStream {
        let (expect, read) = (self.code(&inner.field.label).read, inner.read());
        quote!({ #expect #read })
    }

    fn read_into(&self, inner: Step<'_>, place: &TokenStream) -> TokenStream {
        [self.code(&inner.field.label).read, inner.read_into(place)].into_iter().collect()
    }

    fn facts(&self, inner: Step<'_>, direction: Direction) -> TokenStream {
        [inner.facts(direction), self.code("").facts].into_iter().collect()
    }

    fn shape(&self, inner: Step<'_>) -> TokenStream {
        let (own, shape) = (self.code("").shape, inner.shape());
        quote!(__wire::Shape::All(&[#own #shape]))
    }

    fn describe(&self, inner: Step<'_>) -> TokenStream {
        let (field, bytes) = (inner.describe(), self.bytes());
        quote!(#field.with_magic(#bytes))
    }

    fn items(&self, step: Step<'_>) -> TokenStream {
        let Some(place) = super::bits::place_of(step.field) else { return TokenStream::new() };
        let message =
            format!("`{}` starts inside a byte, where `magic` cannot go", step.field.name());
        assert_at(self.0, quote!(#place.is_first()), message)
    }
}
