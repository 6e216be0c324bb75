//! The method by which a type describes itself, from the same keys and contexts as its codec.

use super::{Scope, steps, tags};
use crate::model::{Field, Role, Shape, Variant};
use proc_macro2::TokenStream;
use quote::quote;

/// `wire-core` drops it unless its `schema` feature is on. This crate cannot know, since one build
/// of it serves both a build script's `wire-core` and the program's.
pub(super) fn method(scope: &Scope<'_>) -> TokenStream {
    let body = body(scope);
    quote! {
        __wire::if_schema! {
            fn describe<__C: __wire::Context>(
                __describer: &mut __wire::describe::Describer,
            ) -> __wire::describe::Description {
                use __wire::describe as __describe;
                #body
            }
        }
    }
}

fn body(scope: &Scope<'_>) -> TokenStream {
    let attrs = &scope.container.attrs;
    if let Some(via) = &attrs.via {
        let (via, context) = (&via.value, scope.contexts.of_value(attrs, attrs));
        return quote!(__describe::via::<Self, #via, #context>(__describer));
    }
    let name = attrs
        .name
        .as_ref()
        .map(|name| &name.value)
        .map_or(quote!(__describe::None), |name| quote!(__describe::Some(#name)));
    let (docs, variants) = (&attrs.docs, variants(scope, scope.container.variants()));
    let item = |fields: TokenStream| {
        quote!(&__describe::Item {
            name: #name,
            place: __describe::concat!(__describe::module_path!(), ", line ", __describe::line!()),
            docs: &[#(#docs),*],
            fields: #fields,
            variants: #variants,
        })
    };
    match &scope.container.shape {
        Shape::Struct(all) => {
            let (root, item) = (super::contexts::root(attrs), item(fields(scope, all)));
            quote!(__describe::structure::<Self, #root>(__describer, #item))
        }
        Shape::Enum(_) => {
            let (context, is_framed) = (scope.contexts.of_tag(attrs), attrs.framed.is_some());
            let item = item(fields(scope, &[]));
            quote!(__describe::enumeration::<Self, #context>(__describer, #item, #is_framed))
        }
    }
}

fn variants(scope: &Scope<'_>, variants: &[Variant<'_>]) -> TokenStream {
    let tagged =
        tags::named(variants).map(|(tag, variant)| (quote!(__describe::Some(#tag)), variant));
    let other = variants
        .iter()
        .filter(|variant| variant.is_other())
        .map(|variant| (quote!(__describe::None), variant));
    let described = tagged.chain(other).map(|(id, variant)| {
        let name = variant.attrs.name.as_ref().map_or(variant.name(), |name| name.value.value());
        let (docs, fields) = (&variant.attrs.docs, fields(scope, &variant.fields));
        quote!(__describe::Variant { name: #name, docs: &[#(#docs),*], id: #id, fields: #fields })
    });
    quote!(__describe::all([#(#described),*]))
}

fn fields(scope: &Scope<'_>, fields: &[Field<'_>]) -> TokenStream {
    let described = fields.iter().filter(|field| field.role != Role::Skipped).map(|field| {
        let name = field.attrs.name.as_ref().map_or(field.name(), |name| name.value.value());
        let (docs, keys) = (&field.attrs.docs, steps::described_keys(field));
        let (ty, context) = (field.wire_type(), scope.context(field));
        let description = quote!(<#ty as __wire::Encode>::describe::<#context>(__describer));
        quote!(__describe::field(#name, &[#(#docs),*], #description) #keys)
    });
    quote!(|__describer| __describe::all([#(#described),*]))
}
