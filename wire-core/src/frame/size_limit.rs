//! The limit on a frame's size, and the error that names the frame.

use super::Message;
use crate::derive_support::framed::Names;
use crate::error::{Cause, Direction};
use crate::{Error, Result};

/// What an error needs to name a frame's message.
#[derive(Clone, Copy)]
pub(super) struct Label {
    type_name: &'static str,
    names: Names,
    id: i64,
}

impl Label {
    #[inline]
    pub(super) fn of<M: Message>(id: i64) -> Self {
        Self { type_name: core::any::type_name::<M>(), names: M::__NAMES, id }
    }

    #[inline]
    pub(super) fn check(self, direction: Direction, size: usize, allowed: usize) -> Result<()> {
        if size > allowed { Err(self.too_large(direction, size, allowed)) } else { Ok(()) }
    }

    #[cold]
    fn too_large(self, direction: Direction, size: usize, allowed: usize) -> Error {
        let error = |unnamed_id: Option<i64>| {
            let cause = Cause::OverStreamLimit { direction, unnamed_id, size, allowed };
            Error::new(self.type_name, cause, 0)
        };
        match self.names.iter().find(|(id, _)| *id == self.id) {
            Some((_, name)) => error(None).in_variant(name),
            None => error(Some(self.id)),
        }
    }
}
