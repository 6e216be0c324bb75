//! An event or a callback that gets input which has been read in part. Its subscribers read the rest.

use super::calls::Arguments;
use super::value::{Function, Kind, Value};
use super::{Machine, Node, Run, Term};
use crate::tools::import::syntax::TypeKind;

impl Machine<'_> {
    /// An event is a table with an entry for each subscriber.
    pub(super) fn note_subscriber(&mut self, event: &Value, subscriber: &Value) {
        let key = match &subscriber.kind {
            Kind::Function(function) => self.terms.size(function.methods[0].key()),
            Kind::Term(Term::NULL) => return,
            _ => self.int_of(subscriber),
        };
        self.tables.note_entry(event, &Value::int(key), subscriber, self.terms);
    }

    /// `None` if it is not known who gets the call, or if that does not matter.
    pub(super) fn raise(&mut self, event: &Value, arguments: &Arguments) -> Run<Option<Value>> {
        let views: Vec<_> =
            arguments.values.iter().flat_map(|value| self.buffers_in(value, true, 0)).collect();
        let has_input = views.into_iter().any(|view| {
            self.origin(view).is_some_and(|origin| Some(origin.0) == self.input.source)
        });
        let Some(field) =
            self.tables.field_of(event).filter(|_| has_input && !self.has_read_a_body())
        else {
            return Ok(None);
        };
        let (subscribers, mut readers) = (self.shared.table(&field), 0);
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
        let is_shared = |value: &Value| {
            value.ty.class().is_some_and(|class| class.kind == TypeKind::Class)
                && self.program.carries_bytes(&value.ty)
        };
        if readers > 1 && arguments.values.iter().any(is_shared) {
            self.log_input(Term::ZERO, self.fault("several subscribers of this event read from one reader, in an order that is not known"));
        }
        Ok((!called.is_empty()).then(|| self.new_unknown(&Default::default(), &[])))
    }

    /// The `this` of the run that subscribed is another object than the `this` of this run.
    fn with_own_object(&self, function: &Function) -> Function {
        let own = |this: &Value| {
            Value::of(self.terms.of(Node::Named(format!("a {}", this.ty).into())), this.ty.clone())
        };
        Function { this: function.this.as_ref().map(own), ..function.clone() }
    }
}
