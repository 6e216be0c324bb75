//! What comes before a frame's body: the header of a dialect, or a struct.

use crate::codec::int;
#[cfg(feature = "schema")]
use crate::describe::{Describer, Description};
use crate::dialect::header::{HeaderSize, LengthField};
use crate::dialect::{Context, IntType};
use crate::{Failed, Reader, Writer};

/// The [id](super::Message::id) of a keep-alive, which has none on the wire.
///
/// A header has keep-alives only if its `frame_length` field says `keep_alive`. Its own ids have at
/// most 32 bits, so none of them is this.
pub const KEEP_ALIVE: i64 = i64::MIN;

/// The derive implements this for a struct with a `frame_id` or `frame_length` field. `()` stands for
/// the header of the dialect.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a frame header",
    note = "derive `Wire` and `Default` for a struct, and mark one of its fields `frame_id` or `frame_length`"
)]
pub trait Header: Default {
    /// Whether it says where its frame ends.
    const HAS_LENGTH: bool;
    /// Whether it says which message follows. If not, the id is always 0.
    const HAS_ID: bool = true;
    /// Whether it starts with its length, which is all of a frame if it is 0.
    const HAS_KEEP_ALIVE: bool = false;
    /// Its step in an error's path.
    const LABEL: &'static str = "header";
    /// The numbers that the id of a struct can be.
    const IDS: core::ops::RangeInclusive<i128> = i64::MIN as i128..=u64::MAX as i128;

    /// What its own bytes do not decide.
    fn form<C: Context>() -> Form;

    /// Its size, if it holds this id and length.
    fn size<C: Context>(&self, id: i64, length: i64) -> HeaderSize;

    /// Writes it, with an id and a length that fit their types.
    fn write<C: Context>(
        &self,
        writer: &mut Writer<'_>,
        id: i64,
        length: i64,
    ) -> Result<(), Failed>;

    /// Reads it.
    fn read<C: Context>(reader: &mut Reader<'_, '_>) -> Result<(Self, Found), Failed>;

    /// Whether the two are equal, apart from the id and the length.
    fn has_same_fields(&self, other: &Self) -> bool;

    /// Describes a struct. The header of a dialect is no type of its own.
    #[cfg(feature = "schema")]
    fn describe<C: Context>(_describer: &mut Describer) -> Option<Description> {
        None
    }
}

/// The constants of a header.
#[derive(Clone, Copy)]
pub struct Form {
    pub(crate) id: IntType,
    pub(crate) length: Option<LengthField>,
    pub(crate) least_size: usize,
    pub(crate) is_fixed: bool,
}

/// What a header that was read says of its frame.
#[derive(Clone, Copy)]
pub struct Found {
    /// The id of the message.
    pub id: i64,
    /// The number in its length field, or 0.
    pub length: i64,
    /// How many bytes of the input were left after that field.
    pub left_after_length: usize,
}

impl Header for () {
    const HAS_LENGTH: bool = true;
    const LABEL: &'static str = "";

    #[inline]
    fn form<C: Context>() -> Form {
        const {
            let header = C::ACTIVE.header();
            let (least_size, is_fixed) = (header.least_size(), header.is_fixed());
            let (id, length) = (C::ACTIVE.frame_id.ty(), Some(header.length_field()));
            Form { id, length, least_size, is_fixed }
        }
    }

    #[inline]
    fn size<C: Context>(&self, id: i64, length: i64) -> HeaderSize {
        const { C::ACTIVE.header() }.size(id, length)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn write<C: Context>(
        &self,
        writer: &mut Writer<'_>,
        id: i64,
        length: i64,
    ) -> Result<(), Failed> {
        let header = const { C::ACTIVE.header() };
        if header.is_id_first {
            int::write(writer, header.id, id)?;
            return int::write(writer, header.length, length);
        }
        int::write(writer, header.length, length)?;
        writer.put_zeros(header.filler)?;
        int::write(writer, header.id, id)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read<C: Context>(reader: &mut Reader<'_, '_>) -> Result<(Self, Found), Failed> {
        let header = const { C::ACTIVE.header() };
        reader.require(reader.mark(), const { C::ACTIVE.header().least_size() })?;
        let mut id = if header.is_id_first { int::read(reader, header.id)? } else { 0 };
        let mut length = int::read(reader, header.length)?;
        if const { C::ACTIVE.header().length.ty.is_u64() } && length < 0 {
            length = i64::MAX;
        }
        let left_after_length = reader.remaining().len();
        if !header.is_id_first {
            reader.take(header.filler)?;
            id = int::read(reader, header.id)?;
        }
        Ok(((), Found { id, length, left_after_length }))
    }

    fn has_same_fields(&self, (): &Self) -> bool {
        true
    }
}
