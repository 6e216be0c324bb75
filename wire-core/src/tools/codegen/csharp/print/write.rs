//! Statements that write a value.

use super::calls::{self, flag_method, max, prefix};
use super::method::Method;
use super::spelling::tuple_items;
use crate::describe::{Array, Collection, Count, Flag, Prefix, Text, Type};
use crate::tools::codegen::csharp::model::Role;
use crate::tools::schema;

impl Method<'_, '_> {
    pub(super) fn write_value(&mut self, ty: &Type, value: &str) {
        self.write_counted(ty, value, None);
    }

    /// `stated` has the arguments for the count or length that earlier fields state, if they do.
    pub(super) fn write_counted(&mut self, ty: &Type, value: &str, stated: Option<&str>) {
        match ty {
            Type::Scalar(scalar) => self.line(format!(
                "writer.{}(output{}, {value});",
                calls::scalar(scalar).1,
                calls::scalar_arguments(scalar)
            )),
            Type::Text(text) => {
                let (method, arguments) = calls::text(Text { lossy: false, ..*text }, None);
                let write = format!("writer.{method}(output, {value}, {arguments})");
                self.line(match stated {
                    Some(stated) => format!("writer.RequireStated({write}, {stated});"),
                    None => write + ";",
                })
            }
            Type::Collection(of) => self.write_items(of, value, stated),
            Type::Array(array @ Array { len, count, item }) => {
                self.line(format!("writer.RequireLength({value}, {len});"));
                if let Some(count) = count {
                    self.write_count(*count, &len.to_string());
                }
                if ty.holds_bits() {
                    self.line(format!("writer.BitList(output, {value}, {len});"));
                } else if !is_nothing(item) {
                    let enter = self.item_counter();
                    self.each_place(array, value, |this, each| {
                        this.traced("writer", &enter, |this| this.write_value(item, each))
                    });
                }
            }
            Type::Option { flag, item } => {
                if let Flag::Bool(flag) = *flag {
                    self.line(format!("writer.{}(output, {value} != null);", flag_method(flag)));
                }
                self.if_some(ty, value, |this, item, value| {
                    this.write_counted(item, value, stated)
                });
                if let Some((int, null)) = flag.null(item) {
                    self.block("else", |this| {
                        this.line(format!("writer.Integer(output, {}, {null});", prefix(int)))
                    });
                }
            }
            Type::Tuple(items) => {
                tuple_items(items, value)
                    .for_each(|(item, each)| self.write_counted(item, &each, stated));
            }
            Type::Boxed(item) => {
                self.nested(ty.parts(), "writer", |this| this.write_counted(item, value, stated))
            }
            Type::Named(name) if self.types.engine_type(name).is_some() => {
                for (ty, member) in self.types.components(name) {
                    self.write_value(ty, &format!("{value}.{member}"));
                }
            }
            Type::Named(name) => self.write_named(name, value),
            Type::Untagged(_) => {
                let (of, stated) = (self.types.schema.untagged(ty), &self.stated_tag.1);
                self.line(if of.is_plain() {
                    let tag = format!(
                        "{}.Write(ref writer, {value})",
                        self.speller.item(of.name, Role::Helper)
                    );
                    format!("writer.RequireTag(unchecked((long){tag}), {stated});")
                } else {
                    format!("writer.Untagged(output, {}, {stated});", self.or_empty(of.name, value))
                })
            }
        }
    }

    /// Tells the writer that `value`, if it holds its collection, takes the rest of the input. `field`
    /// is a string with its name.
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
            self.line(format!("writer.LeaveOpen({field});"));
        }
    }

    /// `arguments` are the count, and perhaps its `max`.
    fn write_count(&mut self, Prefix { int, is_nullable, .. }: Prefix, arguments: &str) {
        let method = if is_nullable { "NullableCount" } else { "Count" };
        self.line(format!("writer.{method}(output, {}, {arguments});", prefix(int)));
    }

    fn write_named(&mut self, name: &str, value: &str) {
        if let schema::Kind::Variants(of) = self.types.schema.kind(name) {
            self.filler("writer", of.definition.filler());
        }
        let object = || self.or_empty(name, value);
        let line = match self.types.schema.kind(name) {
            schema::Kind::Struct(_) if self.is_traced => {
                format!("writer.Fields(output, {});", object())
            }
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

    fn write_items(&mut self, collection: &Collection, value: &str, stated: Option<&str>) {
        let (count, max) =
            (format!("{value}?.{} ?? 0", self.length(collection)), max(collection.max));
        match collection.count.prefix() {
            Some(prefix) => self.write_count(prefix, &format!("{count}{max}")),
            None if max.is_empty() => {}
            None => self.line(format!("writer.Allow({count}{max});")),
        }
        if let Some(stated) = stated {
            self.line(format!("writer.RequireStated({count}, {stated});"));
        }
        if collection.parts == [Type::BIT] {
            return self.line(format!("writer.BitList(output, {value}, {count});"));
        }
        if self.types.is_array(collection) && collection.parts == [Type::BYTE] {
            return self.line(format!("writer.Bytes(output, {value});"));
        }
        // It holds the matches with the terminator that run on from one item into the next.
        let has_long_end = matches!(collection.count, Count::Until(end) if end.bytes().len() > 1);
        let open = has_long_end.then(|| self.local("value"));
        open.iter().for_each(|open| self.line(format!("int {open} = 0;")));
        let open = open.map_or(String::new(), |open| format!(", ref {open}"));
        self.block(format!("if ({value} != null)"), |this| {
            let enter = this.item_counter();
            this.each_item(collection, value, |this, parts| {
                this.traced("writer", &enter, |this| this.write_item(collection, &parts, &open))
            });
        });
        match collection.count {
            Count::Until(end) => {
                let method = if has_long_end { "End" } else { "Byte" };
                self.line(format!("writer.{method}(output, {}{open});", calls::terminator(end)))
            }
            Count::Flagged(flag) => {
                self.line(format!("writer.{}(output, false);", flag_method(flag)))
            }
            Count::Prefix(_) | Count::Rest | Count::From => {}
        }
    }

    /// `open` is the last argument for a terminator of several bytes.
    fn write_item(&mut self, collection: &Collection, parts: &[(&Type, String)], open: &str) {
        let write = |this: &mut Self| {
            this.nested(&collection.parts, "writer", |this| {
                parts.iter().for_each(|(part, each)| this.write_value(part, each));
            });
        };
        match collection.count {
            Count::Until(end) => {
                let start = self.local("start");
                self.line(format!("int {start} = writer.Position;"));
                write(self);
                let end = calls::terminator(end);
                self.line(format!("writer.RequireNoEnd(output, {start}, {end}{open});"));
            }
            Count::Flagged(flag) => {
                self.line(format!("writer.{}(output, true);", flag_method(flag)));
                write(self);
            }
            Count::Prefix(_) | Count::Rest | Count::From => {
                self.advancing(self.types.may_stall(collection), "writer", write)
            }
        }
    }
}

/// Whether writing it takes no statement that names the value.
fn is_nothing(ty: &Type) -> bool {
    ty.walk().into_iter().all(|part| matches!(part, Type::Tuple(_) | Type::Boxed(_)))
}
