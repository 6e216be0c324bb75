//! The calls for the steps of a struct's fields. The same ones read and write.

use super::forms::{form, string_view, word};
use super::model::{Item, Role, Struct};
use super::spelling::integer;
use crate::describe::{BitGroup, Condition, FieldAt, IntType, Scalar, Step, Test, Type};
use crate::tools::schema::Schema;

pub(super) struct Visits<'a> {
    pub(super) schema: &'a Schema,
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
                format!("visit({place}, {}{{}})", form(self.schema, of.field.value_type()))
            }
            Step::Bits(group) => self.bits(group),
            Step::Magic(of) => format!("visit.magic({})", string_view(&of.field.magic)),
            Step::Pad(_, size) => format!("visit.pad({size})"),
            Step::Length { of, source } => {
                format!("visit.length_from({}, {})", self.place(*source), self.quoted(*of))
            }
            Step::Sized(_, prefix, inner) => {
                format!(
                    "visit.sized({}{{}}, {}, [&] {})",
                    word(prefix.int),
                    prefix.plus,
                    self.body(inner)
                )
            }
            Step::When { of, source, condition, steps } => {
                let mut body = self.body(steps);
                if of.field.default {
                    body = format!("{{ return visit.taking_bytes([&] {body}); }}");
                }
                let (holds, place, name) =
                    (self.holds(*source, condition), self.place(*of), self.quoted(*of));
                format!("visit.when({holds}, {place}, {name}, [&](auto& held) {body})")
            }
            Step::Trailing(members, inner) => {
                let pointer = |of: &FieldAt<'_>| {
                    format!(", &{}::{}", self.item.qualified(), self.structure.members[of.at])
                };
                format!(
                    "visit.trailing([&] {}, value{})",
                    self.body(inner),
                    members.iter().map(pointer).collect::<String>()
                )
            }
            // Nothing can follow the last field of a frame that has a length.
            Step::OpenEnd(_) if role.owner().is_some_and(|of| of.has_length()) => return None,
            Step::OpenEnd(of) => format!("visit.name_open_end({})", self.quoted(*of)),
        })
    }

    /// The body of a lambda that runs `steps`.
    fn body(&self, steps: &[Step<'_>]) -> String {
        format!("{{ return {}; }}", self.of(steps).join(" && "))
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
