//! Messages with an id and a length, as TCP clients send them.

pub(crate) mod header;
mod message;

pub use message::Message;
