//! What can come before the IP header, and packets that are not understood.

use super::*;

const RAW: File = File { link_type: 101, ..PCAP };

fn ethernet(ether_type: &str, rest: &[u8]) -> Vec<u8> {
    [&[2; 12], &bytes(ether_type)[..], rest].concat()
}

fn ppp(ip: &[u8]) -> Vec<u8> {
    [&[0, if ip[0] >> 4 == 4 { 0x21 } else { 0x57 }], ip].concat()
}

fn pppoe(ppp: &[u8]) -> Vec<u8> {
    [&[0x11, 0, 0, 1], &(ppp.len() as u16).to_be_bytes()[..], ppp].concat()
}

fn two_labels(rest: &[u8]) -> Vec<u8> {
    [&bytes("00010040 00020140"), rest].concat()
}

fn pktap(link_type: u32, rest: &[u8]) -> Vec<u8> {
    [[156, 1, link_type].map(u32::to_le_bytes).as_flattened(), &[0; 144], rest].concat()
}

fn plain_ethernet(ip: &[u8]) -> Vec<u8> {
    ethernet(if ip[0] >> 4 == 4 { "0800" } else { "86dd" }, ip)
}

/// A link type, and how it carries an IP packet.
type Link = (u16, fn(&[u8]) -> Vec<u8>);

pub const LINKS: [Link; 13] = [
    (ETHERNET, |ip| ethernet("8864", &pppoe(&ppp(ip)))),
    (ETHERNET, |ip| ethernet("8864", &pppoe(&ppp(ip)[1..]))),
    (ETHERNET, |ip| ethernet("88a8 0001 8100 0007 8864", &pppoe(&ppp(ip)))),
    (ETHERNET, |ip| ethernet("8847", &two_labels(ip))),
    (ETHERNET, |ip| ethernet("8848", &two_labels(ip))),
    (ETHERNET, |ip| ethernet("8847", &two_labels(&[vec![0; 4], plain_ethernet(ip)].concat()))),
    (ETHERNET, |ip| ethernet("8864", &pppoe(&[vec![2, 0x81], two_labels(ip)].concat()))),
    (9, ppp),
    (50, |ip| [vec![0xFF, 3], ppp(ip)].concat()),
    (51, |ip| pppoe(&ppp(ip))),
    (258, |ip| pktap(1, &plain_ethernet(ip))),
    (258, |ip| pktap(12, ip)),
    (149, |ip| pktap(1, &plain_ethernet(ip))),
];

/// A file with this link type, whose packets are exactly these bytes.
fn file_of(link_type: u16, packets: &[Vec<u8>]) -> Vec<u8> {
    [&File { link_type, ..PCAP }.header(), &RAW.of(packets)[RAW.header().len()..]].concat()
}

pub fn exchange_on((link_type, wrap): Link, connection: Connection) -> Vec<u8> {
    file_of(link_type, &exchange(connection).iter().map(|ip| wrap(ip)).collect::<Vec<_>>())
}

#[test]
fn pppoe_mpls_and_pktap_are_read() {
    for (client, server) in [(CLIENT, SERVER), ("[fd00::2]:50000", "[fd00::1]:7777")] {
        for (index, link) in LINKS.into_iter().enumerate() {
            let run = capture_file("--json", &exchange_on(link, Connection::new(client, server)));
            assert_eq!(run.lines(), exchange_as_json(client, server), "link {index}");
        }
    }
}

#[test]
fn a_packet_that_ends_in_any_header_is_counted() {
    for (link_type, wrap) in LINKS {
        let whole = wrap(&connection().send(0, &[]));
        let starts: Vec<_> = (1..whole.len()).map(|size| whole[..size].to_vec()).collect();
        let words = format!("did not understand {} packets with a damaged header", starts.len());
        capture_file("", &file_of(link_type, &starts)).assert_says(1, &[&words]);
    }
}

#[test]
fn wifi_in_a_file_that_says_ethernet_is_named() {
    let wifi: Link = (ETHERNET, |ip| {
        [&[0x88, 1, 0, 0], &[2; 18][..], &bytes("0000 0000 aaaa03000000 0800"), ip].concat()
    });
    for options in ["", "--port 7777"] {
        capture_file(options, &exchange_on(wifi, connection()))
            .assert_says(1, &["did not understand 8 packets with a Wi-Fi (802.11) header"]);
    }
}

#[test]
fn unknown_packets_are_counted_by_kind() {
    let [client, server] = connection().ends;
    let in_ip = |protocol| plain_ethernet(&ip(client, server, protocol, &[0; 30]));
    let mut packets: Vec<_> = exchange(connection()).iter().map(|ip| plain_ethernet(ip)).collect();
    // ARP, ICMP, LCP and spanning tree carry no game.
    packets.extend([
        ethernet("0806", &[0; 28]),
        in_ip(1),
        ethernet("8864", &pppoe(&bytes("c021 09010004"))),
        ethernet("0026 424203", &[0; 35]),
    ]);
    assert_eq!(capture_file("--json", &file_of(ETHERNET, &packets)).stderr, "");
    packets.extend([
        in_ip(47),
        in_ip(47),
        ethernet("8100 0007 88b5", &[0; 30]),
        ethernet("8864", &pppoe(&bytes("00fd 0102"))),
        ethernet("8847", &two_labels(&[0x22; 30])),
    ]);
    packets.extend((0..10).map(|low| ethernet(&format!("900{low}"), &[0; 30])));
    let run = capture_file("--json", &file_of(ETHERNET, &packets[..17]));
    run.assert_says(
        0,
        &[
            "warning: did not understand 2 packets with the IP protocol 47 (GRE)",
            "1 packet with the EtherType 0x88b5",
            "1 packet with the PPP protocol 0x00fd",
            "1 packet with an unknown payload in MPLS",
        ],
    );
    assert_eq!(run.json().len(), 2);
    capture_file("", &file_of(ETHERNET, &packets[8..]))
        .assert_says(1, &["6 packets of 6 other kinds"]);
}
