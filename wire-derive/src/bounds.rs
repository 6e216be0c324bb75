//! The generics of each impl. Bounds go on type parameters and not on field types, which would
//! send the compiler in circles on a recursive type.

use crate::model::{Container, Field, Role};
use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::visit::{self, Visit};
use syn::{Generics, Lifetime, Type, TypePath, WherePredicate, parse_quote};

/// With only these, the plain bound is enough, and it gives shorter compile errors.
const STANDARD_TRAITS: [&str; 12] = [
    "Clone",
    "Copy",
    "Debug",
    "Default",
    "Eq",
    "Hash",
    "Ord",
    "PartialEq",
    "PartialOrd",
    "Send",
    "Sized",
    "Sync",
];

pub(crate) fn for_encode(container: &Container<'_>) -> Generics {
    let mut predicates = common(container, |ty| vec![parse_quote!(#ty: __wire::Encode)]);
    for (ty, via) in conversions(container) {
        predicates.push(parse_quote!(#ty: __wire::Clone + __wire::Into<#via>));
    }
    for field in container.all_fields().filter(|field| container.uses_default(field)) {
        predicates.extend(default_bound(container, field));
    }
    if container.is_packed {
        let copied =
            container.all_fields().filter(|field| field.is_on_wire()).map(|field| field.ty);
        let generic = copied.filter(|ty| is_generic(container, ty));
        predicates.extend(generic.map(|ty| -> WherePredicate { parse_quote!(#ty: __wire::Copy) }));
    }
    if let Some(given) = &container.attrs.bound {
        predicates =
            given.value.iter().filter_map(|each| without_input_lifetime(container, each)).collect();
    }
    with_predicates(container, predicates)
}

/// What is left of `T: Encode + Decode<'de>` where there is no `'de`.
fn without_input_lifetime(
    container: &Container<'_>,
    predicate: &WherePredicate,
) -> Option<WherePredicate> {
    let applies = |predicate: &WherePredicate| !names_input_lifetime(container, predicate);
    let mut predicate = predicate.clone();
    if let WherePredicate::Type(whole) = &mut predicate {
        let bounds = std::mem::take(&mut whole.bounds).into_iter();
        let kept = bounds.filter(|bound| applies(&parse_quote!(#whole #bound))).collect();
        whole.bounds = kept;
    }
    Some(predicate).filter(applies)
}

/// The generics of the `Decode` impl, which start with the input's lifetime.
pub(crate) fn for_decode(container: &Container<'_>) -> Generics {
    let input = input_lifetime(container);
    let may_repeat = may_imply_decode(container.generics);
    let mut predicates = common(container, |ty| match may_repeat {
        // `bounds` in `wire-core` explains this form.
        true => vec![
            parse_quote!(#ty: __wire::Readable<#input, Same = #ty>),
            parse_quote!(<#ty as __wire::UnlessKnown<#input>>::__Type: __wire::Decode<#input>),
        ],
        false => vec![parse_quote!(#ty: __wire::Decode<#input>)],
    });
    for (ty, via) in conversions(container) {
        predicates.push(parse_quote!(#ty: __wire::TryFrom<#via>));
    }
    for field in container.all_fields() {
        if field.role == Role::Skipped || field.attrs.default.is_some() {
            predicates.extend(default_bound(container, field));
        }
    }
    let mut generics = with_predicates(
        container,
        container.attrs.bound.as_ref().map_or(predicates, |given| given.value.clone()),
    );
    let borrowed = Uses::of(container).lifetimes;
    let outlives = (!borrowed.is_empty()).then(|| quote!(: #(#borrowed)+*));
    generics.params.insert(0, parse_quote!(#input #outlives));
    generics
}

fn default_bound(container: &Container<'_>, field: &Field<'_>) -> Option<WherePredicate> {
    let ty = field.ty;
    (field.default_value().is_none() && is_generic(container, ty))
        .then(|| parse_quote!(#ty: __wire::Default))
}

/// `'de` if `bound(...)` calls it that, and otherwise a name that cannot clash.
pub(crate) fn input_lifetime(container: &Container<'_>) -> Lifetime {
    let mut given = container.attrs.bound.iter().flat_map(|given| &given.value);
    let is_named = given.any(|predicate| names_input_lifetime(container, predicate));
    Lifetime::new(if is_named { "'de" } else { "'__de" }, Span::call_site())
}

/// Whether `predicate` uses a `'de` that neither it nor the type declares.
fn names_input_lifetime(container: &Container<'_>, predicate: &WherePredicate) -> bool {
    #[derive(Default)]
    struct Search {
        is_used: bool,
        is_declared: bool,
    }

    impl Visit<'_> for Search {
        fn visit_lifetime(&mut self, lifetime: &Lifetime) {
            self.is_used |= lifetime.ident == "de";
        }

        fn visit_lifetime_param(&mut self, param: &syn::LifetimeParam) {
            self.is_declared |= param.lifetime.ident == "de";
        }
    }

    let mut search = Search::default();
    container.generics.lifetimes().for_each(|param| search.visit_lifetime_param(param));
    search.visit_where_predicate(predicate);
    search.is_used && !search.is_declared
}

/// Whether the type's own bounds name a trait that could have `Decode` above it.
fn may_imply_decode(generics: &Generics) -> bool {
    struct Search(bool);

    impl Visit<'_> for Search {
        fn visit_trait_bound(&mut self, bound: &syn::TraitBound) {
            let name = bound.path.segments.last().map(|last| last.ident.to_string());
            self.0 |= name.is_none_or(|name| !STANDARD_TRAITS.contains(&&name[..]));
        }
    }

    let mut search = Search(false);
    search.visit_generics(generics);
    search.0
}

fn common(
    container: &Container<'_>,
    bounds_of: impl Fn(&TokenStream) -> Vec<WherePredicate>,
) -> Vec<WherePredicate> {
    let mut predicates: Vec<WherePredicate> =
        Uses::of(container).types.iter().flat_map(bounds_of).collect();
    for field in container.all_fields().filter(|field| is_generic(container, field.wire_type())) {
        let ty = field.wire_type();
        predicates.extend(field.attrs.max.as_ref().map(|_| parse_quote!(#ty: __wire::TakesMax)));
        predicates.extend(field.needs_collection().then(|| parse_quote!(#ty: __wire::Collection)));
        predicates.extend(field.needs_text().then(|| parse_quote!(#ty: __wire::Textual)));
    }
    predicates
}

/// Each generic type that travels `via` another, with that other.
fn conversions(container: &Container<'_>) -> Vec<(Type, Type)> {
    if let Some(via) = &container.attrs.via {
        let is_generic = container.generics.type_params().next().is_some();
        return is_generic.then(|| (parse_quote!(Self), via.value.clone())).into_iter().collect();
    }
    let converted = container.all_fields().filter(|field| field.attrs.via.is_some());
    converted
        .map(|field| (field.ty.clone(), field.wire_type().clone()))
        .filter(|(ty, via)| is_generic(container, ty) || is_generic(container, via))
        .collect()
}

fn with_predicates(container: &Container<'_>, predicates: Vec<WherePredicate>) -> Generics {
    let mut generics = container.generics.clone();
    generics.make_where_clause().predicates.extend(predicates);
    generics
}

pub(crate) fn is_generic(container: &Container<'_>, tokens: &impl ToTokens) -> bool {
    let types = container.generics.type_params().map(|param| &param.ident);
    let constants = container.generics.const_params().map(|param| &param.ident);
    types.chain(constants).any(|name| mentions(tokens.to_token_stream(), name))
}

pub(crate) fn mentions(tokens: TokenStream, name: &Ident) -> bool {
    tokens.into_iter().any(|token| match token {
        TokenTree::Ident(ident) => ident == *name,
        TokenTree::Group(group) => mentions(group.stream(), name),
        _ => false,
    })
}

/// The parameters, and their associated types, that really travel.
struct Uses<'a> {
    container: &'a Container<'a>,
    types: Vec<TokenStream>,
    lifetimes: Vec<Lifetime>,
}

impl<'a> Uses<'a> {
    fn of(container: &'a Container<'a>) -> Self {
        let mut uses = Self { container, types: Vec::new(), lifetimes: Vec::new() };
        match &container.attrs.via {
            Some(via) => uses.visit_type(&via.value),
            None => container
                .all_fields()
                .filter(|field| field.is_on_wire())
                .for_each(|field| uses.visit_type(field.wire_type())),
        }
        uses
    }

    fn add_type(&mut self, ty: &impl ToTokens) {
        let ty = ty.to_token_stream();
        if self.types.iter().all(|known| known.to_string() != ty.to_string()) {
            self.types.push(ty);
        }
    }

    fn add_lifetime(&mut self, lifetime: &Lifetime) {
        let is_param = self.container.generics.lifetimes().any(|param| param.lifetime == *lifetime);
        if is_param && !self.lifetimes.contains(lifetime) {
            self.lifetimes.push(lifetime.clone());
        }
    }
}

impl Visit<'_> for Uses<'_> {
    fn visit_type_path(&mut self, ty: &TypePath) {
        let segments = &ty.path.segments;
        let starts_with = |name: &Ident| {
            ty.path.leading_colon.is_none()
                && segments.first().is_some_and(|first| first.ident == *name)
        };
        let is_parameter = match &ty.qself {
            Some(qself) => is_generic(self.container, &qself.ty),
            None => self.container.generics.type_params().any(|param| starts_with(&param.ident)),
        };
        let is_phantom = segments.last().is_some_and(|last| last.ident == "PhantomData");
        if is_parameter {
            self.add_type(ty);
        } else if !is_phantom && !starts_with(self.container.ident) {
            visit::visit_type_path(self, ty);
        }
    }

    fn visit_lifetime(&mut self, lifetime: &Lifetime) {
        self.add_lifetime(lifetime);
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        let generics = self.container.generics;
        for param in
            generics.type_params().filter(|param| mentions(call.tokens.clone(), &param.ident))
        {
            self.add_type(&param.ident);
        }
        for param in generics.lifetimes() {
            if mentions(call.tokens.clone(), &param.lifetime.ident) {
                self.add_lifetime(&param.lifetime);
            }
        }
    }
}
