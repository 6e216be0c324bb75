//! Slices of `repr(C)` structs are copied whole only where memory and wire agree. CI also runs this
//! file under valgrind, which sees padding that reaches the output.

mod common;

use common::{check, check_in, refused};
use std::num::NonZeroU8;
use wire_core::ErrorKind::*;
use wire_core::dialect::{BaseData, Dialect, Endian, Format};
use wire_core::{Codec, Wire};

#[derive(Wire, Clone, Copy, Debug, PartialEq)]
#[repr(C)]
struct Pair(u16, i16);

#[test]
fn fields_with_no_gap() {
    #[derive(Wire, Debug, PartialEq)]
    #[repr(C)]
    struct Nested {
        pair: Pair,
        #[wire(count = none)]
        bytes: [u8; 2],
    }
    #[derive(Wire, Clone, Copy, Debug, PartialEq)]
    #[repr(C, packed)]
    struct Packed(u8, u32);

    check(vec![Pair(1, -2), Pair(3, 4)], "0200 0100FEFF 03000400");
    check([Pair(1, 2)], "0100 01000200");
    check(vec![Nested { pair: Pair(1, 2), bytes: [3, 4] }], "0100 01000200 0304");
    check(vec![Packed(1, 2), Packed(3, 4)], "0200 0102000000 0304000000");
}

#[test]
fn padding_stays_off_the_wire() {
    #[derive(Wire, Debug, PartialEq)]
    #[repr(C)]
    struct Between(u8, u16);
    #[derive(Wire, Debug, PartialEq)]
    #[repr(C)]
    struct After(u16, u8);
    #[derive(Wire, Debug, PartialEq)]
    #[repr(C, align(8))]
    struct Aligned(u16);
    /// Its count is as large as its padding.
    #[derive(Wire, Debug, PartialEq)]
    #[repr(C)]
    struct Counted(u32, [u16; 1]);

    check(vec![Between(1, 2), Between(3, 4)], "0200 010200 030400");
    check(vec![After(1, 2), After(3, 4)], "0200 010002 030004");
    check(vec![Aligned(1), Aligned(2)], "0200 0100 0200");
    check(vec![Counted(1, [2])], "0100 01000000 01000200");
}

#[test]
fn another_byte_order_is_kept() {
    #[derive(Wire, Debug, PartialEq)]
    #[repr(C)]
    struct Mixed(u16, #[wire(endian = big)] u16);
    struct Big;
    impl Dialect for Big {
        const FORMAT: Format = BaseData::FORMAT.endian(Endian::Big);
    }

    check(vec![Mixed(1, 2)], "0100 0100 0002");
    check_in::<Big, _>(vec![Pair(1, 2)], "0001 0001 0002");
}

#[test]
fn values_are_still_checked() {
    #[derive(Wire, Debug, PartialEq)]
    #[repr(transparent)]
    struct Flag(bool);
    #[derive(Wire, Debug, PartialEq)]
    #[repr(transparent)]
    struct Level(#[wire(via = u8)] NonZeroU8);
    #[derive(Wire, Debug, PartialEq)]
    #[repr(transparent)]
    struct Pointer(Box<u64>);
    #[derive(Wire, Debug, PartialEq)]
    #[repr(C)]
    struct Skipping(u8, #[wire(skip)] u8);

    refused::<Vec<Flag>>("0100 02", InvalidBool);
    refused::<Vec<Level>>("0100 00", Invalid);
    check(vec![Pointer(Box::new(1))], "0100 0100000000000000");
    check(vec![Skipping(1, 0), Skipping(2, 0)], "0200 01 02");
}

#[test]
fn an_empty_struct_is_still_charged() {
    #[derive(Wire, Debug)]
    #[repr(C)]
    struct Empty;

    let codec = Codec::<BaseData>::new().max_memory(1 << 16);
    assert_eq!(codec.from_slice::<Vec<Empty>>(&[0xFF, 0x7F]).unwrap_err().kind(), MemoryLimit);
}
