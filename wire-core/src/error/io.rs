//! Errors of the stream under the frames.

use super::{Cause, Error};
use crate::ErrorKind;
use std::io;

impl Error {
    /// The stream's own error, if the kind is [`ErrorKind::Io`]. It needs the `std` feature.
    pub fn io_error(&self) -> Option<&io::Error> {
        match &self.0.cause {
            Cause::Io(error) => Some(error),
            _ => None,
        }
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self::new("", Cause::Io(error), 0).with_fatal(true)
    }
}

impl From<Error> for io::Error {
    fn from(error: Error) -> Self {
        match error.0.cause {
            Cause::Io(error) => error,
            _ if error.kind() == ErrorKind::UnexpectedEnd => {
                Self::new(io::ErrorKind::UnexpectedEof, error)
            }
            _ => Self::new(io::ErrorKind::InvalidData, error),
        }
    }
}
