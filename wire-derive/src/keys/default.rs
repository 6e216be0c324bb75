//! `default` and `default = VALUE`: the input may end before this field.

use super::layer::{Layer, Step};
use super::{bits, via};
use crate::attr::{Keyed, is_string_literal};
use crate::errors::Errors;
use crate::model::Field;
use crate::scope::Direction;
use crate::tokens::at;
use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::Expr;

pub(super) struct Trailing<'a>(pub(super) &'a Keyed<Option<Expr>>);

impl Trailing<'_> {
    /// What the field gets when it is missing.
    fn value(&self, step: Step<'_>) -> TokenStream {
        let ty = step.field.ty;
        match &self.0.value {
            None => quote!(<#ty as __wire::Default>::default()),
            Some(text) if is_string_literal(text) => {
                quote_spanned!(at(text)=> __wire::Into::<#ty>::into(#text))
            }
            Some(value) => quote!(__wire::identity::<#ty>(#value)),
        }
    }
}

fn has_ended(step: Step<'_>) -> TokenStream {
    let label = &step.field.label;
    match bits::place_of(step.field) {
        Some(place) => quote!(__wire::attempt!(__bits.is_absent(__reader, #place, #label))),
        None => quote!(__wire::attempt!(__wire::has_ended(__reader, #label))),
    }
}

impl Layer for Trailing<'_> {
    /// A value that takes no bytes is read as missing, which is right only if it is the default.
    fn write(&self, inner: Step<'_>, place: &TokenStream) -> TokenStream {
        let (field, write) = (inner.field, inner.write(place));
        let is_default = if field.attrs.when.is_some() {
            quote!(|_| __wire::Option::is_none(&#place))
        } else if inner.scope.container.uses_default(field) && field.bit_run.is_none() {
            let size = inner.size(&self.value(inner));
            quote!(|__depth| #size == 0)
        } else {
            return write;
        };
        let label = &field.label;
        quote! {
            let __start = __wire::links::mark(__writer);
            #write
            __wire::attempt!(__wire::links::check_taken(__writer, __start, #label, #is_default));
        }
    }

    fn read(&self, inner: Step<'_>) -> TokenStream {
        let (has_ended, value, read) = (has_ended(inner), self.value(inner), inner.read());
        quote!(if #has_ended { #value } else { #read })
    }

    fn read_into(&self, inner: Step<'_>, place: &TokenStream) -> TokenStream {
        let (has_ended, value, read) =
            (has_ended(inner), self.value(inner), inner.read_into(place));
        quote!(if #has_ended { #place = #value; } else { #read })
    }

    fn facts(&self, inner: Step<'_>, direction: Direction) -> TokenStream {
        match direction {
            Direction::Encode => inner.facts(direction),
            Direction::Decode => quote!(__wire::Facts::<()>::at_least(0)),
        }
    }

    fn describe(&self, inner: Step<'_>) -> TokenStream {
        let (ty, context, field) = (inner.ty(), inner.context(), inner.describe());
        let bytes = inner.scope.container.uses_default(inner.field).then(|| {
            let value = via::sent_value(inner.field, &self.value(inner));
            quote!(.with_default_bytes::<#context, #ty>(__describer, &|__write| __write(#value)))
        });
        quote!(#field.with_default() #bytes)
    }

    fn check(&self, step: Step<'_>, errors: &mut Errors) {
        // A field that depends on another can take no bytes.
        let may_be_missing =
            |field: &Field<'_>| field.attrs.default.is_some() || field.sources().next().is_some();
        if !step.later_fields().all(may_be_missing) {
            errors.at(
                self.0,
                "`default` is for trailing fields: move it last, or mark all after it too",
            );
        }
        if let (Some(value), Some(source)) = (&self.0.value, step.field.sources().next()) {
            let name = &source.name;
            errors
                .at(value, format!("this value could contradict `{name}`: write `default` alone"));
        }
    }
}
