//! The packets of a pcap or pcapng file that arrives in pieces.

use super::Stamp;
use byteorder::{BigEndian, ByteOrder, LittleEndian};
use pcap_parser::traits::PcapNGPacketBlock;
use pcap_parser::{Block, InterfaceDescriptionBlock, LegacyPcapBlock, PcapHeader, nom};
use std::time::Duration;

/// No real packet is larger, so a block that claims more is damaged.
const MAX_BLOCK: usize = 16 << 20;
const MAX_INTERFACES: usize = 1 << 16;
/// The type of the block that old programs write for a packet.
const OLD_PACKET: u8 = 2;
const PCAPNG_MAGIC: [u8; 4] = [0x0A, 0x0D, 0x0D, 0x0A];

pub(crate) struct Packet<'a> {
    pub(crate) stamp: Stamp,
    pub(crate) link_type: u16,
    pub(crate) bytes: &'a [u8],
    /// Whether it was longer than the snapshot length.
    pub(crate) is_cut: bool,
}

pub(crate) enum Item<'a> {
    Packet(Packet<'a>),
    /// A block that has no packet.
    Other,
    /// The bytes end inside the next block.
    Unfinished,
    Damaged,
}

#[derive(Default)]
pub(crate) struct CaptureFile {
    format: Option<Format>,
    interfaces: Vec<Interface>,
    last: Stamp,
}

enum Format {
    Pcap(PcapHeader),
    Pcapng { is_big_endian: bool },
}

#[derive(Clone, Copy)]
struct Interface {
    link_type: u16,
    ticks_per_second: u128,
    offset_seconds: i64,
    snapshot_length: usize,
}

/// Whether `bytes` start with the header of a capture file, and not only with its magic number.
pub(crate) fn is_capture(bytes: &[u8]) -> bool {
    let is_pcapng = bytes.starts_with(&PCAPNG_MAGIC)
        && matches!(bytes.get(8..12), Some([0x1A, 0x2B, 0x3C, 0x4D] | [0x4D, 0x3C, 0x2B, 0x1A]));
    is_pcapng
        || pcap_parser::parse_pcap_header(bytes).is_ok_and(|(_, header)| header.version_major == 2)
}

impl CaptureFile {
    /// Whether the file's own header has been read.
    pub(crate) fn has_started(&self) -> bool {
        self.format.is_some()
    }

    pub(crate) fn packets_read(&self) -> u64 {
        self.last.packet
    }

