//! The C# files that all protocols share.

use crate::tools::codegen::Output;

pub(super) const NAMESPACE: &str = "WireCore";

const FILES: &[(&str, &str)] = support_files! { "support/", ".cs":
    IWireFields WireBitLists WireBits WireByteQueue WireClosed WireCodec WireConnection WireDeframer
    WireDialer WireDispatcher WireEncoding WireException WireHeader WireHeaderWord WireFrames
    WireInt128 WireItems WireKeys WireLimits WireNarrowText WirePrefix WireReader WireReaderKeys
    WireReaderNumbers WireReaderText WireRune WireShortText WireSizes WireSocket WireSpares WireText
    WireTrace WireVarying WireWriter WireWriterKeys WireWriterNumbers WireWriterText
};

/// These compile only in a Unity project.
const COLOR_KEYS: &[(&str, &str)] = support_files! { "support/", ".cs": WireColor32Keys };

pub(super) fn add(output: &mut Output, has_color_keys: bool) {
    let files = FILES.iter().chain(COLOR_KEYS.iter().filter(|_| has_color_keys));
    files.for_each(|(name, text)| output.add_support(&[NAMESPACE, name], text));
}

/// Whether `word` occurs in the support code.
pub(super) fn mentions(word: &str) -> bool {
    let mut words = FILES
        .iter()
        .chain(COLOR_KEYS)
        .flat_map(|(_, text)| text.split(|letter: char| !letter.is_alphanumeric()));
    words.any(|found| found == word)
}
