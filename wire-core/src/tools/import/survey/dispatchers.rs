//! Code that chooses by a number. It is run once for each id.

use super::{Finding, Survey};
use crate::tools::import::interpret::{
    Dispatch, Entry, Flow, Form, Label, NO_ID, Outcome, Piece, Term, Test, Trace,
};
use crate::tools::import::names::Member;
use crate::tools::import::syntax::Method;
use std::collections::{BTreeMap, HashSet};

/// An entry that chooses by a number, which may be an id.
pub(super) struct Dispatcher {
    entry: Entry,
    test: Test,
    /// The test of a number before it, which may choose among sets of ids.
    earlier: Option<Test>,
    /// How many pieces it reads up to there.
    header: usize,

    /// Its run, up to the choice.
    outcome: Outcome,
}

fn has_a_body(outcome: &Outcome) -> bool {
    let reads =
        outcome.traces.iter().filter(|trace| trace.flow == Flow::Read && trace.before_dispatch > 0);
    let mut body =
        reads.flat_map(|trace| &trace.pieces[trace.before_dispatch..]).flat_map(Piece::walk);
    body.any(|piece| matches!(piece.form, Form::Number(..) | Form::Text(..)))
}

/// A run that has passed only tests of the `id`, and no `switch`, has not seen the end of its header.
fn values_after(id: Term, trace: &Trace) -> impl Iterator<Item = &Piece> {
    let pieces = trace.pieces[trace.before_dispatch..].iter().flat_map(Piece::walk);
    let is_the_id = move |piece: &&Piece| piece.number().is_some_and(|number| number.0 == id);
    let after = pieces
        .skip_while(move |piece| trace.before_dispatch == 0 && !is_the_id(piece))
        .filter(move |piece| !is_the_id(piece));
    after.filter(|piece| matches!(piece.form, Form::Number(..) | Form::Text(..)))
}

impl Survey<'_, '_> {
    pub(super) fn as_dispatcher(
        &mut self,
        entry: &Entry,
        outcome: &mut Outcome,
    ) -> Option<Dispatcher> {
        let is_named =
            |test: &Test| test.cases.values().flatten().any(|label| label.in_enum().is_some());
        let is_read = |test: &Test| self.interpreter.terms.sources(test.subject).input;
        let is_id = |test: &Test| {
            is_read(test) && (test.cases.len() > 1 || test.is_marked || is_named(test))
        };
        let mut tests = std::mem::take(&mut outcome.tests);
        let Some(at) =
            tests.iter().position(|test| test.is_certain).or_else(|| tests.iter().position(is_id))
        else {
            self.handlers
                .extend(tests.into_iter().find(is_named).map(|test| (entry.clone(), test)));
            return None;
        };
        let test = tests.remove(at);
        let earlier =
            tests.into_iter().take(at).find(|earlier| is_named(earlier) && is_read(earlier));
        let reads = outcome.traces.iter().filter(|trace| trace.flow == Flow::Read);
        Some(Dispatcher {
            entry: entry.clone(),
            test,
            earlier: earlier.map(|earlier| self.with_all_values(earlier)),
            header: reads.map(|trace| trace.pieces.len()).sum(),
            outcome: std::mem::take(outcome),
        })
    }

    /// The same test, for each member of its enum.
    fn with_all_values(&self, mut test: Test) -> Test {
        let owner = test.cases.values().flatten().find_map(|label| label.owner.clone());
        let values = owner.map(|owner| self.interpreter.enum_values(&owner)).unwrap_or_default();
        test.cases
            .extend(values.values().filter(|_| values.len() <= 8).map(|&value| (value, None)));
        test
    }

