//! Runs the steps of a list of fields.

use super::{Reader, Result};
use crate::derive_support::filler::wrong_magic;
use crate::describe::{
    Action, BitGroup, Field, FieldAt, Filler, Formula, Int, IntType, Scalar, SizePrefix, Step, Type,
};
use crate::error::{Cause, Quantity};
use crate::tools::inspect::known::{Known, Scope};
use crate::tools::inspect::{Aside, Event, Group, Leaf, PathStep};
use crate::tools::schema::Kind;

impl<'a> Reader<'a, '_> {
    pub(super) fn fields(
        &mut self,
        group: Group<'_>,
        filler: Option<Filler<'_>>,
        fields: &[Field],
    ) -> Result {
        self.group(group, |this| this.bare_fields(filler, this.target.steps(fields)))
    }

    /// Reads the fields of one type with no group around them.
    pub(super) fn bare_fields(
        &mut self,
        filler: Option<Filler<'_>>,
        steps: &'a [Step<'a>],
    ) -> Result {
        let first = self.known.len();
        filler.map_or(Ok(()), |filler| self.filler(filler))?;
        self.steps(steps, first)?;
        self.last_whole = Some(Known::Fields(self.known.split_off(first)));
        Ok(())
    }

    pub(super) fn filler(&mut self, filler: Filler<'_>) -> Result {
        let start = self.position;
        let found = self.take(start, filler.size)?;
        if let Some(expected) = filler.checked.filter(|&expected| expected != found) {
            return Err(self.fail(start, wrong_magic(found, expected)));
        }
        self.emit(start, Event::Aside(Aside::Filler(filler)));
        Ok(())
    }

    /// What is known of the fields starts at `first`.
    fn steps(&mut self, steps: &'a [Step<'a>], first: usize) -> Result {
        steps.iter().try_for_each(|step| self.step(step, first))
    }

    fn step(&mut self, &Step { of, ref action, .. }: &'a Step<'a>, first: usize) -> Result {
        match action {
            Action::Value { count, tag } => {
                if let Some(count) = count {
                    self.stated_count = self.work_out(count, of, first)?;
                }
                if let Some(tag) = tag {
                    self.stated_tag = self.work_out(tag, of, first)?;
                }
                self.field(of, first)
            }
            Action::Filler(filler) => self.beside(of.name, |this| this.filler(*filler)),
            Action::Bits(group) => self.bit_group(group, first),
            Action::Window { prefix, skips_rest, steps } => {
                let end = self.beside(of.name, |this| this.size(*prefix))?;
                let outer = self.frame_end.replace(end);
                self.steps(steps, first)?;
                self.beside(of.name, |this| this.finish(end, *skips_rest))?;
                self.frame_end = outer;
                Ok(())
            }
            Action::If(condition, steps) if self.work_out(condition, of, first)? != 0 => {
                self.steps(steps, first)
            }
            Action::If(..) => self.at(PathStep::Field(of.name), |this| {
                this.emit(this.position, Event::Leaf(Leaf::None));
                Ok(())
            }),
            Action::Trailing(_, _, steps) if !self.has_ended()? => self.steps(steps, first),
            Action::Trailing(members, ..) => members.iter().try_for_each(|&missing| {
                self.emit(self.position, Event::Aside(Aside::Absent(missing)));
                self.set(first + missing.of.at, Known::Missing(missing.value));
                self.count_empty(self.position, if self.is_key { missing.value.count() } else { 0 })
            }),
            Action::NotEmpty(steps) => self.steps(steps, first),
            Action::OpenEnd => Ok(()),
        }
    }

    fn field(&mut self, of: FieldAt<'a>, first: usize) -> Result {
        if let (Some(role), Some(header), &Type::Scalar(Scalar::Int(int))) =
            (of.role, self.header, of.ty)
        {
            let from = self.position;
            let read =
                |this: &mut Self| this.bits(int).map(|bits| this.filled(role, bits as i128, from));
            return if header.is_named { self.beside(of.name, read) } else { read(self) };
        }
        self.last_whole = None;
        self.at(PathStep::Field(of.name), |this| match of.is_conditional() {
            true => this.some(of.value_type()),
            false => this.value(of.ty),
        })?;
        let known = self.last_whole.take().unwrap_or(Known::Number(self.last_number));
        self.set(first + of.at, known);
        Ok(())
    }

    /// Fields are read in order, so `at` lies after all that are set.
    fn set(&mut self, at: usize, known: Known<'a>) {
        self.known.resize(at, Known::Absent);
        self.known.push(known);
    }

    fn work_out(&mut self, formula: &Formula<'_>, of: FieldAt<'a>, first: usize) -> Result<i128> {
        let result =
            Scope { schema: self.target.schema, fields: &self.known[first..] }.work_out(formula);
        self.beside(of.name, |this| {
            result.map_err(|refusal| this.fail(this.position, Cause::Invalid(refusal.to_string())))
        })
    }

    /// Reads bytes that belong to the field `name`, but not to its value.
    pub(super) fn beside<T>(
        &mut self,
        name: &'a str,
        read: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        self.path.push(PathStep::Field(name));
        let value = read(self)?;
        self.path.pop();
        Ok(value)
    }

    /// Reads a `size`, and returns where its value ends.
    fn size(&mut self, prefix: SizePrefix) -> Result<usize> {
        let start = self.position;
        let found = self.quantity(prefix.int, Quantity::Bytes, 0)?;
        let size = prefix.size(found).map_err(|cause| self.fail(start, cause))?;
        self.expect(start, size, false)?;
        Ok(self.position + size.min(self.unread().len()))
    }

    fn bit_group(&mut self, group: &'a BitGroup<'a>, first: usize) -> Result {
        let (unseen, endian) = (self.position, group.endian);
        self.position -= usize::from(group.is_joined);
        let start = self.position;
        let whole = Int::fixed(IntType::unsigned(group.size), endian);
        let bits = self.beside(group.fields[0].0.name, |this| this.bits(whole))? as u64;
        self.emit(unseen, Event::Aside(Aside::Bits(bits, group.size)));
        for &(of, place) in &group.fields {
            let (number, lowest) = (place.take(bits, endian, of.is_signed()), place.shift(endian));
            let number = if of.is_signed() { number.into() } else { i128::from(number as u64) };
            if let Some(role) = of.role.filter(|_| self.header.is_some()) {
                self.beside(of.name, |this| {
                    this.filled(role, number, this.position);
                    Ok(())
                })?;
                continue;
            }
            self.at(PathStep::Field(of.name), |this| {
                this.emit(
                    this.position,
                    Event::Aside(Aside::BitRange(lowest, lowest + place.width - 1)),
                );
                this.bit_field(of.value_type(), number, start)
            })?;
            self.set(first + of.at, Known::Number(number));
        }
        Ok(())
    }

    fn bit_field(&mut self, ty: &'a Type, number: i128, start: usize) -> Result {
        if let Some(Kind::Plain(of)) = ty.as_named().map(|name| self.target.schema.kind(name)) {
            return self.after_tag(of, number, start, self.position);
        }
        let leaf = match (matches!(ty, Type::Scalar(Scalar::Bool(_))), number) {
            (false, _) => Leaf::Signed(number),
            (true, 0 | 1) => Leaf::Bool(number == 1),
            (true, _) => return Err(self.fail(start, Cause::Bool { found: number as u32 })),
        };
        self.emit(self.position, Event::Leaf(leaf));
        Ok(())
    }
}
