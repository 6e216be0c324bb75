//! Bytes that leave the code which we can follow: to a socket, a queue, or a method that is not known.

use super::calls::Arguments;
use super::members::Place;
use super::streams::is_network;
use super::value::{Kind, PathEnd, Value, View};
use super::{Dispatch, Flow, Form, Machine, Node, Piece, Run, Term};
use crate::tools::import::names::Ty;

/// Methods with these names only look at bytes, or give a buffer back.
const HARMLESS: [&str; 25] = [
    "Free",
    "FreeHGlobal",
    "Equals",
    "GetHashCode",
    "ReferenceEquals",
    "Log",
    "LogWarning",
    "LogError",
    "LogFormat",
    "LogDebug",
    "LogInformation",
    "LogException",
    "WriteLine",
    "Print",
    "print",
    "Format",
    "Join",
    "Concat",
    "ToString",
    "Dispose",
    "Close",
    "Return",
    "Recycle",
    "SuppressFinalize",
    "GetType",
];

/// Methods with these names run a lambda any number of times.
const FOR_EACH_ITEM: [&str; 17] = [
    "from",
    "Select",
    "SelectMany",
    "ConvertAll",
    "ToDictionary",
    "ToLookup",
    "For",
    "ForEach",
    "ForAll",
    "Aggregate",
    "Zip",
    "All",
    "Any",
    "Count",
    "TakeWhile",
    "Times",
    "Repeat",
];

/// The name of the bytes that are sent after a message.
pub(crate) const UNUSED: &str = "unused";
/// How far objects are searched for the buffers in them.
const DEEPEST_BUFFER: usize = 4;

