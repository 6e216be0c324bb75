//! Pointers travel as their value. Each is a level of depth, and size facts stop at it, since the
//! type behind it may contain itself.

use crate::codec::facts::Facts;
use crate::codec::inlining::CodeSize;
use crate::codec::shape::Shape;
use crate::dialect::Context;
use crate::dialect::context::Primitive;
use crate::{Decode, Depth, Encode, Failed, Mark, Reader, Writer};
use alloc::borrow::{Cow, ToOwned};
use alloc::boxed::Box;
use alloc::rc::Rc;
use alloc::string::String;
#[cfg(target_has_atomic = "ptr")]
use alloc::sync::Arc;
use alloc::vec::Vec;

/// Strings and slices count their own depth and know their own prefix, so a pointer to one adds
/// nothing.
const fn is_string_or_slice<T: ?Sized>() -> bool {
    size_of::<&T>() > size_of::<&()>()
}

macro_rules! encode_pointee {
    ($pointer:ty $(where T: $bound:path)?) => {
        impl<T: Encode + ?Sized $(+ $bound)?> Encode for $pointer {
            const __WRITES: Primitive = T::__WRITES;
            const __WRITE_CODE: CodeSize =
                if is_string_or_slice::<T>() { CodeSize::Medium } else { CodeSize::Long };
            const __OWN_SHAPE: Shape = T::__OWN_SHAPE;
            const __SHAPE: Shape = Shape::indirect::<T>();

            #[inline]
            fn wire_size<C: Context>(&self, depth: Depth) -> usize {
                if is_string_or_slice::<T>() {
                    return T::wire_size::<C>(self, depth);
                }
                let depth = depth.descend(size_of_val(&**self));
                depth.map_or(0, |depth| T::wire_size::<C>(self, depth))
            }

            #[inline]
            fn encode<C: Context>(&self, writer: &mut Writer<'_>) -> Result<(), Failed> {
                if is_string_or_slice::<T>() {
                    return T::encode::<C>(self, writer);
                }
                let size = size_of_val(&**self);
                writer.nested(writer.mark(), size, |writer| T::encode::<C>(self, writer))
            }

            #[inline]
            fn __write_facts<C: Context>() -> Facts<Self> {
                if is_string_or_slice::<T>() {
                    return T::__write_facts::<C>().sizes_for();
                }
                Facts::at_least(0)
            }

            #[inline]
            fn __body_size<C: Context>(&self, depth: Depth) -> usize {
                T::__body_size::<C>(self, depth)
            }

            #[inline]
            fn __encode_body<C: Context>(&self, writer: &mut Writer<'_>) -> Result<(), Failed> {
                T::__encode_body::<C>(self, writer)
            }

            null!(__writes_null: T::__writes_null::<C>());
            describe!(|describer| match describer.part::<T, C>() {
                pointee if is_string_or_slice::<T>() => *pointee,
                pointee => Type::Boxed(pointee),
            });
        }
    };
}

encode_pointee!(&T);
encode_pointee!(&mut T);
encode_pointee!(Box<T>);
encode_pointee!(Rc<T>);
#[cfg(target_has_atomic = "ptr")]
encode_pointee!(Arc<T>);
encode_pointee!(Cow<'_, T> where T: ToOwned);

/// Runs `read` one level down, paying for a `T` and `overhead` more bytes on the heap.
#[inline]
fn on_heap<'de, 'a, T, R>(
    reader: &mut Reader<'de, 'a>,
    overhead: usize,
    read: impl FnOnce(&mut Reader<'de, 'a>) -> Result<R, Failed>,
) -> Result<R, Failed> {
    let start = reader.mark();
    reader.charge(start, size_of::<T>().max(1) + overhead)?;
    reader.nested::<T, R>(start, read)
}

/// What a shared pointer adds to its value: two counts, and at most this much padding.
const fn shared_overhead<T>() -> usize {
    2 * size_of::<usize>() + align_of::<(usize, T)>()
}

macro_rules! decode_pointee {
    ($pointer:ident, overhead: $overhead:expr, unique: $unique:expr) => {
        impl<'de, T: Decode<'de>> Decode<'de> for $pointer<T> {
            const __READS: Primitive = T::__READS;

            null!(__reads_null: T::__reads_null::<C>());

            #[inline]
            fn decode<C: Context>(reader: &mut Reader<'de, '_>) -> Result<Self, Failed> {
                on_heap::<T, _>(reader, $overhead, |reader| T::decode::<C>(reader).map(Self::new))
            }

            #[inline]
            fn decode_into<C: Context>(
                &mut self,
                reader: &mut Reader<'de, '_>,
            ) -> Result<(), Failed> {
                match $unique(self) {
                    Some(value) => on_heap::<T, _>(reader, $overhead, |reader| {
                        T::decode_into::<C>(value, reader)
                    }),
                    None => Self::decode::<C>(reader).map(|value| *self = value),
                }
            }

            #[inline]
            fn __decode_body<C: Context>(
                reader: &mut Reader<'de, '_>,
                id: i64,
                start: Mark,
            ) -> Result<Self, Failed> {
                on_heap::<T, _>(reader, $overhead, |reader| {
                    T::__decode_body::<C>(reader, id, start).map(Self::new)
                })
            }
        }
    };
}

decode_pointee!(Box, overhead: 0, unique: |boxed| Some(Box::as_mut(boxed)));
decode_pointee!(Rc, overhead: shared_overhead::<T>(), unique: Rc::get_mut);
#[cfg(target_has_atomic = "ptr")]
decode_pointee!(Arc, overhead: shared_overhead::<T>(), unique: Arc::get_mut);

impl<'de, T: Decode<'de> + Clone> Decode<'de> for Cow<'_, T> {
    const __READS: Primitive = T::__READS;

    null!(__reads_null: T::__reads_null::<C>());

    #[inline]
    fn decode<C: Context>(reader: &mut Reader<'de, '_>) -> Result<Self, Failed> {
        reader.nested::<T, T>(reader.mark(), T::decode::<C>).map(Cow::Owned)
    }
}

/// A shared string or slice is read owned, and then copied behind its counts.
macro_rules! decode_shared {
    ($([$($generics:tt)*] $pointer:ty: $owned:ty, $item:ty;)*) => {$(
        impl<'de, $($generics)*> Decode<'de> for $pointer {
            #[inline]
            fn decode<C: Context>(reader: &mut Reader<'de, '_>) -> Result<Self, Failed> {
                let start = reader.mark();
                let owned = <$owned>::decode::<C>(reader)?;
                reader.charge(start, size_of_val(&*owned) + shared_overhead::<$item>())?;
                Ok(owned.into())
            }

            #[inline]
            fn __read_facts<C: Context>() -> Facts<Self> {
                <$owned>::__read_facts::<C>().sizes_for()
            }

            null!(__reads_null: <$owned>::__reads_null::<C>());
        }
    )*};
}

decode_shared! {
    [] Rc<str>: String, u8;
    [T: Decode<'de>] Rc<[T]>: Vec<T>, T;
}

#[cfg(target_has_atomic = "ptr")]
decode_shared! {
    [] Arc<str>: String, u8;
    [T: Decode<'de>] Arc<[T]>: Vec<T>, T;
}
