//! Maps and sets.

use crate::collection::{Entry, Growable, decode_by_insert, encode_by_iter};
use crate::{Decode, Encode};
use alloc::collections::{BTreeMap, BTreeSet};

encode_by_iter!([K: Encode, V: Encode] BTreeMap<K, V>: Map<K, V>);
encode_by_iter!([T: Encode] BTreeSet<T>: Set<T>);
decode_by_insert!([K: Decode<'de> + Ord, V: Decode<'de>] BTreeMap<K, V>);
decode_by_insert!([T: Decode<'de> + Ord] BTreeSet<T>);

/// An upper bound for std's B-tree, whose nodes hold five to eleven items and twelve children.
fn tree_footprint<T>(count: usize) -> usize {
    let node = 11 * size_of::<T>() + 14 * size_of::<usize>() + 2 * align_of::<T>();
    count.div_ceil(5).saturating_mul(node)
}

impl<K: Ord, V> Growable for BTreeMap<K, V> {
    type Item = Entry<K, V>;

    fn footprint(count: usize) -> usize {
        tree_footprint::<Self::Item>(count)
    }

    fn make_room(&mut self, _: usize) {}

    fn add(&mut self, entry: Self::Item) -> bool {
        self.insert(entry.key, entry.value).is_none()
    }

    fn take_all(&mut self) -> impl Iterator<Item = Self::Item> {
        core::mem::take(self).into_iter().map(Entry::from)
    }
}

impl<T: Ord> Growable for BTreeSet<T> {
    type Item = T;

    fn footprint(count: usize) -> usize {
        tree_footprint::<T>(count)
    }

    fn make_room(&mut self, _: usize) {}

    fn add(&mut self, item: T) -> bool {
        self.insert(item)
    }

    fn take_all(&mut self) -> impl Iterator<Item = T> {
        core::mem::take(self).into_iter()
    }
}

#[cfg(feature = "std")]
mod hashed {
    use crate::collection::{Entry, Growable, decode_by_insert, encode_by_iter, table_footprint};
    use crate::{Decode, Encode};
    use core::hash::{BuildHasher, Hash};
    use std::collections::{HashMap, HashSet};

    encode_by_iter!([K: Encode, V: Encode, S] HashMap<K, V, S>: Map<K, V>);
    encode_by_iter!([T: Encode, S] HashSet<T, S>: Set<T>);
    decode_by_insert!(
        [K: Decode<'de> + Eq + Hash, V: Decode<'de>, S: BuildHasher + Default] HashMap<K, V, S>
    );
    decode_by_insert!([T: Decode<'de> + Eq + Hash, S: BuildHasher + Default] HashSet<T, S>);

    impl<K: Eq + Hash, V, S: BuildHasher> Growable for HashMap<K, V, S> {
        type Item = Entry<K, V>;

        #[inline]
        fn footprint(count: usize) -> usize {
            table_footprint::<Self::Item>(count)
        }

        #[inline]
        fn make_room(&mut self, additional: usize) {
            self.reserve(additional);
        }

        #[inline]
        fn add(&mut self, entry: Self::Item) -> bool {
            self.insert(entry.key, entry.value).is_none()
        }

        #[inline]
        fn take_all(&mut self) -> impl Iterator<Item = Self::Item> {
            self.drain().map(Entry::from)
        }
    }

    impl<T: Eq + Hash, S: BuildHasher> Growable for HashSet<T, S> {
        type Item = T;

        #[inline]
        fn footprint(count: usize) -> usize {
            table_footprint::<T>(count)
        }

        #[inline]
        fn make_room(&mut self, additional: usize) {
            self.reserve(additional);
        }

        #[inline]
        fn add(&mut self, item: T) -> bool {
            self.insert(item)
        }

        #[inline]
        fn take_all(&mut self) -> impl Iterator<Item = T> {
            self.drain()
        }
    }
}
