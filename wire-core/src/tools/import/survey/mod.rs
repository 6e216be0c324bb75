//! Decides which methods to run, and collects what the runs write and read.

mod dispatchers;
mod envelopes;
mod files;
mod ids;
mod inlets;
mod mirror;
mod outlets;
mod processor;
mod sides;

pub(super) use files::{damage, files_with_bytes, missing_writer};
pub(super) use sides::{Sides, side_in_the_name};

use super::interpret::{
    Choice, Dispatch, Entry, Flow, Form, Interpreter, Label, Outcome, Piece, Term, Test, Trace,
};
use super::names::{Class, Member, Program};
use super::source::{Fault, File};
use super::syntax::{CONSTRUCTOR, Method};
use crate::describe::Side;
use dispatchers::Dispatcher;
use std::collections::{BTreeSet, HashSet};
use std::rc::Rc;

/// How far the callers of a method that writes are followed, to find the id and the socket.
const MOST_CALLERS: usize = 4;

/// One trace, and the run that gave it.
pub(super) struct Finding {
    pub(super) trace: Trace,
    pub(super) run: Rc<Outcome>,
    pub(super) entry: Member<Method>,
    /// The class that the run supposed an object to have.
    pub(super) supposed: Option<Rc<Class>>,
    /// Whether that object is the entry's own.
    pub(super) is_own: bool,
    /// The constructor that the object was supposed to come from.
    pub(super) constructor: Option<Member<Method>>,
    /// The id for which a reader was run.
    pub(super) case: Option<(i128, Option<Label>)>,
    /// Whether that id was read from the same bytes, and not given beside them.
    pub(super) reads_id: bool,
    /// Who sends it, where a library says so.
    pub(super) senders: Vec<Side>,
    /// Why it is not known what becomes of the bytes after their queue.
    pub(super) transport_fault: Option<Fault>,
}

impl Finding {
    pub(super) fn is_reader(&self) -> bool {
        self.trace.flow == Flow::Read
    }

    /// Whether the bytes are as they leave the program.
    pub(super) fn is_sent(&self) -> bool {
        matches!(self.trace.flow, Flow::Sent { .. } | Flow::Handed)
    }

    /// Whether it was followed all the way, and not only to code that is not in the project.
    pub(super) fn is_at_a_socket(&self) -> bool {
        matches!(self.trace.flow, Flow::Sent { .. })
    }

    pub(super) fn is_sent_or_read(&self) -> bool {
        self.is_sent() || self.is_reader()
    }

    /// Whether it is a handler that gets its message in whichever way the library has received that.
    pub(super) fn is_called_by_a_library(&self) -> bool {
        self.is_reader() && self.case.is_some() && !self.senders.is_empty()
    }

    pub(super) fn fault(&self) -> Option<&Fault> {
        let own = self.trace.pieces.iter().flat_map(Piece::walk).find_map(|piece| {
            if let Form::Fault(fault) = &piece.form { Some(fault) } else { None }
        });
        let is_cut_short = matches!(self.trace.flow, Flow::Appended | Flow::Read);
        own.or(self.run.limit.as_ref().filter(|_| is_cut_short)).or(self
            .run
            .doubt
            .as_ref()
            .filter(|_| self.trace.pieces.is_empty()))
    }
}

struct Survey<'a, 'p> {
    interpreter: &'a Interpreter<'p>,
    program: &'p Program,
    findings: Vec<Finding>,
    dispatchers: Vec<Dispatcher>,
    /// The entries that compare something which they are given with members of an enum.
    handlers: Vec<(Entry, Test)>,
}

