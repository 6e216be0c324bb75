//! The text of a user's file: UTF-8, UTF-16 with a byte order mark, or what its XML declares.

use encoding_rs::{Decoder, DecoderResult, Encoding};

const NOT_TEXT: &str =
    "the text is not valid here: save the file as UTF-8, or as UTF-16 with a BOM";

pub(crate) struct TextDecoder {
    decoder: Decoder,
    is_after_return: bool,
}

impl TextDecoder {
    #[cfg(feature = "cli")]
    pub(crate) fn new() -> Self {
        Self::for_encoding(encoding_rs::UTF_8)
    }

    /// A byte order mark counts for more than `encoding`.
    pub(super) fn for_encoding(encoding: &'static Encoding) -> Self {
        Self { decoder: encoding.new_decoder(), is_after_return: false }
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

/// The `gb2312` of `<?xml version="1.0" encoding="gb2312"?>`, if `bytes` start with such a tag.
pub(super) fn declared_encoding(bytes: &[u8]) -> Option<&[u8]> {
    let inside = bytes.trim_ascii_start().strip_prefix(b"<?xml")?;
    let inside = inside.split(|&byte| byte == b'>').next()?;
    inside.first().filter(|byte| byte.is_ascii_whitespace())?;
    let mut parts = inside.split(|byte| matches!(byte, b'"' | b'\''));
    let name = |part: &[u8]| {
        part.trim_ascii().strip_suffix(b"=").map(<[u8]>::trim_ascii) == Some(b"encoding")
    };
    parts.find(|part| name(part)).and_then(|_| parts.next())
}
