//! What must change in a folder. All of it is checked before any of it is done.

use super::Output;
use super::banner::{self, Owner};
use super::disk::{Disk, Entry, failed, steps};
use super::origins::{self, Origin};
use crate::tools::schema::{Error, Problem};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::{fs, io};

/// The paths are relative to `root`.
pub(super) struct Changes<'a> {
    root: &'a Path,
    removals: BTreeSet<PathBuf>,
    writes: BTreeMap<&'a Path, Write<'a>>,
}

struct Write<'a> {
    text: &'a str,
    replaces: bool,
}

struct Survey<'a> {
    disk: Disk<'a>,
    origins: BTreeMap<PathBuf, Origin>,
    changes: Changes<'a>,
}

impl<'a> Changes<'a> {
    pub(super) fn find(output: &'a Output, root: &'a Path) -> Result<Self, Error> {
        let mut disk = Disk::open(root).map_err(|problem| Error::new([problem]))?;
        let wanted: BTreeMap<&Path, &str> = output.files().collect();
        let origins = match output.has_file_per_type() {
            true => origins::find(&mut disk, &output.name),
            false => BTreeMap::new(),
        };
        refuse_unknown(root, &origins)?;
        let own = origins.iter().filter(|(_, origin)| **origin == Origin::Here);
        let gone = own.map(|(path, _)| path).filter(|path| !wanted.contains_key(path.as_path()));
        let changes = Self { root, removals: gone.cloned().collect(), writes: BTreeMap::new() };
        let mut survey = Survey { disk, origins, changes };
        survey.remove_meta_files(&wanted);
        let mut problems: Vec<Problem> =
            wanted.into_iter().filter_map(|(path, text)| survey.add(path, text).err()).collect();
        // One thing in the place of a folder is in the way of all its files.
        problems.dedup_by(|one, other| one.file == other.file);
        Error::unless_empty(problems).map(|()| survey.changes)
    }

    pub(super) fn paths(&self) -> Vec<PathBuf> {
        let removals = self.removals.iter().map(PathBuf::as_path);
        removals.chain(self.writes.keys().copied()).map(|path| self.root.join(path)).collect()
    }

    /// Removals come first, in case a name changed only in letter case.
    pub(super) fn apply(&self) -> Result<(), Error> {
        let attempt = |path: &Path, action: &dyn Fn(&Path) -> io::Result<()>| {
            let path = self.root.join(path);
            action(&path).map_err(|error| failed(&path, &error))
        };
        // Some version control systems keep files read-only.
        let can_write = |path: &Path| fs::File::options().write(true).open(path).map(drop);
        let replaced = self.writes.iter().filter(|(_, write)| write.replaces);
        Error::unless_empty(
            replaced.filter_map(|(path, _)| attempt(path, &can_write).err()).collect(),
        )?;
        let remove = |path: &PathBuf| {
            attempt(path, &|path| fs::remove_file(path))?;
            // This stops at the first folder that is not empty.
            let mut folders = steps(path).rev().skip(1);
            let _ = folders.try_for_each(|folder| fs::remove_dir(self.root.join(folder)));
            Ok(())
        };
        let write = |(path, Write { text, .. }): (&&Path, &Write<'_>)| {
            attempt(path, &|path| {
                path.parent().map_or(Ok(()), fs::create_dir_all)?;
                fs::write(path, text)
            })
        };
        let result = self.removals.iter().try_for_each(remove);
        let result = result.and_then(|()| self.writes.iter().try_for_each(write));
        result.map_err(|problem: Problem| Error::new([problem]))
    }
}

/// A file that states no path could be the user's own copy, so the user must decide.
fn refuse_unknown(root: &Path, origins: &BTreeMap<PathBuf, Origin>) -> Result<(), Error> {
    let unknown = origins.iter().filter(|(_, origin)| **origin == Origin::Unknown);
    let mut problems: Vec<Problem> = unknown
        .map(|(path, _)| Problem::new("is from Wire 0.1.0").in_file(&root.join(path)))
        .collect();
    if !problems.is_empty() {
        let advice = "has files from Wire 0.1.0, which cannot be told from your own copies, so nothing \
            was changed. Delete the files below, but not their `.meta` files, and generate again. To \
            keep one as your own, remove its first line";
        problems.insert(0, Problem::new(advice).in_file(root));
    }
    Error::unless_empty(problems)
}

