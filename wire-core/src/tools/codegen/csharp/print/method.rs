//! The body of one generated method, and what sizing, writing and reading have in common.

use super::spelling::{Speller, some_type};
use crate::describe::{Array, Collection, Type};
use crate::tools::codegen::code::Code;
use crate::tools::codegen::csharp::model::Role;
use crate::tools::codegen::csharp::names;
use crate::tools::codegen::csharp::types::Types;
use crate::tools::schema;
use std::collections::BTreeMap;

pub(super) struct Method<'a, 'c> {
    pub(super) speller: Speller<'a>,
    pub(super) types: &'a Types<'a>,
    pub(super) code: &'c mut Code,
    /// The item type of each private field of spares that the method uses.
    pub(super) spares: Vec<String>,
    /// Whether this is the copy of a method that runs after an error, to find the field.
    pub(super) is_traced: bool,
    /// The position of the field whose steps are being printed.
    pub(super) current_field: Option<usize>,
    /// The variable with the tag that earlier fields state, and what names the field in an error.
    pub(super) stated_tag: (String, String),
    locals: BTreeMap<&'static str, usize>,
}

impl<'a, 'c> Method<'a, 'c> {
    /// Writes a method, and returns its [`spares`](Self::spares).
    pub(super) fn write(
        speller: Speller<'a>,
        code: &'c mut Code,
        signature: &str,
        body: impl FnOnce(&mut Self),
    ) -> Vec<String> {
        code.gap();
        let (types, locals) = (&speller.model.types, BTreeMap::new());
        let mut method = Self {
            speller,
            types,
            code,
            spares: Vec::new(),
            is_traced: false,
            current_field: None,
            stated_tag: Default::default(),
            locals,
        };
        method.block(signature, body);
        method.spares
    }

    pub(super) fn line(&mut self, line: impl AsRef<str>) {
        self.code.line(line);
    }

    pub(super) fn block(&mut self, head: impl AsRef<str>, body: impl FnOnce(&mut Self)) {
        self.code.line(head);
        self.code.open("{");
        body(self);
        self.code.close("}");
    }

    /// A name that no other variable of the method has.
    pub(super) fn local(&mut self, stem: &'static str) -> String {
        debug_assert!(names::is_local(stem), "`{stem}` could hide a field");
        let uses = self.locals.entry(stem).or_default();
        *uses += 1;
        if *uses == 1 { stem.into() } else { format!("{stem}{uses}") }
    }

    /// Runs `body` one level deeper, if `parts` count as a level.
    pub(super) fn nested<T>(
        &mut self,
        parts: &[Type],
        cursor: &str,
        body: impl FnOnce(&mut Self) -> T,
    ) -> T {
        if !self.types.is_level(parts) {
            return body(self);
        }
        self.line(format!("{cursor}.Enter();"));
        let result = body(self);
        self.line(format!("{cursor}.Leave();"));
        result
    }

    /// Runs `body`. In a traced method, the trace's method call `enter` comes before it.
    pub(super) fn traced<T>(
        &mut self,
        cursor: &str,
        enter: &str,
        body: impl FnOnce(&mut Self) -> T,
    ) -> T {
        if !self.is_traced {
            return body(self);
        }
        self.line(format!("{cursor}.Trace.{enter};"));
        let result = body(self);
        self.line(format!("{cursor}.Trace.Leave();"));
        result
    }

    /// In a traced method, declares a counter for a loop. Gives the call that enters the next item.
    pub(super) fn item_counter(&mut self) -> String {
        if !self.is_traced {
            return String::new();
        }
        let index = self.local("i");
        self.line(format!("int {index} = 0;"));
        format!("EnterItem({index}++)")
    }

    /// Runs `body`, and then checks that the cursor has moved if it `may_stall`.
    pub(super) fn advancing<T>(
        &mut self,
        may_stall: bool,
        cursor: &str,
        body: impl FnOnce(&mut Self) -> T,
    ) -> T {
        if !may_stall {
            return body(self);
        }
        let start = self.local("start");
        self.line(format!("int {start} = {cursor}.Position;"));
        let result = body(self);
        self.line(format!("{cursor}.RequireProgress({start});"));
        result
    }

    /// The property with the number of items in a list or map.
    pub(super) fn length(&self, collection: &Collection) -> &'static str {
        if self.types.is_array(collection) { "Length" } else { "Count" }
    }

    /// Loops over a list or map that is not null. `body` gets the item, or the key and the value.
    pub(super) fn each_item(
        &mut self,
        collection: &Collection,
        value: &str,
        body: impl FnOnce(&mut Self, Vec<(&Type, String)>),
    ) {
        let is_map = collection.is_map();
        let item = self.local(if is_map { "entry" } else { "item" });
        let members: &[&str] = if is_map { &[".Key", ".Value"] } else { &[""] };
        let parts = members.iter().map(|member| format!("{item}{member}"));
        let parts = collection.parts.iter().zip(parts).collect();
        self.block(format!("foreach (var {item} in {value})"), |this| body(this, parts));
    }

    /// Loops over an array of a fixed length. One that is null has so many empty items.
    pub(super) fn each_place(
        &mut self,
        Array { len, item, .. }: &Array,
        array: &str,
        body: impl FnOnce(&mut Self, &str),
    ) {
        let (index, local) = (self.local("i"), self.local("item"));
        let empty = self.speller.or_default(self.speller.empty_without_objects(item), item);
        self.block(format!("for (int {index} = 0; {index} < {len}; {index}++)"), |this| {
            let has_item = format!("{array} != null && {index} < {array}.Length");
            this.line(format!("var {local} = {has_item} ? {array}[{index}] : {empty};"));
            body(this, &local);
        });
    }

    /// Runs `body` on what an option holds, if it holds anything.
    pub(super) fn if_some(
        &mut self,
        option: &Type,
        value: &str,
        body: impl FnOnce(&mut Self, &Type, &str),
    ) {
        let inner =
            format!("{value}{}", if self.types.is_reference(option) { "" } else { ".Value" });
        let item = some_type(&option.parts()[0]);
        self.block(format!("if ({value} != null)"), |this| body(this, &item, &inner));
    }

    /// An object of a named type, with the empty one in place of null.
    pub(super) fn or_empty(&self, name: &str, value: &str) -> String {
        let is_framed = matches!(self.types.schema.kind(name), schema::Kind::Framed(..));
        let owner = self.speller.item(name, if is_framed { Role::Helper } else { Role::Value });
        format!("{value} ?? {owner}.WireEmpty")
    }
}
