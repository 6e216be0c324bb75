//! Takes the expression of `when` or `from` apart. A part that names no field is a constant, which
//! the compiler works out.

use super::layer::Step;
use crate::attr::{Source, int_literal, ungrouped};
use crate::bounds::is_generic;
use crate::model::{Role, name_of};
use proc_macro2::TokenStream;
use quote::ToTokens;
use syn::ext::IdentExt;
use syn::visit::{self, Visit};
use syn::{Error, Expr, Member, UnOp, parse_quote};

/// A schema has the same limit.
const MOST_PARTS: usize = 100;

const OPERATORS: [(&str, &str); 14] = [
    ("||", "Or"),
    ("&&", "And"),
    ("==", "Equal"),
    ("!=", "NotEqual"),
    ("<", "Less"),
    ("<=", "AtMost"),
    (">", "Greater"),
    (">=", "AtLeast"),
    ("&", "BitAnd"),
    (">>", "Shift"),
    ("+", "Add"),
    ("-", "Subtract"),
    ("*", "Multiply"),
    ("/", "Divide"),
];

const FORMS: &str = "a field can be used only with `+ - * / & >>`, `== != < <= > >=` and `! && ||`";

#[derive(Clone)]
pub(super) enum Term {
    Field(Path),
    Constant(Box<Expr>),
    Not(Box<Self>),
    /// The operator is named as in `wire-core`.
    Binary(Box<Self>, &'static str, Box<Self>),
}

/// `f` or `f.g`.
#[derive(Clone)]
pub(super) struct Path {
    pub(super) at: usize,
    pub(super) inner: Vec<Member>,
    pub(super) tokens: TokenStream,
}

pub(super) fn is_comparison(operator: &str) -> bool {
    OPERATORS[2..8].iter().any(|&(_, name)| name == operator)
}

impl Term {
    fn binary(left: Self, operator: &'static str, right: Self) -> Self {
        Self::Binary(left.into(), operator, right.into())
    }

    fn is_test(&self) -> bool {
        match self {
            Self::Field(_) | Self::Constant(_) => false,
            Self::Not(_) => true,
            Self::Binary(_, operator, _) => {
                matches!(*operator, "Or" | "And") || is_comparison(operator)
            }
        }
    }

    /// Itself, and all inside it.
    pub(super) fn parts(&self) -> Vec<&Self> {
        let inner = match self {
            Self::Field(_) | Self::Constant(_) => Vec::new(),
            Self::Not(inner) => inner.parts(),
            Self::Binary(left, _, right) => [left.parts(), right.parts()].concat(),
        };
        [vec![self], inner].concat()
    }

    pub(super) fn paths(&self) -> impl Iterator<Item = &Path> {
        self.parts().into_iter().filter_map(|part| match part {
            Self::Field(path) => Some(path),
            _ => None,
        })
    }

    /// The field whose type it has, if it is that field or a mask of it with a constant.
    pub(super) fn exact_field(&self) -> Option<&Path> {
        match self {
            Self::Field(path) => Some(path),
            Self::Binary(left, "BitAnd", right) => Self::exact_pair(left, right),
            _ => None,
        }
    }

    /// The same, for one of two operands of which the other is a constant.
    pub(super) fn exact_pair<'t>(left: &'t Self, right: &'t Self) -> Option<&'t Path> {
        match (left, right) {
            (Self::Constant(_), other) | (other, Self::Constant(_)) => other.exact_field(),
            _ => None,
        }
    }

    /// A text that a condition shares with its opposite, and which of the two it is.
    pub(super) fn side(&self) -> (String, bool) {
        let of = |left: &Self, operator: &str, right: &Self| {
            format!("({} {operator} {})", left.text(), right.text())
        };
        match self {
            Self::Not(inner) => {
                let (text, side) = inner.side();
                (text, !side)
            }
            Self::Binary(left, "NotEqual", right) => (of(left, "Equal", right), false),
            Self::Binary(left, "AtLeast", right) => (of(left, "Less", right), false),
            Self::Binary(left, "Greater", right) => (of(left, "AtMost", right), false),
            test if test.is_test() => (test.text(), true),
            number => (format!("({} Equal 0)", number.text()), false),
        }
    }

    fn text(&self) -> String {
        match self {
            Self::Field(Path { at, inner, .. }) => {
                format!("#{at}{:?}", Vec::from_iter(inner.iter().map(name_of)))
            }
            Self::Constant(value) => value.to_token_stream().to_string(),
            Self::Not(inner) => format!("!{}", inner.text()),
            Self::Binary(left, operator, right) => {
                format!("({} {operator} {})", left.text(), right.text())
            }
        }
    }
}

impl Step<'_> {
    /// `source`, which must be a number unless it `is_condition`.
    pub(super) fn parse(self, source: &Source, is_condition: bool) -> syn::Result<Term> {
        let whole = self.with_numbered_field(bare(&source.0));
        let term = if is_condition { self.part(&whole) } else { self.number(&whole) }?;
        let message = match (&term, name(&whole)) {
            (Term::Constant(_), Some(name)) => format!("there is no field `{name}` here"),
            (Term::Constant(_), None) => {
                "this names no earlier field; in a tuple, write one as `self.0`".into()
            }
            // Saved, a field that is a test by itself has three parts.
            _ if term.parts().len() + 2 * term.paths().count() > MOST_PARTS => {
                "this expression is too long".into()
            }
            _ => return Ok(term),
        };
        Err(Error::new_spanned(source, message))
    }

