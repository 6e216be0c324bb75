//! Bytes that a frame, or a field with `size`, has left after its last field.

use crate::common::{bytes, refused};
use wire_core::ErrorKind::TrailingBytes;
use wire_core::dialect::BaseData;
use wire_core::frame::Deframer;
use wire_core::{Codec, Wire, datagram, from_slice, read_into};

#[derive(Wire, Debug, PartialEq)]
#[wire(framed)]
enum Request {
    Hit {
        damage: i32,
    },
    Ping,
    #[wire(extensible)]
    Hello(u8),
}

/// `Hit`, from a client that writes the `double` 12.5.
const WRONG_TYPE: &str = "00000000 08000000 0000000000002940";

#[test]
fn a_wrong_type_is_an_error_that_names_the_message() {
    let expected = "Request.Hit at byte 12: 4 bytes left over: a type may be wrong, or `extensible` may be missing";
    assert_eq!(refused::<Request>(WRONG_TYPE, TrailingBytes).to_string(), expected);
    for mut old in [Request::Ping, Request::Hit { damage: 1 }] {
        assert_eq!(read_into(&bytes(WRONG_TYPE), &mut old).unwrap_err().to_string(), expected);
    }
}

#[test]
fn zeros_are_left_over_too() {
    assert_eq!(refused::<Request>("01000000 01000000 00", TrailingBytes).path(), "Ping");
}

#[test]
fn a_stream_goes_on_with_the_next_frame() {
    let mut deframer = Deframer::<Request>::new();
    deframer.push(&bytes(&format!("{WRONG_TYPE} 01000000 00000000")));
    let error = deframer.next_frame().unwrap_err();
    assert_eq!((error.kind(), error.is_fatal()), (TrailingBytes, false));
    assert_eq!(deframer.next_frame().unwrap(), Some(Request::Ping));
}

#[test]
fn a_body_without_its_header_follows_the_same_rule() {
    let double = bytes("0000000000002940");
    let error = Codec::<BaseData>::new().from_body::<Request>(0, &double).unwrap_err();
    assert_eq!((error.kind(), error.path(), error.offset()), (TrailingBytes, "Hit", 4));
    let decode = |id| datagram::Message::new(id, &double[..]).decode::<Request>();
    assert_eq!(decode(0).unwrap_err().kind(), TrailingBytes);
    assert_eq!(decode(2).unwrap(), Request::Hello(0));
}

#[test]
fn extensible_skips_them_in_one_message_or_in_all() {
    #[derive(Wire, Debug, PartialEq)]
    #[wire(framed, extensible)]
    enum Lenient {
        Hit { damage: i32 },
    }
    let hello = bytes("02000000 03000000 07 AABB");
    assert_eq!(from_slice::<Request>(&hello).unwrap(), Request::Hello(7));
    assert_eq!(from_slice::<Lenient>(&bytes(WRONG_TYPE)).unwrap(), Lenient::Hit { damage: 0 });
}

#[test]
fn a_field_with_a_size_follows_the_same_rule() {
    #[derive(Wire, Debug, PartialEq)]
    struct Parts {
        #[wire(size = u8, extensible)]
        open: u8,
        #[wire(size = u8)]
        closed: u8,
    }
    assert_eq!(from_slice::<Parts>(&bytes("02 07FF 01 08")).unwrap(), Parts { open: 7, closed: 8 });
    let error = refused::<Parts>("01 07 03 080000", TrailingBytes);
    assert_eq!((error.path(), error.offset()), ("closed", 4));
    let mut old = Parts { open: 0, closed: 0 };
    assert_eq!(read_into(&bytes("01 07 03 080000"), &mut old).unwrap_err().offset(), 4);
}
