//! The lines of hex text as they arrive, and the messages about them.

use super::code::{MAX_KEPT, TOO_LONG};
use crate::tools::cli::source::TextSource;
use crate::tools::cli::{Console, Stop};
use std::collections::{BTreeSet, VecDeque};

/// The lines around the dump of `tshark -z follow,tcp,hex,0`.
const HEADINGS: [&str; 5] = ["====", "Follow: ", "Filter: ", "Node 0: ", "Node 1: "];

pub(super) struct Lines {
    source: TextSource,
    has_ended: bool,
    /// With their numbers. A line that was handed out early is in several parts.
    ready: VecDeque<(usize, String)>,
    unfinished: (usize, String),
    /// That of the last line that was handed out.
    number: usize,
    /// Each warning is shown once, since its cause is usually on every line.
    warned: BTreeSet<&'static str>,
}

impl Lines {
    pub(super) fn new(source: TextSource) -> Self {
        let (ready, warned) = Default::default();
        Self { source, has_ended: false, ready, unfinished: (1, String::new()), number: 0, warned }
    }

    /// With whether it is a whole line.
    pub(super) fn next(&mut self, console: &mut Console) -> Result<Option<(String, bool)>, Stop> {
        self.peek(console)?;
        let Some((number, text)) = self.ready.pop_front() else { return Ok(None) };
        let is_whole =
            std::mem::replace(&mut self.number, number) != number && text.ends_with('\n');
        Ok(Some((text, is_whole)))
    }

    pub(super) fn peek(&mut self, console: &mut Console) -> Result<Option<&str>, Stop> {
        let (number, line) = &mut self.unfinished;
        while self.ready.is_empty() && !self.has_ended {
            let piece = self.source.read(console)?;
            self.has_ended = piece.is_last;
            for part in piece.text.split_inclusive('\n').chain(piece.is_last.then_some("\n")) {
                // A file that was appended may start with a BOM.
                *line += &part.replace('\u{FEFF}', "");
                let is_continued = *number == self.number;
                let is_heading = HEADINGS.iter().any(|start| line.starts_with(start));
                if part.ends_with('\n') && !is_continued && (line.trim().is_empty() || is_heading) {
                    line.clear();
                } else if part.ends_with('\n') || is_surely_digits(line, is_continued) {
                    self.ready.push_back((*number, std::mem::take(line)));
                }
                *number += usize::from(part.ends_with('\n'));
            }
            if line.len() > MAX_KEPT {
                return Err(Stop::trouble(self.source.problem(*number, TOO_LONG)));
            }
        }
        Ok(self.ready.front().map(|(_, text)| text.trim()))
    }

    pub(super) fn mistake(&self, cause: String) -> Stop {
        Stop::trouble(self.source.problem(self.number, cause))
    }

    pub(super) fn warn(&mut self, doubt: &'static str, console: &mut Console) -> Result<(), Stop> {
        let is_new = self.warned.insert(doubt);
        if is_new { console.warn(self.source.problem(self.number, doubt)) } else { Ok(()) }
    }
}

/// Live input may stop inside a line, after a whole frame. So plain digits do not wait for its end.
fn is_surely_digits(line: &str, is_continued: bool) -> bool {
    let has_no_offset = line.split_once(' ').map_or(line.len() > 15, |(first, _)| first.len() == 2);
    (is_continued || has_no_offset)
        && line.bytes().all(|byte| byte.is_ascii_hexdigit() || byte == b' ')
}
