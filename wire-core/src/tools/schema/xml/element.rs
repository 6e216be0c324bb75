//! Elements as both languages see them: in any letter case, and able to report their mistakes.

use super::comments;
use super::report::Report;
use crate::tools::schema::Problem;
use roxmltree::Node;
use std::fmt::Display;

/// Every member's full name repeats its owner's, so an endless one would multiply.
const MAX_FULL_NAME: usize = 512;

#[derive(Clone, Copy)]
pub(super) struct Element<'a> {
    node: Node<'a, 'a>,
    report: &'a Report,
}

impl<'a> Element<'a> {
    pub(super) fn new(node: Node<'a, 'a>, report: &'a Report) -> Self {
        Self { node, report }
    }

    pub(super) fn tag(self) -> &'a str {
        self.node.tag_name().name()
    }

    pub(super) fn is(self, tag: &str) -> bool {
        self.tag().eq_ignore_ascii_case(tag)
    }

    pub(super) fn is_self_closing(self) -> bool {
        self.node.document().input_text()[self.node.range()].ends_with("/>")
    }

    pub(super) fn line(self) -> usize {
        self.report.line_at(self.node.range().start)
    }

    pub(super) fn children(self) -> impl Iterator<Item = Self> {
        self.node.children().filter(Node::is_element).map(move |node| Self { node, ..self })
    }

    /// The text directly inside, without comments.
    pub(super) fn text(self) -> String {
        self.node.children().filter(Node::is_text).filter_map(|node| node.text()).collect()
    }

    pub(super) fn doc(self) -> String {
        comments::doc(self.node)
    }

    /// The attributes that have one of `spellings` and are not blank, as names and values.
    fn attributes(self, spellings: &[&str]) -> impl Iterator<Item = (&'a str, &'a str)> {
        let plain = self.node.attributes().filter(|each| each.namespace().is_none());
        plain.map(|each| (each.name(), each.value().trim())).filter(|(name, value)| {
            !value.is_empty() && spellings.iter().any(|each| each.eq_ignore_ascii_case(name))
        })
    }

    /// An attribute's value, whatever its other spellings say.
    pub(super) fn peek(self, attribute: &str) -> Option<&'a str> {
        self.attributes(&[attribute]).next().map(|(_, value)| value)
    }

    pub(super) fn error(self, message: impl Display) {
        self.report.error(Problem::new(message).at_line(self.line()));
    }

    /// Reports that `parent` cannot hold this element.
    pub(super) fn refuse(self, parent: &str, expected: &str) {
        let name = self.peek("name").map(|name| format!(" (`{name}`)")).unwrap_or_default();
        self.error(format!("unknown tag <{}>{name} in {parent}: expected {expected}", self.tag()));
    }

    /// Reads the name of a definition or member of `owner`, which is empty at the top.
    pub(super) fn named_in(self, owner: &str) -> Item<'a> {
        let name = self.peek("name").map(without_escape);
        let shown = name.map_or_else(|| format!("<{}>", self.tag()), String::from);
        let mut item = Item { element: self, name, path: join(owner, &shown) };
        if item.shorten_path(owner) {
            item.name = None;
        } else if item.required(&["name"]).is_some() {
            item.check_identifiers("name", name);
        }
        item
    }
}

/// An element that defines something: a type, a message, a field or a value of an enum.
pub(super) struct Item<'a> {
    pub(super) element: Element<'a>,
    /// `None` after a mistake.
    pub(super) name: Option<&'a str>,
    /// The full, dotted name. The tag stands in for a missing part.
    pub(super) path: String,
}

/// A mistake that is already in the report.
pub(super) struct Reported;

impl<'a> Item<'a> {
    pub(super) fn error(&self, message: impl Display) {
        self.element.error(format!("`{}` {message}", self.path));
    }

    /// Reports a mistake that leaves nothing to go on with.
    pub(super) fn fail<T>(&self, message: impl Display) -> Option<T> {
        self.error(message);
        None
    }

    pub(super) fn warn(&self, message: impl Display) {
        let problem = Problem::new(format!("`{}` {message}", self.path));
        self.element.report.warn(problem.at_line(self.element.line()));
    }

    /// The value of an attribute that has several `spellings`, which must agree.
    pub(super) fn optional(&self, spellings: &[&str]) -> Result<Option<&'a str>, Reported> {
        let mut found = self.element.attributes(spellings);
        let Some((name, value)) = found.next() else { return Ok(None) };
        let Some((rival, other)) = found.find(|(_, other)| *other != value) else {
            return Ok(Some(value));
        };
        self.error(format!("has both {name}=\"{value}\" and {rival}=\"{other}\": keep one"));
        Err(Reported)
    }

    pub(super) fn required(&self, spellings: &[&str]) -> Option<&'a str> {
        let value = self.optional(spellings).ok()?;
        value.or_else(|| self.fail(format!("needs the attribute `{}`", spellings[0])))
    }

    /// Refuses the first of `words` that no language takes. Each generator has finer rules.
    pub(super) fn check_identifiers<'word>(
        &self,
        attribute: &str,
        words: impl IntoIterator<Item = &'word str>,
    ) {
        if let Some(word) = words.into_iter().find(|word| !is_identifier(word)) {
            let rule = "use letters, digits and `_`, and no digit first";
            self.error(format!("cannot have `{word}` in its {attribute}: {rule}"));
        }
    }

    /// Cuts a path that is over the limit. Reports it, unless `owner` was cut already.
    pub(super) fn shorten_path(&mut self, owner: &str) -> bool {
        let Some((end, _)) = self.path.char_indices().nth(MAX_FULL_NAME) else { return false };
        self.path.replace_range(end.., "...");
        if !owner.ends_with("...") {
            self.error(format!("is over the limit of {MAX_FULL_NAME} characters in a full name"));
        }
        true
    }

    pub(super) fn refuse_children(&self) {
        for child in self.element.children() {
            child.refuse(&format!("`{}`", self.path), "nothing inside it");
        }
    }
}

fn is_identifier(word: &str) -> bool {
    let is_allowed = |character: char| match character {
        _ if character.is_ascii() => character.is_ascii_alphanumeric() || character == '_',
        _ => !character.is_whitespace() && !character.is_control(),
    };
    word.starts_with(|first: char| !first.is_ascii_digit()) && word.chars().all(is_allowed)
}

/// C# writes a keyword that serves as a name with `@`.
fn without_escape(name: &str) -> &str {
    name.strip_prefix('@').unwrap_or(name)
}

pub(super) fn join(owner: &str, name: &str) -> String {
    if owner.is_empty() { name.into() } else { format!("{owner}.{name}") }
}
