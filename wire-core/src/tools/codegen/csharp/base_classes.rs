//! The base classes that a project may already have.

use super::model::{Base, Model};
use super::support::NAMESPACE;
use crate::tools::codegen::Output;

const BASE_CLASSES: [(&str, Base, &str); 3] = [
    ("BaseData", Base::Data, include_str!("base/BaseData.cs")),
    ("BaseMsg", Base::Data, include_str!("base/BaseMsg.cs")),
    ("IPacket", Base::Packet, include_str!("base/IPacket.cs")),
];

pub(super) fn add(model: &Model<'_>, output: &mut Output) {
    for (name, base, text) in BASE_CLASSES {
        if model.items().any(|item| item.base == base) {
            output.add_support(&[NAMESPACE, name], text);
        }
    }
}
