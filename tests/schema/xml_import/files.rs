//! Files as editors save them, JSON, and options that do not apply.

use super::{assert_starts, errors, errors_under, schema};
use std::fs;
use wire_core::dialect::{Covers, Prefix, Text};
use wire_core::schema::Loader;

const CHAT: &str = r#"<?xml version="1.0" encoding="utf-16"?>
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

/// A file that declares `label`, with a packet whose name is `name` in that encoding.
fn declaring(label: &str, name: &[u8]) -> Vec<u8> {
    let start = format!("<?xml version='1.0' encoding = '{label}'?>\r\n<PDL>\r\n<packet name='");
    [start.as_bytes(), name, b"'></packet></PDL>"].concat()
}

fn warnings(bytes: &[u8]) -> Vec<String> {
    Loader::new().parse(bytes).unwrap().warnings().map(|each| each.to_string()).collect()
}

#[test]
fn the_declared_encoding_is_followed() {
    let names: [(&str, &[u8], &str); 7] = [
        ("gb2312", b"\xC1\xC4\xCC\xEC", "聊天"),
        ("GBK", b"Chat", "Chat"),
        ("EUC-KR", b"\xC3\xA4\xC6\xC3", "채팅"),
        ("iso-8859-1", b"Caf\xE9", "Café"),
        ("Shift_JIS", b"\x95\x5C", "表"),
        ("big5", b"\xA4\xA4", "中"),
        ("utf-16", "位".as_bytes(), "位"),
    ];
    for (label, bytes, name) in names {
        let file = [b"\n ", &declaring(label, bytes)[..]].concat();
        assert_eq!(schema(&file), schema(declaring("utf-8", name.as_bytes())), "{label}");
        assert_eq!(warnings(&file), [""; 0]);
    }
}

#[test]
fn bytes_that_are_also_utf8_follow_the_declaration_with_a_warning() {
    let file = declaring("gb2312", b"\xCE\xBB");
    assert_eq!(schema(&file), schema(declaring("utf-8", "位".as_bytes())));
    assert_starts(
        warnings(&file),
        &["line 1: the file is read as `gb2312`, which it declares, but"],
    );
}

#[test]
fn a_byte_order_mark_counts_for_more_than_the_declaration() {
    for label in ["gb2312", "no-such-thing"] {
        let marked = saved_forms(&CHAT.replace("utf-16", label));
        for bytes in marked.into_iter().filter(|bytes| !bytes[0].is_ascii()) {
            assert_eq!(schema(bytes), schema(CHAT));
        }
    }
}

#[test]
fn only_the_declaration_names_an_encoding() {
    let packet = "<PDL><packet name='位'/></PDL>";
    for start in ["<?xml version='1.0'?><!-- ' encoding='gbk' -->", "<?xml-model encoding='gbk'?>"]
    {
        assert_eq!(schema(format!("{start}{packet}")), schema(packet));
    }
}

#[test]
fn a_wrong_declaration_names_its_line_and_the_cure() {
    for label in ["ANSI", "iso-2022-kr", ""] {
        let file = [b"\n", &declaring(label, b"Chat")[..]].concat();
        assert_starts(errors(file), &[&format!("line 2: the encoding `{label}` is not supported")]);
    }
    assert_eq!(
        errors(declaring("gb2312", "位".as_bytes())),
        ["line 3: the text here is not `gb2312`, which the file declares: \
          if the file is saved as UTF-8, declare `encoding=\"utf-8\"`"]
    );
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
        Loader::new().first_id(1).text(Text::Utf8).count(Prefix::I16).length_covers(Covers::Body);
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
            "the option `length-covers` does not",
        ],
    );
}
