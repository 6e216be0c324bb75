//! Statements that read a value into a place, using again the objects that are there.

use super::calls::{self, flag_method, max, prefix};
use super::method::Method;
use super::spelling::{some_type, tuple_items};
use crate::describe::{Array, Collection, Count, Flag, Int, Prefix, Type};
use crate::tools::codegen::csharp::model::Role;
use crate::tools::codegen::csharp::names::SPARES;
use crate::tools::schema;

impl Method<'_, '_> {
    /// `place` may hold null.
    fn read_into(&mut self, ty: &Type, place: &str) {
        self.read_counted(ty, place, None);
    }

    /// `stated` is an expression for the count or length that earlier fields state, if they do.
    pub(super) fn read_counted(&mut self, ty: &Type, place: &str, stated: Option<&str>) {
        if let Some(value) = self.expression(ty, stated) {
            return self.line(format!("{place} = {value};"));
        }
        match ty {
            Type::Collection(of) if ty.holds_bits() => {
                let Prefix { int, is_nullable, .. } = ty.prefix().expect("the schema is valid");
                let count = format!(
                    "reader.BitCount(input, {}, isNullable: {is_nullable}{})",
                    prefix(int),
                    max(of.max)
                );
                self.line(format!("{place} = reader.BitList(input, {place}, {count});"));
            }
            Type::Collection(of) if self.types.is_array(of) => {
                self.read_array(&of.parts[0], &of.parts, place, &self.count(of, stated));
            }
            Type::Collection(of) if self.is_list_of_objects(of) => {
                self.read_objects(of, place, stated)
            }
            Type::Collection(of) => self.read_growing(of, place, stated),
            Type::Array(Array { len, count, item }) => {
                match *count {
                    Some(Prefix { int, is_nullable: false, .. }) => {
                        self.line(format!("reader.ExpectCount(input, {}, {len});", prefix(int)))
                    }
                    Some(Prefix { int, is_nullable: true, .. }) => {
                        self.line(format!("reader.ExpectCount({}, {len});", nullable_length(int)))
                    }
                    None => {}
                }
                if ty.holds_bits() {
                    return self.line(format!("{place} = reader.BitList(input, {place}, {len});"));
                }
                // Before the array is allocated.
                if let size @ 1.. = self.types.schema.size(item).min * len {
                    self.line(format!("reader.Require(input, {size});"));
                }
                self.read_array(item, &[], place, &len.to_string());
            }
            Type::Option { flag, item } => {
                let is_some = match (*flag, flag.null(item)) {
                    (Flag::Bool(flag), _) => format!("reader.{}(input)", flag_method(flag)),
                    (Flag::Null, Some((int, _))) => {
                        format!("!reader.IsNull(input, {})", prefix(int))
                    }
                    (Flag::MinusOne, Some((int, _))) => {
                        format!("!reader.IsMinusOne(input, {})", prefix(int))
                    }
                    (Flag::Null | Flag::MinusOne | Flag::When, _) => {
                        return self.read_some(ty, place, stated);
                    }
                };
                self.block(format!("if ({is_some})"), |this| this.read_some(ty, place, stated));
                self.block("else", |this| this.line(format!("{place} = null;")));
            }
            Type::Tuple(items) => {
                tuple_items(items, place)
                    .for_each(|(item, each)| self.read_counted(item, &each, stated));
            }
            Type::Boxed(item) => {
                self.line(format!(
                    "reader.Charge({});",
                    self.speller.model.memory.of_item(ty.parts(), false)
                ));
                self.nested(ty.parts(), "reader", |this| this.read_counted(item, place, stated));
            }
            Type::Named(name) if self.types.engine_type(name).is_some() => {
                let components = self.types.components(name).into_iter();
                let set = |(ty, member): (&Type, String)| {
                    Some(format!("{member} = {}", self.expression(ty, None)?))
                };
                let members = components.filter_map(set).collect::<Vec<_>>().join(", ");
                self.line(format!("{place} = new {} {{ {members} }};", self.speller.ty(ty)));
            }
            Type::Named(name) => self.read_object(name, place),
            Type::Untagged(item) => {
                let (class, tag) = (self.speller.ty(item), &self.stated_tag.0);
                self.line(format!(
                    "{place} = {class}.ReadVariant(input, ref reader, {place}, {tag});"
                ));
            }
            Type::Scalar(_) | Type::Text(_) => unreachable!("they are one expression"),
        }
    }

    /// Reads the value of an `option` that has one.
    fn read_some(&mut self, option: &Type, place: &str, stated: Option<&str>) {
        let item = &option.parts()[0];
        if self.types.is_reference(option) {
            return self.read_counted(item, place, stated);
        }
        let value = self.read_value(
            &some_type(item),
            "value",
            &format!("{place}.GetValueOrDefault()"),
            stated,
        );
        self.line(format!("{place} = {value};"));
    }

