//! The values of `count`, `len`, `null` and `size`, which say where something ends.

use super::Source;
use super::values::{Prefix, int_literal, integer, not_one_of, ungrouped, word};
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::parse::{Parse, ParseStream};
use syn::{BinOp, Expr, parse_quote};

#[derive(Clone)]
pub(crate) enum Count {
    Prefix(Prefix),
    Nullable(Prefix),
    None,
    Rest,
    Flagged,
    Until(Box<Expr>),
    /// The bytes, the first one lowest, and their number.
    UntilBytes(u64, usize),
    From(Source),
}

#[derive(Clone)]
pub(crate) enum Len {
    Prefix(Prefix),
    Nullable(Prefix),
    WithNul(Prefix),
    Units(Prefix),
    Nul,
    Nul32,
    Fixed(Box<Expr>),
    Rest,
    From(Source),
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum NullCode {
    Flag,
    MinusOne,
}

#[derive(Clone)]
pub(crate) struct Size {
    pub(crate) prefix: Prefix,
    pub(crate) plus: Option<Expr>,
}

impl Count {
    /// Whether it is a format key, which reaches into the field and may stand on a type.
    pub(crate) fn is_prefix(&self) -> bool {
        matches!(self, Self::Prefix(_) | Self::Nullable(_))
    }

    pub(crate) fn can_be_minus_one(&self) -> bool {
        matches!(self, Self::Prefix(prefix) if prefix.is_signed())
    }

    fn until(end: &Expr) -> syn::Result<Self> {
        match ungrouped(end) {
            Expr::Lit(syn::ExprLit { lit: syn::Lit::ByteStr(bytes), .. }) => {
                let bytes = bytes.value();
                if !(1..=size_of::<u64>()).contains(&bytes.len()) {
                    return Err(syn::Error::new_spanned(end, "a terminator has from 1 to 8 bytes"));
                }
                let word = bytes.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte));
                Ok(Self::UntilBytes(word, bytes.len()))
            }
            _ if super::is_string_literal(end) => {
                Err(syn::Error::new_spanned(end, "expected bytes: write `b` before the quotes"))
            }
            _ => Ok(Self::Until(Box::new(end.clone()))),
        }
    }
}

impl Len {
    /// Whether it is a format key, which reaches into the field and may stand on a type.
    pub(crate) fn is_format(&self) -> bool {
        !matches!(self, Self::Rest | Self::From(..))
    }

    pub(crate) fn can_be_minus_one(&self) -> bool {
        matches!(self, Self::Prefix(prefix) | Self::WithNul(prefix) | Self::Units(prefix) if prefix.is_signed())
    }
}

impl Parse for NullCode {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        let value: Expr = input.parse()?;
        match ungrouped(&value) {
            Expr::Unary(syn::ExprUnary { op: syn::UnOp::Neg(_), expr, .. })
                if int_literal(expr) == Some(1) =>
            {
                Ok(Self::MinusOne)
            }
            _ if word(&value) == "flag" => Ok(Self::Flag),
            _ => Err(syn::Error::new_spanned(
                value,
                "expected `-1` or `flag`; if 0 means null, write the prefix as in `len = u16 + 1`",
            )),
        }
    }
}

impl ToTokens for NullCode {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        tokens.extend(match self {
            Self::Flag => quote!(__wire::NullCode::Flag),
            Self::MinusOne => quote!(__wire::NullCode::MinusOne),
        });
    }
}

