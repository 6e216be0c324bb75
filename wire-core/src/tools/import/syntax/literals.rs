//! Numbers, characters and strings as they are written.

use super::Expr;

pub(super) fn integer(text: &str) -> Option<Expr> {
    let text = text.replace('_', "").to_ascii_lowercase();
    let digits = text.trim_end_matches(['u', 'l']);
    let (is_unsigned, is_long) = (text.contains('u'), text.contains('l'));
    let value = match digits.split_at_checked(2) {
        Some(("0x", digits)) => u64::from_str_radix(digits, 16),
        Some(("0b", digits)) => u64::from_str_radix(digits, 2),
        _ => digits.parse(),
    };
    let value = value.ok()?;
    let types = [
        ("int", !is_unsigned && !is_long && i32::try_from(value).is_ok()),
        ("uint", !is_long && u32::try_from(value).is_ok()),
        ("long", !is_unsigned && i64::try_from(value).is_ok()),
        ("ulong", true),
    ];
    types.into_iter().find(|(_, fits)| *fits).map(|(ty, _)| Expr::Integer(value.into(), ty))
}

pub(super) fn real(text: &str) -> Option<Expr> {
    let text = text.replace('_', "").to_ascii_lowercase();
    let ty = match text.chars().last()? {
        'f' => "float",
        'm' => "decimal",
        _ => "double",
    };
    Some(Expr::Real(text.trim_end_matches(['f', 'd', 'm']).parse().ok()?, ty))
}

/// The text between the quotes of a string or character.
pub(super) fn unquoted(literal: &str) -> Option<String> {
    if let Some(verbatim) = literal.strip_prefix("@\"") {
        return Some(verbatim.strip_suffix('"')?.replace("\"\"", "\""));
    }
    let (quote, mut text) = (literal.chars().next()?, String::new());
    let mut rest = literal.strip_prefix(quote)?.strip_suffix(quote)?;
    while let Some((plain, escaped)) = rest.split_once('\\') {
        let (letter, after) = escaped.split_at_checked(1)?;
        let digits = after.bytes().take(4).take_while(u8::is_ascii_hexdigit).count();
        text.push_str(plain);
        let character;
        (character, rest) = match (letter, "0abfnrtv'\"\\".find(letter)) {
            ("u" | "x", _) => {
                (char::from_u32(u32::from_str_radix(&after[..digits], 16).ok()?)?, &after[digits..])
            }
            (_, at) => (b"\0\x07\x08\x0C\n\r\t\x0B'\"\\"[at?].into(), after),
        };
        text.push(character);
    }
    Some(text + rest)
}
