//! The class of a struct, a message or a variant.

use super::facts::Enum;
use super::method::Method;
use super::names::{self, SPARES};
use super::plan::{Case, Item, Kind, Role};
use super::spelling::Speller;
use super::{block, declare, doc, legacy};
use crate::describe::Field;
use crate::tools::codegen::code::Code;
use std::prelude::rust_2024::*;

pub(super) const SIZE: &str = "long SizeFields(int depth)";
pub(super) const WRITE: &str = "void WriteFields(Span<byte> output, ref WireWriter writer)";
pub(super) const READ: &str = "void ReadFields(ReadOnlySpan<byte> input, ref WireReader reader)";

struct Class<'a> {
    speller: Speller<'a>,
    item: &'a Item<'a>,
    name: String,
    /// Each with the expression for it inside a method.
    fields: Vec<(String, &'a Field)>,
    /// The modifiers of what `IWireFields` asks for.
    public: &'static str,
}

pub(super) fn write<'a>(speller: Speller<'a>, item: &'a Item<'a>, code: &mut Code) {
    let place = |name: &str| {
        format!("{}{}", if names::is_local(name) { "this." } else { "" }, names::escaped(name))
    };
    let class = Class {
        speller,
        item,
        name: names::escaped(item.name()),
        fields: item.fields.iter().map(|(name, field)| (place(name), field)).collect(),
        public: if matches!(item.kind, Kind::Variant(..)) { "public override" } else { "public" },
    };
    block(code, class.head(), |code| class.members(code));
}