impl Parse for Count {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        let value: Expr = input.parse()?;
        if let Some((prefix, added)) = prefix_plus(&value) {
            return match int_literal(&added) {
                Some(1) => Ok(Self::Nullable(prefix)),
                _ => Err(syn::Error::new_spanned(added, "a count can add only 1, as in `u16 + 1`")),
            };
        }
        let others = ["none", "rest", "flagged", "until(BYTE)", "until(b\"bytes\")", "from(field)"];
        match (&word(&value)[..], call(&value)) {
            ("none", _) => Ok(Self::None),
            ("rest", _) => Ok(Self::Rest),
            ("flagged", _) => Ok(Self::Flagged),
            (_, Some((name, end))) if name == "until" => Self::until(end),
            (_, Some((name, field))) if name == "from" => Ok(Self::From(Source::of(field))),
            (word, _) => Prefix::from_word(word)
                .map(Self::Prefix)
                .ok_or_else(|| not_one_of(&value, Prefix::WORDS, &others)),
        }
    }
}

impl Parse for Len {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        let value = integer(input)?;
        if let Some((prefix, added)) = prefix_plus(&value) {
            let message = "a length can add only 1 or `nul`, as in `u16 + 1` and `u16 + nul`";
            return match int_literal(&added) {
                Some(1) => Ok(Self::Nullable(prefix)),
                _ if word(&added) == "nul" => Ok(Self::WithNul(prefix)),
                _ => Err(syn::Error::new_spanned(added, message)),
            };
        }
        // Constants are upper case, so this is a word, rightly spelled or not.
        let is_word = |value: &Expr| word(value).starts_with(char::is_lowercase);
        let prefix = |value: &Expr, others: &[&str]| {
            Prefix::from_word(&word(value)).ok_or_else(|| not_one_of(value, Prefix::WORDS, others))
        };
        let others = ["nul", "nul32", "rest", "units(PREFIX)", "from(field)", "or a size in bytes"];
        match (&word(&value)[..], call(&value)) {
            ("nul", _) => Ok(Self::Nul),
            ("nul32", _) => Ok(Self::Nul32),
            ("rest", _) => Ok(Self::Rest),
            (_, Some((name, field))) if name == "from" => Ok(Self::From(Source::of(field))),
            (_, Some((name, inner))) if name == "units" && is_word(inner) => {
                prefix(inner, &[]).map(Self::Units)
            }
            _ if is_word(&value) => prefix(&value, &others).map(Self::Prefix),
            _ => Ok(Self::Fixed(Box::new(value))),
        }
    }
}

impl Parse for Size {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        let value: Expr = input.parse()?;
        match (prefix_plus(&value), Prefix::from_word(&word(&value))) {
            (Some((prefix, added)), _) => Ok(Self { prefix, plus: Some(added) }),
            (None, Some(prefix)) => Ok(Self { prefix, plus: None }),
            (None, None) => Err(not_one_of(&value, Prefix::WORDS, &["or one of those `+ N`"])),
        }
    }
}

/// The `tag` of a field.
#[derive(Clone)]
pub(crate) struct TagFrom(pub(crate) Source);

impl Parse for TagFrom {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        let value: Expr = input.parse()?;
        let message = "on a field, write `tag = from(field)`; the size of a tag goes on its enum";
        match call(&value) {
            Some((name, field)) if name == "from" => Ok(Self(Source::of(field))),
            _ => Err(syn::Error::new_spanned(value, message)),
        }
    }
}

/// Takes `u16 + A + B` apart, as `u16` and `A + B`.
fn prefix_plus(value: &Expr) -> Option<(Prefix, Expr)> {
    let Expr::Binary(syn::ExprBinary { left, op, right, .. }) = ungrouped(value) else {
        return None;
    };
    match (Prefix::from_word(&word(left)), op) {
        (Some(prefix), BinOp::Add(_)) => Some((prefix, (**right).clone())),
        (None, BinOp::Add(_) | BinOp::Sub(_)) => {
            prefix_plus(left).map(|(prefix, added)| (prefix, parse_quote!(#added #op #right)))
        }
        _ => None,
    }
}

/// The name and the argument of `name(argument)`.
fn call(value: &Expr) -> Option<(String, &Expr)> {
    match ungrouped(value) {
        Expr::Call(call) if call.args.len() == 1 => Some((word(&call.func), &call.args[0])),
        _ => None,
    }
}
