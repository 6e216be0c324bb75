//! Tells an old version of a library by its DLL or source, by the project's list of packages, or by how the game uses it.

use super::source::{Text, is_skipped, read};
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

const LITENETLIB_0_9: &str = "LITENETLIB_0_9";

const OLD_VERSIONS: [OldVersion; 2] = [
    OldVersion {
        symbol: "RIPTIDE_2_0",
        library: "riptide",
        number: "2.0.",
        members: ["AddSerializable", "AddVarULong"],
    },
    OldVersion {
        symbol: LITENETLIB_0_9,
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

/// Before 1.0, LiteNetLib did not tell its listener the channel. So the parameters of that method show the version.
pub(super) fn old_listener(texts: &[Text]) -> Option<&'static str> {
    let mut counts = BTreeSet::new();
    for source in
        texts.iter().map(|text| &text.source).filter(|source| source.contains("LiteNetLib"))
    {
        let handlers = source
            .split("NetworkReceiveEvent")
            .skip(1)
            .filter_map(|after| after.trim_start().strip_prefix("+="));
        for handler in handlers.map(str::trim_start).chain(["OnNetworkReceive"]) {
            let name = handler
                .split(|each: char| !each.is_alphanumeric() && each != '_')
                .next()
                .unwrap_or_default();
            let method = source
                .split_once(&format!("void {name}("))
                .or(source.split_once(&format!(".{name}(NetPeer")));
            let parameters = handler
                .strip_prefix('(')
                .or(method.map(|parts| parts.1))
                .and_then(|rest| rest.split_once(')'));
            counts.extend(parameters.map(|parts| parts.0.split(',').count()));
        }
    }
    (counts.last() == Some(&3)).then_some(LITENETLIB_0_9)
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
