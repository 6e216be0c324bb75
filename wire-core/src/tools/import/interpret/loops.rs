//! Runs a loop turn by turn, for as long as that tells more than a summary of it would.

use super::marks::Expected;
use super::statements::{BREAK, CONTINUE};
use super::tables::TABLE;
use super::value::Value;
use super::{Machine, Run, Stop, Term};
use crate::tools::import::names::Ty;
use crate::tools::import::syntax::{Expr, Loop, LoopHead, Stmt, StmtKind};

/// The most turns that are run one by one, of a loop with a count and of one without.
const MOST_TURNS: usize = 300;
pub(super) const MOST_OPEN_TURNS: usize = 20;
const MOST_UNROLLED: i128 = 16;
/// The steps that those turns may take, before and after one of them has touched a buffer.
const STEPS_ONE_BY_ONE: [usize; 2] = [4_000, 20_000];

const STEPS_FOR_A_COPY: usize = 1_000;

/// A loop, with the collection of a `foreach`.
pub(super) struct Turns<'l> {
    pub(super) of: &'l Loop,
    pub(super) source: Option<Value>,
    /// Whether the loop's first test is left out, because it only checks that the input goes on, or a high limit.
    pub(super) skips_a_test: bool,
    /// The first number of each turn, if the loop ends at a mark.
    pub(super) item: Option<Expected>,
}

