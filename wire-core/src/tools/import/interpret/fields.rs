//! The values of fields and properties.

use super::value::{PathEnd, Value};
use super::{Kind, Label, Machine, Node, Run, Step, Term};
use crate::tools::import::names::{Class, Member, Ty};
use crate::tools::import::syntax::{CONSTRUCTOR, Expr, FieldDecl, Method, Name, StmtKind, TypeRef};
use std::rc::Rc;

/// All fields at the offset 0 of a struct share one cell.
fn is_in_a_union(field: &FieldDecl) -> bool {
    matches!(field.modifiers.attribute("FieldOffset"), Some([Expr::Integer(0, _)]))
}

impl Machine<'_> {
    /// `first` gives the value that it has had all along.
    pub(super) fn field_cell(
        &mut self,
        holder: Term,
        name: &Name,
        first: impl FnOnce(&mut Self) -> Value,
    ) -> usize {
        if let Some(&cell) = self.fields.get(&(holder, name.clone())) {
            return cell;
        }
        let born = self.births.get(&holder).copied().unwrap_or(0);
        let cell = self.allocate(Value::default(), born);
        self.fields.insert((holder, name.clone()), cell);
        let (mark, first_cell) = (self.mark(), self.cells.len());
        self.cells[cell].0 = first(self);
        self.backdate(mark, first_cell, born);
        cell
    }

    fn cell_of(
        &mut self,
        holder: Option<&Value>,
        field: &Member<FieldDecl>,
        term: Term,
        symbol: Term,
    ) -> usize {
        // The classes that an object may have can each declare a field of this name.
        let ty = self.program.resolve(&field.ty, &field.scope);
        let name =
            match ty.class().filter(|_| !field.is_virtual() && field.scope.bindings.is_empty()) {
                _ if is_in_a_union(field) => "".into(),
                _ if field.is_private() && !field.is_virtual() => {
                    format!("{}.{}", field.scope.class.id, field.name).into()
                }
                Some(class) => format!("{} {}", class.id, field.name).into(),
                None => field.name.clone(),
            };
        self.field_cell(term, &name, |this| this.first_value(holder, field, symbol))
    }

    /// The declaration that counts for `holder`, whose class may override a property.
    pub(super) fn overriding(
        &mut self,
        holder: Option<&Value>,
        field: &Member<FieldDecl>,
    ) -> Run<Option<Member<FieldDecl>>> {
        let Some(holder) = holder else { return Ok(Some(field.clone())) };
        let (ty, is_exact) = self.runtime_type(holder)?;
        let overrides = |heir: &Rc<Class>| heir.ty().field(&field.name).is_some();
        Ok(match ty.class() {
            _ if !field.is_virtual() => Some(field.clone()),
            Some(class)
                if !is_exact
                    && field.getter.is_some()
                    && self.program.heirs(class).iter().any(overrides) =>
            {
                None
            }
            Some(class)
                if !is_exact && class.is_abstract() && self.program.heirs(class).len() == 1 =>
            {
                self.program.field(&self.program.heirs(class)[0].ty(), &field.name)
            }
            _ => self.program.field(&ty, &field.name).or(Some(field.clone())),
        })
    }

    fn holder_of(&mut self, holder: Option<&Value>, field: &Member<FieldDecl>) -> Run<Term> {
        match holder.map(Value::term) {
            Some(Some(term)) if term != Term::NULL => Ok(term),
            Some(_) => Ok(self.new_term([])),
            None => {
                let arguments: Vec<String> = field
                    .scope
                    .bindings
                    .iter()
                    .map(|(_, ty)| {
                        ty.class().map_or(ty.to_string(), |class| class.full_name.clone())
                    })
                    .collect();
                Ok(self.terms.of(Node::Named(
                    format!(
                        "{}{}{arguments:?}",
                        field.scope.file.text.project, field.scope.class.full_name
                    )
                    .into(),
                )))
            }
        }
    }

    pub(super) fn load_field(
        &mut self,
        holder: Option<&Value>,
        declared: &Member<FieldDecl>,
    ) -> Run {
        let (ty, term) = (
            self.program.resolve(&declared.ty, &declared.scope),
            self.holder_of(holder, declared)?,
        );
        let start = holder.map_or_else(
            || PathEnd::named(None, &declared.scope.class.name, &Ty::Unknown),
            |holder| holder.path.clone(),
        );
        let (path, symbol) = (
            PathEnd::named(start.as_ref(), &declared.name, &ty),
            self.terms.of(Node::Member(term, declared.name.clone())),
        );
        if let Some(holder) = holder.filter(|_| ty.integer().is_some() && declared.is_virtual())
            && let Some(value) = self.for_each_class(holder, false, &mut |this| {
                this.load_field(Some(holder), declared)
            })?
        {
            return Ok(value);
        }
        let Some(field) = self.overriding(holder, declared)? else {
            return Ok(self.unknown(symbol, &ty, path));
        };
        let class = field.scope.class.clone();
        if let Some(getter) = &field.getter {
            let value = self.invoke(field.with(getter), holder.cloned(), &mut [], None)?;
            return Ok(Value {
                path: if class.is_known() || self.stack().is_plumbing {
                    value.path.clone()
                } else {
                    path
                },
                ..value
            });
        } else if let Some(function) = self.mirror_writer(&field) {
            return Ok(function);
        }
        let cell = self.cell_of(holder, &field, term, symbol);
        let mut value = match self.get(cell).clone() {
            Value { kind: Kind::Unset | Kind::Term(_), ty: Ty::Unknown, .. }
                if ty.size().is_some() =>
            {
                self.unknown(symbol, &ty, None)
            }
            value => value,
        };
        if field.modifiers.attribute("FieldOffset").is_some() {
            return Ok(if is_in_a_union(&field) {
                self.reinterpret(&value, &ty)
            } else {
                self.new_unknown(&ty, &[])
            });
        }
        let is_plumbing = self.program.is_carrier(&class);
        // An envelope may have no body, or make its own copy of one.
        let sets_it_up = |method: &Member<Method>| {
            method.scope.class == class
                && (&*method.name == CONSTRUCTOR || method.mentions.assigned.contains(&field.name))
        };
        let is_being_filled = ty.is_bytes()
            && (value.is_null()
                || self.frames.last().is_some_and(|frame| sets_it_up(&frame.caller.method)));
        if field.modifiers.is_static()
            && value.term().is_some_and(|term| self.terms.as_int(term).is_some())
            && value.label.is_none()
        {
            value.label = Some(Label {
                name: field.scope.bindings.is_empty().then(|| field.name.clone()),
                owner: Some(class.clone()),
                is_id: false,
            });
        } else if holder.is_some() && !is_plumbing && !class.is_known() && !is_being_filled {
            value = self.generalized(value, &field, symbol, &ty);
        }
        if let Some(&length) = value.term().and_then(|count| self.entry.counts.get(&count)) {
            value.kind = Kind::Term(length);
        }
        if let Some(view) = value.view().filter(|view| view.buffer == symbol && !is_plumbing) {
            self.input.data.insert(view.buffer);
        }
        let is_new = !self.input.sizes.contains(&symbol);
        self.input.sizes.extend(value.term().filter(|&term| {
            term == symbol && is_new && is_plumbing && ty == Ty::INT && self.stack().is_plumbing
        }));
        self.note_table(&value, &field);
        let is_inner_working = is_plumbing
            && value.path.is_some()
            && self.program.carries_bytes(&ty)
            && value.identity() != Some(symbol);
        Ok(Value { path: if is_inner_working { value.path.clone() } else { path }, ..value })
    }

    /// The value of a field that this run has not assigned.
    fn first_value(
        &mut self,
        holder: Option<&Value>,
        field: &Member<FieldDecl>,
        symbol: Term,
    ) -> Value {
        let (ty, class) = (self.program.resolve(&field.ty, &field.scope), &field.scope.class);
        let is_plumbing = class.is_known() || self.program.is_carrier(class);
        let length =
            self.only_length(field).map(|length| (self.terms.of(Node::Length(symbol)), length));
        self.outcome.known.extend(length);

        let holder_term = holder.and_then(Value::term);
        if holder_term.is_some_and(|term| self.births.contains_key(&term)) {
            if let Some(initializer) = &field.initializer {
                // It may name a parameter of a primary constructor, which is stored as a field.
                let is_stored = |word: &Name| {
                    class
                        .ty()
                        .field(word)
                        .is_some_and(|own| !own.modifiers.is_static() && own.name != field.name)
                };
                let own = holder.filter(|_| initializer.mentions.words.iter().any(is_stored));
                return self
                    .idly(|this| this.invoke(field.with(initializer), own.cloned(), &mut [], None))
                    .unwrap_or_else(|_| self.unknown(symbol, &ty, None));
            }
            return if self.program.is_carrier(class) || self.program.is_cursor(field) {
                self.default_of(&ty)
            } else {
                self.unknown(symbol, &ty, None)
            };
        }
        if let Some(wrapper) = self.as_set_up(holder, field, symbol) {
            return wrapper;
        }
        let is_fixed = ty.size().is_some()
            || ty == Ty::String
            || ty.class().is_some_and(|class| class.is_known())
            || class.is_known();
        let is_array = ty.is_array();
        let initializer = field
            .initializer
            .as_ref()
            .filter(|_| (is_fixed || is_array) && self.program.is_constant(field));
        let value = initializer.and_then(|initializer| {
            self.idly(|this| this.invoke(field.with(initializer), None, &mut [], None)).ok()
        });
        // A table of constants stays as it is, but other arrays are filled at some time.
        let is_table = field.modifiers.is_static()
            && field.modifiers.has("readonly")
            && initializer.is_some_and(|each| each.lists_items());
        match (value, holder_term) {
            (Some(value), _) if is_fixed || is_table => value,
            // A reader that keeps its bytes in two buffers has one input.
            (None, Some(holder))
                if is_plumbing && ty.is_bytes() && self.program.has_twin_buffers(class) =>
            {
                self.unknown(self.terms.of(Node::Member(holder, "".into())), &ty, None)
            }
            (value, _) => {
                let length = value
                    .map(|array| self.length(&array))
                    .and_then(|length| self.terms.as_int(length));
                self.outcome
                    .known
                    .extend(length.map(|length| (self.terms.of(Node::Length(symbol)), length)));
                self.unknown(symbol, &ty, None)
            }
        }
    }

    /// As in `void Start() { inputs = new bool[6]; }`, if nothing else assigns the field.
    fn only_length(&self, field: &Member<FieldDecl>) -> Option<i128> {
        (field.is_private()
            && field.initializer.is_none()
            && matches!(field.ty, TypeRef::Array(_)))
        .then_some(())?;
        let in_body = |body: &Member<Method>| {
            let StmtKind::Block(statements) = &body.body.as_ref()?.kind else { return None };
            let mut assigned = statements.iter().filter_map(|statement| match &statement.kind {
                StmtKind::Expr(Expr::Assign(target, None, value))
                    if *target.last_name()?.0 == field.name =>
                {
                    Some(&**value)
                }
                _ => None,
            });
            let (Some(Expr::NewArray(_, Some(length), _)), None) =
                (assigned.next(), assigned.next())
            else {
                return None;
            };
            Some(self.shared.attribute_value(body, length)?.0)
        };
        // The memo also ends a length that is worked out from the field itself.
        self.shared.lengths.get(field.key(), || {
            (self.program.assignments(field) == 1).then_some(())?;
            field.scope.class.ty().bodies().iter().find_map(in_body)
        })
    }

    /// The layout must hold for any value of a message's field, not only for the one that this code gave it.
    fn generalized(
        &mut self,
        value: Value,
        field: &Member<FieldDecl>,
        symbol: Term,
        ty: &Ty,
    ) -> Value {
        let terms = self.terms;
        let is_made = value.identity().is_some_and(|term| terms.made_as(term).is_some());
        let is_collection = is_made
            && ty.item().is_some()
            && value
                .view()
                .is_none_or(|view| self.is_blank(view) && !self.buffers[&view.buffer].is_a_copy);
        let constant = if is_collection { Some(self.length(&value)) } else { value.term() }
            .filter(|&term| terms.is_constant(term));
        let Some(constant) = constant else { return value };
        if self.program.is_cursor(field)
            || !field.modifiers.has("public") && self.program.is_constant(field) && !is_collection
            || self.tables.is_table(ty)
        {
            return value;
        }
        let known = terms.as_int(constant).filter(|&known| {
            !is_collection || known > 0 && ty.is_array() && self.program.assignments(field) < 2
        });
        let key =
            |symbol: Term| if is_collection { terms.of(Node::Length(symbol)) } else { symbol };
        // One object may be sent twice, with another id each time.
        let symbol = match known.zip(self.outcome.known.get(&key(symbol))) {
            Some((known, &earlier)) if known != earlier => {
                terms.of(Node::Member(symbol, known.to_string().into()))
            }
            _ => symbol,
        };
        self.outcome.known.extend(known.map(|known| (key(symbol), known)));
        let general = self.unknown(symbol, ty, None);
        self.input.data.extend(general.view().map(|view| view.buffer));
        Value { label: value.label, ..general }
    }

    pub(super) fn store_field(
        &mut self,
        holder: Option<&Value>,
        declared: &Member<FieldDecl>,
        value: Value,
    ) -> Run<()> {
        let (term, field) = (
            self.holder_of(holder, declared)?,
            self.overriding(holder, declared)?.unwrap_or(declared.clone()),
        );
        if !is_in_a_union(&field)
            && (!self.program.is_carrier(&field.scope.class)
                || value.view().is_none() && !self.program.is_cursor(&field))
        {
            self.note_home(
                &value,
                Some(holder.unwrap_or(&Value::of(term, Ty::Unknown))),
                Step::Name(field.name.clone()),
            );
        }
        if let Some(setter) = &field.setter {
            return self.invoke(field.with(setter), holder.cloned(), &mut [value], None).map(drop);
        }
        self.note_table(&value, &field);
        let symbol = self.terms.of(Node::Member(term, field.name.clone()));
        if value.ty.is_delegate() {
            let event = Value::of(symbol, value.ty.clone());
            self.note_table(&event, &field);
            self.note_subscriber(&event, &value);
        }
        let cell = self.cell_of(holder, &field, term, symbol);
        // As in `Cache<T>.Id = hash;`.
        let cached = value.term().filter(|&term| {
            holder.is_none() && !field.scope.bindings.is_empty() && self.terms.is_constant(term)
        });
        self.stored
            .extend(value.view().map(|view| view.buffer).or(cached).map(|own| (symbol, own)));
        self.set(cell, value);
        Ok(())
    }
}
