//! Tells a repeat of a first packet from the first packet of a new client.

use super::Packet;
use super::mark::SessionMark;
use alloc::collections::{BTreeMap, VecDeque};
use core::time::Duration;

const FNV_START: u64 = 0xCBF2_9CE4_8422_2325;

/// What is remembered of a first packet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Opening {
    content: u64,
    time: i64,
}

impl Opening {
    pub(super) fn of(packet: Packet<'_>) -> Self {
        let header = packet.header();
        let numbers = [header.kind(), header.module(), header.message_id()].map(i32::to_le_bytes);
        let content = fnv1a(FNV_START, numbers.as_flattened().iter().chain(packet.payload()));
        Self { content, time: header.time() }
    }

    pub(super) fn mark(self) -> SessionMark {
        SessionMark::from_hash(fnv1a(self.content, &self.time.to_le_bytes()))
    }

    pub(super) fn has_content_of(self, other: Self) -> bool {
        self.content == other.content
    }
}

/// This hash is enough: a packet is only compared with others from its own address.
fn fnv1a<'a>(start: u64, bytes: impl IntoIterator<Item = &'a u8>) -> u64 {
    let step = |hash: u64, &byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3);
    bytes.into_iter().fold(start, step)
}

/// The first packets of sessions that have ended, whose late copies must open nothing.
#[derive(Debug)]
pub(super) struct Retired<A> {
    until: BTreeMap<(A, Opening), Duration>,
    oldest_first: VecDeque<(A, Opening)>,
    capacity: usize,
}

impl<A: Clone + Ord> Retired<A> {
    pub(super) fn new(capacity: usize) -> Self {
        Self { until: BTreeMap::new(), oldest_first: VecDeque::new(), capacity }
    }

    pub(super) fn insert(&mut self, address: A, opening: Opening, until: Option<Duration>) {
        let key = (address, opening);
        if self.until.insert(key.clone(), until.unwrap_or(Duration::MAX)).is_none() {
            self.oldest_first.push_back(key);
        }
        if self.oldest_first.len() > self.capacity
            && let Some(oldest) = self.oldest_first.pop_front()
        {
            self.until.remove(&oldest);
        }
    }

    pub(super) fn contains(&self, address: A, opening: Opening, now: Duration) -> bool {
        self.until.get(&(address, opening)).is_some_and(|&until| now < until)
    }
}
