//! Helpers that compress an integer. They have too many forms to match, so each method with a shift in it is
//! run on the values around every power of two, and its bytes are compared with the codes that Wire has.

use super::piece::Entry;
use super::value::{Kind, Value};
use super::{Changes, Form, Machine, Node, Run, Stop, Term};
use crate::codec::varint;
use crate::describe::{Int, IntForm, IntType};
use crate::dialect::Endian;
use crate::tools::import::names::{Member, Ty};
use crate::tools::import::syntax::Method;

/// A method that takes more is no such helper.
const STEPS_FOR_A_TRY: usize = 8_000;

/// The position of the argument that a helper writes, unless it reads, and the form of the integer.
pub(super) type Code = (Option<usize>, Int);

/// The input of a reader that is being tried.
#[derive(Default)]
pub(super) struct Probe {
    bytes: Vec<u8>,
    start: Option<Term>,
}

/// What one try did.
struct Trial {
    changes: Changes,
    /// The arguments afterwards, and then the result.
    values: Vec<Value>,
    /// The cell of the log that has the entries, unless the result has them.
    log: Option<usize>,
    entries: Vec<Entry>,
}

/// A call, with the position of the integer if it writes one.
struct Helper<'h> {
    method: &'h Member<Method>,
    this: Option<&'h Value>,
    values: &'h [Value],
    written: Option<usize>,
}

fn encoded(int: Int, value: i128) -> Vec<u8> {
    let mut bytes = Vec::new();
    let _ =
        varint::write(int, value as i64, |part: &[u8]| std::io::Write::write_all(&mut bytes, part));
    bytes
}

fn samples(ty: IntType) -> impl Iterator<Item = i128> {
    let edges = (0..64)
        .flat_map(|bits| [1 << bits, (2 << bits) - 1])
        .chain([0, 240, 241, 2287, 2288, 67823, 67824]);
    edges.flat_map(|value: i128| [value, -value]).filter(move |&value| ty.has(value))
}

