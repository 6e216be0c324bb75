//! Turns a line of JSON into the bytes of its value.

use super::event::spell;
use super::failure::allow;
use super::json_input::Raw;
use super::known::Known;
use super::root::one_of;
use super::target::Root;
use super::write::Output;
use super::{
    Input, MAX_DEPTH, OTHER_BODY, OTHER_ID, OTHER_TAG, Outcome, PathStep, Target, visible,
};
use crate::collection::EMPTY_REST_ITEM;
use crate::describe::{
    Array, Collection, Count, Envelope, Flag, Int, IntType, Other, Scalar, Text, Type,
};
use crate::dialect::FalseEnds;
use crate::error::{Cause, Quantity, Refusal};
use crate::tools::schema::{Kind, NamedEnum};

/// What is wrong at the encoder's path.
pub(super) struct Mistake(String);

impl From<Cause> for Mistake {
    fn from(cause: Cause) -> Self {
        Self(cause.to_string())
    }
}

impl From<Refusal<'_>> for Mistake {
    fn from(refusal: Refusal<'_>) -> Self {
        refusal.to_string().into()
    }
}

impl From<String> for Mistake {
    fn from(message: String) -> Self {
        Self(visible(&message).into())
    }
}

pub(super) type Result<T = ()> = std::result::Result<T, Mistake>;

pub(super) struct Encoder<'a> {
    pub(super) target: &'a Target<'a>,
    pub(super) output: Output,
    path: Vec<PathStep<'a>>,
    depth: usize,
    /// The first place in this frame where a reader must find the end.
    end: Option<End<'a>>,
    /// The last bool, integer or tag that was written.
    pub(super) last_number: i128,
    /// The last struct or absent option that was written, since its field began.
    pub(super) last_whole: Option<Known<'a>>,
    pub(super) stated_count: Option<Stated<'a>>,
    pub(super) stated_tag: Option<Stated<'a>>,
}

