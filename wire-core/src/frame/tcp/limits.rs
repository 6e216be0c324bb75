use crate::codec::limits::DEFAULT_MAX_FRAME;
use core::time::Duration;

/// The settings of one connection, at either end.
#[derive(Clone, Copy, Debug)]
pub(super) struct Limits {
    pub(super) incoming: usize,
    pub(super) outgoing: usize,
    pub(super) queue: usize,
    pub(super) idle_timeout: Duration,
    pub(super) send_timeout: Duration,
}

impl Limits {
    pub(super) const DEFAULT: Self = Self {
        incoming: DEFAULT_MAX_FRAME,
        outgoing: DEFAULT_MAX_FRAME,
        queue: 4 << 20,
        idle_timeout: Duration::MAX,
        send_timeout: Duration::from_secs(10),
    };
}
