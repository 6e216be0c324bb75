//! Generates the impls. Every generated name starts with `__`, and every other name is reached
//! through `__wire`, so that nothing in the user's scope can interfere.

mod bits;
mod contexts;
mod describe;
mod doubt;
mod enums;
mod format_keys;
mod frames;
mod idle_keys;
mod magic;
mod sized;
mod steps;
mod structs;
mod tags;
#[cfg(test)]
mod tests;
mod via;

use crate::errors::Errors;
use crate::model::{Container, Shape};
use crate::{bounds, check};
use contexts::Contexts;
use proc_macro2::TokenStream;
use quote::quote;
use syn::{DeriveInput, Generics, Lifetime};

/// The bodies of the methods of the impls. Those that are `None` keep the trait's default.
#[derive(Default)]
struct Methods {
    shape: Option<TokenStream>,
    tag: Option<TokenStream>,
    writes_null: Option<TokenStream>,
    reads_null: Option<TokenStream>,
    wire_size: Option<TokenStream>,
    encode: Option<TokenStream>,
    encode_facts: Option<TokenStream>,
    body_size: Option<TokenStream>,
    encode_body: Option<TokenStream>,
    decode: Option<TokenStream>,
    decode_into: Option<TokenStream>,
    decode_facts: Option<TokenStream>,
    decode_body: Option<TokenStream>,
    id: Option<TokenStream>,
    extent: Option<TokenStream>,
    has_length: Option<TokenStream>,
    known_messages: Option<TokenStream>,
    /// The items of that impl, for an enum that travels as just its tag.
    plain_enum: Option<TokenStream>,
    /// Impls that only a header, or an enum that names one, has.
    more_impls: Option<TokenStream>,
    /// The type that the whole value travels as, if it has one.
    via: Option<syn::Type>,
}

/// What generating any part of the impls needs.
struct Scope<'a> {
    container: &'a Container<'a>,
    contexts: Contexts,
    /// `Decode`, with the input's lifetime.
    decode: TokenStream,
}

pub(crate) fn derive(input: &DeriveInput) -> TokenStream {
    let mut errors = Errors::default();
    let container = Container::new(input, &mut errors);
    check::check(&container, &mut errors);
    let errors = errors.into_compile_errors();

    let input_lifetime = bounds::input_lifetime(&container);
    let decode = quote!(__wire::Decode<#input_lifetime>);
    let scope = Scope { container: &container, contexts: Contexts::default(), decode };
    let mut methods = match (&container.attrs.via, &container.shape) {
        _ if errors.is_some() => {
            Methods { more_impls: frames::placeholders(&container), ..placeholders() }
        }
        (Some(via), _) => via::methods(&scope, &via.value),
        (None, Shape::Struct(fields)) => structs::methods(&scope, fields),
        (None, Shape::Enum(variants)) => enums::methods(&scope, variants),
    };
    let describe = errors.is_none().then(|| {
        let mut body = describe::body(&scope);
        doubt::add_checks(&container, &mut methods, &mut body);
        describe::method(&body)
    });
    let impls = impls(&container, &input_lifetime, methods, describe);
    let tags = tags::constants(&container);
    let constants = errors.is_none().then(|| {
        [bits::constants, sized::size_checks, idle_keys::checks].map(|items| items(&container))
    });
    let constants = constants.into_iter().flatten();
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
            #(#constants)*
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
        extent: never(),
        ..Methods::default()
    }
}