/// The count, length or tag that the next value must have.
#[derive(Clone, Copy)]
pub(super) struct Stated<'a> {
    pub(super) field: &'a str,
    pub(super) source: &'a str,
    pub(super) stated: i128,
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
        let mut encoder = Encoder {
            target: self,
            output,
            path: Vec::new(),
            depth: 0,
            end: None,
            last_number: 0,
            last_whole: None,
            stated_count: None,
            stated_tag: None,
        };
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
            Type::Untagged(_) => self.untagged(ty, json),
            Type::Named(name) => self.named(name, json),
        };
        self.depth -= 1;
        result
    }

    fn scalar(&mut self, scalar: &Scalar, json: Raw<'_>) -> Result {
        Ok(match *scalar {
            Scalar::Int(int) => self.number(int, json.int(int.ty)?),
            Scalar::Float(float) => self.output.float(float, json.float(float.size)?),
            Scalar::Bool(flag) => self.number(flag, json.word::<bool>("true or false")?.into()),
            Scalar::Char(encoding) => {
                self.output.char(encoding, json.word("a string of one character")?)
            }
            Scalar::Guid(order) => {
                let guid = uuid::Uuid::try_parse(&json.word::<String>("a GUID")?);
                self.output.put(&order.swap(guid.map_err(|_| json.is_not("a GUID"))?.into_bytes()))
            }
            Scalar::Bit => unreachable!("its list writes it"),
            Scalar::Opaque(_) => unreachable!("a target has no opaque types"),
        }?)
    }

    fn number(&mut self, int: Int, bits: u128) -> std::result::Result<(), Cause> {
        self.last_number = bits as i128;
        self.output.int(int, bits)
    }

    fn text(&mut self, layout: Text, json: Raw<'_>) -> Result {
        let length = self.output.text(layout, &json.text(self.output.max_size)?)?;
        self.check_stated_count(length, true)
    }

    fn check_stated_count(&mut self, found: usize, is_text: bool) -> Result {
        match self.stated_count.take() {
            Some(Stated { field, source, stated }) if stated != found as i128 => {
                Err(Refusal::Length { field, source, stated, found, is_text }.into())
            }
            _ => Ok(()),
        }
    }

    fn option(&mut self, flag: Flag, item: &'a Type, json: Raw<'_>) -> Result {
        match flag {
            Flag::Bool(flag) => self.output.int(flag, (!json.is_null()).into())?,
            Flag::Null | Flag::MinusOne if json.is_null() => {
                let (prefix, null) = flag.null(item).expect("the schema is valid");
                self.output.int(prefix, null as u128)?
            }
            Flag::Null | Flag::MinusOne | Flag::When => {}
        }
        match json {
            _ if json.is_null() => {
                (self.stated_count, self.last_whole) = (None, Some(Known::Absent))
            }
            _ if item.is_option() => {
                let wrong = || json.is_not("null, or an array of one option");
                self.value(item, json.exactly(1).ok_or_else(wrong)?[0])?
            }
            _ => self.value(item, json)?,
        }
        Ok(())
    }

    fn array(&mut self, array: &'a Array, json: Raw<'_>) -> Result {
        let (found, items) = json.items("an array")?;
        if found != array.len {
            return Err(Cause::ArrayCount { found, expected: array.len }.into());
        }
        if let Some(prefix) = array.count {
            self.output.prefix(prefix, Quantity::Items, array.len)?;
        }
        if *array.item == Type::BIT {
            return self.bit_list(found, items);
        }
        items.enumerate().try_for_each(|(index, json)| {
            self.at(PathStep::Item(index), |this| this.value(&array.item, json))
        })
    }

    fn collection(&mut self, collection: &'a Collection, json: Raw<'_>) -> Result {
        let expected =
            if collection.is_map() { "an array of [key, value] pairs" } else { "an array" };
        let (count, items) = json.items(expected)?;
        allow(count, Quantity::Items, collection.max)?;
        self.check_stated_count(count, false)?;
        if let Some(prefix) = collection.count.prefix() {
            self.output.prefix(prefix, Quantity::Items, count)?;
        }
        if collection.parts == [Type::BIT] {
            return self.bit_list(count, items);
        }
        let mut false_ends = FalseEnds::default();
        for (index, json) in items.enumerate() {
            let start = self.output.bytes.len();
            self.at(PathStep::Item(index), |this| this.item(collection, json))?;
            if let Count::Until(end) = collection.count
                && let Some(before) = false_ends.in_item(end, &self.output.bytes[start..])
            {
                self.path.extend((before == 0).then_some(PathStep::Item(index)));
                return Err(Cause::FalseEnd { end, runs_on: before > 0 }.into());
            }
        }
        Ok(match collection.count {
            Count::Until(end) if false_ends.at_end(end).is_some() => {
                Err(Cause::FalseEnd { end, runs_on: true })
            }
            Count::Until(end) => self.output.put(end.bytes()),
            Count::Flagged(flag) => self.output.int(flag, 0),
            Count::Prefix(_) | Count::Rest | Count::From => Ok(()),
        }?)
    }

    fn bit_list<'j>(&mut self, count: usize, items: impl Iterator<Item = Raw<'j>>) -> Result {
        let start = self.output.bytes.len();
        self.output.zeros(count.div_ceil(8))?;
        for (index, json) in items.enumerate() {
            let is_set: bool =
                self.at(PathStep::Item(index), |_| Ok(json.word("true or false")?))?;
            self.output.bytes[start + index / 8] |= u8::from(is_set) << (7 - index % 8);
        }
        Ok(())
    }

    fn item(&mut self, collection: &'a Collection, json: Raw<'_>) -> Result {
        if let Count::Flagged(flag) = collection.count {
            self.output.int(flag, 1)?;
        }
        let start = self.output.bytes.len();
        match &collection.parts[..] {
            [key, value] => self.parts(vec![(PathStep::Key, key), (PathStep::Value, value)], json),
            parts => self.value(&parts[0], json),
        }?;
        let is_lost = collection.count.needs_bytes() && self.output.bytes.len() == start;
        if is_lost { Err(EMPTY_REST_ITEM.into()) } else { Ok(()) }
    }

    fn parts(&mut self, parts: Vec<(PathStep<'a>, &'a Type)>, json: Raw<'_>) -> Result {
        let items = json.exactly(parts.len());
        let items = items.ok_or_else(|| json.is_not(&format!("an array of {}", parts.len())))?;
        parts
            .into_iter()
            .zip(items)
            .try_for_each(|((step, ty), json)| self.at(step, |this| this.value(ty, json)))
    }

    fn named(&mut self, name: &str, json: Raw<'_>) -> Result {
        self.output.filler(self.target.schema.definitions[name].filler())?;
        match self.target.schema.kind(name) {
            Kind::Struct(fields) => self.fields(fields, json),
            Kind::Plain(of) | Kind::Variants(of) => self
                .variant(of, variant_and_fields(json)?, |this, tag| {
                    Ok(this.number(of.envelope.id(), tag as u128)?)
                })
                .map(drop),
            Kind::Framed(of, header) => self.frame(of, header, json),
        }
    }

    fn untagged(&mut self, ty: &Type, json: Raw<'_>) -> Result {
        let tag @ Stated { field, source, stated } = self.stated_tag.expect("its step has one");
        self.variant(self.target.schema.untagged(ty), variant_and_fields(json)?, |_, found| {
            match found == stated {
                true => Ok(()),
                false => Err(Refusal::Tag { field, source, stated, found }.into()),
            }
        })?;
        // The variant may have stated another.
        self.stated_tag = Some(tag);
        Ok(())
    }

    /// Writes a variant's fields after calling `write_tag`, and returns its tag or id.
    pub(super) fn variant(
        &mut self,
        of: NamedEnum<'a>,
        (wanted, body): (String, Raw<'_>),
        write_tag: impl FnOnce(&mut Self, i128) -> Result,
    ) -> Result<i128> {
        let mut variants = self.target.variants(of.name);
        let labels = variants.clone().map(|(label, _)| label);
        let known = variants.find(|(label, variant)| {
            *label == wanted || variant.names().any(|(name, _)| name == wanted)
        });
        match (known, &of.definition.other) {
            (Some((label, variant)), _) => self.at(PathStep::Variant(label), |this| {
                write_tag(this, variant.id)?;
                this.fields(&variant.fields, body).map(|()| variant.id)
            }),
            // Without a frame, it keeps nothing that would have to follow its tag.
            (None, Some(other)) if other.name == wanted => self
                .at(PathStep::Variant(&other.name), |this| {
                    this.other(of, other, body).and_then(|id| write_tag(this, id).map(|()| id))
                }),
            _ => Err(unknown_variant(&wanted, &of.envelope, labels)),
        }
    }

    /// Runs `write` on a frame or a field with `size`, where the input ends for a reader.
    pub(super) fn enclosed<T>(&mut self, write: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let outer = self.end.take();
        let value = write(self)?;
        self.end_of_input()?;
        self.end = outer;
        Ok(value)
    }

    /// Writes what an `other` variant keeps, and returns its id.
    fn other(&mut self, of: NamedEnum<'a>, other: &Other, json: Raw<'_>) -> Result<i128> {
        let names: &[&'a str] = if of.is_framed() { &[OTHER_ID, OTHER_BODY] } else { &[OTHER_TAG] };
        let values = members(json, names)?;
        let id = self.at(PathStep::Field(names[0]), |this| {
            let json = values[0].ok_or_else(missing)?;
            let found = json.int(other.holds).and(json.int(of.envelope.id().ty))? as i128;
            this.target
                .variant(of.name, found)
                .map_or(Ok(found), |_| Err(Cause::KnownTag { found: found.into() }.into()))
        })?;
        if let Some(body) = values.get(1) {
            self.at(PathStep::Field(OTHER_BODY), |this| {
                let (count, mut items) = body.ok_or_else(missing)?.items("an array")?;
                allow(count, Quantity::Items, other.max)?;
                items.try_for_each(|item| Ok(this.output.put(&[item.int(IntType::U8)? as u8])?))
            })?;
            self.must_end_after(OTHER_BODY, Cause::AfterOpenEnd);
        }
        Ok(id)
    }

    /// For a `default` field that is left out, and for the end of a `rest` field.
    pub(super) fn must_end_after(&mut self, field: &'a str, reason: impl ToString) {
        let (path, position) = (&self.path, self.output.bytes.len());
        self.end.get_or_insert_with(|| End {
            path: [&path[..], &[PathStep::Field(field)]].concat(),
            position,
            reason: reason.to_string(),
        });
    }

    /// Runs `write`, whose bytes `insert` then moves by putting so many more before them.
    pub(super) fn with_bytes_before<T>(
        &mut self,
        write: impl FnOnce(&mut Self) -> Result<T>,
        insert: impl FnOnce(&mut Self, T) -> Result<usize>,
    ) -> Result {
        let had_end = self.end.is_some();
        let inserted = write(self).and_then(|value| insert(self, value))?;
        if let Some(end) = self.end.as_mut().filter(|_| !had_end) {
            end.position += inserted;
        }
        Ok(())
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
    for (at, member) in json.members().ok_or_else(|| json.is_not("an object"))?.enumerate() {
        let (name, value) = member?;
        // Members are usually in order.
        let Some(index) =
            (at..names.len()).chain(0..names.len()).find(|&index| names[index] == name)
        else {
            let expected = one_of(names.iter().copied());
            return Err(Mistake::from(format!("unknown field `{name}`: expected {expected}")));
        };
        if values[index].replace(value).is_some() {
            return Err(Mistake::from(format!("the field `{name}` is given twice")));
        }
    }
    Ok(values)
}

/// Takes `{"Name": {fields}}` apart. A bare `"Name"` has no fields.
pub(super) fn variant_and_fields(json: Raw<'_>) -> Result<(String, Raw<'_>)> {
    if let Ok(name) = json.word::<String>("") {
        return Ok((name, Raw::parse("{}")?));
    }
    let [only] =
        json.only_members().ok_or_else(|| json.is_not(r#""Name" or {"Name": {fields}}"#))?;
    Ok(only)
}

fn unknown_variant<'a>(
    wanted: &str,
    envelope: &Envelope,
    names: impl Iterator<Item = &'a str>,
) -> Mistake {
    let noun = if let Envelope::Tag(_) = envelope { "variant" } else { "message" };
    Mistake::from(format!("unknown {noun} `{wanted}`: expected {}", one_of(names)))
}

pub(super) fn missing() -> Mistake {
    Mistake("this field is missing".into())
}
