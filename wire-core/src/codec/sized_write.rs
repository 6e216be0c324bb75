//! A write is first tried in the room that is there, without sizing the value or recording errors.
//! If that fails, this sizes the value and writes it again. It is not generic, so that it is compiled
//! only once.

use crate::dialect::{BaseData, Context};
use crate::error::{Cause, Record, Slot};
use crate::{Depth, Encode, Error, ErrorKind, Failed, Mark, Result, Writer};
use alloc::vec::Vec;

pub(crate) struct SizedWrite<'a> {
    pub(crate) type_name: &'static str,
    pub(crate) size: usize,
    pub(crate) depth: Depth,
    pub(crate) write: &'a dyn Fn(&mut Writer<'_>) -> Result<(), Failed>,
}

impl SizedWrite<'_> {
    pub(crate) fn to_vec(&self) -> Result<Vec<u8>> {
        let mut output = Vec::new();
        self.append_to(&mut output).map(|_| output)
    }

    pub(crate) fn append_to(&self, output: &mut Vec<u8>) -> Result<usize> {
        if output.try_reserve(self.size).is_err() {
            return Err(Error::new(self.type_name, Cause::Unallocatable { size: self.size }, 0));
        }
        let (origin, record) = (Mark::start_of(output.spare_capacity_mut()), Record::default());
        record
            .explain_write(|slot| Writer::append::<Self, BaseData>(self, output, self.depth, slot))
            .map_err(|_| record.error(self.type_name, origin, self.depth))
    }

    pub(crate) fn to_slice(&self, output: &mut [u8]) -> Result<usize> {
        let record = Record::default();
        let write =
            |slot: Slot<'_>| Writer::overwrite::<Self, BaseData>(self, output, self.depth, slot);
        record.explain_write(write).map_err(|_| {
            let error = record.error(self.type_name, Mark::start_of(output), self.depth);
            let (needed, room) = (self.size, output.len());
            if error.kind() == ErrorKind::SizeMismatch && needed > room {
                return error.with_cause(Cause::BufferTooSmall { needed, room });
            }
            error
        })
    }
}

/// `write` has its own dialect, so `C` is not used.
impl Encode for SizedWrite<'_> {
    fn wire_size<C: Context>(&self, _: Depth) -> usize {
        self.size
    }

    fn encode<C: Context>(&self, writer: &mut Writer<'_>) -> Result<(), Failed> {
        (self.write)(writer)
    }
}
