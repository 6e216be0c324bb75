//! Builds capture files, from the descriptions of their formats. Checksums are left at zero.

use std::net::{IpAddr, SocketAddr};

pub const FIN: u8 = 1;
pub const SYN: u8 = 2;
pub const ACK: u8 = 16;
pub const ETHERNET: u16 = 1;
/// 12:00:00 UTC on a day in 2026.
pub const NOON: u64 = 1_767_268_800;

/// An IP packet.
pub type Ip = Vec<u8>;

pub fn ip(from: SocketAddr, to: SocketAddr, protocol: u8, payload: &[u8]) -> Ip {
    let size = payload.len() as u16;
    match (from.ip(), to.ip()) {
        (IpAddr::V4(from), IpAddr::V4(to)) => {
            let start =
                [&[0x45, 0][..], &(20 + size).to_be_bytes(), &[0, 0, 0, 0, 64, protocol, 0, 0]];
            [&start.concat()[..], &from.octets(), &to.octets(), payload].concat()
        }
        (IpAddr::V6(from), IpAddr::V6(to)) => [
            &[0x60, 0, 0, 0][..],
            &size.to_be_bytes(),
            &[protocol, 64],
            &from.octets(),
            &to.octets(),
            payload,
        ]
        .concat(),
        _ => panic!("two versions of IP"),
    }
}

pub fn udp(from: SocketAddr, to: SocketAddr, payload: &[u8]) -> Ip {
    let header = [from.port(), to.port(), 8 + payload.len() as u16, 0].map(u16::to_be_bytes);
    ip(from, to, 17, &[header.as_flattened(), payload].concat())
}

/// A TCP connection. The side 0 is the client.
#[derive(Clone)]
pub struct Connection {
    pub ends: [SocketAddr; 2],
    /// The sequence number of each side's next byte.
    pub next: [u32; 2],
}

impl Connection {
    pub fn new(client: &str, server: &str) -> Self {
        Self { ends: [client, server].map(|end| end.parse().unwrap()), next: [1000, 5000] }
    }

    pub fn segment(&self, side: usize, sequence: u32, flags: u8, payload: &[u8]) -> Ip {
        let (from, to) = (self.ends[side], self.ends[1 - side]);
        let ports = [from.port(), to.port()].map(u16::to_be_bytes);
        let numbers = [sequence, if flags & ACK == 0 { 0 } else { self.next[1 - side] }]
            .map(u32::to_be_bytes);
        let rest = [0x50, flags, 0xFF, 0xFF, 0, 0, 0, 0];
        ip(from, to, 6, &[ports.as_flattened(), numbers.as_flattened(), &rest, payload].concat())
    }

    pub fn handshake(&self) -> Vec<Ip> {
        let [client, server] = self.next.map(|next| next.wrapping_sub(1));
        vec![
            self.segment(0, client, SYN, &[]),
            self.segment(1, server, SYN | ACK, &[]),
            self.segment(0, self.next[0], ACK, &[]),
        ]
    }

    pub fn send(&mut self, side: usize, payload: &[u8]) -> Ip {
        let packet = self.segment(side, self.next[side], ACK, payload);
        self.next[side] = self.next[side].wrapping_add(payload.len() as u32);
        packet
    }

    pub fn close(&mut self, side: usize) -> Ip {
        self.next[side] = self.next[side].wrapping_add(1);
        self.segment(side, self.next[side].wrapping_sub(1), FIN | ACK, &[])
    }
}

/// The settings of a file. Its first packet is at [`NOON`].
#[derive(Clone, Copy, Debug)]
pub struct File {
    pub link_type: u16,
    pub is_pcapng: bool,
    pub is_big_endian: bool,
    pub has_nanoseconds: bool,
    pub has_vlan: bool,
    pub snapshot_length: usize,
    pub microseconds_apart: u64,
}

pub const PCAP: File = File {
    link_type: ETHERNET,
    is_pcapng: false,
    is_big_endian: false,
    has_nanoseconds: false,
    has_vlan: false,
    snapshot_length: 262_144,
    microseconds_apart: 1000,
};

impl File {
    pub fn of(self, packets: &[Ip]) -> Vec<u8> {
        let records =
            packets.iter().enumerate().flat_map(|(index, packet)| self.record(index, packet));
        self.header().into_iter().chain(records).collect()
    }

