//! Which of the C# files that have a protocol's banner were written where they are.

use super::banner::{self, Owner};
use super::disk::Disk;
use super::portable::folded;
use super::unmarked::{Declaration, Kind};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Origin {
    Here,
    /// It is a copy, or it belongs to an output folder inside or around this one.
    Elsewhere,
    /// Nothing but its first line tells.
    Unknown,
}

pub(super) fn find(disk: &mut Disk<'_>, name: &str) -> BTreeMap<PathBuf, Origin> {
    let (mut origins, mut unmarked_messages) = (BTreeMap::new(), Vec::new());
    let mut listed: Option<BTreeSet<String>> = None;
    for path in disk.csharp_files().collect::<Vec<_>>() {
        let text = disk.read(&path).unwrap_or_default();
        if banner::owner(&text) != Owner::Protocol(name) {
            continue;
        }
        let (stated, declaration) = (banner::stated_path(&text), Declaration::of(&text));
        let is_marked = stated.is_some();
        let origin = match stated.or_else(|| declaration.as_ref().map(Declaration::path)) {
            Some(written) if is_same_place(disk, &written, &path) => Origin::Here,
            Some(_) => Origin::Elsewhere,
            None => Origin::Unknown,
        };
        match declaration.filter(|_| origin == Origin::Here) {
            Some(frames) if frames.kind == Kind::Frames => {
                listed.get_or_insert_default().extend(frames.created_classes(&text));
            }
            Some(message) if message.kind == Kind::Message && !is_marked => {
                unmarked_messages.push((path.clone(), message.full_name()));
            }
            _ => {}
        }
        origins.insert(path, origin);
    }
    // A copy whose class and file were both renamed looks real, but no id leads to it.
    for (path, message) in unmarked_messages {
        match &listed {
            Some(listed) if listed.contains(&message) => {}
            Some(_) => drop(origins.insert(path, Origin::Elsewhere)),
            None => drop(origins.insert(path, Origin::Unknown)),
        }
    }
    origins
}

/// Windows and macOS put a file for `game/` into `Game/`, if that is there first.
fn is_same_place(disk: &mut Disk<'_>, written: &Path, found: &Path) -> bool {
    written == found
        || written.file_name() == found.file_name()
            && folded(written) == folded(found)
            && written.parent().is_some_and(|folder| !disk.has_folder(folder))
}
