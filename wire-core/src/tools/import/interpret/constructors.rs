//! `new`, and the constructors that it runs.

use super::calls::Arguments;
use super::members::Place;
use super::value::{Kind, Value};
use super::{DEEPEST_CALL, Machine, Run};
use crate::tools::import::names::{Member, Ty};
use crate::tools::import::syntax::{Argument, CONSTRUCTOR, Expr, Method, TypeKind};

impl Machine<'_> {
    pub(super) fn chain_constructor(&mut self, method: &Member<Method>) -> Run<()> {
        let this = self.eval(&Expr::This)?;
        let arguments =
            self.arguments(method.chained.as_ref().map_or(&[], |call| &call.arguments), false)?;
        match method.chained.as_ref().map(|call| &call.callee) {
            Some(Expr::This) => self.construct(this, arguments),
            _ => self.construct_base(this, arguments),
        }
    }

    fn construct_base(&mut self, this: Value, arguments: Arguments) -> Run<()> {
        let base = self
            .program
            .ancestors(&this.ty)
            .into_iter()
            .skip(1)
            .find(|base| base.class().is_some_and(|class| class.kind == TypeKind::Class));
        base.map_or(Ok(()), |ty| self.construct(Value { ty, ..this }, arguments))
    }

    pub(super) fn construct(&mut self, this: Value, mut arguments: Arguments) -> Run<()> {
        let has_bytes = |method: &Member<Method>| {
            method.mentions.words.iter().any(|word| {
                ["Write", "Put", "Read", "Seek"].iter().any(|start| word.starts_with(start))
            })
        };
        let dispose = this.ty.methods("Dispose");
        let called = dispose
            .iter()
            .flat_map(|method| &method.mentions.words)
            .flat_map(|word| this.ty.methods(word));
        if dispose.iter().cloned().chain(called).any(|method| has_bytes(&method)) {
            for buffer in arguments.values.iter().filter(|value| value.view().is_none()) {
                self.spoil(
                    buffer,
                    &format!("`{}.Dispose` uses the buffer, and is not followed", this.ty),
                );
            }
        }
        let constructors: Vec<_> = this
            .ty
            .methods(CONSTRUCTOR)
            .into_iter()
            .filter(|each| !each.modifiers.is_static())
            .collect();
        // The compiler has checked that the arguments fit the only one.
        let only = constructors
            .first()
            .filter(|only| {
                constructors.len() == 1
                    && only.parameters.len() == arguments.values.len()
                    && !only.scope.class.is_known()
            })
            .cloned();
        match self.choose(constructors, &[], &arguments)?.or(only) {
            Some(constructor) => {
                drop(self.invoke_with(constructor, Some(this), &mut arguments, None)?)
            }
            None if arguments.values.is_empty() && self.frames.len() < DEEPEST_CALL => {
                self.construct_base(this, arguments)?
            }
            None => drop(self.call_unknown(
                &this.ty.to_string(),
                Some(&this),
                None,
                &[],
                &mut arguments,
            )?),
        }
        Ok(())
    }

    pub(super) fn create(
        &mut self,
        ty: &Ty,
        arguments: &[Argument],
        members: &[Expr],
        line: usize,
    ) -> Run {
        let mut arguments = self.arguments(arguments, false)?;
        let value = match (ty.class(), &arguments.values[..]) {
            (_, [function @ Value { kind: Kind::Function(_), .. }])
                if ty.class().is_none_or(|class| class.kind == TypeKind::Delegate) =>
            {
                function.clone()
            }
            (Some(class), _) => {
                self.note_created(class, line);
                let this = Value::of(self.make(ty), ty.clone());
                self.construct(this.clone(), arguments).map(|()| this)?
            }
            (None, values) => match self.create_native(ty, values) {
                Some(value) => value,
                None => Value {
                    ty: ty.clone(),
                    ..self.call_unknown(&ty.to_string(), None, None, &[], &mut arguments)?
                },
            },
        };
        members.iter().try_for_each(|member| self.initialize(&value, member)).map(|()| value)
    }

    /// One part of `new T { ... }`.
    fn initialize(&mut self, object: &Value, member: &Expr) -> Run<()> {
        let items = match member {
            Expr::Assign(target, None, value) => {
                let place = match &**target {
                    Expr::Name(name, _) => self
                        .program
                        .field(&object.ty, name)
                        .map_or(Place::Loose(object.clone(), name.clone()), |field| {
                            Place::Field(Some(object.clone()), field)
                        }),
                    Expr::Index(_, keys) | Expr::List(keys) if keys.len() == 1 => {
                        Place::Index(object.clone(), self.eval(&keys[0])?)
                    }
                    Expr::Index(_, keys) | Expr::List(keys) => {
                        Place::Indexer(object.clone(), self.eval_all(keys)?)
                    }
                    _ => return self.discard(value),
                };
                let value = self.eval_as(value, &self.type_of(&place))?;
                return self.store(&place, value);
            }
            Expr::List(items) => self.eval_all(items)?,
            item => vec![self.eval(item)?],
        };
        if self.call_named(object, "Add", &[], &items)?.is_none() {
            self.call_native(&Ty::Unknown, Some(object), "Add", &[], &mut { items })?;
        }
        Ok(())
    }
}
