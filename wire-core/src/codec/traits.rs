//! `Encode`, `Decode` and `Wire`.

use crate::codec::facts::Facts;
use crate::codec::field;
use crate::codec::inlining::CodeSize;
use crate::codec::null::Null;
use crate::codec::shape::Shape;
use crate::derive_support::AboveDecode;
use crate::dialect::Context;
use crate::dialect::context::Primitive;
use crate::{Depth, Describer, Description, Failed, Mark, Reader, Writer};

/// A type that can be sized and written. Usually derived, with [`Wire`](macro@crate::Wire).
///
/// A hand-written impl passes `C` on to the values it is made of. If its size is wrong, the
/// result is an error or the bytes that it really wrote, never undefined behaviour.
///
/// ```
/// use wire_core::dialect::Context;
/// use wire_core::{Decode, Depth, Encode, Failed, Reader, Writer};
///
/// /// Three bytes, with no count before them.
/// struct Rgb([u8; 3]);
///
/// impl Encode for Rgb {
///     fn wire_size<C: Context>(&self, _: Depth) -> usize {
///         3
///     }
///
///     fn encode<C: Context>(&self, writer: &mut Writer<'_>) -> Result<(), Failed> {
///         writer.put(&self.0)
///     }
/// }
///
/// impl<'de> Decode<'de> for Rgb {
///     fn decode<C: Context>(reader: &mut Reader<'de, '_>) -> Result<Self, Failed> {
///         reader.take_array().map(Rgb)
///     }
/// }
///
/// assert_eq!(wire_core::to_vec(&Rgb([1, 2, 3]))?, [1, 2, 3]);
/// assert_eq!(wire_core::from_slice::<Rgb>(&[4, 5, 6])?.0, [4, 5, 6]);
/// # Ok::<(), wire_core::Error>(())
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be written by Wire",
    note = "derive `Wire` for it, or mark the field `#[wire(skip)]` or `#[wire(via = OtherType)]`",
    note = "for `usize` and `isize`, pick a width that the client shares, such as `u32` or `i64`"
)]
pub trait Encode {
    /// The number of bytes that [`encode`](Self::encode) writes. Pass `depth` on unchanged.
    fn wire_size<C: Context>(&self, depth: Depth) -> usize;

    /// Writes the value. It may be called more than once for one write.
    fn encode<C: Context>(&self, writer: &mut Writer<'_>) -> Result<(), Failed>;

    /// Says how the value travels, for its schema. Unless a hand-written impl forwards this to a
    /// type with the same bytes, as in `<(u8, u8, u8)>::describe::<C>(describer)`, it is opaque, and the
    /// tools refuse it.
    fn describe<C: Context>(_describer: &mut Describer) -> Description {
        Description::opaque::<Self>()
    }

    /// What the value travels as.
    #[doc(hidden)]
    const __WRITES: Primitive = Primitive::Other;

    #[doc(hidden)]
    const __WRITE_CODE: CodeSize = CodeSize::of_unsized::<Self>();

    /// Its shape, without those of the derived types in it.
    #[doc(hidden)]
    const __OWN_SHAPE: Shape = Shape::Unknown;

    #[doc(hidden)]
    const __SHAPE: Shape = Self::__OWN_SHAPE;

    /// The fields of a struct that a schema has under another name, or not as they are.
    #[doc(hidden)]
    const __SCHEMA_NAMES: &'static [(&'static str, Option<&'static str>)] = &[];

    #[doc(hidden)]
    #[inline]
    fn __writes_null<C: Context>() -> Null {
        Null::FLAG
    }

    /// An enum's tag or message id.
    #[doc(hidden)]
    #[inline]
    fn __tag(&self) -> i64 {
        0
    }

    #[doc(hidden)]
    #[inline]
    fn __write_facts<C: Context>() -> Facts<Self> {
        Facts::at_least(0)
    }

    /// The size without an enum's tag or frame header.
    #[doc(hidden)]
    #[inline]
    fn __body_size<C: Context>(&self, depth: Depth) -> usize {
        self.wire_size::<C>(depth)
    }

    /// Writes the value without an enum's tag or frame header.
    #[doc(hidden)]
    #[inline]
    fn __encode_body<C: Context>(&self, writer: &mut Writer<'_>) -> Result<(), Failed> {
        self.encode::<C>(writer)
    }

    /// Derived code calls a method, so that the compiler reports a field of a wrong type only once.
    #[doc(hidden)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __write_field<C: Context>(
        &self,
        writer: &mut Writer<'_>,
        name: &'static str,
    ) -> Result<(), Failed> {
        field::write::<C, Self>(self, writer, name)
    }
}

/// A type that can be read from input that lives for `'de`. Usually derived, with
/// [`Wire`](macro@crate::Wire); [`Encode`] shows a hand-written impl.
///
/// The depth and memory limits are kept by the pointers, strings and collections that a value is
/// read through. So a hand-written impl recurses with `Box::<Self>::decode`, not with
/// `Box::new(Self::decode(..)?)`. Wire does not count memory that the impl allocates itself.
///
/// A read that fails may run twice. A small value of a fixed size is first read without keeping
/// the details of an error, because that is faster. If it fails, it is read again to find them. So
/// an impl, or a `via` conversion, should have no side effects.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be read by Wire",
    note = "derive `Wire` for it, or mark the field `#[wire(skip)]` or `#[wire(via = OtherType)]`",
    note = "a type that holds `&T` or `&[T]` needs `#[wire(write_only)]`"
)]
pub trait Decode<'de>: Sized + AboveDecode<'de> {
    /// Reads one value.
    fn decode<C: Context>(reader: &mut Reader<'de, '_>) -> Result<Self, Failed>;

    /// Reads one value over `self`, reusing its allocations where it can.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn decode_into<C: Context>(&mut self, reader: &mut Reader<'de, '_>) -> Result<(), Failed> {
        *self = Self::decode::<C>(reader)?;
        Ok(())
    }

    /// What the value travels as.
    #[doc(hidden)]
    const __READS: Primitive = Primitive::Other;

    #[doc(hidden)]
    const __READ_CODE: CodeSize = CodeSize::of::<Self>();

    #[doc(hidden)]
    #[inline]
    fn __reads_null<C: Context>() -> Null {
        Null::FLAG
    }

    #[doc(hidden)]
    #[inline]
    fn __read_facts<C: Context>() -> Facts<Self> {
        Facts::at_least(0)
    }

    /// Reads what follows an enum's tag or frame header, which began at `start`.
    #[doc(hidden)]
    #[inline]
    fn __decode_body<C: Context>(
        reader: &mut Reader<'de, '_>,
        _tag: i64,
        _start: Mark,
    ) -> Result<Self, Failed> {
        Self::decode::<C>(reader)
    }

    #[doc(hidden)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __read_field<C: Context>(
        reader: &mut Reader<'de, '_>,
        name: &'static str,
    ) -> Result<Self, Failed> {
        field::read::<C, Self>(reader, name)
    }

    #[doc(hidden)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __read_field_into<C: Context>(
        &mut self,
        reader: &mut Reader<'de, '_>,
        name: &'static str,
    ) -> Result<(), Failed> {
        field::read_into::<C, Self>(self, reader, name)
    }
}

/// A type that can be written, and read without borrowing from the input.
pub trait Wire: Encode + for<'de> Decode<'de> {}

impl<T: Encode + for<'de> Decode<'de>> Wire for T {}
