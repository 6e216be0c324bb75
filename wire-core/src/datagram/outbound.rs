//! Numbers the packets for one peer, and repeats them until they are acknowledged.

use super::mark::Marking;
use super::packet::{FIRST_SEQUENCE, NO_SESSION, check_sendable};
use super::{CloseReason, Config, Error, Message, Packet};
use alloc::collections::{BTreeSet, VecDeque};
use alloc::vec::Vec;
use core::time::Duration;

#[derive(Debug)]
struct Slot {
    /// `None` once acknowledged. The size still counts while the peer holds the packet as early.
    message: Option<Message>,
    size: usize,
    first_sent: Duration,
    due: Duration,
}

#[derive(Debug, Default)]
pub(super) struct Outbound {
    /// Every number up to this one is acknowledged. The window starts after it.
    settled: i32,
    /// Every number up to this one has been sent at least once.
    sent: i32,
    window: VecDeque<Slot>,
    window_bytes: usize,
    timers: BTreeSet<(Duration, i32)>,
    /// Only the oldest packet's resends count: a live peer may have no room for later ones.
    resends_of_oldest: u32,
}

impl Outbound {
    pub(super) fn push(&mut self, message: &Message, config: &Config) -> Result<(), Error> {
        check_sendable(message, config.max_payload)?;
        if self.newest() == i32::MAX {
            return Err(Error::SequenceExhausted);
        }
        let size = message.payload().len();
        let fits = config.unacknowledged.allows(self.window.len() + 1, self.window_bytes + size);
        if !fits && !self.window.is_empty() {
            return Err(Error::Full);
        }
        let (first_sent, due) = Default::default();
        self.window.push_back(Slot { message: Some(message.clone()), size, first_sent, due });
        self.window_bytes += size;
        Ok(())
    }

    pub(super) fn acknowledge(&mut self, sequence: i32) {
        if sequence <= self.settled || sequence > self.sent {
            return;
        }
        let slot = self.slot(sequence);
        slot.message = None;
        let timer = (slot.due, sequence);
        self.timers.remove(&timer);
        while let Some(Slot { message: None, size, .. }) = self.window.front() {
            self.window_bytes -= size;
            self.window.pop_front();
            self.settled += 1;
            self.resends_of_oldest = 0;
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.window.is_empty()
    }

    fn has_sent(&self) -> bool {
        self.sent >= FIRST_SEQUENCE
    }

    pub(super) fn deadline(&self, session: i32) -> Option<Duration> {
        if self.has_fresh(session) {
            return Some(Duration::ZERO);
        }
        self.timers.first().map(|&(due, _)| due)
    }

    /// The next datagram that is due. Resends go first, since the peer waits for them.
    pub(super) fn poll(
        &mut self,
        session: i32,
        marking: Marking,
        now: Duration,
        config: &Config,
    ) -> Result<Option<Vec<u8>>, CloseReason> {
        let (due, sequence) = match self.timers.first() {
            Some(&(due, sequence)) if due <= now => {
                if sequence - 1 == self.settled {
                    if self.resends_of_oldest == config.max_resends {
                        return Err(CloseReason::Lost);
                    }
                    self.resends_of_oldest += 1;
                }
                self.timers.pop_first();
                (due, sequence)
            }
            _ if self.has_fresh(session) => {
                self.sent += 1;
                self.slot(self.sent).first_sent = now;
                (now, self.sent)
            }
            _ => return Ok(None),
        };
        // After a pause in polling, the missed resends must not all be spent at once.
        let on_schedule = due.saturating_add(config.resend_interval);
        let due = if on_schedule > now {
            on_schedule
        } else {
            now.saturating_add(config.resend_interval)
        };
        self.timers.insert((due, sequence));

        let slot = self.slot(sequence);
        slot.due = due;
        let time = i64::try_from(slot.first_sent.as_millis()).unwrap_or(i64::MAX);
        let message = slot.message.as_ref().expect("an ACK removes the timer");
        let packet = Packet::new(session, sequence, time, message).expect("checked by `push`");
        let mark = if sequence == FIRST_SEQUENCE { marking.first } else { marking.later };
        Ok(Some(packet.with_mark(mark).to_vec()))
    }

    pub(super) fn into_unacknowledged(self) -> Vec<Message> {
        self.window.into_iter().filter_map(|slot| slot.message).collect()
    }

    /// Existing servers open a session for each packet without an id, so only one may go so.
    fn has_fresh(&self, session: i32) -> bool {
        self.sent < self.newest() && (session != NO_SESSION || !self.has_sent())
    }

    fn newest(&self) -> i32 {
        self.settled + self.window.len() as i32
    }

    fn slot(&mut self, sequence: i32) -> &mut Slot {
        &mut self.window[(sequence - self.settled - 1) as usize]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sequence_numbers_end_and_do_not_wrap() {
        let (config, message) = (Config::new(), Message::new(1, []));
        let mut outbound =
            Outbound { settled: i32::MAX - 1, sent: i32::MAX - 1, ..Outbound::default() };
        outbound.push(&message, &config).unwrap();
        assert_eq!(outbound.push(&message, &config), Err(Error::SequenceExhausted));

        let datagram =
            outbound.poll(1, Marking::default(), Duration::ZERO, &config).unwrap().unwrap();
        assert_eq!(datagram[8..12], [0xFF, 0xFF, 0xFF, 0x7F]);
        outbound.acknowledge(i32::MAX);
        assert_eq!(outbound.deadline(1), None);
        assert_eq!(outbound.push(&message, &config), Err(Error::SequenceExhausted));
    }
}
