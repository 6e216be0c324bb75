//! Reads a whole frame, datagram or value of the type that the user chose.

use super::{Input, Reader, Result};
use crate::tools::inspect::target::Root;
use crate::tools::inspect::{Aside, Event, Failure, Group, Sink, Target};
use crate::tools::schema::NamedEnum;

pub(crate) enum Outcome {
    /// There is no verdict until the input has this many bytes, or is complete.
    Starved(usize),
    Read {
        size: usize,
        skipped: usize,
    },
    /// With the size of its frame, if a stream can go on after that.
    Failed(Failure, Option<usize>),
}

impl<'a> Input<'a> {
    /// All of the body of the message `id`, which has come in a datagram.
    pub(crate) fn body(bytes: &'a [u8], id: i64) -> Self {
        Self { bytes, is_complete: true, max_size: usize::MAX, id: Some(id) }
    }

    /// All of a value that is not a frame, so that bytes after it are an error.
    pub(crate) fn datagram(bytes: &'a [u8]) -> Self {
        Self::body(bytes, 0)
    }
}

impl Target<'_> {
    /// Reads one value from the start of `input`.
    pub(crate) fn read(&self, input: Input<'_>, sink: &mut dyn Sink) -> Outcome {
        let mut reader = Reader::new(self, input, sink);
        // A halt leaves its reason in the reader.
        let _ = reader.root();
        if reader.starved.is_none() && reader.position > input.max_size {
            reader.too_large(0, reader.position);
        }
        match (reader.starved, reader.verdict.failure) {
            (Some(needed), _) => Outcome::Starved(needed),
            (None, Some(failure)) => Outcome::Failed(failure, reader.outer_frame_end),
            (None, None) => Outcome::Read { size: reader.position, skipped: reader.skipped },
        }
    }
}

impl<'a> Reader<'a, '_> {
    pub(super) fn root(&mut self) -> Result {
        let target = self.target;
        self.outer_frame_end = self.input.id.map(|_| self.input.bytes.len());
        if let (Some(id), Some((of, _))) = (self.input.id, target.frames) {
            return self.body(of, id.into());
        }
        let is_extensible = match target.root {
            Root::Type(name) => self.named(name).map(|()| false)?,
            Root::Body(message) => {
                self.fields(Group::Struct(target.name()), None, &message.fields)?;
                message.extensible
            }
        };
        self.input.id.map_or(Ok(()), |_| self.finish(self.input.bytes.len(), is_extensible))
    }

    /// Reads the whole input as the body of the message `id`.
    fn body(&mut self, of: NamedEnum<'a>, id: i128) -> Result {
        self.emit(0, Event::Aside(Aside::Id(id, self.find(of, id).map(|(name, _)| name))));
        let (name, case) = self.message(of, id, 0)?;
        self.group(Group::Members, |this| this.variant(name, case, id, true))?;
        self.finish_message(self.input.bytes.len(), name, case)
    }
}
