//! Groups a row of parts by the objects that they belong to, and names each.

use super::conditions::Expr;
use super::layout::{Part, Shape};
use crate::tools::import::interpret::{Step, THIS, Term};
use crate::tools::import::names::{Program, Ty};
use crate::tools::import::syntax::TypeKind;
use heck::ToUpperCamelCase;

/// A name that says little without the one before it.
const VAGUE: [&str; 8] = ["text", "value", "Value", "Key", "Length", "Count", "Ticks", "isOn"];

type Steps = Vec<(Step, Ty)>;

/// A field, which may be a struct.
pub(super) struct Nested<'p> {
    pub(super) name: String,
    pub(super) ty: Ty,
    pub(super) conditions: &'p [Expr],
    pub(super) content: Content<'p>,
}

pub(super) enum Content<'p> {
    /// With the fields of its items, if it is a list.
    Part(&'p Part, Vec<Nested<'p>>),
    Struct(Vec<Nested<'p>>),
}

pub(super) struct Nesting<'a> {
    pub(super) program: &'a Program,
    /// False to leave every field where it is, for conditions that cannot reach into a struct.
    pub(super) makes_structs: bool,
}

impl<'p> Nested<'p> {
    pub(super) fn parts(&self) -> Vec<&'p Part> {
        match &self.content {
            Content::Part(part, _) => vec![part],
            Content::Struct(fields) => fields.iter().flat_map(Self::parts).collect(),
        }
    }
}

fn tidy(name: &str) -> &str {
    ["m_", "s_", "_", "."]
        .iter()
        .find_map(|prefix| name.strip_prefix(prefix))
        .filter(|rest| rest.starts_with(char::is_alphabetic))
        .unwrap_or(name)
}

/// The path of a part. A list has that of its first item, up to the item.
fn steps(part: &Part) -> Steps {
    let own = || part.about.path.as_ref().map(|path| path.steps()).unwrap_or_default();
    match &part.shape {
        Shape::List(_, items, Some(index)) => items
            .iter()
            .map(steps)
            .find_map(|steps| Some(steps[..item_at(&steps, *index)?].to_vec()))
            .unwrap_or_default(),
        Shape::Sized(_, inner) => inner
            .iter()
            .map(steps)
            .reduce(|one, other| {
                one.into_iter()
                    .zip(other)
                    .take_while(|(one, other)| one.0 == other.0)
                    .map(|each| each.0)
                    .collect()
            })
            .unwrap_or_default(),
        _ => own(),
    }
}

/// A helper's variable between two members of an object is worked out from that object, and belongs to it.
fn all_steps(parts: &[Part]) -> Vec<Steps> {
    let paths: Vec<Steps> = parts.iter().map(steps).collect();
    let rooted = |(at, own): (usize, &Steps)| {
        let is_member = |path: &&Steps| path.len() > 1;
        let around = paths[..at].iter().rfind(is_member).zip(paths[at..].iter().find(is_member));
        let Some((before, after)) = around.filter(|_| own.len() == 1) else { return own.clone() };
        let shared = before[..before.len() - 1]
            .iter()
            .zip(after)
            .take_while(|(one, other)| one.0 == other.0);
        shared.map(|each| each.0).chain(own).cloned().collect()
    };
    paths.iter().enumerate().map(rooted).collect()
}

fn item_at(steps: &Steps, index: Term) -> Option<usize> {
    let is_item = |step: &(Step, Ty)| matches!(step.0, Step::Item(_));
    steps.iter().position(|step| step.0 == Step::Item(index)).or(steps.iter().rposition(is_item))
}

