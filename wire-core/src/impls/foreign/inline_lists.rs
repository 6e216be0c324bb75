//! Lists that keep their items in themselves. They travel as a `Vec` does.

use crate::codec::facts::Facts;
use crate::collection::{self, Growable, read_growing, read_growing_into};
use crate::dialect::Context;
use crate::dialect::context::for_list;
use crate::{Decode, Failed, Reader};

macro_rules! inline_list {
    ([$($generics:tt)*] $type:ty, $item:ty) => {
        encode_as_target!([$($generics)*] $type => [$item], where $item: crate::Encode);

        impl<'de, $($generics)*> Decode<'de> for $type
        where
            $item: Decode<'de>,
        {
            const __READ_CODE: crate::codec::inlining::CodeSize = crate::codec::inlining::CodeSize::Long;

            #[inline]
            fn decode<C: Context>(reader: &mut Reader<'de, '_>) -> Result<Self, Failed> {
                if const { collection::has_own_rule::<C>(<$item>::__READS) } {
                    let mut items = Self::new();
                    return collection::read_by_own_rule::<C, _>(reader, &mut items).map(|()| items);
                }
                for_list!(<$item>::__READS, read_growing, <C, Self>(reader))
            }

            #[inline]
            fn decode_into<C: Context>(&mut self, reader: &mut Reader<'de, '_>) -> Result<(), Failed> {
                if const { collection::has_own_rule::<C>(<$item>::__READS) } {
                    return collection::read_by_own_rule::<C, _>(reader, self);
                }
                for_list!(<$item>::__READS, read_growing_into, <C, Self>(reader, self))
            }

            #[inline]
            fn __read_facts<C: Context>() -> Facts<Self> {
                collection::facts::<Self, C>()
            }

            null!(__reads_null: collection::null::<C>());
        }
    };
}

#[cfg(feature = "smallvec")]
inline_list!([A: smallvec::Array] smallvec::SmallVec<A>, A::Item);

#[cfg(feature = "smallvec")]
impl<A: smallvec::Array> Growable for smallvec::SmallVec<A> {
    type Item = A::Item;

    #[inline]
    fn footprint(count: usize) -> usize {
        if count <= A::size() { count } else { alloc::vec::Vec::<A::Item>::footprint(count) }
    }

    #[inline]
    fn make_room(&mut self, additional: usize) {
        self.reserve_exact(additional);
    }

    #[inline]
    fn add(&mut self, item: A::Item) -> bool {
        self.push(item);
        true
    }

    fn take_all(&mut self) -> impl Iterator<Item = A::Item> {
        self.drain(..)
    }
}

#[cfg(feature = "arrayvec")]
inline_list!([T, const N: usize] arrayvec::ArrayVec<T, N>, T);

#[cfg(feature = "arrayvec")]
impl<T, const N: usize> Growable for arrayvec::ArrayVec<T, N> {
    type Item = T;
    const CAPACITY: usize = N;

    #[inline]
    fn footprint(count: usize) -> usize {
        count
    }

    #[inline]
    fn make_room(&mut self, _: usize) {}

    #[inline]
    fn add(&mut self, item: T) -> bool {
        self.push(item);
        true
    }

    fn take_all(&mut self) -> impl Iterator<Item = T> {
        self.drain(..)
    }
}
