//! Types of other crates.

use crate::common::{check, refused, unwritable};
use bytes::{Bytes, BytesMut};
use indexmap::{IndexMap, IndexSet};
use uuid::Uuid;
use wire_core::ErrorKind::*;
use wire_core::Wire;

#[test]
fn vectors_and_quaternions_are_bare_components() {
    macro_rules! in_version {
        ($glam:ident) => {
            check($glam::Vec2::new(1.0, 2.0), "0000803F 00000040");
            check($glam::Vec3::new(1.0, 2.0, 1.5), "0000803F 00000040 0000C03F");
            check(
                vec![$glam::Vec3A::X, $glam::Vec3A::ZERO],
                "0200 0000803F 00000000 00000000 00000000 00000000 00000000",
            );
            check($glam::Quat::IDENTITY, "00000000 00000000 00000000 0000803F");
            check($glam::DVec2::new(-2.0, 0.0), "00000000000000C0 0000000000000000");
            check($glam::IVec3::new(1, -1, 2), "01000000 FFFFFFFF 02000000");
        };
    }
    in_version!(glam);
    in_version!(glam_0_29);
    in_version!(glam_0_30);
    in_version!(glam_0_31);
    in_version!(glam_0_32);
    in_version!(glam_0_33);
}

#[test]
fn byte_buffers_are_vectors() {
    #[derive(Wire, Debug)]
    struct Limited(#[wire(max = 1)] Bytes);

    check(Bytes::from_static(&[1, 2]), "0200 0102");
    check(BytesMut::from(&[1, 2][..]), "0200 0102");
    unwritable(&Limited(Bytes::from_static(&[1, 2])), TooLong);
}

#[test]
fn index_maps_keep_their_order() {
    check(IndexMap::<u8, bool>::from([(3, true), (1, false), (2, true)]), "0300 0301 0100 0201");
    check(IndexSet::<u8>::from([2, 1]), "0200 02 01");
    let read: IndexMap<u8, u8> = wire_core::from_slice(&[3, 0, 9, 0, 1, 0, 5, 0]).unwrap();
    assert!(read.keys().eq(&[9, 1, 5]));
    refused::<IndexMap<u8, u8>>("0200 0100 0101", DuplicateKey);
}

#[test]
fn a_uuid_has_the_byte_order_of_a_guid() {
    #[derive(Wire, Debug, PartialEq)]
    struct Big(#[wire(endian = big)] Uuid);

    let id = uuid::uuid!("00112233-4455-6677-8899-aabbccddeeff");
    check(id, "33221100 5544 7766 8899AABBCCDDEEFF");
    check(Big(id), "33221100 5544 7766 8899AABBCCDDEEFF");
}
