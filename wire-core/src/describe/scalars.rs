//! The types that have no other type inside them.

use super::{Char, Encoding, Int, IntForm, IntType, Length};
use crate::dialect::context::End;
use crate::dialect::{Endian, Format, GuidOrder, Scale};
use alloc::string::String;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Scalar {
    Int(Int),
    Float(Float),
    Bool(Int),
    /// A bool of one bit, as the item of a list or array that has a prefix.
    Bit,
    Char(Char),
    /// The order has the byte order applied: `Unreal` is little-endian.
    Guid(GuidOrder),
    /// A hand-written impl, by its Rust name. Every tool refuses a schema that has one.
    Opaque(String),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Float {
    pub(crate) size: usize,
    pub(crate) form: FloatForm,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum FloatForm {
    Ieee(Endian),
    Scaled(Scale),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Text {
    pub(crate) encoding: Encoding,
    pub(crate) length: Length,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) max: Option<usize>,
    /// Whether a read puts U+FFFD in place of invalid text.
    #[serde(default, skip_serializing_if = "core::ops::Not::not")]
    pub(crate) lossy: bool,
}

impl Int {
    /// Its byte order, if that makes a difference.
    pub(crate) fn endian(self) -> Option<Endian> {
        match self.form {
            IntForm::Fixed(endian) => (self.ty.size > 1).then_some(endian),
            IntForm::Var | IntForm::ZigZag | IntForm::Mirror => None,
        }
    }
}

impl Float {
    pub(crate) fn of(format: Format, size: usize) -> Self {
        let form = format.scale().map_or(FloatForm::Ieee(format.float_endian), FloatForm::Scaled);
        Self { size, form }
    }

    pub(crate) fn is_scaled(self) -> bool {
        matches!(self.form, FloatForm::Scaled(_))
    }

    /// The integer that has the same bytes.
    pub(crate) fn bits(self) -> Int {
        match self.form {
            FloatForm::Ieee(endian) => Int::fixed(IntType::unsigned(self.size), endian),
            FloatForm::Scaled(scale) => scale.int,
        }
    }
}

impl Text {
    pub(crate) fn of(format: Format, end: End, max: Option<usize>) -> Self {
        Self {
            encoding: format.encoding(),
            length: format.length_with(end),
            max,
            lossy: format.replaces_text(),
        }
    }

    /// The bytes of the NUL that ends it, if one does.
    pub(crate) fn terminator_size(self) -> usize {
        self.length.terminator_size(self.encoding)
    }
}
