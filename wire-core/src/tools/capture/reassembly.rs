//! One direction of a TCP connection: each byte once, and in order.

use super::recent::{Difference, Recent};
use super::timeline::{Content, Ending, FlowEvent, FlowId, OVERHEAD, Piece};
use super::{Segment, Stamp, Tcp};
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;

/// How far from the next byte a segment of the same connection can be. No window is over 1 GiB.
const REACH: RangeInclusive<i64> = -(64 << 20)..=1 << 30;

/// What a bare ACK lacks to the least size of an Ethernet frame. Some recorders count that as data.
const PADDING: [u8; 6] = [0; 6];

/// Offsets count from the first byte that was seen, so they do not wrap as sequence numbers do.
pub(super) struct Reassembly {
    flow: FlowId,
    /// The sequence number of offset 0.
    origin: u32,
    next: i64,
    /// The segments that came early, by their start and end.
    held: BTreeMap<(i64, i64), Part<'static>>,
    held_size: usize,
    /// The bytes just before `next`.
    pub(super) recent: Recent,
    last_piece: LastPiece,
    highest_seen: i64,
    highest_acked: i64,
    /// That of the last piece. No later piece gets an earlier one.
    stamp: Stamp,
    has_ended: bool,
}

/// The bytes that a later segment may replace. Pieces of padding in a row count as one.
#[derive(Clone, Copy, Default)]
struct LastPiece {
    start: i64,
    packet: u64,
    may_be_padding: bool,
}

struct Part<'a> {
    bytes: Cow<'a, [u8]>,
    is_last: bool,
    may_be_padding: bool,
    stamp: Stamp,
}

/// Bytes that are missing before a held segment.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Hole {
    pub(super) since: Stamp,
    /// Whether the receiver has them, so that they will not be sent again.
    pub(super) is_acked: bool,
}

impl Tcp {
    fn first_byte(self) -> u32 {
        self.sequence.wrapping_add(self.is_syn.into())
    }
}

impl Reassembly {
    pub(super) fn new(flow: FlowId, first: Tcp, stamp: Stamp) -> Self {
        Self {
            flow,
            origin: first.first_byte(),
            next: 0,
            held: BTreeMap::new(),
            held_size: 0,
            recent: Recent::default(),
            last_piece: LastPiece::default(),
            highest_seen: 0,
            highest_acked: 0,
            stamp,
            has_ended: false,
        }
    }

    /// Whether a segment is of this connection, and not of a later one between the same ports.
    pub(super) fn can_have(&self, tcp: Tcp, size: usize) -> bool {
        let distance = self.offset(tcp.first_byte()) - self.next;
        if tcp.is_syn {
            return tcp.first_byte() == self.origin && !self.has_ended;
        }
        size == 0 || REACH.contains(&distance) && !(self.has_ended && distance > 0)
    }

    pub(super) fn held_size(&self) -> usize {
        self.held_size
    }

    pub(super) fn hole(&self) -> Option<Hole> {
        let since = self.held.first_key_value()?.1.stamp;
        Some(Hole { since, is_acked: self.highest_acked > self.next })
    }

    pub(super) fn acknowledge(&mut self, ack: u32) {
        let offset = self.offset(ack);
        // A FIN has a number too.
        if offset <= self.highest_seen + 1 {
            self.highest_acked = self.highest_acked.max(offset);
        }
    }

