//! What `wire gen` may replace and remove, and names that every platform can have.

use crate::*;
use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

const CSHARP: &str = "gen game.xml --lang csharp --out out";

const MESSAGES: &str = r#"<messages>
    <message id="1" name="Quit"/>
    <message id="2" name="Chat"><field name="text" type="string"/></message>
</messages>"#;

/// The schema that release 0.1.0 made `fixtures/from-0.1.0/` from.
const OLD_SCHEMA: &str = include_str!("fixtures/from-0.1.0.xml");

/// A schema of empty structs, each named `Name` or `Namespace.Name`.
fn structs(names: &str) -> String {
    let data = |name: &str| match name.rsplit_once('.') {
        Some((namespace, name)) => format!(r#"<data name="{name}" namespace="{namespace}"/>"#),
        None => format!(r#"<data name="{name}"/>"#),
    };
    format!("<messages>{}</messages>", names.split(' ').map(data).collect::<String>())
}

/// The text of each file below `folder`, by its path. An empty folder counts as an empty file.
fn contents(folder: &Path) -> BTreeMap<String, String> {
    let mut found = BTreeMap::new();
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let name = entry.file_name().into_string().unwrap();
        let inner = if entry.path().is_dir() { contents(&entry.path()) } else { BTreeMap::new() };
        if inner.is_empty() {
            found.insert(name.clone(), fs::read_to_string(entry.path()).unwrap_or_default());
        }
        found.extend(inner.into_iter().map(|(path, text)| (format!("{name}/{path}"), text)));
    }
    found
}

fn old_files() -> BTreeMap<String, String> {
    contents(Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cli/fixtures/from-0.1.0")))
}

impl Folder {
    fn generated(self, schema: &str, arguments: &str) -> Self {
        let folder = self.with("game.xml", schema);
        folder.run(arguments, "").lines();
        assert_eq!(folder.run(&format!("{arguments} --check"), "").lines(), [""; 0]);
        folder
    }

    fn with_old_output(self, out: &str) -> Self {
        old_files()
            .iter()
            .fold(self, |folder, (path, text)| folder.with(&format!("{out}/{path}"), text))
    }

    fn read(&self, path: &str) -> String {
        fs::read_to_string(self.0.path().join(path)).unwrap()
    }

    /// The paths in `out`, apart from the support files.
    fn listing(&self) -> Vec<String> {
        let paths = contents(&self.0.path().join("out")).into_keys();
        paths.filter(|path| !path.contains("WireCore/") && !path.contains("wire/")).collect()
    }

    #[track_caller]
    fn assert_refused(&self, arguments: &str, error: &str) {
        let before = contents(self.0.path());
        for check in ["", "--check"] {
            let run = self.run(&format!("{arguments} {check}"), "");
            let is_expected = run.stderr.replace('\\', "/").starts_with(&format!("error: {error}"));
            assert!(run.status == 2 && is_expected, "{run}");
        }
        assert_eq!(contents(self.0.path()), before);
    }
}

#[test]
fn rust_and_cpp_remove_nothing() {
    for (language, end) in [("rust", "rs"), ("cpp", "hpp")] {
        let generate = |out| format!("gen game.xml --lang {language} --out {out}");
        let folder = Folder::new().generated(MESSAGES, &generate("out/chat"));
        let copy = folder.read(&format!("out/chat/protocol.{end}")) + "// Edited.\n";
        let folder =
            folder.with(&format!("out/v1.{end}"), copy).generated(MESSAGES, &generate("out"));
        let expected = ["chat/protocol", "protocol", "v1"].map(|name| format!("{name}.{end}"));
        assert_eq!(folder.listing(), expected);
    }
}

#[test]
fn csharp_removes_its_own_files_and_no_copy() {
    let folder = Folder::new().generated(&structs("Game.Bag Lid"), CSHARP);
    let bag = folder.read("out/Game/Data/Bag.cs");
    let folder = folder
        .with("out/Game/Data/BagV1.cs", bag.replace("class Bag", "class BagV1"))
        .with("out/Old/Data/Bag.cs", bag.replace("namespace Game", "namespace Old"))
        .generated(&structs("Inner"), "gen game.xml --lang csharp --out out/Chat")
        .generated(&structs("Shop.Offer"), &format!("{CSHARP} --name shop"))
        .with("game.xml", structs("Lid"));
    let printed = folder.run(CSHARP, "").lines().join("\n").replace('\\', "/");
    assert_eq!(printed, "removed out/Game/Data/Bag.cs");
    assert_eq!(
        folder.listing().join(" "),
        "Chat/Data/Inner.cs Data/Lid.cs Game/Data/BagV1.cs Old/Data/Bag.cs Shop/Data/Offer.cs"
    );
}

#[test]
fn what_is_removed_takes_its_meta_file_along() {
    let folder = Folder::new().generated(&structs("Game.Bag Game.Lid Shop.Offer Map.Old"), CSHARP);
    let assets = "Game Game/Data Game/Data/Bag.cs Game/Data/Lid.cs Game/Data/Own.cs Shop Shop/Data \
        Shop/Data/Offer.cs Map Map/Data Map/Data/Old.cs";
    let folder = assets
        .split(' ')
        .fold(folder, |folder, asset| folder.with(&format!("out/{asset}.meta"), "guid: 1"))
        .generated(&structs("Game.Lid Map.New"), CSHARP);
    assert_eq!(
        folder.listing().join(" "),
        "Game.meta Game/Data.meta Game/Data/Lid.cs Game/Data/Lid.cs.meta Game/Data/Own.cs.meta \
         Map.meta Map/Data.meta Map/Data/New.cs"
    );
}

#[test]
fn code_pages_get_a_link_file_that_replaces_only_its_own_kind() {
    const LINK: &str = "out/WireCore/link.xml";
    let in_gbk = format!("{CSHARP} --text gbk");
    let folder = Folder::new().generated(MESSAGES, CSHARP);
    assert!(!folder.0.path().join(LINK).exists());
    let folder = folder.generated(MESSAGES, &in_gbk);
    let link = folder.read(LINK);
    for assembly in ["I18N", "I18N.CJK"] {
        assert!(link.contains(&format!(r#"<assembly fullname="{assembly}" preserve="all""#)));
    }
    let folder = folder.with(LINK, link.replace("all", "nothing")).generated(MESSAGES, &in_gbk);
    assert_eq!(folder.read(LINK), link);
    folder.with(LINK, "<linker/>").assert_refused(&in_gbk, &format!("{LINK}: was not generated"));
}

#[test]
fn another_names_file_is_not_replaced() {
    let folder = Folder::new().generated(&structs("Game.Join"), &format!("{CSHARP} --name a"));
    folder.with("game.xml", structs("Game.Join Game.Aim")).assert_refused(
        &format!("{CSHARP} --name b"),
        "out/Game/Data/Join.cs: was generated for the name `a`",
    );
}

#[test]
fn a_file_of_a_folder_inside_or_around_is_not_replaced() {
    let (inner, elsewhere) =
        ("gen game.xml --lang csharp --out out/Game", "is a copy, or belongs to");
    let error = format!("out/Game/Data/Bag.cs: {elsewhere}");
    let folder = Folder::new().generated(&structs("Bag"), inner);
    folder.with("game.xml", structs("Game.Bag")).assert_refused(CSHARP, &error);
    let folder = Folder::new().generated(&structs("Game.Bag"), CSHARP);
    folder.with("game.xml", structs("Bag")).assert_refused(inner, &error);

    Folder::new().generated(MESSAGES, "gen game.xml --lang cpp --out out").assert_refused(
        "gen game.xml --lang cpp --out out/wire --name text",
        "out/wire/text.hpp: is a support file",
    );
}

#[test]
fn whatever_is_in_the_way_stops_all_writing() {
    let mention = "// Mine.\n// Generated by Wire for `protocol`. Do not edit.\n";
    let obstacles = [
        ("out/Msg/Quit.cs", "out/Msg/Quit.cs: was not generated by Wire"),
        ("out/WireCore/BaseMsg.cs", "out/WireCore/BaseMsg.cs: was not generated by Wire"),
        ("out/Msg/Quit.cs/notes.txt", "out/Msg/Quit.cs: is not a file"),
        ("out/Msg", "out/Msg: is not a folder"),
        ("out", "out: is not a folder"),
        ("out/Msg/QUIT.cs", "out/Msg/QUIT.cs: differs only in letter case from `Msg/Quit.cs`"),
        ("out/msg/Mine.cs", "out/msg: differs only in letter case from `Msg`"),
    ];
    for (path, error) in obstacles {
        Folder::new().with("game.xml", MESSAGES).with(path, mention).assert_refused(CSHARP, error);
    }
    Folder::new()
        .generated(MESSAGES, "gen game.xml --lang rust --out out --name game")
        .assert_refused(
            "gen game.xml --lang rust --out out --name Game",
            "out/game.rs: differs only in letter case from `Game.rs`",
        );
}

#[test]
fn an_empty_file_is_replaced() {
    let folder = Folder::new().with("out/Msg/Quit.cs", "").generated(MESSAGES, CSHARP);
    assert!(folder.read("out/Msg/Quit.cs").contains("class Quit"));
}

#[cfg(unix)]
#[test]
fn nothing_is_written_or_removed_through_a_link() {
    let linked = |link: &str, target: &str| {
        let folder = Folder::new().generated(MESSAGES, "gen game.xml --lang csharp --out shared");
        let (link, target) = (folder.0.path().join(link), folder.0.path().join(target));
        fs::create_dir_all(link.parent().unwrap()).unwrap();
        std::os::unix::fs::symlink(target, link).unwrap();
        folder.with("game.xml", MESSAGES.replace("\"1\"", "\"9\""))
    };
    for (link, target) in
        [("out/Msg", "shared/Msg"), ("out/Msg/Quit.cs", "shared/Msg/Quit.cs"), ("out/Msg", "gone")]
    {
        linked(link, target).assert_refused(CSHARP, &format!("{link}: is a symbolic link"));
    }
    // These need no write through a link inside the folder.
    for (link, target) in [("out/Msg", "shared/Msg"), ("out/WireCore", "shared/WireCore")] {
        let folder = linked(link, target).generated(&structs("Bag"), CSHARP);
        assert!(folder.read("shared/Msg/Quit.cs").contains("class Quit"));
    }
    assert_eq!(
        linked("out", "shared").generated(&structs("Bag"), CSHARP).listing(),
        ["Data/Bag.cs"]
    );
}

#[test]
fn a_name_may_change_only_in_letter_case() {
    let folder = Folder::new().generated(&structs("game.Bag lid"), CSHARP);
    let folder = folder.generated(&structs("Game.Bag Lid"), CSHARP);
    assert_eq!(folder.listing(), ["Data/Lid.cs", "Game/Data/Bag.cs"]);

    let folder = folder.with("out/Game/Data.meta", "guid").with("out/Game.meta", "guid");
    let folder = folder.generated(&structs("game.Bag"), CSHARP);
    assert_eq!(folder.listing(), ["game/Data/Bag.cs"]);

    // The user's files keep the old folder there, until the user renames it.
    let folder = folder.with("out/game/notes.txt", "mine").with("game.xml", structs("GAME.Box"));
    folder.assert_refused(CSHARP, "out/game: differs only in letter case from `GAME`");
    fs::rename(folder.0.path().join("out/game"), folder.0.path().join("out/GAME")).unwrap();
    let folder = folder.generated(&structs("GAME.Box"), CSHARP);
    assert_eq!(folder.listing(), ["GAME/Data/Box.cs", "GAME/notes.txt"]);
}

#[test]
fn a_folder_from_the_first_release_is_refused_until_the_advice_is_followed() {
    let from_windows = old_files().iter().fold(Folder::new(), |folder, (path, text)| {
        let text = text.replace("\r\n", "\n").replace('\n', "\r\n");
        folder.with(&format!("out/{path}"), format!("\u{FEFF}{text}"))
    });
    for folder in [Folder::new().with_old_output("out"), from_windows] {
        let folder = folder.with("out/Msg/Quit.cs.meta", "guid: 1").with("game.xml", OLD_SCHEMA);
        folder.assert_refused(CSHARP, "out: has files from Wire 0.1.0");
        let errors = folder.run(CSHARP, "").stderr;
        let listed = errors.lines().filter_map(|line| line.strip_suffix(": is from Wire 0.1.0"));
        let listed: Vec<&str> = listed.map(|path| path.trim_start_matches("error: ")).collect();
        assert_eq!(listed.len(), old_files().len());

        let join = folder.read("out/Game/Msg/Join.cs");
        let own = join.split_once('\n').unwrap().1;
        listed.iter().for_each(|path| fs::remove_file(folder.0.path().join(path)).unwrap());
        let folder = folder.with("out/Game/Msg/JoinV1.cs", own).generated(OLD_SCHEMA, CSHARP);
        assert_eq!(folder.read("out/Game/Msg/JoinV1.cs"), own);
        assert_eq!(folder.read("out/Msg/Quit.cs.meta"), "guid: 1");
    }
}

#[test]
fn csharp_files_get_names_that_windows_allows() {
    let names = "Aux Aux_ con COM1 Com10 Lpt9 Auxiliary nul.Bag Prn.Game.Bag Game.Aux.Bag";
    let folder = Folder::new().generated(&structs(names), CSHARP);
    assert_eq!(
        folder.listing().join(" "),
        "Data/Aux_.cs Data/Aux__.cs Data/Auxiliary.cs Data/COM1_.cs Data/Com10.cs Data/Lpt9_.cs \
         Data/con_.cs Game.Aux/Data/Bag.cs Prn_.Game/Data/Bag.cs nul_/Data/Bag.cs"
    );
    assert!(folder.read("out/Data/Aux__.cs").contains("class Aux :"));
    assert!(folder.read("out/Prn_.Game/Data/Bag.cs").contains("namespace Prn.Game\n"));
    let named = Folder::new().generated(&structs("Bag"), &format!("{CSHARP} --name con"));
    assert_eq!(named.listing(), ["Con_/Data/Bag.cs"]);
}

#[test]
fn csharp_folders_differ_in_more_than_letter_case() {
    let schema = structs("Game.Bag game.Bag GAME.Lid wirecore.Bag data.Bag Bag msg.Bag");
    assert_eq!(
        Folder::new().generated(&schema, CSHARP).listing().join(" "),
        "Data/Bag.cs GAME/Data/Lid.cs Game_/Data/Bag.cs data_/Data/Bag.cs game__/Data/Bag.cs \
         msg/Data/Bag.cs wirecore_/Data/Bag.cs"
    );
}

#[cfg(unix)]
#[test]
fn a_file_that_users_include_keeps_the_name_of_a_device_with_a_warning() {
    for (language, file) in [("rust", "con.rs"), ("cpp", "con.hpp")] {
        let folder = Folder::new();
        let run = folder.run(&format!("gen game.xml --lang {language} --out out --name con"), "");
        assert!(run.stderr.starts_with(&format!("warning: Windows takes `{file}` for a device")));
        assert_eq!((run.status, folder.listing()), (0, vec![file.into()]));
    }
}
