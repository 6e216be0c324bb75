//! Statements that add up the size of fields. What is the same for all values is added up here.

use super::calls::encoding;
use super::method::Method;
use super::spelling::tuple_items;
use crate::describe::{Array, Collection, Count, Encoding, IntForm, Length, Text, Type};

impl Method<'_, '_> {
    /// The bytes that every value of `ty` has, and that [`add_size`](Self::add_size) leaves out.
    pub(super) fn base_size(&self, ty: &Type) -> usize {
        match ty {
            Type::Text(Text { length: Length::Prefix(prefix), .. })
            | Type::Collection(Collection { count: Count::Prefix(prefix), .. }) => {
                prefix.int.fixed_size().unwrap_or(0)
            }
            Type::Array(Array { len, count, item }) => {
                let prefix = count.map_or(0, |prefix| prefix.int.size(*len));
                self.base_size(item).saturating_mul(*len).saturating_add(prefix)
            }
            Type::Tuple(_) | Type::Boxed(_) => self.base_size_of(ty.parts()),
            Type::Named(_) if self.types.is_struct(ty) && self.varies(ty) => 0,
            Type::Scalar(_)
            | Type::Text(_)
            | Type::Collection(_)
            | Type::Option { .. }
            | Type::Named(_) => self.types.schema.size(ty).min,
        }
    }

    /// Capped where any value is refused, so that it stays a literal of C#.
    fn base_size_of<'t>(&self, types: impl IntoIterator<Item = &'t Type>) -> usize {
        let sizes = types.into_iter().map(|ty| self.base_size(ty));
        sizes.fold(0, usize::saturating_add).min(u32::MAX as usize)
    }

    pub(super) fn varies(&self, ty: &Type) -> bool {
        match ty {
            Type::Array(_) | Type::Tuple(_) | Type::Boxed(_) => {
                ty.parts().iter().any(|part| self.varies(part))
            }
            Type::Collection(of) => {
                let takes_bytes = |part: &Type| self.varies(part) || self.base_size(part) > 0;
                has_var_count(of) || ty.parts().iter().any(takes_bytes)
            }
            Type::Scalar(_) | Type::Text(_) | Type::Option { .. } | Type::Named(_) => {
                !self.types.schema.size(ty).is_fixed
            }
        }
    }

    /// `depth` is an expression for the levels left.
    pub(super) fn add_size(&mut self, ty: &Type, value: &str, depth: &str) {
        if !self.varies(ty) {
            return;
        }
        let deeper = match self.types.is_level(ty.parts()) {
            true => format!("WireSizes.Deeper({depth})"),
            false => depth.into(),
        };
        match ty {
            Type::Text(Text { encoding: Encoding::FString(_), .. }) => {
                self.line(format!("size += WireSizes.FString({value});"));
            }
            Type::Text(Text { encoding: kind, length, .. }) => {
                let method = if matches!(length, Length::Prefix(prefix) if prefix.int.form == IntForm::Var)
                {
                    "VarText"
                } else {
                    "Text"
                };
                self.line(format!("size += WireSizes.{method}({value}, {});", encoding(*kind)));
            }
            // Only a UTF-8 character varies.
            Type::Scalar(_) => self.line(format!("size += {value}.Utf8Size - 1;")),
            Type::Collection(of) => self.add_items(of, value, &deeper),
            Type::Array(array) => {
                self.each_place(array, value, |this, each| this.add_size(&array.item, each, depth));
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
        }
    }

    fn add_items(&mut self, collection: &Collection, value: &str, depth: &str) {
        let count = format!("{value}?.{} ?? 0", self.length(collection));
        if has_var_count(collection) {
            self.line(format!("size += WireSizes.Var({count});"));
        }
        match self.base_size_of(&collection.parts) {
            0 => {}
            1 => self.line(format!("size += {count};")),
            base => self.line(format!("size += {base}L * ({count});")),
        }
        if collection.parts.iter().any(|part| self.varies(part)) {
            self.block(format!("if ({value} != null)"), |this| {
                this.each_item(collection, value, |this, parts| {
                    parts.iter().for_each(|(part, each)| this.add_size(part, each, depth));
                });
            });
        }
    }
}

fn has_var_count(collection: &Collection) -> bool {
    matches!(collection.count, Count::Prefix(prefix) if prefix.int.form == IntForm::Var)
}
