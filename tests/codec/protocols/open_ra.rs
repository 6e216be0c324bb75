//! OpenRA's orders, in version 21. The bytes are recorded from `Order.Serialize` and
//! `Server.CreateFrame`, with stand-ins for actors and targets.

use super::checks::{datagram, stream};
use glam::IVec3;
use wire_core::Wire;
use wire_core::dialect::DotNet;
use wire_core::frame::WithHeader;

#[derive(Wire, Default, Debug)]
struct Head {
    #[wire(frame_length = body)]
    size: i32,
    client: i32,
}

#[derive(Wire, Debug, PartialEq)]
#[wire(framed, header = Head)]
struct FromServer {
    tick: i32,
    #[wire(count = rest)]
    orders: Vec<Order>,
}

#[derive(Wire, Debug, PartialEq)]
#[wire(tag = u8)]
enum Order {
    #[wire(id = 0x65)]
    Sync { hash: i32, defeated: u64 },
    #[wire(id = 0xFF)]
    World(Box<WorldOrder>),
}

const TARGET_IS_CELL: u16 = 0x40;

/// The layout of a target depends on `fields`, so its parts cannot be in an enum of their own.
#[derive(Wire, Default, Debug, PartialEq)]
#[wire(count = i32)]
struct WorldOrder {
    name: String,
    fields: u16,
    #[wire(when = fields & 0x80)]
    subject: Option<u32>,
    #[wire(when = fields & 0x01)]
    target: Option<Target>,
    #[wire(when = target == Target::Actor)]
    actor: Option<(u32, i32)>,
    #[wire(when = target == Target::FrozenActor)]
    frozen_actor: Option<(u32, u32)>,
    #[wire(when = target == Target::Terrain && fields & TARGET_IS_CELL)]
    cell: Option<(Cell, u8)>,
    #[wire(when = target == Target::Terrain && !(fields & TARGET_IS_CELL))]
    area: Option<Area>,
    #[wire(when = fields & 0x04)]
    text: Option<String>,
    #[wire(when = fields & 0x02)]
    extra_actors: Option<Vec<u32>>,
    #[wire(when = fields & 0x10)]
    extra_cell: Option<Cell>,
    #[wire(when = fields & 0x20)]
    extra_data: Option<u32>,
    #[wire(when = fields & 0x100)]
    group: Option<Vec<u32>>,
}

#[derive(Wire, Debug, PartialEq)]
#[wire(tag = u8)]
enum Target {
    Actor = 1,
    Terrain,
    FrozenActor,
}

#[derive(Wire, Debug, PartialEq)]
struct Cell {
    layer: u8,
    #[wire(bits = 12)]
    y: i16,
    #[wire(bits = 12)]
    x: i16,
}

#[derive(Wire, Debug, PartialEq)]
struct Area {
    centre: IVec3,
    #[wire(count = i16, null = -1)]
    points: Option<Vec<IVec3>>,
}

fn named(name: &str, fields: u16) -> WorldOrder {
    WorldOrder { name: name.into(), fields, ..WorldOrder::default() }
}

#[test]
fn targets() {
    let check = |order, digits| datagram::<DotNet, _>(Order::World(Box::new(order)), digits);
    let aimed = |name, fields, target| WorldOrder {
        subject: Some(7),
        target: Some(target),
        ..named(name, fields)
    };

    let attack = WorldOrder { actor: Some((9, 2)), ..aimed("Attack", 0x89, Target::Actor) };
    check(attack, "FF 0641747461636B 8900 07000000 01 09000000 02000000");
    let frozen_actor = Some((3, 9));
    let attack = WorldOrder { frozen_actor, ..aimed("Attack", 0x81, Target::FrozenActor) };
    check(attack, "FF 0641747461636B 8100 07000000 03 03000000 09000000");

    let together = WorldOrder {
        target: Some(Target::Terrain),
        cell: Some((Cell { x: 20, y: -3, layer: 0 }, 1)),
        group: Some(vec![7, 8]),
        ..named("Move", 0x141)
    };
    check(together, "FF 044D6F7665 4101 02 00FD4F01 01 02000000 07000000 08000000");

    let to = |points| WorldOrder {
        area: Some(Area { centre: IVec3::new(1024, -512, 0), points }),
        ..aimed("Move", 0x81, Target::Terrain)
    };
    check(to(None), "FF 044D6F7665 8100 07000000 02 0004000000FEFFFF00000000 FFFF");
    let digits = "FF 044D6F7665 8100 07000000 02 0004000000FEFFFF00000000
        0100 010000000200000003000000";
    check(to(Some(vec![IVec3::new(1, 2, 3)])), digits);
}

#[test]
fn frames() {
    let frame = |tick, orders| {
        WithHeader::new(Head { client: 2, ..Head::default() }, FromServer { tick, orders })
    };
    let chat = WorldOrder { text: Some("hi".into()), extra_data: Some(1), ..named("Chat", 0x24) };
    let (chat, sync) = (Order::World(Box::new(chat)), Order::Sync { hash: -2, defeated: 4 });
    stream::<DotNet, _>(vec![
        (frame(300, vec![chat]), "13000000 02000000 2C010000 FF 0443686174 2400 026869 01000000"),
        (frame(301, vec![]), "04000000 02000000 2D010000"),
        (frame(301, vec![sync]), "11000000 02000000 2D010000 65 FEFFFFFF 0400000000000000"),
    ]);
}
