//! An object inside a message that may be of several classes, such as a command in a list of commands, and a
//! connection that may be of several kinds.

use super::branches::Side;
use super::{Machine, Node, Run, Term, Value};
use crate::tools::import::names::{Class, Ty};
use std::rc::Rc;

/// With more classes, a tag that tells them apart is not found.
const MOST_CLASSES: usize = 10;

impl<'a> Machine<'a> {
    /// Runs `each` as one branch for each class, unless the class of `object` is known or it is a whole message.
    pub(super) fn for_each_class(
        &mut self,
        object: &Value,
        is_given_a_frame: bool,
        each: Side<'_, 'a>,
    ) -> Run<Option<Value>> {
        let (Some(term), (Ty::Class(class, _), false)) =
            (object.term(), self.runtime_type(object)?)
        else {
            return Ok(None);
        };
        let is_an_item =
            !self.indices.is_empty() || matches!(*self.terms.node(term), Node::Item(..));
        let is_a_part = is_an_item
            || self.entry.choice.is_some() && matches!(*self.terms.node(term), Node::Member(..));
        if !(is_a_part || is_given_a_frame)
            || !class.is_abstract()
            || class.is_known()
            || self.input.source.is_some()
            || self.is_all_blank()
            || self.supposed.iter().any(|(_, outer)| self.program.inherits(outer, &class))
        {
            return Ok(None);
        }
        let heirs = self.program.heirs(&class);
        let are_messages = is_a_part && heirs.iter().all(|heir| self.program.is_message(heir));
        let are_transports = is_given_a_frame
            && self.supposed.is_empty()
            && heirs.iter().any(|heir| self.program.has_a_connection(heir));
        ((2..=MOST_CLASSES).contains(&heirs.len()) && (are_messages || are_transports))
            .then(|| self.one_of(term, &heirs, each))
            .transpose()
    }

    /// In `T Read<T>() => (T)ReadObject()`, the object that is made from a name can only be a `T`.
    pub(super) fn awaited_class(&self) -> Option<Ty> {
        let stack = self.stack();
        let method =
            &stack.all().take(2).find(|caller| !caller.method.type_parameters.is_empty())?.method;
        let ty = self.program.resolve(&method.returns, &method.scope);
        ty.class()
            .is_some_and(|class| {
                self.program.is_message(class) && self.program.heirs(class).is_empty()
            })
            .then_some(ty)
    }

    /// Whether one of them has bytes that this run has written.
    pub(super) fn has_a_frame(&mut self, values: &[Value]) -> bool {
        values.iter().any(|value| {
            self.buffers_in(value, false, 0).into_iter().any(|view| !self.is_blank(view))
        })
    }

    fn one_of(&mut self, object: Term, classes: &[Rc<Class>], each: Side<'_, 'a>) -> Run {
        let each = std::cell::RefCell::new(each);
        let mut as_first = |this: &mut Self| {
            this.supposed.push((object, classes[0].ty()));
            let result = each.borrow_mut()(this);
            this.supposed.pop();
            result
        };
        if classes.len() == 1 {
            return as_first(self);
        }
        let is_first = self.terms.is_zero(
            self.terms.of(Node::Member(object, format!("is {}", classes[0].full_name).into())),
        );
        self.fork(is_first, &mut as_first, &mut |this| {
            this.one_of(object, &classes[1..], *each.borrow_mut())
        })
    }
}
