//! The last bytes of a stream, to compare with segments that repeat them.

use std::collections::VecDeque;

/// For one stream.
const MAX_SIZE: usize = 256 << 10;

#[derive(Default)]
pub(super) struct Recent(VecDeque<u8>);

/// Where two copies of the same bytes differ.
#[derive(Clone, Copy)]
pub(super) struct Difference {
    pub(super) first: usize,
    pub(super) count: u64,
}

impl Difference {
    /// It compares as many bytes as both have.
    pub(super) fn between<'a>(old: impl IntoIterator<Item = &'a u8>, new: &[u8]) -> Option<Self> {
        let mut places = old.into_iter().zip(new).enumerate().filter(|(_, (old, new))| old != new);
        Some(Self { first: places.next()?.0, count: 1 + places.count() as u64 })
    }
}

impl Recent {
    pub(super) fn memory(&self) -> usize {
        self.0.capacity()
    }

    pub(super) fn push(&mut self, bytes: &[u8]) {
        self.keep_last(MAX_SIZE.saturating_sub(bytes.len()));
        self.0.extend(bytes);
    }

    pub(super) fn take_back(&mut self, count: usize) {
        self.0.truncate(self.0.len().saturating_sub(count));
    }

    pub(super) fn shrink(&mut self, size: usize) {
        self.keep_last(size);
        self.0.shrink_to_fit();
    }

    fn keep_last(&mut self, size: usize) {
        self.0.drain(..self.0.len().saturating_sub(size));
    }

    /// `bytes` start `back` bytes before the end.
    pub(super) fn compare(&self, back: usize, bytes: &[u8]) -> Option<Difference> {
        let forgotten = back.saturating_sub(self.0.len());
        let old = self.0.range(self.0.len() + forgotten - back..);
        let found = Difference::between(old, bytes.get(forgotten..)?)?;
        Some(Difference { first: forgotten + found.first, ..found })
    }
}
