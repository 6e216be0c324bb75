//! `skip`, and the field in which `other` keeps a tag. They take no bytes, so they are only read.

use super::layer::{Layer, Step};
use crate::errors::Errors;
use crate::model::Role;
use proc_macro2::TokenStream;
use quote::quote;

pub(super) struct Skip;

impl Layer for Skip {
    fn read(&self, inner: Step<'_>) -> TokenStream {
        let ty = inner.field.ty;
        match inner.field.role {
            Role::UnknownTag => quote!(__unknown),
            _ => quote!(<#ty as __wire::Default>::default()),
        }
    }

    fn read_into(&self, inner: Step<'_>, place: &TokenStream) -> TokenStream {
        let value = self.read(inner);
        quote!(#place = #value;)
    }

    fn check(&self, step: Step<'_>, errors: &mut Errors) {
        let others = step.field.attrs.written.iter().filter(|key| *key != "skip");
        for key in others.filter(|_| step.field.role == Role::Skipped) {
            errors.at(key, format!("`{key}` has no effect on a skipped field: remove one of them"));
        }
    }
}
