//! The workloads' types, each with every contender's derive.

use crate::binrw_fields as fields;
use std::collections::HashMap;

macro_rules! derive_all {
    ($item:item) => {
        #[derive(
            Clone,
            Debug,
            PartialEq,
            wire_core::Wire,
            wincode::SchemaWrite,
            wincode::SchemaRead,
            speedy::Writable,
            speedy::Readable,
            bitcode::Encode,
            bitcode::Decode,
            bincode::Encode,
            bincode::Decode,
            rkyv::Archive,
            rkyv::Serialize,
            rkyv::Deserialize,
            borsh::BorshSerialize,
            borsh::BorshDeserialize,
            binrw::BinWrite,
            binrw::BinRead,
            serde::Serialize,
            serde::Deserialize,
            savefile::prelude::Savefile,
        )]
        $item
    };
}

/// `as` names the module of `binrw_fields` that a field needs.
macro_rules! structs {
    ($($(#[$key:meta])* $name:ident { $($field:ident: $ty:ty $(as $how:ident)?,)* })*) => {$(
        derive_all! {
            $(#[$key])*
            pub struct $name {$(
                $(#[br(parse_with = fields::$how::read)] #[bw(write_with = fields::$how::write)])?
                pub $field: $ty,
            )*}
        }
    )*};
}

derive_all! {
    #[brw(repr = u8)]
    pub enum Kind {
        Player,
        Monster,
        Projectile,
        Pickup,
    }
}

// `repr(C)` is what lets wincode and savefile copy plain structs whole.
structs! {
    #[repr(C)]
    Vector { x: f32, y: f32, z: f32, }

    Movement { id: u32, position: Vector, yaw: f32, time: u64, running: bool as flag, }

    Player {
        id: i32,
        attack: f32,
        online: bool as flag,
        experience: i64,
        slots: Vec<i32> as list,
        friends: Vec<i32> as list,
        titles: HashMap<i32, String> as map,
        kind: Kind,
    }

    Snapshot { tick: u64, entities: Vec<Entity> as list, }
    Entity { id: u32, kind: Kind, position: Vector, velocity: Vector, health: u16, visible: bool as flag, }

    Chat { lines: Vec<Line> as list, }
    Line { time: u64, sender: String as text, text: String as text, }

    Mesh { triangles: Vec<Triangle> as list, }
    #[repr(C)]
    Triangle { a: Vector, b: Vector, c: Vector, normal: Vector, }

    Inventories { all: Vec<Inventory> as list, }
    Inventory { owner: String as text, gold: u32, bags: Vec<Bag> as list, }
    Bag { label: String as text, items: Vec<Item> as list, }
    Item { id: u32, name: String as text, amount: u16, }

    Radar { tick: u32, contacts: Vec<Contact> as list, }
    Contact {
        id: u32,
        damage: u8,
        kind: Option<Kind> as option,
        helm: Helm,
        owner: Option<u16> as option,
        loaded: Vec<bool> as flags,
        course: Course,
        turrets: Vec<u16> as list,
    }
    Helm { rudder: i16, throttle: i16, is_submerged: bool as flag, }
    Course { depth: i8, x: f32, y: f32, heading: u16, speed: i16, }

    Saves { heroes: Vec<Hero> as list, }
    Hero {
        id: u64,
        name: String as text,
        guild: Option<u32> as option,
        kind: Kind,
        level: u16,
        experience: u64,
        health: f32,
        stamina: f32,
        hunger: u8,
        position: Vector,
        velocity: Vector,
        yaw: f32,
        pitch: f32,
        zone: String as text,
        home: Option<Vector> as option,
        is_flying: bool as flag,
        is_asleep: bool as flag,
        is_banned: bool as flag,
        gold: u32,
        kills: u32,
        deaths: u32,
        last_seen: i64,
        held_slot: u8,
        items: Vec<Stack> as list,
        vault: Vec<Stack> as list,
        recipes: Vec<String> as texts,
        titles: Vec<String> as texts,
        skills: Vec<u16> as list,
        mount: Option<Creature> as option,
        pet: Option<Creature> as option,
    }
    Stack { slot: u8, name: String as text, amount: u8, charms: Vec<Charm> as list, wear: Option<u16> as option, }
    Charm { id: u16, level: u8, }
    Creature { name: String as text, body: Entity, tamed_at: Option<i64> as option, cargo: Vec<Stack> as list, }

    Log { records: Vec<Record> as list, }
    Record {
        time: u64,
        host: String as text,
        user: String as text,
        action: String as text,
        target: String as text,
        status: u16,
        micros: u32,
    }
}
