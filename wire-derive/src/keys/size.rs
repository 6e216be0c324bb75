//! `size = P + N`: the value follows its size in bytes. With `extensible`, it may take fewer.

use super::layer::{Layer, Step};
use crate::attr::{self, Keyed};
use crate::bounds::{is_generic, mentions};
use crate::scope::Direction;
use crate::tokens::{assert_at, byte_count, replace_self};
use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote};

pub(super) struct Size<'a>(pub(super) &'a Keyed<attr::Size>);

impl Size<'_> {
    fn key(&self) -> TokenStream {
        let attr::Size { prefix, plus } = &self.0.value;
        let plus = plus.as_ref().map_or(quote!(0), byte_count);
        quote!(__wire::sized::SizeKey(#prefix, #plus))
    }

    /// `read` gives a `Result`.
    fn read_with(&self, step: Step<'_>, read: &TokenStream) -> TokenStream {
        let (key, context, label) = (self.key(), step.context(), &step.field.label);
        let is_extensible = step.field.attrs.extensible.is_some();
        quote! {
            __wire::attempt!(__wire::sized::read::<#context, _>(__reader, #key, #is_extensible, #label, |__reader| { #read }))
        }
    }
}

impl Layer for Size<'_> {
    fn size(&self, inner: Step<'_>, place: &TokenStream) -> TokenStream {
        let (key, context, size) = (self.key(), inner.context(), inner.size(place));
        quote!(__wire::sized::size::<#context>(#key, #size))
    }

    fn write(&self, inner: Step<'_>, place: &TokenStream) -> TokenStream {
        let (key, context, label) = (self.key(), inner.context(), &inner.field.label);
        let (size, write) = (inner.size(place), inner.write(place));
        quote! {
            __wire::attempt!(__wire::sized::write::<#context>(
                __writer, #key, #label, |__depth| #size, |__writer| { #write __wire::Ok(()) }
            ));
        }
    }

    fn read(&self, inner: Step<'_>) -> TokenStream {
        let read = inner.read();
        self.read_with(inner, &quote!(__wire::Ok(#read)))
    }

    fn read_into(&self, inner: Step<'_>, place: &TokenStream) -> TokenStream {
        let read = inner.read_into(place);
        let read = self.read_with(inner, &quote!(#read __wire::Ok(())));
        quote!(#read;)
    }

    fn facts(&self, inner: Step<'_>, direction: Direction) -> TokenStream {
        let (key, context, facts) = (self.key(), inner.context(), inner.facts(direction));
        quote!(__wire::sized::facts::<#context, _>(#key, #facts))
    }

    fn shape(&self, inner: Step<'_>) -> TokenStream {
        let (key, shape) = (self.key(), inner.shape());
        quote!(__wire::Shape::Sized(#key, &#shape))
    }

    fn describe(&self, inner: Step<'_>) -> TokenStream {
        let (key, context, field) = (self.key(), inner.context(), inner.describe());
        let extensible = inner.field.attrs.extensible.as_ref().map(|_| quote!(.with_extensible()));
        quote!(#field.with_size::<#context>(#key) #extensible)
    }

    fn items(&self, step: Step<'_>) -> TokenStream {
        let (attr::Size { prefix, plus }, container) = (&self.0.value, step.scope.container);
        let (added, has_parameters) =
            (plus.to_token_stream(), !container.generics.params.is_empty());
        if plus.is_none()
            || is_generic(container, &added)
            || has_parameters && mentions(added.clone(), &format_ident!("Self"))
        {
            return TokenStream::new();
        }
        let added = replace_self(added, container.ident);
        let fits = quote!(__wire::sized::SizeKey(#prefix, #added).fits());
        assert_at(plus, fits, "the prefix of `size` cannot hold this number".into())
    }
}
