//! The `messages` language: `<enum>`, `<data>` and `<message>`, each made of `<field>`s.

use super::constant;
use super::element::{Element, Item};
use super::names::{Kind, Members};
use super::protocol::{Protocol, Variants, field};
use crate::describe::{CollectionKind, Definition, Envelope, Field, Int, Scalar, Struct, Type};
use std::collections::BTreeMap;

// The spellings of attributes. Errors suggest the first.
const ITEM: &[&str] = &["data", "T", "enumType", "valueType"];
const LIST_ITEM: &[&str] = &["T", "data", "enumType", "valueType"];
const KEY: &[&str] = &["Tkey", "keyType"];
const VALUE: &[&str] = &["Tvalue", "valueType"];

pub(super) fn kind_of(element: Element<'_>) -> Option<Kind> {
    let kinds = [("enum", Kind::Enum), ("data", Kind::Struct), ("message", Kind::Message)];
    kinds.into_iter().find(|(tag, _)| element.is(tag)).map(|(_, kind)| kind)
}

pub(super) fn read(root: Element<'_>, protocol: &mut Protocol) {
    let mut definitions = Vec::new();
    for element in root.children() {
        let Some(kind) = kind_of(element) else {
            element.refuse("the root", "<enum>, <data> or <message>");
            protocol.names.note_mistagged(element);
            continue;
        };
        let item = definition(element);
        protocol.names.declare(&item, kind);
        definitions.push((item, kind));
    }
    for (item, kind) in definitions {
        let namespace = item.path.rsplit_once('.').map_or("", |(namespace, _)| namespace);
        let scope = Scope { protocol, namespace };
        match kind {
            Kind::Enum => protocol.define(&item, scope.enumeration(&item)),
            Kind::Struct => {
                let (doc, fields) = (item.element.doc(), scope.fields(&item));
                protocol.define(&item, Definition::Struct(Struct::new(doc, fields)));
            }
            Kind::Message => {
                let id = item
                    .required(&["id"])
                    .and_then(|id| integer(&item, "id", id, &BTreeMap::new()));
                let fields = scope.fields(&item);
                if let Some(id) = id.and_then(|id| protocol.messages.fit(&item, id)) {
                    protocol.messages.add(&item, &item.path, id, fields);
                }
            }
        }
    }
}

fn definition(element: Element<'_>) -> Item<'_> {
    let item = element.named_in(element.peek("namespace").unwrap_or_default());
    if let Ok(Some(namespace)) = item.optional(&["namespace"]) {
        item.check_identifiers("namespace", namespace.split('.'));
    }
    item
}

/// The `<field>`s of `owner`, each with its name if that is new.
fn members<'a>(owner: &Item<'a>) -> impl Iterator<Item = (Item<'a>, Option<&'a str>)> {
    let mut names = Members::default();
    owner.element.children().filter_map(move |element| {
        if !element.is("field") {
            element.refuse(&format!("`{}`", owner.path), "<field>");
            return None;
        }
        let item = element.named_in(&owner.path);
        item.refuse_children();
        let name = names.claim(&item);
        Some((item, name))
    })
}

/// `earlier` are the names that `text` may use, with their values.
fn integer(
    item: &Item<'_>,
    noun: &str,
    text: &str,
    earlier: &BTreeMap<&str, i128>,
) -> Option<i128> {
    constant::evaluate(text, &|name| earlier.get(name).copied()).or_else(|| {
        item.fail(format!(
            "has the {noun} `{text}`: write an integer such as 12, 0x0C, 0b1100 or 3 << 2"
        ))
    })
}

/// The value of an enum's field, which is `implied` unless it states one.
fn enum_value(
    item: &Item<'_>,
    implied: Option<i128>,
    earlier: &BTreeMap<&str, i128>,
) -> Option<i128> {
    let integer = |text: &str| integer(item, "value", text, earlier);
    let (attribute, text) = (item.optional(&["value"]).ok()?, item.element.text());
    match (attribute, text.trim()) {
        (None, "") => implied,
        (None, value) | (Some(value), "") => integer(value),
        (Some(attribute), text) => {
            let value = integer(attribute)?;
            if value != integer(text)? {
                return item.fail(format!("has both the values {attribute} and {text}: keep one"));
            }
            Some(value)
        }
    }
}

/// Reads the inside of a definition in `namespace`.
struct Scope<'a> {
    protocol: &'a Protocol,
    namespace: &'a str,
}

