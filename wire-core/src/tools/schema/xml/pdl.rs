//! The `PDL` language: `<packet>` and `<dataPacket>`, whose members have their types as tags.

use super::element::{Element, Item, join};
use super::names::{Kind, Members};
use super::protocol::{Protocol, field};
use crate::describe::{CollectionKind, Definition, Field, Struct, Type};

use std::collections::BTreeMap;

const OLD_TOOL: &str = "the usual PDL generator";

pub(super) fn kind_of(element: Element<'_>) -> Option<Kind> {
    let message = element.is("packet").then_some(Kind::Message);
    message.or(element.is("dataPacket").then_some(Kind::Struct))
}

pub(super) fn read(root: Element<'_>, first_id: i64, protocol: &mut Protocol) {
    let mut definitions = Vec::new();
    for element in root.children() {
        if let Some(kind) = kind_of(element) {
            let item = element.named_in("");
            protocol.names.declare(&item, kind);
            definitions.push((item, kind));
        } else {
            element.refuse("the root", "<packet> or <dataPacket>");
            protocol.names.note_mistagged(element);
        }
    }
    // After one id that does not fit, the rest would only say the same.
    let mut next_id = Some(i128::from(first_id));
    for (item, kind) in definitions {
        if kind == Kind::Struct {
            define_struct(&item, item.element.doc(), protocol);
            continue;
        }
        let fields = members(&item, protocol);
        let id = next_id.and_then(|id| protocol.messages.fit(&item, id));
        next_id = id.map(|id| id + 1);
        if let Some(id) = id {
            warn_of_stated_id(&item, id);
            protocol.messages.add(&item, &item.path, id, fields);
        }
    }
}

fn warn_of_stated_id(packet: &Item<'_>, id: i128) {
    if let Some(stated) = packet.element.peek("id").filter(|stated| stated.parse() != Ok(id)) {
        packet.warn(format!("has id=\"{stated}\", which is ignored: its place makes its id {id}"));
    }
}

fn define_struct(item: &Item<'_>, doc: String, protocol: &mut Protocol) {
    let fields = members(item, protocol);
    protocol.define(item, Definition::Struct(Struct::new(doc, fields)));
}

fn members(owner: &Item<'_>, protocol: &mut Protocol) -> Vec<Field> {
    if owner.element.is_self_closing() {
        let tag = owner.element.tag();
        owner.warn(format!(
            "is self-closing, so {OLD_TOOL} swallows the element after it, and its clients may \
             have other ids or fields: write <{tag} ...></{tag}>"
        ));
    }
    let (mut names, mut classes) = (Members::default(), BTreeMap::new());
    let mut fields = Vec::new();
    for element in owner.element.children() {
        if !is_member_tag(element, protocol) {
            // One mistake, whatever its name and contents are.
            let path =
                element.peek("name").map_or(owner.path.clone(), |name| join(&owner.path, name));
            protocol.names.refuse_unknown(&Item { element, name: None, path }, element.tag());
            continue;
        }
        let item = element.named_in(&owner.path);
        let name = names.claim(&item);
        fields.extend(if element.is("list") {
            list(owner, &item, name, &mut classes, protocol)
        } else {
            member_type(&item, protocol).zip(name).map(|(ty, name)| field(&item, name, ty))
        });
    }
    fields
}

fn is_member_tag(element: Element<'_>, protocol: &Protocol) -> bool {
    element.is("list")
        || built_in(element, protocol).is_some()
        || protocol.names.knows("", element.tag())
}

fn built_in(element: Element<'_>, protocol: &Protocol) -> Option<Type> {
    // A file may have a struct of its own that is called `ByteArray`.
    let is_byte_array = element.is("byteArray") && !protocol.names.knows("", element.tag());
    if !element.is("bytes") && !is_byte_array {
        return protocol.scalar(element.tag());
    }
    Some(protocol.bytes())
}

fn member_type(item: &Item<'_>, protocol: &Protocol) -> Option<Type> {
    let (element, tag) = (item.element, item.element.tag());
    item.refuse_children();
    if element.is("uint") || element.is("ulong") {
        item.warn(format!("is a <{tag}>, which {OLD_TOOL} drops, so its clients lack these bytes"));
    }
    match built_in(element, protocol) {
        Some(ty) => protocol.unshadowed(item, tag, ty),
        None => Some(Type::Named(protocol.names.resolve(item, "", tag)?.path.clone())),
    }
}

/// Defines the class of a list's items inside `owner`, whose other `classes` have their lines.
fn list(
    owner: &Item<'_>,
    list: &Item<'_>,
    name: Option<&str>,
    classes: &mut BTreeMap<String, usize>,
    protocol: &mut Protocol,
) -> Option<Field> {
    let stated = list.optional(&["type"]).unwrap_or_default();
    if let Some(stated) = stated {
        check_stated_class(list, stated, protocol);
    }
    let class = stated.map(String::from).or(name.map(|name| with_first(name, char::to_uppercase)));
    let path = class.as_ref().map_or(list.path.clone(), |class| join(&owner.path, class));
    let mut item = Item { element: list.element, name, path };
    item.shorten_path(&list.path);
    define_struct(&item, String::new(), protocol);

    let (name, class) = (name?, class?);
    if let Some(line) = classes.insert(class.clone(), list.element.line()) {
        return list.fail(format!("needs the class `{class}`, as the list on line {line} does"));
    }
    let csharp_name = stated.is_none().then(|| with_first(name, char::to_lowercase) + "s");
    let ty = protocol.collection(CollectionKind::List, [Type::Named(item.path)]);
    let ty = protocol.unshadowed(list, list.element.tag(), ty)?;
    Some(Field { csharp_name, ..field(list, name, ty) })
}

/// `type=` names a new class. Taken for the type of the items, it would lose their bytes.
fn check_stated_class(list: &Item<'_>, class: &str, protocol: &Protocol) {
    let is_empty = list.element.children().next().is_none();
    if is_empty && (protocol.scalar(class).is_some() || protocol.names.knows("", class)) {
        list.error(format!(
            "has no members, and `type` only names its class: put <{class} name=\"...\"/> inside it"
        ));
    } else {
        list.check_identifiers("type", [class]);
    }
}

fn with_first<Case: Iterator<Item = char>>(name: &str, change: fn(char) -> Case) -> String {
    let mut letters = name.chars();
    letters.next().into_iter().flat_map(change).chain(letters).collect()
}
