//! Operators and conversions. An integer that is not known is taken to fit each type that it is cast to.

use super::logic::calculate;
use super::value::{Kind, Value, View};
use super::{Machine, Node, Run, Term};
use crate::describe::IntType;
use crate::tools::import::names::Ty;
use crate::tools::import::syntax::TypeKind;

fn wrapped(value: i128, int: IntType) -> i128 {
    let unused = 128 - 8 * int.size as u32;
    if int.is_signed {
        value << unused >> unused
    } else {
        ((value as u128) << unused >> unused) as i128
    }
}

/// The type in which C# works on two integers.
fn promoted(one: &Ty, other: &Ty, is_other_constant: bool) -> Option<IntType> {
    let ints = [one.integer()?, other.integer()?];
    let fits_a_uint = ints.contains(&IntType::unsigned(4))
        && ints.iter().all(|int| !int.is_signed && int.size <= 4);
    let [one, other] = ints.map(|int| if int.size < 4 { IntType::I32 } else { int });
    Some(match (one, other) {
        _ if fits_a_uint => IntType::unsigned(4),
        _ if one == other || is_other_constant && other == IntType::I32 => one,
        _ if one.is_u64() || other.is_u64() => IntType::unsigned(8),
        _ => IntType::signed(8),
    })
}

impl Machine<'_> {
    pub(super) fn convert(&mut self, value: Value, to: &Ty) -> Run {
        let (terms, inner) = (self.terms, to.without_null());
        if *to == Ty::Unknown || value.ty == *to || matches!(value.kind, Kind::Unset) {
            return Ok(value);
        } else if let Some(converter) = self.program.converter(&value.ty, to) {
            let converted = self.invoke(converter, None, &mut [value.clone()], None)?;
            return Ok(Value { path: value.path, ..converted });
        }
        if let Some(term) = value
            .term()
            .filter(|_| value.ty.class().is_some_and(|class| class.kind != TypeKind::Enum))
        {
            let exact = self.classes.entry(term).or_insert(value.ty.clone());
            *exact = if exact.class().is_some_and(|class| self.program.inherits(&value.ty, class)) {
                value.ty.clone()
            } else {
                exact.clone()
            };
        }
        if to.size() > value.ty.size() && self.may_have_wrapped(&value) {
            self.input.wrapped.extend(value.term());
        }
        // A list that is passed on as one of some interface still has items of its own class.
        if let Some(term) = value.term().filter(|_| {
            value.ty.item().is_some_and(|item| item.class().is_some())
                && value.ty.item() != to.item()
        }) {
            self.classes.entry(term).or_insert(value.ty.clone());
        }
        let kind = match (&value.kind, value.term().filter(|&term| term != Term::NULL)) {
            // A boxed number keeps its type, for the cast that takes it out again.
            _ if *to == Ty::Object
                || ["Enum", "Array", "IConvertible"].contains(&to.external_name()) =>
            {
                return Ok(value);
            }
            (_, Some(term)) if to.is_bytes() => return Ok(self.unknown(term, to, value.path)),
            (_, Some(term)) if *inner == Ty::Bool && value.ty != Ty::Bool => {
                Kind::Term(self.as_test(&Value::of(term, Ty::Unknown)))
            }
            (_, Some(term)) => Kind::Term(match (terms.as_real(term), inner.integer()) {
                (Some(real), Some(int)) => {
                    terms.int(wrapped(terms.as_int(term).unwrap_or(real as i128), int))
                }
                (Some(real), None) if matches!(inner, Ty::Float(_)) => terms.real(real),
                _ => term,
            }),
            (kind, None) => kind.clone(),
        };
        Ok(Value { kind, ty: to.clone(), ..value })
    }

    pub(super) fn unary(&mut self, sign: &str, operand: &Value) -> Value {
        let result = match sign {
            "!" => Value::test(self.terms.not(self.as_test(operand))),
            "-" if matches!(operand.ty, Ty::Float(_)) => {
                self.operate(operand, "*", &Value::int(self.terms.int(-1)))
            }
            "-" if operand.ty == Ty::Int(IntType::unsigned(4)) => {
                self.unary(sign, &Value { ty: Ty::Int(IntType::signed(8)), ..operand.clone() })
            }
            "-" => self.operate(&Value::int(Term::ZERO), "-", operand),
            "~" => self.operate(operand, "^", &Value::int(self.terms.int(-1))),
            "+" => operand.clone(),
            _ => self.new_unknown(&Ty::Unknown, &[]),
        };
        Value { path: operand.path.clone(), ..result }
    }

    /// The amount that is positive just when the comparison of two integers is true.
    pub(super) fn margin(&self, one: &Value, sign: &str, other: &Value) -> Option<Term> {
        let is_integer = |value: &Value| value.ty.integer().is_some() || value.ty == Ty::Unknown;
        let (one, other) =
            (one.term().filter(|_| is_integer(one))?, other.term().filter(|_| is_integer(other))?);
        let margin = if sign.starts_with('<') {
            self.terms.minus(other, one)
        } else {
            self.terms.minus(one, other)
        };
        Some(if sign.ends_with('=') { self.terms.add(margin, Term::ONE) } else { margin })
    }

    pub(super) fn operate(&mut self, one: &Value, sign: &'static str, other: &Value) -> Value {
        let terms = self.terms;
        let is_constant = |value: &Value| value.term().is_some_and(|term| terms.is_constant(term));
        let path = if is_constant(one) { other.path.clone() } else { one.path.clone() };
        if sign.starts_with("<<") || sign.starts_with(">>") {
            self.refuse_bits(other);
        }
        let test = match sign {
            "==" => Some(self.equal(one, other)),
            "!=" => Some(terms.not(self.equal(one, other))),
            "<" | "<=" | ">" | ">=" => Some(match self.margin(one, sign, other) {
                Some(margin) => terms.is_positive(margin),
                None => self.opaque_test(one, sign, other),
            }),
            "&" | "|" | "^" if one.ty == Ty::Bool => {
                let (one, other) = (self.as_test(one), self.as_test(other));
                Some(terms.choose_test(
                    one,
                    if sign == "^" {
                        terms.not(other)
                    } else if sign == "&" {
                        other
                    } else {
                        Term::ONE
                    },
                    if sign == "&" { Term::ZERO } else { other },
                ))
            }
            _ => None,
        };
        let is_unsure = |test: Term| {
            terms.is_constant(test)
                && (self.may_have_wrapped(one) && is_constant(other)
                    || self.may_have_wrapped(other) && is_constant(one))
        };
        let test = match test {
            Some(test) if is_unsure(test) => Some(self.opaque_test(one, sign, other)),
            test => test,
        };
        let result = match (test, one.view(), one.term(), other.term()) {
            (Some(test), ..) => Some(Value::test(test)),
            (_, Some(view), _, Some(offset)) if sign == "+" => {
                let stride = one.ty.item().and_then(|item| item.size()).unwrap_or(1);
                let view = View { at: terms.add_times(view.at, stride as i128, offset), ..view };
                Some(Value::new(Kind::Bytes(view), one.ty.clone()))
            }
            (_, _, Some(left), Some(right)) => {
                self.arithmetic((left, &one.ty), sign, (right, &other.ty))
            }
            _ => None,
        };
        let ty = [&one.ty, &other.ty]
            .into_iter()
            .max_by_key(|ty| (**ty == Ty::String, ty.class().is_some(), **ty == Ty::Unknown))
            .cloned();
        let is_a_time = |value: &Value| value.ty.to_string() == "DateTime";
        let ty = if sign == "-" && is_a_time(one) && is_a_time(other) {
            self.program.classes_named(&"TimeSpan".into()).first().map(|class| class.ty())
        } else {
            ty
        };
        let start = one.whole.as_deref().cloned().unwrap_or((one.clone(), 0));
        let whole = match (sign, other.term().and_then(|term| terms.as_int(term))) {
            (">>" | ">>>", Some(bits)) => Some((start.0, start.1 + bits).into()),
            ("/", Some(by @ 256..)) if by.count_ones() == 1 => {
                Some((start.0, start.1 + i128::from(by.ilog2())).into())
            }
            ("&", Some(0xFF)) | ("%", Some(256)) => Some(start.into()),
            _ => None,
        };
        Value {
            path,
            whole,
            ..result.unwrap_or_else(|| {
                self.new_unknown(&ty.unwrap_or_default(), &[one.clone(), other.clone()])
            })
        }
    }

    /// A buffer that shifts by one of its cursors is a stream of bits. Its words would look like fields.
    fn refuse_bits(&mut self, amount: &Value) {
        let class = self.method().scope.class.clone();
        let name = amount
            .path
            .as_ref()
            .filter(|path| path.start.is_some())
            .and_then(|path| path.step.name());
        let field = name
            .filter(|_| self.program.is_carrier(&class))
            .and_then(|name| class.ty().field(&name));
        if let Some(this) = self
            .frame()
            .this
            .clone()
            .filter(|_| field.is_some_and(|field| self.program.is_cursor(&field)))
        {
            self.spoil(
                &this,
                &format!("`{}` is a stream of bits, which Wire cannot state", class.name),
            );
        }
    }

    /// Whether it is signed, and was cast from an unsigned number of the input that fills it.
    fn may_have_wrapped(&self, value: &Value) -> bool {
        let (Some(term), Ty::Int(int)) = (value.term(), &value.ty) else { return false };
        let is_the_id =
            matches!(self.entry.dispatch, super::Dispatch::Case { subject, .. } if subject == term);
        int.is_signed
            && !is_the_id
            && self.terms.sources(term).input
            && (self.input.wrapped.contains(&term)
                || self.possible_bits(term).is_some_and(|bits| bits >> (8 * int.size - 1) != 0))
    }

    fn possible_bits(&self, term: Term) -> Option<i128> {
        let size_of = |read: Term| {
            self.input.read_sizes.get(&read).copied().filter(|_| self.terms.is_never_negative(read))
        };
        self.terms.possible_bits(term, &size_of)
    }

    fn opaque_test(&mut self, one: &Value, sign: &'static str, other: &Value) -> Term {
        match (one.term(), other.term()) {
            (Some(one), Some(other)) => {
                self.terms.is_zero(self.terms.of(Node::Operation(sign, one, other)))
            }
            _ => self.new_test(one),
        }
    }

    pub(super) fn equal(&mut self, one: &Value, other: &Value) -> Term {
        let terms = self.terms;
        let is_integer = |value: &Value| value.ty.integer().is_some() || value.ty == Ty::Bool;
        let is_empty =
            |term: Term| matches!(&*terms.node(term), Node::Text(text) if text.is_empty());
        match (&one.kind, &other.kind) {
            _ if other.is_null() => self.is_null(one),
            _ if one.is_null() => self.is_null(other),
            _ if one.is_same(other) => Term::ONE,
            (Kind::Type(one), Kind::Type(other))
                if *one != Ty::Unknown && *other != Ty::Unknown =>
            {
                Term::ZERO
            }
            (&Kind::Term(left), &Kind::Term(right)) => {
                match (terms.is_constant(left), terms.is_constant(right)) {
                    (true, true) => terms.int(
                        (terms.as_real(left).is_some()
                            && !is_integer(one)
                            && terms.as_real(left) == terms.as_real(right))
                        .into(),
                    ),
                    (true, false) => self.equal(other, one),
                    _ if is_empty(right) => terms.is_zero(self.length(one)),
                    _ if is_integer(one) || is_integer(other) && one.ty == Ty::Unknown => self
                        .compare_id(one, other)
                        .unwrap_or_else(|| terms.is_zero(terms.minus(left, right))),
                    _ => self.opaque_test(one, "==", other),
                }
            }
            _ => self.new_test(one),
        }
    }

    fn arithmetic(
        &mut self,
        one: (Term, &Ty),
        sign: &'static str,
        other: (Term, &Ty),
    ) -> Option<Value> {
        let (terms, ((left, left_ty), (right, right_ty))) = (self.terms, (one, other));
        if let (Node::Text(left), "+", Node::Text(right)) =
            (&*terms.node(left), sign, &*terms.node(right))
        {
            return Some(Value::of(
                terms.of(Node::Text(format!("{left}{right}").into())),
                Ty::String,
            ))
            .filter(|_| left.len() + right.len() < 4096);
        } else if *left_ty == Ty::String
            && sign == "+"
            && (*right_ty == Ty::Char && right == Term::ZERO
                || *terms.node(right) == Node::Text("\0".into()))
        {
            return Some(Value::of(terms.of(Node::Operation("nul", left, Term::ZERO)), Ty::String));
        } else if sign == "+"
            && [left, right]
                .iter()
                .any(|&term| matches!(*terms.node(term), Node::Operation("nul" | "joined", ..)))
        {
            let right =
                if *right_ty == Ty::String && *left_ty == Ty::String { right } else { Term::NULL };
            return Some(Value::of(terms.of(Node::Operation("joined", left, right)), Ty::String));
        } else if let Some(ty) =
            [Ty::Float(8), Ty::Float(4)].into_iter().find(|ty| [left_ty, right_ty].contains(&ty))
        {
            let is_number = |ty: &Ty| ty.size().is_some();
            return (is_number(left_ty) && is_number(right_ty))
                .then(|| Value::of(self.real_arithmetic(left, sign, right), ty));
        }
        let (is_shift, constants) =
            (sign.starts_with(['<', '>']), [left, right].map(|term| terms.as_int(term)));
        let int = match constants {
            _ if is_shift => promoted(left_ty, &Ty::INT, true),
            [Some(_), None] => promoted(right_ty, left_ty, true),
            _ => promoted(left_ty, right_ty, constants[1].is_some()),
        }?;
        let ty = [left_ty, right_ty]
            .into_iter()
            .find(|ty| ty.as_enum().is_some())
            .cloned()
            .unwrap_or(Ty::Int(int));
        let amount = constants[1]
            .map(|amount| if is_shift { amount & (8 * int.size as i128 - 1) } else { amount });
        let term = match (constants[0], sign, amount) {
            (Some(left), ">>>", Some(right)) => {
                terms.int(wrapped(wrapped(left, IntType::unsigned(int.size)) >> right, int))
            }
            (Some(left), _, Some(right)) => terms.int(wrapped(calculate(left, sign, right)?, int)),
            (_, "+", _) => terms.add(left, right),
            (_, "-", _) => terms.minus(left, right),
            (_, "*", _) => terms.times(left, right),
            (_, "<<", Some(bits)) => terms.times(left, terms.int(1 << bits)),
            (_, ">>" | ">>>", Some(bits)) => self.shift_right(left, bits),
            (_, "/", Some(by @ 1..)) => {
                self.divide(left, by).unwrap_or_else(|| terms.of(Node::Operation("/", left, right)))
            }
            (Some(_), "&", None) => self.bitwise(right, sign, left),
            _ => self.bitwise(left, sign, right),
        };
        self.note_bytes_joined(term);
        let read = terms.swapped_by_hand(term, &|read| self.input.read_sizes.get(&read).copied());
        Some(match read {
            Some(read) => self.swap(Value::of(read, ty)),
            None => Value::of(term, ty),
        })
    }

    /// With its bytes in the other order. For a number of the input, that is the order in which it was sent.
    pub(super) fn swap(&mut self, value: Value) -> Value {
        let Some(term) = value.term() else { return value };
        if matches!(*self.terms.node(term), Node::Read { .. }) && !value.is_swapped {
            self.homes.swapped.insert(term);
            return Value { is_swapped: true, ..value };
        }
        Value {
            label: value.label.clone(),
            ..value.derived(self.terms.of(Node::Swapped(term)), value.ty.clone())
        }
    }

    pub(super) fn shift_right(&self, value: Term, bits: i128) -> Term {
        match (&*self.terms.node(value), self.terms.as_int(value)) {
            (_, Some(value)) => self.terms.int(value >> bits.min(127)),
            _ if bits == 0 => value,
            (&Node::Operation(">>", inner, more), _) if self.terms.as_int(more).is_some() => self
                .terms
                .of(Node::Operation(">>", inner, self.terms.add(more, self.terms.int(bits)))),
            _ => self.terms.of(Node::Operation(">>", value, self.terms.int(bits))),
        }
    }

    /// `value / by`, if nothing remains.
    pub(super) fn divide(&self, value: Term, by: i128) -> Option<Term> {
        let each = self
            .terms
            .sum(value)
            .into_iter()
            .map(|(product, factor)| (factor % by == 0).then_some((product, factor / by)));
        Some(self.terms.of_sum(each.collect::<Option<_>>()?))
    }

    fn bitwise(&self, one: Term, sign: &'static str, other: Term) -> Term {
        match (self.possible_bits(one), sign, self.possible_bits(other)) {
            (Some(left), "|" | "^", Some(right)) if left & right == 0 => self.terms.add(one, other),
            (Some(left), "&", Some(mask))
                if self.terms.as_int(other).is_some() && left & mask == left =>
            {
                one
            }
            _ => self.terms.of(Node::Operation(sign, one, other)),
        }
    }

    fn real_arithmetic(&self, one: Term, sign: &'static str, other: Term) -> Term {
        let terms = self.terms;
        match (terms.as_real(one), sign, terms.as_real(other)) {
            (Some(one), "+" | "-", Some(other)) => {
                terms.real(if sign == "+" { one + other } else { one - other })
            }
            (_, "/", Some(by)) => self.real_arithmetic(one, "*", terms.real(1.0 / by)),
            (Some(one), "*", Some(other)) => terms.real(one * other),
            (Some(_), "*", None) => self.real_arithmetic(other, sign, one),
            (None, "*", Some(factor)) => match *terms.node(one) {
                Node::Scaled(inner, earlier) => {
                    terms.of(Node::Scaled(inner, self.real_arithmetic(earlier, sign, other)))
                }
                _ => terms.of(Node::Scaled(one, terms.real(factor))),
            },
            _ => {
                terms.of(Node::Operation("real", one, terms.of(Node::Operation(sign, one, other))))
            }
        }
    }

    /// The value of the type `to` that has the same bits.
    pub(super) fn reinterpret(&mut self, value: &Value, to: &Ty) -> Value {
        let is_float = |ty: &Ty| matches!(ty, Ty::Float(_));
        let Some(term) =
            value.term().filter(|_| value.ty.size().is_some() && value.ty.size() == to.size())
        else {
            return self.new_unknown(to, std::slice::from_ref(value));
        };
        if is_float(to) && !is_float(&value.ty) {
            self.homes.floats.insert(term);
        }
        match *self.terms.node(term) {
            _ if is_float(&value.ty) == is_float(to) => value.derived(term, to.clone()),
            Node::Bits(inner) => value.derived(inner, to.clone()),
            _ => value.derived(self.terms.of(Node::Bits(term)), to.clone()),
        }
    }
}
