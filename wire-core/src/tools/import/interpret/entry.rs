//! What a run starts from, and what it gives.

use super::budget::COSTLY_STEPS;
use super::value::{PathEnd, Value};
use super::{Interpreter, Label, Machine, Node, Piece, Run, Stop, THIS, Term};
use crate::describe::Side;
use crate::tools::import::names::{Class, Member, Program, Ty};
use crate::tools::import::source::Fault;
use crate::tools::import::syntax::{CONSTRUCTOR, Expr, Method, Name, TypeRef};
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::rc::Rc;

#[derive(Clone)]
pub(crate) struct Entry {
    pub(crate) method: Member<Method>,
    pub(crate) choice: Option<Choice>,
    pub(crate) dispatch: Dispatch,
    /// The fields that are taken to hold a certain length.
    pub(crate) counts: HashMap<Term, Term>,
    /// Whether a short loop is run turn by turn, so that each item is a field.
    pub(crate) unrolls: bool,
    /// The methods that write only a part of a frame to a stream.
    pub(crate) part_writers: BTreeSet<usize>,
    /// The tests that are taken to be true, because they choose the id.
    pub(crate) facts: Vec<Term>,
}

/// An object is taken to be of a class, and perhaps to come from one of its constructors.
#[derive(Clone)]
pub(crate) struct Choice {
    pub(crate) object: Term,
    pub(crate) class: Rc<Class>,
    pub(crate) constructor: Option<Member<Method>>,
}

#[derive(Clone)]
pub(crate) enum Dispatch {
    /// Every choice is part of one message.
    Never,
    /// Looks for a choice by id, and stops there.
    Explore,
    Case {
        subject: Term,
        id: i128,
        label: Option<Label>,
        /// An earlier number that chooses among several sets of ids, with its value.
        set: Option<(Term, i128)>,
    },
}

/// An id that no message has. A run for it passes every test of the id, and so finds all the others.
pub(crate) const NO_ID: i128 = i128::MAX;

/// A number that was compared with constants.
pub(crate) struct Test {
    pub(crate) subject: Term,
    pub(crate) cases: BTreeMap<i128, Option<Label>>,
    /// The ids that another enum has too, in a table that is filled for one of several protocols.
    pub(crate) rivals: Vec<(i128, Option<Label>)>,
    /// Whether it was a `switch` or a table, and not only `if`.
    pub(crate) is_certain: bool,
    /// Whether that `switch` or table has the id 0.
    pub(crate) has_case_0: bool,
    /// Whether a library says that the number is a message's id.
    pub(crate) is_marked: bool,
    pub(crate) is_a_table: bool,
}

/// Where the bytes of a trace went, or came from.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Flow {
    Sent {
        sender: Option<Side>,
        is_udp: bool,
    },
    /// To a queue, a stream of some kind, or an unknown method that says that it sends.
    Handed,
    Returned,
    /// To a buffer that was there before.
    Appended,
    /// To code that is not understood.
    Lost,
    Read,
}

/// A field that has a list or queue of buffers.
#[derive(Clone, PartialEq)]
pub(crate) struct Queue {
    pub(crate) field: Name,
    pub(super) item: Ty,
    /// Whether an item is a buffer, and not an object that has one among its fields.
    pub(crate) has_plain_bytes: bool,
}

impl Queue {
    pub(crate) fn is(&self, node: &Node) -> bool {
        matches!(node, Node::Member(_, name) if *name == self.field)
    }
}

/// A part of the input that was put in a queue.
pub(crate) struct Queued {
    pub(crate) queue: Queue,
    pub(crate) at: Term,
    pub(crate) size: Term,
}

pub(crate) struct Trace {
    pub(crate) pieces: Vec<Piece>,
    pub(crate) flow: Flow,
    /// Of the input: how many of its pieces were read before the id chose a handler.
    pub(crate) before_dispatch: usize,
    /// The last class of the user's that was given the buffer, and is no buffer itself.
    pub(crate) subject: Option<Rc<Class>>,
    /// Where it waits to be sent.
    pub(crate) queue: Option<Queue>,
    /// Whether its buffer was taken from a queue.
    pub(crate) is_an_item: bool,
    /// The constants in the object that it waits in, such as its id.
    pub(crate) beside: Vec<(Name, Term, Option<Label>)>,
}

impl Trace {
    pub(crate) fn new(pieces: Vec<Piece>, flow: Flow) -> Self {
        Self {
            pieces,
            flow,
            before_dispatch: 0,
            subject: None,
            queue: None,
            is_an_item: false,
            beside: Vec::new(),
        }
    }
}

