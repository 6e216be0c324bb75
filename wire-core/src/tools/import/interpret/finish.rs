//! Turns the logs of a run into traces.

use super::piece::{About, Entry, Log, STALE};
use super::value::{PathEnd, Value, View};
use super::{Dispatch, Flow, Form, Label, Machine, NO_ID, Node, Piece, Term, Trace};
use crate::describe::{Int, IntType};
use crate::dialect::Endian;
use crate::tools::import::names::{Class, Ty};
use crate::tools::import::syntax::CONSTRUCTOR;
use std::rc::Rc;

const WIDTHS: [usize; 3] = [8, 4, 2];
const MOST_SKIPPED: i128 = 64;

/// The byte order in which `places`, each a number of bytes, come.
fn order_of(places: &[i128]) -> Option<Endian> {
    let rising = || 0..places.len() as i128;
    [
        (Endian::Little, places.iter().copied().eq(rising())),
        (Endian::Big, places.iter().copied().eq(rising().rev())),
    ]
    .into_iter()
    .find(|each| each.1)
    .map(|each| each.0)
}

fn is_byte(piece: &Piece) -> bool {
    piece.size == Term::ONE && piece.number().is_some_and(|number| number.1.fixed_size().is_some())
}

/// Puts one piece in place of each row of bytes that `join` takes for an integer.
fn join_bytes(pieces: &mut Vec<Piece>, join: &dyn Fn(&[Piece]) -> Option<Piece>) {
    let (mut joined, mut rest) = (Vec::new(), &pieces[..]);
    while let Some(first) = rest.first() {
        let row = WIDTHS.into_iter().find_map(|width| {
            Some((join(rest.get(..width).filter(|row| row.iter().all(is_byte))?)?, width))
        });
        let (mut piece, width) = row.unwrap_or_else(|| (first.clone(), 1));
        piece.inner().into_iter().for_each(|inner| join_bytes(inner, join));
        joined.push(piece);
        rest = &rest[width..];
    }
    *pieces = joined;
}

fn each_piece(pieces: &mut [Piece], change: &dyn Fn(&mut Piece)) {
    for piece in pieces {
        change(piece);
        piece.inner().into_iter().for_each(|inner| each_piece(inner, change));
    }
}

