//! The chat under `Pdl`, against the code that one would write by hand on std's conversions.

use crate::samples;
use crate::types::{Chat, Line};
use wire_benches::{Race, keep, print_comparison};
use wire_core::{Codec, dialect::Pdl};

const CODEC: Codec<Pdl> = Codec::new();

fn write_text(text: &str, output: &mut Vec<u8>) -> Option<()> {
    let prefix = output.len();
    output.extend_from_slice(&[0; 2]);
    for unit in text.encode_utf16() {
        output.extend_from_slice(&unit.to_le_bytes());
    }
    let length = u16::try_from(output.len() - prefix - 2).ok()?;
    output[prefix..prefix + 2].copy_from_slice(&length.to_le_bytes());
    Some(())
}

fn write(chat: &Chat, output: &mut Vec<u8>) -> Option<()> {
    output.extend_from_slice(&u16::try_from(chat.lines.len()).ok()?.to_le_bytes());
    chat.lines.iter().try_for_each(|line| {
        output.extend_from_slice(&line.time.to_le_bytes());
        write_text(&line.sender, output)?;
        write_text(&line.text, output)
    })
}

fn take<const N: usize>(input: &mut &[u8]) -> Option<[u8; N]> {
    input.split_off(..N)?.try_into().ok()
}

fn read_text(input: &mut &[u8], units: &mut Vec<u16>) -> Option<String> {
    let length = usize::from(u16::from_le_bytes(take(input)?));
    let (pairs, []) = input.split_off(..length)?.as_chunks() else { return None };
    units.clear();
    units.extend(pairs.iter().map(|pair| u16::from_le_bytes(*pair)));
    String::from_utf16(units).ok()
}

fn read(mut input: &[u8]) -> Option<Chat> {
    let (input, units) = (&mut input, &mut Vec::new());
    let count = usize::from(u16::from_le_bytes(take(input)?));
    let mut lines = Vec::with_capacity(count);
    for _ in 0..count {
        let time = u64::from_le_bytes(take(input)?);
        lines.push(Line { time, sender: read_text(input, units)?, text: read_text(input, units)? });
    }
    Some(Chat { lines })
}

fn write_new(chat: &Chat) -> Vec<u8> {
    let mut output = Vec::new();
    write(chat, &mut output).unwrap();
    output
}

pub fn print() {
    let chats = samples::chats();
    let inputs: Vec<Vec<u8>> = chats.iter().map(write_new).collect();
    for (bytes, chat) in inputs.iter().zip(&chats) {
        assert_eq!(&CODEC.to_vec(chat).unwrap(), bytes);
        assert_eq!(&CODEC.from_slice::<Chat>(bytes).unwrap(), chat);
        assert_eq!(&read(bytes).unwrap(), chat);
    }

    let mut race = Race::default();
    race.enter("wire", &chats, |chat| keep(&CODEC.to_vec(chat).unwrap()));
    race.enter("by hand", &chats, |chat| keep(&write_new(chat)));
    print_comparison("chat under `Pdl`, write, new", &race.run());

    let (mut race, mut ours, mut theirs) = (Race::default(), Vec::new(), Vec::new());
    race.enter("wire", &chats, move |chat| {
        ours.clear();
        CODEC.append_to(chat, &mut ours).unwrap();
        keep(&ours);
    });
    race.enter("by hand", &chats, move |chat| {
        theirs.clear();
        write(chat, &mut theirs).unwrap();
        keep(&theirs);
    });
    print_comparison("chat under `Pdl`, write, reused", &race.run());

    let mut race = Race::default();
    race.enter("wire", &inputs, |bytes| keep(&CODEC.from_slice::<Chat>(bytes).unwrap()));
    race.enter("by hand", &inputs, |bytes| keep(&read(bytes).unwrap()));
    print_comparison("chat under `Pdl`, read", &race.run());
}
