//! The size of fields: what is known without a value, and what a value takes.

use super::{Direction, Places, Step};
use crate::expand::{Scope, via};
use crate::model::Field;
use proc_macro2::TokenStream;
use quote::quote;

impl Scope<'_> {
    /// A `Sum` of the fields' facts.
    pub(in crate::expand) fn sum(&self, direction: Direction, fields: &[Field<'_>]) -> TokenStream {
        let terms = self.sent(fields).map(|step| step.terms(direction));
        quote!(__wire::Sum::EMPTY #(#terms)*)
    }

    /// An expression for the size of the fields.
    pub(in crate::expand) fn size(&self, fields: &[Field<'_>], place: Places<'_>) -> TokenStream {
        let checks = self.sent(fields).map(Step::type_checks);
        let sizes = self.sent(fields).map(|step| step.size(&place(step.at)));
        quote!(#(#checks)* 0usize #(.wrapping_add(#sizes))*)
    }
}

impl Step<'_> {
    fn terms(self, direction: Direction) -> TokenStream {
        let attrs = &self.field.attrs;
        if attrs.when.is_some() || attrs.default.is_some() && direction == Direction::Decode {
            return quote!(.then_optional());
        }
        let context = self.context();
        let mut facts = match self.bit_place() {
            Some(place) => quote!(__wire::Facts::<()>::exactly(#place.size())),
            None => self.scope.facts(direction, &self.ty(), &context),
        };
        if let Some(key) = self.size_key() {
            facts = quote!(__wire::sized::facts::<#context, _>(#key, #facts));
        }
        let fillers = self.filler_sizes();
        quote!(.then(#facts) #(.then(__wire::Facts::<()>::exactly(#fillers)))*)
    }

    /// The sizes of its `magic` and `pad`.
    pub(super) fn filler_sizes(self) -> impl Iterator<Item = TokenStream> {
        self.magic().map(|magic| quote!(#magic.len())).into_iter().chain(self.pad())
    }

    /// Statements that compile only if the keys suit the type.
    fn type_checks(self) -> TokenStream {
        let (field, ty) = (self.field, self.field.wire_type());
        let max = field.attrs.max.as_ref().map(|_| quote!(__wire::takes_max::<#ty>();));
        let count = field.needs_collection().then(|| quote!(__wire::is_collection::<#ty>();));
        let len = field.needs_text().then(|| quote!(__wire::is_text::<#ty>();));
        quote!(#max #count #len)
    }

    fn size(self, place: &TokenStream) -> TokenStream {
        if self.field.attrs.when.is_none() {
            return self.size_if_present(place);
        }
        let size = self.size_if_present(&quote!(*__value));
        quote!(match &#place { __wire::Some(__value) => #size, __wire::None => 0 })
    }

    fn size_if_present(self, place: &TokenStream) -> TokenStream {
        let mut size = self.size_of_value(place);
        if let Some(key) = self.size_key() {
            let context = self.context();
            size = quote!(__wire::sized::size::<#context>(#key, #size));
        }
        let fillers = self.filler_sizes();
        quote!(#size #(.wrapping_add(#fillers))*)
    }

    pub(super) fn size_of_value(self, place: &TokenStream) -> TokenStream {
        let (ty, context) = (self.ty(), self.context());
        match (self.bit_place(), &self.field.attrs.via) {
            (Some(bit_place), _) => quote!(#bit_place.size()),
            (None, Some(via)) => via::size(self.field.ty, &via.value, &context, &quote!(&#place)),
            (None, None) => {
                quote!(<#ty as __wire::Encode>::wire_size::<#context>(&#place, __depth))
            }
        }
    }
}
