//! The value of `when`, and the earlier field that `when` and `from` name.

use super::values::{int_literal, ungrouped};
use proc_macro2::TokenStream;
use quote::ToTokens;
use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream};
use syn::{BinOp, Expr, UnOp};

const FORMS: &str = "a condition has one earlier field `f`, and is one of: `f`, `!f`, `f & MASK`, \
    or `f` with `==`, `!=`, `<`, `<=`, `>` or `>=` and a constant";

/// The name of another field.
#[derive(Clone)]
pub(crate) struct Source {
    /// Without `r#`. In a tuple, it is a number.
    pub(crate) name: String,
    tokens: TokenStream,
}

#[derive(Clone)]
pub(crate) struct Condition {
    pub(crate) source: Source,
    pub(crate) test: Test,
}

#[derive(Clone)]
pub(crate) enum Test {
    /// `f`, or with `false`, `!f`.
    Is(bool),
    /// `f & MASK`, or a comparison.
    With(BinOp, Box<Expr>),
}

impl Source {
    pub(super) fn of(value: &Expr) -> syn::Result<Self> {
        let name = match ungrouped(value) {
            Expr::Path(path) => path.path.get_ident().map(|name| name.unraw().to_string()),
            _ => int_literal(value).map(|index| index.to_string()),
        };
        let message = "expected the name of an earlier field";
        let name = name.ok_or_else(|| syn::Error::new_spanned(value, message))?;
        Ok(Self { name, tokens: value.to_token_stream() })
    }
}

/// An error points at the name.
impl ToTokens for Source {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        self.tokens.to_tokens(tokens);
    }
}

impl Parse for Condition {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        let value: Expr = input.parse()?;
        let (field, test) = match without_parentheses(&value) {
            Expr::Unary(syn::ExprUnary { op: UnOp::Not(_), expr, .. }) => {
                (&**expr, Test::Is(false))
            }
            Expr::Binary(syn::ExprBinary { left, op, right, .. }) if is_test(op) => {
                (&**left, Test::With(*op, Box::new(without_parentheses(right).clone())))
            }
            field => (field, Test::Is(true)),
        };
        let source = Source::of(field).map_err(|_| syn::Error::new_spanned(&value, FORMS))?;
        Ok(Self { source, test })
    }
}

fn is_test(op: &BinOp) -> bool {
    use BinOp::{BitAnd, Eq, Ge, Gt, Le, Lt, Ne};
    matches!(op, BitAnd(_) | Eq(_) | Ne(_) | Lt(_) | Le(_) | Gt(_) | Ge(_))
}

fn without_parentheses(value: &Expr) -> &Expr {
    match ungrouped(value) {
        Expr::Paren(inner) => without_parentheses(&inner.expr),
        other => other,
    }
}
