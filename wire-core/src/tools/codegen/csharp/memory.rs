//! What a read is charged for its objects. These are estimates for a 64-bit runtime.

use super::types::Types;
use crate::describe::{Array, Char, Field, Scalar, Type};
use crate::tools::schema::{Kind, Schema};
use std::collections::BTreeMap;

const REFERENCE: usize = 8;
const OBJECT: usize = 24;
const LIST: usize = 40;
const TABLE: usize = 80;
const TABLE_ENTRY: usize = 16;
/// An item that needs no input still takes time, so it costs at least what it does in Rust.
const EMPTY_ITEM: usize = 33;

pub(super) struct Memory<'a> {
    schema: &'a Schema,
    of_named: BTreeMap<&'a str, usize>,
}

impl<'a> Memory<'a> {
    pub(super) fn new(types: &Types<'a>) -> Self {
        let schema = types.schema;
        let mut memory = Self { schema, of_named: BTreeMap::new() };
        for name in schema.definitions.keys().filter(|name| types.engine_type(name).is_some()) {
            let size = memory.sum(0, types.components(name).into_iter().map(|(ty, _)| ty));
            memory.of_named.insert(name, size);
        }
        schema.definitions.keys().for_each(|name| memory.estimate(name));
        memory
    }

    /// Of one item of a collection, or of the value behind a pointer.
    pub(super) fn of_item(&self, parts: &[Type], is_in_table: bool) -> usize {
        let needs_input = parts.iter().any(|part| self.schema.size(part).min > 0);
        let sum = self.sum(if is_in_table { TABLE_ENTRY } else { 0 }, parts);
        sum.clamp(if needs_input { 1 } else { EMPTY_ITEM }, i32::MAX as usize)
    }

    fn sum<'t>(&self, start: usize, types: impl IntoIterator<Item = &'t Type>) -> usize {
        types.into_iter().fold(start, |sum, ty| sum.saturating_add(self.of(ty)))
    }

    /// Of a value, without its text, its items and what its pointers lead to.
    fn of(&self, ty: &Type) -> usize {
        match ty {
            Type::Scalar(Scalar::Char(Char::Utf8)) => size_of::<u32>(),
            Type::Scalar(Scalar::Bit) => 1,
            Type::Scalar(Scalar::Int(int)) => int.ty.size,
            Type::Scalar(Scalar::Float(float)) => float.size,
            Type::Scalar(scalar) => scalar.size().min,
            Type::Text(_) | Type::Boxed(_) => REFERENCE,
            Type::Collection(of) => REFERENCE + if of.key().is_some() { TABLE } else { LIST },
            Type::Array(Array { len, item, .. }) => {
                self.of(item).max(1).saturating_mul(*len).saturating_add(REFERENCE + OBJECT)
            }
            Type::Option { item, .. } => self.of(item).saturating_add(REFERENCE),
            Type::Untagged(item) => self.of(item),
            Type::Tuple(items) => self.sum(0, items),
            Type::Named(name) => self.of_named[&name[..]],
        }
    }

    fn estimate(&mut self, name: &'a str) {
        if self.of_named.contains_key(name) {
            return;
        }
        let definition = &self.schema.definitions[name];
        definition.held_inline().for_each(|name| self.estimate(name));
        let of_class = |(_, fields): (_, &[Field])| {
            let header = self.schema.kept_header(name).map_or(0, |header| self.of_named[header]);
            self.sum(REFERENCE + OBJECT + header, fields.iter().map(|field| &field.ty))
        };
        let memory = if let Kind::Plain(of) = self.schema.kind(name) {
            of.envelope.id().ty.size
        } else {
            definition.field_lists().into_iter().map(of_class).max().unwrap_or(OBJECT)
        };
        self.of_named.insert(name, memory);
    }
}
