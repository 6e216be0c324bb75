//! All turns of a loop at once. One turn is run on values that stand for any turn, and is then repeated in the log.

use super::loops::{MOST_OPEN_TURNS, Turns};
use super::piece::{Entry, Log, STALE};
use super::statements::{BREAK, RETURN};
use super::value::{Kind, Value, View};
use super::{Changes, Form, Machine, Node, Piece, Run, Stop, Term};
use crate::tools::import::names::Ty;
use std::collections::HashMap;

/// An integer that the loop changes.
struct Counter {
    cell: usize,
    before: Term,
    /// How far it has moved before any one turn.
    progress: Term,
    step: Term,
}

impl Machine<'_> {
    /// Runs the test and one turn, and undoes both. It also gives the margin of the next test.
    fn trial(
        &mut self,
        turns: &Turns<'_>,
        index: Term,
        start: Changes,
    ) -> Run<Option<(Changes, Option<Term>)>> {
        let (mark, facts) = (self.mark(), self.facts.len());
        self.apply(start);
        [RETURN, BREAK].into_iter().for_each(|exit| self.set_exit(exit, Term::ZERO));
        self.input.marks.expected = turns.item;
        let result = self.test_of(turns, index).and_then(|(goes_on, _)| {
            self.facts.push(goes_on);
            self.turn(turns, index)?;
            let after = self.mark();
            let next = self.test_of(turns, self.terms.add(index, Term::ONE));
            self.rewind(after);
            Ok(next?.1.filter(|_| turns.item.is_none()))
        });
        self.facts.truncate(facts);
        match result {
            Ok(next) => Ok(Some((self.rewind(mark), next))),
            Err(Stop::Thrown) => {
                if self.rewind(mark).contains_key(&self.input.log) {
                    self.log_input(
                        Term::ZERO,
                        self.fault("each turn of this loop ends in an exception"),
                    );
                }
                Ok(None)
            }
            Err(stop) => Err(stop),
        }
    }

    /// Does all remaining turns at once. If it `is_optional`, it does so only for bytes that it can repeat.
    pub(super) fn summarize(
        &mut self,
        turns: &Turns<'_>,
        done: usize,
        margin: Option<Term>,
        is_optional: bool,
    ) -> Run<bool> {
        let (terms, stack, traces) = (self.terms, self.stack(), self.outcome.traces.len());

        let is_a_list = turns.item.is_some()
            || margin.is_some_and(|margin| {
                terms.sources(margin).input
                    && !terms.sources(margin).state
                    && !terms.atoms(margin).iter().any(|atom| self.input.sizes.contains(atom))
            });
        let was_in_a_list = self.is_in_a_list;
        self.is_in_a_list |= is_a_list && self.entry.choice.is_some();
        let outer = self.input.before_the_list.len();
        if is_a_list {
            let read = self.log(self.input.log);
            self.input
                .before_the_list
                .extend(read.newest_first().filter_map(|entry| Some(entry.piece.number()?.0)));
        }
        let entries = self.tables.entries.len();
        let first = self.trial(turns, terms.size(done), Changes::new());
        // No class is known to be the first of the program's.
        if self.entry.listed_class.is_some() {
            self.tables.entries.truncate(entries);
        }
        self.input.before_the_list.truncate(outer);
        self.is_in_a_list = was_in_a_list;
        let Some((first, next)) = first? else {
            return Ok(!is_optional);
        };
        if self.sums_the_input(margin, &first) {
            self.input.summed_until = margin.map(|margin| terms.split(margin).1);
            let sums = first.iter().filter(|(_, value)| !value.is_log());
            let sums =
                sums.map(|(&cell, value)| (cell, self.new_unknown(&value.ty, &[]))).collect();
            self.apply(sums);
            return Ok(true);
        }
        // `while (got < size) got += Read(...)` ends after one turn, since our streams give all that is asked for.
        if next == Some(Term::ZERO) && margin != Some(Term::ONE) {
            self.apply(first);
            return Ok(true);
        } else if is_optional && !first.values().any(Value::is_log)
            || self.is_copying() && self.copied_byte(&first).is_none()
        {
            self.outcome.traces.truncate(traces);
            return Ok(false);
        }
        let sends =
            self.outcome.traces[traces..].iter().any(|trace| trace.flow != super::Flow::Lost);
        let is_sent = |cell: usize| {
            sends
                && self.recorded.iter().any(|buffer| {
                    self.buffers[buffer].is_unknown && self.buffers[buffer].log == cell
                })
        };
        let sent: Vec<usize> = first.keys().copied().filter(|&cell| is_sent(cell)).collect();
        let (traces, stride) = (
            self.outcome.traces.len(),
            margin.zip(next).map(|(margin, next)| terms.minus(margin, next)),
        );
        let counted = match (margin, stride.and_then(|stride| terms.as_int(stride))) {
            (Some(margin), Some(1)) => Some(margin),
            (Some(margin), Some(-1)) => Some(terms.minus(Term::ZERO, margin)),
            (Some(margin), Some(stride @ 2..)) => self.divide(margin, stride),
            _ => None,
        };
        let count = counted.unwrap_or_else(|| self.new_term(margin));
        let index = terms.of(Node::Index(
            count,
            self.indices
                .iter()
                .filter(|&&outer| matches!(*terms.node(outer), Node::Index(own, _) if own == count))
                .count(),
        ));
        self.indices.push(index);
        let any = self.any_turn(turns, index, &first);
        self.indices.pop();
        self.outcome.traces.truncate(traces);
        self.frame().caller = stack;
        let Some((counters, changes, next)) = any? else { return Ok(!is_optional) };

        let progress: Vec<Term> = counters
            .iter()
            .map(|counter| counter.progress)
            .filter(|&each| terms.as_int(each).is_none())
            .collect();
        let at_first: HashMap<Term, Term> =
            progress.iter().chain([&index]).map(|&each| (each, Term::ZERO)).collect();
        let mut at_next: HashMap<Term, Term> = counters
            .iter()
            .map(|each| (each.progress, terms.add(each.progress, each.step)))
            .collect();
        at_next.insert(index, terms.add(index, Term::ONE));
        // A loop that goes on until its cursor reaches an end takes the bytes up to there.
        let shrinks_by = next.zip(margin).map(|(next, margin)| {
            let step = terms.minus(terms.replace(next, &at_first), margin);
            terms.minus(Term::ZERO, step)
        });
        let total = |each: Term| match (counted, margin) {
            (None, Some(margin)) if Some(each) == shrinks_by => margin,
            _ => terms.total(each, index, count, &progress),
        };
        let exits = self.frame().exits;
        let leaves = exits
            .iter()
            .any(|exit| changes.get(exit).is_some_and(|value| value.term() != Some(Term::ZERO)));
        // A reader that gives up for a reason of its own does not change what was sent.
        let only_gives_up =
            exits.iter().filter_map(|exit| Some((*exit, changes.get(exit)?.term()?))).all(
                |(exit, test)| {
                    test == Term::ZERO || exit == exits[RETURN] && terms.sources(test).state
                },
            ) && changes.iter().all(|(&cell, value)| cell == self.input.log || !value.is_log());
        let leaves = leaves && !only_gives_up;
        let mut copy = None;
        let mut after = Changes::new();
        for (&cell, value) in &changes {
            let counter = counters.iter().find(|counter| counter.cell == cell && !leaves);
            let is_steady =
                |step: Term| !terms.sum(step).keys().flatten().any(|each| progress.contains(each));
            let value = match (&value.kind, counter.filter(|counter| is_steady(counter.step))) {
                // Each turn sends whole messages from a buffer that they share.
                (Kind::Log(_), _) if sent.contains(&cell) => continue,
                // Each turn passes the input on, such as to one of the players.
                (Kind::Log(log), _)
                    if cell == self.input.log
                        && !self.is_copying()
                        && self.has_the_same_bytes(log, &at_next) =>
                {
                    continue;
                }
                (Kind::Log(_), _) if self.is_copying() => {
                    let moves_by_one = |view: &View| {
                        terms.distance(terms.replace(view.at, &at_next), view.at) == Some(1)
                    };
                    let Some((views, path)) = self.copied_byte(&changes).filter(|found| {
                        counted.is_some() && !leaves && found.0.iter().all(moves_by_one)
                    }) else {
                        return Ok(false);
                    };
                    copy = Some((
                        views.map(|view| View {
                            at: terms.replace(view.at, &at_first),
                            len: counted,
                            ..view
                        }),
                        path,
                    ));
                    continue;
                }
                (Kind::Log(log), _) => {
                    let added = log.since(&self.log(cell));
                    let row = added
                        .as_ref()
                        .and_then(|added| self.in_a_row(added, cell == self.input.log));
                    // Each turn encodes its string in the same array, and so may the code after the loop.
                    let is_scratch = cell != self.input.log
                        && added
                            .is_some_and(|added| added.iter().all(|entry| entry.at == Term::ZERO));
                    let repeated = row.and_then(|(at, mut items)| {
                        // A handler looks for its object in a list, and reads when it has found that.
                        if matches!(&items[..], [Piece { form: Form::Guarded(..), .. }])
                            && !terms.sources(count).input
                        {
                            return Some((terms.replace(at, &at_first), items.remove(0)));
                        }
                        let step = terms.minus(terms.replace(at, &at_next), at);
                        let unused = terms
                            .distance(step, terms.size_of(&items))
                            .filter(|&unused| unused >= 0)?;
                        items
                            .extend((unused > 0).then(|| self.piece(Form::Gap, terms.int(unused))));
                        let is_known = !leaves
                            && (counted.is_some()
                                || turns.item.is_some()
                                || Some(step) == shrinks_by);
                        is_known.then(|| {
                            (
                                terms.replace(at, &at_first),
                                self.piece(Form::Repeat { index, count, items }, total(step)),
                            )
                        })
                    });
                    let inner_fault =
                        log.newest_first().map(|entry| &entry.piece).find(|piece| piece.is_fault());
                    let (at, piece) = match (inner_fault, repeated) {
                        (None, Some(repeated)) => repeated,
                        _ if is_optional => return Ok(false),
                        (Some(fault), _) => (Term::ZERO, fault.clone()),
                        _ if done >= MOST_OPEN_TURNS => (
                            Term::ZERO,
                            self.fault(&format!("this loop has not ended after {done} turns")),
                        ),
                        _ if leaves => (
                            Term::ZERO,
                            self.fault(
                                "this loop can end early, so its number of turns is not known",
                            ),
                        ),
                        _ => (
                            if is_scratch { STALE } else { Term::ZERO },
                            self.fault(
                                "this loop is not one over a count, with each turn after the last",
                            ),
                        ),
                    };
                    Value::new(Kind::Log(self.log(cell).with(at, piece)), Ty::Unknown)
                }
                (_, Some(counter)) => {
                    value.derived(terms.add(counter.before, total(counter.step)), value.ty.clone())
                }
                _ => self.after_any_turns(cell, value),
            };
            after.insert(cell, value);
        }
        if let Some(([source, target], path)) = copy {
            self.copy(&Value { path, ..Value::default() }, source, target);
        }
        self.apply(after);
        Ok(true)
    }

    /// Whether all that `log` has more than the input's are copies, which the next turn takes from the same place.
    fn has_the_same_bytes(&self, log: &Log, at_next: &HashMap<Term, Term>) -> bool {
        let is_a_copy = |piece: &&Piece| piece.is_copy() || piece.walk().len() > 1;
        let is_the_same = |entry: &Entry| {
            self.terms.replace(entry.at, at_next) == entry.at
                && entry.piece.walk().iter().all(is_a_copy)
        };
        log.since(&self.log(self.input.log)).is_some_and(|added| added.iter().all(is_the_same))
    }

    /// Whether a loop goes over all bytes of the input, and keeps only numbers, as for a checksum. `first` is its first turn.
    fn sums_the_input(&self, margin: Option<Term>, first: &Changes) -> bool {
        let Some(Kind::Log(log)) = first.get(&self.input.log).map(|value| &value.kind) else {
            return false;
        };
        let read = log.since(&self.log(self.input.log)).unwrap_or_default();
        let is_the_first_byte = |entry: &Entry| {
            entry.at == Term::ZERO
                && entry
                    .piece
                    .walk()
                    .iter()
                    .all(|piece| piece.number().is_none() || piece.size == Term::ONE)
        };
        let is_a_sum = |value: &Value| {
            value.ty.integer().is_some()
                && value.term().is_some_and(|term| self.terms.sources(term).input)
        };
        margin
            .zip(self.input.source)
            .is_some_and(|(margin, source)| self.mentions_length(margin, source))
            && read.iter().all(is_the_first_byte)
            && first.values().any(is_a_sum)
            && first
                .iter()
                .all(|(&cell, value)| cell == self.input.log || value.ty.integer().is_some())
    }

    /// Runs a turn in which all that the `first` one changed is not known.
    #[allow(clippy::type_complexity, reason = "it has one caller")]
    fn any_turn(
        &mut self,
        turns: &Turns<'_>,
        index: Term,
        first: &Changes,
    ) -> Run<Option<(Vec<Counter>, Changes, Option<Term>)>> {
        let (terms, exits) = (self.terms, self.frame().exits);
        let mut irregular: Vec<usize> = Vec::new();
        loop {
            let (mut counters, mut start, mut shared) =
                (Vec::new(), Changes::new(), HashMap::new());
            for (&cell, value) in
                first.iter().filter(|(cell, value)| !exits.contains(cell) && !value.is_log())
            {
                let old = self.get(cell).clone();
                let (Some(before), Some(after), Some(_)) =
                    (old.term(), value.term(), old.ty.integer())
                else {
                    start.insert(cell, self.after_any_turns(cell, value));
                    continue;
                };
                let step = terms.minus(after, before);
                let progress = match terms.as_int(step) {
                    Some(_) if !irregular.contains(&cell) => terms.times(step, index),
                    // A position and a length that move together must still be equal.
                    _ => *shared.entry(step).or_insert_with(|| self.new_term([])),
                };
                start.insert(cell, old.derived(terms.add(before, progress), old.ty.clone()));
                counters.push(Counter { cell, before, progress, step });
            }
            let Some((changes, next)) = self.trial(turns, index, start)? else { return Ok(None) };
            let count = irregular.len();
            for counter in &mut counters {
                let after =
                    changes.get(&counter.cell).and_then(Value::term).unwrap_or(counter.before);
                let step = terms.minus(after, terms.add(counter.before, counter.progress));
                if step != counter.step && counter.progress == terms.times(counter.step, index) {
                    irregular.push(counter.cell);
                }
                counter.step = step;
            }
            if irregular.len() == count {
                let by_index = |counter: &mut Counter| counter.progress = Term::ZERO;
                counters
                    .iter_mut()
                    .filter(|counter| counter.progress == terms.times(counter.step, index))
                    .for_each(by_index);
                return Ok(Some((counters, changes, next)));
            }
        }
    }

    /// What `cell` holds after some turns, one of which gave it `value`.
    fn after_any_turns(&mut self, cell: usize, value: &Value) -> Value {
        let test = self.new_test(value);
        match value.kind {
            Kind::Bytes(new) => {
                let merged = self.merge(test, value.clone(), self.get(cell).clone());
                // The old array stands for each larger one that a turn puts in its place.
                if let Some(old) = merged
                    .view()
                    .filter(|old| self.buffers[&new.buffer].grown_from == Some(old.buffer))
                {
                    let len = self.new_term([]);
                    self.resize(old, len);
                }
                merged
            }
            _ => Value {
                path: value.path.clone(),
                ..self.new_unknown(&value.ty, std::slice::from_ref(value))
            },
        }
    }
}
