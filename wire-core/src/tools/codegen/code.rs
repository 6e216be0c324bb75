//! Indented source text.

#[derive(Default)]
pub(super) struct Code {
    text: String,
    depth: usize,
    /// Whether a blank line comes before the next one.
    wants_gap: bool,
    is_in_fresh_block: bool,
}

impl Code {
    pub(super) fn line(&mut self, line: impl AsRef<str>) {
        if std::mem::take(&mut self.wants_gap) {
            self.text.push('\n');
        }
        self.is_in_fresh_block = false;
        self.text.extend(std::iter::repeat_n("    ", self.depth));
        self.text.push_str(line.as_ref());
        self.text.push('\n');
    }

    /// Asks for a blank line, which is left out at the start and end of a block or file.
    pub(super) fn gap(&mut self) {
        self.wants_gap = !self.text.is_empty() && !self.is_in_fresh_block;
    }

    /// Writes `line`, and indents what follows.
    pub(super) fn open(&mut self, line: impl AsRef<str>) {
        self.line(line);
        self.depth += 1;
        self.is_in_fresh_block = true;
    }

    pub(super) fn close(&mut self, line: impl AsRef<str>) {
        self.depth -= 1;
        self.wants_gap = false;
        self.line(line);
    }

    /// Writes users' text as `///` lines, from which nothing in it can break out.
    pub(super) fn doc(&mut self, text: &str) {
        self.doc_with(text, str::to_owned);
    }

    /// As [`doc`](Self::doc), for a language whose doc comments have markup to `escape` in each line.
    pub(super) fn doc_with(&mut self, text: &str, escape: impl Fn(&str) -> String) {
        // Each of these ends a line in some language, and the others reorder it on the screen.
        let breaks = ['\n', '\r', '\u{85}', '\u{2028}', '\u{2029}'];
        let is_hidden = |character: char| {
            character.is_control()
                || matches!(character, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
        };
        for line in text.replace("\r\n", "\n").split_terminator(breaks) {
            let line = escape(&line.replace(is_hidden, " "));
            // In C++, a backslash or its trigraph would carry the comment on into the next line.
            let guard = if line.trim_end().ends_with('\\') || line.trim_end().ends_with("??/") {
                " ."
            } else {
                ""
            };
            self.line(format!("/// {}{guard}", line.trim_end()).trim_end());
        }
    }

    pub(super) fn text(&self) -> &str {
        &self.text
    }
}
