//! Wireshark lacks most code pages, so a dissector brings those that it needs.

use super::lua::Lua;
use crate::dialect::Narrow;

/// The second byte of a character is never lower.
const FIRST_TRAIL: u8 = 0x40;

/// For each byte above ASCII: its character, or one for each second byte. A space stands for none.
pub(super) fn table(page: Narrow) -> Lua {
    let character =
        |bytes: &[u8]| page.utf8_length(bytes).ok().and_then(|_| page.decode(bytes).next());
    Lua::map((0x80..=0xFF).filter_map(|lead: u8| {
        let pairs =
            || (FIRST_TRAIL..=0xFF).map(|trail| character(&[lead, trail]).unwrap_or(' ')).collect();
        let row: String = character(&[lead]).map_or_else(pairs, String::from);
        row.contains(|character| character != ' ').then(|| (lead.into(), Lua::text(&row)))
    }))
}
