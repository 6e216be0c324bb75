//! Makes the model of a schema, and reports the names that C++ cannot have.

use super::model::{Enumerator, Item, Kind, Model, OneOf, Role, Struct};
use super::names;
use super::namespaces::{Namespaces, Path};
use crate::describe::{Field, Filler, Type, Variant};
use crate::tools::codegen::names::Scope;
use crate::tools::schema::{self, NamedEnum, Problem, Schema};
use std::collections::{BTreeMap, BTreeSet};

pub(super) fn model<'a>(
    schema: &'a Schema,
    root: &'a str,
    problems: &mut Vec<Problem>,
) -> Model<'a> {
    names::check_root(root, problems);
    let mut builder = Builder {
        model: Model { schema, items: Vec::new(), named: BTreeMap::new() },
        namespaces: Namespaces::new(schema, root),
        full_names: Vec::new(),
        problems,
    };
    for (name, definition) in &schema.definitions {
        builder.add(name, definition.doc());
    }
    builder.finish()
}

struct Builder<'a, 'b> {
    model: Model<'a>,
    namespaces: Namespaces<'a>,
    /// The full name of each definition and message, and its item.
    full_names: Vec<(&'a str, usize)>,
    problems: &'b mut Vec<Problem>,
}

impl<'a> Builder<'a, '_> {
    fn add(&mut self, full_name: &'a str, doc: &'a str) {
        let Path { namespace, mut name } = self.namespaces.path(full_name);
        let kind = match self.model.schema.kind(full_name) {
            schema::Kind::Struct(fields) => {
                let filler = self.model.schema.definitions[full_name].filler();
                self.structure(&name, full_name, Role::Plain, filler, fields.to_vec())
            }
            schema::Kind::Plain(of) => {
                Kind::Enum(of.definition, self.enumerators(full_name, &of.definition.variants))
            }
            schema::Kind::Framed(of, _) if of.case_names().next().is_none() => {
                return self.leave_out(full_name);
            }
            schema::Kind::Variants(of) | schema::Kind::Framed(of, _) => {
                // The message of a framed struct keeps the name.
                name.extend(of.as_struct().map(|_| "Frames"));
                self.alternatives(of)
            }
        };
        let index = self.push(namespace, &name, full_name, doc, kind);
        self.model.named.insert(full_name, index);
        self.full_names.push((full_name, index));
    }

    /// A `OneOf` cannot be empty, and a schema of data alone has no use for one.
    fn leave_out(&mut self, full_name: &str) {
        if self.model.schema.in_fields().contains(full_name) {
            self.problems.push(Problem::new(format!(
                "`{full_name}` has no messages, so C++ cannot have a field of it: add one"
            )));
        }
    }

    fn enumerators(&mut self, owner: &str, variants: &'a [Variant]) -> Vec<Enumerator<'a>> {
        let (mut scope, mut enumerators) = (Scope::default(), Vec::new());
        for variant in variants {
            for (place, doc) in variant.names() {
                let name = names::of_member(place);
                names::claim(&mut scope, &name, &format!("{owner}.{place}"), self.problems);
                enumerators.push(Enumerator { name, doc, id: variant.id });
            }
        }
        enumerators
    }

    fn alternatives(
        &mut self,
        whole @ NamedEnum { name: owner, definition: of }: NamedEnum<'a>,
    ) -> Kind<'a> {
        let (envelope, variants) = (&of.envelope, &of.variants);
        let known = variants.iter().map(|variant| {
            let role = Role::Case { of, id: variant.id, extensible: variant.extensible };
            (&variant.name, &variant.doc, role, variant.fields.clone())
        });
        // The owner's item comes just after those of its alternatives.
        let owner_index = self.model.items.len() + variants.len() + 1;
        let unknown = of.other.as_ref().map(|other| {
            // The id is the envelope's to read and write.
            let fields =
                [Field::new("id", Type::int(envelope.id()))].into_iter().chain(of.other_body());
            (&other.name, &other.doc, Role::Other { of, owner: owner_index }, fields.collect())
        });
        let (is_framed, owner_path) = (of.is_framed(), self.namespaces.path(owner));
        let add = |(name, doc, role, fields): (&'a String, &'a String, _, _)| {
            let (place, path) = (format!("{owner}.{name}"), self.namespaces.path(name));
            let prefixed = |name: &str| format!("{}_{name}", owner_path.name);
            let (namespace, flat_name) = match is_framed {
                true if self.namespaces.is_unique(name) || whole.as_struct().is_some() => {
                    (path.namespace, path.name)
                }
                true => (path.namespace, prefixed(&path.name)),
                false => (owner_path.namespace.clone(), prefixed(name)),
            };
            let kind = self.structure(&flat_name, &place, role, of.filler(), fields);
            let index = self.push(namespace, &flat_name, &place, doc, kind);
            self.full_names.extend(is_framed.then_some((&name[..], index)));
            index
        };
        let alternatives = known.chain(unknown).map(add).collect();
        Kind::OneOf(OneOf { of, alternatives })
    }

