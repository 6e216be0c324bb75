//! The type that a stream holds, and quick ways into the enums of its schema.

use crate::describe::{Definition, Field, HeaderLayout, Step, Variant, short_name};
use crate::tools::schema::{NamedEnum, Schema};
use std::collections::BTreeMap;

/// Reads and writes values of one type of a schema.
#[cfg_attr(
    not(feature = "cli"),
    expect(dead_code, unreachable_pub, reason = "it then has no root")
)]
pub struct Target<'a> {
    pub(crate) schema: &'a Schema,
    pub(super) root: Root<'a>,
    /// The root, if it is a framed enum.
    pub(super) frames: Option<(NamedEnum<'a>, &'a HeaderLayout)>,
    /// For each enum, its variants by id, with the names that they go by.
    variants: BTreeMap<&'a str, BTreeMap<i128, (&'a str, &'a Variant)>>,
    /// For each list of fields, by its address.
    steps: BTreeMap<usize, Vec<Step<'a>>>,
    /// For each framed enum, the member of its JSON that has the header.
    header_keys: BTreeMap<&'a str, String>,
}

#[derive(Clone, Copy)]
pub(super) enum Root<'a> {
    Type(&'a str),
    /// A message without its header, as in a UDP payload.
    #[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only a user can choose it"))]
    Body(&'a Variant),
}

impl<'a> Target<'a> {
    /// For reading values by their type.
    pub(crate) fn without_root(schema: &'a Schema) -> Self {
        Self::at(schema, Root::Type(""))
    }

    pub(super) fn at(schema: &'a Schema, root: Root<'a>) -> Self {
        let frames = schema.frames().find(|of| matches!(root, Root::Type(name) if name == of.name));
        let frames = frames.and_then(|of| Some((of, of.definition.header()?)));
        let by_id = |of: NamedEnum<'a>| {
            let variants = of.definition.labelled_variants().into_iter();
            (of.name, variants.map(|each| (each.1.id, each)).collect())
        };
        let lists = schema.definitions.values().flat_map(Definition::field_lists);
        let headers =
            schema.frames().filter_map(|of| Some(&of.definition.header()?.layout.fields[..]));
        let lists = lists.map(|(_, fields)| fields).chain(headers);
        let steps = lists.map(|fields| (address(fields), schema.steps(fields))).collect();
        let header_keys = schema.frames().map(|of| (of.name, header_key(of))).collect();
        Self {
            schema,
            root,
            frames,
            variants: schema.enums().map(by_id).collect(),
            steps,
            header_keys,
        }
    }

    pub(super) fn header_key(&self, of: &str) -> &str {
        &self.header_keys[of]
    }

    /// `fields` must be the schema's own.
    pub(super) fn steps(&self, fields: &[Field]) -> &[Step<'a>] {
        &self.steps[&address(fields)]
    }

    pub(super) fn variant(&self, of: &str, id: i128) -> Option<(&'a str, &'a Variant)> {
        self.variants[of].get(&id).copied()
    }

    #[cfg(feature = "cli")]
    pub(super) fn variants(
        &self,
        of: &str,
    ) -> impl Iterator<Item = (&'a str, &'a Variant)> + Clone {
        self.variants[of].values().copied()
    }
}

fn header_key(of: NamedEnum<'_>) -> String {
    let mut key = String::from("header");
    while of.case_names().any(|name| short_name(name) == key) {
        key.push('_');
    }
    key
}

fn address(fields: &[Field]) -> usize {
    if fields.is_empty() { 0 } else { fields.as_ptr().addr() }
}
