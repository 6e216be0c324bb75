//! Collects a file's mistakes and warnings, so that reading can go on after each.

use crate::tools::schema::{Error, Problem};
use std::cell::RefCell;

/// Of each kind. A file of nothing but mistakes would otherwise fill the memory with them.
const MAX_LISTED: usize = 10_000;

pub(super) struct Report {
    pub(super) first_line: usize,
    /// The offset of each `\n`.
    line_ends: Vec<usize>,
    errors: RefCell<Problems>,
    warnings: RefCell<Problems>,
}

impl Report {
    pub(super) fn new(text: &str, first_line: usize) -> Self {
        let line_ends = text.match_indices('\n').map(|(offset, _)| offset).collect();
        Self { first_line, line_ends, errors: RefCell::default(), warnings: RefCell::default() }
    }

    pub(super) fn line_at(&self, offset: usize) -> usize {
        self.first_line + self.line_ends.partition_point(|&end| end < offset)
    }

    pub(super) fn error(&self, problem: Problem) {
        self.errors.borrow_mut().push(problem);
    }

    pub(super) fn warn(&self, problem: Problem) {
        self.warnings.borrow_mut().push(problem);
    }

    /// `result` with the warnings, unless there was a mistake. Only a mistake makes it `None`.
    pub(super) fn conclude<T>(self, result: Option<T>) -> Result<(T, Vec<Problem>), Error> {
        let errors = self.errors.into_inner().in_line_order();
        match result {
            Some(result) if errors.is_empty() => {
                Ok((result, self.warnings.into_inner().in_line_order()))
            }
            _ => Err(Error::new(errors)),
        }
    }
}

#[derive(Default)]
struct Problems {
    listed: Vec<Problem>,
    unlisted: usize,
}

impl Problems {
    fn push(&mut self, problem: Problem) {
        if self.listed.len() < MAX_LISTED {
            self.listed.push(problem);
        } else {
            self.unlisted += 1;
        }
    }

    fn in_line_order(mut self) -> Vec<Problem> {
        self.listed.sort_by_key(|problem| problem.line);
        if self.unlisted > 0 {
            self.listed.push(Problem::new(format!("and {} more", self.unlisted)));
        }
        self.listed
    }
}
