//! Reports an id or a class that is like those of the messages, and is not in the schema as it should be.

use super::Builder;
use super::versions::Version;
use crate::tools::import::interpret::Piece;
use crate::tools::import::names::{Class, Program};
use crate::tools::import::syntax::{Expr, Name};
use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::rc::Rc;

/// A project whose bytes are not found at all may still pass its ids to `Send`, which are more than its modes of sending.
fn sent_enums(program: &Program) -> Vec<Name> {
    let mut members: BTreeMap<Name, HashSet<Name>> = BTreeMap::new();
    for body in program.bodies_with("Send").iter().filter(|body| !body.scope.class.is_in_library())
    {
        let sends = body
            .mentions
            .calls
            .iter()
            .filter(|call| call.callee.last_name().is_some_and(|name| &**name.0 == "Send"));
        for first in sends.filter_map(|call| call.arguments.first()) {
            if let Expr::Member(owner, member, _) = &first.value
                && let Some(owner) = owner
                    .as_type()
                    .and_then(|ty| program.resolve(&ty, &body.scope).as_enum().cloned())
            {
                members.entry(owner.name.clone()).or_default().insert(member.clone());
            }
        }
    }
    members.into_iter().filter(|each| each.1.len() > 2).map(|each| each.0).collect()
}

impl Builder<'_> {
    /// An id or a class that is like those of the messages must be in the schema, or be named in an error.
    pub(super) fn report_forgotten(
        &mut self,
        versions: &[Version<'_>],
        structs: &BTreeSet<String>,
    ) {
        let program = self.types.interpreter.program;
        let framed = || versions.iter().filter(|version| version.frame.is_some());
        let bases = framed()
            .flat_map(|version| &version.class)
            .flat_map(|class| program.ancestors(&class.ty()).split_off(1));
        let bases: BTreeMap<usize, Rc<Class>> = bases
            .filter_map(|base| base.class().cloned())
            .filter(|base| !base.is_in_library())
            .map(|base| (base.id, base))
            .collect();
        let callers = versions
            .iter()
            .filter(|version| {
                version.frame.is_some()
                    || version.finding.is_own && version.finding.fault().is_none()
            })
            .flat_map(|version| &version.finding.trace.pieces)
            .flat_map(Piece::callers);
        let mut seen: HashSet<usize> = callers
            .filter_map(|caller| Some(caller.receiver.as_ref()?.id))
            .chain(framed().filter_map(|version| Some(version.class.as_ref()?.id)))
            .collect();
        let mut labels: HashSet<_> = framed().filter_map(Version::label_key).collect();
        let owners: HashSet<Name> =
            framed().filter_map(|version| Some(version.id_enum()?.name.clone())).collect();
        for version in versions.iter().filter(|version| !version.finding.is_reader()) {
            let (class, Some(fault)) =
                (&version.finding.entry.scope.class, version.finding.fault())
            else {
                continue;
            };
            if let Some(key) = version.label_key().filter(|key| owners.contains(&key.0))
                && labels.insert(key.clone())
            {
                let is_named = |name: &str| {
                    name == &*key.1
                        || version.class.as_ref().is_some_and(|class| *class.name == *name)
                };
                let mut names =
                    self.report.left_out.iter().map(|each| &each.name).chain(&self.report.skipped);
                if !names.any(|name| is_named(name)) {
                    self.leave_out(key.1.to_string(), fault.clone());
                }
            }
            let is_named = structs.contains(&*class.name)
                || self.report.left_out.iter().any(|each| *each.name == *class.name);
            if !is_named
                && !class.is_abstract()
                && program.is_message(class)
                && bases.values().any(|base| program.inherits(&class.ty(), base) && base != class)
                && seen.insert(class.id)
            {
                self.leave_out(class.name.to_string(), fault.clone());
            }
        }
        let stated: HashSet<_> = framed()
            .filter(|version| version.says_something())
            .map(|version| (version.frame, version.label_key()))
            .collect();
        for version in framed().filter(|version| version.label_key().is_some()) {
            if !stated.contains(&(version.frame, version.label_key()))
                && !structs.iter().any(|name| version.ignores(name))
            {
                self.leave_out(version.name(true), version.site().fault("its handler keeps the bytes or passes them on, and the code that reads them was not found"));
            }
        }
        for (label, fault) in self.types.interpreter.unsent.take() {
            let Some(key) =
                label.owner.as_ref().map(|owner| owner.name.clone()).zip(label.name.clone())
            else {
                continue;
            };
            let is_an_id = labels.iter().any(|own| own.0 == key.0)
                || labels.is_empty() && structs.is_empty() && label.in_enum().is_some();

            let is_written = versions.iter().any(|version| {
                (!version.finding.is_reader() || version.finding.fault().is_some())
                    && version.label_key().as_ref() == Some(&key)
            });
            if is_an_id && !is_written {
                self.leave_out(key.1.to_string(), fault);
            }
        }
    }

    /// The last resort: an id that the game passes to some method must be in the schema, or be named in an error.
    pub(super) fn report_unfound_ids(&mut self, versions: &[Version<'_>]) {
        let interpreter = self.types.interpreter;
        let enums: BTreeSet<&Name> = versions
            .iter()
            .filter(|version| version.frame.is_some())
            .filter_map(Version::id_enum)
            .map(|owner| &owner.name)
            .collect();
        let sent = if enums.is_empty() { sent_enums(interpreter.program) } else { Vec::new() };
        let labels = versions.iter().flat_map(|version| {
            version
                .finding
                .trace
                .pieces
                .iter()
                .take(6)
                .flat_map(|piece| &piece.about.label)
                .chain(&version.label)
        });
        let mut found: HashSet<Name> =
            labels.filter(|_| sent.is_empty()).filter_map(|label| label.name.clone()).collect();
        for name in enums.into_iter().chain(&sent) {
            for body in interpreter
                .program
                .bodies_with(name)
                .iter()
                .filter(|body| !body.scope.class.is_in_library())
            {
                for (call, id) in body.passed_members(name) {
                    let callee = call.callee.last_name().map_or("", |name| name.0);
                    let sends = callee.to_lowercase().contains("send")
                        || interpreter.senders.borrow().contains(callee);
                    if found.insert(id.clone()) {
                        let site = body.scope.site(body.line);
                        match sends {
true => self.leave_out(id.to_string(), site.fault(format!("`{callee}` gets this id, and the way from there to its bytes was not found"))),
false => self.report.warn(&site, format!("`{callee}` gets the id `{id}`, but no message with that was found")),
}
                    }
                }
            }
        }
    }

    /// A class that was copied from another may still write the id of that.
    pub(super) fn report_copied_ids(&mut self, versions: &[Version<'_>]) {
        let ids: Vec<_> = versions
            .iter()
            .filter(|version| version.frame.is_some())
            .filter_map(|version| Some((version, version.class.as_ref()?, version.label_key()?.1)))
            .collect();
        let with_own_id: HashSet<usize> = ids
            .iter()
            .filter(|(version, class, id)| class.name == *id && !version.finding.is_reader())
            .map(|each| each.1.id)
            .collect();
        for (version, class, id) in
            ids.iter().filter(|each| each.0.finding.is_own && !with_own_id.contains(&each.1.id))
        {
            let has = |name: &Name| {
                version.id_enum().is_some_and(|owner| owner.ty().field(name).is_some())
            };
            let is_another_class = !self.types.interpreter.program.classes_named(id).is_empty();
            if has(&class.name) && is_another_class && !version.finding.is_reader() {
                self.report.disagree(
                    &version.site(),
                    format!("`{0}` writes the id `{id}`, though there is an id `{0}`", class.name),
                );
            }
        }
    }
}
