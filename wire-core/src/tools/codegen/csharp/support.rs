//! The C# files that all protocols share.

use super::types::Types;
use crate::describe::Type;
use crate::tools::codegen::Output;

pub(super) const NAMESPACE: &str = "WireCore";

const FILES: &[(&str, &str)] = support_files! { "support/", ".cs":
    IWireFields WireBitLists WireBits WireByteQueue WireClosed WireCodec WireCodePage WireConnection
    WireDeframer WireDialer WireDispatcher WireEncoding WireException WireHeader WireHeaderWord WireFrames
    WireInt128 WireItems WireKeys WireLimits WireLog WireMath WireLossyText WireNarrowText WirePrefix WireReader WireReaderKeys
    WireReaderNumbers WireReaderText WireRune WireScaled WireShortText WireSizes WireSocket WireSpares WireText
    WireTerminators WireTrace WireVarying WireWriter WireWriterKeys WireWriterNumbers WireWriterText
};

/// These compile only in a Unity project.
const COLOR_KEYS: &[(&str, &str)] = support_files! { "support/", ".cs": WireColor32Keys };
const UNITY_LOG: &[(&str, &str)] = support_files! { "support/", ".cs": WireUnityLog };

pub(super) fn add(output: &mut Output, types: &Types<'_>, is_for_unity: bool) {
    let colors = if types.has_color_keys() { COLOR_KEYS } else { &[] };
    FILES
        .iter()
        .chain(colors)
        .chain(if is_for_unity { UNITY_LOG } else { &[] })
        .for_each(|(name, text)| output.add_support(&[NAMESPACE, name], text));
    let mut used = types.schema.all_fields().flat_map(|(_, field)| field.ty.walk());
    if used.any(|ty| matches!(ty, Type::Text(text) if text.encoding.is_code_page())) {
        // Unity finds it in any folder. Here, it leaves the place of the project's own free.
        output.add_support_xml(&[NAMESPACE, "link"], include_str!("support/link.xml"));
    }
}

/// Whether `word` occurs in the support code.
pub(super) fn mentions(word: &str) -> bool {
    let mut words = FILES
        .iter()
        .chain(COLOR_KEYS)
        .flat_map(|(_, text)| text.split(|letter: char| !letter.is_alphanumeric()));
    words.any(|found| found == word)
}
