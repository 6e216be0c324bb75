//! The value that a missing field gets, or a field of a new header.

use super::forms::quoted;
use super::model::Kind;
use super::spelling::{Speller, integer};
use crate::describe::{Encoding, Scalar, Type, Value};
use crate::tools::codegen::values::{Chosen, float_literal, repeated};
use crate::tools::schema::NamedEnum;
use std::convert::Infallible;

impl Speller<'_> {
    /// A statement that gives `place` the `value`. An emptied list or string keeps its memory.
    pub(super) fn assignment(&self, place: &str, ty: &Type, value: &Value) -> String {
        let is_cleared = matches!(ty, Type::Collection(_)) && value.parts().is_empty()
            || matches!((ty, value), (Type::Text(of), Value::Text(text)) if text.is_empty() && !of.encoding.is_code_page());
        match is_cleared {
            true => format!("{place}.clear();"),
            false => format!("{place} = {};", self.value(ty, value)),
        }
    }

    /// An expression that has exactly the type.
    pub(super) fn value(&self, ty: &Type, value: &Value) -> String {
        let (name, parts) = (self.ty(ty), value.parts());
        match ty {
            Type::Scalar(scalar) => literal(&name, scalar, value),
            Type::Text(of) => text(&name, of.encoding, value),
            Type::Untagged(item) => self.value(item, value),
            Type::Boxed(item) => format!("{name}({})", self.value(item, value)),
            Type::Option { .. } if *value == Value::None => format!("{name}()"),
            Type::Option { item, .. } => {
                let inner = if item.is_option() { &parts[0] } else { value };
                format!("{name}(std::in_place, {})", self.value(item, inner))
            }
            Type::Tuple(items) => format!("std::make_tuple({})", self.values(items, parts)),
            Type::Array(array) => match repeated(value) {
                Some(each) => format!(
                    "wire::detail::filled<{}>({})",
                    array.len,
                    self.value(&array.item, each)
                ),
                None => {
                    format!("{name}{{{{{}}}}}", self.values(std::iter::repeat(&*array.item), parts))
                }
            },
            Type::Collection(of) => {
                let entry = |entry: &Value| match &of.parts[..] {
                    [item] => self.value(item, entry),
                    pair => format!("std::make_pair({})", self.values(pair, entry.parts())),
                };
                format!("{name}{{{}}}", parts.iter().map(entry).collect::<Vec<_>>().join(", "))
            }
            Type::Named(own) => self.named(own, value),
        }
    }

    fn values<'t>(
        &self,
        types: impl IntoIterator<Item = &'t Type>,
        values: impl IntoIterator<Item = &'t Value>,
    ) -> String {
        let parts = types.into_iter().zip(values).map(|(ty, value)| self.value(ty, value));
        parts.collect::<Vec<_>>().join(", ")
    }

    fn named(&self, name: &str, value: &Value) -> String {
        let index = self.model.named[name];
        let ty = self.item(index);
        let chosen =
            |definition| Chosen::of(self.model.schema, NamedEnum { name, definition }, value);
        match &self.model.items[index].kind {
            Kind::Struct(_) => self.structure(index, value.parts()),
            Kind::Enum(of, enumerators) => {
                let id = chosen(of).id;
                match enumerators.iter().find(|each| each.id == id) {
                    Some(enumerator) => format!("{ty}::{}", enumerator.name),
                    None => format!("static_cast<{ty}>({})", super::spelling::tag(id)),
                }
            }
            Kind::OneOf(one_of) => {
                let Chosen { case, fields, header, .. } = chosen(one_of.of);
                let alternative = one_of.alternatives[case.unwrap_or(one_of.of.variants.len())];
                format!("{ty}({})", self.structure(alternative, fields.iter().chain(&header)))
            }
        }
    }

    fn structure<'t>(
        &'t self,
        index: usize,
        values: impl IntoIterator<Item = &'t Value>,
    ) -> String {
        let types = self.model.items[index].fields().iter().map(|field| &field.ty);
        format!("{}{{{}}}", self.item(index), self.values(types, values))
    }
}

fn literal(ty: &str, scalar: &Scalar, value: &Value) -> String {
    let from_bits = |bits: u64| {
        float_literal(value).unwrap_or(format!("wire::detail::from_bits<{ty}>({bits}u)"))
    };
    let arguments = match (scalar, value) {
        (Scalar::Int(int), &Value::Int(number)) => match (int.ty.size, int.ty.is_signed) {
            (16, true) => format!("{}, {}u", integer((number >> 64) as i64), number as u64),
            (16, false) => format!("{}u, {}u", (number >> 64) as u64, number as u64),
            (_, true) => integer(number as i64),
            (_, false) => format!("{number}u"),
        },
        (_, &Value::F32(bits)) => return from_bits(bits.into()),
        (_, &Value::F64(bits)) => return from_bits(bits),
        (_, Value::Text(text)) => text.chars().next().map_or(0, u32::from).to_string(),
        (_, Value::Guid(guid)) => {
            format!("{{{{{}}}}}", guid.to_be_bytes().map(|byte| byte.to_string()).join(", "))
        }
        _ => return value.to_string(),
    };
    format!("{ty}{{{arguments}}}")
}

fn text(ty: &str, encoding: Encoding, value: &Value) -> String {
    let Value::Text(text) = value else { unreachable!("the value is of this type") };
    let string = |bytes: &[u8]| format!("std::string({}, {})", quoted(bytes), bytes.len());
    let (Encoding::Narrow(page), true) = (encoding, encoding.is_code_page()) else {
        return string(text.as_bytes());
    };
    let mut bytes = Vec::new();
    let Ok(()) = page.encode::<Infallible>(text, |more| {
        bytes.extend(more);
        Ok(())
    });
    format!("{ty}::from_bytes({})", string(&bytes))
}
