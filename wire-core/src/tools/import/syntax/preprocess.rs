//! `#if`. Lines that do not count become empty, so all others keep their numbers.

use std::collections::BTreeSet;

const DEEPEST_CONDITION: usize = 64;

pub(in crate::tools::import) struct Preprocessed {
    pub(in crate::tools::import) text: String,
    /// Each symbol that was tested, with the line of the test.
    pub(in crate::tools::import) tested: Vec<(String, usize)>,
    pub(in crate::tools::import) defined: BTreeSet<String>,
}

struct Section {
    is_active: bool,
    /// Whether no later branch can be chosen.
    is_settled: bool,
}

pub(in crate::tools::import) fn preprocess(
    source: &str,
    defined: &BTreeSet<String>,
) -> Preprocessed {
    let (mut text, mut tested) = (String::with_capacity(source.len()), Vec::new());
    let (mut defined, mut sections) = (defined.clone(), Vec::<Section>::new());
    let mut open = "";
    for (index, line) in source.lines().enumerate() {
        let is_active = sections.last().is_none_or(|section| section.is_active);
        let directive = line.trim_start().strip_prefix('#').filter(|_| open.is_empty());
        if let Some(directive) = directive {
            let directive = directive.split("//").next().unwrap_or_default().trim();
            let (word, rest) = directive
                .split_at(directive.find(|c: char| !c.is_alphabetic()).unwrap_or(directive.len()));
            let mut is_true = || {
                let mut symbols = Vec::new();
                let is_true = Condition { rest, defined: &defined, symbols: &mut symbols }.any(0);
                tested.extend(symbols.into_iter().map(|symbol| (symbol, index + 1)));
                is_true
            };
            match (word, sections.last_mut()) {
                ("if", _) => {
                    let is_chosen = is_active && is_true();
                    sections.push(Section {
                        is_active: is_chosen,
                        is_settled: is_chosen || !is_active,
                    });
                }
                ("elif" | "else", Some(section)) => {
                    section.is_active = !section.is_settled && (word == "else" || is_true());
                    section.is_settled |= section.is_active;
                }
                ("endif", _) => drop(sections.pop()),
                ("define", _) if is_active => drop(defined.insert(rest.trim().into())),
                ("undef", _) if is_active => drop(defined.remove(rest.trim())),
                _ => {}
            }
        } else if is_active {
            open = still_open(line, open);
            text.push_str(line);
        }
        text.push('\n');
    }
    for (index, line) in text.lines().enumerate() {
        let symbol = line.split_once("Conditional(\"").and_then(|(_, rest)| rest.split_once('"'));
        tested.extend(symbol.map(|(symbol, _)| (symbol.to_string(), index + 1)));
    }
    Preprocessed { text, tested, defined }
}

/// What would close the comment or string that is open after `line`. In those, `#` is plain text.
fn still_open(line: &str, mut closer: &'static str) -> &'static str {
    const OPENERS: [(&str, &str); 7] = [
        ("/*", "*/"),
        ("//", "\n"),
        ("\"\"\"", "\"\"\""),
        ("@\"", "\""),
        ("@$\"", "\""),
        ("\"", "\""),
        ("'", "'"),
    ];
    let (mut rest, mut has_escapes) = (line.as_bytes(), false);
    while let [first, after @ ..] = rest {
        let opener = || OPENERS.iter().find(|(opener, _)| rest.starts_with(opener.as_bytes()));
        let mut skipped = 1;
        if closer.is_empty() {
            if let Some(&(opener, end)) =
                matches!(first, b'/' | b'"' | b'@' | b'\'').then(opener).flatten()
            {
                (closer, has_escapes, skipped) = (end, opener.len() == 1, opener.len());
            }
        } else if has_escapes && *first == b'\\'
            || !has_escapes && closer == "\"" && rest.starts_with(b"\"\"")
        {
            skipped += after.len().min(1);
        } else if rest.starts_with(closer.as_bytes()) {
            (skipped, closer) = (closer.len(), "");
        }
        rest = &rest[skipped..];
    }
    if has_escapes || closer == "\n" { "" } else { closer }
}

struct Condition<'a> {
    rest: &'a str,
    defined: &'a BTreeSet<String>,
    symbols: &'a mut Vec<String>,
}

impl Condition<'_> {
    fn takes(&mut self, token: &str) -> bool {
        self.rest.trim_start().strip_prefix(token).map(|rest| self.rest = rest).is_some()
    }

    fn any(&mut self, depth: usize) -> bool {
        let mut value = self.all(depth);
        while self.takes("||") {
            value |= self.all(depth);
        }
        value
    }

    fn all(&mut self, depth: usize) -> bool {
        let mut value = self.comparison(depth);
        while self.takes("&&") {
            value &= self.comparison(depth);
        }
        value
    }

    fn comparison(&mut self, depth: usize) -> bool {
        let left = self.operand(depth);
        match (self.takes("=="), self.takes("!=")) {
            (false, false) => left,
            (is_equal, _) => (left == self.operand(depth)) == is_equal,
        }
    }

    fn operand(&mut self, depth: usize) -> bool {
        if depth > DEEPEST_CONDITION {
            return false;
        } else if self.takes("!") {
            return !self.operand(depth + 1);
        } else if self.takes("(") {
            return (self.any(depth + 1), self.takes(")")).0;
        }
        let rest = self.rest.trim_start();
        let (symbol, rest) = rest
            .split_at(rest.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(rest.len()));
        self.rest = rest;
        if !["true", "false", ""].contains(&symbol) {
            self.symbols.push(symbol.into());
        }
        symbol == "true" || self.defined.contains(symbol)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn kept(source: &str, defined: &[&str]) -> String {
        let defined = defined.iter().map(|&symbol| symbol.into()).collect();
        preprocess(source, &defined).text.replace('\n', "|")
    }

    #[test]
    fn chooses_one_branch_and_keeps_the_line_numbers() {
        let source = "#if A && !(B || false)\na\n#elif B == true\nb\n#else\nc\n#endif\nd";
        assert_eq!(kept(source, &["A"]), "|a||||||d|");
        assert_eq!(kept(source, &["A", "B"]), "|||b||||d|");
        assert_eq!(kept(source, &[]), "|||||c||d|");
    }

    #[test]
    fn a_directive_in_a_comment_or_string_is_text() {
        assert_eq!(kept("/*\n#if A\n*/\na", &[]), "/*|#if A|*/|a|");
        assert_eq!(kept("@\"\"\"\n#if A\n\";\na", &[]), "@\"\"\"|#if A|\";|a|");
        assert_eq!(kept("\"/*\" // /*\n#if A\na\n#endif", &[]), "\"/*\" // /*||||");
    }
}
