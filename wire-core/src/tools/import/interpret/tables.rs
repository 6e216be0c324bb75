//! A table that other code fills, with a handler or a class for each id.

use super::value::{Function, Kind, Value};
use super::{Dispatch, Entry, Interpreter, Label, Machine, Run, Term, Terms};
use crate::tools::import::names::{Class, Member, Ty};
use crate::tools::import::syntax::{FieldDecl, Method};
use std::collections::{BTreeMap, HashMap, HashSet};
use std::rc::Rc;

/// How many calls may lie between a method that fills a table and the one that knows the id.
const MOST_WRAPPERS: usize = 3;
const SECOND_HANDLER: &str = "this gives an id a second handler, and only the first is imported";

/// The type of the entries of a table in a `foreach`.
pub(super) const TABLE: &str = "TableList";

/// For each id and the enum that it is from: the id as it was written, and what the table has for it.
pub(crate) type Table = BTreeMap<Key, (Value, Value)>;
type Key = (i128, Option<usize>);

pub(super) fn key_of(id: i128, label: Option<&Label>) -> Key {
    (id, label.and_then(Label::in_enum).map(|owner| owner.id))
}

/// What a run has put into tables.
#[derive(Default)]
pub(super) struct Registry {
    fields: HashMap<Term, Member<FieldDecl>>,
    pub(crate) entries: Vec<(Term, Value, Value)>,
    /// Each list of handlers, with its table and its key in that.
    lists: HashMap<Term, (Value, Value)>,
    /// For each list that comes from all classes of the program, the one item that this run is for.
    pub(crate) one_of_many: HashMap<Term, Value>,
}

/// An id, or the number of a class.
fn as_key(key: &Value, terms: &Terms) -> Option<i128> {
    match &key.kind {
        Kind::Type(ty) => ty.number(),
        _ => terms.as_int(key.term()?),
    }
}

fn is_a_list_of_handlers(ty: &Ty) -> bool {
    ty.item().is_some_and(|item| item.is_delegate())
}

impl Registry {
    /// Whether it is a map or array of something that can read a message, or a map from classes to their ids.
    pub(super) fn is_table(&self, ty: &Ty) -> bool {
        let is_handler = |item: &Ty| {
            is_a_list_of_handlers(item)
                || item.is_delegate()
                || item.class().is_some_and(|class| class.is_abstract())
                || item.external_name() == "Type"
        };
        let has_ids = matches!(ty.arguments(), [key, id] if key.external_name() == "Type" && id.integer().is_some());
        let is_a_base = |class: &Class| {
            class.decl().methods.iter().any(|method| method.modifiers.has("virtual"))
        };
        let has_bases = match ty.arguments() {
            [Ty::Class(class, _)] => is_a_base(class),
            [key, Ty::Class(class, _)] => key.as_enum().is_some() && is_a_base(class),
            _ => false,
        };
        (ty.is_map() || matches!(ty, Ty::Array(_)))
            && (has_ids || has_bases || ty.arguments().last().is_some_and(is_handler))
    }

    fn note_field(&mut self, value: &Value, field: &Member<FieldDecl>) {
        if let Some(term) =
            value.term().filter(|_| self.is_table(&value.ty) || value.ty.is_delegate())
        {
            self.fields.entry(term).or_insert_with(|| field.clone());
        }
    }

    pub(super) fn field_of(&self, table: &Value) -> Option<Member<FieldDecl>> {
        self.fields.get(&table.term()?).cloned()
    }

    /// What is added to a list of handlers is an entry of its table.
    pub(super) fn note_added(&mut self, list: &Value, handler: &Value) {
        if let Some((table, key)) = list.term().and_then(|list| self.lists.get(&list)).cloned() {
            self.note_entry(&table, &key, handler);
        }
    }

    pub(super) fn note_list(&mut self, table: &Value, key: &Value, list: &Value) {
        self.lists.extend(
            list.term()
                .filter(|_| is_a_list_of_handlers(&list.ty))
                .map(|list| (list, (table.clone(), key.clone()))),
        );
    }

    pub(super) fn note_entry(&mut self, table: &Value, key: &Value, value: &Value) {
        if is_a_list_of_handlers(&value.ty) {
            return self.note_list(table, key, value);
        }
        if let Some(term) = table.term().filter(|_| {
            self.is_table(&table.ty)
                || table.ty.is_delegate()
                || matches!(value.kind, Kind::Function(_))
        }) {
            self.entries.push((term, key.clone(), value.clone()));
        }
    }
}

