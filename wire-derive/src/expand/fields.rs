//! The code for a list of fields. It is the same in a struct and in a variant, and knows no key.

use crate::keys::{Fields, Places, Step, declare_end, declare_group};
use crate::model::{Field, Role};
use crate::scope::Direction;
use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote};

/// The variable that a field is read into.
pub(super) fn local(at: usize) -> TokenStream {
    format_ident!("__value{at}").into_token_stream()
}

impl<'a> Fields<'a> {
    /// Leaves out the fields that take no bytes: those that are skipped, or keep an unknown tag.
    pub(super) fn sent(&'a self, places: Places<'a>) -> impl Iterator<Item = Step<'a>> {
        self.steps(places).filter(|step| step.field.is_on_wire())
    }

    /// An expression for their size.
    pub(super) fn size(&self, places: Places<'_>) -> TokenStream {
        let sizes = self.sent(places).map(|step| step.size(&step.place()));
        let sum = quote!(0usize #(.wrapping_add(#sizes))*);
        declare_end(self).map_or(sum.clone(), |end| quote!(({ #end #sum })))
    }

    /// Statements that write them. They take `min` bytes or more.
    pub(super) fn write(&self, places: Places<'_>, min: &TokenStream) -> TokenStream {
        let (group, writes) =
            (declare_group(self.all), self.sent(places).map(|step| step.write(&step.place())));
        let end = declare_end(self);
        quote!(__wire::attempt!(__wire::require_room(__writer, #min)); #end #group #(#writes)*)
    }

    /// Code that reads them, and ends in the struct or variant at `path`.
    pub(super) fn read(&self, path: &TokenStream) -> TokenStream {
        let (group, members) =
            (declare_group(self.all), self.all.iter().map(|field| &field.member));
        let values = self.steps(&local).map(Step::read);
        if self.all.iter().all(|field| field.sources().chain(field.tag_source()).next().is_none()) {
            return quote!(#group __wire::Ok(#path { #(#members: #values),* }));
        }
        let locals: Vec<TokenStream> = (0..self.all.len()).map(local).collect();
        quote!(#group #(let #locals = #values;)* __wire::Ok(#path { #(#members: #locals),* }))
    }

    /// Statements that read over them.
    pub(super) fn read_into(&self, places: Places<'_>) -> TokenStream {
        let (group, reads) =
            (declare_group(self.all), self.steps(places).map(|step| step.read_into(&step.place())));
        quote!(#group #(#reads)*)
    }

    /// A `Sum` of their facts.
    pub(super) fn sum(&self, direction: Direction) -> TokenStream {
        let facts = self.sent(&local).map(|step| step.facts(direction));
        quote!(__wire::Sum::EMPTY #(.then(#facts))*)
    }

    /// `before` has the shapes of what comes before them, each with a comma.
    pub(super) fn shape(&self, before: &TokenStream) -> TokenStream {
        let is_lossy = |field: &Field<'_>| field.role == Role::Skipped || field.attrs.via.is_some();
        let lossy = self.all.iter().any(is_lossy).then(|| quote!(__wire::Shape::Lossy));
        let parts = self.sent(&local).map(Step::shape).chain(lossy);
        quote!(__wire::Shape::Fields(&[#before #(#parts),*]))
    }

    /// A closure that describes them.
    pub(super) fn describe(&self) -> TokenStream {
        let described =
            self.steps(&local).filter(|step| step.field.role != Role::Skipped).map(Step::describe);
        quote!(|__describer| __describe::all([#(#described),*]))
    }

    /// What their keys put outside the impls.
    pub(super) fn items(&self) -> TokenStream {
        self.sent(&local)
            .flat_map(|step| step.layers().map(move |layer| layer.items(step)))
            .collect()
    }
}
