//! The base classes and members that the usual generators of both XML languages give their
//! classes, and that existing code calls.

use super::enums;
use super::spelling::Speller;
use super::syntax::block;
use crate::tools::codegen::code::Code;
use crate::tools::codegen::csharp::model::{Base, Item, Kind, Role};
use crate::tools::codegen::csharp::names;
use crate::tools::schema::NamedEnum;

pub(super) fn base(item: &Item<'_>) -> Option<&'static str> {
    match (item.base, item.kind) {
        (Base::Data, Kind::Message(..)) => Some("BaseMsg"),
        (Base::Data, _) => Some("BaseData"),
        (Base::Packet, _) => Some("IPacket"),
        (Base::Bare, _) => None,
    }
}

pub(super) fn members(speller: Speller<'_>, item: &Item<'_>, code: &mut Code) {
    code.gap();
    if item.base == Base::Data {
        code.line("public override int GetBytesNum() => WireCodec.WireSize(this);");
        code.line("public override byte[] Writing() => WireCodec.ToBytesReplacing(this);");
        code.line("public override int Reading(byte[] bytes, int beginIndex = 0) =>");
        code.line("    WireCodec.ReadBody(this, new ReadOnlySpan<byte>(bytes).Slice(beginIndex));");
    }
    let Kind::Message(of, case) = item.kind else { return };
    let variant = case.map(|at| &of.variants[at]);
    if item.base == Base::Data {
        let id = variant.and_then(|variant| i32::try_from(variant.id).ok());
        let id = id.map_or("unchecked((int)WireId)".into(), |id| id.to_string());
        return code.line(format!("public override int GetID() => {id};"));
    }
    let id = variant.map_or("unchecked((ushort)WireId)".into(), |variant| {
        let value = names::escaped(&names::of_value(&variant.name));
        format!("(ushort){}.{value}", speller.item(of.name, Role::Ids))
    });
    code.line(format!("public ushort Protocol => {id};"));
    code.line(
        "public void Read(ArraySegment<byte> segment) => WireCodec.ReadPrefix(this, segment);",
    );
    code.line(
        "public ArraySegment<byte> Write() => new ArraySegment<byte>(WireCodec.ToBytesReplacing(this));",
    );
}

/// `PacketID`.
pub(super) fn ids(item: &Item<'_>, of: NamedEnum<'_>, code: &mut Code) {
    block(code, format!("public enum {}", names::escaped(item.name())), |code| {
        of.variants.iter().for_each(|variant| code.line(enums::value(&variant.name, variant.id)));
    });
}
