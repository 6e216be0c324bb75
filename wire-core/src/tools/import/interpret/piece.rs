//! What was written to a buffer, or read from the input, and how that is put in the order of its bytes.

use super::term::{Term, Terms};
use super::value::{Label, Path, Value};
use crate::describe::{Encoding, Int};
use crate::tools::import::names::{Class, Member, Program, Ty};
use crate::tools::import::source::{Fault, Site};
use crate::tools::import::syntax::Method;
use std::collections::HashMap;
use std::rc::Rc;

#[derive(Clone)]
pub(crate) struct Piece {
    pub(crate) form: Form,
    pub(crate) size: Term,
    pub(crate) about: About,
}

#[derive(Clone)]
pub(crate) enum Form {
    /// A float is the integer with its bits.
    Number(Term, Int),
    Text(Term, Encoding),
    Guid(Term),
    /// Bytes of a buffer whose contents are not known.
    Copy {
        source: Term,
        from: Term,
        is_reversed: bool,
    },
    /// Nothing writes these bytes, or nothing reads them.
    Gap,
    Choice(Term, Vec<Piece>, Vec<Piece>),
    Repeat {
        index: Term,
        count: Term,
        items: Vec<Piece>,
    },
    /// A part of the input that was cut out, and what was read from it.
    Window(Vec<Piece>),
    /// What a reader reads only under a test of its own state.
    Guarded(Vec<Piece>, Guard),
    /// What a reader reads only if the input goes on.
    Optional(Vec<Piece>),
    /// Code that is not understood may have done anything here.
    Fault(Fault),
}

/// What a reader's test of its own state says of the bytes.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Guard {
    /// Nothing. It leaves, or lacks the object that the message is about.
    Cares,
    /// It also tests a value of the message, and so the sender may make the same test.
    ByAValue,
    /// The sender may be in the same state.
    Doubtful,
}

#[derive(Clone)]
pub(crate) struct About {
    /// What it is to the program, such as a bool or an enum.
    pub(crate) ty: Ty,
    pub(crate) path: Option<Path>,
    pub(crate) label: Option<Label>,
    /// What a float is multiplied by, if it travels as an integer.
    pub(crate) scale: Option<f64>,
    pub(super) whole: Option<Rc<(Value, i128)>>,
    pub(crate) stack: Rc<Caller>,
}

impl About {
    pub(super) fn of(value: &Value, stack: Rc<Caller>) -> Self {
        let Value { ty, path, label, whole, .. } = value.clone();
        Self { ty, path, label, scale: None, whole, stack }
    }
}

/// A call that is under way.
pub(crate) struct Caller {
    pub(crate) method: Member<Method>,
    /// The class of its `this`.
    pub(crate) receiver: Option<Rc<Class>>,
    /// Whether it is in a buffer's class or in one of our models, and so says nothing of any one message.
    pub(crate) is_plumbing: bool,
    pub(crate) line: usize,
    pub(crate) outer: Option<Rc<Caller>>,
}

impl Caller {
    /// From the innermost to the entry.
    pub(crate) fn all(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |caller| caller.outer.as_deref())
    }

    /// Whether its `this` is a message.
    pub(super) fn is_a_messages(&self, program: &Program) -> bool {
        self.receiver.as_ref().is_some_and(|class| program.is_message(class))
    }

    fn own_site(&self) -> Site {
        self.method.scope.site(self.line)
    }

    /// The innermost line of the user's code.
    pub(crate) fn site(&self) -> Site {
        self.all().find(|each| !each.method.scope.file.text.is_known).unwrap_or(self).own_site()
    }

    /// The line that says most about the message: one in its class `owner` if possible.
    pub(crate) fn message_site(&self, owner: Option<&Rc<Class>>) -> Site {
        let own = self.all().find(|each| Some(&each.method.scope.class) == owner);
        own.or(self.all().find(|each| !each.is_plumbing))
            .map_or_else(|| self.site(), Self::own_site)
    }
}

