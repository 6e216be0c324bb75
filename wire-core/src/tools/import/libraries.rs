//! Tells an old version of a library by its DLL or source, or by the project's list of packages.

use super::source::{is_skipped, read};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

struct OldVersion {
    /// What our model tests with `#if`.
    symbol: &'static str,
    library: &'static str,
    /// How its number starts in a list of packages.
    number: &'static str,
    /// The name of a member that its DLL has, and of one that only later versions have.
    members: [&'static str; 2],
}

const OLD_VERSIONS: [OldVersion; 2] = [
    OldVersion {
        symbol: "RIPTIDE_2_0",
        library: "riptide",
        number: "2.0.",
        members: ["AddSerializable", "AddVarULong"],
    },
    OldVersion {
        symbol: "LITENETLIB_0_9",
        library: "litenetlib",
        number: "0.",
        members: ["NetDataWriter", "uTF8Encoding"],
    },
];

impl OldVersion {
    fn is_in(&self, file: &Path) -> bool {
        let name = file.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let text = || String::from_utf8_lossy(&read(file).unwrap_or_default()).into_owned();
        let is_its_source =
            name == "message.cs" && file.to_string_lossy().to_lowercase().contains(self.library);
        if is_its_source || name.ends_with(".dll") && name.contains(self.library) {
            let text = text();
            return text.contains(self.members[0]) && !text.contains(self.members[1]);
        }
        let names_it = |line: &str| {
            line.contains(self.library)
                && line
                    .split(['"', '#'])
                    .any(|word| word.trim_start_matches('v').starts_with(self.number))
        };
        (name.ends_with(".csproj") || ["manifest.json", "packages.config"].contains(&&*name))
            && text().to_lowercase().lines().any(names_it)
    }
}

/// The symbols for the old versions in `paths`, or in the Unity projects that they are a part of.
pub(super) fn old_versions(paths: &[PathBuf]) -> impl Iterator<Item = &'static str> {
    let mut roots = BTreeSet::new();
    for path in paths.iter().filter_map(|path| path.canonicalize().ok()) {
        match path.ancestors().find(|folder| folder.ends_with("Assets")) {
            Some(assets) => roots.extend([assets.to_owned(), assets.with_file_name("Packages")]),
            None => roots.extend([path]),
        }
    }
    let walk = |root: PathBuf| {
        WalkDir::new(root)
            .into_iter()
            .filter_entry(|entry| entry.depth() == 0 || !is_skipped(entry))
    };
    let files: Vec<PathBuf> =
        roots.into_iter().flat_map(walk).flatten().map(|entry| entry.into_path()).collect();
    OLD_VERSIONS
        .iter()
        .filter(move |old| files.iter().any(|file| old.is_in(file)))
        .map(|old| old.symbol)
}
