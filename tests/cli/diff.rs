use crate::*;
use insta::assert_snapshot;
use wire_core::schema::Loader;

fn diff(edits: &[(&str, &str)]) -> Run {
    let new = edits.iter().fold(GAME.to_owned(), |xml, (from, to)| xml.replace(from, to));
    Folder::new().with("new.xml", new).run("diff game.xml new.xml", "")
}

#[test]
fn no_changes() {
    assert_eq!(diff(&[("<data", "<!-- A doc. -->\n<data")]).lines(), ["compatible: no changes"]);
}

#[test]
fn harmless_changes() {
    let added = r#"<message id="4" name="Quit"/></messages>"#;
    assert_snapshot!(diff(&[
        ("Hero", "Unit"),
        ("alive", "living"),
        ("Ping", "Beat"),
        ("</messages>", added)
    ]));
}

#[test]
fn breaking_changes() {
    assert_snapshot!(diff(&[
        (r#"name="Ping"/>"#, r#"name="Ping"><field name="time" type="long"/></message>"#),
        (r#"Tkey="byte""#, r#"Tkey="int""#),
        (r#"<field name="HEALER"/>"#, r#"<field name="HEALER"/><field name="BARD"/>"#),
    ]));
}

#[test]
fn an_inserted_packet_shifts_the_ids_after_it() {
    let old = r#"<PDL><packet name="C_Join"></packet><packet name="S_Leave"></packet></PDL>"#;
    let new = old.replace("S_Leave", r#"C_Move"></packet><packet name="S_Leave"#);
    let folder = Folder::new().with("old.xml", old).with("new.xml", new);
    assert_snapshot!(folder.run("diff old.xml new.xml --first-id 1001", ""));
}

#[test]
fn options_apply_to_the_side_that_is_xml() {
    let wide = Loader::new().count(wire_core::dialect::Prefix::I32).parse(GAME.as_bytes()).unwrap();
    let folder = Folder::new().with("old.json", wide.schema().to_json());
    assert_eq!(folder.run("diff old.json game.xml", "").status, 1);
    assert_snapshot!(folder.run("diff old.json game.xml --count i32", ""));
}

#[test]
fn a_schema_that_cannot_be_read_is_status_2() {
    assert_snapshot!(diff(&[("ulong", "decimal")]));
}

#[test]
fn an_order_of_updates_needs_its_writers_and_can_make_a_change_safe() {
    let old = r#"<PDL><packet name="C_Join"></packet><packet name="S_Joined"></packet></PDL>"#;
    let new = old.replace(r#""S_Joined">"#, r#""S_Joined"><int name="level"/>"#);
    let folder = Folder::new().with("old.xml", old).with("new.xml", new);
    for (options, status) in [
        ("", 1),
        ("--first server --server-writes S_*", 1),
        ("--extensible --first server --server-writes S_* --client-writes C_*", 0),
        ("--extensible --first Client --server-writes S_*", 1),
        ("--extensible --first server --server-writes C_Join,S_Joined", 0),
        ("--first server --server-writes Joined", 2),
        ("--first server", 2),
        ("--server-writes S_*", 2),
    ] {
        let run = folder.run(format!("diff old.xml new.xml --first-id 1 {options}").trim(), "");
        assert_eq!(run.status, status, "{options}: {}", run.stderr);
    }
}

#[test]
fn first_needs_no_names_if_the_types_say_who_sends_them() {
    let schema = wire_core::schema::Schema::of::<common::routes::Protocol>().unwrap();
    let new = schema.to_json();
    let mut old: serde_json::Value = new.parse().unwrap();
    let welcome = &mut old["types"]["ToClient"]["enum"]["variants"][0];
    (welcome["fields"], welcome["extensible"]) = (serde_json::json!([]), true.into());
    let folder = Folder::new().with("old.json", old.to_string()).with("new.json", new);
    let status = |options| folder.run(&format!("diff old.json new.json {options}"), "").status;
    assert_eq!(["", "--first server", "--first client"].map(status), [1, 0, 1]);
    assert!(
        wire("diff game.xml game.xml --first server", "")
            .stderr
            .contains("give your types `sent_by`")
    );
}
