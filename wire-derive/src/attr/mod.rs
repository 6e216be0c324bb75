//! Parses `#[wire(...)]`. Rules that involve more than one key are in `check`.

mod condition;
mod ends;
mod float;
mod frame_length;
mod table;
mod values;

pub(crate) use condition::Source;
pub(crate) use ends::{Count, Len, NullCode, Size};
pub(crate) use table::{Attrs, Keyed, Position};
pub(crate) use values::{Text, Transport, int_literal, is_string_literal, ungrouped};

use crate::errors::Errors;
use proc_macro2::{Ident, TokenTree};
use syn::ext::IdentExt;
use syn::parse::ParseStream;
use syn::parse::discouraged::Speculative;
use syn::{Attribute, LitStr, Meta, Token};

impl Attrs {
    pub(crate) fn parse(attributes: &[Attribute], position: Position, errors: &mut Errors) -> Self {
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
                attrs.parse_list(input, position, errors);
                Ok(())
            });
            parsed.unwrap_or_else(|error| errors.push(error));
        }
        attrs
    }

    fn parse_list(&mut self, input: ParseStream<'_>, position: Position, errors: &mut Errors) {
        while !input.is_empty() {
            let attempt = input.fork();
            match self.parse_key(&attempt, position) {
                Ok(()) => input.advance_to(&attempt),
                Err(error) => {
                    errors.push(error);
                    skip_key(input);
                }
            }
        }
    }

    fn parse_key(&mut self, input: ParseStream<'_>, position: Position) -> syn::Result<()> {
        let key = Ident::parse_any(input).map_err(|_| input.error(table::expected(position)))?;
        let usage = table::usage(&key, position)?;
        if self.written.contains(&key) {
            return Err(syn::Error::new(key.span(), format!("`{key}` is given twice: keep one")));
        }
        let misuse = || syn::Error::new(key.span(), format!("write this as `{usage}`"));
        if usage.contains(" = ") {
            input.parse::<Token![=]>().map_err(|_| misuse())?;
            if input.is_empty() || input.peek(Token![,]) {
                return Err(misuse());
            }
        }
        if input.peek(LitStr) && key != "name" && key != "magic" {
            return Err(input.error(format!("write this without quotes, as `{usage}`")));
        }
        if !self.set(&key, usage, input)? {
            return Err(misuse());
        }
        self.written.push(key.clone());
        if !input.is_empty() {
            input.parse::<Token![,]>().map_err(|_| misuse())?;
        }
        Ok(())
    }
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
