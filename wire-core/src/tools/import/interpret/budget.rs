//! How many steps a run may take. A project may hold a codec or a parser, whose runs are long and give no message.

use super::{Dispatch, Machine, Member, Method, Run, Stop};
use std::cell::{Cell, RefCell};
use std::collections::HashMap;

/// The most statements and expressions in one run.
const MOST_STEPS: usize = 300_000;
/// Few calls in packet code take more.
pub(super) const COSTLY_STEPS: usize = 20_000;
/// Once an import has wasted this many, it is less patient with each further run.
const PATIENCE: usize = 600_000;

/// The steps of runs that gave no message.
#[derive(Default)]
pub(super) struct Waste {
    all: Cell<usize>,
    by_method: RefCell<HashMap<usize, usize>>,
}

/// The steps of one run.
#[derive(Default)]
pub(super) struct Budget {
    pub(super) steps: usize,
    /// The step at which calls that have not touched a buffer are given up.
    pub(super) idle_at: Option<usize>,
    /// The step at which a buffer was spoiled, if no message has come since.
    pub(super) spoiled_at: Cell<Option<usize>>,
    /// The step at which the try of a helper for integers ends.
    pub(super) tried_at: Option<usize>,
    /// The step at which the try of a loop as a copy ends.
    pub(super) copied_at: Option<usize>,
    /// The methods that took many steps, with their number.
    costly: Vec<(usize, usize)>,
}

impl Machine<'_> {
    fn is_for_an_id(&self) -> bool {
        matches!(self.entry.dispatch, Dispatch::Case { subject, .. } if self.terms.sources(subject).input)
    }

    /// Whether a loop is being tried as a copy.
    pub(super) fn is_copying(&self) -> bool {
        self.budget.copied_at.is_some()
    }

    fn most_steps(&self) -> usize {
        (MOST_STEPS >> (self.shared.waste.all.get() / PATIENCE).min(8)).max(2 * COSTLY_STEPS)
    }

    pub(super) fn step(&mut self) -> Run<()> {
        self.budget.steps += 1 + self.terms.work.take() / 16;
        let (Budget { steps, idle_at, spoiled_at, tried_at, .. }, most) =
            (&self.budget, self.most_steps());
        let is_past = |end: Option<usize>| end.is_some_and(|end| *steps > end);
        let reason = match tried_at {
            _ if is_past(self.budget.copied_at) => return Err(Stop::NoCopy),
            Some(_) if is_past(*tried_at) => String::new(),
            None if *steps > most => format!("this takes more than {most} steps to follow"),
            None if is_past(spoiled_at.get().map(|at| at + COSTLY_STEPS)) => {
                "this goes on for long after code that is not understood".into()
            }
            _ if is_past(*idle_at) => return Err(Stop::Idle),
            _ => return Ok(()),
        };
        Err(Stop::Limit(self.stack().site().fault(reason)))
    }

    /// Gives `run` so many steps, unless it touches a buffer.
    pub(super) fn within(&mut self, steps: usize, run: impl FnOnce(&mut Self) -> Run) -> Run {
        let outer = self.budget.idle_at;
        self.budget.idle_at = Some(outer.unwrap_or(usize::MAX).min(self.budget.steps + steps));
        let result = run(self);
        self.budget.idle_at = self.budget.idle_at.and(outer);
        result
    }

    pub(super) fn note_cost(&mut self, method: &Member<Method>, since: usize) {
        let steps = self.budget.steps.saturating_sub(since);
        let is_costly = steps > COSTLY_STEPS && !method.scope.file.text.is_known;
        self.budget.costly.extend(is_costly.then(|| (method.key(), steps)));
    }

    pub(super) fn is_wasteful(&self, method: &Member<Method>) -> bool {
        let waste = &self.shared.waste;
        let most = if waste.all.get() > PATIENCE { 0 } else { MOST_STEPS };
        !self.is_for_an_id()
            && waste.by_method.borrow().get(&method.key()).is_some_and(|&steps| steps > most)
    }

    /// Counts what the run has `spent` as wasted, if it has found nothing.
    pub(super) fn note_waste(&self, spent: Budget) {
        let waste = &self.shared.waste;
        let has_found = self.is_for_an_id()
            || self.outcome.tests.iter().any(|test| test.is_certain)
            || self.outcome.is_clear()
                && self
                    .outcome
                    .traces
                    .iter()
                    .any(|trace| trace.pieces.iter().any(|piece| piece.number().is_some()));
        if !has_found && !spent.costly.is_empty() || spent.steps > MOST_STEPS / 2 {
            waste.all.set(waste.all.get() + spent.steps);
            for (method, steps) in spent.costly {
                *waste.by_method.borrow_mut().entry(method).or_default() += steps;
            }
        }
    }
}
