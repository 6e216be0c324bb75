//! Runs both sides of a test, and merges what they did.

use super::piece::{Chain, Entry, Guard, Log};
use super::value::{Kind, Value, View};
use super::{Changes, Form, Label, Machine, Node, Piece, Run, Stop, Term};
use crate::tools::import::names::Ty;
use std::collections::HashSet;

/// A size that is compared with this much or more is checked against a limit.
pub(super) const LEAST_LIMIT: i128 = 200;

pub(super) type Side<'s, 'a> = &'s mut dyn FnMut(&mut Machine<'a>) -> Run;

struct Branch {
    value: Value,
    changes: Changes,
}

impl<'a> Machine<'a> {
    /// Whether `test` is known to be true or false here.
    pub(super) fn decide(&self, test: Term) -> Option<bool> {
        self.decide_once(test, &mut HashSet::new())
    }

    /// A test may have one part many times. `open` has those that are known not to be decided.
    fn decide_once(&self, test: Term, open: &mut HashSet<Term>) -> Option<bool> {
        if open.contains(&test) {
            return None;
        }
        self.terms.work.set(self.terms.work.get() + self.facts.len() / 8);
        let known = |term: Term, _: &Node| {
            self.facts.iter().chain(&self.input.marks.facts).find_map(|&fact| {
                (fact == term).then_some(1).or_else(|| (self.terms.not(fact) == term).then_some(0))
            })
        };
        let value = self.terms.as_int(test).or_else(|| {
            let (atom, is_it) = self.terms.as_test(test)?;
            let value = match *self.terms.node(atom) {
                Node::And(one, other) if known(atom, &Node::Null).is_none() => {
                    match (self.decide_once(one, open), self.decide_once(other, open)) {
                        (Some(false), _) | (_, Some(false)) => 0,
                        (one, other) => one.and(other)?.into(),
                    }
                }
                _ => known(atom, &Node::Null)?,
            };
            Some(if is_it { value } else { 1 - value })
        });
        open.extend(value.is_none().then_some(test));
        value.map(|value| value != 0)
    }

    fn assume(&mut self, test: Term) {
        self.facts.push(test);
        if let Node::And(one, other) = *self.terms.node(test) {
            self.facts.extend([one, other]);
        }
    }