    pub fn header(self) -> Vec<u8> {
        let (link_type, snapshot_length) =
            (self.link_type.into(), (self.snapshot_length as u64, 4));
        if !self.is_pcapng {
            let magic = if self.has_nanoseconds { 0xA1B2_3C4D } else { 0xA1B2_C3D4 };
            return self.numbers(&[
                (magic, 4),
                (2, 2),
                (4, 2),
                (0, 8),
                snapshot_length,
                (link_type, 4),
            ]);
        }
        let section = self.numbers(&[(0x1A2B_3C4D, 4), (1, 2), (0, 2), (u64::MAX, 8)]);
        let mut interface = self.numbers(&[(link_type, 2), (0, 2), snapshot_length]);
        if self.has_nanoseconds {
            interface.extend(self.numbers(&[(9, 2), (1, 2), (9, 1), (0, 3), (0, 4)]));
        }
        [self.block(0x0A0D_0D0A, section), self.block(1, interface)].concat()
    }

    pub fn record(self, index: usize, packet: &Ip) -> Vec<u8> {
        let sent = self.on_link(packet);
        let kept = &sent[..sent.len().min(self.snapshot_length)];
        let scale = if self.has_nanoseconds { 1000 } else { 1 };
        let (ticks, second) = (
            (NOON * 1_000_000 + index as u64 * self.microseconds_apart) * scale,
            1_000_000 * scale,
        );
        let sizes = self.numbers(&[(kept.len() as u64, 4), (sent.len() as u64, 4)]);
        match self.is_pcapng {
            true => self.block(
                6,
                [&self.numbers(&[(0, 4), (ticks >> 32, 4), (ticks, 4)]), &sizes, kept].concat(),
            ),
            false => {
                [&self.numbers(&[(ticks / second, 4), (ticks % second, 4)]), &sizes, kept].concat()
            }
        }
    }

    fn on_link(self, packet: &Ip) -> Vec<u8> {
        let is_v4 = packet[0] >> 4 == 4;
        let (ether_type, family) = if is_v4 { ([8, 0], 2) } else { ([0x86, 0xDD], 24) };
        let vlan: &[u8] = if self.has_vlan { &[0x81, 0, 0, 7] } else { &[] };
        let header = match self.link_type {
            ETHERNET => [&[2; 12], vlan, &ether_type].concat(),
            0 => self.numbers(&[(family, 4)]),
            108 => vec![0, 0, 0, family as u8],
            113 => [&[0, 0, 3, 4, 0, 6, 0, 0, 0, 0, 0, 0, 0, 0][..], &ether_type].concat(),
            276 => [&ether_type[..], &[0, 0, 0, 0, 0, 1, 3, 4, 0, 6], &[0; 8]].concat(),
            _ => vec![],
        };
        let mut frame = [&header[..], packet].concat();
        // Ethernet pads a short frame.
        frame.resize(frame.len().max(if self.link_type == ETHERNET { 60 } else { 0 }), 0xEE);
        frame
    }

    fn block(self, kind: u64, mut body: Vec<u8>) -> Vec<u8> {
        body.resize(body.len().next_multiple_of(4), 0);
        let size = (body.len() as u64 + 12, 4);
        [self.numbers(&[(kind, 4), size]), body, self.numbers(&[size])].concat()
    }

    /// Each number in as many bytes.
    fn numbers(self, numbers: &[(u64, usize)]) -> Vec<u8> {
        let bytes = |&(number, size): &(u64, usize)| match self.is_big_endian {
            true => number.to_be_bytes()[8 - size..].to_vec(),
            false => number.to_le_bytes()[..size].to_vec(),
        };
        numbers.iter().flat_map(bytes).collect()
    }
}

/// Sends `stream` in overlapping, repeated and reordered segments. `choose(n)` gives a number below `n`.
pub fn scatter(
    connection: &mut Connection,
    side: usize,
    stream: &[u8],
    mut choose: impl FnMut(usize) -> usize,
) -> Vec<Ip> {
    let (first, mut packets, mut sent) = (connection.next[side], Vec::new(), 0);
    while sent < stream.len() {
        let (start, end) =
            (sent.saturating_sub(choose(3) * choose(20)), stream.len().min(sent + 1 + choose(60)));
        let packet =
            connection.segment(side, first.wrapping_add(start as u32), ACK, &stream[start..end]);
        for _ in 0..1 + choose(4) / 3 {
            packets.insert(packets.len().saturating_sub(choose(2) * choose(8)), packet.clone());
        }
        sent = end;
    }
    connection.next[side] = first.wrapping_add(sent as u32);
    packets
}
