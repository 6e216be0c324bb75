//! What the length in a header can have beside its role: a constant, and `keep_alive`.

use super::Field;
use super::key::{Key, RustNames, first_fault};
use super::site::{Site, Types};
use crate::describe::{Covers, HeaderRole};
use serde::{Deserialize, Serialize};

/// The `N` of `frame_length = body + N`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Offset(i32);

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct KeepAlive(bool);

impl Field {
    /// `frame_length`, and perhaps `keep_alive`
    pub fn with_frame_length(self, covers: Covers, offset: i32, has_keep_alive: bool) -> Self {
        Self {
            role: Some(HeaderRole::Length(covers)),
            length_offset: Offset(offset).unless_idle(),
            keep_alive: KeepAlive(has_keep_alive).unless_idle(),
            ..self
        }
    }

    pub(crate) fn length_offset(&self) -> i32 {
        self.length_offset.map_or(0, |offset| offset.0)
    }

    fn is_frame_length(&self) -> bool {
        matches!(self.role, Some(HeaderRole::Length(_)))
    }
}

impl Offset {
    /// As it follows the word for what the length counts.
    pub(super) fn term(self) -> String {
        format!("{} {}", if self.0 < 0 { '-' } else { '+' }, self.0.unsigned_abs())
    }
}

impl Key for Offset {
    fn unless_idle(self) -> Option<Self> {
        (self.0 != 0).then_some(self)
    }

    fn fault(&self, site: Site<'_, '_>, _: &Types) -> Option<&'static str> {
        first_fault([
            (
                !site.field().is_frame_length(),
                "is no frame's length, so it can have no `length_offset`",
            ),
            (self.0 == i32::MIN, "has a `length_offset` that is too low"),
        ])
    }

    fn layout(&self) -> Option<String> {
        Some(self.term())
    }

    /// It is part of `frame_length`.
    fn spell(&self, _: &Field, _: &dyn RustNames) -> Option<String> {
        None
    }
}

impl Key for KeepAlive {
    fn unless_idle(self) -> Option<Self> {
        self.0.then_some(self)
    }

    fn fault(&self, site: Site<'_, '_>, _: &Types) -> Option<&'static str> {
        let field = site.field();
        let is_alone = field.magic.is_none() && field.bits.is_none() && field.pad.is_none();
        let is_first = core::ptr::eq(field, &site.list.fields[0]);
        first_fault([
            (!field.is_frame_length(), "is no frame's length, so it can have no `keep_alive`"),
            (
                !(is_first && is_alone),
                "has `keep_alive`, so it must come first, with no `magic`, `bits` or `pad`",
            ),
        ])
    }

    fn layout(&self) -> Option<String> {
        Some("0 as a keep-alive".into())
    }

    fn spell(&self, _: &Field, _: &dyn RustNames) -> Option<String> {
        Some("keep_alive".into())
    }
}
