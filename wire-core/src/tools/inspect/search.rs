//! Whether a frame starts at some place in a stream. The answer is always a guess.

use super::read::Fit;
use super::{Input, Opening, Target};

/// How many frames in a row make a start believable.
const CHAIN: usize = 3;
/// Any data can end with a few bytes that look like a frame.
const MOST_BYTES_OF_CHANCE: usize = 8;

/// What is known of the place where the bytes so far end.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Edge {
    /// Nothing: more may follow.
    Open,
    /// More may follow, but a TCP segment ended here, and so a frame probably did.
    Pause,
    /// The stream ends, or has a gap.
    End,
}

pub(super) enum Belief {
    Yes,
    No,
    /// There is no answer until there are this many bytes.
    Later(usize),
}

pub(super) struct Candidate<'a> {
    pub(super) target: &'a Target<'a>,
    pub(super) bytes: &'a [u8],
    pub(super) edge: Edge,
    pub(super) max_frame: usize,
    /// Whether it is where a segment or the input starts, as frames usually do.
    pub(super) is_likely: bool,
}

impl Candidate<'_> {
    /// Adds the bytes that it reads to `cost`.
    pub(super) fn judge(&self, cost: &mut usize) -> Belief {
        let mut at = 0;
        for index in 0..CHAIN {
            let rest = &self.bytes[at..];
            let later = |needed: usize| match self.edge {
                Edge::End if index == 0 => Belief::No,
                Edge::End => Belief::Yes,
                Edge::Pause if rest.is_empty() && (self.is_likely || at > MOST_BYTES_OF_CHANCE) => {
                    Belief::Yes
                }
                Edge::Pause | Edge::Open => Belief::Later(at + needed),
            };
            let stated = match self.target.opening(Input::new(rest, false, self.max_frame)) {
                Opening::Starved(needed) => return later(needed),
                Opening::Wrong(_) | Opening::Found { is_known: false, .. } => return Belief::No,
                // Any run of zeros looks like these.
                Opening::Found { is_keep_alive: true, .. } if index == 0 => return Belief::No,
                Opening::Found { size, .. } => size,
            };
            // A damaged body may be just what the user is looking for, so most need only a header.
            at += match stated {
                Some(_) if index == CHAIN - 1 => return Belief::Yes,
                Some(size) if index > 0 && size > rest.len() => return later(size),
                Some(size) if (index > 0 || self.is_likely) && size <= rest.len() => size,
                _ => {
                    let (fit, read) = self.target.fit(rest, self.max_frame);
                    *cost += read;
                    match (fit, stated.unwrap_or(rest.len() + 1)) {
                        (Fit::Exact(size), _) => size,
                        (Fit::Unfinished, needed) if needed > rest.len() => return later(needed),
                        (Fit::Unfinished | Fit::Wrong, _) => return Belief::No,
                    }
                }
            };
        }
        Belief::Yes
    }
}
