//! Decides which repeated packets of a real client get another ACK.
//!
//! Such a client reads one datagram in each frame, and repeats a packet every 150 ms until it has
//! read the ACK. If every repeat gets an ACK, a long queue grows by itself until the client gives up.

use super::outbound::Outbound;
use super::packet::FIRST_SEQUENCE;
use alloc::collections::VecDeque;
use core::time::Duration;

/// Ten a second make up for the ACKs that a bad link loses, and take a sixth of the frames.
const EXTRA_ACK_INTERVAL: Duration = Duration::from_millis(100);
/// From this age on every repeat gets an ACK. A real client gives up at about 1.7 seconds.
const URGENT_AGE: Duration = Duration::from_secs(1);
/// More packets than a real client can send, and read the ACKs of, in `URGENT_AGE`.
const MAX_REMEMBERED: usize = 128;

#[derive(Debug)]
struct FirstAck {
    sequence: i32,
    sent_at: Duration,
    /// The last of our own packets that is ahead of it in the client's queue.
    follows: i32,
}

#[derive(Debug, Default)]
pub(super) struct Repeats {
    recent: VecDeque<FirstAck>,
    next_extra_ack: Duration,
}

impl Repeats {
    /// Whether to acknowledge a packet that has been accepted. A repeat may also slow `outbound`.
    pub(super) fn answer(&mut self, sequence: i32, outbound: &mut Outbound, now: Duration) -> bool {
        // The handshake depends on these ACKs.
        if sequence == FIRST_SEQUENCE {
            return true;
        }
        let Some(first) = self.recent.iter().find(|ack| ack.sequence == sequence) else {
            if self.recent.len() == MAX_REMEMBERED {
                self.recent.pop_front();
            }
            self.recent.push_back(FirstAck { sequence, sent_at: now, follows: outbound.sent() });
            return true;
        };
        let age = now.saturating_sub(first.sent_at);
        outbound.note_unread_ack(first.follows, age);
        if age >= URGENT_AGE {
            return true;
        }
        // An older repeat may take its turn earlier, since its ACK is more likely to be lost.
        let has_turn = self.next_extra_ack.saturating_sub(now) <= age;
        if has_turn {
            self.next_extra_ack = self.next_extra_ack.max(now).saturating_add(EXTRA_ACK_INTERVAL);
        }
        has_turn
    }
}
