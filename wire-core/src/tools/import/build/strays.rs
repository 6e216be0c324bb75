//! Reports what is in no enum and no struct, if it looks like a message.

use super::Builder;
use super::frames::Framing;
use super::header::Lead;
use super::network::Network;
use super::versions::Version;
use crate::describe::{HeaderRole, Int};
use crate::tools::import::interpret::{Flow, Node, Piece, Terms};
use crate::tools::import::source::Fault;
use crate::tools::import::syntax::Name;
use std::collections::HashSet;

impl Version<'_> {
    /// Such as `Tags.Chat`, among its first numbers, if no file declares that.
    fn missing_id(&self, terms: &Terms) -> Option<Name> {
        self.body.iter().take(self.leads.len()).find_map(|piece| {
            match &*terms.node(piece.number()?.0) {
                Node::Named(name) if name.contains('.') => Some(name.clone()),
                _ => None,
            }
        })
    }

    /// Whether it has this header, with a field in place of the id.
    fn has_an_open_id(&self, framing: &Framing) -> bool {
        let id = framing.layout.fields.iter().position(|field| field.role == Some(HeaderRole::Id));
        let id = id.and_then(|at| self.body.get(at).zip(self.leads.get(at)));
        self.starts_with(&framing.ints)
            && id.is_some_and(|(piece, lead)| lead.value.is_none() && piece.about.path.is_some())
    }

    /// Whether it sends values of its own, though its method was given a buffer.
    fn is_an_answer(&self) -> bool {
        self.finding.is_at_a_socket()
            && self.class.is_none()
            && self.body.len() > 1
            && !self
                .body
                .iter()
                .flat_map(Piece::walk)
                .any(|piece| piece.is_copy() || piece.is_fault())
    }

    fn starts_with(&self, header: &[Int]) -> bool {
        self.body
            .iter()
            .take(header.len())
            .map(|piece| piece.number().map(|number| number.1))
            .eq(header.iter().copied().map(Some))
    }
}

