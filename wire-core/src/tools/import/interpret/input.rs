//! Reads. A read of bytes that nothing wrote goes into the log of the input.

use super::buffers::{Found, reversed};
use super::piece::{Entry, Log};
use super::value::{Kind, Value, View};
use super::{Form, Machine, Node, Piece, Term};
use crate::describe::{Encoding, Int, IntType};
use crate::dialect::Endian;
use crate::tools::import::names::Ty;
use std::collections::{BTreeMap, HashMap, HashSet};

/// What is known of the bytes that the run reads.
#[derive(Default)]
pub(super) struct Input {
    /// The cell of its log.
    pub(super) log: usize,
    pub(super) source: Option<Term>,
    /// The offsets at which a part of it was cut off. One of them may be the end of the frame.
    pub(super) ends: Vec<Term>,
    /// The same for the parts that were copied. These are surer, since a part may also be cut off to be filled again.
    pub(super) copy_ends: Vec<Term>,
    /// Where a cursor stands that a library has moved, or a lambda that may run at any later time.
    pub(super) unsure_offsets: Vec<Term>,
    /// Where each piece ends that was read before the id chose a handler.
    pub(super) header_ends: Vec<Term>,
    /// The numbers that were read from its end, by their offset from there.
    pub(super) trailer: BTreeMap<i128, Piece>,
    /// The offset from its end at which a checksum loop stops.
    pub(super) summed_until: Option<i128>,
    /// The numbers that came before a list whose first item is being read. A test of one is for each item, and chooses no handler.
    pub(super) before_the_list: Vec<Term>,
    /// The fields in which a reader's class may keep the size of its input.
    pub(super) sizes: Vec<Term>,
    /// The buffers that are fields of some object, and so probably no input.
    pub(super) data: HashSet<Term>,
    /// Where the last number was read, in the buffer that the reader has.
    pub(super) last_number_at: Option<Term>,
    /// How many reads were for more than the log.
    pub(super) kept_reads: usize,
    /// Whether it comes from a stream that is not in memory.
    pub(super) is_a_stream: bool,
    /// The method that has chosen a handler by the id.
    pub(super) dispatcher: Option<usize>,
    pub(super) marks: super::marks::Marks,
    /// Whether the last exception was made from it.
    pub(super) is_thrown: bool,
    pub(super) read_sizes: HashMap<Term, usize>,
    /// Unsigned numbers that a cast may have made negative, before they became wider.
    pub(super) wrapped: Vec<Term>,
    pub(super) text_lengths: HashMap<Term, Term>,
}

impl Input {
    /// The surer ones come first.
    pub(super) fn all_ends(&self) -> impl Iterator<Item = Term> {
        self.copy_ends.iter().chain(&self.ends).copied()
    }

    pub(super) fn is_copied_by(&self, piece: &Piece) -> bool {
        matches!(piece.form, Form::Copy { source, .. } if Some(source) == self.source)
    }
}

