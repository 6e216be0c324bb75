//! Statements that write a value.

use super::calls::{self, flag_method, max, prefix};
use super::method::Method;
use super::spelling::tuple_items;
use crate::describe::{Array, Collection, Count, Type};
use crate::tools::codegen::csharp::model::Role;
use crate::tools::schema;

impl Method<'_, '_> {
    pub(super) fn write_value(&mut self, ty: &Type, value: &str) {
        match ty {
            Type::Scalar(scalar) => {
                self.line(format!("writer.{}(output, {value});", calls::scalar(scalar).1))
            }
            Type::Text(text) => {
                let (method, arguments) = calls::text(*text);
                self.line(format!("writer.{method}(output, {value}, {arguments});"));
            }
            Type::Collection(of) => self.write_items(of, value),
            Type::Array(array @ Array { len, count, item }) => {
                self.line(format!("writer.RequireLength({value}, {len});"));
                if let Some(count) = count {
                    self.line(format!("writer.Count(output, {}, {len});", prefix(count.int)));
                }
                if !is_nothing(item) {
                    self.each_place(array, value, |this, each| this.write_value(item, each));
                }
            }
            Type::Option { flag, .. } => {
                self.line(format!("writer.{}(output, {value} != null);", flag_method(*flag)));
                self.if_some(ty, value, Self::write_value);
            }
            Type::Tuple(items) => {
                tuple_items(items, value).for_each(|(item, each)| self.write_value(item, &each));
            }
            Type::Boxed(item) => {
                self.nested(ty.parts(), "writer", |this| this.write_value(item, value))
            }
            Type::Named(name) => self.write_named(name, value),
        }
    }

    /// Tells the writer that `value`, if it holds its collection, takes the rest of the input.
    pub(super) fn leave_open(&mut self, ty: &Type, value: &str, field: &str) {
        if ty.is_option() {
            self.if_some(ty.unboxed(), value, |this, item, value| {
                this.leave_open(item, value, field)
            });
        } else if let Type::Tuple(items) = ty {
            // How C# holds an option in an option.
            tuple_items(items, value)
                .for_each(|(item, value)| self.leave_open(item, &value, field));
        } else {
            self.line(format!("writer.LeaveOpen(\"{field}\");"));
        }
    }

    fn write_named(&mut self, name: &str, value: &str) {
        let object = || self.or_empty(name, value);
        let line = match self.types.schema.kind(name) {
            schema::Kind::Struct(_) => format!("({}).WriteFields(output, ref writer);", object()),
            schema::Kind::Variants(_) => format!("writer.Variant(output, {});", object()),
            schema::Kind::Framed(..) => format!("writer.Frame(output, {});", object()),
            schema::Kind::Plain(_) => {
                let tags = self.speller.item(name, Role::Helper);
                format!("{tags}.Write(output, ref writer, {value});")
            }
        };
        self.line(line);
    }

    fn write_items(&mut self, collection: &Collection, value: &str) {
        let (count, max) =
            (format!("{value}?.{} ?? 0", self.length(collection)), max(collection.max));
        match collection.count {
            Count::Prefix(kind) => {
                self.line(format!("writer.Count(output, {}, {count}{max});", prefix(kind.int)));
            }
            Count::Rest if max.is_empty() => {}
            Count::Rest => self.line(format!("writer.Allow({count}{max});")),
        }
        if self.types.is_array(collection) && collection.parts == [Type::BYTE] {
            return self.line(format!("writer.Bytes(output, {value});"));
        }
        let may_stall = self.types.may_stall(collection);
        self.block(format!("if ({value} != null)"), |this| {
            this.each_item(collection, value, |this, parts| {
                this.advancing(may_stall, "writer", |this| {
                    this.nested(&collection.parts, "writer", |this| {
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
