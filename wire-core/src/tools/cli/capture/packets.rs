//! Reads the packets of a capture, and reports those that cannot be read.

use super::unpack::Unpacker;
use crate::tools::capture::{CaptureFile, Item, Layers, Packet, Segment, Unknown};
use crate::tools::cli::source::Source;
use crate::tools::cli::{Console, Stop};
use crate::tools::schema::Problem;
use std::cmp::Reverse;
use std::collections::BTreeMap;

const NO_CAPTURE: &str = "is not a pcap or pcapng file: unpack it if it is compressed with anything but gzip, or use `wire decode` for bare frames";
/// Bytes that are no packets at all can look like thousands of kinds.
const MAX_NAMED_KINDS: usize = 8;

/// Returns why the file could not be read to its end, if so.
pub(super) fn each_packet(
    source: &mut Source,
    console: &mut Console,
    mut take: impl FnMut(&Packet<'_>, &mut Console) -> Result<(), Stop>,
) -> Result<Option<Problem>, Stop> {
    let (mut file, mut buffer) = (CaptureFile::default(), Vec::new());
    let mut unpacker = Unpacker::new(source, console)?;
    loop {
        let is_open = unpacker.read(source, &mut buffer, console)?;
        let mut rest = &buffer[..];
        let fault = loop {
            match file.next(&mut rest) {
                Item::Packet(packet) => take(&packet, console)?,
                Item::Other => {}
                Item::Unfinished if is_open => break None,
                Item::Unfinished if unpacker.fault.is_some() => break None,
                Item::Unfinished if rest.is_empty() && file.has_started() => return Ok(None),
                Item::Unfinished => break Some("the file ends in the middle of"),
                Item::Damaged => break Some("the file is damaged at"),
            }
        };
        if let Some(error) = &unpacker.fault {
            let read = file.packets_read();
            return Ok(Some(source.problem(format!(
                "the gzip data is cut off or damaged ({error}); packets read: {read}"
            ))));
        }
        match fault {
            None => drop(buffer.drain(..buffer.len() - rest.len())),
            Some(_) if buffer.is_empty() => return Err(Stop::trouble(source.problem("is empty"))),
            Some(_) if !file.has_started() => {
                return Err(Stop::trouble(source.problem(NO_CAPTURE)));
            }
            Some(fault) => {
                let next = file.packets_read() + 1;
                return Ok(Some(
                    source
                        .problem(format!("{fault} packet {next}; the packets before it were read")),
                ));
            }
        }
    }
}

/// The packets that give no segment, though they may be part of the traffic.
#[derive(Default)]
pub(super) struct Unread {
    unknown: BTreeMap<Unknown, u64>,
    cut_headers: u64,
    /// Those that may be for any port.
    fragments: u64,
    warning: Option<String>,
}

impl Unread {
    /// `port` is the server's, if that is known.
    pub(super) fn segment_of<'a>(
        &mut self,
        packet: &Packet<'a>,
        port: Option<u16>,
    ) -> Option<Segment<'a>> {
        let number = packet.stamp.packet;
        match (Layers::of(packet), port) {
            (Layers::Segment(segment), _) => return Some(segment),
            (Layers::Fragment(Some(route)), Some(port)) if route.has_port(port) => {
                let (from, to) = (route.from, route.to);
                self.warning = Some(format!(
                    "{from} > {to}, packet {number}: it was split into IP fragments, which are not read"
                ));
            }
            (Layers::Fragment(Some(_)), Some(_)) | (Layers::Control, _) => {}
            (Layers::Fragment(_), _) => self.fragments += 1,
            (Layers::CutHeaders, _) => self.cut_headers += 1,
            (Layers::Unknown(kind), _) => *self.unknown.entry(kind).or_default() += 1,
        }
        None
    }

    /// Reports the last packet, if it is known to be part of the traffic.
    pub(super) fn warn_now(&mut self, console: &mut Console) -> Result<(), Stop> {
        self.warning.take().map_or(Ok(()), |warning| console.warn(warning))
    }

    /// Unless the capture `has_data` to show, that is probably in the unknown packets.
    pub(super) fn report(
        self,
        damage: Option<Problem>,
        has_data: bool,
        console: &mut Console,
    ) -> Result<(), Stop> {
        for (count, what) in [
            (self.fragments, "IP fragments that were not read, and may be for any port"),
            (self.cut_headers, "packets that the snapshot length has cut inside their headers"),
        ] {
            if count > 0 {
                console.warn(format!("{what}: {count}"))?;
            }
        }
        let mut kinds: Vec<_> = self.unknown.into_iter().collect();
        // No packet of such an interface is read, so the server's traffic may be among them.
        let is_error = !has_data || kinds.iter().any(|(kind, _)| matches!(kind, Unknown::Link(_)));
        kinds.sort_by_key(|&(_, count)| Reverse(count));
        let rare = kinds.split_off(kinds.len().min(MAX_NAMED_KINDS));
        let others = (format!("of {} other kinds", rare.len()), rare.iter().map(|it| it.1).sum());
        let named = kinds.into_iter().map(|(kind, count)| (kind.to_string(), count));
        for (kind, count) in named.chain([others]).filter(|&(_, count)| count > 0) {
            let message = format!(
                "did not understand {count} packet{} {kind}",
                if count == 1 { "" } else { "s" }
            );
            if is_error { console.finding(message) } else { console.warn(message) }?;
        }
        damage.map_or(Ok(()), |damage| console.finding(damage))
    }
}
