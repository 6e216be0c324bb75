//! The code that puts a header around the fields of a framed enum.

use super::methods::{hinted, implement};
use crate::model::{Container, Variant};
use crate::scope::Scope;
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

pub(super) struct Frames {
    /// The header struct, or `()` for the dialect's header.
    pub(super) header: TokenStream,
    /// The context and the header, as the functions of `framed` take them.
    pub(super) arguments: TokenStream,
    context: TokenStream,
    /// A statement that checks the id of `other`, which is in `__tag`.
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
        let check_other = other.map(|Variant { ident, .. }| {
            quote! {
                if let Self::#ident { .. } = self {
                    __wire::framed::check_other::<#arguments>(__writer, __TAGS, __tag)?;
                }
            }
        });
        Self { header, arguments, context: context.clone(), check_other }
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
        let Self { header, context, .. } = self;
        let read = quote! {
            __wire::Ok(__wire::attempt!(<#header as __wire::Header>::read::<#context>(__reader)).0)
        };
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

/// Lets a header or an enum with a mistake still be used as one, so that its uses add no more errors.
pub(super) fn placeholders(container: &Container<'_>) -> Option<TokenStream> {
    if container.is_header {
        let items = [Some(quote!(__wire::header_placeholders!();))];
        return container
            .generics
            .params
            .is_empty()
            .then(|| implement(container, quote!(Header), container.generics, &items));
    }
    container.attrs.framed.as_ref()?;
    has_header(container, [(); 3].map(|()| quote!(__wire::unreachable!())))
}
