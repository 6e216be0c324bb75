//! Expressions, apart from calls, members and operators.

use super::members::{Place, Target};
use super::value::{Kind, Value};
use super::{Machine, Node, Run, Stop, Term};
use crate::tools::import::names::Ty;
use crate::tools::import::syntax::{Expr, GRID, RECEIVER, TypeKind};

/// Our model of `PeekChar` tells only whether there is more, as a test against -1 or 0 does.
fn peeks_at_a_value(one: &Expr, other: &Expr) -> bool {
    matches!(one, Expr::Call(call) if call.callee.last_name().is_some_and(|name| &**name.0 == "PeekChar"))
        && !matches!(other, Expr::Unary("-", _) | Expr::Integer(..=0, "int"))
}

impl Machine<'_> {
    pub(super) fn eval(&mut self, expr: &Expr) -> Run {
        self.eval_for(expr, &Ty::Unknown)
    }

    /// Its value, converted to `ty` if that is known.
    pub(super) fn eval_as(&mut self, expr: &Expr, ty: &Ty) -> Run {
        let value = self.eval_for(expr, ty)?;
        self.convert(value, ty)
    }

    pub(super) fn eval_all(&mut self, exprs: &[Expr]) -> Run<Vec<Value>> {
        exprs.iter().map(|each| self.eval(each)).collect()
    }

    pub(super) fn discard(&mut self, expr: &Expr) -> Run<()> {
        self.eval(expr).map(drop)
    }

    pub(super) fn test(&mut self, expr: &Expr) -> Run<Term> {
        let value = self.eval(expr)?;
        Ok(self.as_test(&value))
    }

    pub(super) fn as_test(&mut self, value: &Value) -> Term {
        match value.term() {
            Some(term) if value.ty == Ty::Bool => term,
            // Unity's objects stand for whether they exist.
            Some(_) if value.ty.class().is_some() => self.terms.not(self.is_null(value)),
            Some(term) => self.terms.not(self.terms.is_zero(term)),
            None => self.new_test(value),
        }
    }

    pub(super) fn new_test(&mut self, source: &Value) -> Term {
        let term = self.new_term(source.term());
        self.terms.is_zero(term)
    }

    /// `expected` gives a type to `new()`, `default` and `{ 1, 2 }`.
    fn eval_for(&mut self, expr: &Expr, expected: &Ty) -> Run {
        self.step()?;
        let terms = self.terms;
        let stated = |this: &Self, ty| {
            Some(this.resolve(ty)).filter(|ty| *ty != Ty::Unknown).unwrap_or(expected.clone())
        };
        Ok(match expr {
            Expr::Integer(value, ty) => {
                Value::of(terms.int(*value), Ty::primitive(ty).unwrap_or_default())
            }
            Expr::Real(value, ty) => {
                Value::of(terms.real(*value), Ty::primitive(ty).unwrap_or(Ty::external(ty, [])))
            }
            Expr::Text(text) => Value::of(terms.of(Node::Text(text.clone())), Ty::String),
            Expr::Null => Value::of(Term::NULL, Ty::Unknown),
            Expr::This | Expr::Base => {
                let this = self.frame().this.clone().unwrap_or_default();
                Value { ty: self.program.surrounding(&self.method().scope).swap_remove(0), ..this }
            }
            Expr::Name(..)
            | Expr::Member(..)
            | Expr::Index(..)
            | Expr::Declare(..)
            | Expr::Unary("*", _) => {
                let target = self.target(expr)?;
                let target = self.with_extensions(target, expr);
                self.value_of(target)?
            }
            Expr::Call(call) => self.call(call)?,
            Expr::New { ty, arguments, members, line } => {
                self.create(&stated(self, ty), arguments, members, *line)?
            }
            Expr::NewArray(item, length, items) => {
                // A boxed number keeps its type, so only the cast shows that these are objects.
                let cast = || {
                    items.iter().find_map(|each| {
                        if let Expr::Cast(ty, _) = each { Some(self.resolve(ty)) } else { None }
                    })
                };
                let item = Some(self.resolve(item))
                    .filter(|ty| *ty != Ty::Unknown)
                    .or_else(|| cast().filter(|ty| *ty == Ty::Object))
                    .or(expected.item())
                    .unwrap_or_default();
                let lengths = match length.as_deref() {
                    Some(Expr::Tuple(lengths)) => self.eval_all(lengths)?,
                    Some(length) => vec![self.eval(length)?],
                    None => Vec::new(),
                };
                let length = lengths
                    .iter()
                    .filter_map(Value::term)
                    .reduce(|all, next| terms.times(all, next));
                let mut array = self.array(&item, length, items)?;
                array.ty = if lengths.len() > 1 { Ty::external(GRID, [item]) } else { array.ty };
                for (at, length) in lengths.iter().enumerate().filter(|_| lengths.len() > 1) {
                    let cell = self.dimension(&array, at as i128);
                    self.set(cell, length.clone());
                }
                array
            }
            Expr::List(items) => self.array(&expected.item().unwrap_or_default(), None, items)?,
            Expr::Tuple(items) => {
                let items = self.eval_all(items)?;
                let ty = Ty::tuple(items.iter().map(|item| ("", item.ty.clone())));
                let tuple = Value::of(self.make(&ty), ty);
                for (at, item) in items.into_iter().enumerate() {
                    // An item has no name of its own, and so keeps that of its variable.
                    let cell = self.field_cell(
                        self.int_of(&tuple),
                        &format!("Item{}", at + 1).into(),
                        |_| Value::default(),
                    );
                    self.set(cell, item);
                }
                tuple
            }
            Expr::Assign(target, sign, value) => self.assign(target, *sign, value)?,
            Expr::Postfix(target, sign) => {
                let place = self.place(target)?;
                let old = self.load(&place)?;
                let new = self.operate(&old, sign, &Value::int(Term::ONE));
                self.store(&place, new)?;
                old
            }
            Expr::Unary("ref", operand) => self.eval(operand)?,
            Expr::Unary("&", operand) => self.address(operand)?,
            Expr::Unary(sign, operand) => {
                self.eval(operand).map(|operand| self.unary(sign, &operand))?
            }
            Expr::Binary(one, sign @ ("&&" | "||"), other) => {
                let (test, stops_at) = (self.test(one)?, terms.int((*sign == "||").into()));
                let goes_on = if *sign == "&&" { test } else { terms.not(test) };
                self.fork(goes_on, &mut |this| this.test(other).map(Value::test), &mut |_| {
                    Ok(Value::test(stops_at))
                })?
            }
            Expr::Binary(one, "??", other) => {
                let one = self.eval(one)?;
                let ty = one.ty.without_null().clone();
                let mut instead = |this: &mut Self| {
                    let other = this.eval_for(other, &ty)?;
                    let constant = other
                        .term()
                        .and_then(|term| this.terms.as_int(term))
                        .filter(|_| other.ty == Ty::INT);
                    let fits =
                        constant.zip(ty.integer()).is_some_and(|(constant, int)| int.has(constant));
                    if ty.widens_to(&other.ty) && !fits {
                        Ok(other)
                    } else {
                        this.convert(other, &ty)
                    }
                };
                self.fork(self.is_null(&one), &mut instead, &mut |this| {
                    this.convert(one.clone(), &ty)
                })?
            }
            Expr::Binary(one, sign, other) => {
                if peeks_at_a_value(one, other) {
                    self.spoil_all("this looks at the next character, and does not read it");
                }
                let (one, other) = (self.eval(one)?, self.eval(other)?);
                self.binary(one, sign, other)?
            }
            Expr::Conditional(parts) => {
                let [test, then, other] = &**parts;
                let test = self.eval(test)?;
                let is_true = self.as_test(&test);
                let result =
                    self.fork(is_true, &mut |this| this.eval_for(then, expected), &mut |this| {
                        this.eval_for(other, expected)
                    })?;
                Value { path: result.path.clone().or(test.path), ..result }
            }
            Expr::IfNotNull(receiver, rest) => {
                let receiver = self.eval(receiver)?;
                let ty = receiver.ty.without_null().clone();
                self.declare(&RECEIVER.into(), ty.clone(), Value { ty, ..receiver.clone() });
                // A handler that is not set is no part of the protocol.
                let is_null = if matches!(&**rest, Expr::Call(call) if call.callee.last_name().is_some_and(|name| &**name.0 == "Invoke"))
                {
                    Term::ZERO
                } else {
                    self.is_null(&receiver)
                };
                let null = |_: &mut Self| Ok(Value::of(Term::NULL, Ty::Unknown));
                self.fork(is_null, &mut { null }, &mut |this| {
                    this.eval(rest).map(|value| this.nullable(value, is_null))
                })?
            }
            Expr::Cast(ty, value) => {
                let value = self.eval_as(value, &self.resolve(ty))?;
                self.note_cast(&value);
                value
            }
            Expr::Is(value, pattern) => {
                self.eval(value).and_then(|value| self.matches(&value, pattern)).map(Value::test)?
            }
            Expr::Switch(value, arms) => {
                let value = self.eval(value)?;
                match self.dispatch_on(
                    &value,
                    arms.iter().map(|arm| std::slice::from_ref(&arm.0)),
                    arms.as_ptr().addr(),
                )? {
                    Some(at) => self.eval_as(&arms.get(at).ok_or(Stop::Thrown)?.1, expected)?,
                    None => self.arms(&value, arms, expected)?,
                }
            }
            Expr::Lambda(method) => {
                let lambda = self.closure(method);
                self.note_callback(&lambda, method);
                lambda
            }
            Expr::SizeOf(ty) => match self.size_in_memory(&self.resolve(ty)) {
                Some(size) => Value::int(terms.size(size)),
                None => self.new_unknown(&Ty::INT, &[]),
            },
            Expr::TypeOf(ty) => super::metadata::type_value(self.resolve(ty)),
            Expr::Default(ty) => self.default_of(&stated(self, ty)),
            Expr::Throw(arguments) => {
                let before = self.log(self.input.log);
                self.eval_all(arguments)?;
                // A handler may throw the text of an error that it has got.
                self.input.is_thrown =
                    self.dispatches > 0 && !self.log(self.input.log).is_same(&before);
                return Err(Stop::Thrown);
            }
            Expr::Range(..) => self.new_unknown(&Ty::Unknown, &[]),
            Expr::Opaque(ty, parts) => {
                let parts = self.eval_all(parts)?;
                self.new_unknown(&self.resolve(ty), &parts)
            }
        })
    }

    /// A class may have its own operator, but its `==` means what any other does.
    fn binary(&mut self, one: Value, sign: &'static str, other: Value) -> Run {
        let operands = [one, other];
        let classes =
            operands.iter().filter(|each| each.ty.class().is_some() && !sign.ends_with('='));
        let own = classes.flat_map(|each| self.program.methods(&each.ty, sign)).collect();
        let result = self.call_one_of(own, None, &operands)?;
        Ok(result.unwrap_or_else(|| self.operate(&operands[0], sign, &operands[1])))
    }

    /// An index, which may count from the end as `^1` does.
    pub(super) fn position(&mut self, container: &Value, index: &Expr) -> Run {
        let Expr::Unary("^", back) = index else { return self.eval(index) };
        let (length, back) = (Value::int(self.length(container)), self.eval(back)?);
        Ok(self.operate(&length, "-", &back))
    }

    /// A number that `?.` gave, which is null when its receiver is.
    fn nullable(&mut self, value: Value, is_null: Term) -> Value {
        let Some(term) =
            value.term().filter(|_| value.ty.size().is_some() && is_null != Term::ZERO)
        else {
            return value;
        };
        self.outcome.null_unless.insert(term, self.terms.not(is_null));
        Value { ty: Ty::Nullable(value.ty.clone().into()), ..value }
    }

    fn assign(&mut self, target: &Expr, sign: Option<&'static str>, value: &Expr) -> Run {
        if let (Expr::Tuple(_), None) = (target, sign) {
            let value = self.eval(value)?;
            return self.assign_to(target, value.clone()).map(|()| value);
        }
        let place = self.place(target)?;
        let new = match sign {
            None => self.eval_as(value, &self.type_of(&place))?,
            Some("??") => {
                let old = self.load(&place)?;
                self.fork(
                    self.is_null(&old),
                    &mut |this| this.eval_as(value, &old.ty),
                    &mut |_| Ok(old.clone()),
                )?
            }
            Some(sign) => {
                let (old, value) = (self.load(&place)?, self.eval(value)?);
                if sign == "+" && old.ty.is_delegate() {
                    self.note_subscriber(&old, &value);
                }
                if let (Place::Index(table, id), Kind::Function(_), "+") =
                    (&place, &value.kind, sign)
                {
                    self.add_handler(table, id, &value);
                }
                if matches!(value.kind, Kind::Function(_)) {
                    return self.run_if_it_has_bytes(&value).map(|()| old);
                }
                if let ("+", Some(at), Some(moved)) = (sign, old.term(), value.term()) {
                    self.narrow_to(at, moved);
                }
                self.binary(old, sign, value)?
            }
        };
        self.store(&place, new.clone())?;
        self.convert(new, &self.type_of(&place))
    }

    /// Also takes a tuple or a map's entry apart.
    pub(super) fn assign_to(&mut self, target: &Expr, value: Value) -> Run<()> {
        let Expr::Tuple(targets) = target else {
            return self.place(target).and_then(|place| self.store(&place, value));
        };
        targets.iter().enumerate().try_for_each(|(at, target)| {
            let part = match value.ty.external_name() {
                "KeyValuePair" => self.load(&Place::Loose(
                    value.clone(),
                    if at == 0 { "Key" } else { "Value" }.into(),
                ))?,
                _ => self.load(&Place::Loose(value.clone(), format!("Item{}", at + 1).into()))?,
            };
            self.assign_to(target, part)
        })
    }

    /// `&buffer[at]` points into the buffer. Any other pointer can only be read.
    fn address(&mut self, operand: &Expr) -> Run {
        match self.target(operand)? {
            Target::Place(Place::Index(bytes, at)) if bytes.view().is_some() => {
                Ok(self.operate(&Value { ty: Ty::Pointer(Ty::BYTE.into()), ..bytes }, "+", &at))
            }
            other => {
                let value = self.value_of(other)?;
                let (view, ty) = match value.view() {
                    Some(view) => (view, Ty::BYTE),
                    None => (self.bytes_of(&value, crate::dialect::Endian::Little), value.ty),
                };
                Ok(Value::new(Kind::Bytes(view), Ty::Pointer(ty.into())))
            }
        }
    }

    pub(super) fn default_of(&mut self, ty: &Ty) -> Value {
        let term = match ty {
            Ty::Unknown => return Value::default(),
            Ty::Float(_) => self.terms.real(0.0),
            _ if ty.size().is_some() => Term::ZERO,
            Ty::Class(class, _) if class.kind == TypeKind::Struct => self.make(ty),
            _ if ty.is_tuple() && !ty.can_be_null() => self.make(ty),
            _ if ty.can_be_null() || ty.is_view() => Term::NULL,
            _ => return self.new_unknown(ty, &[]),
        };
        Value::of(term, ty.clone())
    }

    pub(super) fn is_null(&self, value: &Value) -> Term {
        let Some(term) = value.identity() else {
            return self.terms.int(matches!(value.kind, Kind::Unset).into());
        };
        let is_there = self.terms.made_as(term).is_some()
            || self.terms.is_constant(term)
            || matches!(*self.terms.node(term), Node::Read { .. });
        match self.outcome.null_unless.get(&term) {
            _ if term == Term::NULL => Term::ONE,
            _ if !value.ty.can_be_null() => Term::ZERO,
            Some(&is_there) => self.terms.not(is_there),
            None if is_there => Term::ZERO,
            None => self.terms.of(Node::IsNull(term)),
        }
    }
}
