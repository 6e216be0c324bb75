//! The part of the header that users read: the types, and their equality.

use super::model::{Enumerator, Item, Kind, Model, Role, Struct};
use super::names;
use super::order::{self, Declaration};
use super::spelling::{self, Speller};
use super::syntax::{WIDTH, return_all, start_list};
use crate::describe::{Enum, Field, fields_at};
use crate::tools::codegen::code::Code;
use std::collections::BTreeSet;

pub(super) fn write(model: &Model<'_>, code: &mut Code) {
    let mut header = OpenNamespace { code, namespace: None };
    let types: BTreeSet<&str> = model.items.iter().flat_map(Item::type_names).collect();
    // Whether all that an item's `==` compares is complete, and has its own.
    let mut is_comparable = vec![false; model.items.len()];
    let mut postponed = Vec::new();
    let mut was_announcing = false;
    for declaration in order::declarations(model) {
        let (Declaration::Announce(index) | Declaration::Define(index)) = declaration;
        let (item, is_announcing) =
            (&model.items[index], matches!(declaration, Declaration::Announce(_)));
        let code = header.enter(Some(&item.namespace));
        if !(std::mem::replace(&mut was_announcing, is_announcing) && is_announcing) {
            code.gap();
        }
        if is_announcing {
            code.line(format!("struct {};", item.name));
            continue;
        }
        let mentions = order::mentions(model, index);
        is_comparable[index] = mentions.iter().all(|&part| part == index || is_comparable[part]);
        let speller = Speller { model, user: item, is_in_layout: false };
        code.doc(item.doc);
        match &item.kind {
            Kind::Enum(of, enumerators) => enumeration(code, item, of, enumerators),
            Kind::OneOf(one_of) => choice(code, &speller, &one_of.alternatives, &types),
            Kind::Struct(structure) => {
                definition(code, &speller, structure, is_comparable[index], &types);
                postponed.extend((!is_comparable[index]).then_some(item));
            }
        }
    }
    for item in postponed {
        let code = header.enter(Some(&item.namespace));
        code.gap();
        equal(code, "inline", item);
    }
    second_type_names(model, &mut header, &types);
    header.enter(None);
}

/// Gives a second spelling to each type and namespace whose name may be a macro.
fn second_type_names<'a>(
    model: &'a Model<'_>,
    header: &mut OpenNamespace<'a>,
    types: &BTreeSet<&str>,
) {
    let second = |name| names::second_spelling(name, |spelling| types.contains(spelling));
    let mut declarations = BTreeSet::new();
    for Item { namespace, name, .. } in &model.items {
        declarations.extend(
            second(name).map(|new| (Some(&namespace[..]), format!("using {new} = {name};"))),
        );
        let mut inner = Some(&namespace[..]);
        while let Some(path) = inner {
            let (outer, name) = path.rsplit_once("::").unzip();
            let name = name.unwrap_or(path);
            declarations
                .extend(second(name).map(|new| (outer, format!("namespace {new} = {name};"))));
            inner = outer;
        }
    }
    header.code.gap();
    for (namespace, declaration) in declarations {
        header.enter(namespace).line(declaration);
    }
}

/// As [`names::second_spelling`], for a member or alias of `item`. It must hide none of the `types`.
fn second_inner_name(name: &str, item: &Item<'_>, types: &BTreeSet<&str>) -> Option<String> {
    names::second_spelling(name, |spelling| {
        types.contains(spelling) || item.members().iter().any(|member| member == spelling)
    })
}

struct OpenNamespace<'a> {
    code: &'a mut Code,
    namespace: Option<&'a str>,
}

impl<'a> OpenNamespace<'a> {
    /// Closes the open namespace and opens `namespace`, unless they are the same.
    fn enter(&mut self, namespace: Option<&'a str>) -> &mut Code {
        if self.namespace != namespace {
            let closing = self.namespace.map(|name| format!("}} // namespace {name}"));
            for line in
                closing.into_iter().chain(namespace.map(|name| format!("namespace {name} {{")))
            {
                self.code.gap();
                self.code.line(line);
            }
            self.code.gap();
            self.namespace = namespace;
        }
        self.code
    }
}

