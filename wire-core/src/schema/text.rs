//! The text of a user's file: UTF-8, or UTF-16 with a byte order mark.

use encoding_rs::{Decoder, DecoderResult};
use std::prelude::rust_2024::*;

const NOT_TEXT: &str =
    "the text is not valid here: save the file as UTF-8, or as UTF-16 with a BOM";

pub(crate) struct TextDecoder {
    decoder: Decoder,
    is_after_return: bool,
}

impl TextDecoder {
    pub(crate) fn new() -> Self {
        Self { decoder: encoding_rs::UTF_8.new_decoder(), is_after_return: false }
    }

    /// Appends the next piece to `text`, as far as it is good, with `\n` at the end of each line.
    pub(crate) fn push(
        &mut self,
        bytes: &[u8],
        is_last: bool,
        text: &mut String,
    ) -> Result<(), &'static str> {
        let room = self.decoder.max_utf8_buffer_length_without_replacement(bytes.len());
        let mut piece = String::with_capacity(room.expect("a piece is far smaller than memory"));
        let (result, _) =
            self.decoder.decode_to_string_without_replacement(bytes, &mut piece, is_last);
        for character in piece.chars() {
            let is_after_return = std::mem::replace(&mut self.is_after_return, character == '\r');
            match character {
                // No file of ours has NULs, but UTF-16 without its mark is full of them.
                '\0' => return Err(NOT_TEXT),
                '\n' if is_after_return => {}
                '\r' => text.push('\n'),
                _ => text.push(character),
            }
        }
        if result == DecoderResult::InputEmpty { Ok(()) } else { Err(NOT_TEXT) }
    }
}
