//! Reports what is in no enum and no struct, if it looks like a message.

use super::Builder;
use super::frames::Framing;
use super::header::Lead;
use super::network::Network;
use super::structs::LabelKey;
use super::versions::Version;
use crate::describe::{HeaderRole, Int};
use crate::tools::import::interpret::{Flow, Node, Piece, Terms};
use crate::tools::import::names::{Class, Program};
use crate::tools::import::source::{Fault, Site};
use crate::tools::import::survey::Finding;
use crate::tools::import::syntax::{Name, SYNTAX_ERROR};
use std::collections::HashSet;
use std::rc::Rc;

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

    /// What stands in the place of the id, if it has this header.
    fn id_in(&self, framing: &Framing) -> Option<(&Piece, &Lead)> {
        let at =
            framing.layout.fields.iter().position(|field| field.role == Some(HeaderRole::Id))?;
        self.body.get(at).zip(self.leads.get(at)).filter(|_| self.starts_with(&framing.ints))
    }

    /// Whether it has a field in place of the id.
    fn has_an_open_id(&self, framing: &Framing) -> bool {
        self.id_in(framing)
            .is_some_and(|(piece, lead)| lead.value.is_none() && piece.about.path.is_some())
    }

    fn sends_a_fixed_id(&self, framing: &Framing) -> bool {
        self.finding.is_at_a_socket()
            && self.id_in(framing).is_some_and(|(_, lead)| lead.value.is_some())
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

    /// Whether it sends an object that has nothing but bytes, which its method has put there.
    fn fills_a_buffer(&self, program: &Program) -> bool {
        let has_only_bytes = |class: &Rc<Class>| matches!(&class.ty().fields()[..], [only] if program.resolve(&only.ty, &only.scope).is_bytes());
        self.finding.is_at_a_socket()
            && self.finding.supposed.is_none()
            && self.class.as_ref().is_some_and(has_only_bytes)
    }

    fn left_out(&self, reason: &str) -> Verdict {
        Verdict::LeftOut(self.site().fault(reason))
    }

    fn starts_with(&self, header: &[Int]) -> bool {
        self.body
            .iter()
            .take(header.len())
            .map(|piece| piece.number().map(|number| number.1))
            .eq(header.iter().copied().map(Some))
    }
}

/// What the versions that are in the schema show, against which each of the others is judged.
struct Messages<'a> {
    network: &'a Network<'a>,
    framings: &'a [Framing],
    has_frames: bool,
    has_readers: bool,
    /// The classes that have a frame.
    framed: HashSet<usize>,
    /// Those that keep the values of their frame, and have no writer for it.
    unwritten: HashSet<usize>,
    /// The classes that have a frame, or were run by themselves.
    handled: HashSet<usize>,
    /// The classes that arrive, and that the program is not seen to send.
    only_read: HashSet<usize>,
    labels: HashSet<LabelKey>,
    read_ids: HashSet<i128>,
    /// Each with the method that sends it.
    sent_ids: HashSet<(usize, i128)>,
    second_ids: HashSet<usize>,
    /// The methods that read an id, and those of them that read more of a header.
    dispatchers: HashSet<usize>,
    splitters: HashSet<usize>,
    /// The methods that some run has called.
    called: HashSet<usize>,
    /// The headers of several numbers that are sent.
    headers: Vec<Vec<Int>>,
}

enum Verdict {
    Nothing,
    Warning(Site, String),
    /// It may be a message, but has nothing that shows so.
    Doubt,
    LeftOut(Fault),
}

