//! What has no id: classes and handlers become structs.

use super::message::Rest;
use super::network::Network;
use super::versions::Version;
use super::{Builder, LeftOut};
use crate::describe::{Definition, Struct};
use crate::tools::import::interpret::{Caller, Flow, Piece};
use crate::tools::import::names::{Class, Program, Ty};
use crate::tools::import::syntax::{CONSTRUCTOR, Name};
use heck::ToUpperCamelCase;
use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::rc::Rc;

/// The enum and the name of an id.
pub(super) type LabelKey = (Name, Name);

impl Version<'_> {
    /// A dispatcher that only stores a message, or passes it on, says nothing of its body.
    pub(super) fn says_something(&self) -> bool {
        !(self.finding.is_reader()
            && self.finding.run.keeps_body
            && self.finding.fault().is_none()
            && self.finding.trace.pieces.len() <= self.finding.trace.before_dispatch)
    }

    /// Whether it is a reader whose id has nearly the name of `class`.
    pub(super) fn ignores(&self, class: &str) -> bool {
        let plain = |name: &str| name.to_lowercase().replace('_', "");
        let rest = self
            .label_key()
            .and_then(|(_, name)| Some(plain(class).strip_prefix(&plain(&name))?.to_string()));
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

    /// Whether its class reads values with code of its own, even if it keeps them in no field.
    fn reads_values(&self) -> bool {
        self.finding.is_reader()
            && self.has_own_code()
            && self.body.iter().all(|piece| piece.walk().len() == 1 && !piece.is_copy())
            && self
                .body
                .iter()
                .any(|piece| piece.number().is_some() || !self.finding.entry.is_virtual())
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

    /// Whether it is a datagram of one number, as a client sends to show the server its address.
    pub(super) fn is_a_greeting(&self) -> bool {
        matches!(self.finding.trace.flow, Flow::Sent { is_udp: true, .. })
            && !self.is_inner
            && self.label.is_none()
            && matches!(self.body, [only] if only.number().is_some())
    }

    /// The buffers that its entry takes or gives.
    pub(super) fn buffer_types(&self, program: &Program) -> Vec<String> {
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
        network: &Network<'_>,
        framed: &HashSet<usize>,
    ) -> BTreeSet<String> {
        let program = self.types.interpreter.program;
        let callers = versions
            .iter()
            .filter(|version| version.frame.is_some() && version.finding.fault().is_none())
            .flat_map(|version| &version.finding.trace.pieces)
            .flat_map(Piece::callers);
        let callers: Vec<&Caller> = callers.collect();
        let in_use: HashSet<String> =
            callers.iter().map(|caller| caller.method.scope.class.name.to_string()).collect();
        let parts: HashSet<usize> =
            callers.iter().filter_map(|caller| Some(caller.receiver.as_ref()?.id)).collect();
        let with_fields = versions
            .iter()
            .filter(|version| version.finding.has_own_fields())
            .flat_map(|version| &version.class);
        let bases: HashSet<usize> = with_fields
            .flat_map(|class| program.ancestors(&class.ty()).split_off(1))
            .filter_map(|base| Some(base.class()?.id))
            .collect();
        let is_for_the_network = |version: &Version<'_>| {
            in_use.is_empty()
                || version.buffer_types(program).iter().any(|ty| {
                    in_use.contains(ty)
                        || version.class.is_none()
                            && version.finding.fault().is_none()
                            && ["NetDataReader", "NetPacketReader"].contains(&&ty[..])
                })
                || version.finding.has_own_fields()
                    && !version.finding.run.keeps_input
                    && version.class.as_ref().is_some_and(|class| network.takes(class))
        };
        let is_only_a_base = |class: &Rc<Class>| {
            !program.is_created(class)
                && program.heirs(class).iter().any(|heir| framed.contains(&heir.id))
        };
        let mut groups: BTreeMap<(String, (String, usize)), Vec<Rest<'_, '_>>> = BTreeMap::new();
        for version in versions
            .iter()
            .filter(|version| version.frame.is_none() && version.finding.constructor.is_none())
        {
            let (finding, entry) = (version.finding, &version.finding.entry);
            let is_alone = !version.is_inner && (finding.case.is_none() || !finding.reads_id);
            let (name, site) = match &version.class {
                Some(class)
                    if framed.contains(&class.id)
                        || parts.contains(&class.id)
                        || is_only_a_base(class) =>
                {
                    continue;
                }
                Some(class) if finding.is_own && (is_alone || version.is_nested) => {
                    (class.full_name.clone(), class.site())
                }
                Some(class)
                    if is_alone
                        && entry.scope.class == *class
                        && finding.has_own_fields()
                        && entry.modifiers.is_static() =>
                {
                    (class.full_name.clone(), class.site())
                }
                Some(class)
                    if finding.is_reader()
                        && &*entry.name == CONSTRUCTOR
                        && entry.scope.class == *class
                        && finding.has_own_fields()
                        && finding.case.is_none() =>
                {
                    (class.full_name.clone(), class.site())
                }
                None if version.is_a_greeting() => {
                    (version.name(false), entry.scope.site(entry.line))
                }
                None if is_alone
                    && finding.is_reader()
                    && self.is_handler(version)
                    && is_for_the_network(version) =>
                {
                    (entry.name.to_string(), entry.scope.site(entry.line))
                }
                _ => continue,
            };
            groups
                .entry((name, (site.file.text.name.clone(), site.line)))
                .or_default()
                .push((version, version.body));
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
            let has_fields = group.iter().any(|each| {
                each.0.class.is_none()
                    || each.0.finding.entry.scope.class.is_in_library()
                    || each.0.finding.has_own_fields()
                    || each.0.reads_values() && each.0.finding.entry.is_virtual()
            });
            let is_blank =
                |each: &Rest<'_, '_>| each.1.is_empty() && each.0.finding.fault().is_none();
            if !group.iter().all(is_blank) {
                group.retain(|each| !is_blank(each));
            }
            // A method that copies a payload, or sums it, is no reader.
            let is_plain_copy = |each: &Rest<'_, '_>| {
                each.0.finding.is_reader()
                    && !each.0.finding.has_own_fields()
                    && !each.0.reads_values()
                    && each.0.class.is_some()
                    && each.0.finding.fault().is_none()
            };
            group.retain(|each| !is_plain_copy(each));
            if !is_declared
                && (!has_fields || group.iter().all(|each| each.1.iter().all(Piece::is_copy)))
            {
                continue;
            }
            // A base class's method that moves its own bytes about would give each class the same fields.
            let is_a_helper = |each: &Rest<'_, '_>| {
                let finding = each.0.finding;
                (finding.run.keeps_input || each.1.iter().any(Piece::is_copy))
                    && program.is_carrier(&finding.entry.scope.class)
                    && each
                        .0
                        .class
                        .as_ref()
                        .is_some_and(|class| *class != finding.entry.scope.class)
                    && !each.0.has_own_code()
            };
            if let [(first, _), ..] = group[..]
                && group.iter().all(is_a_helper)
            {
                let reason =
                    "only its base class's code was found, and not the code for its own fields";
                if first.class.as_ref().is_some_and(|class| program.is_message(class)) {
                    self.leave_out(first.name(false), first.site().fault(reason));
                }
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
}
