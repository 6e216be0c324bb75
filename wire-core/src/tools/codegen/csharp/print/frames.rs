//! What the messages of a framed enum share.

use super::calls::prefix;
use super::enums;
use super::spelling::Speller;
use super::syntax::block;
use crate::describe::FrameHeader;
use crate::tools::codegen::code::Code;
use crate::tools::codegen::csharp::model::{Item, Role};
use crate::tools::codegen::csharp::names;
use crate::tools::schema::NamedEnum;

pub(super) fn frames(
    speller: Speller<'_>,
    item: &Item<'_>,
    of: NamedEnum<'_>,
    header: FrameHeader,
    code: &mut Code,
) {
    let ty = match speller.model.types.in_fields.contains(of.name) {
        true => speller.item(of.name, Role::Value),
        false => "IWireMessage".into(),
    };
    let [id, length] = [header.id(), header.length()].map(prefix);
    let (id_first, length_includes_header) = (header.is_id_first(), header.least_length() > 0);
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
