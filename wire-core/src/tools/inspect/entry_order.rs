//! Puts maps and sets in one order, so that tests can compare the bytes of two writers.

use super::{Event, Group, Input, Outcome, PathStep, Sink, Target};
use std::ops::Range;

impl Target<'_> {
    /// `bytes` with the entries of each map and set sorted by their bytes, if they can be read.
    /// Entries only move: nothing is written again.
    pub fn sort_entries(&self, bytes: &[u8]) -> Option<Vec<u8>> {
        let mut sorter = Sorter { bytes: bytes.to_vec(), open: Vec::new() };
        let outcome = self.read(Input::new(bytes, true, usize::MAX), &mut sorter);
        matches!(outcome, Outcome::Read { .. }).then_some(sorter.bytes)
    }
}

struct Sorter {
    bytes: Vec<u8>,
    open: Vec<OpenMap>,
}

struct OpenMap {
    /// The length of the map's own path.
    depth: usize,
    entries: Vec<Range<usize>>,
}

impl Sorter {
    fn sort(&mut self, entries: &[Range<usize>]) {
        let mut sorted: Vec<&[u8]> = entries.iter().map(|at| &self.bytes[at.clone()]).collect();
        sorted.sort_unstable();
        // What lies between two entries, such as a flag, keeps its turn.
        let gaps = entries.windows(2).map(|pair| &self.bytes[pair[0].end..pair[1].start]);
        let pieces = sorted.into_iter().zip(gaps.chain([&[][..]]));
        let moved: Vec<u8> = pieces.flat_map(|(entry, gap)| [entry, gap].concat()).collect();
        let start = entries.first().map_or(0, |first| first.start);
        self.bytes[start..][..moved.len()].copy_from_slice(&moved);
    }
}

impl Sink for Sorter {
    fn event(&mut self, path: &[PathStep<'_>], bytes: Range<usize>, event: Event<'_>) {
        for map in self.open.iter_mut().filter(|map| map.depth < path.len()) {
            if matches!(event, Event::Enter(PathStep::Item(_))) && path.len() == map.depth + 1 {
                map.entries.push(bytes.clone());
            } else if let Some(entry) = map.entries.last_mut() {
                entry.end = entry.end.max(bytes.end);
            }
        }
        if matches!(event, Event::Open(Group::Entries)) {
            self.open.push(OpenMap { depth: path.len(), entries: Vec::new() });
        } else if matches!(event, Event::Close(Group::Entries))
            && let Some(map) = self.open.pop()
        {
            self.sort(&map.entries);
        }
    }
}