impl Builder<'_> {
    pub(super) fn report_strays(
        &mut self,
        versions: &[Version<'_>],
        network: &Network<'_>,
        framings: &[Framing],
    ) {
        let has_length = framings.iter().any(|framing| framing.layout.covers().is_some());
        let has_frames = versions.iter().any(|version| version.frame.is_some());
        let classes = |is_wanted: fn(&Version<'_>) -> bool| -> HashSet<usize> {
            versions
                .iter()
                .filter(|version| is_wanted(version))
                .filter_map(|version| Some(version.class.as_ref()?.id))
                .collect()
        };
        let handled = classes(|version| version.frame.is_some() || version.finding.is_own);
        let framed = classes(|version| version.frame.is_some());
        let only_read = &classes(|version| version.frame.is_some() && version.finding.is_reader())
            - &classes(|version| version.finding.is_sent() && version.is_used);
        let labels: HashSet<_> = versions
            .iter()
            .filter(|version| version.frame.is_some())
            .filter_map(Version::label_key)
            .collect();
        let read: HashSet<i128> = versions
            .iter()
            .filter(|version| version.finding.is_reader())
            .filter_map(|version| Some(version.frame?.1))
            .collect();
        let entries = |least_leads: usize| -> HashSet<usize> {
            versions
                .iter()
                .filter(|version| {
                    version.frame.is_some()
                        && version.finding.reads_id
                        && version.leads.len() >= least_leads
                })
                .map(|version| version.finding.entry.key())
                .collect()
        };
        // A caller adds nothing to a method that takes the length too.
        let (dispatchers, splitters) = (entries(1), entries(2));
        let mut headers: Vec<Vec<Int>> = versions
            .iter()
            .filter(|version| version.frame.is_some() && version.finding.is_sent())
            .map(|version| {
                let pieces = &version.finding.trace.pieces;
                pieces[..pieces.len() - version.body.len()]
                    .iter()
                    .filter_map(|piece| Some(piece.number()?.1))
                    .collect()
            })
            .filter(|header: &Vec<Int>| header.len() > 1)
            .collect();
        headers.dedup();
        let second_ids = super::ids::only_in_bodies(versions);
        let called: HashSet<&usize> =
            versions.iter().flat_map(|version| &version.finding.run.called).collect();
        let has_readers = versions.iter().any(|version| {
            version.finding.is_reader() && (version.frame.is_some() || version.finding.is_own)
        });
        for version in
            versions.iter().filter(|version| version.frame.is_none() && !version.is_inner)
        {
            let (finding, entry) = (version.finding, &version.finding.entry);
            let is_known = version.label_key().is_some_and(|key| labels.contains(&key))
                || version.class.as_ref().is_some_and(|class| {
                    match finding.is_sent()
                        && finding.supposed.is_none()
                        && finding.fault().is_some()
                    {
                        true => {
                            framed.contains(&class.id)
                                || self.report.left_out.iter().any(|each| *each.name == *class.name)
                                || self.report.skipped.contains(&*class.name)
                        }
                        false => handled.contains(&class.id),
                    }
                });
            let is_known = is_known
                || !has_frames
                    && finding.fault().is_none()
                    && finding
                        .trace
                        .subject
                        .as_ref()
                        .is_some_and(|class| handled.contains(&class.id));
            let is_whole = version.label_key().is_some()
                || version.leads.iter().any(Lead::is_id) && version.class.is_some()
                || !called.contains(&entry.key())
                    && (version.buffer_types(self.types.interpreter.program).is_empty()
                        || version.is_an_answer())
                    && entry.type_parameters.is_empty();
            let fault = |reason: &str| Fault { site: version.site(), reason: reason.into() };
            let fault = match (finding.fault(), finding.trace.flow) {
                (_, Flow::Read)
                    if finding.reads_id
                        && finding.run.called.iter().any(|method| splitters.contains(method)) =>
                {
                    continue;
                }
                (Some(fault), Flow::Read)
                    if has_length
                        && finding.case.as_ref().is_some_and(|case| read.contains(&case.0)) =>
                {
                    self.report.warn(&fault.site, format!("the code before the handlers is not understood, so they are taken to get the bytes as they came: {}", fault.reason));
                    continue;
                }
                // The code for this id can only throw.
                (None, Flow::Read)
                    if version.has_broken_header() && dispatchers.contains(&entry.key()) =>
                {
                    continue;
                }
                // Its class is a struct.
                (None, Flow::Read) if !has_frames && is_known => continue,
                // Another dispatcher has the same handler, and nothing is sent with this header.
                (None, Flow::Read)
                    if finding.reads_id
                        && is_known
                        && finding.case.as_ref().is_some_and(|case| read.contains(&case.0)) =>
                {
                    continue;
                }
                (own, Flow::Read) if finding.reads_id => own
                    .cloned()
                    .unwrap_or_else(|| fault("its header is not that of the other messages")),
                (_, Flow::Read)
                    if finding.case.is_some()
                        && version
                            .id_enum()
                            .is_some_and(|owner| second_ids.contains(&owner.id)) =>
                {
                    fault("its id is a second one, in the body of another message")
                }
                // The code that receives is not understood, and nothing else shows what arrives.
                (Some(fault), Flow::Read)
                    if has_frames
                        && !has_readers
                        && version.class.is_none()
                        && (network.has_a_socket(&entry.scope.file)
                            || network.has_frames_in(&entry.scope.file)) =>
                {
                    fault.clone()
                }
                _ if is_known
                    && (finding.fault().is_some() || !finding.is_sent() || !has_frames)
                    || !is_whole
                    || version.is_a_greeting() =>
                {
                    continue;
                }
                // Such as a file that is copied from one stream to another, or the code that empties a buffer of frames.
                (Some(_), flow @ (Flow::Handed | Flow::Sent { .. }))
                    if (flow == Flow::Handed || network.has_a_socket(&entry.scope.file))
                        && version.label_key().is_none()
                        && version.class.is_none()
                        && !finding
                            .trace
                            .pieces
                            .iter()
                            .flat_map(Piece::walk)
                            .any(|piece| piece.number().is_some())
                        && has_frames =>
                {
                    self.doubt(version);
                    continue;
                }
                (Some(fault), Flow::Sent { .. } | Flow::Handed) => fault.clone(),
                (Some(fault), Flow::Lost | Flow::Returned) if version.label_key().is_some() => {
                    fault.clone()
                }
                (Some(fault), Flow::Appended) if !has_frames && version.id_enum().is_some() => {
                    fault.clone()
                }
                (Some(_), Flow::Appended) if version.body.is_empty() && !network.has(version) => {
                    continue;
                }
                (Some(fault), Flow::Appended) if version.body.is_empty() => {
                    self.report.warn(
                        &fault.site,
                        format!(
                            "a message in `{}` would not be found: {}",
                            entry.name, fault.reason
                        ),
                    );
                    continue;
                }
                // An object that is passed on has the id that its class gave it.
                (None, Flow::Sent { .. } | Flow::Handed)
                    if version.label.is_none()
                        && version
                            .class
                            .iter()
                            .chain(&finding.trace.subject)
                            .any(|class| framed.contains(&class.id))
                        && framings.iter().any(|framing| version.has_an_open_id(framing)) =>
                {
                    continue;
                }
                (None, Flow::Sent { .. } | Flow::Handed)
                    if is_known
                        && finding.supposed.is_some()
                        && version
                            .class
                            .as_ref()
                            .is_some_and(|class| only_read.contains(&class.id)) =>
                {
                    self.report.disagree(&version.site(), format!("`{}` is as its reader has it: this writer, which is not used, gives another header or length", version.name(false)));
                    continue;
                }
                (None, Flow::Sent { .. } | Flow::Handed) if version.label_key().is_some() => {
                    fault("its header is not that of the other messages, or its length is wrong")
                }
                (None, Flow::Handed)
                    if !is_known
                        && finding.trace.subject.is_none()
                        && finding.supposed.is_none()
                        && !version.body.last().is_some_and(Piece::is_copy)
                        && headers.iter().any(|header| version.starts_with(header)) =>
                {
                    fault("its id is not a constant")
                }
                (None, Flow::Sent { .. })
                    if !version.body.iter().all(|piece| {
                        piece.is_copy()
                            || piece.number().is_some()
                                && version.body.last().is_some_and(Piece::is_copy)
                    }) && finding.supposed.is_none() =>
                {
                    match version.missing_id(&self.types.interpreter.terms) {
                        Some(name) => {
                            fault(&format!("its id is `{name}`, which is not in these folders"))
                        }
                        None if has_frames => fault("its id is not a constant"),
                        None => fault("no id was found in what this sends"),
                    }
                }
                _ => continue,
            };
            match network.has(version) {
                true => self.leave_out(version.name(false), fault),
                false => self.doubt(version),
            }
        }
    }

    fn doubt(&mut self, version: &Version<'_>) {
        let entry = &version.finding.entry;
        let message = format!(
            "`{}` has bytes that are not imported, and that do not seem to be a message",
            entry.name
        );
        self.report.warn(&entry.scope.site(entry.line), message);
    }
}