    pub(super) fn run_dispatchers(&mut self) {
        let (interpreter, program, mut all) =
            (self.interpreter, self.program, std::mem::take(&mut self.dispatchers));
        // One that finds its input by itself leaves nothing for its callers to add.
        let complete: HashSet<(usize, usize)> = all
            .iter()
            .filter(|each| !each.entry.has_input(program) && each.entry.choice.is_none())
            .map(|each| (each.entry.method.key(), each.header))
            .collect();
        // Nor does a game's main loop, which would be run again for each id.
        let cheap: HashSet<(usize, usize)> = all
            .iter()
            .filter(|each| !each.outcome.is_costly)
            .map(|each| (each.entry.method.key(), each.header))
            .collect();
        let is_a_caller = |each: &mut Dispatcher| {
            each.outcome.called.iter().any(|&method| {
                let callee = (method, each.header);
                method != each.entry.method.key()
                    && (complete.contains(&callee)
                        || each.outcome.is_costly && cheap.contains(&callee))
            })
        };
        for Dispatcher { entry, mut outcome, .. } in
            all.extract_if(.., is_a_caller).collect::<Vec<_>>()
        {
            // What it sends before that is still its own.
            outcome.traces.retain(|trace| {
                matches!(trace.flow, Flow::Sent { .. }) && !trace.pieces.iter().any(Piece::is_fault)
            });
            if !outcome.traces.is_empty() {
                self.record(&entry, outcome);
            }
        }
        // A message's own writer may have a `switch` too, and then its reader has the same.
        let (readers, others): (Vec<_>, Vec<_>) =
            all.into_iter().partition(|each| interpreter.terms.sources(each.test.subject).input);
        for dispatchers in [others, readers] {
            let writers: HashSet<usize> = self
                .findings
                .iter()
                .filter(|each| {
                    each.is_own && matches!(each.trace.flow, Flow::Returned | Flow::Appended)
                })
                .filter_map(|each| Some(each.supposed.as_ref()?.id))
                .collect();
            for Dispatcher { entry, test, earlier, .. } in dispatchers {
                let overrides =
                    entry.method.modifiers.has("override").then_some(&entry.method.scope.class);
                let is_a_message = entry
                    .choice
                    .as_ref()
                    .map(|choice| &choice.class)
                    .or(overrides)
                    .is_some_and(|class| writers.contains(&class.id));
                if !test.is_a_table && (is_a_message || interpreter.is_a_handler(&entry.method))
                    || self.has_plain_siblings(&entry)
                    || !self.dispatch(&entry, test, earlier)
                {
                    self.run(Entry { dispatch: Dispatch::Never, ..entry });
                }
            }
        }
    }

    /// As in `if (packet.Id == Id.Move)`. That chooses a message only if other code is seen to read `packet`.
    pub(super) fn run_handlers(&mut self) {
        let cases = self.findings.iter().filter(|each| each.case.is_some());
        let followed: HashSet<usize> = cases.flat_map(|each| &each.run.called).copied().collect();
        for (entry, test) in std::mem::take(&mut self.handlers) {
            let first = self.findings.len();
            if !followed.contains(&entry.method.key())
                && entry.choice.is_none()
                && self.has_an_envelope(test.subject)
            {
                self.dispatch(&entry, test, None);
                let cases = self.findings.split_off(first);
                self.findings.extend(cases.into_iter().filter(|each| each.reads_id));
            }
        }
    }

    /// Whether it implements a method that other classes implement by simply reading one message.
    fn has_plain_siblings(&self, entry: &Entry) -> bool {
        let declared = |method: &Member<Method>| {
            let mut all = self.program.methods(&method.scope.class.ty(), &method.name).into_iter();
            all.rfind(|base| base.body.is_none() && !base.scope.class.is_in_library())
                .map(|base| base.key())
        };
        let Some(own) = declared(&entry.method) else { return false };
        let plain = self.findings.iter().filter(|each| {
            each.trace.flow == Flow::Read
                && each.case.is_none()
                && each.entry.name == entry.method.name
        });
        let siblings = plain.filter(|each| {
            each.entry.scope.class != entry.method.scope.class && declared(&each.entry) == Some(own)
        });
        siblings.filter(|each| each.trace.pieces.len() > 1).count() > 1
    }