impl Class<'_> {
    fn head(&self) -> String {
        let facts = self.speller.plan.facts;
        // The names in a list of bases are looked up outside the class.
        let outside =
            Speller { scope: &self.item.path[..self.item.path.len() - 1], ..self.speller };
        let (modifier, own) = match self.item.kind {
            Kind::Variant(of, _) => ("sealed ", outside.item(of.name, Role::Value)),
            Kind::Message(of, _) if facts.in_fields.contains(of.name) => {
                ("", outside.item(of.name, Role::Value))
            }
            Kind::Message(..) => ("", "IWireMessage".into()),
            _ => ("", "IWireData".into()),
        };
        let inherited = legacy::base(self.item).map_or(String::new(), |base| format!("{base}, "));
        format!("public {modifier}partial class {} : {inherited}{own}", self.name)
    }

    fn members(&self, code: &mut Code) {
        let facts = self.speller.plan.facts;
        self.declare_fields(code);
        code.gap();
        let (owner, _) = self.item.kind.key();
        match self.item.kind {
            Kind::Variant(of, case) | Kind::Message(of, case) => self.identity(of, case, code),
            _ if facts.in_fields.contains(owner) => {
                code.line(format!(
                    "internal static readonly {0} WireEmpty = new {0}();",
                    self.name
                ));
            }
            _ => {}
        }
        legacy::members(self.speller, self.item, code);
        self.size_fields(code);
        self.write_fields(code);
        self.read_fields(code);
        if facts.in_defaults.contains(owner) {
            Method::write(self.speller, code, "internal void ResetFields()", |method| {
                self.fields.iter().for_each(|(place, field)| method.reset(&field.ty, place));
            });
        }
        if facts.in_keys.contains(owner) {
            self.equality(code);
        }
        let plan = self.speller.plan;
        plan.nested_in(&self.item.path).for_each(|nested| declare(plan, nested, code));
    }

    /// The enum whose unknown ids this class keeps, if it does.
    fn keeps_unknown(&self) -> Option<Enum<'_>> {
        match self.item.kind {
            Kind::Variant(of, None) | Kind::Message(of, None) => Some(of),
            _ => None,
        }
    }

    fn declare_fields(&self, code: &mut Code) {
        if self.keeps_unknown().is_some() {
            code.line("public long id;");
        }
        for (name, field) in &self.item.fields {
            let (ty, name) = (self.speller.ty(&field.ty), names::escaped(name));
            doc(code, &field.doc);
            code.line(match self.speller.initial(&field.ty) {
                Some(value) => format!("public {ty} {name} = {value};"),
                None => format!("public {ty} {name};"),
            });
        }
    }

    fn identity(&self, of: Enum<'_>, case: Case, code: &mut Code) {
        let id = case.map_or("id".into(), |at| of.variants[at].id.to_string());
        code.line(format!("{} long WireId => {id};", self.public));
        if matches!(self.item.kind, Kind::Message(..)) {
            let frames = self.speller.item(of.name, Role::Helper);
            code.line(format!("public WireHeader WireHeader => {frames}.Header;"));
        }
    }

    fn size_fields(&self, code: &mut Code) {
        Method::write(self.speller, code, &format!("{} {SIZE}", self.public), |method| {
            let types = || self.fields.iter().map(|(_, field)| &field.ty);
            let base = method.base_size_of(types());
            if !types().any(|ty| method.varies(ty)) {
                return method.line(format!("return {base};"));
            }
            method.line(format!("long size = {base};"));
            self.fields
                .iter()
                .for_each(|(place, field)| method.add_size(&field.ty, place, "depth"));
            method.line("return size;");
        });
    }

    fn write_fields(&self, code: &mut Code) {
        Method::write(self.speller, code, &format!("{} {WRITE}", self.public), |method| {
            if let Some(of) = self.keeps_unknown() {
                let owner = match self.item.kind {
                    Kind::Message(..) => format!("{}.", self.speller.item(of.name, Role::Helper)),
                    _ => String::new(),
                };
                method.line(format!("writer.RequireUnknown(id, {owner}IsUnknownId(id));"));
            }
            self.fields.iter().for_each(|(place, field)| method.write_value(&field.ty, place));
            // Nothing can follow the last field of a message.
            if let (Some((name, _)), Some((place, field))) =
                (self.item.fields.last(), self.fields.last())
                && field.ty.outermost().takes_rest()
                && !matches!(self.item.kind, Kind::Message(..))
            {
                method.leave_open(&field.ty, place, &format!("{}.{name}", self.item.name()));
            }
        });
    }

    fn read_fields(&self, code: &mut Code) {
        let signature = format!("{} {READ}", self.public);
        let spares = Method::write(self.speller, code, &signature, |method| {
            let fields: Vec<Field> = self.fields.iter().map(|&(_, field)| field.clone()).collect();
            method.require(method.facts.schema.least_size(&fields));
            for (place, Field { ty, default, .. }) in &self.fields {
                if *default {
                    method.block("if (reader.HasEnded(input))", |method| method.reset(ty, place));
                    method.block("else", |method| method.read_into(ty, place));
                } else {
                    method.read_into(ty, place);
                }
            }
        });
        code.gap();
        for (number, item) in (1..).zip(spares) {
            code.line(format!("private WireSpares<{item}> {SPARES}{number};"));
        }
    }

    /// A key must equal another with the same fields.
    fn equality(&self, code: &mut Code) {
        let id = self.keeps_unknown().map(|_| ("id".to_owned(), "id".to_owned()));
        let named = self.fields.iter().zip(&self.item.fields);
        let named = named.map(|((place, _), (name, _))| (place.clone(), names::escaped(name)));
        let fields: Vec<(String, String)> = id.into_iter().chain(named).collect();
        let class = &self.name;
        Method::write(self.speller, code, "public override bool Equals(object value)", |method| {
            method.line(format!("var other = value as {class};"));
            let same = |(own, name): &(String, String)| {
                format!("    && WireKeys.Same({own}, other.{name})")
            };
            let mut lines: Vec<String> = ["return other != null".into()]
                .into_iter()
                .chain(fields.iter().map(same))
                .collect();
            lines.last_mut().expect("there is a first").push(';');
            lines.iter().for_each(|line| method.line(line));
        });
        Method::write(self.speller, code, "public override int GetHashCode()", |method| {
            let is_variant = matches!(self.item.kind, Kind::Variant(..));
            method.line(format!(
                "int hash = {};",
                if is_variant { "WireId.GetHashCode()" } else { "0" }
            ));
            fields
                .iter()
                .for_each(|(own, _)| method.line(format!("hash = WireKeys.Hash(hash, {own});")));
            method.line("return hash;");
        });
    }
}
