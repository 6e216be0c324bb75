//! An enum's tags, as constants that the compiler evaluates and checks.

use crate::model::{Body, Container, Variant};
use crate::tokens::{assert_at, is_untyped, replace_self};
use proc_macro2::{Ident, Literal, TokenStream};
use quote::{ToTokens, format_ident, quote};
use syn::Expr;

/// Each variant that has a tag, with the name of the constant that has its 64 bits. A keep-alive is last.
pub(super) fn named<'a, 'b>(
    variants: &'a [Variant<'b>],
) -> impl Iterator<Item = (Ident, &'a Variant<'b>)> {
    let keep_alive = variants.iter().filter(|variant| variant.is_keep_alive());
    let all = numbered(variants).map(|(_, variant)| variant).chain(keep_alive);
    all.enumerate().map(|(index, variant)| (format_ident!("__TAG{index}"), variant))
}

/// Each variant whose tag travels, with the name of the constant that has its exact number.
pub(super) fn numbered<'a, 'b>(
    variants: &'a [Variant<'b>],
) -> impl Iterator<Item = (Ident, &'a Variant<'b>)> {
    let tagged = variants.iter().filter(|variant| !variant.is_other() && !variant.is_keep_alive());
    tagged.enumerate().map(|(index, variant)| (name(index), variant))
}

fn name(index: usize) -> Ident {
    format_ident!("__NUMBER{index}")
}

/// The pattern of the `other` variant, and the `i128` that it then keeps.
pub(super) fn kept_by(other: &Variant<'_>) -> (TokenStream, TokenStream) {
    let (path, member, ty) = (other.path(), &other.fields[0].member, other.fields[0].ty);
    (
        quote!(#path { #member: __kept, .. }),
        quote!(<#ty as __wire::Into<__wire::i128>>::into(__kept)),
    )
}

/// A statement that checks what `other` keeps, before it is written in this `envelope`.
pub(super) fn check_other(
    other: &Variant<'_>,
    envelope: &TokenStream,
    arguments: &TokenStream,
) -> TokenStream {
    let (pattern, kept) = kept_by(other);
    quote! {
        if let #pattern = *self {
            #envelope::check_other::<#arguments>(__writer, __TAGS, #kept)?;
        }
    }
}

pub(super) fn constants(container: &Container<'_>) -> Option<TokenStream> {
    let (Body::Enum(variants), None) = (&container.body, &container.attrs.via) else {
        return None;
    };
    let names: Vec<Ident> = numbered(variants).map(|(name, _)| name).collect();
    let tagged = || numbered(variants).map(|(_, variant)| variant).enumerate();
    // Counted from the last written tag: a chain of constants would meet the compiler's depth limit.
    let mut last_written = None;
    let values =
        tagged().map(|(index, variant)| match (written_value(container, variant), last_written) {
            (Some(value), _) => {
                last_written = Some(index);
                value
            }
            (None, Some(base)) => {
                let (base, step) = (name(base), Literal::usize_unsuffixed(index - base));
                quote!(#base + #step)
            }
            (None, None) => Literal::usize_unsuffixed(index).into_token_stream(),
        });
    let checks = tagged().map(|(index, variant)| checks(container, index, variant));
    let bits = named(variants).enumerate().map(|(index, (tag, _))| match names.get(index) {
        Some(number) => quote!(const #tag: __wire::i64 = #number as __wire::i64;),
        None => quote!(const #tag: __wire::i64 = __wire::framed::KEEP_ALIVE;),
    });
    Some(quote! {
        #(const #names: __wire::i128 = #values;)*
        #(#bits)*
        const __TAGS: __wire::Tags = __wire::Tags::new(&[#(#names),*]);
        #(#checks)*
    })
}

fn written_value(container: &Container<'_>, variant: &Variant<'_>) -> Option<TokenStream> {
    // Each is evaluated in a type in which `1 << 31` and `!0` mean what their writer expects.
    let written = match &variant.attrs.id {
        Some(id) if is_untyped(id.value.to_token_stream()) => {
            let id = &id.value;
            return Some(quote!(__wire::Tags::clamp(#id)));
        }
        Some(id) => id.value.to_token_stream(),
        None => {
            let discriminant = variant.discriminant?;
            let repr =
                container.repr.as_ref().map_or(quote!(__wire::isize), Ident::to_token_stream);
            quote!(__wire::identity::<#repr>(#discriminant))
        }
    };
    let written = replace_self(written, container.ident);
    Some(quote!(__wire::Tags::clamp((#written) as __wire::i128)))
}

fn checks(container: &Container<'_>, index: usize, variant: &Variant<'_>) -> TokenStream {
    let written: Option<&Expr> =
        variant.attrs.id.as_ref().map(|id| &id.value).or(variant.discriminant);
    let tokens = written.map_or(variant.ident.to_token_stream(), Expr::to_token_stream);
    let name = variant.name();
    let (fits, too_wide) = match container.attrs.tag.as_ref().map(|tag| tag.value) {
        Some(width) => (
            quote!(__TAGS.fits(#index, #width)),
            format!(
                "the tag of `{name}` does not fit the enum's `tag`: widen that, or give it another `id`"
            ),
        ),
        None if container.attrs.header.is_some() => {
            let header = container.attrs.header.as_ref().map(|header| &header.value);
            (
                quote!(__TAGS.is_among(#index, <#header as __wire::Header>::IDS)),
                format!(
                    "the id of `{name}` does not fit the header's `frame_id`: widen that, or give it another `id`"
                ),
            )
        }
        None => (
            quote!(__TAGS.fits(#index, __wire::Width::I32) || __TAGS.fits(#index, __wire::Width::U32)),
            format!(
                "the tag of `{name}` does not fit 32 bits: give it another `id`, or use `tag = u64` or a header struct"
            ),
        ),
    };
    let repeated = format!("`{name}` has the tag of an earlier variant: give it its own `id`");
    let mut checks = assert_at(&tokens, fits, too_wide);
    checks.extend((index > 0).then(|| assert_at(&tokens, quote!(__TAGS.is_new(#index)), repeated)));
    checks
}
