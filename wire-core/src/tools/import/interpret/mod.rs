//! Runs one method on values that are not known, and records what it writes and reads.
//!
//! Both branches of an `if` are run, and their states are merged. A loop is run once, for any turn. Code
//! that is not understood gives an unknown value, and spoils each buffer that it could reach.

mod branches;
mod budget;
mod buffers;
mod byte_calls;
mod calls;
mod classes;
mod collections;
mod constructors;
mod dispatch;
mod entry;
mod escapes;
mod events;
mod expressions;
mod fields;
mod finish;
mod homes;
mod input;
mod intrinsics;
mod invoke;
mod lambdas;
mod logic;
mod loops;
mod marks;
mod members;
mod memory;
mod metadata;
mod natives;
mod operators;
mod outcome;
mod piece;
mod processor;
mod queues;
mod reflection;
mod results;
mod statements;
mod streams;
mod summaries;
mod tables;
mod term;
mod value;
mod varints;
mod weaver;
mod wrappers;

pub(super) use entry::{Choice, Dispatch, Entry, NO_ID};
pub(super) use escapes::UNUSED;
pub(super) use outcome::{Flow, Outcome, Queue, Queued, Test, Trace};
pub(super) use piece::{About, Caller, Form, Guard, Piece};
pub(super) use term::{Node, Term, Terms};
pub(super) use value::{Label, Path, PathEnd, Step, THIS};

use super::names::{Member, Memo, Program, Ty};
use super::source::Fault;
use super::syntax::{Method, Name};
use piece::Log;
use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, HashMap, HashSet};
use std::rc::Rc;
use term::Sources;
use value::{Kind, Local, Locals, Value};

const DEEPEST_CALL: usize = 64;

/// Code outside of any one message that may change or hide messages, with the method whose run met it.
pub(super) type Hazard = (Member<Method>, Fault);

/// What all runs share.
pub(super) struct Interpreter<'a> {
    pub(super) program: &'a Program,
    pub(super) terms: Terms,
    /// The steps of all runs so far.
    pub(super) steps: Cell<usize>,
    enums: RefCell<HashMap<usize, Rc<members::EnumValues>>>,
    tables: RefCell<HashMap<usize, Rc<tables::Table>>>,
    /// The methods in those tables.
    handlers: RefCell<Vec<Member<Method>>>,
    switches: RefCell<HashMap<usize, Rc<HashMap<i128, usize>>>>,
    varints: RefCell<HashMap<usize, Option<varints::Code>>>,
    /// The length of each array that is made in one place.
    lengths: Memo<usize, Option<i128>>,
    libraries: reflection::Libraries,
    pub(super) hazards: RefCell<Vec<Hazard>>,
    /// The first code that changes each byte of a buffer in its place.
    pub(super) cipher: Cell<Option<Fault>>,
    /// The constants that runs wrote at the start of a buffer which then went nowhere.
    pub(super) unsent: RefCell<Vec<(Label, Fault)>>,
    waste: budget::Waste,
    /// The names of the methods whose callers may know more of a message.
    pub(super) senders: RefCell<HashSet<String>>,
    /// The enums that messages are seen to start with.
    pub(super) id_enums: RefCell<HashSet<usize>>,
}

impl<'a> Interpreter<'a> {
    pub(super) fn new(program: &'a Program) -> Self {
        let (enums, tables, handlers, switches, varints, libraries, waste) = Default::default();
        let (hazards, lengths, cipher, unsent, senders, id_enums) = Default::default();
        Self {
            id_enums,
            senders,
            cipher,
            unsent,
            lengths,
            waste,
            hazards,
            program,
            terms: Terms::new(),
            steps: Cell::new(0),
            enums,
            tables,
            handlers,
            switches,
            varints,
            libraries,
        }
    }
}

/// Why a run does not go on.
enum Stop {
    /// This branch ends in an exception, so no message takes it.
    Thrown,
    /// All that matters has been seen.
    Done,
    /// A call that has nothing to do with bytes has taken its share of steps.
    Idle,
    /// A loop that is being tried as a copy takes too many steps to be one.
    NoCopy,
    Limit(Fault),
}

