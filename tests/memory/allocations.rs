//! How often each function allocates.

use crate::common;
use crate::common::counting::measure;
use std::collections::HashMap;
use wire_core::{Wire, append_to, from_slice, read_into, to_slice, to_vec};

#[derive(Wire, Debug, PartialEq)]
struct Guild {
    name: String,
    members: Vec<Member>,
    ranks: HashMap<u8, String>,
    motto: Option<Box<(String,)>>,
}

#[derive(Wire, Debug, PartialEq)]
enum Member {
    Player { name: String, scores: Vec<u32> },
    Bot,
}

fn guild(name: &str) -> Guild {
    let player = |scores: u32| Member::Player { name: name.into(), scores: (0..scores).collect() };
    Guild {
        name: name.into(),
        members: (0..50).map(player).chain([Member::Bot]).collect(),
        ranks: (0..5).map(|rank| (rank, name.into())).collect(),
        motto: Some(Box::new((name.into(),))),
    }
}

#[test]
fn to_vec_allocates_once() {
    let guild = guild("勇者");
    let (bytes, usage) = measure(|| to_vec(&guild).unwrap());
    assert_eq!((usage.allocations, bytes.capacity()), (1, bytes.len()));

    let large = "x".repeat(3 << 20);
    let (bytes, usage) = measure(|| to_vec(&large).unwrap());
    assert_eq!((usage.allocations, bytes.capacity()), (1, bytes.len()));
}

#[test]
fn append_to_allocates_only_to_grow() {
    let (guild, mut output) = (guild("勇者"), Vec::with_capacity(100));
    assert_eq!(measure(|| append_to(&guild, &mut output).unwrap()).1.allocations, 1);
    output.clear();
    assert_eq!(measure(|| append_to(&guild, &mut output).unwrap()).1.allocations, 0);
}

#[test]
fn to_slice_never_allocates() {
    let (guild, mut buffer) = (guild("勇者"), [0; 8192]);
    assert_eq!(measure(|| to_slice(&guild, &mut buffer).unwrap()).1.allocations, 0);
}

#[test]
fn borrowed_reads_of_flat_types_never_allocate() {
    #[derive(Wire, Debug, PartialEq)]
    struct Flat<'a> {
        position: [f32; 3],
        name: &'a str,
        title: std::borrow::Cow<'a, str>,
        data: Option<&'a [u8]>,
    }

    let flat =
        Flat { position: [1.0; 3], name: "勇者", title: "剣".into(), data: Some(&[1, 2]) };
    let input = to_vec(&flat).unwrap();
    let (read, usage) = measure(|| from_slice::<Flat>(&input).unwrap());
    assert_eq!((read, usage.allocations), (flat, 0));
}

#[test]
fn read_into_reuses_allocations() {
    let (input, mut reused) = (to_vec(&guild("new")).unwrap(), guild("an older, longer name"));
    assert_eq!(measure(|| read_into(&input, &mut reused).unwrap()).1.allocations, 0);
    assert_eq!(reused, guild("new"));
}

#[test]
fn read_into_stops_allocating_once_it_has_seen_the_longest_text() {
    fn check<D: wire_core::dialect::Dialect>() {
        let (codec, rng) = (wire_core::Codec::<D>::new(), &mut fastrand::Rng::with_seed(1));
        let mut chat = || (0..200).map(|_| common::random::text(rng)).collect::<Vec<_>>();
        let inputs: Vec<Vec<u8>> = (0..8).map(|_| codec.to_vec(&chat()).unwrap()).collect();
        let mut lines = chat();
        let mut read_all =
            || inputs.iter().for_each(|input| codec.read_into(input, &mut lines).unwrap());
        assert!(measure(&mut read_all).1.allocations > 0);
        assert_eq!(measure(&mut read_all).1.allocations, 0);
    }
    check::<wire_core::dialect::BaseData>();
    check::<wire_core::dialect::Pdl>();
}

#[test]
fn datagrams_need_no_allocation_of_their_own() {
    use std::time::Duration;
    use wire_core::datagram::{Client, Config, Message, Server};

    let (mut client, mut server) = (Client::new(1, Config::new()), Server::new(Config::new()));
    let (message, mut datagram) = (Message::new(1, [7; 100]), Vec::new());
    for round in 0..20 {
        client.send(&message).unwrap();
        let (to, data) = measure(|| client.poll_transmit_into(Duration::ZERO, &mut datagram));
        assert_eq!((to, datagram.len()), (Some(1), 132));
        server.receive(2, &datagram, Duration::ZERO).unwrap();
        let (to, ack) = measure(|| server.poll_transmit_into(Duration::ZERO, &mut datagram));
        assert_eq!((to, datagram.len()), (Some(2), 32));
        client.receive(1, &datagram, Duration::ZERO).unwrap();
        assert!(round == 0 || data.allocations + ack.allocations == 0, "round {round}");
    }
}
