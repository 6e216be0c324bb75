//! Finds the XML comments that document an element.

use roxmltree::Node;

/// The comment directly before `element`, then those that follow its tags on the same line.
pub(super) fn doc(element: Node<'_, '_>) -> String {
    let nearby = [
        skip_text(element.prev_siblings().skip(1)),
        skip_text(element.children()),
        skip_text(element.next_siblings().skip(1)),
    ];
    let comments = nearby.into_iter().filter_map(|(node, _)| node.filter(Node::is_comment));
    let own = comments.filter(|comment| subject(*comment) == Some(element));
    let prose = own.filter_map(|comment| comment.text()).filter(|text| !is_markup(text));
    // A line without letters or digits is a ruler.
    let lines = prose.flat_map(str::lines).filter(|line| line.contains(char::is_alphanumeric));
    lines.map(str::trim).collect::<Vec<_>>().join("\n")
}

/// The element that `comment` speaks of.
fn subject<'a, 'text>(comment: Node<'a, 'text>) -> Option<Node<'a, 'text>> {
    let (previous, breaks_before) = skip_text(comment.prev_siblings().skip(1));
    let (next, breaks_after) = skip_text(comment.next_siblings().skip(1));
    let next = next.filter(Node::is_element);
    match (breaks_before, breaks_after) {
        (_, 0) if next.is_some() => next,
        (0, _) => previous.or(comment.parent()),
        (_, 1) => next,
        _ => None,
    }
}

/// The first of `nodes` that is not text, and how many line breaks come before it.
fn skip_text<'a, 'text>(
    nodes: impl Iterator<Item = Node<'a, 'text>>,
) -> (Option<Node<'a, 'text>>, usize) {
    let mut breaks = 0;
    for node in nodes {
        if !node.is_text() {
            return (Some(node), breaks);
        }
        breaks += node.text().unwrap_or_default().matches('\n').count();
    }
    (None, breaks)
}

/// Prose may mention `List<int>`, so a bracket alone is not enough.
fn is_markup(comment: &str) -> bool {
    comment.contains("/>") || comment.contains("</") || comment.trim_start().starts_with('<')
}
