//! The limit on a frame's size, and the error that names the frame.

use super::Message;
use crate::derive_support::framed::Known;
use crate::dialect::Dialect;
use crate::error::{Cause, Direction, Id};
use crate::{Error, Result};

/// What an error needs to name a frame's message.
#[derive(Clone, Copy)]
pub(super) struct Label {
    type_name: &'static str,
    known: &'static [Known],
    id: Id,
}

impl Label {
    #[inline]
    pub(super) fn of<M: Message, D: Dialect>(id: i64) -> Self {
        let id = M::__number::<D>(id).into();
        Self { type_name: core::any::type_name::<M>(), known: M::__KNOWN, id }
    }

    #[inline]
    pub(super) fn check(self, direction: Direction, size: usize, allowed: usize) -> Result<()> {
        // A copy, or the label would be stored in memory for every frame.
        let Self { type_name, known, id } = self;
        if size > allowed {
            Err(Self { type_name, known, id }.too_large(direction, size, allowed))
        } else {
            Ok(())
        }
    }

    #[cold]
    fn too_large(self, direction: Direction, size: usize, allowed: usize) -> Error {
        let error = |unnamed_id: Option<Id>| {
            let cause = Cause::OverStreamLimit { direction, unnamed_id, size, allowed };
            Error::new(self.type_name, cause, 0)
        };
        match self.known.iter().find(|message| message.id == self.id.number() as i64) {
            Some(Known { name: "", .. }) => error(None),
            Some(message) => error(None).in_variant(message.name),
            None => error(Some(self.id)),
        }
    }
}
