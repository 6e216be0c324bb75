//! `frame_id` and `frame_length`, and the other fields of their header struct.

use super::layer::{Layer, Step};
use super::via;
use crate::attr::Position;
use crate::errors::Errors;
use crate::tokens::replace_self;
use proc_macro2::TokenStream;
use quote::quote;

pub(super) struct InHeader;

impl Layer for InHeader {
    fn describe(&self, inner: Step<'_>) -> TokenStream {
        let (attrs, field) = (&inner.field.attrs, inner.describe());
        match (&attrs.frame_id, attrs.frame_length.as_ref().map(|key| &key.value)) {
            (Some(_), _) => quote!(#field.with_frame_id()),
            (_, Some(length)) => {
                let (covers, has_keep_alive) = (length.covers, attrs.keep_alive.is_some());
                let offset = replace_self(length.offset(), inner.scope.container.ident);
                quote!(#field.with_frame_length(#covers, #offset, #has_keep_alive))
            }
            (None, None) => {
                let header = quote!(<Self as __wire::Default>::default());
                let value = via::sent_value(
                    inner.field,
                    &inner.scope.container.place(&header, inner.field),
                );
                quote!(#field.with_initial(#value))
            }
        }
    }

    fn check(&self, step: Step<'_>, errors: &mut Errors) {
        let attrs = &step.field.attrs;
        for key in attrs.not_allowed_on(Position::HeaderField) {
            errors.at(
                key,
                format!("`{key}` does not go in a header: put this field in the messages"),
            );
        }
        if let (Some(_), Some(length)) = (&attrs.frame_id, &attrs.frame_length) {
            errors.at(
                length,
                "one field cannot be both the id and the length: to share its bytes, use `bits`",
            );
        }
        if let Some(via) = attrs.via.as_ref().filter(|_| step.field.is_filled_in()) {
            errors.at(via, "Wire fills in this field, so it must be an integer: remove `via`");
        }
    }
}