    /// A number is a field only in `0`, `!0`, and a comparison or mask of `0` with a constant.
    fn with_numbered_field(self, whole: &Expr) -> Expr {
        let mut whole = whole.clone();
        let is_constant = !self.names_a_field(&whole);
        let first = match &mut whole {
            Expr::Unary(not) if matches!(not.op, UnOp::Not(_)) => &mut *not.expr,
            Expr::Binary(binary)
                if operator(&binary.op)
                    .is_some_and(|name| name == "BitAnd" || is_comparison(name)) =>
            {
                &mut *binary.left
            }
            other => other,
        };
        if let Some(index) = int_literal(first).filter(|_| is_constant) {
            let index =
                syn::Index { index: index as u32, span: syn::spanned::Spanned::span(first) };
            *first = parse_quote!(self.#index);
        }
        whole
    }

    fn names_a_field(self, value: &Expr) -> bool {
        struct Search<'s>(Step<'s>, bool);

        impl Visit<'_> for Search<'_> {
            fn visit_expr(&mut self, value: &Expr) {
                let is_field = |name: String| {
                    name == "self" || self.0.fields.all.iter().any(|field| field.name() == name)
                };
                self.1 |= name(value).is_some_and(is_field);
                match value {
                    Expr::Call(call) => call.args.iter().for_each(|each| self.visit_expr(each)),
                    _ => visit::visit_expr(self, value),
                }
            }
        }

        let mut search = Search(self, false);
        search.visit_expr(value);
        search.1
    }

    fn number(self, value: &Expr) -> syn::Result<Term> {
        let term = self.part(value)?;
        match term.is_test() {
            true => Err(Error::new_spanned(value, "expected a number, and this is a test")),
            false => Ok(term),
        }
    }

    fn part(self, value: &Expr) -> syn::Result<Term> {
        Ok(match bare(value) {
            constant if !self.names_a_field(constant) => Term::Constant(constant.clone().into()),
            Expr::Unary(unary) if matches!(unary.op, UnOp::Not(_)) => {
                Term::Not(self.part(&unary.expr)?.into())
            }
            Expr::Unary(unary) if matches!(unary.op, UnOp::Neg(_)) => {
                Term::binary(Term::Constant(parse_quote!(0)), "Subtract", self.number(&unary.expr)?)
            }
            Expr::Binary(syn::ExprBinary { left, op, right, .. }) => match operator(op) {
                Some(name @ ("Or" | "And")) => {
                    Term::binary(self.part(left)?, name, self.part(right)?)
                }
                Some(name) => Term::binary(self.number(left)?, name, self.number(right)?),
                None => return Err(Error::new_spanned(op, FORMS)),
            },
            field => Term::Field(self.path(field)?),
        })
    }

    fn path(self, value: &Expr) -> syn::Result<Path> {
        let (mut base, mut inner) = (value, Vec::new());
        while let Expr::Field(field) = base {
            inner.insert(0, field.member.clone());
            base = bare(&field.base);
        }
        let name = match name(base).ok_or_else(|| Error::new_spanned(value, FORMS))? {
            name if name == "self" && !inner.is_empty() => name_of(&inner.remove(0)),
            name => name,
        };
        let message =
            match self.fields.all.iter().enumerate().find(|(_, field)| field.name() == name) {
                None => format!("there is no field `{name}` here"),
                Some((_, found)) if found.role != Role::Value => {
                    format!("`{name}` is skipped, so a reader does not know it")
                }
                Some((at, _)) if at >= self.at => {
                    format!("a reader does not know `{name}` yet: name an earlier field")
                }
                Some((_, found)) if is_generic(self.scope.container, found.wire_type()) => {
                    format!("the type of `{name}` cannot depend on a generic parameter")
                }
                Some((at, _)) => return Ok(Path { at, inner, tokens: last_token(value) }),
            };
        Err(Error::new_spanned(last_token(value), message))
    }
}

/// Errors point at it, as a `self` before it may not be the user's.
fn last_token(path: &Expr) -> TokenStream {
    path.to_token_stream().into_iter().last().into_iter().collect()
}

fn operator(sign: &syn::BinOp) -> Option<&'static str> {
    let written = sign.to_token_stream().to_string();
    OPERATORS.iter().find(|(sign, _)| *sign == written).map(|&(_, name)| name)
}

fn name(value: &Expr) -> Option<String> {
    let Expr::Path(path) = value else { return None };
    path.path.get_ident().map(|name| name.unraw().to_string())
}

fn bare(value: &Expr) -> &Expr {
    match ungrouped(value) {
        Expr::Paren(inner) => bare(&inner.expr),
        other => other,
    }
}
