//! File formats, link types, and what is wrong with real files.

use super::*;
use std::io::{BufRead, BufReader};
use std::process::Stdio;
use std::time::Duration;

pub const LINK_TYPES: [u16; 6] = [0, ETHERNET, 101, 108, 113, 276];

pub fn formats(link_type: u16) -> impl Iterator<Item = File> {
    (0..8).map(move |bits| File {
        link_type,
        is_pcapng: bits & 1 != 0,
        is_big_endian: bits & 2 != 0,
        has_nanoseconds: bits & 4 != 0,
        has_vlan: bits % 3 == 0,
        ..PCAP
    })
}

#[test]
fn every_format_and_link_gives_the_same() {
    for (client, server) in [(CLIENT, SERVER), ("[fd00::2]:50000", "[fd00::1]:7777")] {
        for file in LINK_TYPES.into_iter().flat_map(formats) {
            let run = capture_file("--json", &file.of(&exchange(Connection::new(client, server))));
            assert_eq!(run.lines(), exchange_as_json(client, server), "{file:?}");
        }
    }
}

#[test]
fn sections_of_pcapng_can_differ() {
    let packets = exchange(connection());
    let first = File { is_pcapng: true, ..PCAP };
    let second = File { link_type: 276, is_big_endian: true, has_nanoseconds: true, ..first };
    let records = (5..8).flat_map(|index| second.record(index, &packets[index]));
    let file: Vec<u8> =
        first.of(&packets[..5]).into_iter().chain(second.header()).chain(records).collect();
    assert_eq!(capture_file("--json", &file).lines(), exchange_as_json(CLIENT, SERVER));
}

#[test]
fn a_file_that_ends_anywhere_shows_what_came_before() {
    for format in [PCAP, File { is_pcapng: true, ..PCAP }] {
        let packets = exchange(connection());
        let (start, file) = (format.of(&packets[..4]).len(), format.of(&packets[..5]));
        for end in (start + 1..file.len()).step_by(7) {
            let run = capture_file("--json", &file[..end]);
            run.assert_says(1, &["in.pcap: the file ends in the middle of packet 5"]);
            assert_eq!(run.text().trim(), exchange_as_json(CLIENT, SERVER)[0]);
        }
    }
}

#[test]
fn a_damaged_file_shows_what_came_before() {
    let file = [PCAP.of(&exchange(connection())), vec![0x7F; 40]].concat();
    let run = capture_file("--json", &file);
    run.assert_says(1, &["the file is damaged at packet 9"]);
    assert_eq!(run.json().len(), 2);
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(bytes).unwrap();
    packer.finish().unwrap()
}

#[test]
fn gzip_is_unpacked() {
    let mut connection = connection();
    let mut packets = exchange(connection.clone());
    packets.extend(connection.handshake());
    packets.extend((0..20).map(|from| connection.send(0, &chat(from, &"x".repeat(50_000)))));
    for format in [PCAP, File { is_pcapng: true, ..PCAP }] {
        let file = format.of(&packets);
        let expected = capture_file("--json", &file);
        assert_eq!(expected.lines().len(), 22);
        for packed in [gzip(&file), [gzip(&file[..101]), gzip(&file[101..])].concat()] {
            assert_eq!(capture_file("--json", &packed).lines(), expected.lines());
            assert_eq!(
                wire("capture game.xml --json --port 7777", packed).lines(),
                expected.lines()
            );
        }
    }
    capture_file("", &gzip(&bytes(PARTY))).assert_says(2, &["is not a pcap or pcapng file"]);
}

#[test]
fn damaged_gzip_shows_what_came_before() {
    let packed = gzip(&PCAP.of(&exchange(connection())));
    let mut wrong_sum = packed.clone();
    wrong_sum[packed.len() - 8] ^= 1;
    for file in [&packed[..packed.len() - 10], &packed[..packed.len() - 1], &wrong_sum] {
        let run = capture_file("--json", file);
        run.assert_says(1, &["in.pcap: the gzip data is cut off or damaged"]);
        assert_eq!(run.json().len(), 2);
    }
    capture_file("", &packed[..5]).assert_says(1, &["the gzip data is cut off"]);
}

