//! The value that a missing field gets, or a field of a new header.

use super::method::Method;
use super::spelling::{Speller, TUPLE_ITEMS, some_type};
use crate::describe::{Char, Collection, Scalar, Type, Value};
use crate::tools::codegen::csharp::model::{Item, Role};
use crate::tools::codegen::csharp::names;
use crate::tools::codegen::values::{Chosen, float_literal, repeated};
use crate::tools::schema::{Kind, NamedEnum};

impl Method<'_, '_> {
    /// Gives `place` the `value`. It uses again the collection or the struct that is there.
    pub(super) fn assign(&mut self, ty: &Type, value: &Value, place: &str) {
        if let Some(of) = ty.as_collection().filter(|of| !self.types.is_array(of)) {
            self.line(format!("{place} = {};", self.speller.cleared(of, place)));
            for entry in value.parts() {
                self.line(format!("{place}.Add({});", self.speller.entry(of, entry)));
            }
        } else if let Some(name) = ty.as_named().filter(|_| self.types.is_struct(ty)) {
            self.create(name, place);
            for (member, ty, part) in
                members(self.speller.model.item(name, Role::Value), value.parts())
            {
                self.assign(ty, part, &format!("{place}.{member}"));
            }
        } else {
            self.line(format!("{place} = {};", self.speller.value(ty, value)));
        }
    }
}

impl Speller<'_> {
    /// An expression that makes new objects each time, so that no two messages share one.
    pub(super) fn value(self, ty: &Type, value: &Value) -> String {
        let (types, parts) = (&self.model.types, value.parts());
        match ty {
            Type::Scalar(scalar) => literal(scalar, value),
            Type::Text(_) => quoted(value, '"'),
            Type::Boxed(item) | Type::Untagged(item) => self.value(item, value),
            Type::Option { .. } if *value == Value::None => "null".into(),
            Type::Option { item, .. } => self.value(&some_type(item), value),
            Type::Tuple(items) => self.new_tuple(items, parts),
            Type::Array(array) => self.array(&array.item, value),
            Type::Collection(of) if types.is_array(of) => self.array(&of.parts[0], value),
            Type::Collection(of) => {
                let entries = parts.iter().map(|entry| match of.is_map() {
                    true => format!("{{ {} }}", self.entry(of, entry)),
                    false => self.entry(of, entry),
                });
                initialized(self.new_collection(of), entries)
            }
            Type::Named(name) => match types.schema.kind(name) {
                Kind::Struct(_) if types.is_class(name) => {
                    let members = self.assignments(self.model.item(name, Role::Value), parts);
                    initialized(format!("new {}()", self.ty(ty)), members)
                }
                Kind::Struct(_) => {
                    let components = types.components(name).into_iter().zip(parts);
                    let set = |((ty, member), part)| format!("{member} = {}", self.value(ty, part));
                    initialized(format!("new {}()", self.ty(ty)), components.map(set))
                }
                Kind::Plain(of) => match Chosen::of(types.schema, of, value) {
                    Chosen { case: Some(at), .. } => {
                        let variant = names::escaped(&names::of_value(&of.variants[at].name));
                        format!("{}.{variant}", self.ty(ty))
                    }
                    Chosen { id, .. } => format!("({})({id})", self.ty(ty)),
                },
                Kind::Variants(of) | Kind::Framed(of, _) => self.variant(of, value),
            },
        }
    }

    /// The arguments with which an item, or a key and its value, is added.
    fn entry(self, of: &Collection, entry: &Value) -> String {
        match &of.parts[..] {
            [item] => self.value(item, entry),
            pair => self.values(pair, entry.parts()).join(", "),
        }
    }

    fn values(self, types: &[Type], values: &[Value]) -> Vec<String> {
        types.iter().zip(values).map(|(ty, value)| self.value(ty, value)).collect()
    }

    fn new_tuple(self, items: &[Type], values: &[Value]) -> String {
        let count = items.len().min(TUPLE_ITEMS);
        let mut arguments = self.values(&items[..count], values);
        if items.len() > count {
            arguments.push(self.new_tuple(&items[count..], &values[count..]));
        }
        format!("new {}({})", self.tuple(items), arguments.join(", "))
    }

    fn array(self, item: &Type, value: &Value) -> String {
        let (ty, count) = (self.ty(item), value.parts().len());
        match repeated(value).filter(|_| !self.model.types.is_reusable(item)) {
            Some(each) => format!("WireItems.Filled<{ty}>({count}, {})", self.value(item, each)),
            None if count == 0 => format!("global::System.Array.Empty<{ty}>()"),
            None => {
                let items = value.parts().iter().map(|each| self.value(item, each));
                initialized(format!("new {ty}[]"), items)
            }
        }
    }

    fn variant(self, of: NamedEnum<'_>, value: &Value) -> String {
        let schema = self.model.types.schema;
        let Chosen { case, id, fields, header } = Chosen::of(schema, of, value);
        let item = self.model.item(of.name, Role::Case(case));
        let mut members = self.assignments(item, &fields[usize::from(case.is_none())..]);
        members.extend(case.is_none().then(|| format!("{} = {id}", self.model.id_member)));
        if let (Some(member), Some(class), Some(header)) =
            (&item.header_member, schema.kept_header(of.name), header)
        {
            members.push(format!("{member} = {}", self.value(&Type::Named(class.into()), &header)));
        }
        initialized(format!("new {}()", self.item(of.name, Role::Case(case))), members)
    }

    fn assignments(self, item: &Item<'_>, values: &[Value]) -> Vec<String> {
        let set = |(member, ty, value)| format!("{member} = {}", self.value(ty, value));
        members(item, values).map(set).collect()
    }
}

