//! A message that goes into a queue is not a frame yet: the code that takes it out may add to it.

use super::Finding;
use crate::tools::import::interpret::{Flow, Form, Node, Piece, Queue, Term, Terms, Trace};
use crate::tools::import::source::Fault;

/// What the code that empties a queue sends before each of its items.
struct Outlet {
    prefix: Vec<Piece>,
    /// The size of the item, as the prefix has it.
    size: Term,
    /// How many of the item's first bytes the prefix takes the place of.
    replaced: Term,
    flow: Flow,
    /// Where it waits next.
    queue: Option<Queue>,
}

/// Those that a message is put in.
pub(super) fn queues(findings: &[Finding]) -> Vec<Queue> {
    let mut queues = Vec::new();
    for queue in findings.iter().filter_map(|finding| finding.trace.queue.as_ref()) {
        if !queues.contains(queue) {
            queues.push(queue.clone());
        }
    }
    queues
}

/// Puts before each queued message what its queue's outlet adds, or notes why that is not known.
pub(super) fn follow_queues(findings: &mut Vec<Finding>, terms: &Terms) {
    // A second round is for a queue that gets its items from a later one.
    for queue in vec![queues(findings); 2].concat() {
        let empties = |finding: &Finding| {
            let has_an_item = |piece: &Piece| {
                piece.is_fault()
                    && (finding.trace.is_an_item || finding.is_sent())
                    && queue.has_plain_bytes
                    && finding.trace.subject.is_none()
                    || is_from(&queue, piece, terms) && (queue.has_plain_bytes || piece.is_copy())
            };
            matches!(finding.trace.flow, Flow::Sent { .. } | Flow::Handed | Flow::Lost)
                && finding.run.emptied.contains(&queue)
                && finding.trace.queue.as_ref() != Some(&queue)
                && finding.trace.pieces.iter().flat_map(Piece::walk).any(has_an_item)
        };
        let all = findings.iter().filter(|finding| empties(finding));
        let Some(outlet) = one_outlet(all.map(|finding| Outlet::of(finding, &queue, terms)), terms)
        else {
            continue;
        };
        findings.retain(|finding| !empties(finding) || outlet.is_ok() && finding.fault().is_some());
        for finding in findings.iter_mut().filter(|each| each.trace.queue.as_ref() == Some(&queue))
        {
            match &outlet {
                Ok(outlet) => outlet.wrap(finding, terms),
                Err(fault) => finding.transport_fault = Some(fault.clone()),
            }
        }
    }
}

fn is_from(queue: &Queue, piece: &Piece, terms: &Terms) -> bool {
    let (Form::Copy { source: term, .. } | Form::Number(term, _) | Form::Text(term, _)) =
        piece.form
    else {
        return false;
    };
    terms.contains(term, true, |_, node| queue.is(node))
}

/// Code that is not understood counts only if no other code is seen to send the items.
fn one_outlet(
    all: impl Iterator<Item = Result<Outlet, Fault>>,
    terms: &Terms,
) -> Option<Result<Outlet, Fault>> {
    let (clear, unclear): (Vec<_>, Vec<_>) = all.partition(Result::is_ok);
    let mut clear = clear.into_iter().flatten();
    let Some(first) = clear.next() else { return unclear.into_iter().next() };
    let shape = |outlet: &Outlet| -> Vec<_> {
        let numbers = outlet.prefix.iter().filter_map(Piece::number);
        numbers.map(|(value, int)| (int, terms.distance(value, outlet.size))).collect()
    };
    let other = clear.find(|other| shape(other) != shape(&first));
    let added = other.as_ref().and_then(|other| other.prefix.iter().chain(&first.prefix).next());
    let fault =
        added.map(|piece| piece.fault("other code sends the same queue with another header"));
    Some(fault.map_or(Ok(first), Err))
}

impl Outlet {
    fn of(finding: &Finding, queue: &Queue, terms: &Terms) -> Result<Self, Fault> {
        let mut pieces = &finding.trace.pieces[..];
        // Frames that are sent together are a stream of frames.
        while let [Piece { form: Form::Repeat { items, .. }, .. }] = pieces {
            pieces = items;
        }
        finding.fault().cloned().map_or(Ok(()), Err)?;
        let count = pieces.iter().take_while(|piece| piece.number().is_some()).count();
        match pieces.split_at(count) {
            (prefix, [item @ Piece { form: Form::Copy { from, .. }, .. }])
                if is_from(queue, item, terms) =>
            {
                Ok(Self {
                    prefix: prefix.into(),
                    size: item.size,
                    replaced: if terms.is_constant(*from) { *from } else { Term::ZERO },
                    flow: finding.trace.flow,
                    queue: finding.trace.queue.clone(),
                })
            }
            (_, rest) => {
                let added = rest.iter().find(|piece| !piece.is_copy()).or(pieces.last());
                Err(added.unwrap_or(&finding.trace.pieces[0]).fault(
                    "this changes the bytes on their way from the queue, or adds more than numbers before them",
                ))
            }
        }
    }

    fn wrap(&self, finding: &mut Finding, terms: &Terms) {
        let Trace { pieces, beside, .. } = &mut finding.trace;
        let Some(stack) = pieces.first().map(|first| first.about.stack.clone()) else { return };
        pieces.retain(|piece| piece.size != Term::ZERO || !matches!(piece.form, Form::Gap));
        let Some(count) =
            (0..=pieces.len()).find(|&count| terms.size_of(&pieces[..count]) == self.replaced)
        else {
            finding.transport_fault =
                self.prefix.first().map(|piece| piece.fault("this overwrites a part of a value"));
            return;
        };
        let size = terms.size_of(&pieces[count..]);
        let filled_in = self.prefix.iter().cloned().map(|mut piece| {
            if let Form::Number(value, _) = &mut piece.form {
                let node = terms.node(*value);
                if let Some(more) = terms.distance(*value, self.size) {
                    *value = terms.add(size, terms.int(more));
                } else if let Some((_, constant, label)) = beside
                    .iter()
                    .find(|each| matches!(&*node, Node::Member(_, name) if *name == each.0))
                {
                    (*value, piece.about.label) = (*constant, label.clone());
                }
            }
            piece.about.stack = stack.clone();
            piece
        });
        pieces.splice(..count, filled_in);
        (finding.trace.flow, finding.trace.queue) = (self.flow, self.queue.clone());
    }
}
