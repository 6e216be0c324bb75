//! C++ identifiers for the names in a schema. They keep their spelling where C++ allows it.

use crate::tools::codegen::names::{Scope, is_identifier};
use crate::tools::schema::Problem;
use std::collections::BTreeSet;
use std::sync::LazyLock;

/// The two lists in `reserved.txt`: the names that are changed, and the macros that are put aside.
static LISTS: LazyLock<[BTreeSet<&str>; 2]> = LazyLock::new(|| {
    let lists = include_str!("reserved.txt").split_once("[guarded]").expect("it has both lists");
    <[&str; 2]>::from(lists).map(|list| {
        let lines = list.lines().filter(|line| !line.starts_with('#'));
        lines.flat_map(str::split_whitespace).collect()
    })
});

/// A type or namespace of such a name would hide what generated code uses, or be taken for a
/// keyword where a declaration has it.
const NOT_FOR_TYPES: [&str; 9] =
    ["OneOf", "final", "get_if", "import", "lhs", "module", "rhs", "std", super::SUPPORT];

/// What the C library has in the global namespace, of the words that might name a protocol.
const GLOBALS: [&str; 20] = [
    "access", "clock", "close", "connect", "index", "link", "log", "main", "open", "pipe",
    "random", "read", "recv", "select", "send", "signal", "socket", "sync", "system", "time",
];

/// The identifier of a field or an enumerator.
pub(super) fn of_member(name: &str) -> String {
    let [reserved, _] = &*LISTS;
    let is_reserved = reserved.contains(name);
    let is_own_macro = name
        .strip_prefix("WIRE_")
        .is_some_and(|rest| rest.ends_with("_HPP") || matches!(rest, "HOT" | "THIN"));
    // glibc has a macro such as `SYS_read` for each system call.
    let is_system_call = name.strip_prefix("SYS_").is_some_and(|call| call != call.to_uppercase());
    with_mark(name, is_reserved || is_own_macro || is_system_call)
}

/// The identifier of a type or a namespace.
pub(super) fn of_type(name: &str) -> String {
    with_mark(&of_member(name), NOT_FOR_TYPES.contains(&name))
}

/// The identifier of one of the `count` fields of the struct `owner`.
pub(super) fn of_field(name: &str, count: usize, owner: &str) -> String {
    let is_position = !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_digit());
    let identifier = match (is_position, count) {
        (true, 1) => "value".into(),
        (true, _) => format!("_{name}"),
        (false, _) => of_member(name),
    };
    with_mark(&identifier, identifier == owner)
}

/// Whether `identifier` is a macro on some platform, but keeps its spelling for all the others.
pub(super) fn is_guarded(identifier: &str) -> bool {
    let [_, guarded] = &*LISTS;
    let is_in_family = |(at, _): (usize, &str)| {
        let (start, rest) = identifier.split_at(at + 1);
        !rest.is_empty() && !rest.ends_with('_') && guarded.contains(&format!("{start}*")[..])
    };
    let is_upper_case = !identifier.contains(char::is_lowercase);
    guarded.contains(identifier) || is_upper_case && identifier.match_indices('_').any(is_in_family)
}

/// Another name for a guarded `identifier`, for use where that is a macro.
pub(super) fn second_spelling(identifier: &str, is_taken: impl Fn(&str) -> bool) -> Option<String> {
    let mut spellings = (1..).map(|count| format!("{identifier}{}", "_".repeat(count)));
    is_guarded(identifier).then(|| spellings.find(|spelling| !is_taken(spelling)))?
}

fn with_mark(name: &str, is_taken: bool) -> String {
    if is_taken { format!("{name}_") } else { name.into() }
}

/// Such a name may be any compiler's keyword or macro, whatever is added to its end.
fn belongs_to_compilers(name: &str) -> bool {
    let is_marked = |second: char| second == '_' || second.is_ascii_uppercase();
    name.strip_prefix('_').is_some_and(|rest| rest.starts_with(is_marked))
}

pub(super) fn is_usable(identifier: &str) -> bool {
    is_identifier(identifier) && !belongs_to_compilers(identifier)
}

/// As [`Scope::claim`], under the rules of C++.
pub(super) fn claim(scope: &mut Scope, identifier: &str, place: &str, problems: &mut Vec<Problem>) {
    if belongs_to_compilers(identifier) {
        problems.push(Problem::new(format!(
            "`{place}` starts with `__`, or `_` and a capital, which C++ reserves: rename it"
        )));
    } else {
        scope.claim(identifier, place, problems);
    }
}

/// Refuses a protocol's name that cannot be a global namespace.
pub(super) fn check_root(name: &str, problems: &mut Vec<Problem>) {
    if of_type(name) != name || name.starts_with('_') || GLOBALS.contains(&name) {
        problems.push(Problem::new(format!(
            "the name `{name}` is taken in C++, so it cannot be the namespace: choose another"
        )));
    }
}
