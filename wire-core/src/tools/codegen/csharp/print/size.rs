//! Statements that add up the size of fields. What is the same for all values is added up here.

use super::calls::{encoding, int_method, keyword, prefix, text_prefix};
use super::method::Method;
use super::spelling::tuple_items;
use crate::describe::{
    Array, Collection, Count, Encoding, Flag, Int, IntForm, Length, Prefix, Scalar, Text, Type,
};
use crate::tools::schema::Kind;

impl Method<'_, '_> {
    /// The bytes that every value of `ty` has, and that [`add_size`](Self::add_size) leaves out.
    pub(super) fn base_size(&self, ty: &Type) -> usize {
        match ty {
            // A prefix of variable size is added whole.
            Type::Text(_) | Type::Collection(_) if varying_prefix(ty).is_some() => 0,
            Type::Array(_) if ty.holds_bits() => self.types.schema.size(ty).min,
            Type::Array(Array { len, count, item }) => {
                let prefix = count.map_or(0, |prefix| prefix.size(*len));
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
            Type::Array(_) if ty.holds_bits() => false,
            Type::Array(_) | Type::Tuple(_) | Type::Boxed(_) => {
                ty.parts().iter().any(|part| self.varies(part))
            }
            Type::Collection(of) => {
                let takes_bytes = |part: &Type| self.varies(part) || self.base_size(part) > 0;
                varying_prefix(ty).is_some()
                    || matches!(of.count, Count::Flagged(_))
                    || ty.parts().iter().any(takes_bytes)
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
                let arguments = format!("{value}, {}", encoding(*kind));
                self.line(match (varying_prefix(ty).and(text_prefix(*length)), length) {
                    (None, _) => format!("size += WireSizes.Text({arguments});"),
                    (_, Length::Prefix(prefix)) if is_plain_var(*prefix) => {
                        format!("size += WireSizes.VarText({arguments});")
                    }
                    (Some(prefix), _) => format!("size += WireSizes.Text({arguments}, {prefix});"),
                });
            }
            Type::Scalar(Scalar::Int(int)) => self.add_int(*int, value),
            // Of the others, only a UTF-8 character varies.
            Type::Scalar(_) => self.line(format!("size += {value}.Utf8Size - 1;")),
            Type::Collection(of) => self.add_items(of, varying_prefix(ty), value, &deeper),
            Type::Array(array) => {
                self.each_place(array, value, |this, each| this.add_size(&array.item, each, depth));
            }
            Type::Option { flag, .. } => self.if_some(ty, value, |this, item, value| {
                // A value has no null before it.
                let null = if *flag == Flag::Null { this.base_size(ty) } else { 0 };
                this.add_bytes(this.base_size_of([item]) as i64 - null as i64);
                this.add_size(item, value, depth);
            }),
            Type::Tuple(items) => {
                tuple_items(items, value)
                    .for_each(|(item, each)| self.add_size(item, &each, depth));
            }
            Type::Boxed(item) => self.add_size(item, value, &deeper),
            Type::Named(name) => self.add_named(name, value, depth),
        }
    }

    pub(super) fn add_bytes(&mut self, count: i64) {
        match count {
            0 => {}
            1.. => self.line(format!("size += {count};")),
            ..0 => self.line(format!("size -= {};", -count)),
        }
    }

    /// Adds what an integer takes beyond its first byte.
    fn add_int(&mut self, int: Int, value: &str) {
        if int.fixed_size().is_none() {
            self.line(format!("size += WireSizes.{}({value}) - 1;", int_method(int)));
        }
    }

    fn add_named(&mut self, name: &str, value: &str, depth: &str) {
        if self.types.engine_type(name).is_some() {
            for (ty, member) in self.types.components(name) {
                self.add_size(ty, &format!("{value}.{member}"), depth);
            }
            return;
        }
        let (kind, object) = (self.types.schema.kind(name), self.or_empty(name, value));
        let mut add_tag = |tag: Int, number: &str| {
            self.add_int(tag, &format!("unchecked(({}){number})", keyword(tag.ty)))
        };
        match kind {
            Kind::Plain(of) => return add_tag(of.envelope.id(), value),
            Kind::Variants(of) => add_tag(of.envelope.id(), &format!("({object}).WireId")),
            Kind::Framed(of, _) if !self.types.schema.envelope_size(&of).is_fixed => {
                return self
                    .line(format!("size += WireSizes.BeyondLeastHeader({object}, {depth});"));
            }
            Kind::Struct(_) | Kind::Framed(..) => {}
        }
        self.line(format!("size += ({object}).SizeFields({depth});"));
    }

    fn add_items(
        &mut self,
        collection: &Collection,
        varying: Option<Prefix>,
        value: &str,
        depth: &str,
    ) {
        let count = format!("{value}?.{} ?? 0", self.length(collection));
        match varying {
            Some(kind) if is_plain_var(kind) => {
                self.line(format!("size += WireSizes.Var({count});"))
            }
            Some(kind) => {
                let added = if kind.is_nullable { " + 1L" } else { "" };
                self.line(format!(
                    "size += WireSizes.Prefix({}, ({count}){added});",
                    prefix(kind.int)
                ));
            }
            None => {}
        }
        if collection.parts == [Type::BIT] {
            return self.line(format!("size += (({count}) + 7L) / 8;"));
        }
        let flag = if let Count::Flagged(flag) = collection.count { flag.ty.size } else { 0 };
        match self.base_size_of(&collection.parts).saturating_add(flag) {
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

fn varying_prefix(ty: &Type) -> Option<Prefix> {
    ty.prefix().filter(|prefix| prefix.int.fixed_size().is_none())
}

fn is_plain_var(prefix: Prefix) -> bool {
    prefix.int.form == IntForm::Var && !prefix.is_nullable
}
