//! The base classes and members that the usual generators of both XML languages give their
//! classes, and that existing code calls.

use super::facts::{Enum, Facts, Form};
use super::plan::{Item, Kind, Plan, Role};
use super::spelling::Speller;
use super::{block, enums, names};
use crate::describe::Envelope;
use crate::tools::codegen::Output;
use crate::tools::codegen::code::Code;
use std::prelude::rust_2024::*;

const BASE_CLASSES: [(&str, Shape, &str); 3] = [
    ("BaseData", Shape::BaseData, include_str!("base/BaseData.cs")),
    ("BaseMsg", Shape::BaseData, include_str!("base/BaseMsg.cs")),
    ("IPacket", Shape::Packet, include_str!("base/IPacket.cs")),
];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Shape {
    /// `BaseData`, or `BaseMsg` for a message.
    BaseData,
    /// `IPacket`.
    Packet,
    Bare,
}

impl Shape {
    pub(super) fn of_messages(of: Enum<'_>) -> Self {
        let is_length_first = matches!(of.envelope, Envelope::Frame(header) if !header.id_first);
        // `IPacket.Protocol` is a `ushort`.
        let ids_fit = of.variants.iter().all(|variant| u16::try_from(variant.id).is_ok());
        if is_length_first && ids_fit { Self::Packet } else { Self::BaseData }
    }

    /// Structs have no base class where all messages are packets.
    pub(super) fn of_structs(facts: &Facts<'_>) -> Self {
        let is_packet = |name: &str| matches!(facts.form(name), Form::Framed(of, _) if Self::of_messages(of) == Self::Packet);
        let mut frames = facts.schema.frames().peekable();
        let only_packets = frames.peek().is_some() && frames.all(|(name, _)| is_packet(name));
        if only_packets { Self::Bare } else { Self::BaseData }
    }

    pub(super) fn members(self, is_message: bool) -> &'static [&'static str] {
        match self {
            Self::BaseData if is_message => &["GetBytesNum", "Writing", "Reading", "GetID"],
            Self::BaseData => &["GetBytesNum", "Writing", "Reading"],
            Self::Packet => &["Protocol", "get_Protocol", "Read", "Write"],
            Self::Bare => &[],
        }
    }
}

pub(super) fn add_base_classes(plan: &Plan<'_>, output: &mut Output) {
    for (name, shape, text) in BASE_CLASSES {
        if plan.items().any(|item| item.shape == shape) {
            output.add_support(&[names::SUPPORT_NAMESPACE, name], text);
        }
    }
}

pub(super) fn base(item: &Item<'_>) -> Option<&'static str> {
    match (item.shape, item.kind) {
        (Shape::BaseData, Kind::Message(..)) => Some("BaseMsg"),
        (Shape::BaseData, _) => Some("BaseData"),
        (Shape::Packet, _) => Some("IPacket"),
        (Shape::Bare, _) => None,
    }
}

pub(super) fn members(speller: Speller<'_>, item: &Item<'_>, code: &mut Code) {
    code.gap();
    if item.shape == Shape::BaseData {
        code.line("public override int GetBytesNum() => WireCodec.WireSize(this);");
        code.line("public override byte[] Writing() => WireCodec.ToBytesReplacing(this);");
        code.line("public override int Reading(byte[] bytes, int beginIndex = 0) =>");
        code.line("    WireCodec.ReadBody(this, new ReadOnlySpan<byte>(bytes).Slice(beginIndex));");
    }
    let Kind::Message(of, case) = item.kind else { return };
    let variant = case.map(|at| &of.variants[at]);
    if item.shape == Shape::BaseData {
        let id = variant.and_then(|variant| i32::try_from(variant.id).ok());
        let id = id.map_or("unchecked((int)WireId)".into(), |id| id.to_string());
        return code.line(format!("public override int GetID() => {id};"));
    }
    let id = variant.map_or("unchecked((ushort)WireId)".into(), |variant| {
        let value = names::escaped(&enums::value_name(&variant.name));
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
pub(super) fn ids(item: &Item<'_>, of: Enum<'_>, code: &mut Code) {
    block(code, format!("public enum {}", names::escaped(item.name())), |code| {
        of.variants.iter().for_each(|variant| code.line(enums::value(&variant.name, variant.id)));
    });
}
