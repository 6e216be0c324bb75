use crate::*;

fn decode(text: impl AsRef<[u8]>) -> Run {
    wire("decode game.xml --hex --json", text)
}

#[test]
fn hex_is_taken_as_people_paste_it() {
    let bytes = common::bytes(CHAT);
    let each = |spell: fn(&u8) -> String, between: &str| {
        bytes.iter().map(spell).collect::<Vec<_>>().join(between)
    };
    let digits = hex::encode(&bytes);
    let spellings = [
        format!("0x{digits}"),
        format!("{}\n{}", &digits[..7], &digits[7..]),
        each(|byte| format!("{byte:02X}"), "-"),
        each(|byte| format!("{byte:02x}"), ":"),
        each(|byte| format!("{byte:02x}"), "\u{A0}"),
        each(|byte| format!("\\x{byte:02x}"), ""),
        each(|byte| format!("0X{byte:02X}"), ""),
        each(|byte| format!("{byte:#x}"), "\n"),
        format!("{{ {} }};", each(|byte| format!("{byte:#04X}"), ",\t")),
    ];
    for text in spellings {
        assert_eq!(decode(&text).lines(), [CHAT_JSON], "{text}");
    }
}

#[test]
fn hex_is_taken_as_editors_save_it() {
    for file in as_saved(&[PING, CHAT].join("\n")) {
        assert_eq!(decode(file).lines(), [PING_JSON, CHAT_JSON]);
    }
}

#[test]
fn a_mistake_has_its_place_and_spares_the_frames_before_it() {
    let mistakes: [(&[u8], &str); 7] = [
        (b"01 0g", "'g' in `0g` is not a hex digit"),
        (b"01 0 00", "`0` is not whole bytes"),
        (b"010", "`0` is not whole bytes"),
        (b"0x, 01", "`x` is not whole bytes"),
        (b"\\01", "'\\\\' in `\\01` is not a hex digit"),
        (b"008: 0100", "`:` must follow one byte"),
        (b"01 \xD6\xD0", "the text is not valid here"),
    ];
    for (text, cause) in mistakes {
        let run = decode([PING.as_bytes(), b"\r\n", text].concat());
        assert_eq!((run.text().trim(), run.status), (PING_JSON, 2));
        assert!(run.stderr.starts_with(&format!("error: <stdin>:2: {cause}")), "{run}");
    }
}
