//! Code that chooses by a message's id: a `switch`, or a row of `if`.

use super::tables::key_of;
use super::value::Value;
use super::{Dispatch, Label, Machine, NO_ID, Node, Run, Stop, Term, Test};
use crate::tools::import::names::Ty;
use crate::tools::import::syntax::Pattern;
use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

impl Machine<'_> {
    /// Whether `subject` could be the id of the message that is being read.
    pub(super) fn may_be_id(&self, subject: Term) -> bool {
        let sources = self.terms.sources(subject);
        let is_parameter = matches!(*self.terms.node(subject), Node::Named(_) | Node::Member(..))
            && self.entry.has_input(self.program);
        // The first byte of a compressed integer may tell its size.
        let reads_an_integer = || {
            self.method().parameters.first().is_some_and(|first| first.is_this)
                && matches!(self.resolve(&self.method().returns), Ty::Int(_))
        };
        // A library chooses among its own packets, and a game's message is only one of those.
        let class = &self.method().scope.class;
        (class.is_known() || !class.is_in_library())
            && self.probe.is_none()
            && !self.is_copying()
            && self.indices.is_empty()
            && !matches!(*self.terms.node(subject), Node::Operation("%", ..))
            && !self.is_in_a_list
            && !self.input.before_the_list.contains(&subject)
            && (sources.input && !sources.state || is_parameter && !sources.input)
            && !self.stack().all().any(|caller| self.program.gives_a_value(&caller.method))
            && !self.program.is_a_predicate(self.method())
            && !reads_an_integer()
    }

    /// The id that `subject` has in this run. The first time, all that was read so far becomes the header.
    pub(super) fn assumed_id(&mut self, subject: Term) -> Option<i128> {
        let Dispatch::Case { subject: own, id, .. } = self.entry.dispatch else { return None };
        if self.is_copying() {
            return None;
        } else if own == subject && self.dispatches == 0 {
            self.close_header();
        }
        self.dispatches += usize::from(own == subject);
        (own == subject).then_some(id)
    }

    /// Whether this run looks for the id, or for more values of it.
    pub(super) fn explores(&self, subject: Term) -> bool {
        match self.entry.dispatch {
            Dispatch::Never => false,
            Dispatch::Explore => self.may_be_id(subject),
            Dispatch::Case { subject: own, id, .. } => own == subject && id == NO_ID,
        }
    }

    /// Notes that `subject` is compared with `constants`. A `switch` or table `is_certain`, and ends the search.
    pub(super) fn offer(
        &mut self,
        subject: Term,
        constants: &[Value],
        is_certain: bool,
    ) -> Run<()> {
        let (terms, tests) = (self.terms, &mut self.outcome.tests);
        let at = tests.iter().position(|test| test.subject == subject).unwrap_or(tests.len());
        tests.extend((at == tests.len()).then(|| Test {
            subject,
            cases: BTreeMap::new(),
            rivals: Vec::new(),
            is_certain,
            has_case_0: false,
            is_marked: false,
            is_a_table: false,
        }));
        for case in constants.iter().filter(|case| case.ty != Ty::Char) {
            let Some(id) = case.term().and_then(|term| terms.as_int(term)) else { continue };
            let earlier = tests[at].cases.insert(id, case.label.clone()).flatten();
            let is_a_rival = |label: &Label| {
                is_certain
                    && label.in_enum().is_some()
                    && key_of(id, Some(label)) != key_of(id, case.label.as_ref())
            };
            tests[at].rivals.extend(earlier.filter(is_a_rival).map(|label| (id, Some(label))));
        }
        tests[at].is_certain |= is_certain;
        tests[at].has_case_0 |=
            is_certain && constants.iter().any(|case| case.term() == Some(Term::ZERO));
        if is_certain && matches!(self.entry.dispatch, Dispatch::Explore) {
            Err(Stop::Done)
        } else {
            Ok(())
        }
    }

    /// `value == constant`, if that is a test of the id.
    pub(super) fn compare_id(&mut self, value: &Value, constant: &Value) -> Option<Term> {
        let (subject, case) = (value.term()?, self.terms.as_int(constant.term()?)?);
        // A test for -1 checks the id, and chooses no handler.
        if self.explores(subject) && value.ty != Ty::Bool && (case >= 0 || constant.label.is_some())
        {
            self.offer(subject, std::slice::from_ref(constant), false).ok();
            let is_marked = value.label.as_ref().is_some_and(|label| label.is_id);
            self.outcome
                .tests
                .iter_mut()
                .for_each(|test| test.is_marked |= is_marked && test.subject == subject);
        }
        let Dispatch::Case { subject: own, id, set, .. } = self.entry.dispatch else { return None };
        if let Some((_, value)) = set.filter(|set| set.0 == subject) {
            return Some(self.terms.int((value == case).into()));
        }
        (own == subject && id == case).then(|| self.assumed_id(subject));
        (own == subject).then(|| self.terms.int((id == case).into()))
    }

    /// The position of the section of a `switch` that the id chooses, which is past the end for none.
    pub(super) fn dispatch_on<'p>(
        &mut self,
        value: &Value,
        sections: impl Iterator<Item = &'p [Pattern]>,
        key: usize,
    ) -> Run<Option<usize>> {
        let is_assumed = |&term: &Term| matches!(self.entry.dispatch, Dispatch::Case { subject, .. } if subject == term);
        let Some(subject) = value.term().filter(|term| is_assumed(term) || self.explores(*term))
        else {
            return Ok(None);
        };
        let cached =
            self.shared.switches.borrow().get(&key).filter(|_| !self.explores(subject)).cloned();
        let Some(cases) =
            cached.map_or_else(|| self.cases(subject, sections), |cases| Ok(Some(cases)))?
        else {
            return Ok(None);
        };
        self.shared.switches.borrow_mut().insert(key, cases.clone());
        Ok(self
            .assumed_id(subject)
            .map(|id| cases.get(&id).or(cases.get(&NO_ID)).copied().unwrap_or(usize::MAX)))
    }

    /// The section for each id, if all labels are constants.
    fn cases<'p>(
        &mut self,
        subject: Term,
        sections: impl Iterator<Item = &'p [Pattern]>,
    ) -> Run<Option<Rc<HashMap<i128, usize>>>> {
        let (mut cases, mut constants) = (HashMap::new(), Vec::new());
        let mut waiting: Vec<(usize, &Pattern)> = sections
            .enumerate()
            .flat_map(|(at, labels)| labels.iter().map(move |label| (at, label)))
            .collect();
        while let Some((at, label)) = waiting.pop() {
            match label {
                Pattern::Any => drop(cases.insert(NO_ID, at)),
                Pattern::Binary(one, "||", other) => waiting.extend([(at, &**one), (at, &**other)]),
                Pattern::Compare("==", constant) => {
                    let constant = self.eval(constant)?;
                    let Some(id) = constant.term().and_then(|term| self.terms.as_int(term)) else {
                        return Ok(None);
                    };
                    cases.insert(id, at);
                    constants.push(constant);
                }
                _ => return Ok(None),
            }
        }
        let is_named = constants.iter().all(|constant| constant.label.is_some());
        if self.explores(subject)
            && !constants.is_empty()
            && (is_named || self.terms.sources(subject).input)
        {
            self.offer(subject, &constants, true)?;
        }
        Ok(Some(cases.into()))
    }
}
