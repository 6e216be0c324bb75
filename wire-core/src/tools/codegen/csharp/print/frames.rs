//! What the messages of a framed enum share.

use super::calls::prefix;
use super::enums;
use super::spelling::Speller;
use super::syntax::block;
use crate::describe::{FrameHeader, HeaderLayout, Side};
use crate::tools::codegen::code::Code;
use crate::tools::codegen::csharp::model::{Item, Role};
use crate::tools::codegen::csharp::names;
use crate::tools::schema::NamedEnum;

/// The interface of its messages, from which `WireConnection` knows who sends them.
pub(super) fn interface(speller: Speller<'_>, of: NamedEnum<'_>) -> &'static str {
    match speller.model.types.schema.definitions[of.name].route().sent_by {
        Some(Side::Client) => "IWireMessageFromClient",
        Some(Side::Server) => "IWireMessageFromServer",
        None => "IWireMessage",
    }
}

pub(super) fn frames(
    speller: Speller<'_>,
    item: &Item<'_>,
    of: NamedEnum<'_>,
    header: &HeaderLayout,
    code: &mut Code,
) {
    let ty = match speller.model.types.in_fields.contains(of.name) {
        true => speller.item(of.name, Role::Value),
        false => "IWireMessage".into(),
    };
    block(code, format!("public static class {}", names::escaped(item.name())), |code| {
        code.line("public static readonly WireHeader Header = new WireHeader(");
        code.line(format!("    {});", header_arguments(speller, of, header)));
        code.gap();
        enums::empty_case(speller, of, &ty, code);
        enums::read_all(code, &ty, "Read", "Read");
        code.gap();
        let parameters = format!("ReadOnlySpan<byte> input, ref WireReader reader, {ty} old");
        block(code, format!("internal static {ty} Read({parameters})"), |code| {
            code.line("long id;");
            if of.variants.is_empty() && of.other.is_none() {
                code.line("reader.OpenFrame(input, Header, out id);");
                return code.line(format!("throw reader.UnknownId({});", enums::exact_id(of)));
            }
            code.line("var frame = reader.OpenFrame(input, Header, out id);");
            enums::choose_case(speller, of, &ty, "UnknownId", code);
            code.line("reader.Body(frame, value);");
            code.line("return value;");
        });
        enums::is_unknown_id(of, code);
        if !of.has_length() {
            code.gap();
            let parameters = "ReadOnlySpan<byte> input, ref WireReader reader, IWireMessage old";
            code.line(format!("private static IWireMessage ReadFrame({parameters}) => Read(input, ref reader, old as {ty});"));
        }
    });
}

fn header_arguments(speller: Speller<'_>, of: NamedEnum<'_>, header: &HeaderLayout) -> String {
    if let Some(FrameHeader { id, length, is_id_first, covers, .. }) = header.as_pair() {
        let (id, length) = (prefix(id), prefix(length));
        return format!(
            "id: {id}, length: {length}, idFirst: {is_id_first}, covers: WireCovers.{covers:?}"
        );
    }
    let name = header.name.as_deref().expect("only a pair has no name");
    let mut last = header.length_field().map_or("read: ReadFrame".into(), |length| {
        let mut all = format!("covers: WireCovers.{:?}, maxLength: {}", length.covers, length.max);
        all.extend((length.offset != 0).then(|| format!(", offset: {}", length.offset)));
        all.extend(length.has_keep_alive.then_some(", hasKeepAlive: true"));
        all
    });
    last.extend(header.id.int.ty.is_u64().then_some(", hasUnsignedIds: true"));
    let size = speller.model.types.schema.envelope_size(&of).min;
    format!("create: () => new {}(), size: {size}, {last}", speller.item(name, Role::Value))
}