impl<'a> Messages<'a> {
    fn new(versions: &[Version<'_>], network: &'a Network<'a>, framings: &'a [Framing]) -> Self {
        let framed = || versions.iter().filter(|version| version.frame.is_some());
        let readers = || framed().filter(|version| version.finding.is_reader());
        let classes = |is_wanted: fn(&Version<'_>) -> bool| -> HashSet<usize> {
            let wanted = versions.iter().filter(|version| is_wanted(version));
            wanted.filter_map(|version| Some(version.class.as_ref()?.id)).collect()
        };
        let dispatchers = |least_leads: usize| -> HashSet<usize> {
            let all = framed()
                .filter(|version| version.finding.reads_id && version.leads.len() >= least_leads);
            all.map(|version| version.finding.entry.key()).collect()
        };
        let header = |version: &Version<'_>| -> Vec<Int> {
            let pieces = &version.finding.trace.pieces;
            pieces[..pieces.len() - version.body.len()]
                .iter()
                .filter_map(|piece| Some(piece.number()?.1))
                .collect()
        };
        Self {
            network,
            framings,
            has_frames: framed().next().is_some(),
            has_readers: versions.iter().any(|version| {
                version.finding.is_reader() && (version.frame.is_some() || version.finding.is_own)
            }),
            framed: classes(|version| version.frame.is_some()),
            unwritten: &classes(|version| {
                version.frame.is_some() && !version.body.is_empty() && !version.is_in_logic()
            }) - &classes(|version| {
                version.frame.is_some() && !version.finding.is_reader()
            }),
            handled: classes(|version| version.frame.is_some() || version.finding.is_own),
            only_read: &classes(|version| version.frame.is_some() && version.finding.is_reader())
                - &classes(|version| version.finding.is_sent() && version.is_used),
            labels: framed().filter_map(Version::label_key).collect(),
            read_ids: readers().filter_map(|version| Some(version.frame?.1)).collect(),
            sent_ids: framed()
                .filter(|version| version.finding.is_sent())
                .filter_map(|version| Some((version.finding.entry.key(), version.frame?.1)))
                .collect(),
            second_ids: super::ids::only_in_bodies(versions),
            dispatchers: dispatchers(1),
            splitters: dispatchers(2),
            called: versions
                .iter()
                .flat_map(|version| &version.finding.run.called)
                .copied()
                .collect(),
            headers: framed()
                .filter(|version| version.finding.is_sent())
                .map(header)
                .filter(|header| header.len() > 1)
                .collect(),
        }
    }

    /// Whether its id or its class is in the schema, or in the report.
    fn has(&self, version: &Version<'_>, builder: &Builder<'_>) -> bool {
        let Builder { report, shared_classes, .. } = builder;
        let finding = version.finding;
        let has_its_class = |class: &Rc<Class>| match finding.is_sent()
            && finding.supposed.is_none()
            && finding.fault().is_some()
        {
            true => {
                // A class that many messages pass through says nothing of this one.
                self.framed.contains(&class.id) && !shared_classes.contains(&class.id)
                    || report.left_out.iter().any(|each| *each.name == *class.name)
                    || report.skipped.contains(&*class.name)
            }
            false => self.handled.contains(&class.id),
        };
        let has_its_subject =
            finding.trace.subject.as_ref().is_some_and(|class| self.handled.contains(&class.id));
        version.label_key().is_some_and(|key| self.labels.contains(&key))
            || version.class.as_ref().is_some_and(has_its_class)
            || !self.has_frames && finding.fault().is_none() && has_its_subject
    }

    /// Whether it is a message, and not a helper for a part of one.
    fn is_whole(&self, version: &Version<'_>, program: &Program) -> bool {
        let entry = &version.finding.entry;
        version.label_key().is_some()
            || version.leads.iter().any(Lead::is_id) && version.class.is_some()
            || !self.called.contains(&entry.key())
                && (version.buffer_types(program).is_empty()
                    || version.is_an_answer()
                    || self.framings.iter().any(|framing| version.sends_a_fixed_id(framing)))
                && entry.type_parameters.is_empty()
    }

