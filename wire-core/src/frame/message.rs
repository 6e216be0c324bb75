use crate::codec::SizedWrite;
use crate::derive_support::framed::{self, Extent, Known};
use crate::dialect::{Context, Dialect};
use crate::{Codec, Decode, Encode, Failed, Reader, Result, Writer};
use alloc::vec::Vec;

/// An enum with `#[wire(framed)]`, each of whose variants is a message, or such a struct. It is
/// implemented by the derive, and not meant to be implemented by hand.
#[diagnostic::on_unimplemented(note = "add `#[wire(framed)]` to an enum that derives `Wire`")]
pub trait Message {
    #[doc(hidden)]
    const __HAS_LENGTH: bool = true;

    #[doc(hidden)]
    const __KNOWN: &'static [Known] = &[];

    /// The id in this message's header.
    ///
    /// A `u64` comes with the same bits, so `id() as u64` is exact. It is 0 if the header has no id,
    /// and [`KEEP_ALIVE`](super::KEEP_ALIVE) for a keep-alive.
    fn id(&self) -> i64;

    /// The number that an [`id`](Self::id) stands for.
    #[doc(hidden)]
    fn __number<C: Context>(id: i64) -> i128;

    /// Reads a header, under `C` and the enum's own keys, as far as it has arrived.
    #[doc(hidden)]
    fn __extent<C: Context>(reader: &mut Reader<'_, '_>) -> Result<Extent, Failed>;
}

macro_rules! message_behind {
    ($pointer:ty) => {
        impl<M: Message> Message for $pointer {
            const __HAS_LENGTH: bool = M::__HAS_LENGTH;
            const __KNOWN: &'static [Known] = M::__KNOWN;

            #[inline]
            fn id(&self) -> i64 {
                M::id(self)
            }

            fn __number<C: Context>(id: i64) -> i128 {
                M::__number::<C>(id)
            }

            fn __extent<C: Context>(reader: &mut Reader<'_, '_>) -> Result<Extent, Failed> {
                M::__extent::<C>(reader)
            }
        }
    };
}

message_behind!(&M);
#[cfg(target_has_atomic = "ptr")]
message_behind!(alloc::sync::Arc<M>);

/// For headers that travel apart from their body: in a datagram, or with a checksum or encryption.
#[allow(clippy::wrong_self_convention, reason = "named as `from_slice` is")]
impl<D: Dialect> Codec<D> {
    /// Reads the message with this `id` from its body. As in any frame, bytes after the last field
    /// are an error, unless the message is `extensible`.
    ///
    /// ```
    /// use wire_core::{Codec, Wire, dialect::BaseData, frame::Message};
    ///
    /// #[derive(Wire, Debug, PartialEq)]
    /// #[wire(framed)]
    /// enum Request {
    ///     #[wire(id = 1001)]
    ///     Kick { player: u16 },
    /// }
    ///
    /// let (codec, kick) = (Codec::<BaseData>::new(), Request::Kick { player: 7 });
    /// let mut body = Vec::new();
    /// codec.append_body(&kick, &mut body)?;
    /// assert_eq!((kick.id(), &body[..]), (1001, &[7, 0][..]));
    /// assert_eq!(codec.from_body::<Request>(1001, &body)?, kick);
    /// # Ok::<(), wire_core::Error>(())
    /// ```
    #[inline]
    pub fn from_body<'de, M: Message + Decode<'de>>(&self, id: i64, body: &'de [u8]) -> Result<M> {
        let read = |reader: &mut Reader<'de, '_>| {
            framed::read_body(reader, M::__KNOWN, id, reader.mark(), M::__decode_body::<D>)
        };
        self.limits.read::<M, M>(body, 0, false, read).map_err(|error| error.with_fatal(false))
    }

    /// Writes `message` without its header at the end of `output`, and returns the number of bytes
    /// added. On error, `output` holds what it held before.
    pub fn append_body<M: Message + Encode>(
        &self,
        message: &M,
        output: &mut Vec<u8>,
    ) -> Result<usize> {
        let (depth, type_name) = (self.limits.depth, core::any::type_name::<M>());
        let write = &|writer: &mut Writer<'_>| message.__encode_body::<D>(writer);
        SizedWrite { type_name, size: message.__body_size::<D>(depth), depth, write }
            .append_to(output)
    }
}