    /// An expression that reads `ty`, if one is enough and no old value is of use.
    fn expression(&self, ty: &Type, stated: Option<&str>) -> Option<String> {
        match ty {
            Type::Boxed(item) => self.expression(item, stated),
            Type::Untagged(_) => {
                let (of, tag) = (self.types.schema.untagged(ty), &self.stated_tag.0);
                let helper = of.is_plain().then(|| self.speller.item(of.name, Role::Helper))?;
                Some(format!("{helper}.Read(unchecked((ulong){tag}), ref reader)"))
            }
            Type::Tuple(items) if items.is_empty() => Some(self.speller.or_default(None, ty)),
            Type::Named(name) if matches!(self.types.schema.kind(name), schema::Kind::Plain(_)) => {
                Some(format!("{}.Read(input, ref reader)", self.speller.item(name, Role::Helper)))
            }
            Type::Scalar(scalar) => Some(format!(
                "reader.{}(input{})",
                calls::scalar(scalar).1,
                calls::scalar_arguments(scalar)
            )),
            Type::Text(text) => {
                let (method, arguments) = calls::text(*text, stated);
                Some(format!("reader.{method}(input, {arguments})"))
            }
            Type::Collection(_)
            | Type::Array(_)
            | Type::Option { .. }
            | Type::Tuple(_)
            | Type::Named(_) => None,
        }
    }

    /// Gives an expression for the value read, which must be used before anything else is read.
    fn read_value(
        &mut self,
        ty: &Type,
        stem: &'static str,
        old: &str,
        stated: Option<&str>,
    ) -> String {
        self.expression(ty, stated).unwrap_or_else(|| {
            let local = self.local(stem);
            self.line(format!("var {local} = {old};"));
            self.read_counted(ty, &local, stated);
            local
        })
    }

    pub(super) fn create(&mut self, class: &str, place: &str) {
        let class = self.speller.item(class, Role::Value);
        self.line(format!("{place} = {place} ?? new {class}();"));
    }

    fn read_object(&mut self, name: &str, place: &str) {
        let (role, method) = match self.types.schema.kind(name) {
            schema::Kind::Variants(_) => (Role::Value, "ReadVariant"),
            schema::Kind::Framed(..) => (Role::Helper, "Read"),
            schema::Kind::Struct(_) | schema::Kind::Plain(_) => {
                self.create(name, place);
                return self.read_fields_of(place);
            }
        };
        let owner = self.speller.item(name, role);
        self.line(format!("{place} = {owner}.{method}(input, ref reader, {place});"));
    }

    /// An expression that reads or works out the count.
    fn count(&self, collection: &Collection, stated: Option<&str>) -> String {
        let size = self.types.schema.item_size(collection).min.min(i32::MAX as usize);
        let memory = self.item_memory(collection);
        let limits = format!("itemSize: {size}, itemMemory: {memory}{}", max(collection.max));
        match collection.count {
            Count::Prefix(Prefix { int, is_nullable: false, .. }) => {
                format!("reader.Count(input, {}, {limits})", prefix(int))
            }
            Count::Prefix(Prefix { int, is_nullable: true, .. }) => {
                format!("reader.StatedCount(input, {}, {limits})", nullable_length(int))
            }
            Count::From => format!(
                "reader.StatedCount(input, {}, {limits})",
                stated.expect("its step has one")
            ),
            Count::Rest => format!("reader.RestCount(input, {limits})"),
            Count::Until(_) | Count::Flagged(_) => unreachable!("only reading the items tells it"),
        }
    }

    fn item_memory(&self, collection: &Collection) -> usize {
        self.speller.model.memory.of_item(&collection.parts, collection.key().is_some())
    }

    /// `on_heap` has the item if the array counts as a level of depth, as a fixed one does not.
    fn read_array(&mut self, item: &Type, on_heap: &[Type], place: &str, length: &str) {
        self.line(format!("{place} = WireItems.Resized({place}, {length});"));
        if *item == Type::BYTE {
            return self.line(format!("reader.Bytes(input, {place});"));
        }
        let index = self.local("i");
        let each = format!("{place}[{index}]");
        self.block(format!("for (int {index} = 0; {index} < {place}.Length; {index}++)"), |this| {
            this.traced("reader", &format!("EnterItem({index})"), |this| {
                this.nested(on_heap, "reader", |this| this.read_into(item, &each))
            });
        });
    }

    fn is_list_of_objects(&self, of: &Collection) -> bool {
        of.key().is_none() && self.types.is_struct(&of.parts[0]) && !self.types.is_uncounted(of)
    }

