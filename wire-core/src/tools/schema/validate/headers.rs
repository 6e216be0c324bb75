//! What the struct of a frame's header must satisfy.

use super::{Flaw, unless_empty};
use crate::describe::{
    Definition, Enum, HeaderLayout, HeaderRole, KEEP_ALIVE_ID, Scalar, Size, Struct, Type,
};
use crate::tools::schema::{Kind, Schema};

/// Generated C++ builds a header on the stack, and generated code spells out its default.
const MAX_HEADER: usize = 4096;

pub(in crate::tools::schema) fn headers(schema: &Schema) -> Result<(), Vec<Flaw>> {
    let mut flaws = Vec::new();
    for (name, definition) in &schema.definitions {
        if let Some(header) = definition.header_name()
            && !schema.definitions.get(header).is_some_and(Definition::is_header)
        {
            let fault = format!(
                "has the header `{header}`, which is not a struct with a frame id or length"
            );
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
    if ids > 1 || fields.iter().filter(|field| field.role.is_some()).count() - ids > 1 {
        flaws.push(Flaw::new(name, "is a header, so it can have only one frame id and one length"));
    }
    if !header.magic.is_empty() && fields.iter().any(|field| field.keep_alive.is_some()) {
        flaws.push(Flaw::new(name, "has `keep_alive`, so it can have no `magic`"));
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

/// Why the messages `of` an enum do not suit their `header`, if they do not.
pub(super) fn misfit(of: &Enum, header: &HeaderLayout) -> Option<&'static str> {
    let keep_alive = of.variants.iter().find(|variant| variant.id == KEEP_ALIVE_ID);
    match (header.keep_alive_size(), keep_alive) {
        _ if of.other.is_some() && !header.has_id() => {
            Some("has no id in its header, so it can have no `other`")
        }
        (None, None) => None,
        (Some(_), None) | (None, Some(_)) => {
            Some("needs `keep_alive` both in its header and as the id of a message, or in neither")
        }
        (_, Some(message)) if !message.fields.is_empty() => Some("has a keep-alive with fields"),
        _ => (header.id.int.ty.size > 4)
            .then_some("has a keep-alive, so its ids can have at most 32 bits"),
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
