//! Statements that add up the size of fields. What is the same for all values is added up here.

use super::facts::{Form, count_of};
use super::method::Method;
use super::spelling::{encoding, tuple_items};
use crate::describe::{Count, Encoding, Length, Prefix, Type};
use std::prelude::rust_2024::*;

impl Method<'_, '_> {
    /// The bytes that every value of `ty` has, and that [`add_size`](Self::add_size) leaves out.
    pub(super) fn base_size(&self, ty: &Type) -> usize {
        match ty {
            Type::Text { length: Length::Prefix(Prefix::Var), .. }
            | Type::List { count: Count::Prefix(Prefix::Var), .. }
            | Type::Map { count: Count::Prefix(Prefix::Var), .. } => 0,
            Type::Array { len, count, item } => {
                let prefix = count.map_or(0, |prefix| prefix.choice().size(*len));
                self.base_size(item).saturating_mul(*len).saturating_add(prefix)
            }
            Type::Tuple(_) | Type::Boxed(_) => self.base_size_of(ty.parts()),
            Type::Named(name) if matches!(self.facts.form(name), Form::Class(_)) => {
                if self.varies(ty) { 0 } else { self.facts.schema.size(ty).min }
            }
            _ => self.facts.schema.size(ty).min,
        }
    }

    /// Capped where any value is refused, so that it stays a literal of C#.
    pub(super) fn base_size_of<'t>(&self, types: impl IntoIterator<Item = &'t Type>) -> usize {
        let sizes = types.into_iter().map(|ty| self.base_size(ty));
        sizes.fold(0, usize::saturating_add).min(u32::MAX as usize)
    }

    pub(super) fn varies(&self, ty: &Type) -> bool {
        match ty {
            Type::Array { .. } | Type::Tuple(_) | Type::Boxed(_) => {
                ty.parts().into_iter().any(|part| self.varies(part))
            }
            Type::List { .. } | Type::Map { .. } => {
                let takes_bytes = |part: &Type| self.varies(part) || self.base_size(part) > 0;
                count_of(ty) == Count::Prefix(Prefix::Var)
                    || ty.parts().into_iter().any(takes_bytes)
            }
            _ => !self.facts.schema.size(ty).is_fixed,
        }
    }

    /// `depth` is an expression for the levels left.
    pub(super) fn add_size(&mut self, ty: &Type, value: &str, depth: &str) {
        if !self.varies(ty) {
            return;
        }
        let deeper = match self.facts.is_level(ty) {
            true => format!("WireSizes.Deeper({depth})"),
            false => depth.into(),
        };
        match ty {
            Type::Text { encoding: Encoding::FString(_), .. } => {
                self.line(format!("size += WireSizes.FString({value});"));
            }
            Type::Text { encoding: kind, length, .. } => {
                let method =
                    if *length == Length::Prefix(Prefix::Var) { "VarText" } else { "Text" };
                self.line(format!("size += WireSizes.{method}({value}, {});", encoding(*kind)));
            }
            Type::Char(_) => self.line(format!("size += {value}.Utf8Size - 1;")),
            Type::List { .. } | Type::Map { .. } => self.add_items(ty, value, &deeper),
            Type::Array { len, item, .. } => {
                self.each_place((*len, item), value, |this, each| this.add_size(item, each, depth));
            }
            Type::Option { .. } => self.if_some(ty, value, |this, item, value| {
                match this.base_size_of([item]) {
                    0 => {}
                    base => this.line(format!("size += {base};")),
                }
                this.add_size(item, value, depth);
            }),
            Type::Tuple(items) => {
                tuple_items(items, value)
                    .for_each(|(item, each)| self.add_size(item, &each, depth));
            }
            Type::Boxed(item) => self.add_size(item, value, &deeper),
            Type::Named(name) => {
                self.line(format!("size += ({}).SizeFields({depth});", self.or_empty(name, value)));
            }
            _ => unreachable!("all other types have a fixed size"),
        }
    }

    fn add_items(&mut self, collection: &Type, value: &str, depth: &str) {
        let count = format!("{value}?.{} ?? 0", self.length(collection));
        if count_of(collection) == Count::Prefix(Prefix::Var) {
            self.line(format!("size += WireSizes.Var({count});"));
        }
        match self.base_size_of(collection.parts()) {
            0 => {}
            1 => self.line(format!("size += {count};")),
            base => self.line(format!("size += {base}L * ({count});")),
        }
        if collection.parts().into_iter().any(|part| self.varies(part)) {
            self.block(format!("if ({value} != null)"), |this| {
                this.each_item(collection, value, |this, parts| {
                    parts.iter().for_each(|(part, each)| this.add_size(part, each, depth));
                });
            });
        }
    }
}
