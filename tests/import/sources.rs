//! Files as users save them.

use crate::*;
use wire_core::codegen::{Generator, Language};

fn json(source: impl AsRef<[u8]>) -> String {
    import(source).into_complete_schema().unwrap().to_json()
}

#[test]
fn marks_line_ends_and_comments_change_nothing() {
    let clean = client("public int a; // a comment", "w.Write(a);");
    let windows = format!("\u{FEFF}{clean}\n\n").replace('\n', "\r\n");
    let (before, after) = clean.split_once("a comment").unwrap();
    for saved in [
        clean.replace('\n', "\r").into_bytes(),
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        windows.into_bytes(),
        [before.as_bytes(), b"\xD6\xD0\xCE\xC4\xFF", after.as_bytes()].concat(),
    ] {
        assert_eq!(json(saved), json(&clean));
    }
}

#[test]
fn a_syntax_error_in_other_code_changes_nothing() {
    let clean = client("public int a;", "w.Write(a);");
    assert_eq!(json(format!("{clean} class Menu {{ void Draw() {{ int x = ; }} }}")), json(clean));
}

#[test]
fn a_layout_that_depends_on_a_symbol_is_reported() {
    let source =
        client("public int a;", "\n#if WIDE\nw.Write(a);\n#else\nw.Write((byte)a);\n#endif");
    for (importer, frame) in
        [(Importer::new(), "02 02 07"), (Importer::new().define("WIDE"), "05 02 07000000")]
    {
        let imported = importer.parse([("Game.cs", &source)]).unwrap();
        assert_eq!(
            round_trip(imported.schema(), "ToServer", &bytes(frame)),
            r#"{"Probe":{"a":7}}"#
        );
        assert!(
            imported.warnings().any(|warning| warning.to_string().contains("depends on `WIDE`"))
        );
    }
}

#[test]
fn the_order_of_the_files_and_the_place_of_the_folder_change_nothing() {
    let own = format!("{ROOT}/tests/import/clients/handlers/Game");
    let copy = tempfile::tempdir().unwrap();
    let mut files: Vec<_> = std::fs::read_dir(&own).unwrap().map(|entry| entry.unwrap()).collect();
    files.reverse();
    for file in files {
        std::fs::copy(file.path(), copy.path().join(file.file_name())).unwrap();
    }
    let [one, other] = [own.as_ref(), copy.path()]
        .map(|folder| Importer::new().import([folder]).unwrap().schema().to_json());
    assert_eq!(one, other);
}

#[test]
fn the_name_of_a_file_stays_in_its_comment() {
    let name = "A */ oops \\\n oops.cs";
    let imported = Importer::new().parse([(name, client("public int a;", "w.Write(a);"))]).unwrap();
    for language in [Language::Rust, Language::CSharp, Language::Cpp] {
        let output = Generator::new(language).generate(imported.schema()).unwrap();
        let lines: Vec<&str> = output
            .files()
            .flat_map(|(_, text)| text.lines())
            .filter(|line| line.contains("oops"))
            .collect();
        assert!(
            !lines.is_empty() && lines.iter().all(|line| line.trim_start().starts_with("//")),
            "{lines:#?}"
        );
    }
}

#[test]
fn a_test_that_has_one_part_many_times_is_decided() {
    let doubled = "ok = (ok && a) || (!ok && b); a = ok && !b; b = ok || a; ".repeat(40);
    let write =
        format!("bool ok = x, a = y, b = z; {doubled} if (ok) Console.WriteLine(); w.Write(x);");
    let schema = import(client("public bool x, y, z;", &write)).into_complete_schema().unwrap();
    assert_eq!(round_trip(&schema, "ToServer", &bytes("02 02 01")), r#"{"Probe":{"x":true}}"#);
}

#[test]
fn a_syntax_error_that_spoils_its_whole_file_is_shown_at_its_own_line() {
    let source = "using System.IO;
namespace Game {
    class Sender {
        void Move(BinaryWriter w, int x) {
            w.Write(x);
        }
<<<<<<< HEAD
        void Stop(BinaryWriter w) {
=======
        void Halt(BinaryWriter w) {
>>>>>>> main
            w.Write(0);
        }
    }
}";
    let imported =
        Importer::new().parse([("Game.cs", client("", "")), ("Sender.cs", source.into())]);
    let errors = errors(&imported.unwrap());
    assert!(errors.iter().any(|error| error.starts_with("Sender.cs:7:")), "{errors:#?}");
}
