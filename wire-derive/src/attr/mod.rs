//! Parses `#[wire(...)]`. Rules that involve more than one key are in `check`.

mod keys;
mod values;

pub(crate) use keys::Place;
pub(crate) use values::{
    BoolWidth, CharEncoding, Count, Endian, GuidOrder, Len, Text, Width, int_literal,
};

use crate::errors::Errors;
use proc_macro2::{Ident, TokenTree};
use syn::ext::IdentExt;
use syn::parse::discouraged::Speculative;
use syn::parse::{Parse, ParseStream};
use syn::{Attribute, Expr, LitStr, Meta, Path, Token, Type, WherePredicate};

/// A key's value, and the key as it was written.
#[derive(Clone)]
pub(crate) struct Keyed<T> {
    pub(crate) key: Ident,
    pub(crate) value: T,
}

/// The keys on one type, variant or field.
#[derive(Default)]
pub(crate) struct Attrs {
    /// Every key that was accepted, in order.
    pub(crate) given: Vec<Ident>,
    /// The values of the `#[doc]` attributes.
    pub(crate) docs: Vec<Expr>,
    pub(crate) name: Option<LitStr>,
    pub(crate) dialect: Option<Keyed<Type>>,
    pub(crate) endian: Option<Keyed<Endian>>,
    pub(crate) count: Option<Keyed<Count>>,
    pub(crate) len: Option<Keyed<Len>>,
    pub(crate) text: Option<Keyed<Text>>,
    pub(crate) bool: Option<Keyed<BoolWidth>>,
    pub(crate) char: Option<Keyed<CharEncoding>>,
    pub(crate) guid: Option<Keyed<GuidOrder>>,
    pub(crate) tag: Option<Keyed<Width>>,
    pub(crate) framed: Option<Ident>,
    pub(crate) write_only: Option<Ident>,
    pub(crate) krate: Option<Keyed<Path>>,
    pub(crate) bound: Option<Vec<WherePredicate>>,
    pub(crate) via: Option<Keyed<Type>>,
    pub(crate) id: Option<Keyed<Expr>>,
    pub(crate) other: Option<Ident>,
    pub(crate) skip: Option<Ident>,
    pub(crate) default: Option<Ident>,
    pub(crate) max: Option<Keyed<Expr>>,
}

impl Attrs {
    pub(crate) fn parse(attributes: &[Attribute], place: Place, errors: &mut Errors) -> Self {
        let docs = attributes.iter().filter_map(|attribute| match &attribute.meta {
            Meta::NameValue(doc) if doc.path.is_ident("doc") => Some(doc.value.clone()),
            _ => None,
        });
        let mut attrs = Self { docs: docs.collect(), ..Self::default() };
        for attribute in attributes.iter().filter(|attribute| attribute.path().is_ident("wire")) {
            let Meta::List(list) = &attribute.meta else {
                errors.at(&attribute.meta, "expected keys in parentheses: `#[wire(...)]`");
                continue;
            };
            let parsed = list.parse_args_with(|input: ParseStream<'_>| {
                attrs.parse_list(input, place, errors);
                Ok(())
            });
            parsed.unwrap_or_else(|error| errors.push(error));
        }
        attrs
    }

    fn parse_list(&mut self, input: ParseStream<'_>, place: Place, errors: &mut Errors) {
        while !input.is_empty() {
            let attempt = input.fork();
            match self.parse_key(&attempt, place) {
                Ok(()) => input.advance_to(&attempt),
                Err(error) => {
                    errors.push(error);
                    skip_key(input);
                }
            }
        }
    }

    fn parse_key(&mut self, input: ParseStream<'_>, place: Place) -> syn::Result<()> {
        let key = Ident::parse_any(input).map_err(|_| input.error(keys::expected(place)))?;
        let usage = keys::usage(&key, place)?;
        if self.given.contains(&key) {
            return Err(syn::Error::new(key.span(), format!("`{key}` is given twice: keep one")));
        }
        let misuse = || syn::Error::new(key.span(), format!("write this as `{usage}`"));
        if usage.contains('=') {
            input.parse::<Token![=]>().map_err(|_| misuse())?;
            if input.is_empty() || input.peek(Token![,]) {
                return Err(misuse());
            }
        }
        if input.peek(LitStr) && key != "name" {
            return Err(input.error(format!("write this without quotes, as `{usage}`")));
        }
        match key.to_string().as_str() {
            "name" => self.name = Some(input.parse().map_err(|_| misuse())?),
            "dialect" => self.dialect = keyed(&key, input)?,
            "endian" => self.endian = keyed(&key, input)?,
            "count" => self.count = keyed(&key, input)?,
            "len" => self.len = keyed(&key, input)?,
            "text" => self.text = keyed(&key, input)?,
            "bool" => self.bool = keyed(&key, input)?,
            "char" => self.char = keyed(&key, input)?,
            "guid" => self.guid = keyed(&key, input)?,
            "tag" => self.tag = keyed(&key, input)?,
            "crate" => self.krate = keyed(&key, input)?,
            "via" => self.via = keyed(&key, input)?,
            "id" => self.id = Some(Keyed { key: key.clone(), value: values::integer(input)? }),
            "max" => self.max = Some(Keyed { key: key.clone(), value: values::integer(input)? }),
            "bound" if input.peek(syn::token::Paren) => self.bound = Some(values::bounds(input)?),
            "framed" => self.framed = Some(key.clone()),
            "write_only" => self.write_only = Some(key.clone()),
            "other" => self.other = Some(key.clone()),
            "skip" => self.skip = Some(key.clone()),
            "default" => self.default = Some(key.clone()),
            _ => return Err(misuse()),
        }
        self.given.push(key.clone());
        if !input.is_empty() {
            input.parse::<Token![,]>().map_err(|_| misuse())?;
        }
        Ok(())
    }
}

fn keyed<T: Parse>(key: &Ident, input: ParseStream<'_>) -> syn::Result<Option<Keyed<T>>> {
    Ok(Some(Keyed { key: key.clone(), value: input.parse()? }))
}

/// Moves past the comma that ends a bad key, so that the keys after it are still checked.
fn skip_key(input: ParseStream<'_>) {
    let mut open_angles: usize = 0;
    while let Ok(token) = input.parse::<TokenTree>() {
        let TokenTree::Punct(punct) = token else { continue };
        match punct.as_char() {
            '<' => open_angles += 1,
            '>' => open_angles = open_angles.saturating_sub(1),
            ',' if open_angles == 0 => return,
            _ => {}
        }
    }
}
