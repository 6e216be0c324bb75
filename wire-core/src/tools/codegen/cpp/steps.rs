//! The calls for the steps of a struct's fields. The same ones read and write.

use super::forms::{form, string_view, word};
use super::model::{Item, Model, Role, Struct};
use super::spelling::{Speller, integer};
use crate::describe::{BitGroup, Condition, FieldAt, IntType, Scalar, Step, Test, Type};

pub(super) struct Visits<'a> {
    pub(super) model: &'a Model<'a>,
    pub(super) item: &'a Item<'a>,
    pub(super) structure: &'a Struct<'a>,
}

impl Visits<'_> {
    pub(super) fn of(&self, steps: &[Step<'_>]) -> Vec<String> {
        steps.iter().filter_map(|step| self.visit(step)).collect()
    }

    /// The call for one step, if it needs one.
    fn visit(&self, step: &Step<'_>) -> Option<String> {
        let role = self.structure.role;
        Some(match step {
            // The id of an unknown variant is in the envelope.
            Step::Value(FieldAt { at: 0, .. }) if matches!(role, Role::Other { .. }) => {
                return None;
            }
            Step::Value(of) => {
                let place = if of.field.when.is_some() { "held".into() } else { self.place(*of) };
                format!("visit({place}, {}{{}})", form(self.model.schema, of.field.value_type()))
            }
            Step::Bits(group) => self.bits(group),
            Step::Magic(of) => format!("visit.magic({})", string_view(&of.field.magic)),
            Step::Pad(_, size) => format!("visit.pad({size})"),
            Step::Length { of, source } => {
                format!("visit.length_from({}, {})", self.place(*source), self.quoted(*of))
            }
            Step::Sized(of, prefix, inner) => {
                let skip = of.field.extensible.then(|| "visit.skip_rest()".into());
                let (int, body) = (word(prefix.int), body(self.of(inner).into_iter().chain(skip)));
                format!("visit.sized({int}{{}}, {}, {}, [&] {body})", prefix.plus, self.quoted(*of))
            }
            Step::When { of, source, condition, steps } => {
                let (holds, place, name) =
                    (self.holds(*source, condition), self.place(*of), self.quoted(*of));
                let body = self.present(*of, steps);
                format!("visit.when({holds}, {place}, {name}, [&](auto& held) {body})")
            }
            Step::Trailing(members, inner) => {
                let body = match members[0].field.when {
                    Some(_) => body(self.of(inner)),
                    None => self.present(members[0], inner),
                };
                let fill = self.assignments(members);
                format!("visit.trailing([&] {body}, value, [](auto& missing) {{ {fill} }})")
            }
            // Nothing can follow the last field of a frame that has a length.
            Step::OpenEnd(_) if role.owner().is_some_and(|of| of.has_length()) => return None,
            Step::OpenEnd(of) => format!("visit.name_open_end({})", self.quoted(*of)),
        })
    }

    /// The body of a lambda that runs the `steps` of a field which has a value.
    fn present(&self, of: FieldAt<'_>, steps: &[Step<'_>]) -> String {
        let plain = body(self.of(steps));
        if !of.field.must_take_bytes() || self.model.schema.size_of_steps(steps).min > 0 {
            return plain;
        }
        body([format!("visit.taking_bytes({}, [&] {plain})", self.quoted(of))])
    }

    /// The statements that give each of the `members` of `missing` its value.
    fn assignments(&self, members: &[FieldAt<'_>]) -> String {
        let speller = Speller { model: self.model, user: self.item, is_in_layout: true };
        let assignment = |&FieldAt { at, field }: &FieldAt<'_>| {
            let place = format!("missing.{}", self.structure.members[at]);
            speller.assignment(&place, &field.ty, &field.missing)
        };
        members.iter().map(assignment).collect::<Vec<_>>().join(" ")
    }

    fn bits(&self, group: &BitGroup<'_>) -> String {
        let fields = group.fields.iter().map(|&(of, place)| {
            format!(
                ", bit_field<{}, {}>({})",
                place.shift(group.endian),
                place.width,
                self.place(of)
            )
        });
        format!(
            "visit.bits({}, Endian::{:?}{})",
            group.size,
            group.endian,
            fields.collect::<String>()
        )
    }

    fn holds(&self, source: FieldAt<'_>, Condition { test, value, .. }: &Condition) -> String {
        let number = format!("wide({})", self.place(source));
        let is_unsigned = matches!(source.field.ty, Type::Scalar(Scalar::Int(int)) if int.ty == IntType::unsigned(8));
        let value = match i64::try_from(*value) {
            _ if is_unsigned => format!("{value}u"),
            Ok(i64::MIN) => integer(i64::MIN),
            Ok(..0) => format!("{value}LL"),
            _ => value.to_string(),
        };
        if *test == Test::AnyBit {
            format!("({number} & {value}) != 0")
        } else {
            format!("{number} {} {value}", test.sign())
        }
    }

    fn place(&self, of: FieldAt<'_>) -> String {
        format!("value.{}", self.structure.members[of.at])
    }

    /// A string with the name of a field, for an error.
    fn quoted(&self, of: FieldAt<'_>) -> String {
        format!("\"{}.{}\"", self.item.name, self.structure.members[of.at])
    }
}

/// The body of a lambda that makes the `calls`.
fn body(calls: impl IntoIterator<Item = String>) -> String {
    format!("{{ return {}; }}", Vec::from_iter(calls).join(" && "))
}
