//! The characters of code page 1252.

const FIRST: u8 = 0x80;

/// Where it differs from Latin-1. As in .NET, the five unassigned bytes keep their control characters.
const SIGNS: [char; 32] = [
    '€', '\u{81}', '‚', 'ƒ', '„', '…', '†', '‡', 'ˆ', '‰', 'Š', '‹', 'Œ', '\u{8D}', 'Ž', '\u{8F}',
    '\u{90}', '‘', '’', '“', '”', '•', '–', '—', '˜', '™', 'š', '›', 'œ', '\u{9D}', 'ž', 'Ÿ',
];

pub(super) fn decode(byte: u8) -> char {
    SIGNS.get(usize::from(byte.wrapping_sub(FIRST))).copied().unwrap_or(byte.into())
}

pub(super) fn encode(character: char) -> Option<u8> {
    let is_it = |&byte: &u8| decode(byte) == character;
    u8::try_from(character).ok().filter(is_it).or_else(|| (FIRST..).take(SIGNS.len()).find(is_it))
}
