use super::mark::SessionMark;
use super::{Error, Message};
use crate::Wire;
use crate::dialect::BaseData;
use alloc::vec::Vec;

/// What UDP over IPv4 carries, less the header.
pub(super) const LARGEST_PAYLOAD: usize = 65_507 - Header::SIZE;
/// The session id of a client that has none yet.
pub(super) const NO_SESSION: i32 = 0;
pub(super) const FIRST_SEQUENCE: i32 = 1;
const ACK_KIND: i32 = 0;

/// The 32 bytes that start every datagram. They are the same under every dialect.
#[derive(Wire, Clone, Copy, Debug, PartialEq, Eq)]
#[wire(crate = crate, dialect = BaseData)]
pub struct Header {
    payload_size: i32,
    session: i32,
    sequence: i32,
    module: i32,
    time: i64,
    kind: i32,
    message_id: i32,
}

impl Header {
    /// The size on the wire.
    pub const SIZE: usize = 32;

    /// The session id, which is 0 until the server has given the client one.
    pub fn session(&self) -> i32 {
        self.session
    }

    /// The sequence number, from 1 in each direction.
    pub fn sequence(&self) -> i32 {
        self.sequence
    }

    /// The module id.
    pub fn module(&self) -> i32 {
        self.module
    }

    /// When the packet was first sent, in milliseconds on its sender's clock.
    ///
    /// A negative number is no time: [`Client`](super::Client) and [`Server`](super::Server) put
    /// one in some packets, to tell a client from an earlier one at the same address.
    pub fn time(&self) -> i64 {
        self.time
    }

    /// The kind: 0 for an ACK, and usually 1 for data.
    pub fn kind(&self) -> i32 {
        self.kind
    }

    /// The message id.
    pub fn message_id(&self) -> i32 {
        self.message_id
    }

    /// Whether the kind is 0.
    pub fn is_ack(&self) -> bool {
        self.kind == ACK_KIND
    }

    pub(super) fn mark(&self) -> Option<SessionMark> {
        SessionMark::from_time(self.time)
    }
}

/// One datagram: a header and the payload that it announces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Packet<'a> {
    header: Header,
    payload: &'a [u8],
}

impl<'a> Packet<'a> {
    /// The data packet that carries `message`, sent at `time` milliseconds.
    ///
    /// Fails if the kind is 0, the sequence number is below 1, or the payload fits no datagram.
    pub fn new(
        session: i32,
        sequence: i32,
        time: i64,
        message: &'a Message,
    ) -> Result<Self, Error> {
        check_sendable(message, LARGEST_PAYLOAD)?;
        if sequence < FIRST_SEQUENCE {
            return Err(Error::Malformed);
        }
        let header = Header {
            payload_size: message.payload().len() as i32,
            session,
            sequence,
            module: message.module(),
            time,
            kind: message.kind(),
            message_id: message.id(),
        };
        Ok(Self { header, payload: message.payload() })
    }

    /// Reads a whole datagram. The only error is [`Error::Malformed`].
    pub fn parse(datagram: &'a [u8]) -> Result<Self, Error> {
        let (header, payload) =
            crate::from_prefix::<Header>(datagram).map_err(|_| Error::Malformed)?;
        let is_numbered = header.is_ack() || header.sequence >= FIRST_SEQUENCE;
        if !is_numbered || usize::try_from(header.payload_size) != Ok(payload.len()) {
            return Err(Error::Malformed);
        }
        Ok(Self { header, payload })
    }

    /// The header.
    pub fn header(&self) -> &Header {
        &self.header
    }

    /// The bytes after the header.
    pub fn payload(&self) -> &'a [u8] {
        self.payload
    }

    /// The same packet under another session id, as the ACK of a first packet needs.
    #[must_use]
    pub fn with_session(mut self, session: i32) -> Self {
        self.header.session = session;
        self
    }

    /// The ACK for this packet, or `None` if this is an ACK itself.
    pub fn ack(&self) -> Option<Packet<'static>> {
        let header = Header { payload_size: 0, time: 0, kind: ACK_KIND, ..self.header };
        (!self.header.is_ack()).then_some(Packet { header, payload: &[] })
    }

    /// The datagram's bytes.
    pub fn to_vec(&self) -> Vec<u8> {
        let mut datagram = Vec::new();
        self.write_into(&mut datagram);
        datagram
    }

    /// Replaces what `datagram` holds.
    pub(super) fn write_into(&self, datagram: &mut Vec<u8>) {
        datagram.clear();
        datagram.reserve(Header::SIZE + self.payload.len());
        crate::append_to(&self.header, datagram).expect("any integers can be written");
        datagram.extend_from_slice(self.payload);
    }

    pub(super) fn with_mark(mut self, mark: Option<SessionMark>) -> Self {
        self.header.time = mark.map_or(self.header.time, SessionMark::to_time);
        self
    }

    pub(super) fn to_message(self) -> Message {
        let Header { message_id, kind, module, .. } = self.header;
        Message::new(message_id, self.payload).with_kind(kind).with_module(module)
    }
}

pub(super) fn check_sendable(message: &Message, max_payload: usize) -> Result<(), Error> {
    if message.kind() == ACK_KIND {
        return Err(Error::ReservedKind);
    }
    if message.payload().len() > max_payload.min(LARGEST_PAYLOAD) {
        return Err(Error::PayloadTooLarge);
    }
    Ok(())
}
