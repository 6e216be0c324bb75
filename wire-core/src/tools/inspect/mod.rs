//! Reads and writes any value from its schema alone, with nothing compiled. Without the `cli`
//! feature, only the reader is here: a schema needs it for its defaults.

#[cfg(feature = "cli")]
mod entry_order;
#[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only the program shows bytes"))]
mod event;
mod failure;
#[cfg(feature = "cli")]
mod from_json;
#[cfg(feature = "cli")]
mod json_input;
mod known;
mod read;
#[cfg(feature = "cli")]
mod root;
#[cfg(feature = "cli")]
mod search;
#[cfg(feature = "cli")]
mod stream;
mod target;
#[cfg(feature = "cli")]
mod to_json;
mod to_value;
#[cfg(feature = "cli")]
mod write;
#[cfg(feature = "cli")]
mod write_frames;
#[cfg(feature = "cli")]
mod write_steps;

pub(crate) use event::{Aside, Event, Group, Leaf, PathStep, Sink};
pub(crate) use failure::Failure;
#[cfg(feature = "cli")]
pub(crate) use read::{Input, Opening, Outcome};
#[cfg(feature = "cli")]
pub(crate) use root::one_of;
#[cfg(feature = "cli")]
pub(crate) use search::Edge;
#[cfg(feature = "cli")]
pub(crate) use stream::{Extent, FrameStream, Next};
#[cfg_attr(
    not(feature = "cli"),
    expect(unreachable_pub, reason = "only tests of the program use it")
)]
pub use target::Target;
#[cfg(feature = "cli")]
pub(crate) use to_json::Json;

use std::borrow::Cow;

/// How many types may lie inside each other. A list of structs is two, so this is well above the
/// derived reader's limit, and still fits a small stack.
pub(crate) const MAX_DEPTH: usize = 512;

/// The names of what an `other` variant keeps.
const OTHER_TAG: &str = "tag";
const OTHER_ID: &str = "id";
const OTHER_BODY: &str = "body";

/// Whether a character would act on a terminal, or change how its neighbours are shown.
pub(crate) fn is_hidden(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
        || matches!(character, '\u{61C}' | '\u{200B}' | '\u{200E}' | '\u{200F}' | '\u{FEFF}')
}

/// `text`, with hidden characters as JSON escapes.
pub(crate) fn visible(text: &str) -> Cow<'_, str> {
    if !text.contains(is_hidden) {
        return text.into();
    }
    let shown = |character: char| match is_hidden(character) {
        true => format!("\\u{:04x}", u32::from(character)),
        false => character.into(),
    };
    text.chars().map(shown).collect()
}
