//! Runs the XML library, within limits that keep its time and our stack small.

use super::report::Report;
use crate::tools::schema::Problem;
use roxmltree::{Document, Error, Node};

const MAX_DEPTH: usize = 32;
const MAX_ATTRIBUTES: usize = 64;
const MAX_XML_NAMESPACES: usize = 256;

pub(super) fn parse<'text>(text: &'text str, report: &Report) -> Result<Document<'text>, Problem> {
    let over_limit = |offset, what| {
        Problem::new(format!("the file is over the limit of {what}"))
            .at_line(report.line_at(offset))
    };
    // The library compares attributes pairwise, and namespaces too, so these checks come first.
    if let Some(offset) = crowded_tag(text) {
        return Err(over_limit(offset, format!("{MAX_ATTRIBUTES} attributes on an element")));
    }
    if let Some((offset, _)) = text.match_indices("xmlns").nth(MAX_XML_NAMESPACES) {
        return Err(over_limit(offset, format!("{MAX_XML_NAMESPACES} `xmlns` declarations")));
    }
    let document = Document::parse(text).map_err(|error| explain(&error, text, report))?;
    let is_too_deep = |node: &Node<'_, '_>| {
        node.is_element() && node.ancestors().filter(Node::is_element).nth(MAX_DEPTH).is_some()
    };
    match document.descendants().find(is_too_deep) {
        Some(node) => Err(over_limit(node.range().start, format!("{MAX_DEPTH} levels of nesting"))),
        None => Ok(document),
    }
}

/// Where a tag with too many attributes starts. A tag holds no `<`, so it ends before the next.
fn crowded_tag(text: &str) -> Option<usize> {
    text.match_indices('<').map(|(offset, _)| offset).find(|offset| {
        let tag = text[offset + 1..].split('<').next().unwrap_or_default();
        let mut rests = std::iter::successors(after_value(tag), |rest| after_value(rest));
        !tag.starts_with(['!', '?']) && rests.nth(MAX_ATTRIBUTES).is_some()
    })
}

/// What follows the next quoted value, if `tag` has one before its end.
fn after_value(tag: &str) -> Option<&str> {
    let (quote, rest) = tag[tag.find(['"', '\'', '>'])?..].split_at(1);
    rest.split_once(quote).filter(|_| quote != ">").map(|(_, rest)| rest)
}

#[allow(clippy::wildcard_enum_match_arm, reason = "the errors are roxmltree's")]
fn explain(error: &Error, text: &str, report: &Report) -> Problem {
    let line = match error {
        Error::DtdDetected => report.line_at(text.find("<!DOCTYPE").unwrap_or_default()),
        Error::NoRootNode | Error::UnclosedRootNode | Error::UnexpectedEndOfStream => {
            report.line_at(text.trim_end().len())
        }
        _ => report.first_line + error.pos().row as usize - 1,
    };
    let has_shift = || {
        let text = text.lines().nth(line.saturating_sub(report.first_line)).unwrap_or_default();
        text.contains("<<")
    };
    let cause = match error {
        Error::InvalidName(_) | Error::InvalidChar(..) if has_shift() => {
            "`<<` must be written `&lt;&lt;`".into()
        }
        Error::DtdDetected => "a <!DOCTYPE> is not supported: remove it".into(),
        Error::InvalidComment(_) => "a comment cannot hold `--`, or end in `--->`".into(),
        Error::UnexpectedDeclaration(_) => "<?xml ...?> must come first in the file".into(),
        Error::UnknownToken(_) => "a broken tag, or something outside the root element".into(),
        Error::MalformedEntityReference(_) => "`&` must be written `&amp;`".into(),
        _ => error.to_string().replace(&format!(" at {}", error.pos()), ""),
    };
    Problem::new(format!("invalid XML: {cause}")).at_line(line)
}
