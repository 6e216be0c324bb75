//! The chat, read without copying its text.

use crate::samples;
use crate::types::{ArchivedChat, Chat};
use rkyv::rancor::Failure;
use speedy::Readable;
use wire_benches::contenders::*;
use wire_benches::entries::written;
use wire_benches::{Race, keep, print_comparison};

macro_rules! for_all_that_borrow {
    ($($item:item)*) => {$(
        #[derive(wire_core::Wire, wincode::SchemaRead, speedy::Readable, bitcode::Decode)]
        #[derive(bincode::BorrowDecode, serde::Deserialize)]
        $item
    )*};
}

for_all_that_borrow! {
    struct LineView<'a> {
        time: u64,
        sender: &'a str,
        text: &'a str,
    }

    struct ChatView<'a> {
        #[serde(borrow)]
        lines: Vec<LineView<'a>>,
    }
}

pub fn print() {
    let (chats, mut race) = (samples::chats(), Race::default());
    macro_rules! enter {
        ($($contender:ty: |$bytes:ident| $read:expr;)*) => {$({
            let inputs = written::<$contender, Chat>(&chats);
            for ($bytes, chat) in inputs.iter().zip(&chats) {
                let view = $read;
                let lines = view.lines.iter().map(|line| (u64::from(line.time), &line.sender[..], &line.text[..]));
                assert!(lines.eq(chat.lines.iter().map(|line| (line.time, &line.sender[..], &line.text[..]))));
            }
            race.enter(<$contender as Contender<Chat>>::NAME, inputs, |$bytes| keep(&$read));
        })*};
    }
    enter! {
        Wire: |bytes| wire_core::from_slice::<ChatView>(bytes).unwrap();
        Wincode: |bytes| wincode::deserialize::<ChatView>(bytes).unwrap();
        Speedy: |bytes| ChatView::read_from_buffer(bytes).unwrap();
        Bitcode: |bytes| bitcode::decode::<ChatView>(bytes).unwrap();
        Rkyv: |bytes| rkyv::access::<ArchivedChat, Failure>(bytes).unwrap();
        Postcard: |bytes| postcard::from_bytes::<ChatView>(bytes).unwrap();
        Bincode: |bytes| bincode::borrow_decode_from_slice::<ChatView, _>(bytes, bincode::config::legacy()).unwrap().0;
    }
    print_comparison("chat, borrowed read, against the peers' borrowed read", &race.run());
}
