//! A client that was edited by hand must not pass as unchanged.

use crate::*;
use std::path::Path;

fn wire(folder: &Path, arguments: &str) -> (i32, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_wire-under-test"));
    let output = command.args(arguments.split(' ')).current_dir(folder).output().unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap(),
    )
}

/// The status of `wire import` after the edit, and what `wire diff` then says.
fn after_an_edit(write: &str) -> (i32, (i32, String)) {
    let folder = tempfile::tempdir().unwrap();
    let [_, status] =
        [("w.Write(a);", "server.json"), (write, "client.json")].map(|(write, out)| {
            std::fs::write(folder.path().join("Game.cs"), client("public int a;", write)).unwrap();
            wire(folder.path(), &format!("import . --out {out}")).0
        });
    (status, wire(folder.path(), "diff server.json client.json"))
}

#[test]
fn an_edit_that_keeps_the_bytes_passes() {
    let (import, (diff, _)) = after_an_edit("w.Write(BitConverter.GetBytes(a));");
    assert_eq!((import, diff), (0, 0));
}

#[test]
fn an_edit_that_changes_the_bytes_fails() {
    let (import, (diff, text)) = after_an_edit("w.Write((short)a);");
    assert!((import, diff) == (0, 1) && text.contains("Probe.a"), "{text}");
}

#[test]
fn a_message_that_is_left_out_fails_even_against_itself() {
    let (status, (diff, text)) = after_an_edit("Json.Write(w, a);");
    assert!((status, diff) == (1, 1) && text.contains("Probe"), "{text}");
    let imported = import(client("", "Json.Write(w, a);"));
    let saved = Schema::from_json(&imported.schema().to_json()).unwrap();
    assert!(!saved.diff(&saved).unwrap().is_compatible());
}

#[test]
fn a_file_that_is_no_schema_is_not_replaced() {
    let (folder, source) = (tempfile::tempdir().unwrap(), client("", ""));
    std::fs::write(folder.path().join("Game.cs"), &source).unwrap();
    let (status, text) = wire(folder.path(), "import . --out Game.cs");
    assert!(status == 2 && text.contains("is not a schema"), "{text}");
    assert_eq!(std::fs::read_to_string(folder.path().join("Game.cs")).unwrap(), source);
}

#[test]
fn options_replace_the_header() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("Game.cs"), client("", "")).unwrap();
    let (status, text) =
        wire(folder.path(), "import . --header id=u16,length=u8 --length-covers body --out p.json");
    assert_eq!(status, 0, "{text}");
    let schema =
        Schema::from_json(&std::fs::read_to_string(folder.path().join("p.json")).unwrap()).unwrap();
    assert_eq!(round_trip(&schema, "ToServer", &bytes("0100 02 0700")), r#"{"Hello":{"n":7}}"#);
}
