//! The statements for the steps of a class's fields.

use super::calls::{self, keyword, prefix};
use super::expr::{Printer, field, member};
use super::method::Method;
use crate::describe::{Action, BitGroup, FieldAt, Filler, Formula, Scalar, SizePrefix, Step, Type};
use crate::dialect::Endian;
use crate::tools::codegen::csharp::model::{Item, Kind, Role};

impl<'a> Method<'a, '_> {
    pub(super) fn size_fields(&mut self, item: &Item<'_>) {
        let before = self.filler_of(item).map_or(0, |filler| filler.size);
        self.size_steps(item, &self.types.schema.steps(&item.fields), before);
    }

    pub(super) fn write_fields(&mut self, item: &Item<'_>) {
        self.filler("writer", self.filler_of(item));
        let steps = self.types.schema.steps(&item.fields);
        self.declare_end(&steps);
        self.write_steps(item, &steps);
    }

    pub(super) fn read_fields(&mut self, item: &Item<'_>) {
        self.filler("reader", self.filler_of(item));
        self.read_steps(item, &self.types.schema.steps(&item.fields));
    }

    /// What comes before the fields. That of an enum comes before its tag, and so is not a variant's.
    pub(super) fn filler_of(&self, item: &Item<'_>) -> Option<Filler<'a>> {
        let Kind::Struct(name) = item.kind else { return None };
        self.types.schema.definitions[name].filler()
    }

    pub(super) fn filler(&mut self, cursor: &str, filler: Option<Filler<'_>>) {
        let bytes = if cursor == "reader" { "input" } else { "output" };
        if let Some(filler) = filler {
            self.line(format!("{cursor}.Filler({bytes}, {});", calls::filler(filler)));
        }
    }

    /// Returns the size of `steps`, and `more`.
    pub(super) fn size_steps(&mut self, item: &Item<'_>, steps: &[Step<'_>], more: usize) {
        let total = Step::total(steps);
        if total.is_fixed {
            return self.line(format!("return {};", total.min + more));
        }
        self.line("long size = 0;");
        self.declare_end(steps);
        match self.add_steps(item, steps) + more as i64 {
            0 => self.line("return size;"),
            constant => self.line(format!("return size + {constant};")),
        }
    }

    /// As [`add_size`](Self::add_size).
    fn add_steps(&mut self, item: &Item<'_>, steps: &[Step<'_>]) -> i64 {
        steps.iter().map(|step| self.add_step(item, step)).sum()
    }

    fn add_step(&mut self, item: &Item<'_>, &Step { of, size, ref action }: &Step<'_>) -> i64 {
        let add_whole = |this: &mut Self, steps: &[Step<'_>]| {
            let constant = this.add_steps(item, steps);
            this.add_bytes(constant);
        };
        match action {
            Action::Value { .. } => {
                field(item, of).map_or(0, |value| self.add_size(of.ty, &value, "depth"))
            }
            Action::Trailing(members, Some(end), steps) => {
                self.note_end(item, members[0], end, "0");
                self.block("if (!hasEnded)", |this| add_whole(this, steps));
                0
            }
            Action::Trailing(_, None, steps) | Action::NotEmpty(steps) => {
                self.add_steps(item, steps)
            }
            Action::Window { prefix: SizePrefix { int, plus }, steps, .. } => {
                let (start, prefix) = (self.local("start"), prefix(*int));
                self.line(format!("long {start} = size;"));
                add_whole(self, steps);
                self.line(format!("size += WireSizes.Prefix({prefix}, size - {start} + {plus});"));
                0
            }
            Action::If(_, steps) => {
                self.block(format!("if ({} != null)", member(item, of)), |this| {
                    add_whole(this, steps)
                });
                0
            }
            Action::Filler(_) | Action::Bits(_) | Action::OpenEnd => size.min as i64,
        }
    }

    /// Runs `run` on each step, inside the trace of its field.
    fn each_step(
        &mut self,
        item: &Item<'_>,
        steps: &[Step<'_>],
        cursor: &str,
        run: fn(&mut Self, &Item<'_>, &Step<'_>),
    ) {
        for step in steps {
            // The first two can have several fields, and the last cannot fail.
            match matches!(step.action, Action::Bits(_) | Action::Trailing(..) | Action::OpenEnd) {
                true => run(self, item, step),
                false => self.in_field(item, step.of, cursor, |this| run(this, item, step)),
            }
        }
    }

    /// The steps of a field may hold each other, and only the outermost names it.
    fn in_field(
        &mut self,
        item: &Item<'_>,
        of: FieldAt<'_>,
        cursor: &str,
        body: impl FnOnce(&mut Self),
    ) {
        let outer = self.current_field.replace(of.at);
        match &item.members[of.at] {
            Some(name) if outer != Some(of.at) => {
                self.traced(cursor, &format!("Enter(\"{name}\")"), body)
            }
            _ => body(self),
        }
        self.current_field = outer;
    }

    fn write_steps(&mut self, item: &Item<'_>, steps: &[Step<'_>]) {
        self.each_step(item, steps, "writer", Self::write_step);
    }

    fn write_step(&mut self, item: &Item<'_>, &Step { of, ref action, .. }: &Step<'_>) {
        // The arguments that give a writer an expression, and name both fields for an error.
        let stated = |value: String, formula: &Formula<'_>| {
            let source =
                formula.source.map_or("\"its expression\"".into(), |source| quoted(item, source));
            format!("{value}, {}, {source}", quoted(item, of))
        };
        let printer = Printer { speller: self.speller, item, position: "writer.Position" };
        match action {
            Action::Value { count, tag } => {
                let count =
                    count.as_ref().map(|count| stated(self.count_of(&printer, count), count));
                if let Some(tag) = tag {
                    let local = self.declare("statedTag", &printer, tag);
                    self.stated_tag = (local.clone(), stated(local, tag));
                }
                field(item, of)
                    .iter()
                    .for_each(|value| self.write_counted(of.ty, value, count.as_deref()))
            }
            Action::Filler(filler) => self.filler("writer", Some(*filler)),
            Action::Bits(group) => self.write_bits(item, group),
            Action::Window { prefix: SizePrefix { int, plus }, steps, .. } => {
                let (outer, prefix) = (self.local("outer"), prefix(*int));
                self.line(format!("var {outer} = writer.OpenSized(output, {prefix});"));
                self.write_steps(item, steps);
                self.line(format!("writer.CloseSized(output, {outer}, {prefix}, plus: {plus});"));
            }
            Action::If(condition, steps) => {
                let (value, holds) =
                    (member(item, of), stated(printer.test(&condition.expr), condition));
                self.line(format!("writer.RequireCondition({value} != null, {holds});"));
                self.block(format!("if ({value} != null)"), |this| this.write_steps(item, steps));
            }
            Action::Trailing(_, None, steps) => self.write_steps(item, steps),
            Action::Trailing(members, Some(end), steps) => {
                self.note_end(item, members[0], end, printer.position);
                self.block("if (hasEnded)", |this| {
                    members.iter().for_each(|&missing| this.leave_out(item, missing, end))
                });
                self.block("else", |this| this.write_steps(item, steps));
            }
            Action::NotEmpty(steps) => {
                let start = self.local("start");
                self.line(format!("int {start} = writer.Position;"));
                self.write_steps(item, steps);
                self.line(format!("writer.RequireBytes({start}, {});", quoted(item, of)));
            }
            // Nothing can follow the last field of a frame that has a length.
            Action::OpenEnd if matches!(item.kind, Kind::Message(of, _) if of.has_length()) => {}
            Action::OpenEnd => self.leave_open(of.ty, &member(item, of), &quoted(item, of)),
        }
    }

    /// One that can fail is worked out first, also for an option that turns out to have no value.
    fn count_of(&mut self, printer: &Printer<'_>, count: &Formula<'_>) -> String {
        if count.expr.can_fail() {
            self.declare("count", printer, count)
        } else {
            printer.long(&count.expr)
        }
    }

    fn declare(
        &mut self,
        stem: &'static str,
        printer: &Printer<'_>,
        value: &Formula<'_>,
    ) -> String {
        let local = self.local(stem);
        self.line(format!("long {local} = {};", printer.long(&value.expr)));
        local
    }

    fn write_bits(&mut self, item: &Item<'_>, group: &BitGroup<'_>) {
        let bits = self.local("bits");
        self.line(format!("ulong {bits} = 0;"));
        for &(of, place) in &group.fields {
            let (value, ty) = (
                member(item, of) + if of.is_conditional() { ".Value" } else { "" },
                of.value_type(),
            );
            let number = match ty.as_named() {
                Some(name) => {
                    format!("{}.Write(ref writer, {value})", self.speller.item(name, Role::Helper))
                }
                None if of.is_bool() => format!("{value} ? 1UL : 0UL"),
                None => value,
            };
            let (shift, width) = (place.shift(group.endian), place.width);
            let line = format!(
                "{bits} |= writer.{}({number}, shift: {shift}, width: {width});",
                signedness(of)
            );
            self.in_field(item, of, "writer", |this| this.line(line));
        }
        let method = bits_method(group);
        self.line(format!("writer.{method}(output, {bits}, {});", group_arguments(group)));
    }

    pub(super) fn read_steps(&mut self, item: &Item<'_>, steps: &[Step<'_>]) {
        self.each_step(item, steps, "reader", Self::read_step);
    }

    fn read_step(&mut self, item: &Item<'_>, &Step { of, ref action, .. }: &Step<'_>) {
        let printer = Printer { speller: self.speller, item, position: "reader.Position" };
        match action {
            Action::Value { count, tag } => {
                let count = count.as_ref().map(|count| self.count_of(&printer, count));
                if let Some(tag) = tag {
                    self.stated_tag.0 = self.declare("statedTag", &printer, tag);
                }
                field(item, of)
                    .iter()
                    .for_each(|place| self.read_counted(of.ty, place, count.as_deref()))
            }
            Action::Filler(filler) => self.filler("reader", Some(*filler)),
            Action::Bits(group) => self.read_bits(item, group),
            Action::Window { prefix: SizePrefix { int, plus }, skips_rest, steps } => {
                let (outer, prefix) = (self.local("outer"), prefix(*int));
                self.line(format!("var {outer} = input;"));
                self.line(format!("input = reader.OpenSized(input, {prefix}, plus: {plus});"));
                self.read_steps(item, steps);
                if *skips_rest {
                    self.line("reader.SkipRest(input);");
                }
                self.line("reader.CloseSized(input);");
                self.line(format!("input = {outer};"));
            }
            Action::If(condition, steps) => {
                let holds = printer.test(&condition.expr);
                self.block(format!("if ({holds})"), |this| this.read_steps(item, steps));
                self.block("else", |this| this.line(format!("{} = null;", member(item, of))));
            }
            Action::Trailing(members, _, steps) => {
                self.block("if (reader.HasEnded(input))", |this| {
                    for missing in members {
                        let place = field(item, missing.of);
                        place
                            .iter()
                            .for_each(|place| this.assign(missing.of.ty, missing.value, place));
                    }
                });
                self.block("else", |this| this.read_steps(item, steps));
            }
            Action::NotEmpty(steps) => self.read_steps(item, steps),
            Action::OpenEnd => {}
        }
    }

    fn read_bits(&mut self, item: &Item<'_>, group: &BitGroup<'_>) {
        let bits = self.local("bits");
        let method = bits_method(group);
        self.line(format!("ulong {bits} = reader.{method}(input, {});", group_arguments(group)));
        for &(of, place) in &group.fields {
            let (shift, width, ty) = (place.shift(group.endian), place.width, of.value_type());
            let number =
                format!("WireBits.{}({bits}, shift: {shift}, width: {width})", signedness(of));
            let value = match (ty.as_named(), ty) {
                (Some(name), _) => {
                    format!("{}.Read({number}, ref reader)", self.speller.item(name, Role::Helper))
                }
                (None, Type::Scalar(Scalar::Int(int))) => format!("({}){number}", keyword(int.ty)),
                (None, _) => format!("reader.BoolOf({number})"),
            };
            self.in_field(item, of, "reader", |this| {
                this.line(format!("{} = {value};", member(item, of)))
            });
        }
    }
}

/// A string with the name of a field, for an error.
pub(super) fn quoted(item: &Item<'_>, of: FieldAt<'_>) -> String {
    format!("\"{}.{}\"", item.name(), item.members[of.at].as_deref().unwrap_or_default())
}

fn bits_method(group: &BitGroup<'_>) -> &'static str {
    if group.is_joined { "JoinedBits" } else { "Bits" }
}

fn signedness(of: FieldAt<'_>) -> &'static str {
    if of.is_signed() { "Signed" } else { "Unsigned" }
}

fn group_arguments(group: &BitGroup<'_>) -> String {
    format!("size: {}, isBigEndian: {}", group.size, group.endian == Endian::Big)
}
