//! Runs the steps of a list of fields, to read them and to write them.

use super::failure::Blame;
use super::from_json::{self, Encoder, members, missing};
use super::json_input::Raw;
use super::read::{self, Reader};
use super::{Aside, Event, Group, PathStep};
use crate::describe::{Field, Step, steps};
use crate::error::Cause;

impl<'a> Reader<'a, '_> {
    pub(super) fn fields(&mut self, group: Group<'_>, fields: &'a [Field]) -> read::Result {
        self.expect(self.position, self.target.schema.least_size(fields), Blame::Field)?;
        self.group(group, |this| steps(fields).try_for_each(|step| this.step(step)))
    }

    fn step(&mut self, step: Step<'a>) -> read::Result {
        match step {
            Step::Trailing(_, field) if self.has_ended()? => {
                self.emit(self.position, Event::Aside(Aside::Absent(&field.name)));
                if self.is_key { self.empty(&field.ty) } else { Ok(()) }
            }
            Step::Value(_, field) | Step::Trailing(_, field) => {
                self.part(PathStep::Field(&field.name), &field.ty)
            }
            Step::OpenEnd(..) => Ok(()),
        }
    }
}

impl<'a> Encoder<'a> {
    pub(super) fn fields(&mut self, fields: &'a [Field], json: Raw<'_>) -> from_json::Result {
        let names: Vec<&str> = fields.iter().map(|field| &field.name[..]).collect();
        let values = members(json, &names)?;
        steps(fields).try_for_each(|step| self.step(step, &values))
    }

    fn step(&mut self, step: Step<'a>, values: &[Option<Raw<'_>>]) -> from_json::Result {
        match step {
            Step::Trailing(at, field) if values[at].is_none() => {
                let reason =
                    "this field is missing, and can be left out only if nothing follows it";
                self.must_end_after(&field.name, reason);
            }
            Step::Value(at, field) | Step::Trailing(at, field) => {
                let write =
                    |this: &mut Self| this.value(&field.ty, values[at].ok_or_else(missing)?);
                self.at(PathStep::Field(&field.name), write)?;
            }
            Step::OpenEnd(at, field) => {
                if values[at].is_some_and(|json| !json.is_none_of(&field.ty)) {
                    self.must_end_after(&field.name, Cause::AfterOpenEnd);
                }
            }
        }
        Ok(())
    }
}
