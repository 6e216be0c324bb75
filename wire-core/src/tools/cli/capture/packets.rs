//! Reads the packets of a capture, and reports those that cannot be read.

use crate::tools::capture::{CaptureFile, Item, Layers, Packet, Segment};
use crate::tools::cli::source::Source;
use crate::tools::cli::{Console, Stop};
use crate::tools::schema::Problem;
use std::collections::BTreeSet;

const NO_CAPTURE: &str = "is not a pcap or pcapng file: unpack it if it is compressed, or use `wire decode` for bare frames";

/// Returns why the file could not be read to its end, if so.
pub(super) fn each_packet(
    source: &mut Source,
    console: &mut Console,
    mut take: impl FnMut(&Packet<'_>, &mut Console) -> Result<(), Stop>,
) -> Result<Option<Problem>, Stop> {
    let (mut file, mut buffer) = (CaptureFile::default(), Vec::new());
    loop {
        let is_open = source.read(&mut buffer, console)?;
        let mut rest = &buffer[..];
        let fault = loop {
            match file.next(&mut rest) {
                Item::Packet(packet) => take(&packet, console)?,
                Item::Other => {}
                Item::Unfinished if is_open => break None,
                Item::Unfinished if rest.is_empty() && file.has_started() => return Ok(None),
                Item::Unfinished => break Some("the file ends in the middle of"),
                Item::Damaged => break Some("the file is damaged at"),
            }
        };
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
    unknown_links: BTreeSet<u16>,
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
            (Layers::Fragment(Some(_)), Some(_)) | (Layers::Other, _) => {}
            (Layers::Fragment(_), _) => self.fragments += 1,
            (Layers::CutHeaders, _) => self.cut_headers += 1,
            (Layers::UnknownLink, _) => drop(self.unknown_links.insert(packet.link_type)),
        }
        None
    }

    /// Reports the last packet, if it is known to be part of the traffic.
    pub(super) fn warn_now(&mut self, console: &mut Console) -> Result<(), Stop> {
        self.warning.take().map_or(Ok(()), |warning| console.warn(warning))
    }

    pub(super) fn report(self, damage: Option<Problem>, console: &mut Console) -> Result<(), Stop> {
        for (count, what) in [
            (self.fragments, "IP fragments that were not read, and may be for any port"),
            (self.cut_headers, "packets that the snapshot length has cut inside their headers"),
        ] {
            if count > 0 {
                console.warn(format!("{what}: {count}"))?;
            }
        }
        for link_type in self.unknown_links {
            let known = "Ethernet, Linux cooked, loopback and raw IP";
            console.finding(format!(
                "packets with the link type {link_type} were not read: Wire reads {known}"
            ))?;
        }
        damage.map_or(Ok(()), |damage| console.finding(damage))
    }
}