/// The name, type and value of each field that has a member.
fn members<'v>(
    item: &'v Item<'_>,
    values: &'v [Value],
) -> impl Iterator<Item = (String, &'v Type, &'v Value)> {
    let fields = item.members.iter().zip(&item.fields).zip(values);
    fields.filter_map(|((name, field), value)| {
        Some((names::escaped(name.as_ref()?), &field.ty, value))
    })
}

fn initialized(new: String, parts: impl IntoIterator<Item = String>) -> String {
    let parts = Vec::from_iter(parts).join(", ");
    if parts.is_empty() { new } else { format!("{new} {{ {parts} }}") }
}

fn literal(scalar: &Scalar, value: &Value) -> String {
    let from_bits = |method: &str, bits: i64| {
        float_literal(value).unwrap_or(format!("global::System.BitConverter.{method}({bits})"))
    };
    match (scalar, value) {
        (Scalar::Int(int), &Value::Int(number)) if int.ty.size == 16 => {
            let (high, low) = (number >> 64, number as u64);
            match int.ty.is_signed {
                true => format!("new WireInt128({high}, {low})"),
                false => format!("new WireUInt128({}, {low})", high as u64),
            }
        }
        (_, &Value::F32(bits)) => from_bits("Int32BitsToSingle", bits.cast_signed().into()),
        (_, &Value::F64(bits)) => from_bits("Int64BitsToDouble", bits.cast_signed()),
        (Scalar::Char(Char::Utf8), Value::Text(text)) => {
            format!("new WireRune({})", text.chars().next().map_or(0, u32::from))
        }
        (_, Value::Text(_)) => quoted(value, '\''),
        (_, Value::Guid(guid)) => format!("new global::System.Guid(\"{guid:032x}\")"),
        _ => value.to_string(),
    }
}

/// A string or a `char`, from which nothing in it can break out.
fn quoted(value: &Value, quote: char) -> String {
    let Value::Text(text) = value else { unreachable!("the value is of this type") };
    let escape = |unit: u16| match u8::try_from(unit) {
        Ok(byte @ b' '..=b'~') if !b"\"'\\".contains(&byte) => char::from(byte).to_string(),
        _ => format!("\\u{unit:04X}"),
    };
    format!("{quote}{}{quote}", text.encode_utf16().map(escape).collect::<String>())
}
