//! An event or a callback that gets a message which has been read or written in part. Its subscribers may do the rest.

use super::calls::Arguments;
use super::value::{Function, Kind, Value};
use super::{Label, Machine, Node, Run, Term};
use crate::tools::import::syntax::TypeKind;

impl Machine<'_> {
    /// An event is a table with an entry for each subscriber.
    pub(super) fn note_subscriber(&mut self, event: &Value, subscriber: &Value) {
        let key = match &subscriber.kind {
            Kind::Function(function) => self.terms.size(function.methods[0].key()),
            Kind::Term(Term::NULL) => return,
            _ => self.int_of(subscriber),
        };
        self.tables.note_entry(event, &Value::int(key), subscriber);
    }

    /// `None` if it is not known who gets the call, or if that does not matter.
    pub(super) fn raise(&mut self, event: &Value, arguments: &Arguments) -> Run<Option<Value>> {
        let holders: Vec<&Value> =
            arguments.values.iter().filter(|value| self.holds_input(value)).collect();
        let has_bytes = holders.iter().any(|holder| holder.view().is_some());
        // Bytes of a body are a field, whatever becomes of them.
        let matters = !(holders.is_empty() || has_bytes && self.has_read_a_body())
            || self.has_a_writer(&arguments.values)
            || self.input.source.is_none()
                && arguments.values.iter().any(|value| self.is_an_id(value));
        let Some(field) = self.tables.field_of(event).filter(|_| matters) else { return Ok(None) };
        let (subscribers, mut readers) = (self.shared.table(&field), 0);
        // The first value of a field is not among them.
        let has_its_own =
            field.initializer.as_ref().is_some_and(|first| !first.mentions.calls.is_empty());
        if has_its_own && self.has_a_writer(&arguments.values) {
            return Ok(None);
        }
        let mut called = Vec::new();
        for (_, subscriber) in subscribers.values() {
            if let Kind::Function(function) = &subscriber.kind {
                called.push(function.clone());
            }
        }
        // The keys are addresses, which differ from one import to the next.
        called.sort_by_cached_key(|function| {
            (function.methods[0].scope.file.text.name.clone(), function.methods[0].line)
        });
        for function in &called {
            let before = self.log(self.input.log);
            let subscriber =
                Value::new(Kind::Function(self.with_own_object(function).into()), event.ty.clone());
            if self.call_value(&subscriber, &mut Arguments::of(&arguments.values), true)?.is_none()
            {
                return Ok(None);
            }
            readers +=
                usize::from(self.has_read_a_body() && !self.log(self.input.log).is_same(&before));
        }
        let is_shared =
            |holder: &&Value| holder.ty.class().is_some_and(|class| class.kind == TypeKind::Class);
        if readers > 1 && !has_bytes && holders.iter().any(is_shared) {
            self.log_input(Term::ZERO, self.fault("several subscribers of this event read from one reader, in an order that is not known"));
        }
        Ok((!called.is_empty()).then(|| self.new_unknown(&Default::default(), &[])))
    }

    /// Whether it is a member of an enum that some message starts with.
    fn is_an_id(&self, value: &Value) -> bool {
        value
            .label
            .as_ref()
            .and_then(Label::in_enum)
            .is_some_and(|owner| self.shared.id_enums.borrow().contains(&owner.id))
    }

    /// Whether one of them is a buffer that more can be written to.
    pub(super) fn has_a_writer(&mut self, values: &[Value]) -> bool {
        let objects: Vec<Value> =
            values.iter().filter(|value| value.view().is_none()).cloned().collect();
        self.input.source.is_none() && self.has_a_frame(&objects)
    }

    fn holds_input(&mut self, value: &Value) -> bool {
        let views = self.buffers_in(value, true, 0);
        views.into_iter().any(|view| self.input_offset(view).is_some())
    }

    /// The `this` of the run that subscribed is not the `this` of this run, unless a class listens to itself.
    fn with_own_object(&self, function: &Function) -> Function {
        let own = |this: &Value| {
            let raiser = self
                .frames
                .last()
                .and_then(|frame| frame.this.clone())
                .filter(|_| self.method().scope.class == function.methods[0].scope.class);
            raiser.unwrap_or_else(|| {
                Value::of(
                    self.terms.of(Node::Named(format!("a {}", this.ty).into())),
                    this.ty.clone(),
                )
            })
        };
        Function { this: function.this.as_ref().map(own), ..function.clone() }
    }
}
