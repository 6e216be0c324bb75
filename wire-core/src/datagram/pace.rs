//! How long a packet waits for its ACK, and how many packets may wait at once.

use super::Config;
use core::time::Duration;

/// The wait for an ACK before any round trip has been measured.
const UNMEASURED_WAIT: Duration = Duration::from_secs(1);
const LONGEST_WAIT: Duration = Duration::from_secs(3);
/// It covers a queue of `LONG_QUEUE` that forms at once.
const LEAST_MARGIN: Duration = Duration::from_millis(100);

const FIRST_LIMIT: usize = 8;
const LEAST_LIMIT: usize = 4;
/// A real client's own packets are repeated after 150 ms, and their ACKs wait in the same queue.
const SHORT_QUEUE: Duration = Duration::from_millis(40);
const LONG_QUEUE: Duration = Duration::from_millis(80);
/// A client that reads this late has so few frames to spare that even `LEAST_LIMIT` is too many.
const BLOCKED_QUEUE: Duration = Duration::from_millis(300);

/// The time to wait for an ACK, from the smoothed round trip and its variation.
#[derive(Debug, Default)]
pub(super) struct ResendTimer {
    average: Option<Duration>,
    variation: Duration,
    doublings: u32,
    measured_at: Duration,
}

impl ResendTimer {
    pub(super) fn wait(&self, config: &Config) -> Duration {
        if !config.adaptive_resend {
            return config.resend_interval;
        }
        // The flight limit can double before a late ACK shows the queue, and so can the round trip.
        let wait = self.average.map_or(UNMEASURED_WAIT, |average| {
            average + (self.variation * 4).max(average + LEAST_MARGIN)
        });
        let wait = wait.saturating_mul(2_u32.saturating_pow(self.doublings));
        wait.min(LONGEST_WAIT).max(config.resend_interval)
    }

    pub(super) fn measure(&mut self, round_trip: Duration, now: Duration) {
        let round_trip = round_trip.min(LONGEST_WAIT);
        let (average, variation) = match self.average {
            Some(average) => (
                (average * 7 + round_trip) / 8,
                (self.variation * 3 + average.abs_diff(round_trip)) / 4,
            ),
            None => (round_trip, round_trip / 2),
        };
        *self = Self { average: Some(average), variation, doublings: 0, measured_at: now };
    }

    /// Waits longer, unless other ACKs have shown that the packet was lost and not late.
    pub(super) fn time_out(&mut self, sent_at: Duration) {
        if self.measured_at <= sent_at {
            self.doublings = self.doublings.saturating_add(1);
        }
    }
}

/// The limit on packets in flight. It follows the time that they spend in the peer's queue, and
/// not their loss: a slow reader loses nothing, and a lossy link need not be slow.
#[derive(Debug)]
pub(super) struct FlightLimit {
    packets: usize,
    /// The round trip with an empty queue.
    shortest: Duration,
    /// As `shortest`, but a client that talks a lot cannot pass its queue off as a longer path.
    path: Duration,
}

impl Default for FlightLimit {
    fn default() -> Self {
        Self { packets: FIRST_LIMIT, shortest: Duration::MAX, path: Duration::MAX }
    }
}

impl FlightLimit {
    pub(super) fn has_room(&self, in_flight: usize, config: &Config) -> bool {
        !config.adaptive_window || in_flight < self.packets
    }

    /// `is_needed` says whether packets wait for room. A limit that is not reached must not grow.
    pub(super) fn measure(&mut self, round_trip: Duration, is_needed: bool) {
        self.shortest = self.shortest.min(round_trip);
        self.path = self.path.min(round_trip);
        if self.packets == 1 {
            // The limit must not stay here for ever if the path has really become longer.
            self.path += (round_trip - self.path) / 8;
        }
        let queued = round_trip - self.shortest;
        if queued < SHORT_QUEUE && is_needed {
            self.packets = self.packets.saturating_add(1);
        } else if queued > LONG_QUEUE && self.packets > LEAST_LIMIT {
            self.packets -= 1;
        } else if queued > LONG_QUEUE {
            // So few packets make no queue: the path itself has become longer.
            self.shortest = round_trip;
        }
    }

    /// One of our ACKs is still in the peer's queue after `age`.
    pub(super) fn note_queued_ack(&mut self, age: Duration) {
        if age.saturating_sub(self.path) >= BLOCKED_QUEUE {
            self.packets = self.packets.div_ceil(2);
        }
    }

    /// After a pause that many packets would leave at once, with no ACKs to spread it out.
    pub(super) fn restart(&mut self) {
        self.packets = self.packets.min(FIRST_LIMIT);
    }
}
