//! What a run gives.

use super::{Label, Node, Piece, Term};
use crate::describe::Side;
use crate::tools::import::names::{Class, Ty};
use crate::tools::import::source::{Fault, File};
use crate::tools::import::syntax::Name;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::rc::Rc;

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
    /// The file of the game's that gave it away.
    pub(crate) exit: Option<Rc<File>>,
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
            exit: None,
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
    /// The classes that it may look for among all those of the program.
    pub(crate) listed_classes: Vec<Rc<Class>>,
    /// What the run gave a field, though it was then taken to be anything.
    pub(crate) known: HashMap<Term, i128>,
    /// The tests for null that come from `x is T` in a helper for any type.
    pub(crate) overload_tests: HashSet<Term>,
    /// The most bytes or items of a string or array.
    pub(crate) limits: HashMap<Term, usize>,
    /// The strings that are filled up with spaces, unless zeros are taken too.
    pub(crate) has_spaces: HashMap<Term, bool>,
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
    /// The buffer that it reads.
    pub(crate) input: Option<Term>,
    /// Whether it ends in an exception whatever happens.
    pub(crate) is_thrown: bool,
    /// Whether it took more steps than packet code does.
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
