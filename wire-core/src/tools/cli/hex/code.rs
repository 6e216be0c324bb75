//! All that is not a dump: plain digits and arrays, with comments among them.

use super::array;

/// A line or an array is kept in memory until it ends.
pub(super) const MAX_KEPT: usize = 64 << 20;
pub(super) const TOO_LONG: &str = "this is longer than 64 MiB: use plain digits, in shorter lines";

#[derive(Default)]
pub(super) struct Code {
    pub(super) has_digits: bool,
    /// A digit at the end of a line, as a long run of digits may have been wrapped anywhere.
    half_byte: String,
    /// Whether the last text was only the start of its line.
    is_in_line: bool,
    is_in_comment: bool,
    /// The declaration that has not ended yet.
    array: String,
    /// The size of the last array, which `xxd -i` states in a declaration of its own.
    last_size: Option<usize>,
}

impl Code {
    /// Whether the next line goes on with a comment, an array or a byte.
    pub(super) fn is_open(&self) -> bool {
        self.is_in_comment || !self.array.is_empty() || !self.half_byte.is_empty()
    }

    pub(super) fn push(&mut self, line: &str, bytes: &mut Vec<u8>) -> Result<(), String> {
        let is_in_byte = !self.half_byte.is_empty();
        let line = std::mem::take(&mut self.half_byte) + &self.without_comments(line);
        let mut rest = &line[..];
        while !rest.is_empty() && (!self.array.is_empty() || !is_in_byte && is_declaration(rest)) {
            if self.array.is_empty() {
                rest = rest.trim_start_matches(is_separator);
            }
            let end = rest.find(['}', ';']).map_or(rest.len(), |end| end + 1);
            self.array += &rest[..end];
            rest = &rest[end..];
            if self.array.ends_with(['}', ';']) {
                self.end_array(bytes)?;
            }
        }
        (self.array.len() <= MAX_KEPT).then_some(()).ok_or(TOO_LONG)?;
        self.digits(rest, bytes).map(|()| self.is_in_line = !line.ends_with('\n'))
    }

    pub(super) fn finish(&mut self, bytes: &mut Vec<u8>) -> Result<(), String> {
        (!self.is_in_comment).then_some(()).ok_or("a comment has no `*/`")?;
        if self.array.is_empty() { self.push(" ", bytes) } else { self.end_array(bytes) }
    }

    fn end_array(&mut self, bytes: &mut Vec<u8>) -> Result<(), String> {
        let items = array::bytes(&std::mem::take(&mut self.array), self.last_size)?;
        self.last_size = Some(items.len());
        bytes.extend(items);
        Ok(())
    }

    /// Such as `e903 0000`, `0xE9, 0x3` or `E9-03`.
    fn digits(&mut self, text: &str, bytes: &mut Vec<u8>) -> Result<(), String> {
        let text =
            text.to_ascii_lowercase().replace("0x", " x").replace("\\x", " x").replace("\\\n", " ");
        for with_end in text.split_inclusive(is_separator) {
            let word = with_end.trim_end_matches(is_separator);
            let may_go_on =
                with_end == word || with_end.ends_with('\n') && (word.len() > 2 || self.is_in_line);
            let mut digits = word.strip_prefix('x').unwrap_or(word);
            if let Some(other) = digits.chars().find(|each| !each.is_ascii_hexdigit()) {
                return Err(format!("{other:?} in `{word:.32}` is not a hex digit"));
            } else if with_end.ends_with(':') && digits.len() != 2 {
                return Err("`:` must follow one byte, or the offset in a row of a dump".into());
            } else if may_go_on && digits.len() % 2 == 1 {
                self.half_byte = digits[digits.len() - 1..].into();
                digits = &digits[..digits.len() - 1];
            }
            let padded = if word.len() == 2 { &format!("{digits:0>2}") } else { digits };
            let more = ::hex::decode(padded).ok().filter(|_| word != "x");
            bytes.extend(more.ok_or_else(|| {
                format!("`{word:.32}` is not whole bytes: a byte takes two digits")
            })?);
            self.has_digits |= !digits.is_empty();
        }
        Ok(())
    }

    fn without_comments(&mut self, mut rest: &str) -> String {
        let mut kept = String::new();
        loop {
            if self.is_in_comment {
                let Some(end) = comment_end(rest) else { return kept + "\n" };
                (self.is_in_comment, rest) = (false, &rest[end..]);
            }
            let mut slashes = rest.match_indices('/').map(|(at, _)| rest.split_at(at));
            match slashes.find(|(_, comment)| comment[1..].starts_with(['/', '*'])) {
                None => return kept + rest,
                Some((code, comment)) if comment.starts_with("//") => return kept + code + " \n",
                Some((code, comment)) => {
                    (self.is_in_comment, kept, rest) = (true, kept + code + " ", &comment[2..])
                }
            }
        }
    }
}

/// Wireshark shows bytes as text in a comment, even if they are `*/`. Then another `*/` follows.
fn comment_end(text: &str) -> Option<usize> {
    let end = text.find("*/")? + 2;
    let more = text[end..].split_once("*/").map(|(more, _)| more);
    let more = more.filter(|more| !more.contains("/*") && !more.contains("//"));
    Some(end + more.map_or(0, |more| more.len() + 2))
}

fn is_declaration(text: &str) -> bool {
    let name = array::words(text).next().unwrap_or_default();
    name.starts_with(char::is_alphabetic) && !is_plain(name) && text.contains(['=', '{'])
}

/// The second comma is that of a Chinese keyboard.
fn is_separator(character: char) -> bool {
    character.is_whitespace() || ",，-:;{}[]\"'".contains(character)
}

/// Whether plain digits can have all characters of `text`.
pub(super) fn is_plain(text: &str) -> bool {
    text.chars().all(|each| each.is_ascii_hexdigit() || "xX\\".contains(each) || is_separator(each))
}
