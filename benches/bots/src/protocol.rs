//! What bots and servers say, in the `TomWeiland` dialect.

use wire_core::dialect::TomWeiland;
use wire_core::{Codec, Wire};

pub const CODEC: Codec<TomWeiland> = Codec::new();
pub const BOTS: usize = 1000;
/// Every server refuses a larger frame.
pub const MAX_FRAME: usize = 1024;

#[derive(Wire, Clone, Copy, Debug, PartialEq)]
pub struct Point(pub f32, pub f32, pub f32);

#[derive(Wire, Debug)]
#[wire(framed, sent_by = client)]
pub enum Request {
    /// `sent_at` is in nanoseconds on the bots' clock.
    #[wire(id = 1)]
    Move { sent_at: u64, position: Point },
}

#[derive(Wire, Debug)]
#[wire(framed, sent_by = server)]
pub enum Reply {
    #[wire(id = 2)]
    Moved { player: u64, sent_at: u64, position: Point },
}

/// The header and the fields of a `Moved`.
pub const REPLY_SIZE: usize = 8 + 8 + 8 + 12;