impl<'a> Survey<'a> {
    /// Unity keeps a `.meta` file beside each file and folder, and warns of one that is left alone.
    fn remove_meta_files(&mut self, wanted: &BTreeMap<&Path, &str>) {
        let kept: BTreeSet<&Path> = wanted.keys().flat_map(|path| steps(path)).collect();
        let removals = self.changes.removals.clone();
        let touched: BTreeSet<&Path> = removals.iter().flat_map(|path| steps(path)).collect();
        // A folder comes after what is in it.
        for path in touched.into_iter().rev().filter(|path| !kept.contains(path)) {
            let mut meta = path.to_path_buf();
            meta.as_mut_os_string().push(".meta");
            if self.goes_away(path) && matches!(self.disk.entry(&meta), Ok(Entry::File)) {
                self.changes.removals.insert(meta);
            }
        }
    }

    /// Notes that `path` must get `text`, unless it has it, or says what is in the way.
    fn add(&mut self, path: &'a Path, text: &'a str) -> Result<(), Problem> {
        let root = self.changes.root;
        let in_the_way = |path: &Path, what: String| Problem::new(what).in_file(&root.join(path));
        let mut replaces = false;
        for step in steps(path) {
            let what = match (self.disk.entry(step)?, step == path) {
                (Entry::Absent, _) => break,
                (Entry::Folder, false) => continue,
                (Entry::Twins(twins), _) => {
                    let Some(twin) = twins.iter().find(|twin| !self.goes_away(twin)) else { break };
                    return Err(in_the_way(
                        twin,
                        format!(
                            "differs only in letter case from `{}`, which Wire must write: rename it, or choose another folder",
                            step.display()
                        ),
                    ));
                }
                (Entry::File, true) => {
                    let old = self.disk.read(path)?;
                    if old == text {
                        return Ok(());
                    }
                    replaces = true;
                    let Some(what) = self.objection(path, &old, text) else { break };
                    what
                }
                (Entry::Link, _) => {
                    if root.join(path).is_file() && self.disk.read(path)? == text {
                        return Ok(());
                    }
                    "is a symbolic link, and Wire does not write through one: remove it first"
                        .into()
                }
                (Entry::Folder | Entry::Special, true) => {
                    "is not a file, but Wire must write one here: move or delete it first".into()
                }
                (Entry::File | Entry::Special, false) => {
                    "is not a folder, but Wire needs one here: move or delete it first".into()
                }
            };
            return Err(in_the_way(step, what));
        }
        self.changes.writes.insert(path, Write { text, replaces });
        Ok(())
    }

    /// Why the `old` text at `path` must not be replaced.
    fn objection(&self, path: &Path, old: &str, new: &str) -> Option<String> {
        let cure = "choose another folder, or delete it first";
        match banner::owner(old) {
            // A write that was cut short leaves an empty file.
            _ if old.trim().is_empty() => None,
            owner if owner == banner::owner(new) => {
                let is_copy = self.origins.get(path) == Some(&Origin::Elsewhere);
                is_copy.then(|| format!("is a copy, or belongs to another output folder: {cure}"))
            }
            Owner::Protocol(name) => Some(format!("was generated for the name `{name}`: {cure}")),
            Owner::Support => Some(format!("is a support file of another output folder: {cure}")),
            Owner::User => Some("was not generated by Wire: move or delete it first".into()),
        }
    }

    /// Whether it is a file that is removed, or a folder that the removals leave empty.
    fn goes_away(&mut self, path: &Path) -> bool {
        if !matches!(self.disk.entry(path), Ok(Entry::Folder)) {
            return self.changes.removals.contains(path);
        }
        let children = self.disk.children(path);
        !children.is_empty() && children.iter().all(|child| self.goes_away(child))
    }
}