impl Machine<'_> {
    /// The number that a reader gets while it is being tried.
    pub(super) fn probed_number(&mut self, at: Term, int: Int) -> Option<Term> {
        let probe = self.probe.as_mut()?;
        let offset =
            usize::try_from(self.terms.distance(at, *probe.start.get_or_insert(at))?).ok()?;
        let bytes = probe
            .bytes
            .get(offset..offset + int.ty.size)
            .filter(|_| int.endian() != Some(Endian::Big))?;
        let value = bytes.iter().rfold(0, |value, &byte| value << 8 | i128::from(byte));
        Some(self.terms.int(if int.ty.has(value) {
            value
        } else {
            value - (1 << (8 * int.ty.size))
        }))
    }

    /// Does the call as one compressed integer, if it is that.
    pub(super) fn call_varint(
        &mut self,
        method: &Member<Method>,
        this: Option<&Value>,
        values: &mut [Value],
    ) -> Run<Option<Value>> {
        let has_bytes = || {
            this.into_iter().chain(&*values).any(|value| self.program.carries_bytes(&value.ty))
                || self.program.resolve(&method.returns, &method.scope).is_bytes()
        };
        if self.probe.is_some()
            || self.is_copying()
            || self.frames.is_empty()
            || !(method.mentions("<<") || method.mentions(">>"))
            || !has_bytes()
        {
            return Ok(None);
        }
        let integer = |ty| {
            if let Ty::Int(int) = self.program.resolve(ty, &method.scope) {
                Some(int)
            } else {
                None
            }
        };
        let parameters =
            method.parameters.iter().enumerate().filter(|(_, each)| !each.is_by_reference);
        let roles: Vec<(Option<usize>, IntType)> = parameters
            .filter_map(|(at, each)| Some((Some(at), integer(&each.ty)?)))
            .chain(integer(&method.returns).map(|ty| (None, ty)))
            .collect();
        let known = self.shared.varints.borrow().get(&method.key()).copied();
        // With a buffer that is already spoiled, a try shows nothing, and the next call must try again.
        let mut is_tried = known.is_some();
        let code = known.unwrap_or_else(|| {
            let forms = |ty: IntType| {
                [
                    (ty, IntForm::Var),
                    (ty, IntForm::ZigZag),
                    (ty, IntForm::Mirror),
                    (IntType::unsigned(ty.size), IntForm::Var),
                ]
            };
            let mut codes = roles.iter().flat_map(|&(written, own)| {
                forms(own).map(|(ty, form)| (written, own, Int { ty, form }))
            });
            let code = codes.find(|&(written, own, int)| {
                let helper = Helper { method, this, values, written };
                is_tried = is_tried
                    || self.try_with(&helper, int, 0).is_some_and(|trial| {
                        trial.entries.iter().all(|entry| entry.piece.number().is_some())
                    });
                (int.form != IntForm::ZigZag || own.is_signed)
                    && samples(int.ty)
                        .filter(|&value| own.has(value))
                        .all(|value| self.agrees(&helper, int, value))
            });
            code.map(|(written, _, int)| (written, int))
        });
        self.shared.varints.borrow_mut().extend(is_tried.then_some((method.key(), code)));
        let Some((written, int)) = code else { return Ok(None) };
        let helper = Helper { method, this, values, written };
        let two_bytes =
            samples(int.ty).find(|&value| value > 0 && int.size(value as i64) == 2).unwrap_or(0);
        let (Some(short), Some(long)) =
            (self.try_with(&helper, int, 0), self.try_with(&helper, int, two_bytes))
        else {
            return Ok(None);
        };
        let mut results = self.stretch(&helper, int, short, long);
        let result = results.pop();
        values.clone_from_slice(&results);
        Ok(result)
    }

    fn try_with(&mut self, helper: &Helper<'_>, int: Int, value: i128) -> Option<Trial> {
        let (mark, mut values, idle_at) =
            (self.mark(), helper.values.to_vec(), self.budget.idle_at.take());
        if let Some(at) = helper.written {
            values[at] = Value::of(self.terms.int(value), Ty::Unknown);
        }
        self.probe = Some(Probe { bytes: encoded(int, value), start: None });
        let steps = self.budget.steps;
        self.budget.tried_at = Some(steps + STEPS_FOR_A_TRY);
        let result = self.enter(helper.method, helper.this.cloned(), None, &mut values, None);
        (self.probe, self.budget.tried_at, self.budget.steps, self.budget.idle_at) =
            (None, None, steps, idle_at);
        if matches!(result, Err(Stop::Limit(_))) {
            self.shared.varints.borrow_mut().entry(helper.method.key()).or_insert(None);
        }
        let changes = self.rewind(mark);
        let added = |(&cell, value): (&usize, &Value)| {
            let Kind::Log(log) = &value.kind else { return None };
            let mut entries = log.since(&self.log(cell))?;
            entries.retain(|entry| !entry.piece.is_copy());
            Some((cell, entries)).filter(|(_, entries)| {
                !entries.is_empty() && (cell == self.input.log) == helper.written.is_none()
            })
        };
        let result = result.ok()?;
        let given = result
            .view()
            .filter(|view| !self.buffers[&view.buffer].is_unknown && helper.written.is_some());
        let (log, entries) = match changes.iter().find_map(added) {
            Some((log, entries)) => (Some(log), entries),
            None => {
                let pieces = Some(self.contents(given?))
                    .filter(|pieces| !pieces.is_empty())?
                    .into_iter()
                    .enumerate();
                (None, pieces.map(|(at, piece)| Entry { at: self.terms.size(at), piece }).collect())
            }
        };
        values.push(result);
        Some(Trial { changes, values, log, entries })
    }

    fn agrees(&mut self, helper: &Helper<'_>, int: Int, value: i128) -> bool {
        let Some(trial) = self.try_with(helper, int, value) else { return false };
        let Some((_, pieces)) = self.in_a_row(&trial.entries, helper.written.is_none()) else {
            return false;
        };
        let bytes = pieces.iter().map(|piece| {
            let (term, int) =
                piece.number().filter(|number| number.1.endian() != Some(Endian::Big))?;
            Some(self.terms.as_int(term)?.to_le_bytes()[..int.ty.size].to_vec())
        });
        let result =
            trial.values.last().and_then(Value::term).and_then(|term| self.terms.as_int(term));
        match helper.written {
            Some(_) => bytes
                .collect::<Option<Vec<_>>>()
                .is_some_and(|bytes| bytes.concat() == encoded(int, value)),
            None => {
                result == Some(value)
                    && self.terms.size_of(&pieces) == self.terms.size(int.size(value as i64))
            }
        }
    }

    /// Does what the helper would for a value of any size: each cursor moves on by one for each further byte.
    fn stretch(&mut self, helper: &Helper<'_>, int: Int, short: Trial, long: Trial) -> Vec<Value> {
        let (terms, at, source) =
            (self.terms, short.entries[0].at, self.input.source.unwrap_or(Term::NULL));
        let read = Value::of(
            terms.of(Node::Read { source, at, is_unsigned: !int.ty.is_signed }),
            Ty::Int(int.ty),
        );
        let value = helper.written.map_or(read, |at| helper.values[at].clone());
        let term = value.term().unwrap_or(Term::NULL);
        let size = terms
            .as_int(term)
            .map_or(terms.of(Node::VarSize(term)), |value| terms.size(int.size(value as i64)));
        let stretched =
            |short: &Value, long: &Value| match (short.term(), long.term(), short.ty.integer()) {
                (Some(one), Some(two), Some(_)) => short.derived(
                    terms
                        .add(one, terms.times(terms.minus(size, Term::ONE), terms.minus(two, one))),
                    short.ty.clone(),
                ),
                _ => short.clone(),
            };
        let base = short.log.map(|cell| (cell, self.log(cell)));
        self.apply(
            short
                .changes
                .iter()
                .map(|(&cell, value)| {
                    (cell, stretched(value, long.changes.get(&cell).unwrap_or(value)))
                })
                .collect(),
        );
        let own = value.ty.integer().filter(|own| {
            own.size < int.ty.size
                && own.size >= 4
                && own.is_signed == int.ty.is_signed
                && (int.form != IntForm::Var || !own.is_signed)
        });
        let piece = self.piece_of(
            &value,
            Form::Number(term, Int { ty: own.unwrap_or(int.ty), ..int }),
            size,
        );

        self.budget.idle_at = None;
        let mut values: Vec<Value> = short
            .values
            .iter()
            .zip(&long.values)
            .map(|(short, long)| stretched(short, long))
            .collect();
        let last = values.len() - 1;
        match base {
            Some((cell, log)) => self.set_log(cell, log.with(at, piece)),
            None => values[last].kind = Kind::Bytes(self.buffer_of(vec![piece])),
        }
        values[helper.written.unwrap_or(last)] =
            Value { ty: values[helper.written.unwrap_or(last)].ty.clone(), ..value };
        values
    }
}
