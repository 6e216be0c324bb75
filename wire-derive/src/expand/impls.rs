//! The impls of `Encode`, `Decode` and the other traits, with their signatures.

use super::methods::{Method, Methods, called, hinted, implement, inlined};
use crate::bounds;
use crate::model::{Body, Container, Field, Role};
use proc_macro2::TokenStream;
use quote::quote;

pub(super) fn impls(
    container: &Container<'_>,
    methods: Methods,
    describe: Option<TokenStream>,
) -> TokenStream {
    let de = bounds::input_lifetime(container);
    let c = quote!(<__C: __wire::Context>);
    let depth = quote!(__depth: __wire::Depth);
    let writer = quote!(__writer: &mut __wire::Writer<'_>);
    let reader = quote!(__reader: &mut __wire::Reader<#de, '_>);
    let tag = quote!(__tag: __wire::i64, __start: __wire::Mark);
    let facts = quote!(__wire::Facts<Self>);

    let is_large = container.is_large_enum();
    let (inlined, sizing, envelope): (Method, Method, Method) =
        if is_large { (called, called, hinted) } else { (inlined, hinted, inlined) };
    let code_size = match methods.plain_enum {
        Some(_) => quote!(__wire::CodeSize::Tiny),
        None if is_large || container.may_be_unsized() => quote!(__wire::CodeSize::Long),
        None => quote!(__wire::CodeSize::of::<Self>()),
    };
    // A large enum has one copy of its code, wherever it is used.
    let once = |is_it: TokenStream, call: TokenStream, body: Option<TokenStream>| match is_large {
        true => body.map(|body| quote!(if const { #is_it } { #body } else { #call })),
        false => body,
    };
    let write = |method: TokenStream, argument: TokenStream, body: Option<TokenStream>| {
        let call = quote!(<Self as __wire::Encode>::#method::<__C::NoLoop>(self, #argument));
        once(quote!(!__C::IN_LOOP), call, body)
    };
    let read = |method: TokenStream, arguments: TokenStream, body: Option<TokenStream>| {
        let call = quote!(<Self as __wire::Decode<#de>>::#method::<__wire::Compact<__C::Root>>(#arguments));
        once(quote!(__C::IS_COMPACT || !__wire::has_tags::<__C>()), call, body)
    };
    let methods = Methods {
        body_size: write(quote!(__body_size), quote!(__depth), methods.body_size),
        encode_body: write(quote!(__encode_body), quote!(__writer), methods.encode_body),
        decode_body: read(
            quote!(__decode_body),
            quote!(__reader, __tag, __start),
            methods.decode_body,
        ),
        decode_into: read(quote!(decode_into), quote!(self, __reader), methods.decode_into),
        ..methods
    };
    let via = methods.via.as_ref();
    let encode = [
        Some(quote!(
            const __OWN_SHAPE: __wire::Shape = __wire::Shape::Derived;
            const __WRITE_CODE: __wire::CodeSize = #code_size;
        )),
        via.map(
            |via| quote!(const __WRITES: __wire::Primitive = <#via as __wire::Encode>::__WRITES;),
        ),
        schema_names(container),
        methods.shape.map(|shape| quote!(const __SHAPE: __wire::Shape = #shape;)),
        hinted(quote!(__writes_null #c() -> __wire::Null), methods.writes_null),
        hinted(quote!(__tag(&self) -> __wire::i64), methods.tag),
        hinted(quote!(wire_size #c(&self, #depth) -> __wire::usize), methods.wire_size),
        envelope(quote!(encode #c(&self, #writer) -> __wire::Result), methods.encode),
        hinted(quote!(__write_facts #c() -> #facts), methods.encode_facts),
        sizing(quote!(__body_size #c(&self, #depth) -> __wire::usize), methods.body_size),
        inlined(quote!(__encode_body #c(&self, #writer) -> __wire::Result), methods.encode_body),
        describe,
    ];
    let decode = [
        methods.plain_enum.as_ref().map(|_| quote!(const __READ_CODE: __wire::CodeSize = #code_size;)),
        via.map(|via| quote!(const __READS: __wire::Primitive = <#via as __wire::Decode<#de>>::__READS;)),
        hinted(quote!(__reads_null #c() -> __wire::Null), methods.reads_null),
        envelope(quote!(decode #c(#reader) -> __wire::Result<Self>), methods.decode),
        inlined(quote!(decode_into #c(&mut self, #reader) -> __wire::Result), methods.decode_into),
        hinted(quote!(__read_facts #c() -> #facts), methods.decode_facts),
        inlined(quote!(__decode_body #c(#reader, #tag) -> __wire::Result<Self>), methods.decode_body),
    ];
    let message = [
        methods.has_length.map(|value| quote!(const __HAS_LENGTH: __wire::bool = #value;)),
        methods
            .known_messages
            .map(|all| quote!(const __KNOWN: &'static [__wire::framed::Known] = #all;)),
        hinted(quote!(id(&self) -> __wire::i64), methods.id),
        hinted(quote!(__number #c(__id: __wire::i64) -> __wire::i128), methods.number),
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
    if let Some(tag) = methods.exact_tag {
        let signature =
            quote!(__other_tag(&self, __stated: __wire::i128) -> __wire::Option<__wire::i128>);
        let body =
            quote!(__wire::Option::filter(__wire::Some(#tag), |__found| *__found != __stated));
        let (name, method) = (quote!(untagged::HoldsEnums), hinted(signature, Some(body)));
        impls.extend(implement(container, name, &bounds::for_encode(container), &[method]));
    }
    impls.extend(methods.more_impls);
    impls
}

/// The fields of a struct that an expression in another type cannot take by their own names.
fn schema_names(container: &Container<'_>) -> Option<TokenStream> {
    let Body::Struct(fields) = &container.body else { return None };
    let entry = |field: &Field<'_>| {
        let (own, described) = (field.name(), field.described_name());
        match field.role == Role::Value && field.attrs.via.is_none() {
            true => (own != described).then(|| quote!((#own, __wire::Some(#described)))),
            false => Some(quote!((#own, __wire::None))),
        }
    };
    let entries: Vec<TokenStream> = fields.iter().filter_map(entry).collect();
    (!entries.is_empty()).then(|| quote! {
        const __SCHEMA_NAMES: &'static [(&'static __wire::str, __wire::Option<&'static __wire::str>)] = &[#(#entries),*];
    })
}
