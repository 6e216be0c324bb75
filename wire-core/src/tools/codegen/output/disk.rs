//! What is in an output folder. All paths here are relative to it.

use super::portable::folded;
use crate::tools::schema::Problem;
use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{fs, io};

pub(super) struct Disk<'a> {
    root: &'a Path,
    /// The names in each folder that was listed, under their folded form.
    listings: BTreeMap<PathBuf, BTreeMap<String, Vec<OsString>>>,
}

pub(super) enum Entry {
    Absent,
    File,
    Folder,
    Link,
    /// A pipe, a socket or a device.
    Special,
    /// It is absent, but these differ from it only in letter case.
    Twins(Vec<PathBuf>),
}

impl<'a> Disk<'a> {
    pub(super) fn open(root: &'a Path) -> Result<Self, Problem> {
        match fs::metadata(root) {
            Ok(about) if !about.is_dir() => Err(Problem::new("is not a folder").in_file(root)),
            Err(error) if error.kind() != io::ErrorKind::NotFound => Err(failed(root, &error)),
            _ => Ok(Self { root, listings: BTreeMap::new() }),
        }
    }

    /// It looks at the names in the folder, so the answer is the same on every file system.
    pub(super) fn entry(&mut self, path: &Path) -> Result<Entry, Problem> {
        let folder = path.parent().unwrap_or(path);
        let name = path.file_name().unwrap_or_default();
        if let Some(names) = self.listing(folder).get(&folded(name))
            && !names.iter().any(|found| found == name)
        {
            return Ok(Entry::Twins(names.iter().map(|twin| folder.join(twin)).collect()));
        }
        match fs::symlink_metadata(self.root.join(path)) {
            Ok(about) if about.is_symlink() => Ok(Entry::Link),
            Ok(about) if about.is_dir() => Ok(Entry::Folder),
            Ok(about) if about.is_file() => Ok(Entry::File),
            Ok(_) => Ok(Entry::Special),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Entry::Absent),
            Err(error) => Err(failed(&self.root.join(path), &error)),
        }
    }

    /// Whether there is a folder with exactly this spelling.
    pub(super) fn has_folder(&mut self, path: &Path) -> bool {
        steps(path).all(|step| matches!(self.entry(step), Ok(Entry::Folder)))
    }

    pub(super) fn children(&mut self, folder: &Path) -> Vec<PathBuf> {
        self.listing(folder).values().flatten().map(|name| folder.join(name)).collect()
    }

    fn listing(&mut self, folder: &Path) -> &BTreeMap<String, Vec<OsString>> {
        self.listings.entry(folder.into()).or_insert_with(|| {
            let mut names = BTreeMap::<_, Vec<_>>::new();
            let entries = fs::read_dir(self.root.join(folder).join("."));
            for name in entries.into_iter().flatten().flatten().map(|entry| entry.file_name()) {
                names.entry(folded(&name)).or_default().push(name);
            }
            names
        })
    }

    /// The C# files at the depths that types are written to, without following links.
    pub(super) fn csharp_files(&self) -> impl Iterator<Item = PathBuf> {
        let root = self.root.join(".");
        let walk = walkdir::WalkDir::new(&root).min_depth(2).max_depth(3).sort_by_file_name();
        // What cannot be listed is not ours to remove.
        let files = walk.into_iter().flatten().filter(|entry| entry.file_type().is_file());
        let paths =
            files.filter_map(move |entry| Some(entry.path().strip_prefix(&root).ok()?.into()));
        paths.filter(|path: &PathBuf| path.extension().is_some_and(|end| end == "cs"))
    }

    /// A file's text, without a BOM and with `\n` at the end of each line.
    pub(super) fn read(&self, path: &Path) -> Result<String, Problem> {
        let path = self.root.join(path);
        let bytes = fs::read(&path).map_err(|error| failed(&path, &error))?;
        Ok(encoding_rs::UTF_8.decode(&bytes).0.replace("\r\n", "\n"))
    }
}

/// `a`, `a/b` and `a/b/c` for `a/b/c`.
pub(super) fn steps(path: &Path) -> impl DoubleEndedIterator<Item = &Path> {
    let ancestors = path.ancestors().filter(|step| !step.as_os_str().is_empty());
    ancestors.collect::<Vec<_>>().into_iter().rev()
}

pub(super) fn failed(path: &Path, error: &io::Error) -> Problem {
    Problem::new(error).in_file(path)
}
