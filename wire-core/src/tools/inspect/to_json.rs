//! A value as one line of JSON.

use super::{Event, Group, Input, Leaf, Outcome, PathStep, Sink, Target, visible};
use crate::ErrorKind;
use std::fmt::{self, Write};
use std::ops::Range;

/// The NaNs that are called just `NaN`. Any other is spelled with its bits, so that they survive.
pub(super) const PLAIN_NAN_32: u64 = 0x7FC0_0000;
pub(super) const PLAIN_NAN_64: u64 = 0x7FF8 << 48;

#[derive(Default)]
pub(crate) struct Json(pub(crate) String);

impl Target<'_> {
    /// The value that is all of `bytes`, or the kind and offset of its error, as `from_slice` has them.
    pub fn decode(&self, bytes: &[u8]) -> Result<String, (ErrorKind, usize)> {
        let mut json = Json::default();
        match self.read(Input::new(bytes, true, usize::MAX), &mut json) {
            Outcome::Read { size, .. } if size < bytes.len() => {
                Err((ErrorKind::TrailingBytes, size))
            }
            Outcome::Read { .. } => Ok(json.0),
            Outcome::Failed(failure, _) => Err((failure.cause.kind(), failure.bytes.start)),
            Outcome::Starved(_) => unreachable!("the input is complete"),
        }
    }
}

impl Sink for Json {
    fn event(&mut self, _: &[PathStep<'_>], _: Range<usize>, event: Event<'_>) {
        let is_object = |group| matches!(group, Group::Struct(_) | Group::Members);
        let text = &mut self.0;
        if matches!(event, Event::Enter(_)) && !text.ends_with(['{', '[']) {
            text.push(',');
        }
        let written = match event {
            Event::Enter(PathStep::Field(name) | PathStep::Variant(name)) => {
                write!(text, "{}:", Leaf::Name(name))
            }
            Event::Leaf(scalar) => write!(text, "{scalar}"),
            Event::Open(group) => text.write_char(if is_object(group) { '{' } else { '[' }),
            Event::Close(group) => text.write_char(if is_object(group) { '}' } else { ']' }),
            Event::Enter(_) | Event::Aside(_) => Ok(()),
        };
        written.expect("a string takes any text");
    }
}

/// As JSON.
impl fmt::Display for Leaf<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Signed(number) => number.fmt(f),
            Self::Unsigned(number) => number.fmt(f),
            Self::F32(number) if number.is_nan() => nan(f, number.to_bits().into(), PLAIN_NAN_32),
            Self::F64(number) if number.is_nan() => nan(f, number.to_bits(), PLAIN_NAN_64),
            Self::F32(f32::INFINITY) | Self::F64(f64::INFINITY) => f.write_str("\"Infinity\""),
            Self::F32(f32::NEG_INFINITY) | Self::F64(f64::NEG_INFINITY) => {
                f.write_str("\"-Infinity\"")
            }
            Self::F32(number) => write!(f, "{number:?}"),
            Self::F64(number) => write!(f, "{number:?}"),
            Self::Bool(flag) => flag.fmt(f),
            Self::Text(text) | Self::Name(text) => {
                f.write_str(&visible(&serde_json::to_string(text).map_err(|_| fmt::Error)?))
            }
            Self::Guid(guid) => write!(f, "\"{guid}\""),
            Self::Bytes(bytes) => {
                f.write_str(&serde_json::to_string(bytes).map_err(|_| fmt::Error)?)
            }
            Self::None => f.write_str("null"),
        }
    }
}

fn nan(f: &mut fmt::Formatter<'_>, bits: u64, plain: u64) -> fmt::Result {
    if bits == plain { f.write_str("\"NaN\"") } else { write!(f, "\"NaN(0x{bits:x})\"") }
}