fn impls(
    container: &Container<'_>,
    de: &Lifetime,
    methods: Methods,
    describe: Option<TokenStream>,
) -> TokenStream {
    let c = quote!(<__C: __wire::Context>);
    let depth = quote!(__depth: __wire::Depth);
    let writer = quote!(__writer: &mut __wire::Writer<'_>);
    let reader = quote!(__reader: &mut __wire::Reader<#de, '_>);
    let tag = quote!(__tag: __wire::i64, __start: __wire::Mark);
    let facts = quote!(__wire::Facts<Self>);

    let is_large = container.is_large_enum();
    let (inlined, sizing): (Method, Method) =
        if is_large { (called, called) } else { (inlined, hinted) };
    let may_be_unsized =
        container.attrs.write_only.is_some() || container.generics.type_params().next().is_some();
    let code_size = match methods.plain_enum {
        Some(_) => quote!(__wire::CodeSize::Tiny),
        None if is_large || may_be_unsized => quote!(__wire::CodeSize::Long),
        None => quote!(__wire::CodeSize::of::<Self>()),
    };
    // A large enum has one copy of its code, even if it is also an item of a list.
    let once = |call: TokenStream, body: Option<TokenStream>| match is_large {
        true => body.map(|body| quote!(if const { __C::IN_LOOP } { #call } else { #body })),
        false => body,
    };
    let (encode, decode) =
        (quote!(<Self as __wire::Encode>), quote!(<Self as __wire::Decode<#de>>));
    let methods = Methods {
        wire_size: once(
            quote!(#encode::wire_size::<__C::NoLoop>(self, __depth)),
            methods.wire_size,
        ),
        encode: once(quote!(#encode::encode::<__C::NoLoop>(self, __writer)), methods.encode),
        decode: once(quote!(#decode::decode::<__C::NoLoop>(__reader)), methods.decode),
        decode_into: once(
            quote!(#decode::decode_into::<__C::NoLoop>(self, __reader)),
            methods.decode_into,
        ),
        ..methods
    };
    let via = methods.via.as_ref();
    let encode = [
        Some(quote!(
            const __REACH: __wire::Reach = __wire::Reach::NONE;
            const __WRITE_CODE: __wire::CodeSize = #code_size;
        )),
        via.map(
            |via| quote!(const __WRITES: __wire::Primitive = <#via as __wire::Encode>::__WRITES;),
        ),
        methods.shape.map(|shape| quote!(const __SHAPE: __wire::Shape = #shape;)),
        hinted(quote!(__writes_null #c() -> __wire::Null), methods.writes_null),
        hinted(quote!(__tag(&self) -> __wire::i64), methods.tag),
        hinted(quote!(wire_size #c(&self, #depth) -> __wire::usize), methods.wire_size),
        inlined(quote!(encode #c(&self, #writer) -> __wire::Result), methods.encode),
        hinted(quote!(encode_facts #c() -> #facts), methods.encode_facts),
        sizing(quote!(body_size #c(&self, #depth) -> __wire::usize), methods.body_size),
        inlined(quote!(encode_body #c(&self, #writer) -> __wire::Result), methods.encode_body),
        describe,
    ];
    let decode = [
        methods.plain_enum.as_ref().map(|_| quote!(const __READ_CODE: __wire::CodeSize = #code_size;)),
        via.map(|via| quote!(const __READS: __wire::Primitive = <#via as __wire::Decode<#de>>::__READS;)),
        hinted(quote!(__reads_null #c() -> __wire::Null), methods.reads_null),
        inlined(quote!(decode #c(#reader) -> __wire::Result<Self>), methods.decode),
        inlined(quote!(decode_into #c(&mut self, #reader) -> __wire::Result), methods.decode_into),
        hinted(quote!(decode_facts #c() -> #facts), methods.decode_facts),
        inlined(quote!(decode_body #c(#reader, #tag) -> __wire::Result<Self>), methods.decode_body),
    ];
    let message = [
        methods.has_length.map(|value| quote!(const __HAS_LENGTH: __wire::bool = #value;)),
        methods
            .known_messages
            .map(|all| quote!(const __KNOWN: &'static [__wire::framed::Known] = #all;)),
        hinted(quote!(id(&self) -> __wire::i64), methods.id),
        hinted(
            quote!(__extent #c(__reader: &mut __wire::Reader<'_, '_>) -> __wire::Result<__wire::framed::Extent>),
            methods.extent,
        ),
    ];

    let mut impls = implement(container, quote!(Encode), &bounds::for_encode(container), &encode);
    if container.attrs.write_only.is_none() {
        impls.extend(implement(
            container,
            quote!(Decode<#de>),
            &bounds::for_decode(container),
            &decode,
        ));
    }
    if methods.plain_enum.is_some() {
        impls.extend(implement(
            container,
            quote!(PlainEnum),
            container.generics,
            &[methods.plain_enum],
        ));
    }
    if container.attrs.framed.is_some() {
        impls.extend(implement(container, quote!(Message), container.generics, &message));
    }
    impls.extend(methods.more_impls);
    impls
}

fn implement(
    container: &Container<'_>,
    name: TokenStream,
    generics: &Generics,
    methods: &[Option<TokenStream>],
) -> TokenStream {
    let ident = container.ident;
    let (params, _, where_clause) = generics.split_for_impl();
    let (_, arguments, _) = container.generics.split_for_impl();
    quote! {
        #[automatically_derived]
        impl #params __wire::#name for #ident #arguments #where_clause {
            #(#methods)*
        }
    }
}

/// Makes a method from its signature and body, if it has one.
type Method = fn(TokenStream, Option<TokenStream>) -> Option<TokenStream>;

fn called(signature: TokenStream, body: Option<TokenStream>) -> Option<TokenStream> {
    body.map(|body| quote!(#[inline(never)] fn #signature { #body }))
}

fn hinted(signature: TokenStream, body: Option<TokenStream>) -> Option<TokenStream> {
    body.map(|body| quote!(#[inline] fn #signature { #body }))
}

/// A method that must end up inside its collection's loop. Not in a debug build, where that would
/// only cost compile time and stack.
fn inlined(signature: TokenStream, body: Option<TokenStream>) -> Option<TokenStream> {
    body.map(
        |body| quote!(#[cfg_attr(not(debug_assertions), inline(always))] fn #signature { #body }),
    )
}
