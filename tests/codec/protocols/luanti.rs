//! Luanti's commands, without the header of its transport. The bytes are recorded from
//! `NetworkPacket` and `writePlayerPos`. For inventories, the order of the calls is worked out.

use super::checks::datagram;
use crate::common::{check_write, refused_in};
use glam::{DVec3, Vec3};
use wire_core::dialect::Java;
use wire_core::{ErrorKind, Wire};

#[derive(Wire, Debug, PartialEq)]
#[wire(tag = u16, text = utf8)]
enum ToServer {
    #[wire(id = 0x23)]
    Move(Motion, Controls),
    #[wire(id = 0x31)]
    InventoryAction(#[wire(len = rest)] String),
}

#[derive(Wire, Debug, PartialEq)]
#[wire(float = scaled(i32, 100))]
struct Motion {
    position: DVec3,
    speed: Vec3,
    pitch: f32,
    yaw: f32,
}

#[derive(Wire, Debug, PartialEq)]
struct Controls {
    keys: u32,
    #[wire(float = scaled(u8, 80))]
    field_of_view: f32,
    range: u8,
    is_camera_inverted: bool,
    speed: f32,
    direction: f32,
}

#[derive(Wire, Debug, PartialEq)]
#[wire(tag = u16, text = utf8)]
enum ToClient {
    #[wire(id = 0x43)]
    DetachedInventory {
        name: String,
        is_kept: bool,
        // The size overflows for a large inventory, so clients ignore it.
        #[wire(when = is_kept)]
        size: Option<u16>,
        #[wire(when = is_kept, len = rest)]
        contents: Option<String>,
    },
}

#[test]
fn player_position() {
    let (position, speed) = (DVec3::new(1205.25, 85.0, -3000.5), Vec3::new(0.0, -12.5, 40.0));
    let motion = Motion { position, speed, pitch: -10.25, yaw: 270.5 };
    let controls = Controls {
        keys: 17,
        field_of_view: 1.25,
        range: 12,
        is_camera_inverted: false,
        speed: 1.0,
        direction: 0.0,
    };
    let digits = "0023 0001D6CD00002134FFFB6BEE 00000000FFFFFB1E00000FA0 FFFFFBFF 000069AA
        00000011 64 0C 00 3F800000 00000000";
    datagram::<Java, _>(ToServer::Move(motion, controls), digits);
}

/// The game sent this for the `f32` 300000.03125, near the edge of its world. It multiplies in
/// `f32`, so Wire would write that number as another integer.
#[test]
fn a_far_position_needs_f64() {
    #[derive(Wire, Debug, PartialEq)]
    struct Wide(#[wire(float = scaled(i32, 100))] f64);
    #[derive(Wire, Debug)]
    struct Narrow(#[wire(float = scaled(i32, 100))] f32);

    datagram::<Java, _>(Wide(300000.04), "01C9C384");
    refused_in::<Java, Narrow>("01C9C384", ErrorKind::Invalid);
}

#[test]
fn inventories() {
    let action = ToServer::InventoryAction("Drop 1 current_player main 0".into());
    datagram::<Java, _>(action, "0031 44726F7020312063757272656E745F706C61796572206D61696E2030");

    let trash = |size, contents: Option<&str>| ToClient::DetachedInventory {
        name: "trash".into(),
        is_kept: contents.is_some(),
        size,
        contents: contents.map(String::from),
    };
    let digits = "0043 00057472617368 01 000D 456E64496E76656E746F72790A";
    datagram::<Java, _>(trash(Some(13), Some("EndInventory\n")), digits);
    datagram::<Java, _>(trash(None, None), "0043 00057472617368 00");
}

/// Published in `test_serialization.cpp`.
#[test]
fn thousandths() {
    #[derive(Wire, Debug, PartialEq)]
    struct F1000(#[wire(float = scaled(i32, 1000))] f64);

    datagram::<Java, _>(F1000(53.534), "0000D11E");
    datagram::<Java, _>(F1000(-300000.32), "EE1E5BC0");
    datagram::<Java, _>(F1000(-2147483.008), "80000280");
    // The game cuts this number to `D11E`.
    check_write::<Java, _>(&F1000(53.53467), "0000D11F");
}
