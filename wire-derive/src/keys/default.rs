//! `default` and `default = VALUE`: the input may end before this field.

use super::layer::{Fields, Layer, Step};
use super::{bits, via};
use crate::attr::{Keyed, is_string_literal};
use crate::errors::Errors;
use crate::model::{Container, Field};
use crate::scope::Direction;
use crate::tokens::at;
use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::Expr;

pub(super) struct Trailing<'a>(pub(super) &'a Keyed<Option<Expr>>);

impl Trailing<'_> {
    fn is_default(&self, step: Step<'_>, place: &TokenStream) -> TokenStream {
        if step.field.attrs.when.is_some() {
            return quote!(__wire::Option::is_none(&#place));
        }
        let (ty, context) = (step.ty(), step.context());
        let [value, default] =
            [place, &self.value(step)].map(|each| via::sent_value(step.field, each));
        quote!(__wire::links::have_same_bytes::<#context, #ty>(#value, #default))
    }

    /// Whether the output ends before the field, if it can.
    fn is_left_out(&self, step: Step<'_>, place: &TokenStream) -> Option<TokenStream> {
        let is_default = may_be_left_out(step).then(|| self.is_default(step, place))?;
        let can_only_be_missing = match (step.field.condition(), step.field.length_source()) {
            (Some(condition), _) => {
                let holds = step.formula(condition).holds();
                quote!(#is_default && __wire::matches!(#holds, __wire::Ok(true)))
            }
            (None, Some(length)) => {
                let (context, value) = (step.context(), via::sent_value(step.field, place));
                let length = step.formula(length).value("integer");
                quote! {
                    __wire::matches!(__wire::TakesMax::length::<#context>(#value), __wire::Some(0))
                        && __wire::matches!(#length, __wire::Ok(..0 | 1..))
                        && #is_default
                }
            }
            (None, None) => quote!(false),
        };
        Some(quote!(__wire::links::is_left_out(&mut __has_ended, #can_only_be_missing)))
    }

    /// A value that takes no bytes is read as missing, which is right only if it is the default.
    fn write_present(&self, inner: Step<'_>, place: &TokenStream) -> TokenStream {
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

/// Whether a missing value can contradict earlier fields. A writer must then leave it out too.
fn can_end_output(container: &Container<'_>, field: &Field<'_>) -> bool {
    let is_read = container.attrs.write_only.is_none();
    is_read && field.attrs.default.is_some() && field.sources().next().is_some()
}

/// Declares whether the output has ended, if it can do that before one of the fields.
pub(crate) fn declare_end(fields: &Fields<'_>) -> Option<TokenStream> {
    let can_end = fields.all.iter().any(|field| can_end_output(fields.scope.container, field));
    can_end.then(|| quote!(let mut __has_ended = false;))
}

fn may_be_left_out(step: Step<'_>) -> bool {
    step.fields.all[..=step.at].iter().any(|field| can_end_output(step.scope.container, field))
}

fn has_ended(step: Step<'_>) -> TokenStream {
    let label = &step.field.label;
    match bits::place_of(step.field) {
        Some(place) => quote!(__wire::attempt!(__bits.is_absent(__reader, #place, #label))),
        None => quote!(__wire::attempt!(__wire::has_ended(__reader, #label))),
    }
}

impl Layer for Trailing<'_> {
    fn size(&self, inner: Step<'_>, place: &TokenStream) -> TokenStream {
        let size = inner.size(place);
        let Some(is_left_out) = self.is_left_out(inner, place) else { return size };
        quote!(if #is_left_out { 0usize } else { #size })
    }

    fn write(&self, inner: Step<'_>, place: &TokenStream) -> TokenStream {
        let write = self.write_present(inner, place);
        let Some(is_left_out) = self.is_left_out(inner, place) else { return write };
        let (is_default, label) = (self.is_default(inner, place), &inner.field.label);
        quote! {
            if #is_left_out {
                __wire::attempt!(__wire::links::leave_out(__writer, #is_default, #label));
            } else {
                #write
            }
        }
    }

    fn shape(&self, inner: Step<'_>) -> TokenStream {
        let shape = inner.shape();
        if may_be_left_out(inner) { quote!(__wire::Shape::When(&#shape)) } else { shape }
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
            Direction::Encode if !may_be_left_out(inner) => inner.facts(direction),
            _ => quote!(__wire::Facts::<()>::at_least(0)),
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
            let name = source.text();
            errors
                .at(value, format!("this value could contradict `{name}`: write `default` alone"));
        }
    }
}