    /// Reads the block at the start of `bytes`, and moves them past it.
    pub(crate) fn next<'a>(&mut self, bytes: &mut &'a [u8]) -> Item<'a> {
        let parsed =
            match &self.format {
                None if !bytes.starts_with(&PCAPNG_MAGIC) => pcap_parser::parse_pcap_header(bytes)
                    .map(|(rest, header)| {
                        self.format = Some(Format::Pcap(header));
                        (rest, Item::Other)
                    }),
                Some(Format::Pcap(header)) => {
                    let parse = match (header.is_modified_format(), header.is_bigendian()) {
                        (true, _) => pcap_parser::parse_pcap_frame_modified,
                        (false, true) => pcap_parser::parse_pcap_frame_be,
                        (false, false) => pcap_parser::parse_pcap_frame,
                    };
                    // The link type's upper bits tell of checksums.
                    let (link_type, is_fine) =
                        (header.network.0 as u16, header.is_nanosecond_precision());
                    parse(bytes)
                        .map(|(rest, block)| (rest, self.record(&block, link_type, is_fine)))
                }
                Some(Format::Pcapng { is_big_endian: true }) => pcap_parser::parse_block_be(bytes)
                    .map(|(rest, block)| (rest, self.block(block))),
                None | Some(Format::Pcapng { .. }) => pcap_parser::parse_block_le(bytes)
                    .map(|(rest, block)| (rest, self.block(block))),
            };
        match parsed {
            Ok((rest, item)) => {
                *bytes = rest;
                item
            }
            Err(nom::Err::Incomplete(nom::Needed::Size(more))) if more.get() > MAX_BLOCK => {
                Item::Damaged
            }
            Err(nom::Err::Incomplete(_)) if bytes.len() <= MAX_BLOCK => Item::Unfinished,
            Err(_) => Item::Damaged,
        }
    }

    fn record<'a>(
        &mut self,
        block: &LegacyPcapBlock<'a>,
        link_type: u16,
        has_nanoseconds: bool,
    ) -> Item<'a> {
        let fraction = if has_nanoseconds { Duration::from_nanos } else { Duration::from_micros };
        let time = Duration::from_secs(block.ts_sec.into()) + fraction(block.ts_usec.into());
        self.packet(time, link_type, block.data, block.origlen)
    }

    fn block<'a>(&mut self, block: Block<'a>) -> Item<'a> {
        if let Block::SectionHeader(section) = &block {
            self.format = Some(Format::Pcapng { is_big_endian: section.big_endian() });
            self.interfaces.clear();
        } else if let Block::InterfaceDescription(description) = &block {
            if self.interfaces.len() == MAX_INTERFACES {
                return Item::Damaged;
            }
            self.interfaces.push(Interface::of(description, self.is_big_endian()));
        } else if let Block::EnhancedPacket(packet) = &block {
            let Some(&from) = self.interfaces.get(packet.if_id as usize) else {
                return Item::Damaged;
            };
            let time = from.time(u64::from(packet.ts_high) << 32 | u64::from(packet.ts_low));
            let size = packet.packet_data().len();
            return self.packet(time, from.link_type, &packet.data[..size], packet.origlen);
        } else if let Block::SimplePacket(packet) = &block {
            let Some(&from) = self.interfaces.first() else { return Item::Damaged };
            let size = packet.packet_data().len().min(from.snapshot_length);
            // Such a block has no time of its own.
            return self.packet(
                self.last.time,
                from.link_type,
                &packet.data[..size],
                packet.origlen,
            );
        } else if let Block::Unknown(old) = &block
            // `pcap_parser` leaves the bytes of an unknown type in the order of the file.
            && [OLD_PACKET.into(), u32::from(OLD_PACKET).swap_bytes()].contains(&old.block_type)
        {
            return self.old_packet(old.data).unwrap_or(Item::Damaged);
        }
        Item::Other
    }

    fn old_packet<'a>(&mut self, body: &'a [u8]) -> Option<Item<'a>> {
        let (head, bytes) = body.split_first_chunk::<20>()?;
        let read =
            if self.is_big_endian() { BigEndian::read_uint } else { LittleEndian::read_uint };
        let [interface, high, low, size, sent] =
            [(0, 2), (4, 4), (8, 4), (12, 4), (16, 4)].map(|(at, size)| read(&head[at..], size));
        let (from, bytes) =
            (*self.interfaces.get(interface as usize)?, bytes.get(..size as usize)?);
        Some(self.packet(from.time(high << 32 | low), from.link_type, bytes, sent as u32))
    }

    fn is_big_endian(&self) -> bool {
        matches!(self.format, Some(Format::Pcapng { is_big_endian: true }))
    }

    fn packet<'a>(
        &mut self,
        time: Duration,
        link_type: u16,
        bytes: &'a [u8],
        sent: u32,
    ) -> Item<'a> {
        self.last = Stamp { packet: self.last.packet + 1, time };
        Item::Packet(Packet {
            stamp: self.last,
            link_type,
            bytes,
            is_cut: bytes.len() < sent as usize,
        })
    }
}

impl Interface {
    fn of(description: &InterfaceDescriptionBlock<'_>, is_big_endian: bool) -> Self {
        // `pcap_parser` refuses powers of two, and reads every offset as little-endian.
        let base: u128 = if description.if_tsresol & 0x80 == 0 { 10 } else { 2 };
        let offset = description.if_tsoffset;
        Self {
            link_type: description.linktype.0 as u16,
            ticks_per_second: base.saturating_pow((description.if_tsresol & 0x7F).into()),
            offset_seconds: if is_big_endian { offset.swap_bytes() } else { offset },
            snapshot_length: if description.snaplen == 0 {
                usize::MAX
            } else {
                description.snaplen as usize
            },
        }
    }

    fn time(self, ticks: u64) -> Duration {
        let (seconds, rest) =
            (u128::from(ticks) / self.ticks_per_second, u128::from(ticks) % self.ticks_per_second);
        let nanoseconds = rest * 1_000_000_000 / self.ticks_per_second;
        Duration::new(
            (seconds as u64).saturating_add_signed(self.offset_seconds),
            nanoseconds as u32,
        )
    }
}
