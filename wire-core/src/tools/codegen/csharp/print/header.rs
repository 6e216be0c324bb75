//! What the class of a header struct has beyond any other.

use super::expr;
use super::method::Method;
use super::spelling::Speller;
use crate::describe::{Expr, HeaderRole, fields_at, split_after_length};
use crate::tools::codegen::code::Code;
use crate::tools::codegen::csharp::model::{Item, Kind};

pub(super) fn is_header(speller: Speller<'_>, item: &Item<'_>) -> bool {
    matches!(item.kind, Kind::Struct(name) if speller.model.types.schema.definitions[name].is_header())
}

/// The methods of `IWireHeaderData`.
pub(super) fn methods<'a>(speller: Speller<'a>, item: &Item<'a>, code: &mut Code) {
    let filled = Item { is_filled_in: true, ..item.clone() };
    let steps = speller.model.types.schema.steps(&item.fields);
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
            method.filler("reader", method.filler_of(item));
            method.read_steps(item, to_length);
            method.line("int start = reader.Position;");
            method.read_steps(item, after_length);
            let filled = |is_id: bool| {
                let mut fields = fields_at(&item.fields);
                let of =
                    fields.find(|of| of.role.is_some_and(|role| (role == HeaderRole::Id) == is_id));
                of.map_or("0".into(), |of| match is_id && of.is_u64() {
                    true => format!("unchecked((long){})", expr::member(item, of)),
                    false => {
                        expr::Printer { speller, item, position: "0" }.long(&Expr::Field(vec![of]))
                    }
                })
            };
            method.line(format!("frameId = {};", filled(true)));
            method.line(format!("frameLength = {};", filled(false)));
            method.line("return start;");
        },
    );
}
