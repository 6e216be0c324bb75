//! The integers whose size depends on their value. Each value has a *code*, which is unsigned.
//!
//! A `u64` comes and goes as the `i64` that has its bits.

use crate::dialect::{Int, IntForm};

const MORE: u8 = 0x80;

/// The greatest code that Mirror writes as one, two and three bytes.
const MIRROR_ONE: u64 = 240;
const MIRROR_TWO: u64 = 2287;
const MIRROR_THREE: u64 = 67823;
/// The first byte of Mirror's form of three bytes. Each higher one says that a byte more follows.
const MIRROR_MARK: u8 = 249;

pub(crate) enum Fault {
    /// The input has fewer bytes than these.
    Ended { needed: usize },
    /// It has more bytes or bits than its type allows.
    Overlong,
}

#[inline]
const fn moves_sign(int: Int) -> bool {
    int.ty.is_signed && !matches!(int.form, IntForm::Var)
}

#[inline]
const fn unused_bits(int: Int) -> usize {
    64 - 8 * int.ty.size
}

#[inline]
const fn code_of(int: Int, value: i64) -> u64 {
    let bits = if moves_sign(int) { value << 1 ^ value >> 63 } else { value };
    bits as u64 & u64::MAX >> unused_bits(int)
}

#[inline]
const fn value_of(int: Int, code: u64) -> i64 {
    match (moves_sign(int), int.ty.is_signed) {
        (true, _) => (code >> 1) as i64 ^ -(code as i64 & 1),
        (false, true) => (code << unused_bits(int)) as i64 >> unused_bits(int),
        (false, false) => code as i64,
    }
}

#[inline]
pub(crate) const fn size(int: Int, value: i64) -> usize {
    let code = code_of(int, value);
    let highest_bit = (code | 1).ilog2() as usize;
    match int.form {
        IntForm::Mirror if code <= MIRROR_ONE => 1,
        IntForm::Mirror if code <= MIRROR_TWO => 2,
        IntForm::Mirror if code <= MIRROR_THREE => 3,
        IntForm::Mirror => highest_bit / 8 + 2,
        // `highest_bit / 7 + 1`, without a division.
        _ => (9 * highest_bit + 73) / 64,
    }
}

/// Gives the bytes of `value` to `put`, in one or more pieces.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn write<E>(
    int: Int,
    value: i64,
    mut put: impl FnMut(&[u8]) -> Result<(), E>,
) -> Result<(), E> {
    let mut code = code_of(int, value);
    if int.form != IntForm::Mirror {
        while code >= MORE.into() {
            put(&[code as u8 | MORE])?;
            code >>= 7;
        }
        return put(&[code as u8]);
    }
    match size(int, value) {
        1 => put(&[code as u8]),
        2 => put(&((code - MIRROR_ONE + ((MIRROR_ONE + 1) << 8)) as u16).to_be_bytes()),
        3 => {
            let [high, low] = ((code - MIRROR_TWO - 1) as u16).to_be_bytes();
            put(&[MIRROR_MARK, high, low])
        }
        size => {
            put(&[MIRROR_MARK + (size as u8 - 3)])?;
            code.to_le_bytes()[..size - 1].iter().try_for_each(|&byte| put(&[byte]))
        }
    }
}

/// The value that `input` starts with, and the input after it.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn read(int: Int, input: &[u8]) -> Result<(i64, &[u8]), Fault> {
    let (code, rest) = match int.form {
        IntForm::Mirror => read_mirror(input)?,
        _ => read_leb128(8 * int.ty.size, input)?,
    };
    if code > u64::MAX >> unused_bits(int) {
        return Err(Fault::Overlong);
    }
    Ok((value_of(int, code), rest))
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn read_leb128(bits: usize, input: &[u8]) -> Result<(u64, &[u8]), Fault> {
    let (last, mut code) = (bits / 7, 0);
    for at in 0..=last {
        let Some(&byte) = input.get(at) else { return Err(Fault::Ended { needed: at + 1 }) };
        if at == last && byte >> (bits % 7) != 0 {
            break;
        }
        code |= u64::from(byte & !MORE) << (7 * at);
        if byte < MORE {
            return Ok((code, &input[at + 1..]));
        }
    }
    Err(Fault::Overlong)
}

#[inline]
fn read_mirror(input: &[u8]) -> Result<(u64, &[u8]), Fault> {
    let Some((&first, rest)) = input.split_first() else { return Err(Fault::Ended { needed: 1 }) };
    if u64::from(first) <= MIRROR_ONE {
        return Ok((first.into(), rest));
    }
    let more = first.checked_sub(MIRROR_MARK).map_or(1, |extra| 2 + usize::from(extra));
    let (bytes, rest) = rest.split_at_checked(more).ok_or(Fault::Ended { needed: 1 + more })?;
    let code = match *bytes {
        [low] => MIRROR_ONE + ((u64::from(first) - MIRROR_ONE - 1) << 8) + u64::from(low),
        [high, low] => MIRROR_TWO + 1 + u64::from(u16::from_be_bytes([high, low])),
        _ => bytes.iter().rfold(0, |code, &byte| code << 8 | u64::from(byte)),
    };
    Ok((code, rest))
}
