//! The frames that wait to be sent on one connection.

use super::TcpLoss;
use alloc::collections::VecDeque;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};
use tokio::sync::Notify;

/// The most bytes of one write. Small frames are joined, to save calls to the system.
const WRITE_SIZE: usize = 32 << 10;
/// Up to this many bytes, a queue copies its frames, which is cheaper than to share them.
const COPIED_SIZE: usize = 1 << 10;

/// Its owner pushes frames, and the connection's task takes them.
pub(super) struct Queue {
    limit: usize,
    state: Mutex<State>,
    has_work: Notify,
    has_room: Notify,
}

type SharedFrame = (Arc<[u8]>, Option<Arc<Excess>>);

#[derive(Default)]
struct State {
    /// Whole frames that come before `frames`.
    copied: Vec<u8>,
    frames: VecDeque<SharedFrame>,
    /// The bytes of the first frame that the task has taken.
    taken: usize,
    unsent: usize,
    has_sent: bool,
    /// No more frames will be pushed.
    is_closed: bool,
    /// No more frames will be sent. They are only counted.
    is_abandoned: bool,
}

/// The memory of a frame that is over the limit of some queues. It counts once, however many have it,
/// and until the last of them has sent it.
pub(super) struct Excess {
    total: Arc<AtomicUsize>,
    own: AtomicUsize,
}

impl Excess {
    pub(super) fn new(total: &Arc<AtomicUsize>, frame_size: usize) -> Self {
        let excess = Self { total: Arc::clone(total), own: AtomicUsize::new(0) };
        excess.add(frame_size + 2 * size_of::<[Self; 2]>());
        excess
    }

    fn add(&self, bytes: usize) {
        self.own.fetch_add(bytes, Relaxed);
        self.total.fetch_add(bytes, Relaxed);
    }
}

impl Drop for Excess {
    fn drop(&mut self) {
        self.total.fetch_sub(*self.own.get_mut(), Relaxed);
    }
}

impl Queue {
    pub(super) fn new(limit: usize) -> Self {
        let (state, has_work, has_room) = Default::default();
        Self { limit: limit.max(1), state, has_work, has_room }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// `excess` is called if the queue is full.
    pub(super) fn push(&self, frame: &Arc<[u8]>, excess: impl FnOnce() -> Option<Arc<Excess>>) {
        let mut state = self.state();
        let (was_empty, was_full) =
            (state.copied.is_empty() && state.frames.is_empty(), state.unsent >= self.limit);
        state.unsent = state.unsent.saturating_add(frame.len());
        if state.is_abandoned {
            return;
        }
        if !was_full && state.frames.is_empty() && state.copied.len() + frame.len() <= COPIED_SIZE {
            state.copied.extend_from_slice(frame);
        } else {
            let entry = (Arc::clone(frame), was_full.then(excess).flatten());
            entry.1.iter().for_each(|excess| excess.add(size_of_val(&entry)));
            state.frames.push_back(entry);
        }
        drop(state);
        if was_empty {
            self.has_work.notify_one();
        }
    }

    /// Waits until the queue is not full, or will never be sent.
    pub(super) async fn room(&self) {
        loop {
            let changed = self.has_room.notified();
            if self.held() < self.limit {
                return;
            }
            changed.await;
        }
    }

    /// The bytes that it keeps in memory.
    pub(super) fn held(&self) -> usize {
        let state = self.state();
        if state.is_abandoned { 0 } else { state.unsent }
    }

    pub(super) fn is_open(&self) -> bool {
        let state = self.state();
        !state.is_closed && !state.is_abandoned
    }

    /// Whether somebody is waiting for the peer to take bytes.
    pub(super) fn is_urgent(&self) -> bool {
        let state = self.state();
        state.is_closed || state.unsent >= self.limit
    }

    pub(super) fn close(&self) {
        self.state().is_closed = true;
        self.has_work.notify_one();
    }

    pub(super) fn abandon(&self) {
        let mut state = self.state();
        (state.is_abandoned, state.copied, state.frames) = (true, Vec::new(), VecDeque::new());
        drop(state);
        self.has_room.notify_waiters();
    }

    /// What the peer lacks, now that the connection has ended.
    pub(super) fn loss(&self, is_confirmed: bool) -> Option<TcpLoss> {
        let state = self.state();
        match state.unsent {
            0 => (state.has_sent && !is_confirmed).then_some(TcpLoss::Unconfirmed),
            bytes => Some(TcpLoss::Unsent(bytes)),
        }
    }

    /// Waits for bytes, and puts them in `piece`. Returns `false` if there will be no more.
    pub(super) async fn take(&self, piece: &mut Vec<u8>) -> bool {
        piece.clear();
        loop {
            let is_closed = self.state().take(piece);
            if is_closed || !piece.is_empty() {
                return !piece.is_empty();
            }
            // Most connections are quiet most of the time.
            piece.shrink_to(COPIED_SIZE);
            self.has_work.notified().await;
        }
    }

    pub(super) fn note_sent(&self, bytes: usize) {
        let mut state = self.state();
        let was_full = state.unsent >= self.limit;
        (state.unsent, state.has_sent) = (state.unsent - bytes, true);
        drop(state);
        if was_full {
            self.has_room.notify_waiters();
        }
    }
}

impl State {
    /// Returns whether the queue is closed.
    fn take(&mut self, piece: &mut Vec<u8>) -> bool {
        piece.append(&mut self.copied);
        while let Some((frame, _)) = self.frames.front().filter(|_| piece.len() < WRITE_SIZE) {
            let rest = &frame[self.taken..];
            let count = rest.len().min(WRITE_SIZE - piece.len());
            piece.extend_from_slice(&rest[..count]);
            self.taken += count;
            if count == rest.len() {
                self.frames.pop_front();
                self.taken = 0;
            }
        }
        if self.frames.is_empty() {
            self.frames.shrink_to(64);
        }
        self.is_closed
    }
}