pub(super) fn survey(
    interpreter: &Interpreter<'_>,
    files: &[Rc<File>],
    progress: &mut dyn FnMut(usize),
) -> Vec<Finding> {
    let program = interpreter.program;
    let mut survey = Survey {
        interpreter,
        program,
        findings: Vec::new(),
        dispatchers: Vec::new(),
        handlers: Vec::new(),
    };
    let (mut seen, mut called) = (HashSet::new(), BTreeSet::new());
    for (done, file) in files.iter().enumerate() {
        for method in
            program.bodies_in(file).into_iter().filter(|method| program.touches_bytes(method))
        {
            called.extend(survey.visit(&method, &mut seen));
        }
        progress(done + 1);
    }

    called.extend(processor::fields(program));
    let mut followed = HashSet::new();
    for _ in 0..MOST_CALLERS {
        interpreter.senders.borrow_mut().extend(called.iter().cloned());
        for name in std::mem::take(&mut called)
            .into_iter()
            .filter(|name: &String| followed.insert(name.clone()))
        {
            called.extend(
                program
                    .bodies_with(&name)
                    .iter()
                    .filter_map(|method| survey.visit(method, &mut seen)),
            );
        }
    }
    survey.visit_processors(&mut seen);
    survey.visit_other_ids(&mut seen);
    let filled = survey
        .findings
        .iter()
        .filter_map(|finding| Some(finding.run.queued_input.as_ref()?.queue.clone()));
    for queue in filled.chain(outlets::queues(&survey.findings)).collect::<Vec<_>>() {
        program
            .bodies_with(&queue.field)
            .iter()
            .for_each(|method| drop(survey.visit(method, &mut seen)));
    }
    survey.run_dispatchers();
    survey.run_handlers();
    survey.read_subscribed();
    inlets::follow_queues(&mut survey.findings, &interpreter.terms);
    outlets::follow_queues(&mut survey.findings, &interpreter.terms);
    survey.findings.extend(mirror::messages(interpreter));
    survey.findings
}

/// A unit test makes bytes that are never sent, and some that are wrong on purpose.
fn is_a_test(class: &Class) -> bool {
    let attributes = ["Test", "TestCase", "UnityTest", "TestMethod", "Fact", "Theory"];
    class
        .decl()
        .methods
        .iter()
        .any(|method| attributes.iter().any(|name| method.modifiers.attribute(name).is_some()))
}

impl Survey<'_, '_> {
    /// Runs `method`. If its callers may know more of what it writes, it gives the name that they use.
    fn visit(&mut self, method: &Member<Method>, seen: &mut HashSet<usize>) -> Option<String> {
        let (program, class, first) = (self.program, &method.scope.class, self.findings.len());
        if method.body.is_none()
            || method.name.is_empty() && method.lists_items()
            || class.is_in_library()
            || is_a_test(class)
            || !seen.insert(method.key())
        {
            return None;
        }
        let dispatch = if self.id_in_attribute(method).is_some() {
            Dispatch::Never
        } else {
            Dispatch::Explore
        };
        let entry = Entry { dispatch, ..Entry::of(method.clone()) };
        let is_serializer = !method.modifiers.is_static()
            && &*method.name != CONSTRUCTOR
            && program.is_serializer(method);
        if !is_serializer || !program.is_message(class) {
            self.run(entry.clone());
        }
        // A base class may have a message's whole writer, or helpers that are no message at all.
        let is_inherited = is_serializer
            && (method.is_virtual()
                || method.modifiers.has("public") && method.parameters.len() < 2);
        let heirs = if is_inherited { program.heirs(class) } else { Rc::default() };
        let inherits = |heir: &&Rc<Class>| {
            let found = program
                .methods(&heir.ty(), &method.name)
                .into_iter()
                .find(|each| each.parameters.len() == method.parameters.len());
            found.is_some_and(|found| found.key() == method.key())
        };
        for class in [class]
            .into_iter()
            .filter(|class| is_serializer && !class.is_abstract())
            .chain(heirs.iter().filter(inherits))
            .filter(|class| program.is_message(class))
        {
            self.run_as(&entry, self.interpreter.this(), class);
        }
        let is_open = |finding: &Finding| {
            let is_id = |piece: &Piece| {
                piece.about.label.as_ref().is_some_and(|label| {
                    label.name.is_some()
                        || piece.number().is_some_and(|id| self.interpreter.terms.is_constant(id.0))
                })
            };
            let start = || finding.trace.pieces.iter().take(4);
            let marked =
                start().find(|piece| piece.about.label.as_ref().is_some_and(|label| label.is_id));
            let has_id = marked.map_or_else(|| start().any(is_id), is_id);
            match finding.trace.flow {
                Flow::Sent { .. } | Flow::Handed => {
                    !has_id
                        || finding.supposed.is_some()
                        || finding.trace.pieces.iter().any(|piece| piece.is_fault())
                }
                Flow::Returned | Flow::Appended => true,
                Flow::Lost | Flow::Read => false,
            }
        };
        let name = if &*method.name == CONSTRUCTOR { &class.name } else { &method.name };
        self.findings[first..].iter().any(is_open).then(|| name.to_string())
    }

