//! Names and members: what they refer to, and how that is read and changed.

use super::value::{Function, Kind, Local, PathEnd, Value};
use super::{Entry, Interpreter, Label, Machine, Node, Run, Step, Term};
use crate::tools::import::names::{Class, Member, Ty};
use crate::tools::import::syntax::{Expr, FieldDecl, INDEXER, INDEXER_SETTER, Method, Name};
use std::collections::HashMap;
use std::rc::Rc;

/// Something that can be assigned.
#[derive(Clone)]
pub(super) enum Place {
    Local(Rc<Local>),
    /// With its object, unless it is static.
    Field(Option<Value>, Member<FieldDecl>),
    /// A member of a type whose source we do not have.
    Loose(Value, Name),
    Index(Value, Value),
    /// An item of a class that has its own `this[...]`.
    Indexer(Value, Vec<Value>),
    /// `out var x`, which gets the type of its first value.
    Undeclared(Name),
}

pub(super) enum Target {
    Place(Place),
    Value(Value),
    /// Also a namespace, or any name that we cannot find. With the name as it is written.
    Type(Ty, String),
}

/// Each member whose value is known.
pub(crate) type EnumValues = HashMap<Name, i128>;

impl Interpreter<'_> {
    pub(crate) fn enum_values(&self, class: &Rc<Class>) -> Rc<EnumValues> {
        if let Some(values) = self.enums.borrow().get(&class.id) {
            return values.clone();
        }
        // A member's value may use those before it.
        self.enums.borrow_mut().insert(class.id, Rc::default());
        let mut next = Some(0);
        for member in class
            .ty()
            .fields()
            .into_iter()
            .take_while(|member| class.damage().is_none_or(|damage| member.line < damage.line))
        {
            if let Some(initializer) = &member.initializer {
                next = self.constant(&Entry::of(member.with(initializer)));
            }
            Rc::make_mut(self.enums.borrow_mut().entry(class.id).or_default())
                .extend(next.map(|value| (member.name.clone(), value)));
            next = next.map(|value| value + 1);
        }
        self.enums.borrow()[&class.id].clone()
    }
}

