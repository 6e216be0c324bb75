//! From a call in the source to the method that it means.

use super::members::{Place, Target};
use super::piece::Caller;
use super::value::{Function, Kind, Value};
use super::{Machine, Run, Stop, Term};
use crate::tools::import::names::{Choice, Class, Given, Member, Ty};
use crate::tools::import::syntax::{Argument, Call, Expr, Method, Name, TypeRef};
use std::rc::Rc;

/// The arguments of a call.
#[derive(Default)]
pub(super) struct Arguments {
    pub(super) values: Vec<Value>,
    names: Vec<Option<Name>>,
    /// Where each `ref` or `out` argument goes afterwards.
    places: Vec<Option<Place>>,
    /// How many from the end each argument stands whose type is a type parameter.
    generic: Vec<usize>,
}

impl Arguments {
    pub(super) fn of(values: &[Value]) -> Self {
        Self {
            values: values.to_vec(),
            names: vec![None; values.len()],
            places: values.iter().map(|_| None).collect(),
            generic: Vec::new(),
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

fn unclear_overload(argument: &Value) -> String {
    let steps = argument.path.as_ref().map(|path| path.steps()).unwrap_or_default();
    let missing = steps
        .iter()
        .rev()
        .filter(|step| step.1.arguments().is_empty())
        .map(|step| step.1.external_name())
        .find(|name| !name.is_empty());
    let name = argument.path.as_ref().map_or("an argument".into(), |path| format!("`{path}`"));
    // As in `Ids.Chat`, where no file has `Ids`.
    let root = steps
        .first()
        .filter(|root| steps.len() == 2 && root.1 == Ty::Unknown)
        .and_then(|root| root.0.name());
    let missing = missing.or(root.as_deref().filter(|root| root.starts_with(char::is_uppercase)));
    let advice =
        missing.map_or("a cast".into(), |ty| format!("the folder that has `{ty}`, or a cast"));
    format!("the type of {name} is not known, so neither is the overload: add {advice}")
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
    pub(super) fn arguments(
        &mut self,
        written: &[Argument],
        takes_addresses: bool,
    ) -> Run<Arguments> {
        let mut arguments = Arguments::default();
        for Argument { name, value, is_by_reference } in written {
            if self.has_a_type_parameter(value) {
                arguments.generic.push(written.len() - arguments.values.len());
            }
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

    fn has_a_type_parameter(&mut self, expr: &Expr) -> bool {
        let (method, Expr::Name(name, _)) = (self.method(), expr) else { return false };
        let is_generic =
            |ty: &TypeRef| method.type_parameters.iter().any(|each| *ty == TypeRef::named(&each.0));
        !method.scope.file.text.is_known
            && method.parameters.iter().any(|each| each.name == *name && is_generic(&each.ty))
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
        let was_logging = self.is_logging;
        self.is_logging |= name.starts_with("Log")
            || ["WriteLine", "Print", "print"].contains(&&*name) && receiver.is_none();
        let arguments = self.arguments(
            &call.arguments,
            ["Unsafe", "MemoryMarshal"].contains(&owner.external_name()),
        );
        self.is_logging = was_logging;
        let mut arguments = arguments?;
        let is_virtual =
            !matches!(&call.callee, Expr::Member(outer, ..) if matches!(**outer, Expr::Base));
        let mut result = match &callee {
            Some(callee) => self.call_value(callee, &mut arguments, is_virtual)?,
            None => None,
        };
        if let (None, Some(event)) =
            (&result, callee.as_ref().filter(|callee| callee.ty.is_delegate()))
        {
            result = self.raise(event, &arguments)?;
        }
        if let (None, Some(receiver), None) = (&result, &receiver, &self.doubt) {
            let extensions = self.program.extensions(&name, &self.method().scope);
            result = self.call_extension(receiver, extensions, &types, &mut arguments)?;
        }
        if result.is_none() {
            let this = self
                .frame()
                .this
                .clone()
                .filter(|_| matches!(call.callee, Expr::Name(..)) && callee.is_none());
            let receiver = receiver.clone().or(this).map(|receiver| self.as_collection(receiver));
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
        let is_bound = |method: &Member<Method>| {
            function.this.is_some()
                && method.modifiers.is_static()
                && method.parameters.first().is_some_and(|first| first.is_this)
        };
        let (extensions, methods): (Vec<_>, Vec<_>) =
            function.methods.iter().cloned().partition(is_bound);
        // The compiler has checked that a delegate's one method takes these arguments.
        let only = methods
            .first()
            .filter(|only| {
                callee.ty != Ty::Unknown
                    && function.methods.len() == 1
                    && only.parameters.len() == arguments.values.len()
            })
            .cloned();
        let Some(method) = self.choose(methods, &function.type_arguments, arguments)?.or(only)
        else {
            return match &function.this {
                Some(this) if self.doubt.is_none() => {
                    self.call_extension(this, extensions, &function.type_arguments, arguments)
                }
                _ => Ok(None),
            };
        };
        // Steam's bindings only pass the bytes on to its own DLL.
        if method.name.starts_with("Send")
            && method.scope.class.full_name.starts_with("Steamworks.")
        {
            return Ok(None);
        }
        let this = function.this.clone().filter(|_| !method.modifiers.is_static());
        if this.as_ref().is_some_and(Value::is_null)
            && arguments.values.iter().any(|value| self.program.carries_bytes(&value.ty))
        {
            return Err(Stop::Thrown);
        }
        let is_given_a_frame = is_virtual
            && method.is_virtual()
            && !method.scope.class.is_known()
            && self.has_a_frame(&arguments.values);
        if let Some(this) = this.as_ref().filter(|_| is_virtual && method.is_virtual())
            && let Some(result) = self.for_each_class(this, is_given_a_frame, &mut |machine| {
                Ok(machine.call_value(callee, arguments, true)?.unwrap_or_else(|| {
                    machine.give_up(
                        &arguments.values,
                        &Ty::Unknown,
                        "one of the classes that this may be has no code for the call",
                    )
                }))
            })?
        {
            return Ok(Some(result));
        }
        let method = match &this {
            Some(this) if is_virtual => self.overriding_method(this, method, arguments)?,
            _ => Some(method),
        };
        method.map(|method| self.invoke_with(method, this, arguments, Some(function))).transpose()
    }

    /// Calls the operator or the indexer that fits, if there are any.
    pub(super) fn call_one_of(
        &mut self,
        methods: Vec<Member<Method>>,
        this: Option<&Value>,
        values: &[Value],
    ) -> Run<Option<Value>> {
        if methods.is_empty() {
            return Ok(None);
        }
        let mut arguments = Arguments::of(values);
        let chosen = self.choose(methods, &[], &arguments)?;
        if let Some(reason) = self.doubt.take() {
            let all: Vec<Value> = this.into_iter().chain(values).cloned().collect();
            return Ok(Some(self.give_up(&all, &Ty::Unknown, &reason)));
        }
        chosen
            .map(|method| self.invoke_with(method, this.cloned(), &mut arguments, None))
            .transpose()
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
        let function = Function::group(methods, types.into(), Some(receiver.clone()));
        match self.call_value(&function, &mut arguments, true)? {
            None => {
                let extensions = self.program.extensions(&name.into(), &self.method().scope);
                self.call_extension(receiver, extensions, types, &mut arguments)
            }
            found => Ok(found),
        }
    }

    fn call_extension(
        &mut self,
        receiver: &Value,
        methods: Vec<Member<Method>>,
        types: &[Ty],
        arguments: &mut Arguments,
    ) -> Run<Option<Value>> {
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

    pub(super) fn choose(
        &mut self,
        mut methods: Vec<Member<Method>>,
        types: &[Ty],
        arguments: &Arguments,
    ) -> Run<Option<Member<Method>>> {
        // C# chooses the overload once, for any `T`.
        for &from_end in &arguments.generic {
            let is_for_a_number = |method: &Member<Method>| {
                method.parameters.get(arguments.values.len() - from_end).is_some_and(|each| {
                    method.type_parameters.is_empty()
                        && matches!(
                            self.program.resolve(&each.ty, &method.scope),
                            Ty::Int(_) | Ty::Float(_) | Ty::Bool | Ty::String
                        )
                })
            };
            methods.retain(|method| !is_for_a_number(method));
        }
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
                self.doubt = Some(unclear_overload(&arguments.values[at]));
                None
            }
        })
    }

    /// The type of the object, and whether it cannot be of a class that inherits from that.
    pub(super) fn runtime_type(&mut self, value: &Value) -> Run<(Ty, bool)> {
        let Some(term) = value.term() else { return Ok((value.ty.clone(), true)) };
        if let Some((_, ty)) = self.supposed.iter().find(|each| each.0 == term) {
            return Ok((ty.clone(), true));
        } else if let Some(choice) =
            self.entry.choice.as_ref().filter(|choice| choice.object == term)
        {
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
            .filter(|class| {
                !is_exact
                    && (class.is_abstract()
                        || !class.is_known()
                        || class.name.starts_with("Binary"))
            })
            .map(|class| self.program.heirs(class))
            .unwrap_or_default();
        let heirs: Vec<_> = heirs
            .iter()
            .filter(|heir| !method.scope.class.is_known() || !heir.is_in_library())
            .cloned()
            .collect();
        let is_never_made =
            || ty.class().is_some_and(|class| class.is_known() && !self.program.is_created(class));
        let own = in_class(&ty).map(|own| own.key());
        // Of a connection and its stand-in for tests or for playing alone, only the first matters.
        let sends = |heir: &&Rc<Class>| {
            in_class(&heir.ty()).is_some_and(|own| self.shared.calls_a_sender(&own))
        };
        let is_given_an_id = || {
            own.is_none()
                && arguments.values.iter().any(|value| value.label.is_some())
                && !arguments.values.iter().any(|value| self.program.carries_bytes(&value.ty))
        };
        let senders: Vec<_> = heirs.iter().filter(|heir| is_given_an_id() && sends(heir)).collect();
        match &heirs[..] {
            [only] if own.is_none() || is_never_made() => ty = only.ty(),
            _ if senders.len() == 1 => ty = senders[0].ty(),
            _ if heirs.iter().any(|heir| in_class(&heir.ty()).map(|found| found.key()) != own) => {
                let returns = self.program.resolve(&method.returns, &method.scope);
                if method.scope.class.is_known() && self.program.carries_bytes(&ty) {
                    self.doubt = Some(format!(
                        "the project has its own kind of `{ty}`, and it is not known which this is"
                    ));
                } else if self.program.carries_bytes(&returns)
                    || arguments.values.iter().any(|value| {
                        self.program.carries_bytes(&value.ty)
                            && !self.is_past_reading(value, &arguments.values)
                    })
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
    pub(super) fn invoke_with(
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
}