    fn judge_reader(&self, version: &Version<'_>, is_known: bool) -> Verdict {
        let (finding, file) = (version.finding, &version.finding.entry.scope.file);
        let has_length = self.framings.iter().any(|framing| framing.layout.covers().is_some());
        let is_read = finding.case.as_ref().is_some_and(|case| self.read_ids.contains(&case.0));
        let has_a_second_id = finding.case.is_some()
            && version.id_enum().is_some_and(|owner| self.second_ids.contains(&owner.id));
        match finding.fault() {
            // A caller adds nothing to a method that takes the length too.
            _ if finding.reads_id
                && finding.run.called.iter().any(|method| self.splitters.contains(method)) =>
            {
                Verdict::Nothing
            }
            Some(fault) if has_length && is_read => Verdict::Warning(
                fault.site.clone(),
                format!(
                    "the code before the handlers is not understood, so they are taken to get the bytes as they came: {}",
                    fault.reason
                ),
            ),
            // The code for this id can only throw.
            None if version.has_broken_header()
                && self.dispatchers.contains(&finding.entry.key()) =>
            {
                Verdict::Nothing
            }
            // Its class is a struct, or another dispatcher has the same handler.
            None if is_known && (!self.has_frames || finding.reads_id && is_read) => {
                Verdict::Nothing
            }
            // A handler may choose by a field of a message that has been read.
            None if is_known
                && finding.reads_id
                && !has_a_second_id
                && version
                    .id_enum()
                    .is_some_and(|owner| self.labels.iter().all(|label| label.0 != owner.name)) =>
            {
                Verdict::Nothing
            }
            Some(fault) if finding.reads_id => Verdict::LeftOut(fault.clone()),
            None if finding.reads_id => {
                version.left_out("its header is not that of the other messages")
            }
            _ if has_a_second_id => {
                version.left_out("its id is a second one, in the body of another message")
            }
            // The code that receives is not understood, and nothing else shows what arrives.
            Some(fault)
                if self.has_frames
                    && !self.has_readers
                    && version.class.is_none()
                    && (self.network.has_a_socket(file) || self.network.has_frames_in(file)) =>
            {
                Verdict::LeftOut(fault.clone())
            }
            _ => Verdict::Nothing,
        }
    }

    /// Whether it starts with a number that could be an id, beside the code for the frames, whose ids have no names either.
    fn has_a_plain_id(&self, version: &Version<'_>) -> bool {
        let is_an_id =
            |framing: &Framing| framing.ints.last().is_some_and(|&id| version.starts_with(&[id]));
        self.labels.is_empty()
            && version.leads.first().is_some_and(|first| first.value.is_some())
            && self.framings.iter().any(is_an_id)
            && self.network.has_frames_in(&version.finding.entry.scope.file)
    }

    /// For a writer that is not understood.
    fn judge_fault(&self, version: &Version<'_>, fault: &Fault) -> Verdict {
        let Finding { trace, entry, .. } = version.finding;
        // Such as a file that is copied from one stream to another, or the code that empties a buffer of frames.
        let is_only_bytes = || {
            (trace.flow == Flow::Handed || self.network.has_a_socket(&entry.scope.file))
                && version.label_key().is_none()
                && version.class.is_none()
                && !trace.pieces.iter().flat_map(Piece::walk).any(|piece| piece.number().is_some())
        };
        match trace.flow {
            Flow::Sent { .. } | Flow::Handed if self.has_frames && is_only_bytes() => {
                Verdict::Doubt
            }
            Flow::Sent { .. } | Flow::Handed => Verdict::LeftOut(fault.clone()),
            Flow::Lost | Flow::Returned if version.label_key().is_some() => {
                Verdict::LeftOut(fault.clone())
            }
            Flow::Lost if self.has_a_plain_id(version) => Verdict::LeftOut(fault.clone()),
            Flow::Appended if fault.reason.ends_with(SYNTAX_ERROR) => {
                Verdict::LeftOut(fault.clone())
            }
            Flow::Appended if !self.has_frames && version.id_enum().is_some() => {
                Verdict::LeftOut(fault.clone())
            }
            Flow::Appended if version.body.is_empty() && self.network.has(version) => {
                Verdict::Warning(
                    fault.site.clone(),
                    format!("a message in `{}` would not be found: {}", entry.name, fault.reason),
                )
            }
            Flow::Lost | Flow::Returned | Flow::Appended | Flow::Read => Verdict::Nothing,
        }
    }

    /// An object that is passed on has the id that its class gave it.
    fn is_passed_on(&self, version: &Version<'_>) -> bool {
        version.label.is_none()
            && version
                .class
                .iter()
                .chain(&version.finding.trace.subject)
                .any(|class| self.framed.contains(&class.id))
            && self.framings.iter().any(|framing| version.has_an_open_id(framing))
    }

