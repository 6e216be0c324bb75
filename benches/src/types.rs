//! The workloads' types, each with every contender's derive.

use crate::binrw_fields as fields;
use std::collections::HashMap;

macro_rules! for_all_contenders {
    ($($item:item)*) => {$(
        #[derive(Clone, Debug, PartialEq, wire_core::Wire)]
        #[derive(wincode::SchemaWrite, wincode::SchemaRead, speedy::Writable, speedy::Readable)]
        #[derive(bitcode::Encode, bitcode::Decode, bincode::Encode, bincode::Decode)]
        #[derive(rkyv::Archive, rkyv::Serialize, rkyv::Deserialize)]
        #[derive(borsh::BorshSerialize, borsh::BorshDeserialize, binrw::BinWrite, binrw::BinRead)]
        #[derive(serde::Serialize, serde::Deserialize)]
        $item
    )*};
}

// `repr(C)` is what lets wincode copy plain structs whole.
for_all_contenders! {
    #[repr(C)]
    pub struct Vector {
        pub x: f32,
        pub y: f32,
        pub z: f32,
    }

    pub struct Movement {
        pub id: u32,
        pub position: Vector,
        pub yaw: f32,
        pub time: u64,
        #[br(parse_with = fields::read_bool)]
        #[bw(write_with = fields::write_bool)]
        pub running: bool,
    }

    #[brw(repr = u8)]
    pub enum Kind {
        Player,
        Monster,
        Projectile,
        Pickup,
    }

    pub struct Player {
        pub id: i32,
        pub attack: f32,
        #[br(parse_with = fields::read_bool)]
        #[bw(write_with = fields::write_bool)]
        pub online: bool,
        pub experience: i64,
        #[br(parse_with = fields::read_list)]
        #[bw(write_with = fields::write_list)]
        pub slots: Vec<i32>,
        #[br(parse_with = fields::read_list)]
        #[bw(write_with = fields::write_list)]
        pub friends: Vec<i32>,
        #[br(parse_with = fields::read_map)]
        #[bw(write_with = fields::write_map)]
        pub titles: HashMap<i32, String>,
        pub kind: Kind,
    }

    pub struct Entity {
        pub id: u32,
        pub kind: Kind,
        pub position: Vector,
        pub velocity: Vector,
        pub health: u16,
        #[br(parse_with = fields::read_bool)]
        #[bw(write_with = fields::write_bool)]
        pub visible: bool,
    }

    pub struct Snapshot {
        pub tick: u64,
        #[br(parse_with = fields::read_list)]
        #[bw(write_with = fields::write_list)]
        pub entities: Vec<Entity>,
    }

    pub struct Line {
        pub time: u64,
        #[br(parse_with = fields::read_text)]
        #[bw(write_with = fields::write_text)]
        pub sender: String,
        #[br(parse_with = fields::read_text)]
        #[bw(write_with = fields::write_text)]
        pub text: String,
    }

    pub struct Chat {
        #[br(parse_with = fields::read_list)]
        #[bw(write_with = fields::write_list)]
        pub lines: Vec<Line>,
    }

    #[repr(C)]
    pub struct Triangle {
        pub a: Vector,
        pub b: Vector,
        pub c: Vector,
        pub normal: Vector,
    }

    pub struct Mesh {
        #[br(parse_with = fields::read_list)]
        #[bw(write_with = fields::write_list)]
        pub triangles: Vec<Triangle>,
    }

    pub struct Item {
        pub id: u32,
        #[br(parse_with = fields::read_text)]
        #[bw(write_with = fields::write_text)]
        pub name: String,
        pub amount: u16,
    }

    pub struct Bag {
        #[br(parse_with = fields::read_text)]
        #[bw(write_with = fields::write_text)]
        pub label: String,
        #[br(parse_with = fields::read_list)]
        #[bw(write_with = fields::write_list)]
        pub items: Vec<Item>,
    }

    pub struct Inventory {
        #[br(parse_with = fields::read_text)]
        #[bw(write_with = fields::write_text)]
        pub owner: String,
        pub gold: u32,
        #[br(parse_with = fields::read_list)]
        #[bw(write_with = fields::write_list)]
        pub bags: Vec<Bag>,
    }

    pub struct Inventories {
        #[br(parse_with = fields::read_list)]
        #[bw(write_with = fields::write_list)]
        pub all: Vec<Inventory>,
    }
}
