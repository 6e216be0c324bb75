//! Integers and floats.
//!
//! Safety depends on this file: it says which types can be copied as plain bytes.
#![allow(unsafe_code)]

use crate::codec::facts::Facts;
use crate::derive_support::Reach;
use crate::dialect::{Context, Endian};
use crate::{Decode, Depth, Encode, Failed, Reader, Writer};
use byteorder::{BigEndian, ByteOrder, LittleEndian};

/// A primitive that `byteorder` can convert.
///
/// # Safety
/// The type has no padding and no interior mutability, and every bit pattern is a valid value.
unsafe trait Number: Sized {
    fn read<O: ByteOrder>(bytes: &[u8]) -> Self;
    fn write<O: ByteOrder>(bytes: &mut [u8], value: Self);
}

#[inline]
fn facts<T: Number, C: Context>() -> Facts<T> {
    // SAFETY: `Number` promises what `Facts::number` asks for.
    unsafe { Facts::number(size_of::<T>() == 1 || C::ACTIVE.endian == Endian::NATIVE) }
}

macro_rules! numbers {
    ($($number:ty: $read:expr, $write:expr;)*) => {$(
        // SAFETY: this is a primitive integer or float.
        unsafe impl Number for $number {
            #[inline]
            fn read<O: ByteOrder>(bytes: &[u8]) -> Self {
                $read(bytes)
            }

            #[inline]
            fn write<O: ByteOrder>(bytes: &mut [u8], value: Self) {
                $write(bytes, value)
            }
        }

        impl Encode for $number {
            const __REACH: Reach = if size_of::<Self>() > 1 { Reach::NUMBER } else { Reach::NONE };

            #[inline]
            fn wire_size<C: Context>(&self, _: Depth) -> usize {
                size_of::<Self>()
            }

            #[inline]
            fn encode<C: Context>(&self, writer: &mut Writer<'_>) -> Result<(), Failed> {
                let mut bytes = [0; size_of::<Self>()];
                match C::ACTIVE.endian {
                    Endian::Little => Self::write::<LittleEndian>(&mut bytes, *self),
                    Endian::Big => Self::write::<BigEndian>(&mut bytes, *self),
                }
                writer.put(&bytes)
            }

            #[inline]
            fn encode_facts<C: Context>() -> Facts<Self> {
                facts::<Self, C>()
            }

            describe!(|_| {
                let (size, endian) = (size_of::<Self>(), C::ACTIVE.endian);
                Type::Scalar(match stringify!($number).as_bytes()[0] {
                    b'f' => Scalar::Float(Float { size, endian }),
                    sign => Scalar::Int(Int::fixed(IntType { size, is_signed: sign == b'i' }, endian)),
                })
            });
        }

        impl<'de> Decode<'de> for $number {
            #[inline]
            fn decode<C: Context>(reader: &mut Reader<'de, '_>) -> Result<Self, Failed> {
                let bytes: [u8; size_of::<Self>()] = reader.take_array()?;
                Ok(match C::ACTIVE.endian {
                    Endian::Little => Self::read::<LittleEndian>(&bytes),
                    Endian::Big => Self::read::<BigEndian>(&bytes),
                })
            }

            #[inline]
            fn decode_facts<C: Context>() -> Facts<Self> {
                facts::<Self, C>()
            }
        }
    )*};
}

numbers! {
    u8: |bytes: &[u8]| bytes[0], |bytes: &mut [u8], value| bytes[0] = value;
    i8: |bytes: &[u8]| bytes[0] as i8, |bytes: &mut [u8], value| bytes[0] = value as u8;
    u16: O::read_u16, O::write_u16;
    i16: O::read_i16, O::write_i16;
    u32: O::read_u32, O::write_u32;
    i32: O::read_i32, O::write_i32;
    u64: O::read_u64, O::write_u64;
    i64: O::read_i64, O::write_i64;
    u128: O::read_u128, O::write_u128;
    i128: O::read_i128, O::write_i128;
    f32: O::read_f32, O::write_f32;
    f64: O::read_f64, O::write_f64;
}
