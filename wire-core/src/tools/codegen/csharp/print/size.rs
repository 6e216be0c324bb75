//! Statements that add up the size of fields.

use super::calls::{encoding, int_method, keyword, prefix, text_prefix};
use super::method::Method;
use super::spelling::tuple_items;
use crate::describe::{
    Collection, Count, Encoding, Int, IntForm, Length, Prefix, Scalar, Text, Type,
};
use crate::tools::schema::Kind;

impl Method<'_, '_> {
    /// Adds to `size` what depends on the value, and returns the other bytes. The caller adds those
    /// for many values at once. `depth` is an expression for the levels left.
    #[must_use]
    pub(super) fn add_size(&mut self, ty: &Type, value: &str, depth: &str) -> i64 {
        let least = self.types.schema.size(ty).min as i64;
        if let Some(size) = self.fixed_size(ty) {
            return size;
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
                let mut each = 0;
                self.each_place(array, value, |this, item| {
                    each = this.add_size(&array.item, item, depth)
                });
                let count = array.count.map_or(0, |prefix| prefix.size(array.len));
                return times(each, array.len) + count as i64;
            }
            Type::Option { flag, item } => {
                let null = flag.null(item).map(|(prefix, null)| prefix.size(null) as i64);
                self.if_some(ty, value, |this, item, value| {
                    let constant = this.add_size(item, value, depth);
                    // A value has no null before it.
                    this.add_bytes(constant - null.unwrap_or(0));
                });
                return null.unwrap_or(least);
            }
            Type::Tuple(items) => {
                return tuple_items(items, value)
                    .map(|(item, each)| self.add_size(item, &each, depth))
                    .sum();
            }
            Type::Untagged(_) => {
                let of = self.types.schema.untagged(ty);
                if !of.is_plain() {
                    self.line(format!(
                        "size += ({}).SizeFields({depth});",
                        self.or_empty(of.name, value)
                    ));
                }
            }
            Type::Boxed(item) => return self.add_size(item, value, &deeper),
            Type::Named(name) => {
                self.add_named(name, value, depth);
                return if self.types.is_class(name) { 0 } else { least };
            }
        }
        // A prefix of variable size was added whole.
        if varying_prefix(ty).is_some() { 0 } else { least }
    }

    /// As the schema has it, but also behind a pointer.
    fn fixed_size(&self, ty: &Type) -> Option<i64> {
        let size = self.types.schema.size(ty);
        match (ty, ty.parts()) {
            _ if size.is_fixed => Some(size.min as i64),
            (Type::Array(array), [item]) => {
                let count = array.count.map_or(0, |prefix| prefix.size(array.len));
                let items = if ty.holds_bits() {
                    array.len.div_ceil(8) as i64
                } else {
                    times(self.fixed_size(item)?, array.len)
                };
                Some(items + count as i64)
            }
            (Type::Tuple(_) | Type::Boxed(_), parts) => {
                parts.iter().map(|part| self.fixed_size(part)).sum()
            }
            _ => None,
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
                if let Type::Scalar(Scalar::Int(int)) = ty {
                    self.add_int(*int, &format!("{value}.{member}"));
                }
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
        let fixed: Option<i64> = collection.parts.iter().map(|part| self.fixed_size(part)).sum();
        let mut each = fixed.unwrap_or(0);
        if fixed.is_none() {
            self.block(format!("if ({value} != null)"), |this| {
                this.each_item(collection, value, |this, parts| {
                    each = parts.iter().map(|(part, item)| this.add_size(part, item, depth)).sum();
                });
            });
        }
        let flag = if let Count::Flagged(flag) = collection.count { flag.ty.size } else { 0 };
        match times(each + flag as i64, 1) {
            0 if fixed.is_none() => {}
            1 => self.line(format!("size += {count};")),
            each => self.line(format!("size += {each}L * ({count});")),
        }
    }
}

/// Capped where any value is refused, so that no sum of such sizes overflows.
fn times(size: i64, count: usize) -> i64 {
    size.saturating_mul(count as i64).min(u32::MAX.into())
}

fn varying_prefix(ty: &Type) -> Option<Prefix> {
    ty.prefix().filter(|prefix| prefix.int.fixed_size().is_none())
}

fn is_plain_var(prefix: Prefix) -> bool {
    prefix.int.form == IntForm::Var && !prefix.is_nullable
}
