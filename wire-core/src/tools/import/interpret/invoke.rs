//! Enters a method, unless it has nothing to do with bytes or takes too long.

use super::members::Place;
use super::piece::Caller;
use super::value::{Function, Kind, Value};
use super::{DEEPEST_CALL, Frame, Machine, Run, Step, Stop, Term};
use crate::tools::import::names::{Class, Member, Ty};
use crate::tools::import::syntax::{CONSTRUCTOR, Expr, Method, TypeKind};
use std::rc::Rc;

/// How often a method may be under way at once, for the same types.
const DEEPEST_RECURSION: usize = 3;

/// The steps of a call that has not touched a buffer: in a handler, elsewhere, and for one that may give a size or an id.
const IDLE_STEPS: [usize; 3] = [400, 3_000, 30_000];

/// As with `[Conditional("DEBUG")]`, if that symbol is not defined.
fn is_compiled_out(method: &Member<Method>) -> bool {
    let mut conditions =
        method.modifiers.attributes.iter().filter(|each| &*each.0 == "Conditional").peekable();
    let is_defined = |arguments: &[Expr]| matches!(arguments, [Expr::Text(symbol)] if method.scope.file.code.defined.contains(&**symbol));
    conditions.peek().is_some() && !conditions.any(|each| is_defined(&each.1))
}

impl Machine<'_> {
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
        let has_buffers = program.carries_bytes(&returns)
            || all.iter().any(|value| program.carries_bytes(&value.ty));
        let is_beside_the_point = is_from_the_game
            && class.is_in_library()
            && !class.is_known()
            && !has_buffers
            && returns.integer().is_none();
        let is_a_dump = self.is_logging
            && !class.is_known()
            && returns == Ty::String
            && matches!(values, [only] if only.view().is_some());
        if let (Some(this), [writer]) = (&this, &*values)
            && self.is_left_to_mirror(&method, receiver.as_ref())
        {
            let message =
                Value { ty: receiver.as_ref().map(Class::ty).unwrap_or_default(), ..this.clone() };
            return self.weave_fields(writer, &message);
        } else if self.reads_the_next_frame(&method) {
            return Err(Stop::Done);
        } else if is_compiled_out(&method) {
            self.note_entered(&method);
            return Ok(Value::default());
        } else if is_too_deep
            && most == 2
            && receiver.as_ref().is_some_and(|class| program.has_a_connection(class))
        {
            return Ok(self.new_unknown(&returns, values));
        } else if method.body.is_none() && stack.is_none() {
            return Ok(Value::default());
        } else if is_too_deep || method.body.is_none() {
            let reason = match is_too_deep {
                true => format!(
                    "`{}` calls itself more than {most} times, or calls nest more than {DEEPEST_CALL} deep",
                    method.name
                ),
                false => format!("`{}` has no code in the project", method.name),
            };
            return Ok(self.give_up(&all, &returns, &reason));
        } else if is_beside_the_point || is_a_dump {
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
            let is_the_subject = (self.outcome.subject.is_none()
                || self.outcome.is_subject_sent && self.dispatches == 0)
                && !self.frames.is_empty()
                && self.indices.is_empty()
                && is_message();
            if is_the_subject {
                (self.outcome.subject, self.outcome.is_subject_sent) = (receiver.clone(), false);
            }
            let result = self.enter(&method, this, receiver, values, function);
            // If it throws, the next message is not of this class.
            self.outcome.is_subject_sent |= is_the_subject && result.is_err();
            return result;
        }
        // A handler may do much before it reads, and must not be taken for one that reads nothing.
        let may_read_later = self.dispatches > 0
            && !self.has_read_a_body()
            && (self.budget.idle_at.is_none()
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
                if self.budget.idle_at.is_none_or(|idle_at| self.budget.steps <= idle_at) =>
            {
                self.rewind(mark);
                self.forget_fields(&all);
                Ok(self.new_unknown(&returns, values))
            }
            result => result,
        }
    }

    /// Gives `run` the steps of a call that probably has nothing to do with bytes.
    pub(super) fn idly(&mut self, run: impl FnOnce(&mut Self) -> Run) -> Run {
        self.within(IDLE_STEPS[2], run)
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
        self.callbacks.retain(|(_, lambda)| !matches!(&lambda.kind, Kind::Function(own) if own.methods[0].key() == method.key()));
        let (start, read) = (self.budget.steps, self.log(self.input.log));
        let result = self.in_frame(method, this, receiver, function, |machine| {
            let outcome = machine.run_body(method, values);
            machine.flush_streams(None);
            let outcome = outcome.and_then(|()| machine.run_callbacks());
            let result = machine.frame().result;
            outcome.map(|()| machine.get(result).clone())
        });
        self.note_cost(method, start);
        let result = self.as_collected(result?, &read);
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

    /// A method gets its own copy of a struct, and so moves only the cursor of that.
    fn cursors_of(&mut self, value: &Value) -> Vec<(Place, Value)> {
        let is_copied = value
            .ty
            .class()
            .is_some_and(|class| class.kind == TypeKind::Struct && self.program.is_carrier(class));
        let fields = if is_copied { value.ty.fields() } else { Vec::new() };
        let places: Vec<Place> = fields
            .into_iter()
            .filter(|field| self.program.is_cursor(field))
            .map(|field| Place::Field(Some(value.clone()), field))
            .collect();
        places
            .into_iter()
            .filter_map(|place| self.load(&place).ok().map(|before| (place, before)))
            .collect()
    }

    fn run_body(&mut self, method: &Member<Method>, values: &mut [Value]) -> Run<()> {
        let (mut cells, mut cursors) = (Vec::new(), Vec::new());
        for (parameter, given) in method.parameters.iter().zip(&*values) {
            let declared = self.resolve(&parameter.ty);
            let value = match (&given.kind, &parameter.default) {
                (Kind::Unset, Some(default)) => self.eval_as(default, &declared)?,
                _ => self.convert(given.clone(), &declared)?,
            };
            self.note_argument(&value, Step::Name(parameter.name.clone()));
            if !parameter.is_by_reference {
                cursors.extend(self.cursors_of(&value));
            }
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
        for (place, before) in cursors {
            self.store(&place, before)?;
        }
        values.iter_mut().zip(cells).for_each(|(value, cell)| *value = self.get(cell).clone());
        Ok(())
    }
}
