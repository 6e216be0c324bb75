//! A message together with its header.

use super::Message;
use super::header::Header;
use crate::codec::facts::Facts;
use crate::codec::shape::Shape;
use crate::derive_support::framed::{Extent, Known};
use crate::dialect::Context;
use crate::{Decode, Depth, Describer, Description, Encode, Failed, Mark, Reader, Writer};
use core::fmt;

/// A [`Message`] whose header is a struct. The derive implements it for an enum with
/// `#[wire(framed, header = ...)]`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no header struct",
    note = "add `#[wire(framed, header = YourHeader)]` to an enum that derives `Wire`"
)]
pub trait HasHeader: Message {
    /// That struct.
    type Header: Header;

    #[doc(hidden)]
    fn __read_header<C: Context>(reader: &mut Reader<'_, '_>) -> Result<Self::Header, Failed>;

    #[doc(hidden)]
    fn __frame_size<C: Context>(&self, header: &Self::Header, body: usize) -> usize;

    #[doc(hidden)]
    fn __write_frame<C: Context>(
        &self,
        header: &Self::Header,
        writer: &mut Writer<'_>,
        measure: impl FnOnce(Depth) -> usize,
        body: impl FnOnce(&mut Writer<'_>) -> Result<(), Failed>,
    ) -> Result<(), Failed>;
}

impl<M: HasHeader> HasHeader for &M {
    type Header = M::Header;

    fn __read_header<C: Context>(reader: &mut Reader<'_, '_>) -> Result<M::Header, Failed> {
        M::__read_header::<C>(reader)
    }

    #[inline]
    fn __frame_size<C: Context>(&self, header: &M::Header, body: usize) -> usize {
        M::__frame_size::<C>(self, header, body)
    }

    #[inline]
    fn __write_frame<C: Context>(
        &self,
        header: &M::Header,
        writer: &mut Writer<'_>,
        measure: impl FnOnce(Depth) -> usize,
        body: impl FnOnce(&mut Writer<'_>) -> Result<(), Failed>,
    ) -> Result<(), Failed> {
        M::__write_frame::<C>(self, header, writer, measure, body)
    }
}

/// A message and its header. Use it in place of the message to see or set the header's other fields.
///
/// ```
/// use wire_core::{Wire, frame::WithHeader};
///
/// #[derive(Wire, Default)]
/// struct Head {
///     #[wire(frame_length = rest)]
///     size: u8,
///     request: u8,
///     #[wire(frame_id)]
///     kind: u8,
/// }
///
/// #[derive(Wire)]
/// #[wire(framed, header = Head)]
/// enum Command {
///     #[wire(id = 2)]
///     Kick { player: u8 },
/// }
///
/// let head = Head { request: 7, ..Head::default() };
/// let bytes = wire_core::to_vec(&WithHeader::new(head, Command::Kick { player: 9 }))?;
/// assert_eq!(bytes, [3, 7, 2, 9]);
///
/// let frame: WithHeader<Command> = wire_core::from_slice(&bytes)?;
/// assert_eq!((frame.header.size, frame.header.request), (3, 7));
/// # Ok::<(), wire_core::Error>(())
/// ```
///
/// Wire fills in the id and the length when it writes. So `==` does not compare those two fields.
pub struct WithHeader<M: HasHeader> {
    /// The header.
    pub header: M::Header,
    /// The message.
    pub message: M,
}

impl<M: HasHeader> WithHeader<M> {
    /// Puts the two together.
    pub const fn new(header: M::Header, message: M) -> Self {
        Self { header, message }
    }
}

impl<M: HasHeader> Message for WithHeader<M> {
    const __HAS_LENGTH: bool = M::__HAS_LENGTH;
    const __KNOWN: &'static [Known] = M::__KNOWN;

    #[inline]
    fn id(&self) -> i64 {
        self.message.id()
    }

    fn __number<C: Context>(id: i64) -> i128 {
        M::__number::<C>(id)
    }

    #[inline]
    fn __extent<C: Context>(reader: &mut Reader<'_, '_>) -> Result<Extent, Failed> {
        M::__extent::<C>(reader)
    }
}

impl<M: HasHeader + Encode> Encode for WithHeader<M> {
    const __OWN_SHAPE: Shape = M::__OWN_SHAPE;
    const __SHAPE: Shape = M::__SHAPE;

    #[inline]
    fn wire_size<C: Context>(&self, depth: Depth) -> usize {
        self.message.__frame_size::<C>(&self.header, self.__body_size::<C>(depth))
    }

    #[inline]
    fn encode<C: Context>(&self, writer: &mut Writer<'_>) -> Result<(), Failed> {
        let measure = |depth| self.__body_size::<C>(depth);
        self.message.__write_frame::<C>(&self.header, writer, measure, |writer| {
            self.__encode_body::<C>(writer)
        })
    }

    fn describe<C: Context>(describer: &mut Describer) -> Description {
        M::describe::<C>(describer)
    }

    #[inline]
    fn __write_facts<C: Context>() -> Facts<Self> {
        Facts::at_least(M::__write_facts::<C>().min())
    }

    #[inline]
    fn __body_size<C: Context>(&self, depth: Depth) -> usize {
        self.message.__body_size::<C>(depth)
    }

    #[inline]
    fn __encode_body<C: Context>(&self, writer: &mut Writer<'_>) -> Result<(), Failed> {
        self.message.__encode_body::<C>(writer)
    }
}

// The message reads the whole frame, and reports any error. Then the header is read once more.
impl<'de, M: HasHeader + Decode<'de>> Decode<'de> for WithHeader<M> {
    #[inline]
    fn decode<C: Context>(reader: &mut Reader<'de, '_>) -> Result<Self, Failed> {
        let (frame, message) = (reader.remaining(), M::decode::<C>(reader)?);
        Ok(Self { header: reader.within(frame, M::__read_header::<C>)?, message })
    }

    #[inline]
    fn decode_into<C: Context>(&mut self, reader: &mut Reader<'de, '_>) -> Result<(), Failed> {
        let frame = reader.remaining();
        self.message.decode_into::<C>(reader)?;
        reader.within(frame, M::__read_header::<C>).map(|header| self.header = header)
    }

    #[inline]
    fn __read_facts<C: Context>() -> Facts<Self> {
        Facts::at_least(M::__read_facts::<C>().min())
    }

    #[inline]
    fn __decode_body<C: Context>(
        reader: &mut Reader<'de, '_>,
        id: i64,
        start: Mark,
    ) -> Result<Self, Failed> {
        M::__decode_body::<C>(reader, id, start).map(Self::from)
    }
}

/// With the header's `Default`.
impl<M: HasHeader> From<M> for WithHeader<M> {
    fn from(message: M) -> Self {
        Self::new(M::Header::default(), message)
    }
}

impl<M: HasHeader + Default> Default for WithHeader<M> {
    fn default() -> Self {
        M::default().into()
    }
}

impl<M: HasHeader<Header: Clone> + Clone> Clone for WithHeader<M> {
    fn clone(&self) -> Self {
        Self::new(self.header.clone(), self.message.clone())
    }
}

impl<M: HasHeader + PartialEq> PartialEq for WithHeader<M> {
    fn eq(&self, other: &Self) -> bool {
        self.header.has_same_fields(&other.header) && self.message == other.message
    }
}

impl<M: HasHeader<Header: Eq> + Eq> Eq for WithHeader<M> {}

impl<M: HasHeader<Header: fmt::Debug> + fmt::Debug> fmt::Debug for WithHeader<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("WithHeader")
            .field("header", &self.header)
            .field("message", &self.message)
            .finish()
    }
}
