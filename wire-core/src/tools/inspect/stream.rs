//! Where the frames of a stream start, also after damage or a gap.

use super::read::Fit;
use super::search::{Belief, Candidate, Edge};
use super::{Failure, Input, Opening, Outcome, Target};
use crate::ErrorKind;

/// A search may read this many bytes for each byte of the stream. That keeps its time linear.
const SEARCH_CREDIT: usize = 256;
/// After this many bytes were read in vain for one frame, the next try waits for twice the input.
const MAX_READ_IN_VAIN: usize = 16 << 20;

pub(crate) enum Next<'a> {
    /// Nothing more can be said without more bytes.
    Wait,
    /// Read this, and give the outcome to [`FrameStream::settle`].
    Frame(Input<'a>),
    /// No frame starts here, though one should. A search follows.
    Astray(Failure),
    /// A search has passed over these bytes, and found a frame.
    Found(u64),
    /// A search has passed over these bytes, and reached the end.
    NotFound(u64),
}

/// How much of a frame there is, where the bytes end.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Extent {
    Whole,
    /// Only its start, which has no fault.
    Start,
    /// Less than its length says, though its fields have ended or have a fault.
    Doubtful,
}

#[derive(Clone, Copy, PartialEq)]
enum Footing {
    Firm,
    /// The last frame may have had a wrong length.
    Wary,
    Lost {
        passed: u64,
    },
}

pub(crate) struct FrameStream<'a> {
    target: &'a Target<'a>,
    max_frame: usize,
    can_search: bool,
    buffer: Vec<u8>,
    start: usize,
    /// That of `start` in the whole stream.
    position: u64,
    needed: usize,
    read_in_vain: usize,
    /// The bytes that remain of a frame which a gap has cut.
    owed: u64,
    footing: Footing,
    is_guess: bool,
    credit: usize,
}

impl<'a> FrameStream<'a> {
    /// Unless it `can_search`, do not use it after an outcome that has no size.
    pub(crate) fn new(target: &'a Target<'a>, max_frame: usize, can_search: bool) -> Self {
        Self {
            target,
            max_frame,
            can_search,
            buffer: Vec::new(),
            start: 0,
            position: 0,
            needed: 1,
            read_in_vain: 0,
            owed: 0,
            footing: Footing::Firm,
            is_guess: false,
            credit: 0,
        }
    }

    pub(crate) fn position(&self) -> u64 {
        self.position
    }

    pub(crate) fn unread(&self) -> &[u8] {
        &self.buffer[self.start..]
    }

    pub(crate) fn memory(&self) -> usize {
        self.buffer.capacity()
    }

    /// Whether a search has found this frame, or one before it.
    pub(crate) fn is_guess(&self) -> bool {
        self.is_guess
    }

    /// Takes the frame that a search has found for certain.
    pub(crate) fn trust(&mut self) {
        self.is_guess = false;
    }

    /// Starts a search at the next byte.
    pub(crate) fn search(&mut self) {
        (self.footing, self.needed, self.owed) = (Footing::Lost { passed: 0 }, 1, 0);
    }

    pub(crate) fn push(&mut self, bytes: &[u8]) {
        let owed = self.owed.min(bytes.len() as u64);
        (self.owed, self.position) = (self.owed - owed, self.position + owed);
        if self.start >= self.buffer.len() / 2 {
            self.buffer.drain(..std::mem::take(&mut self.start));
        }
        self.buffer.extend_from_slice(&bytes[owed as usize..]);
        let most = self.max_frame.max(self.buffer.len()).saturating_mul(SEARCH_CREDIT);
        self.credit =
            self.credit.saturating_add(bytes.len().saturating_mul(SEARCH_CREDIT)).min(most);
    }

    /// Drops the unread bytes and `missing` more. Returns whether the next frame's start is still known.
    pub(crate) fn gap(&mut self, missing: u64) -> bool {
        self.advance(self.unread().len());
        self.release(0);
        self.position += missing;
        let is_inside_frame = (1..=self.owed).contains(&missing);
        if is_inside_frame {
            self.owed -= missing
        } else {
            self.search()
        }
        is_inside_frame
    }

    /// Drops the last `size` bytes. Returns whether they were unread; if not, a search follows.
    pub(crate) fn take_back(&mut self, size: usize) -> bool {
        let read = size.saturating_sub(self.unread().len());
        self.buffer.truncate(self.buffer.len() - (size - read));
        (self.position, self.needed) = (self.position - read as u64, 1);
        if read > 0 {
            self.search();
        }
        read == 0
    }

    /// Gives back a buffer that has no unread bytes, if it is larger than `kept`.
    pub(crate) fn release(&mut self, kept: usize) {
        if self.unread().is_empty() && self.memory() > kept {
            (self.buffer, self.start) = (Vec::new(), 0);
        }
    }