#[test]
fn the_old_packet_block_of_pcapng_is_read() {
    for format in formats(ETHERNET).filter(|format| format.is_pcapng) {
        let mut file = format.header();
        for (index, packet) in exchange(connection()).iter().enumerate() {
            // With the interface 0 and no drops, it differs from the new block only in its type.
            let mut block = format.record(index, packet);
            block[if format.is_big_endian { 3 } else { 0 }] = 2;
            file.extend(block);
        }
        assert_eq!(capture_file("--json", &file).lines(), exchange_as_json(CLIENT, SERVER));
    }
}

#[test]
fn other_files_are_named_as_such() {
    capture_file("", &[]).assert_says(2, &["in.pcap: is empty"]);
    capture_file("", &bytes(PARTY))
        .assert_says(2, &["is not a pcap or pcapng file", "`wire decode`"]);
    capture_file("", &PCAP.header()).assert_says(0, &["no TCP or UDP data"]);
    let wifi = File { link_type: 105, ..PCAP }.of(&exchange(connection()));
    capture_file("--port 7777", &wifi).assert_says(1, &["link type 105"]);
    for format in formats(ETHERNET) {
        let run = wire("decode game.xml", format.of(&exchange(connection())));
        run.assert_says(2, &["use `wire capture`"]);
        assert_eq!(run.text(), "");
    }
}

#[test]
fn a_cut_packet_costs_only_its_own_frame() {
    let mut connection = connection();
    let long = chat(2, &"x".repeat(300));
    let mut packets = connection.handshake();
    let pieces = [
        &chat(1, "a")[..],
        &long[..200],
        &[&long[200..310]].concat(),
        &[&long[310..], &chat(3, "c")[..]].concat(),
    ];
    packets.extend(pieces.map(|piece| connection.send(0, piece)));
    let run = capture_file("--json", &File { snapshot_length: 100, ..PCAP }.of(&packets));
    run.assert_says(
        0,
        &[
            "packet 5: the snapshot length has cut 154 bytes off this packet",
            "only the start of a frame",
        ],
    );
    assert_eq!((run.senders(), run.flags("guessed")), (vec![1, 3], vec![false, false]));

    let run = capture_file("--port 7777", &File { snapshot_length: 40, ..PCAP }.of(&packets));
    run.assert_says(0, &["cut inside their headers: 7"]);
}

#[test]
fn fragments_get_a_note() {
    let datagram =
        |ends: &Connection, from| udp(ends.ends[0], ends.ends[1], &chat(from, "some words"));
    let v4 = connection();
    let mut fragments = [datagram(&v4, 2), datagram(&v4, 2)];
    (fragments[0][6], fragments[1][7]) = (0x20, 3);
    let v6 = Connection::new("[::2]:50000", "[::1]:7777");
    let in_v6 = |offset_and_more: u8| {
        ip(
            v6.ends[0],
            v6.ends[1],
            44,
            &[&[17, 0, 0, offset_and_more, 0, 0, 0, 1], &datagram(&v6, 2)[40..]].concat(),
        )
    };
    for (ends, [first, later]) in [(&v4, fragments), (&v6, [in_v6(1), in_v6(24)])] {
        let run = capture("--json", &[datagram(ends, 1), first, later, datagram(ends, 3)]);
        run.assert_says(0, &["packet 2: it was split into IP fragments", "may be for any port: 1"]);
        assert_eq!(run.senders(), [1, 3]);
    }
}

#[test]
fn a_pipe_is_shown_as_it_comes() {
    for format in [PCAP, File { is_pcapng: true, ..PCAP }] {
        let (folder, packets) = (Folder::new(), exchange(connection()));
        let mut command = folder.command("capture game.xml --json");
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let (mut stdin, stdout) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
        let (sender, lines) = std::sync::mpsc::channel();
        std::thread::spawn(move || {
            BufReader::new(stdout).lines().try_for_each(|line| sender.send(line.unwrap()))
        });
        let mut written = 0;
        for (count, expected) in [4, 6].into_iter().zip(exchange_as_json(CLIENT, SERVER)) {
            let file = format.of(&packets[..count]);
            file[written..].iter().for_each(|byte| stdin.write_all(&[*byte]).unwrap());
            written = file.len();
            assert_eq!(lines.recv_timeout(Duration::from_secs(60)).unwrap(), expected);
        }
        drop(stdin);
        assert!(child.wait().unwrap().success());
    }
}
