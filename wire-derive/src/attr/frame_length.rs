//! The value of `frame_length`: a word, and any constants that are added or taken off.

use super::values::{Covers, not_one_of, ungrouped, word};
use proc_macro2::TokenStream;
use quote::quote;
use syn::parse::{Parse, ParseStream};
use syn::{BinOp, Expr, Lit};

pub(crate) struct FrameLength {
    pub(crate) covers: Covers,
    /// Each constant as an `i128`, after its sign.
    terms: TokenStream,
}

impl FrameLength {
    /// A constant expression of the type `i32`.
    pub(crate) fn offset(&self) -> TokenStream {
        let terms = &self.terms;
        if terms.is_empty() { quote!(0) } else { quote!(__wire::header::offset(0 #terms)) }
    }

    fn of(value: &Expr) -> syn::Result<Self> {
        match ungrouped(value) {
            Expr::Binary(sum) if matches!(sum.op, BinOp::Add(_) | BinOp::Sub(_)) => {
                let (Self { covers, terms }, sign, term) =
                    (Self::of(&sum.left)?, sum.op, &sum.right);
                if matches!(ungrouped(term), Expr::Lit(literal) if !matches!(literal.lit, Lit::Int(_)))
                {
                    return Err(syn::Error::new_spanned(term, "expected an integer or a constant"));
                }
                Ok(Self { covers, terms: quote!(#terms #sign ((#term) as __wire::i128)) })
            }
            _ => match Covers::from_word(&word(value)) {
                Some(covers) => Ok(Self { covers, terms: TokenStream::new() }),
                None => {
                    Err(not_one_of(value, Covers::WORDS, &["or one of them with `+ N` or `- N`"]))
                }
            },
        }
    }
}

impl Parse for FrameLength {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        Self::of(&input.parse()?)
    }
}
