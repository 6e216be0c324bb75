//! The C# files that all protocols share.

use crate::tools::codegen::Output;

pub(super) const NAMESPACE: &str = "WireCore";

const FILES: &[(&str, &str)] = support_files! { "support/", ".cs":
    IWireFields WireBitLists WireBits WireCodec WireDeframer WireDispatcher WireEncoding WireException WireHeader
    WireFrames WireInt128 WireItems WireKeys WireLimits WireNarrowText WirePrefix WireReader WireReaderKeys
    WireReaderNumbers WireReaderText WireRune WireSizes WireSpares WireVarying WireWriter
    WireWriterKeys WireWriterNumbers WireWriterText
};

pub(super) fn add(output: &mut Output) {
    FILES.iter().for_each(|(name, text)| output.add_support(&[NAMESPACE, name], text));
}

/// Whether `word` occurs in the support code.
pub(super) fn mentions(word: &str) -> bool {
    let mut words =
        FILES.iter().flat_map(|(_, text)| text.split(|letter: char| !letter.is_alphanumeric()));
    words.any(|found| found == word)
}
