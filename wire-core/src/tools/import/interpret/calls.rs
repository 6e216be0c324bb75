//! Calls and `new`.

use super::members::{Place, Target};
use super::piece::Caller;
use super::value::{Function, Kind, Value};
use super::{DEEPEST_CALL, Frame, Machine, Run, Step, Stop, Term};
use crate::tools::import::names::{Choice, Class, Given, Member, Ty};
use crate::tools::import::syntax::{Argument, CONSTRUCTOR, Call, Expr, Method, Name, TypeKind};
use std::rc::Rc;

/// How often a method may be under way at once, for the same types.
const DEEPEST_RECURSION: usize = 6;

/// The steps of a call that has not touched a buffer: in a handler, elsewhere, and for one that may give a size or an id.
const IDLE_STEPS: [usize; 3] = [400, 3_000, 30_000];

/// Few calls in packet code take more.
const COSTLY_STEPS: usize = 20_000;

/// The arguments of a call.
#[derive(Default)]
pub(super) struct Arguments {
    pub(super) values: Vec<Value>,
    names: Vec<Option<Name>>,
    /// Where each `ref` or `out` argument goes afterwards.
    places: Vec<Option<Place>>,
}

impl Arguments {
    pub(super) fn of(values: &[Value]) -> Self {
        Self {
            values: values.to_vec(),
            names: vec![None; values.len()],
            places: values.iter().map(|_| None).collect(),
        }
    }

    pub(super) fn is_by_reference(&self, at: usize) -> bool {
        self.places[at].is_some()
    }

    fn prepend(&mut self, value: Value) {
        self.values.insert(0, value);
        self.names.insert(0, None);
        self.places.insert(0, None);
    }

    fn remove_first(&mut self) {
        drop((self.values.remove(0), self.names.remove(0), self.places.remove(0)));
    }
}

