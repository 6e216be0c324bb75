//! Names of files and folders that work on Windows and macOS as well as on Linux.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsStr;

/// The same for all names that differ only in letter case.
pub(super) fn folded(name: impl AsRef<OsStr>) -> String {
    name.as_ref().to_string_lossy().to_lowercase()
}

/// Windows looks only at the part before the first dot.
pub(super) fn is_device(name: &str) -> bool {
    let stem = folded(name.split('.').next().unwrap_or_default());
    let is_port = |port| stem.strip_prefix(port).is_some_and(|rest: &str| is_digit(rest));
    ["aux", "con", "nul", "prn"].contains(&&stem[..]) || is_port("com") || is_port("lpt")
}

fn is_digit(text: &str) -> bool {
    matches!(text.as_bytes(), [b'0'..=b'9'])
}

/// A name for each of the `wanted` entries of one folder. A device's name gets a `_`, and so does
/// a name that differs only in letter case from an earlier one.
pub(in crate::tools::codegen) fn portable_names<'a>(
    wanted: impl IntoIterator<Item = &'a str>,
) -> BTreeMap<&'a str, String> {
    let (mut names, mut taken, mut unusable) = (BTreeMap::new(), BTreeSet::new(), BTreeSet::new());
    for name in wanted {
        if !is_device(name) && taken.insert(folded(name)) {
            names.insert(name, name.to_owned());
        } else if !names.contains_key(name) {
            unusable.insert(name);
        }
    }
    for name in unusable {
        let end = name.find('.').filter(|_| is_device(name)).unwrap_or(name.len());
        let mut marked = name.to_owned();
        while is_device(&marked) || !taken.insert(folded(&marked)) {
            marked.insert(end, '_');
        }
        names.insert(name, marked);
    }
    names
}
