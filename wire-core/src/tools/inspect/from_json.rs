//! Turns a line of JSON into the bytes of its value.

use super::event::spell;
use super::json_input::{Members, Raw};
use super::target::{Root, one_of};
use super::write::{Output, allow};
use super::{
    Input, MAX_DEPTH, OTHER_BODY, OTHER_ID, OTHER_TAG, Outcome, PathStep, Target, visible,
};
use crate::collection::EMPTY_REST_ITEM;
use crate::describe::{
    Array, Collection, Count, Envelope, Int, IntType, Other, Scalar, Text, Type,
};
use crate::error::{Cause, Quantity};
use crate::tools::schema::{Kind, NamedEnum};

/// What is wrong at the encoder's path.
pub(super) struct Mistake(String);

impl From<Cause> for Mistake {
    fn from(cause: Cause) -> Self {
        Self(cause.to_string())
    }
}

impl From<String> for Mistake {
    fn from(message: String) -> Self {
        Self(message)
    }
}

pub(super) type Result<T = ()> = std::result::Result<T, Mistake>;

pub(super) struct Encoder<'a> {
    target: &'a Target<'a>,
    output: Output,
    path: Vec<PathStep<'a>>,
    depth: usize,
    /// The first place in this frame where a reader must find the end.
    end: Option<End<'a>>,
}

struct End<'a> {
    path: Vec<PathStep<'a>>,
    position: usize,
    /// What is wrong if bytes follow.
    reason: String,
}

pub(crate) struct Encoded {
    pub(crate) bytes: Vec<u8>,
    /// The path and cause of the mistake that any more bytes would be.
    pub(crate) if_followed: Option<String>,
}

impl Target<'_> {
    /// The bytes of the value in `line`, or the path and cause of its first mistake.
    pub fn encode(&self, line: &str, max_size: usize) -> std::result::Result<Vec<u8>, String> {
        self.encode_in_stream(line, max_size).map(|encoded| encoded.bytes)
    }

    /// As [`encode`](Self::encode), for a value that another may follow.
    pub(crate) fn encode_in_stream(
        &self,
        line: &str,
        max_size: usize,
    ) -> std::result::Result<Encoded, String> {
        let (json, output) = (Raw::parse(line)?, Output { bytes: Vec::new(), max_size });
        let mut encoder = Encoder { target: self, output, path: Vec::new(), depth: 0, end: None };
        let result = match self.root {
            Root::Type(name) => encoder.named(name, json),
            Root::Body(message) => encoder.fields(&message.fields, json),
        };
        let at = |path: String, cause: String| {
            if path.is_empty() { cause } else { format!("{path}: {cause}") }
        };
        result
            .and_then(|()| encoder.end_of_input())
            .map_err(|Mistake(cause)| at(spell(&encoder.path), cause))?;

        // The reader knows which keys are equal.
        let bytes = encoder.output.bytes;
        match self.read(Input::new(&bytes, true, max_size), &mut ()) {
            Outcome::Failed(failure, _) => Err(at(failure.path, failure.cause.to_string())),
            Outcome::Starved(_) | Outcome::Read { .. } => {
                let if_followed = encoder.end.map(|end| at(spell(&end.path), end.reason));
                Ok(Encoded { bytes, if_followed })
            }
        }
    }
}

impl<'a> Encoder<'a> {
    pub(super) fn value(&mut self, ty: &'a Type, json: Raw<'_>) -> Result {
        if self.depth == MAX_DEPTH {
            return Err(Cause::TooDeep { allowed: MAX_DEPTH, largest: 0 }.into());
        }
        self.depth += 1;
        let result = match ty {
            Type::Scalar(scalar) => self.scalar(scalar, json),
            Type::Text(layout) => self.text(*layout, json),
            Type::Collection(collection) => self.collection(collection, json),
            Type::Array(array) => self.array(array, json),
            Type::Option { flag, item } => self.option(*flag, item, json),
            Type::Tuple(items) => self.parts(
                items.iter().enumerate().map(|(at, ty)| (PathStep::Part(at), ty)).collect(),
                json,
            ),
            Type::Boxed(item) => self.value(item, json),
            Type::Named(name) => self.named(name, json),
        };
        self.depth -= 1;
        result
    }

