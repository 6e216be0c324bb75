//! A map and a set that keep the order in which their items were read.

use crate::collection::{Entry, Growable, decode_by_insert, encode_by_iter, table_footprint};
use crate::{Decode, Encode};
use core::hash::{BuildHasher, Hash};
use indexmap::{IndexMap, IndexSet};

encode_by_iter!([K: Encode, V: Encode, S] IndexMap<K, V, S>: Map<K, V>);
encode_by_iter!([T: Encode, S] IndexSet<T, S>: Set<T>);
decode_by_insert!([K: Decode<'de> + Eq + Hash, V: Decode<'de>, S: BuildHasher + Default] IndexMap<K, V, S>);
decode_by_insert!([T: Decode<'de> + Eq + Hash, S: BuildHasher + Default] IndexSet<T, S>);

/// A table of indices, and a vector of items with their hashes.
fn footprint<T>(count: usize) -> usize {
    table_footprint::<usize>(count).saturating_add(count.saturating_mul(size_of::<(usize, T)>()))
}

impl<K: Eq + Hash, V, S: BuildHasher> Growable for IndexMap<K, V, S> {
    type Item = Entry<K, V>;

    fn footprint(count: usize) -> usize {
        footprint::<Self::Item>(count)
    }

    fn make_room(&mut self, additional: usize) {
        self.reserve_exact(additional);
    }

    fn add(&mut self, entry: Self::Item) -> bool {
        self.insert(entry.key, entry.value).is_none()
    }

    fn take_all(&mut self) -> impl Iterator<Item = Self::Item> {
        self.drain(..).map(Entry::from)
    }
}

impl<T: Eq + Hash, S: BuildHasher> Growable for IndexSet<T, S> {
    type Item = T;

    fn footprint(count: usize) -> usize {
        footprint::<T>(count)
    }

    fn make_room(&mut self, additional: usize) {
        self.reserve_exact(additional);
    }

    fn add(&mut self, item: T) -> bool {
        self.insert(item)
    }

    fn take_all(&mut self) -> impl Iterator<Item = T> {
        self.drain(..)
    }
}
