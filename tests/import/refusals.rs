//! What is not understood is left out, with its place and the reason.

use crate::*;

/// `Probe` is left out, and `Hello` is still there.
#[track_caller]
fn check(members: &str, write: &str, reason: &str) {
    let imported = import(client(members, write));
    let errors = errors(&imported);
    let is_expected = |error: &String| {
        error.starts_with("Game.cs:")
            && error.contains("`Probe` is left out")
            && error.contains(reason)
    };
    assert!(errors.len() == 1 && is_expected(&errors[0]), "{errors:#?}");
    assert_eq!(round_trip(imported.schema(), "ToServer", &[3, 1, 7, 0]), r#"{"Hello":{"n":7}}"#);
    assert!(Target::new(imported.schema(), Some("ToServer")).unwrap().decode(&[1, 2]).is_err());
    assert!(imported.into_complete_schema().is_err());
}

#[test]
fn code_that_is_not_in_the_project() {
    check("", "Json.Write(w, this);", "Game.cs:9: `Probe` is left out: `Write` gets the buffer");
}

#[test]
fn a_condition_that_the_reader_cannot_know() {
    check(
        "public int a; static bool verbose = Settings.Load();",
        "if (verbose) w.Write(a);",
        "no earlier value",
    );
}

#[test]
fn a_list_with_no_count_before_another_field() {
    check(
        "public List<int> items; public int a;",
        "foreach (var item in items) w.Write(item); w.Write(a);",
        "count or length",
    );
}

#[test]
fn a_loop_that_can_end_early() {
    let write =
        "w.Write(items.Count); foreach (var item in items) { if (item < 0) break; w.Write(item); }";
    check("public List<int> items;", write, "end early");
}

#[test]
fn an_encoding_that_is_not_known() {
    let write = "var b = Encoding.GetEncoding(page).GetBytes(s); w.Write(b.Length); w.Write(b);";
    check("public string s; public int page;", write, "encoding is not known");
}

#[test]
fn a_syntax_error_in_a_writer() {
    check("public int a;", "w.Write(a); w.Write(a +* );", "");
}

#[test]
fn endless_code_hits_a_limit() {
    check("", "while (true) w.Write(1);", "20 turns");
    check(
        "void Again(BinaryWriter w) { w.Write(1); Again(w); }",
        "Again(w);",
        "calls itself more than 3 times",
    );
    let nested = format!("w.Write({}a{});", "(1 + ".repeat(5_000), ")".repeat(5_000));
    check("public int a;", &nested, "200 deep");
}

#[test]
fn a_reader_that_disagrees_with_its_writer_is_shown_with_both_places() {
    let members = "public int a; public void Read(BinaryReader r) { a = r.ReadInt16(); }";
    let errors = errors(&import(client(members, "w.Write(a);")));
    assert_eq!(
        errors,
        [
            "Game.cs:9: the writer of `Probe` has `a`, a i32le here, but its reader has `a`, a i16le at Game.cs:7"
        ]
    );
}

#[test]
fn a_message_can_be_skipped_on_purpose() {
    let files = [("Game.cs", client("", "Json.Write(w, this);"))];
    let imported = Importer::new().skip("Probe").skip("Porbe").parse(files).unwrap();
    let warnings: Vec<String> = imported.warnings().map(|each| each.to_string()).collect();
    assert_eq!(
        (errors(&imported), warnings),
        (vec![], vec!["there is no message `Porbe` to skip".into()])
    );
}

#[test]
fn source_with_no_message_is_an_error() {
    let error = Importer::new().parse([("A.cs", "class A { int b; }")]).unwrap_err();
    assert!(error.to_string().contains("no code that writes or reads a message"), "{error}");
}

#[test]
fn a_part_of_a_number() {
    check("public int a;", "w.Write(BitConverter.GetBytes(a), 1, 3);", "only some bytes");
}

#[test]
fn a_type_from_another_folder_is_named() {
    check("public Cup cup;", "w.Write(cup.id);", "add the folder that has `Cup`");
}

#[test]
fn a_writer_from_an_unknown_library_is_named() {
    let class = |name: &str| {
        format!("class {name} {{ int a; void Put(ref BitWriter w) {{ w.WriteInt(a); }} }}")
    };
    let errors = errors(&import(class("Ping") + &class("Pong")));
    assert!(
        errors.len() == 1 && errors[0].contains("`BitWriter` is not in these folders"),
        "{errors:#?}"
    );
}

#[test]
fn an_array_whose_length_comes_from_itself() {
    check(
        "bool[] keys; void Grow() { keys = new bool[keys.Length + 1]; }",
        "foreach (var key in keys) w.Write(key); w.Write(1);",
        "the count or length",
    );
}

#[test]
fn each_class_that_takes_a_missing_writer_is_named() {
    let imported = import(
        "class Chat { string text; void Write(PacketWriter w) { w.Write(text); } }
        class Move { short x; void Write(PacketWriter w) { w.Write(x); } }",
    );
    assert_one_error(
        &imported,
        "`Chat`, `Move` are left out: `PacketWriter` is not in these folders",
    );
}

#[test]
fn a_write_through_a_span_of_another_type() {
    for change in ["weights.CopyTo(floats);", "floats[0] = weights[0];"] {
        let write = format!(
            "var all = new byte[8]; var floats = MemoryMarshal.Cast<byte, float>(all); {change} w.Write(all);"
        );
        check("float[] weights;", &write, "through a span of another type");
    }
}

#[test]
fn a_goto_but_not_its_label() {
    check(
        "short n;",
        "again: w.Write(n); if (n > 0) goto again;",
        "C# that the importer does not know",
    );
    assert_eq!(errors(&import(client("short n;", "start: w.Write(n);"))), [""; 0]);
}

#[test]
fn ids_that_go_to_code_whose_bytes_are_not_found_are_named() {
    let imported = import("enum Id { Aim, Hit, Quit }
        class Game { void Play() { Net.Send(Id.Aim, 1); Net.Send(Id.Hit, 2); Net.Send(Id.Quit); } }");
    assert_one_error(&imported, "`Aim`, `Hit`, `Quit` are left out: `Send` gets this id");
}

#[test]
fn the_first_write_to_a_buffer_of_its_own() {
    for (first, reason) in [
        ("body.AddRange(Encoding.UTF32.GetBytes(text));", "this encoding is not known"),
        ("Lib.Pack(body);", "`Pack` gets the buffer"),
        ("foreach (var c in text) { if (c > 3) break; body.Add((byte)c); }", "can end early"),
    ] {
        let write =
            format!("var body = new List<byte>(); {first} body.Add(n); w.Write(body.ToArray());");
        check("string text; byte n;", &write, reason);
    }
}
