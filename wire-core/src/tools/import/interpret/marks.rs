//! A reader's loop that ends at a mark, such as the zero after a string.
//!
//! Its turns are summed up as if no number were the mark. Then one more turn reads the mark. So the log has the items and
//! a constant after them, as that of a writer has.

use super::branches::LEAST_LIMIT;
use super::loops::Turns;
use super::piece::{Entry, Log};
use super::statements::BREAK;
use super::value::{Value, View};
use super::{Form, Machine, Node, Piece, Run, Stop, Term};
use crate::tools::import::names::Ty;
use crate::tools::import::syntax::{Expr, LoopHead};

/// What is known of a number before it is read.
#[derive(Clone, Copy)]
pub(super) enum Expected {
    Is(i128),
    IsNot(i128),
}

#[derive(Default)]
pub(super) struct Marks {
    /// For the next read.
    pub(super) expected: Option<Expected>,
    /// The tests that are true because a number is not the mark.
    pub(super) facts: Vec<Term>,
    /// The number of turns of each loop over bytes, with the offset of its first byte.
    strings: Vec<(Term, Term)>,
}

impl Machine<'_> {
    /// Runs the whole loop, if each turn starts by reading a number that says whether the loop goes on.
    pub(super) fn repeat_until_a_mark(&mut self, turns: &Turns<'_>) -> Run<bool> {
        let is_in_a_message = self.dispatches > 0
            || self.entry.choice.is_some()
            || self.stack().all().any(|caller| self.program.gives_a_value(&caller.method));
        if !is_in_a_message
            || turns.of.has_shift
            || self.probe.is_some()
            || self.is_copying()
            || !self.program.touches_bytes(self.method())
        {
            return Ok(false);
        }
        let LoopHead::While { test, tests_first: true, .. } = &turns.of.head else {
            return Ok(false);
        };
        let first = if let Expr::Binary(first, "&&", _) = test { first } else { test };
        let is_no_end = |this: &mut Self| {
            let goes_on = this.test(first)?;
            let limit = match first {
                Expr::Binary(_, "<" | "<=", limit) if !std::ptr::eq(first, test) => {
                    this.eval(limit)?.term()
                }
                _ => None,
            };
            Ok(this.mentions_a_size(goes_on)
                || limit.and_then(|limit| this.terms.as_int(limit)) >= Some(LEAST_LIMIT))
        };
        let skips_a_test = self.aside(is_no_end)? == Some(true);
        let turns = Turns { of: turns.of, source: None, skips_a_test, item: None };
        let Some((item, mark)) = self.aside(|this| this.find_mark(&turns))?.flatten() else {
            return Ok(false);
        };
        let turns = Turns { item: Some(item), ..turns };
        self.summarize(&turns, 0, None, false)?;
        if let Some(entry) = self.log(self.input.log).newest_first().next()
            && let Form::Repeat { count, .. } = entry.piece.form
        {
            self.input.marks.strings.push((count, entry.at));
        }
        self.input.marks.expected = Some(Expected::Is(mark));
        if self.test_of(&turns, Term::ZERO)?.0 != Term::ZERO {
            self.turn(&turns, Term::ZERO)?;
            // As in `i < r.ReadByte()`, where 0 ends the loop only in its first turn.
            if self.has_left() != Term::ONE {
                self.log_input(
                    Term::ZERO,
                    self.fault("the number that ends this loop is not the same in each turn"),
                );
            }
        }
        self.input.marks.expected = None;
        self.set_exit(BREAK, Term::ZERO);
        Ok(true)
    }

    fn mentions_a_size(&self, test: Term) -> bool {
        self.is_about_size(test)
            || self.terms.contains(
                test,
                false,
                |_, node| matches!(node, Node::Length(of) if self.buffers.contains_key(of)),
            )
    }

    /// Runs code only to see what it gives.
    fn aside<T>(&mut self, run: impl FnOnce(&mut Self) -> Run<T>) -> Run<Option<T>> {
        let (mark, traces, stack, locals) =
            (self.mark(), self.outcome.traces.len(), self.stack(), self.frame().locals.clone());
        let (before, reading) = ((self.input.source, self.dispatches), self.outcome.reading());
        // In a loop with a counter, no test is one of the id.
        self.indices.push(Term::ZERO);
        let result = run(self);
        self.indices.pop();
        self.rewind(mark);
        self.outcome.traces.truncate(traces);
        (self.input.source, self.dispatches) = before;
        self.outcome.go_back_to(reading);
        (self.frame().caller, self.frame().locals) = (stack, locals);
        match result {
            Err(Stop::Thrown | Stop::Done) => Ok(None),
            result => result.map(Some),
        }
    }

    /// What the first number of each item is, and the mark.
    fn find_mark(&mut self, turns: &Turns<'_>) -> Run<Option<(Expected, i128)>> {
        let (terms, before) = (self.terms, self.log(self.input.log));
        let (goes_on, margin) = self.test_of(turns, Term::ZERO)?;
        let mut ends = terms.not(goes_on);
        if goes_on == Term::ONE && margin.is_none() {
            self.turn(turns, Term::ZERO)?;
            let [returns, breaks, _] = self.frame().exits.map(|cell| self.number_in(cell));
            ends = terms.or(returns, breaks);
        }
        let read = self.log(self.input.log).since(&before).unwrap_or_default();
        let (number, has_room): (Term, &dyn Fn(i128) -> bool) =
            match read.iter().map(|entry| &entry.piece).find(|piece| !piece.is_copy()) {
                Some(&Piece { form: Form::Number(number, int), ref about, .. })
                    if int.fixed_size().is_some() && !matches!(about.ty, Ty::Float(_)) =>
                {
                    (number, &move |mark| int.ty.has(mark))
                }
                Some(&Piece { form: Form::Text(char, _), ref about, .. })
                    if about.ty == Ty::Char =>
                {
                    (char, &|mark| mark == 0)
                }
                _ => return Ok(None),
            };
        let is = |value: i128| terms.is_zero(terms.minus(number, terms.int(value)));
        if ends == terms.not(is(1)) || terms.as_test(number).is_some() && ends == is(0) {
            return Ok(Some((Expected::Is(1), 0)));
        }
        let mark = match *terms.node(ends) {
            Node::IsZero(difference) => terms.distance(number, difference),
            _ => None,
        };
        Ok(mark.filter(|&mark| has_room(mark)).map(|mark| (Expected::IsNot(mark), mark)))
    }

    /// The number `read`, or the constant that it is known to be. In a part with its own size, a mark is only padding.
    pub(super) fn as_expected(&mut self, read: Term, view: View, own_size: usize) -> Term {
        let size = self.len(View { at: Term::ZERO, len: None, ..view });
        let is_a_part = self.terms.as_int(size) > Some(own_size as i128)
            || self.terms.sources(size).input && !self.is_about_size(size);
        match self.input.marks.expected.take().filter(|_| !is_a_part) {
            Some(Expected::Is(value)) => return self.terms.int(value),
            Some(Expected::IsNot(mark)) => {
                let is_the_mark = self.terms.is_zero(self.terms.minus(read, self.terms.int(mark)));
                self.input.marks.facts.push(self.terms.not(is_the_mark));
            }
            None => {}
        }
        read
    }

    /// A string that a method has put together from the items of its loop stands for them, and so gives them its name.
    pub(super) fn as_collected(&self, result: Value, before: &Log) -> Value {
        let read = (result.ty == Ty::String)
            .then(|| self.log(self.input.log).since(before))
            .flatten()
            .unwrap_or_default();
        match &read[..] {
            [Entry { piece: Piece { form: Form::Repeat { count, items, .. }, .. }, .. }, _]
                if self.start_of_a_string(*count).is_some() =>
            {
                match items[..] {
                    [Piece { form: Form::Number(item, _) | Form::Text(item, _), .. }] => {
                        Value::of(item, Ty::String)
                    }
                    _ => result,
                }
            }
            _ => result,
        }
    }

    /// Where `size` bytes start in the input, if they are those that a loop has collected up to its mark.
    pub(super) fn start_of_a_string(&self, size: Term) -> Option<(Term, Term)> {
        let (_, at) = self.input.marks.strings.iter().find(|each| each.0 == size)?;
        Some((self.input.source?, *at))
    }
}
