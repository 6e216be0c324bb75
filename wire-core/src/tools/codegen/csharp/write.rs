//! Statements that write a value.

use super::facts::{Form, count_of};
use super::method::Method;
use super::plan::Role;
use super::spelling::{flag_method, max, prefix, scalar_method, text_call, tuple_items};
use crate::describe::{Count, Type};
use std::prelude::rust_2024::*;

impl Method<'_, '_> {
    pub(super) fn write_value(&mut self, ty: &Type, value: &str) {
        if let Some(method) = scalar_method(ty) {
            return self.line(format!("writer.{method}(output, {value});"));
        }
        if let Some((method, arguments)) = text_call(ty) {
            return self.line(format!("writer.{method}(output, {value}, {arguments});"));
        }
        match ty {
            Type::List { .. } | Type::Map { .. } => self.write_items(ty, value),
            Type::Array { len, count, item } => {
                self.line(format!("writer.RequireLength({value}, {len});"));
                if let Some(count) = count {
                    self.line(format!("writer.Count(output, {}, {len});", prefix(*count)));
                }
                if !is_nothing(item) {
                    self.each_place((*len, item), value, |this, each| this.write_value(item, each));
                }
            }
            Type::Option { flag, .. } => {
                self.line(format!("writer.{}(output, {value} != null);", flag_method(*flag)));
                self.if_some(ty, value, Self::write_value);
            }
            Type::Tuple(items) => {
                tuple_items(items, value).for_each(|(item, each)| self.write_value(item, &each));
            }
            Type::Boxed(item) => self.nested(ty, "writer", |this| this.write_value(item, value)),
            Type::Named(name) => self.write_named(name, value),
            _ => unreachable!("scalars and text are written above"),
        }
    }

    /// Tells the writer that `value`, if it holds its collection, takes the rest of the input.
    pub(super) fn leave_open(&mut self, ty: &Type, value: &str, field: &str) {
        match ty.unboxed() {
            option @ Type::Option { .. } => {
                self.if_some(option, value, |this, item, value| {
                    this.leave_open(item, value, field)
                });
            }
            // How C# holds an option in an option.
            Type::Tuple(items) => tuple_items(items, value)
                .for_each(|(item, value)| self.leave_open(item, &value, field)),
            _ => self.line(format!("writer.LeaveOpen(\"{field}\");")),
        }
    }

    fn write_named(&mut self, name: &str, value: &str) {
        let object = || self.or_empty(name, value);
        let line = match self.facts.form(name) {
            Form::Class(_) => format!("({}).WriteFields(output, ref writer);", object()),
            Form::Variants(_) => format!("writer.Variant(output, {});", object()),
            Form::Framed(..) => format!("writer.Frame(output, {});", object()),
            Form::Plain(_) => {
                let tags = self.speller.item(name, Role::Helper);
                format!("{tags}.Write(output, ref writer, {value});")
            }
        };
        self.line(line);
    }

    fn write_items(&mut self, collection: &Type, value: &str) {
        let (count, max) = (format!("{value}?.{} ?? 0", self.length(collection)), max(collection));
        match count_of(collection) {
            Count::Prefix(kind) => {
                self.line(format!("writer.Count(output, {}, {count}{max});", prefix(kind)));
            }
            Count::Rest if max.is_empty() => {}
            Count::Rest => self.line(format!("writer.Allow({count}{max});")),
        }
        if self.facts.is_array(collection) && collection.parts() == [&Type::BYTE] {
            return self.line(format!("writer.Bytes(output, {value});"));
        }
        let may_stall = self.facts.may_stall(collection);
        self.block(format!("if ({value} != null)"), |this| {
            this.each_item(collection, value, |this, parts| {
                this.advancing(may_stall, "writer", |this| {
                    this.nested(collection, "writer", |this| {
                        parts.iter().for_each(|(part, each)| this.write_value(part, each));
                    });
                });
            });
        });
    }
}

/// Whether writing it takes no statement that names the value.
fn is_nothing(ty: &Type) -> bool {
    ty.walk().into_iter().all(|part| matches!(part, Type::Tuple(_) | Type::Boxed(_)))
}
