//! The header that an XML file's messages get. The file itself cannot state one.

use crate::describe::{HeaderRole, Struct};
use crate::dialect::{Format, Width};
use crate::tools::schema::Problem;

/// The names and types of a header's integers, in order.
pub(in crate::tools::schema) type Parts = [(String, Width)];

/// The header with these `parts`, or else that of `format`.
pub(in crate::tools::schema) fn header(
    format: Format,
    parts: Option<&Parts>,
) -> Result<Struct, Problem> {
    let Some(parts) = parts else { return Ok(Struct::of_dialect(format.header())) };
    for (at, (name, _)) in parts.iter().enumerate() {
        if parts[..at].iter().any(|(earlier, _)| earlier.eq_ignore_ascii_case(name)) {
            return Err(Problem::new(format!("the header has the part `{name}` twice")));
        }
    }
    let role = |name: &str| match &name.to_ascii_lowercase()[..] {
        "id" => Some(HeaderRole::Id),
        "length" => Some(HeaderRole::Length(format.length_covers)),
        _ => None,
    };
    if !parts.iter().any(|(name, _)| role(name) == Some(HeaderRole::Id)) {
        return Err(Problem::new("the header needs a part named `id`, as in `length=u16,id=u16`"));
    }
    Ok(Struct::of_integers(
        parts.iter().map(|(name, width)| (&name[..], width.int(format.endian), role(name))),
    ))
}
