//! Ultima Online, before compression. The bytes are recorded from the packet classes in the tests
//! of modernuo/ModernUO, with stand-ins for items and creatures.

use super::checks::stream;
use wire_core::Wire;
use wire_core::dialect::Java;

/// Only packets of a variable size have this header. The others have an id alone.
#[derive(Wire, Default, Debug)]
struct Head(#[wire(frame_id)] u8, #[wire(frame_length = frame)] u16);

#[derive(Wire, Debug, PartialEq)]
#[wire(framed, header = Head)]
enum Packet {
    #[wire(id = 0x3A)]
    Skills(#[wire(magic = b"\x02", count = until(b"\0\0"))] Vec<Skill>),
    #[wire(id = 0x78)]
    Creature {
        serial: u32,
        body: u16,
        place: (u16, u16, i8),
        direction: u8,
        hue: u16,
        flags: u8,
        notoriety: u8,
        #[wire(count = until(b"\0\0\0\0"))]
        worn: Vec<Worn>,
    },
    #[wire(id = 0xBF)]
    Extended(Extended),
}

#[derive(Wire, Debug, PartialEq)]
#[wire(float = scaled(u16, 10))]
struct Skill {
    id: u16,
    value: f64,
    base: f64,
    lock: u8,
    cap: f64,
}

/// As older clients get it, with a hue only if the graphic has its highest bit.
#[derive(Wire, Debug, PartialEq)]
struct Worn {
    serial: u32,
    graphic: u16,
    layer: u8,
    #[wire(when = graphic & 0x8000)]
    hue: Option<u16>,
}

#[derive(Wire, Debug, PartialEq)]
#[wire(tag = u16)]
enum Extended {
    #[wire(id = 0x10)]
    Equipment {
        serial: u32,
        name: i32,
        #[wire(count = until(b"\xFF\xFF\xFF\xFF"))]
        properties: Vec<Property>,
    },
}

const CRAFTED: i32 = -3;
const UNIDENTIFIED: i32 = -4;

#[derive(Wire, Debug, PartialEq)]
struct Property {
    number: i32,
    #[wire(when = number == CRAFTED, len = u16, text = latin1)]
    crafter: Option<String>,
    #[wire(when = number != CRAFTED && number != UNIDENTIFIED)]
    charges: Option<i16>,
}

/// Each list has an item that starts with a part of its terminator.
#[test]
fn lists_with_terminators() {
    let skills =
        Packet::Skills(vec![Skill { id: 1, value: 55.5, base: 50.3, lock: 2, cap: 100.0 }]);
    let creature = Packet::Creature {
        serial: 7,
        body: 400,
        place: (1496, 1628, -5),
        direction: 2,
        hue: 1002,
        flags: 0,
        notoriety: 1,
        worn: vec![
            Worn { serial: 0x4000_0001, graphic: 0x13B9, layer: 1, hue: None },
            Worn { serial: 0x100, graphic: 0x9517, layer: 5, hue: Some(33) },
        ],
    };
    let creature_digits = "78 0027 00000007 0190 05D8065CFB 02 03EA 00 01
        40000001 13B9 01 00000100 9517 05 0021 00000000";
    let properties = vec![
        Property { number: CRAFTED, crafter: Some("Ann".into()), charges: None },
        Property { number: UNIDENTIFIED, crafter: None, charges: None },
        Property { number: 1017329, crafter: None, charges: Some(20) },
        Property { number: 1018303, crafter: None, charges: Some(-1) },
    ];
    let equipment = Extended::Equipment { serial: 0x4000_0001, name: 1025049, properties };
    let equipment_digits = "BF 002A 0010 40000001 000FA419
        FFFFFFFD 0003416E6E FFFFFFFC 000F85F1 0014 000F89BF FFFF FFFFFFFF";
    stream::<Java, _>(vec![
        (skills, "3A 000F 02 0001 022B 01F7 02 03E8 0000"),
        (creature, creature_digits),
        (Packet::Extended(equipment), equipment_digits),
    ]);
}
