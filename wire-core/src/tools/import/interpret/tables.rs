//! Code that chooses by a message's id: a `switch`, a row of `if`, or a table that other code fills.

use super::value::{Function, Kind, Value};
use super::{Dispatch, Entry, Interpreter, Machine, Node, Run, Stop, Term, Terms, Test};
use crate::tools::import::names::{Member, Ty};
use crate::tools::import::syntax::{FieldDecl, Pattern, TypeKind};
use std::collections::{BTreeMap, HashMap, HashSet};
use std::rc::Rc;

/// How many calls may lie between a method that fills a table and the one that knows the id.
const MOST_WRAPPERS: usize = 3;

/// For each id, the id as it was written, and what the table has for it.
pub(crate) type Table = BTreeMap<i128, (Value, Value)>;

/// What a run has put into tables.
#[derive(Default)]
pub(super) struct Registry {
    fields: HashMap<Term, Member<FieldDecl>>,
    entries: Vec<(Term, Option<i128>, Value, Value)>,
}

impl Registry {
    /// Whether it is a map or array of something that can read a message.
    pub(super) fn is_table(&self, ty: &Ty) -> bool {
        let is_handler = |item: &Ty| {
            item.class()
                .is_some_and(|class| class.kind == TypeKind::Delegate || class.is_abstract())
                || ["Action", "Func", "Type", "UnityAction", "Delegate"]
                    .contains(&item.external_name())
        };
        (ty.is_map() || matches!(ty, Ty::Array(_))) && ty.arguments().last().is_some_and(is_handler)
    }

    pub(super) fn note_field(&mut self, value: &Value, field: &Member<FieldDecl>) {
        if let Some(term) = value.term().filter(|_| self.is_table(&value.ty)) {
            self.fields.entry(term).or_insert_with(|| field.clone());
        }
    }

    pub(super) fn note_entry(&mut self, table: &Value, key: &Value, value: &Value, terms: &Terms) {
        if let Some(term) = table
            .term()
            .filter(|_| self.is_table(&table.ty) || matches!(value.kind, Kind::Function(_)))
        {
            self.entries.push((
                term,
                key.term().and_then(|key| terms.as_int(key)),
                key.clone(),
                value.clone(),
            ));
        }
    }
}

impl Interpreter<'_> {
    /// Runs all code that names the table in `field`.
    fn table(&self, field: &Member<FieldDecl>) -> Rc<Table> {
        if let Some(table) = self.tables.borrow().get(&field.key()) {
            return table.clone();
        }
        self.tables.borrow_mut().insert(field.key(), Rc::default());
        let (mut table, mut seen, mut is_ambiguous) = (Table::new(), HashSet::new(), false);
        let mut bodies = self.program.bodies_with(&field.name);
        bodies.extend(field.initializer.as_ref().map(|initializer| field.with(initializer)));
        for _ in 0..=MOST_WRAPPERS {
            for body in
                std::mem::take(&mut bodies).into_iter().filter(|body| seen.insert(body.key()))
            {
                let entries = self.with_machine(&Entry::of(body.clone()), |machine, result| {
                    let is_initializer = field
                        .initializer
                        .as_ref()
                        .is_some_and(|initializer| Rc::ptr_eq(initializer, &body.decl));
                    result
                        .filter(|_| is_initializer)
                        .inspect(|table| machine.tables.note_field(table, field));
                    machine.entries_of(field)
                });
                for (id, key, value) in entries {
                    match id.map(|id| table.entry(id).or_insert((key.clone(), value.clone()))) {
                        Some((earlier, _)) => {
                            is_ambiguous |= earlier.label.as_ref().map(|label| &label.name)
                                != key.label.as_ref().map(|label| &label.name)
                        }
                        None => bodies.extend(self.program.bodies_with(&body.name)),
                    }
                }
            }
        }
        // Objects of several classes each have their own table in this field.
        let table = Rc::new(if is_ambiguous { Table::new() } else { table });
        self.tables.borrow_mut().insert(field.key(), table.clone());
        table
    }
}

