//! The values that keys take.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};
use syn::parse::{Parse, ParseStream};
use syn::{Expr, Lit, LitStr, Token, WherePredicate};

/// An enum that is parsed from words, and printed as the `wire-core` enum of the same name.
macro_rules! words {
    ($name:ident { $($word:literal => $variant:ident),* }) => {
        #[derive(Clone, Copy, PartialEq)]
        pub(crate) enum $name {
            $($variant),*
        }

        impl $name {
            const WORDS: &[&str] = &[$($word),*];

            fn from_word(word: &str) -> Option<Self> {
                match word {
                    $($word => Some(Self::$variant),)*
                    _ => None,
                }
            }
        }

        impl Parse for $name {
            fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
                let value: Expr = input.parse()?;
                Self::from_word(&word(&value)).ok_or_else(|| not_one_of(&value, Self::WORDS, &[]))
            }
        }

        impl ToTokens for $name {
            fn to_tokens(&self, tokens: &mut TokenStream) {
                tokens.extend(match self {
                    $(Self::$variant => quote!(__wire::$name::$variant),)*
                });
            }
        }
    };
}

words!(Endian { "little" => Little, "big" => Big });
words!(Prefix { "u8" => U8, "i16" => I16, "u16" => U16, "i32" => I32, "u32" => U32, "var" => Var });
words!(Text { "utf8" => Utf8, "utf16" => Utf16, "fstring" => FString });
words!(BoolWidth { "u8" => U8, "u32" => U32 });
words!(CharEncoding { "utf16" => Utf16, "utf8" => Utf8 });
words!(GuidOrder { "dotnet" => DotNet, "rfc" => Rfc, "unreal" => Unreal });
words!(Width { "u8" => U8, "i8" => I8, "u16" => U16, "i16" => I16, "u32" => U32, "i32" => I32 });

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Count {
    Prefix(Prefix),
    None,
    Rest,
}

impl Parse for Count {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        let value: Expr = input.parse()?;
        match word(&value).as_str() {
            "none" => Ok(Self::None),
            "rest" => Ok(Self::Rest),
            word => Prefix::from_word(word)
                .map(Self::Prefix)
                .ok_or_else(|| not_one_of(&value, Prefix::WORDS, &["none", "rest"])),
        }
    }
}

#[derive(Clone)]
pub(crate) enum Len {
    Prefix(Prefix),
    Nul,
    Nul32,
    Fixed(Box<Expr>),
}

impl Parse for Len {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        let value = integer(input)?;
        match word(&value).as_str() {
            "nul" => Ok(Self::Nul),
            "nul32" => Ok(Self::Nul32),
            // Constants are upper case, so this is a word, rightly spelled or not.
            word if word.starts_with(char::is_lowercase) => {
                let others = ["nul", "nul32", "or a size in bytes"];
                let prefix = Prefix::from_word(word).map(Self::Prefix);
                prefix.ok_or_else(|| not_one_of(&value, Prefix::WORDS, &others))
            }
            _ => Ok(Self::Fixed(Box::new(value))),
        }
    }
}

/// A constant expression. Literals that a cast would quietly turn into an integer are refused.
fn integer(input: ParseStream<'_>) -> syn::Result<Expr> {
    let value: Expr = input.parse()?;
    match ungrouped(&value) {
        Expr::Lit(literal) if matches!(literal.lit, Lit::Float(_) | Lit::Bool(_)) => {
            Err(syn::Error::new_spanned(value, "expected an integer or a constant"))
        }
        _ => Ok(value),
    }
}

pub(crate) fn int_literal(value: &Expr) -> Option<u64> {
    match ungrouped(value) {
        Expr::Lit(syn::ExprLit { lit: Lit::Int(int), .. }) => int.base10_parse().ok(),
        _ => None,
    }
}

/// A key's value, or `None` if it is not written as the key's usage says.
type Parsed<T> = syn::Result<Option<T>>;

pub(super) fn any<T: Parse>(input: ParseStream<'_>) -> Parsed<T> {
    input.parse().map(Some)
}

pub(super) fn nothing(_: ParseStream<'_>) -> Parsed<()> {
    Ok(Some(()))
}

pub(super) fn string(input: ParseStream<'_>) -> Parsed<LitStr> {
    Ok(input.parse().ok())
}

pub(super) fn constant(input: ParseStream<'_>) -> Parsed<Expr> {
    integer(input).map(Some)
}

pub(super) fn bounds(input: ParseStream<'_>) -> Parsed<Vec<WherePredicate>> {
    if !input.peek(syn::token::Paren) {
        return Ok(None);
    }
    let content;
    syn::parenthesized!(content in input);
    if content.peek(LitStr) {
        return Err(content.error("write the bounds without quotes"));
    }
    Ok(Some(content.parse_terminated(WherePredicate::parse, Token![,])?.into_iter().collect()))
}

/// Looks through the invisible groups that `macro_rules!` puts around its arguments.
fn ungrouped(value: &Expr) -> &Expr {
    match value {
        Expr::Group(group) => ungrouped(&group.expr),
        other => other,
    }
}

/// The value as one word, or nothing if it is more.
fn word(value: &Expr) -> String {
    match ungrouped(value) {
        Expr::Path(path) => path.path.get_ident().map(Ident::to_string).unwrap_or_default(),
        _ => String::new(),
    }
}

fn not_one_of(value: &Expr, words: &[&str], others: &[&str]) -> syn::Error {
    syn::Error::new_spanned(
        value,
        format!("expected one of: {}", [words, others].concat().join(", ")),
    )
}
