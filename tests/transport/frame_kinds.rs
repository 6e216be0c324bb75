//! Headers with no id, lengths that are off by a constant, keep-alives, and ids of 64 bits.

use crate::common::frame_kinds::*;
use crate::common::{bytes, check, refused, unwritable};
use crate::headers::check_streams;
use crate::tcp_server::PATIENCE;
use std::io::Read;
use tokio::io::AsyncWriteExt;
use tokio::net::TcpStream;
use tokio::time::timeout;
use wire_core::ErrorKind::{
    FrameTooLarge, Invalid, InvalidHeader, TrailingBytes, UnknownId, UnknownTag,
};
use wire_core::dialect::{BaseData, LiteNetLib, Mirror};
use wire_core::frame::{
    Deframer, FrameReader, KEEP_ALIVE, Message, RawFrame, TcpClient, TcpEvent, TcpServer,
    WithHeader,
};
use wire_core::{Codec, Wire, datagram, from_slice};

#[test]
fn every_stream_type_reads_them_however_they_are_split() {
    check_streams::<BaseData, _>(batch);
    check_streams::<BaseData, _>(counted);
    check_streams::<BaseData, _>(checked);
    check_streams::<BaseData, _>(peer);
    check_streams::<BaseData, _>(pulse);
    check_streams::<BaseData, _>(hashed);
    check_streams::<BaseData, _>(signed);
    check_streams::<BaseData, _>(kinds);
}

#[test]
fn a_framed_struct_has_a_length_and_no_id() {
    check(Batch { time: 7, data: vec![9] }, "00000003 0700 09");
    check(RawFrame::<LengthHead>::new(0, vec![9]), "00000001 09");
    let error = unwritable(&RawFrame::<LengthHead>::new(5, vec![]), Invalid);
    assert!(
        error.to_string().ends_with("the header has no id, so the frame's id must be 0, found 5")
    );

    #[derive(Wire, Debug, PartialEq)]
    #[wire(framed, header = LengthHead)]
    struct Strict<T>(T);
    check(Strict(true), "00000001 01");
    let error = refused::<Strict<bool>>("00000002 0100", TrailingBytes);
    assert!(
        error.to_string().contains(" at byte 5: 1 byte left over") && !error.is_fatal(),
        "{error}"
    );
    let longer = from_slice::<Counted>(&bytes("00 69 00 01 FF")).unwrap();
    assert_eq!(longer, Counted(vec![], true));

    let mut deframer = Deframer::<Batch>::new().max_incoming(8);
    deframer.push(&bytes("00000005"));
    assert_eq!(
        deframer.next_frame().unwrap_err().to_string(),
        "Batch at byte 0: incoming frame too large: found 9 bytes, allowed 8"
    );
}

#[test]
fn a_length_can_be_off_by_a_constant() {
    check(Checked::Move { x: 9, checksum: 7 }, "00 01 09 07000000");
    check(Checked::Leave { checksum: 7 }, "01 00 07000000");
    check(Counted(vec![9], true), "00 69 0109 01");
    // 100, the header and the body would be 128, and that makes the header longer.
    check(Counted(vec![9; 24], true), &format!("00 8101 18{} 01", "09".repeat(24)));
    check(Checked::Strange(2, vec![0; 131]), &format!("02 7F {}", "00".repeat(131)));

    let error = unwritable(&Checked::Strange(2, vec![0; 132]), FrameTooLarge);
    assert!(error.to_string().ends_with("found 134 bytes, allowed 133"), "{error}");
    let error = unwritable(&Checked::Strange(2, vec![0; 3]), InvalidHeader);
    assert!(
        error.to_string().ends_with("impossible frame length -1: must be at least 0"),
        "{error}"
    );
    assert!(refused::<Checked>("02 FF 000000", InvalidHeader).is_fatal());
    let error = refused::<Counted>("00 65", InvalidHeader);
    assert!(error.to_string().ends_with("length 101: must be at least 102"), "{error}");
}

/// The bytes are those of BitTorrent's BEP 3.
#[test]
fn a_keep_alive_is_a_message_with_no_id() {
    check(Peer::KeepAlive, "00000000");
    check(Peer::Choke, "00000001 00");
    check(Peer::Unchoke, "00000001 01");
    check(Peer::Have { piece: 258 }, "00000005 04 00000102");
    check(WithHeader::from(Pulse::Beat), "00");
    assert_eq!(Peer::KeepAlive.id(), KEEP_ALIVE);

    check(RawFrame::<PeerHead>::new(KEEP_ALIVE, vec![]), "00000000");
    let read = Codec::<BaseData>::new().from_body::<Peer>(KEEP_ALIVE, &[]);
    assert_eq!(read.unwrap(), Peer::KeepAlive);
    unwritable(&RawFrame::<PeerHead>::new(KEEP_ALIVE, vec![1]), Invalid);
    unwritable(&RawFrame::<CheckedHead>::new(KEEP_ALIVE, vec![0; 4]), Invalid);
}

#[test]
fn no_other_frame_has_the_length_of_a_keep_alive() {
    unwritable(&Pulse::Data(vec![]), InvalidHeader);
    refused::<Pulse>(&format!("8000 0C00 {}", "00".repeat(12)), InvalidHeader);
}

