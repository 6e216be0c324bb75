//! Strings and lists that end at a mark. The client `direct` has more of them, with bytes from Mono.

use crate::receivers::{READ_FRAME, receiver};
use crate::*;

fn reading(probe: &str, members: &str) -> Imported {
    receiver(&format!("{READ_FRAME} Handle(frame);"), probe, members)
}

#[test]
fn each_way_to_find_the_zero_after_a_string_gives_that_string() {
    let from = |end: &str| {
        format!(
            "int end = 1; {end} name = System.Text.Encoding.UTF8.GetString(frame, 1, end - 1); n = frame[end + 1];"
        )
    };
    for probe in [
        from("end = Array.IndexOf(frame, (byte)0, 1);"),
        from("while (frame[end] != 0) end++;"),
        from("while (end < frame.Length && frame[end] > 0) end++;"),
        "name = Chars(r); n = r.ReadByte();".into(),
    ] {
        let members = "string name; byte n;
            static string Chars(BinaryReader r) { string s = \"\"; char c; while ((c = r.ReadChar()) != '\\0') s += c; return s; }";
        let schema = reading(&probe, members).into_complete_schema().unwrap();
        assert_eq!(
            round_trip(&schema, "ToClient", &bytes("0500 02 c3a9 00 07")),
            r#"{"Probe":{"name":"\u00e9","n":7}}"#.replace("\\u00e9", "é"),
            "{probe}"
        );
    }
}

#[test]
fn a_zero_in_a_field_of_a_fixed_size_is_not_its_end() {
    let probe = "var room = r.ReadBytes(8); int n = 0; while (room[n] != 0) n++; string name = System.Text.Encoding.UTF8.GetString(room, 0, n);";
    assert_one_error(&reading(probe, ""), "`Probe` is left out");
}

#[test]
fn a_flag_may_be_compared_with_one() {
    let imported =
        reading("while (r.ReadByte() == 1) pets.Add(r.ReadInt16());", "List<short> pets;");
    assert_eq!(
        round_trip(
            &imported.into_complete_schema().unwrap(),
            "ToClient",
            &bytes("0500 02 01 0700 00")
        ),
        r#"{"Probe":{"pets":[7]}}"#
    );
}

#[test]
fn a_constant_of_another_type_is_no_mark() {
    let source =
        client("public List<short> ids;", "foreach (var id in ids) w.Write(id); w.Write((byte)0);");
    assert_one_error(&import(source), "a reader cannot tell where it ends");
}

#[test]
fn a_count_that_is_read_in_each_turn_is_no_mark() {
    let imported = reading(
        "for (int i = 0; i < r.ReadByte(); i++) pets.Add(r.ReadInt16());",
        "List<short> pets;",
    );
    assert_one_error(&imported, "is not the same in each turn");
}
