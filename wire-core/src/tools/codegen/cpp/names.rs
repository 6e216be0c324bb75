//! C++ identifiers for the names in a schema. They keep their spelling where C++ allows it.

use crate::tools::codegen::names::{Scope, is_identifier};
use crate::tools::schema::Problem;

/// The folder and the namespace of the support code.
pub(super) const SUPPORT: &str = "wire";

/// Up to C++26, and with GNU's.
const KEYWORDS: &str = "alignas alignof and and_eq asm auto bitand bitor bool break case catch \
    char char16_t char32_t char8_t class co_await co_return co_yield compl concept const \
    const_cast consteval constexpr constinit continue contract_assert decltype default delete do \
    double dynamic_cast else enum explicit export extern false float for friend goto if inline \
    int long mutable namespace new noexcept not not_eq nullptr operator or or_eq private \
    protected public register reinterpret_cast requires return short signed sizeof static \
    static_assert static_cast struct switch template this thread_local throw true try typedef \
    typeid typename typeof union unsigned using virtual void volatile wchar_t while xor xor_eq";

/// Common words that some compilers treat as keywords. As fields, they would be awkward to use.
const NEARLY_KEYWORDS: &str =
    "cdecl errno far hyper i386 interface linux near pascal small stderr stdin stdout unix";

/// A type or namespace of such a name would hide what generated code uses, or be taken for a
/// keyword where a declaration has it.
const NOT_FOR_TYPES: [&str; 9] =
    ["OneOf", "final", "get_if", "import", "lhs", "module", "rhs", "std", SUPPORT];

/// What the C library has in the global namespace, of the words that might name a protocol.
const GLOBALS: [&str; 20] = [
    "access", "clock", "close", "connect", "index", "link", "log", "main", "open", "pipe",
    "random", "read", "recv", "select", "send", "signal", "socket", "sync", "system", "time",
];

/// The identifier of a field or an enumerator.
pub(super) fn of_member(name: &str) -> String {
    with_mark(
        name,
        [KEYWORDS, NEARLY_KEYWORDS].iter().any(|words| words.split(' ').any(|word| word == name)),
    )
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

/// Whether it is in capitals, as nearly all macros are.
pub(super) fn looks_like_macro(identifier: &str) -> bool {
    let is_capital = |letter: char| letter.is_ascii_uppercase();
    identifier.len() > 1
        && identifier.starts_with(is_capital)
        && !identifier.ends_with('_')
        && identifier.chars().all(|each| is_capital(each) || each.is_ascii_digit() || each == '_')
}

/// Another name for an `identifier` that looks like a macro, for use where it is one.
pub(super) fn second_spelling(identifier: &str, is_taken: impl Fn(&str) -> bool) -> Option<String> {
    let mut spellings = (1..).map(|count| format!("{identifier}{}", "_".repeat(count)));
    looks_like_macro(identifier).then(|| spellings.find(|spelling| !is_taken(spelling)))?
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