    /// Reads over the objects where they are in their list.
    fn read_objects(&mut self, collection: &Collection, place: &str, stated: Option<&str>) {
        let (item, count, index) = (&collection.parts[0], self.local("count"), self.local("i"));
        let (class, spares) = (self.speller.ty(item), self.add_spares(item));
        self.line(format!("int {count} = {};", self.count(collection, stated)));
        self.line(format!("{place} = WireSpares.Trimmed(ref {spares}, {place}, {count});"));
        self.block(format!("for (int {index} = 0; {index} < {count}; {index}++)"), |this| {
            this.block(format!("if ({index} == {place}.Count)"), |this| {
                this.line(format!("{place}.Add(WireSpares.Take({spares}) ?? new {class}());"))
            });
            let (each, object) = (format!("{place}[{index}]"), this.local("item"));
            this.line(format!("var {object} = {each} ?? ({each} = new {class}());"));
            this.traced("reader", &format!("EnterItem({index})"), |this| {
                this.nested(&collection.parts, "reader", |this| this.read_fields_of(&object))
            });
        });
    }

    fn read_fields_of(&mut self, object: &str) {
        self.line(match self.is_traced {
            true => format!("reader.Fields(input, {object});"),
            false => format!("{object}.ReadFields(input, ref reader);"),
        });
    }

    fn read_growing(&mut self, collection: &Collection, place: &str, stated: Option<&str>) {
        let is_map = collection.is_map();
        let roles: &[_] =
            if is_map { &[("key", "Keys"), ("value", "Values")] } else { &[("item", "Items")] };
        let keep = |(part, &(stem, which))| (part, stem, self.keep_spares(part, which, place));
        let parts: Vec<_> = collection.parts.iter().zip(roles).map(keep).collect();
        self.line(format!("{place} = {};", self.speller.cleared(collection, place)));

        let head = if self.types.is_uncounted(collection) {
            let (memory, max) = (self.item_memory(collection), max(collection.max));
            let start = match collection.count {
                Count::Until(end) => {
                    format!("Admits(!reader.IsEnd(input, {})", calls::terminator(end))
                }
                Count::Flagged(flag) => format!("Admits(reader.{}(input)", flag_method(flag)),
                Count::Rest | Count::Prefix(_) | Count::From => "HasItem(input".into(),
            };
            format!("while (reader.{start}, {place}.Count, itemMemory: {memory}{max}))")
        } else {
            let count = self.local("count");
            self.line(format!("int {count} = {};", self.count(collection, stated)));
            format!("while ({place}.Count < {count})")
        };
        let may_stall = self.types.may_stall(collection);
        self.block(head, |this| {
            this.traced("reader", &format!("EnterItem({place}.Count)"), |this| {
                let values = this.advancing(may_stall, "reader", |this| {
                    this.nested(&collection.parts, "reader", |this| {
                        this.read_entry(parts, may_stall)
                    })
                });
                this.add_entry(collection, place, &values);
            })
        });
    }

    fn add_entry(&mut self, collection: &Collection, place: &str, values: &str) {
        let add =
            format!("{place}.{}({values})", if collection.is_map() { "TryAdd" } else { "Add" });
        if collection.key().is_some() {
            self.block(format!("if (!{add})"), |this| this.line("throw reader.DuplicateKey();"));
        } else {
            self.line(format!("{add};"));
        }
    }

    /// Sets the old items or keys or values aside, and gives an expression for the next of them.
    fn keep_spares(&mut self, part: &Type, which: &str, place: &str) -> String {
        if !self.types.is_reusable(part) {
            return self.speller.or_default(None, part);
        }
        let spares = self.add_spares(part);
        self.line(format!("WireSpares.Keep{which}(ref {spares}, {place});"));
        format!("WireSpares.Take({spares})")
    }

    /// Gives the class one more field for unused objects, and returns its name.
    fn add_spares(&mut self, part: &Type) -> String {
        self.spares.push(self.speller.ty(part));
        format!("{SPARES}{}", self.spares.len())
    }

    /// Reads an item, or a key and a value, and gives the arguments that add them.
    fn read_entry(&mut self, parts: Vec<(&Type, &'static str, String)>, at_once: bool) -> String {
        let needs_locals = at_once || parts.len() > 1;
        let read = |(part, stem, old): (&Type, &'static str, String)| {
            let value = self.read_value(part, stem, &old, None);
            if !needs_locals || self.expression(part, None).is_none() {
                return value;
            }
            let local = self.local(stem);
            self.line(format!("var {local} = {value};"));
            local
        };
        parts.into_iter().map(read).collect::<Vec<_>>().join(", ")
    }
}

fn nullable_length(int: Int) -> String {
    format!("reader.NullableLength(input, {})", prefix(int))
}
