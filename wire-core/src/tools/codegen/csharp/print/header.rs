//! What the class of a header struct has beyond any other.

use super::method::Method;
use super::spelling::Speller;
use crate::describe::{Field, Mark, Scalar, Type, split_after_length, steps};
use crate::tools::codegen::code::Code;
use crate::tools::codegen::csharp::model::{Item, Kind};
use crate::tools::codegen::csharp::names;

pub(super) fn is_header(speller: Speller<'_>, item: &Item<'_>) -> bool {
    matches!(item.kind, Kind::Struct(name) if speller.model.types.schema.definitions[name].is_header())
}

/// What `field` holds in a new header, unless that is the default of its type.
pub(super) fn initial(speller: Speller<'_>, field: &Field) -> Option<String> {
    let number = |ty: &Type, number: i128| {
        let is_single = matches!(ty, Type::Scalar(Scalar::Float(float)) if float.size == 4);
        match ty.as_named() {
            Some(_) => format!("({})({number})", speller.ty(ty)),
            None if number == 0 => speller.or_default(None, ty),
            None => ty.literal(number) + if is_single { "f" } else { "" },
        }
    };
    let array = |ty: &Type, items: Vec<String>| {
        format!("new {} {{ {} }}", speller.ty(ty), items.join(", "))
    };
    match field.initial.is_empty() && field.ty.named_types().next().is_none() {
        true => speller.initial(&field.ty),
        false => Some(field.fold_initial(&number, &array)),
    }
}

/// The methods of `IWireHeaderData`.
pub(super) fn methods<'a>(speller: Speller<'a>, item: &Item<'a>, code: &mut Code) {
    let (filled, steps) = (Item { is_filled_in: true, ..item.clone() }, steps(&item.fields));
    let (to_length, after_length) = split_after_length(&steps);
    let mut method = |signature: &str, body: &dyn Fn(&mut Method<'a, '_>)| {
        Method::write(speller, code, signature, body);
    };
    method("long IWireHeaderData.SizeWith(long frameId, long frameLength)", &|method| {
        method.size_fields(&filled)
    });
    method("long IWireHeaderData.SizeAfterLength(long frameId)", &|method| {
        method.size_steps(&filled, after_length, 0)
    });
    method(
        "void IWireHeaderData.WriteWith(Span<byte> output, ref WireWriter writer, long frameId, long frameLength)",
        &|method| method.write_fields(&filled),
    );
    method(
        "int IWireHeaderData.ReadHeader(ReadOnlySpan<byte> input, ref WireReader reader, out long frameId, out long frameLength)",
        &|method| {
            method.start_reading(item);
            method.read_steps(item, to_length);
            method.line("int start = reader.Position;");
            method.read_steps(item, after_length);
            let marked = |is_id: bool| {
                let mut fields = item.named_fields();
                let (name, field) = fields.find(|(_, field)| {
                    field.mark.is_some_and(|mark| (mark == Mark::Id) == is_id)
                })?;
                let is_ulong = speller.ty(&field.ty) == "ulong";
                Some(if is_ulong {
                    format!("WireSizes.Given({})", names::in_method(name))
                } else {
                    names::in_method(name)
                })
            };
            method.line(format!("frameId = {};", marked(true).expect("a header has an id")));
            method.line(format!("frameLength = {};", marked(false).unwrap_or("0".into())));
            method.line("return start;");
        },
    );
}
