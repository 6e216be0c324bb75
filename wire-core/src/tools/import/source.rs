//! The files of a project. Each is parsed only when something asks for it.

use super::syntax::{Preprocessed, Unit, parse, preprocess};
use crate::tools::schema::Problem;
use std::cell::OnceCell;
use std::collections::BTreeSet;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use walkdir::{DirEntry, WalkDir};

const MAX_FILE_MIB: u64 = 16;

/// What Unity and .NET make for themselves.
const BUILD_FOLDERS: [&str; 4] = ["obj", "bin", "Temp", "PackageCache"];

/// Our models of the libraries whose source is not in a project.
const KNOWN: [(&str, &str); 7] = [
    ("System", include_str!("known/System.cs")),
    ("Engines", include_str!("known/Engines.cs")),
    ("LiteNetLib", include_str!("known/LiteNetLib.cs")),
    ("Mirror", include_str!("known/Mirror.cs")),
    ("DarkRift", include_str!("known/DarkRift.cs")),
    ("Riptide", include_str!("known/Riptide.cs")),
    ("UnityTransport", include_str!("known/UnityTransport.cs")),
];

/// A file as it was read.
#[derive(Clone)]
pub(super) struct Text {
    /// As the user would open it.
    pub(super) path: PathBuf,
    /// Below the folders that were given, with `/`. It is the same on every machine.
    pub(super) name: String,
    /// The folder of its Unity or .NET project, as a start of `name`.
    pub(super) project: String,
    pub(super) source: String,
    pub(super) is_known: bool,
}

pub(super) struct File {
    pub(super) text: Rc<Text>,
    pub(super) code: Preprocessed,
    unit: OnceCell<Unit>,
}

/// A line of a file.
#[derive(Clone)]
pub(super) struct Site {
    pub(super) file: Rc<File>,
    pub(super) line: usize,
}

/// Why something cannot be imported.
#[derive(Clone)]
pub(super) struct Fault {
    pub(super) site: Site,
    pub(super) reason: String,
}

impl Text {
    pub(super) fn new(path: PathBuf, name: String, bytes: &[u8]) -> Self {
        // Bytes that are no UTF-8 are nearly always in comments.
        let source = encoding_rs::UTF_8.decode(bytes).0.replace("\r\n", "\n").replace('\r', "\n");
        Self { path, name, project: String::new(), source, is_known: false }
    }

    pub(super) fn known() -> impl Iterator<Item = Self> {
        KNOWN.into_iter().map(|(name, source)| Self {
            is_known: true,
            ..Self::new(name.into(), name.into(), source.as_bytes())
        })
    }
}

impl File {
    pub(super) fn new(text: Rc<Text>, defined: &BTreeSet<String>) -> Self {
        Self { code: preprocess(&text.source, defined), text, unit: OnceCell::new() }
    }

    pub(super) fn unit(&self) -> &Unit {
        self.unit.get_or_init(|| parse(&self.code.text))
    }

    /// The words of its code and comments, in order.
    pub(super) fn words(&self) -> impl Iterator<Item = &str> {
        self.code
            .text
            .split(|c: char| !c.is_alphanumeric() && c != '_')
            .filter(|word| !word.is_empty())
    }

    /// How closely `other` belongs to it: whether it is in the same project, and how many folders they share.
    pub(super) fn nearness(&self, other: &Self) -> (bool, usize) {
        let shared = self
            .text
            .name
            .split('/')
            .zip(other.text.name.split('/'))
            .take_while(|(own, other)| own == other);
        (self.text.project == other.text.project, shared.count())
    }
}

impl Site {
    pub(super) fn problem(&self, message: impl std::fmt::Display) -> Problem {
        Problem::new(message).in_file(&self.file.text.path).at_line(self.line)
    }

    pub(super) fn fault(&self, reason: impl Into<String>) -> Fault {
        Fault { site: self.clone(), reason: reason.into() }
    }
}

impl std::fmt::Display for Site {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}:{}", self.file.text.path.display(), self.line)
    }
}

/// The C# files in `paths`, in the order of their names.
pub(super) fn read_all(paths: &[PathBuf]) -> Result<Vec<Text>, Problem> {
    let unreadable = |path: &Path, error: &dyn std::fmt::Display| {
        Problem::new(format!("cannot be read: {error}")).in_file(path)
    };
    let roots = paths
        .iter()
        .map(|path| path.canonicalize().map_err(|error| unreadable(path, &error)))
        .collect::<Result<Vec<_>, _>>()?;
    let base = roots
        .iter()
        .take(1)
        .flat_map(|first| first.ancestors())
        .find(|base| base.is_dir() && roots.iter().all(|root| root.starts_with(base)))
        .unwrap_or(Path::new(""));
    let (mut texts, mut projects) = (Vec::new(), BTreeSet::new());
    for (path, root) in paths.iter().zip(&roots) {
        for entry in WalkDir::new(path)
            .follow_links(true)
            .into_iter()
            .filter_entry(|entry| entry.depth() == 0 || !is_skipped(entry))
        {
            let entry = match entry {
                Err(error) if error.loop_ancestor().is_some() => continue,
                entry => entry.map_err(|error| unreadable(error.path().unwrap_or(path), &error))?,
            };
            let full = root.join(entry.path().strip_prefix(path).unwrap_or(entry.path()));
            let parts: Vec<_> = full
                .strip_prefix(base)
                .unwrap_or(&full)
                .iter()
                .map(|part| part.to_string_lossy())
                .collect();
            let has_extension = |wanted: &str| {
                entry.path().extension().is_some_and(|own| own.eq_ignore_ascii_case(wanted))
            };
            if has_extension("csproj") || entry.file_name() == "Assets" {
                projects.insert(
                    parts[..parts.len().saturating_sub(1)]
                        .iter()
                        .map(|part| format!("{part}/"))
                        .collect::<String>(),
                );
            } else if has_extension("cs") && entry.file_type().is_file() {
                let bytes = read(entry.path()).map_err(|error| unreadable(entry.path(), &error))?;
                texts.push(Text::new(entry.path().into(), parts.join("/"), &bytes));
            }
        }
    }
    texts.sort_by(|one, other| one.name.cmp(&other.name));
    texts.dedup_by(|one, other| one.name == other.name);
    for text in &mut texts {
        text.project = projects
            .iter()
            .rfind(|project| text.name.starts_with(*project))
            .cloned()
            .unwrap_or_default();
    }
    Ok(texts)
}

/// Unity also leaves out a folder whose name starts with a dot or ends with `~`.
pub(super) fn is_skipped(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy();
    name.starts_with('.')
        || entry.file_type().is_dir() && (name.ends_with('~') || BUILD_FOLDERS.contains(&&*name))
}

pub(super) fn read(path: &Path) -> std::io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    match std::fs::File::open(path)?.take((MAX_FILE_MIB << 20) + 1).read_to_end(&mut bytes)? as u64
        > MAX_FILE_MIB << 20
    {
        true => Err(std::io::Error::other(format!("it is over the limit of {MAX_FILE_MIB} MiB"))),
        false => Ok(bytes),
    }
}
