use super::{Reader, Result};
use crate::ErrorKind;
use crate::collection::EMPTY_REST_ITEM;
use crate::describe::{Count, ListKind, Type};
use crate::error::{Cause, Quantity};
use crate::tools::inspect::failure::Blame;
use crate::tools::inspect::key::Key;
use crate::tools::inspect::{Event, Group, Leaf, PathStep};
use crate::tools::schema::Size;
use std::collections::HashSet;
use std::prelude::rust_2024::*;

/// What a list, set, array or map holds.
#[derive(Clone, Copy)]
enum Item<'a> {
    Any(&'a Type),
    Unique(&'a Type),
    Entry(&'a Type, &'a Type),
}

impl<'a> Reader<'a, '_> {
    pub(super) fn collection(&mut self, ty: &'a Type) -> Result {
        let start = self.position;
        let item = match ty {
            Type::Map { key, value, .. } => Item::Entry(key, value),
            Type::List { kind: ListKind::Set, item, .. } => Item::Unique(item),
            Type::List { item, .. } | Type::Array { item, .. } => Item::Any(item),
            _ => unreachable!("not a collection"),
        };
        let count = self.count(ty, item)?;
        if let (Item::Any(&Type::BYTE), Some(count)) = (item, count) {
            return self.bytes(start, count);
        }
        let group = if matches!(item, Item::Any(_)) { Group::Items } else { Group::Entries };
        self.group(group, |this| {
            let (mut index, mut keys) = (0, HashSet::new());
            while count.map_or(!this.unread().is_empty(), |count| index < count) {
                let item_start = this.position;
                this.within(start, index + 1, Quantity::Items, ty.max())?;
                this.at(PathStep::Item(index), |this| this.item(item, &mut keys))?;
                if count.is_none() && this.position == item_start {
                    return Err(this.fail(item_start, EMPTY_REST_ITEM));
                }
                index += 1;
            }
            Ok(())
        })
    }

    pub(super) fn bytes(&mut self, start: usize, count: usize) -> Result {
        let bytes = self.take(start, count)?;
        self.emit(self.position - count, Event::Leaf(Leaf::Bytes(bytes)));
        Ok(())
    }

    /// It is `None` for items that vary in size and take the rest of the input.
    fn count(&mut self, ty: &Type, item: Item<'_>) -> Result<Option<usize>> {
        let (start, schema) = (self.position, self.target.schema);
        let Size { min, is_fixed } = match item {
            Item::Any(item) | Item::Unique(item) => schema.size(item),
            Item::Entry(key, value) => schema.size(key).then(schema.size(value)),
        };
        let (count, blame) = match *ty {
            Type::Array { len: expected, count: Some(prefix), .. } => {
                match self.prefix(prefix, Quantity::Items, None)? {
                    found if found == expected => (found, Blame::Field),
                    found => return Err(self.fail(start, Cause::ArrayCount { found, expected })),
                }
            }
            Type::Array { len, .. } => (len, Blame::Field),
            Type::List { count: Count::Prefix(prefix), max, .. }
            | Type::Map { count: Count::Prefix(prefix), max, .. } => {
                (self.prefix(prefix, Quantity::Items, max)?, Blame::Count)
            }
            _ => {
                let left = self.rest()?.len();
                if !is_fixed {
                    return Ok(None);
                }
                (self.within(start, left.div_ceil(min), Quantity::Items, ty.max())?, Blame::Field)
            }
        };
        self.expect(start, count.saturating_mul(min), blame).map(|()| Some(count))
    }

    fn item(&mut self, item: Item<'a>, keys: &mut HashSet<String>) -> Result {
        let start = self.position;
        let key = match item {
            Item::Any(ty) => return self.value(ty),
            Item::Unique(ty) => self.value(ty).map(|()| ty),
            Item::Entry(key, value) => self
                .group(Group::Parts, |this| {
                    this.part(PathStep::Key, key).and_then(|()| this.part(PathStep::Value, value))
                })
                .map(|()| key),
        }?;
        if !self.is_key && !keys.insert(self.key_at(start, key)?) {
            return Err(self.fail(start, Cause::DuplicateKey));
        }
        Ok(())
    }

    /// Reads a key again, for its value: equal keys can differ in their bytes.
    fn key_at(&mut self, position: usize, ty: &'a Type) -> Result<String> {
        let mut key = Key::default();
        let fresh = Reader::new(self.target, self.input, &mut key);
        let (frame_end, empty_values) = (self.frame_end, self.empty_values);
        let mut reader = Reader { position, frame_end, empty_values, is_key: true, ..fresh };
        // These bytes were read before, but the empty values of missing fields may pass a limit.
        let _ = reader.value(ty);
        self.empty_values = reader.empty_values;
        match reader
            .verdict
            .failure
            .filter(|failure| failure.cause.kind() != ErrorKind::UnexpectedEnd)
        {
            Some(failure) => Err(self.fail(position, failure.cause)),
            None => Ok(key.finish()),
        }
    }
}