fn enumeration(code: &mut Code, item: &Item<'_>, of: &Enum, enumerators: &[Enumerator<'_>]) {
    if let Some(other) = &of.other {
        code.doc(&format!("It also keeps the tags that it has no name for.\n{}", other.doc));
    }
    code.open(format!("enum class {} : {} {{", item.name, spelling::int(of.envelope.id().ty)));
    for Enumerator { name, doc, id } in enumerators {
        code.doc(doc);
        code.line(format!("{name} = {},", spelling::tag(*id)));
        let is_taken = |spelling: &str| enumerators.iter().any(|other| other.name == spelling);
        if let Some(second) = names::second_spelling(name, is_taken) {
            code.line(format!("{second} = {name},"));
        }
    }
    code.close("};");
}

fn definition(
    code: &mut Code,
    speller: &Speller<'_>,
    structure: &Struct<'_>,
    is_comparable: bool,
    types: &BTreeSet<&str>,
) {
    let item = speller.user;
    match structure.role {
        Role::Case { of, id, .. } if of.is_framed() => code.doc(&format!("Message {id}.")),
        Role::Other { .. } => code.doc("Keeps an id that no other alternative has."),
        Role::Plain | Role::Case { .. } => {}
    }
    code.open(format!("struct {} {{", item.name));
    aliases(code, speller, types);
    let is_header = fields_at(&structure.fields).any(|of| of.role.is_some());
    let initializer = |at: usize, field: &Field| match is_header && !field.starts_as_zero() {
        true => {
            format!(" = {}", speller.value(&field.ty, &speller.model.schema.initial_value(field)))
        }
        // So that a list of values for the message can leave it out.
        false if at == structure.body().len() => "{}".into(),
        false => speller.initializer(&field.ty),
    };
    for (at, (member, field)) in structure.members.iter().zip(&structure.fields).enumerate() {
        code.doc(&field.doc);
        code.line(format!("{} {member}{};", speller.ty(&field.ty), initializer(at, field)));
    }
    code.gap();
    // A data member cannot have two names, but functions leave the struct an aggregate.
    for member in &structure.members {
        if let Some(second) = second_inner_name(member, item, types) {
            code.line(format!("auto& {second}() {{ return {member}; }}"));
            code.line(format!("const auto& {second}() const {{ return {member}; }}"));
        }
    }
    code.gap();
    // As friends, since each `==` would otherwise be tried against all others in the namespace.
    if is_comparable {
        equal(code, "friend", item);
    } else {
        code.line(format!("friend {};", signature(item, "==")));
    }
    function(code, &format!("friend {}", signature(item, "!=")), &["!(lhs == rhs)".into()]);
    code.close("};");
}

fn choice(code: &mut Code, speller: &Speller<'_>, alternatives: &[usize], types: &BTreeSet<&str>) {
    let names: Vec<String> = alternatives.iter().map(|&part| speller.outside(part)).collect();
    let start = format!("struct {} : wire::OneOf<", speller.user.name);
    let line = start_list(code, &start, &names, "> {");
    code.open(line);
    code.line("using OneOf::OneOf;");
    code.gap();
    aliases(code, speller, types);
    code.close("};");
}

fn aliases(code: &mut Code, speller: &Speller<'_>, types: &BTreeSet<&str>) {
    for (alias, part) in &speller.user.aliases {
        code.line(format!("using {alias} = {};", speller.without_alias(*part)));
        if let Some(second) = second_inner_name(alias, speller.user, types) {
            code.line(format!("using {second} = {alias};"));
        }
    }
    code.gap();
}

fn signature(item: &Item<'_>, operator: &str) -> String {
    format!("bool operator{operator}(const {0}& lhs, const {0}& rhs)", item.name)
}

fn equal(code: &mut Code, specifier: &str, item: &Item<'_>) {
    if item.members().is_empty() {
        let signature = format!("{specifier} bool operator==(const {0}&, const {0}&)", item.name);
        return function(code, &signature, &["true".into()]);
    }
    let same = |member| format!("lhs.{member} == rhs.{member}");
    let conditions: Vec<String> = item.members().iter().map(same).collect();
    function(code, &format!("{specifier} {}", signature(item, "==")), &conditions);
}

/// Writes a function that returns whether all `conditions` hold.
fn function(code: &mut Code, signature: &str, conditions: &[String]) {
    let line = format!("{signature} {{ return {}; }}", conditions.join(" && "));
    if line.len() <= WIDTH {
        return code.line(line);
    }
    code.open(format!("{signature} {{"));
    return_all(code, conditions);
    code.close("}");
}
