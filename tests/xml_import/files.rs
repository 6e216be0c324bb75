//! Files as editors save them, JSON, and options that do not apply.

use crate::{assert_starts, errors, errors_under, schema};
use std::fs;
use wire_core::dialect::{Prefix, Text};
use wire_core::schema::Loader;

const CHAT: &str = r#"<?xml version="1.0" encoding="gb2312"?>
<PDL>
  <!-- 채팅,
       聊天 -->
  <packet name="Chat"><uint name="room"/></packet>
</PDL>
"#;

/// `text` in each encoding and with each line ending, after two blank lines.
fn saved_forms(text: &str) -> Vec<Vec<u8>> {
    let forms = ["\n", "\r\n", "\r"].map(|ending| {
        let plain = format!("\n \n{text}").replace('\n', ending);
        let marked = format!("\u{FEFF}{plain}");
        let [little, big] = [u16::to_le_bytes, u16::to_be_bytes]
            .map(|order| marked.encode_utf16().flat_map(order).collect());
        [plain.into_bytes(), marked.into_bytes(), little, big]
    });
    forms.concat()
}

#[test]
fn every_saved_form_has_the_same_schema_and_lines() {
    let expected = schema(CHAT);
    for bytes in saved_forms(CHAT) {
        let loaded = Loader::new().parse(&bytes).unwrap();
        assert_eq!(*loaded.schema(), expected);
        assert_starts(loaded.warnings().map(|each| each.to_string()).collect(), &["line 7: "]);
    }
    for bytes in saved_forms(&expected.to_json()) {
        assert_eq!(schema(bytes), expected);
    }
    for bytes in saved_forms("{\n\"wire_schema\": }") {
        assert_starts(errors(bytes), &["line 4: expected value"]);
    }
}

#[test]
fn malformed_text_names_its_line_and_the_cure() {
    let gbk =
        ["<PDL><!-- \u{FFFD} -->\n\n<!-- ".as_bytes(), b"\xC1\xC4\xCC\xEC --></PDL>"].concat();
    let unmarked_utf16 = "<PDL/>".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let lone_surrogate = b"\xFF\xFE<\0\n\0\x00\xD8>\0".to_vec();
    for (bytes, line) in [(gbk, 3), (unmarked_utf16, 1), (lone_surrogate, 2)] {
        let cause = "the text is not valid here: save the file as UTF-8, or as UTF-16 with a BOM";
        assert_eq!(errors(bytes), [format!("line {line}: {cause}")]);
    }
}

#[test]
fn errors_and_warnings_name_the_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("PDL.xml");
    let (load, file) = (|| Loader::new().load(&path), path.display());
    assert_starts(vec![load().unwrap_err().to_string()], &[&format!("{file}: cannot be read: ")]);

    fs::write(&path, CHAT).unwrap();
    let warnings = load().unwrap().warnings().map(|each| each.to_string()).collect();
    assert_starts(warnings, &[&format!("{file}:5: `Chat.room` is a <uint>")]);

    fs::write(&path, CHAT.replace("uint", "unit")).unwrap();
    let error = load().unwrap_err().to_string();
    assert_starts(vec![error], &[&format!("{file}:5: `Chat.room` uses the unknown type `unit`")]);
}

#[test]
fn options_that_cannot_apply_are_refused() {
    let all =
        Loader::new().first_id(1).text(Text::Utf8).count(Prefix::I16).length_includes_header(false);
    assert_starts(
        errors_under(all.clone(), "<messages/>"),
        &["the option `first-id` does not apply to the `messages` language"],
    );
    assert_starts(
        errors_under(all, schema(CHAT).to_json()),
        &[
            "the option `first-id` does not apply to a JSON schema",
            "the option `text` does not",
            "the option `count` does not",
            "the option `length-includes-header` does not",
        ],
    );
}
