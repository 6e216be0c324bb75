//! Lists, sets, maps and arrays.

use super::{Reader, Result};
use crate::ErrorKind;
use crate::collection::EMPTY_REST_ITEM;
use crate::describe::{Array, Collection, Count, Size, Type, Value};
use crate::error::{Cause, Quantity};
use crate::tools::inspect::to_value::ToValue;
use crate::tools::inspect::{Aside, Event, Group, Leaf, PathStep};
use std::collections::HashSet;

impl<'a> Reader<'a, '_> {
    pub(super) fn array(&mut self, array: &'a Array) -> Result {
        let (start, expected) = (self.position, array.len);
        if let Some(prefix) = array.count {
            let found = self.prefix(prefix, Quantity::Items, None)?;
            if found != expected {
                return Err(self.fail(start, Cause::ArrayCount { found, expected }));
            }
        }
        if *array.item == Type::BIT {
            return self.bit_list(start, expected);
        }
        if *array.item == Type::BYTE {
            return self.bytes(start, expected);
        }
        self.group(Group::Items, |this| {
            (0..expected).try_for_each(|at| this.part(PathStep::Item(at), &array.item))
        })
    }

    pub(super) fn collection(&mut self, of: &'a Collection) -> Result {
        let (start, count) = (self.position, self.count(of)?);
        if let ([Type::BYTE], None, Some(count)) = (&of.parts[..], of.key(), count) {
            return self.bytes(start, count);
        }
        if let ([Type::BIT], Some(count)) = (&of.parts[..], count) {
            return self.bit_list(start, count);
        }
        let group = if of.key().is_some() { Group::Entries } else { Group::Items };
        self.group(group, |this| {
            let (mut index, mut keys) = (0, HashSet::new());
            while count.map_or_else(|| this.has_item(of.count, start), |count| Ok(index < count))? {
                let item_start = this.position;
                this.within(start, index + 1, Quantity::Items, of.max)?;
                this.at(PathStep::Item(index), |this| this.item(of, &mut keys))?;
                if of.count.needs_bytes() && this.position == item_start {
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

    fn bit_list(&mut self, start: usize, count: usize) -> Result {
        let size = count.div_ceil(8);
        let bytes = self.take(start, size)?;
        self.position -= size;
        self.group(Group::Items, |this| {
            for index in 0..count {
                let (byte, bit) = (bytes[index / 8], 7 - index % 8);
                if bit == 7 {
                    this.position += 1;
                    this.emit(this.position - 1, Event::Aside(Aside::Bits(byte.into(), 1)));
                }
                this.at(PathStep::Item(index), |this| {
                    this.emit(this.position, Event::Aside(Aside::BitRange(bit, bit)));
                    this.emit(this.position, Event::Leaf(Leaf::Bool(byte >> bit & 1 == 1)));
                    Ok(())
                })?;
            }
            Ok(())
        })
    }

    /// Whether one more item follows, in a collection with no count that began at `start`.
    fn has_item(&mut self, count: Count, start: usize) -> Result<bool> {
        let from = self.position;
        let has_item = match count {
            Count::Flagged(flag) => self.flag(flag)?,
            Count::Until(end) if self.unread().len() < end.bytes().len() => {
                self.position += self.rest()?.len();
                return Err(self.fail(start, Cause::EndlessList { end }));
            }
            Count::Until(end) if self.unread().starts_with(end.bytes()) => {
                self.take(start, end.bytes().len()).map(|_| false)?
            }
            Count::Until(_) => true,
            Count::Rest | Count::Prefix(_) | Count::From => !self.unread().is_empty(),
        };
        if from < self.position {
            self.emit(from, Event::Aside(if has_item { Aside::More } else { Aside::End }));
        }
        Ok(has_item)
    }

    /// It is `None` if only reading the items can tell it.
    fn count(&mut self, of: &Collection) -> Result<Option<usize>> {
        let (start, Size { min, is_fixed }) = (self.position, self.target.schema.item_size(of));
        let count = match of.count {
            Count::Prefix(prefix) => self.prefix(prefix, Quantity::Items, of.max)?,
            Count::From => self.stated_count(Quantity::Items, of.max)?,
            Count::Until(_) | Count::Flagged(_) => return Ok(None),
            Count::Rest => {
                let left = self.rest()?.len();
                let count = is_fixed.then(|| left.div_ceil(min));
                return count
                    .map(|count| self.within(start, count, Quantity::Items, of.max))
                    .transpose();
            }
        };
        // The count may be wrong itself, which says more than the item that is cut off.
        self.expect(start, count.saturating_mul(min), false).map(|()| Some(count))
    }

    fn item(&mut self, of: &'a Collection, keys: &mut HashSet<Value>) -> Result {
        let start = self.position;
        match &of.parts[..] {
            [key, value] => self.group(Group::Parts, |this| {
                this.part(PathStep::Key, key).and_then(|()| this.part(PathStep::Value, value))
            }),
            parts => self.value(&parts[0]),
        }?;
        if let Some(key) = of.key().filter(|_| !self.is_key)
            && !keys.insert(self.key_at(start, key)?)
        {
            return Err(self.fail(start, Cause::DuplicateKey));
        }
        Ok(())
    }

    /// Reads a key again, for its value: equal keys can differ in their bytes.
    fn key_at(&mut self, position: usize, ty: &'a Type) -> Result<Value> {
        let mut key = ToValue::default();
        let fresh = Reader::new(self.target, self.input, &mut key);
        let (frame_end, empty_values) = (self.frame_end, self.empty_values);
        let mut reader = Reader { position, frame_end, empty_values, is_key: true, ..fresh };
        // These bytes were read before, but the values of missing fields may pass a limit.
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