    /// Runs each case, and tells whether they were messages.
    fn dispatch(
        &mut self,
        entry: &Entry,
        Test { subject, cases, rivals, has_case_0, is_a_table, .. }: Test,
        earlier: Option<Test>,
    ) -> bool {
        let (first, mut unnamed) = (self.findings.len(), Vec::new());
        let sets = earlier.map_or(vec![None], |earlier| {
            earlier.cases.keys().map(|&value| Some((earlier.subject, value))).collect()
        });
        for set in sets {
            let case = |id: i128, label: Option<Label>| Entry {
                dispatch: Dispatch::Case { subject, id, label, set },
                ..entry.clone()
            };
            let mut cases = if set.is_some() { BTreeMap::new() } else { cases.clone() };
            let others = self.interpreter.run(&case(NO_ID, None));
            let has_0 = has_case_0
                || others.tests.iter().any(|test| test.subject == subject && test.has_case_0);
            self.note_ranges(entry, subject, &others);
            let is_for_any = has_a_body(&others);
            let reads = others.traces.iter().filter(|trace| trace.flow == Flow::Read);
            unnamed.extend(reads.flat_map(|trace| values_after(subject, trace)).cloned());
            cases.extend(
                others
                    .tests
                    .into_iter()
                    .filter(|test| test.subject == subject)
                    .flat_map(|test| test.cases),
            );
            cases.retain(|&id, label| id != 0 || label.is_some() || has_0);
            // A test for 0 is most often a check of the id, but may also choose a message.
            if !cases.contains_key(&0)
                && !is_for_any
                && has_a_body(&self.interpreter.run(&case(0, None)))
            {
                cases.insert(0, None);
            }
            cases
                .into_iter()
                .chain(rivals.iter().filter(|_| is_a_table).cloned())
                .for_each(|(id, label)| self.run(case(id, label)));
        }
        let reads = |finding: &Finding| {
            let Trace { flow, pieces, before_dispatch, subject, .. } = &finding.trace;
            // A parser of text chooses by a byte too, but has no names for those.
            let is_named = finding.case.as_ref().is_some_and(|case| case.1.is_some())
                || subject.is_some()
                || finding.run.sender.is_some();
            *flow == Flow::Read
                && pieces
                    .iter()
                    .skip(if is_named && finding.reads_id { 0 } else { *before_dispatch })
                    .flat_map(Piece::walk)
                    .any(|piece| !piece.is_fault() && piece.walk().len() == 1)
        };
        let are_messages = self.findings[first..].iter().any(reads);
        self.findings.truncate(if are_messages { usize::MAX } else { first });
        if are_messages && !unnamed.is_empty() {
            self.note_unnamed(entry, &unnamed, first);
        }
        self.open_envelope(subject, first);
        are_messages
    }

    /// `pieces` are read for an id that no `case` names. They are a message, unless the cases since `first` read them too.
    fn note_unnamed(&self, entry: &Entry, pieces: &[Piece], first: usize) {
        let place =
            |piece: &Piece| piece.about.stack.all().map(|caller| caller.line).collect::<Vec<_>>();
        let cases = self.findings[first..].iter().flat_map(|case| &case.trace.pieces);
        let named: HashSet<_> = cases.flat_map(Piece::walk).map(place).collect();
        let fault = pieces.iter().find(|piece| !named.contains(&place(piece))).map(|piece| {
            piece.fault("this reads a message whose id is not a constant in a `case` or a test")
        });
        self.interpreter
            .hazards
            .borrow_mut()
            .extend(fault.map(|fault| (entry.method.clone(), fault)));
    }

    /// The run for an id that no `case` names must find nothing more to read.
    fn note_ranges(&self, entry: &Entry, id: Term, others: &Outcome) {
        let is_by_id = |piece: &&Piece| matches!(piece.form, Form::Choice(test, ..) if self.interpreter.terms.contains(test, false, |term, _| term == id));
        let reads = others.traces.iter().filter(|trace| trace.flow == Flow::Read);
        let range = reads.flat_map(|trace| &trace.pieces).flat_map(Piece::walk).find(is_by_id);
        let fault = range.map(|piece| {
            piece.fault("this takes a range of ids, which are not imported: name each one")
        });
        self.interpreter
            .hazards
            .borrow_mut()
            .extend(fault.map(|fault| (entry.method.clone(), fault)));
    }
}
