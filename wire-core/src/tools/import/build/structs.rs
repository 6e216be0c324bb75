//! What has no id: classes and handlers become structs, and the rest is reported if it looks like a message.

use super::message::Rest;
use super::versions::Version;
use super::{Builder, LeftOut};
use crate::describe::{Definition, Int, Struct};
use crate::tools::import::interpret::{Caller, Flow, Node, Piece, Terms};
use crate::tools::import::names::{Class, Program, Ty};
use crate::tools::import::source::Fault;
use crate::tools::import::syntax::Name;
use heck::ToUpperCamelCase;
use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::rc::Rc;

/// The enum and the name of an id.
pub(super) type LabelKey = (Name, Name);

impl Version<'_> {
    /// A dispatcher that only stores a message, or passes it on, says nothing of its body.
    pub(super) fn says_something(&self) -> bool {
        !(self.finding.is_reader()
            && self.finding.run.keeps_input
            && self.finding.fault().is_none()
            && self.finding.trace.pieces.len() <= self.finding.trace.before_dispatch)
    }

    /// Whether it is a reader whose id has nearly the name of `class`.
    pub(super) fn ignores(&self, class: &str) -> bool {
        let rest = self.label_key().and_then(|(_, name)| {
            Some(class.to_lowercase().strip_prefix(&name.to_lowercase())?.to_string())
        });
        self.finding.is_reader()
            && rest
                .is_some_and(|rest| ["", "packet", "message", "msg", "data"].contains(&&rest[..]))
    }

    pub(super) fn adds_to_its_class(&self) -> bool {
        let is_reader = self.finding.is_reader()
            && self.finding.case.is_none()
            && (self.finding.is_own || self.finding.entry.modifiers.is_static());
        !self.is_inner && (is_reader || self.is_lost())
    }

    /// Whether it is a whole message that was not understood.
    pub(super) fn is_lost(&self) -> bool {
        let is_whole = self.finding.is_sent()
            || matches!(self.finding.trace.flow, Flow::Lost | Flow::Returned)
            || self.finding.is_own && !self.finding.is_reader();
        is_whole && !self.is_inner && self.finding.fault().is_some()
    }

    pub(super) fn label_key(&self) -> Option<LabelKey> {
        let label = self.label.as_ref()?;
        Some((label.owner.as_ref()?.name.clone(), label.name.clone()?))
    }

    /// Whether it reads a number, and keeps that many bytes for later.
    fn splits_a_stream(&self) -> bool {
        let is_sized = |pair: &[Piece]| {
            pair[1].is_copy() && pair[0].number().is_some_and(|length| length.0 == pair[1].size)
        };
        self.finding.case.is_none()
            && self.finding.run.keeps_input
            && self.body.windows(2).any(is_sized)
    }

    /// Whether it is a datagram of one number, as a client sends to show the server its address.
    fn is_a_greeting(&self) -> bool {
        matches!(self.finding.trace.flow, Flow::Sent { is_udp: true, .. })
            && !self.is_inner
            && self.label.is_none()
            && matches!(self.body, [only] if only.number().is_some())
    }

    /// Such as `Tags.Chat`, among its first numbers, if no file declares that.
    fn missing_id(&self, terms: &Terms) -> Option<Name> {
        self.body.iter().take(self.leads.len()).find_map(|piece| {
            match &*terms.node(piece.number()?.0) {
                Node::Named(name) if name.contains('.') => Some(name.clone()),
                _ => None,
            }
        })
    }

    fn starts_with(&self, header: &[Int]) -> bool {
        self.body
            .iter()
            .take(header.len())
            .map(|piece| piece.number().map(|number| number.1))
            .eq(header.iter().copied().map(Some))
    }

    /// The buffers that its entry takes or gives.
    fn buffer_types(&self, program: &Program) -> Vec<String> {
        let entry = &self.finding.entry;
        let types = entry
            .parameters
            .iter()
            .map(|each| &each.ty)
            .chain([&entry.returns])
            .map(|ty| program.resolve(ty, &entry.scope));
        types.filter(|ty| program.carries_bytes(ty)).map(|ty| ty.to_string()).collect()
    }
}

