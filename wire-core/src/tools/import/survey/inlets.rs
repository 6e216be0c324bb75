//! A frame that comes out of a queue may have lost its start to the code that put it there.

use super::Finding;
use crate::describe::{Int, IntType};
use crate::dialect::Endian;
use crate::tools::import::interpret::{Form, Piece, Queued, Term, Terms};
use crate::tools::import::source::Fault;

/// What the code that fills a queue reads before each of its items.
pub(super) struct Inlet {
    pub(super) prefix: Vec<Piece>,
    /// The size of the item, in terms of those numbers.
    pub(super) size: Term,
}

/// Puts that before what each dispatcher of the queue reads.
pub(super) fn follow_queues(findings: &mut [Finding], terms: &Terms) {
    let splitters = findings.iter().filter(|each| each.is_reader() && each.case.is_none());
    let inlets: Vec<_> = splitters
        .filter_map(|finding| {
            let queued = finding.run.queued_input.as_ref()?;
            Some((queued.queue.clone(), Inlet::of(finding, queued, terms)?))
        })
        .collect();
    for finding in findings.iter_mut().filter(|each| each.reads_id) {
        let own = inlets.iter().filter(|each| finding.run.input_queue.as_ref() == Some(&each.0));
        // A caller that splits the stream has seen more than the method that only takes its frames.
        let inlet =
            own.max_by_key(|each| each.1.as_ref().map_or(usize::MAX, |inlet| inlet.prefix.len()));
        match inlet.map(|each| &each.1) {
            Some(Ok(inlet)) => inlet.wrap(finding, terms),
            Some(Err(fault)) => finding.transport_fault = Some(fault.clone()),
            None => {}
        }
    }
}

/// The pieces without the tests of whether a whole frame is there yet.
pub(super) fn plain(pieces: &[Piece]) -> Vec<&Piece> {
    let each = pieces.iter().flat_map(|piece| match &piece.form {
        Form::Guarded(inner, _) | Form::Optional(inner) | Form::Window(inner) => plain(inner),
        _ => vec![piece],
    });
    each.collect()
}

impl Inlet {
    /// `None` if the run shows nothing beside the item.
    fn of(finding: &Finding, queued: &Queued, terms: &Terms) -> Option<Result<Self, Fault>> {
        let pieces = plain(&finding.trace.pieces);
        let count = pieces.iter().take_while(|piece| piece.number().is_some()).count();
        let mut prefix: Vec<Piece> = pieces[..count].iter().copied().cloned().collect();
        let start =
            terms.distance(queued.at, finding.run.input_start?).filter(|&start| start > 0)?;
        let skipped = start - terms.as_int(terms.size_of(&prefix))?;
        let last = prefix
            .last()
            .or(pieces.first().copied())
            .filter(|_| skipped >= 0 && pieces.get(count).is_none_or(|next| !next.is_fault()))?
            .clone();
        if let Some(trailer) = pieces[count..].iter().find(|piece| piece.number().is_some()) {
            let place = |piece: &Piece| {
                (
                    piece.about.stack.site().to_string(),
                    piece.about.path.as_ref().map(ToString::to_string),
                )
            };
            let is_another_frame =
                prefix.first().is_none_or(|first| place(trailer) == place(first));
            let reason = "this comes after the body of each frame, which Wire cannot state";
            return (!is_another_frame).then(|| Err(trailer.fault(reason)));
        } else if [1, 2, 4].contains(&skipped) {
            let int = Int::fixed(IntType::unsigned(skipped as usize), Endian::Little);
            prefix.push(last.beside(Form::Number(Term::NULL, int), terms.int(skipped)));
        } else if skipped > 0 {
            return Some(Err(
                last.fault("the bytes that are skipped here, before each message, are not known")
            ));
        }
        Some(Ok(Self { prefix, size: queued.size }))
    }

    pub(super) fn wrap(&self, finding: &mut Finding, terms: &Terms) {
        let size = terms.size_of(&finding.trace.pieces);
        let filled_in = self.prefix.iter().cloned().map(|mut piece| {
            if let Form::Number(value, _) = &mut piece.form
                && let Some(more) = terms.distance(*value, self.size)
            {
                *value = terms.add(size, terms.int(more));
            }
            piece
        });
        finding.trace.pieces.splice(..0, filled_in);
        finding.trace.before_dispatch += self.prefix.len();
    }
}
