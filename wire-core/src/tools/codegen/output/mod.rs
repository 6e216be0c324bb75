//! Generated files, and how they get into a folder without harm to the other files there.

mod banner;
mod changes;
mod disk;
mod origins;
mod portable;

pub(super) use portable::portable_names;

use super::Language;
use crate::codec::limits;
use crate::tools::schema::{Error, Problem};
use changes::Changes;
use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};

/// The words that stand for Rust's default limits in the support code.
const DEFAULT_LIMITS: [(&str, usize); 5] = [
    ("WIRE_DEFAULT_DEPTH", limits::DEFAULT_DEPTH),
    ("WIRE_DEFAULT_MEMORY_MIB", limits::DEFAULT_MEMORY >> 20),
    ("WIRE_DEFAULT_MEMORY_PER_BYTE", limits::DEFAULT_MEMORY_PER_BYTE),
    ("WIRE_REREADS", limits::REREADS),
    ("WIRE_DEFAULT_FRAME_MIB", limits::DEFAULT_MAX_FRAME >> 20),
];

/// The source of a support file, as it is put into the output.
pub(super) fn support_text(source: &str) -> String {
    // Git may have checked the source file out with CRLF.
    let text = source.replace("\r\n", "\n");
    DEFAULT_LIMITS.iter().fold(text, |text, (word, value)| text.replace(word, &value.to_string()))
}

/// Generated files, in memory.
#[derive(Clone, Debug)]
pub struct Output {
    name: String,
    language: Language,
    files: Vec<(PathBuf, String)>,
    pub(super) warnings: Vec<Problem>,
}

impl Output {
    pub(super) fn new(name: &str, language: Language) -> Self {
        Self { name: name.into(), language, files: Vec::new(), warnings: Vec::new() }
    }

    /// Adds a file of this protocol. `path` is its folders and its name without the extension, all
    /// of them identifiers (a folder may be several, dotted), so that it cannot lead out of the
    /// output folder.
    pub(super) fn add(&mut self, path: &[&str], text: &str) {
        let path = self.path(path);
        let banner = banner::of_protocol(&self.name, self.has_file_per_type().then_some(&path));
        let banner =
            if self.language == Language::Wireshark { banner::in_lua(&banner) } else { banner };
        self.files.push((path, format!("{banner}\n{text}")));
    }

    /// Adds a file that is the same for all protocols, and so is never removed as left over.
    pub(super) fn add_support(&mut self, path: &[&str], text: &str) {
        let text = format!("{}\n\n{}", banner::OF_SUPPORT, support_text(text));
        self.files.push((self.path(path), text));
    }

    /// As [`add_support`](Self::add_support), for an XML file.
    pub(super) fn add_support_xml(&mut self, path: &[&str], text: &str) {
        let text = format!("{}\n{}", banner::OF_SUPPORT_XML, support_text(text));
        self.files.push((self.path(path).with_extension("xml"), text));
    }

    fn path(&self, parts: &[&str]) -> PathBuf {
        assert!(
            parts.iter().flat_map(|part| part.split('.')).all(super::names::is_identifier),
            "unchecked path {parts:?}"
        );
        let extension = match self.language {
            Language::Rust => "rs",
            Language::CSharp => "cs",
            Language::Cpp => "hpp",
            Language::Wireshark => "lua",
        };
        parts.iter().collect::<PathBuf>().with_extension(extension)
    }

    /// Otherwise a protocol always has the same files, and none is ever left over.
    fn has_file_per_type(&self) -> bool {
        self.language == Language::CSharp
    }

    /// The files that Windows and macOS would take for the same.
    pub(super) fn clashes(&self) -> Vec<Problem> {
        let mut seen = BTreeMap::new();
        let clash = |(path, _): &(PathBuf, String)| {
            let earlier = seen.insert(portable::folded(path), path.display().to_string())?;
            Some(Problem::new(format!(
                "`{earlier}` and `{}` would be one file where letter case does not count: rename a type",
                path.display()
            )))
        };
        self.files.iter().filter_map(clash).collect()
    }

    /// The files that Windows would take for a device. Users' code names them, in `mod` or
    /// `#include`, so they cannot be given another name.
    pub(super) fn devices(&self) -> Vec<Problem> {
        let paths = self.files().map(|(path, _)| path.to_string_lossy());
        let warn = |path| {
            Problem::new(format!(
                "Windows takes `{path}` for a device, and cannot have such a file: choose another `--name`"
            ))
        };
        paths.filter(|path| portable::is_device(path)).map(warn).collect()
    }

    /// The places where the generated code may not do what you expect. Each displays as one line.
    pub fn warnings(&self) -> impl Iterator<Item = impl fmt::Display + fmt::Debug> {
        self.warnings.iter()
    }

    /// Each file's path inside the output folder, and its text.
    pub fn files(&self) -> impl Iterator<Item = (&Path, &str)> {
        self.files.iter().map(|(path, text)| (path.as_path(), text.as_str()))
    }

    /// The files in `folder` that [`write`](Self::write) would add, change or remove. Line ends and
    /// a BOM do not count as a change. If something is in the way, the error is that of `write`.
    pub fn stale(&self, folder: impl AsRef<Path>) -> Result<Vec<PathBuf>, Error> {
        Ok(Changes::find(self, folder.as_ref())?.paths())
    }

    /// Brings `folder` up to date, and returns the files that this changed. It also removes the C#
    /// files of types that are gone, and the `.meta` files that Unity made for them.
    ///
    /// A file is replaced or removed only if an earlier run under the same name wrote it at that
    /// very path. Support files are shared by all names. If anything else is in the way, such as
    /// another name's file, a symbolic link, or a name that differs only in letter case, the error
    /// lists it and nothing is written.
    pub fn write(&self, folder: impl AsRef<Path>) -> Result<Vec<PathBuf>, Error> {
        let changes = Changes::find(self, folder.as_ref())?;
        changes.apply().map(|()| changes.paths())
    }
}
