//! Statements, apart from loops.

use super::members::Place;
use super::value::{Function, Kind, Local, Value};
use super::{Form, Machine, Run, Stop, Term};
use crate::tools::import::names::Ty;
use crate::tools::import::syntax::{
    Call, Expr, Method, Name, Pattern, Stmt, StmtKind, TypeKind, TypeRef,
};
use std::rc::Rc;

/// Positions in a frame's `exits`.
pub(super) const RETURN: usize = 0;
pub(super) const BREAK: usize = 1;
pub(super) const CONTINUE: usize = 2;

type Section = (Vec<Pattern>, Vec<Stmt>);

impl Machine<'_> {
    /// The test of whether the statements that follow are skipped.
    pub(super) fn has_left(&mut self) -> Term {
        self.frame()
            .exits
            .into_iter()
            .fold(Term::ZERO, |any, exit| self.terms.or(any, self.number_in(exit)))
    }

    pub(super) fn set_exit(&mut self, exit: usize, is_reached: Term) {
        let cell = self.frame().exits[exit];
        if self.number_in(cell) != is_reached {
            self.set(cell, Value::test(is_reached));
        }
    }

    fn block(&mut self, statements: &[Stmt]) -> Run {
        for (at, statement) in statements.iter().enumerate() {
            // After `if (a) return;`, the rest is the `else`. That keeps what the first branch did out of it.
            if let StmtKind::If(test, then, None) = &statement.kind
                && then.always_leaves()
            {
                self.move_to(statement.line);
                let test = self.test(test)?;
                if then.only_breaks() && self.is_a_high_limit(test) {
                    continue;
                }
                let mut go_on = |this: &mut Self| this.block(&statements[at + 1..]);
                if self.decide(test) != Some(false) {
                    return self.fork(test, &mut |this| this.statement(then), &mut go_on);
                }
                continue;
            }
            self.statement(statement)?;
            let (has_left, rest) = (self.has_left(), &statements[at + 1..]);
            if has_left != Term::ZERO && !rest.is_empty() {
                let mut go_on = |this: &mut Self| {
                    [RETURN, BREAK, CONTINUE]
                        .into_iter()
                        .for_each(|exit| this.set_exit(exit, Term::ZERO));
                    this.block(rest)
                };
                return self.fork(has_left, &mut |_| Ok(Value::default()), &mut go_on);
            }
        }
        Ok(Value::default())
    }

    pub(super) fn statement(&mut self, statement: &Stmt) -> Run {
        self.step()?;
        self.move_to(statement.line);
        match &statement.kind {
            StmtKind::Block(statements) => {
                let locals = self.frame().locals.clone();
                let result = self.block(statements);
                self.frame().locals = locals;
                return result;
            }
            StmtKind::Locals(ty, locals) => {
                locals.iter().try_for_each(|(name, value)| self.local(ty, name, value.as_ref()))?
            }
            StmtKind::Expr(expr) => self.discard(expr)?,
            StmtKind::If(test, then, other) => {
                let test = self.test(test)?;
                let mut other = |this: &mut Self| {
                    other.as_ref().map_or(Ok(Value::default()), |other| this.statement(other))
                };
                self.fork(test, &mut |this| this.statement(then), &mut other)?;
            }
            StmtKind::Loop(of) => {
                self.loops.push(false);
                let result = self.repeat(of);
                self.loops.pop();
                result?
            }
            StmtKind::Switch(value, sections) => {
                let value = self.eval(value)?;
                let chosen = self.dispatch_on(
                    &value,
                    sections.iter().map(|section| &section.0[..]),
                    sections.as_ptr().addr(),
                )?;
                match chosen {
                    Some(at) => {
                        let statements = sections.get(at).map_or(&[][..], |section| &section.1);
                        self.outcome.has_an_empty_case = self.dispatches == 1
                            && matches!(statements, [Stmt { kind: StmtKind::Break, .. }]);
                        self.block(statements)?
                    }
                    None => self.sections(&value, sections)?,
                };
                self.set_exit(BREAK, Term::ZERO);
            }
            StmtKind::Return(value) => {
                let returns = self.resolve(&self.method().returns);
                let value = value
                    .as_ref()
                    .map_or(Ok(Value::default()), |value| self.eval_as(value, &returns))?;
                let result = self.frame().result;
                self.set(result, value);
                self.set_exit(RETURN, Term::ONE);
            }
            StmtKind::Break => self.set_exit(BREAK, Term::ONE),
            StmtKind::Continue => self.set_exit(CONTINUE, Term::ONE),
            StmtKind::Try(body, catches) => self.attempt(body, catches)?,
            StmtKind::Finally(body, last) => {
                self.statement(body)?;
                let exits = self.frame().exits.map(|cell| (cell, self.get(cell).clone()));
                exits.iter().for_each(|&(cell, _)| self.set(cell, Value::test(Term::ZERO)));
                self.block(last)?;
                exits.into_iter().for_each(|(cell, value)| self.set(cell, value));
            }
            StmtKind::Function(method) => {
                let local = self.declare(&method.name, Ty::Unknown, Value::default());
                let function = self.closure(method);
                self.note_callback(&function, method);
                self.set(local.cell, function);
            }
            StmtKind::Unsupported(reason) => self.spoil_all(&format!("this statement {reason}")),
        }
        Ok(Value::default())
    }

    fn local(&mut self, ty: &TypeRef, name: &Name, value: Option<&Expr>) -> Run<()> {
        let declared = self.resolve(ty);
        let value = match value {
            Some(Expr::Unary("ref", target)) => {
                let (place, outer) = (self.place(target)?, self.frame().locals.clone());
                let value = self.load(&place)?;
                let (ty, cell) = (value.ty.clone(), self.allocate(value, self.clock));
                self.frame().locals =
                    Some(Local { name: name.clone(), ty, cell, alias: Some(place), outer }.into());
                return Ok(());
            }
            Some(expr) => {
                let before = self.log(self.input.log);
                let value = self.eval_as(expr, &declared)?;
                // `Select` runs its lambda only when the result is used.
                if matches!(expr, Expr::Call(call) if call.callee.last_name().is_some_and(|name| &**name.0 == "Select"))
                {
                    self.doubt_the_offset(&before);
                }
                if matches!(expr, Expr::Name(..))
                    && value
                        .ty
                        .class()
                        .is_some_and(|class| class.kind == TypeKind::Struct && !class.is_known())
                {
                    self.spoil(&value, "this copies a struct that has the buffer, and the copy has its own position");
                }
                value
            }
            None => self.default_of(&declared),
        };
        let local = self.declare(
            name,
            if declared == Ty::Unknown { value.ty.clone() } else { declared },
            Value::default(),
        );
        self.store(&Place::Local(local), value)
    }

    pub(super) fn closure(&mut self, method: &Rc<Method>) -> Value {
        let (methods, frame) = (vec![self.method().with(method)], self.frame());
        let function = Function {
            methods,
            type_arguments: Vec::new(),
            this: frame.this.clone(),
            locals: frame.locals.clone(),
            copies: Vec::new(),
        };
        Value::new(Kind::Function(function.into()), Ty::Unknown)
    }

    fn sections(&mut self, value: &Value, sections: &[Section]) -> Run {
        for (at, (labels, statements)) in sections.iter().enumerate() {
            let test = labels.iter().try_fold(Term::ZERO, |any, label| {
                Ok(self.terms.or(any, self.matches(value, label)?))
            })?;
            if self.decide(test) != Some(false) {
                return self.fork(test, &mut |this| this.block(statements), &mut |this| {
                    this.sections(value, &sections[at + 1..])
                });
            }
        }
        Ok(Value::default())
    }

    pub(super) fn arms(&mut self, value: &Value, arms: &[(Pattern, Expr)], expected: &Ty) -> Run {
        let Some(((pattern, result), rest)) = arms.split_first() else { return Err(Stop::Thrown) };
        let test = self.matches(value, pattern)?;
        self.fork(test, &mut |this| this.eval_as(result, expected), &mut |this| {
            this.arms(value, rest, expected)
        })
    }

    pub(super) fn matches(&mut self, value: &Value, pattern: &Pattern) -> Run<Term> {
        Ok(match pattern {
            Pattern::Any => Term::ONE,
            Pattern::Compare(sign, constant) => {
                match constant
                    .as_type()
                    .filter(|ty| self.resolve(ty).class().is_some() && value.ty.size().is_none())
                {
                    Some(ty) => self.matches(value, &Pattern::Type(ty, None))?,
                    None => {
                        let constant = self.eval(constant)?;
                        let result = self.operate(value, sign, &constant);
                        self.as_test(&result)
                    }
                }
            }
            Pattern::Type(ty, name) => {
                let ty = self.resolve(ty);
                let fits = self.is_of(value, &ty)?;
                let narrowed = self.convert(value.clone(), &ty)?;
                name.iter().for_each(|name| {
                    drop(self.declare(name, narrowed.ty.clone(), narrowed.clone()))
                });
                fits
            }
            Pattern::Not(inner) => self.terms.not(self.matches(value, inner)?),
            Pattern::Binary(one, "&&", other) => {
                self.terms.and(self.matches(value, one)?, self.matches(value, other)?)
            }
            Pattern::Binary(one, _, other) => {
                self.terms.or(self.matches(value, one)?, self.matches(value, other)?)
            }
            Pattern::When(inner, test) => {
                self.terms.and(self.matches(value, inner)?, self.test(test)?)
            }
            Pattern::Unknown => self.new_test(value),
        })
    }

    fn is_of(&mut self, value: &Value, ty: &Ty) -> Run<Term> {
        let (own, is_exact) = self.runtime_type(value)?;
        let is_null = self.is_null(value);
        if self.takes_any_type() {
            self.outcome.overload_tests.insert(is_null);
        }
        let is_there = self.terms.not(is_null);
        Ok(match ty.class() {
            _ if *ty == Ty::Unknown || own.without_null() == ty => is_there,
            Some(class) if self.program.inherits(&own, class) => is_there,
            None if own.is_of_the_framework(ty) => is_there,
            None if own.class().is_some() && (ty.size().is_some() || *ty == Ty::String) => {
                Term::ZERO
            }
            _ if is_exact || own.size().is_some() || own == Ty::String => Term::ZERO,
            _ => self.new_test(value),
        })
    }

    fn takes_any_type(&self) -> bool {
        let method = self.method();
        let mut types = method.parameters.iter().map(|each| self.resolve(&each.ty));
        !method.type_parameters.is_empty() || types.any(|ty| ty.item().unwrap_or(ty) == Ty::Object)
    }

    /// A message does not take a `catch`, unless that writes or reads too.
    fn attempt(&mut self, body: &Stmt, catches: &[Stmt]) -> Run<()> {
        let is_one_statement =
            |block: &Stmt| matches!(&block.kind, StmtKind::Block(inner) if inner.len() == 1);
        let assigns = |each: &Stmt| matches!(each.kind, StmtKind::Expr(Expr::Assign(..)));
        let only_assigns = |block: &Stmt| matches!(&block.kind, StmtKind::Block(inner) if inner.iter().all(assigns));
        for catch in catches {
            let (mark, traces, input) = (self.mark(), self.outcome.traces.len(), self.input.log);
            let reads = self.input.kept_reads;
            let result = self.idly(|this| this.statement(catch));
            // What it sends by itself is a message like any other.
            let sends =
                self.outcome.traces[traces..].iter().any(|trace| trace.flow != super::Flow::Lost);
            let changes = self.rewind(mark);
            // Code that it calls to disconnect may reach any buffer, but adds nothing to one.
            let is_touched = |(&cell, value): (&usize, &Value)| {
                let Kind::Log(log) = &value.kind else { return false };
                let adds = log
                    .since(&self.log(cell))
                    .is_none_or(|added| added.iter().any(|entry| !entry.piece.is_fault()));
                adds && if cell == input { self.input.kept_reads > reads } else { !sends }
            };
            let touches = changes.iter().any(is_touched);
            self.outcome.traces.truncate(if sends { usize::MAX } else { traces });
            if touches && result.is_ok() {
                self.spoil_all(
                    "this `catch` uses the buffer too, so the bytes depend on an exception",
                );
            }
        }
        let before = self.log(self.input.log);
        self.statement(body)?;
        // `try { id = r.ReadInt(); } catch {}` allows the input to end there.
        let entries = self.log(self.input.log).since(&before).filter(|_| {
            catches.iter().any(|catch| {
                is_one_statement(body) && only_assigns(catch) || self.makes_a_shorter_call(catch)
            })
        });
        if let Some((start, pieces)) =
            entries.filter(|all| all.len() == 1).and_then(|entries| self.in_a_row(&entries, true))
        {
            let size = self.terms.size_of(&pieces);
            self.set_log(
                self.input.log,
                before.with(start, self.piece(Form::Optional(pieces), size)),
            );
        }
        Ok(())
    }

    /// As in `try { Join(team, r.ReadBool()); } catch { Join(team); }`, where the game goes on without the value.
    fn makes_a_shorter_call(&self, catch: &Stmt) -> bool {
        let StmtKind::Block(inner) = &catch.kind else { return false };
        let [Stmt { kind: StmtKind::Expr(Expr::Call(short)), .. }] = &inner[..] else {
            return false;
        };
        let names = |call: &Call| -> Vec<Option<String>> {
            let all =
                [&call.callee].into_iter().chain(call.arguments.iter().map(|each| &each.value));
            all.map(|each| each.last_name().map(|name| name.0.to_string())).collect()
        };
        let short = names(short);
        short.len() > 1
            && short.iter().all(Option::is_some)
            && self
                .method()
                .mentions
                .calls
                .iter()
                .any(|long| names(long).split_last().is_some_and(|long| long.1 == short))
    }
}
