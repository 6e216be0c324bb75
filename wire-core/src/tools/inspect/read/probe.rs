//! Questions about bytes that may not be a frame at all.

use super::named::Case;
use super::{Input, Reader};
use crate::ErrorKind;
use crate::describe::KEEP_ALIVE_ID;
use crate::tools::inspect::{Failure, Target};

/// What the header at the start of some bytes says.
pub(crate) enum Opening<'a> {
    /// There is no verdict until the input has this many bytes.
    Starved(usize),
    Wrong(Failure),
    Found {
        name: &'a str,
        /// Whether its id has a variant of its own.
        is_known: bool,
        is_keep_alive: bool,
        /// That of the whole frame, if the header has a length.
        size: Option<usize>,
    },
}

/// How well some bytes fit the fields of a frame.
pub(crate) enum Fit {
    /// A frame of this size has no fault, and no bytes after its last field.
    Exact(usize),
    /// The bytes end too early, but are right as far as they go.
    Unfinished,
    Wrong,
}

impl Target<'_> {
    /// Reads only the header. A bare value has none, so any bytes can be its start.
    pub(crate) fn opening<'a>(&'a self, input: Input<'a>) -> Opening<'a> {
        let Some((of, header)) = self.frames else {
            return Opening::Found {
                name: self.name(),
                is_known: true,
                is_keep_alive: false,
                size: None,
            };
        };
        let mut sink = ();
        let mut reader = Reader::new(self, input, &mut sink);
        let id_and_size = match input.id {
            Some(id) => Ok((id.into(), Some(input.bytes.len()))),
            None => reader
                .frame_header(of, header)
                .and_then(|open| Ok((open.id, reader.stated_end(header, 0, open)?))),
        };
        let found = id_and_size.and_then(|(id, size)| Ok((reader.message(of, id, 0)?, size)));
        match (found, reader.starved) {
            (Ok(((name, case), size)), _) => {
                let id = if let Case::Variant(message) = case { Some(message.id) } else { None };
                let (is_known, is_keep_alive) = (id.is_some(), id == Some(KEEP_ALIVE_ID));
                Opening::Found { name, is_known, is_keep_alive, size }
            }
            (Err(_), Some(needed)) => Opening::Starved(needed),
            (Err(_), None) => Opening::Wrong(reader.verdict.failure.expect("a halt has a reason")),
        }
    }

    /// Also returns how many bytes it had to read.
    pub(crate) fn fit(&self, bytes: &[u8], max_size: usize) -> (Fit, usize) {
        let mut sink = ();
        let mut reader = Reader::new(self, Input::new(bytes, true, max_size), &mut sink);
        let _ = reader.root();
        let fit = match reader.verdict.failure.map(|failure| failure.cause.kind()) {
            _ if reader.skipped > 0 || reader.position > max_size => Fit::Wrong,
            None if reader.position > 0 => Fit::Exact(reader.position),
            Some(ErrorKind::UnexpectedEnd) if reader.position == bytes.len() => Fit::Unfinished,
            _ => Fit::Wrong,
        };
        (fit, reader.position)
    }
}