impl Piece {
    /// The lists of pieces directly inside it.
    pub(crate) fn inner(&mut self) -> Vec<&mut Vec<Self>> {
        match &mut self.form {
            Form::Choice(_, then, other) => vec![then, other],
            Form::Repeat { items, .. }
            | Form::Window(items)
            | Form::Guarded(items, _)
            | Form::Optional(items) => vec![items],
            _ => Vec::new(),
        }
    }

    /// Itself, and all inside it.
    pub(crate) fn walk(&self) -> Vec<&Self> {
        let inner: [&[Self]; 2] = match &self.form {
            Form::Choice(_, then, other) => [then, other],
            Form::Repeat { items, .. }
            | Form::Window(items)
            | Form::Guarded(items, _)
            | Form::Optional(items) => [items, &[]],
            _ => [&[], &[]],
        };
        [self].into_iter().chain(inner.into_iter().flatten().flat_map(Self::walk)).collect()
    }

    /// The calls that were under way for it, and for all inside it.
    pub(crate) fn callers(&self) -> impl Iterator<Item = &Caller> {
        self.walk().into_iter().flat_map(|piece| piece.about.stack.all())
    }

    pub(crate) fn number(&self) -> Option<(Term, Int)> {
        if let Form::Number(value, int) = self.form { Some((value, int)) } else { None }
    }

    pub(crate) fn fault(&self, reason: &str) -> Fault {
        self.about.stack.site().fault(reason)
    }

    /// Another piece from the same line.
    pub(crate) fn beside(&self, form: Form, size: Term) -> Self {
        Self { form, size, about: About::of(&Value::default(), self.about.stack.clone()) }
    }

    pub(crate) fn is_fault(&self) -> bool {
        matches!(self.form, Form::Fault(_))
    }

    /// Whether it is the fault of a buffer that is larger than its contents.
    pub(super) fn is_unused_room(&self) -> bool {
        matches!(&self.form, Form::Fault(fault) if fault.reason == NOT_FULL)
    }

    /// Whether it comes from the `Length` or the `Count` of something.
    pub(crate) fn is_a_length(&self) -> bool {
        let name = self.about.path.as_ref().and_then(|path| path.step.name());
        matches!(name.as_deref(), Some("Length" | "Count"))
    }

    pub(crate) fn is_copy(&self) -> bool {
        matches!(self.form, Form::Copy { .. })
    }
}

/// Pieces with their offsets, from the newest to the oldest.
#[derive(Clone, Default)]
pub(crate) struct Log(Option<Rc<(Entry, Log)>>);

#[derive(Clone)]
pub(crate) struct Entry {
    pub(crate) at: Term,
    pub(crate) piece: Piece,
}

impl Log {
    pub(super) fn with(self, at: Term, piece: Piece) -> Self {
        Self(Some(Rc::new((Entry { at, piece }, self))))
    }

    pub(super) fn is_same(&self, other: &Self) -> bool {
        self.0.as_ref().map(Rc::as_ptr) == other.0.as_ref().map(Rc::as_ptr)
    }

    pub(super) fn newest_first(&self) -> impl Iterator<Item = &Entry> {
        std::iter::successors(self.0.as_deref(), |link| link.1.0.as_deref()).map(|link| &link.0)
    }

    pub(super) fn split_newest(&self) -> Option<(Entry, Self)> {
        self.0.as_deref().cloned()
    }

    /// What was added to `base`, oldest first, unless it was started again.
    pub(super) fn since(&self, base: &Self) -> Option<Vec<Entry>> {
        let (mut entries, mut log) = (Vec::new(), self);
        while !log.is_same(base) {
            let (entry, older) = log.0.as_deref()?;
            entries.push(entry.clone());
            log = older;
        }
        entries.reverse();
        Some(entries)
    }

    pub(super) fn entries(&self) -> Vec<Entry> {
        self.since(&Self::default()).unwrap_or_default()
    }
}

