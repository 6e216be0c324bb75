//! The code that puts a header around the fields of a framed enum.

use super::header;
use super::methods::{hinted, implement};
use super::tags::check_other;
use crate::model::{Container, Variant};
use crate::scope::Scope;
use crate::tokens::assert_at;
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

pub(super) struct Frames {
    /// The header struct, or `()` for the dialect's header.
    pub(super) header: TokenStream,
    /// The context and the header, as the functions of `framed` take them.
    pub(super) arguments: TokenStream,
    /// A statement that checks the id of `other`.
    check_other: Option<TokenStream>,
}

impl Frames {
    pub(super) fn new(
        container: &Container<'_>,
        context: &TokenStream,
        other: Option<&Variant<'_>>,
    ) -> Self {
        let header = container
            .attrs
            .header
            .as_ref()
            .map_or(quote!(()), |header| header.value.to_token_stream());
        let arguments = quote!(#context, #header);
        let check_other =
            other.map(|variant| check_other(variant, &quote!(__wire::framed), &arguments));
        Self { header, arguments, check_other }
    }

    fn default_header(&self) -> TokenStream {
        let header = &self.header;
        quote!(&<#header as __wire::Default>::default())
    }

    pub(super) fn wire_size(&self) -> TokenStream {
        self.size(
            &self.default_header(),
            &quote!(<Self as __wire::Encode>::__body_size::<__C>(self, __depth)),
        )
    }

    pub(super) fn encode(&self) -> TokenStream {
        let measure = quote!(|__depth| <Self as __wire::Encode>::__body_size::<__C>(self, __depth));
        let body =
            quote!(|__writer| <Self as __wire::Encode>::__encode_body::<__C>(self, __writer));
        self.write(&self.default_header(), &measure, &body)
    }

    fn size(&self, header: &TokenStream, body: &TokenStream) -> TokenStream {
        let arguments = &self.arguments;
        quote!(__wire::framed::size::<#arguments>(#header, <Self as __wire::Message>::id(self), #body))
    }

    fn write(
        &self,
        header: &TokenStream,
        measure: &TokenStream,
        body: &TokenStream,
    ) -> TokenStream {
        let Self { arguments, check_other, .. } = self;
        quote! {
            let __tag = <Self as __wire::Message>::id(self);
            #check_other
            __wire::framed::write::<#arguments>(__writer, #header, (__TAGS, __tag), #measure, #body)
        }
    }

    /// The `HasHeader` impl, if the header is a struct.
    pub(super) fn has_header(&self, scope: &Scope<'_>) -> Option<TokenStream> {
        let arguments = &self.arguments;
        let read = quote!(__wire::framed::kept_header::<#arguments>(__reader));
        let size = self.size(&quote!(__header), &quote!(__body));
        has_header(
            scope.container,
            [read, size, self.write(&quote!(__header), &quote!(__measure), &quote!(__body))],
        )
    }
}

fn has_header(
    container: &Container<'_>,
    [read, size, write]: [TokenStream; 3],
) -> Option<TokenStream> {
    let (header, c) = (&container.attrs.header.as_ref()?.value, quote!(<__C: __wire::Context>));
    let items = [
        Some(quote!(type Header = #header;)),
        hinted(
            quote!(__read_header #c(__reader: &mut __wire::Reader<'_, '_>) -> __wire::Result<#header>),
            Some(read),
        ),
        hinted(
            quote!(__frame_size #c(&self, __header: &#header, __body: __wire::usize) -> __wire::usize),
            Some(size),
        ),
        hinted(
            quote! {
                __write_frame #c(
                    &self,
                    __header: &#header,
                    __writer: &mut __wire::Writer<'_>,
                    __measure: impl __wire::FnOnce(__wire::Depth) -> __wire::usize,
                    __body: impl __wire::FnOnce(&mut __wire::Writer<'_>) -> __wire::Result,
                ) -> __wire::Result
            },
            Some(write),
        ),
    ];
    Some(implement(container, quote!(HasHeader), container.generics, &items))
}

/// Makes the compiler check that the messages suit their header struct.
pub(super) fn header_checks(container: &Container<'_>) -> Option<TokenStream> {
    let header = &container.attrs.header.as_ref()?.value;
    let has = |constant: TokenStream| quote!(<#header as __wire::Header>::#constant);
    let (has_id, has_keep_alive) = (has(quote!(HAS_ID)), has(quote!(HAS_KEEP_ALIVE)));
    let variants = container.variants();
    let mut checks = match variants.iter().find_map(|variant| variant.attrs.keep_alive.as_ref()) {
        Some(key) => {
            let message =
                "the header has no keep-alive: add `keep_alive` to its `frame_length` field";
            assert_at(key, has_keep_alive, message.into())
        }
        None => {
            let message =
                "this header has a keep-alive: use an enum, and mark a variant `keep_alive`";
            assert_at(header, quote!(!#has_keep_alive), message.into())
        }
    };
    if container.is_framed_struct() {
        let message = "a framed struct has no id: remove the header's `frame_id`, or use an enum";
        checks.extend(assert_at(header, quote!(!#has_id), message.into()));
    }
    if let Some(key) = variants.iter().find_map(|variant| variant.attrs.other.as_ref()) {
        let message = "the header has no `frame_id`, so no id is unknown: remove this variant";
        checks.extend(assert_at(key, has_id, message.into()));
    }
    Some(checks)
}

/// Lets a header or an enum with a mistake still be used as one, so that its uses add no more errors.
pub(super) fn placeholders(container: &Container<'_>) -> Option<TokenStream> {
    if container.is_header {
        let items =
            [Some(header::constants(container)), Some(quote!(__wire::header_placeholders!();))];
        return container
            .generics
            .params
            .is_empty()
            .then(|| implement(container, quote!(Header), container.generics, &items));
    }
    container.attrs.framed.as_ref()?;
    has_header(container, [(); 3].map(|()| quote!(__wire::unreachable!())))
}
