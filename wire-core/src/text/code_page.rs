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

    /// It refuses a character that Wire or Windows would read back as another.
    pub(super) fn encode_char(self, character: char, units: &mut Units) -> Option<usize> {
        // The table has it twice, and Windows has only the second.
        if (self, character) == (Self::Big5, '仝') {
            units[..2].copy_from_slice(&[0xC9, 0x69]);
            return Some(2);
        }
        let size = self.encode_by_table(character, units)?;
        let code = u16::from_be_bytes([units[0], units[1]]);
        (size == 1 || !self.windows_reads_another(code, character)).then_some(size)
    }

    /// The WHATWG tables have later additions at these codes. Windows has other characters there,
    /// nearly all for private use.
    fn windows_reads_another(self, code: u16, character: char) -> bool {
        match self {
            Self::Big5 => matches!(code, 0xA3C0..=0xA3E0 | 0xC6A1..=0xC8FE | 0xF9FE..),
            Self::Gbk => {
                let is_private_use = matches!(character, '\u{E000}'..='\u{F8FF}');
                let is_alone = matches!(code, 0xA6EC | 0xA6ED | 0xA6F3 | 0xA8BC | 0xA8BF);
                let is_in_run = matches!(code, 0xA6D9..=0xA6DF | 0xA989..=0xA995 | 0xFE50..=0xFEA0);
                (is_alone || is_in_run) && !is_private_use
            }
            Self::ShiftJis | Self::EucKr => false,
        }
    }

    /// It refuses a character that the table reads back as another: Shift JIS has `\` for `¥`.
    pub(super) fn encode_by_table(self, character: char, units: &mut Units) -> Option<usize> {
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
