//! Seeded values and damage.

use fastrand::Rng;

/// Text of any script, with no NUL, and of lengths on both sides of the fast paths' limits.
pub fn text(rng: &mut Rng) -> String {
    let scripts =
        [' '..='~', '\u{80}'..='\u{7FF}', '\u{800}'..='\u{FFFF}', '\u{10000}'..='\u{10FFFF}'];
    let (scripts_used, longest) = (rng.usize(1..=4), [3, 20, 90][rng.usize(..3)]);
    let length = rng.usize(..=longest);
    let mut character = || {
        let script = scripts[rng.usize(..scripts_used)].clone();
        rng.char(script)
    };
    (0..length).map(|_| character()).collect()
}

pub fn several<T, C: FromIterator<T>>(rng: &mut Rng, mut item: impl FnMut(&mut Rng) -> T) -> C {
    (0..rng.usize(..4)).map(|_| item(rng)).collect()
}

/// Overwrites, inserts or removes a few bytes.
pub fn damage(rng: &mut Rng, bytes: &mut Vec<u8>) {
    for _ in 0..rng.usize(1..4) {
        let at = rng.usize(..=bytes.len());
        let byte = [0, 1, 2, 0x7F, 0x80, 0xD8, 0xFF, rng.u8(..)][rng.usize(..8)];
        match rng.usize(..8) {
            0 => bytes.insert(at, byte),
            _ if at == bytes.len() => {}
            1 => drop(bytes.remove(at)),
            2 => bytes.truncate(at),
            _ => bytes[at] = byte,
        }
    }
}
