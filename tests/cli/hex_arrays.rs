//! Arrays in source code, with their declarations and comments.

use crate::*;

#[test]
fn declarations_and_comments_are_not_data() {
    let arrays = [
        // xxd -i
        "unsigned char a_bin[] = {\n  0xe9, 0x03, 0x0a\n};\nunsigned int a_bin_len = 3;\n",
        // Wireshark: "Follow stream"
        "char peer0_0[] = { /* Packet 4 */\n0xe9, 0x03 };\nchar peer1_0[] = { /* Packet 6 */\n0x0a };",
        // Wireshark: "Export packet dissections"
        "/* Frame (3 bytes) */\nstatic const unsigned char pkt1[3] = {\n0xe9, 0x03, 0x0a  /* ... */\n};",
        "// Frame (3 bytes)\nstatic const unsigned char pkt1[3] = {\n0xe9, 0x03, 0x0a  // |...|\n};",
        "/* 1 */ const uint8_t dead[0x3]\t=\n{ 0XE9u, 3, 0xa, }; // 12",
        "char a[] = {0xe9}; char b[] = {0x03, 0x0a};",
        "char data[] = \"\\xe9\\x03\"\n    \"\\x0a\";",
        "std::array<std::uint8_t, 3> data{233, 3, 10};",
        "byte[] data = new byte[3]\n{\n    0xE9, 0x03, 0x0A\n};",
        "var data = new byte[] { (byte)0xE9, 03, 10 };",
        "ReadOnlySpan<byte> data = [0xE9, 0x03, 0x0A];",
        "sbyte[] data = { -23, 3, 10 };",
        // With no declaration, every number is hex.
        "{ e9, 03, 0a }",
        "e9 03 // 1001\n0a /* 10\n11 */",
        "\"\\xe9\\x03\" \\\n\"\\x0a\"",
    ];
    for array in arrays {
        assert_hex(array, &[0xE9, 3, 10]);
        assert_hex(&format!("{array}\n{array}"), &[0xE9, 3, 10].repeat(2));
    }
}

#[test]
fn a_comment_that_shows_the_bytes_may_have_its_own_end_in_it() {
    assert_hex("char pkt1[4] = {\n0x2a, 0x2f, 0x31, 0x2c /* */1, */\n};", b"*/1,");
}

#[test]
fn an_array_may_be_one_long_line() {
    assert_hex(&format!("char data[] = {{ {} }};", "0x07, ".repeat(20_000)), &[7; 20_000]);
}

#[test]
fn what_is_not_surely_bytes_is_refused() {
    let mistakes = [
        ("char a[] = { 0x3e9 };", "1: `0x3e9` is not one byte"),
        ("char a[] = { 1, 256 };", "1: `256` is not one byte"),
        ("char a[] = { 010 };", "1: `010` is not one byte"),
        ("char a[] = { e9 };", "1: `e9` is not one byte"),
        ("char a[] = { 1 2 };", "1: `1 2` is not one byte"),
        ("char a[] = \"12\";", "1: a string must have only bytes"),
        ("char a[] = \"\\x1\" \"2\";", "1: a string must have only bytes"),
        ("char a[] = \"x12\";", "1: a string must have only bytes"),
        ("uint16_t a[] = { 0x01 };", "1: the items are `uint16_t`"),
        ("char a[2] = {\n1 };", "2: the stated size is 2, but the array has 1"),
        ("char a[] = { 1 };\nint a_len = 2;", "2: the stated size is 2, but the array has 1"),
        ("char a[] = { 1,\n2", "2: this array has no end"),
        ("01e\nchar a[] = { 1 };", "2: 'h' in `echar` is not a hex digit"),
        ("char a = 1;", "1: expected hex digits, or an array"),
        ("frame = 01 02\n{ 03 }", "2: expected hex digits, or an array"),
        ("01 /* 02", "1: a comment has no `*/`"),
        ("01 / 02", "1: '/' in `/` is not a hex digit"),
        ("eg 03", "1: 'g' in `eg` is not a hex digit"),
    ];
    for (text, mistake) in mistakes {
        assert_hex_mistake(text, mistake);
    }
}