type Run<T = Value> = Result<T, Stop>;

/// One run.
struct Machine<'a> {
    shared: &'a Interpreter<'a>,
    program: &'a Program,
    terms: &'a Terms,
    entry: &'a Entry,
    outcome: Outcome,

    /// All that can change, each with the time at which its owner was made.
    cells: Vec<(Value, usize)>,
    /// The earlier values, by which a branch is undone.
    trail: Vec<(usize, Value)>,
    clock: usize,
    births: HashMap<Term, usize>,
    /// The most exact class that each object was declared with.
    classes: HashMap<Term, Ty>,
    fields: HashMap<(Term, Name), usize>,
    buffers: BTreeMap<Term, buffers::Buffer>,

    frames: Vec<Frame>,
    /// The tests that are true in this branch.
    facts: Vec<Term>,
    /// The counters of the loops that are under way.
    indices: Vec<Term>,
    /// For each loop that is under way, with or without a counter: whether it reads bytes that the run has written.
    loops: Vec<bool>,
    unknowns: usize,
    objects: (isize, isize),
    /// What tells its values from those of other entries.
    space: Term,
    budget: budget::Budget,
    input: input::Input,
    homes: homes::Homes,
    /// How often the id of the message has decided something.
    dispatches: usize,
    tables: tables::Registry,
    probe: Option<varints::Probe>,
    /// Whether a class is reading the first item of one of its lists, or a callback is run. No number is an id then.
    is_in_a_list: bool,
    /// Whether the value that is being worked out is only for the log.
    is_logging: bool,
    /// The objects whose class this branch is for.
    supposed: Vec<(Term, Ty)>,
    /// Why the call that is under way could not be followed, if we can say more than that it is unknown.
    doubt: Option<String>,
    /// The buffers that are in a trace.
    recorded: HashSet<Term>,
    /// The lambdas that call a sender, and have not run yet, each with the depth of its method.
    callbacks: Vec<(usize, Value)>,
    streams: streams::Streams,
    /// Each field that may be a cache, with the buffer or the constant that it was given.
    stored: Vec<(Term, Term)>,
    /// The bytes that were reversed last, with their log after and before that. A second reversal undoes it.
    last_reversal: Option<(value::View, Log, Log)>,
    /// The bytes that each span of numbers was cast from. It has only a copy of them.
    casts: HashMap<Term, value::View>,
    /// The types whose members Mirror is writing.
    weaving: Vec<Ty>,
}

struct Frame {
    caller: Rc<Caller>,
    this: Option<Value>,
    locals: Locals,
    /// The cells of its result, and of whether `return`, `break` and `continue` have been reached.
    result: usize,
    exits: [usize; 3],
}

/// A moment to which the cells can go back.
#[derive(Clone, Copy)]
struct Mark {
    trail: usize,
    clock: usize,
}

/// The new value of each cell.
type Changes = BTreeMap<usize, Value>;

