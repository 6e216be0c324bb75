//! Any name in a schema may be a macro somewhere. So one file hides the macros of all those names,
//! and another restores them. The header includes both, and so can users' code.

use super::model::{Item, Kind, Model};
use super::names;
use crate::tools::codegen::code::Code;
use std::collections::BTreeSet;

/// The name and text of the file that hides the macros, and of the one that restores them.
pub(super) fn files(model: &Model<'_>) -> [(&'static str, Code); 2] {
    let own = model.items.iter().flat_map(identifiers);
    // The preprocessor refuses to undefine `defined`.
    let own = own.filter(|name| name.is_ascii() && *name != "defined");
    let spellings = |name: &str| [Some(name.to_owned()), names::second_spelling(name, |_| false)];
    let all: BTreeSet<String> = own.flat_map(spellings).flatten().collect();
    let (mut hide, mut restore) = (Code::default(), Code::default());
    hide.line("// Until `restore_macros.hpp`, the protocol's names are not macros.");
    hide.gap();
    hide.line("#include \"../wire.hpp\"");
    hide.gap();
    restore.line("// Undoes `hide_macros.hpp`.");
    restore.gap();
    // The names of two words come first, because the others may hide the macros that they need.
    let (first, others): (Vec<_>, Vec<_>) = all.iter().partition(|name| has_two_words(name));
    for name in first.into_iter().chain(others) {
        hide.line(push(name));
        let twins = ["A", "W"].map(|end| format!("{name}{end}"));
        if has_two_words(name) && !twins.iter().any(|twin| all.contains(twin)) {
            undefine_unless_twin(&mut hide, name, &twins);
        } else {
            hide.line(format!("#undef {name}"));
        }
        restore.line(pop(name));
    }
    [("hide_macros", hide), ("restore_macros", restore)]
}

/// The names from the schema that `item` brings into the header.
fn identifiers<'a>(item: &'a Item<'_>) -> impl Iterator<Item = &'a str> {
    let enumerators = match &item.kind {
        Kind::Enum(_, enumerators) => &enumerators[..],
        Kind::Struct(_) | Kind::OneOf(_) => &[],
    };
    let inner = item.members().iter().chain(enumerators.iter().map(|each| &each.name));
    inner.map(String::as_str).chain(item.type_names())
}

/// Whether it is spelled like Windows' functions, such as `SendMessage`.
fn has_two_words(name: &str) -> bool {
    let is_join = |pair: &[u8]| pair[0].is_ascii_lowercase() && pair[1].is_ascii_uppercase();
    name.starts_with(char::is_uppercase) && name.as_bytes().windows(2).any(is_join)
}

/// Windows makes `SendMessage` stand for `SendMessageW`. Such a macro stays: it renames the header
/// and the user's code alike, so that both work.
fn undefine_unless_twin(code: &mut Code, name: &str, twins: &[String]) {
    code.open(format!("#ifdef {name}"));
    for twin in twins {
        code.line(push(twin));
        code.line(format!("#undef {twin}"));
        code.line(format!("#define {twin} WIRE_MARK"));
    }
    code.open(format!("#if !WIRE_IS_MARK({name})"));
    code.line(format!("#undef {name}"));
    code.close("#endif");
    twins.iter().for_each(|twin| code.line(pop(twin)));
    code.close("#endif");
}

fn push(name: &str) -> String {
    format!("#pragma push_macro(\"{name}\")")
}

fn pop(name: &str) -> String {
    format!("#pragma pop_macro(\"{name}\")")
}
