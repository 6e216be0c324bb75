//! The calls for the steps of a struct's fields. The same ones read and write.

use super::forms::{filler, form, word};
use super::model::{Item, Model, Role, Struct};
use super::spelling::{Speller, integer};
use crate::describe::{Action, BitGroup, Expr, FieldAt, Missing, Step};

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
    fn visit(&self, &Step { of, ref action, .. }: &Step<'_>) -> Option<String> {
        let (role, name) = (self.structure.role, self.quoted(of));
        Some(match action {
            // The id of an unknown variant is in the envelope.
            Action::Value { .. } if of.at == 0 && matches!(role, Role::Other { .. }) => {
                return None;
            }
            Action::Value { count } => {
                let member = if of.is_conditional() { "held".into() } else { self.member(of) };
                let state =
                    |count| format!("visit.state_count({}, {name}) && ", self.number(count));
                let form = form(self.model.schema, of.value_type());
                format!(
                    "{}visit({member}, {form}{{}})",
                    count.as_ref().map_or(String::new(), state)
                )
            }
            Action::Filler(bytes) => format!("visit.filler({})", filler(*bytes)),
            Action::Bits(group) => self.bits(group),
            Action::Window { prefix, skips_rest, steps } => {
                let skip = skips_rest.then(|| "visit.skip_rest()".into());
                let (int, body) = (word(prefix.int), body(self.of(steps).into_iter().chain(skip)));
                format!("visit.sized({int}{{}}, {}, {name}, [&] {body})", prefix.plus)
            }
            Action::If(condition, steps) => {
                let (holds, member, body) =
                    (self.test(condition), self.member(of), body(self.of(steps)));
                format!("visit.when({holds}, {member}, {name}, [&](auto& held) {body})")
            }
            Action::Trailing(members, steps) => {
                let (body, fill) = (body(self.of(steps)), self.assignments(members));
                format!("visit.trailing([&] {body}, value, [](auto& missing) {{ {fill} }})")
            }
            Action::NotEmpty(steps) => {
                format!("visit.taking_bytes({name}, [&] {})", body(self.of(steps)))
            }
            // Nothing can follow the last field of a frame that has a length.
            Action::OpenEnd if role.owner().is_some_and(|of| of.has_length()) => return None,
            Action::OpenEnd => format!("visit.name_open_end({name})"),
        })
    }

    /// The statements that give each of the `members` of `missing` its value.
    fn assignments(&self, members: &[Missing<'_>]) -> String {
        let speller = Speller { model: self.model, user: self.item, is_in_layout: true };
        let assignment = |Missing { of, value, .. }: &Missing<'_>| {
            speller.assignment(&format!("missing.{}", self.structure.members[of.at]), of.ty, value)
        };
        members.iter().map(assignment).collect::<Vec<_>>().join(" ")
    }

    fn bits(&self, group: &BitGroup<'_>) -> String {
        let fields = group.fields.iter().map(|&(of, place)| {
            format!(
                ", bit_field<{}, {}>({})",
                place.shift(group.endian),
                place.width,
                self.member(of)
            )
        });
        format!(
            "visit.bits({}, Endian::{:?}{})",
            group.size,
            group.endian,
            fields.collect::<String>()
        )
    }

    /// `expr` as a bool.
    fn test(&self, expr: &Expr<'_>) -> String {
        match expr {
            Expr::Field(of) if of.is_bool() => self.member(*of),
            Expr::Not(inner) => format!("!({})", self.test(inner)),
            Expr::Binary(_, operator, _) if operator.gives_bool() => self.number(expr),
            Expr::Field(_) | Expr::Number(_) | Expr::Binary(..) => {
                format!("{} != 0", self.number(expr))
            }
        }
    }

    /// `expr` as an integer of 64 bits, which is signed unless it comes from a `u64`.
    fn number(&self, expr: &Expr<'_>) -> String {
        match expr {
            Expr::Field(of) => format!("wide({})", self.member(*of)),
            Expr::Number(number) => match i64::try_from(*number) {
                Ok(i64::MIN) => integer(i64::MIN),
                Ok(..0) => format!("{number}LL"),
                Ok(_) => number.to_string(),
                Err(_) => format!("{number}u"),
            },
            Expr::Not(_) => self.test(expr),
            Expr::Binary(left, operator, right) => {
                format!("({} {} {})", self.number(left), operator.sign(), self.number(right))
            }
        }
    }

    fn member(&self, of: FieldAt<'_>) -> String {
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
