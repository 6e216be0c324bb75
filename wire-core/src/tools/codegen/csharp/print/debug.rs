//! What a class has for logs and errors: the methods of `IWireDebug`, and `ToString`.

use super::method::Method;
use super::spelling::Speller;
use crate::tools::codegen::code::Code;
use crate::tools::codegen::csharp::model::{Base, Item, Kind};
use crate::tools::codegen::csharp::names;

/// `write_fields` prints the body of `WriteFields`.
pub(super) fn methods<'a>(
    speller: Speller<'a>,
    item: &Item<'a>,
    code: &mut Code,
    write_fields: impl FnOnce(&mut Method<'a, '_>),
) {
    let (model, name) = (speller.model, item.name());
    // Not without the option: a project may have a `ToString` of its own in a partial class.
    if model.is_for_unity && !(item.base == Base::Data && model.has_base_classes) {
        code.gap();
        code.line("public override string ToString() => WireText.Of(this);");
    }
    Method::write(speller, code, "void IWireDebug.Print(WireText text)", |method| {
        method.line(format!("text.Class(\"{name}\");"));
        let id = item
            .kind
            .as_case()
            .is_some_and(|(_, case)| case.is_none())
            .then_some(&model.id_member[..]);
        let fields = item.named_fields().map(|(name, _)| name);
        for field in id.into_iter().chain(fields).chain(item.header_member.as_deref()) {
            method.line(format!("text.Field(\"{field}\", {});", names::in_method(field)));
        }
    });
    let enter = if matches!(item.kind, Kind::Struct(_)) { "EnterStruct" } else { "Enter" };
    let enter = format!("{enter}(\"{name}\")");
    let write = "void IWireDebug.TraceWrite(Span<byte> output, ref WireWriter writer)";
    Method::write(speller, code, write, |method| {
        method.is_traced = true;
        method.traced("writer", &enter, write_fields);
    });
    // It uses the same spares as `ReadFields`, as both number them in the same order.
    let read = "void IWireDebug.TraceRead(ReadOnlySpan<byte> input, ref WireReader reader)";
    Method::write(speller, code, read, |method| {
        method.is_traced = true;
        method.traced("reader", &enter, |method| method.read_fields(item));
    });
}