impl Builder<'_> {
    /// Defines the structs, and gives their names. The classes in `framed` are messages already.
    pub(super) fn structs(
        &mut self,
        versions: &[Version<'_>],
        framed: &HashSet<usize>,
    ) -> BTreeSet<String> {
        let program = self.types.interpreter.program;
        let callers = versions
            .iter()
            .filter(|version| version.frame.is_some())
            .flat_map(|version| &version.finding.trace.pieces)
            .flat_map(Piece::walk)
            .flat_map(|piece| piece.about.stack.all());
        let callers: Vec<&Caller> = callers.collect();
        let in_use: HashSet<String> =
            callers.iter().map(|caller| caller.method.scope.class.name.to_string()).collect();
        let parts: HashSet<usize> =
            callers.iter().filter_map(|caller| Some(caller.receiver.as_ref()?.id)).collect();
        let bases_of = |class: &Rc<Class>| {
            program
                .ancestors(&class.ty())
                .split_off(1)
                .into_iter()
                .filter_map(|base| Some(base.class()?.id))
        };
        let with_fields = || versions.iter().filter(|version| version.finding.has_own_fields());
        let bases: HashSet<usize> =
            with_fields().flat_map(|version| &version.class).flat_map(bases_of).collect();
        let message_bases: HashSet<usize> = with_fields()
            .flat_map(|version| &version.class)
            .filter(|class| framed.contains(&class.id))
            .flat_map(bases_of)
            .collect();
        let is_for_the_network = |version: &Version<'_>| {
            in_use.is_empty()
                || version.buffer_types(program).iter().any(|ty| in_use.contains(ty))
                || version.class.iter().flat_map(bases_of).any(|base| message_bases.contains(&base))
        };
        let mut groups: BTreeMap<(String, usize), Vec<Rest<'_, '_>>> = BTreeMap::new();
        for version in versions
            .iter()
            .filter(|version| version.frame.is_none() && version.finding.constructor.is_none())
        {
            let (finding, entry) = (version.finding, &version.finding.entry);
            let is_alone = !version.is_inner && (finding.case.is_none() || !finding.reads_id);
            let key = match &version.class {
                Some(class) if framed.contains(&class.id) || parts.contains(&class.id) => continue,
                Some(class) if finding.is_own && (is_alone || version.is_nested) => {
                    (class.full_name.clone(), class.id)
                }
                Some(class)
                    if is_alone
                        && entry.scope.class == *class
                        && finding.has_own_fields()
                        && entry.modifiers.is_static() =>
                {
                    (class.full_name.clone(), class.id)
                }
                None if version.is_a_greeting() => (version.name(false), entry.key()),
                None if is_alone
                    && finding.is_reader()
                    && self.is_handler(version)
                    && is_for_the_network(version) =>
                {
                    (entry.name.to_string(), entry.key())
                }
                _ => continue,
            };
            groups.entry(key).or_default().push((version, version.body));
        }
        let mut names = BTreeSet::new();
        for mut group in groups.into_values() {
            let is_declared = |each: &Rest<'_, '_>| {
                let entry = &each.0.finding.entry;
                let declared = program
                    .methods(&entry.scope.class.ty(), &entry.name)
                    .into_iter()
                    .filter(|each| each.is_virtual());
                declared.map(|each| each.scope.class).any(|base| {
                    bases.contains(&base.id) || base.is_known() || each.0.finding.fault().is_some()
                })
            };
            let (is_declared, is_used) = (
                group.iter().any(is_declared),
                group.iter().any(|each| is_for_the_network(each.0)),
            );
            let has_fields =
                group.iter().any(|each| each.0.class.is_none() || each.0.finding.has_own_fields());
            let is_blank =
                |each: &Rest<'_, '_>| each.1.is_empty() && each.0.finding.fault().is_none();
            if !group.iter().all(is_blank) {
                group.retain(|each| !is_blank(each));
            }
            // A method that copies a payload, or sums it, is no reader.
            let is_plain_copy = |each: &Rest<'_, '_>| {
                each.0.finding.is_reader()
                    && !each.0.finding.has_own_fields()
                    && each.0.class.is_some()
                    && each.0.finding.fault().is_none()
            };
            group.retain(|each| !is_plain_copy(each));
            if !is_declared
                && (!has_fields || group.iter().all(|each| each.1.iter().all(Piece::is_copy)))
            {
                continue;
            }
            let (left_out, shared) =
                (self.report.left_out.len(), std::mem::take(&mut self.shared_classes));
            let message = self.message(&group);
            self.shared_classes = shared;
            names.extend(message.map(|message| {
                let name = if message.name.starts_with(char::is_uppercase) {
                    message.name
                } else {
                    message.name.to_upper_camel_case()
                };
                self.types
                    .define(&name, Definition::Struct(Struct::new(message.doc, message.fields)))
            }));
            // A class that shares nothing with the messages is most likely for saved games, or another program's.
            for LeftOut { name, fault } in self.report.left_out.split_off(if is_used {
                self.report.left_out.len()
            } else {
                left_out
            }) {
                self.report.warn(
                    &fault.site,
                    format!(
                        "`{name}` does not seem to be a message, and is left out: {}",
                        fault.reason
                    ),
                );
            }
        }
        names
    }

    fn is_handler(&self, version: &Version<'_>) -> bool {
        let (program, entry) = (self.types.interpreter.program, &version.finding.entry);
        let mut types = entry.parameters.iter().map(|each| program.resolve(&each.ty, &entry.scope));
        let is_helper = program.is_carrier(&entry.scope.class)
            && !version.finding.trace.pieces.iter().any(|piece| {
                piece.about.stack.outer.is_some()
                    && piece.about.stack.method.scope.class != entry.scope.class
            })
            || entry.parameters.iter().any(|each| {
                each.is_this
                    || each.is_by_reference
                        && !program.carries_bytes(&program.resolve(&each.ty, &entry.scope))
            });
        let reads = version.finding.case.is_some()
            || version.body.iter().any(|piece| piece.number().is_some());
        !is_helper
            && reads
            && program.resolve(&entry.returns, &entry.scope) == Ty::Void
            && types.any(|ty| ty.class().is_some() && program.carries_bytes(&ty))
    }

    /// Reports what was sent or dispatched, and is in no enum and no struct.
    pub(super) fn report_strays(&mut self, versions: &[Version<'_>], has_length: bool) {
        let has_frames = versions.iter().any(|version| version.frame.is_some());
        let classes = |is_wanted: fn(&Version<'_>) -> bool| -> HashSet<usize> {
            versions
                .iter()
                .filter(|version| is_wanted(version))
                .filter_map(|version| Some(version.class.as_ref()?.id))
                .collect()
        };
        let handled = classes(|version| version.frame.is_some() || version.finding.is_own);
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
        let called: HashSet<&usize> =
            versions.iter().flat_map(|version| &version.finding.run.called).collect();
        for version in
            versions.iter().filter(|version| version.frame.is_none() && !version.is_inner)
        {
            let (finding, entry) = (version.finding, &version.finding.entry);
            let is_known = version.label_key().is_some_and(|key| labels.contains(&key))
                || version.class.as_ref().is_some_and(|class| handled.contains(&class.id));
            let is_whole = version.label_key().is_some()
                || !called.contains(&entry.key())
                    && version.buffer_types(self.types.interpreter.program).is_empty()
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
                (None, Flow::Read)
                    if has_frames
                        && !has_length
                        && is_whole
                        && version.class.is_none()
                        && version.splits_a_stream() =>
                {
                    fault(
                        "this takes a length, but the header that was found has none: pass `--header`",
                    )
                }
                // The code for this id can only throw.
                (None, Flow::Read)
                    if version.has_broken_header() && dispatchers.contains(&entry.key()) =>
                {
                    continue;
                }
                // Its class is a struct.
                (None, Flow::Read) if !has_frames && is_known => continue,
                (own, Flow::Read) if finding.reads_id => own
                    .cloned()
                    .unwrap_or_else(|| fault("its header is not that of the other messages")),
                _ if is_known && (finding.fault().is_some() || !finding.is_sent())
                    || !is_whole
                    || version.is_a_greeting() =>
                {
                    continue;
                }
                // Such as a file that is copied from one stream to another.
                (Some(_), Flow::Handed)
                    if version.label_key().is_none()
                        && version.class.is_none()
                        && !finding
                            .trace
                            .pieces
                            .iter()
                            .flat_map(Piece::walk)
                            .any(|piece| piece.number().is_some())
                        && has_frames =>
                {
                    self.report.warn(&version.site(), format!("`{}` writes bytes that are not understood, and that do not seem to be a message", entry.name));
                    continue;
                }
                (Some(fault), Flow::Sent { .. } | Flow::Handed) => fault.clone(),
                (Some(fault), Flow::Lost | Flow::Returned) if version.label_key().is_some() => {
                    fault.clone()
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
                (None, Flow::Sent { .. } | Flow::Handed)
                    if is_known
                        && finding.supposed.is_some()
                        && version
                            .class
                            .as_ref()
                            .is_some_and(|class| only_read.contains(&class.id)) =>
                {
                    self.report.warn(&version.site(), format!("`{}` is as its reader has it: this writer, which is not used, gives another header or length", version.name(false)));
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
            self.leave_out(version.name(false), fault);
        }
    }
}
