//! Statements that read a value into a place, using again the objects that are there. They check
//! least sizes where the derived reader does.

use super::facts::{Form, count_of};
use super::method::Method;
use super::names::SPARES;
use super::plan::Role;
use super::spelling::{flag_method, max, prefix, scalar_method, some_type, text_call, tuple_items};
use crate::describe::{Count, ListKind, Type};
use std::prelude::rust_2024::*;

impl Method<'_, '_> {
    pub(super) fn require(&mut self, size: usize) {
        if size > 0 {
            self.line(format!("reader.Require(input, {size});"));
        }
    }

    /// `place` may hold null.
    pub(super) fn read_into(&mut self, ty: &Type, place: &str) {
        if let Some(value) = self.expression(ty) {
            return self.line(format!("{place} = {value};"));
        }
        match ty {
            Type::List { .. } if self.facts.is_array(ty) => {
                let count = self.count(ty);
                self.read_array(ty, place, &count);
            }
            Type::List { .. } | Type::Map { .. } => self.read_growing(ty, place),
            Type::Array { len, count, item } => {
                if let Some(count) = count {
                    self.line(format!("reader.ExpectCount(input, {}, {len});", prefix(*count)));
                }
                self.require(self.facts.schema.size(item).min * len);
                self.read_array(ty, place, &len.to_string());
            }
            Type::Option { flag, item } => {
                self.block(format!("if (reader.{}(input))", flag_method(*flag)), |this| {
                    if this.facts.is_reference(ty) {
                        return this.read_into(item, place);
                    }
                    let old = format!("{place}.GetValueOrDefault()");
                    let value = this.read_value(&some_type(item), "value", &old);
                    this.line(format!("{place} = {value};"));
                });
                self.block("else", |this| this.line(format!("{place} = null;")));
            }
            Type::Tuple(items) => {
                self.require(self.facts.schema.size(ty).min);
                tuple_items(items, place).for_each(|(item, each)| self.read_into(item, &each));
            }
            Type::Boxed(item) => {
                self.line(format!("reader.Charge({});", self.facts.item_memory(ty)));
                self.nested(ty, "reader", |this| this.read_into(item, place));
            }
            Type::Named(name) => self.read_object(name, place),
            _ => unreachable!("all other types are one expression"),
        }
    }

    /// Gives `place` its empty value, for a `default` field that the input ends before.
    pub(super) fn reset(&mut self, ty: &Type, place: &str) {
        match ty {
            Type::List { .. } | Type::Map { .. } if !self.facts.is_array(ty) => {
                self.line(format!("{place} = WireItems.Cleared({place});"));
            }
            Type::Named(name) if matches!(self.facts.form(name), Form::Class(_)) => {
                self.create(name, place);
                self.line(format!("{place}.ResetFields();"));
            }
            _ => {
                let value = self.speller.or_default(self.speller.initial(ty), ty);
                self.line(format!("{place} = {value};"));
            }
        }
    }

    /// An expression that reads `ty`, if one is enough and no old value is of use.
    fn expression(&self, ty: &Type) -> Option<String> {
        match ty {
            Type::Boxed(item) => self.expression(item),
            Type::Tuple(items) if items.is_empty() => Some(self.speller.or_default(None, ty)),
            Type::Named(name) if !self.facts.is_reference(ty) => {
                Some(format!("{}.Read(input, ref reader)", self.speller.item(name, Role::Helper)))
            }
            _ => match text_call(ty) {
                Some((method, arguments)) => Some(format!("reader.{method}(input, {arguments})")),
                None => scalar_method(ty).map(|method| format!("reader.{method}(input)")),
            },
        }
    }

    /// Gives an expression for the value read, which must be used before anything else is read.
    fn read_value(&mut self, ty: &Type, stem: &'static str, old: &str) -> String {
        self.expression(ty).unwrap_or_else(|| {
            let local = self.local(stem);
            self.line(format!("var {local} = {old};"));
            self.read_into(ty, &local);
            local
        })
    }

    fn create(&mut self, class: &str, place: &str) {
        let class = self.speller.item(class, Role::Value);
        self.line(format!("{place} = {place} ?? new {class}();"));
    }

