//! A run may not show its message's id. These tell what else to run for that, and where else to look.

use super::Survey;
use crate::describe::Side;
use crate::tools::import::interpret::{
    Dispatch, Entry, Flow, Form, Label, Node, Outcome, Piece, Term, Trace,
};
use crate::tools::import::names::{Class, Member, Ty};
use crate::tools::import::syntax::{Method, Name};
use std::collections::{BTreeMap, HashSet};
use std::rc::Rc;

const MOST_TESTS_FOR_AN_ID: usize = 4;

/// A handler on Riptide's server is also told which client sent the message.
pub(super) fn riptide_sender(method: &Method) -> Option<Side> {
    method
        .modifiers
        .attribute("MessageHandler")
        .map(|_| if method.parameters.len() > 1 { Side::Client } else { Side::Server })
}

impl Survey<'_, '_> {
    /// Code that names an id may be too far from the socket to be found by its calls, as behind an event.
    pub(super) fn visit_other_ids(&mut self, seen: &mut HashSet<usize>) {
        let sent = self.findings.iter().filter(|finding| finding.is_sent());
        let labels: Vec<&Label> = sent
            .filter_map(|finding| {
                finding
                    .trace
                    .pieces
                    .iter()
                    .take(4)
                    .filter_map(|piece| piece.about.label.as_ref())
                    .find(|label| label.in_enum().is_some())
            })
            .collect();
        let enums: BTreeMap<usize, Rc<Class>> = labels
            .iter()
            .filter_map(|label| label.in_enum())
            .map(|owner| (owner.id, owner.clone()))
            .collect();
        let found: HashSet<Name> = labels.iter().filter_map(|label| label.name.clone()).collect();
        self.interpreter.id_enums.borrow_mut().extend(enums.keys());
        for owner in enums.values() {
            let others: Vec<Name> = owner
                .ty()
                .fields()
                .iter()
                .map(|member| member.name.clone())
                .filter(|name| !found.contains(name))
                .collect();
            let passes_one = |method: &Member<Method>| {
                method.passed_members(&owner.name).any(|(_, member)| others.contains(member))
            };
            for method in self.program.bodies_with(&owner.name).into_iter().filter(passes_one) {
                self.visit(&method, seen);
            }
        }
    }

    /// A base class may send an id that each of its heirs gives it.
    pub(super) fn heirs_with_ids(
        &self,
        entry: &Entry,
        outcome: &Outcome,
    ) -> Option<Rc<[Rc<Class>]>> {
        let this = self.interpreter.this();
        let is_its_id = |piece: &Piece| {
            let is_its_own = piece.number().is_some_and(|id| matches!(*self.interpreter.terms.node(id.0), Node::Member(holder, _) if holder == this));
            is_its_own && piece.about.ty.as_enum().is_some()
        };
        let starts_with_it = |trace: &Trace| {
            let mut start =
                trace.pieces.iter().take(3).take_while(|piece| piece.about.label.is_none());
            matches!(trace.flow, Flow::Sent { .. } | Flow::Handed) && start.any(is_its_id)
        };
        let heirs = (entry.choice.is_none() && outcome.traces.iter().any(starts_with_it))
            .then(|| self.program.heirs(&entry.method.scope.class))?;
        (!heirs.is_empty()).then(|| heirs.iter().cloned().collect())
    }

    /// As in `Write(isOn ? Id.On : Id.Off)`, where each result of the test gives another message.
    pub(super) fn test_for_the_id(&self, entry: &Entry, outcome: &Outcome) -> Option<Term> {
        let terms = &self.interpreter.terms;
        let has_an_id =
            |pieces: &[Piece]| pieces.iter().take(2).any(|piece| piece.about.label.is_some());
        let test_in = |piece: &Piece| match &piece.form {
            Form::Choice(test, then, other) => {
                (has_an_id(then) && has_an_id(other)).then_some(*test)
            }
            Form::Number(value, _) if piece.about.label.is_some() => {
                terms.sum(*value).into_keys().flatten().find(|&each| terms.node(each).is_test())
            }
            _ => None,
        };
        let is_open = |piece: &&Piece| {
            piece.number().is_none_or(|number| {
                !terms.is_constant(number.0)
                    && (piece.about.label.is_none() || test_in(piece).is_some())
            })
        };
        let sent = outcome
            .traces
            .iter()
            .filter(|trace| matches!(trace.flow, Flow::Sent { .. } | Flow::Handed));
        let in_an_id = || {
            sent.into_iter()
                .find_map(|trace| trace.pieces.iter().take(2).take_while(is_open).find_map(test_in))
        };
        outcome
            .chooses_a_buffer
            .filter(|_| !outcome.is_clear())
            .or_else(in_an_id)
            .filter(|test| entry.facts.len() < MOST_TESTS_FOR_AN_ID && !entry.facts.contains(test))
    }

    /// Whether it is worth running again for each class: it makes a whole frame, and is not told the id.
    pub(super) fn may_give_an_id(&self, entry: &Entry, outcome: &Outcome) -> bool {
        let terms = &self.interpreter.terms;
        let is_parameter = |piece: &Piece| {
            piece.number().is_some_and(|(value, _)| matches!(*terms.node(value), Node::Named(_)))
        };
        let is_whole = |trace: &Trace| {
            !matches!(trace.flow, Flow::Appended | Flow::Lost | Flow::Read)
                && !trace.pieces.iter().any(is_parameter)
        };
        let takes_the_class = entry.method.parameters.len() <= 2
            && outcome.traces.iter().any(|trace| {
                trace.flow == Flow::Appended
                    && trace.pieces.iter().any(|piece| piece.number().is_some())
            });
        // What a handler sends is found by runs of its own.
        let is_a_handler = matches!(entry.dispatch, Dispatch::Case { .. })
            && outcome.traces.iter().any(|trace| {
                trace.flow == Flow::Read && trace.pieces.iter().all(|piece| !piece.is_fault())
            });
        outcome.reads_subscribed
            || !is_a_handler && (takes_the_class || outcome.traces.iter().any(is_whole))
    }

    /// As in `[MessageHandler((ushort)Id.Chat)]`.
    pub(super) fn id_in_attribute(&self, method: &Member<Method>) -> Option<(i128, Option<Label>)> {
        let is_handler = |name: &str| {
            ["Handler", "Message", "Packet", "Opcode", "OpCode"]
                .iter()
                .any(|word| name.contains(word))
        };
        let (_, arguments) =
            method.modifiers.attributes.iter().find(|(name, _)| is_handler(name))?;
        let returns = self.program.resolve(&method.returns, &method.scope);
        (returns == Ty::Void && Entry::of(method.clone()).has_input(self.program))
            .then(|| self.interpreter.attribute_value(method, arguments.first()?))?
    }
}
