//! Finds out whether a session id is this client's, or that of an earlier client at its address.
//!
//! A Wire server marks its packet 1, and each ACK to a packet that has the mark. Only its ACK to a
//! packet with id 0 looks like a real server's, so that ACK gives an id but proves nothing.

use super::mark::SessionMark;
use super::opening::Opening;
use super::packet::FIRST_SEQUENCE;
use super::{CloseReason, Config, Error, Header, Message, Packet};
use alloc::vec::Vec;
use core::time::Duration;

/// What a packet from the server says about the id that it carries.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Evidence {
    /// It has this client's mark.
    Ours,
    /// It has another mark.
    Foreign,
    /// A Wire server would have marked it, so the id must be taken on trust.
    UnmarkedServer,
    /// It is an ACK of some client's first packet.
    FirstAck,
    /// It is data after packet 1.
    LaterData,
}

/// What a client keeps from its first datagram until its id is confirmed.
#[derive(Debug)]
pub(super) struct Handshake {
    pub(super) mark: SessionMark,
    pub(super) first_message: Message,
    /// Later data, which may be neither delivered nor acknowledged yet.
    held: Vec<Vec<u8>>,
    held_bytes: usize,
    pub(super) next_probe: Option<Duration>,
    probes_sent: u32,
}

impl Handshake {
    pub(super) fn new(first: Packet<'_>) -> Self {
        Self {
            mark: Opening::of(first).mark(),
            first_message: first.to_message(),
            held: Vec::new(),
            held_bytes: 0,
            next_probe: None,
            probes_sent: 0,
        }
    }

    pub(super) fn weigh(&self, header: &Header) -> Evidence {
        let is_first = header.sequence() == FIRST_SEQUENCE;
        let answers_probe = self.probes_sent > 0 && header.message_id() == self.probe_id();
        match (header.mark(), header.is_ack()) {
            (Some(mark), _) if mark == self.mark => Evidence::Ours,
            (Some(_), _) => Evidence::Foreign,
            (None, true) if is_first && !answers_probe => Evidence::FirstAck,
            (None, false) if !is_first => Evidence::LaterData,
            (None, _) => Evidence::UnmarkedServer,
        }
    }

    pub(super) fn hold(&mut self, packet: Packet<'_>, config: &Config) -> Result<(), Error> {
        let bytes = self.held_bytes + packet.payload().len();
        if !config.early.allows(self.held.len() + 1, bytes) {
            return Err(Error::TooEarly);
        }
        self.held.push(packet.to_vec());
        self.held_bytes = bytes;
        Ok(())
    }

    pub(super) fn held(&self) -> impl Iterator<Item = Packet<'_>> {
        self.held.iter().map(|datagram| Packet::parse(datagram).expect("it was a packet"))
    }

    pub(super) fn schedule_probe(&mut self, now: Duration, config: &Config) {
        self.next_probe = Some(now.saturating_add(config.first_resend_interval));
    }

    /// Draws an ACK from a server that has nothing to say. The server has had number 1, so it
    /// delivers nothing. Returns whether it has put a probe in `datagram`.
    pub(super) fn poll_probe(
        &mut self,
        session: i32,
        now: Duration,
        config: &Config,
        datagram: &mut Vec<u8>,
    ) -> Result<bool, CloseReason> {
        if self.next_probe.is_none_or(|due| now < due) {
            return Ok(false);
        }
        if self.probes_sent > config.max_resends {
            return Err(CloseReason::Lost);
        }
        self.probes_sent = self.probes_sent.saturating_add(1);
        self.schedule_probe(now, config);
        let empty = Message::new(self.probe_id(), [])
            .with_kind(self.first_message.kind())
            .with_module(self.first_message.module());
        let probe = Packet::new(session, FIRST_SEQUENCE, self.mark.to_time(), &empty);
        probe.expect("its kind has been sent before").write_into(datagram);
        Ok(true)
    }

    /// An ACK copies the message id, which tells the probe's ACK from that of any first packet.
    fn probe_id(&self) -> i32 {
        self.mark.to_time() as i32
    }
}
