//! A frame that is written once and sent many times.

use super::Message;
use super::size_limit::Label;
use crate::codec::SizedWrite;
use crate::dialect::{BaseData, Dialect};
use crate::error::Direction;
use crate::{Codec, Encode, Result, Writer};
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::any::type_name;
use core::fmt;
use core::marker::PhantomData;

/// The bytes of one frame, to send to many clients. A clone shares the bytes.
///
/// It needs the `std` feature. `FrameCodec` takes it like a message, and the other writers have
/// `send_encoded`. They accept it only if they have the same dialect, `D`.
///
/// ```
/// use wire_core::Wire;
/// use wire_core::frame::{EncodedFrame, FrameWriter};
///
/// #[derive(Wire)]
/// #[wire(framed)]
/// enum Event {
///     #[wire(id = 5)]
///     Left { player: u8 },
/// }
///
/// let frame = EncodedFrame::new(&Event::Left { player: 9 })?;
/// for client in [Vec::new(), Vec::new()] {
///     let mut writer = FrameWriter::new(client);
///     writer.send_encoded(&frame)?;
///     assert_eq!(writer.into_inner(), [5, 0, 0, 0, 1, 0, 0, 0, 9]);
/// }
/// # Ok::<(), wire_core::Error>(())
/// ```
pub struct EncodedFrame<D = BaseData> {
    bytes: Arc<[u8]>,
    label: Label,
    dialect: PhantomData<fn() -> D>,
}

impl EncodedFrame {
    /// Writes `message` in [`BaseData`]. For another dialect, use [`with_codec`](Self::with_codec).
    pub fn new<M: Message + Encode>(message: &M) -> Result<Self> {
        Self::with_codec(message, Codec::new())
    }
}

impl<D: Dialect> EncodedFrame<D> {
    /// Writes `message` with `codec`.
    pub fn with_codec<M: Message + Encode>(message: &M, codec: Codec<D>) -> Result<Self> {
        Encoder::new(codec).encode(message)
    }
}

/// Writes frames through one buffer, so that each takes one allocation.
pub(super) struct Encoder<D> {
    pub(super) codec: Codec<D>,
    buffer: Vec<u8>,
}

impl<D: Dialect> Encoder<D> {
    pub(super) const fn new(codec: Codec<D>) -> Self {
        Self { codec, buffer: Vec::new() }
    }

    pub(super) fn encode<M: Message + Encode>(&mut self, message: &M) -> Result<EncodedFrame<D>> {
        const KEPT_CAPACITY: usize = 64 << 10;
        append_for_stream(self.codec, message, &mut self.buffer)?;
        let bytes = self.buffer[..].into();
        self.buffer.clear();
        self.buffer.shrink_to(KEPT_CAPACITY);
        Ok(EncodedFrame { bytes, label: Label::of::<M, D>(message.id()), dialect: PhantomData })
    }
}

impl<D> EncodedFrame<D> {
    /// The header and the body.
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub(super) fn checked_bytes(&self, max_outgoing: usize) -> Result<&Arc<[u8]>> {
        self.label.check(Direction::Outgoing, self.bytes.len(), max_outgoing).map(|()| &self.bytes)
    }
}

/// Refuses a frame with no length that takes all the rest, as that would include the next frames.
pub(super) fn append_for_stream<M: Message + Encode, D: Dialect>(
    codec: Codec<D>,
    message: &M,
    output: &mut Vec<u8>,
) -> Result<usize> {
    if const { M::__HAS_LENGTH } {
        return codec.append_to(message, output);
    }
    let (size, depth) = (codec.wire_size(message), codec.limits.depth);
    let write = &|writer: &mut Writer<'_>| {
        writer.whole::<_, D>(message)?;
        writer.refuse_open_end()
    };
    SizedWrite { type_name: type_name::<M>(), size, depth, write }.append_to(output)
}

impl<D> Clone for EncodedFrame<D> {
    fn clone(&self) -> Self {
        Self { bytes: Arc::clone(&self.bytes), ..*self }
    }
}

impl<D> fmt::Debug for EncodedFrame<D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("EncodedFrame").field(&self.bytes).finish()
    }
}