#[derive(Default)]
pub(crate) struct Outcome {
    pub(crate) traces: Vec<Trace>,
    pub(crate) tests: Vec<Test>,
    /// An object whose class decides the bytes, and the classes that it may have.
    pub(crate) need: Option<(Term, Vec<Rc<Class>>)>,
    /// What the run gave a field, though it was then taken to be anything.
    pub(crate) known: HashMap<Term, i128>,
    /// The tests for null that come from `x is T` in a helper for any type.
    pub(crate) overload_tests: HashSet<Term>,
    /// The most bytes or items of a string or array.
    pub(crate) limits: HashMap<Term, usize>,
    /// A value that the run made or read is null unless this test is true.
    pub(crate) null_unless: HashMap<Term, Term>,
    /// The terms that may be the size of the input, or of its frame.
    pub(crate) input_sizes: Vec<Term>,
    /// Whether it leaves the input to a library, for the classes that the game has subscribed to.
    pub(crate) reads_subscribed: bool,
    /// Whether the input's pieces are those that a library's writer would give.
    pub(crate) reads_as_written: bool,
    /// Who sent the input, if a library says so.
    pub(crate) sender: Option<Side>,
    /// Whether the input is the result of a call that is not known, such as one that reads a file.
    pub(crate) has_foreign_input: bool,
    /// Whether the input was stored, to be read some other time.
    pub(crate) keeps_input: bool,
    /// The same, unless it was only copied to a buffer of the code before the handlers.
    pub(crate) keeps_body: bool,
    /// Whether the `case` for its id has no code at all.
    pub(crate) has_an_empty_case: bool,
    /// The queues that it took bytes from.
    pub(crate) emptied: Vec<Queue>,
    pub(crate) queued_input: Option<Queued>,
    /// The queue that the input is from, and the offset of its first piece.
    pub(crate) input_queue: Option<Queue>,
    pub(crate) input_start: Option<Term>,
    /// Whether it ends in an exception whatever happens.
    pub(crate) is_thrown: bool,
    pub(crate) is_costly: bool,
    /// Whether it sends its input on as it came.
    pub(crate) relays: bool,
    /// A test whose two branches each began their own message.
    pub(crate) chooses_a_buffer: Option<Term>,
    /// The limit that ended the run.
    pub(crate) limit: Option<Fault>,
    /// The first statement that was not understood at all.
    pub(crate) doubt: Option<Fault>,
    /// The methods that were called with bytes.
    pub(crate) called: BTreeSet<usize>,
    /// The names of the files whose code or declarations it used.
    pub(crate) files: BTreeSet<String>,
    /// The versions of libraries whose models it used.
    pub(crate) assumed: BTreeSet<String>,
    /// The file and line of each `new` for a class of the user's, after an id was read.
    pub(crate) created_to_read: BTreeSet<(String, usize)>,
    /// Each field that counts the turns of a loop over a list, or sizes a buffer, with what it most likely holds.
    pub(super) counts: HashMap<Term, Term>,
    /// The methods that write only a part of a frame to a stream.
    pub(crate) part_writers: BTreeSet<usize>,
    /// The collections that a loop with a fixed count went through.
    pub(super) short_lists: HashSet<Term>,
    /// Whether a branch depends on one item of those.
    pub(super) tests_an_item: bool,
    pub(super) subject: Option<Rc<Class>>,
    /// Whether the next class that is given a buffer starts another message.
    pub(super) is_subject_sent: bool,
}

/// What a run has noted of its input so far.
pub(super) struct Reading {
    flags: [bool; 5],
    subject: Option<Rc<Class>>,
    need: Option<(Term, Vec<Rc<Class>>)>,
}

impl Outcome {
    fn reading_flags(&mut self) -> [&mut bool; 5] {
        [
            &mut self.keeps_input,
            &mut self.keeps_body,
            &mut self.reads_subscribed,
            &mut self.reads_as_written,
            &mut self.is_subject_sent,
        ]
    }

    pub(super) fn reading(&mut self) -> Reading {
        Reading {
            flags: self.reading_flags().map(|flag| *flag),
            subject: self.subject.clone(),
            need: self.need.clone(),
        }
    }

    pub(super) fn go_back_to(&mut self, before: Reading) {
        self.reading_flags().into_iter().zip(before.flags).for_each(|(flag, old)| *flag = old);
        (self.subject, self.need) = (before.subject, before.need);
    }

    /// Whether it has bytes, and all of them were understood.
    pub(crate) fn is_clear(&self) -> bool {
        let mut pieces = self.traces.iter().flat_map(|trace| &trace.pieces).flat_map(Piece::walk);
        self.limit.is_none() && !self.traces.is_empty() && !pieces.any(Piece::is_fault)
    }
}

