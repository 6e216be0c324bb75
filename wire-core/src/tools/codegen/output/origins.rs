//! Which of the C# files that have a protocol's banner were written where they are.

use super::banner::{self, Owner};
use super::disk::Disk;
use super::portable::folded;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Origin {
    Here,
    /// It is a copy, or it belongs to an output folder inside or around this one.
    Elsewhere,
    /// It states no path, as the files of release 0.1.0 do not.
    Unknown,
}

pub(super) fn find(disk: &mut Disk<'_>, name: &str) -> BTreeMap<PathBuf, Origin> {
    let mut origins = BTreeMap::new();
    for path in disk.csharp_files().collect::<Vec<_>>() {
        let text = disk.read(&path).unwrap_or_default();
        if banner::owner(&text) != Owner::Protocol(name) {
            continue;
        }
        let origin = match banner::stated_path(&text) {
            Some(written) if is_same_place(disk, &written, &path) => Origin::Here,
            Some(_) => Origin::Elsewhere,
            None => Origin::Unknown,
        };
        origins.insert(path, origin);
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
