//! Lists that may need several lines.

use crate::tools::codegen::code::Code;

/// The width, without one indent, past which a list is given a line for each part.
pub(super) const WIDTH: usize = 96;

/// Writes `parts` with commas between `start` and `end`, but returns the last line unwritten.
pub(super) fn start_list(code: &mut Code, start: &str, parts: &[String], end: &str) -> String {
    let line = format!("{start}{}{end}", parts.join(", "));
    if line.len() <= WIDTH {
        return line;
    }
    code.line(start);
    for (index, part) in parts.iter().enumerate() {
        code.line(format!("    {part}{}", if index + 1 < parts.len() { "," } else { "" }));
    }
    end.into()
}

/// Writes a statement that returns whether all `conditions` hold.
pub(super) fn return_all(code: &mut Code, conditions: &[String]) {
    for (index, condition) in conditions.iter().enumerate() {
        let start = if index == 0 { "return" } else { "    &&" };
        let end = if index + 1 == conditions.len() { ";" } else { "" };
        code.line(format!("{start} {condition}{end}"));
    }
}