impl Machine<'_> {
    /// All the buffers in `value`. With `is_thorough`, also in objects that are no buffers themselves.
    pub(super) fn buffers_in(
        &mut self,
        value: &Value,
        is_thorough: bool,
        depth: usize,
    ) -> Vec<View> {
        let Some(term) = value.term().filter(|&term| term != Term::NULL && depth < DEEPEST_BUFFER)
        else {
            return value.view().into_iter().collect();
        };
        let (made, mut views) = (self.terms.made_as(term), Vec::new());
        for at in (1..=value.ty.arguments().len()).filter(|_| value.ty.is_tuple()) {
            let item = self.native_member(value, &format!("Item{at}").into());
            views.extend(self.buffers_in(&item, false, depth + 1));
        }
        let is_searched = is_thorough && made.is_some() && depth == 0;
        let stream = self.classes.get(&term).filter(|ty| is_network(ty)).cloned();
        for ty in self.program.ancestors(&made.or(stream).unwrap_or(value.ty.clone())) {
            for field in ty
                .fields()
                .into_iter()
                .filter(|field| field.getter.is_none() && !field.modifiers.is_static())
            {
                let has_bytes =
                    self.program.carries_bytes(&self.program.resolve(&field.ty, &field.scope));
                // A getter in its place could lead back here.
                if has_bytes
                    && (is_searched || self.program.is_carrier(&field.scope.class))
                    && matches!(self.overriding(Some(value), &field), Ok(Some(own)) if own.getter.is_none())
                {
                    let inner =
                        self.load(&Place::Field(Some(value.clone()), field)).unwrap_or_default();
                    views.extend(self.buffers_in(&inner, false, depth + 1));
                }
            }
        }
        // A network stream that is being written to is not being read.
        if let [sent, received] = views[..]
            && is_network(&self.runtime_type(value).map(|found| found.0).unwrap_or_default())
            && !self.is_blank(sent)
            && self.input.source != Some(received.buffer)
        {
            views.pop();
        }
        views
    }

    pub(super) fn spoil(&mut self, value: &Value, reason: &str) {
        for view in self
            .buffers_in(value, false, 0)
            .into_iter()
            .filter(|view| !self.input.data.contains(&view.buffer))
            .collect::<Vec<_>>()
        {
            let (fault, origin) = (self.fault(reason), self.origin(view).map(|origin| origin.0));
            // Other code may move a reader's cursor, or read more of the frame. A part of that is only a field.
            let is_the_frame = self.dispatches > 0
                && origin == self.input.source
                && self.origin(view).is_some_and(|origin| {
                    origin.1 == Term::ZERO
                        || self
                            .log(self.input.log)
                            .newest_first()
                            .any(|entry| entry.at == origin.1 && entry.piece.number().is_some())
                })
                && !self.terms.sources(self.len(view)).input;
            if (value.view().is_none() || is_the_frame)
                && origin.is_some()
                && self.input.source.is_none_or(|source| Some(source) == origin)
            {
                self.log_input(Term::ZERO, fault.clone());
            }
            self.put_fault(view, fault);
            if value.view().is_none() && origin.is_none() && !self.buffers[&view.buffer].is_unknown
            {
                let grown = self.new_term([]);
                self.resize(view, grown);
            }
        }
    }

    /// Whatever becomes of a message in this buffer, it is not what was written.
    pub(super) fn put_fault(&mut self, view: View, fault: Piece) {
        let is_news = !self.buffers[&view.buffer].is_unknown
            && !self.recorded.contains(&view.buffer)
            && self.origin(view).is_none()
            && !self.is_blank(view)
            && !self.written(view.buffer).iter().any(|piece| self.input.is_copied_by(piece));
        self.put(view, vec![fault]);
        if is_news || self.queue_of(view.buffer).is_some() && self.input.source.is_none() {
            self.record(self.written(view.buffer), Flow::Lost, view.buffer);
        }
    }

    /// For a statement that may do anything with whatever its method can reach.
    pub(super) fn spoil_all(&mut self, reason: &str) {
        let (this, words) = (self.frame().this.clone(), self.method().decl.clone());
        let locals: Vec<usize> =
            std::iter::successors(self.frame().locals.as_ref(), |local| local.outer.as_ref())
                .map(|local| local.cell)
                .collect();
        let mut values: Vec<Value> =
            locals.iter().map(|&cell| self.get(cell).clone()).chain(this).collect();
        for word in &words.mentions.words {
            let field = self
                .program
                .surrounding(&self.method().scope)
                .iter()
                .find_map(|ty| self.program.field(ty, word));
            let holder = self.frame().this.clone();
            let field = field.filter(|field| {
                self.program.carries_bytes(&self.program.resolve(&field.ty, &field.scope))
            });
            values.extend(field.and_then(|field| {
                self.load(&Place::Field(holder.filter(|_| !field.modifiers.is_static()), field))
                    .ok()
            }));
        }
        for value in values {
            if value.view().is_some_and(|view| self.origin(view).is_some()) {
                self.log_input(Term::ZERO, self.fault(reason));
            }
            self.spoil(&value, reason);
        }
        for cell in locals
            .into_iter()
            .filter(|&cell| self.get(cell).ty.size().is_some())
            .collect::<Vec<_>>()
        {
            let unknown = self.new_unknown(&self.get(cell).ty.clone(), &[]);
            self.set(cell, unknown);
        }
        self.outcome.doubt.get_or_insert(self.stack().site().fault(reason));
    }

    /// For a call whose code is not followed.
    pub(super) fn give_up(&mut self, values: &[Value], returns: &Ty, reason: &str) -> Value {
        values.iter().for_each(|value| self.spoil(value, reason));
        let result = self.new_unknown(returns, values);
        self.spoil(&result, reason);
        result
    }

    pub(super) fn call_unknown(
        &mut self,
        name: &str,
        receiver: Option<&Value>,
        callee: Option<&Value>,
        types: &[Ty],
        arguments: &mut Arguments,
    ) -> Run {
        let (doubt, all): (_, Vec<Value>) =
            (self.doubt.take(), receiver.into_iter().chain(&arguments.values).cloned().collect());
        let returns = match callee.map(|callee| &callee.kind) {
            Some(Kind::Function(function)) => {
                let mut each = function
                    .methods
                    .iter()
                    .map(|method| self.program.resolve(&method.returns, &method.scope));
                each.next().filter(|first| each.all(|other| other == *first))
            }
            _ => callee
                .filter(|callee| callee.ty.external_name() == "Func")
                .and_then(|callee| callee.ty.arguments().last().cloned()),
        };
        let returns = returns.or_else(|| super::results::result_of(name, receiver, types));
        let says_how_often = |value: &Value| {
            value.term().is_some_and(|term| {
                value.ty.item().is_some()
                    || value.ty.integer().is_some() && self.terms.sources(term).input
            })
        };
        let is_a_loop =
            FOR_EACH_ITEM.contains(&name) || arguments.values.iter().any(says_how_often);
        for value in &arguments.values {
            if let Kind::Function(function) = &value.kind
                && let Some(own) = &function.this
                && own.ty.class().is_some_and(|class| {
                    self.program.is_carrier(class) && !self.program.has_a_connection(class)
                })
                && !function.methods[0].name.is_empty()
                && self.frame().this.as_ref().is_none_or(|this| !this.is_same(own))
            {
                self.spoil(
                    own,
                    &format!(
                        "`{name}` gets a method of the buffer, and its code is not in the project"
                    ),
                );
            } else if is_a_loop {
                self.spoil_captured(
                    value,
                    &format!("`{name}` runs a lambda that has the buffer: use a loop"),
                );
            } else {
                self.run_if_it_has_bytes(value)?;
            }
        }
        let this = callee.and_then(|callee| {
            if let Kind::Function(function) = &callee.kind { function.this.clone() } else { None }
        });
        // A delegate may be a method of the buffer, of which no overload is known to fit.
        for own in this.iter().filter(|_| callee.is_some_and(|callee| callee.ty != Ty::Unknown)) {
            self.spoil(own, "this delegate is a method of the buffer, and it is not known which");
        }
        // Unity's `SendMessage("Name", value)` calls a method.
        let is_a_call = name.contains("Message")
            && matches!(&arguments.values[..], [first, ..] if !self.text_of(first).is_empty() && self.input.source.is_some());
        let is_send = !is_a_call
            && ["send", "broadcast"].iter().any(|word| name.to_ascii_lowercase().contains(word));
        let is_an_event = callee.is_some_and(|callee| callee.path.is_some())
            && self.input.source.is_none()
            && self.has_a_frame(&arguments.values);
        let result = match doubt {
            Some(reason) => self.give_up(
                &[all, this.into_iter().collect()].concat(),
                &returns.unwrap_or_default(),
                &reason,
            ),
            None if HARMLESS.contains(&name) || self.is_logging && name.starts_with("To") => {
                self.new_unknown(&returns.unwrap_or_default(), &all)
            }
            // A password's hash is a value like any other.
            None if ["ComputeHash", "HashData"].contains(&name)
                && arguments.values.first().and_then(Value::view).is_some_and(|view| {
                    matches!(self.written(view.buffer)[..], [Piece { form: Form::Text(..), .. }])
                }) =>
            {
                self.new_unknown(&Ty::bytes(), &[])
            }
            None if name == "SendAsync"
                && arguments
                    .values
                    .get(2)
                    .is_some_and(|ends| ends.ty == Ty::Bool && ends.term() == Some(Term::ZERO)) =>
            {
                self.note_hazard("this sends only a part of a message");
                self.give_up(&all, &Ty::Unknown, "this sends only a part of a message")
            }
            None if is_an_event && returns.as_ref().is_some_and(Ty::is_bytes) => self.give_up(
                &all,
                &Ty::bytes(),
                "a delegate makes other bytes from these, and it is not known which",
            ),
            None if (is_send || is_an_event) && self.hand_over(&arguments.values) => {
                // If the message is sent from here too, the subscriber was a part of its writer.
                if !is_send && self.has_a_writer(&arguments.values) {
                    arguments.values.iter().for_each(|value| {
                        self.spoil(value, "a delegate gets the buffer, and it is not known which")
                    });
                }
                self.new_unknown(&returns.unwrap_or_default(), &[])
            }
            None => {
                let callee =
                    if name.is_empty() { "a delegate".into() } else { format!("`{name}`") };
                // As in `Sent?.Invoke(this, count)`.
                let is_a_notice = name == "Invoke" && self.input.source.is_none();
                let is_done = |value: &Value| {
                    self.is_past_reading(value, &all)
                        || is_a_notice
                            && value
                                .ty
                                .class()
                                .is_some_and(|class| self.program.has_a_connection(class))
                };
                for value in all.iter().filter(|value| !is_done(value)).collect::<Vec<_>>() {
                    self.forget_items(value);
                    self.note_blob(value);
                    self.spoil(
                        value,
                        &format!("{callee} gets the buffer, and its code is not in the project"),
                    );
                }
                self.new_unknown(&returns.unwrap_or_default(), &all)
            }
        };
        for at in (0..arguments.values.len())
            .filter(|&at| arguments.is_by_reference(at))
            .collect::<Vec<_>>()
        {
            arguments.values[at] =
                self.new_unknown(&arguments.values[at].ty.clone(), std::slice::from_ref(&result));
        }
        Ok(result)
    }

    /// A message among `all` has been read by now, even if it keeps its reader or comes with its connection.
    pub(super) fn is_past_reading(&self, value: &Value, all: &[Value]) -> bool {
        let is_a_message =
            |value: &Value| value.ty.class().is_some_and(|class| self.program.is_message(class));
        self.input.source.is_some()
            && all.iter().any(is_a_message)
            && (is_a_message(value)
                || value.ty.class().is_some_and(|class| self.program.has_a_connection(class)))
    }

    /// Takes the first bytes among `values` as a frame. The integers after an array may say which part.
    pub(super) fn hand_over(&mut self, values: &[Value]) -> bool {
        let Some(at) = values
            .iter()
            .position(|value| value.view().is_some() || self.program.carries_bytes(&value.ty))
        else {
            return false;
        };
        let ints: Vec<Term> = values[at + 1..]
            .iter()
            .map_while(|value| value.term().filter(|_| matches!(value.ty, Ty::Int(_))))
            .collect();
        let ranges = [
            ints.first().zip(ints.get(1)).map(|(&at, &len)| (at, len)),
            ints.first().map(|&len| (Term::ZERO, len)),
        ];
        let part = values[at].view().and_then(|view| {
            let (start, pieces) =
                self.in_a_row(&self.log(self.buffers[&view.buffer].log).entries(), false)?;
            let written = (self.terms.minus(start, view.at), self.terms.size_of(&pieces));
            ranges.contains(&Some(written)).then(|| self.slice(view, written.0, Some(written.1)))
        });
        self.emit(
            &part.map_or(values[at].clone(), |part| Value::new(Kind::Bytes(part), Ty::bytes())),
            Flow::Handed,
        );
        true
    }

    /// `value` goes into something that outlives the run.
    pub(super) fn keep_for_later(&mut self, value: &Value) -> Run<()> {
        for view in self.buffers_in(value, true, 0) {
            self.outcome.keeps_input |=
                self.origin(view).is_some_and(|origin| Some(origin.0) == self.input.source);
        }
        self.emit(value, Flow::Handed);
        self.run_if_it_has_bytes(value)
    }

    /// Notes it if `pieces` are the frame that a handler has got, from its id to its end.
    pub(super) fn note_relay(&mut self, pieces: &[Piece], flow: Flow) {
        let [header @ .., rest @ Piece { form: Form::Copy { source, from, .. }, .. }] = pieces
        else {
            return;
        };
        let has_the_id = match self.entry.dispatch {
            Dispatch::Case { subject, .. } if self.dispatches > 0 => {
                match *self.terms.node(subject) {
                    Node::Read { at, .. } => {
                        let is_the_id = |last: &Piece| {
                            last.number().is_some_and(|id| id.0 == subject)
                                && self.terms.add(at, last.size) == *from
                        };
                        self.input.source == Some(*source)
                            && (header.last().is_some_and(is_the_id)
                                || self.terms.is_at_most(*from, at))
                    }
                    _ => false,
                }
            }
            // A library gives such a handler the whole message.
            Dispatch::Never => {
                header.is_empty()
                    && self.stack().is_plumbing
                    && matches!(flow, Flow::Sent { sender: Some(_), .. })
            }
            _ => false,
        };
        self.outcome.relays |= has_the_id
            && matches!(flow, Flow::Sent { .. } | Flow::Handed)
            && !self.terms.is_constant(rest.size);
    }

    /// Records what has been written to `value`, which is bytes or has them in it.
    pub(super) fn emit(&mut self, value: &Value, flow: Flow) {
        if let Some(view) =
            value.view().filter(|&view| self.is_blank(view) && flow != Flow::Returned)
        {
            let pieces = self.contents(view);
            self.note_relay(&pieces, flow);
        }
        let views = self.buffers_in(value, true, 0);
        let length = |view: &View| self.log(self.buffers[&view.buffer].log).newest_first().count();
        let Some(view) = views.iter().rev().copied().max_by_key(length).filter(|view| {
            length(view) > 0 || value.view().is_some() && self.queue_of(view.buffer).is_some()
        }) else {
            return;
        };
        let is_whole = value.view().is_some() || !self.program.carries_bytes(&value.ty);
        let mut pieces = if is_whole { self.contents(view) } else { self.written(view.buffer) };
        // An object may have the size of what was written beside a larger array.
        let size = self.terms.size_of(&pieces[..pieces.len().saturating_sub(1)]);
        let has_the_size = |(&(holder, _), &cell): (&(Term, _), &usize)| {
            Some(holder) == value.term() && self.get(cell).term() == Some(size)
        };
        let is_unused = |last: &Piece| {
            last.is_unused_room() || matches!(last.form, Form::Gap) && size != Term::ZERO
        };
        pieces.pop_if(|last| is_unused(last) && self.fields.iter().any(has_the_size));
        self.keep_unused_room(&mut pieces, view, flow);
        // A packet may leave room for a header that is filled in later.
        let start = self.terms.lowest_offset(&self.log(self.buffers[&view.buffer].log).entries());
        let room = start.filter(|&start| {
            !is_whole
                && flow == Flow::Handed
                && self.terms.as_int(start).is_some_and(|start| start > 0)
        });
        pieces.splice(..0, room.map(|room| self.piece(Form::Gap, room)));
        self.record(pieces, flow, view.buffer);
    }

    /// As in `peer.Send(writer.Data)`, a datagram may have all the unused room of a buffer whose size is not known.
    fn keep_unused_room(&self, pieces: &mut [Piece], view: View, flow: Flow) {
        let is_a_datagram = matches!(flow, Flow::Sent { is_udp: true, .. })
            || self.method().scope.class.full_name.starts_with("LiteNetLib.");
        let has_any_size = match *self.terms.node(self.len(view)) {
            Node::Length(of) => of == view.buffer,
            ref node => matches!(node, Node::Unknown(..)),
        };
        if let [Piece { form: Form::Number(..), .. }, .., last] = pieces
            && is_a_datagram
            && has_any_size
            && last.is_unused_room()
        {
            *last = last.beside(Form::Gap, self.terms.of(Node::Named("#unused".into())));
            last.about.path = PathEnd::named(None, UNUSED, &Ty::bytes());
        }
    }

    /// All that this run has written to a buffer.
    pub(super) fn written(&self, buffer: Term) -> Vec<Piece> {
        self.in_a_row(&self.log(self.buffers[&buffer].log).entries(), false)
            .map(|row| row.1)
            .unwrap_or_default()
    }
}
