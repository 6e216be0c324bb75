//! Each limit admits what it states, and refuses more.

use super::{assert_starts, errors, schema, types};

#[track_caller]
fn assert_limit(limit: usize, file: impl Fn(usize) -> String, error: &str) {
    schema(file(limit));
    for size in [limit + 1, limit + 20_000] {
        let errors = errors(file(size));
        assert!(matches!(&errors[..], [only] if only.contains(error)), "{errors:?}");
    }
}

fn numbered(count: usize, part: impl Fn(usize) -> String) -> String {
    (0..count).map(part).collect()
}

#[test]
fn file_size() {
    let file = |size| format!("<PDL/>{}", " ".repeat(size - 6));
    assert_limit(16 << 20, file, "over the limit of 16 MiB");
}

#[test]
#[cfg(unix)]
fn a_stream_is_not_read_to_its_end() {
    use std::io::{self, Read};
    use std::os::fd::AsRawFd;

    let (reader, mut writer) = io::pipe().unwrap();
    let feeder =
        std::thread::spawn(move || io::copy(&mut io::repeat(b' ').take(64 << 20), &mut writer));
    let loaded = wire_core::schema::Loader::new().load(format!("/dev/fd/{}", reader.as_raw_fd()));
    drop(reader);
    assert!(loaded.unwrap_err().to_string().ends_with("over the limit of 16 MiB"));
    assert_eq!(feeder.join().unwrap().unwrap_err().kind(), io::ErrorKind::BrokenPipe);
}

#[test]
fn nested_elements() {
    let file = |depth: usize| {
        let [open, close] = ["<list name='a'>", "</list>"].map(|tag| tag.repeat(depth - 2));
        format!("<PDL><packet name='P'>{open}{close}</packet></PDL>")
    };
    assert_limit(32, file, "line 1: the file is over the limit of 32 levels of nesting");
}

#[test]
fn nested_structs() {
    let file = |depth: usize| {
        let link = |n| format!("<dataPacket name='S{}'><S{n} name='a'/></dataPacket>", n + 1);
        format!("<PDL><dataPacket name='S0'/>{}</PDL>", numbered(depth - 1, link))
    };
    assert_limit(64, file, "nested more than 64 deep");
}

#[test]
fn attributes_and_xml_namespaces() {
    let file = |count| format!("<PDL {}/>", numbered(count, |n| format!("a{n} = '=' ")));
    assert_limit(64, file, "over the limit of 64 attributes");

    let packet = |n| format!("<packet name='P{n}' xmlns:a='b'/>");
    assert_limit(256, |count| format!("<PDL>{}</PDL>", numbered(count, packet)), "256 `xmlns`");
}

#[test]
fn full_names() {
    let file = |length: usize| {
        let name = "名".repeat(length - 4);
        format!("<PDL><packet name='P'><list name='{name}'><int name='a'/></list></packet></PDL>")
    };
    assert_limit(512, file, "over the limit of 512 characters");
}

#[test]
fn listed_errors() {
    let errors = errors(format!("<PDL>{}</PDL>", "<a/>\n".repeat(10_007)));
    assert_starts(errors[9_999..].to_vec(), &["line 10000: unknown tag <a>", "and 7 more"]);
}

#[test]
fn entities_cannot_be_defined() {
    let xml = "<?xml version='1.0'?>\n<!DOCTYPE PDL [<!ENTITY a 'b'>]><PDL>&a;</PDL>";
    assert_starts(errors(xml), &["line 2: invalid XML: a <!DOCTYPE> is not supported"]);
}

#[test]
fn a_protocol_of_thousands_of_messages_loads() {
    let pair = |n| {
        format!(
            "<message id='{n}' name='M{n}'><field name='a' type='D{n}'/></message>\n\
             <data name='D{n}' namespace='N{n}'/>\n"
        )
    };
    let types = types(&schema(format!("<messages>{}</messages>", numbered(5_000, pair))));
    assert_eq!(
        types["Message"]["enum"]["variants"][4_999]["fields"][0]["type"]["named"],
        "N4999.D4999"
    );
}
