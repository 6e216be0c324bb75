//! A field as the readers and writers of a schema see it: with none of its keys.

use super::{Covers, Flag, IntType, Scalar, Type};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy)]
pub(crate) struct FieldAt<'a> {
    /// Its position in its struct or variant.
    pub(crate) at: usize,
    pub(crate) name: &'a str,
    pub(crate) ty: &'a Type,
    /// Set for the id and the length of a header.
    pub(crate) role: Option<HeaderRole>,
}

/// A field of a header that is filled in for each frame.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum HeaderRole {
    Id,
    Length(#[serde(with = "SavedCovers")] Covers),
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Covers", rename_all = "snake_case")]
enum SavedCovers {
    Body,
    Rest,
    Frame,
}

impl<'a> FieldAt<'a> {
    /// Whether it is an option with no flag, whose steps lie inside an [`If`](super::Action::If).
    pub(crate) fn is_conditional(self) -> bool {
        matches!(self.ty, Type::Option { flag: Flag::When, .. })
    }

    /// What its value travels as: for a conditional field, the type inside the option.
    pub(crate) fn value_type(self) -> &'a Type {
        if self.is_conditional() { &self.ty.parts()[0] } else { self.ty }
    }

    pub(crate) fn is_optional(self) -> bool {
        matches!(self.ty, Type::Option { .. })
    }

    /// Its type, or the one inside its option.
    pub(crate) fn held(self) -> &'a Type {
        if self.is_optional() { &self.ty.parts()[0] } else { self.ty }
    }

    pub(crate) fn is_bool(self) -> bool {
        matches!(self.held(), Type::Scalar(Scalar::Bool(_)))
    }

    pub(crate) fn is_signed(self) -> bool {
        matches!(self.held(), Type::Scalar(Scalar::Int(int)) if int.ty.is_signed)
    }

    /// Whether it has values that no `i64` holds.
    pub(crate) fn is_u64(self) -> bool {
        matches!(self.held(), Type::Scalar(Scalar::Int(int)) if int.ty == IntType::unsigned(8))
    }
}
