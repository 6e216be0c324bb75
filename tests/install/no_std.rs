//! A user's library without `std`.
#![no_std]

extern crate alloc;

use alloc::{collections::BTreeMap, string::String, vec::Vec};

#[derive(wire_core::Wire)]
#[wire(framed)]
pub enum Message {
    Scores(BTreeMap<String, Vec<u16>>),
}

pub fn first_message(bytes: &[u8]) -> wire_core::Result<Option<Message>> {
    let mut deframer = wire_core::frame::Deframer::new();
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
