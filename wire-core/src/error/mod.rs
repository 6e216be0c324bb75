mod cause;
mod id;
#[cfg(feature = "std")]
mod io;
mod kind;
mod refusal;
mod slot;

#[cfg(any(feature = "cli", feature = "tokio-net"))]
pub(crate) use cause::Bytes;
pub(crate) use cause::{Cause, Direction, Missing, Quantity};
pub(crate) use id::Id;
pub use kind::ErrorKind;
pub(crate) use refusal::Refusal;
pub use slot::Failed;
pub(crate) use slot::{Record, Slot};

use alloc::boxed::Box;
use alloc::string::String;
use core::fmt;

/// The result of a read or write.
pub type Result<T, E = Error> = core::result::Result<T, E>;

/// Why a read or write failed, and where.
///
/// ```
/// #[derive(wire_core::Wire, Debug)]
/// struct Door {
///     id: u16,
///     open: bool,
/// }
///
/// let error = wire_core::from_slice::<Door>(&[1, 0, 2]).unwrap_err();
/// assert_eq!(error.kind(), wire_core::ErrorKind::InvalidBool);
/// assert_eq!(error.to_string(), "Door.open at byte 2: a bool must be 0 or 1, found 2");
/// ```
pub struct Error(Box<Details>);

struct Details {
    cause: Cause,
    offset: usize,
    /// The outermost type, as `core::any::type_name` spells it; empty if no value is at fault.
    root: &'static str,
    path: String,
    fatal: bool,
    missing: Missing,
}

impl Error {
    /// An error in a value of type `T` as a whole.
    #[cold]
    pub(crate) fn of<T: ?Sized>(cause: Cause, offset: usize) -> Self {
        Self::new(core::any::type_name::<T>(), cause, offset)
    }

    pub(crate) fn new(root: &'static str, cause: Cause, offset: usize) -> Self {
        let (path, missing) = (String::new(), Missing::NOTHING);
        Self(Box::new(Details { cause, offset, root, path, fatal: false, missing }))
    }

    pub(crate) fn with_fatal(mut self, fatal: bool) -> Self {
        self.0.fatal = fatal;
        self
    }

    pub(crate) fn with_cause(mut self, cause: Cause) -> Self {
        self.0.cause = cause;
        self
    }

    pub(crate) fn in_variant(mut self, name: &str) -> Self {
        self.0.path.insert_str(0, &alloc::format!(".{name}"));
        self
    }

    pub(crate) fn missing(&self) -> Missing {
        self.0.missing
    }

    /// What went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.0.cause.kind()
    }

    /// Where the bad value starts, counted from the start of the input, frame or written value.
    pub fn offset(&self) -> usize {
        self.0.offset
    }

    /// The way to the bad value from the outermost one, such as `players[3].name`.
    pub fn path(&self) -> &str {
        self.0.path.strip_prefix('.').unwrap_or(&self.0.path)
    }

    /// Whether a stream of frames cannot go on: its next header is impossible, a frame with no length
    /// is bad, it ended inside a frame, or it broke. Any other error costs one frame.
    pub fn is_fatal(&self) -> bool {
        self.0.fatal
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Details { cause, offset, root, path, .. } = &*self.0;
        if !root.is_empty() {
            write_without_modules(f, root)?;
            write!(f, "{path} at byte {offset}: ")?;
        }
        cause.fmt(f)
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}: {self}", self.kind())
    }
}

impl core::error::Error for Error {}

// An `io::Error` inside would take these away, and a feature must only add. It is never mutated.
impl core::panic::UnwindSafe for Error {}
impl core::panic::RefUnwindSafe for Error {}

/// Writes `alloc::vec::Vec<game::Player>` as `Vec<Player>`.
fn write_without_modules(f: &mut fmt::Formatter<'_>, type_name: &str) -> fmt::Result {
    type_name
        .trim_start_matches('&')
        .split_inclusive(['<', '(', '[', ' ', '&'])
        .filter_map(|part| part.rsplit("::").next())
        .try_for_each(|name| f.write_str(name.trim_start_matches("r#")))
}
