//! Takes the values of a schema apart, for the languages that print them.

use crate::describe::{FieldAt, Value, fields_at};
use crate::tools::schema::{NamedEnum, Schema};

/// The variant that a value of an enum holds.
pub(super) struct Chosen<'v> {
    /// Its index, or `None` for `other`.
    pub(super) case: Option<usize>,
    pub(super) id: i128,
    /// The value of each field. Those of `other` start with its id.
    pub(super) fields: &'v [Value],
    /// The header struct that a message keeps, with 0 for its id and length.
    pub(super) header: Option<Value>,
}

impl<'v> Chosen<'v> {
    pub(super) fn of(schema: &Schema, of: NamedEnum<'_>, value: &'v Value) -> Self {
        let id = of.id_of(value).expect("the value is of this enum");
        let case = of.variants.iter().position(|variant| variant.id == id);
        let (Some(header), [others, message]) = (schema.kept_header(of.name), value.parts()) else {
            return Self { case, id, fields: value.parts(), header: None };
        };
        let mut others = others.parts().iter().cloned();
        let part = |of: FieldAt<'_>| of.role.map_or_else(|| others.next(), |_| Some(Value::Int(0)));
        let header = Value::Parts(fields_at(schema.fields_of(header)).filter_map(part).collect());
        Self { case, id, fields: message.parts(), header: Some(header) }
    }
}

/// The item of an array that holds several, if all are the same.
pub(super) fn repeated(array: &Value) -> Option<&Value> {
    let (first, others) = array.parts().split_first()?;
    (!others.is_empty() && others.iter().all(|other| other == first)).then_some(first)
}

/// A float's digits, with `f` after those of an `f32`. Compilers differ on the floats that get none.
pub(super) fn float_literal(value: &Value) -> Option<String> {
    let is_single =
        matches!(*value, Value::F32(bits) if bits == 0 || f32::from_bits(bits).is_normal());
    let is_double =
        matches!(*value, Value::F64(bits) if bits == 0 || f64::from_bits(bits).is_normal());
    (is_single || is_double).then(|| format!("{value}{}", if is_single { "f" } else { "" }))
}
