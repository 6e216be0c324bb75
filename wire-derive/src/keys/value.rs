//! The value itself, inside all keys.

use super::layer::{Layer, Step};
use crate::scope::Direction;
use proc_macro2::TokenStream;
use quote::quote;

pub(super) struct Value;

impl Layer for Value {
    fn size(&self, step: Step<'_>, place: &TokenStream) -> TokenStream {
        let (ty, context) = (step.ty(), step.context());
        quote!(<#ty as __wire::Encode>::wire_size::<#context>(&#place, __depth))
    }

    fn write(&self, step: Step<'_>, place: &TokenStream) -> TokenStream {
        let (ty, context, label) = (step.ty(), step.context(), &step.field.label);
        quote!(__wire::attempt!(<#ty as __wire::Encode>::__write_field::<#context>(&#place, __writer, #label));)
    }

    fn read(&self, step: Step<'_>) -> TokenStream {
        let (ty, context, label) = (step.ty(), step.context(), &step.field.label);
        let decode = &step.scope.decode;
        quote!(__wire::attempt!(<#ty as #decode>::__read_field::<#context>(__reader, #label)))
    }

    fn read_into(&self, step: Step<'_>, place: &TokenStream) -> TokenStream {
        let (ty, context, label) = (step.ty(), step.context(), &step.field.label);
        let decode = &step.scope.decode;
        quote!(__wire::attempt!(<#ty as #decode>::__read_field_into::<#context>(&mut #place, __reader, #label));)
    }

    fn facts(&self, step: Step<'_>, direction: Direction) -> TokenStream {
        step.scope.facts(direction, &step.ty(), &step.context())
    }

    fn shape(&self, step: Step<'_>) -> TokenStream {
        let ty = step.ty();
        quote!(<#ty as __wire::Encode>::__SHAPE)
    }

    fn describe(&self, step: Step<'_>) -> TokenStream {
        let (ty, context) = (step.ty(), step.context());
        let (name, docs) = (step.field.described_name(), &step.field.attrs.docs);
        quote!(__describe::field(#name, &[#(#docs),*], <#ty as __wire::Encode>::describe::<#context>(__describer)))
    }
}