impl Scope<'_> {
    /// The tag of an enum, which `type` alone does not change.
    fn tag(&self, owner: &Item<'_>) -> Int {
        let format = self.protocol.format;
        let int = |keyword: &str| match self.protocol.scalar(keyword) {
            Some(Type::Scalar(Scalar::Int(int))) => Some(int),
            _ => None,
        };
        if let Ok(Some(tag)) = owner.optional(&["tag"]) {
            let known = int(tag).filter(|int| int.ty.size <= 4).or_else(|| {
                owner.fail(format!(
                    "has tag=\"{tag}\": write byte, sbyte, short, ushort, int or uint"
                ))
            });
            return known.unwrap_or(format.tag_int());
        }
        let base = owner.element.peek("type").filter(|ty| !ty.eq_ignore_ascii_case("int"));
        match base.map(|base| (base, int(base))) {
            Some((base, Some(int))) if format.contradicts(int.ty) => owner.error(format!(
                "has type=\"{base}\", and this library writes an enum as its base type: \
                add tag=\"{base}\" if the client's enum has that type, or tag=\"int\" if it has none"
            )),
            Some((base, _)) if !format.follows_base_types => owner.warn(format!(
                "has type=\"{base}\", which is ignored: if the client writes the enum so, add tag=\"{base}\""
            )),
            _ => {}
        }
        format.tag_int()
    }

    fn enumeration(&self, owner: &Item<'_>) -> Definition {
        let tag = self.tag(owner);
        // After a bad value, those that count on from it are unknown.
        let (mut values, mut next) = (Variants::new("value", tag.ty), Some(0));
        let mut earlier = BTreeMap::new();
        for (item, name) in members(owner) {
            let value =
                enum_value(&item, next, &earlier).and_then(|value| values.fit(&item, value));
            next = value.map(|value| value + 1);
            if let Some((name, value)) = name.zip(value) {
                values.add_value(&item, name, value);
                earlier.insert(name, value);
            }
        }
        values.into_enum(owner.element.doc(), Envelope::Tag(tag))
    }

    fn fields(&self, owner: &Item<'_>) -> Vec<Field> {
        let is_defined = |base: &&str| self.protocol.names.knows(self.namespace, base);
        if let Some(base) = owner.element.peek("extend").filter(is_defined) {
            owner.warn(format!("has extend=\"{base}\", which is ignored: it inherits no fields"));
        }
        let read = |(item, name): (Item<'_>, Option<&str>)| {
            let ty = self.field_type(&item)?;
            Some(field(&item, name?, ty))
        };
        members(owner).filter_map(read).collect()
    }

    fn field_type(&self, item: &Item<'_>) -> Option<Type> {
        let name = item.required(&["type"])?;
        let part = |role: &str, spellings: &[&str]| {
            item.optional(spellings).ok()?.or_else(|| {
                let attribute = spellings[0];
                item.fail(format!("has type=\"{name}\" but no {role}: add {attribute}=\"...\""))
            })
        };
        let element = |role, spellings| self.element_type(item, part(role, spellings)?);
        let protocol = self.protocol;
        match &name.to_ascii_lowercase()[..] {
            "enum" => self.enum_type(item, part("enum name", ITEM)?),
            "array" => {
                Some(protocol.collection(CollectionKind::Array, [element("element type", ITEM)?]))
            }
            "list" => Some(
                protocol.collection(CollectionKind::List, [element("element type", LIST_ITEM)?]),
            ),
            "dic" | "dictionary" => {
                let (key, value) = (element("key type", KEY), element("value type", VALUE));
                Some(protocol.collection(CollectionKind::Map, [key?, value?]))
            }
            _ => self.element_type(item, name),
        }
    }

    fn element_type(&self, item: &Item<'_>, name: &str) -> Option<Type> {
        if let Some(scalar) = self.protocol.scalar(name) {
            return self.protocol.unshadowed(item, name, scalar);
        }
        if self.without_enum_prefix(name) != name {
            return self.enum_type(item, name);
        }
        Some(Type::Named(self.protocol.names.resolve(item, self.namespace, name)?.path.clone()))
    }

    fn enum_type(&self, item: &Item<'_>, name: &str) -> Option<Type> {
        let name = self.without_enum_prefix(name);
        let declared = match self.protocol.scalar(name) {
            Some(_) if !self.protocol.names.has_exactly(name) => None,
            _ => Some(self.protocol.names.resolve(item, self.namespace, name)?),
        };
        match declared.filter(|declared| declared.kind == Some(Kind::Enum)) {
            Some(declared) => Some(Type::Named(declared.path.clone())),
            None => item.fail(format!("needs an enum, and `{name}` is not one")),
        }
    }

    /// `enum_Name` means `Name`, unless the file defines it as it stands.
    fn without_enum_prefix<'name>(&self, name: &'name str) -> &'name str {
        let is_defined = || self.protocol.names.knows(self.namespace, name);
        match name.split_once('_') {
            Some((prefix, rest)) if prefix.eq_ignore_ascii_case("enum") && !is_defined() => rest,
            _ => name,
        }
    }
}
