//! A line as a row of a dump: an offset, bytes, and perhaps those bytes again as text.

/// No text is looked for after more words than these, which bounds the time.
const MAX_WORDS: usize = 1024;

pub(super) struct Row<'a> {
    pub(super) indent: usize,
    pub(super) offset: u64,
    pub(super) digits: usize,
    pub(super) has_colon: bool,
    /// The spaces after the offset.
    pub(super) gap: usize,
    pub(super) bytes: Vec<u8>,
    /// The bytes in each word. The last may have fewer.
    pub(super) word_size: usize,
    /// What follows the bytes, unless that is a comment.
    pub(super) text: &'a str,
}

impl<'a> Row<'a> {
    /// A text column may look like more bytes, so it is found by what it must say. If it looks like
    /// single bytes, it needs two spaces before it, unless a text is expected.
    pub(super) fn parse(line: &'a str, expects_text: bool) -> Option<Self> {
        let (word, gap, mut text) = first_word(line.trim());
        let before_colon = word.strip_suffix(':');
        let digits = before_colon.map_or(word, |word| word.trim_start_matches("0x"));
        let is_offset = digits.len() >= 4 && !digits.starts_with('+');
        let offset = u64::from_str_radix(digits, 16).ok().filter(|_| is_offset)?;
        let (word_size, mut bytes, mut ends) =
            (first_word(text).0.len() / 2, Vec::new(), Vec::new());
        while let (word, gap, rest) = first_word(text)
            && (2..=2 * word_size).contains(&word.len())
            && let Ok(more) = ::hex::decode(word)
        {
            bytes.extend(more);
            ends.push((bytes.len(), gap, rest));
            text = rest;
            // No tool puts three spaces between bytes.
            if word.len() < 2 * word_size || gap >= 3 {
                break;
            }
        }
        let least_gap = if text.is_empty() && word_size == 1 && !expects_text { 2 } else { 1 };
        let is_text = |&(count, gap, rest): &_| gap >= least_gap && shows(rest, &bytes[..count]);
        if let Some((count, _, rest)) = ends.into_iter().take(MAX_WORDS).rfind(is_text) {
            bytes.truncate(count);
            text = rest;
        } else if text.starts_with("// ") || text.starts_with("/* ") {
            text = "";
        }
        let has_colon = before_colon.is_some();
        let indent = line.len() - line.trim_start().len();
        Some(Self { indent, offset, digits: digits.len(), has_colon, gap, bytes, word_size, text })
    }

    /// Whether its text, if it has one, shows `bytes`.
    pub(super) fn allows(&self, bytes: &[u8]) -> bool {
        self.text.is_empty() || shows(self.text, bytes)
    }

    /// The offset of the byte after its last.
    pub(super) fn end(&self) -> u64 {
        self.offset.saturating_add(self.bytes.len() as u64)
    }
}

/// Whether `text` shows `bytes`. Spaces do not count: tools add them, and editors trim them.
fn shows(text: &str, bytes: &[u8]) -> bool {
    let is_shown = |text: &str, has_dots_for_spaces: bool| {
        let mut characters = text.chars().filter(|character| !character.is_whitespace());
        let mut visible = bytes.iter().filter(|&&byte| byte != b' ' || has_dots_for_spaces);
        visible.all(|&byte| match characters.next() {
            Some(character) if byte.is_ascii_graphic() => character == char::from(byte),
            Some(character) => character == '.' || !character.is_ascii(),
            None => false,
        }) && characters.next().is_none()
    };
    [text, without_bars(text)].iter().any(|text| is_shown(text, false) || is_shown(text, true))
}

/// `hexdump` prints `|text|`, and `od` prints `>text<`.
pub(super) fn without_bars(text: &str) -> &str {
    let between = |(open, close)| text.strip_prefix(open)?.strip_suffix(close);
    [('|', '|'), ('>', '<')].into_iter().find_map(between).unwrap_or(text)
}

/// The word, the number of spaces after it, and the rest. A tab is two spaces.
fn first_word(text: &str) -> (&str, usize, &str) {
    let (word, rest) = text.split_at(text.find(char::is_whitespace).unwrap_or(text.len()));
    let spaces = rest.chars().take_while(|space| space.is_whitespace());
    (word, spaces.map(|space| 1 + usize::from(space == '\t')).sum(), rest.trim_start())
}
