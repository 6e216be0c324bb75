//! Dumps with offsets and text columns.

use crate::common::bytes;
use crate::*;

/// The text of its last row looks like hex.
const SAMPLE: &[u8] = b"\xE9\x03\0\0 |hi> \xFF 0123ab 12";

const DUMPS: [&str; 13] = [
    // xxd
    "\
00000000: e903 0000 207c 6869 3e20 ff20 3031 3233  .... |hi> . 0123
00000010: 6162 2031 32                             ab 12
",
    // xxd -g1
    "\
00000000: e9 03 00 00 20 7c 68 69 3e 20 ff 20 30 31 32 33  .... |hi> . 0123
00000010: 61 62 20 31 32                                   ab 12
",
    // xxd -u
    "\
00000000: E903 0000 207C 6869 3E20 FF20 3031 3233  .... |hi> . 0123
00000010: 6162 2031 32                             ab 12
",
    // xxd -c 7
    "\
00000000: e903 0000 207c 68  .... |h
00000007: 693e 20ff 2030 31  i> . 01
0000000e: 3233 6162 2031 32  23ab 12
",
    // od -Ax -tx1z
    "\
000000 e9 03 00 00 20 7c 68 69 3e 20 ff 20 30 31 32 33  >.... |hi> . 0123<
000010 61 62 20 31 32                                   >ab 12<
000015
",
    // od -Ax -tx1
    "\
000000 e9 03 00 00 20 7c 68 69 3e 20 ff 20 30 31 32 33
000010 61 62 20 31 32
000015
",
    // hexdump -C
    "\
00000000  e9 03 00 00 20 7c 68 69  3e 20 ff 20 30 31 32 33  |.... |hi> . 0123|
00000010  61 62 20 31 32                                    |ab 12|
00000015
",
    // Wireshark: "Copy as hex + ASCII dump"
    "\
0000   e9 03 00 00 20 7c 68 69 3e 20 ff 20 30 31 32 33   .... |hi> . 0123
0010   61 62 20 31 32                                    ab 12
",
    // Wireshark: "Copy as hex dump"
    "\
0000   e9 03 00 00 20 7c 68 69 3e 20 ff 20 30 31 32 33
0010   61 62 20 31 32
",
    // Wireshark: "Follow stream"
    "\
00000000  e9 03 00 00 20 7c 68 69  3e 20 ff 20 30 31 32 33   .... |hi > . 0123
00000010  61 62 20 31 32                                     ab 12
",
    // The later rows of a packet
    "\
0030  e9 03 00 00 20 7c 68 69 3e 20 ff 20 30 31 32 33
0040  61 62 20 31 32
",
    // After a web page has taken the spaces
    "\
0000 e9 03 00 00 20 7c 68 69 3e 20 ff 20 30 31 32 33 .... |hi> . 0123
0010 61 62 20 31 32 ab 12
",
    // tcpdump -X
    "\
\t0x0000:  e903 0000 207c 6869 3e20 ff20 3031 3233  .....|hi>...0123
\t0x0010:  6162 2031 32                             ab.12
",
];

#[test]
fn offsets_and_text_columns_are_not_data() {
    for dump in DUMPS {
        assert_hex(dump, SAMPLE);
        assert_hex(&dump.repeat(2), &SAMPLE.repeat(2));
    }
    assert_hex(&[DUMPS[0], DUMPS[4], DUMPS[6], "0102\n", DUMPS[7]].join("\n"), &{
        [SAMPLE, SAMPLE, SAMPLE, &[1, 2], SAMPLE].concat()
    });
}

#[test]
fn a_dump_is_taken_as_editors_save_it() {
    for file in [DUMPS[0], DUMPS[6], DUMPS[8]].into_iter().flat_map(as_saved) {
        assert_eq!(read_hex(file).0, SAMPLE);
    }
}

#[test]
fn one_short_row_is_a_dump() {
    assert_hex("0000   e9 03", &[0xE9, 3]);
    assert_hex("0000  e9 03\n\n0000  01\n", &[0xE9, 3, 1]);
    assert_hex("0000   34 31 41", b"41A");
    assert_hex("0000   34 31                                             41", b"41");
    assert_hex("00000000: 6162 6364  abcd", b"abcd");
    assert_hex("00000000: 2020    ", b"  ");
    assert_hex("000000 e9 03\n000002\n", &[0xE9, 3]);
}

#[test]
fn a_star_repeats_the_row_before_it() {
    let dumps = [
        // xxd -a
        "\
00000000: 0000 0000 0000 0000 0000 0000 0000 0000  ................
*
00000040: 6162                                     ab
",
        // od -Ax -tx1z
        "\
000000 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00  >................<
*
000040 61 62                                            >ab<
000042
",
        // od -Ax -tx1
        "\
000000 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00
*
000040 61 62
000042
",
        // hexdump -C
        "\
00000000  00 00 00 00 00 00 00 00  00 00 00 00 00 00 00 00  |................|
*
00000040  61 62                                             |ab|
00000042
",
    ];
    for dump in dumps {
        assert_hex(dump, &[&[0; 64][..], b"ab"].concat());
    }
    assert_hex("fffffc 61 62  >ab<\nfffffe 63 64  >cd<\n*\n1000002\n", b"abcdcd");
}

#[test]
fn plain_digits_that_look_like_an_offset_are_data() {
    let texts = [
        "e9030000 0c000000",
        "e9030000 00 00",
        "e903   05 00\nea03   06 00",
        "0000 0000\n0002 0100",
        "00000000  00000000\n00000004  01000000",
        "00000000\n00000004",
    ];
    for text in texts {
        assert_hex(text, &bytes(text));
    }
}

