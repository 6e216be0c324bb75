//! Generates the impls. Every generated name starts with `__`, and every other name is reached
//! through `__wire`, so that nothing in the user's scope can interfere.

mod describe;
mod doubt;
mod enums;
mod fields;
mod frames;
mod header;
mod impls;
mod methods;
mod structs;
mod tags;
#[cfg(test)]
mod tests;
mod via;

use crate::check;
use crate::errors::Errors;
use crate::keys::Fields;
use crate::model::{Body, Container};
use crate::scope::Scope;
use methods::Methods;
use proc_macro2::TokenStream;
use quote::quote;
use syn::DeriveInput;

pub(crate) fn derive(input: &DeriveInput) -> TokenStream {
    let mut errors = Errors::default();
    let container = Container::new(input, &mut errors);
    let scope = Scope::new(&container);
    check::check(&scope, &mut errors);
    let errors = errors.into_compile_errors();

    let mut methods = match (&container.attrs.via, &container.body) {
        _ if errors.is_some() => {
            Methods { more_impls: frames::placeholders(&container), ..placeholders() }
        }
        (Some(via), _) => via::methods(&scope, &via.value),
        (None, Body::Struct(fields)) => structs::methods(&Fields::new(&scope, fields)),
        (None, Body::Enum(variants)) => enums::methods(&scope, variants),
    };
    let describe = errors.is_none().then(|| {
        let mut body = describe::body(&scope);
        doubt::add_checks(&container, &mut methods, &mut body);
        describe::method(&body)
    });
    let impls = impls::impls(&container, methods, describe);
    let tags = tags::constants(&container);
    let lists = container.field_lists().into_iter().filter(|_| errors.is_none());
    let items: TokenStream = lists.map(|fields| Fields::new(&scope, fields).items()).collect();
    let contexts = scope.contexts.definitions();
    let krate = container.attrs.krate.as_ref().map_or(quote!(::wire_core), |krate| {
        let path = &krate.value;
        quote!(#path)
    });
    quote! {
        #errors
        #[allow(deprecated)]
        const _: () = {
            use #krate::__private as __wire;
            #tags
            #items
            #contexts
            #impls
        };
    }
}

/// Lets a type with a mistake still implement the traits, so that its uses add no more errors.
fn placeholders() -> Methods {
    let never = || Some(quote!(__wire::unreachable!()));
    Methods {
        wire_size: never(),
        encode: never(),
        decode: never(),
        id: never(),
        number: never(),
        extent: never(),
        ..Methods::default()
    }
}