impl Interpreter<'_> {
    /// Whether `later` reads bytes, and is not the `first` handler of its id.
    fn is_a_rival(&self, first: &Value, later: &Value) -> bool {
        let (Kind::Function(first), Kind::Function(later)) = (&first.kind, &later.kind) else {
            return false;
        };
        later.methods.iter().any(|method| {
            let reads = method.parameters.iter().any(|each| {
                self.program.carries_bytes(&self.program.resolve(&each.ty, &method.scope))
            });
            reads && first.methods.iter().all(|other| other.key() != method.key())
        })
    }

    /// Whether it is in a table, or stands beside one that is and takes the same.
    pub(crate) fn is_a_handler(&self, method: &Member<Method>) -> bool {
        let first = |method: &Member<Method>| method.parameters.first().map(|each| each.ty.clone());
        let is_alike = |other: &Member<Method>| {
            other.scope.class == method.scope.class
                && !other.name.is_empty()
                && first(other) == first(method)
        };
        self.handlers.borrow().iter().any(|other| other.key() == method.key() || is_alike(other))
    }

    /// What `entry` puts into the table in `field`. It is `None` if that depends on the order in which the program's classes are listed.
    fn entries_from(
        &self,
        entry: &Entry,
        field: &Member<FieldDecl>,
    ) -> Option<Vec<(Option<i128>, Value, Value)>> {
        let (mut entries, classes) = self.with_machine(entry, |machine, result| {
            let is_initializer = field
                .initializer
                .as_ref()
                .is_some_and(|initializer| Rc::ptr_eq(initializer, &entry.method.decl));
            result
                .filter(|_| is_initializer)
                .inspect(|table| machine.tables.note_field(table, field));
            (machine.entries_of(field), std::mem::take(&mut machine.outcome.listed_classes))
        });
        let mut taken: HashSet<Key> = HashSet::new();
        let fixed: HashSet<Option<i128>> = entries.iter().map(|each| each.0).collect();
        for class in classes {
            let mut own =
                self.entries_from(&Entry { listed_class: Some(class), ..entry.clone() }, field)?;
            own.retain(|each| each.0.is_some() && !fixed.contains(&each.0));
            let keys: HashSet<Key> = own
                .iter()
                .filter_map(|each| Some(key_of(each.0?, each.1.label.as_ref())))
                .collect();
            keys.into_iter().all(|key| taken.insert(key)).then_some(())?;
            entries.extend(own);
        }
        Some(entries)
    }

    /// Runs all code that names the table in `field`.
    pub(super) fn table(&self, field: &Member<FieldDecl>) -> Rc<Table> {
        if let Some(table) = self.tables.borrow().get(&field.key()) {
            return table.clone();
        }
        self.tables.borrow_mut().insert(field.key(), Rc::default());
        let (mut table, mut seen, mut is_ambiguous) = (Table::new(), HashSet::new(), false);
        let (mut bodies, mut rivals) = (self.program.bodies_with(&field.name), Vec::new());
        bodies.extend(field.initializer.as_ref().map(|initializer| field.with(initializer)));
        for _ in 0..=MOST_WRAPPERS {
            for body in
                std::mem::take(&mut bodies).into_iter().filter(|body| seen.insert(body.key()))
            {
                let entries = self.entries_from(&Entry::of(body.clone()), field);
                is_ambiguous |= entries.is_none();
                for (id, key, value) in entries.unwrap_or_default() {
                    match id.map(|id| {
                        table
                            .entry(key_of(id, key.label.as_ref()))
                            .or_insert((key.clone(), value.clone()))
                    }) {
                        Some((earlier, handler)) => {
                            is_ambiguous |= earlier.label.as_ref().map(|label| &label.name)
                                != key.label.as_ref().map(|label| &label.name);
                            rivals.extend(self.is_a_rival(handler, &value).then(|| body.clone()));
                        }
                        None => bodies.extend(self.program.bodies_with(&body.name)),
                    }
                }
            }
        }

        let is_an_event = self.program.resolve(&field.ty, &field.scope).is_delegate();
        let functions = table.values().filter(|_| !is_an_event).filter_map(|(_, value)| {
            if let Kind::Function(function) = &value.kind { Some(function) } else { None }
        });
        self.handlers
            .borrow_mut()
            .extend(functions.flat_map(|function| &function.methods).cloned());
        for rival in rivals.into_iter().filter(|_| !is_an_event && !is_ambiguous) {
            let fault = rival.scope.site(rival.line).fault(SECOND_HANDLER);
            self.hazards.borrow_mut().push((rival, fault));
        }
        // Objects of several classes each have their own table in this field.
        let table = Rc::new(if is_ambiguous { Table::new() } else { table });
        self.tables.borrow_mut().insert(field.key(), table.clone());
        table
    }
}

