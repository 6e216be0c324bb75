//! Writes the value of a `default` field as an expression.

use super::fields::{are_positional, identifier};
use super::{File, is_wrapped, names};
use crate::describe::{Field, Scalar, Type, Value};
use crate::tools::codegen::Language;
use crate::tools::codegen::values::Chosen;
use crate::tools::schema::{Kind, NamedEnum};

impl<'a> File<'a> {
    /// `None` if the `Default` of its type gives it.
    pub(super) fn missing_value(&self, field: &Field) -> Option<String> {
        let Field { ty, missing, .. } = field;
        match (ty, missing) {
            _ if self.traits.has_default(ty) && self.is_default(ty, missing) => None,
            (Type::Text(_), Value::Text(text)) => Some(format!("{text:?}")),
            _ => Some(self.value(ty, missing)),
        }
    }

    /// Whether the `Default` of the generated type gives `value`.
    fn is_default(&self, ty: &Type, value: &Value) -> bool {
        let mut parts = value.parts().iter();
        match (ty, value) {
            (Type::Boxed(item) | Type::Untagged(item), _) => self.is_default(item, value),
            (Type::Option { .. }, _) => *value == Value::None,
            (Type::Collection(_), _) => parts.len() == 0,
            (Type::Named(name), _) => match self.schema.kind(name) {
                Kind::Struct(fields) => {
                    fields.iter().all(|field| field.initial.is_none() && field.role.is_none())
                        && parts.zip(fields).all(|(part, field)| self.is_default(&field.ty, part))
                }
                Kind::Plain(of) | Kind::Variants(of) | Kind::Framed(of, _) => {
                    let id = Language::Rust.empty_variant(&of).map(|at| of.variants[at].id);
                    self.schema.kept_header(name).is_none() && id == of.id_of(value)
                }
            },
            (Type::Scalar(_), Value::Text(text)) => text == "\0",
            (_, Value::Text(text)) => text.is_empty(),
            (_, Value::Parts(_)) => {
                let mut types = ty.parts().iter().cycle();
                parts.all(|part| types.next().is_some_and(|ty| self.is_default(ty, part)))
            }
            _ => matches!(
                value,
                Value::Bool(false) | Value::Int(0) | Value::F32(0) | Value::F64(0) | Value::Guid(0)
            ),
        }
    }

    fn value(&self, ty: &Type, value: &Value) -> String {
        match ty {
            Type::Scalar(scalar) => literal(scalar, value),
            Type::Text(_) => format!("String::from({value})"),
            Type::Untagged(item) => self.value(item, value),
            Type::Boxed(item) => format!("Box::new({})", self.value(item, value)),
            Type::Option { .. } if *value == Value::None => "None".into(),
            Type::Option { item, .. } => {
                let inner = if item.is_option() { &value.parts()[0] } else { value };
                format!("Some({})", self.value(item, inner))
            }
            Type::Tuple(items) => self.tuple(items, value),
            Type::Array(array) => {
                format!("[{}]", self.values([&*array.item].repeat(array.len), value))
            }
            Type::Collection(of) => {
                let item = |item: &Value| match &of.parts[..] {
                    [ty] => self.value(ty, item),
                    pair => self.tuple(pair, item),
                };
                let items: Vec<String> = value.parts().iter().map(item).collect();
                format!("[{}].into()", items.join(", "))
            }
            Type::Named(name) => match self.schema.kind(name) {
                Kind::Struct(fields) => self.construct(self.names.of(name), fields, value),
                Kind::Plain(of) | Kind::Variants(of) | Kind::Framed(of, _) => {
                    let chosen = Chosen::of(self.schema, of, value);
                    let variant = self.variant_value(of, &chosen);
                    let Some((name, header)) = self.schema.kept_header(name).zip(chosen.header)
                    else {
                        return variant;
                    };
                    let header = self.value(&Type::Named(name.into()), &header);
                    format!("wire_core::frame::WithHeader::new({header}, {variant})")
                }
            },
        }
    }

    fn values<'t>(&self, types: impl IntoIterator<Item = &'t Type>, whole: &Value) -> String {
        let parts = types.into_iter().zip(whole.parts()).map(|(ty, part)| self.value(ty, part));
        parts.collect::<Vec<_>>().join(", ")
    }

    fn tuple(&self, items: &[Type], value: &Value) -> String {
        format!("({}{})", self.values(items, value), if items.len() == 1 { "," } else { "" })
    }

    /// The struct or variant at `path`.
    fn construct(&self, path: &str, fields: &[Field], value: &Value) -> String {
        if fields.is_empty() {
            return path.into();
        }
        if are_positional(fields) {
            return format!("{path}({})", self.values(fields.iter().map(|field| &field.ty), value));
        }
        let member = |(field, part): (&Field, &Value)| {
            format!("{}: {}", identifier(&field.name, fields), self.value(&field.ty, part))
        };
        let members: Vec<String> = fields.iter().zip(value.parts()).map(member).collect();
        format!("{path} {{ {} }}", members.join(", "))
    }

    fn variant_value(&self, of: NamedEnum<'_>, chosen: &Chosen<'_>) -> String {
        let (at, id, value) = (chosen.case, chosen.id, &Value::Parts(chosen.fields.into()));
        if let Some(message) = of.as_struct() {
            return self.construct(self.names.of(of.name), &message.fields, value);
        }
        let identifiers = names::variants(&of.case_names().collect::<Vec<_>>());
        let identifier = &identifiers[at.unwrap_or(of.variants.len())];
        let path = format!("{}::{identifier}", self.names.of(of.name));
        match (at.map(|at| &of.definition.variants[at]), value.parts()) {
            (Some(message), _) if of.is_framed() && is_wrapped(message) => {
                let wrapped = self.wrapped(of, message);
                format!("{path}({})", self.construct(wrapped, &message.fields, value))
            }
            (Some(variant), _) => self.construct(&path, &variant.fields, value),
            (None, [_, body]) => format!("{path}({id}, {body}.into())"),
            (None, _) => format!("{path}({id})"),
        }
    }
}

fn literal(scalar: &Scalar, value: &Value) -> String {
    match (scalar, value) {
        (Scalar::Int(int), &Value::Int(number)) if !int.ty.is_signed => {
            number.cast_unsigned().to_string()
        }
        (_, &Value::F32(bits)) if !f32::from_bits(bits).is_finite() => {
            format!("f32::from_bits({bits:#x})")
        }
        (_, &Value::F64(bits)) if !f64::from_bits(bits).is_finite() => {
            format!("f64::from_bits({bits:#x})")
        }
        (_, Value::Text(text)) => format!("'{}'", text.escape_default()),
        (_, Value::Guid(guid)) => format!("uuid::Uuid::from_u128({guid:#x})"),
        _ => value.to_string(),
    }
}
