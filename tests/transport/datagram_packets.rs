//! The bytes of one datagram.

use crate::common;
use crate::common::bytes;
use wire_core::datagram::{Error, Header, Message, Packet};
use wire_core::dialect::Pdl;

const DATA: &str = "02000000 E9030000 01000000 00000000 0504030201000000 01000000 E8030000 0801";
const ACK: &str = "00000000 E9030000 01000000 00000000 0000000000000000 00000000 E8030000";

#[test]
fn known_bytes() {
    let (message, data) = (Message::new(1000, [8, 1]), bytes(DATA));
    let packet = Packet::new(1001, 1, 0x01_0203_0405, &message).unwrap();
    assert_eq!(packet.to_vec(), data);
    assert_eq!(Packet::parse(&data), Ok(packet));

    let ack = packet.ack().unwrap();
    assert_eq!(ack.to_vec(), bytes(ACK));
    assert_eq!(Packet::parse(&bytes(ACK)), Ok(ack));
    assert_eq!(ack.ack(), None);
    common::check_in::<Pdl, Header>(*ack.header(), ACK);
}

#[test]
fn every_field_has_its_place() {
    let data = bytes("01000000 02000000 03000000 04000000 0500000000000000 06000000 07000000 08");
    let packet = Packet::parse(&data).unwrap();
    let header = packet.header();
    assert_eq!((header.session(), header.sequence(), header.module()), (2, 3, 4));
    assert_eq!((header.time(), header.kind(), header.message_id()), (5, 6, 7));
    assert_eq!(packet.payload(), [8]);
    let ack = bytes("00000000 02000000 03000000 04000000 0000000000000000 00000000 07000000");
    assert_eq!(packet.ack().unwrap().to_vec(), ack);
}

#[test]
fn malformed_datagrams_are_refused() {
    let data = bytes(DATA);
    for cut in 0..data.len() {
        assert_eq!(Packet::parse(&data[..cut]), Err(Error::Malformed));
    }
    assert_eq!(Packet::parse(&[&data[..], &[0]].concat()), Err(Error::Malformed));
    for (offset, value) in [(0, -2), (0, i32::MAX), (8, 0), (8, i32::MIN)] {
        let mut data = data.clone();
        data[offset..offset + 4].copy_from_slice(&value.to_le_bytes());
        assert_eq!(Packet::parse(&data), Err(Error::Malformed));
    }
}

#[test]
fn impossible_packets_are_not_built() {
    let size = |sequence, message| Packet::new(1, sequence, 0, &message).map(|p| p.to_vec().len());
    assert_eq!(size(1, Message::new(1, vec![0; 65_475])), Ok(65_507));
    assert_eq!(size(1, Message::new(1, vec![0; 65_476])), Err(Error::PayloadTooLarge));
    assert_eq!(size(1, Message::new(1, []).with_kind(0)), Err(Error::ReservedKind));
    assert_eq!(size(0, Message::new(1, [])), Err(Error::Malformed));
}
