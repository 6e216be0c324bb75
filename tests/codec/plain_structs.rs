//! Slices of `repr(C)` structs are copied whole only where memory and wire agree. CI also runs this
//! file under valgrind, which sees padding that reaches the output.

use crate::common::{check, check_in, refused, unwritable};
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

    check(vec![Pair(1, -2), Pair(3, 4)], "0200 0100FEFF 03000400");
    check([Pair(1, 2)], "0100 01000200");
    check(vec![Nested { pair: Pair(1, 2), bytes: [3, 4] }], "0100 01000200 0304");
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

#[test]
fn memory_layout_never_shows_in_the_bytes() {
    #[derive(Wire, Debug, PartialEq)]
    #[repr(C)]
    struct Dense(u16, u8, u8);
    #[derive(Wire, Debug, PartialEq)]
    #[repr(C)]
    struct Padded(u8, u32);
    #[derive(Wire, Debug, PartialEq)]
    #[repr(C)]
    struct PaddedAtEnd(u32, u8);
    #[derive(Wire, Debug, PartialEq)]
    struct Reordered(u8, u16, u8);
    #[derive(Wire, Debug, PartialEq)]
    #[repr(align(8))]
    struct Aligned(u32);
    #[derive(Wire, Debug, PartialEq, Clone, Copy)]
    #[repr(C, packed)]
    struct Packed(u8, u32);
    #[derive(Wire, Debug, PartialEq)]
    struct Nested(Dense, Dense);

    check(vec![Dense(1, 2, 3), Dense(4, 5, 6)], "0200 0100 02 03 0400 05 06");
    check(vec![Padded(1, 2), Padded(3, 4)], "0200 01 02000000 03 04000000");
    check(vec![PaddedAtEnd(1, 2), PaddedAtEnd(3, 4)], "0200 01000000 02 03000000 04");
    check(vec![Reordered(1, 2, 3), Reordered(4, 5, 6)], "0200 01 0200 03 04 0500 06");
    check(vec![Aligned(1), Aligned(2)], "0200 01000000 02000000");
    check(vec![Packed(1, 2), Packed(3, 4)], "0200 01 02000000 03 04000000");
    check([Nested(Dense(1, 2, 3), Dense(4, 5, 6))], "0100 0100 02 03 0400 05 06");
}

#[test]
fn structs_in_a_vector_are_still_checked() {
    #[derive(Wire, Debug)]
    #[repr(C)]
    struct Flagged(u8, bool);
    #[derive(Wire, Debug)]
    struct Lettered(char);

    assert_eq!(refused::<Vec<Flagged>>("0200 00 01 00 02", InvalidBool).path(), "[1].1");
    refused::<Vec<Lettered>>("0100 00D8", InvalidChar);
    assert_eq!(unwritable(&[Lettered('a'), Lettered('🎉')], InvalidChar).offset(), 4);
}
