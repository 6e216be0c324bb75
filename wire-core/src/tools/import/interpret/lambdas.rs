//! A lambda that is given to code which we cannot follow. It runs at some later time, or many times.

use super::calls::Arguments;
use super::value::{Kind, Value};
use super::{Interpreter, Machine, Run, Stop};
use crate::tools::import::names::Member;
use crate::tools::import::syntax::Method;

impl Interpreter<'_> {
    pub(crate) fn calls_a_sender(&self, method: &Method) -> bool {
        let senders = self.senders.borrow();
        method.mentions.words.iter().any(|word| senders.contains(&**word))
    }
}

impl Machine<'_> {
    /// A lambda that sends may be kept for a button or a timer, and so be called by no code that we see.
    pub(super) fn note_callback(&mut self, lambda: &Value, method: &Method) {
        // Code with bytes is run before the senders are known.
        let sends_bytes = || {
            method.mentions("byte")
                && method.mentions.words.iter().any(|word| word.starts_with("Send"))
        };
        if !self.method().scope.class.is_in_library()
            && self.dispatches == 0
            && self.probe.is_none()
            && (self.shared.calls_a_sender(method) || sends_bytes())
        {
            self.callbacks.push((self.frames.len(), lambda.clone()));
        }
    }

    /// Runs those of the current method. Only what they send is kept.
    pub(super) fn run_callbacks(&mut self) -> Run<()> {
        let depth = self.frames.len();
        let own: Vec<_> = self.callbacks.extract_if(.., |each| each.0 >= depth).collect();
        for (_, lambda) in own {
            let Kind::Function(function) = &lambda.kind else { continue };
            let (mark, before) = (self.mark(), self.outcome.reading());
            let (source, was_in_a_list) =
                (self.input.source, std::mem::replace(&mut self.is_in_a_list, true));
            self.outcome.is_subject_sent = true;
            let result = self.run_with_anything(&lambda, &function.methods[0]);
            self.rewind(mark);
            self.outcome.go_back_to(before);
            (self.input.source, self.is_in_a_list) = (source, was_in_a_list);
            if !matches!(result, Err(Stop::Thrown)) {
                result?;
            }
        }
        Ok(())
    }

    /// For a lambda that runs some unknown number of times.
    pub(super) fn spoil_captured(&mut self, value: &Value, reason: &str) {
        let Kind::Function(function) = &value.kind else { return };
        let is_used = |name: &str| function.methods.iter().any(|method| method.mentions(name));
        let locals = std::iter::successors(function.locals.as_ref(), |local| local.outer.as_ref());
        let has_bytes = locals
            .filter(|local| is_used(&local.name))
            .any(|local| self.program.carries_bytes(&local.ty))
            || function.this.as_ref().is_some_and(|this| self.program.carries_bytes(&this.ty))
            || function.methods.iter().any(|method| self.program.touches_bytes(method))
                && !is_used("byte");
        if has_bytes {
            self.spoil_all(reason);
        }
    }

    /// A lambda that waits in a queue reads its bytes some time, so it may as well do so now.
    pub(super) fn run_if_it_has_bytes(&mut self, value: &Value) -> Run<()> {
        let Kind::Function(function) = &value.kind else { return Ok(()) };
        let [method] = &function.methods[..] else { return Ok(()) };
        let mut captured =
            std::iter::successors(function.locals.as_ref(), |local| local.outer.as_ref());
        let has_bytes = captured
            .any(|local| method.mentions(&local.name) && self.program.carries_bytes(&local.ty));
        if method.name.is_empty()
            && (has_bytes || self.dispatches == 0 && self.program.touches_bytes(method))
        {
            let before = self.log(self.input.log);
            self.run_with_anything(value, method)?;
            self.doubt_the_offset(&before);
        }
        Ok(())
    }

    fn run_with_anything(&mut self, lambda: &Value, method: &Member<Method>) -> Run<()> {
        let types =
            method.parameters.iter().map(|each| self.program.resolve(&each.ty, &method.scope));
        let values: Vec<Value> = types.map(|ty| self.new_unknown(&ty, &[])).collect();
        self.call_value(lambda, &mut Arguments::of(&values), true).map(drop)
    }
}
