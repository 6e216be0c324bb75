//! What is found in a capture, for whoever shows it.

use super::{Direction, Stamp};
use crate::datagram::Header;
use crate::describe::Transport;
use crate::tools::inspect::{Input, Outcome, Target};
use std::collections::VecDeque;
use std::fmt;

pub(crate) trait Listener {
    type Error;

    /// Reads the frame, and returns how that went.
    fn frame(&mut self, frame: &Frame<'_>) -> Result<Outcome, Self::Error>;

    /// The ACK of a datagram, with the name of its message.
    fn ack(
        &mut self,
        place: Sighting<'_>,
        header: &Header,
        name: Option<&str>,
    ) -> Result<(), Self::Error>;

    /// Tells of something that the capture lacks, or that had to be guessed.
    fn warning(&mut self, place: Sighting<'_>, message: String) -> Result<(), Self::Error>;

    /// Tells of bytes that should have been a frame.
    fn damage(&mut self, place: Sighting<'_>, message: String) -> Result<(), Self::Error>;

    /// Tells of bytes in a direction that has no type for their transport.
    fn untyped(
        &mut self,
        place: Sighting<'_>,
        over: Transport,
        size: usize,
    ) -> Result<(), Self::Error>;

    /// Counts bytes that are in no frame.
    fn passed_over(&mut self, direction: Direction, size: u64);
}

/// The addresses of one direction. They are printed for every frame, so they are kept as text.
pub(crate) struct Ends {
    pub(crate) from: String,
    pub(crate) to: String,
    pub(crate) direction: Direction,
}

/// Between whom, and when, something was seen.
#[derive(Clone, Copy)]
pub(crate) struct Sighting<'a> {
    pub(crate) ends: &'a Ends,
    pub(crate) stamp: Stamp,
}

/// A datagram that starts with the header of [`datagram`](crate::datagram).
#[derive(Clone, Copy)]
pub(crate) struct Numbered {
    pub(crate) header: Header,
    pub(crate) is_resend: bool,
}

pub(crate) struct Frame<'a> {
    pub(crate) target: &'a Target<'a>,
    pub(crate) input: Input<'a>,
    pub(crate) ends: &'a Ends,
    pub(crate) is_guess: bool,
    /// Whether only the capture lacks its end, so that it is not damaged.
    pub(crate) is_cut: bool,
    pub(super) has_last_byte: bool,
    pub(crate) numbered: Option<Numbered>,
    pub(super) position: u64,
    pub(super) arrivals: &'a Arrivals,
}

impl Frame<'_> {
    /// Its time is that of its last byte, or of its first if that is not known.
    pub(crate) fn place(&self, size: Option<usize>) -> Sighting<'_> {
        Sighting {
            ends: self.ends,
            stamp: self
                .arrivals
                .stamp_at(self.position + size.filter(|_| self.has_last_byte).unwrap_or(1) as u64),
        }
    }
}

/// For each piece of a stream that has unread bytes: where it ends, and when it came.
#[derive(Default)]
pub(super) struct Arrivals(VecDeque<(u64, Stamp)>);

impl Arrivals {
    pub(super) fn push(&mut self, read: u64, end: u64, stamp: Stamp) {
        while self.0.front().is_some_and(|&(old_end, _)| old_end < read) {
            self.0.pop_front();
        }
        if self.0.len() <= 1 {
            self.0.shrink_to(4);
        }
        self.0.push_back((end, stamp));
    }

    /// The stream now ends at `end`.
    pub(super) fn truncate(&mut self, end: u64) {
        let stamp = self.stamp_at(end);
        self.0.truncate(self.0.partition_point(|&(piece_end, _)| piece_end < end));
        self.0.push_back((end, stamp));
    }

    pub(super) fn stamp_at(&self, end: u64) -> Stamp {
        let at = self.0.partition_point(|&(piece_end, _)| piece_end < end);
        self.0.get(at).or(self.0.back()).map(|&(_, stamp)| stamp).unwrap_or_default()
    }

    pub(super) fn starts_piece(&self, position: u64) -> bool {
        self.0.binary_search_by_key(&position, |&(end, _)| end).is_ok()
    }

    pub(super) fn memory(&self) -> usize {
        self.0.capacity() * size_of::<(u64, Stamp)>()
    }
}

/// The time is the time of day in UTC.
impl fmt::Display for Sighting<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Stamp { packet, time }, Ends { from, to, .. }) = (self.stamp, self.ends);
        let (seconds, micros) = (time.as_secs(), time.subsec_micros());
        let (hour, minute, second) = (seconds / 3600 % 24, seconds / 60 % 60, seconds % 60);
        write!(f, "{hour:02}:{minute:02}:{second:02}.{micros:06} {from} > {to}, packet {packet}")
    }
}