impl Entry {
    pub(crate) fn of(method: Member<Method>) -> Self {
        Self {
            method,
            choice: None,
            dispatch: Dispatch::Never,
            counts: HashMap::new(),
            unrolls: false,
            part_writers: BTreeSet::new(),
            facts: Vec::new(),
        }
    }

    /// Whether it is given bytes, or an object that has some.
    pub(crate) fn has_input(&self, program: &Program) -> bool {
        self.method
            .parameters
            .iter()
            .any(|each| program.holds_bytes(&program.resolve(&each.ty, &self.method.scope)))
    }
}

impl Interpreter<'_> {
    /// The term of an entry's own object.
    pub(crate) fn this(&self) -> Term {
        self.terms.of(Node::Named(THIS.into()))
    }

    pub(crate) fn run(&self, entry: &Entry) -> Outcome {
        let run = |entry: &Entry| {
            self.with_machine(entry, |machine, _| std::mem::take(&mut machine.outcome))
        };
        let mut outcome = run(entry);
        outcome.part_writers.extend(&entry.part_writers);
        if outcome.part_writers != entry.part_writers {
            return self.run(&Entry { part_writers: outcome.part_writers, ..entry.clone() });
        } else if outcome.tests_an_item && !entry.unrolls {
            return self.run(&Entry { unrolls: true, ..entry.clone() });
        } else if outcome.counts.is_empty() || outcome.is_clear() {
            return outcome;
        }
        // Code that sizes its buffer by a list, and fills it by a count beside that, works only if they are equal.
        Some(run(&Entry { counts: outcome.counts.clone(), ..entry.clone() }))
            .filter(Outcome::is_clear)
            .unwrap_or(outcome)
    }

    /// The integer that `entry` gives.
    pub(super) fn constant(&self, entry: &Entry) -> Option<i128> {
        self.with_machine(entry, |_, result| self.terms.as_int(result?.term()?))
    }

    /// The value and the name of a constant in `method`, or in one of its attributes.
    pub(crate) fn attribute_value(
        &self,
        method: &Member<Method>,
        expr: &Expr,
    ) -> Option<(i128, Option<Label>)> {
        let entry = Entry::of(method.clone());
        let value = self
            .machine(&entry)
            .in_frame(method, None, None, None, |machine| machine.eval(expr))
            .ok()?;
        Some((self.terms.as_int(value.term()?)?, value.label))
    }

    pub(super) fn with_machine<T>(
        &self,
        entry: &Entry,
        then: impl FnOnce(&mut Machine<'_>, Option<Value>) -> T,
    ) -> T {
        let mut machine = self.machine(entry);
        self.terms.work.take();
        let result = machine.start();
        if let Err(Stop::Limit(fault)) = &result {
            machine.outcome.limit = Some(fault.clone());
        }
        let spent = std::mem::take(&mut machine.budget);
        self.steps.set(self.steps.get() + spent.steps);
        machine.outcome.is_costly = spent.steps > COSTLY_STEPS;
        machine.outcome.is_thrown = matches!(result, Err(Stop::Thrown)) && !machine.input.is_thrown;
        if !machine.outcome.is_thrown {
            let outputs = result.as_ref().map(Vec::as_slice).unwrap_or_default();
            let _ = machine.in_frame(&entry.method, None, None, None, |machine| {
                machine.finish(outputs);
                Ok(())
            });
        }
        machine.note_waste(spent);
        then(&mut machine, result.ok().and_then(|outputs| outputs.into_iter().next()))
    }

    fn machine<'m>(&'m self, entry: &'m Entry) -> Machine<'m> {
        let mut machine = Machine {
            shared: self,
            program: self.program,
            terms: &self.terms,
            entry,
            outcome: Outcome::default(),
            cells: Vec::new(),
            trail: Vec::new(),
            clock: 1,
            births: HashMap::new(),
            classes: HashMap::new(),
            fields: HashMap::new(),
            buffers: BTreeMap::new(),
            frames: Vec::new(),
            facts: entry.facts.clone(),
            indices: Vec::new(),
            loops: Vec::new(),
            unknowns: 0,
            objects: (0, 0),
            space: self.terms.of(Node::Named(format!("#{}", entry.method.key()).into())),
            budget: Default::default(),
            input: Default::default(),
            homes: Default::default(),
            dispatches: 0,
            tables: Default::default(),
            probe: None,
            is_in_a_list: false,
            is_logging: false,
            supposed: Vec::new(),
            doubt: None,
            recorded: Default::default(),
            callbacks: Vec::new(),
            streams: Default::default(),
            stored: Vec::new(),
            last_reversal: None,
            weaving: Vec::new(),
        };
        machine.input.log =
            machine.allocate(Value::new(super::Kind::Log(super::Log::default()), Ty::Unknown), 0);
        machine
    }
}

