//! Writes a frame from JSON: its body first, and then the header that goes before it.

use super::from_json::{Encoder, Result, members, variant_and_fields};
use super::json_input::Raw;
use super::write_steps::Values;
use super::{OTHER_TAG, PathStep};
use crate::describe::{Field, Header, Mark, Type, split_after_length};
use crate::dialect::header::HeaderSize;
use crate::tools::schema::{Kind, NamedEnum};
use serde_json::{Value, json};

impl<'a> Encoder<'a> {
    pub(super) fn frame(&mut self, of: NamedEnum<'a>, header: &'a Header, json: Raw<'_>) -> Result {
        let (start, key) = (self.output.bytes.len(), self.target.header_key(of.name));
        let (given, message) =
            match header.kept_struct().and_then(|_| header_and_message(json, key)) {
                Some((given, message)) => (Some(given), message),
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
                let end = this.output.bytes.len();
                let length = this.length(header, (key, given), id, end - start)?;
                let size = this.header(header, (key, given), id, length)?.whole;
                this.output.bytes[start..].rotate_right(size);
                Ok(size - reserved)
            },
        )
    }

    /// What the length field holds for a `body` of so many bytes.
    fn length(
        &mut self,
        header: &'a Header,
        json: (&'a str, Option<Raw<'_>>),
        id: i64,
        body: usize,
    ) -> Result<i64> {
        let int = match header {
            Header::Pair(pair) => Some(pair.length),
            Header::Struct(own) => own.length.map(|(field, _)| field.int),
        };
        let (Some(int), Some(field)) = (int, header.length_field()) else { return Ok(0) };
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
        header: &'a Header,
        (key, given): (&'a str, Option<Raw<'_>>),
        id: i64,
        length: i64,
    ) -> Result<HeaderSize> {
        let name = match header {
            Header::Struct(own) => &own.name,
            Header::Pair(pair) => {
                let mut fields = [(pair.id, id), (pair.length, length)];
                fields.rotate_left(usize::from(!pair.is_id_first));
                fields
                    .into_iter()
                    .try_for_each(|(int, number)| self.output.int(int, number as u128))?;
                return Ok(pair.size(id, length));
            }
        };
        let (schema, start) = (self.target.schema, self.output.bytes.len());
        let fields = schema.fields_of(name);
        let fallback = |field: &Field| match field.mark {
            Some(Mark::Id) => id.to_string(),
            Some(Mark::Length(_)) => length.to_string(),
            None => field.fold_initial(&|ty, number| self.initial(ty, number), &|_, items| {
                format!("[{}]", items.join(","))
            }),
        };
        let fallbacks: Vec<String> = fields.iter().map(fallback).collect();
        self.at(PathStep::Field(key), |this| {
            let mut values = Values {
                json: with_fallbacks(fields, given, &fallbacks)?,
                numbers: vec![0; fields.len()],
            };
            let (to_length, after_length) = split_after_length(&this.target.plan(fields).steps);
            this.output.put(schema.definitions[name].magic())?;
            this.steps(to_length, &mut values)?;
            let length_end = this.output.bytes.len();
            this.steps(after_length, &mut values)?;
            let end = this.output.bytes.len();
            Ok(HeaderSize { whole: end - start, after_length: end - length_end })
        })
    }

    /// The JSON for one number of a header's default.
    fn initial(&self, ty: &Type, number: i128) -> String {
        let Some(Kind::Plain(of)) = ty.as_named().map(|name| self.target.schema.kind(name)) else {
            return ty.literal(number);
        };
        match (self.target.variant(of.name, number as i64), &of.definition.other) {
            (Some((label, _)), _) => Value::from(label),
            (None, other) => json!({ other.as_ref().map_or("", |other| &other.name): { OTHER_TAG: number as i64 } }),
        }
        .to_string()
    }
}

/// Takes `{"header": {fields}, "Name": {fields}}` apart.
fn header_and_message<'j>(json: Raw<'j>, key: &str) -> Option<(Raw<'j>, (String, Raw<'j>))> {
    let [first, second] = json.only_members()?;
    let (header, message) = if first.0 == key { (first, second) } else { (second, first) };
    (header.0 == key).then_some((header.1, message))
}

/// The JSON of each field: what is `given` for it, or else its fallback. An id or length cannot be given.
fn with_fallbacks<'j>(
    fields: &[Field],
    given: Option<Raw<'j>>,
    fallbacks: &'j [String],
) -> Result<Vec<Option<Raw<'j>>>> {
    let others = fields.iter().filter(|field| field.mark.is_none());
    let names: Vec<&str> = others.map(|field| &field.name[..]).collect();
    let mut given = given.map_or(Ok(Vec::new()), |json| members(json, &names))?.into_iter();
    let value = |(field, fallback): (&Field, &'j String)| {
        let own = if field.mark.is_none() { given.next().flatten() } else { None };
        Ok(Some(own.map_or_else(|| Raw::parse(fallback), Ok)?))
    };
    fields.iter().zip(fallbacks).map(value).collect()
}
