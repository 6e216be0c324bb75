//! The statements for the steps of a class's fields.

use super::calls::{self, keyword, prefix};
use super::method::{Given, Method};
use crate::describe::{
    BitGroup, Condition, Field, FieldAt, IntType, Mark, Scalar, SizePrefix, Step, Test, Type, steps,
};
use crate::dialect::Endian;
use crate::tools::codegen::csharp::model::{Item, Kind, Role};
use crate::tools::codegen::csharp::names;

impl<'a> Method<'a, '_> {
    pub(super) fn size_fields(&mut self, item: &Item<'_>) {
        self.size_steps(item, &steps(&item.fields), self.magic_of(item).len());
    }

    /// Returns the size of `steps`, and `more`.
    pub(super) fn size_steps(&mut self, item: &Item<'_>, steps: &[Step<'_>], more: usize) {
        let base = capped(self.base_size_of_steps(steps).saturating_add(more));
        if !steps.iter().any(|step| self.step_varies(step)) {
            return self.line(format!("return {base};"));
        }
        self.line(format!("long size = {base};"));
        self.add_steps(item, steps);
        self.line("return size;");
    }

    pub(super) fn write_fields(&mut self, item: &Item<'_>) {
        self.write_magic(self.magic_of(item));
        self.write_steps(item, &steps(&item.fields));
    }

    pub(super) fn read_fields(&mut self, item: &Item<'_>) {
        self.start_reading(item);
        self.read_steps(item, &steps(&item.fields));
    }

    pub(super) fn start_reading(&mut self, item: &Item<'_>) {
        self.read_magic(self.magic_of(item));
        self.require(self.types.schema.least_size(&item.fields));
    }

    /// That of an enum comes before its tag, and so is not among the fields.
    fn magic_of(&self, item: &Item<'_>) -> &'a [u8] {
        if let Kind::Struct(name) = item.kind {
            self.types.schema.definitions[name].magic()
        } else {
            &[]
        }
    }

    /// The bytes that `steps` always take, and that [`add_steps`](Self::add_steps) leaves out.
    fn base_size_of_steps(&self, steps: &[Step<'_>]) -> usize {
        let size = |step: &Step<'_>| match step {
            Step::Value(of) => self.base_size(&of.field.ty),
            Step::Bits(group) => group.size,
            Step::Magic(of) => of.field.magic.len(),
            Step::Pad(_, size) => *size,
            Step::Trailing(_, inner) => self.base_size_of_steps(inner),
            Step::Length { .. } | Step::Sized(..) | Step::When { .. } | Step::OpenEnd(_) => 0,
        };
        steps.iter().map(size).fold(0, usize::saturating_add)
    }

    fn step_varies(&self, step: &Step<'_>) -> bool {
        match step {
            Step::Value(of) => self.varies(&of.field.ty),
            Step::Trailing(_, inner) => inner.iter().any(|step| self.step_varies(step)),
            Step::Sized(..) | Step::When { .. } => true,
            Step::Bits(_)
            | Step::Magic(_)
            | Step::Pad(..)
            | Step::Length { .. }
            | Step::OpenEnd(_) => false,
        }
    }

    fn add_steps(&mut self, item: &Item<'_>, steps: &[Step<'_>]) {
        let add_whole = |this: &mut Self, steps: &[Step<'_>]| {
            this.add_bytes(capped(this.base_size_of_steps(steps)));
            this.add_steps(item, steps);
        };
        for step in steps {
            match step {
                Step::Value(of) => place(item, *of)
                    .iter()
                    .for_each(|place| self.add_size(&of.field.ty, place, "depth")),
                Step::Trailing(_, inner) => self.add_steps(item, inner),
                Step::Sized(_, SizePrefix { int, plus }, inner) => {
                    let start = self.local("start");
                    self.line(format!("long {start} = size;"));
                    add_whole(self, inner);
                    self.line(format!(
                        "size += WireSizes.Prefix({}, size - {start} + {plus});",
                        prefix(*int)
                    ));
                }
                Step::When { of, steps, .. } => self
                    .block(format!("if ({} != null)", member(item, *of)), |this| {
                        add_whole(this, steps)
                    }),
                Step::Bits(_)
                | Step::Magic(_)
                | Step::Pad(..)
                | Step::Length { .. }
                | Step::OpenEnd(_) => {}
            }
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
            let field = match step {
                Step::Value(of)
                | Step::Magic(of)
                | Step::Pad(of, _)
                | Step::Sized(of, ..)
                | Step::When { of, .. } => Some(*of),
                Step::Bits(_) | Step::Length { .. } | Step::Trailing(..) | Step::OpenEnd(_) => None,
            };
            match field {
                Some(of) => self.in_field(item, of, cursor, |this| run(this, item, step)),
                None => run(self, item, step),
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

    fn write_step(&mut self, item: &Item<'_>, step: &Step<'_>) {
        match step {
            Step::Value(of) => {
                place(item, *of).iter().for_each(|place| self.write_value(&of.field.ty, place))
            }
            Step::Bits(group) => self.write_bits(item, group),
            Step::Magic(of) => self.write_magic(&of.field.magic),
            Step::Pad(_, size) => self.line(format!("writer.Pad(output, {size});")),
            Step::Length { of, source } => self.given = given(item, *of, *source),
            Step::Sized(_, SizePrefix { int, plus }, inner) => {
                let (outer, prefix) = (self.local("outer"), prefix(*int));
                self.line(format!("var {outer} = writer.OpenSized(output, {prefix});"));
                self.write_steps(item, inner);
                self.line(format!("writer.CloseSized(output, {outer}, {prefix}, plus: {plus});"));
            }
            Step::When { of, source, condition, steps } => {
                let (value, holds) = (member(item, *of), holds(item, *source, condition));
                let names = format!("{}, {}", quoted(item, *of), quoted(item, *source));
                self.line(format!("writer.RequireCondition({value} != null, {holds}, {names});"));
                self.block(format!("if ({value} != null)"), |this| {
                    this.write_present(item, *of, steps)
                });
            }
            Step::Trailing(members, inner) => match members[0].field.when {
                Some(_) => self.write_steps(item, inner),
                None => self.write_present(item, members[0], inner),
            },
            // Nothing can follow the last field of a frame that has a length.
            Step::OpenEnd(_) if matches!(item.kind, Kind::Message(of, _) if of.has_length()) => {}
            Step::OpenEnd(of) => {
                self.leave_open(&of.field.ty, &member(item, *of), &quoted(item, *of))
            }
        }
    }

    fn write_present(&mut self, item: &Item<'_>, of: FieldAt<'_>, steps: &[Step<'_>]) {
        if !of.field.must_take_bytes() || self.types.schema.size_of_steps(steps).min > 0 {
            return self.write_steps(item, steps);
        }
        let start = self.local("start");
        self.line(format!("int {start} = writer.Position;"));
        self.write_steps(item, steps);
        let line = format!("writer.RequireBytes({start}, {});", quoted(item, of));
        self.in_field(item, of, "writer", |this| this.line(line));
    }

    fn write_bits(&mut self, item: &Item<'_>, group: &BitGroup<'_>) {
        let bits = self.local("bits");
        self.line(format!("ulong {bits} = 0;"));
        for &(of, place) in &group.fields {
            let (value, ty) = (member(item, of), &of.field.ty);
            let number = match ty.as_named() {
                Some(name) => {
                    format!("{}.Write(ref writer, {value})", self.speller.item(name, Role::Helper))
                }
                None if is_bool(ty) => format!("{value} ? 1UL : 0UL"),
                None => value,
            };
            let (shift, width) = (place.shift(group.endian), place.width);
            let line = format!(
                "{bits} |= writer.{}({number}, shift: {shift}, width: {width});",
                signedness(of)
            );
            self.in_field(item, of, "writer", |this| this.line(line));
        }
        self.line(format!("writer.Bits(output, {bits}, {});", group_arguments(group)));
    }

    fn read_magic(&mut self, magic: &[u8]) {
        if !magic.is_empty() {
            self.line(format!("reader.Magic(input, {});", calls::magic(magic)));
        }
    }

    pub(super) fn read_steps(&mut self, item: &Item<'_>, steps: &[Step<'_>]) {
        self.each_step(item, steps, "reader", Self::read_step);
    }

    fn read_step(&mut self, item: &Item<'_>, step: &Step<'_>) {
        match step {
            Step::Value(of) => {
                place(item, *of).iter().for_each(|place| self.read_into(&of.field.ty, place))
            }
            Step::Bits(group) => self.read_bits(item, group),
            Step::Magic(of) => self.read_magic(&of.field.magic),
            Step::Pad(_, size) => self.line(format!("reader.Pad(input, {size});")),
            Step::Length { of, source } => self.given = given(item, *of, *source),
            Step::Sized(of, SizePrefix { int, plus }, inner) => {
                let outer = self.local("outer");
                self.line(format!("var {outer} = input;"));
                self.line(format!(
                    "input = reader.OpenSized(input, {}, plus: {plus});",
                    prefix(*int)
                ));
                self.read_steps(item, inner);
                if of.field.extensible {
                    self.line("reader.SkipRest(input);");
                }
                self.line("reader.CloseSized(input);");
                self.line(format!("input = {outer};"));
            }
            Step::When { of, source, condition, steps } => {
                self.block(format!("if ({})", holds(item, *source, condition)), |this| {
                    this.read_steps(item, steps)
                });
                self.block("else", |this| this.line(format!("{} = null;", member(item, *of))));
            }
            Step::Trailing(members, inner) => {
                self.block("if (reader.HasEnded(input))", |this| {
                    for &of in members {
                        let Field { ty, missing, .. } = of.field;
                        place(item, of).iter().for_each(|place| this.assign(ty, missing, place));
                    }
                });
                self.block("else", |this| this.read_steps(item, inner));
            }
            Step::OpenEnd(_) => {}
        }
    }

    fn read_bits(&mut self, item: &Item<'_>, group: &BitGroup<'_>) {
        let bits = self.local("bits");
        self.line(format!("ulong {bits} = reader.Bits(input, {});", group_arguments(group)));
        for &(of, place) in &group.fields {
            let (shift, width, ty) = (place.shift(group.endian), place.width, &of.field.ty);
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

/// Any value of a larger size is refused, and the number must stay a literal of C#.
fn capped(size: usize) -> i64 {
    size.min(u32::MAX as usize) as i64
}

/// The expression for a field, if it has a member.
fn place(item: &Item<'_>, of: FieldAt<'_>) -> Option<String> {
    match (of.field.mark, &of.field.ty) {
        (Some(mark), Type::Scalar(Scalar::Int(int))) if item.is_filled_in => Some(format!(
            "({}){}",
            keyword(int.ty),
            if mark == Mark::Id { "frameId" } else { "frameLength" }
        )),
        _ => item.members[of.at].as_deref().map(names::in_method),
    }
}

fn member(item: &Item<'_>, of: FieldAt<'_>) -> String {
    place(item, of).expect("only `()` has no member")
}

/// A string with the name of a field, for an error.
fn quoted(item: &Item<'_>, of: FieldAt<'_>) -> String {
    format!("\"{}.{}\"", item.name(), item.members[of.at].as_deref().unwrap_or_default())
}

fn given(item: &Item<'_>, of: FieldAt<'_>, source: FieldAt<'_>) -> Given {
    let (value, names) =
        (member(item, source), format!("{}, {}", quoted(item, of), quoted(item, source)));
    let is_ulong =
        matches!(source.field.ty, Type::Scalar(Scalar::Int(int)) if int.ty == IntType::unsigned(8));
    Given { value: if is_ulong { format!("WireSizes.Given({value})") } else { value }, names }
}

fn holds(item: &Item<'_>, source: FieldAt<'_>, condition: &Condition) -> String {
    let (name, ty, Condition { test, value, .. }) =
        (member(item, source), &source.field.ty, condition);
    if is_bool(ty) {
        format!("{}{name}", if condition.holds(1) { "" } else { "!" })
    } else if *test == Test::AnyBit {
        format!("({name} & {value}) != 0")
    } else {
        format!(
            "{}{name} {} {value}",
            if ty.as_named().is_some() { "(long)" } else { "" },
            test.sign()
        )
    }
}

fn is_bool(ty: &Type) -> bool {
    matches!(ty, Type::Scalar(Scalar::Bool(_)))
}

fn signedness(of: FieldAt<'_>) -> &'static str {
    if of.is_signed() { "Signed" } else { "Unsigned" }
}

fn group_arguments(group: &BitGroup<'_>) -> String {
    format!("size: {}, isBigEndian: {}", group.size, group.endian == Endian::Big)
}