impl Machine<'_> {
    pub(super) fn repeat(&mut self, of: &Loop) -> Run<()> {
        let (source, mut done) = match &of.head {
            LoopHead::Each { source, .. } => {
                let source = self.eval(source).map(|source| self.as_collection(source))?;
                (Some(self.items_of_a_table(&source).unwrap_or(source)), 0)
            }
            LoopHead::While { tests_first, .. } => (None, usize::from(!tests_first)),
        };
        let (turns, locals, stack) = (
            Turns { of, source, skips_a_test: false, item: None },
            self.frame().locals.clone(),
            self.stack(),
        );
        let (mut touches, start) = (false, self.budget.steps);
        if done > 0 {
            self.turn(&turns, Term::ZERO)?;
        } else if self.repeat_until_a_mark(&turns)? {
            self.frame().locals = locals;
            return Ok(());
        }
        while self.has_left() != Term::ONE {
            self.frame().caller = stack.clone();
            let (mark, index) = (self.mark(), self.terms.size(done));
            let (goes_on, margin) = self.test_of(&turns, index)?;
            let goes_on = self.terms.and(goes_on, self.terms.not(self.has_left()));
            let (is_known, tested) = (self.decide(goes_on), self.rewind(mark));
            let is_first = done == 0 && margin.is_some();
            // `while (true)` in a game's logic is not worth many turns.
            let is_idle = done >= 2 && margin.is_none() && self.probe.is_none() && !touches;
            let most = if margin.is_some() { MOST_TURNS } else { MOST_OPEN_TURNS };
            let is_long =
                self.budget.steps.saturating_sub(start) > STEPS_ONE_BY_ONE[usize::from(touches)];
            if is_first && is_known != Some(false) && self.copy_at_once(&turns, margin)? {
                break;
            } else if is_known.is_none()
                || done >= most
                || (is_idle || is_long) && is_known == Some(true)
            {
                self.summarize(
                    &turns,
                    done,
                    margin.filter(|_| is_known.is_none() && done == 0),
                    false,
                )?;
                break;
            } else if is_first
                && !of.has_shift
                && self.probe.is_none()
                && !(self.entry.unrolls
                    && margin
                        .and_then(|margin| self.terms.as_int(margin))
                        .is_some_and(|count| count <= MOST_UNROLLED))
                && self.has_items_alike(&turns)
                && self.summarize(&turns, 0, margin, true)?
            {
                break;
            }
            self.apply(tested);
            if is_known == Some(false) {
                break;
            }
            let traces = self.outcome.traces.len();
            self.turn(&turns, index)?;
            if margin.is_none()
                && self.outcome.traces.len() > traces
                && self.has_left() == Term::ZERO
            {
                return Err(Stop::Done);
            }
            touches |= self.trail[mark.trail..].iter().any(|(_, old)| old.is_log());
            done += 1;
        }
        self.frame().locals = locals;
        self.set_exit(BREAK, Term::ZERO);
        Ok(())
    }

    /// Does the loop as one copy, if each turn only moves the next byte from one buffer to another.
    fn copy_at_once(&mut self, turns: &Turns<'_>, margin: Option<Term>) -> Run<bool> {
        let is_simple =
            |statement: &Stmt| matches!(statement.kind, StmtKind::Expr(_) | StmtKind::Locals(..));
        let is_short = match &turns.of.body.kind {
            StmtKind::Block(statements) => {
                statements.len() <= 3 && statements.iter().all(is_simple)
            }
            _ => is_simple(&turns.of.body),
        };
        let has_bytes = turns.source.as_ref().map_or_else(
            || self.program.touches_bytes(self.method()),
            |source| source.view().is_some(),
        );
        if !is_short
            || !has_bytes
            || turns.of.has_shift
            || self.probe.is_some()
            || self.is_copying()
        {
            return Ok(false);
        }
        self.budget.copied_at = Some(self.budget.steps + STEPS_FOR_A_COPY);
        let (mark, traces, unknowns) = (self.mark(), self.outcome.traces.len(), self.unknowns);
        let is_done = self.summarize(turns, 0, margin, true);
        self.budget.copied_at = None;
        if matches!(is_done, Ok(false) | Err(Stop::NoCopy)) {
            // Each run of a dispatcher must number its later terms alike.
            self.unknowns = unknowns;
            self.rewind(mark);
            self.outcome.traces.truncate(traces);
            return Ok(false);
        }
        is_done
    }

    /// A table, or a list of `object` or of a base class, may have another layout for each item.
    fn has_items_alike(&self, turns: &Turns<'_>) -> bool {
        let item = turns.source.as_ref().and_then(|source| source.ty.item());
        !turns.source.iter().any(|source| source.ty.external_name() == TABLE)
            && item.is_none_or(|item| {
                item != Ty::Object && item.class().is_none_or(|class| !class.is_abstract())
            })
    }

    /// Whether another turn follows and, if the test compares two integers, by how much it is true.
    pub(super) fn test_of(&mut self, turns: &Turns<'_>, index: Term) -> Run<(Term, Option<Term>)> {
        let terms = self.terms;
        let test = match (&turns.of.head, &turns.source) {
            (LoopHead::While { test: Expr::Binary(_, "&&", rest), .. }, _)
                if turns.skips_a_test =>
            {
                self.test(rest)?
            }
            _ if turns.skips_a_test => Term::ONE,
            (
                LoopHead::While {
                    test: Expr::Binary(one, sign @ ("<" | "<=" | ">" | ">="), other),
                    ..
                },
                _,
            ) => {
                let (one, other) = (self.eval(one)?, self.eval(other)?);
                let margin = self.margin(&one, sign, &other);
                let result = self.operate(&one, sign, &other);
                return Ok((self.as_test(&result), margin));
            }
            (LoopHead::While { test, .. }, _) => self.test(test)?,
            (_, source) => {
                let margin = terms
                    .minus(source.as_ref().map_or(Term::ZERO, |source| self.length(source)), index);
                return Ok((terms.is_positive(margin), Some(margin)));
            }
        };
        Ok((test, terms.margin_of(test)))
    }

    pub(super) fn turn(&mut self, turns: &Turns<'_>, index: Term) -> Run<()> {
        let (dispatches, kept_input) = (self.dispatches, self.outcome.keeps_input);
        let mark = self.mark();
        if let (LoopHead::Each { target, .. }, Some(source)) = (&turns.of.head, &turns.source) {
            let item = self.item(source, index);
            self.assign_to(target, item)?;
        }
        self.statement(&turns.of.body)?;
        self.set_exit(CONTINUE, Term::ZERO);
        self.flush_streams(Some(mark));
        if let LoopHead::While { updates, .. } = &turns.of.head {
            updates.iter().try_for_each(|update| self.discard(update))?;
        }
        let is_endless = matches!(
            &turns.of.head,
            LoopHead::While { test: Expr::Integer(..) | Expr::Name(..) | Expr::Member(..), .. }
        );
        let queues_a_frame = is_endless && !kept_input && self.outcome.keeps_input;
        if self.dispatches == dispatches && !queues_a_frame || dispatches > 0 {
            return Ok(());
        }
        // This loop splits a stream, and one frame is enough. Where its cursor now stands, the frame ends.
        let changed =
            self.trail[mark.trail..].iter().filter(|(cell, _)| self.cells[*cell].1 < mark.clock);
        let moved = |(cell, old): &(usize, Value)| {
            let (old, new) = (old.term()?, self.get(*cell).term()?);
            (!self.terms.sources(self.terms.minus(new, old)).state).then_some(new)
        };
        let ends: Vec<Term> = changed.filter_map(moved).collect();
        self.input.ends.extend(ends);
        Err(Stop::Done)
    }
}