impl Nesting<'_> {
    /// The fields of a message. The object that has them all is the message itself.
    pub(super) fn message<'p>(&self, parts: &'p [Part]) -> Vec<Nested<'p>> {
        let mut paths = all_steps(parts);
        loop {
            let mut named = paths.iter().filter(|path| !path.is_empty());
            let Some((first, ty)) = named.clone().next().map(|path| path[0].clone()) else { break };
            if ty.class().is_some_and(|class| class.is_known())
                || !named.all(|path| path.len() > 1 && path[0].0 == first)
            {
                break;
            }
            paths.iter_mut().filter(|path| !path.is_empty()).for_each(|path| drop(path.remove(0)));
            if ty.class().is_some_and(|class| self.program.is_message(class))
                && !ty.class().is_some_and(|class| {
                    self.program
                        .ancestors(&class.ty())
                        .iter()
                        .any(|base| !base.arguments().is_empty())
                })
            {
                break;
            }
        }
        self.fields(&paths.iter().map(Vec::as_slice).zip(parts).collect::<Vec<_>>(), 0)
    }

    /// Each part comes with the rest of its path. The first `shared` conditions are those of a struct around them.
    fn fields<'p>(
        &self,
        mut parts: &[(&[(Step, Ty)], &'p Part)],
        shared: usize,
    ) -> Vec<Nested<'p>> {
        let mut fields = Vec::new();
        while let [(path, part), ..] = parts {
            let belongs = |(other, _): &(&[(Step, Ty)], &Part)| {
                other.len() > 1 && path.len() > 1 && other[0].0 == path[0].0
            };
            let run = parts
                .iter()
                .take_while(|each| belongs(each) || each.0.is_empty() && path.len() > 1)
                .count();
            let count = parts[..run].iter().rposition(belongs).map_or(1, |last| last + 1);
            let name = path.first().map_or(String::new(), |(step, _)| {
                step.name().map_or("item".into(), |name| tidy(&name).into())
            });
            match path {
                [(_, ty), _, ..] => fields.extend(self.group(name, ty, &parts[..count], shared)),
                _ => {
                    let ty = path.first().map(|step| step.1.clone()).unwrap_or_default();
                    fields.push(Nested {
                        name,
                        ty,
                        conditions: &part.conditions[shared..],
                        content: Content::Part(part, self.items(part)),
                    });
                }
            }
            parts = &parts[count..];
        }
        fields
    }

    /// One struct or, if its fields make none, those fields.
    fn group<'p>(
        &self,
        name: String,
        ty: &Ty,
        parts: &[(&[(Step, Ty)], &'p Part)],
        shared: usize,
    ) -> Vec<Nested<'p>> {
        let inner: Vec<_> =
            parts.iter().map(|(path, part)| (path.get(1..).unwrap_or_default(), *part)).collect();
        let first = &parts[0].1.conditions;
        let common = (shared..first.len())
            .take_while(|&at| {
                parts.iter().all(|(_, part)| part.conditions.get(at) == first.get(at))
            })
            .count()
            + shared;
        let is_inside = |id: usize| parts.iter().any(|(_, part)| part.id == id);
        let is_closed = parts.iter().all(|(_, part)| {
            let own = Part { conditions: part.conditions[common..].to_vec(), ..(*part).clone() };
            own.needs().into_iter().all(is_inside)
                && part.may_be_missing == parts[0].1.may_be_missing
        });
        let fields = self.fields(&inner, common);
        let ty = ty.without_null();
        let stored = self
            .program
            .ancestors(ty)
            .iter()
            .flat_map(Ty::fields)
            .filter(|field| !field.modifiers.is_static() && field.getter.is_none())
            .count();
        let is_struct = ty.class().is_some_and(|class| {
            let is_data = !class.is_known() && self.program.is_message(class);
            let is_engines = class.is_known() && class.kind == TypeKind::Class;
            !is_engines
                && !self.program.is_component(class)
                && (fields.len() >= stored
                    || is_data
                    || fields.len() > 1 && !class.is_known() && 2 * fields.len() > stored)
        });
        if self.makes_structs && is_closed && is_struct && name != THIS && !name.is_empty() {
            return vec![Nested {
                name,
                ty: ty.clone(),
                conditions: &first[shared..common],
                content: Content::Struct(fields),
            }];
        }
        let mut fields = self.fields(&inner, shared);
        for field in &mut fields {
            field.name = match &field.name[..] {
                _ if name == THIS || name.is_empty() => continue,
                "" | "item" | "text" | "value" | "isOn" | "Value" => name.clone(),
                own if own.len() == 1 || VAGUE.contains(&own) => {
                    format!("{name}{}", own.to_upper_camel_case())
                }
                _ => continue,
            };
        }
        fields
    }

    /// The fields of a list's item, or of a value with a size.
    fn items<'p>(&self, part: &'p Part) -> Vec<Nested<'p>> {
        let (Shape::List(_, items, _) | Shape::Sized(_, items)) = &part.shape else {
            return Vec::new();
        };
        let own = steps(part);
        let paths: Vec<Steps> = all_steps(items)
            .into_iter()
            .map(|mut path| {
                let at = match part.shape {
                    Shape::List(_, _, Some(index)) => item_at(&path, index),
                    _ => own.len().checked_sub(1).filter(|_| !path.is_empty()),
                };
                // An item has the name of its list, which tells the items of several lists apart.
                if let Some(at) = at {
                    let name = path[..=at]
                        .iter()
                        .rev()
                        .find(|step| step.0.name().is_some())
                        .map(|step| step.0.clone());
                    path[at].0 = name.unwrap_or(Step::Name("item".into()));
                    path.drain(..at);
                }
                path
            })
            .collect();
        let parts: Vec<_> = paths.iter().map(Vec::as_slice).zip(items).collect();
        let is_one_object = paths.iter().filter(|path| !path.is_empty()).all(|path| {
            path.len() > 1
                && Some(&path[0].0)
                    == paths.iter().find_map(|path| path.first()).map(|step| &step.0)
        });
        match paths.iter().find_map(|path| path.first()) {
            Some((step, ty))
                if is_one_object
                    && (ty.class().is_some() || ty.external_name() == "KeyValuePair") =>
            {
                let inner: Vec<_> = parts
                    .iter()
                    .map(|(path, part)| (path.get(1..).unwrap_or_default(), *part))
                    .collect();
                vec![Nested {
                    name: step.name().unwrap_or_default(),
                    ty: ty.clone(),
                    conditions: &[],
                    content: Content::Struct(self.fields(&inner, 0)),
                }]
            }
            _ => self.fields(&parts, 0),
        }
    }
}