impl Machine<'_> {
    /// Gives the result, and then what else may have been filled with bytes.
    fn start(&mut self) -> Run<Vec<Value>> {
        let (mut method, program) = (self.entry.method.clone(), self.program);
        for (name, constraints) in &method.decl.clone().type_parameters {
            if !method.scope.bindings.iter().any(|bound| bound.0 == *name) {
                let is_of_it = |choice: &&Choice| {
                    method.parameters.iter().any(|each| {
                        each.ty == TypeRef::named(name)
                            && self.terms.of(Node::Named(each.name.clone())) == choice.object
                    })
                };
                let chosen =
                    self.entry.choice.as_ref().filter(is_of_it).map(|choice| choice.class.ty());
                let ty = chosen
                    .or(constraints.first().map(|ty| program.resolve(ty, &method.scope)))
                    .unwrap_or_default();
                method.scope.bindings.push((name.clone(), ty));
            }
        }
        let chosen =
            self.entry.choice.as_ref().filter(|choice| choice.object == self.shared.this());
        let ty = chosen.map_or(&method.scope.class, |choice| &choice.class).ty();
        let is_constructor = &*method.name == CONSTRUCTOR;
        let term = if is_constructor { self.make(&ty) } else { self.shared.this() };
        let this = (!method.modifiers.is_static())
            .then(|| self.unknown(term, &ty, PathEnd::named(None, THIS, &ty)));
        let mut values = self.parameters(&method, "");
        let result = self.invoke(method.clone(), this.clone(), &mut values, None)?;
        let by_reference = values
            .into_iter()
            .zip(&method.parameters)
            .filter(|(_, each)| each.is_by_reference)
            .map(|each| each.0);
        Ok([result]
            .into_iter()
            .chain(by_reference)
            .chain(this.filter(|_| is_constructor))
            .collect())
    }

    fn parameters(&mut self, method: &Member<Method>, prefix: &str) -> Vec<Value> {
        let unknown = |each: &crate::tools::import::syntax::Parameter| {
            let (ty, term) = (
                self.program.resolve(&each.ty, &method.scope),
                self.terms.of(Node::Named(format!("{prefix}{}", each.name).into())),
            );
            self.unknown(term, &ty, PathEnd::named(None, &each.name, &ty))
        };
        method.parameters.iter().map(unknown).collect()
    }

    /// Runs the constructor of the object that this run has a choice for.
    pub(super) fn suppose(&mut self, object: Term, choice: &Choice) -> Run<()> {
        let Some(constructor) =
            choice.constructor.as_ref().filter(|_| !self.births.contains_key(&object))
        else {
            return Ok(());
        };
        let (mark, first_cell, this) =
            (self.mark(), self.cells.len(), Value::of(object, choice.class.ty()));
        self.births.insert(object, 0);
        let mut values = self.parameters(constructor, "new ");
        let result = self.invoke(constructor.clone(), Some(this), &mut values, None).map(drop);
        self.backdate(mark, first_cell, 0);
        result
    }

    pub(super) fn need_class(&mut self, object: &Value, classes: Vec<Rc<Class>>) {
        if let Some(term) = object.term().filter(|&term| {
            !self.terms.contains(term, false, |_, node| matches!(node, Node::Item(..)))
                || self.is_all_blank()
        }) {
            self.outcome.need.get_or_insert((term, classes));
        }
    }

    /// Whether nothing has been written yet, so that an item of a list is a whole message.
    pub(super) fn is_all_blank(&self) -> bool {
        self.buffers
            .values()
            .all(|buffer| self.log(buffer.log).newest_first().all(|entry| entry.piece.is_copy()))
    }

    pub(super) fn note_entered(&mut self, method: &Member<Method>) {
        let text = &method.scope.file.text;
        if let Some([Expr::Text(version)]) = method.scope.class.attribute("Assumed") {
            self.outcome.assumed.insert(version.to_string());
        } else if !text.is_known && !self.outcome.files.contains(&text.name) {
            self.outcome.files.insert(text.name.clone());
        }
    }

    pub(super) fn note_created(&mut self, class: &Rc<Class>, line: usize) {
        if !class.is_known()
            && self.dispatches > 0
            && self.outcome.subject.is_none()
            && self.program.is_message(class)
        {
            self.outcome.subject = Some(class.clone());
            self.outcome.created_to_read.insert((self.method().scope.file.text.name.clone(), line));
        }
    }
}
