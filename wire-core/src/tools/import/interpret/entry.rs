//! What a run starts from.

use super::Outcome;
use super::budget::COSTLY_STEPS;
use super::value::{PathEnd, Value};
use super::{Interpreter, Label, Machine, Node, Run, Stop, THIS, Term};
use crate::tools::import::names::{Class, Member, Program, Ty};
use crate::tools::import::syntax::{CONSTRUCTOR, Expr, Method, TypeRef};
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::rc::Rc;

#[derive(Clone)]
pub(crate) struct Entry {
    pub(crate) method: Member<Method>,
    pub(crate) choice: Option<Choice>,
    pub(crate) dispatch: Dispatch,
    /// The fields that are taken to hold a certain length.
    pub(crate) counts: HashMap<Term, Term>,
    /// Whether a short loop is run turn by turn, so that each item is a field.
    pub(crate) unrolls: bool,
    /// The methods that write only a part of a frame to a stream.
    pub(crate) part_writers: BTreeSet<usize>,
    /// The class that stands for all those of the program, in code that lists them.
    pub(crate) listed_class: Option<Rc<Class>>,
    /// The tests that are taken to be true, because they choose the id.
    pub(crate) facts: Vec<Term>,
}

/// An object is taken to be of a class, and perhaps to come from one of its constructors.
#[derive(Clone)]
pub(crate) struct Choice {
    pub(crate) object: Term,
    pub(crate) class: Rc<Class>,
    pub(crate) constructor: Option<Member<Method>>,
}

#[derive(Clone)]
pub(crate) enum Dispatch {
    /// Every choice is part of one message.
    Never,
    /// Looks for a choice by id, and stops there.
    Explore,
    Case {
        subject: Term,
        id: i128,
        label: Option<Label>,
        /// An earlier number that chooses among several sets of ids, with its value.
        set: Option<(Term, i128)>,
    },
}

/// An id that no message has. A run for it passes every test of the id, and so finds all the others.
pub(crate) const NO_ID: i128 = i128::MAX;

impl Entry {
    pub(crate) fn of(method: Member<Method>) -> Self {
        Self {
            method,
            choice: None,
            dispatch: Dispatch::Never,
            counts: HashMap::new(),
            unrolls: false,
            part_writers: BTreeSet::new(),
            listed_class: None,
            facts: Vec::new(),
        }
    }

    /// Whether it is given bytes, or an object that has some.
    pub(crate) fn has_input(&self, program: &Program) -> bool {
        self.method
            .parameters
            .iter()
            .any(|each| program.holds_bytes(&program.resolve(&each.ty, &self.method.scope)))
    }
}

impl Interpreter<'_> {
    /// The term of an entry's own object.
    pub(crate) fn this(&self) -> Term {
        self.terms.of(Node::Named(THIS.into()))
    }

    pub(crate) fn run(&self, entry: &Entry) -> Outcome {
        let run = |entry: &Entry| {
            self.with_machine(entry, |machine, _| std::mem::take(&mut machine.outcome))
        };
        let mut outcome = run(entry);
        outcome.part_writers.extend(&entry.part_writers);
        if outcome.part_writers != entry.part_writers {
            return self.run(&Entry { part_writers: outcome.part_writers, ..entry.clone() });
        } else if outcome.tests_an_item && !entry.unrolls {
            return self.run(&Entry { unrolls: true, ..entry.clone() });
        } else if outcome.counts.is_empty() || outcome.is_clear() {
            return outcome;
        }
        // Code that sizes its buffer by a list, and fills it by a count beside that, works only if they are equal.
        Some(run(&Entry { counts: outcome.counts.clone(), ..entry.clone() }))
            .filter(Outcome::is_clear)
            .unwrap_or(outcome)
    }

    /// The integer that `entry` gives.
    pub(super) fn constant(&self, entry: &Entry) -> Option<i128> {
        self.with_machine(entry, |_, result| self.terms.as_int(result?.term()?))
    }

    /// The value and the name of a constant in `method`, or in one of its attributes.
    pub(crate) fn attribute_value(
        &self,
        method: &Member<Method>,
        expr: &Expr,
    ) -> Option<(i128, Option<Label>)> {
        let entry = Entry::of(method.clone());
        let value = self
            .machine(&entry)
            .in_frame(method, None, None, None, |machine| machine.eval(expr))
            .ok()?;
        Some((self.terms.as_int(value.term()?)?, value.label))
    }

    pub(super) fn with_machine<T>(
        &self,
        entry: &Entry,
        then: impl FnOnce(&mut Machine<'_>, Option<Value>) -> T,
    ) -> T {
        let mut machine = self.machine(entry);
        self.terms.work.take();
        let result = machine.start();
        if let Err(Stop::Limit(fault)) = &result {
            machine.outcome.limit = Some(fault.clone());
        }
        let spent = std::mem::take(&mut machine.budget);
        self.steps.set(self.steps.get() + spent.steps);
        machine.outcome.is_costly = spent.steps > COSTLY_STEPS;
        machine.outcome.is_thrown = matches!(result, Err(Stop::Thrown)) && !machine.input.is_thrown;
        if !machine.outcome.is_thrown {
            let outputs = result.as_ref().map(Vec::as_slice).unwrap_or_default();
            let _ = machine.in_frame(&entry.method, None, None, None, |machine| {
                machine.finish(outputs);
                Ok(())
            });
        }
        machine.note_waste(spent);
        then(&mut machine, result.ok().and_then(|outputs| outputs.into_iter().next()))
    }

    fn machine<'m>(&'m self, entry: &'m Entry) -> Machine<'m> {
        let mut machine = Machine {
            shared: self,
            program: self.program,
            terms: &self.terms,
            entry,
            outcome: Outcome::default(),
            cells: Vec::new(),
            trail: Vec::new(),
            clock: 1,
            births: HashMap::new(),
            classes: HashMap::new(),
            fields: HashMap::new(),
            buffers: BTreeMap::new(),
            frames: Vec::new(),
            facts: entry.facts.clone(),
            indices: Vec::new(),
            loops: Vec::new(),
            unknowns: 0,
            objects: (0, 0),
            space: self.terms.of(Node::Named(format!("#{}", entry.method.key()).into())),
            budget: Default::default(),
            input: Default::default(),
            homes: Default::default(),
            dispatches: 0,
            tables: Default::default(),
            probe: None,
            is_in_a_list: false,
            is_logging: false,
            supposed: Vec::new(),
            doubt: None,
            recorded: Default::default(),
            callbacks: Vec::new(),
            streams: Default::default(),
            stored: Vec::new(),
            last_reversal: None,
            casts: HashMap::new(),
            weaving: Vec::new(),
        };
        machine.input.log =
            machine.allocate(Value::new(super::Kind::Log(super::Log::default()), Ty::Unknown), 0);
        machine
    }
}