    fn scalar(&mut self, scalar: &Scalar, json: Raw<'_>) -> Result {
        Ok(match *scalar {
            Scalar::Int(int) => self.output.int(int, json.int(int.ty)?),
            Scalar::Float(float) => self.output.int(float.bits(), json.float(float.size)?),
            Scalar::Bool(flag) => self.output.int(flag, json.get::<bool>("true or false")?.into()),
            Scalar::Char(encoding) => {
                self.output.char(encoding, json.get("a string of one character")?)
            }
            Scalar::Guid(order) => {
                let guid = uuid::Uuid::try_parse(&json.get::<String>("a GUID")?);
                self.output.put(&order.swap(guid.map_err(|_| json.is_not("a GUID"))?.into_bytes()))
            }
            Scalar::Opaque(_) => unreachable!("a target has no opaque types"),
        }?)
    }

    fn text(&mut self, layout: Text, json: Raw<'_>) -> Result {
        Ok(self.output.text(layout, &json.get::<String>("a string")?)?)
    }

    fn option(&mut self, flag: Int, item: &'a Type, json: Raw<'_>) -> Result {
        self.output.int(flag, (!json.is_null()).into())?;
        match json {
            _ if json.is_null() => Ok(()),
            _ if item.is_option() => {
                self.value(item, json.get::<[Raw<'_>; 1]>("null, or an array of one option")?[0])
            }
            _ => self.value(item, json),
        }
    }

    fn array(&mut self, array: &'a Array, json: Raw<'_>) -> Result {
        let items: Vec<Raw<'_>> = json.get("an array")?;
        if items.len() != array.len {
            return Err(Cause::ArrayCount { found: items.len(), expected: array.len }.into());
        }
        if let Some(prefix) = array.count {
            self.output.prefix(prefix, Quantity::Items, array.len)?;
        }
        let mut items = items.into_iter().enumerate();
        items.try_for_each(|(index, json)| {
            self.at(PathStep::Item(index), |this| this.value(&array.item, json))
        })
    }

    fn collection(&mut self, collection: &'a Collection, json: Raw<'_>) -> Result {
        let expected =
            if collection.is_map() { "an array of [key, value] pairs" } else { "an array" };
        let items: Vec<Raw<'_>> = json.get(expected)?;
        allow(items.len(), Quantity::Items, collection.max)?;
        match collection.count {
            Count::Prefix(prefix) => self.output.prefix(prefix, Quantity::Items, items.len())?,
            Count::Rest => {}
        }
        items.into_iter().enumerate().try_for_each(|(index, json)| {
            let start = self.output.bytes.len();
            self.at(PathStep::Item(index), |this| match &collection.parts[..] {
                [key, value] => {
                    this.parts(vec![(PathStep::Key, key), (PathStep::Value, value)], json)
                }
                parts => this.value(&parts[0], json),
            })?;
            let is_lost = collection.count == Count::Rest && self.output.bytes.len() == start;
            if is_lost { Err(Mistake::from(EMPTY_REST_ITEM)) } else { Ok(()) }
        })
    }

    fn parts(&mut self, parts: Vec<(PathStep<'a>, &'a Type)>, json: Raw<'_>) -> Result {
        let items = json.get::<Vec<Raw<'_>>>("").ok().filter(|items| items.len() == parts.len());
        let items = items.ok_or_else(|| json.is_not(&format!("an array of {}", parts.len())))?;
        parts
            .into_iter()
            .zip(items)
            .try_for_each(|((step, ty), json)| self.at(step, |this| this.value(ty, json)))
    }

    fn named(&mut self, name: &str, json: Raw<'_>) -> Result {
        match self.target.schema.kind(name) {
            Kind::Struct(fields) => self.fields(fields, json),
            Kind::Plain(of) | Kind::Variants(of) | Kind::Framed(of, _) => {
                self.enumeration(of, json)
            }
        }
    }

    fn enumeration(&mut self, of: NamedEnum<'a>, json: Raw<'_>) -> Result {
        let (name, envelope) = (of.name, of.envelope);
        let (wanted, body) = variant_and_fields(json)?;
        let (start, target) = (self.output.bytes.len(), self.target);
        self.output.zeros(envelope.size())?;
        let outer_end = of.is_framed().then(|| self.end.take());
        let known = target.variants(name).find(|(label, variant)| {
            *label == wanted || variant.names().any(|(name, _)| name == wanted)
        });
        let id = match (known, &of.definition.other) {
            (Some((label, variant)), _) => self.at(PathStep::Variant(label), |this| {
                this.fields(&variant.fields, body).map(|()| variant.id)
            })?,
            (None, Some(other)) if other.name == wanted => {
                self.at(PathStep::Variant(&other.name), |this| this.other(of, other, body))?
            }
            _ => {
                return Err(unknown_variant(
                    &wanted,
                    envelope,
                    target.variants(name).map(|each| each.0),
                ));
            }
        };
        if let Some(outer) = outer_end {
            self.end_of_input()?;
            self.end = outer;
        }
        Ok(self.output.envelope(start, envelope, id)?)
    }

    /// Writes what an `other` variant keeps, and returns its id.
    fn other(&mut self, of: NamedEnum<'a>, other: &Other, json: Raw<'_>) -> Result<i64> {
        let names: &[&'a str] = if of.is_framed() { &[OTHER_ID, OTHER_BODY] } else { &[OTHER_TAG] };
        let values = members(json, names)?;
        let id = self.at(PathStep::Field(names[0]), |this| {
            let json = values[0].ok_or_else(missing)?;
            let found = json.int(other.holds).and(json.int(of.envelope.id().ty))? as i64;
            this.target
                .variant(of.name, found)
                .map_or(Ok(found), |_| Err(Cause::KnownTag { found }.into()))
        })?;
        if let Some(body) = values.get(1) {
            self.at(PathStep::Field(OTHER_BODY), |this| {
                let items: Vec<Raw<'_>> = body.ok_or_else(missing)?.get("an array")?;
                allow(items.len(), Quantity::Items, other.max)?;
                items
                    .iter()
                    .try_for_each(|item| Ok(this.output.put(&[item.int(IntType::U8)? as u8])?))
            })?;
        }
        Ok(id)
    }

    /// For a `default` field that is left out, and for the end of a `count = rest` field.
    pub(super) fn must_end_after(&mut self, field: &'a str, reason: impl ToString) {
        let (path, position) = (&self.path, self.output.bytes.len());
        self.end.get_or_insert_with(|| End {
            path: [&path[..], &[PathStep::Field(field)]].concat(),
            position,
            reason: reason.to_string(),
        });
    }

    fn end_of_input(&mut self) -> Result {
        match self.end.take_if(|end| end.position < self.output.bytes.len()) {
            Some(End { path, reason, .. }) => {
                self.path = path;
                Err(Mistake(reason))
            }
            None => Ok(()),
        }
    }

    /// A mistake leaves the path where it was made.
    pub(super) fn at<T>(
        &mut self,
        step: PathStep<'a>,
        write: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        self.path.push(step);
        let value = write(self)?;
        self.path.pop();
        Ok(value)
    }
}

/// The value of each of `names` in an object that has no other members.
pub(super) fn members<'j>(json: Raw<'j>, names: &[&str]) -> Result<Vec<Option<Raw<'j>>>> {
    let mut values = vec![None; names.len()];
    for (at, (name, value)) in json.get::<Members<'j>>("an object")?.0.into_iter().enumerate() {
        // Members are usually in order.
        let Some(index) =
            (at..names.len()).chain(0..names.len()).find(|&index| names[index] == name)
        else {
            let expected = one_of(names.iter().copied());
            return Err(Mistake(visible(&format!("unknown field `{name}`: expected {expected}"))));
        };
        if values[index].replace(value).is_some() {
            return Err(Mistake(visible(&format!("the field `{name}` is given twice"))));
        }
    }
    Ok(values)
}

/// Takes `{"Name": {fields}}` apart. A bare `"Name"` has no fields.
fn variant_and_fields(json: Raw<'_>) -> Result<(String, Raw<'_>)> {
    if let Ok(name) = json.get::<String>("") {
        return Ok((name, Raw::parse("{}")?));
    }
    let only =
        json.get::<Members<'_>>("").ok().and_then(|members| <[_; 1]>::try_from(members.0).ok());
    let [only] = only.ok_or_else(|| json.is_not(r#""Name" or {"Name": {fields}}"#))?;
    Ok(only)
}

fn unknown_variant<'a>(
    wanted: &str,
    envelope: Envelope,
    names: impl Iterator<Item = &'a str>,
) -> Mistake {
    let noun = if let Envelope::Tag(_) = envelope { "variant" } else { "message" };
    Mistake(visible(&format!("unknown {noun} `{wanted}`: expected {}", one_of(names))))
}

pub(super) fn missing() -> Mistake {
    Mistake("this field is missing".into())
}
