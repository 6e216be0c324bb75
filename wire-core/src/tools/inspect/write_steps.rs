//! Runs the steps of a list of fields, to write them from JSON.

use super::PathStep;
use super::from_json::{Encoder, Result, StatedCount, members, missing, variant_and_fields};
use super::json_input::Raw;
use crate::describe::{
    Action, BitGroup, Field, FieldAt, HeaderRole, Int, IntType, Scalar, Step, Type,
};
use crate::error::{Cause, Refusal};
use crate::tools::schema::Kind;

/// For each field, its JSON if that was given, and its number once it has been written.
pub(super) struct Values<'j> {
    json: Vec<Option<Raw<'j>>>,
    numbers: Vec<i128>,
    /// The id and the length, if these are the fields of a frame's header.
    frame: Option<(i128, i64)>,
}

impl<'j> Values<'j> {
    pub(super) fn new(json: Vec<Option<Raw<'j>>>, frame: Option<(i128, i64)>) -> Self {
        Self { numbers: vec![0; json.len()], json, frame }
    }

    /// The number that the frame has for this field.
    fn filled(&self, of: FieldAt<'_>) -> Option<i128> {
        let (role, (id, length)) = of.role.zip(self.frame)?;
        Some(if role == HeaderRole::Id { id } else { length.into() })
    }
}

impl<'a> Encoder<'a> {
    pub(super) fn fields(&mut self, fields: &'a [Field], json: Raw<'_>) -> Result {
        let names: Vec<&str> = fields.iter().map(|field| &field.name[..]).collect();
        self.steps(self.target.steps(fields), &mut Values::new(members(json, &names)?, None))
    }

    pub(super) fn steps(&mut self, steps: &'a [Step<'a>], values: &mut Values<'_>) -> Result {
        steps.iter().try_for_each(|step| self.step(step, values))
    }

    fn step(
        &mut self,
        &Step { of, ref action, .. }: &'a Step<'a>,
        values: &mut Values<'_>,
    ) -> Result {
        let (start, json) = (self.output.bytes.len(), values.json[of.at]);
        match action {
            Action::Value { count } => {
                self.stated_count = count.as_ref().map(|count| StatedCount {
                    field: of.name,
                    source: count.source().name,
                    stated: count.evaluate(&values.numbers),
                });
                self.in_field(of, |this| match (values.filled(of), of.ty) {
                    (Some(number), &Type::Scalar(Scalar::Int(int))) => {
                        Ok(this.output.int(int, number as u128)?)
                    }
                    _ => this.value(of.ty, json.ok_or_else(missing)?),
                })?;
                values.numbers[of.at] = self.last_number;
            }
            Action::Filler(filler) => self.output.filler(Some(*filler))?,
            Action::Bits(group) => self.bit_group(group, values)?,
            Action::Window { prefix, steps, .. } => {
                self.enclosed(|this| this.steps(steps, values))?;
                self.in_field(of, |this| Ok(this.output.size(start, *prefix)?))?;
            }
            Action::If(condition, steps) => {
                let has_value = json.is_some_and(|json| !json.is_null());
                if has_value != (condition.evaluate(&values.numbers) != 0) {
                    let (field, source) = (of.name, condition.source().name);
                    return self.in_field(of, |_| {
                        Err(Refusal::Condition { field, source, has_value }.into())
                    });
                }
                if has_value {
                    self.steps(steps, values)?;
                }
            }
            Action::Trailing(members, steps)
                if members.iter().any(|each| values.json[each.of.at].is_some()) =>
            {
                self.steps(steps, values)?
            }
            Action::Trailing(members, _) => {
                let reason =
                    "this field is missing, and can be left out only if nothing follows it";
                self.must_end_after(of.name, reason);
                for &missing in members {
                    values.numbers[missing.of.at] = self.target.schema.missing_number(missing);
                }
            }
            Action::NotEmpty(steps) => {
                self.steps(steps, values)?;
                if self.output.bytes.len() == start {
                    return self.in_field(of, |_| Err(Refusal::NoBytes.into()));
                }
            }
            Action::OpenEnd if json.is_some_and(|json| !json.is_none_of(of.ty)) => {
                self.must_end_after(of.name, Cause::AfterOpenEnd)
            }
            Action::OpenEnd => {}
        }
        Ok(())
    }

    fn in_field<T>(
        &mut self,
        of: FieldAt<'a>,
        write: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        self.at(PathStep::Field(of.name), write)
    }

    fn bit_group(&mut self, group: &'a BitGroup<'a>, values: &mut Values<'_>) -> Result {
        let mut bits = 0;
        for &(of, place) in &group.fields {
            bits |= self.in_field(of, |this| {
                let found = match values.filled(of) {
                    Some(number) => number,
                    None => this.bit_field(of.ty, values.json[of.at].ok_or_else(missing)?)?,
                };
                values.numbers[of.at] = found;
                let bits = place.put(found, group.endian, of.is_signed());
                Ok(bits.ok_or(Refusal::Bits { found, width: place.width })?)
            })?;
        }
        Ok(self.output.int(Int::fixed(IntType::unsigned(group.size), group.endian), bits.into())?)
    }

    fn bit_field(&mut self, ty: &'a Type, json: Raw<'_>) -> Result<i128> {
        if let Some(Kind::Plain(of)) = ty.as_named().map(|name| self.target.schema.kind(name)) {
            return self.variant(of, variant_and_fields(json)?, |_, _| Ok(()));
        }
        if let Type::Scalar(Scalar::Int(int)) = ty {
            return Ok(json.int(int.ty)? as i128);
        }
        Ok(json.word::<bool>("true or false")?.into())
    }
}
