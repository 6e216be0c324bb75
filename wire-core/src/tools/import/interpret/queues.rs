//! A collection of buffers that outlives the run. `survey` joins the code that fills it with the code that empties it.

use super::value::Value;
use super::{Flow, Form, Label, Machine, Node, Queue, Queued, Run, Term, Trace};
use crate::tools::import::names::Ty;
use crate::tools::import::syntax::Name;

impl Machine<'_> {
    pub(super) fn as_queue(&self, collection: &Value) -> Option<Queue> {
        let Node::Member(_, name) = &*self.terms.node(collection.term()?) else { return None };
        // Most maps have connections, whose buffers are no messages.
        let is_a_packet = |ty: &Ty| {
            ty.is_bytes()
                || ty.class().is_some_and(|class| {
                    !class.is_known() && !self.program.leads_to_a_socket(class)
                })
        };
        let item = match collection.ty.arguments() {
            [_, value] if collection.ty.is_map() => Some(value.clone()).filter(is_a_packet),
            _ => collection.ty.item(),
        };
        let item = item.filter(|item| self.program.holds_bytes(item))?;
        Some(Queue {
            field: name.clone(),
            has_plain_bytes: self.program.carries_bytes(&item)
                && item.class().is_none_or(|class| {
                    !self.program.is_message(class) && !self.program.has_a_connection(class)
                }),
            item,
        })
    }

    pub(super) fn enqueue(&mut self, collection: &Value, item: &Value) -> Run<()> {
        let first = self.outcome.traces.len();
        self.keep_for_later(item)?;
        let Some(queue) = self.as_queue(collection) else { return Ok(()) };
        if self.input.source.is_none() && self.stack().is_plumbing {
            // The code at a socket may cut off a frame's start without a look at it.
            self.note_blob(item);
        }
        if self.outcome.queued_input.is_none() {
            self.note_queued_input(queue.clone(), item);
        }
        let beside = self.constants_in(item)?;
        // A message with no body is only the id beside its buffer.
        let is_blank = self
            .buffers_in(item, true, 0)
            .into_iter()
            .all(|view| self.is_blank(view) && !self.buffers[&view.buffer].is_unknown);
        if is_blank && !beside.is_empty() {
            self.outcome
                .traces
                .push(Trace::new(vec![self.piece(Form::Gap, Term::ZERO)], Flow::Handed));
        }
        for trace in self.outcome.traces.iter_mut().skip(first) {
            (trace.queue, trace.beside) = (Some(queue.clone()), beside.clone());
        }
        Ok(())
    }

    fn constants_in(&mut self, object: &Value) -> Run<Vec<(Name, Term, Option<Label>)>> {
        let made = object.term().and_then(|term| self.terms.made_as(term));
        let mut constants = Vec::new();
        for field in
            made.iter().flat_map(|ty| self.program.ancestors(ty)).flat_map(|ty| ty.fields())
        {
            if self.program.resolve(&field.ty, &field.scope).integer().is_some()
                && field.getter.is_none()
                && !field.modifiers.is_static()
                && !self.program.is_cursor(&field)
            {
                let value = self.load_field(Some(object), &field)?;
                let known = self.terms.evaluate(self.int_of(&value), &|term, _| {
                    self.outcome.known.get(&term).copied()
                });
                constants.extend(
                    known.map(|known| (field.name.clone(), self.terms.int(known), value.label)),
                );
            }
        }
        Ok(constants)
    }

    fn note_queued_input(&mut self, queue: Queue, item: &Value) {
        let views = self.buffers_in(item, true, 0);
        let found =
            views.into_iter().find_map(|view| Some((self.input_offset(view)?, self.len(view))));
        self.outcome.queued_input = found.map(|(at, size)| Queued { queue, at, size });
    }

    pub(super) fn note_emptied(&mut self, collection: &Value) {
        let queue = self.as_queue(collection).filter(|queue| !self.outcome.emptied.contains(queue));
        self.outcome.emptied.extend(queue);
    }

    /// Any item. Its term tells which queue it is from.
    pub(super) fn take_item(&mut self, collection: &Value, ty: &Ty) -> Value {
        let (mut term, queue) = (self.new_term([]), self.as_queue(collection));
        if let Some(own) = collection.term().filter(|_| queue.is_some()) {
            term = self.terms.of(Node::Unknown(0, vec![term, own]));
        }
        self.note_emptied(collection);
        self.unknown(term, ty, None)
    }

    /// The queue that the run has taken it from.
    pub(super) fn queue_of(&self, buffer: Term) -> Option<&Queue> {
        let is_in = |queue: &&Queue| self.terms.contains(buffer, false, |_, node| queue.is(node));
        self.outcome.emptied.iter().find(is_in)
    }
}