impl Terms {
    pub(crate) fn size_of(&self, pieces: &[Piece]) -> Term {
        pieces.iter().fold(Term::ZERO, |size, piece| self.add(size, piece.size))
    }

    pub(super) fn lowest_offset(&self, entries: &[Entry]) -> Option<Term> {
        let offsets = entries.iter().filter(|entry| !entry.piece.is_fault()).map(|entry| entry.at);
        offsets.reduce(|lowest, at| if self.is_at_most(at, lowest) { at } else { lowest })
    }
}

/// Puts entries in the order of their bytes. What cannot be placed becomes a [`Form::Fault`] at the end.
pub(super) struct Chain<'a> {
    terms: &'a Terms,
    entries: &'a [Entry],
    is_input: bool,
    /// The entries at each offset that are not placed yet.
    waiting: HashMap<Term, Vec<usize>>,
    oldest_placed: usize,
}

/// The offset of a fault that is about bytes which have done their job, so that new ones may take their place.
pub(super) const STALE: Term = Term::NULL;
const NOT_FULL: &str = "the size of the buffer is not that of what is written to it";
const NOT_IN_A_ROW: &str = "the offset of these bytes does not follow from those before them";

impl<'a> Chain<'a> {
    /// The pieces from `start`, up to `end` if there is one.
    pub(super) fn of(
        terms: &'a Terms,
        entries: &'a [Entry],
        is_input: bool,
        start: Term,
        end: Option<Term>,
    ) -> Vec<Piece> {
        let last_fault = entries.iter().rposition(|entry| entry.piece.is_fault());
        let Some(at) = last_fault else {
            return Self::between(terms, entries, is_input, start, end);
        };
        // Other faults take no room, so what follows them only seems to be at the start.
        let after = &entries[at + 1..];
        let again = (entries[at].at == STALE && after.iter().any(|entry| entry.at == start))
            .then(|| Self::between(terms, after, false, start, end));
        let is_whole = |pieces: &Vec<Piece>| {
            end.is_some()
                && !pieces.iter().any(|piece| matches!(piece.form, Form::Gap | Form::Fault(_)))
        };
        again.filter(is_whole).unwrap_or_else(|| {
            let first = entries.iter().position(|entry| entry.piece.is_fault()).unwrap_or(at);
            let mut before = Self::between(terms, &entries[..first], is_input, start, None);
            before.retain(|piece| !piece.is_fault());
            before.push(entries[first].piece.clone());
            before
        })
    }

    fn between(
        terms: &'a Terms,
        entries: &'a [Entry],
        is_input: bool,
        start: Term,
        end: Option<Term>,
    ) -> Vec<Piece> {
        let mut chain =
            Self { terms, entries, is_input, waiting: HashMap::new(), oldest_placed: usize::MAX };
        for (index, entry) in entries.iter().enumerate() {
            chain.waiting.entry(entry.at).or_default().push(index);
        }
        let mut pieces = chain.follow(start, end);
        let reached = terms.add(start, terms.size_of(&pieces));
        let is_lost = |&index: &usize| {
            let Entry { at, piece } = &entries[index];
            let is_outside = terms.is_at_most(terms.add(*at, piece.size), start)
                || end.is_some_and(|end| terms.is_at_most(end, *at));
            let is_idle = matches!(piece.form, Form::Gap)
                || if is_input {
                    piece.is_copy()
                } else {
                    index < chain.oldest_placed && !pieces.is_empty()
                };
            !is_outside && !is_idle
        };
        let lost = chain
            .waiting
            .values()
            .flatten()
            .copied()
            .filter(is_lost)
            .min()
            .map(|index| (&entries[index].piece, NOT_IN_A_ROW));
        let is_short = end.is_some_and(|end| end != reached);
        let short = entries.last().filter(|_| is_short).map(|last| (&last.piece, NOT_FULL));
        pieces.extend(
            lost.or(short)
                .map(|(piece, reason)| piece.beside(Form::Fault(piece.fault(reason)), Term::ZERO)),
        );
        pieces
    }

