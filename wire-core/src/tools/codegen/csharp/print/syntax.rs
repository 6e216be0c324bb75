//! Blocks, doc comments, and the signatures that all classes share.

use crate::tools::codegen::code::Code;

pub(super) const SIZE: &str = "long SizeFields(int depth)";
pub(super) const WRITE: &str = "void WriteFields(Span<byte> output, ref WireWriter writer)";
pub(super) const READ: &str = "void ReadFields(ReadOnlySpan<byte> input, ref WireReader reader)";

pub(super) fn block(code: &mut Code, head: impl AsRef<str>, body: impl FnOnce(&mut Code)) {
    code.line(head);
    code.open("{");
    body(code);
    code.close("}");
}

pub(super) fn doc(code: &mut Code, text: &str) {
    let escape = |text: &str| {
        // XML has no way to write the last two.
        let text = text.replace(['\u{FFFE}', '\u{FFFF}'], " ");
        text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
    };
    match escape(text.trim()) {
        text if text.is_empty() => {}
        text if text.contains('\n') => code.doc(&format!("<summary>\n{text}\n</summary>")),
        text => code.doc(&format!("<summary>{text}</summary>")),
    }
}
