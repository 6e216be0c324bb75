//! What the struct of a frame's header must satisfy.

use super::{Flaw, unless_empty};
use crate::describe::{Definition, HeaderRole, Scalar, Size, Struct, Type};
use crate::tools::schema::{Kind, Schema};

/// Generated C++ builds a header on the stack, and generated code spells out its default.
const MAX_HEADER: usize = 4096;

pub(in crate::tools::schema) fn headers(schema: &Schema) -> Result<(), Vec<Flaw>> {
    let mut flaws = Vec::new();
    for (name, definition) in &schema.definitions {
        if let Some(header) = definition.header_name()
            && !schema.definitions.get(header).is_some_and(Definition::is_header)
        {
            let fault = format!("has the header `{header}`, which is not a struct with a frame id");
            flaws.push(Flaw::new(name, fault));
        }
        if definition.all_fields().any(|field| field.role.is_some()) {
            match definition {
                Definition::Struct(of) => check_struct(schema, name, of, &mut flaws),
                Definition::Enum(_) => flaws
                    .push(Flaw::new(name, "is not a header, so its fields can have no `frame`")),
            }
        }
    }
    unless_empty(flaws)
}

fn check_struct(schema: &Schema, name: &str, header: &Struct, flaws: &mut Vec<Flaw>) {
    let fields = &header.fields;
    let ids = fields.iter().filter(|field| field.role == Some(HeaderRole::Id)).count();
    if ids != 1 || fields.iter().filter(|field| field.role.is_some()).count() > 2 {
        flaws.push(Flaw::new(name, "is a header, so it needs one frame id and at most one length"));
    }
    let values = fields.iter().map(|field| values(&field.ty)).fold(0, usize::saturating_add);
    if header.size(&|_| Size::exactly(1)).min.max(values) > MAX_HEADER {
        flaws.push(Flaw::new(name, format!("is a header of more than {MAX_HEADER} bytes")));
    }
    for field in fields {
        if !field.ty.walk().into_iter().all(|ty| is_simple(schema, ty)) {
            let fault = "is in a header, which holds only numbers, bools, enums without fields and arrays of those";
            flaws.push(Flaw::new(&format!("{name}.{}", field.name), fault));
        }
    }
}

/// How many values it has. An empty array counts as one.
fn values(ty: &Type) -> usize {
    if let Type::Array(array) = ty {
        array.len.saturating_mul(values(&array.item)).max(1)
    } else {
        1
    }
}

fn is_simple(schema: &Schema, ty: &Type) -> bool {
    match ty.as_named() {
        Some(name) => matches!(schema.kind(name), Kind::Plain(of) if of.magic.is_empty()),
        None if matches!(ty, Type::Scalar(Scalar::Float(float)) if float.is_scaled()) => false,
        None => matches!(
            ty,
            Type::Array(_)
                | Type::Scalar(Scalar::Int(_) | Scalar::Float(_) | Scalar::Bool(_) | Scalar::Bit)
        ),
    }
}
