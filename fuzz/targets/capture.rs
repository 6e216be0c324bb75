//! However TCP splits, repeats and reorders a stream, a capture gives its frames. After a loss, each
//! frame that is not called a guess was really sent. A damaged file crashes nothing.
#![no_main]

use fastrand::Rng;
use wire_core::dialect::BaseData;
use wire_fuzz::common::captures::{Connection, File, PCAP, scatter};
use wire_fuzz::common::protocol::packet;

const MAX_FRAME: usize = 1 << 16;

#[derive(arbitrary::Arbitrary, Debug)]
struct Case {
    seed: u8,
    first_numbers: [u32; 2],
    is_pcapng: bool,
    microseconds_apart: u32,
    choices: Vec<u8>,
    lost: Vec<u8>,
    cut: u8,
    /// A place in the file, and its new byte.
    damage: Vec<(u16, u8)>,
}

libfuzzer_sys::fuzz_target!(|case: Case| check(&case));

fn check(case: &Case) {
    let (target, rng) = (wire_fuzz::target::<BaseData>(), &mut Rng::with_seed(case.seed.into()));
    let frames: Vec<Vec<u8>> = (0..4).map(|_| wire_core::to_vec(&packet(rng)).unwrap()).collect();
    let sent: Vec<String> = frames.iter().map(|frame| target.decode(frame).unwrap()).collect();

    let mut connection = Connection {
        next: case.first_numbers,
        ..Connection::new("10.0.0.2:50000", "10.0.0.1:7777")
    };
    let (mut packets, mut choices) = (connection.handshake(), case.choices.iter());
    let choose =
        |count: usize| choices.next().map_or(count - 1, |&choice| usize::from(choice) % count);
    packets.extend(scatter(&mut connection, 0, &frames.concat(), choose));
    let format = File { is_pcapng: case.is_pcapng, ..PCAP };
    let found = target.capture(&format.of(&packets), 7777, MAX_FRAME);
    assert!(
        found
            .iter()
            .map(|(_, json, is_guess)| (json, *is_guess))
            .eq(sent.iter().map(|json| (json, false)))
    );

    for &index in case.lost.iter().take(packets.len() - 1) {
        packets.remove(usize::from(index) % packets.len());
    }
    let (microseconds_apart, snapshot_length) =
        (case.microseconds_apart.into(), 300 - usize::from(case.cut));
    let mut file = File { microseconds_apart, snapshot_length, ..format }.of(&packets);
    let mut unseen = sent.iter();
    for (_, json, is_guess) in target.capture(&file, 7777, MAX_FRAME) {
        assert!(is_guess || unseen.any(|sent| *sent == json), "{json} was not sent");
    }

    for &(at, byte) in &case.damage {
        let at = usize::from(at) % file.len();
        file[at] = byte;
    }
    target.capture(&file, 7777, MAX_FRAME);
}
