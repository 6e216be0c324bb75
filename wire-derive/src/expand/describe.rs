//! The method by which a type describes itself, from the same keys and contexts as its codec.

use super::tags;
use crate::keys::{Fields, TypeMagic};
use crate::model::{Body, Variant};
use crate::scope::{FormatKeys, Scope};
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

/// `wire-core` drops it unless its `schema` feature is on. This crate cannot know, since one build
/// of it serves both a build script's `wire-core` and the program's.
pub(super) fn method(body: &TokenStream) -> TokenStream {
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

pub(super) fn body(scope: &Scope<'_>) -> TokenStream {
    let attrs = &scope.container.attrs;
    if let Some(via) = &attrs.via {
        let (via, context) = (&via.value, scope.contexts.of(&FormatKeys::of_value(attrs, attrs)));
        return quote!(__describe::via::<Self, #via, #context>(__describer));
    }
    let name = optional(attrs.name.as_ref().map(|name| &name.value));
    let sent_by = optional(attrs.sent_by.as_ref().map(|side| side.value));
    let over = optional(attrs.over.as_ref().map(|transport| transport.value));
    let (docs, variants) = (&attrs.docs, variants(scope, scope.container.variants()));
    let magic = TypeMagic::of(scope.container).bytes;
    let keys = FormatKeys::of_tag(attrs);
    let item = |fields: TokenStream| {
        quote!(&__describe::Item {
            name: #name,
            place: __describe::concat!(__describe::module_path!(), ", line ", __describe::line!()),
            docs: &[#(#docs),*],
            magic: #magic,
            route: __describe::Route { sent_by: #sent_by, over: #over },
            fields: #fields,
            variants: #variants,
        })
    };
    match &scope.container.body {
        Body::Struct(all) => {
            let (root, item) = (keys.root(), item(Fields::new(scope, all).describe()));
            quote!(__describe::structure::<Self, #root>(__describer, #item))
        }
        Body::Enum(_) => {
            let (context, item) =
                (scope.contexts.of(&keys), item(Fields::new(scope, &[]).describe()));
            if attrs.framed.is_none() {
                return quote!(__describe::enumeration::<Self, #context>(__describer, #item));
            }
            let header =
                attrs.header.as_ref().map_or(quote!(()), |header| header.value.to_token_stream());
            quote!(__describe::frames::<Self, #context, #header>(__describer, #item))
        }
    }
}

fn optional(value: Option<impl ToTokens>) -> TokenStream {
    value.map_or(quote!(__describe::None), |value| quote!(__describe::Some(#value)))
}

fn variants(scope: &Scope<'_>, variants: &[Variant<'_>]) -> TokenStream {
    let tagged =
        tags::numbered(variants).map(|(tag, variant)| (quote!(__describe::Some(#tag)), variant));
    let keep_alive = variants
        .iter()
        .filter(|variant| variant.is_keep_alive())
        .map(|variant| (quote!(__describe::Some(__describe::KEEP_ALIVE_ID)), variant));
    let other = variants
        .iter()
        .filter(|variant| variant.is_other())
        .map(|variant| (quote!(__describe::None), variant));
    let described = tagged.chain(keep_alive).chain(other).map(|(id, variant)| {
        let name = variant.attrs.name.as_ref().map_or(variant.name(), |name| name.value.value());
        let (docs, fields) = (&variant.attrs.docs, Fields::new(scope, &variant.fields).describe());
        let is_extensible = scope.container.is_extensible(variant);
        quote! {
            __describe::Variant {
                name: #name,
                docs: &[#(#docs),*],
                id: #id,
                is_extensible: #is_extensible,
                fields: #fields,
            }
        }
    });
    quote!(__describe::all([#(#described),*]))
}