    pub(super) fn push<'a>(
        &mut self,
        segment: &Segment<'a>,
        tcp: Tcp,
        stamp: Stamp,
        output: &mut Vec<Piece<'a>>,
    ) {
        let start = self.offset(tcp.first_byte());
        let end = start + (segment.payload.len() + segment.missing) as i64;
        if self.has_ended || !REACH.contains(&(start - self.next)) {
            return;
        }
        self.highest_seen = self.highest_seen.max(end);
        if start == end && !tcp.is_fin {
            return;
        }
        let may_be_padding = !tcp.is_push && PADDING.starts_with(segment.payload);
        let part =
            Part { bytes: segment.payload.into(), is_last: tcp.is_fin, may_be_padding, stamp };
        if start <= self.next {
            self.deliver((start, end), part, output);
            self.deliver_held(output);
        } else {
            self.hold((start, end), part, output);
        }
    }

    fn hold(&mut self, range: (i64, i64), part: Part<'_>, output: &mut Vec<Piece<'_>>) {
        let mut part = Part { bytes: part.bytes.into_owned().into(), ..part };
        if let Some(old) = self.held.remove(&range) {
            self.held_size -= old.bytes.len() + OVERHEAD;
            let is_last = old.is_last || part.is_last;
            match Difference::between(&old.bytes[..], &part.bytes) {
                Some(Difference { count, .. }) => {
                    let event = FlowEvent::Conflict { count, is_later_taken: true };
                    let content = Content::Event(event);
                    output.push(Piece { flow: self.flow, stamp: part.stamp, content });
                }
                None => part = old,
            }
            part.is_last = is_last;
        }
        self.held_size += part.bytes.len() + OVERHEAD;
        self.held.insert(range, part);
    }

    /// Goes on after the first hole.
    pub(super) fn give_up_hole(&mut self, output: &mut Vec<Piece<'_>>) {
        if let Some((&(start, _), part)) = self.held.first_key_value() {
            self.stamp = self.stamp.max(part.stamp);
            self.emit(FlowEvent::Gap((start - self.next) as u64), output);
            self.skip_to(start);
            self.deliver_held(output);
        }
    }

    pub(super) fn finish(&mut self, ending: Ending, now: Stamp, output: &mut Vec<Piece<'_>>) {
        while !self.held.is_empty() {
            self.give_up_hole(output);
        }
        if !self.has_ended {
            self.stamp = now;
            // One missing number may be that of a FIN.
            if self.highest_seen > self.next + 1 {
                self.emit(FlowEvent::LostEnd((self.highest_seen - self.next) as u64), output);
            }
            self.emit(FlowEvent::End(ending), output);
        }
    }

    fn offset(&self, sequence: u32) -> i64 {
        self.next
            + i64::from(sequence.wrapping_sub(self.origin).wrapping_sub(self.next as u32) as i32)
    }

    fn deliver_held(&mut self, output: &mut Vec<Piece<'_>>) {
        while let Some(first) = self.held.first_entry()
            && (first.key().0 <= self.next || self.has_ended)
        {
            let (range, part) = first.remove_entry();
            self.held_size -= part.bytes.len() + OVERHEAD;
            if !self.has_ended {
                self.deliver(range, part, output);
            }
        }
    }

    /// `start` is not after the next byte.
    fn deliver<'a>(
        &mut self,
        (start, end): (i64, i64),
        part: Part<'a>,
        output: &mut Vec<Piece<'a>>,
    ) {
        self.stamp = self.stamp.max(part.stamp);
        // A keep-alive repeats one byte.
        if start < -1 && start < end {
            self.emit(FlowEvent::TooLate((end.min(0) - start) as u64), output);
        }
        self.settle_conflict(start, &part, output);
        let (repeated, captured_end) =
            ((self.next - start) as usize, start + part.bytes.len() as i64);
        if captured_end > self.next {
            if part.may_be_padding {
                self.emit(FlowEvent::MayBePadding, output);
            }
            self.recent.push(&part.bytes[repeated..]);
            let goes_on = part.may_be_padding && self.last_piece.may_be_padding;
            let start = if goes_on { self.last_piece.start } else { self.next };
            self.last_piece =
                LastPiece { start, packet: part.stamp.packet, may_be_padding: part.may_be_padding };
            let bytes = match part.bytes {
                Cow::Borrowed(bytes) => bytes[repeated..].into(),
                Cow::Owned(mut bytes) => bytes.split_off(repeated).into(),
            };
            output.push(Piece {
                flow: self.flow,
                stamp: self.stamp,
                content: Content::Bytes(bytes),
            });
            self.next = captured_end;
        }
        if end > self.next {
            self.emit(FlowEvent::Cut((end - self.next) as u64), output);
            self.skip_to(end);
        }
        if part.is_last && end == self.next {
            self.has_ended = true;
            self.emit(FlowEvent::End(Ending::Closed), output);
        }
    }

    /// Compares the bytes that `part` repeats. It replaces the last piece if that may be padding, or
    /// if it sends again all that has not arrived. Older pieces have others built on them.
    fn settle_conflict(&mut self, start: i64, part: &Part<'_>, output: &mut Vec<Piece<'_>>) {
        // The byte of a keep-alive can have any value.
        if part.bytes.len() == 1 && [self.next, self.highest_acked].contains(&(start + 1)) {
            return;
        }
        let Some(Difference { first, count }) =
            self.recent.compare((self.next - start) as usize, &part.bytes)
        else {
            return;
        };
        let LastPiece { start: last_start, packet, may_be_padding } = self.last_piece;
        let (first, end) = (start + first as i64, start + part.bytes.len() as i64);
        let is_resend =
            first >= self.highest_acked && end >= self.next && part.stamp.packet > packet;
        let is_later_taken =
            first >= last_start && !part.may_be_padding && (may_be_padding || is_resend);
        self.emit(FlowEvent::Conflict { count, is_later_taken }, output);
        if is_later_taken {
            let void = (self.next - start.max(last_start)) as usize;
            self.emit(FlowEvent::TakeBack(void), output);
            self.recent.take_back(void);
            // What was taken back may never have been sent, so it is not missed.
            if self.highest_seen == self.next {
                self.highest_seen = end;
            }
            self.next -= void as i64;
        }
    }

    fn skip_to(&mut self, next: i64) {
        self.next = next;
        (self.recent, self.last_piece) = Default::default();
    }

    fn emit(&self, event: FlowEvent, output: &mut Vec<Piece<'_>>) {
        output.push(Piece { flow: self.flow, stamp: self.stamp, content: Content::Event(event) });
    }
}
