//! A server's connections, from when they open until their last byte is sent.

use super::connection::{Connection, Note};
use super::incoming::Batch;
use super::outgoing::Excess;
use super::{CloseReason, TcpLoss};
use alloc::collections::{BTreeMap, VecDeque};
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::mem;
use core::ops::RangeBounds;
use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use core::time::Duration;
use tokio::time::Instant;

/// The most messages that a client gives while others wait.
const LONGEST_TURN: usize = 16;
/// A turn is one message longer for each so many clients that wait.
const CLIENTS_FOR_A_LONGER_TURN: usize = 8;

pub(super) struct Clients {
    pub(super) max_clients: usize,
    pub(super) max_burst: usize,
    pub(super) evict_idle_after: Duration,
    open: BTreeMap<u64, Open>,
    closing: BTreeMap<u64, Closing>,
    /// The connections that have ended, and that the user does not know of yet.
    ended: VecDeque<(u64, CloseReason, Option<TcpLoss>)>,
    /// They take turns. Among many clients, a turn is several messages. Otherwise a round would take
    /// so long that each reply is written alone, and a write costs far more than a message.
    batches: VecDeque<(u64, Batch)>,
    /// The messages that the first batch has given in its turn.
    turn_length: usize,
    excess: Arc<AtomicUsize>,
}

struct Open {
    connection: Connection,
    last_heard: Instant,
}

struct Closing {
    connection: Connection,
    /// If not, the user has already had its `Closed` event.
    is_requested: bool,
}

impl Clients {
    pub(super) fn new() -> Self {
        let (open, closing, ended, batches, turn_length, excess) = Default::default();
        let (max_clients, max_burst, evict_idle_after) = (1024, 64 << 20, Duration::from_secs(60));
        Self {
            max_clients,
            max_burst,
            evict_idle_after,
            open,
            closing,
            ended,
            batches,
            turn_length,
            excess,
        }
    }

    pub(super) fn ids(&self) -> impl ExactSizeIterator<Item = u64> {
        self.open.keys().copied()
    }

    pub(super) fn connection(&self, client: u64) -> Option<&Connection> {
        self.open.get(&client).map(|open| &open.connection)
    }

    /// Returns whether there is room for one more client, perhaps in place of a silent one.
    pub(super) fn make_room(&mut self) -> bool {
        if self.open.len() >= self.max_clients {
            // A client whose frames wait for the game is not silent.
            for (client, _) in &self.batches {
                self.open.entry(*client).and_modify(|open| open.last_heard = Instant::now());
            }
            let oldest = self.open.iter().min_by_key(|(_, open)| open.last_heard);
            let is_silent =
                |(_, open): &(_, &Open)| open.last_heard.elapsed() >= self.evict_idle_after;
            if let Some((&client, _)) = oldest.filter(is_silent) {
                self.close(client, CloseReason::Evicted);
            }
        }
        self.open.len() < self.max_clients
    }

    pub(super) fn add(&mut self, client: u64, connection: Connection) {
        self.open.insert(client, Open { connection, last_heard: Instant::now() });
    }

    pub(super) fn send(&mut self, clients: impl RangeBounds<u64>, frame: &Arc<[u8]>) {
        let mut excess: Option<Arc<Excess>> = None;
        for (_, open) in self.open.range(clients) {
            open.connection.queue.push(frame, || {
                let new = || Arc::new(Excess::new(&self.excess, frame.len()));
                Some(Arc::clone(excess.get_or_insert_with(new)))
            });
        }
        if excess.take().is_some() {
            while self.excess.load(Relaxed) > self.max_burst && self.abort_fullest() {}
        }
    }

    fn abort_fullest(&mut self) -> bool {
        let open = self.open.iter().map(|(client, open)| (client, &open.connection));
        let closing = self.closing.iter().map(|(client, closing)| (client, &closing.connection));
        let held = open.chain(closing).map(|(&client, each)| (each.queue.held(), client));
        let Some((1.., client)) = held.max() else { return false };
        self.end(client, CloseReason::Overflow, Connection::abort);
        true
    }