    fn structure(
        &mut self,
        name: &str,
        place: &str,
        role: Role<'a>,
        filler: Option<Filler<'a>>,
        mut fields: Vec<Field>,
    ) -> Kind<'a> {
        let (mut scope, owner) = (Scope::default(), names::of_type(name));
        let member = |field: &Field| {
            let member = names::of_field(&field.name, fields.len(), &owner);
            names::claim(&mut scope, &member, &format!("{place}.{}", field.name), self.problems);
            member
        };
        let mut members: Vec<String> = fields.iter().map(member).collect();
        let header = role.owner().and_then(|of| of.header()?.kept_struct());
        if let Some(header) = header {
            // C++ reserves the names that have two underscores in a row.
            let mut names =
                (1..).map(
                    |number| if number == 1 { "header".into() } else { format!("header{number}") },
                );
            let name: String = names
                .find(|name| !members.contains(name) && *name != owner)
                .expect("it has no end");
            let doc =
                "The frame's header. Its id and length are 0 here, and are filled in on the wire."
                    .into();
            fields.push(Field { doc, ..Field::new(&name, Type::Named(header.into())) });
            members.push(name);
        }
        Kind::Struct(Struct { role, filler, fields, members, keeps_header: header.is_some() })
    }

    fn push(
        &mut self,
        namespace: Vec<&'a str>,
        name: &str,
        place: &str,
        doc: &'a str,
        kind: Kind<'a>,
    ) -> usize {
        let name = names::of_type(name);
        let namespace = self.namespaces.claim(namespace, &name, place, self.problems);
        self.model.items.push(Item { namespace, name, doc, kind, aliases: Vec::new() });
        self.model.items.len() - 1
    }

    /// Gives each struct the aliases of the types that belong to it, as far as the names are free.
    fn finish(mut self) -> Model<'a> {
        let mut parts: BTreeMap<&str, Vec<(String, usize)>> = BTreeMap::new();
        for &(full_name, index) in &self.full_names {
            if let Some((owner, name)) = full_name.rsplit_once('.') {
                parts.entry(owner).or_default().push((names::of_type(name), index));
            }
        }
        for &(full_name, index) in &self.full_names {
            let item = &self.model.items[index];
            let mut wanted = match &item.kind {
                Kind::Enum(..) => continue,
                Kind::Struct(_) => Vec::new(),
                Kind::OneOf(one_of) => alternative_aliases(one_of),
            };
            wanted.extend(parts.get(full_name).into_iter().flatten().cloned());
            let mut taken: BTreeSet<String> =
                item.members().iter().chain([&item.name]).cloned().collect();
            wanted.retain(|(alias, _)| names::is_usable(alias) && taken.insert(alias.clone()));
            self.model.items[index].aliases = wanted;
        }
        self.model
    }
}

/// A dotted name is no identifier, so a message that has a namespace gets no alias.
fn alternative_aliases(one_of: &OneOf<'_>) -> Vec<(String, usize)> {
    one_of.of.case_names().map(names::of_type).zip(one_of.alternatives.iter().copied()).collect()
}
