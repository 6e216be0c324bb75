//! Strings that keep their text in themselves. They travel as a `String` does.

use crate::codec::facts::Facts;
use crate::codec::inlining::CodeSize;
use crate::dialect::Context;
use crate::text::{self, Storage};
use crate::{Decode, Failed, Reader};

macro_rules! inline_string {
    ([$($generics:tt)*] $type:ty, $capacity:expr, |$output:ident, $length:pat_param| $make_room:expr) => {
        encode_as_target!([$($generics)*] $type => str);

        impl<$($generics)*> Storage for $type {
            const CAPACITY: usize = $capacity;

            #[inline]
            fn append(&mut self, text: &str) {
                self.push_str(text);
            }
        }

        impl<'de, $($generics)*> Decode<'de> for $type {
            const __READ_CODE: CodeSize = CodeSize::Long;

            #[inline]
            fn decode<C: Context>(reader: &mut Reader<'de, '_>) -> Result<Self, Failed> {
                let mut output = Self::default();
                output.decode_into::<C>(reader).map(|()| output)
            }

            #[inline]
            fn decode_into<C: Context>(&mut self, reader: &mut Reader<'de, '_>) -> Result<(), Failed> {
                text::read_to::<C, Self>(reader, self, |$output, $length| {
                    $output.clear();
                    $make_room
                })
            }

            #[inline]
            fn __read_facts<C: Context>() -> Facts<Self> {
                text::facts::<Self, C>()
            }

            null!(__reads_null: text::null::<C>());
        }
    };
}

#[cfg(feature = "arrayvec")]
inline_string!([const N: usize] arrayvec::ArrayString<N>, N, |output, _| {});

#[cfg(feature = "compact_str")]
inline_string!([] compact_str::CompactString, usize::MAX, |output, length| output.reserve(length));
