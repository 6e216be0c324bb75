//! Writes a frame from JSON: its body first, and then the header that goes before it.

use super::from_json::{Encoder, Result, members, variant_and_fields};
use super::json_input::Raw;
use super::write_steps::Values;
use super::{OTHER_TAG, PathStep};
use crate::describe::{
    Field, FilledField, HeaderLayout, KEEP_ALIVE_ID, Value, fields_at, split_after_length,
};
use crate::dialect::header::HeaderSize;
use crate::tools::schema::NamedEnum;
use serde_json::json;

impl<'a> Encoder<'a> {
    pub(super) fn frame(
        &mut self,
        of: NamedEnum<'a>,
        header: &'a HeaderLayout,
        json: Raw<'_>,
    ) -> Result {
        let (start, key) = (self.output.bytes.len(), self.target.header_key(of.name));
        let (own, message) = match header.kept_struct().and_then(|_| header_and_message(json, key))
        {
            Some((own, message)) => (Some(own), message),
            None => (None, variant_and_fields(json)?),
        };
        // So that the limit on a frame's size names the field that passes it.
        let reserved = self.target.schema.envelope_size(&of).min;
        self.output.zeros(reserved)?;
        let body = |this: &mut Self| this.variant(of, message, |_, _| Ok(()));
        self.with_bytes_before(
            |this| if of.has_length() { this.enclosed(body) } else { body(this) },
            |this, id| {
                this.output.bytes.drain(start..start + reserved);
                if id == KEEP_ALIVE_ID {
                    // It is the shortest frame.
                    return Ok(this.output.zeros(reserved).map(|()| 0)?);
                }
                let end = this.output.bytes.len();
                let length = this.length(header, (key, own), id, end - start)?;
                let size = this.header(header, (key, own), id, length)?.whole;
                this.output.bytes[start..].rotate_right(size);
                Ok(size - reserved)
            },
        )
    }

    /// What the length field holds for a `body` of so many bytes.
    fn length(
        &mut self,
        header: &'a HeaderLayout,
        json: (&'a str, Option<Raw<'_>>),
        id: i128,
        body: usize,
    ) -> Result<i64> {
        let Some(((FilledField { int, .. }, _), field)) = header.length.zip(header.length_field())
        else {
            return Ok(0);
        };
        let least = self.header(header, json, id, 0)?;
        self.output.bytes.truncate(self.output.bytes.len() - least.whole);
        let size_with = |length: i64| HeaderSize {
            whole: least.whole + (int.size(length) - int.size(0)),
            ..least
        };
        Ok(field.fit(body, size_with).0?)
    }

    /// Writes a header at the end of the output.
    fn header(
        &mut self,
        header: &'a HeaderLayout,
        (key, own): (&'a str, Option<Raw<'_>>),
        id: i128,
        length: i64,
    ) -> Result<HeaderSize> {
        let (start, fields) = (self.output.bytes.len(), &header.layout.fields[..]);
        let others = fields_at(fields).filter(|of| of.role.is_none());
        let initial: Vec<String> =
            others.map(|of| json_of(&self.target.schema.initial_value(&fields[of.at]))).collect();
        self.at(PathStep::Field(key), |this| {
            let mut values = Values::new(or_initial(fields, own, &initial)?, Some((id, length)));
            let (to_length, after_length) = split_after_length(this.target.steps(fields));
            this.output.filler(header.layout.filler())?;
            this.steps(to_length, &mut values)?;
            let length_end = this.output.bytes.len();
            this.steps(after_length, &mut values)?;
            let end = this.output.bytes.len();
            Ok(HeaderSize { whole: end - start, after_length: end - length_end })
        })
    }
}

/// The JSON for a value that a header can have.
fn json_of(value: &Value) -> String {
    match (value, value.parts()) {
        (Value::Variant(label, _), [Value::Int(tag)]) => {
            json!({ label: { OTHER_TAG: tag } }).to_string()
        }
        (Value::Variant(label, _), _) => json!(label).to_string(),
        (Value::Parts(_), items) => {
            format!("[{}]", items.iter().map(json_of).collect::<Vec<_>>().join(","))
        }
        _ => value.to_string(),
    }
}

/// Takes `{"header": {fields}, "Name": {fields}}` apart.
fn header_and_message<'j>(json: Raw<'j>, key: &str) -> Option<(Raw<'j>, (String, Raw<'j>))> {
    let [first, second] = json.only_members()?;
    let (header, message) = if first.0 == key { (first, second) } else { (second, first) };
    (header.0 == key).then_some((header.1, message))
}

/// The JSON of each field but the id and the length: what the user's `own` has for it, or else its `initial`.
fn or_initial<'j>(
    fields: &[Field],
    own: Option<Raw<'j>>,
    initial: &'j [String],
) -> Result<Vec<Option<Raw<'j>>>> {
    let others = || fields_at(fields).filter(|of| of.role.is_none());
    let names: Vec<&str> = others().map(|of| of.name).collect();
    let own = own.map_or(Ok(vec![None; names.len()]), |json| members(json, &names))?;
    let mut json = vec![None; fields.len()];
    for ((of, own), initial) in others().zip(own).zip(initial) {
        json[of.at] = Some(own.map_or_else(|| Raw::parse(initial), Ok)?);
    }
    Ok(json)
}