impl Machine<'_> {
    pub(super) fn log_input(&mut self, at: Term, piece: Piece) {
        if let Form::Copy { .. } = piece.form {
            self.input.copy_ends.push(self.terms.add(at, piece.size));
            // A handler may copy its whole frame again.
            if self.input.header_ends.iter().any(|&end| end != at && self.terms.is_at_most(at, end))
            {
                return;
            }
        }
        self.set_log(self.input.log, self.log(self.input.log).with(at, piece));
    }

    /// Records a read of an unknown buffer. The first one that is read is the input.
    pub(super) fn note_read(&mut self, source: Term, at: Term, piece: Piece) {
        self.input.kept_reads += usize::from(!self.is_logging);
        let is_being_written = self.input.source.is_none()
            && self.input.data.contains(&source)
            && !self.is_all_blank();
        if !is_being_written && *self.input.source.get_or_insert(source) == source {
            let piece = match self.input.unsure_offsets.contains(&at) {
                true => self.fault(
                    "a lambda or a library has read from this buffer before, so the position is not known",
                ),
                false => piece,
            };
            let is_read_before = |entry: &Entry| {
                entry.at == at && entry.piece.size == piece.size && entry.piece.number().is_some()
            };
            if self.input.header_ends.contains(&self.terms.add(at, piece.size))
                && self.log(self.input.log).newest_first().any(is_read_before)
            {
                return;
            }
            let from_the_end = self.terms.distance(at, self.terms.of(Node::Length(source)));
            let is_in_each_frame = || {
                !self
                    .facts
                    .iter()
                    .any(|&fact| self.terms.sources(fact).input && !self.terms.sources(fact).state)
            };
            match from_the_end.filter(|_| is_in_each_frame() && piece.number().is_some()) {
                Some(offset) => drop(self.input.trailer.insert(offset, piece)),
                None => self.log_input(at, piece),
            }
            self.budget.idle_at = None;
        } else if !self.input.data.contains(&source) && !self.has_read_a_body() {
            self.log_input(
                at,
                self.fault("this reads from another buffer than the rest of the message"),
            );
        }
    }

    /// What was read since `before` may be read at any later time, so nothing can be read after it.
    pub(super) fn doubt_the_offset(&mut self, before: &Log) {
        let read = self.log(self.input.log).since(before).unwrap_or_default();
        let last = read.iter().rfind(|entry| !entry.piece.is_copy());
        self.input.unsure_offsets.extend(last.map(|last| self.terms.add(last.at, last.piece.size)));
    }

    /// Where `view` starts in the input, if it is a part of that.
    pub(super) fn input_offset(&self, view: View) -> Option<Term> {
        self.origin(view)
            .filter(|origin| Some(origin.0) == self.input.source)
            .map(|origin| origin.1)
    }

    pub(super) fn has_read_a_body(&self) -> bool {
        let is_new = |entry: &Entry| {
            !entry.piece.is_copy()
                && !self.input.header_ends.contains(&self.terms.add(entry.at, entry.piece.size))
        };
        self.dispatches > 0 && self.log(self.input.log).newest_first().any(is_new)
    }

    fn unclear(&mut self, view: View, cause: Option<Piece>, ty: &Ty) -> Value {
        // A handler's own list of bytes says nothing of its message.
        let is_its_own = cause.is_some()
            && self.has_read_a_body()
            && !self.buffers[&view.buffer].is_unknown
            && !self
                .log(self.buffers[&view.buffer].log)
                .newest_first()
                .any(|entry| entry.piece.is_copy());
        if is_its_own {
            return self.new_unknown(ty, &[]);
        }
        let fault = cause.unwrap_or_else(|| {
            self.fault(
                "this reads bytes that the code has changed, in a way that is not understood",
            )
        });
        self.log_input(Term::ZERO, fault.clone());
        self.put_fault(view, fault);
        self.new_unknown(ty, &[])
    }

    pub(super) fn byte_of(&mut self, piece: &Piece, at: Term) -> Value {
        match (piece.number(), self.terms.as_int(at)) {
            (Some((term, int)), Some(at)) if at < int.fixed_size().unwrap_or(0) as i128 => {
                let place = if int.endian() == Some(Endian::Big) {
                    int.ty.size as i128 - 1 - at
                } else {
                    at
                };
                let whole = Value {
                    path: piece.about.path.clone(),
                    label: piece.about.label.clone(),
                    ..Value::of(term, piece.about.ty.clone())
                };
                let byte = self.shift_right(term, 8 * place);
                let byte = self.terms.as_int(byte).map_or(byte, |byte| self.terms.int(byte & 0xFF));
                Value {
                    whole: Some((whole.clone(), 8 * place).into()),
                    ..whole.derived(byte, Ty::BYTE)
                }
            }
            _ => Value::default(),
        }
    }

    pub(super) fn get_number(&mut self, view: View, ty: &Ty, endian: Endian) -> Value {
        let Some(size) = ty.size() else {
            return self.unclear(
                view,
                Some(self.fault(&format!("the bytes of a `{ty}` are not known"))),
                ty,
            );
        };
        let (terms, int) = (self.terms, ty.integer().unwrap_or(IntType::unsigned(size)));
        match self.find(view, terms.size(size)) {
            _ if *ty == Ty::BYTE && (self.is_copying() || self.is_output_in_a_loop(view)) => {
                let is_a_sum = !self.is_copying();
                self.loops.last_mut().into_iter().for_each(|reads| *reads |= is_a_sum);
                Value::of(terms.of(Node::Byte(view.buffer, view.at)), Ty::BYTE)
            }
            Found::Unknown(source, at, is_reversed) => {
                let is_unsigned = !int.is_signed && !matches!(ty, Ty::Float(_));
                let read = terms.of(Node::Read { source, at, is_unsigned });
                self.input.read_sizes.insert(read, size);
                let read = self.as_expected(read, view, size);
                self.input.last_number_at = Some(view.at);
                let (mut value, int) =
                    (self.unknown(read, ty, None), Int::fixed(int, reversed(endian, is_reversed)));
                self.note_read(
                    source,
                    at,
                    self.piece_of(
                        &value,
                        Form::Number(value.term().unwrap_or(read), int),
                        terms.size(size),
                    ),
                );
                value.kind = self.probed_number(at, int).map_or(value.kind, Kind::Term);
                value
            }
            Found::Zeros => self.default_of(ty),
            Found::Written(piece, at) => match piece.form {
                Form::Number(term, own) if at == Term::ZERO && own.fixed_size() == Some(size) => {
                    let held = if matches!(piece.about.ty, Ty::Float(_)) {
                        piece.about.ty.clone()
                    } else {
                        Ty::Int(own.ty)
                    };
                    let held = Value {
                        path: piece.about.path,
                        label: piece.about.label,
                        ..Value::of(term, held)
                    };
                    let held = if own.endian().is_some_and(|own| own != endian) {
                        self.swap(held)
                    } else {
                        held
                    };
                    Value { is_swapped: held.is_swapped, ..self.reinterpret(&held, ty) }
                }
                Form::Number(..) if size == 1 && self.byte_of(&piece, at).term().is_some() => {
                    self.byte_of(&piece, at)
                }
                _ if size == 1 && self.is_from_the_input(&piece) => self.new_unknown(ty, &[]),
                Form::Text(text, _) if size == 1 => {
                    self.unknown(terms.of(Node::Item(text, at)), ty, None)
                }
                _ => self.unclear(view, None, ty),
            },
            Found::Unclear(cause) => {
                match self.joined_bytes(view, size, endian).filter(|_| cause.is_none()) {
                    Some(term) => {
                        self.reinterpret(&Value::of(term, Ty::Int(IntType::unsigned(size))), ty)
                    }
                    None => self.unclear(view, cause, ty),
                }
            }
        }
    }

    /// The integer in an array that was filled byte by byte from the input.
    fn joined_bytes(&mut self, view: View, size: usize, endian: Endian) -> Option<Term> {
        let terms = self.terms;
        let bytes = self.contents(View { len: Some(terms.size(size)), ..view });
        let mut joined = Term::ZERO;
        for at in 0..size {
            let byte =
                bytes.get(if endian == Endian::Big { at } else { size - 1 - at })?.number()?.0;
            matches!(*terms.node(byte), Node::Read { .. }).then_some(())?;
            joined = terms.add_times(byte, 256, joined);
        }
        self.note_bytes_joined(joined);
        Some(joined)
    }

    /// Whether a loop goes over bytes that the run has written, as for a checksum.
    fn is_output_in_a_loop(&self, view: View) -> bool {
        let log = self.log(self.buffers[&view.buffer].log);
        // A loop may swap the bytes of a number.
        let len = self.len(View { at: Term::ZERO, len: None, ..view });
        let is_one_number =
            |first: &Entry| first.piece.number().is_some() && first.piece.size == len;
        let is_from_outside = |entry: &Entry| {
            entry.piece.is_fault()
                || self.is_from_the_input(&entry.piece)
                || matches!(entry.piece.form, Form::Copy { source, .. } if self.input.source.is_none_or(|input| input == source) && !self.input.data.contains(&source))
        };
        !self.loops.is_empty()
            && self.probe.is_none()
            && log.newest_first().count() > 1
            && !log.newest_first().last().is_some_and(is_one_number)
            && !log.newest_first().any(is_from_outside)
    }

    fn is_as_read(&self, piece: &Piece) -> bool {
        match piece.form {
            Form::Number(term, _) => matches!(*self.terms.node(term), Node::Read { .. }),
            Form::Text(term, _) => self.input.text_lengths.contains_key(&term),
            _ => false,
        }
    }

    /// An array that a loop has filled from the input is a field by now.
    fn is_from_the_input(&self, piece: &Piece) -> bool {
        matches!(&piece.form, Form::Repeat { items, .. } if items.iter().all(|item| self.is_as_read(item)))
    }

    /// A `char` in UTF-8 at the start of `view`, if that is the input.
    pub(super) fn get_char(&mut self, view: View) -> Option<Value> {
        let (source, at) = self.origin(view)?;
        let read = self.terms.of(Node::Read { source, at, is_unsigned: true });
        if self.as_expected(read, view, 1) == Term::ZERO {
            let zero = Value::of(Term::ZERO, Ty::BYTE);
            self.note_read(source, at, self.number_piece(&zero, Endian::Little));
            return Some(Value { ty: Ty::Char, ..zero });
        }
        let (value, size) = (Value::of(read, Ty::Char), self.terms.of(Node::VarSize(read)));
        self.note_read(source, at, self.piece_of(&value, Form::Text(read, Encoding::Utf8), size));
        Some(value)
    }

    /// A string, or with no `encoding` a `Guid`, that fills `view`.
    pub(super) fn get_text(&mut self, view: View, encoding: Option<Encoding>) -> Value {
        let (terms, size, ty) =
            (self.terms, self.len(view), if encoding.is_some() { Ty::String } else { Ty::Guid });
        let collected =
            self.start_of_a_string(size).map(|(source, at)| Found::Unknown(source, at, false));
        match collected.unwrap_or_else(|| self.find(view, size)) {
            Found::Unknown(source, at, false) => {
                let read = terms.of(Node::Member(
                    terms.of(Node::Read { source, at, is_unsigned: false }),
                    "text".into(),
                ));
                let units = if matches!(encoding, Some(Encoding::Utf16(_))) {
                    self.divide(size, 2)
                } else {
                    Some(size)
                };
                self.input.text_lengths.extend(units.map(|units| (read, units)));
                self.input.text_lengths.insert(terms.of(Node::ByteCount(read)), size);
                let value = Value::of(read, ty);
                self.note_read(
                    source,
                    at,
                    self.piece_of(
                        &value,
                        encoding.map_or(Form::Guid(read), |encoding| Form::Text(read, encoding)),
                        size,
                    ),
                );
                value
            }
            Found::Zeros => self.new_unknown(&ty, &[]),
            Found::Written(piece @ Piece { form: Form::Text(text, _), .. }, Term::ZERO)
                if self.is_as_read(&piece) =>
            {
                Value::of(text, ty)
            }
            // What has been read once may be put together again.
            _ if self.contents(view).iter().all(|piece| self.is_as_read(piece)) => {
                self.new_unknown(&ty, &[])
            }
            Found::Written(piece, _)
                if self.input.source.is_none() || self.is_from_the_input(&piece) =>
            {
                self.new_unknown(&ty, &[])
            }
            Found::Unclear(cause) => self.unclear(view, cause, &ty),
            _ => self.unclear(view, None, &ty),
        }
    }
}
