//! Says which first packet a session answers, in the time field, which real peers do not read.

/// The top 16 bits. They make the number negative, so that no clock's time passes for a mark.
const PREFIX: i64 = -0x28AE << 48;
const HASH_BITS: i64 = (1 << 48) - 1;

/// A hash of a client's first packet. Both ends work it out, so its form is part of the protocol.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct SessionMark(i64);

impl SessionMark {
    pub(super) fn from_hash(hash: u64) -> Self {
        Self(PREFIX | hash as i64 & HASH_BITS)
    }

    pub(super) fn from_time(time: i64) -> Option<Self> {
        (time & !HASH_BITS == PREFIX).then_some(Self(time))
    }

    pub(super) fn to_time(self) -> i64 {
        self.0
    }

    /// What a server answers when this mark does not belong to the session that it names.
    pub(super) fn refusal(self) -> Self {
        Self(self.0 ^ HASH_BITS)
    }
}

/// Which of one end's packets carry the mark in place of a time.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Marking {
    pub(super) first: Option<SessionMark>,
    pub(super) later: Option<SessionMark>,
    pub(super) acks: Option<SessionMark>,
}
