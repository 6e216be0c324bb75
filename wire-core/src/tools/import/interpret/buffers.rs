//! Arrays and lists of bytes. A write goes into the buffer's log.

use super::piece::{About, Chain, Entry, Log};
use super::value::{Kind, Value, View};
use super::{Caller, Changes, Form, Machine, Node, Path, Piece, Term};
use crate::describe::{Encoding, Int, IntType};
use crate::dialect::Endian;
use crate::tools::import::names::Ty;
use std::rc::Rc;

/// A loop that copies a buffer into itself would double its pieces with each turn.
const MOST_PIECES: usize = 4_000;

/// A cursor moves within so many changes after its bytes were written or read.
const RECENT_CHANGES: usize = 12;

pub(super) struct Buffer {
    /// The cells of its log and its length.
    pub(super) log: usize,
    pub(super) len: usize,
    /// Whether it was there before the run, with contents that are not known.
    pub(super) is_unknown: bool,
    pub(super) is_a_copy: bool,
    /// Whether all that it has was copied to another buffer.
    pub(super) is_passed_on: bool,
    /// The buffer that was copied to its start.
    pub(super) grown_from: Option<Term>,
}

/// What a buffer has in some range.
pub(super) enum Found {
    /// Bytes of an unknown buffer, perhaps in the other order.
    Unknown(Term, Term, bool),
    /// A piece, and the offset in it.
    Written(Piece, Term),
    Zeros,
    Unclear(Option<Piece>),
}

pub(super) fn reversed(endian: Endian, is_reversed: bool) -> Endian {
    if (endian == Endian::Big) != is_reversed { Endian::Big } else { Endian::Little }
}

