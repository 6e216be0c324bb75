//! Integers and floats.
//!
//! Safety depends on this file: it says which types can be copied as plain bytes.
#![allow(unsafe_code)]

use crate::codec::facts::Facts;
use crate::codec::inlining::CodeSize;
use crate::codec::shape::Shape;
use crate::codec::{int, scaled};
use crate::dialect::context::Primitive;
use crate::dialect::{Context, Endian, Int, IntType};
use crate::error::Cause;
use crate::{Decode, Depth, Encode, Failed, Reader, Writer};
use byteorder::{BigEndian, ByteOrder, LittleEndian};

/// A primitive that `byteorder` can convert.
///
/// # Safety
/// The type has no padding and no interior mutability, and every bit pattern is a valid value.
unsafe trait Number: Sized {
    /// `None` for a float.
    const INT: Option<IntType>;

    fn read<O: ByteOrder>(bytes: &[u8]) -> Self;
    fn write<O: ByteOrder>(bytes: &mut [u8], value: Self);
}

/// How `T` travels. A float does so as the integer that has its bytes.
const fn int_of<T: Number, C: Context>() -> Int {
    match T::INT {
        Some(ty) => C::ACTIVE.value_int(ty),
        None => Int::fixed(IntType::unsigned(size_of::<T>()), C::ACTIVE.float_endian),
    }
}

const fn endian_of<T: Number, C: Context>() -> Endian {
    if T::INT.is_some() { C::ACTIVE.endian } else { C::ACTIVE.float_endian }
}

const fn primitive<T: Number>() -> Primitive {
    if T::INT.is_some() { Primitive::Int } else { Primitive::Other }
}

/// Tested in a `const` block, so that the code for the other answer is not compiled.
const fn varies<T: Number, C: Context>() -> bool {
    int_of::<T, C>().fixed_size().is_none()
}

const fn is_scaled<T: Number, C: Context>() -> bool {
    T::INT.is_none() && C::ACTIVE.scale().is_some()
}

#[inline]
fn facts<T: Number, C: Context>() -> Facts<T> {
    // Its memory is not its bytes, even if they have the same size.
    if const { is_scaled::<T, C>() } {
        return Facts::exactly(scaled::size::<C>());
    }
    if const { varies::<T, C>() } {
        return Facts::at_least(1);
    }
    // SAFETY: `Number` promises what `Facts::number` asks for.
    unsafe { Facts::number(size_of::<T>() == 1 || const { endian_of::<T, C>() } == Endian::NATIVE) }
}

macro_rules! numbers {
    ($($number:ty: $read:expr, $write:expr;)*) => {$(
        // SAFETY: this is a primitive integer or float.
        unsafe impl Number for $number {
            const INT: Option<IntType> = match stringify!($number).as_bytes()[0] {
                b'f' => None,
                sign => Some(IntType { size: size_of::<Self>(), is_signed: sign == b'i' }),
            };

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
            const __WRITE_CODE: CodeSize = CodeSize::Tiny;
            const __WRITES: Primitive = primitive::<Self>();
            const __OWN_SHAPE: Shape = match Self::INT {
                Some(ty) => Shape::Int(ty.size),
                None => Shape::Float(size_of::<Self>()),
            };

            #[inline]
            fn wire_size<C: Context>(&self, _: Depth) -> usize {
                if const { varies::<Self, C>() } {
                    return const { int_of::<Self, C>() }.size(*self as i64);
                }
                if const { is_scaled::<Self, C>() } { scaled::size::<C>() } else { size_of::<Self>() }
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn encode<C: Context>(&self, writer: &mut Writer<'_>) -> Result<(), Failed> {
                if const { varies::<Self, C>() } {
                    return int::write_varying(writer, const { int_of::<Self, C>() }, *self as i64);
                }
                if const { is_scaled::<Self, C>() } {
                    return scaled::write::<C>(writer, *self as f64);
                }
                let mut bytes = [0; size_of::<Self>()];
                match const { endian_of::<Self, C>() } {
                    Endian::Little => Self::write::<LittleEndian>(&mut bytes, *self),
                    Endian::Big => Self::write::<BigEndian>(&mut bytes, *self),
                }
                writer.put(&bytes)
            }

            #[inline]
            fn __write_facts<C: Context>() -> Facts<Self> {
                facts::<Self, C>()
            }

            describe!(|_| Type::Scalar(match Self::INT {
                Some(ty) => Scalar::Int(C::ACTIVE.value_int(ty)),
                None => Scalar::Float(Float::of(C::ACTIVE, size_of::<Self>())),
            }));
        }

        impl<'de> Decode<'de> for $number {
            const __READ_CODE: CodeSize = CodeSize::Tiny;
            const __READS: Primitive = primitive::<Self>();

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn decode<C: Context>(reader: &mut Reader<'de, '_>) -> Result<Self, Failed> {
                if const { varies::<Self, C>() } {
                    let int = const { int_of::<Self, C>() };
                    let overlong = || Cause::Overlong { ty: int.ty };
                    return int::read_varying(reader, int, overlong).map(|value| value as Self);
                }
                if const { is_scaled::<Self, C>() } {
                    return scaled::read::<C>(reader, size_of::<Self>()).map(|value| value as Self);
                }
                let bytes: [u8; size_of::<Self>()] = reader.take_array()?;
                Ok(match const { endian_of::<Self, C>() } {
                    Endian::Little => Self::read::<LittleEndian>(&bytes),
                    Endian::Big => Self::read::<BigEndian>(&bytes),
                })
            }

            #[inline]
            fn __read_facts<C: Context>() -> Facts<Self> {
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