    /// Runs `entry` with `object` of this class and, if it writes, again for each constructor, which may set the id.
    fn run_as(&mut self, entry: &Entry, object: Term, class: &Rc<Class>) {
        let (program, first) = (self.program, self.findings.len());
        let with = |constructor| Entry {
            choice: Some(Choice { object, class: class.clone(), constructor }),
            ..entry.clone()
        };
        self.run(with(None));
        if self.findings[first..].iter().any(|finding| finding.trace.flow != Flow::Read) {
            let mut declared = program
                .ancestors(&class.ty())
                .into_iter()
                .map(|ty| ty.methods(CONSTRUCTOR))
                .filter(|all| !all.is_empty());
            let constructors = declared.next().unwrap_or_default();
            let sets_a_number = |base: Member<Method>| {
                let mut fields = base
                    .mentions
                    .assigned
                    .iter()
                    .filter_map(|name| base.scope.class.ty().field(name));
                base.parameters.is_empty()
                    && fields.any(|field| {
                        program.resolve(&field.ty, &field.scope).integer().is_some()
                            && !program.is_cursor(&field)
                    })
            };
            let has_a_base_that_sets = declared.flatten().any(sets_a_number);
            let takes_no_bytes = |each: &Member<Method>| {
                !each.modifiers.is_static() && !Entry::of(each.clone()).has_input(program)
            };
            let sets_something = |each: &Member<Method>| {
                each.chained.is_some() || !each.mentions.assigned.is_empty() || has_a_base_that_sets
            };
            constructors
                .into_iter()
                .filter(takes_no_bytes)
                .filter(sets_something)
                .for_each(|constructor| self.run(with(Some(constructor))));
        }
    }

    fn run(&mut self, entry: Entry) {
        let mut outcome = self.interpreter.run(&entry);
        if let Some(dispatcher) = self.as_dispatcher(&entry, &mut outcome) {
            return self.dispatchers.push(dispatcher);
        } else if let (Some((object, classes)), None) = (
            outcome
                .need
                .take()
                .filter(|need| !need.1.is_empty() && self.may_give_an_id(&entry, &outcome)),
            &entry.choice,
        ) {
            return classes.iter().for_each(|class| self.run_as(&entry, object, class));
        } else if let Some(heirs) = self.heirs_with_ids(&entry, &outcome) {
            return heirs
                .iter()
                .for_each(|heir| self.run_as(&entry, self.interpreter.this(), heir));
        } else if let Some(test) = self.test_for_the_id(&entry, &outcome) {
            let with =
                |fact| Entry { facts: [&entry.facts[..], &[fact]].concat(), ..entry.clone() };
            return [test, self.interpreter.terms.not(test)]
                .into_iter()
                .for_each(|fact| self.run(with(fact)));
        }
        self.record(&entry, outcome);
    }

    fn record(&mut self, entry: &Entry, mut outcome: Outcome) {
        let case = match &entry.dispatch {
            Dispatch::Case { id, label, .. } => Some((*id, label.clone())),
            Dispatch::Explore | Dispatch::Never => self.id_in_attribute(&entry.method),
        };
        let is_own =
            entry.choice.as_ref().is_some_and(|choice| choice.object == self.interpreter.this());
        let mut traces = std::mem::take(&mut outcome.traces);
        let is_a_handler = case.is_some() && !matches!(entry.dispatch, Dispatch::Case { .. });
        if !outcome.is_thrown
            && (is_a_handler && traces.iter().all(|trace| trace.flow != Flow::Read)
                || traces.is_empty()
                    && (is_own || outcome.limit.is_some() || outcome.doubt.is_some()))
        {
            let flow = if case.is_some() { Flow::Read } else { Flow::Appended };
            traces.push(Trace::new(Vec::new(), flow));
        }
        let (run, constructor) =
            (Rc::new(outcome), entry.choice.as_ref().and_then(|choice| choice.constructor.clone()));
        let reads_id = matches!(entry.dispatch, Dispatch::Case { subject, .. } if self.interpreter.terms.sources(subject).input);
        for trace in traces {
            let reads_id = reads_id && trace.flow == Flow::Read;
            let senders = match trace.flow {
                Flow::Sent { sender, .. } => sender,
                Flow::Read => run.sender.or(ids::riptide_sender(&entry.method)),
                _ => None,
            };
            let (case, supposed) = (
                case.clone().filter(|_| trace.flow == Flow::Read),
                entry.choice.as_ref().map(|choice| choice.class.clone()),
            );
            self.findings.push(Finding {
                trace,
                run: run.clone(),
                entry: entry.method.clone(),
                supposed,
                is_own,
                constructor: constructor.clone(),
                case,
                reads_id,
                senders: senders.into_iter().collect(),
                transport_fault: None,
            });
        }
    }
}