impl Machine<'_> {
    pub(super) fn finish(&mut self, outputs: &[Value]) {
        if let Some(fault) = self.outcome.limit.clone() {
            let made = self
                .buffers
                .iter()
                .filter(|(_, buffer)| !buffer.is_unknown && !buffer.is_passed_on);
            for buffer in made.map(|each| *each.0).collect::<Vec<Term>>() {
                self.put_fault(
                    View { buffer, at: Term::ZERO, len: None },
                    self.piece(Form::Fault(fault.clone()), Term::ZERO),
                );
            }
        }
        self.close_streams();
        let is_silent =
            |machine: &Self| machine.outcome.traces.iter().all(|trace| trace.flow == Flow::Lost);
        if is_silent(self) {
            outputs.iter().for_each(|value| self.emit(value, Flow::Returned));
        }
        self.outcome.keeps_body |= self.outcome.keeps_input || self.outcome.relays;
        if is_silent(self) {
            // A field that is never assigned has the stream of its initializer.
            let lasting = self.buffers.iter().filter(|(_, buffer)| {
                buffer.is_unknown || self.cells[buffer.log].1 == 0 && self.input.source.is_none()
            });
            for buffer in lasting.map(|each| *each.0).collect::<Vec<Term>>() {
                if !self.recorded.contains(&buffer) {
                    self.record(self.written(buffer), Flow::Appended, buffer);
                }
            }
        }
        if self.outcome.traces.is_empty() && self.input.source.is_none() {
            self.note_kept();
        }
        self.note_unsent();
        self.finish_input();
    }

    /// For a run that has sent and read nothing, and may have left its bytes in a field.
    fn note_kept(&mut self) {
        let is_a_copy = |buffer: &Term| self.buffers.get(buffer).is_some_and(|own| own.is_a_copy);
        let is_its_own = |&&(field, _): &&(Term, Term)| matches!(*self.terms.node(field), Node::Member(holder, _) if holder == self.shared.this());
        let own = self.stored.iter().rfind(is_its_own).map(|each| each.1).filter(is_a_copy);
        let last = self.stored.iter().map(|each| each.1).rfind(is_a_copy);
        // As in `bytes = stream.ToArray();` at the end of a message's own writer.
        if let Some(buffer) = own.filter(|_| self.entry.choice.is_some()) {
            self.record(self.written(buffer), Flow::Returned, buffer);
        }
        // As in `pending = stream.ToArray();`, where other code may send that field.
        if let Some(buffer) = last
            && self.outcome.traces.is_empty()
            && &*self.entry.method.name != CONSTRUCTOR
            && !self.program.is_message(&self.entry.method.scope.class)
        {
            let mut pieces = self.written(buffer);
            let fault = pieces.first().map(|first| {
                let site = first.about.stack.message_site(None);
                first.beside(
                    Form::Fault(site.fault("it waits in a field, and is not seen to be sent")),
                    Term::ZERO,
                )
            });
            pieces.extend(fault);
            self.record(pieces, Flow::Lost, buffer);
        }
    }

    /// A message that is made and goes nowhere, as far as we see, must not be lost in silence.
    fn note_unsent(&mut self) {
        let name = |piece: &Piece| piece.about.label.as_ref().and_then(|label| label.name.clone());
        let recorded =
            self.outcome.traces.iter().flat_map(|trace| &trace.pieces).flat_map(Piece::walk);
        let recorded: Vec<_> = recorded.filter_map(name).collect();
        let made = self.buffers.iter().filter(|(_, buffer)| !buffer.is_unknown);
        let is_new = |piece: &&Piece| name(piece).is_some_and(|name| !recorded.contains(&name));
        for (&term, _) in made
            .filter(|each| self.log(each.1.log).newest_first().any(|entry| is_new(&&entry.piece)))
        {
            let pieces = self.written(term);
            for piece in pieces.iter().take(2).filter(|_| pieces.len() > 1).filter(is_new) {
                let fault = piece
                    .about
                    .stack
                    .message_site(None)
                    .fault("it is written here, but not seen to be sent");
                self.shared
                    .unsent
                    .borrow_mut()
                    .extend(piece.about.label.clone().map(|label| (label, fault)));
            }
        }
    }

    pub(super) fn record(&mut self, mut pieces: Vec<Piece>, flow: Flow, buffer: Term) {
        self.outcome.keeps_input |= pieces.iter().any(|piece| self.input.is_copied_by(piece));
        self.note_relay(&pieces, flow);
        // What a reused buffer had before is not known, and is taken to be nothing.
        let is_passed_on = self.queue_of(buffer).is_some() && self.input.source.is_none();
        pieces.retain(|piece| {
            is_passed_on || !matches!(piece.form, Form::Copy { source, .. } if source == buffer)
        });
        while let [Piece { form: Form::Choice(_, then, other), .. }] = &pieces[..]
            && (then.is_empty() || other.is_empty())
            && (flow != Flow::Appended)
        {
            pieces = [&then[..], other].concat();
        }
        if pieces.iter().all(Piece::is_copy)
            && (!matches!(flow, Flow::Appended | Flow::Sent { .. }) && !is_passed_on
                || pieces.is_empty())
        {
            return;
        }
        // Other code has filled this buffer.
        if matches!(&pieces[..], [only] if matches!(only.form, Form::Gap) && !self.terms.is_constant(only.size))
        {
            return;
        }
        self.recorded.insert(buffer);
        if flow != Flow::Lost {
            self.budget.spoiled_at.take();
            pieces.iter().filter(|piece| piece.is_fault()).for_each(|fault| self.note_sent(fault));
        }
        self.outcome.is_subject_sent |= flow != Flow::Lost && self.dispatches == 0;
        join_bytes(&mut pieces, &|row| self.written_as_one(row));
        self.mask_low_parts(&mut pieces);
        self.fill_in_the_id(&mut pieces);
        each_piece(&mut pieces, &|piece| self.explain(piece));
        self.outcome.traces.push(Trace {
            subject: self.outcome.subject.clone().filter(|_| self.dispatches == 0),
            is_an_item: self.queue_of(buffer).is_some(),
            exit: Some(self.stack().site().file),
            ..Trace::new(pieces, flow)
        });
    }

    /// The buffers that have `fault` may now be used for another message.
    fn note_sent(&mut self, fault: &Piece) {
        let is_it = |entry: &Entry| {
            entry.piece.is_fault() && Rc::ptr_eq(&entry.piece.about.stack, &fault.about.stack)
        };
        let logs = self
            .buffers
            .values()
            .map(|buffer| buffer.log)
            .filter(|&cell| self.log(cell).newest_first().any(is_it));
        for cell in logs.collect::<Vec<usize>>() {
            self.set_log(cell, self.log(cell).with(STALE, fault.clone()));
        }
    }

    /// A handler may answer with the id that it got. Bytes that it only passes on say nothing new.
    fn fill_in_the_id(&self, pieces: &mut [Piece]) {
        let Dispatch::Case { subject, id, label, .. } = &self.entry.dispatch else { return };
        let is_passed_on = |piece: &Piece| self.input.is_copied_by(piece);
        let mut body = pieces
            .iter()
            .skip_while(|piece| piece.number().is_none_or(|number| number.0 != *subject));
        let adds_a_value = body.any(|piece| {
            piece
                .number()
                .map(|number| self.terms.sources(number.0))
                .is_some_and(|from| from.state && !from.input)
        });
        if *id == NO_ID || !adds_a_value && pieces.iter().flat_map(Piece::walk).any(is_passed_on) {
            return;
        }
        for Piece { form, about, .. } in pieces.iter_mut().take(4) {
            if let Form::Number(value, _) = form
                && value == subject
            {
                let is_id = about.label.as_ref().is_some_and(|label| label.is_id);
                (*value, about.label) = (
                    self.terms.int(*id),
                    Some(Label { is_id, ..label.clone().unwrap_or_default() }),
                );
            }
        }
    }

    /// `(byte)x, (byte)(x >> 8)` and its like.
    fn written_as_one(&self, row: &[Piece]) -> Option<Piece> {
        let terms = self.terms;
        let (whole, _) = &**row
            .iter()
            .filter_map(|piece| piece.about.whole.as_ref())
            .max_by_key(|whole| whole.1)?;
        let term = whole.term()?;
        let place = |piece: &Piece| match (piece.about.whole.as_deref(), piece.number()?.0) {
            (Some((own, bits)), _) if own.is_same(whole) && bits % 8 == 0 => Some(bits / 8),
            (_, own) => (own == term
                || terms.as_int(term).is_some_and(|value| terms.as_int(own) == Some(value & 0xFF)))
            .then_some(0),
        };
        let endian = order_of(&row.iter().map(place).collect::<Option<Vec<_>>>()?)?;
        let declared = whole
            .path
            .as_ref()
            .map(|path| &path.ty)
            .into_iter()
            .chain([&whole.ty])
            .find_map(|ty| ty.integer().filter(|int| int.size == row.len()));
        let int = Int::fixed(declared.unwrap_or(IntType::unsigned(row.len())), endian);
        let ty = if matches!(whole.ty, Ty::Float(_)) { whole.ty.clone() } else { Ty::Int(int.ty) };
        Some(Piece {
            form: Form::Number(term, int),
            size: terms.size(row.len()),
            about: About { ty, ..About::of(whole, row[0].about.stack.clone()) },
        })
    }

    /// A number beside a higher byte of the same value, as in one of three bytes, is only a part of that value.
    fn mask_low_parts(&self, pieces: &mut [Piece]) {
        for at in 0..pieces.len() {
            let beside = pieces[at.saturating_sub(1)..]
                .iter()
                .take(3)
                .filter_map(|piece| piece.about.whole.clone());
            let beside: Vec<_> = beside.collect();
            if let Form::Number(term, int) = &mut pieces[at].form
                && let Some(bits) = int.fixed_size().map(|size| 8 * size as i128)
                && matches!(*self.terms.node(*term), Node::Scaled(..))
                && beside.iter().any(|whole| whole.0.term() == Some(*term) && whole.1 == bits)
            {
                *term = self.terms.of(Node::Operation("&", *term, self.terms.int((1 << bits) - 1)));
            }
            pieces[at].inner().into_iter().for_each(|inner| self.mask_low_parts(inner));
        }
    }

    /// Says what a number that was written is to the program.
    fn explain(&self, piece: &mut Piece) {
        let (Form::Number(term, int), about) = (&mut piece.form, &mut piece.about) else { return };
        if self.terms.sources(*term).output {
            about.path = PathEnd::named(None, "checksum", &about.ty);
        }
        let declared =
            about.path.as_ref().map(|path| path.ty.without_null().clone()).unwrap_or_default();
        let named = about
            .label
            .as_ref()
            .and_then(|label| label.owner.as_ref())
            .map(Class::ty)
            .filter(|ty| ty.as_enum().is_some());
        match *self.terms.node(*term) {
            _ if matches!(about.ty, Ty::Float(_)) => {}
            Node::Bits(float) => (*term, about.ty) = (float, Ty::Float(int.ty.size)),
            // `(x + 500) * 10` has an offset, which a scaled float cannot state.
            Node::Scaled(inner, _) if matches!(*self.terms.node(inner), Node::Operation(..)) => {}
            Node::Scaled(_, factor) if matches!(declared, Ty::Float(_)) => {
                (about.scale, about.ty) = (self.terms.as_real(factor), declared)
            }
            _ if self.terms.as_test(*term).is_some() => about.ty = Ty::Bool,
            Node::Sum(_) | Node::Operation(..) => about.ty = named.unwrap_or(about.ty.clone()),
            _ if declared.as_enum().is_some() || declared == Ty::Char => about.ty = declared,
            // `(uint)x` for an `int` keeps its bits.
            _ => {
                int.ty = declared
                    .integer()
                    .filter(|own| Some(own.size) == int.fixed_size())
                    .unwrap_or(int.ty)
            }
        }
    }

    /// All that was read up to here is the dispatcher's. Its checks and copies say nothing of one message.
    pub(super) fn close_header(&mut self) {
        fn unwrap(
            machine: &Machine<'_>,
            log: Log,
            mut at: Term,
            pieces: &[Piece],
            is_last: bool,
        ) -> Log {
            pieces.iter().fold(log, |log, piece| {
                let start = at;
                at = machine.terms.add(at, piece.size);
                match &piece.form {
                    Form::Optional(inner) if !is_last => {
                        unwrap(machine, log, start, inner, is_last)
                    }
                    Form::Guarded(inner, _) | Form::Window(inner) => {
                        unwrap(machine, log, start, inner, is_last)
                    }
                    Form::Copy { .. } | Form::Gap => log,
                    _ => log.with(start, piece.clone()),
                }
            })
        }
        let entries = self.log(self.input.log).entries();
        let last = entries.iter().rposition(|entry| !entry.piece.is_copy());
        let log = entries.iter().enumerate().fold(Log::default(), |log, (at, entry)| {
            unwrap(self, log, entry.at, std::slice::from_ref(&entry.piece), Some(at) == last)
        });
        self.input.header_ends =
            log.newest_first().map(|entry| self.terms.add(entry.at, entry.piece.size)).collect();
        let is_a_length = |&number: &Term| {
            self.input.all_ends().any(|end| self.terms.sum(end).get(&vec![number]) == Some(&1))
        };
        let lengths: Vec<Term> = log
            .newest_first()
            .filter_map(|entry| Some(entry.piece.number()?.0))
            .filter(is_a_length)
            .collect();
        self.input.sizes.extend(lengths);
        self.input.dispatcher = Some(self.method().key());
        self.outcome.subject = None;
        self.budget.spoiled_at.take();
        self.set_log(self.input.log, log);
    }

    /// Takes what `view` has as read from the input, after all else.
    pub(super) fn read_as_written(&mut self, view: View, class: &Rc<Class>) {
        let last = self
            .log(self.input.log)
            .newest_first()
            .next()
            .map(|entry| self.terms.add(entry.at, entry.piece.size));
        let (mut at, mut pieces) = (last.unwrap_or(Term::ZERO), self.contents(view));
        join_bytes(&mut pieces, &|row| self.written_as_one(row));
        each_piece(&mut pieces, &|piece| self.explain(piece));
        // The reader's own cursor stays here.
        self.input.unsure_offsets.push(at);
        for piece in pieces {
            let start = at;
            at = self.terms.add(at, piece.size);
            self.log_input(start, piece);
        }
        (self.outcome.subject, self.outcome.reads_as_written) = (Some(class.clone()), true);
    }

    fn read_as_one(&self, row: &[Piece]) -> Option<Piece> {
        let joined = *self.homes.joined.get(&row[0].number()?.0)?;
        let sum = self.terms.sum(joined);
        let place = |piece: &Piece| {
            Some(i128::from(sum.get(&vec![piece.number()?.0])?.trailing_zeros() / 8))
        };
        let endian = order_of(
            &row.iter()
                .map(place)
                .collect::<Option<Vec<_>>>()
                .filter(|places| places.len() == sum.len())?,
        )?;
        Some(row[0].beside(
            Form::Number(joined, Int::fixed(IntType::unsigned(row.len()), endian)),
            self.terms.size(row.len()),
        ))
    }

    fn finish_input(&mut self) {
        let (terms, mut entries) = (self.terms, self.log(self.input.log).entries());
        self.outcome.has_foreign_input = self.input.source.is_some_and(|source| {
            terms.contains(source, false, |_, node| matches!(node, Node::Unknown(..)))
        });
        let start = terms.lowest_offset(&entries).unwrap_or(Term::ZERO);
        // A reader may skip its first bytes.
        let (base, skipped) = terms.split(start);
        let start = if skipped > 0 || base == Term::ZERO { base } else { start };
        (self.outcome.input, self.outcome.input_start) = (self.input.source, Some(start));
        self.outcome.input_queue =
            self.input.source.and_then(|source| self.queue_of(source)).cloned();
        let lengths = |end: Term| terms.split(terms.minus(end, start));
        let header = entries.iter().filter(|entry| {
            self.input.header_ends.contains(&terms.add(entry.at, entry.piece.size))
        });
        let numbers: Vec<Term> = header
            .filter_map(|entry| entry.piece.number())
            .flat_map(|(read, _)| [read, *self.homes.joined.get(&read).unwrap_or(&read)])
            .collect();
        let frame_end = numbers
            .iter()
            .find_map(|&number| self.input.all_ends().find(|&end| lengths(end).0 == number));
        let is_size = |term: &Term| matches!(*terms.node(*term), Node::Length(of) if self.buffers.contains_key(&of));
        let sizes = entries
            .iter()
            .flat_map(|entry| entry.piece.walk())
            .flat_map(|piece| terms.atoms(piece.size))
            .filter(is_size);
        self.outcome.input_sizes =
            sizes.chain(numbers.iter().copied()).chain(self.input.sizes.iter().copied()).collect();
        let is_a_trailer = |entry: &&Entry| {
            frame_end == Some(entry.at)
                && entry.piece.number().is_some()
                && self.input.header_ends.contains(&terms.add(entry.at, entry.piece.size))
        };
        let trailer = entries.iter().find(is_a_trailer).map(|entry| {
            entry.piece.beside(
                Form::Fault(
                    entry
                        .piece
                        .fault("this comes after the body of each frame, which Wire cannot state"),
                ),
                Term::ZERO,
            )
        });
        entries.extend(trailer.map(|piece| Entry { at: Term::ZERO, piece }));
        entries.retain(|entry| {
            frame_end.is_none_or(|end| !terms.is_at_most(end, entry.at) || entry.piece.is_fault())
        });
        let mut pieces = super::piece::Chain::of(terms, &entries, true, start, None);
        // A reader may skip the header and some fields at once.
        if let Some(gap @ Piece { form: Form::Gap, .. }) = pieces.first().cloned()
            && let Some(size @ ..=MOST_SKIPPED) = terms.as_int(gap.size)
            && self.dispatches == 0
        {
            pieces.splice(..1, (0..size).map(|_| Piece { size: Term::ONE, ..gap.clone() }));
        }
        if let Some((&offset, first)) = self
            .input
            .trailer
            .first_key_value()
            .filter(|_| !pieces.is_empty() && !self.outcome.has_an_empty_case)
        {
            let trailer: Vec<Piece> = self.input.trailer.values().cloned().collect();
            let is_whole = terms.as_int(terms.size_of(&trailer)) == Some(-offset)
                && self.input.summed_until == Some(offset)
                && self.has_read_a_body();
            // Only a writer can tell what comes between.
            let between = (!is_whole)
                .then(|| first.beside(Form::Gap, terms.of(Node::Named("#between".into()))));
            pieces.extend(between.into_iter().chain(trailer));
        }
        join_bytes(&mut pieces, &|row| self.read_as_one(row));
        each_piece(&mut pieces, &|piece| self.settle(piece));
        let ends = pieces.iter().scan(start, |at, piece| {
            *at = terms.add(*at, piece.size);
            Some(*at)
        });
        let before_dispatch = ends
            .collect::<Vec<_>>()
            .iter()
            .rposition(|end| self.input.header_ends.contains(end))
            .map_or(0, |last| last + 1);
        let size = terms.size_of(&pieces);
        for piece in &mut pieces[..before_dispatch] {
            if let Form::Optional(inner) = &piece.form
                && let Dispatch::Case { subject, .. } = self.entry.dispatch
                && inner[0].number().is_some_and(|number| number.0 == subject)
            {
                *piece = inner[0].clone();
            }
            // From here on, the id and the length look as a writer's would.
            match (&mut piece.form, &self.entry.dispatch, frame_end.map(lengths)) {
                (Form::Number(value, _), Dispatch::Case { subject, id, label, .. }, _)
                    if value == subject =>
                {
                    (*value, piece.about.label) = (
                        terms.int(*id),
                        Some(Label { is_id: true, ..label.clone().unwrap_or_default() }),
                    );
                }
                (Form::Number(value, _), _, Some((length, more))) if *value == length => {
                    *value = terms.minus(size, terms.int(more))
                }
                _ => {}
            }
        }
        if !pieces.is_empty() || self.dispatches > 0 {
            self.outcome.traces.push(Trace {
                before_dispatch,
                subject: self.outcome.subject.clone(),
                ..Trace::new(pieces, Flow::Read)
            });
        }
    }
}
