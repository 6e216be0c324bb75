//! Starts each read under the limits, and turns its failure into an [`Error`].

use crate::error::{Record, Slot};
use crate::{Depth, Error, Failed, Mark, Reader, Result};
use core::any::type_name;

// Generated C# and C++ get these too.
pub(crate) const DEFAULT_DEPTH: usize = 128;
pub(crate) const DEFAULT_MEMORY: usize = 64 << 20;
pub(crate) const DEFAULT_MEMORY_PER_BYTE: usize = 32;
pub(crate) const DEFAULT_MAX_FRAME: usize = 1 << 20;
/// How often the bytes of a largest frame with no length may be read before it is whole.
pub(crate) const REREADS: usize = 128;

#[derive(Clone, Copy)]
pub(crate) struct Limits {
    pub(crate) depth: Depth,
    pub(crate) memory: Option<usize>,
}

impl Limits {
    pub(crate) const DEFAULT: Self = Self { depth: Depth(DEFAULT_DEPTH), memory: None };

    /// Runs `read` on `input` from `position`, and reports a failure as one in a `T`.
    ///
    /// A read that `is_cheap_to_repeat` keeps no record, which would take as long again, and is repeated if
    /// it fails.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn read<'de, T, R>(
        self,
        input: &'de [u8],
        position: usize,
        is_cheap_to_repeat: bool,
        mut read: impl FnMut(&mut Reader<'de, '_>) -> Result<R, Failed>,
    ) -> Result<R> {
        let record = Record::default();
        let slot = if is_cheap_to_repeat { Slot::NOWHERE } else { record.slot() };
        match read(&mut self.reader(input, position, slot)) {
            Ok(value) => {
                record.discard();
                Ok(value)
            }
            Err(_) if is_cheap_to_repeat => {
                Err(self.explain(type_name::<T>(), input, position, &mut move |reader| {
                    read(reader).is_ok()
                }))
            }
            Err(_) => Err(record.error(type_name::<T>(), Mark::start_of(input), self.depth)),
        }
    }

    #[cold]
    fn explain<'de>(
        self,
        type_name: &'static str,
        input: &'de [u8],
        position: usize,
        read: &mut dyn FnMut(&mut Reader<'de, '_>) -> bool,
    ) -> Error {
        let record = Record::default();
        read(&mut self.reader(input, position, record.slot()));
        record.error(type_name, Mark::start_of(input), self.depth)
    }

    #[inline]
    fn reader<'de, 'a>(self, input: &'de [u8], position: usize, slot: Slot<'a>) -> Reader<'de, 'a> {
        let unread = &input[position..];
        let default =
            unread.len().saturating_mul(DEFAULT_MEMORY_PER_BYTE).saturating_add(DEFAULT_MEMORY);
        // Nothing larger can be allocated, and asking for it would panic.
        let memory = self.memory.unwrap_or(default).min(isize::MAX as usize);
        Reader::new(unread, self.depth, memory, slot)
    }
}
