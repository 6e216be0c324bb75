//! Where one frame ends and the next begins, in what a run writes to a stream.
//!
//! A frame is taken to end with the method that began it. If the bytes after that cannot start another one, that method
//! writes only a part of a frame, and the run is done again with this knowledge.

use super::piece::Log;
use super::value::{Kind, Value, View};
use super::{Caller, Flow, Form, Machine, Mark, Node, Piece, Term, Trace};
use crate::describe::Int;
use crate::tools::import::names::{Class, Member, Ty};
use crate::tools::import::syntax::{FieldDecl, Method};
use std::rc::Rc;

#[derive(Default)]
pub(super) struct Streams {
    pending: Vec<Pending>,
    ended: Vec<Ended>,
    /// What a stream had when it was last flushed.
    pub(super) flushed: Option<Log>,
}

/// A stream with bytes that may be a whole frame.
struct Pending {
    stream: Value,
    buffer: Term,
    /// The position of the call with which the frame is taken to end.
    depth: usize,
    /// Whether an array with several values was written at once.
    is_bulk: bool,
}

/// A frame that was taken to end with a method.
struct Ended {
    buffer: Term,
    pieces: Vec<Piece>,
    method: Member<Method>,
    /// The tests that were true in its branch.
    facts: Vec<Term>,
}

/// A frame's numbers up to the first constant, and the enum or class of that.
type Start = (Vec<Option<Int>>, Option<Rc<Class>>);

pub(super) fn is_network(stream: &Ty) -> bool {
    ["NetworkStream", "SslStream"].contains(&&*stream.to_string())
}

