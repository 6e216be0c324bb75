//! The values of `count`, `len` and `size`, which say where something ends.

use super::Source;
use super::values::{Prefix, int_literal, integer, not_one_of, ungrouped, word};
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
    From(Source),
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
        let others = ["none", "rest", "flagged", "until(BYTE)", "from(field)"];
        match (&word(&value)[..], call(&value)) {
            ("none", _) => Ok(Self::None),
            ("rest", _) => Ok(Self::Rest),
            ("flagged", _) => Ok(Self::Flagged),
            (_, Some((name, byte))) if name == "until" => Ok(Self::Until(Box::new(byte.clone()))),
            (_, Some((name, field))) if name == "from" => Source::of(field).map(Self::From),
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
        let others = ["nul", "nul32", "units(PREFIX)", "from(field)", "or a size in bytes"];
        match (&word(&value)[..], call(&value)) {
            ("nul", _) => Ok(Self::Nul),
            ("nul32", _) => Ok(Self::Nul32),
            (_, Some((name, field))) if name == "from" => Source::of(field).map(Self::From),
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
