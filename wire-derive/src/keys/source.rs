//! The code for the expression of `when` or `from`. `derive_support/expr.rs` in `wire-core` has what it calls.

use super::layer::Step;
use super::term::{Path, Term, is_comparison};
use super::{idle, via};
use crate::attr::Source;
use crate::errors::Errors;
use crate::model::name_of;
use crate::tokens::{assert_at, at, is_untyped};
use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::{Expr, Member};

/// An expression that has no mistake, on the field of `step`.
pub(super) struct Formula<'a> {
    step: Step<'a>,
    source: &'a Source,
    pub(super) term: Term,
}

impl<'a> Step<'a> {
    pub(super) fn formula(self, source: &'a Source) -> Formula<'a> {
        Formula { step: self, source, term: self.parse(source, true).expect("it was checked") }
    }

    pub(super) fn check_source(self, source: &Source, is_condition: bool, errors: &mut Errors) {
        if let Err(error) = self.parse(source, is_condition) {
            errors.push(error);
        }
    }
}

impl Formula<'_> {
    /// A `Worked<bool>`.
    pub(super) fn holds(&self) -> TokenStream {
        self.test(&self.term)
    }

    /// A `Worked` number. If it is just a field, that goes through `function`.
    pub(super) fn value(&self, function: &str) -> TokenStream {
        let number = self.number(&self.term, function);
        quote!(__wire::expr::or_zero(#number))
    }

    /// What is in a `worked` result. An error there fails the read.
    pub(super) fn on_read(&self, worked: &TokenStream) -> TokenStream {
        let link = self.link();
        quote!(__wire::attempt!(__wire::expr::on_read(__reader, #worked, #link)))
    }

    pub(super) fn on_write(&self, worked: &TokenStream) -> TokenStream {
        let link = self.link();
        quote!(__wire::attempt!(__wire::expr::on_write(__writer, #worked, #link)))
    }

    /// The names that an error is reported with.
    pub(super) fn link(&self) -> TokenStream {
        let (label, field) = (&self.step.field.label, self.step.field.name());
        let first = |term: &Term| match term {
            Term::Not(inner) => inner.exact_field().cloned(),
            Term::Binary(left, operator, right) if is_comparison(operator) => {
                Term::exact_pair(left, right).cloned()
            }
            _ if self
                .step
                .field
                .condition()
                .is_some_and(|when| std::ptr::eq(when, self.source)) =>
            {
                term.exact_field().cloned()
            }
            _ => None,
        };
        let source = match first(&self.term).filter(|path| path.inner.is_empty()) {
            Some(path) => self.step.fields.all[path.at].name(),
            None => self.source.text(),
        };
        quote!(&__wire::links::Link { label: #label, field: #field, source: #source })
    }

    fn test(&self, term: &Term) -> TokenStream {
        match term {
            Term::Not(inner) => {
                let inner = self.test(inner);
                quote!(__wire::expr::not(#inner))
            }
            Term::Binary(left, operator @ ("Or" | "And"), right) => {
                let (goes_on, left, right) =
                    (*operator == "And", self.test(left), self.test(right));
                quote!(match #left { __wire::Ok(#goes_on) => #right, __decided => __decided })
            }
            _ => {
                let number = self.number(term, "truth");
                quote!(__wire::expr::test(#number))
            }
        }
    }

    fn number(&self, term: &Term, function: &str) -> TokenStream {
        match term {
            Term::Field(path) => {
                let field = &self.step.fields.all[path.at];
                let value = via::sent_value(field, &(self.step.places)(path.at));
                let operand =
                    operand(field.wire_type(), &quote!(__wire::Some(#value)), &path.inner);
                // A field of the wrong type is reported at its name in the key.
                let function = format_ident!("{function}");
                let argument = quote_spanned!(at(&path.tokens)=> __wire::identity(#operand));
                quote!(__wire::expr::#function(#argument))
            }
            Term::Constant(value) => {
                let value = self.constant(value, None);
                quote!(__wire::Ok(#value))
            }
            Term::Binary(left, operator, right) => {
                let function =
                    if matches!(*operator, "Equal" | "NotEqual") { "discrete" } else { "integer" };
                let exact = exact(left, operator, right);
                let [left, right] = [left, right].map(|side| match (&**side, exact) {
                    (Term::Constant(value), Some(_)) => {
                        let value = self.constant(value, exact);
                        quote!(__wire::Ok(#value))
                    }
                    (_, Some(_)) => self.number(side, function),
                    (_, None) => {
                        let number = self.number(side, function);
                        quote!(__wire::expr::narrow(#number))
                    }
                });
                let operator = format_ident!("{operator}");
                quote!(__wire::expr::Operator::#operator.apply(#left, #right))
            }
            Term::Not(_) => unreachable!("a test is no number"),
        }
    }

    /// It has the type of the field that it is `like`, if there is one.
    fn constant(&self, value: &Expr, like: Option<&Path>) -> TokenStream {
        match like.map(|path| self.without_value(path, path.inner.len())) {
            Some(field) => quote!(__wire::expr::like(#field, const { #value })),
            None if is_untyped(value.to_token_stream()) => {
                quote!(__wire::expr::Constant::number(const { __wire::identity::<__wire::i64>(#value) }))
            }
            None => quote!(__wire::expr::Constant::number(const { #value })),
        }
    }

    /// An operand that only has the type of the field `depth` steps inside `path`.
    fn without_value(&self, path: &Path, depth: usize) -> TokenStream {
        operand(
            self.step.fields.all[path.at].wire_type(),
            &quote!(__wire::None),
            &path.inner[..depth],
        )
    }

    /// The same as a closure, for a constant outside the impls.
    fn probe(&self, path: &Path, depth: usize) -> Option<TokenStream> {
        let ty = idle::outside_the_impl(self.step.scope.container, &self.step.fields.all[path.at])?;
        let operand = operand(&ty, &quote!(__wire::None), &path.inner[..depth]);
        Some(quote!(|| #operand))
    }

    /// A constant: whether it names an option.
    pub(super) fn is_optional(&self) -> TokenStream {
        let probes = self.term.paths().filter_map(|path| self.probe(path, path.inner.len()));
        quote!(false #(|| __wire::expr::is_optional(#probes))*)
    }

    /// Constants that refuse an inner field which other readers would not have.
    pub(super) fn checks(&self) -> TokenStream {
        let check = |(path, depth): (&Path, usize)| {
            let (probe, name) = (self.probe(path, depth)?, name_of(&path.inner[depth]));
            let message = format!(
                "an expression cannot name `{name}`: it must be a field without `skip` or `via`, in a struct that derives `Wire` without `via` and is not behind a pointer"
            );
            Some(assert_at(
                &path.inner[depth],
                quote!(__wire::expr::can_name(#probe, #name)),
                message,
            ))
        };
        let steps = self
            .term
            .paths()
            .flat_map(|path| (0..path.inner.len()).map(move |depth| (path, depth)));
        steps.filter_map(check).collect()
    }

    /// The `Term` of a schema.
    pub(super) fn describe(&self) -> TokenStream {
        self.described(&self.term, None)
    }

    fn described(&self, term: &Term, like: Option<&Path>) -> TokenStream {
        match term {
            Term::Field(path) => {
                let first = self.step.fields.all[path.at].described_name();
                let inner = path.inner.iter().enumerate().map(|(depth, member)| {
                    let (owner, name) = (self.without_value(path, depth), name_of(member));
                    quote!(__wire::expr::name_in(#owner, #name))
                });
                quote!(__describe::Term::field(&[#first #(, #inner)*]))
            }
            Term::Constant(value) => {
                let value = self.constant(value, like);
                quote!(__describe::Term::number(#value))
            }
            Term::Not(inner) => {
                let inner = self.described(inner, None);
                quote!(#inner.negated())
            }
            Term::Binary(left, operator, right) => {
                let like = exact(left, operator, right);
                let (left, right) = (self.described(left, like), self.described(right, like));
                let operator = format_ident!("{operator}");
                quote!(#left.joined(__wire::expr::Operator::#operator, #right))
            }
        }
    }
}

/// The field that is compared or masked with a constant, which is exact for all its values.
fn exact<'t>(left: &'t Term, operator: &str, right: &'t Term) -> Option<&'t Path> {
    Term::exact_pair(left, right).filter(|_| operator == "BitAnd" || is_comparison(operator))
}

fn operand(ty: &impl ToTokens, value: &TokenStream, inner: &[Member]) -> TokenStream {
    quote!(__wire::expr::field::<#ty>(#value).__held() #(.__inner(|__outer| &__outer.#inner).__held())*)
}
