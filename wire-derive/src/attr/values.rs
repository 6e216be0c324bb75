//! The values that keys take.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};
use syn::parse::{Parse, ParseStream};
use syn::{Expr, Lit, LitStr, Token, WherePredicate};

/// An enum that is parsed from words, and printed as the `wire-core` enum of the same name. A variant
/// that needs a feature of `wire-core` is printed `by` a macro, which says so if that is off.
macro_rules! words {
    (@path $name:ident $variant:ident) => { quote!(__wire::$name::$variant) };
    (@path $name:ident $variant:ident $macro:ident) => { quote!(__wire::$macro!($variant)) };
    ($name:ident { $($word:literal => $variant:ident $(by $macro:ident)?),* $(,)? }) => {
        #[derive(Clone, Copy, PartialEq)]
        pub(crate) enum $name {
            $($variant),*
        }

        impl $name {
            pub(super) const WORDS: &[&str] = &[$($word),*];

            pub(super) fn from_word(word: &str) -> Option<Self> {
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
                    $(Self::$variant => words!(@path $name $variant $($macro)?),)*
                });
            }
        }
    };
}

words!(Endian { "little" => Little, "big" => Big });
words!(IntCode { "fixed" => Fixed, "var" => Var, "zigzag" => ZigZag, "mirror" => Mirror });
words!(Prefix {
    "u8" => U8, "i16" => I16, "u16" => U16, "u24" => U24, "i32" => I32, "u32" => U32,
    "var" => Var, "mirror" => Mirror, "zigzag" => ZigZag,
});
words!(Text {
    "utf8" => Utf8, "utf16" => Utf16, "utf16le" => Utf16Le, "utf16be" => Utf16Be,
    "fstring" => FString, "ascii" => Ascii, "latin1" => Latin1,
    "windows_1252" => Windows1252, "java" => Java,
    "gbk" => Gbk by code_page, "euc_kr" => EucKr by code_page,
    "shift_jis" => ShiftJis by code_page, "big5" => Big5 by code_page,
});
words!(Covers { "body" => Body, "rest" => Rest, "frame" => Frame });
words!(Side { "client" => Client, "server" => Server });
words!(Transport { "tcp" => Tcp, "udp" => Udp });
words!(BoolWidth { "u8" => U8, "u32" => U32 });
words!(CharEncoding { "utf16" => Utf16, "utf8" => Utf8 });
words!(GuidOrder { "dotnet" => DotNet, "rfc" => Rfc, "unreal" => Unreal });
words!(Width {
    "u8" => U8, "i8" => I8, "u16" => U16, "i16" => I16, "u24" => U24, "u32" => U32, "i32" => I32,
    "u64" => U64, "i64" => I64, "var" => Var, "mirror" => Mirror, "signed_mirror" => SignedMirror,
});

impl Text {
    pub(crate) fn is_utf16(self) -> bool {
        matches!(self, Self::Utf16 | Self::Utf16Le | Self::Utf16Be)
    }

    /// Whether it has invalid text that readers do not replace alike.
    pub(crate) fn refuses_lossy(self) -> bool {
        !self.is_utf16() && !matches!(self, Self::Utf8 | Self::Latin1 | Self::Windows1252)
    }
}

impl Prefix {
    pub(super) fn is_signed(self) -> bool {
        matches!(self, Self::I16 | Self::I32 | Self::Var | Self::ZigZag)
    }
}

/// A constant expression. Literals that a cast would quietly turn into an integer are refused.
pub(super) fn integer(input: ParseStream<'_>) -> syn::Result<Expr> {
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

pub(crate) fn is_string_literal(value: &Expr) -> bool {
    matches!(ungrouped(value), Expr::Lit(syn::ExprLit { lit: Lit::Str(_), .. }))
}

/// A key's value, or `None` if it is not written as the key's usage says.
type Parsed<T> = syn::Result<Option<T>>;

pub(super) fn any<T: Parse>(input: ParseStream<'_>) -> Parsed<T> {
    input.parse().map(Some)
}

pub(super) fn nothing(_: ParseStream<'_>) -> Parsed<()> {
    Ok(Some(()))
}

/// An expression after `=`, if the key has one.
pub(super) fn optional(input: ParseStream<'_>) -> Parsed<Option<Expr>> {
    match input.parse::<Option<Token![=]>>()? {
        None => Ok(Some(None)),
        Some(_) if input.is_empty() || input.peek(Token![,]) => Ok(None),
        Some(_) => Ok(Some(Some(input.parse()?))),
    }
}

pub(super) fn string(input: ParseStream<'_>) -> Parsed<LitStr> {
    Ok(input.parse().ok())
}

pub(super) fn constant(input: ParseStream<'_>) -> Parsed<Expr> {
    integer(input).map(Some)
}

/// A byte string that is not empty, or a constant.
pub(super) fn bytes(input: ParseStream<'_>) -> Parsed<Expr> {
    let value: Expr = input.parse()?;
    match ungrouped(&value) {
        Expr::Lit(syn::ExprLit { lit: Lit::ByteStr(bytes), .. }) if !bytes.value().is_empty() => {}
        Expr::Lit(_) => {
            let message = "expected one or more bytes, such as `b\"WIRE\"` or `b\"\\xCA\\xFE\"`";
            return Err(syn::Error::new_spanned(value, message));
        }
        _ => {}
    }
    Ok(Some(value))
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
pub(crate) fn ungrouped(value: &Expr) -> &Expr {
    match value {
        Expr::Group(group) => ungrouped(&group.expr),
        other => other,
    }
}

/// The value as one word, or nothing if it is more.
pub(super) fn word(value: &Expr) -> String {
    match ungrouped(value) {
        Expr::Path(path) => path.path.get_ident().map(Ident::to_string).unwrap_or_default(),
        _ => String::new(),
    }
}

pub(super) fn not_one_of(value: &Expr, words: &[&str], others: &[&str]) -> syn::Error {
    syn::Error::new_spanned(
        value,
        format!("expected one of: {}", [words, others].concat().join(", ")),
    )
}
