//! Runs the steps of a list of fields.

use super::{Reader, Result};
use crate::derive_support::filler::wrong_magic;
use crate::describe::{BitGroup, Field, FieldAt, Int, IntType, Scalar, SizePrefix, Step, Type};
use crate::error::{Cause, Quantity};
use crate::tools::inspect::failure::Blame;
use crate::tools::inspect::{Aside, Event, Group, Leaf, PathStep};
use crate::tools::schema::Kind;

impl<'a> Reader<'a, '_> {
    pub(super) fn fields(&mut self, group: Group<'_>, magic: &[u8], fields: &'a [Field]) -> Result {
        self.group(group, |this| this.bare_fields(magic, fields))
    }

    /// Reads `fields` with no group around them.
    pub(super) fn bare_fields(&mut self, magic: &[u8], fields: &'a [Field]) -> Result {
        let (plan, first) = (self.target.plan(fields), self.numbers.len());
        self.numbers.resize(first + fields.len(), 0);
        self.magic(magic)?;
        self.expect(self.position, plan.least_size, Blame::Field)?;
        self.steps(&plan.steps, first)?;
        self.numbers.truncate(first);
        Ok(())
    }

    pub(super) fn magic(&mut self, magic: &[u8]) -> Result {
        let start = self.position;
        match self.take(start, magic.len())? {
            [] => {}
            found if found == magic => self.emit(start, Event::Aside(Aside::Magic)),
            found => return Err(self.fail(start, wrong_magic(found, magic))),
        }
        Ok(())
    }

    /// The numbers of the fields start at `first`.
    fn steps(&mut self, steps: &'a [Step<'a>], first: usize) -> Result {
        steps.iter().try_for_each(|step| self.step(step, first))
    }

    fn step(&mut self, step: &'a Step<'a>, first: usize) -> Result {
        match step {
            Step::Value(
                of @ FieldAt {
                    field: Field { mark: Some(mark), ty: Type::Scalar(Scalar::Int(int)), .. },
                    ..
                },
            ) if self.header.is_some() => {
                let from = self.position;
                self.beside(*of, |this| {
                    this.bits(*int).map(|bits| this.marked(*mark, bits as i128, from))
                })?;
            }
            Step::Value(FieldAt { at, field }) => {
                self.at(PathStep::Field(&field.name), |this| match field.when {
                    Some(_) => this.some(field.value_type()),
                    None => this.value(&field.ty),
                })?;
                self.numbers[first + at] = self.last_number;
            }
            Step::Bits(group) => self.bit_group(group, first)?,
            Step::Magic(of) => self.beside(*of, |this| this.magic(&of.field.magic))?,
            Step::Pad(of, size) => self.beside(*of, |this| {
                let start = this.position;
                this.take(start, *size).map(|_| this.emit(start, Event::Aside(Aside::Pad)))
            })?,
            Step::Length { source, .. } => self.given = self.numbers[first + source.at],
            Step::Sized(of, prefix, inner) => {
                let end = self.beside(*of, |this| this.size(*prefix))?;
                let outer = self.frame_end.replace(end);
                self.steps(inner, first)?;
                self.beside(*of, |this| this.finish(end, of.field.extensible))?;
                self.frame_end = outer;
            }
            Step::When { of, source, condition, steps } => {
                match condition.holds(self.numbers[first + source.at]) {
                    true => self.steps(steps, first)?,
                    false => self.at(PathStep::Field(&of.field.name), |this| {
                        this.emit(this.position, Event::Leaf(Leaf::None));
                        Ok(())
                    })?,
                }
            }
            Step::Trailing(_, steps) if !self.has_ended()? => self.steps(steps, first)?,
            Step::Trailing(members, _) => {
                for &FieldAt { at, field } in members {
                    self.emit(self.position, Event::Aside(Aside::Absent(field)));
                    self.numbers[first + at] = self.target.schema.missing_number(field);
                    if self.is_key {
                        self.count_empty(self.position, field.missing.count())?;
                    }
                }
            }
            Step::OpenEnd(_) => {}
        }
        Ok(())
    }

    /// Reads bytes that belong to a field, but not to its value.
    fn beside<T>(
        &mut self,
        of: FieldAt<'a>,
        read: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        self.path.push(PathStep::Field(&of.field.name));
        let value = read(self)?;
        self.path.pop();
        Ok(value)
    }

    /// Reads a `size`, and returns where its value ends.
    fn size(&mut self, prefix: SizePrefix) -> Result<usize> {
        let start = self.position;
        let found = self.quantity(prefix.int, Quantity::Bytes, 0)?;
        let size = prefix.size(found).map_err(|cause| self.fail(start, cause))?;
        self.expect(start, size, Blame::Count)?;
        Ok(self.position + size.min(self.unread().len()))
    }

    fn bit_group(&mut self, group: &'a BitGroup<'a>, first: usize) -> Result {
        let (start, endian) = (self.position, group.endian);
        let whole = Int::fixed(IntType::unsigned(group.size), endian);
        let bits = self.beside(group.fields[0].0, |this| this.bits(whole))? as u64;
        self.emit(start, Event::Aside(Aside::Bits(bits, group.size)));
        for &(of, place) in &group.fields {
            let (number, lowest) = (place.take(bits, endian, of.is_signed()), place.shift(endian));
            let number = if of.is_signed() { number.into() } else { i128::from(number as u64) };
            if let Some(mark) = of.field.mark.filter(|_| self.header.is_some()) {
                self.beside(of, |this| {
                    this.marked(mark, number, this.position);
                    Ok(())
                })?;
                continue;
            }
            self.at(PathStep::Field(&of.field.name), |this| {
                this.emit(
                    this.position,
                    Event::Aside(Aside::BitRange(lowest, lowest + place.width - 1)),
                );
                this.bit_field(&of.field.ty, number, start)
            })?;
            self.numbers[first + of.at] = number;
        }
        Ok(())
    }

    fn bit_field(&mut self, ty: &'a Type, number: i128, start: usize) -> Result {
        if let Some(Kind::Plain(of)) = ty.as_named().map(|name| self.target.schema.kind(name)) {
            return self.after_tag(of, number as i64, start, self.position);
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
