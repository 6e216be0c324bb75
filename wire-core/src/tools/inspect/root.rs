//! Finds the type that the user means, and answers questions about it.

use super::target::{Root, Target};
use crate::describe::{Field, Type, short_name};
use crate::tools::schema::{Error, NamedEnum, Problem, Schema};

impl<'a> Target<'a> {
    /// The type or message called `name` or, without one, the schema's messages.
    pub fn new(schema: &'a Schema, name: Option<&str>) -> Result<Self, Error> {
        Self::for_option(schema, name, "--type")
    }

    /// As [`new`](Self::new), where the user gives the name with `option`.
    pub(crate) fn for_option(
        schema: &'a Schema,
        name: Option<&str>,
        option: &str,
    ) -> Result<Self, Error> {
        schema.refuse_opaque()?;
        let root = name.map_or_else(|| messages(schema), |name| find(schema, name));
        let root = root.map_err(|Unclear { cause, choices }| {
            Error::new([Problem::new(format!("{cause}: give `{option}` {choices}"))])
        })?;
        Ok(Self::at(schema, root))
    }

    pub(crate) fn name(&self) -> &'a str {
        short_name(match self.root {
            Root::Type(name) => name,
            Root::Body(message) => &message.name,
        })
    }

    pub(crate) fn is_framed(&self) -> bool {
        self.frames.is_some()
    }

    /// The root's full name, unless it is the body of a message.
    pub(crate) fn type_name(&self) -> Option<&'a str> {
        if let Root::Type(name) = self.root { Some(name) } else { None }
    }

    pub(crate) fn is_datagram(&self) -> bool {
        self.type_name().is_some_and(|name| self.schema.is_datagram(name))
    }

    /// The names that [`opening`](Self::opening) can give, and those of the frames in a bare value.
    pub(crate) fn message_names(&self) -> Vec<&'a str> {
        let names_in = |of: NamedEnum<'a>| {
            let other = of.definition.other.iter().map(|other| &other.name[..]);
            self.variants(of.name).map(|(name, _)| name).chain(other)
        };
        let fields: Vec<&Field> = match (self.frames, self.root) {
            (Some((of, _)), _) => return names_in(of).collect(),
            (None, Root::Type(name)) => self.schema.definitions[name].all_fields().collect(),
            (None, Root::Body(message)) => message.fields.iter().collect(),
        };
        let framed = |ty: &Type| self.schema.frames().find(|of| ty.as_named() == Some(of.name));
        let held = fields
            .into_iter()
            .flat_map(|field| self.schema.reach(&field.ty, |ty| framed(ty).is_none()));
        held.filter_map(framed).flat_map(names_in).chain([self.name()]).collect()
    }
}

fn messages(schema: &Schema) -> Result<Root<'_>, Unclear> {
    let frames = schema.messages();
    match frames[..] {
        [name] => Ok(Root::Type(name)),
        [] => Err(choose(
            "the schema has no messages",
            schema.definitions.keys().map(|name| &name[..]),
        )),
        _ => Err(choose("the schema has several sets of messages", frames)),
    }
}

/// Looks for a full name, then a short one, then either in any letter case. Types come before messages.
fn find<'a>(schema: &'a Schema, wanted: &str) -> Result<Root<'a>, Unclear> {
    let types: Vec<(&str, Root<'a>)> =
        schema.definitions.keys().map(|name| (&name[..], Root::Type(name))).collect();
    let messages = schema.frames().flat_map(|of| of.definition.labelled_variants());
    let messages: Vec<(&str, Root<'a>)> =
        messages.map(|(_, message)| (&message.name[..], Root::Body(message))).collect();
    let tests: [&dyn Fn(&str) -> bool; 3] =
        [&|name| name == wanted, &|name| short_name(name) == wanted, &|name| {
            [name, short_name(name)].iter().any(|name| name.eq_ignore_ascii_case(wanted))
        }];
    for (test, candidates) in tests.iter().flat_map(|test| [(test, &types), (test, &messages)]) {
        match candidates.iter().filter(|(name, _)| test(name)).collect::<Vec<_>>()[..] {
            [] => {}
            [&(_, root)] => return Ok(root),
            ref several => {
                return Err(choose(
                    &format!("`{wanted}` is ambiguous"),
                    several.iter().map(|each| each.0),
                ));
            }
        }
    }
    let names = types.iter().chain(&messages).map(|each| each.0);
    Err(choose(&format!("the schema has no type `{wanted}`"), names))
}

/// Why the user must choose a type.
struct Unclear {
    cause: String,
    choices: String,
}

fn choose<'a>(cause: &str, names: impl IntoIterator<Item = &'a str>) -> Unclear {
    Unclear { cause: cause.into(), choices: one_of(names) }
}

pub(crate) fn one_of<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    const MOST: usize = 40;
    let mut names: Vec<&str> = names.into_iter().take(MOST + 1).collect();
    if names.len() > MOST {
        names[MOST] = "...";
    }
    if names.is_empty() { "nothing".into() } else { format!("one of {}", names.join(", ")) }
}