    /// Takes no more messages from the client, and sends its queue.
    pub(super) fn close(&mut self, client: u64, reason: CloseReason) {
        let Some(Open { connection, .. }) = self.open.remove(&client) else { return };
        connection.close();
        let is_requested = matches!(reason, CloseReason::Requested);
        if !is_requested {
            self.ended.push_back((client, reason, None));
        }
        self.closing.insert(client, Closing { connection, is_requested });
    }

    /// Clients that come and go quickly must not leave more and more connections behind.
    pub(super) fn limit_closing(&mut self) {
        while self.closing.len() > self.max_clients {
            let least_wanted = self.closing.iter().min_by_key(|(_, closing)| closing.is_requested);
            let Some((&client, _)) = least_wanted else { return };
            self.end(client, CloseReason::Requested, Connection::abort);
        }
    }

    /// Forgets a client. `if_open` is the reason, unless it was closed before.
    fn end(
        &mut self,
        client: u64,
        if_open: CloseReason,
        loss: impl FnOnce(Connection) -> Option<TcpLoss>,
    ) {
        if let Some(open) = self.open.remove(&client) {
            self.ended.push_back((client, if_open, loss(open.connection)));
        } else if let Some(Closing { connection, is_requested }) = self.closing.remove(&client) {
            let loss = loss(connection);
            let reason = loss.map_or(CloseReason::Requested, CloseReason::Undelivered);
            self.ended.extend(is_requested.then_some((client, reason, loss)));
        }
    }

    pub(super) fn take(&mut self, (client, note): (u64, Note)) {
        match note {
            Note::Frames(batch) => {
                if let Some(open) = self.open.get_mut(&client) {
                    open.last_heard = Instant::now();
                    self.batches.push_back((client, batch));
                }
            }
            Note::InputEnded(reason) => self.close(client, reason),
            Note::Ended { is_confirmed } => {
                self.end(client, CloseReason::TooSlow, |ended| ended.queue.loss(is_confirmed));
            }
        }
    }

    pub(super) fn next_ended(&mut self) -> Option<(u64, CloseReason)> {
        self.ended.pop_front().map(|(client, reason, _)| (client, reason))
    }

    pub(super) fn has_frames(&self) -> bool {
        !self.batches.is_empty()
    }

    pub(super) fn is_in_turn(&self) -> bool {
        self.turn_length > 0
    }

    /// Runs `read` on the batch whose turn it is, unless its client has been closed.
    pub(super) fn read_next<R>(&mut self, read: impl FnOnce(u64, &mut Batch) -> R) -> Option<R> {
        let length = mem::take(&mut self.turn_length) + 1;
        let (client, mut batch) = self.batches.pop_front()?;
        let result = self.open.contains_key(&client).then(|| read(client, &mut batch))?;
        if batch.is_empty() {
            return Some(result);
        }
        if length < LONGEST_TURN.min(1 + self.batches.len() / CLIENTS_FOR_A_LONGER_TURN) {
            self.turn_length = length;
            self.batches.push_front((client, batch));
        } else {
            self.batches.push_back((client, batch));
        }
        Some(result)
    }

    pub(super) fn close_all(&mut self) {
        self.batches.clear();
        while let Some(&client) = self.open.keys().next() {
            self.close(client, CloseReason::Requested);
        }
    }

    pub(super) fn are_closing(&self) -> bool {
        !self.closing.is_empty()
    }

    /// What was lost by the clients whose end the user does not know of.
    pub(super) fn into_losses(self) -> Vec<(u64, TcpLoss)> {
        let ended = self.ended.into_iter();
        let mut losses: Vec<(u64, TcpLoss)> =
            ended.filter_map(|(client, _, loss)| Some((client, loss?))).collect();
        losses.sort_unstable_by_key(|&(client, _)| client);
        losses
    }
}
