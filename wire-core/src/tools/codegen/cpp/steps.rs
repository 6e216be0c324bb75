//! The calls for the steps of a struct's fields. The same ones read and write.

use super::forms::{filler, form, word};
use super::model::{Item, Model, Role, Struct};
use super::spelling::{Speller, integer};
use crate::describe::{Action, BitGroup, Expr, FieldAt, Formula, Missing, Step};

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
            Action::Value { count, tag } => {
                let state = |what: &str, Formula { expr, .. }: &Formula<'_>| {
                    let call = |number: &str| format!("visit.state_{what}({number}, {name})");
                    worked_out(expr, self.number(expr), "stated", &name, call) + " && "
                };
                let count = count.as_ref().map_or(String::new(), |count| state("count", count));
                let tag = tag.as_ref().map_or(String::new(), |tag| state("tag", tag));
                let form = form(self.model.schema, of.value_type());
                format!("{count}{tag}visit({}, {form}{{}})", self.held(of))
            }
            Action::Filler(bytes) => format!("visit.filler({})", filler(*bytes)),
            Action::Bits(group) => self.bits(group),
            Action::Window { prefix, skips_rest, steps } => {
                let skip = skips_rest.then(|| "visit.skip_rest()".into());
                let (int, body) = (word(prefix.int), body(self.of(steps).into_iter().chain(skip)));
                format!("visit.sized({int}{{}}, {}, {name}, [&] {body})", prefix.plus)
            }
            Action::If(Formula { expr, .. }, steps) => {
                let (member, body) = (self.member(of), body(self.of(steps)));
                let call = |holds: &str| {
                    format!("visit.when({holds}, {member}, {name}, [&](auto& held) {body})")
                };
                worked_out(expr, self.test(expr), "holds", &name, call)
            }
            Action::Trailing(members, end, steps) => {
                let (body, fill) = (body(self.of(steps)), self.assignments(members));
                let call =
                    format!("visit.trailing([&] {body}, value, [](auto& missing) {{ {fill} }})");
                let Some(end) = end else { return Some(call) };
                let demand = end.demand.as_ref().map_or("false".into(), |demand| self.test(demand));
                format!(
                    "visit.unless_ended(has_ended, {name}, [&]([[maybe_unused]] Math& math) {{ return {demand}; }}, [&] {}, [&] {{ return {call}; }})",
                    self.are_missing(members)
                )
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

    /// The body of a lambda that tells whether the `members` have the values of missing ones.
    fn are_missing(&self, members: &[Missing<'_>]) -> String {
        if members[0].of.is_conditional() {
            return body([format!("!{}", self.member(members[0].of))]);
        }
        let names = members.iter().map(|missing| &self.structure.members[missing.of.at]);
        let same: Vec<String> =
            names.map(|name| format!("missing.{name} == value.{name}")).collect();
        let fill = self.assignments(members);
        format!(
            "{{ std::remove_const_t<Value> missing{{}}; {fill} return {}; }}",
            same.join(" && ")
        )
    }

    fn bits(
        &self,
        group @ BitGroup { size, endian, is_joined, is_open, .. }: &BitGroup<'_>,
    ) -> String {
        let fields = group.fields.iter().map(|&(of, place)| {
            format!(", bit_field<{}, {}>({})", place.shift(*endian), place.width, self.held(of))
        });
        let call = if *is_joined || *is_open {
            format!("shared_bits({is_joined}, {is_open}, ")
        } else {
            "bits(".into()
        };
        format!("visit.{call}{size}, Endian::{endian:?}{})", fields.collect::<String>())
    }

    /// `expr` as a bool.
    fn test(&self, expr: &Expr<'_>) -> String {
        match expr {
            Expr::Field(path) if expr.field().is_some_and(FieldAt::is_bool) => self.path(path).0,
            Expr::Present(path) => format!("({})", self.path(path).1.join(" && ")),
            Expr::Not(inner) => format!("!({})", self.test(inner)),
            Expr::Binary(left, operator, right) if operator.is_logical() => {
                format!("({} {} {})", self.test(left), operator.sign(), self.test(right))
            }
            Expr::Binary(_, operator, _) if operator.gives_bool() => self.number(expr),
            Expr::Field(_)
            | Expr::Number(_)
            | Expr::Narrow(_)
            | Expr::Binary(..)
            | Expr::OrZero { .. } => {
                format!("{} != 0", self.number(expr))
            }
        }
    }

    /// `expr` as an integer of 64 bits, which is signed unless it comes from a `u64`.
    fn number(&self, expr: &Expr<'_>) -> String {
        match expr {
            Expr::Field(path) => format!("wide({})", self.path(path).0),
            Expr::Number(number) => match i64::try_from(*number) {
                Ok(i64::MIN) => integer(i64::MIN),
                Ok(..0) => format!("{number}LL"),
                Ok(_) => number.to_string(),
                Err(_) => format!("{number}u"),
            },
            Expr::Narrow(inner) => format!("math.narrow({})", self.number(inner)),
            Expr::OrZero { test, number } => {
                format!("({} ? to_int64({}) : 0)", self.test(test), self.number(number))
            }
            Expr::Present(_) | Expr::Not(_) => self.test(expr),
            Expr::Binary(left, operator, right) if operator.can_fail() => {
                let method = format!("{operator:?}").to_lowercase();
                format!("math.{method}({}, {})", self.number(left), self.number(right))
            }
            Expr::Binary(left, operator, right) => {
                format!("({} {} {})", self.number(left), operator.sign(), self.number(right))
            }
        }
    }

    /// The value of a field, and a test for each option on the way to it.
    fn path(&self, path: &[FieldAt<'_>]) -> (String, Vec<String>) {
        let (mut value, mut tests, mut owner) = (String::from("value"), Vec::new(), self.item);
        for of in path {
            value = format!("{value}.{}", owner.members()[of.at]);
            if of.is_optional() {
                tests.push(format!("{value}.has_value()"));
                value = format!("(*{value})");
            }
            owner = of
                .held()
                .as_named()
                .map_or(owner, |name| &self.model.items[self.model.named[name]]);
        }
        (value, tests)
    }

    /// The value that the steps of a field read or write.
    fn held(&self, of: FieldAt<'_>) -> String {
        if of.is_conditional() { "held".into() } else { self.member(of) }
    }

    fn member(&self, of: FieldAt<'_>) -> String {
        format!("value.{}", self.structure.members[of.at])
    }

    /// A string with the name of a field, for an error.
    fn quoted(&self, of: FieldAt<'_>) -> String {
        format!("\"{}.{}\"", self.item.name, self.structure.members[of.at])
    }
}

/// The `call` with the `code` of `expr`. One that can fail is worked out first, as `result`.
fn worked_out(
    expr: &Expr<'_>,
    code: String,
    result: &str,
    field: &str,
    call: impl Fn(&str) -> String,
) -> String {
    if !expr.can_fail() {
        return call(&code);
    }
    let rest = body([call(result)]);
    format!(
        "work_out(visit.pass(), {field}, [&](Math& math) {{ return {code}; }}, [&](auto {result}) {rest})"
    )
}

/// The body of a lambda that makes the `calls`.
fn body(calls: impl IntoIterator<Item = String>) -> String {
    format!("{{ return {}; }}", Vec::from_iter(calls).join(" && "))
}
