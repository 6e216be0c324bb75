//! The code for a list of fields. It is the same in a struct and in a variant.
//!
//! A field's keys lie around its value in layers. From the outside in, they are `default`, `when`,
//! `magic` and `pad`, and `size`. `describe/fields.rs` in `wire-core` has the same for the tools.

mod describe;
mod header;
mod read;
mod shape;
mod size;
mod write;

pub(super) use shape::keyed as keyed_shape;

use super::{Scope, bits};
use crate::attr::{Condition, Size, Source, Test, is_string_literal};
use crate::model::Field;
use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{BinOp, Expr};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Direction {
    Encode,
    Decode,
}

/// Gives the place of a field, such as `self.name`, from its index.
pub(super) type Places<'a> = &'a dyn Fn(usize) -> TokenStream;

/// One field, among its neighbours.
#[derive(Clone, Copy)]
struct Step<'a> {
    scope: &'a Scope<'a>,
    fields: &'a [Field<'a>],
    at: usize,
    field: &'a Field<'a>,
}

impl Scope<'_> {
    fn steps<'a>(&'a self, fields: &'a [Field<'a>]) -> impl Iterator<Item = Step<'a>> {
        fields.iter().enumerate().map(move |(at, field)| Step { scope: self, fields, at, field })
    }

    /// Leaves out the fields that take no bytes: those that are skipped, or keep an unknown tag.
    fn sent<'a>(&'a self, fields: &'a [Field<'a>]) -> impl Iterator<Item = Step<'a>> {
        self.steps(fields).filter(|step| step.field.is_on_wire())
    }

    pub(super) fn context(&self, field: &Field<'_>) -> TokenStream {
        self.contexts.of_field(&self.container.attrs, field)
    }

    /// The facts of `ty` under `context`.
    pub(super) fn facts(
        &self,
        direction: Direction,
        ty: &impl ToTokens,
        context: &TokenStream,
    ) -> TokenStream {
        let decode = &self.decode;
        match direction {
            Direction::Encode => quote!(<#ty as __wire::Encode>::encode_facts::<#context>()),
            Direction::Decode => quote!(<#ty as #decode>::decode_facts::<#context>()),
        }
    }
}

impl<'a> Step<'a> {
    fn context(self) -> TokenStream {
        self.scope.context(self.field)
    }

    /// The type of its value: with `when`, that inside the option.
    fn ty(self) -> TokenStream {
        let ty = self.field.wire_type();
        match self.field.attrs.when {
            Some(_) => quote!(<#ty as __wire::Optional>::Item),
            None => ty.to_token_stream(),
        }
    }

    /// Its place in a group of `bits`.
    fn bit_place(self) -> Option<TokenStream> {
        self.field.bit_run.map(bits::place)
    }

    fn magic(self) -> Option<TokenStream> {
        self.field.attrs.magic.as_ref().map(|magic| super::magic::bytes(&magic.value))
    }

    fn pad(self) -> Option<TokenStream> {
        self.field.attrs.pad.as_ref().map(|pad| constant(&quote!(__wire::usize), &pad.value))
    }

    fn size_key(self) -> Option<TokenStream> {
        let Size { prefix, plus } = &self.field.attrs.size.as_ref()?.value;
        let plus = plus.as_ref().map_or(quote!(0), |plus| constant(&quote!(__wire::usize), plus));
        Some(quote!(__wire::sized::SizeKey(#prefix, #plus)))
    }

    /// Its value when it is skipped or missing.
    fn default(self) -> TokenStream {
        let ty = self.field.ty;
        match self.field.default_value() {
            None => quote!(<#ty as __wire::Default>::default()),
            Some(text) if is_string_literal(text) => {
                quote_spanned!(at(text)=> __wire::Into::<#ty>::into(#text))
            }
            Some(value) => quote!(__wire::identity::<#ty>(#value)),
        }
    }

    /// A reference to what the field at `place` travels as.
    fn wire_value(self, place: &TokenStream) -> TokenStream {
        let (ty, via) = (self.field.ty, self.field.wire_type());
        match self.field.attrs.via {
            Some(_) => quote!(&__wire::via::of::<#ty, #via>(&#place)),
            None => quote!(&#place),
        }
    }

    fn source(self, source: &Source) -> Self {
        let found = self.scope.steps(self.fields).find(|step| step.field.name() == source.name);
        found.expect("the names were checked")
    }

    /// Calls the function of `links` that makes a number of the field `source`.
    fn number(self, function: TokenStream, source: &Source, place: Places<'_>) -> TokenStream {
        let earlier = self.source(source);
        let (ty, value) = (earlier.field.wire_type(), earlier.wire_value(&place(earlier.at)));
        // A field of the wrong type is reported at its name in the key.
        let argument = quote_spanned!(at(source)=> __wire::identity::<&#ty>(#value));
        quote!(__wire::links::#function(#argument))
    }

    /// The count or length that `from` names.
    fn given(self, place: Places<'_>) -> Option<TokenStream> {
        self.field.length_source().map(|source| self.number(quote!(integer), source, place))
    }

    /// Whether the condition of `when` holds.
    fn holds(self, place: Places<'_>) -> Option<TokenStream> {
        let Condition { source, test } = self.field.condition()?;
        let number = |function: TokenStream| self.number(function, source, place);
        Some(match test {
            Test::Is(true) => number(quote!(truth)),
            Test::Is(false) => [quote!(!), number(quote!(truth))].into_iter().collect(),
            Test::With(op, value) => {
                let is_equality = matches!(op, BinOp::Eq(_) | BinOp::Ne(_));
                let left = number(if is_equality { quote!(discrete) } else { quote!(integer) });
                let right = self.compared(source, value);
                match op {
                    BinOp::BitAnd(_) => quote!((#left & #right) != 0),
                    _ => quote!(#left #op #right),
                }
            }
        })
    }

    /// The constant that the field `source` is compared with, as a number. It has that field's type,
    /// so the compiler refuses one that does not fit.
    fn compared(self, source: &Source, value: &Expr) -> TokenStream {
        let value = constant(self.source(source).field.wire_type(), value);
        let argument = quote_spanned!(at(source)=> &#value);
        quote!(__wire::links::discrete(#argument))
    }
}

/// `value` as a `ty`, which must be known at compile time.
pub(super) fn constant(ty: &impl ToTokens, value: &Expr) -> TokenStream {
    quote!((const { __wire::identity::<#ty>(#value) }))
}

/// Points at the user's tokens, yet counts as generated, so that the user's lints pass over it.
pub(super) fn at(tokens: &impl Spanned) -> Span {
    Span::call_site().located_at(tokens.span())
}

/// Declares the group of `bits`, if the fields need one.
fn bit_group(fields: &[Field<'_>]) -> Option<TokenStream> {
    let has_bits = fields.iter().any(|field| field.bit_run.is_some());
    has_bits.then(|| quote!(let mut __bits = __wire::bits::Group::EMPTY;))
}