impl Machine<'_> {
    fn entries_of(&self, field: &Member<FieldDecl>) -> Vec<(Option<i128>, Value, Value)> {
        let own = self.tables.entries.iter().filter(|entry| {
            self.tables.fields.get(&entry.0).is_some_and(|own| own.key() == field.key())
        });
        let is_known =
            |value: &Value| value.term().is_none_or(|term| self.terms.made_as(term).is_some());
        own.map(|(_, id, key, value)| {
            (id.filter(|_| is_known(value)), key.clone(), self.detached(value, 0))
        })
        .collect()
    }

    /// The same value for another run.
    fn detached(&self, value: &Value, depth: usize) -> Value {
        match &value.kind {
            Kind::Function(function) if depth < 4 => {
                let locals =
                    std::iter::successors(function.locals.as_ref(), |local| local.outer.as_ref());
                let used = locals.filter(|local| {
                    function.methods.iter().any(|method| method.mentions(&local.name))
                });
                let mut copies: Vec<_> = used
                    .map(|local| {
                        (local.name.clone(), self.detached(self.get(local.cell), depth + 1))
                    })
                    .collect();
                copies.reverse();
                let Function { methods, type_arguments, this, .. } = &**function;
                let function = Function {
                    methods: methods.clone(),
                    type_arguments: type_arguments.clone(),
                    this: this.clone(),
                    locals: None,
                    copies,
                };
                Value::new(Kind::Function(function.into()), value.ty.clone())
            }
            Kind::Term(_) | Kind::Type(_) => value.clone(),
            _ => Value::default(),
        }
    }

    /// Whether `subject` could be the id of the message that is being read.
    fn may_be_id(&self, subject: Term) -> bool {
        let sources = self.terms.sources(subject);
        let is_parameter = matches!(*self.terms.node(subject), Node::Named(_) | Node::Member(..))
            && self.entry.has_input(self.program);
        self.probe.is_none()
            && self.indices.is_empty()
            && (sources.input && !sources.state || is_parameter && !sources.input)
    }

    /// The id that `subject` has in this run. The first time, all that was read so far becomes the header.
    fn assumed_id(&mut self, subject: Term) -> Option<i128> {
        let Dispatch::Case { subject: own, id, .. } = self.entry.dispatch else { return None };
        if own == subject && self.dispatches == 0 {
            self.close_header();
        }
        self.dispatches += usize::from(own == subject);
        (own == subject).then_some(id)
    }

    /// Ends a run that looks for the id, since `subject` chooses among `cases`.
    fn offer(&mut self, subject: Term, cases: Vec<Value>) -> Run<()> {
        if matches!(self.entry.dispatch, Dispatch::Explore)
            && self.may_be_id(subject)
            && !cases.is_empty()
        {
            let cases = cases
                .into_iter()
                .filter_map(|case| Some((self.terms.as_int(case.term()?)?, case.label)))
                .collect();
            self.outcome.tests = vec![Test { subject, cases, is_certain: true }];
            return Err(Stop::Done);
        }
        Ok(())
    }

    /// `value == constant`, if that is a test of the id.
    pub(super) fn compare_id(&mut self, value: &Value, constant: &Value) -> Option<Term> {
        let (subject, case) = (value.term()?, self.terms.as_int(constant.term()?)?);
        if matches!(self.entry.dispatch, Dispatch::Explore)
            && self.may_be_id(subject)
            && value.ty != Ty::Bool
        {
            let tests = &mut self.outcome.tests;
            let at = tests.iter().position(|test| test.subject == subject).unwrap_or(tests.len());
            tests.extend((at == tests.len()).then(|| Test {
                subject,
                cases: BTreeMap::new(),
                is_certain: false,
            }));
            tests[at].cases.insert(case, constant.label.clone());
        }
        // A test for 0 and the like checks the id, and is not yet the choice of a handler.
        let Dispatch::Case { subject: own, id, .. } = self.entry.dispatch else { return None };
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
        let Some(subject) =
            value.term().filter(|&term| self.terms.as_int(term).is_none() && self.may_be_id(term))
        else {
            return Ok(None);
        };
        let cached = self.shared.switches.borrow().get(&key).cloned();
        let cases = match cached.filter(|_| !matches!(self.entry.dispatch, Dispatch::Explore)) {
            Some(cases) => cases,
            None => {
                let (mut cases, mut constants) = (HashMap::new(), Vec::new());
                let mut waiting: Vec<(usize, &Pattern)> = sections
                    .enumerate()
                    .flat_map(|(at, labels)| labels.iter().map(move |label| (at, label)))
                    .collect();
                while let Some((at, label)) = waiting.pop() {
                    match label {
                        Pattern::Any => drop(cases.insert(i128::MAX, at)),
                        Pattern::Binary(one, "||", other) => {
                            waiting.extend([(at, &**one), (at, &**other)])
                        }
                        Pattern::Compare("==", constant) => {
                            let constant = self.eval(constant)?;
                            let Some(id) = constant.term().and_then(|term| self.terms.as_int(term))
                            else {
                                return Ok(None);
                            };
                            cases.insert(id, at);
                            constants.push(constant);
                        }
                        _ => return Ok(None),
                    }
                }
                let is_named = constants.iter().all(|constant| constant.label.is_some());
                self.offer(
                    subject,
                    if is_named || self.terms.sources(subject).input {
                        constants
                    } else {
                        Vec::new()
                    },
                )
                .err()
                .map_or(Ok(()), |stop| {
                    self.shared.switches.borrow_mut().insert(key, Rc::new(cases.clone()));
                    Err(stop)
                })?;
                Rc::new(cases)
            }
        };
        Ok(self
            .assumed_id(subject)
            .map(|id| cases.get(&id).or(cases.get(&i128::MAX)).copied().unwrap_or(usize::MAX)))
    }

    /// If `table` is one that other code fills: whether it has `key`, and what it has for that.
    pub(super) fn look_up(&mut self, table: &Value, key: &Value) -> Run<Option<(Term, Value)>> {
        let Some((field, subject)) =
            table.term().and_then(|term| self.tables.fields.get(&term).cloned()).zip(key.term())
        else {
            return Ok(None);
        };
        if matches!(self.entry.dispatch, Dispatch::Never)
            || self.terms.as_int(subject).is_none() && !self.may_be_id(subject)
        {
            return Ok(None);
        }
        let entries = self.shared.table(&field);
        if self.terms.as_int(subject).is_none() && matches!(self.entry.dispatch, Dispatch::Explore)
        {
            self.offer(subject, entries.values().map(|entry| entry.0.clone()).collect())?;
        }
        let Some(id) = (!entries.is_empty())
            .then(|| self.terms.as_int(subject).or_else(|| self.assumed_id(subject)))
            .flatten()
        else {
            return Ok(None);
        };
        let ty = table.ty.arguments().last().cloned().unwrap_or_default();
        Ok(Some(
            entries.get(&id).map_or((Term::ZERO, Value::of(Term::NULL, ty.clone())), |entry| {
                (Term::ONE, Value { ty, ..entry.1.clone() })
            }),
        ))
    }
}
