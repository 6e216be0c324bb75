//! Least sizes. A reader that checks the same ones as the derived reader, at the same points,
//! refuses damaged input for the same reason.

use super::validate::Flaw;
use crate::describe::{Char, Count, Definition, Envelope, Field, Length, Prefix, Type};
use std::collections::BTreeMap;
use std::prelude::rust_2024::*;

/// How many named types may lie inside each other with no list, map or pointer in between.
const MAX_NESTING: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Size {
    pub(crate) min: usize,
    /// Whether every value takes just `min`.
    pub(crate) is_fixed: bool,
}

impl Size {
    const fn exactly(min: usize) -> Self {
        Self { min, is_fixed: true }
    }

    const fn at_least(min: usize) -> Self {
        Self { min, is_fixed: false }
    }

    pub(crate) fn is_nothing(self) -> bool {
        self == Self::exactly(0)
    }

    pub(crate) fn then(self, next: Self) -> Self {
        Self { min: self.min.saturating_add(next.min), is_fixed: self.is_fixed && next.is_fixed }
    }
}

type Named<'a> = &'a mut dyn FnMut(&str) -> Size;

pub(super) fn of_type(ty: &Type, named: Named<'_>) -> Size {
    match ty {
        Type::Number(number) | Type::Bool(number) => Size::exactly(number.size()),
        Type::Char(Char::Utf16(_)) => Size::exactly(2),
        Type::Char(Char::Utf8) => Size::at_least(1),
        Type::Guid(_) => Size::exactly(16),
        Type::Text { length: Length::Fixed(size), .. } => Size::exactly(*size),
        Type::Text { length: Length::Prefix(prefix), .. }
        | Type::List { count: Count::Prefix(prefix), .. }
        | Type::Map { count: Count::Prefix(prefix), .. } => Size::at_least(prefix.choice().size(0)),
        Type::Text { length: Length::Nul32, .. } => Size::at_least(4),
        Type::Text { encoding, .. } => Size::at_least(encoding.unit_size()),
        Type::Array { len, count, item } => {
            let item = of_type(item, named);
            let prefix = count.map_or(0, |prefix| prefix.choice().size(*len));
            let prefix = Size { min: prefix, is_fixed: *count != Some(Prefix::Var) };
            prefix.then(Size { min: item.min.saturating_mul(*len), ..item })
        }
        Type::Option { flag, .. } => Size::at_least(flag.size()),
        Type::Tuple(items) => {
            items.iter().fold(Size::exactly(0), |sum, item| sum.then(of_type(item, named)))
        }
        Type::Named(name) => named(name),
        Type::List { .. } | Type::Map { .. } | Type::Boxed(_) | Type::Opaque(_) => {
            Size::at_least(0)
        }
    }
}

pub(super) fn of_fields(fields: &[Field], named: Named<'_>) -> Size {
    fields.iter().fold(Size::exactly(0), |sum, field| {
        sum.then(if field.default { Size::at_least(0) } else { of_type(&field.ty, named) })
    })
}

fn of_definition(definition: &Definition, named: Named<'_>) -> Size {
    match definition {
        Definition::Struct { fields, .. } => of_fields(fields, named),
        Definition::Enum { envelope, .. } => Size {
            min: envelope.size(),
            is_fixed: matches!(envelope, Envelope::Tag(_))
                && definition.all_fields().next().is_none(),
        },
    }
}

/// The named types that a value of `ty` holds in its own memory.
pub(crate) fn held_inline(ty: &Type) -> Vec<&str> {
    match ty {
        Type::Named(name) => vec![name],
        Type::List { .. } | Type::Map { .. } | Type::Boxed(_) => Vec::new(),
        _ => ty.parts().into_iter().flat_map(held_inline).collect(),
    }
}

/// Sizes all definitions from the inside out, and refuses those that have no inside to start from.
pub(super) fn of_all(
    definitions: &BTreeMap<String, Definition>,
) -> Result<BTreeMap<String, Size>, Vec<Flaw>> {
    let held = |definition| {
        Definition::all_fields(definition).flat_map(|field| held_inline(&field.ty)).collect()
    };
    let mut waiting: BTreeMap<&str, Vec<&str>> =
        definitions.iter().map(|(name, each)| (&name[..], held(each))).collect();
    let mut sizes = BTreeMap::new();
    for _ in 0..MAX_NESTING {
        let is_ready = |held: &Vec<&str>| held.iter().all(|name| sizes.contains_key(*name));
        let ready: Vec<&str> =
            waiting.iter().filter(|(_, held)| is_ready(held)).map(|(name, _)| *name).collect();
        if ready.is_empty() {
            return if waiting.is_empty() { Ok(sizes) } else { Err(cycles(&waiting)) };
        }
        for name in ready {
            sizes.insert(
                name.to_owned(),
                of_definition(&definitions[name], &mut |part| sizes[part]),
            );
            waiting.remove(name);
        }
    }
    match waiting.keys().next() {
        Some(name) => {
            Err(vec![Flaw::new(name, format!("holds types nested more than {MAX_NESTING} deep"))])
        }
        None => Ok(sizes),
    }
}

/// Each waiting type holds another, so following them must come round. Reports each circle once.
fn cycles(waiting: &BTreeMap<&str, Vec<&str>>) -> Vec<Flaw> {
    let (mut seen, mut flaws) = (std::collections::BTreeSet::new(), Vec::new());
    for &start in waiting.keys() {
        let (mut trail, mut name) = (Vec::new(), start);
        while seen.insert(name) {
            trail.push(name);
            name = waiting[name].iter().find(|held| waiting.contains_key(*held)).unwrap_or(&name);
        }
        if let Some(first) = trail.iter().position(|earlier| *earlier == name) {
            let circle = trail[first..].join(" > ");
            flaws.push(Flaw::new(
                name,
                format!("contains itself ({circle} > {name}): put it in a list"),
            ));
        }
    }
    flaws
}
