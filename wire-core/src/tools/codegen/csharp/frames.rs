//! What the messages of a framed enum share.

use super::facts::Enum;
use super::plan::{Item, Role};
use super::spelling::{Speller, prefix};
use super::{block, enums, names};
use crate::describe::{Header, Prefix};
use crate::tools::codegen::code::Code;
use std::prelude::rust_2024::*;

pub(super) fn interface(item: &Item<'_>, code: &mut Code) {
    block(code, format!("public interface {} : IWireMessage", names::escaped(item.name())), |_| {});
}

pub(super) fn frames(
    speller: Speller<'_>,
    item: &Item<'_>,
    of: Enum<'_>,
    header: Header,
    code: &mut Code,
) {
    let ty = match speller.plan.facts.in_fields.contains(of.name) {
        true => speller.item(of.name, Role::Value),
        false => "IWireMessage".into(),
    };
    let Header { id, length, id_first, length_includes_header } = header;
    let [id, length] = [id, length].map(|number| prefix(Prefix::Int(number)));
    block(code, format!("public static class {}", names::escaped(item.name())), |code| {
        code.line("public static readonly WireHeader Header = new WireHeader(");
        code.line(format!(
            "    id: {id}, length: {length}, idFirst: {id_first}, \
             lengthIncludesHeader: {length_includes_header});"
        ));
        code.gap();
        enums::empty_case(speller, of, &ty, code);
        enums::read_all(code, &ty, "Read", "Read");
        code.gap();
        let parameters = format!("ReadOnlySpan<byte> input, ref WireReader reader, {ty} old");
        block(code, format!("internal static {ty} Read({parameters})"), |code| {
            code.line("long id;");
            if of.variants.is_empty() && of.other.is_none() {
                code.line("reader.OpenFrame(input, Header, out id);");
                return code.line("throw reader.UnknownId(id);");
            }
            code.line("var frame = reader.OpenFrame(input, Header, out id);");
            enums::choose_case(speller, of, &ty, "UnknownId", code);
            code.line("reader.Body(frame, value);");
            code.line("return value;");
        });
        enums::is_unknown_id(of, code);
    });
}
