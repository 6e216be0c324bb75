//! The value of `float`.

use super::values::{Width, int_literal, not_one_of, ungrouped, word};
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::parse::{Parse, ParseStream};
use syn::{BinOp, Expr, ExprBinary, ExprLit, ExprUnary, Lit, UnOp};

const INTEGERS: [&str; 7] = ["u8", "i8", "u16", "i16", "u24", "u32", "i32"];

#[derive(Clone)]
pub(crate) enum FloatCode {
    Ieee,
    Scaled(Width, Box<Expr>),
}

impl Parse for FloatCode {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        let value: Expr = input.parse()?;
        match ungrouped(&value) {
            Expr::Call(call) if word(&call.func) == "scaled" && call.args.len() == 2 => {
                let (int, factor) = (&call.args[0], &call.args[1]);
                let width =
                    Width::from_word(&word(int)).filter(|_| INTEGERS.contains(&&*word(int)));
                let width = width.ok_or_else(|| not_one_of(int, &INTEGERS, &[]))?;
                match factor_mistake(factor) {
                    Some(mistake) => Err(syn::Error::new_spanned(factor, mistake)),
                    None => Ok(Self::Scaled(width, Box::new(factor.clone()))),
                }
            }
            _ if word(&value) == "ieee" => Ok(Self::Ieee),
            _ => Err(syn::Error::new_spanned(
                value,
                "expected `ieee`, or an integer and a factor as in `scaled(i16, 100)`",
            )),
        }
    }
}

/// What the tokens alone show. `Format::float` checks the number.
fn factor_mistake(factor: &Expr) -> Option<&'static str> {
    const NOT_POSITIVE: &str = "the factor must be a number above zero, such as `100` or `0.5`";
    match ungrouped(factor) {
        Expr::Binary(ExprBinary { left, op: BinOp::Div(_), right, .. }) => {
            let remainder = int_literal(left)?.checked_rem(int_literal(right)?)?;
            (remainder != 0).then_some(
                "this division drops its remainder: write floats, as in `65536.0 / 360.0`",
            )
        }
        Expr::Lit(ExprLit { lit: Lit::Float(_), .. }) => None,
        Expr::Lit(_) if int_literal(factor).is_some_and(|number| number > 0) => None,
        Expr::Lit(_) | Expr::Unary(ExprUnary { op: UnOp::Neg(_), .. }) => Some(NOT_POSITIVE),
        _ => None,
    }
}

impl ToTokens for FloatCode {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        tokens.extend(match self {
            Self::Ieee => quote!(__wire::FloatCode::Ieee),
            Self::Scaled(width, factor) => {
                quote!(__wire::FloatCode::Scaled(#width, __wire::identity(#factor) as __wire::f64))
            }
        });
    }
}
