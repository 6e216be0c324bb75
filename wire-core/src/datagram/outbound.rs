//! Numbers the packets for one peer, and repeats them until they are acknowledged.

use super::mark::Marking;
use super::pace::{FlightLimit, ResendTimer};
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
    /// `None` while the packet has been sent only once.
    last_resent: Option<Duration>,
    due: Duration,
}

#[derive(Debug, Default)]
pub(super) struct Outbound {
    /// Every number up to this one is acknowledged. The window starts after it.
    settled: i32,
    /// Every number up to this one has been sent at least once.
    sent: i32,
    highest_acknowledged: i32,
    window: VecDeque<Slot>,
    window_bytes: usize,
    timers: BTreeSet<(Duration, i32)>,
    /// Only the oldest packet's resends count: a live peer may have no room for later ones.
    resends_of_oldest: u32,
    resend_timer: ResendTimer,
    flight: FlightLimit,
    last_sent: Duration,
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
        let (message, (first_sent, due)) = (Some(message.clone()), Default::default());
        self.window.push_back(Slot { message, size, first_sent, last_resent: None, due });
        self.window_bytes += size;
        Ok(())
    }

    pub(super) fn acknowledge(&mut self, sequence: i32, now: Duration) {
        if sequence <= self.settled || sequence > self.sent {
            return;
        }
        self.highest_acknowledged = self.highest_acknowledged.max(sequence);
        let slot = self.slot(sequence);
        // The ACK of a repeated packet may be for either copy, so it measures nothing.
        let can_measure = slot.message.take().is_some() && slot.last_resent.is_none();
        let (timer, round_trip) = ((slot.due, sequence), now.saturating_sub(slot.first_sent));
        self.timers.remove(&timer);
        if can_measure {
            self.resend_timer.measure(round_trip, now);
            self.flight.measure(round_trip, self.sent < self.newest());
        }
        while let Some(Slot { message: None, size, .. }) = self.window.front() {
            self.window_bytes -= size;
            self.window.pop_front();
            self.settled += 1;
            self.resends_of_oldest = 0;
        }
    }

    pub(super) fn sent(&self) -> i32 {
        self.sent
    }

    /// The peer has not read an ACK that left `age` ago, after packet `follows`.
    pub(super) fn note_unread_ack(&mut self, follows: i32, age: Duration) {
        // If it has read a later packet, that ACK was lost, which says nothing about its queue.
        if self.highest_acknowledged <= follows {
            self.flight.note_queued_ack(age);
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.window.is_empty()
    }

    pub(super) fn deadline(&self, session: i32, config: &Config) -> Option<Duration> {
        if self.has_fresh(session, config) {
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
    ) -> Result<Option<Packet<'_>>, CloseReason> {
        let fixed_wait = (session == NO_SESSION).then_some(config.first_resend_interval);
        let (due, sequence) = match self.timers.first() {
            Some(&(due, sequence)) if due <= now => {
                self.resend(sequence, now, config)?;
                self.timers.pop_first();
                (due, sequence)
            }
            _ if self.has_fresh(session, config) => (now, self.start_next(now, config)),
            _ => return Ok(None),
        };
        self.last_sent = now;
        let wait = fixed_wait.unwrap_or_else(|| self.resend_timer.wait(config));
        // After a pause in polling, the missed resends must not all be spent at once.
        let on_schedule = due.saturating_add(wait);
        let keeps_schedule = on_schedule > now && fixed_wait.is_none() && !config.adaptive_resend;
        let due = if keeps_schedule { on_schedule } else { now.saturating_add(wait) };
        self.timers.insert((due, sequence));

        let slot = self.slot(sequence);
        slot.due = due;
        let time = i64::try_from(slot.first_sent.as_millis()).unwrap_or(i64::MAX);
        let message = slot.message.as_ref().expect("an ACK removes the timer");
        let packet = Packet::new(session, sequence, time, message).expect("checked by `push`");
        let mark = if sequence == FIRST_SEQUENCE { marking.first } else { marking.later };
        Ok(Some(packet.with_mark(mark)))
    }

    pub(super) fn into_unacknowledged(self) -> Vec<Message> {
        self.window.into_iter().filter_map(|slot| slot.message).collect()
    }

    fn resend(&mut self, sequence: i32, now: Duration, config: &Config) -> Result<(), CloseReason> {
        let slot = self.slot(sequence);
        let sent_at = slot.last_resent.replace(now).unwrap_or(slot.first_sent);
        if sequence - 1 == self.settled {
            if self.resends_of_oldest == config.max_resends {
                return Err(CloseReason::Lost);
            }
            self.resends_of_oldest += 1;
            self.resend_timer.time_out(sent_at);
        }
        Ok(())
    }

    /// Takes the next packet that has never been sent, and returns its number.
    fn start_next(&mut self, now: Duration, config: &Config) -> i32 {
        let pause = now.saturating_sub(self.last_sent);
        if self.timers.is_empty() && pause > self.resend_timer.wait(config) {
            self.flight.restart();
        }
        self.sent += 1;
        self.slot(self.sent).first_sent = now;
        self.sent
    }

    /// Existing servers open a session for each packet without an id, so only one may go so.
    fn has_fresh(&self, session: i32, config: &Config) -> bool {
        self.sent < self.newest()
            && (session != NO_SESSION || self.sent < FIRST_SEQUENCE)
            && self.flight.has_room(self.timers.len(), config)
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

        let datagram = outbound
            .poll(1, Marking::default(), Duration::ZERO, &config)
            .unwrap()
            .unwrap()
            .to_vec();
        assert_eq!(datagram[8..12], [0xFF, 0xFF, 0xFF, 0x7F]);
        outbound.acknowledge(i32::MAX, Duration::ZERO);
        assert_eq!(outbound.deadline(1, &config), None);
        assert_eq!(outbound.push(&message, &config), Err(Error::SequenceExhausted));
    }
}