    fn read_object(&mut self, name: &str, place: &str) {
        let (role, method) = match self.facts.form(name) {
            Form::Variants(_) => (Role::Value, "ReadVariant"),
            Form::Framed(..) => (Role::Helper, "Read"),
            _ => {
                self.create(name, place);
                return self.line(format!("{place}.ReadFields(input, ref reader);"));
            }
        };
        let owner = self.speller.item(name, role);
        self.line(format!("{place} = {owner}.{method}(input, ref reader, {place});"));
    }

    /// An expression that reads or works out the count.
    fn count(&self, collection: &Type) -> String {
        let size = self.facts.item_size(collection).min.min(i32::MAX as usize);
        let memory = self.facts.item_memory(collection);
        let limits = format!("itemSize: {size}, itemMemory: {memory}{}", max(collection));
        match count_of(collection) {
            Count::Prefix(kind) => format!("reader.Count(input, {}, {limits})", prefix(kind)),
            Count::Rest => format!("reader.RestCount(input, {limits})"),
        }
    }

    fn read_array(&mut self, array: &Type, place: &str, length: &str) {
        self.line(format!("{place} = WireItems.Resized({place}, {length});"));
        let item = array.parts()[0];
        if *item == Type::BYTE {
            return self.line(format!("reader.Bytes(input, {place});"));
        }
        let index = self.local("i");
        let each = format!("{place}[{index}]");
        self.block(format!("for (int {index} = 0; {index} < {place}.Length; {index}++)"), |this| {
            match array {
                Type::Array { .. } => this.read_into(item, &each),
                _ => this.nested(array, "reader", |this| this.read_into(item, &each)),
            }
        });
    }

    fn read_growing(&mut self, collection: &Type, place: &str) {
        let is_map = matches!(collection, Type::Map { .. });
        let roles: &[_] =
            if is_map { &[("key", "Keys"), ("value", "Values")] } else { &[("item", "Items")] };
        let keep = |(part, &(stem, which))| (part, stem, self.keep_spares(part, which, place));
        let parts: Vec<_> = collection.parts().into_iter().zip(roles).map(keep).collect();
        self.line(format!("{place} = WireItems.Cleared({place});"));

        let head = if self.facts.is_open_ended(collection) {
            let (memory, max) = (self.facts.item_memory(collection), max(collection));
            format!("while (reader.HasItem(input, {place}.Count, itemMemory: {memory}{max}))")
        } else {
            let count = self.local("count");
            self.line(format!("int {count} = {};", self.count(collection)));
            format!("while ({place}.Count < {count})")
        };
        let may_stall = self.facts.may_stall(collection);
        self.block(head, |this| {
            let values = this.advancing(may_stall, "reader", |this| {
                this.nested(collection, "reader", |this| this.read_entry(parts, may_stall))
            });
            let add = format!("{place}.{}({values})", if is_map { "TryAdd" } else { "Add" });
            if is_map || matches!(collection, Type::List { kind: ListKind::Set, .. }) {
                this.block(format!("if (!{add})"), |this| {
                    this.line("throw reader.DuplicateKey();")
                });
            } else {
                this.line(format!("{add};"));
            }
        });
    }

    /// Sets the old items or keys or values aside, and gives an expression for the next of them.
    fn keep_spares(&mut self, part: &Type, which: &str, place: &str) -> String {
        if !self.facts.is_reusable(part) {
            return self.speller.or_default(None, part);
        }
        self.spares.push(self.speller.ty(part));
        let spares = format!("{SPARES}{}", self.spares.len());
        self.line(format!("WireSpares.Keep{which}(ref {spares}, {place});"));
        format!("WireSpares.Take({spares})")
    }

    /// Reads an item, or a key and a value, and gives the arguments that add them.
    fn read_entry(&mut self, parts: Vec<(&Type, &'static str, String)>, at_once: bool) -> String {
        let needs_locals = at_once || parts.len() > 1;
        let read = |(part, stem, old): (&Type, &'static str, String)| {
            let value = self.read_value(part, stem, &old);
            if !needs_locals || self.expression(part).is_none() {
                return value;
            }
            let local = self.local(stem);
            self.line(format!("var {local} = {value};"));
            local
        };
        parts.into_iter().map(read).collect::<Vec<_>>().join(", ")
    }
}