    /// `starts_segment` tells whether a TCP segment starts at a position.
    pub(crate) fn next(&mut self, edge: Edge, starts_segment: impl Fn(u64) -> bool) -> Next<'_> {
        if edge != Edge::End && self.unread().len() < self.needed {
            return Next::Wait;
        }
        if let Footing::Lost { passed } = self.footing {
            return self.seek(passed, edge, starts_segment);
        }
        if self.unread().is_empty() {
            return Next::Wait;
        }
        if self.is_guess || self.footing == Footing::Wary {
            let input = Input::new(self.unread(), false, self.max_frame);
            if let Opening::Wrong(failure) = self.target.opening(input) {
                self.give_up_frame();
                return Next::Astray(failure);
            }
        }
        Next::Frame(self.input(edge))
    }

    fn input(&self, edge: Edge) -> Input<'_> {
        Input::new(self.unread(), edge == Edge::End, self.max_frame)
    }

    /// Of the next frame, if no more bytes follow.
    pub(crate) fn extent(&self) -> Extent {
        let is_short = match self.target.opening(self.input(Edge::Open)) {
            Opening::Found { size: Some(size), .. } if size <= self.unread().len() => {
                return Extent::Whole;
            }
            Opening::Found { size, .. } => size.is_some(),
            Opening::Starved(_) => return Extent::Start,
            Opening::Wrong(_) => return Extent::Whole,
        };
        match self.target.fit(self.unread(), self.max_frame).0 {
            Fit::Unfinished => Extent::Start,
            Fit::Exact(_) | Fit::Wrong if is_short => Extent::Doubtful,
            Fit::Exact(_) | Fit::Wrong => Extent::Whole,
        }
    }

    /// Moves past the frame that [`next`](Self::next) gave.
    pub(crate) fn settle(&mut self, outcome: &Outcome, edge: Edge) {
        let (size, is_suspect) = match outcome {
            Outcome::Starved(needed) => return self.wait_for(*needed),
            Outcome::Read { size: 0, .. } => return self.give_up_frame(),
            Outcome::Read { size, skipped } => (*size, *skipped > 0),
            Outcome::Failed(failure, size)
                if edge == Edge::End
                    && self.can_search
                    && failure.has_run_out()
                    && size.is_none_or(|size| size == self.unread().len()) =>
            {
                return self.cut_frame();
            }
            Outcome::Failed(_, None) => return self.give_up_frame(),
            Outcome::Failed(failure, Some(size)) => {
                (*size, failure.cause.kind() != ErrorKind::UnknownId)
            }
        };
        self.footing = if is_suspect && self.can_search { Footing::Wary } else { Footing::Firm };
        self.advance(size);
    }

    fn wait_for(&mut self, needed: usize) {
        self.read_in_vain = self.read_in_vain.saturating_add(self.unread().len());
        let least = if self.read_in_vain > MAX_READ_IN_VAIN { 2 * self.unread().len() } else { 0 };
        self.needed = needed.max(least.min(self.max_frame));
    }

    /// The bytes have ended inside a frame, unless its length was wrong.
    fn cut_frame(&mut self) {
        let left = self.unread().len();
        match self.extent() {
            Extent::Whole => return self.advance(left),
            Extent::Doubtful => return self.give_up_frame(),
            Extent::Start => {}
        }
        if let Opening::Found { size: Some(size), .. } = self.target.opening(self.input(Edge::Open))
        {
            self.owed = size.saturating_sub(left) as u64;
        }
        self.advance(left);
    }

    fn give_up_frame(&mut self) {
        self.advance(1);
        self.footing = Footing::Lost { passed: 1 };
    }

    fn advance(&mut self, size: usize) {
        self.start += size;
        self.position += size as u64;
        (self.needed, self.read_in_vain) = (1, 0);
    }

    fn seek(
        &mut self,
        mut passed: u64,
        edge: Edge,
        starts_segment: impl Fn(u64) -> bool,
    ) -> Next<'static> {
        while !self.unread().is_empty() {
            let is_likely = passed == 0 || starts_segment(self.position);
            let (target, max_frame, mut cost) = (self.target, self.max_frame, 0);
            let candidate = Candidate { target, bytes: self.unread(), edge, max_frame, is_likely };
            let belief = if self.credit > 0 { candidate.judge(&mut cost) } else { Belief::No };
            self.credit = self.credit.saturating_sub(cost);
            match belief {
                Belief::Yes => {
                    (self.footing, self.is_guess, self.needed) = (Footing::Firm, true, 1);
                    return Next::Found(passed);
                }
                Belief::Later(needed) => {
                    self.wait_for(needed);
                    break;
                }
                Belief::No => self.advance(1),
            }
            passed += 1;
        }
        let has_ended = edge == Edge::End && passed > 0;
        self.footing = Footing::Lost { passed: if has_ended { 0 } else { passed } };
        if has_ended { Next::NotFound(passed) } else { Next::Wait }
    }
}