impl Machine<'_> {
    /// Gives the result, and then what else may have been filled with bytes.
    fn start(&mut self) -> Run<Vec<Value>> {
        let (mut method, program) = (self.entry.method.clone(), self.program);
        for (name, constraints) in &method.decl.clone().type_parameters {
            if !method.scope.bindings.iter().any(|bound| bound.0 == *name) {
                let is_of_it = |choice: &&Choice| {
                    method.parameters.iter().any(|each| {
                        each.ty == TypeRef::named(name)
                            && self.terms.of(Node::Named(each.name.clone())) == choice.object
                    })
                };
                let chosen =
                    self.entry.choice.as_ref().filter(is_of_it).map(|choice| choice.class.ty());
                let ty = chosen
                    .or(constraints.first().map(|ty| program.resolve(ty, &method.scope)))
                    .unwrap_or_default();
                method.scope.bindings.push((name.clone(), ty));
            }
        }
        let chosen =
            self.entry.choice.as_ref().filter(|choice| choice.object == self.shared.this());
        let ty = chosen.map_or(&method.scope.class, |choice| &choice.class).ty();
        let is_constructor = &*method.name == CONSTRUCTOR;
        let term = if is_constructor { self.make(&ty) } else { self.shared.this() };
        let this = (!method.modifiers.is_static())
            .then(|| self.unknown(term, &ty, PathEnd::named(None, THIS, &ty)));
        let mut values = self.parameters(&method, "");
        let result = self.invoke(method.clone(), this.clone(), &mut values, None)?;
        let by_reference = values
            .into_iter()
            .zip(&method.parameters)
            .filter(|(_, each)| each.is_by_reference)
            .map(|each| each.0);
        Ok([result]
            .into_iter()
            .chain(by_reference)
            .chain(this.filter(|_| is_constructor))
            .collect())
    }

    fn parameters(&mut self, method: &Member<Method>, prefix: &str) -> Vec<Value> {
        let unknown = |each: &crate::tools::import::syntax::Parameter| {
            let (ty, term) = (
                self.program.resolve(&each.ty, &method.scope),
                self.terms.of(Node::Named(format!("{prefix}{}", each.name).into())),
            );
            self.unknown(term, &ty, PathEnd::named(None, &each.name, &ty))
        };
        method.parameters.iter().map(unknown).collect()
    }

    /// Runs the constructor of the object that this run has a choice for.
    pub(super) fn suppose(&mut self, object: Term, choice: &Choice) -> Run<()> {
        let Some(constructor) =
            choice.constructor.as_ref().filter(|_| !self.births.contains_key(&object))
        else {
            return Ok(());
        };
        let (mark, first_cell, this) =
            (self.mark(), self.cells.len(), Value::of(object, choice.class.ty()));
        self.births.insert(object, 0);
        let mut values = self.parameters(constructor, "new ");
        let result = self.invoke(constructor.clone(), Some(this), &mut values, None).map(drop);
        self.backdate(mark, first_cell, 0);
        result
    }

    pub(super) fn need_class(&mut self, object: &Value, classes: Vec<Rc<Class>>) {
        if let Some(term) = object.term().filter(|&term| {
            !self.terms.contains(term, false, |_, node| matches!(node, Node::Item(..)))
                || self.is_all_blank()
        }) {
            self.outcome.need.get_or_insert((term, classes));
        }
    }

    /// Whether nothing has been written yet, so that an item of a list is a whole message.
    pub(super) fn is_all_blank(&self) -> bool {
        self.buffers
            .values()
            .all(|buffer| self.log(buffer.log).newest_first().all(|entry| entry.piece.is_copy()))
    }

    pub(super) fn note_entered(&mut self, method: &Member<Method>) {
        let text = &method.scope.file.text;
        if let Some([Expr::Text(version)]) = method.scope.class.attribute("Assumed") {
            self.outcome.assumed.insert(version.to_string());
        } else if !text.is_known && !self.outcome.files.contains(&text.name) {
            self.outcome.files.insert(text.name.clone());
        }
    }

    pub(super) fn note_created(&mut self, class: &Rc<Class>, line: usize) {
        if !class.is_known()
            && self.dispatches > 0
            && self.outcome.subject.is_none()
            && self.program.is_message(class)
        {
            self.outcome.subject = Some(class.clone());
            self.outcome.created_to_read.insert((self.method().scope.file.text.name.clone(), line));
        }
    }
}
