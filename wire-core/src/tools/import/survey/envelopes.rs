//! A handler may get an object with an id and the bytes of a body. The code that fills that object shows the rest of the frame.

use super::inlets::{Inlet, plain};
use super::{Finding, Survey};
use crate::tools::import::interpret::{Form, Label, Node, Piece, Term};

/// What a reader takes before the body that it keeps.
struct Envelope {
    inlet: Inlet,
    id_at: usize,
    /// The name of the field that gets the body.
    body: String,
}

fn field_of(piece: &Piece) -> Option<String> {
    piece.about.path.as_ref().filter(|path| path.start.is_some())?.step.name()
}

impl Envelope {
    fn of(finding: &Finding, id: &str) -> Option<Self> {
        let pieces = plain(&finding.trace.pieces);
        let (body, prefix) = pieces.split_last().filter(|(body, _)| body.is_copy())?;
        let id_at = prefix.iter().position(|piece| field_of(piece).as_deref() == Some(id))?;
        let prefix = prefix
            .iter()
            .map(|&piece| piece.number().map(|_| piece.clone()))
            .collect::<Option<_>>()?;
        Some(Self { inlet: Inlet { prefix, size: body.size }, id_at, body: field_of(body)? })
    }
}

impl Survey<'_, '_> {
    /// The object and the name, if `term` is a field.
    fn as_field(&self, term: Term) -> Option<(Term, String)> {
        let Node::Member(holder, name) = &*self.interpreter.terms.node(term) else { return None };
        Some((*holder, name.to_string()))
    }

    /// A caller that splits the stream has seen more than the method that only fills the object.
    fn envelope(&self, id: Term) -> Option<Envelope> {
        let (_, id) = self.as_field(id).filter(|_| !self.interpreter.terms.sources(id).input)?;
        let readers = self.findings.iter().filter(|each| each.is_reader() && each.case.is_none());
        readers
            .filter_map(|reader| Envelope::of(reader, &id))
            .max_by_key(|each| each.inlet.prefix.len())
    }

    pub(super) fn has_an_envelope(&self, id: Term) -> bool {
        self.envelope(id).is_some()
    }

    /// Puts the envelope of `id` before the findings from `first` on, if they read its body.
    pub(super) fn open_envelope(&mut self, id: Term, first: usize) {
        let Some(mut envelope) = self.envelope(id) else { return };
        let body = self.as_field(id).map(|(holder, _)| (holder, envelope.body.clone()));
        if !self.findings[first..]
            .iter()
            .filter_map(|each| each.run.input)
            .all(|input| self.as_field(input) == body)
        {
            return;
        }
        let terms = &self.interpreter.terms;
        for finding in &mut self.findings[first..] {
            let Some((id, label)) = finding.case.clone() else { continue };
            let Piece { form, about, .. } = &mut envelope.inlet.prefix[envelope.id_at];
            if let Form::Number(value, _) = form {
                (*value, about.label) =
                    (terms.int(id), Some(Label { is_id: true, ..label.unwrap_or_default() }));
            }
            envelope.inlet.wrap(finding, terms);
            finding.reads_id = true;
        }
    }
}
