//! Works out the value that each `default` field of a schema gets when it is missing.

use super::{Flaw, Schema};
use crate::describe::{Definition, Enum, Field, Scalar, Type, Value};
use crate::tools::inspect::{MAX_DEPTH, Target};

/// How many numbers, strings and other parts all those values may have together.
const MAX_PARTS: usize = 1 << 20;

impl Schema {
    pub(super) fn resolve_missing_values(&mut self) -> Result<(), Vec<Flaw>> {
        let is_opaque = |ty: &Type| matches!(ty, Type::Scalar(Scalar::Opaque(_)));
        let fields = || self.definitions.values().flat_map(Definition::all_fields);
        // No tool takes a schema with an opaque type.
        if !fields().any(|field| field.default.is_some())
            || fields().flat_map(|field| field.ty.walk()).any(is_opaque)
        {
            return Ok(());
        }
        // A field that is missing inside recorded bytes is one that takes none, and so is empty.
        self.set_missing_values(|target, field, parts_left| {
            let empty = Empty { schema: target.schema, parts_left, open: Vec::new() }.of(&field.ty);
            let unknown = "is `default`, but its type has no empty value, or one that is too large";
            empty.or(field.default_bytes.as_ref().map(|_| Value::None)).ok_or(unknown.into())
        })?;
        self.set_missing_values(|target, field, parts_left| {
            let Some(bytes) = &field.default_bytes else { return Ok(field.missing.clone()) };
            let value = target.value(&field.ty, &bytes.0).map_err(|failure| {
                format!("has a default that is no value of its type: {failure}")
            })?;
            let too_large = "has a default that is too large";
            *parts_left = parts_left.checked_sub(value.count()).ok_or(too_large)?;
            Ok(value)
        })
    }

    fn set_missing_values(
        &mut self,
        value: impl Fn(&Target<'_>, &Field, &mut usize) -> Result<Value, String>,
    ) -> Result<(), Vec<Flaw>> {
        let (target, mut parts_left) = (Target::without_root(self), MAX_PARTS);
        let defaults = self.all_fields().filter(|(_, field)| field.default.is_some());
        let values = defaults.map(|(place, field)| {
            value(&target, field, &mut parts_left).map_err(|fault| vec![Flaw::new(&place, fault)])
        });
        let values: Vec<Value> = values.collect::<Result<_, _>>()?;
        let fields = self.definitions.values_mut().flat_map(Definition::all_fields_mut);
        fields
            .filter(|field| field.default.is_some())
            .zip(values)
            .for_each(|(to, value)| to.missing = value);
        Ok(())
    }
}

/// Makes the value that is zero, empty or none in all its parts.
struct Empty<'a> {
    schema: &'a Schema,
    parts_left: &'a mut usize,
    /// The types that this part is inside.
    open: Vec<&'a Type>,
}

impl<'a> Empty<'a> {
    fn of(&mut self, ty: &'a Type) -> Option<Value> {
        *self.parts_left = self.parts_left.checked_sub(1)?;
        if self.open.len() == MAX_DEPTH || ty.as_named().is_some() && self.open.contains(&ty) {
            return None;
        }
        self.open.push(ty);
        let value = match ty {
            Type::Scalar(scalar) => zero(scalar),
            Type::Text(_) => Some(Value::Text(String::new())),
            Type::Option { .. } => Some(Value::None),
            Type::Collection(_) => Some(Value::Parts(Vec::new())),
            Type::Array(array) => {
                self.all(std::iter::repeat_n(&*array.item, array.len)).map(Value::Parts)
            }
            Type::Tuple(items) => self.all(items).map(Value::Parts),
            Type::Boxed(item) | Type::Untagged(item) => self.of(item),
            Type::Named(name) => self.named(name),
        };
        self.open.pop();
        value
    }

    fn named(&mut self, name: &str) -> Option<Value> {
        let value = match &self.schema.definitions[name] {
            Definition::Struct(of) => Value::Parts(self.fields(&of.fields)?),
            Definition::Enum(of) => self.variant(of)?,
        };
        match self.schema.kept_header(name) {
            Some(header) => Some(Value::Parts(vec![self.header(header)?, value])),
            None => Some(value),
        }
    }

    /// The first variant without fields, or else the first that does not hold the enum again.
    fn variant(&mut self, of: &'a Enum) -> Option<Value> {
        of.empty_candidates().into_iter().find_map(|(label, variant)| {
            Some(Value::Variant(label.into(), self.fields(&variant.fields)?))
        })
    }

    /// Without the id and the length, which are no part of a message's value.
    fn header(&mut self, name: &str) -> Option<Value> {
        let others = self.schema.fields_of(name).iter().filter(|field| field.role.is_none());
        self.all(others.map(|field| &field.ty)).map(Value::Parts)
    }

    fn fields(&mut self, fields: &'a [Field]) -> Option<Vec<Value>> {
        self.all(fields.iter().map(|field| &field.ty))
    }

    fn all(&mut self, types: impl IntoIterator<Item = &'a Type>) -> Option<Vec<Value>> {
        types.into_iter().map(|ty| self.of(ty)).collect()
    }
}

fn zero(scalar: &Scalar) -> Option<Value> {
    Some(match scalar {
        Scalar::Int(_) => Value::Int(0),
        Scalar::Float(float) if float.size == 4 => Value::F32(0),
        Scalar::Float(_) => Value::F64(0),
        Scalar::Bool(_) | Scalar::Bit => Value::Bool(false),
        Scalar::Char(_) => Value::Text("\0".into()),
        Scalar::Guid(_) => Value::Guid(0),
        Scalar::Opaque(_) => return None,
    })
}
