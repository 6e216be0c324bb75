//! JSON that is parsed a level at a time. A number stays text until its type is known, which keeps
//! all its digits.

use super::to_json::{PLAIN_NAN_32, PLAIN_NAN_64};
use super::visible;
use crate::describe::{IntType, Type};
use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;
use std::fmt;

#[derive(Clone, Copy, Deserialize)]
#[serde(transparent)]
pub(super) struct Raw<'a>(#[serde(borrow)] &'a RawValue);

/// An object's members in order, with any repeats.
pub(super) struct Members<'a>(pub(super) Vec<(String, Raw<'a>)>);

impl<'a> Raw<'a> {
    pub(super) fn parse(line: &'a str) -> Result<Self, String> {
        serde_json::from_str(line).map_err(|error| {
            let advice = if error.is_eof() { "; each value must be on one line" } else { "" };
            format!(
                "invalid JSON: {}{advice}",
                error.to_string().replace(" at line 1 column", " at column")
            )
        })
    }

    pub(super) fn get<T: Deserialize<'a>>(self, expected: &str) -> Result<T, String> {
        serde_json::from_str(self.0.get()).map_err(|_| self.is_not(expected))
    }

    pub(super) fn is_null(self) -> bool {
        self.0.get() == "null"
    }

    /// Whether it is the `None` of `ty`, or of an option inside that option.
    pub(super) fn is_none_of(self, ty: &Type) -> bool {
        let Type::Option { item, .. } = ty.unboxed() else { return false };
        self.is_null()
            || item.is_option()
                && self.get::<[Self; 1]>("").is_ok_and(|[inner]| inner.is_none_of(item))
    }

    pub(super) fn is_not(self, expected: &str) -> String {
        const MOST: usize = 60;
        let (text, found) = (self.0.get(), self.0.get().chars().take(MOST).collect::<String>());
        let more = if found.len() < text.len() { "..." } else { "" };
        format!("expected {expected}, found {}{more}", visible(&found))
    }

    /// The bits of an integer. It may be in quotes, as JavaScript needs for 64 bits.
    pub(super) fn int(self, ty: IntType) -> Result<u128, String> {
        let (text, unused) = (self.0.get().trim_matches('"'), 128 - 8 * ty.size);
        let (min, max) = match ty.is_signed {
            true => (i128::MIN >> unused, (i128::MAX >> unused) as u128),
            false => (0, u128::MAX >> unused),
        };
        let positive = text.parse::<u128>().ok().filter(|&value| value <= max);
        let negative = || text.parse::<i128>().ok().filter(|value| (min..=0).contains(value));
        let bits = positive.or_else(|| negative().map(|value| value as u128));
        bits.ok_or_else(|| {
            self.is_not(&format!("an integer in the range of {ty} ({min} to {max})"))
        })
    }

    /// The bits of a float of `size` bytes.
    pub(super) fn float(self, size: usize) -> Result<u128, String> {
        let expected =
            || format!("a number in the range of f{}, \"NaN\" or \"Infinity\"", 8 * size);
        let bits = float(self.0.get().trim_matches('"'), size == 4);
        bits.map(u128::from).ok_or_else(|| self.is_not(&expected()))
    }
}

fn float(text: &str, is_single: bool) -> Option<u64> {
    let value = |bits: u64| match is_single {
        true => u32::try_from(bits).ok().map(|bits| f32::from_bits(bits).into()),
        false => Some(f64::from_bits(bits)),
    };
    if let Some(digits) = text.strip_prefix("NaN(0x").and_then(|rest| rest.strip_suffix(')')) {
        return u64::from_str_radix(digits, 16)
            .ok()
            .filter(|&bits| value(bits).is_some_and(f64::is_nan));
    }
    if text.eq_ignore_ascii_case("NaN") {
        return Some(if is_single { PLAIN_NAN_32 } else { PLAIN_NAN_64 });
    }
    let bits = match is_single {
        true => text.parse::<f32>().ok()?.to_bits().into(),
        false => text.parse::<f64>().ok()?.to_bits(),
    };
    // Digits that round to infinity are out of range.
    let is_word = !text.contains(|character: char| character.is_ascii_digit());
    (is_word || value(bits)?.is_finite()).then_some(bits)
}

impl<'de> Deserialize<'de> for Members<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Members<'de> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut members: A) -> Result<Self, A::Error> {
        while let Some(member) = members.next_entry()? {
            self.0.push(member);
        }
        Ok(self)
    }
}
