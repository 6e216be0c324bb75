//! Whole frames, and bodies without their header.

use crate::common::{bytes, check, check_in, refused, refused_in, unwritable, unwritable_in};
use std::collections::HashMap;
use wire_core::ErrorKind::*;
use wire_core::dialect::*;
use wire_core::frame::Message;
use wire_core::{Codec, Wire, from_prefix, from_slice};

#[derive(Wire, Debug, PartialEq)]
#[wire(framed)]
enum Request {
    #[wire(id = 1001)]
    Login(i32, Player),
    Heartbeat,
    #[wire(extensible)]
    Say {
        text: String,
        #[wire(default)]
        channel: u8,
    },
    Upload(#[wire(count = rest)] Vec<u8>),
}

#[derive(Wire, Debug, PartialEq)]
struct Player(i32, f32, bool, i64, [i32; 1], Vec<i32>, HashMap<i32, String>, Class);

#[derive(Wire, Debug, PartialEq)]
enum Class {
    Knight,
    Mage,
}

#[test]
fn base_data_frames() {
    let player = Player(1, 1.5, true, 2, [3], vec![], [(4, "中".into())].into(), Class::Mage);
    check(
        Request::Login(7, player),
        "E9030000 2E000000 07000000 01000000 0000C03F 01 0200000000000000 0100 03000000 0000
         0100 04000000 03000000 E4B8AD 01000000",
    );
    check(Request::Heartbeat, "EA030000 00000000");
    check(Request::Upload(vec![1, 2]), "EC030000 02000000 0102");
    check(
        vec![Request::Upload(vec![1]), Request::Heartbeat],
        "0200 EC030000 01000000 01 EA030000 00000000",
    );
}

#[test]
fn pdl_frames() {
    #[derive(Wire, Debug, PartialEq)]
    #[wire(framed, dialect = Pdl)]
    enum Packet {
        #[wire(id = 1)]
        Info(u8, i8, i64, String, Vec<Skill>),
    }
    #[derive(Wire, Debug, PartialEq)]
    struct Skill(i32, i16, f32, Vec<(i32,)>);

    check(
        Packet::Info(1, -2, 3, "a한".into(), vec![Skill(4, 5, 1.5, vec![(6,)])]),
        "2600 0100 01 FE 0300000000000000 0400 61005CD5 0100 04000000 0500 0000C03F 0100 06000000",
    );
}

#[test]
fn headers_of_ones_own() {
    struct Whole;
    impl Dialect for Whole {
        const FORMAT: Format = BaseData::FORMAT.length_covers(Covers::Frame);
    }
    struct Compact;
    impl Dialect for Compact {
        const FORMAT: Format =
            BaseData::FORMAT.endian(Endian::Big).length_then_id(Width::U8, Width::I16);
    }
    #[derive(Wire, Debug, PartialEq)]
    #[wire(framed, endian = big)]
    enum Big {
        #[wire(id = 1)]
        Value(u16),
    }

    check_in::<Whole, _>(Request::Upload(vec![9]), "EC030000 09000000 09");
    check_in::<Compact, _>(Request::Upload(vec![9]), "01 03EC 09");
    check(Big::Value(2), "00000001 00000002 0002");
    assert!(refused_in::<Whole, Request>("EA030000 07000000", InvalidHeader).is_fatal());
    unwritable_in::<Compact, _>(&Request::Upload(vec![0; 256]), FrameTooLarge);
}

#[test]
fn a_body_must_fit_the_length_field() {
    let longest = Codec::<Pdl>::new().to_vec(&Request::Upload(vec![0; 65_531])).unwrap();
    assert_eq!(longest[..4], [0xFF, 0xFF, 0xEC, 0x03]);
    let error = unwritable_in::<Pdl, _>(&Request::Upload(vec![0; 65_532]), FrameTooLarge);
    assert_eq!(
        error.to_string(),
        "Request at byte 0: frame too large: found 65536 bytes, allowed 65535"
    );
    assert!(wire_core::to_vec(&Request::Upload(vec![0; 2 << 20])).is_ok());
}

#[test]
fn ids_must_fit_the_header() {
    #[derive(Wire, Debug)]
    #[wire(framed)]
    enum Wide {
        Small = 1,
        Large = 70_000,
    }

    unwritable_in::<Pdl, _>(&Wide::Small, Unsupported);
    refused_in::<Pdl, Wide>("0400 0100", Unsupported);
}

#[test]
fn a_frame_bounds_its_fields() {
    let newer = bytes("EB030000 07000000 01000000 61 02 FF");
    assert_eq!(
        from_slice::<Request>(&newer).unwrap(),
        Request::Say { text: "a".into(), channel: 2 }
    );

    let older = bytes("EB030000 05000000 01000000 61   EA030000 00000000");
    let (first, rest) = from_prefix::<Request>(&older).unwrap();
    assert_eq!((first, rest.len()), (Request::Say { text: "a".into(), channel: 0 }, 8));

    let overreaching = bytes("EB030000 05000000 04000000 61   EA030000 00000000");
    let error = from_prefix::<Request>(&overreaching).unwrap_err();
    assert_eq!((error.kind(), error.path(), error.offset()), (UnexpectedEnd, "Say.text", 8));
}

#[test]
fn only_the_outermost_header_is_fatal() {
    #[derive(Wire, Debug)]
    #[wire(framed)]
    enum Envelope {
        Of(Request),
    }

    assert!(refused::<Request>("EA030000 FFFFFFFF", InvalidHeader).is_fatal());
    assert!(!refused::<Request>("63000000 00000000", UnknownId).is_fatal());
    assert!(!refused::<Envelope>("00000000 08000000 EA030000 FFFFFFFF", InvalidHeader).is_fatal());
}

#[test]
fn other_keeps_an_unknown_frame() {
    #[derive(Wire, Debug, PartialEq)]
    #[wire(framed)]
    enum Relay {
        Ping,
        #[wire(other)]
        Unknown(i32, Vec<u8>),
    }

    check(Relay::Unknown(-5, vec![1, 2, 3]), "FBFFFFFF 03000000 010203");
    assert_eq!((Relay::Ping.id(), Relay::Unknown(-5, vec![]).id()), (0, -5));
    unwritable(&Relay::Unknown(0, vec![]), Invalid);
    unwritable_in::<Pdl, _>(&Relay::Unknown(-5, vec![]), Invalid);
    assert_eq!(
        Codec::<Pdl>::new().from_body::<Relay>(9, &[1]).unwrap(),
        Relay::Unknown(9, vec![1])
    );
}

#[test]
fn a_body_travels_without_its_header() {
    let (codec, say) = (Codec::<Pdl>::new(), Request::Say { text: "a".into(), channel: 2 });
    let mut output = vec![0xEE];
    assert_eq!(codec.append_body(&say, &mut output).unwrap(), 5);
    assert_eq!(codec.append_body(&&say, &mut output).unwrap(), 5);
    assert_eq!(output, bytes("EE  0200 6100 02  0200 6100 02"));
    assert_eq!(codec.from_body::<Request>(say.id(), &output[1..]).unwrap(), say);

    assert_eq!(codec.from_body::<Request>(7, &[]).unwrap_err().kind(), UnknownId);
    let too_long = Request::Say { text: "a".repeat(40_000), channel: 0 };
    assert_eq!(codec.append_body(&too_long, &mut output).unwrap_err().kind(), TooLong);
    assert_eq!(output.len(), 11);
}
