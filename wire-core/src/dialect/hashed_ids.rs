//! The message ids that libraries work out from the name of a C# type.

use super::{LiteNetLib, Mirror};

impl Mirror {
    /// The id of the message whose C# type has this `FullName`. A nested type is `Game.Outer+Inner`.
    ///
    /// ```
    /// use wire_core::{Codec, Wire, dialect::Mirror};
    ///
    /// #[derive(Wire)]
    /// #[wire(framed)]
    /// enum ToClient {
    ///     #[wire(id = Mirror::id("Score"))]
    ///     Score(u8),
    /// }
    ///
    /// assert_eq!(Codec::<Mirror>::new().to_vec(&ToClient::Score(9))?, [3, 0xDE, 0x75, 9]);
    /// # Ok::<(), wire_core::Error>(())
    /// ```
    pub const fn id(full_name: &str) -> u16 {
        // Mirror takes only the low byte of each unit.
        let hash = fnv_1a(full_name, 0x811C_9DC5, 0x0100_0193, 0xFF) as u32;
        ((hash >> 16) ^ hash) as u16
    }
}

impl LiteNetLib {
    /// The id that `NetPacketProcessor` gives the C# type whose `ToString()` is this name. A nested
    /// type is `Game.Outer+Inner`.
    ///
    /// ```
    /// use wire_core::{Codec, Wire, dialect::LiteNetLib};
    ///
    /// #[derive(Wire)]
    /// #[wire(tag = u64)]
    /// enum Packet {
    ///     #[wire(id = LiteNetLib::id("Game.Score"))]
    ///     Score(u8),
    /// }
    ///
    /// let bytes = Codec::<LiteNetLib>::new().to_vec(&Packet::Score(9))?;
    /// assert_eq!(bytes[..8], LiteNetLib::id("Game.Score").to_le_bytes());
    /// # Ok::<(), wire_core::Error>(())
    /// ```
    pub const fn id(type_name: &str) -> u64 {
        fnv_1a(type_name, 0xCBF2_9CE4_8422_2325, 0x0100_0000_01B3, 0xFFFF)
    }
}

/// Hashes the bits in `mask` of each UTF-16 unit. The low half of the result is the hash of 32 bits.
const fn fnv_1a(name: &str, mut hash: u64, prime: u64, mask: u16) -> u64 {
    let mut rest = name.as_bytes();
    while !rest.is_empty() {
        let (character, mut buffer, mut at) = (first_char(rest), [0; 2], 0);
        let units = character.encode_utf16(&mut buffer);
        while at < units.len() {
            hash = (hash ^ (units[at] & mask) as u64).wrapping_mul(prime);
            at += 1;
        }
        rest = rest.split_at(character.len_utf8()).1;
    }
    hash
}

/// A constant cannot call `str::chars`.
const fn first_char(utf8: &[u8]) -> char {
    let size = utf8[0].leading_ones() as usize;
    let (mut code, mut at) = ((utf8[0] & (0x7F >> size)) as u32, 1);
    while at < size {
        (code, at) = ((code << 6) | (utf8[at] & 0x3F) as u32, at + 1);
    }
    char::from_u32(code).expect("a `str` is valid UTF-8")
}
