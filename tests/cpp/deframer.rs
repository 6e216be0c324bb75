//! Streams, split anywhere. Three protocols with the same names share one translation unit.

use crate::common::conformance::Custom;
use crate::common::random::damage;
use crate::project::{Project, outcome};
use fastrand::Rng;
use wire_core::dialect::{BaseData, Dialect, Pdl};
use wire_core::frame::Deframer;
use wire_core::schema::Schema;
use wire_core::{Codec, Wire};

#[derive(Wire)]
#[wire(framed)]
enum Chat {
    Ping,
    Say(String),
    Mute(bool),
}

fn schema<D: Dialect>() -> Schema {
    Codec::<D>::new().schema::<Chat>().unwrap()
}

/// A line for the program, and the one that it must print.
fn stream<D: Dialect>(name: &str, seed: u64) -> (String, String) {
    let (codec, rng) = (Codec::<D>::new(), &mut Rng::with_seed(seed));
    let mut bytes = Vec::new();
    for _ in 0..rng.usize(..8) {
        let messages = [Chat::Ping, Chat::Say("a".repeat(rng.usize(..9))), Chat::Mute(true)];
        codec.append_to(&rng.choice(messages).unwrap(), &mut bytes).unwrap();
    }
    if rng.bool() {
        damage(rng, &mut bytes);
    }
    let max_frame = if rng.bool() { 1 << 20 } else { rng.usize(..24) };
    let mut deframer = Deframer::<Chat, D>::new().max_incoming(max_frame);
    let (mut line, mut events) = (format!("{name} {max_frame}"), String::new());
    for piece in bytes.chunks(rng.choice([1, 3, 7, 20, 1000]).unwrap()) {
        line += &format!(" {}", hex::encode(piece));
        deframer.push(piece);
        while let Some(next) = deframer.next_frame().transpose() {
            let is_fatal = next.as_ref().is_err_and(|error| error.is_fatal());
            events += &outcome(next.and_then(|message| codec.to_vec(&message)));
            events += if is_fatal { ":fatal " } else { " " };
            if is_fatal {
                break;
            }
        }
        events += "| ";
    }
    (line, events + &outcome(deframer.finish().map(|()| Vec::new())))
}

#[test]
#[ignore = "needs g++"]
fn streams_give_the_same_messages_and_errors_as_in_rust() {
    let (usual, pdl, custom) = (schema::<BaseData>(), schema::<Pdl>(), schema::<Custom>());
    let project =
        Project::new("deframer", &[("usual", &usual), ("pdl", &pdl), ("custom", &custom)]);
    let each = |seed| {
        [
            stream::<BaseData>("usual", seed),
            stream::<Pdl>("pdl", seed),
            stream::<Custom>("custom", seed),
        ]
    };
    let streams: Vec<_> = (0..1000).flat_map(each).collect();
    let theirs = project.build("deframer.cpp").run(streams.iter().map(|(line, _)| line.clone()));
    assert_eq!(theirs.len(), streams.len());
    for ((line, ours), theirs) in streams.iter().zip(&theirs) {
        assert_eq!(theirs, ours, "for {line}");
    }
    let events = [
        "UnknownId ",
        "InvalidBool ",
        "InvalidHeader:fatal",
        "FrameTooLarge:fatal",
        "| !UnexpectedEnd",
    ];
    for event in events {
        assert!(theirs.iter().any(|events| events.contains(event)), "no stream has {event}");
    }
}