impl Machine<'_> {
    pub(super) fn target(&mut self, expr: &Expr) -> Run<Target> {
        Ok(match expr {
            Expr::Name(name, _) => return self.simple_name(name, expr),
            Expr::Member(outer, name, _) => {
                let outer = self.target(outer)?;
                return self.member(outer, name, expr);
            }
            Expr::Index(container, indices) => {
                let container = self.eval(container)?;
                match &indices[..] {
                    [Expr::Range(start, end)] => {
                        Target::Value(self.range(&container, start.as_deref(), end.as_deref())?)
                    }
                    _ => {
                        let each = indices.iter().map(|index| self.position(&container, index));
                        let indices = each.collect::<Run<Vec<Value>>>()?;
                        let has_its_own = [INDEXER, INDEXER_SETTER]
                            .iter()
                            .any(|name| !self.program.methods(&container.ty, name).is_empty());
                        Target::Place(match &indices[..] {
                            _ if has_its_own => Place::Indexer(container, indices),
                            [index] => Place::Index(self.as_collection(container), index.clone()),
                            _ => Place::Index(container, self.new_unknown(&Ty::INT, &indices)),
                        })
                    }
                }
            }
            Expr::Unary("*", pointer) => {
                Target::Place(Place::Index(self.eval(pointer)?, Value::int(Term::ZERO)))
            }
            Expr::Declare(ty, name) => Target::Place(match self.resolve(ty) {
                Ty::Unknown => Place::Undeclared(name.clone()),
                ty => {
                    let value = self.default_of(&ty);
                    Place::Local(self.declare(name, ty, value))
                }
            }),
            _ => Target::Value(self.eval(expr)?),
        })
    }

    pub(super) fn place(&mut self, expr: &Expr) -> Run<Place> {
        Ok(match self.target(expr)? {
            Target::Place(place) => place,
            Target::Value(number)
                if matches!(expr, Expr::Call(_)) && number.ty.size().is_some() =>
            {
                self.spoil_all("this changes a number that a method returns by `ref`");
                Place::Loose(number, "".into())
            }
            other => Place::Loose(
                self.value_of(other)?,
                expr.last_name().map_or("".into(), |name| name.0.clone()),
            ),
        })
    }

    pub(super) fn value_of(&mut self, target: Target) -> Run {
        match target {
            Target::Place(place) => self.load(&place),
            Target::Value(value) => Ok(value),
            Target::Type(_, written) => {
                let path = written
                    .split('.')
                    .fold(None, |start, name| PathEnd::named(start.as_ref(), name, &Ty::Unknown));
                Ok(self.unknown(self.terms.of(Node::Named(written.into())), &Ty::Unknown, path))
            }
        }
    }

    pub(super) fn find_local(&mut self, name: &str) -> Option<Rc<Local>> {
        std::iter::successors(self.frame().locals.as_ref(), |local| local.outer.as_ref())
            .find(|local| *local.name == *name)
            .cloned()
    }

    fn simple_name(&mut self, name: &Name, expr: &Expr) -> Run<Target> {
        if let Some(local) = self.find_local(name) {
            // A local function also sees the variables that are declared after it.
            if let Value { kind: Kind::Function(function), ty: Ty::Unknown, .. } =
                self.get(local.cell).clone()
                && function.methods[0].name == *name
            {
                let function =
                    Function { locals: self.frame().locals.clone(), ..(*function).clone() };
                return Ok(Target::Value(Value::new(Kind::Function(function.into()), Ty::Unknown)));
            }
            return Ok(Target::Place(local.alias.clone().unwrap_or(Place::Local(local))));
        }
        for (distance, ty) in self.program.surrounding(&self.method().scope).into_iter().enumerate()
        {
            let this = self.frame().this.clone().filter(|_| distance == 0);
            if let Some(found) = self.declared_member(&ty, this, name, expr) {
                return Ok(found);
            }
        }
        Ok(self.as_type(expr, name.to_string()))
    }

    fn as_type(&self, expr: &Expr, written: String) -> Target {
        Target::Type(expr.as_type().map(|ty| self.resolve(&ty)).unwrap_or_default(), written)
    }

    pub(super) fn declared_member(
        &mut self,
        ty: &Ty,
        this: Option<Value>,
        name: &Name,
        expr: &Expr,
    ) -> Option<Target> {
        if let Some(class) = ty.as_enum() {
            let value = self.terms.int(*self.shared.enum_values(class).get(name)?);
            let label =
                Label { name: Some(name.clone()), owner: Some(class.clone()), is_id: false };
            self.outcome.files.insert(class.parts[0].0.text.name.clone());
            return Some(Target::Value(Value {
                label: Some(label),
                ..Value::of(value, ty.clone())
            }));
        } else if let Some(field) = self.program.field(ty, name) {
            return Some(Target::Place(Place::Field(
                this.filter(|_| !field.modifiers.is_static()),
                field,
            )));
        }
        let methods = Some(self.program.methods(ty, name)).filter(|methods| !methods.is_empty())?;
        let type_arguments = expr.last_name()?.1.iter().map(|ty| self.resolve(ty)).collect();
        Some(Target::Value(Function::group(methods, type_arguments, this)))
    }

    pub(super) fn member(&mut self, outer: Target, name: &Name, expr: &Expr) -> Run<Target> {
        if let Target::Type(ty, written) = &outer {
            let found = self
                .declared_member(ty, None, name, expr)
                .or_else(|| self.native_constant(ty, name).map(Target::Value));
            return Ok(found.unwrap_or_else(|| self.as_type(expr, format!("{written}.{name}"))));
        }
        let holder = self.value_of(outer)?;
        let ty = match expr {
            Expr::Member(base, ..) if matches!(**base, Expr::Base) => {
                self.program.ancestors(&holder.ty).get(1).cloned().unwrap_or_default()
            }
            _ => holder.ty.clone(),
        };
        Ok(self.declared_member(&ty, Some(holder.clone()), name, expr).unwrap_or_else(|| {
            Target::Place(Place::Loose(self.as_collection(holder), name.clone()))
        }))
    }

    /// A method that is passed on, as in `items.ForEach(writer.Put)`, may be an extension of its object.
    pub(super) fn with_extensions(&self, target: Target, expr: &Expr) -> Target {
        let Expr::Member(_, name, types) = expr else { return target };
        let (this, own) = match &target {
            Target::Value(Value { kind: Kind::Function(own), .. }) => {
                (own.this.as_ref(), &own.methods[..])
            }
            Target::Place(Place::Loose(holder, _)) if holder.ty.class().is_some() => {
                (Some(holder), &[][..])
            }
            _ => return target,
        };
        let Some(this) = this else { return target };
        let extensions = self.program.extensions(name, &self.method().scope);
        if extensions.is_empty() {
            return target;
        }
        let type_arguments = types.iter().map(|ty| self.resolve(ty)).collect();
        Target::Value(Function::group(
            [own, &extensions].concat(),
            type_arguments,
            Some(this.clone()),
        ))
    }

    pub(super) fn type_of(&self, place: &Place) -> Ty {
        match place {
            Place::Local(local) => local.ty.clone(),
            Place::Field(_, field) => self.program.resolve(&field.ty, &field.scope),
            Place::Index(container, _) if container.ty.is_map() => {
                container.ty.arguments()[1].clone()
            }
            Place::Index(container, _) => container.ty.item().unwrap_or_default(),
            Place::Loose(..) | Place::Indexer(..) | Place::Undeclared(_) => Ty::Unknown,
        }
    }

    pub(super) fn load(&mut self, place: &Place) -> Run {
        match place {
            Place::Local(local) => Ok(self.get(local.cell).clone()),
            Place::Field(holder, field) => self.load_field(holder.as_ref(), field),
            Place::Loose(holder, name) => Ok(self.native_member(holder, name)),
            Place::Index(container, index) => self.load_item(container, index),
            Place::Indexer(container, indices) => {
                let getters = self.program.methods(&container.ty, INDEXER);
                let item = self.call_one_of(getters, Some(container), indices)?;
                Ok(item.unwrap_or_else(|| self.new_unknown(&Ty::Unknown, indices)))
            }
            Place::Undeclared(_) => Ok(Value::default()),
        }
    }

    pub(super) fn store(&mut self, place: &Place, value: Value) -> Run<()> {
        let ty = self.type_of(place);
        let mut value = self.convert(value, &ty)?;
        match place {
            Place::Undeclared(name) => {
                let local = self.declare(name, value.ty.clone(), Value::default());
                return self.store(&Place::Local(local), value);
            }
            Place::Local(local) => {
                self.note_home(&value, None, Step::Name(local.name.clone()));
                value.path =
                    value.path.take().or_else(|| PathEnd::named(None, &local.name, &value.ty));
                self.set(local.cell, value);
            }
            Place::Field(holder, field) => self.store_field(holder.as_ref(), field, value)?,
            Place::Loose(holder, name) => {
                self.note_home(&value, Some(holder), Step::Name(name.clone()));
                if !holder.ty.is_tuple() {
                    self.keep_for_later(&value)?;
                }
                if let Some(term) = holder.term() {
                    let cell =
                        self.field_cell(term, &super::natives::cell_name(&holder.ty, name), |_| {
                            Value::default()
                        });
                    self.set(cell, value);
                }
            }
            Place::Index(container, index) => self.store_item(container, Some(index), value)?,
            Place::Indexer(container, indices) => {
                self.note_home(
                    &value,
                    Some(container),
                    Step::Item(self.indices.last().copied().unwrap_or(self.int_of(&indices[0]))),
                );
                let setters = self.program.methods(&container.ty, INDEXER_SETTER);
                self.call_one_of(setters, Some(container), &[&indices[..], &[value]].concat())?;
            }
        }
        Ok(())
    }
}

impl Method {
    /// Whether it is an initializer such as `{ 1, 2 }`.
    pub(crate) fn lists_items(&self) -> bool {
        use crate::tools::import::syntax::{Stmt, StmtKind};
        matches!(
            &self.body,
            Some(Stmt {
                kind: StmtKind::Return(Some(Expr::List(_) | Expr::NewArray(_, None, _))),
                ..
            })
        )
    }
}
