//! A file or standard input, a piece at a time.

use super::{Console, Stop};
use crate::tools::schema::{Problem, TextDecoder};
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

const PIECE_SIZE: usize = 1 << 16;

pub(super) struct Source {
    name: PathBuf,
    reader: Box<dyn Read>,
    /// A regular file's.
    size: Option<u64>,
    position: u64,
}

impl Source {
    pub(super) fn open(path: Option<&Path>) -> Result<Self, Stop> {
        let Some(path) = path.filter(|path| *path != Path::new("-")) else {
            return Ok(Self {
                name: "<stdin>".into(),
                reader: Box::new(io::stdin()),
                size: None,
                position: 0,
            });
        };
        let file = File::open(path).map_err(|error| unreadable(path, &error))?;
        let size = file.metadata().ok().filter(|about| about.is_file()).map(|about| about.len());
        Ok(Self { name: path.into(), reader: Box::new(file), size, position: 0 })
    }

    /// Whether it can be read again from its start.
    pub(super) fn is_file(&self) -> bool {
        self.size.is_some()
    }

    pub(super) fn problem(&self, message: impl std::fmt::Display) -> Problem {
        Problem::new(message).in_file(&self.name)
    }

    /// Appends what has arrived, and tells whether more may follow.
    pub(super) fn read(
        &mut self,
        bytes: &mut Vec<u8>,
        console: &mut Console,
    ) -> Result<bool, Stop> {
        // Live input may keep us waiting, so show what we have.
        console.flush()?;
        let start = bytes.len();
        bytes.resize(start + PIECE_SIZE, 0);
        let count = self
            .reader
            .read(&mut bytes[start..])
            .map_err(|error| unreadable(&self.name, &error))?;
        bytes.truncate(start + count);
        self.position += count as u64;
        console.progress(self.position, self.size);
        Ok(count > 0)
    }
}

fn unreadable(path: &Path, error: &io::Error) -> Stop {
    Stop::trouble(Problem::new(format!("cannot be read: {error}")).in_file(path))
}

pub(super) struct TextSource {
    source: Source,
    decoder: TextDecoder,
    /// Held back until the good text before it has been used.
    fault: Option<&'static str>,
    line: usize,
}

impl TextSource {
    pub(super) fn new(source: Source) -> Self {
        Self { source, decoder: TextDecoder::new(), fault: None, line: 1 }
    }

    /// The text that has arrived.
    pub(super) fn read(&mut self, console: &mut Console) -> Result<Piece, Stop> {
        if let Some(fault) = self.fault {
            return Err(Stop::trouble(self.problem(self.line, fault)));
        }
        let (mut bytes, mut text) = (Vec::new(), String::new());
        let is_last = !self.source.read(&mut bytes, console)?;
        self.fault = self.decoder.push(&bytes, is_last, &mut text).err();
        self.line += text.matches('\n').count();
        Ok(Piece { text, is_last: is_last && self.fault.is_none() })
    }

    pub(super) fn problem(&self, line: usize, message: impl std::fmt::Display) -> Problem {
        self.source.problem(message).at_line(line)
    }
}

pub(super) struct Piece {
    pub(super) text: String,
    pub(super) is_last: bool,
}
