//! `when = CONDITION`: an `Option` that has a value just if an earlier field says so.

use super::layer::{Layer, Step};
use crate::attr::{Condition, Test};
use crate::errors::Errors;
use crate::scope::Direction;
use crate::tokens::{at, constant};
use proc_macro2::TokenStream;
use quote::{ToTokens, quote, quote_spanned};
use syn::{BinOp, Expr};

pub(super) struct When<'a>(pub(super) &'a Condition);

impl When<'_> {
    fn holds(&self, step: Step<'_>) -> TokenStream {
        let number = |function: TokenStream| step.number(&function, &self.0.source);
        match &self.0.test {
            Test::Is(true) => number(quote!(truth)),
            Test::Is(false) => [quote!(!), number(quote!(truth))].into_iter().collect(),
            Test::With(op, value) => {
                let is_equality = matches!(op, BinOp::Eq(_) | BinOp::Ne(_));
                let left = number(if is_equality { quote!(discrete) } else { quote!(integer) });
                let right = self.compared(step, value);
                match op {
                    BinOp::BitAnd(_) => quote!((#left & #right) != 0),
                    _ => quote!(#left #op #right),
                }
            }
        }
    }

    /// The constant that the earlier field is compared with, as a number. It has that field's type,
    /// so the compiler refuses one that does not fit.
    fn compared(&self, step: Step<'_>, value: &Expr) -> TokenStream {
        let value = constant(step.source(&self.0.source).wire_type(), value);
        let argument = quote_spanned!(at(&self.0.source)=> &#value);
        quote!(__wire::links::discrete(#argument))
    }
}

impl Layer for When<'_> {
    fn size(&self, inner: Step<'_>, place: &TokenStream) -> TokenStream {
        let size = inner.size(&quote!(*__value));
        quote!(match &#place { __wire::Some(__value) => #size, __wire::None => 0usize })
    }

    fn write(&self, inner: Step<'_>, place: &TokenStream) -> TokenStream {
        let (holds, link, write) =
            (self.holds(inner), inner.link(&self.0.source), inner.write(&quote!(*__value)));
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
        let (field, name) = (inner.describe(), inner.source(&self.0.source).described_name());
        let (sign, value) = match &self.0.test {
            Test::Is(is_set) => (if *is_set { "!=" } else { "==" }.to_owned(), quote!(0)),
            Test::With(op, value) => {
                (op.to_token_stream().to_string(), self.compared(inner, value))
            }
        };
        quote!(#field.with_condition(#name, #sign, #value))
    }

    fn inner_type(&self, ty: TokenStream) -> TokenStream {
        quote!(<#ty as __wire::Optional>::Item)
    }

    fn check(&self, step: Step<'_>, errors: &mut Errors) {
        step.check_source(&self.0.source, errors);
        if let Some(via) = &step.field.attrs.via {
            errors.at(via, "`when` needs the `Option` itself: put `via` on the type inside it");
        }
    }
}
