//! `when = CONDITION`: an `Option` that has a value just if earlier fields say so.

use super::layer::{Layer, Step};
use crate::attr::Source;
use crate::errors::Errors;
use crate::scope::Direction;
use proc_macro2::TokenStream;
use quote::quote;

pub(super) struct When<'a>(pub(super) &'a Source);

impl When<'_> {
    fn holds(&self, step: Step<'_>) -> TokenStream {
        let condition = step.formula(self.0);
        condition.on_read(&condition.holds())
    }
}

impl Layer for When<'_> {
    fn size(&self, inner: Step<'_>, place: &TokenStream) -> TokenStream {
        let size = inner.size(&quote!(*__value));
        quote!(match &#place { __wire::Some(__value) => #size, __wire::None => 0usize })
    }

    fn write(&self, inner: Step<'_>, place: &TokenStream) -> TokenStream {
        let (condition, write) = (inner.formula(self.0), inner.write(&quote!(*__value)));
        let (holds, link) = (condition.on_write(&condition.holds()), condition.link());
        quote! {
            __wire::attempt!(__wire::links::check_condition(__writer, &#place, #holds, #link));
            if let __wire::Some(__value) = &#place { #write }
        }
    }

    fn read(&self, inner: Step<'_>) -> TokenStream {
        let (holds, read) = (self.holds(inner), inner.read());
        quote!(if #holds { __wire::Some(#read) } else { __wire::None })
    }

    fn read_into(&self, inner: Step<'_>, place: &TokenStream) -> TokenStream {
        let (holds, old, new) = (self.holds(inner), inner.read_into(&quote!(*__old)), inner.read());
        quote! {
            match (#holds, &mut #place) {
                (true, __wire::Some(__old)) => { #old }
                (true, __wire::None) => #place = __wire::Some(#new),
                (false, _) => #place = __wire::None,
            }
        }
    }

    fn facts(&self, _: Step<'_>, _: Direction) -> TokenStream {
        quote!(__wire::Facts::<()>::at_least(0))
    }

    fn shape(&self, inner: Step<'_>) -> TokenStream {
        let shape = inner.shape();
        quote!(__wire::Shape::When(&#shape))
    }

    fn describe(&self, inner: Step<'_>) -> TokenStream {
        let (field, condition) = (inner.describe(), inner.formula(self.0).describe());
        quote!(#field.with_condition(#condition))
    }

    fn items(&self, step: Step<'_>) -> TokenStream {
        step.formula(self.0).checks()
    }

    fn inner_type(&self, ty: TokenStream) -> TokenStream {
        quote!(<#ty as __wire::Optional>::Item)
    }

    fn check(&self, step: Step<'_>, errors: &mut Errors) {
        step.check_source(self.0, true, errors);
        if let Some(via) = &step.field.attrs.via {
            errors.at(via, "`when` needs the `Option` itself: put `via` on the type inside it");
        }
    }
}