impl Machine<'_> {
    pub(super) fn piece(&self, form: Form, size: Term) -> Piece {
        self.piece_of(&Value::default(), form, size)
    }

    pub(super) fn piece_of(&self, value: &Value, form: Form, size: Term) -> Piece {
        Piece { form, size, about: About::of(value, self.stack()) }
    }

    pub(super) fn fault(&self, reason: &str) -> Piece {
        if self.probe.is_none() && self.dispatches == 0 {
            self.budget.spoiled_at.set(self.budget.spoiled_at.get().or(Some(self.budget.steps)));
        }
        self.piece(Form::Fault(self.stack().site().fault(reason)), Term::ZERO)
    }

    /// The same pieces, unless there are too many.
    pub(super) fn bounded(&mut self, pieces: Vec<Piece>) -> Vec<Piece> {
        let count = pieces.iter().flat_map(Piece::walk).count();
        self.budget.steps += count / 2;
        if count > MOST_PIECES {
            vec![self.fault(&format!("this has more than {MOST_PIECES} fields and branches"))]
        } else {
            pieces
        }
    }

    pub(super) fn number_piece(&self, value: &Value, endian: Endian) -> Piece {
        let (Some(term), Some(size)) = (value.term(), value.ty.size()) else {
            return self
                .fault(&format!("the bytes of a value of the type `{}` are not known", value.ty));
        };
        if self.loops.contains(&true) && !self.is_copying() && self.terms.sources(term).output {
            return self.fault("this loop makes new bytes from those of a message, as a cipher or an encoding does");
        }
        let swapped = match *self.terms.node(term) {
            Node::Swapped(inner) => Some(inner),
            _ => self.terms.swapped_by_hand(term, &|_| Some(size)),
        };
        let (term, endian) = (swapped.unwrap_or(term), reversed(endian, swapped.is_some()));
        let int = Int::fixed(value.ty.integer().unwrap_or(IntType::unsigned(size)), endian);
        self.piece_of(value, Form::Number(term, int), self.terms.size(size))
    }

    fn add_buffer(&mut self, term: Term, len: Term, born: Option<usize>) -> View {
        if !self.buffers.contains_key(&term) {
            let [log, len] = [Value::new(Kind::Log(Log::default()), Ty::Unknown), Value::int(len)]
                .map(|value| self.allocate(value, born.unwrap_or(0)));
            self.buffers.insert(
                term,
                Buffer {
                    log,
                    len,
                    is_unknown: born.is_none(),
                    is_a_copy: false,
                    is_passed_on: false,
                    grown_from: None,
                },
            );
        }
        View { buffer: term, at: Term::ZERO, len: None }
    }

    pub(super) fn unknown_buffer(&mut self, term: Term) -> View {
        self.add_buffer(term, self.terms.of(Node::Length(term)), None)
    }

    /// It is full of zeros.
    pub(super) fn new_buffer(&mut self, len: Term) -> View {
        let term = self.make(&Ty::bytes());
        self.add_buffer(term, len, Some(self.clock))
    }

    pub(super) fn buffer_of(&mut self, pieces: Vec<Piece>) -> View {
        let view = self.new_buffer(self.terms.size_of(&pieces));
        self.put(view, pieces);
        view
    }

    pub(super) fn len(&self, view: View) -> Term {
        view.len.unwrap_or_else(|| {
            self.terms.minus(self.number_in(self.buffers[&view.buffer].len), view.at)
        })
    }

    pub(super) fn slice(&mut self, view: View, at: Term, len: Option<Term>) -> View {
        let len = len.unwrap_or_else(|| self.terms.minus(self.len(view), at));
        let part = View { buffer: view.buffer, at: self.terms.add(view.at, at), len: Some(len) };
        if let (true, Found::Unknown(_, from, _)) =
            (self.terms.sources(len).input, self.find(part, Term::ONE))
        {
            self.input.ends.push(self.terms.add(from, len));
        }
        part
    }

    pub(super) fn is_blank(&self, view: View) -> bool {
        self.log(self.buffers[&view.buffer].log).newest_first().next().is_none()
    }

    /// Writes `pieces` from the start of `view`.
    pub(super) fn put(&mut self, view: View, pieces: Vec<Piece>) {
        let (cell, mut at) = (self.buffers[&view.buffer].log, view.at);
        let mut log = self.log(cell);

        self.outcome.keeps_body |= self.dispatches > 0
            && self.buffers[&view.buffer].is_unknown
            && pieces.iter().any(|piece| self.input.is_copied_by(piece));
        for piece in self.bounded(pieces).into_iter().filter(|piece| {
            piece.size != Term::ZERO || !matches!(piece.form, Form::Gap | Form::Copy { .. })
        }) {
            let next = self.terms.add(at, piece.size);
            (log, at) = (log.with(at, piece), next);
        }
        self.set_log(cell, log);
        self.buffers.entry(view.buffer).and_modify(|buffer| buffer.is_passed_on = false);
        // A reader's handler may send an answer. Only that answer's own run needs to see it whole.
        if self.dispatches == 0 || self.buffers[&view.buffer].is_unknown {
            self.budget.idle_at = None;
        }
    }

    /// A cursor has `moved` on from `at`. If the integer that was last there is wider, only its low bytes count.
    pub(super) fn narrow_to(&mut self, at: Term, moved: Term) {
        let Some(size @ (1 | 2 | 4)) = self.terms.as_int(moved) else { return };
        let last = self.trail.iter().rev().take(RECENT_CHANGES).find(|(_, old)| old.is_log());
        let Some(cell) = last.map(|change| change.0) else { return };
        let here = self.stack();
        // A reader that gives the whole integer has a cursor that is wrong.
        let gives_more = match self.resolve(&here.method.returns) {
            Ty::Void => false,
            ty => ty.size().is_none_or(|own| own as i128 > size),
        };
        let is_this_call = |call: &Caller| {
            call.method.key() == here.method.key()
                && call.outer.as_ref().map(Rc::as_ptr) == here.outer.as_ref().map(Rc::as_ptr)
        };
        if here.is_plumbing
            && !here.method.scope.class.is_known()
            && self.probe.is_none()
            && let Some((entry, older)) = self.log(cell).split_newest()
            && if cell == self.input.log {
                self.input.last_number_at == Some(at) && !gives_more
            } else {
                entry.at == at
            }
            && entry.piece.about.stack.all().any(is_this_call)
            && let Some(low) = self.low_bytes(&entry.piece, size)
        {
            self.set_log(cell, older.with(entry.at, low));
        }
    }

    /// The low bytes of an integer are that integer after a cast.
    fn low_bytes(&self, piece: &Piece, size: i128) -> Option<Piece> {
        let (value, int) = piece.number().filter(|_| piece.about.ty.integer().is_some())?;
        let size = usize::try_from(size)
            .ok()
            .filter(|size| [1, 2, 4].contains(size) && *size < int.ty.size)?;
        let ty = IntType { size, is_signed: int.ty.is_signed && size > 1 };
        (int.endian() == Some(Endian::Little)).then(|| Piece {
            form: Form::Number(value, Int::fixed(ty, Endian::Little)),
            size: self.terms.size(size),
            about: About { ty: Ty::Int(ty), ..piece.about.clone() },
        })
    }

    pub(super) fn resize(&mut self, view: View, len: Term) {
        self.set(self.buffers[&view.buffer].len, Value::int(len));
    }

    /// The bytes of `view` as pieces, which it has read if they are the input's.
    pub(super) fn contents(&mut self, view: View) -> Vec<Piece> {
        let (terms, len, buffer) = (self.terms, self.len(view), &self.buffers[&view.buffer]);
        let (mut entries, end) = (self.log(buffer.log).entries(), terms.add(view.at, len));
        self.budget.steps += entries.len();
        let own = |size: Term| {
            self.piece(Form::Copy { source: view.buffer, from: view.at, is_reversed: false }, size)
        };
        let first = terms.lowest_offset(&entries).filter(|_| buffer.is_unknown).unwrap_or(view.at);
        if first != view.at
            && terms.as_int(first).is_none()
            && terms.is_at_most(view.at, first)
            && terms.is_at_most(first, end)
        {
            entries.insert(0, Entry { at: view.at, piece: own(terms.minus(first, view.at)) });
        }
        // The code that takes a packet from its queue may fill in its first bytes.
        if let Some((_, head)) = self
            .in_a_row(&entries, false)
            .filter(|row| row.0 == view.at && self.queue_of(view.buffer).is_some())
            && head.iter().all(|piece| piece.number().is_some())
            && !terms.is_constant(len)
            && terms.is_constant(terms.size_of(&head))
        {
            let (from, size) =
                (terms.add(view.at, terms.size_of(&head)), terms.minus(len, terms.size_of(&head)));
            entries.push(Entry {
                at: from,
                piece: self
                    .piece(Form::Copy { source: view.buffer, from, is_reversed: false }, size),
            });
        }
        let is_too_small = |entry: &&Entry| {
            terms.distance(terms.add(entry.at, entry.piece.size), end).is_some_and(|over| over > 0)
        };
        if let Some(entry) =
            entries.iter().find(is_too_small).filter(|_| view.len.is_none() && !buffer.is_unknown)
        {
            let mut pieces = Chain::of(terms, &entries, false, view.at, None);
            pieces.push(entry.piece.beside(
                Form::Fault(entry.piece.fault("this writes past the end of its buffer")),
                Term::ZERO,
            ));
            return pieces;
        }
        let pieces = Chain::of(terms, &entries, false, view.at, Some(end));
        // After a number, unused bytes are a part of the message.
        let is_begun = pieces.first().is_some_and(|first| first.number().is_some());
        let is_whole = terms.size_of(&pieces) == len
            && !pieces
                .iter()
                .any(|piece| piece.is_fault() || !is_begun && matches!(piece.form, Form::Gap));
        let low = |piece: &Piece| self.low_bytes(piece, terms.as_int(len)?);
        match self.find(view, len) {
            _ if is_whole => pieces,
            Found::Unknown(source, from, is_reversed) => {
                vec![self.piece(Form::Copy { source, from, is_reversed }, len)]
            }
            Found::Zeros => vec![self.piece(Form::Gap, len)],
            _ if entries.iter().any(|entry| entry.piece.is_fault()) => pieces,
            // A string that is cut to fit.
            Found::Written(text @ Piece { form: Form::Text(..), .. }, Term::ZERO)
                if entries.len() == 1 && view.len.is_some() =>
            {
                vec![Piece { size: len, ..text }]
            }
            Found::Written(piece @ Piece { form: Form::Number(..), .. }, at)
                if len == Term::ONE =>
            {
                let byte = self.byte_of(&piece, at);
                vec![self.number_piece(&byte, Endian::Little)]
            }
            Found::Written(piece, Term::ZERO) if low(&piece).is_some() => {
                Vec::from_iter(low(&piece))
            }
            Found::Written(..)
                if pieces.first().is_some_and(|first| matches!(first.form, Form::Gap)) =>
            {
                vec![Piece { size: len, ..self.fault("this takes only some bytes of a value") }]
            }
            _ => pieces,
        }
    }

    pub(super) fn copy(&mut self, from: &Value, source: View, target: View) {
        let mut pieces = self.contents(source);
        // An array may be copied with all its unused room. If the copy is then sent whole, that has the same fault.
        let is_all = source.at == Term::ZERO
            && Some(self.len(source)) == self.get(self.buffers[&source.buffer].len).term();
        pieces.pop_if(|last| is_all && target.at == Term::ZERO && last.is_unused_room());
        if let [Piece { form: Form::Copy { source, from: at, .. }, size, about }] = &mut pieces[..]
        {
            about.path = about.path.take().or(from.path.clone());
            let (source, at, size) = (*source, *at, *size);
            // Code that splits a stream copies all the rest too.
            let is_a_field = || {
                self.stack().is_a_messages(self.program)
                    && !self.stack().is_plumbing
                    && at != Term::ZERO
            };
            if self.input.source == Some(source)
                && (!self.mentions_length(size, source) || is_a_field())
            {
                self.log_input(at, pieces[0].clone());
            }
        }
        let is_old = |view: View| self.buffers[&view.buffer].is_unknown;
        // A buffer that is kept only to encode a string in is no message.
        if source.buffer != target.buffer
            && is_old(source)
            && is_old(target)
            && !self.is_blank(source)
        {
            self.recorded.insert(source.buffer);
        }
        if source.at == Term::ZERO && target.at == Term::ZERO && self.is_blank(target) {
            self.buffers
                .get_mut(&target.buffer)
                .into_iter()
                .for_each(|buffer| buffer.grown_from = Some(source.buffer));
        }
        self.put(target, pieces);
        self.buffers
            .entry(source.buffer)
            .and_modify(|buffer| buffer.is_passed_on = source.buffer != target.buffer);
    }

    /// From where to where, and out of which array, if all that `changes` do to buffers is to copy one byte.
    pub(super) fn copied_byte(&self, changes: &Changes) -> Option<([View; 2], Option<Path>)> {
        let mut logs = changes.iter().filter_map(|(&cell, value)| {
            if let Kind::Log(log) = &value.kind { Some((cell, log)) } else { None }
        });
        let (Some((cell, log)), None) = (logs.next(), logs.next()) else { return None };
        let [Entry { at, piece }] = &log.since(&self.log(cell))?[..] else { return None };
        let Node::Byte(source, from) =
            *self.terms.node(piece.number().filter(|_| piece.size == Term::ONE)?.0)
        else {
            return None;
        };
        let (&target, _) =
            self.buffers.iter().find(|each| each.1.log == cell && *each.0 != source)?;
        let array = piece.about.path.as_ref().and_then(|path| path.start.clone());
        Some((
            [(source, from), (target, *at)].map(|(buffer, at)| View { buffer, at, len: None }),
            array,
        ))
    }

    pub(super) fn duplicate(&mut self, from: &Value, view: View) -> View {
        let copy = self.new_buffer(self.len(view));
        self.copy(from, view, copy);
        self.buffers
            .get_mut(&copy.buffer)
            .into_iter()
            .for_each(|buffer| (buffer.grown_from, buffer.is_a_copy) = (None, true));
        copy
    }

    /// Gives the whole buffer these contents.
    pub(super) fn refill(&mut self, view: View, pieces: Vec<Piece>) {
        self.set_log(self.buffers[&view.buffer].log, Log::default());
        self.resize(view, self.terms.size_of(&pieces));
        self.put(View { at: Term::ZERO, ..view }, pieces);
    }

    pub(super) fn reverse(&mut self, view: View) {
        let cell = self.buffers[&view.buffer].log;
        let before = self.log(cell);
        if let Some((_, _, first)) =
            self.last_reversal.take().filter(|last| last.0 == view && last.1.is_same(&before))
        {
            return self.set_log(cell, first);
        }
        let mut pieces = self.contents(view);
        pieces.reverse();
        for piece in &mut pieces {
            match &mut piece.form {
                Form::Number(_, int) if int.fixed_size().is_some() => *int = swapped(*int),
                Form::Copy { is_reversed, .. } => *is_reversed = !*is_reversed,
                Form::Fault(_) | Form::Gap => {}
                _ => *piece = self.fault("only the bytes of a number can be reversed"),
            }
        }
        self.put(view, pieces);
        self.last_reversal = Some((view, self.log(cell), before));
    }

    pub(super) fn find(&self, view: View, size: Term) -> Found {
        let (terms, mut buffer, mut at, mut flips) = (self.terms, view.buffer, view.at, false);
        'buffers: for _ in 0..super::DEEPEST_CALL {
            let log = self.log(self.buffers[&buffer].log);
            for Entry { at: start, piece } in log.newest_first() {
                let offset = terms.minus(at, *start);
                let is_after = terms.is_at_most(piece.size, offset);
                let is_before = terms.is_at_most(terms.add(offset, size), Term::ZERO);
                // More input was added to what a buffer had. Either part is as good as the other.
                let is_other_input = piece.is_copy()
                    && !terms.is_at_most(Term::ZERO, offset)
                    && terms.sources(*start).state
                    && *start != Term::ZERO;
                match piece.form {
                    Form::Fault(_) => return Found::Unclear(Some(piece.clone())),
                    _ if is_after && piece.size != Term::ZERO || is_before || is_other_input => {}
                    Form::Copy { source, from, is_reversed }
                        if !is_reversed || offset == Term::ZERO && size == piece.size =>
                    {
                        (at, flips) = (terms.add(from, offset), flips != is_reversed);
                        // A copy has what its source had before this run wrote to that.
                        if self.buffers[&source].is_unknown {
                            return Found::Unknown(source, at, flips);
                        }
                        buffer = source;
                        continue 'buffers;
                    }
                    Form::Gap => return Found::Zeros,
                    _ if terms.is_at_most(Term::ZERO, offset) && !flips => {
                        return Found::Written(piece.clone(), offset);
                    }
                    _ => return Found::Unclear(None),
                }
            }
            return if self.buffers[&buffer].is_unknown {
                Found::Unknown(buffer, at, flips)
            } else {
                Found::Zeros
            };
        }
        Found::Unclear(None)
    }

    /// The unknown buffer and the offset that `view` starts at.
    pub(super) fn origin(&self, view: View) -> Option<(Term, Term)> {
        if let Found::Unknown(source, from, _) = self.find(view, Term::ONE) {
            Some((source, from))
        } else {
            None
        }
    }

    pub(super) fn encode(&mut self, text: &Value, encoding: Encoding) -> View {
        match (text.term().filter(|_| text.ty == Ty::Char), encoding) {
            (Some(char), Encoding::Utf8) => {
                let size = self
                    .terms
                    .as_int(char)
                    .filter(|char| *char < 128)
                    .map_or(self.terms.of(Node::VarSize(char)), |_| Term::ONE);
                return self.buffer_of(vec![self.piece_of(text, Form::Text(char, encoding), size)]);
            }
            (Some(_), Encoding::Utf16(endian)) => return self.bytes_of(text, endian),
            _ => {}
        }
        // A string may have zeros in it, each of which ends one part.
        if let Some(Node::Operation(sign @ ("nul" | "joined"), before, after)) =
            text.term().map(|term| (*self.terms.node(term)).clone())
        {
            let mut part = |term: Term| {
                let view = self.encode(&text.derived(term, Ty::String), encoding);
                self.contents(view)
            };
            let nul = Value::of(Term::ZERO, Ty::Int(IntType::unsigned(encoding.unit_size())));
            let pieces = match (sign, after) {
                ("nul", _) => {
                    [part(before), vec![self.number_piece(&nul, Endian::Little)]].concat()
                }
                (_, Term::NULL) => {
                    vec![self.fault("this string has zeros between parts that are not known")]
                }
                _ => [part(before), part(after)].concat(),
            };
            return self.buffer_of(pieces);
        }
        let Some(term) = text
            .term()
            .filter(|_| [Ty::String, Ty::Unknown, Ty::Array(Ty::Char.into())].contains(&text.ty))
        else {
            return self.buffer_of(vec![self.fault(&format!(
                "only a string can be encoded here, and this is a `{}`",
                text.ty
            ))]);
        };
        let length = self.length(text);
        let size = self.terms.byte_count(term, length, encoding);
        let size = self.input.text_lengths.get(&size).copied().unwrap_or(size);
        self.buffer_of(vec![self.piece_of(text, Form::Text(term, encoding), size)])
    }
}

/// With the other byte order.
pub(super) fn swapped(int: Int) -> Int {
    int.endian().map_or(int, |endian| Int::fixed(int.ty, reversed(endian, true)))
}
