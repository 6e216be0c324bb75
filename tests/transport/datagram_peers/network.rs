//! A seeded network between one client address and one server. Times are in milliseconds.

use super::ends::End;
use fastrand::Rng;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;

#[derive(Clone, Debug)]
pub(crate) struct Link {
    /// The time for one way.
    pub(crate) delay: RangeInclusive<u64>,
    pub(crate) lost_percent: u8,
    pub(crate) doubled_percent: u8,
    /// These take up to 400 ms longer.
    pub(crate) late_percent: u8,
}

impl Link {
    pub(crate) const BAD: Self =
        Self { delay: 5..=60, lost_percent: 20, doubled_percent: 20, late_percent: 20 };

    pub(crate) fn healthy(round_trip: u64) -> Self {
        let delay = round_trip / 2..=round_trip / 2;
        Self { delay, lost_percent: 0, doubled_percent: 0, late_percent: 0 }
    }
}

#[derive(Clone, Copy)]
enum Destination {
    Client,
    Server,
}

pub(crate) struct Network<C, S> {
    pub(crate) client: C,
    pub(crate) server: S,
    pub(crate) link: Link,
    pub(crate) now: u64,
    /// How far the clock moves in one step.
    pub(crate) tick: u64,
    /// Every datagram that the server has sent, ACKs included.
    pub(crate) from_server: usize,
    pub(crate) from_client: usize,
    rng: Rng,
    arrivals: BTreeMap<u64, Vec<(Destination, Vec<u8>)>>,
}

impl<C: End, S: End> Network<C, S> {
    pub(crate) fn new(client: C, server: S, link: Link, seed: u64) -> Self {
        let (rng, arrivals) = (Rng::with_seed(seed), BTreeMap::new());
        Self {
            client,
            server,
            link,
            now: 0,
            tick: 1,
            from_server: 0,
            from_client: 0,
            rng,
            arrivals,
        }
    }

    pub(crate) fn run_for(&mut self, time: u64) {
        let end = self.now + time;
        while self.now < end {
            self.step();
        }
    }

    /// Returns whether `is_done` came true within `limit`.
    pub(crate) fn run_until(&mut self, limit: u64, is_done: impl Fn(&Self) -> bool) -> bool {
        let end = self.now + limit;
        while self.now < end && !is_done(self) {
            self.step();
        }
        is_done(self)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.arrivals.is_empty()
    }

    fn step(&mut self) {
        while let Some(due) = self.arrivals.first_entry().filter(|due| *due.key() <= self.now) {
            for (destination, datagram) in due.remove() {
                match destination {
                    Destination::Client => self.client.receive(datagram, self.now),
                    Destination::Server => self.server.receive(datagram, self.now),
                }
            }
        }
        for datagram in self.client.run(self.now) {
            self.from_client += 1;
            self.carry(Destination::Server, &datagram);
        }
        for datagram in self.server.run(self.now) {
            self.from_server += 1;
            self.carry(Destination::Client, &datagram);
        }
        self.now += self.tick;
    }

    fn carry(&mut self, destination: Destination, datagram: &[u8]) {
        for _ in 0..1 + u8::from(self.happens(self.link.doubled_percent)) {
            if !self.happens(self.link.lost_percent) {
                let longest_extra = if self.happens(self.link.late_percent) { 400 } else { 0 };
                let delay = self.rng.u64(self.link.delay.clone()) + self.rng.u64(..=longest_extra);
                let arrivals = self.arrivals.entry(self.now + delay).or_default();
                arrivals.push((destination, datagram.to_vec()));
            }
        }
    }

    fn happens(&mut self, percent: u8) -> bool {
        self.rng.u8(..100) < percent
    }
}
