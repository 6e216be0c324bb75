//! The words that C# or the generated code needs for itself. A keyword is escaped with `@`, and any
//! other such name gets a `_` after it.

use super::support;

const KEYWORDS: &str = "abstract as base bool break byte case catch char checked class const \
    continue decimal default delegate do double else enum event explicit extern false finally \
    fixed float for foreach goto if implicit in int interface internal is lock long namespace new \
    null object operator out override params private protected public readonly ref return sbyte \
    sealed short sizeof stackalloc static string struct switch this throw true try typeof uint \
    ulong unchecked unsafe ushort using virtual void volatile while \
    await __arglist __makeref __reftype __refvalue";

/// Keywords only where a type may stand. `@var` would still hide `var`.
const TYPE_KEYWORDS: &str = "var dynamic nint nuint record partial async global file \
    required scoped extension when where yield";

const BASE_TYPES: &str = "BaseData BaseMsg IPacket";

/// What any generated class may declare or inherit.
const MEMBERS: &str = "Equals Finalize GetHashCode GetType MemberwiseClone ReferenceEquals \
    ToString ReadFields SizeFields WriteFields WireEmpty WireId get_WireId \
    get_WireHeader WireTagPrefix get_WireTagPrefix";

/// What the base class of variants declares, beyond what any class does.
pub(super) const VARIANT_MEMBERS: &[&str] = &["ReadFrom", "ReadVariant", "IsUnknownId"];

/// The parameters and variables of the methods that use fields. They may end in a number.
const LOCALS: &str = "bits count depth entry frameId frameLength hasEnded hash i input item key other outer output reader size start statedTag text value writer";

/// The private fields that keep a collection's old items, which end in a number.
pub(super) const SPARES: &str = "wireSpares";

fn is_among(words: &str, name: &str) -> bool {
    words.split(' ').any(|word| word == name)
}

fn without_number(name: &str) -> &str {
    name.trim_end_matches(|letter: char| letter.is_ascii_digit())
}

pub(super) fn is_local(name: &str) -> bool {
    is_among(LOCALS, without_number(name))
}

/// Whether a field or type of this name would hide something that a class with the further
/// `members` needs.
pub(super) fn is_reserved(name: &str, members: &[&str]) -> bool {
    let is_support = (name.starts_with("Wire") || name.starts_with("IWire")) && name != "Wire";
    is_among(MEMBERS, name)
        || members.contains(&name)
        || without_number(name) == SPARES
        || is_support && support::mentions(name)
}

/// As [`is_reserved`], for a type or namespace.
pub(super) fn is_reserved_for_types(name: &str, members: &[&str]) -> bool {
    is_reserved(name, members) || is_among(TYPE_KEYWORDS, name) || is_among(BASE_TYPES, name)
}

/// Whether a type at `path` would stand in for a part of the standard library that is in use.
pub(super) fn hides_system(path: &[String], name: &str) -> bool {
    match path.first() {
        // `mcs` crashes on a global class `Object` that has a base.
        None => name == "System" || name == "Object",
        Some(root) => root == "System" && support::mentions(name),
    }
}

pub(super) fn avoiding(name: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let mut name = name.to_owned();
    while is_taken(&name) {
        name.push('_');
    }
    name
}

/// The name of a variant or message among the values of an `enum`, which keeps its number in a
/// hidden field `value__`.
pub(super) fn of_value(name: &str) -> String {
    avoiding(&name.replace('.', "_"), |name| name == "value__")
}

pub(super) fn escaped(name: &str) -> String {
    format!("{}{name}", if is_among(KEYWORDS, name) { "@" } else { "" })
}

pub(super) fn dotted(path: &[String]) -> String {
    path.iter().map(|name| escaped(name)).collect::<Vec<_>>().join(".")
}

/// The expression for a field, inside a method of its class.
pub(super) fn in_method(name: &str) -> String {
    format!("{}{}", if is_local(name) { "this." } else { "" }, escaped(name))
}
