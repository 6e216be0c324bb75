//! Runs the steps of a list of fields, to write them from JSON.

use super::PathStep;
use super::from_json::{Encoder, Given, Result, members, missing, variant_and_fields};
use super::json_input::Raw;
use crate::describe::{BitGroup, Field, FieldAt, Int, IntType, Scalar, Step, Type};
use crate::error::{Cause, Refusal};
use crate::tools::schema::Kind;

/// For each field, its JSON if that was given, and its number once it has been written.
pub(super) struct Values<'j> {
    pub(super) json: Vec<Option<Raw<'j>>>,
    pub(super) numbers: Vec<i128>,
}

impl<'a> Encoder<'a> {
    pub(super) fn fields(&mut self, fields: &'a [Field], json: Raw<'_>) -> Result {
        let names: Vec<&str> = fields.iter().map(|field| &field.name[..]).collect();
        let mut values = Values { json: members(json, &names)?, numbers: vec![0; fields.len()] };
        self.steps(&self.target.plan(fields).steps, &mut values)
    }

    pub(super) fn steps(&mut self, steps: &'a [Step<'a>], values: &mut Values<'_>) -> Result {
        steps.iter().try_for_each(|step| self.step(step, values))
    }

    fn step(&mut self, step: &'a Step<'a>, values: &mut Values<'_>) -> Result {
        match step {
            Step::Value(of) => {
                self.in_field(*of, |this| {
                    this.value(&of.field.ty, values.json[of.at].ok_or_else(missing)?)
                })?;
                values.numbers[of.at] = self.last_number;
            }
            Step::Bits(group) => self.bit_group(group, values)?,
            Step::Magic(of) => self.output.put(&of.field.magic)?,
            Step::Pad(_, size) => self.output.zeros(*size)?,
            &Step::Length { of, source } => {
                self.given = Some(Given { of, source, stated: values.numbers[source.at] })
            }
            Step::Sized(of, prefix, inner) => {
                let start = self.output.bytes.len();
                self.enclosed(|this| this.steps(inner, values))?;
                self.in_field(*of, |this| Ok(this.output.size(start, *prefix)?))?;
            }
            Step::When { of, source, condition, steps } => {
                let has_value = values.json[of.at].is_some_and(|json| !json.is_null());
                if has_value != condition.holds(values.numbers[source.at]) {
                    let (field, source) = (&of.field.name, &source.field.name);
                    return self.in_field(*of, |_| {
                        Err(Refusal::Condition { field, source, has_value }.into())
                    });
                }
                if has_value {
                    self.steps(steps, values)?;
                }
            }
            Step::Trailing(members, steps)
                if members.iter().any(|of| values.json[of.at].is_some()) =>
            {
                let (start, of) = (self.output.bytes.len(), members[0]);
                self.steps(steps, values)?;
                let is_none = of.field.when.is_some()
                    && values.json[of.at].is_some_and(|json| json.is_null());
                if self.output.bytes.len() == start && of.field.must_take_bytes() && !is_none {
                    return self.in_field(of, |_| Err(Refusal::NoBytes.into()));
                }
            }
            Step::Trailing(members, _) => {
                let reason =
                    "this field is missing, and can be left out only if nothing follows it";
                self.must_end_after(&members[0].field.name, reason);
                members.iter().for_each(|of| {
                    values.numbers[of.at] = self.target.schema.missing_number(of.field)
                });
            }
            Step::OpenEnd(FieldAt { at, field }) => {
                if values.json[*at].is_some_and(|json| !json.is_none_of(&field.ty)) {
                    self.must_end_after(&field.name, Cause::AfterOpenEnd);
                }
            }
        }
        Ok(())
    }

    fn in_field<T>(
        &mut self,
        of: FieldAt<'a>,
        write: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        self.at(PathStep::Field(&of.field.name), write)
    }

    fn bit_group(&mut self, group: &'a BitGroup<'a>, values: &mut Values<'_>) -> Result {
        let mut bits = 0;
        for &(of, place) in &group.fields {
            bits |= self.in_field(of, |this| {
                let found =
                    this.bit_field(&of.field.ty, values.json[of.at].ok_or_else(missing)?)?;
                values.numbers[of.at] = found;
                let bits = place.put(found, group.endian, of.is_signed());
                Ok(bits.ok_or(Refusal::Bits { found, width: place.width })?)
            })?;
        }
        Ok(self.output.int(Int::fixed(IntType::unsigned(group.size), group.endian), bits.into())?)
    }

    fn bit_field(&mut self, ty: &'a Type, json: Raw<'_>) -> Result<i128> {
        if let Some(Kind::Plain(of)) = ty.as_named().map(|name| self.target.schema.kind(name)) {
            return self.variant(of, variant_and_fields(json)?, |_, _| Ok(())).map(i128::from);
        }
        if let Type::Scalar(Scalar::Int(int)) = ty {
            return Ok(json.int(int.ty)? as i128);
        }
        Ok(json.word::<bool>("true or false")?.into())
    }
}
