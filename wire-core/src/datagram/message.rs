use crate::dialect::{BaseData, Dialect, Width};
use crate::error::Cause;
use crate::{Codec, Decode, Encode, frame};
use alloc::vec::Vec;

/// What one end sends and the other receives: an opaque payload and the numbers that route it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Message {
    kind: i32,
    module: i32,
    id: i32,
    payload: Vec<u8>,
}

impl Message {
    /// A message of kind 1, for module 0.
    pub fn new(id: i32, payload: impl Into<Vec<u8>>) -> Self {
        Self { kind: 1, module: 0, id, payload: payload.into() }
    }

    /// The message for a variant of a framed enum. It has that variant's id, and its fields as the
    /// payload, in [`BaseData`].
    ///
    /// ```
    /// use wire_core::{Wire, datagram::Message};
    ///
    /// #[derive(Wire, Debug, PartialEq)]
    /// #[wire(framed)]
    /// enum Request {
    ///     #[wire(id = 1001)]
    ///     Kick { player: u16 },
    /// }
    ///
    /// let message = Message::encode(&Request::Kick { player: 7 })?;
    /// assert_eq!((message.id(), message.payload()), (1001, &[7, 0][..]));
    /// assert_eq!(message.decode::<Request>()?, Request::Kick { player: 7 });
    /// # Ok::<(), wire_core::Error>(())
    /// ```
    pub fn encode<M: frame::Message + Encode>(value: &M) -> crate::Result<Self> {
        Self::encode_with(value, Codec::<BaseData>::new())
    }

    /// As [`encode`](Self::encode), in another dialect or with other limits. Both fail for an id
    /// that does not fit an `i32`.
    pub fn encode_with<M: frame::Message + Encode>(
        value: &M,
        codec: Codec<impl Dialect>,
    ) -> crate::Result<Self> {
        let number = number::<M, _>(codec, value.id());
        let id = i32::try_from(number).map_err(|_| {
            let cause =
                Cause::TagTooWide { tag: number.into(), ty: Width::I32.ty(), is_data: true };
            crate::Error::of::<M>(cause, 0)
        })?;
        let mut payload = Vec::new();
        codec.append_body(value, &mut payload)?;
        Ok(Self::new(id, payload))
    }

    /// Reads the variant of a framed enum that has this message's id, in [`BaseData`]. Bytes after
    /// its last field are an error, unless it is `extensible`.
    pub fn decode<'de, M: frame::Message + Decode<'de>>(&'de self) -> crate::Result<M> {
        self.decode_with(Codec::<BaseData>::new())
    }

    /// As [`decode`](Self::decode), in another dialect or with other limits.
    pub fn decode_with<'de, M: frame::Message + Decode<'de>>(
        &'de self,
        codec: Codec<impl Dialect>,
    ) -> crate::Result<M> {
        let id = i128::from(self.id);
        if number::<M, _>(codec, self.id.into()) != id {
            return Err(crate::Error::of::<M>(Cause::UnknownId { found: id.into() }, 0));
        }
        codec.from_body(self.id.into(), &self.payload)
    }

    /// Sets the kind. Any kind but 0 can be sent, and all are numbered and acknowledged alike.
    #[must_use]
    pub fn with_kind(self, kind: i32) -> Self {
        Self { kind, ..self }
    }

    /// Sets the module id.
    #[must_use]
    pub fn with_module(self, module: i32) -> Self {
        Self { module, ..self }
    }

    /// The kind.
    pub fn kind(&self) -> i32 {
        self.kind
    }

    /// The module id.
    pub fn module(&self) -> i32 {
        self.module
    }

    /// The message id.
    pub fn id(&self) -> i32 {
        self.id
    }

    /// The payload.
    pub fn payload(&self) -> &[u8] {
        &self.payload
    }

    /// Takes the payload without a copy.
    pub fn into_payload(self) -> Vec<u8> {
        self.payload
    }
}

/// What `id` stands for among the messages `M`. Those with a `u64` have no negative ones.
fn number<M: frame::Message, D: Dialect>(_: Codec<D>, id: i64) -> i128 {
    M::__number::<D>(id)
}