    pub(super) fn fork<'s>(&mut self, test: Term, then: Side<'s, 'a>, other: Side<'s, 'a>) -> Run {
        if let Some(is_true) = self.decide(test) {
            return if is_true { then(self) } else { other(self) };
        }
        let (mut branches, input) = (Vec::new(), self.log(self.input.log));
        let mut sides = [(test, then), (self.terms.not(test), other)].into_iter();
        while let Some((test, side)) = sides.next() {
            let (mark, facts, dispatches, caller) =
                (self.mark(), self.facts.len(), self.dispatches, self.stack());
            self.assume(test);
            let result = side(self);
            self.facts.truncate(facts);
            self.frame().caller = caller;
            match result {
                // The way to a message's handler is the only way that matters.
                Ok(value) if self.dispatches > dispatches && dispatches == 0 => return Ok(value),
                Ok(value) => branches.push(Branch { value, changes: self.rewind(mark) }),
                // A reader may take an error's text from the message, and then throw it.
                Err(Stop::Thrown)
                    if self.log(self.input.log).since(&input).is_some_and(|all| {
                        all.iter().any(|entry| entry.piece.number().is_some())
                    }) =>
                {
                    self.set_exit(super::statements::RETURN, Term::ONE);
                    branches.push(Branch { value: Value::default(), changes: self.rewind(mark) });
                }
                Err(Stop::Thrown) => drop(self.rewind(mark)),
                Err(Stop::Done)
                    if self.outcome.tests.iter().any(|test| test.is_certain)
                        && matches!(self.entry.dispatch, super::Dispatch::Explore) =>
                {
                    if let Some((_, other)) = sides.next() {
                        self.look_for_more_ids(mark, other);
                    }
                    return Err(Stop::Done);
                }
                Err(stop) => return Err(stop),
            }
        }
        match (branches.pop(), branches.pop()) {
            (Some(other), Some(then)) => Ok(self.join(test, then, other)),
            (Some(only), None) => Ok(self.adopt(only)),
            (None, _) => Err(Stop::Thrown),
        }
    }

    /// Only one way to a choice by id is followed. Another way with other ids must not be lost in silence.
    fn look_for_more_ids<'s>(&mut self, mark: super::Mark, other: Side<'s, 'a>) {
        let ids = |tests: &[super::Test]| -> Vec<_> {
            tests
                .iter()
                .filter(|test| test.is_certain)
                .flat_map(|test| &test.cases)
                .map(|(&id, label)| (id, label.as_ref().map(|label| label.name.clone())))
                .collect()
        };
        let (first, caller, changes) =
            (std::mem::take(&mut self.outcome.tests), self.stack(), self.rewind(mark));
        let (again, traces) = (self.mark(), self.outcome.traces.len());
        let _ = other(self);
        self.rewind(again);
        self.apply(changes);
        self.outcome.traces.truncate(traces);
        self.frame().caller = caller;
        let is_for_the_input = |test: &super::Test| {
            test.is_certain
                && first.iter().any(|own| {
                    own.is_certain
                        && (own.subject == test.subject || own.is_a_table && test.is_a_table)
                })
        };
        self.outcome.tests.retain(is_for_the_input);
        let known = ids(&first);
        if ids(&self.outcome.tests).iter().any(|id| !known.contains(id)) {
            self.note_hazard("each branch of this test has its own ids, and only those of the first are imported");
        }
        self.outcome.tests = first;
    }

    fn adopt(&mut self, branch: Branch) -> Value {
        self.apply(branch.changes);
        branch.value
    }

    /// What a branch added to the log in `cell`.
    fn added(&self, branch: &Branch, cell: usize) -> Option<Vec<Entry>> {
        match branch.changes.get(&cell).map(|value| &value.kind) {
            Some(Kind::Log(log)) => log.since(&self.log(cell)),
            _ => Some(Vec::new()),
        }
    }

    fn join(&mut self, test: Term, then: Branch, other: Branch) -> Value {
        let reads = |branch: &Branch| {
            self.added(branch, self.input.log).is_some_and(|all| {
                all.iter().any(|entry| {
                    !entry.piece.is_copy() || self.is_about_size(test) && entry.at != Term::ZERO
                })
            })
        };
        let writes = |branch: &Branch| {
            branch.changes.iter().any(|(&cell, value)| cell != self.input.log && value.is_log())
        };
        let touches = (reads(&then), reads(&other), writes(&then), writes(&other));
        let is_an_item = |_, node: &Node| matches!(*node, Node::Item(list, at) if self.outcome.short_lists.contains(&list) && self.terms.is_constant(at));
        self.outcome.tests_an_item |= touches != (false, false, false, false)
            && !self.outcome.short_lists.is_empty()
            && self.terms.contains(test, false, is_an_item);
        match touches {
            (true, false, ..) if self.is_guard(test) => self.pass_guard(test, then, &other),
            (false, true, ..) if self.is_guard(test) => {
                self.pass_guard(self.terms.not(test), other, &then)
            }
            (false, false, false, false) if self.moves_on_if_there_is_more(test, &then, &other) => {
                self.adopt(then)
            }
            (false, false, false, false)
                if self.moves_on_if_there_is_more(self.terms.not(test), &other, &then) =>
            {
                self.adopt(other)
            }
            (.., true, true) if self.is_short_form(test, &then) => self.adopt(then),
            (.., true, true) if self.is_short_form(self.terms.not(test), &other) => {
                self.adopt(other)
            }
            (.., true, false) if self.is_check_for_room(test, &then) => self.adopt(then),
            (.., false, true) if self.is_check_for_room(self.terms.not(test), &other) => {
                self.adopt(other)
            }
            _ => {
                let cells: std::collections::BTreeSet<usize> =
                    then.changes.keys().chain(other.changes.keys()).copied().collect();
                let merge = |cell: usize| {
                    let [one, two] = [&then, &other]
                        .map(|branch| branch.changes.get(&cell).unwrap_or(self.get(cell)).clone());
                    let merged = match (&one.kind, &two.kind) {
                        (Kind::Log(_), _) | (_, Kind::Log(_)) => Value::new(
                            Kind::Log(self.merge_logs(test, cell, [&then, &other])),
                            Ty::Unknown,
                        ),
                        _ => self.merge(test, one, two),
                    };
                    (cell, merged)
                };
                let changes = cells.into_iter().map(merge).collect();
                self.apply(changes);
                self.merge(test, then.value, other.value)
            }
        }
    }

    /// `if (bytes.Count > position) position += size;` in a reader's class. If it is false, nothing follows.
    fn moves_on_if_there_is_more(&self, test: Term, moving: &Branch, staying: &Branch) -> bool {
        let terms = self.terms;
        let Some(margin) = terms
            .margin_of(test)
            .filter(|_| self.input.source.is_some() && self.stack().is_plumbing)
        else {
            return false;
        };
        let is_in = |branch: &Branch, (cell, value): (&usize, &Value)| {
            branch.changes.get(cell).is_some_and(|own| own.is_same(value))
        };
        let mut moved = moving.changes.iter().filter(|&change| !is_in(staying, change)).peekable();
        let is_the_cursor = |(&cell, value): (&usize, &Value)| {
            let end = terms.add(margin, self.number_in(cell));
            value.ty.integer().is_some()
                && self.buffers.values().any(|buffer| self.number_in(buffer.len) == end)
        };
        moved.peek().is_some()
            && moved.all(is_the_cursor)
            && staying.changes.iter().all(|change| is_in(moving, change))
    }

    /// `term`, given the tests that have led here.
    pub(super) fn under_the_facts(&self, term: Term) -> Term {
        let tests = self.facts.iter().filter_map(|&fact| self.terms.as_test(fact));
        self.terms.replace(
            term,
            &tests.map(|(atom, is_it)| (atom, self.terms.int(is_it.into()))).collect(),
        )
    }

    /// The sender cannot know the reader's state, so a test of that says nothing of the bytes.
    fn is_guard(&self, test: Term) -> bool {
        self.terms.sources(test).state || self.is_about_size(test)
    }

    fn pass_guard(&mut self, test: Term, reading: Branch, skipping: &Branch) -> Value {
        let (terms, log, exits) = (self.terms, self.log(self.input.log), self.frame().exits);
        let entries = self.added(&reading, self.input.log).unwrap_or_default();
        let leaves = exits.iter().any(|exit| skipping.changes.contains_key(exit))
            || self.has_left() != Term::ZERO;
        let is_order = terms
            .as_test(test)
            .is_some_and(|(atom, _)| matches!(*terms.node(atom), Node::IsPositive(_)));
        let is_about_room = self.is_about_size(test) || is_order && self.stack().is_plumbing;
        let is_about_objects =
            terms.contains(test, false, |_, node| matches!(node, Node::IsNull(_)));
        let tests_a_value = terms.sources(test).input;
        // As in `case Kind.Wall:`, where no file has `Kind`.
        let lacks_a_constant = tests_a_value && terms.contains(test, false, |_, node| matches!(node, Node::Named(name) if name.contains('.') && !name.contains('[')));
        let guard = match tests_a_value {
            _ if lacks_a_constant => Guard::Doubtful,
            _ if leaves || is_about_objects => Guard::Cares,
            true => Guard::ByAValue,
            false => Guard::Doubtful,
        };
        let returns = exits.iter().any(|exit| {
            reading.changes.get(exit).is_some_and(|value| value.term() == Some(Term::ONE))
        });
        let moves_alike = skipping.changes.iter().filter_map(|(cell, skipped)| {
            let moved = terms.minus(skipped.term()?, self.get(*cell).term()?);
            reading
                .changes
                .get(cell)?
                .is_same(skipped)
                .then_some(moved)
                .filter(|_| !exits.contains(cell))
        });
        let moves_alike: Vec<Term> = moves_alike.collect();
        let value = self.adopt(reading);
        if let Some((start, pieces)) = self.in_a_row(&entries, true) {
            let size = terms.size_of(&pieces);
            let form = match is_about_room {
                // The other branch skips just these bytes.
                false if moves_alike.contains(&size) && size != Term::ONE => return value,
                true if returns && leaves || self.stack().is_plumbing => return value,
                true => Form::Optional(pieces),
                false => Form::Guarded(pieces, guard),
            };
            self.set_log(self.input.log, log.with(start, self.piece(form, size)));
        }
        value
    }

    pub(super) fn is_about_size(&self, test: Term) -> bool {
        let is_size = |term: Term, node: &Node| {
            self.input.sizes.contains(&term)
                || matches!(node, Node::Length(of) if Some(*of) == self.input.source)
        };
        self.terms.contains(test, false, is_size)
    }

    pub(super) fn mentions_length(&self, term: Term, buffer: Term) -> bool {
        self.terms.contains(term, false, |_, node| *node == Node::Length(buffer))
    }

    /// Whether a writer tests only that its buffer or its limit is large enough.
    fn is_check_for_room(&self, test: Term, writing: &Branch) -> bool {
        let Some((atom, is_above)) = self.terms.as_test(test) else { return false };
        let Node::IsPositive(amount) = *self.terms.node(atom) else { return false };
        let (sizes, limit) = self.terms.split(amount);
        let is_own = |(&buffer, of): (&Term, &super::buffers::Buffer)| {
            writing.changes.contains_key(&of.log)
                && self.mentions_length(sizes, buffer)
                && self.terms.sum(sizes).len() > 1
        };

        !is_above && -limit >= LEAST_LIMIT && self.terms.is_never_negative(sizes)
            || self.buffers.iter().any(is_own)
    }

    /// Whether `branch` writes a length as one byte if that fits, while a longer one has another form. The schema then has that limit.
    fn is_short_form(&mut self, test: Term, branch: &Branch) -> bool {
        let Some((atom, false)) = self.terms.as_test(test) else { return false };
        let Node::IsPositive(amount) = *self.terms.node(atom) else { return false };
        let (length, limit) = self.terms.split(amount);
        let (Node::Length(owner) | Node::ByteCount(owner)) = *self.terms.node(length) else {
            return false;
        };
        // A frame's length has no such limit.
        if self.buffers.contains_key(&owner) && !self.input.data.contains(&owner) {
            return false;
        }
        let logs = branch.changes.iter().filter(|(_, value)| value.is_log());
        let added: Vec<Entry> =
            logs.flat_map(|(&cell, _)| self.added(branch, cell).unwrap_or_default()).collect();
        let is_short = (127..=254).contains(&-limit)
            && matches!(&added[..], [only] if only.piece.size == Term::ONE && only.piece.number().is_some_and(|number| number.0 == length));
        self.outcome.limits.extend(
            [owner, length].map(|term| (term, -limit as usize)).into_iter().filter(|_| is_short),
        );
        is_short
    }

    /// Whether `test` is true only after very many turns of a loop.
    pub(super) fn is_a_high_limit(&self, test: Term) -> bool {
        let is_true_in = |turn: i128| {
            self.terms.evaluate(test, &|_, node| matches!(node, Node::Index(..)).then_some(turn))
        };
        !self.terms.is_constant(test) && (0..LEAST_LIMIT).all(|turn| is_true_in(turn) == Some(0))
    }

    /// Where `entries` start, and their pieces.
    pub(super) fn in_a_row(&self, entries: &[Entry], is_input: bool) -> Option<(Term, Vec<Piece>)> {
        let start = self.terms.lowest_offset(entries).or(entries.first().map(|entry| entry.at))?;
        Some((start, Chain::of(self.terms, entries, is_input, start, None)))
    }

    fn merge_logs(&mut self, test: Term, cell: usize, branches: [&Branch; 2]) -> Log {
        let is_input = cell == self.input.log;
        let rows = branches.map(|branch| {
            let mut entries = self.added(branch, cell)?;
            // A copy of a buffer that grows is no part of a message.
            entries.retain(|entry| !(is_input && entry.piece.is_copy() && entry.at == Term::ZERO));
            Some(self.in_a_row(&entries, is_input))
        });
        let (start, then, other) = match rows {
            [Some(None), Some(None)] => return self.log(cell),
            [Some(Some((start, then))), Some(None)] => (start, then, Vec::new()),
            [Some(None), Some(Some((start, other)))] => (start, Vec::new(), other),
            [Some(Some((start, then))), Some(Some((also, other)))] if start == also => {
                (start, then, other)
            }
            _ => {
                return self.log(cell).with(
                    Term::ZERO,
                    self.fault("the two branches of this test use different parts of the buffer"),
                );
            }
        };
        let (then, other) = (self.bounded(then), self.bounded(other));
        let size = self.terms.choose(test, self.terms.size_of(&then), self.terms.size_of(&other));
        // `if (n > 0) Copy(from, to, n)` is that copy.
        let is_all = |piece: &&Piece| {
            !is_input
                && self.input.is_copied_by(piece)
                && piece.size == size
                && then.len() + other.len() == 1
        };
        let only =
            then.iter().chain(&other).find(|piece| piece.is_fault() || is_all(piece)).cloned();
        self.log(cell)
            .with(start, only.unwrap_or_else(|| self.piece(Form::Choice(test, then, other), size)))
    }

    /// `test ? one : other`
    pub(super) fn merge(&mut self, test: Term, one: Value, other: Value) -> Value {
        let terms = self.terms;
        let is_filler = |value: &Value| matches!(value.kind, Kind::Unset) || value.is_null();
        let ty = if one.ty == Ty::Unknown
            || is_filler(&one) && other.ty != Ty::Unknown
            || one.ty.widens_to(&other.ty)
        {
            other.ty.clone()
        } else {
            one.ty.clone()
        };
        let path = one.path.clone().or(other.path.clone());
        let kind = match (&one.kind, &other.kind) {
            _ if one.is_same(&other) || matches!(other.kind, Kind::Unset) => return one,
            (Kind::Unset, _) => return other,
            (&Kind::Term(then), &Kind::Term(new)) if self.stored.contains(&(then, new)) => {
                return other;
            }
            (&Kind::Term(new), &Kind::Term(old)) if self.stored.contains(&(old, new)) => {
                return one;
            }
            (&Kind::Term(then), &Kind::Term(other)) if ty == Ty::Bool => {
                Kind::Term(terms.choose_test(test, then, other))
            }
            (&Kind::Term(then), &Kind::Term(other))
                if ty.integer().is_some() && !ty.can_be_null() =>
            {
                Kind::Term(terms.choose(test, then, other))
            }
            _ if is_filler(&one) || is_filler(&other) => {
                let (value, is_there) =
                    if is_filler(&one) { (other, terms.not(test)) } else { (one, test) };
                return self.maybe_null(Value { ty, ..value }, is_there);
            }
            (&Kind::Bytes(then), &Kind::Bytes(other)) => {
                Kind::Bytes(self.merge_views(test, then, other))
            }
            (&Kind::Term(then), &Kind::Term(other)) => {
                let is_default = |term: Term| {
                    terms.is_constant(term) || terms.made_as(term).is_some_and(|made| made == ty)
                };
                match (is_default(then), is_default(other)) {
                    (true, false) => Kind::Term(other),
                    (false, true) => Kind::Term(then),
                    _ => {
                        let is_made = |term: Term| {
                            terms.made_as(term).is_some_and(|ty| self.program.carries_bytes(&ty))
                        };
                        if is_made(then) && is_made(other) && self.input.source.is_none() {
                            self.outcome.chooses_a_buffer.get_or_insert(test);
                        }
                        let either = self.new_term([test, then, other]);
                        self.homes.alias([then, other], either);
                        Kind::Term(either)
                    }
                }
            }
            _ => Kind::Term(self.new_term([test])),
        };
        let owner = |value: &Value| value.label.as_ref()?.in_enum().cloned();
        let owner = owner(&one).filter(|own| Some(own) == owner(&other).as_ref());
        let label = owner.map(|owner| Label { owner: Some(owner), ..Label::default() });
        Value { path, label, ..Value::new(kind, ty) }
    }

    /// A value that is null unless `is_there`. It keeps its identity, so its bytes stay known.
    fn maybe_null(&mut self, value: Value, is_there: Term) -> Value {
        let made = value
            .identity()
            .filter(|&term| self.terms.made_as(term).is_some() || self.terms.sources(term).input);
        self.outcome.null_unless.extend(made.map(|term| (term, is_there)));
        value
    }

    fn merge_views(&mut self, test: Term, then: View, other: View) -> View {
        let terms = self.terms;
        let [then_len, other_len] = [then, other].map(|view| self.len(view));
        if then.buffer == other.buffer {
            return View {
                at: terms.choose(test, then.at, other.at),
                len: Some(terms.choose(test, then_len, other_len)),
                ..then
            };
        }
        // One is the other after it grew, or an empty one in its place.
        for (new, old) in [(then, other), (other, then)] {
            let entries = self.log(self.buffers[&new.buffer].log).entries();
            let is_blank = entries.is_empty()
                && !self.buffers[&new.buffer].is_unknown
                && (self.len(new) != Term::ZERO || self.buffers[&old.buffer].is_unknown);
            // A field that keeps the bytes for the next time has them from an earlier call of this code.
            let is_a_cache = entries.is_empty()
                && self.stored.contains(&(new.buffer, old.buffer))
                && self.input.source.is_none()
                && !self.is_blank(old);
            if is_blank || is_a_cache || self.buffers[&new.buffer].grown_from == Some(old.buffer) {
                return old;
            }
        }
        let (size, [then, other]) = (
            terms.choose(test, then_len, other_len),
            [then, other].map(|view| self.contents(view)),
        );
        let input = |pieces: &[Piece]| matches!(pieces, [only] if self.input.is_copied_by(only));
        let only_input = [(&then, &other), (&other, &then)]
            .into_iter()
            .find(|(one, other)| input(one) && other.is_empty());
        let piece = only_input
            .map(|(one, _)| one[0].clone())
            .unwrap_or_else(|| self.piece(Form::Choice(test, then.clone(), other.clone()), size));
        self.buffer_of(vec![piece])
    }
}
