//! What the struct of a frame's header must satisfy.

use super::{Flaw, unless_empty};
use crate::describe::{Definition, Field, HeaderRole, Scalar, Type};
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
        if definition.is_header() {
            check_struct(schema, name, &mut flaws);
        } else if definition
            .all_fields()
            .any(|field| field.mark.is_some() || !field.initial.is_empty())
        {
            flaws.push(Flaw::new(
                name,
                "is not a header, so its fields can have no `frame` or `initial`",
            ));
        }
    }
    unless_empty(flaws)
}

fn check_struct(schema: &Schema, name: &str, flaws: &mut Vec<Flaw>) {
    let fields = schema.fields_of(name);
    let ids = fields.iter().filter(|field| field.mark == Some(HeaderRole::Id)).count();
    if ids != 1 || fields.iter().filter(|field| field.mark.is_some()).count() > 2 {
        flaws.push(Flaw::new(name, "is a header, so it needs one frame id and at most one length"));
    }
    let extent = |field: &Field| [field.magic.len(), field.pad.unwrap_or(0), weight(&field.ty)];
    if fields
        .iter()
        .flat_map(extent)
        .fold(schema.definitions[name].magic().len(), usize::saturating_add)
        > MAX_HEADER
    {
        return flaws.push(Flaw::new(name, format!("is a header of more than {MAX_HEADER} bytes")));
    }
    for field in fields {
        flaws.extend(
            fault(schema, field).map(|fault| Flaw::new(&format!("{name}.{}", field.name), fault)),
        );
    }
}

/// About the bytes of `ty`, and at least one for each value in it.
fn weight(ty: &Type) -> usize {
    if let Type::Array(array) = ty {
        return array.len.saturating_mul(weight(&array.item)).max(1);
    }
    if let Type::Scalar(scalar) = ty { scalar.size().min.max(1) } else { 1 }
}

fn fault(schema: &Schema, field: &Field) -> Option<&'static str> {
    let is_int_up_to =
        |size| matches!(field.ty, Type::Scalar(Scalar::Int(int)) if int.ty.size <= size);
    let count = field.fold_initial(&|_, _| 1, &|_, counts: Vec<usize>| counts.iter().sum());
    let holds_initial = || {
        field.fold_initial(&|ty, number| holds(schema, ty, number), &|_, all| !all.contains(&false))
    };
    let faults = [
        (
            !field.ty.walk().into_iter().all(|ty| is_simple(schema, ty)),
            "is in a header, which holds only numbers, bools, enums without fields and arrays of those",
        ),
        (
            field.default || field.size.is_some(),
            "is in a header, so it can have no `default` or `size`",
        ),
        (
            field.mark == Some(HeaderRole::Id) && !is_int_up_to(4),
            "is a frame's id, so it must be an integer of at most 32 bits",
        ),
        (
            field.mark.is_some() && !is_int_up_to(8),
            "is a frame's length, so it must be an integer of at most 64 bits",
        ),
        (
            !field.initial.is_empty() && (field.mark.is_some() || field.initial.len() != count),
            "has the wrong count of numbers in its `initial`",
        ),
    ];
    let fault = faults.into_iter().find_map(|(is_at_fault, fault)| is_at_fault.then_some(fault));
    fault.or_else(|| {
        (!holds_initial()).then_some("needs an `initial` value that it can have, and that is finite; an integer of 128 bits must be 0")
    })
}

fn is_simple(schema: &Schema, ty: &Type) -> bool {
    match ty.as_named() {
        Some(name) => matches!(schema.kind(name), Kind::Plain(of) if of.magic.is_empty()),
        None => matches!(
            ty,
            Type::Array(_)
                | Type::Scalar(Scalar::Int(_) | Scalar::Float(_) | Scalar::Bool(_) | Scalar::Bit)
        ),
    }
}

fn holds(schema: &Schema, ty: &Type, number: i128) -> bool {
    if let Some(Kind::Plain(of)) = ty.as_named().map(|name| schema.kind(name)) {
        return of.has_tag(number);
    }
    if let Type::Scalar(Scalar::Int(int)) = ty {
        return if int.ty.size > 8 { number == 0 } else { int.ty.has(number) };
    }
    match matches!(ty, Type::Scalar(Scalar::Float(_))).then(|| weight(ty)) {
        Some(4) => u32::try_from(number).is_ok_and(|bits| f32::from_bits(bits).is_finite()),
        Some(_) => u64::try_from(number).is_ok_and(|bits| f64::from_bits(bits).is_finite()),
        None => matches!(number, 0 | 1),
    }
}
