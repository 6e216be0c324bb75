//! The characters of the code pages, which take one or two bytes.

use super::narrow::Units;
use crate::dialect::CodePage;
use encoding_rs::{DecoderResult, EncoderResult, Encoding};

impl CodePage {
    fn table(self) -> &'static Encoding {
        match self {
            Self::ShiftJis => encoding_rs::SHIFT_JIS,
            Self::Gbk => encoding_rs::GBK,
            Self::EucKr => encoding_rs::EUC_KR,
            Self::Big5 => encoding_rs::BIG5,
        }
    }

    /// It refuses a character that would be read back as another: Shift JIS has `\` for `¥`.
    pub(super) fn encode_char(self, character: char, units: &mut Units) -> Option<usize> {
        let (mut utf8, mut encoder) = ([0; 4], self.table().new_encoder());
        let (result, _, size) = encoder.encode_from_utf8_without_replacement(
            character.encode_utf8(&mut utf8),
            units,
            true,
        );
        let is_kept = result == EncoderResult::InputEmpty
            && self.only_char(&units[..size]) == Some(character);
        is_kept.then_some(size)
    }

    pub(super) fn first_char(self, bytes: &[u8]) -> Option<(char, usize)> {
        [1, 2].into_iter().find_map(|size| Some((self.only_char(bytes.get(..size)?)?, size)))
    }

    fn only_char(self, bytes: &[u8]) -> Option<char> {
        let (mut units, mut decoder) = ([0; 8], self.table().new_decoder_without_bom_handling());
        let (result, _, size) =
            decoder.decode_to_utf16_without_replacement(bytes, &mut units, true);
        let mut characters = char::decode_utf16(units[..size].iter().copied());
        let first = characters.next()?.ok();
        first.filter(|_| result == DecoderResult::InputEmpty && characters.next().is_none())
    }
}