    /// For bytes that are understood and sent, and fit no header.
    fn judge_sent(&self, version: &Version<'_>, is_known: bool, terms: &Terms) -> Verdict {
        let finding = version.finding;
        let ends_with_any_bytes = version.body.last().is_some_and(Piece::is_copy);
        let only_wraps = version
            .body
            .iter()
            .all(|piece| piece.is_copy() || piece.number().is_some() && ends_with_any_bytes);
        let has_a_header = || {
            !is_known
                && finding.trace.subject.is_none()
                && !ends_with_any_bytes
                && self.headers.iter().any(|header| version.starts_with(header))
        };
        // One method sends the same id with another header, through another class of some interface.
        let has_another_transport = || {
            let mut constants = version.leads.iter().filter_map(|lead| lead.value);
            !finding.is_own
                && !finding.is_for_any_class()
                && version.class.is_none()
                && constants.any(|id| self.sent_ids.contains(&(finding.entry.key(), id)))
        };
        match (finding.is_at_a_socket(), version.missing_id(terms)) {
            _ if self.is_passed_on(version) => Verdict::Nothing,
            _ if version.label_key().is_some() => version
                .left_out("its header is not that of the other messages, or its length is wrong"),
            (true, _) if finding.supposed.is_some() && has_another_transport() => {
                version.left_out("its header is not that of the other messages")
            }
            _ if finding.supposed.is_some() => Verdict::Nothing,
            (false, _) if has_a_header() => version.left_out("its id is not a constant"),
            (true, Some(name)) if !only_wraps => {
                version.left_out(&format!("its id is `{name}`, which is not in these folders"))
            }
            (true, None) if !only_wraps && self.has_frames => {
                version.left_out("its id is not a constant")
            }
            (true, None) if !only_wraps => version.left_out("no id was found in what this sends"),
            _ => Verdict::Nothing,
        }
    }
}

impl Builder<'_> {
    pub(super) fn report_strays(
        &mut self,
        versions: &[Version<'_>],
        network: &Network<'_>,
        framings: &[Framing],
    ) {
        let (messages, interpreter) =
            (Messages::new(versions, network, framings), self.types.interpreter);
        for version in
            versions.iter().filter(|version| version.frame.is_none() && !version.is_inner)
        {
            // The struct for such a class says nothing of this message.
            let fills_a_buffer =
                !messages.has_frames && version.fills_a_buffer(interpreter.program);
            let (finding, is_known) =
                (version.finding, !fills_a_buffer && messages.has(version, self));
            let is_only_read =
                version.class.as_ref().is_some_and(|class| messages.only_read.contains(&class.id));
            let is_its_only_writer = version.is_lost()
                && (finding.is_own || finding.is_sent())
                && version.class.as_ref().is_some_and(|class| {
                    messages.unwritten.contains(&class.id)
                        && !self.shared_classes.contains(&class.id)
                });
            let verdict = match finding.fault() {
                _ if finding.is_reader() => messages.judge_reader(version, is_known),
                // Its reader shows only one of its directions.
                Some(fault) if is_its_only_writer => Verdict::LeftOut(fault.clone()),
                _ if !messages.is_whole(version, interpreter.program)
                    || version.is_a_greeting() =>
                {
                    Verdict::Nothing
                }
                Some(fault) if !is_known => messages.judge_fault(version, fault),
                None if finding.is_sent()
                    && is_known
                    && finding.supposed.is_some()
                    && is_only_read
                    && !messages.is_passed_on(version) =>
                {
                    let name = version.name(false);
                    self.report.disagree(&version.site(), format!("`{name}` is as its reader has it: this writer, which is not used, gives another header or length"));
                    continue;
                }
                None if finding.is_sent() && (!is_known || messages.has_frames) => {
                    messages.judge_sent(version, is_known, &interpreter.terms)
                }
                _ => Verdict::Nothing,
            };
            match verdict {
                Verdict::Nothing => {}
                Verdict::Warning(site, text) => self.report.warn(&site, text),
                Verdict::LeftOut(fault) if fills_a_buffer => {
                    self.leave_out(finding.entry.name.to_string(), fault)
                }
                Verdict::LeftOut(fault) if network.has(version) => {
                    let is_shared = version
                        .class
                        .as_ref()
                        .is_some_and(|class| self.shared_classes.contains(&class.id));
                    self.leave_out(version.name(is_shared), fault)
                }
                Verdict::LeftOut(_) | Verdict::Doubt => {
                    let entry = &finding.entry;
                    let text = format!(
                        "`{}` has bytes that are not imported, and that do not seem to be a message",
                        entry.name
                    );
                    self.report.warn(&entry.scope.site(entry.line), text);
                }
            }
        }
    }
}
