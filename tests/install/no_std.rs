//! A user's library without `std`.
#![no_std]

extern crate alloc;

use alloc::{collections::BTreeMap, string::String, vec::Vec};
use wire_core::dialect::Context;
use wire_core::{Depth, Describer, Description, Encode, Failed, Writer};

#[derive(wire_core::Wire)]
#[wire(framed)]
pub enum Message {
    Turn(#[wire(float = scaled(u8, 0.5))] f32, #[wire(text = windows_1252, len = rest)] String),
    Scores(BTreeMap<String, Vec<u16>>),
    Move(#[wire(bits = 8)] u8, #[wire(when = 0 & 1, size = var, text = java)] Option<String>),
}

pub struct Level(u8);

/// It can have `describe` though `schema` is off.
impl Encode for Level {
    fn wire_size<C: Context>(&self, depth: Depth) -> usize {
        self.0.wire_size::<C>(depth)
    }

    fn encode<C: Context>(&self, writer: &mut Writer<'_>) -> Result<(), Failed> {
        self.0.encode::<C>(writer)
    }

    fn describe<C: Context>(describer: &mut Describer) -> Description {
        u8::describe::<C>(describer)
    }
}

pub fn first_message(bytes: &[u8]) -> wire_core::Result<Option<Message>> {
    let mut deframer = wire_core::frame::Deframer::<Message>::new();
    deframer.push(bytes);
    deframer.next_frame()
}

/// If any dependency brought `std` in, this would clash with its handler.
#[panic_handler]
fn halt(_: &core::panic::PanicInfo<'_>) -> ! {
    loop {
        core::hint::spin_loop();
    }
}