#[test]
fn a_length_of_0_is_a_keep_alive_only_where_the_header_says_so() {
    #[derive(Wire, Default)]
    struct Head(#[wire(frame_length = rest)] u32, #[wire(frame_id)] u8);
    assert!(refused::<RawFrame<Head>>("00000000 00", InvalidHeader).is_fatal());
}

#[test]
fn a_keep_alive_counts_in_the_sizes_of_its_type() {
    #[derive(Wire)]
    #[wire(framed, header = PeerHead)]
    enum Two {
        Choke,
        #[wire(keep_alive)]
        KeepAlive,
    }
    assert_eq!((wire_core::fixed_size::<Two>(), wire_core::max_size::<Two>()), (None, Some(5)));
    check(vec![Peer::KeepAlive, Peer::KeepAlive], "0200 00000000 00000000");
}

#[test]
fn endless_keep_alives_come_one_at_a_time() {
    let stream = bytes("00000001 01");
    let mut reader = FrameReader::<_, Peer>::new(Read::chain(&stream[..], std::io::repeat(0)));
    assert_eq!(reader.next_frame().unwrap(), Some(Peer::Unchoke));
    (0..10_000).for_each(|_| assert_eq!(reader.next_frame().unwrap(), Some(Peer::KeepAlive)));
}

#[tokio::test]
async fn a_flood_of_keep_alives_does_not_starve_another_client() {
    let mut server = TcpServer::<Peer>::bind("127.0.0.1:0").await.unwrap();
    let address = server.local_addr().unwrap();
    let mut flooder = TcpStream::connect(address).await.unwrap();
    let flood = tokio::spawn(async move { while flooder.write_all(&[0; 4096]).await.is_ok() {} });
    let served = async {
        while !matches!(
            server.next_event().await,
            TcpEvent::Received { message: Peer::KeepAlive, .. }
        ) {}
        let mut other = TcpClient::<Peer>::connect(address).await.unwrap();
        other.send(&Peer::Unchoke).await.unwrap();
        loop {
            if let TcpEvent::Received { client, message: Peer::Unchoke, .. } =
                server.next_event().await
            {
                server.send(client, &Peer::KeepAlive).unwrap();
                break;
            }
        }
        loop {
            tokio::select! {
                answer = other.receive() => break answer.unwrap(),
                _ = server.next_event() => {}
            }
        }
    };
    assert_eq!(timeout(PATIENCE, served).await.unwrap(), Some(Peer::KeepAlive));
    flood.abort();
}

#[test]
fn ids_of_64_bits_are_exact() {
    check(Hashed::High(Color::Green), "08 1032547698BADCFE FEDCBA9876543211");
    check(Hashed::Higher(Shape::Circle(9)), "09 1132547698BADCFE 0000000000000080 09");
    check(Hashed::Unhashed(HIGH + 2, vec![9]), "01 1232547698BADCFE 09");
    check(Signed::Least(Sign::Minus), "FFFFFFFFFFFFFFFFFF01 0000000000000080");
    check(Roomy::Large(u64::MAX, vec![9]), "0100000000000000 FFFFFFFFFFFFFFFF 09");
    assert_eq!(Hashed::High(Color::Red).id().cast_unsigned(), HIGH);

    let raw: RawFrame<HashedHead> = from_slice(&bytes("00 1232547698BADCFE")).unwrap();
    let read = Codec::<BaseData>::new().from_body::<Hashed>(raw.id(), raw.body());
    assert_eq!(read.unwrap(), Hashed::Unhashed(HIGH + 2, vec![]));
    check(raw, "00 1232547698BADCFE");
}

#[test]
fn other_keeps_a_number_and_not_its_bits() {
    check(Shape::Odd(i64::MAX), "FFFFFFFFFFFFFF7F");
    refused::<Shape>("FFFFFFFFFFFFFFFF", UnknownTag);
    refused::<Sign>("FFFFFFFFFFFFFFFF", UnknownTag);
    unwritable(&Shape::Odd(-1), Invalid);
    unwritable(&Sign::Unsigned(u64::MAX), Invalid);
}

#[test]
fn errors_show_a_u64_without_a_sign() {
    #[derive(Wire, Debug)]
    #[wire(framed, header = HashedHead)]
    enum Few {
        Low,
    }
    let mut deframer = Deframer::<Few>::new().max_incoming(9);
    deframer.push(&bytes("01 FFFFFFFFFFFFFFFF"));
    let errors = [
        refused::<Few>("00 FFFFFFFFFFFFFFFF", UnknownId),
        deframer.next_frame().unwrap_err(),
        refused::<Shape>("FFFFFFFFFFFFFFFF", UnknownTag),
        unwritable(&Hashed::Unhashed(u64::MAX, vec![]), Invalid),
        datagram::Message::encode(&Hashed::Highest(Color::Red)).unwrap_err(),
    ];
    for error in errors {
        assert!(error.to_string().contains(" 18446744073709551615"), "{error}");
    }
    let error = datagram::Message::new(-1, []).decode::<Hashed>().unwrap_err();
    assert!(error.to_string().ends_with("unknown message id -1"), "{error}");
}

/// Worked out under Mono by Mirror's `GetStableHashCode16`, and by the loop of `NetPacketProcessor`.
#[test]
fn hashed_ids_are_those_of_the_libraries() {
    let rows: [(&str, u16, u64); 6] = [
        ("Score", 0x75DE, 0x7D68_4B62_5728_4E55),
        ("Game.Score", 0x6B75, 0x28DA_4D19_9E57_51A7),
        ("Game.Outer+Inner", 0x0CFC, 0x323A_FC05_2FA2_17C9),
        ("Game.分数", 0x60D3, 0xA262_E9F9_6C56_1F65),
        ("Game.Größe", 0x589B, 0xEF51_5CD8_5453_DCF4),
        ("Game.𠮷", 0x6A78, 0x69A8_B2FA_EE5D_0054),
    ];
    for (name, mirror, lite_net_lib) in rows {
        assert_eq!((Mirror::id(name), LiteNetLib::id(name)), (mirror, lite_net_lib), "{name}");
    }
}