impl Machine<'_> {
    /// The classes that override a property all fill the same table.
    pub(super) fn note_table(&mut self, value: &Value, field: &Member<FieldDecl>) {
        let bases = if field.is_virtual() {
            self.program.ancestors(&field.scope.class.ty())
        } else {
            Vec::new()
        };
        let first = bases.iter().rev().find_map(|base| base.field(&field.name));
        self.tables.note_field(value, first.as_ref().unwrap_or(field));
    }

    /// `table[id] += handler`
    pub(super) fn add_handler(&mut self, table: &Value, id: &Value, handler: &Value) {
        let has_a_reader =
            table.ty.arguments().last().is_some_and(|each| {
                each.arguments().iter().any(|ty| self.program.carries_bytes(ty))
            });
        let is_the_second = |(own, key, other): &(Term, Value, Value)| {
            Some(*own) == table.term()
                && key.is_same(id)
                && !other.is_same(handler)
                && !other.is_null()
        };
        if has_a_reader
            && id.term().is_some_and(|id| self.terms.is_constant(id))
            && self.tables.entries.iter().any(is_the_second)
        {
            self.note_hazard(SECOND_HANDLER);
        }
        self.tables.note_entry(table, id, handler);
    }

    fn entries_of(&self, field: &Member<FieldDecl>) -> Vec<(Option<i128>, Value, Value)> {
        let own = self.tables.entries.iter().filter(|entry| {
            self.tables.fields.get(&entry.0).is_some_and(|own| own.key() == field.key())
        });
        let is_known = |value: &Value| {
            value.term().is_none_or(|term| {
                self.terms.made_as(term).is_some() || self.terms.as_int(term).is_some()
            })
        };
        // An id may come from a field of an object that the run made.
        let settled = |value: &Value| {
            let known =
                value.term().filter(|_| self.entry.listed_class.is_some()).and_then(|term| {
                    self.terms.evaluate(term, &|term, _| self.outcome.known.get(&term).copied())
                });
            known.map_or(value.clone(), |known| Value {
                kind: Kind::Term(self.terms.int(known)),
                ..value.clone()
            })
        };
        own.map(|(_, key, value)| {
            let (key, value) = (settled(key), settled(value));
            (as_key(&key, self.terms).filter(|_| is_known(&value)), key, self.detached(&value, 0))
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

    /// What `foreach` gives for a table that other code fills, or for its keys or values.
    pub(super) fn items_of_a_table(&mut self, table: &Value) -> Option<Value> {
        let field = self
            .tables
            .field_of(table)
            .filter(|_| table.term().is_some_and(|term| self.terms.made_as(term).is_none()))?;
        let (entries, ty) = (self.shared.table(&field), table.ty.item()?);

        let is_a_handler = |(_, value): &(Value, Value)| {
            let made = value.term().and_then(|term| self.terms.made_as(term));
            made.is_none_or(|made| made.class().is_some_and(|class| self.program.is_message(class)))
        };
        (entries.len() > 1 && entries.values().all(is_a_handler)).then_some(())?;
        let item = |(key, value): &(Value, Value)| match table.ty.external_name() {
            "KeysCollection" => Value { ty: ty.clone(), ..key.clone() },
            _ if table.ty.is_map() => {
                let pair = self.make(&ty);
                for (name, part) in [("Key", key), ("Value", value)] {
                    self.field_cell(pair, &name.into(), |_| part.clone());
                }
                Value::of(pair, ty.clone())
            }
            _ => value.clone(),
        };
        let items = entries.values().map(item).collect();
        Some(self.collection(&Ty::external(TABLE, [ty]), items))
    }

    /// If `table` is one that other code fills: whether it has `key`, and what it has for that.
    pub(super) fn look_up(&mut self, table: &Value, key: &Value) -> Run<Option<(Term, Value)>> {
        let Some(field) = self.tables.field_of(table) else {
            return Ok(None);
        };
        let Some(subject) = key.term() else {
            let entry = as_key(key, self.terms)
                .and_then(|class| self.shared.table(&field).get(&(class, None)).cloned());
            // The id of a class has its name.
            let name = key.as_type().and_then(Ty::class).map(|class| class.name.clone());
            let label = Label { name, owner: Some(field.scope.class.clone()), is_id: false };
            return Ok(entry.map(|(_, id)| {
                (Term::ONE, Value { label: id.label.clone().or(Some(label)), ..id })
            }));
        };
        if matches!(self.entry.dispatch, Dispatch::Never)
            || self.terms.as_int(subject).is_none() && !self.may_be_id(subject)
        {
            return Ok(None);
        }
        let entries = self.shared.table(&field);
        // One plain number in a table is more likely that of an object.
        if self.explores(subject)
            && (entries.len() > 1 || entries.values().any(|entry| entry.0.label.is_some()))
        {
            let ids: Vec<Value> = entries.values().map(|entry| entry.0.clone()).collect();
            let result = self.offer(subject, &ids, true);
            self.outcome
                .tests
                .iter_mut()
                .for_each(|test| test.is_a_table |= test.subject == subject);
            result?;
        }
        let Some(id) = (!entries.is_empty())
            .then(|| self.terms.as_int(subject).or_else(|| self.assumed_id(subject)))
            .flatten()
        else {
            return Ok(None);
        };
        let ty = table.ty.arguments().last().cloned().unwrap_or_default();
        let label = match &self.entry.dispatch {
            Dispatch::Case { label, .. } => label.as_ref(),
            _ => None,
        };
        let found = entries
            .get(&key_of(id, label))
            .or_else(|| Some(entries.iter().find(|entry| entry.0.0 == id)?.1));
        let Some((_, value)) = found else {
            return Ok(Some((Term::ZERO, Value::of(Term::NULL, ty))));
        };
        Ok(Some((
            Term::ONE,
            match ty.item().filter(Ty::is_delegate) {
                Some(item) => self.collection(&ty, vec![Value { ty: item, ..value.clone() }]),
                None => Value { ty, ..value.clone() },
            },
        )))
    }
}