impl Machine<'_> {
    fn allocate(&mut self, value: Value, born: usize) -> usize {
        self.cells.push((value, born));
        self.cells.len() - 1
    }

    fn get(&self, cell: usize) -> &Value {
        &self.cells[cell].0
    }

    fn set(&mut self, cell: usize, value: Value) {
        let old = std::mem::replace(&mut self.cells[cell].0, value);
        self.trail.push((cell, old));
    }

    fn number_in(&self, cell: usize) -> Term {
        self.get(cell).term().unwrap_or(Term::ZERO)
    }

    fn log(&self, cell: usize) -> Log {
        if let Kind::Log(log) = &self.get(cell).kind { log.clone() } else { Log::default() }
    }

    fn set_log(&mut self, cell: usize, log: Log) {
        self.set(cell, Value::new(Kind::Log(log), Ty::Unknown));
    }

    fn mark(&mut self) -> Mark {
        self.clock += 1;
        Mark { trail: self.trail.len(), clock: self.clock }
    }

    /// Undoes what happened since `mark` to all that is older than it.
    fn rewind(&mut self, mark: Mark) -> Changes {
        let mut changes = Changes::new();
        for (cell, old) in self.trail.split_off(mark.trail).into_iter().rev() {
            if self.cells[cell].1 < mark.clock {
                changes.entry(cell).or_insert(std::mem::replace(&mut self.cells[cell].0, old));
            }
        }
        changes.retain(|&cell, value| !value.is_same(self.get(cell)));
        changes
    }

    fn apply(&mut self, changes: Changes) {
        changes.into_iter().for_each(|(cell, value)| self.set(cell, value));
    }

    /// Makes all since `mark` and `first_cell` as old as `born`, so that no branch owns it.
    fn backdate(&mut self, mark: Mark, first_cell: usize, born: usize) {
        if self.cells.len() > first_cell {
            let later: Vec<(usize, Value)> = self.trail.split_off(mark.trail);
            self.trail.extend(later.into_iter().filter(|(cell, _)| *cell < first_cell));
            self.cells[first_cell..].iter_mut().for_each(|cell| cell.1 = cell.1.min(born));
            self.births
                .values_mut()
                .filter(|birth| **birth >= mark.clock)
                .for_each(|birth| *birth = born);
        }
    }

    fn make(&mut self, ty: &Ty) -> Term {
        // Only the first run tries a helper on many values, so those objects are counted apart.
        let (count, sign) =
            if self.probe.is_some() { (&mut self.objects.1, -1) } else { (&mut self.objects.0, 1) };
        *count += sign;
        let term = self.terms.make(ty.clone(), (self.space, *count));
        self.births.insert(term, self.clock);
        term
    }

    fn frame(&mut self) -> &mut Frame {
        self.frames.last_mut().expect("code runs in a frame")
    }

    fn stack(&self) -> Rc<Caller> {
        self.frames.last().expect("code runs in a frame").caller.clone()
    }

    fn method(&self) -> &Member<Method> {
        &self.frames.last().expect("code runs in a frame").caller.method
    }

    fn resolve(&self, ty: &super::syntax::TypeRef) -> Ty {
        self.program.resolve(ty, &self.method().scope)
    }

    fn declare(&mut self, name: &Name, ty: Ty, value: Value) -> Rc<Local> {
        let cell = self.allocate(value, self.clock);
        let local = Rc::new(Local {
            name: name.clone(),
            ty,
            cell,
            alias: None,
            outer: self.frame().locals.take(),
        });
        self.frame().locals.insert(local).clone()
    }

    /// A term that nothing is known of, but that it came from `sources`. Each run of an entry numbers them alike.
    fn new_term(&mut self, sources: impl IntoIterator<Item = Term>) -> Term {
        self.unknowns += 1;
        let inputs = sources.into_iter().filter(|&term| {
            let Sources { input, output, .. } = self.terms.sources(term);
            input || output
        });
        self.terms.of(Node::Unknown(self.unknowns, inputs.chain([self.space]).collect()))
    }

    /// The value of the type `ty` that `term` stands for.
    fn unknown(&mut self, term: Term, ty: &Ty, path: Option<Path>) -> Value {
        let kind = match ty {
            Ty::Void => Kind::Unset,
            Ty::Bool => Kind::Term(self.terms.not(self.terms.is_zero(term))),
            _ if ty.is_bytes() => Kind::Bytes(self.unknown_buffer(term)),
            _ => Kind::Term(term),
        };
        Value { path, ..Value::new(kind, ty.clone()) }
    }

    fn new_unknown(&mut self, ty: &Ty, sources: &[Value]) -> Value {
        let term = self.new_term(sources.iter().filter_map(Value::term));
        self.unknown(
            term,
            ty,
            sources.iter().find_map(|source| source.path.clone()).filter(|_| ty.class().is_none()),
        )
    }

    fn note_hazard(&self, reason: &str) {
        self.shared
            .hazards
            .borrow_mut()
            .push((self.entry.method.clone(), self.stack().site().fault(reason)));
    }
}