impl Machine<'_> {
    /// A stream in memory is a buffer, unless its class has a list beside it for where each frame is.
    fn ends_frames(&self, stream: &Value) -> bool {
        let is_in_memory = stream.ty.to_string() == "MemoryStream";
        let is_a_list = |field: &Member<FieldDecl>| {
            self.program
                .resolve(&field.ty, &field.scope)
                .item()
                .is_some_and(|item| item != Ty::BYTE)
        };
        let is_a_queue = |caller: &Caller| {
            let fields = caller.method.scope.class.ty().fields();
            caller.is_plumbing
                && caller.method.mentions("Position")
                && fields
                    .iter()
                    .any(|field| is_a_list(field) && caller.method.mentions(&field.name))
        };
        !is_in_memory
            || self
                .stack()
                .all()
                .find(|each| !each.method.scope.class.is_known())
                .is_some_and(is_a_queue)
    }

    fn start_of(&self, pieces: &[Piece]) -> Option<Start> {
        if let Some(Form::Choice(_, then, other)) = pieces.first().map(|first| &first.form) {
            return self.start_of(then).or_else(|| self.start_of(other));
        }
        let known = |term: Term, _: &Node| self.outcome.known.get(&term).copied();
        let at = pieces.iter().take(3).position(|piece| {
            piece.number().and_then(|number| self.terms.evaluate(number.0, &known)).is_some()
        })?;
        let ints = pieces[..=at].iter().map(|piece| piece.number().map(|number| number.1));
        Some((
            ints.collect(),
            pieces[at].about.label.as_ref().and_then(|label| label.owner.clone()),
        ))
    }

    /// Whether `new` starts as `old` does, and `old` is not its length.
    fn starts_again(&self, old: &[Piece], new: &[Piece]) -> bool {
        let is_its_length = |piece: &Piece| {
            let excess = piece
                .number()
                .and_then(|number| self.terms.distance(number.0, self.terms.size_of(new)));
            piece.about.label.is_none()
                && excess.is_some_and(|excess| excess.abs() <= 8)
                && (piece.is_a_length()
                    || !piece.callers().any(|caller| caller.is_a_messages(self.program)))
        };
        self.start_of(new).is_some_and(|start| Some(start) == self.start_of(old))
            && !matches!(old, [only] if is_its_length(only))
    }

    /// The object of the call that is under way, with the class that it is known to have.
    pub(super) fn own_stream(&mut self) -> Value {
        let ty = self.stack().receiver.as_ref().map(Class::ty).unwrap_or_default();
        Value { ty, ..self.frame().this.clone().unwrap_or_default() }
    }

    /// The same, if its class is the game's, and inherits from no stream but the abstract one.
    pub(super) fn games_stream(&mut self) -> Option<Value> {
        let stream = self.own_stream();
        stream.ty.class().filter(|class| !class.is_known())?;
        let bases = self.program.ancestors(&stream.ty);
        let known = bases.iter().filter_map(Ty::class).find(|base| base.is_known())?;
        self.outcome.null_unless.extend(stream.term().map(|term| (term, Term::ONE)));
        (&*known.name == "Stream").then_some(stream)
    }

    /// The array `bytes` is about to be written to a stream, whose buffer is `view`.
    pub(super) fn note_bulk(&mut self, view: View, bytes: View) {
        let stream = self.own_stream();
        if !self.ends_frames(&stream) {
            return;
        }
        let (new, old) = (self.contents(bytes), self.written(view.buffer));
        if new.len() > 1 && self.starts_again(&old, &new) {
            self.flush(&stream, view.buffer);
        }
        let is_no_value = |piece: &Piece| {
            piece.about.label.is_some()
                || matches!(piece.form, Form::Copy { .. } | Form::Fault(_) | Form::Repeat { .. })
        };
        if new.len() > 1 || new.iter().any(is_no_value) {
            self.begin_frame(stream, view, true);
        }
    }

    /// `bytes` are about to be written to a network stream.
    pub(super) fn note_put(&mut self, view: View, bytes: View) {
        let stream = self.own_stream();

        let log = self.log(self.buffers[&view.buffer].log);
        if self.streams.flushed.take().is_some_and(|flushed| flushed.is_same(&log)) {
            let new = self.contents(bytes);
            if new.iter().any(|piece| piece.about.label.is_some())
                && self.starts_again(&self.written(view.buffer), &new)
            {
                self.flush(&stream, view.buffer);
            }
        }
        self.begin_frame(stream, view, false);
    }

    fn begin_frame(&mut self, stream: Value, view: View, is_bulk: bool) {
        let is_own = |frame: &super::Frame| !frame.caller.method.scope.file.text.is_known;
        let depth = self.frames.iter().rposition(is_own).unwrap_or(0);
        let is_begun = !self.is_blank(view);
        let mut all = self.streams.pending.iter_mut().rev();
        match all.find(|each| each.buffer == view.buffer && (is_begun || each.depth == depth)) {
            Some(pending) => pending.is_bulk |= is_bulk,
            None => {
                self.streams.pending.push(Pending { stream, buffer: view.buffer, depth, is_bulk })
            }
        }
    }

    fn flush(&mut self, stream: &Value, buffer: Term) {
        let flow = if is_network(&stream.ty) {
            Flow::Sent { sender: None, is_udp: false }
        } else {
            Flow::Handed
        };
        self.note_continuation(buffer);
        self.record(self.written(buffer), flow, buffer);
        self.set_log(self.buffers[&buffer].log, Log::default());
    }

    /// Notes the method that ended the last frame, if what `buffer` has got since then belongs to that frame.
    fn note_continuation(&mut self, buffer: Term) {
        let is_before = |ended: &&Ended| {
            ended.buffer == buffer
                && ended.facts.iter().all(|&fact| self.decide(fact) != Some(false))
        };
        let new = self.written(buffer);
        let Some(Ended { pieces: old, method, .. }) =
            self.streams.ended.iter().rfind(is_before).filter(|_| !new.is_empty())
        else {
            return;
        };
        let is_by_the_same = new
            .iter()
            .flat_map(Piece::callers)
            .chain(self.stack().all())
            .any(|caller| caller.method.key() == method.key());
        let takes_only_values = method.parameters.iter().all(|each| {
            let ty = self.program.resolve(&each.ty, &method.scope);
            ty.size().is_some() || ty.is_bytes()
        });
        // As in `WriteInt(2); WriteInt(0);`.
        let is_another_value = matches!((&old[..], &new[..]), ([_], [next]) if next.about.label.is_none())
            && is_by_the_same
            && takes_only_values;
        let goes_on = is_another_value || self.continues(old, &new, is_by_the_same);
        self.outcome.part_writers.extend(goes_on.then(|| method.key()));
    }

    /// Whether `new` cannot be a frame of its own after `old`.
    fn continues(&self, old: &[Piece], new: &[Piece], is_by_the_same: bool) -> bool {
        let is_a_value =
            |piece: &Piece| !piece.walk().into_iter().any(|each| each.is_copy() || each.is_fault());
        let size = self.terms.size_of(new);
        let has_its_size = |piece: &Piece| {
            piece.number().is_some_and(|number| {
                !self.terms.is_constant(size) && self.terms.distance(number.0, size).is_some()
            })
        };
        match (old, new) {
            _ if self.starts_again(old, new) => false,
            ([only], _) if only.number().is_some() => true,
            (_, [only]) if is_a_value(only) && only.walk().len() == 1 => true,
            _ => {
                old.iter().any(has_its_size)
                    || !is_by_the_same
                        && self.start_of(new).is_none()
                        && new
                            .iter()
                            .all(|piece| is_a_value(piece) && piece.about.ty.as_enum().is_none())
            }
        }
    }

    /// As in `transport.Send(GetBytes(body.Length)); transport.Send(body);`, where the code of `Send` is not known.
    fn join_lengths(&mut self) {
        let terms = self.terms;
        self.outcome.traces.dedup_by(|body, before| {
            let is_its_size = |only: &Piece| {
                let excess = only
                    .number()
                    .and_then(|number| terms.distance(number.0, terms.size_of(&body.pieces)));
                excess.is_some_and(|excess| (0..=8).contains(&excess)) && only.is_a_length()
            };
            let is_one = [&*before, &*body]
                .iter()
                .all(|trace| trace.flow == Flow::Handed && trace.queue.is_none())
                && matches!(&before.pieces[..], [only] if is_its_size(only));
            if is_one {
                body.pieces.insert(0, before.pieces.remove(0));
                std::mem::swap(before, body);
            }
            is_one
        });
    }

    /// The parts of a frame may take a way on which they cannot be joined, such as a queue, or a loop over all connections.
    fn refuse_parts(&mut self) {
        let is_on_a_stream = |trace: &Trace| {
            trace.queue.is_some() || trace.flow == Flow::Sent { sender: None, is_udp: false }
        };
        for at in 1..self.outcome.traces.len() {
            let [old, new] = &self.outcome.traces[at - 1..=at] else { continue };
            if is_on_a_stream(old)
                && (old.flow, &old.queue) == (new.flow, &new.queue)
                && self.start_of(&old.pieces).is_some()
                && self.start_of(&new.pieces).is_none()
                && !new
                    .pieces
                    .iter()
                    .any(|piece| piece.is_fault() || piece.about.ty.as_enum().is_some())
                && self.continues(&old.pieces, &new.pieces, true)
            {
                let first = &new.pieces[0];
                let fault = first.about.stack.message_site(None).fault(
                    "this sends the rest of the message by itself, on a way that is not followed",
                );
                let fault = first.beside(Form::Fault(fault), Term::ZERO);
                self.outcome.traces[at - 1].pieces.push(fault);
            }
        }
    }

    /// Ends the frames that the current method has begun, unless its caller can add to them. With a `turn`
    /// of a loop, it ends those that began in that.
    pub(super) fn flush_streams(&mut self, turn: Option<Mark>) {
        let depth = self.frames.len() - 1;
        let own: Vec<Pending> =
            self.streams.pending.extract_if(.., |each| each.depth >= depth).collect();
        for pending in own {
            let pieces = self.written(pending.buffer);
            let is_one_of_many = self
                .terms
                .contains(pending.buffer, false, |_, node| matches!(node, Node::Item(..)));
            let is_a_frame = pending.is_bulk
                || is_one_of_many && turn.is_some()
                || self.start_of(&pieces).is_some()
                || depth == 0 && turn.is_none();
            if !is_a_frame
                || turn.map_or_else(
                    || self.leaves_open(&pending),
                    |turn| self.began_before(turn, &pending),
                )
            {
                let depth = depth.saturating_sub(usize::from(turn.is_none()));
                self.streams.pending.push(Pending { depth, ..pending });
            } else if !pieces.is_empty() {
                self.flush(&pending.stream, pending.buffer);
                let (buffer, method, facts) =
                    (pending.buffer, self.method().clone(), self.facts.clone());
                self.streams.ended.extend(turn.is_none().then_some(Ended {
                    buffer,
                    pieces,
                    method,
                    facts,
                }));
            }
        }
    }

    /// Whether a handler calls the dispatcher again, to wait for the next message on its stream.
    pub(super) fn reads_the_next_frame(&self, method: &Member<Method>) -> bool {
        self.input.dispatcher == Some(method.key())
            && self.stack().all().all(|caller| caller.method.key() != method.key())
            && self.input.is_a_stream
    }

    /// At the end of a run.
    pub(super) fn close_streams(&mut self) {
        self.flush_streams(None);
        let buffers: std::collections::BTreeSet<Term> =
            self.streams.ended.iter().map(|ended| ended.buffer).collect();
        buffers.into_iter().for_each(|buffer| self.note_continuation(buffer));
        self.join_lengths();
        self.refuse_parts();
    }

    fn began_before(&self, turn: Mark, pending: &Pending) -> bool {
        let log = self.buffers[&pending.buffer].log;
        let before = self.trail[turn.trail..].iter().find(|(cell, _)| *cell == log);
        before.is_none_or(
            |(_, old)| matches!(&old.kind, Kind::Log(log) if log.newest_first().next().is_some()),
        )
    }

    /// Whether the current method writes only a part of a frame.
    fn leaves_open(&self, Pending { stream, .. }: &Pending) -> bool {
        let steps = stream.path.iter().flat_map(|path| path.steps());
        let names: Vec<String> = steps.filter_map(|step| step.0.name()).collect();
        let is_parameter = self.method().parameters.iter().any(|each| {
            self.resolve(&each.ty)
                .class()
                .is_some_and(|class| class.is_known() && self.program.is_carrier(class))
                && (!is_network(&stream.ty) || names.iter().any(|name| **name == *each.name))
        });
        let writes_too = |caller: &Rc<Caller>| {
            caller.method.mentions.calls.iter().any(|call| call.is_on_one_of(&names, "Write"))
        };
        is_parameter
            || self.entry.part_writers.contains(&self.method().key())
            || self.stack().outer.as_ref().is_some_and(writes_too)
    }
}
