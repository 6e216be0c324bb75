//! The class of a struct, a message or a variant.

use super::method::Method;
use super::spelling::Speller;
use super::syntax::{READ, SIZE, WRITE, block, doc};
use super::{debug, enums, frames, header, legacy};
use crate::tools::codegen::code::Code;
use crate::tools::codegen::csharp::model::{Case, Item, Kind, Role};
use crate::tools::codegen::csharp::names::{self, SPARES};
use crate::tools::schema::NamedEnum;

struct Class<'a> {
    speller: Speller<'a>,
    item: &'a Item<'a>,
    name: String,
    /// The modifiers of what `IWireFields` asks for.
    public: &'static str,
}

pub(super) fn write<'a>(
    speller: Speller<'a>,
    item: &'a Item<'a>,
    code: &mut Code,
    nested: impl FnOnce(&mut Code),
) {
    let class = Class {
        speller,
        item,
        name: names::escaped(item.name()),
        public: if matches!(item.kind, Kind::Variant(..)) { "public override" } else { "public" },
    };
    block(code, class.head(), |code| {
        class.members(code);
        nested(code);
    });
}

impl Class<'_> {
    fn head(&self) -> String {
        let types = &self.speller.model.types;
        // The names in a list of bases are looked up outside the class.
        let outside =
            Speller { scope: &self.item.path[..self.item.path.len() - 1], ..self.speller };
        let is_variant = matches!(self.item.kind, Kind::Variant(..));
        let own = match self.item.kind.as_case() {
            Some((of, _)) if is_variant || types.in_fields.contains(of.name) => {
                outside.item(of.name, Role::Value)
            }
            Some((of, _)) => frames::interface(self.speller, of).into(),
            None if header::is_header(self.speller, self.item) => "IWireHeaderData".into(),
            None => "IWireData".into(),
        };
        let modifier = if is_variant { "sealed " } else { "" };
        let inherited = legacy::base(self.item).map_or(String::new(), |base| format!("{base}, "));
        let more = if self.item.header_member.is_some() { ", IWireHasHeader" } else { "" };
        let is_extensible =
            matches!(self.item.kind, Kind::Message(of, Some(at)) if of.variants[at].extensible);
        let mark = if is_extensible { ", IWireExtensible" } else { "" };
        format!(
            "public {modifier}partial class {} : {inherited}{own}{more}{mark}, IWireDebug",
            self.name
        )
    }

    fn members(&self, code: &mut Code) {
        let types = &self.speller.model.types;
        self.declare_fields(code);
        code.gap();
        let (owner, _) = self.item.kind.key();
        match self.item.kind.as_case() {
            Some((of, case)) => self.identity(of, case, code),
            None if types.in_fields.contains(owner) => {
                code.line(format!(
                    "internal static readonly {0} WireEmpty = new {0}();",
                    self.name
                ));
            }
            None => {}
        }
        legacy::members(self.speller, self.item, code);
        self.size_fields(code);
        Method::write(self.speller, code, &format!("{} {WRITE}", self.public), |method| {
            self.write_fields(method)
        });
        self.read_fields(code);
        if header::is_header(self.speller, self.item) {
            header::methods(self.speller, self.item, code);
        }
        if types.in_keys.contains(owner) {
            self.equality(code);
        }
        debug::methods(self.speller, self.item, code, |method| self.write_fields(method));
    }

    /// The enum whose unknown ids this class keeps, if it does.
    fn keeps_unknown(&self) -> Option<NamedEnum<'_>> {
        self.item.kind.as_case().filter(|(_, case)| case.is_none()).map(|(of, _)| of)
    }

    fn declare_fields(&self, code: &mut Code) {
        if let Some(of) = self.keeps_unknown() {
            code.line(format!("public {} {};", enums::id_type(of), self.speller.model.id_member));
        }
        let schema = self.speller.model.types.schema;
        let is_header = header::is_header(self.speller, self.item);
        for (name, field) in self.item.named_fields() {
            let (ty, name) = (self.speller.ty(&field.ty), names::escaped(name));
            doc(code, &field.doc);
            let initial = match is_header && !field.starts_as_zero() {
                true => Some(self.speller.value(&field.ty, &schema.initial_value(field))),
                false => self.speller.initial(&field.ty),
            };
            code.line(match initial {
                Some(value) => format!("public {ty} {name} = {value};"),
                None => format!("public {ty} {name};"),
            });
        }
        self.declare_header(code);
    }

    fn declare_header(&self, code: &mut Code) {
        let class = self
            .item
            .kind
            .as_case()
            .and_then(|(of, _)| self.speller.model.types.schema.kept_header(of.name));
        let (Some(name), Some(class)) = (&self.item.header_member, class) else { return };
        let class = self.speller.item(class, Role::Value);
        doc(code, "The frame's header. Its id and length are filled in on the wire.");
        code.line(format!("public {class} {name} = new {class}();"));
        code.gap();
        block(code, "IWireHeaderData IWireHasHeader.HeaderData", |code| {
            code.line(format!("get {{ return {name}; }}"));
            code.line(format!("set {{ {name} = ({class})value; }}"));
        });
    }

    fn identity(&self, of: NamedEnum<'_>, case: Case, code: &mut Code) {
        let id = match (case, &self.speller.model.id_member) {
            (Some(at), _) => (of.variants[at].id as i64).to_string(),
            (None, member) if of.envelope.id().ty.is_u64() => format!("unchecked((long){member})"),
            (None, member) => member.clone(),
        };
        code.line(format!("{} long WireId => {id};", self.public));
        if matches!(self.item.kind, Kind::Message(..)) {
            let frames = self.speller.item(of.name, Role::Helper);
            code.line(format!("public WireHeader WireHeader => {frames}.Header;"));
        }
    }

    fn size_fields(&self, code: &mut Code) {
        Method::write(self.speller, code, &format!("{} {SIZE}", self.public), |method| {
            method.size_fields(self.item)
        });
    }

    fn write_fields(&self, method: &mut Method<'_, '_>) {
        if let Some(of) = self.keeps_unknown() {
            let owner = match of.is_framed() {
                true => format!("{}.", self.speller.item(of.name, Role::Helper)),
                false => String::new(),
            };
            let id = &self.speller.model.id_member;
            method.line(format!("writer.RequireUnknown({id}, {owner}IsUnknownId({id}));"));
        }
        method.write_fields(self.item);
    }

    fn read_fields(&self, code: &mut Code) {
        let signature = format!("{} {READ}", self.public);
        let spares =
            Method::write(self.speller, code, &signature, |method| method.read_fields(self.item));
        code.gap();
        for (number, item) in (1..).zip(spares) {
            code.line(format!("private WireSpares<{item}> {SPARES}{number};"));
        }
    }

    /// A key must equal another with the same fields.
    fn equality(&self, code: &mut Code) {
        let model = self.speller.model;
        let id = self
            .keeps_unknown()
            .map(|_| (model.id_member.clone(), format!("other.{}", model.id_member)));
        let named = self.item.named_fields().map(|(name, field)| {
            let [own, other] = [names::in_method(name), format!("other.{}", names::escaped(name))]
                .map(|value| {
                    if model.types.is_color32(&field.ty) {
                        format!("WireColor32Keys.Pack({value})")
                    } else {
                        value
                    }
                });
            (own, other)
        });
        let fields: Vec<(String, String)> = id.into_iter().chain(named).collect();
        let class = &self.name;
        Method::write(self.speller, code, "public override bool Equals(object value)", |method| {
            method.line(format!("var other = value as {class};"));
            let same =
                |(own, other): &(String, String)| format!("    && WireKeys.Same({own}, {other})");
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