impl Machine<'_> {
    pub(super) fn move_to(&mut self, line: usize) {
        let Caller { method, receiver, is_plumbing, outer, .. } = &*self.stack();
        self.frame().caller = Caller {
            method: method.clone(),
            receiver: receiver.clone(),
            is_plumbing: *is_plumbing,
            line,
            outer: outer.clone(),
        }
        .into();
    }

    /// With `takes_addresses`, `ref bytes[at]` stands for all the bytes from there on.
    fn arguments(&mut self, written: &[Argument], takes_addresses: bool) -> Run<Arguments> {
        let mut arguments = Arguments::default();
        for Argument { name, value, is_by_reference } in written {
            let mut place = is_by_reference.then(|| self.place(value)).transpose()?;
            let address = place.take_if(|place| {
                takes_addresses && matches!(place, Place::Index(bytes, _) if bytes.view().is_some())
            });
            let value = match (&place, address) {
                (_, Some(Place::Index(bytes, at))) => self.operate(&bytes, "+", &at),
                (Some(place), _) => Value { ty: self.type_of(place), ..self.load(place)? },
                _ => self.eval(value)?,
            };
            arguments.values.push(value);
            arguments.names.push(name.clone());
            arguments.places.push(place);
        }
        Ok(arguments)
    }

    fn give_back(&mut self, arguments: Arguments) -> Run<()> {
        arguments
            .places
            .into_iter()
            .zip(arguments.values)
            .try_for_each(|(place, value)| place.map_or(Ok(()), |place| self.store(&place, value)))
    }

    pub(super) fn call(&mut self, call: &Call) -> Run {
        let (name, types) = call
            .callee
            .last_name()
            .map_or(("".into(), &[][..]), |(name, types)| (name.clone(), types));
        let types: Vec<Ty> = types.iter().map(|ty| self.resolve(ty)).collect();
        let (mut owner, mut receiver) = (Ty::Unknown, None);
        let callee = match &call.callee {
            Expr::Member(outer, ..) => {
                let outer = match self.target(outer)? {
                    Target::Type(ty, written) => {
                        owner = ty.clone();
                        Target::Type(ty, written)
                    }
                    value => Target::Value(receiver.insert(self.value_of(value)?).clone()),
                };
                self.member(outer, &name, &call.callee)?
            }
            other => self.target(other)?,
        };
        let callee = match callee {
            Target::Type(..) | Target::Place(Place::Loose(..)) => {
                receiver.clone().filter(|_| &*name == "Invoke")
            }
            found => Some(self.value_of(found)?),
        };
        let mut arguments = self.arguments(
            &call.arguments,
            owner.external_name() == "Unsafe" || owner.external_name() == "MemoryMarshal",
        )?;
        let is_virtual =
            !matches!(&call.callee, Expr::Member(outer, ..) if matches!(**outer, Expr::Base));
        let mut result = match &callee {
            Some(callee) => self.call_value(callee, &mut arguments, is_virtual)?,
            None => None,
        };
        if let (None, Some(receiver)) = (&result, &receiver) {
            result = self.call_extension(receiver, &name, &types, &mut arguments)?;
        }
        if result.is_none() {
            result =
                self.call_native(&owner, receiver.as_ref(), &name, &types, &mut arguments.values)?;
        }
        let result = match result {
            Some(result) => result,
            None => self.call_unknown(
                &name,
                receiver.as_ref(),
                callee.as_ref(),
                &types,
                &mut arguments,
            )?,
        };
        self.give_back(arguments).map(|()| result)
    }

    /// `None` if it is no function that we know, or none of its overloads fits.
    pub(super) fn call_value(
        &mut self,
        callee: &Value,
        arguments: &mut Arguments,
        is_virtual: bool,
    ) -> Run<Option<Value>> {
        let Kind::Function(function) = &callee.kind else { return Ok(None) };
        let Some(method) =
            self.choose(function.methods.clone(), &function.type_arguments, arguments)?
        else {
            return Ok(None);
        };
        let this = function.this.clone().filter(|_| !method.modifiers.is_static());
        if this.as_ref().is_some_and(Value::is_null)
            && arguments.values.iter().any(|value| self.program.carries_bytes(&value.ty))
        {
            return Err(Stop::Thrown);
        }
        let method = match &this {
            Some(this) if is_virtual => self.overriding_method(this, method, arguments)?,
            _ => Some(method),
        };
        method.map(|method| self.invoke_with(method, this, arguments, Some(function))).transpose()
    }

    /// Calls the method `name` of `receiver`, or an extension of it.
    pub(super) fn call_named(
        &mut self,
        receiver: &Value,
        name: &str,
        types: &[Ty],
        values: &[Value],
    ) -> Run<Option<Value>> {
        let (methods, mut arguments) =
            (self.program.methods(&receiver.ty, name), Arguments::of(values));
        let function = Function {
            methods,
            type_arguments: types.into(),
            this: Some(receiver.clone()),
            locals: None,
            copies: Vec::new(),
        };
        match self.call_value(
            &Value::new(Kind::Function(function.into()), Ty::Unknown),
            &mut arguments,
            true,
        )? {
            None => self.call_extension(receiver, &name.into(), types, &mut arguments),
            found => Ok(found),
        }
    }

    fn call_extension(
        &mut self,
        receiver: &Value,
        name: &Name,
        types: &[Ty],
        arguments: &mut Arguments,
    ) -> Run<Option<Value>> {
        let methods = self.program.extensions(name, &self.method().scope);
        if methods.is_empty() || receiver.ty == Ty::Unknown {
            return Ok(None);
        }
        arguments.prepend(receiver.clone());
        let result = self
            .choose(methods, types, arguments)?
            .map(|method| self.invoke_with(method, None, arguments, None))
            .transpose();
        arguments.remove_first();
        result
    }

    fn choose(
        &mut self,
        methods: Vec<Member<Method>>,
        types: &[Ty],
        arguments: &Arguments,
    ) -> Run<Option<Member<Method>>> {
        let given = |(at, value): (usize, &Value)| Given {
            ty: if matches!(value.kind, Kind::Function(_)) && value.ty == Ty::Unknown {
                Ty::external("Delegate", [])
            } else {
                value.ty.clone()
            },
            name: arguments.names[at].clone(),
            constant: value
                .term()
                .and_then(|term| self.terms.as_int(term))
                .filter(|_| value.ty == Ty::INT && (value.path.is_none() || value.label.is_some())),
            is_null: value.is_null() && value.ty == Ty::Unknown,
            is_by_reference: arguments.is_by_reference(at),
        };
        let given: Vec<Given> = arguments.values.iter().enumerate().map(given).collect();
        Ok(match self.program.choose(methods, types, &given) {
            Choice::One(method) => Some(method),
            Choice::None => None,
            Choice::Unclear(at) => {
                let name = arguments.values[at]
                    .path
                    .as_ref()
                    .map_or("an argument".into(), |path| format!("`{path}`"));
                self.doubt = Some(format!(
                    "the type of {name} is not known, so neither is the overload: add a cast"
                ));
                None
            }
        })
    }

    /// The type of the object, and whether it cannot be of a class that inherits from that.
    pub(super) fn runtime_type(&mut self, value: &Value) -> Run<(Ty, bool)> {
        let Some(term) = value.term() else { return Ok((value.ty.clone(), true)) };
        if let Some(choice) = self.entry.choice.as_ref().filter(|choice| choice.object == term) {
            self.suppose(term, choice)?;
            return Ok((choice.class.ty(), true));
        }
        let declared = self.classes.get(&term).filter(|ty| {
            term != Term::NULL
                && value.ty.class().is_none_or(|class| self.program.inherits(ty, class))
        });
        Ok(self
            .terms
            .made_as(term)
            .map_or((declared.unwrap_or(&value.ty).clone(), false), |ty| (ty, true)))
    }

    /// `None` if it depends on the class of `this`, which is not known.
    fn overriding_method(
        &mut self,
        this: &Value,
        method: Member<Method>,
        arguments: &Arguments,
    ) -> Run<Option<Member<Method>>> {
        if !method.is_virtual() {
            return Ok(Some(method));
        }
        let (mut ty, is_exact) = self.runtime_type(this)?;
        let in_class = |ty: &Ty| self.program.implementation(ty, &method);
        let heirs = ty
            .class()
            .filter(|class| !is_exact && (class.is_abstract() || !class.is_known()))
            .map(|class| self.program.heirs(class))
            .unwrap_or_default();
        let own = in_class(&ty).map(|own| own.key());
        match &heirs[..] {
            [only] if own.is_none() => ty = only.ty(),
            _ if heirs.iter().any(|heir| in_class(&heir.ty()).map(|found| found.key()) != own) => {
                let returns = self.program.resolve(&method.returns, &method.scope);
                if self.program.carries_bytes(&returns)
                    || arguments.values.iter().any(|value| self.program.carries_bytes(&value.ty))
                {
                    self.need_class(
                        this,
                        heirs
                            .iter()
                            .chain(ty.class().filter(|class| !class.is_abstract()))
                            .cloned()
                            .collect(),
                    );
                    self.doubt = Some(format!("the bytes depend on which class of `{ty}` this is"));
                }
                return Ok(None);
            }
            _ => {}
        }
        Ok(in_class(&ty))
    }

    /// Puts the arguments in the order of the parameters, and afterwards their new values back.
    fn invoke_with(
        &mut self,
        method: Member<Method>,
        this: Option<Value>,
        arguments: &mut Arguments,
        function: Option<&Function>,
    ) -> Run {
        let parameters = &method.decl.clone().parameters;
        let position = |at: usize| {
            parameters
                .iter()
                .position(|each| Some(&each.name) == arguments.names[at].as_ref())
                .unwrap_or(at)
        };
        let positions: Vec<usize> = (0..arguments.values.len()).map(position).collect();
        let mut values = Vec::new();
        for (at, parameter) in parameters.iter().enumerate() {
            let given = positions.iter().position(|&position| position == at);
            let ty = || self.program.resolve(&parameter.ty, &method.scope);
            values.push(match given.map(|given| &arguments.values[given..]) {
                Some([value])
                    if parameter.is_params
                        && value.ty.item().is_some()
                        && value.ty.item() == ty().item() =>
                {
                    value.clone()
                }
                rest if parameter.is_params => {
                    self.collection(&ty(), rest.unwrap_or_default().to_vec())
                }
                rest => rest.map(|rest| rest[0].clone()).unwrap_or_default(),
            });
        }
        let result = self.invoke(method, this, &mut values, function)?;
        for (at, &position) in
            positions.iter().enumerate().filter(|&(at, _)| arguments.places[at].is_some())
        {
            arguments.values[at] = values.get(position).cloned().unwrap_or_default();
        }
        Ok(result)
    }

    /// Runs `method` on a value for each parameter. An unset one takes its default.
    pub(super) fn invoke(
        &mut self,
        method: Member<Method>,
        this: Option<Value>,
        values: &mut [Value],
        function: Option<&Function>,
    ) -> Run {
        let (program, returns) =
            (self.program, self.program.resolve(&method.returns, &method.scope));
        let all: Vec<Value> = this.iter().chain(&*values).cloned().collect();
        let has_bytes = all.iter().any(|value| {
            program.carries_bytes(&value.ty) || matches!(value.kind, Kind::Function(_))
        });
        let receiver = this
            .as_ref()
            .map(|this| self.runtime_type(this))
            .transpose()?
            .and_then(|found| found.0.class().cloned());
        let is_again = |caller: &&Caller| {
            caller.method.key() == method.key()
                && caller.receiver == receiver
                && caller.method.scope.bindings == method.scope.bindings
        };
        let stack = self.frames.last().map(|frame| frame.caller.clone());
        // With no bytes to pass on, a method can only do the same again.
        let most = if values.iter().any(|value| program.carries_bytes(&value.ty)) {
            DEEPEST_RECURSION
        } else {
            2
        };
        let is_too_deep = self.frames.len() > DEEPEST_CALL
            || stack.iter().flat_map(|stack| stack.all()).filter(is_again).count() >= most;
        let (class, is_from_the_game) = (
            &method.scope.class,
            stack.as_ref().is_some_and(|caller| !caller.method.scope.class.is_in_library()),
        );
        // Mirror's connections have buffers too, but its messages are found by their types.
        let is_buffer = |ty: &Ty| {
            program.carries_bytes(ty)
                && !ty.class().is_some_and(|class| {
                    class.full_name.starts_with("Mirror.")
                        && !class.name.contains("Writer")
                        && !class.name.contains("Reader")
                })
        };
        let has_buffers = is_buffer(&returns) || all.iter().any(|value| is_buffer(&value.ty));
        let is_beside_the_point = is_from_the_game
            && class.is_in_library()
            && !class.is_known()
            && !has_buffers
            && returns.size().is_none();
        if is_too_deep || method.body.is_none() {
            let reason = match is_too_deep {
                true => format!(
                    "`{}` calls itself more than {most} times, or calls nest more than {DEEPEST_CALL} deep",
                    method.name
                ),
                false => format!("`{}` has no code in the project", method.name),
            };
            return Ok(self.give_up(&all, &returns, &reason));
        } else if is_beside_the_point {
            return Ok(self.new_unknown(&returns, values));
        } else if self.is_wasteful(&method) {
            let reason = format!("`{}` takes too many steps to follow", method.name);
            let fault = method.scope.site(method.line).fault(&reason);
            self.outcome.doubt.get_or_insert(fault.clone());
            return stack.map(|_| self.give_up(&all, &returns, &reason)).ok_or(Stop::Limit(fault));
        } else if let Some(result) = self.call_varint(&method, this.as_ref(), values)? {
            return Ok(result);
        } else if has_bytes
            || stack.is_none()
            || method.scope.file.text.is_known
            || program.touches_bytes(&method)
        {
            self.outcome.called.extend(stack.map(|_| method.key()));
            let is_message = || {
                receiver.as_ref().is_some_and(|class| program.is_message(class))
                    && program.is_serializer(&method)
            };
            if self.outcome.subject.is_none()
                && !self.frames.is_empty()
                && self.indices.is_empty()
                && is_message()
            {
                self.outcome.subject = receiver.clone();
            }
            return self.enter(&method, this, receiver, values, function);
        }
        // A handler may do much before it reads, and must not be taken for one that reads nothing.
        let may_read_later = self.dispatches > 0
            && !self.has_read_a_body()
            && (self.idle_at.is_none()
                || values.iter().any(|value| program.holds_bytes(&value.ty)));
        let (mark, share) = (
            self.mark(),
            IDLE_STEPS[if returns.integer().is_some() || may_read_later {
                2
            } else {
                usize::from(self.dispatches == 0)
            }],
        );
        match self.within(share, |machine| machine.enter(&method, this, receiver, values, function))
        {
            Err(Stop::Idle | Stop::Thrown)
                if self.idle_at.is_none_or(|idle_at| self.steps <= idle_at) =>
            {
                self.rewind(mark);
                self.forget_fields(&all);
                Ok(self.new_unknown(&returns, values))
            }
            result => result,
        }
    }

    fn is_wasteful(&self, method: &Member<Method>) -> bool {
        !matches!(self.entry.dispatch, super::Dispatch::Case { .. })
            && self
                .shared
                .wasted
                .borrow()
                .get(&method.key())
                .is_some_and(|&steps| steps > super::MOST_STEPS)
    }

    /// Gives `run` the steps of a call that probably has nothing to do with bytes.
    pub(super) fn idly(&mut self, run: impl FnOnce(&mut Self) -> Run) -> Run {
        self.within(IDLE_STEPS[2], run)
    }

    fn within(&mut self, steps: usize, run: impl FnOnce(&mut Self) -> Run) -> Run {
        let outer = self.idle_at;
        self.idle_at = Some(outer.unwrap_or(usize::MAX).min(self.steps + steps));
        let result = run(self);
        self.idle_at = self.idle_at.and(outer);
        result
    }

    /// A call that was given up may have changed them.
    fn forget_fields(&mut self, objects: &[Value]) {
        let made: Vec<Term> = objects
            .iter()
            .filter_map(Value::term)
            .filter(|term| self.births.contains_key(term))
            .collect();
        let mut cells: Vec<usize> = self
            .fields
            .iter()
            .filter(|((holder, _), _)| made.contains(holder))
            .map(|(_, &cell)| cell)
            .collect();
        cells.sort_unstable();
        for cell in cells {
            let unknown = self.new_unknown(&self.get(cell).ty.clone(), &[]);
            self.set(cell, unknown);
        }
    }

    pub(super) fn enter(
        &mut self,
        method: &Member<Method>,
        this: Option<Value>,
        receiver: Option<Rc<Class>>,
        values: &mut [Value],
        function: Option<&Function>,
    ) -> Run {
        self.note_entered(method);
        let start = self.steps;
        let result = self.in_frame(method, this, receiver, function, |machine| {
            let outcome = machine.run_body(method, values);
            machine.flush_streams(None);
            let result = machine.frame().result;
            outcome.map(|()| machine.get(result).clone())
        });
        let steps = self.steps.saturating_sub(start);
        self.costly.extend(
            (steps > COSTLY_STEPS && !method.scope.file.text.is_known)
                .then(|| (method.key(), steps)),
        );
        let result = result?;
        self.note_result(&result, method);
        Ok(result)
    }

    pub(super) fn in_frame<T>(
        &mut self,
        method: &Member<Method>,
        this: Option<Value>,
        receiver: Option<Rc<Class>>,
        function: Option<&Function>,
        run: impl FnOnce(&mut Self) -> Run<T>,
    ) -> Run<T> {
        let (class, outer) =
            (&method.scope.class, self.frames.last().map(|frame| frame.caller.clone()));
        let extends_a_buffer = method.parameters.first().is_some_and(|first| first.is_this);
        let is_plumbing = class.is_known() || self.program.is_carrier(class) || extends_a_buffer;
        let caller =
            Caller { method: method.clone(), receiver, is_plumbing, line: method.line, outer }
                .into();
        let [result, exits @ ..] = [
            Value::default(),
            Value::test(Term::ZERO),
            Value::test(Term::ZERO),
            Value::test(Term::ZERO),
        ]
        .map(|value| self.allocate(value, self.clock));
        let (facts, locals) =
            (self.facts.len(), function.and_then(|function| function.locals.clone()));
        self.frames.push(Frame { caller, this, locals, result, exits });
        for (name, value) in function.iter().flat_map(|function| &function.copies) {
            self.declare(name, value.ty.clone(), value.clone());
        }
        let result = run(self);
        self.frames.pop();
        self.facts.truncate(facts);
        result
    }

    fn run_body(&mut self, method: &Member<Method>, values: &mut [Value]) -> Run<()> {
        let mut cells = Vec::new();
        for (parameter, given) in method.parameters.iter().zip(&*values) {
            let declared = self.resolve(&parameter.ty);
            let value = match (&given.kind, &parameter.default) {
                (Kind::Unset, Some(default)) => self.eval_as(default, &declared)?,
                _ => self.convert(given.clone(), &declared)?,
            };
            self.note_argument(&value, Step::Name(parameter.name.clone()));
            let path = value.path.clone().or_else(|| {
                super::value::PathEnd::named(None, &parameter.name, &value.ty)
                    .filter(|_| !self.stack().is_plumbing && value.ty.size().is_none())
            });
            cells.push(
                self.declare(
                    &parameter.name,
                    if declared == Ty::Unknown { value.ty.clone() } else { declared },
                    Value { path, ..value },
                )
                .cell,
            );
        }
        if &*method.name == CONSTRUCTOR {
            self.chain_constructor(method)?;
        }
        method.body.iter().try_for_each(|body| self.statement(body).map(drop))?;
        values.iter_mut().zip(cells).for_each(|(value, cell)| *value = self.get(cell).clone());
        Ok(())
    }

    fn chain_constructor(&mut self, method: &Member<Method>) -> Run<()> {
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
        let constructors = this
            .ty
            .methods(CONSTRUCTOR)
            .into_iter()
            .filter(|each| !each.modifiers.is_static())
            .collect();
        match self.choose(constructors, &[], &arguments)? {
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
                    _ => return Ok(()),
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