    fn follow(&mut self, mut at: Term, end: Option<Term>) -> Vec<Piece> {
        let mut pieces: Vec<Piece> = Vec::new();
        while Some(at) != end {
            let Some(piece) = self.take(at).or_else(|| self.gap(&mut pieces, &mut at, end)) else {
                break;
            };
            at = self.terms.add(at, piece.size);
            pieces.push(piece);
        }
        pieces
    }

    fn take(&mut self, at: Term) -> Option<Piece> {
        let (terms, entries, is_input) = (self.terms, self.entries, self.is_input);
        let here = self.waiting.get_mut(&at)?;
        let is_window = |&index: &usize| {
            is_input
                && entries[index].piece.is_copy()
                && terms.as_int(entries[index].piece.size).is_none()
        };
        if let Some(window) =
            here.iter().copied().find(is_window).map(|index| &entries[index].piece)
        {
            here.retain(|&index| {
                !(entries[index].piece.is_copy() && entries[index].piece.size == window.size)
            });
            let inner = self.follow(at, Some(terms.add(at, window.size)));
            return Some(match &inner[..] {
                [] => window.clone(),
                [only] if only.size == window.size => only.clone(),
                _ => window.beside(Form::Window(inner), window.size),
            });
        }
        let is_weak = |index: usize| {
            matches!(entries[index].piece.form, Form::Gap)
                || is_input && entries[index].piece.is_copy()
        };
        let index = here.iter().copied().max_by_key(|&index| (!is_weak(index), index))?;
        let piece = &entries[index].piece;
        let is_blank = |other: &Piece| other.number().is_some_and(|number| number.0 == Term::ZERO);
        // What stays here was partly overwritten, unless it is older than the whole message.
        here.retain(|&other| {
            !is_input
                && !is_weak(other)
                && entries[other].piece.size != piece.size
                && !is_blank(&entries[other].piece)
        });
        self.oldest_placed = self.oldest_placed.min(index);
        let inside = self.next_distance(at).filter(|&next| {
            is_weak(index) && terms.as_int(piece.size).is_some_and(|size| next < size)
        });
        Some(inside.map_or_else(|| piece.clone(), |next| piece.beside(Form::Gap, terms.int(next))))
    }

    fn next_distance(&self, at: Term) -> Option<i128> {
        let offsets = self.waiting.iter().filter(|(_, here)| !here.is_empty());
        let (base, own) = self.terms.split(at);
        offsets
            .map(|(&next, _)| self.terms.split(next))
            .filter_map(|next| next.1.checked_sub(own).filter(|_| next.0 == base))
            .filter(|&distance| distance > 0)
            .min()
    }

    /// Unused bytes up to the next entry. A string that is followed by the rest of a fixed room gets that size.
    fn gap(&mut self, pieces: &mut Vec<Piece>, at: &mut Term, end: Option<Term>) -> Option<Piece> {
        let room = |at: Term| {
            let to_the_end =
                end.filter(|_| !self.is_input).and_then(|end| self.terms.distance(end, at));
            [self.next_distance(at), to_the_end]
                .into_iter()
                .flatten()
                .min()
                .filter(|&room| room > 0)
        };
        if let Some(size) = room(*at) {
            return Some(
                pieces
                    .last()
                    .or(self.entries.first().map(|entry| &entry.piece))?
                    .beside(Form::Gap, self.terms.int(size)),
            );
        }
        let last = pieces.last()?;
        // A string that is not written at all leaves its room as an empty one does.
        let text = match &last.form {
            Form::Choice(_, then, other) => match (&then[..], &other[..]) {
                ([only], []) | ([], [only]) => only,
                _ => return None,
            },
            _ => last,
        };
        let text = Some(text.clone()).filter(|text| {
            matches!(text.form, Form::Text(..)) && self.terms.as_int(text.size).is_none()
        })?;
        let start = self.terms.minus(*at, last.size);
        let size = self.terms.int(room(start)?);
        *at = start;
        pieces.pop().map(|_| Piece { size, ..text })
    }
}
