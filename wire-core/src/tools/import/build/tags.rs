//! One id may have several layouts, which a second id or a flag tells apart.

use super::Builder;
use super::compare::are_same;
use super::layout::Part;
use super::message::Rest;
use super::types::numbered;
use crate::describe::{Definition, Enum, Envelope, Field, Route, Type, Variant};
use crate::tools::import::interpret::{Form, Node, Piece};
use crate::tools::import::names::Ty;
use crate::tools::import::source::Fault;
use heck::ToUpperCamelCase;
use std::collections::{BTreeMap, HashSet};

impl Builder<'_> {
    /// The messages of an id, if each has a second id right after it.
    pub(super) fn tagged(
        &mut self,
        name: &str,
        versions: &[Rest<'_, '_>],
    ) -> Option<Result<Vec<Field>, Fault>> {
        let terms = &self.types.interpreter.terms;
        let tag = |(version, rest): &Rest<'_, '_>| {
            let (first, known) = (rest.first()?, &version.finding.run.known);
            let (value, int) = first.number()?;
            Some((
                terms
                    .as_int(value)
                    .or(known.get(&value).copied().filter(|_| first.about.label.is_some()))?,
                int,
            ))
        };
        let tagged: Vec<&Rest<'_, '_>> = versions
            .iter()
            .filter(|each| !each.0.finding.is_reader() || tag(each).is_some())
            .collect();
        let int = tag(tagged.first()?).filter(|tag| tag.1.suits_a_tag())?.1;
        let mut cases: BTreeMap<i128, Vec<Rest<'_, '_>>> = BTreeMap::new();
        for each in &tagged {
            cases
                .entry(tag(each).filter(|tag| tag.1 == int)?.0)
                .or_default()
                .push((each.0, &each.1[1..]));
        }
        let is_marked = tagged
            .iter()
            .all(|each| each.1[0].about.label.as_ref().is_some_and(|label| label.is_id));
        let layouts: Vec<Option<Vec<Part>>> =
            tagged.iter().map(|each| self.layout(each.0, each.1).ok()).collect();
        let is_one = layouts.iter().all(|parts| {
            parts.as_ref().zip(layouts[0].as_ref()).is_none_or(|(one, other)| are_same(one, other))
        });
        (is_marked || cases.len() > 1 && !is_one).then_some(())?;
        let (mut variants, mut names) = (Vec::new(), HashSet::new());
        for (id, case) in cases {
            let label = tagged
                .iter()
                .find(|each| tag(each).is_some_and(|tag| tag.0 == id))
                .and_then(|each| each.1[0].about.label.as_ref()?.name.clone());
            let Some(message) = self.message(&case) else { continue };
            let own = label
                .filter(|_| message.name == name)
                .map_or(message.name, |label| label.to_string());
            variants.push(Variant::new(
                numbered(&own, |own| names.insert(own.to_upper_camel_case())),
                id,
                message.doc,
                message.fields,
            ));
        }
        let of = Enum {
            doc: format!("The messages that share the id of `{name}`."),
            magic: Vec::new(),
            route: Route::ANY,
            envelope: Envelope::Tag(int),
            variants,
            other: None,
        };
        Some(match of.variants.is_empty() {
            true => {
                Err(tagged[0].0.site().fault("none of the messages with this id could be imported"))
            }
            false => Ok(vec![Field::new(
                "message",
                Type::Named(self.types.define(
                    &format!("{}{}", name.to_upper_camel_case(), self.direction),
                    Definition::Enum(of),
                )),
            )]),
        })
    }

    /// The one layout of `writers` that are alike up to a bool or enum, to which each gives its own value.
    pub(super) fn as_branches(&self, writers: &[Rest<'_, '_>]) -> Option<Vec<Part>> {
        let (terms, (version, first)) = (&self.types.interpreter.terms, *writers.first()?);
        let value_at = |pieces: &[Piece], at: usize| {
            let piece = pieces.get(at)?;
            let (value, int) = piece.number()?;
            let is_a_flag = piece.about.ty == Ty::Bool || piece.about.ty.as_enum().is_some();
            terms
                .as_int(value)
                .filter(|_| is_a_flag && first[at].number().is_some_and(|own| own.1 == int))
        };
        let (at, values) = (0..first.len()).find_map(|at| {
            let values =
                writers.iter().map(|each| value_at(each.1, at)).collect::<Option<Vec<i128>>>()?;
            values.iter().any(|&value| value != values[0]).then_some((at, values))
        })?;
        let are_alike = |one: Rest<'_, '_>, other: Rest<'_, '_>| {
            let [one, other] = [one, other].map(|each| self.layout(each.0, each.1).ok());
            one.zip(other).is_some_and(|(one, other)| are_same(&one, &other))
        };
        let mut branches: BTreeMap<i128, Rest<'_, '_>> = BTreeMap::new();
        for (&writer, value) in writers.iter().zip(values) {
            let earlier = *branches.entry(value).or_insert(writer);
            (are_alike(earlier, writer)
                && are_alike((version, &first[..at]), (writer.0, &writer.1[..at])))
            .then_some(())?;
        }
        let flag = terms.of(Node::Named("#flag".into()));
        let mut pieces = first[..=at].to_vec();
        pieces[at].form = Form::Number(flag, first[at].number()?.1);
        pieces.extend(branches.into_iter().map(|(value, (_, own))| {
            let (test, rest) =
                (terms.is_zero(terms.minus(flag, terms.int(value))), own[at + 1..].to_vec());
            let size = terms.times(test, terms.size_of(&rest));
            own[at].beside(Form::Choice(test, rest, Vec::new()), size)
        }));
        self.layout(version, &pieces).ok()
    }
}
