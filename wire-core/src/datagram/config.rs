use super::packet::LARGEST_PAYLOAD;
use core::time::Duration;

/// A limit on packets and on the bytes of their payloads.
#[derive(Clone, Copy, Debug)]
pub(super) struct Limit {
    pub(super) packets: usize,
    pub(super) bytes: usize,
}

impl Limit {
    pub(super) fn allows(self, packets: usize, bytes: usize) -> bool {
        packets <= self.packets && bytes <= self.bytes
    }
}

/// The timers and limits of a [`Client`](super::Client) or [`Server`](super::Server).
#[derive(Clone, Copy, Debug)]
pub struct Config {
    pub(super) resend_interval: Duration,
    pub(super) first_resend_interval: Duration,
    pub(super) adaptive_resend: bool,
    pub(super) adaptive_window: bool,
    pub(super) max_resends: u32,
    pub(super) idle_timeout: Duration,
    pub(super) evict_idle_after: Duration,
    pub(super) max_payload: usize,
    pub(super) unacknowledged: Limit,
    pub(super) early: Limit,
    pub(super) backlog: Limit,
    pub(super) max_peers: usize,
    pub(super) first_session: i32,
}

impl Config {
    /// The defaults. They suit real `BufferEntity` peers, and Wire at both ends.
    pub const fn new() -> Self {
        let window = Limit { packets: 256, bytes: 256 << 10 };
        Self {
            resend_interval: Duration::from_millis(150),
            first_resend_interval: Duration::from_secs(1),
            adaptive_resend: true,
            adaptive_window: true,
            max_resends: 10,
            idle_timeout: Duration::MAX,
            evict_idle_after: Duration::from_secs(60),
            max_payload: LARGEST_PAYLOAD,
            unacknowledged: window,
            early: window,
            backlog: Limit { packets: 4096, bytes: 4 << 20 },
            max_peers: 1024,
            first_session: 1,
        }
    }

    /// The shortest time that a packet waits for its ACK before each resend. Without
    /// [`adaptive_resend`](Self::adaptive_resend), it always waits this long. The default is
    /// 150 ms, and less than 1 ms counts as 1 ms.
    #[must_use]
    pub const fn resend_interval(mut self, interval: Duration) -> Self {
        self.resend_interval = at_least_a_millisecond(interval);
        self
    }

    /// How long a client waits before it repeats its first packet. A real server opens a session
    /// for each copy, so this should be longer than any round trip. The default is 1 second, and
    /// less than 1 ms counts as 1 ms.
    #[must_use]
    pub const fn first_resend_interval(mut self, interval: Duration) -> Self {
        self.first_resend_interval = at_least_a_millisecond(interval);
        self
    }

    /// Whether the wait for an ACK follows the measured round trip. The default is `true`.
    ///
    /// The wait is 1 second until a round trip has been measured, and doubles while the peer is
    /// silent. It is at most 3 seconds, unless [`resend_interval`](Self::resend_interval) is more.
    #[must_use]
    pub const fn adaptive_resend(mut self, is_on: bool) -> Self {
        self.adaptive_resend = is_on;
        self
    }

    /// Whether the packets in flight are limited to what the peer reads in time. The default is
    /// `true`. With `false`, every message leaves at once, and every repeat gets an ACK.
    ///
    /// A server also answers only some of a real client's repeats, since ACKs fill its queue too.
    ///
    /// The limit starts at 8 packets. It grows while ACKs come quickly, and shrinks when they are
    /// late. Only a packet that was not repeated can be measured, so keep
    /// [`adaptive_resend`](Self::adaptive_resend) on if a round trip may exceed the resend interval.
    #[must_use]
    pub const fn adaptive_window(mut self, is_on: bool) -> Self {
        self.adaptive_window = is_on;
        self
    }

    /// How often the oldest unacknowledged packet is repeated before the peer counts as lost.
    /// The default is 10.
    #[must_use]
    pub const fn max_resends(mut self, resends: u32) -> Self {
        self.max_resends = resends;
        self
    }

    /// How long a peer may be silent before its session expires. The default is
    /// `Duration::MAX`, which is never, because real clients have no heartbeat.
    #[must_use]
    pub const fn idle_timeout(mut self, timeout: Duration) -> Self {
        self.idle_timeout = timeout;
        self
    }

    /// Lets a new client of a full server replace the session that has been silent longest, if
    /// that is at least `idle`. The default is 60 seconds, and `Duration::MAX` is never.
    #[must_use]
    pub const fn evict_idle_after(mut self, idle: Duration) -> Self {
        self.evict_idle_after = idle;
        self
    }

    /// The longest payload that `send` takes. The default, 65,475 bytes, is also the most.
    #[must_use]
    pub const fn max_payload(mut self, bytes: usize) -> Self {
        self.max_payload = bytes;
        self
    }

    /// Limits each session's packets from the oldest unacknowledged one to the newest, and their
    /// payload bytes. One packet is always allowed. The default is 256 packets and 256 KiB.
    #[must_use]
    pub const fn max_unacknowledged(mut self, packets: usize, bytes: usize) -> Self {
        self.unacknowledged = Limit { packets, bytes };
        self
    }

    /// Limits each session's packets that wait for a gap to fill, and their payload bytes. The
    /// default is 256 packets and 256 KiB.
    #[must_use]
    pub const fn max_early(mut self, packets: usize, bytes: usize) -> Self {
        self.early = Limit { packets, bytes };
        self
    }

    /// Refuses data while this many events, this many ACKs, or this many payload bytes in events
    /// wait to be polled. The default is 4,096 and 4 MiB, and 0 counts as 1.
    #[must_use]
    pub const fn max_backlog(mut self, items: usize, bytes: usize) -> Self {
        self.backlog = Limit { packets: items, bytes };
        self
    }

    /// Limits a server's sessions. The default is 1,024.
    #[must_use]
    pub const fn max_peers(mut self, peers: usize) -> Self {
        self.max_peers = peers;
        self
    }

    /// The id of a server's first session. Ids count up to `i32::MAX` and then start from 1,
    /// passing over those in use. The default is 1, and so is anything below it.
    #[must_use]
    pub const fn first_session(mut self, id: i32) -> Self {
        self.first_session = if id < 1 { 1 } else { id };
        self
    }
}

const fn at_least_a_millisecond(interval: Duration) -> Duration {
    if interval.as_millis() == 0 { Duration::from_millis(1) } else { interval }
}

impl Default for Config {
    fn default() -> Self {
        Self::new()
    }
}
