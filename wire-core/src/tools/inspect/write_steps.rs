//! Runs the steps of a list of fields, to write them from JSON.

use super::PathStep;
use super::from_json::{Encoder, Result, Stated, members, missing, variant_and_fields};
use super::json_input::Raw;
use super::known::{Known, Scope};
use crate::describe::{
    Action, BitGroup, Field, FieldAt, Formula, HeaderRole, Int, IntType, Scalar, Step, Type,
};
use crate::dialect::Endian;
use crate::error::{Cause, Refusal};
use crate::tools::schema::Kind;

/// For each field, its JSON if that was given, and what is known of it once it has been written.
pub(super) struct Values<'a, 'j> {
    json: Vec<Option<Raw<'j>>>,
    known: Vec<Known<'a>>,
    /// The id and the length, if these are the fields of a frame's header.
    frame: Option<(i128, i64)>,
}

impl<'j> Values<'_, 'j> {
    pub(super) fn new(json: Vec<Option<Raw<'j>>>, frame: Option<(i128, i64)>) -> Self {
        Self { known: vec![Known::Absent; json.len()], json, frame }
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
        let mut values = Values::new(members(json, &names)?, None);
        self.steps(self.target.steps(fields), &mut values)?;
        // A variant without fields is known by its tag.
        self.last_whole = (!fields.is_empty()).then_some(Known::Fields(values.known));
        Ok(())
    }

    pub(super) fn steps(&mut self, steps: &'a [Step<'a>], values: &mut Values<'a, '_>) -> Result {
        steps.iter().try_for_each(|step| self.step(step, values))
    }

    fn step(
        &mut self,
        &Step { of, ref action, .. }: &'a Step<'a>,
        values: &mut Values<'a, '_>,
    ) -> Result {
        let (start, json) = (self.output.bytes.len(), values.json[of.at]);
        match action {
            Action::Value { count, tag } => {
                self.stated_count =
                    count.as_ref().map(|count| self.work_out(count, of, values)).transpose()?;
                self.stated_tag =
                    tag.as_ref().map(|tag| self.work_out(tag, of, values)).transpose()?;
                self.last_whole = None;
                self.in_field(of, |this| match (values.filled(of), of.ty) {
                    (Some(number), &Type::Scalar(Scalar::Int(int))) => {
                        Ok(this.output.int(int, number as u128)?)
                    }
                    _ => this.value(of.ty, json.ok_or_else(missing)?),
                })?;
                values.known[of.at] =
                    self.last_whole.take().unwrap_or(Known::Number(self.last_number));
            }
            Action::Filler(filler) => self.output.filler(Some(*filler))?,
            Action::Bits(group) => self.bit_group(group, values)?,
            Action::Window { prefix, steps, .. } => {
                self.enclosed(|this| this.steps(steps, values))?;
                self.in_field(of, |this| Ok(this.output.size(start, *prefix)?))?;
            }
            Action::If(condition, steps) => {
                let has_value = json.is_some_and(|json| !json.is_null());
                let Stated { field, source, stated } = self.work_out(condition, of, values)?;
                if has_value != (stated != 0) {
                    return self.in_field(of, |_| {
                        Err(Refusal::Condition { field, source, has_value }.into())
                    });
                }
                if has_value {
                    self.steps(steps, values)?;
                }
            }
            Action::Trailing(members, _, steps)
                if members.iter().any(|each| values.json[each.of.at].is_some()) =>
            {
                self.steps(steps, values)?
            }
            Action::Trailing(members, ..) => {
                let reason =
                    "this field is missing, and can be left out only if nothing follows it";
                self.must_end_after(of.name, reason);
                for &missing in members {
                    values.known[missing.of.at] = Known::Missing(missing.value);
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

    fn work_out(
        &mut self,
        formula: &'a Formula<'a>,
        of: FieldAt<'a>,
        values: &Values<'a, '_>,
    ) -> Result<Stated<'a>> {
        let scope = Scope { schema: self.target.schema, fields: &values.known };
        let stated = self.in_field(of, |_| Ok(scope.work_out(formula)?))?;
        Ok(Stated { field: of.name, source: &formula.text, stated })
    }

    fn in_field<T>(
        &mut self,
        of: FieldAt<'a>,
        write: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        self.at(PathStep::Field(of.name), write)
    }

    fn bit_group(&mut self, group: &'a BitGroup<'a>, values: &mut Values<'a, '_>) -> Result {
        let mut bits = 0;
        for &(of, place) in &group.fields {
            bits |= self.in_field(of, |this| {
                let found = match values.filled(of) {
                    Some(number) => number,
                    None => {
                        this.bit_field(of.value_type(), values.json[of.at].ok_or_else(missing)?)?
                    }
                };
                values.known[of.at] = Known::Number(found);
                let bits = place.put(found, group.endian, of.is_signed());
                Ok(bits.ok_or(Refusal::Bits { found, width: place.width })?)
            })?;
        }
        if group.is_joined {
            let shared = self.output.bytes.pop().expect("the group before it has left one");
            bits |= u64::from(shared)
                << if group.endian == Endian::Big { 8 * (group.size - 1) } else { 0 };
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
