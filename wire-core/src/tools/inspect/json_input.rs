//! JSON that is parsed a level at a time. A number stays text until its type is known, which keeps
//! all its digits. Lists and objects are never collected, since a line can be far above any limit.

use super::to_json::{PLAIN_NAN_32, PLAIN_NAN_64};
use super::visible;
use crate::describe::{IntType, Type};
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Deserializer;
use serde_json::value::RawValue;
use std::iter::from_fn;

/// The most that JSON spends on one character that may be sent as one byte: `\u0041`.
const LONGEST_ESCAPE: usize = 6;
/// Far above any name, character or GUID.
const LONGEST_WORD: usize = 1 << 16;

#[derive(Clone, Copy, Deserialize)]
#[serde(transparent)]
pub(super) struct Raw<'a>(#[serde(borrow)] &'a RawValue);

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

    /// A value that is short if it is right: a bool, a character, a name or a GUID.
    pub(super) fn word<T: Deserialize<'a>>(self, expected: &str) -> Result<T, String> {
        let word = Some(self.0.get()).filter(|text| text.len() <= LONGEST_WORD);
        word.and_then(|text| serde_json::from_str(text).ok()).ok_or_else(|| self.is_not(expected))
    }

    /// A string. It is not copied if it cannot fit `max_size` bytes in any encoding.
    pub(super) fn text(self, max_size: usize) -> Result<String, String> {
        let text = self.0.get();
        if text.starts_with('"') && (text.len() - 2) / LONGEST_ESCAPE > max_size {
            return Err(format!(
                "frame too large: this text alone is over the {max_size} bytes allowed"
            ));
        }
        serde_json::from_str(text).map_err(|_| self.is_not("a string"))
    }

    /// An array's length and its items.
    pub(super) fn items(
        self,
        expected: &str,
    ) -> Result<(usize, impl Iterator<Item = Self>), String> {
        let array = Some(self.0.get()).filter(|text| text.starts_with('['));
        // These items have no size, so the vector only counts them.
        let counted = array.and_then(|text| serde_json::from_str::<Vec<IgnoredAny>>(text).ok());
        Ok((counted.ok_or_else(|| self.is_not(expected))?.len(), self.children()))
    }

    /// The items of an array that has just `count`.
    pub(super) fn exactly(self, count: usize) -> Option<Vec<Self>> {
        let items = self.0.get().starts_with('[').then(|| self.children().take(count + 1))?;
        Some(items.collect::<Vec<_>>()).filter(|items| items.len() == count)
    }

    /// An object's members in order, with any repeats.
    pub(super) fn members(self) -> Option<impl Iterator<Item = Result<(String, Self), String>>> {
        let mut children = self.0.get().starts_with('{').then(|| self.children())?;
        Some(from_fn(move || {
            let (name, value) = (children.next()?, children.next()?);
            Some(name.word("a name").map(|name| (name, value)))
        }))
    }

    /// The members of an object that has just `N`.
    pub(super) fn only_members<const N: usize>(self) -> Option<[(String, Self); N]> {
        self.members()?.take(N + 1).collect::<Result<Vec<_>, _>>().ok()?.try_into().ok()
    }

    /// The items of an array, or the names and values of an object in turn.
    fn children(self) -> impl Iterator<Item = Self> {
        let mut rest = self.0.get();
        from_fn(move || {
            // The text is valid JSON, so a bracket, comma or colon comes before each child.
            rest = rest.trim_start().get(1..)?.trim_start();
            if matches!(rest, "" | "]" | "}") {
                return None;
            }
            let child = Self::deserialize(&mut Deserializer::from_str(rest)).expect("it is valid");
            rest = &rest[child.0.get().len()..];
            Some(child)
        })
    }

    pub(super) fn is_null(self) -> bool {
        self.0.get() == "null"
    }

    /// Whether it is the `None` of `ty`, or of an option inside that option.
    pub(super) fn is_none_of(self, ty: &Type) -> bool {
        let Type::Option { item, .. } = ty.unboxed() else { return false };
        self.is_null()
            || item.is_option() && self.exactly(1).is_some_and(|inner| inner[0].is_none_of(item))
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
