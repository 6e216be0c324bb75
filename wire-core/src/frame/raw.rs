//! A frame whose body is not read.

use super::header::Header;
use super::{HasHeader, KEEP_ALIVE, Message};
use crate::codec::facts::Facts;
use crate::codec::field;
use crate::derive_support::framed::{self, Extent};
use crate::derive_support::{Rest, Tags};
use crate::dialect::{BaseData, Context};
use crate::{Decode, Depth, Encode, Failed, Mark, Reader, Writer};
use alloc::vec::Vec;
use core::fmt;
use core::marker::PhantomData;

const NO_KNOWN_IDS: Tags = Tags::new(&[]);

/// Any frame: an id, and the bytes of its body. It works wherever a message does, but in a stream its
/// header must have a length.
///
/// Use it to put a checksum, a cipher or compression between the stream and your messages. `H` is
/// your header struct, if you have one. `WithHeader<RawFrame<H>>` keeps the header's other fields.
///
/// ```
/// use wire_core::frame::{Deframer, Message, RawFrame};
/// use wire_core::{Codec, Wire, dialect::BaseData};
///
/// #[derive(Wire, Debug, PartialEq)]
/// #[wire(framed)]
/// enum Request {
///     #[wire(id = 5)]
///     Kick { player: u8 },
/// }
///
/// let mut deframer = Deframer::<RawFrame>::new();
/// deframer.push(&[5, 0, 0, 0, 1, 0, 0, 0, !9]);
/// let mut frame = deframer.next_frame()?.expect("the frame is whole");
///
/// // This client inverts each byte of a body.
/// frame.body_mut().iter_mut().for_each(|byte| *byte = !*byte);
/// let request: Request = Codec::<BaseData>::new().from_body(frame.id(), frame.body())?;
/// assert_eq!(request, Request::Kick { player: 9 });
/// # Ok::<(), wire_core::Error>(())
/// ```
pub struct RawFrame<H = ()> {
    id: i64,
    body: Vec<u8>,
    header: PhantomData<fn() -> H>,
}

impl<H> RawFrame<H> {
    /// A frame to write. [`Codec::append_body`](crate::Codec::append_body) makes the body of a message.
    pub const fn new(id: i64, body: Vec<u8>) -> Self {
        Self { id, body, header: PhantomData }
    }

    /// The bytes after the header.
    pub fn body(&self) -> &[u8] {
        &self.body
    }

    /// The bytes after the header, to change them.
    pub fn body_mut(&mut self) -> &mut Vec<u8> {
        &mut self.body
    }

    /// The bytes after the header, without a copy.
    pub fn into_body(self) -> Vec<u8> {
        self.body
    }
}

impl<H: Header> Message for RawFrame<H> {
    const __HAS_LENGTH: bool = H::HAS_LENGTH;

    fn id(&self) -> i64 {
        self.id
    }

    fn __number<C: Context>(id: i64) -> i128 {
        framed::number::<C::Root, H>(id)
    }

    fn __extent<C: Context>(reader: &mut Reader<'_, '_>) -> Result<Extent, Failed> {
        framed::extent::<C::Root, H>(reader)
    }
}

impl<H: Header> HasHeader for RawFrame<H> {
    type Header = H;

    fn __read_header<C: Context>(reader: &mut Reader<'_, '_>) -> Result<H, Failed> {
        framed::kept_header::<C::Root, H>(reader)
    }

    fn __frame_size<C: Context>(&self, header: &H, body: usize) -> usize {
        framed::size::<C::Root, H>(header, self.id, body)
    }

    fn __write_frame<C: Context>(
        &self,
        header: &H,
        writer: &mut Writer<'_>,
        measure: impl FnOnce(Depth) -> usize,
        body: impl FnOnce(&mut Writer<'_>) -> Result<(), Failed>,
    ) -> Result<(), Failed> {
        if !(H::HAS_KEEP_ALIVE && self.id == KEEP_ALIVE) {
            framed::check_other::<C::Root, H>(writer, NO_KNOWN_IDS, Self::__number::<C>(self.id))?;
        }
        framed::write::<C::Root, H>(writer, header, (NO_KNOWN_IDS, self.id), measure, body)
    }
}

impl<H: Header> Encode for RawFrame<H> {
    fn wire_size<C: Context>(&self, _: Depth) -> usize {
        self.__frame_size::<C>(&H::default(), self.body.len())
    }

    fn encode<C: Context>(&self, writer: &mut Writer<'_>) -> Result<(), Failed> {
        let measure = |_| self.body.len();
        self.__write_frame::<C>(&H::default(), writer, measure, |writer| {
            self.__encode_body::<C>(writer)
        })
    }

    fn __write_facts<C: Context>() -> Facts<Self> {
        framed::facts::<C::Root, H, Self>(true)
    }

    fn __body_size<C: Context>(&self, _: Depth) -> usize {
        self.body.len()
    }

    fn __encode_body<C: Context>(&self, writer: &mut Writer<'_>) -> Result<(), Failed> {
        field::write::<Rest<BaseData>, _>(&self.body, writer, "body")
    }
}

impl<'de, H: Header> Decode<'de> for RawFrame<H> {
    fn decode<C: Context>(reader: &mut Reader<'de, '_>) -> Result<Self, Failed> {
        framed::read::<C::Root, H, Self>(reader, (NO_KNOWN_IDS, &[]), Self::__decode_body::<C>)
    }

    fn decode_into<C: Context>(&mut self, reader: &mut Reader<'de, '_>) -> Result<(), Failed> {
        framed::read::<C::Root, H, ()>(reader, (NO_KNOWN_IDS, &[]), |reader, id, _| {
            self.id = id;
            field::read_into::<Rest<BaseData>, _>(&mut self.body, reader, "body")
        })
    }

    fn __read_facts<C: Context>() -> Facts<Self> {
        framed::facts::<C::Root, H, Self>(true)
    }

    fn __decode_body<C: Context>(
        reader: &mut Reader<'de, '_>,
        id: i64,
        _: Mark,
    ) -> Result<Self, Failed> {
        field::read::<Rest<BaseData>, _>(reader, "body").map(|body| Self::new(id, body))
    }
}

impl<H> Clone for RawFrame<H> {
    fn clone(&self) -> Self {
        Self::new(self.id, self.body.clone())
    }
}

impl<H> PartialEq for RawFrame<H> {
    fn eq(&self, other: &Self) -> bool {
        (self.id, &self.body) == (other.id, &other.body)
    }
}

impl<H> Eq for RawFrame<H> {}

impl<H> fmt::Debug for RawFrame<H> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("RawFrame").field("id", &self.id).field("body", &self.body).finish()
    }
}
