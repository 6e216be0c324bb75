//! The errors and warnings of the tools.

use std::fmt;
use std::path::{Path, PathBuf};

/// Everything that is wrong with a schema, or with what was asked of it. It prints one problem a
/// line, each with its file and line if it has them.
pub struct Error(Vec<Problem>);

#[derive(Clone, Debug)]
pub(crate) struct Problem {
    pub(crate) file: Option<PathBuf>,
    pub(crate) line: Option<usize>,
    pub(crate) message: String,
}

impl Error {
    pub(crate) fn new(problems: impl IntoIterator<Item = impl Into<Problem>>) -> Self {
        Self(problems.into_iter().map(Into::into).collect())
    }

    pub(crate) fn unless_empty(problems: Vec<Problem>) -> Result<(), Self> {
        if problems.is_empty() { Ok(()) } else { Err(Self(problems)) }
    }

    pub(crate) fn in_file(self, file: &Path) -> Self {
        Self::new(self.0.into_iter().map(|problem| problem.in_file(file)))
    }
}

impl Problem {
    pub(crate) fn new(message: impl fmt::Display) -> Self {
        Self { file: None, line: None, message: message.to_string() }
    }

    pub(crate) fn at_line(self, line: usize) -> Self {
        Self { line: Some(line), ..self }
    }

    pub(crate) fn in_file(self, file: &Path) -> Self {
        Self { file: Some(file.into()), ..self }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.file, self.line) {
            (Some(file), Some(line)) => write!(f, "{}:{line}: ", file.display())?,
            (Some(file), None) => write!(f, "{}: ", file.display())?,
            (None, Some(line)) => write!(f, "line {line}: ")?,
            (None, None) => {}
        }
        // A name from a file must not break the line, or reach the terminal as a command.
        self.message.chars().try_for_each(|character| match character {
            _ if character.is_control() => write!(f, "{}", character.escape_default()),
            _ => write!(f, "{character}"),
        })
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.iter().map(Problem::to_string).collect::<Vec<_>>().join("\n"))
    }
}

/// As `Display`, since this is what `unwrap` shows in a build script.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}