#[test]
fn a_line_may_be_longer_than_any_row() {
    assert_hex(&format!("e903 {}", "07 ".repeat(30_000)), &[&[0xE9, 3][..], &[7; 30_000]].concat());
    assert_hex(&format!("00000000: 07\n00000001: {}", "07 ".repeat(2000)), &[7; 2001]);
}

#[test]
fn what_can_be_read_in_two_ways_gets_a_warning() {
    let may_be_offset = "1: the first word is read as data, but it may be an offset";
    let doubts = [
        ("00000000  e9 03", "00000000 e903", may_be_offset),
        ("0000 e9 03", "0000 e903", may_be_offset),
        ("0100   05 00\n0200   06 00", "0100 0500 0200 0600", may_be_offset),
        ("000000 01 02\n000001 03 04", "000000 0102 000001 0304", may_be_offset),
        ("0030   e9 03", "0030 e903", may_be_offset),
        ("0000  e9 03\n0100  04 05", "0000 e903 0100 0405", may_be_offset),
        ("00000000: 000003e9  ....", "000003e9", "1: each word is read from left"),
        ("00000000: 6869  ho", "6869", "1: the text column does not agree"),
    ];
    for (text, digits, warning) in doubts {
        let (found, run) = read_hex(text);
        assert_eq!((found, run.status), (bytes(digits), 0), "{text}");
        assert!(run.stderr.starts_with(&format!("warning: <stdin>:{warning}")), "{run}");
    }
}

#[test]
fn swapped_words_are_refused() {
    let dumps = [
        "0000000 03e9 0000\n0000004\n",
        "0000000    03e9    0000\n0000004\n",
        "000000 03e9 0001\n000003\n",
        "000000 03e9 0000  >....<\n000004\n",
        "00000000: 64636261                             abcd\n",
        "00000000:     03e9                             ..\n",
    ];
    for dump in dumps {
        assert_hex_mistake(dump, "1: these are words of several bytes");
    }
    assert_hex_mistake("0000000 e9 03\n0000002\n", "1: offsets of seven digits may be");
}

#[test]
fn offsets_must_agree_with_the_bytes() {
    let mistakes = [
        ("0000   01 02\n0004   03", "2: the offset is 0004, but the bytes before it end at 0002"),
        ("000000 01  >.<\n000002", "2: the offset is 000002, but"),
        ("0000: 01\n0001: 02\n0001: 02", "3: the offset is 0001, but"),
        ("000000 01 02  >..<\n*\n000005", "3: the offset is"),
        ("000000 01 02  >..<\n*\n000000 01 02  >..<", "3: the offset is"),
        ("000000 01 02  >..<\n*\n", "2: a `*` needs a row"),
        ("000000 01 02  >..<\n*\n01 02", "3: a `*` needs a row"),
        ("*\n000010", "1: a `*` needs a row"),
        ("0000   01 0g 03   ...", "1: expected more bytes, or a text column"),
        ("0000   01 02      ...", "1: expected more bytes, or a text column"),
    ];
    for (text, mistake) in mistakes {
        assert_hex_mistake(text, mistake);
    }
}

#[test]
fn each_direction_of_a_stream_has_its_own_offsets() {
    let tshark = "
===================================================================
Follow: tcp,hex
Filter: tcp.stream eq 0
Node 0: 10.1.1.1:5000
Node 1: 10.2.2.2:7777
00000000  02 00 00 00 0d 00 00 00  07 00 00 00 05 00 00 00  ........ ........
00000010  68 69 e4 b8 ad                                    hi...
\t00000000  01 00 00 00 00 00 00 00                           ........
00000015  01 00 00 00 00 00 00 00                           ........
\t00000008  01 00 00 00 00 00 00 00                           ........
===================================================================
";
    for text in [tshark, &tshark.replace('\t', "    ")] {
        let run = wire("decode game.xml --hex --json", text);
        assert_eq!(run.lines(), [CHAT_JSON, PING_JSON, PING_JSON, PING_JSON]);
    }
    let mut lines: Vec<&str> = tshark.lines().collect();
    lines.swap(7, 8);
    let run = wire("decode game.xml --hex --json", lines.join("\n"));
    assert_eq!((run.text(), run.status), ("", 2));
    assert!(run.stderr.contains(":8: the other side of the connection starts"), "{run}");
}

#[test]
fn a_dump_without_the_option_gets_advice() {
    for text in [DUMPS[0], DUMPS[6], DUMPS[7], "unsigned char data[] = { 0x01 };"] {
        assert!(wire("decode game.xml", text).stderr.contains("add `--hex`"), "{text}");
    }
}

#[test]
#[ignore = "needs xxd, od and hexdump"]
fn the_output_of_the_real_tools_is_read_at_every_length() {
    let tools = [
        "xxd",
        "xxd -g1",
        "xxd -u",
        "xxd -a",
        "xxd -c 5",
        "xxd -c 256",
        "xxd -i",
        "xxd -p",
        "od -Ax -tx1z",
        "od -Ax -tx1",
        "hexdump -C",
    ];
    let alphabets: [&[u8]; 4] = [b"0123456789abcdef", b"a1 ", b"|<>*/. \xFF", b"\0"];
    let mut random = fastrand::Rng::with_seed(1);
    for length in (1..=34).chain([64, 65, 300]) {
        for tool in tools {
            let alphabet = random.choice(alphabets).unwrap();
            let data: Vec<u8> = (0..length).map(|_| *random.choice(alphabet).unwrap()).collect();
            let folder = Folder::new().with("data", &data);
            let words: Vec<&str> = tool.split(' ').chain(["data"]).collect();
            let dump =
                Run::of(Command::new(words[0]).args(&words[1..]).current_dir(&folder.0), &[]);
            assert_hex(dump.text(), &data);
        }
    }
}
