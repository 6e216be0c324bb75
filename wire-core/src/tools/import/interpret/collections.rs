//! Arrays, lists and maps of anything but bytes. One that the run made knows its items, as far as it can.

use super::calls::Arguments;
use super::value::{Kind, PathEnd, Value};
use super::{Machine, Node, Run, Step, Term};
use crate::dialect::Endian;
use crate::tools::import::names::Ty;
use crate::tools::import::syntax::{Expr, Name};
use std::rc::Rc;

/// A longer array does not keep its items.
const MOST_ITEMS: usize = 300;

type Items = Rc<Vec<(Option<Value>, Value)>>;

/// `new[] { 1, x }` has the type that takes all of its items, such as `float`.
fn common_type(items: &[Value]) -> Ty {
    let types = || items.iter().map(|each| &each.ty);
    let takes_all =
        |ty: &&Ty| ty.size().is_some() && types().all(|each| each == *ty || each.widens_to(ty));
    types().find(takes_all).or(types().next()).cloned().unwrap_or_default()
}

impl Machine<'_> {
    /// The cell has the items, or the term of the length.
    fn items_cell(&mut self, collection: Term) -> usize {
        let length = self.terms.of(Node::Length(collection));
        self.field_cell(collection, &Name::from("[]"), |_| Value::int(length))
    }

    pub(super) fn known_items(&mut self, collection: &Value) -> Option<Items> {
        let cell = self.items_cell(collection.term()?);
        if let Kind::Items(items) = &self.get(cell).kind { Some(items.clone()) } else { None }
    }

    fn set_items(&mut self, collection: Term, kind: Kind) {
        let cell = self.items_cell(collection);
        let ty = if matches!(kind, Kind::Items(_)) { Ty::Unknown } else { Ty::INT };
        self.set(cell, Value::new(kind, ty));
    }

    fn refuse_a_cast(&mut self, changed: &Value) {
        if let Some(&view) = changed.term().and_then(|term| self.casts.get(&term)) {
            self.put_fault(
                view,
                self.fault("this changes the bytes through a span of another type"),
            );
        }
    }

    /// After code that may have changed it in any way.
    pub(super) fn forget_items(&mut self, collection: &Value) {
        self.refuse_a_cast(collection);
        let Some(term) = collection
            .term()
            .filter(|&term| collection.ty.item().is_some() && self.terms.made_as(term).is_some())
        else {
            return;
        };
        let length = match collection.ty.is_array() {
            true => self.length(collection),
            false => self.terms.of(Node::Length(self.new_term([]))),
        };
        self.set_items(term, Kind::Term(length));
    }

    pub(super) fn collection(&mut self, ty: &Ty, items: Vec<Value>) -> Value {
        if ty.is_bytes() {
            let pieces = items
                .iter()
                .map(|item| {
                    self.number_piece(&Value { ty: Ty::BYTE, ..item.clone() }, Endian::Little)
                })
                .collect();
            return Value::new(Kind::Bytes(self.buffer_of(pieces)), ty.clone());
        }
        let collection = Value::of(self.make(ty), ty.clone());
        for (at, item) in items.iter().enumerate() {
            self.tables.note_entry(&collection, &Value::int(self.terms.size(at)), item);
        }
        self.set_items(
            collection.term().unwrap_or(Term::NULL),
            Kind::Items(Rc::new(items.into_iter().map(|item| (None, item)).collect())),
        );
        collection
    }

    pub(super) fn array(&mut self, item: &Ty, length: Option<Term>, items: &[Expr]) -> Run {
        if items.iter().any(|each| matches!(each, Expr::Unary("..", _))) {
            return self.spread(item, items);
        }
        let items =
            items.iter().map(|each| self.eval_as(each, item)).collect::<Run<Vec<Value>>>()?;
        let item = if *item == Ty::Unknown { common_type(&items) } else { item.clone() };
        let is_a_number = item.size().is_some();
        let items = items
            .into_iter()
            .map(|each| if is_a_number { self.convert(each, &item) } else { Ok(each) })
            .collect::<Run<Vec<Value>>>()?;
        let ty = Ty::Array(item.into());
        Ok(match length {
            None => self.collection(&ty, items),
            Some(length) if ty.is_bytes() => {
                for field in self.terms.atoms(length) {
                    self.outcome.counts.extend(
                        self.outcome.known.get(&field).map(|&size| (field, self.terms.int(size))),
                    );
                }
                Value::new(Kind::Bytes(self.new_buffer(length)), ty)
            }
            Some(length) => {
                let array = self.make(&ty);
                self.set_items(array, Kind::Term(length));
                Value::of(array, ty)
            }
        })
    }

    /// The cell with the length of one of an array's dimensions.
    pub(super) fn dimension(&mut self, array: &Value, at: i128) -> usize {
        let (array, name) =
            (array.identity().unwrap_or(Term::NULL), Name::from(format!("length{at}")));
        let length = self.terms.of(Node::Length(self.terms.of(Node::Member(array, name.clone()))));
        self.field_cell(array, &name, |_| Value::int(length))
    }

    /// `[a, .. more]`
    fn spread(&mut self, item: &Ty, items: &[Expr]) -> Run {
        let (ty, mut pieces) = (Ty::Array(item.clone().into()), Vec::new());
        for each in items {
            let value = if let Expr::Unary("..", more) = each {
                self.eval(more)?
            } else {
                self.eval_as(each, item)?
            };
            pieces.extend(match value.view() {
                Some(view) => self.contents(view),
                None => vec![self.number_piece(&value, Endian::Little)],
            });
        }
        Ok(if ty.is_bytes() {
            Value::new(Kind::Bytes(self.buffer_of(pieces)), ty)
        } else {
            self.new_unknown(&ty, &[])
        })
    }

    /// Of a string, of bytes or of a collection.
    pub(super) fn length(&mut self, value: &Value) -> Term {
        let Some(term) = value.term() else {
            return value
                .view()
                .map_or_else(|| self.terms.of(Node::Length(Term::NULL)), |view| self.len(view));
        };
        if let Node::Text(text) = &*self.terms.node(term) {
            return self.terms.size(text.encode_utf16().count());
        } else if let Some(&length) = self.input.text_lengths.get(&term) {
            return length;
        }
        let cell = self.items_cell(term);
        match &self.get(cell).kind {
            Kind::Items(items) => self.terms.size(items.len()),
            _ => self.number_in(cell),
        }
    }

    /// An object whose class inherits from one of .NET's collections is that collection.
    pub(super) fn as_collection(&self, object: Value) -> Value {
        let bases =
            object.ty.class().map(|_| self.program.ancestors(&object.ty)).unwrap_or_default();
        let inherited = bases.into_iter().find(|ty| ty.item().is_some());
        Value { ty: inherited.unwrap_or(object.ty.clone()), ..object }
    }

    fn note_index(&mut self, collection: Term, index: Term) {
        if matches!(*self.terms.node(index), Node::Index(count, _) if self.terms.is_constant(count))
        {
            self.outcome.short_lists.insert(collection);
        }
    }

    /// The item at `index`, in the order of `foreach`.
    pub(super) fn item(&mut self, source: &Value, index: Term) -> Value {
        let (terms, ty) = (
            self.terms,
            if source.ty == Ty::String { Ty::Char } else { source.ty.item().unwrap_or_default() },
        );
        let own = source.term().and_then(|term| self.classes.get(&term)).and_then(Ty::item);
        let path = Some(PathEnd::new(
            source.path.as_ref(),
            Step::Item(index),
            own.as_ref().unwrap_or(&ty),
        ));
        let Some(term) = source.term() else {
            let Some(view) = source.view() else { return self.new_unknown(&ty, &[]) };
            let stride = terms.size(ty.size().unwrap_or(1));
            let at = self.slice(view, terms.times(index, stride), None);
            let value = self.get_number(at, &ty, Endian::Little);
            return Value { path: value.path.clone().or(path), ..value };
        };
        if let Some(item) = self.tables.one_of_many.get(&term) {
            return item.clone();
        }
        let (at, items) =
            (terms.as_int(index).and_then(|at| usize::try_from(at).ok()), self.known_items(source));
        if let (Node::Text(text), Some(at)) = (&*terms.node(term), at) {
            return Value::of(terms.int(text.encode_utf16().nth(at).unwrap_or(0).into()), ty);
        } else if let Some((None, item)) =
            items.as_ref().zip(at).and_then(|(items, at)| items.get(at))
        {
            return Value { path: item.path.clone().or(path), ..item.clone() };
        }
        if let Node::Index(count, _) = *terms.node(index)
            && matches!(*terms.node(count), Node::Member(..))
            && self.input.source.is_none()
        {
            let length = self.length(source);
            self.outcome.counts.insert(count, length);
        }
        self.note_index(term, index);
        self.note_emptied(source);
        let symbol = terms.of(Node::Item(term, index));
        self.classes.extend(own.map(|own| (symbol, own)));
        let cell = self.field_cell(symbol, &Name::from(""), |this| this.unknown(symbol, &ty, None));
        let item = Value { path, ..self.get(cell).clone() };
        // A list of connections has no messages, and a reader's list of arrays is a field.
        let matters = ty.class().map_or(self.input.source.is_none(), |class| {
            class.is_known()
                || self.input.source.is_none() && !self.program.leads_to_a_socket(class)
        });
        if terms.made_as(term).is_some() && self.program.carries_bytes(&ty) && matters {
            self.spoil(&item, "the buffers in this collection are not followed one by one");
        }
        item
    }

    /// Whether a map has `key`, which is the same as a test for null.
    fn is_found(&mut self, key: &Value) -> Term {
        let item = self.new_term(key.term());
        self.terms.not(self.terms.of(Node::IsNull(item)))
    }

    pub(super) fn load_item(&mut self, container: &Value, index: &Value) -> Run {
        if let Some((_, found)) = self.look_up(container, index)? {
            return Ok(found);
        }
        self.note_key(index);
        let key = index.term().unwrap_or_else(|| self.new_term([]));
        let [_, value] = container.ty.arguments() else { return Ok(self.item(container, key)) };
        let same = self.known_items(container).and_then(|items| {
            items
                .iter()
                .rfind(|each| each.0.as_ref().is_some_and(|own| own.is_same(index)))
                .cloned()
        });
        // `map[key]` in a loop over its keys is the value of that entry.
        let entry = match *self.terms.node(key) {
            Node::Member(entry, _) if matches!(*self.terms.node(entry), Node::Item(map, _) if Some(map) == container.term()) => {
                index.path.as_ref().and_then(|path| path.start.clone())
            }
            _ => None,
        };
        let path = PathEnd::named(entry.or(container.path.clone()).as_ref(), "Value", value);
        let symbol = self.terms.of(Node::Item(
            container.term().unwrap_or(Term::NULL),
            self.terms.of(Node::Member(key, "".into())),
        ));
        let item = same.map_or_else(|| self.unknown(symbol, value, path), |entry| entry.1);
        self.tables.note_list(container, index, &item);
        Ok(item)
    }

    /// With no `index`, it adds an item.
    pub(super) fn store_item(
        &mut self,
        container: &Value,
        index: Option<&Value>,
        value: Value,
    ) -> Run<()> {
        let terms = self.terms;
        if let Some(view) = container.view() {
            let (ty, end) = (container.ty.item().unwrap_or(Ty::BYTE), self.len(view));
            let at = index
                .and_then(Value::term)
                .map_or(end, |at| terms.times(at, terms.size(ty.size().unwrap_or(1))));
            let (target, value) = (self.slice(view, at, None), self.convert(value, &ty)?);
            // The result of a call that is not known, such as a hash, is no message of the game's.
            let is_foreign = matches!(*terms.node(view.buffer), Node::Unknown(1.., _));
            if index.is_some()
                && !is_foreign
                && !self.indices.is_empty()
                && !self.method().scope.class.is_in_library()
                && value
                    .term()
                    .is_some_and(|term| matches!(*terms.node(term), Node::Operation("^", ..)))
            {
                let fault = self.stack().site().fault("this changes each byte as a cipher does");
                self.shared.cipher.set(self.shared.cipher.take().or(Some(fault)));
            }
            let bytes = self.bytes_of(&value, Endian::Little);
            self.note_home(
                &value,
                Some(container),
                Step::Item(self.indices.last().copied().unwrap_or(at)),
            );
            self.copy(&value, bytes, target);
            if index.is_none() {
                self.resize(view, terms.add(end, Term::ONE));
            }
            return Ok(());
        }
        let Some(term) = container.term() else { return self.keep_for_later(&value) };
        self.refuse_a_cast(container);
        let (is_map, length) = (container.ty.is_map(), self.length(container));
        let step = Step::Item(
            self.indices.last().copied().or(index.and_then(Value::term)).unwrap_or(length),
        );
        match index {
            Some(key) if is_map => self.note_entry_homes(container, step, key, &value),
            _ => self.note_home(&value, Some(container), step),
        }
        match index {
            Some(key) => self.tables.note_entry(container, key, &value),
            None => self.tables.note_added(container, &value),
        }
        if terms.made_as(term).is_none() {
            self.enqueue(container, &value)?;
        } else if is_map && self.input.source.is_some() {
            self.spoil_captured(&value, "a lambda in this map has the buffer: use a `switch`");
        }
        match (
            self.known_items(container).filter(|items| items.len() < MOST_ITEMS),
            index.filter(|_| !is_map).and_then(Value::term),
        ) {
            (Some(mut items), None) => {
                Rc::make_mut(&mut items).push((index.cloned(), value));
                self.set_items(term, Kind::Items(items));
            }
            (None, None) if terms.made_as(term).is_some() => {
                self.set_items(term, Kind::Term(terms.add(length, Term::ONE)))
            }
            (None, None) => {}
            (items, Some(at)) => {
                self.note_index(term, at);
                if items.is_some() {
                    self.set_items(term, Kind::Term(length));
                }
                let symbol = terms.of(Node::Item(term, at));
                let cell = self.field_cell(symbol, &Name::from(""), |this| {
                    this.unknown(symbol, &value.ty, None)
                });
                self.set(cell, value);
            }
        }
        Ok(())
    }

    /// `container[start..end]`
    pub(super) fn range(
        &mut self,
        container: &Value,
        start: Option<&Expr>,
        end: Option<&Expr>,
    ) -> Run {
        let mut bound = |bound: Option<&Expr>| {
            Ok(bound
                .map(|bound| self.position(container, bound))
                .transpose()?
                .and_then(|bound| bound.term()))
        };
        let (start, end) = (bound(start)?.unwrap_or(Term::ZERO), bound(end)?);
        let Some(view) = container.view() else {
            return Ok(self.new_unknown(&container.ty, std::slice::from_ref(container)));
        };
        let part = self.slice(view, start, end.map(|end| self.terms.minus(end, start)));
        Ok(Value {
            kind: Kind::Bytes(if container.ty.is_view() {
                part
            } else {
                self.duplicate(container, part)
            }),
            ..container.clone()
        })
    }

    /// A list that the run made, whose items are not known.
    pub(super) fn list_of(&mut self, item: &Ty, length: Term) -> Value {
        let ty = Ty::external("List", [item.clone()]);
        let list = self.make(&ty);
        self.set_items(list, Kind::Term(length));
        Value::of(list, ty)
    }

    /// `items.Select(each)` or `items.SelectMany(each)`. The lambda is tried on one item, to see what it does.
    pub(super) fn select(&mut self, items: &Value, name: &str, each: &Value) -> Run<Option<Value>> {
        if items.ty != Ty::String && items.ty.item().is_none() {
            return Ok(None);
        }
        let (mark, source, first) = (self.mark(), self.input.source, self.item(items, Term::ZERO));
        let result = self.call_value(each, &mut Arguments::of(&[first]), true);
        let has_bytes = self.rewind(mark).values().any(Value::is_log);
        self.input.source = source;
        let (Some(Value { ty, .. }), arguments) = (result?, [items.clone(), each.clone()]) else {
            return Ok(None);
        };
        match (name, ty) {
            ("SelectMany", ty) if ty.is_bytes() => self.call_known("EachArray", &arguments),
            ("SelectMany", _) => Ok(None),
            (_, Ty::BYTE) => self.call_known("EachByte", &arguments),
            (_, ty) => {
                if has_bytes {
                    self.call_known("ForEach", &arguments)?;
                }
                let length = self.length(items);
                Ok(Some(Value { path: items.path.clone(), ..self.list_of(&ty, length) }))
            }
        }
    }

    pub(super) fn call_on_collection(
        &mut self,
        this: &Value,
        name: &str,
        values: &mut [Value],
    ) -> Run<Option<Value>> {
        let (item, same) =
            (this.ty.item().unwrap_or_default(), |ty: Ty| Value { ty, ..this.clone() });
        Ok(Some(match (name, values) {
            ("Add" | "Enqueue" | "Push" | "TryWrite" | "TryAdd", [value])
            | ("WriteAsync", [value, ..]) => {
                let value = self.convert(value.clone(), &item)?;
                self.store_item(this, None, value)?;
                // A stack gives its items in the other order.
                if name == "Push" {
                    self.forget_items(this);
                }
                Value::default()
            }
            ("Add" | "TryAdd", [key, value]) => {
                self.store_item(this, Some(key), value.clone()).map(|()| Value::test(Term::ONE))?
            }
            ("Clear", []) => {
                if let Some(term) = this.term().filter(|&term| self.terms.made_as(term).is_some()) {
                    self.set_items(term, Kind::Items(Rc::default()));
                }
                Value::default()
            }
            ("Contains", [_]) => Value::test(self.new_test(this)),
            ("Remove" | "RemoveAt", [_]) => {
                let length = self.terms.of(Node::Length(self.new_term([])));
                this.term().into_iter().for_each(|term| self.set_items(term, Kind::Term(length)));
                Value::test(self.new_test(this))
            }
            ("ToArray" | "Clone", []) => same(Ty::Array(item.into())),
            ("ToList", []) => same(Ty::external("List", [item])),
            ("AsSpan" | "AsReadOnly" | "AsEnumerable", [])
            | ("ReadAllAsync" | "GetConsumingEnumerable", _) => this.clone(),
            ("Count", []) | ("GetLength", [_]) => Value::int(self.length(this)),
            ("Max" | "Min" | "Sum", []) => self.new_unknown(&item, std::slice::from_ref(this)),
            ("Any", []) => Value::test(self.terms.is_positive(self.length(this))),
            ("ElementAt", [index]) => self.item(this, index.term().unwrap_or(Term::NULL)),
            ("ContainsKey", [key]) => match self.look_up(this, key)? {
                Some((is_there, _)) => Value::test(is_there),
                None => Value::test(self.is_found(key)),
            },
            ("TryGetValue", [key, out]) => {
                let is_there = self
                    .look_up(this, key)?
                    .map(|found| found.0)
                    .unwrap_or_else(|| self.is_found(key));
                *out = self.load_item(this, key)?;
                Value::test(is_there)
            }
            ("TryRemove" | "Remove", [_, out]) if this.ty.is_map() => {
                *out = self.take_item(this, &this.ty.arguments()[1]);
                Value::test(self.new_test(this))
            }
            ("TryDequeue" | "TryPeek" | "TryPop" | "TryTake" | "TryRead", [out]) => {
                *out = self.take_item(this, &item);
                Value::test(self.new_test(this))
            }
            ("Dequeue" | "Pop", []) if self.as_queue(this).is_none() => {
                let (taken, length) = (self.take_item(this, &item), self.length(this));
                this.term().into_iter().for_each(|term| {
                    self.set_items(term, Kind::Term(self.terms.minus(length, Term::ONE)))
                });
                taken
            }
            ("Dequeue" | "Pop" | "Peek" | "Take", [])
            | ("Find" | "ReadAsync" | "MinBy" | "MaxBy", _)
            | ("Aggregate", [_]) => self.take_item(this, &item),
            (_, values)
                if ["First", "Last", "Single"].contains(&name.trim_end_matches("OrDefault")) =>
            {
                match self.known_items(this).as_deref().map(Vec::as_slice) {
                    Some([(None, only)]) if values.is_empty() => only.clone(),
                    _ => self.take_item(this, &item),
                }
            }
            (
                "Where" | "FindAll" | "OrderBy" | "OrderByDescending" | "Take" | "Skip"
                | "GetRange" | "Distinct" | "ThenBy" | "ThenByDescending" | "Except" | "Union"
                | "Concat" | "ToHashSet",
                _,
            ) => {
                let term = self.new_term([]);
                self.unknown(term, &this.ty, this.path.clone())
            }
            ("GetEnumerator", []) => {
                return self.call_known("Enumerate", std::slice::from_ref(this));
            }
            ("Max" | "Min", [each]) => {
                return self.call_known("OneOf", &[this.clone(), each.clone()]);
            }
            ("ForEach" | "Sum", [each]) => {
                return self.call_known(name, &[this.clone(), each.clone()]);
            }
            _ => return Ok(None),
        }))
    }
}
