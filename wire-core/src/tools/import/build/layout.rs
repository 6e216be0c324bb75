//! The layout of a message's body: its pieces, with each count, length and condition tied to an earlier number.

use super::conditions::{Condition, Expr};
use crate::describe::{Count, Encoding, Int, IntForm, Prefix};
use crate::tools::import::interpret::{About, Form, Guard, Node, Outcome, Piece, Term, Terms};
use crate::tools::import::names::Ty;
use crate::tools::import::source::Fault;

#[derive(Clone)]
pub(super) struct Part {
    /// What an [`Expr`] calls it.
    pub(super) id: usize,
    pub(super) shape: Shape,
    pub(super) about: About,
    /// It is there if all of these are true.
    pub(super) conditions: Vec<Expr>,
    /// The ids of the bools and enums that those name, each with its number of values.
    pub(super) choices: Vec<(usize, i128)>,
    /// Whether the message may end before it.
    pub(super) may_be_missing: bool,
    /// Whether it depends on a test that no earlier part tells.
    pub(super) is_untold: bool,
}

#[derive(Clone)]
pub(super) enum Shape {
    Number(Term, Int),
    Guid,
    Text(Encoding, Extent),
    /// With the loop's counter, by which a path names an item.
    List(Extent, Vec<Part>, Option<Term>),
    /// Parts whose size in bytes comes first.
    Sized(Extent, Vec<Part>),
    Unused(usize),
}

/// How the end of a string or list is found.
#[derive(Clone, PartialEq)]
pub(super) enum Extent {
    Prefix(Counted),
    /// As `Prefix`, until the number is known to have no other use.
    Earlier(usize, Counted),
    From(Expr),
    Fixed(usize),
    Nul,
    /// `Until` or `Flagged`.
    Marked(Count),
    Rest,
    /// Text that is one `char`.
    Char,
    /// The writer never says it.
    Unsent,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Counted {
    pub(super) prefix: Prefix,
    pub(super) counts_units: bool,
    pub(super) counts_nul: bool,
    pub(super) has_minus_one: bool,
    pub(super) max: Option<usize>,
}

pub(super) struct Layout<'a> {
    pub(super) terms: &'a Terms,
    pub(super) run: &'a Outcome,
    pub(super) is_reader: bool,
    /// Whether the values that the run gave to fields are the game's, and not only a constructor's.
    pub(super) trusts_values: bool,
    /// The term of the id, and its value.
    pub(super) id: Option<(Term, i128)>,
    pub(super) untold: Untold,
    pub(super) next_id: usize,
}

/// What becomes of a writer's test whose result the bytes do not tell.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Untold {
    Refused,
    /// For a reader to explain.
    Kept,
    /// The same, but a value that is left out when it is null is taken to be there.
    NeverNull,
}

/// The parts so far of one struct, and the tests that are true at this point.
#[derive(Clone, Default)]
pub(super) struct Row {
    pub(super) parts: Vec<Part>,
    pub(super) conditions: Vec<Condition>,
    may_be_missing: bool,
    is_untold: bool,
}

impl Part {
    pub(super) fn extent(&mut self) -> Option<&mut Extent> {
        match &mut self.shape {
            Shape::Text(_, extent) | Shape::List(extent, ..) | Shape::Sized(extent, _) => {
                Some(extent)
            }
            _ => None,
        }
    }

    pub(super) fn has_an_untold_test(&self) -> bool {
        self.is_untold
            || matches!(&self.shape, Shape::List(_, inner, _) | Shape::Sized(_, inner) if inner.iter().any(Self::has_an_untold_test))
    }

    /// The ids of the parts that it depends on.
    pub(super) fn needs(&self) -> Vec<usize> {
        let mut ids: Vec<usize> = self.conditions.iter().flat_map(Expr::parts).collect();
        match &self.shape {
            Shape::Text(_, Extent::From(count)) | Shape::List(Extent::From(count), ..) => {
                ids.extend(count.parts())
            }
            Shape::Text(_, Extent::Earlier(id, _))
            | Shape::List(Extent::Earlier(id, _), ..)
            | Shape::Sized(Extent::Earlier(id, _), _) => ids.push(*id),
            _ => {}
        }
        ids
    }

    pub(super) fn fault(&self, reason: &str) -> Fault {
        self.about.stack.message_site(None).fault(reason)
    }
}

/// One byte with 0 is also a compressed integer, if the `other` branch starts with one.
fn widen_a_zero(branch: &mut [Piece], other: &[Piece]) {
    if let [Piece { form: Form::Number(Term::ZERO, own), size: Term::ONE, .. }, ..] = branch
        && let Some((_, int)) =
            other.first().and_then(Piece::number).filter(|first| first.1.form == IntForm::Var)
    {
        *own = int;
    }
}

impl Layout<'_> {
    pub(super) fn parts(&mut self, pieces: &[Piece], is_last: bool) -> Result<Vec<Part>, Fault> {
        let mut row = Row::default();
        self.add_all(&mut row, &self.hoisted(pieces), is_last)?;
        let mut parts = self.fold_prefixes(row.parts)?;
        let required = parts
            .iter()
            .rposition(|part| !part.may_be_missing || !is_last)
            .map_or(parts.len(), |last| last + 1);
        // If nothing is required, the tests were a reader's own checks, unless there is only that one.
        let required =
            if parts.len() == 1 && is_last && parts[0].may_be_missing { 0 } else { required };
        parts[..required].iter_mut().for_each(|part| part.may_be_missing = false);
        Ok(parts)
    }

    /// Where both branches start with a number of one type, that is one field before the choice.
    pub(super) fn hoisted(&self, pieces: &[Piece]) -> Vec<Piece> {
        let mut result = Vec::new();
        for piece in pieces {
            let Form::Choice(test, then, other) = &piece.form else {
                result.push(piece.clone());
                continue;
            };
            let (mut then, mut other) = (self.hoisted(then), self.hoisted(other));
            if let Some(both) = [(&then, &other), (&other, &then)]
                .into_iter()
                .find(|each| self.stands_in_for(each.1, each.0))
            {
                result.extend(both.0.iter().cloned());
                continue;
            }
            // Both branches may write the same values before the constant that tells them apart.
            let is_constant = |piece: Option<&Piece>| {
                piece.and_then(Piece::number).is_some_and(|own| self.terms.is_constant(own.0))
            };
            let is_same = |&(one, two): &(&Piece, &Piece)| {
                one.number().is_some() && one.number() == two.number()
            };
            let shared = then.iter().zip(&other).take_while(is_same).count();
            if is_constant(then.get(shared)) && is_constant(other.get(shared)) {
                result.extend(then.drain(..shared));
                other.drain(..shared);
            }
            // Two strings, each with its own length, are compared as they are.
            let is_counted = |branch: &[Piece]| matches!(branch, [count, next, ..] if next.number().is_none() && count.number().is_some_and(|count| count.0 == self.count_of(next)));
            if is_counted(&then) && is_counted(&other) {
                result.push(Piece { form: Form::Choice(*test, then, other), ..piece.clone() });
                continue;
            }
            widen_a_zero(&mut then, &other);
            widen_a_zero(&mut other, &then);
            if let (Some((one, int)), Some((two, also))) =
                (then.first().and_then(Piece::number), other.first().and_then(Piece::number))
                && int.fixed_size() == also.fixed_size()
                && int.form == also.form
                && [one, two].iter().any(|&value| self.terms.as_int(value).is_some())
                && !matches!(then[0].about.ty, Ty::Float(_))
                && !matches!(other[0].about.ty, Ty::Float(_))
            {
                // A helper may cast -1 to an unsigned number.
                let is_high = |value: Term, other: Int| {
                    self.terms.as_int(value).is_some_and(|value| !other.ty.has(value))
                };
                let int = if is_high(one, also) { also } else { int };
                let wrapped = |value: Term| {
                    let high = self
                        .terms
                        .as_int(value)
                        .filter(|&value| !int.ty.has(value) && int.fixed_size().is_some());
                    high.map_or(value, |high| self.terms.int(high - (1 << (8 * int.ty.size))))
                };
                let (mut first, second, value) = (
                    then.remove(0),
                    other.remove(0),
                    self.terms.choose(*test, wrapped(one), wrapped(two)),
                );
                first = if self.terms.as_int(one).is_some() && self.terms.as_int(two).is_none() {
                    second
                } else {
                    first
                };
                first.form = Form::Number(value, int);
                first.about.ty =
                    if self.terms.as_test(value).is_some() { Ty::Bool } else { first.about.ty };
                result.push(first);
            }
            result.extend(
                (!then.is_empty() || !other.is_empty())
                    .then(|| Piece { form: Form::Choice(*test, then, other), ..piece.clone() }),
            );
        }
        result
    }

    /// As in `else { Write(""); Write(0); }`, whether `blank` has only constants in place of the `real` values, and a string among them.
    fn stands_in_for(&self, blank: &[Piece], real: &[Piece]) -> bool {
        let is_text = |piece: &&Piece| matches!(piece.form, Form::Text(..));
        // An empty string has no piece, and a constant in a code of varying size may have become a plain byte.
        let [blanks, reals] =
            [blank, real].map(|pieces| pieces.iter().filter(|piece| !is_text(piece)));
        let is_alike = |(blank, real): (&Piece, &Piece)| {
            blank.number().zip(real.number()).is_some_and(|((value, one), (_, other))| {
                (one == other || other.fixed_size().is_none()) && self.terms.is_constant(value)
            })
        };
        let has_a_value = |piece: &Piece| matches!(piece.form, Form::Text(text, _) if !self.terms.is_constant(text));
        blanks.clone().count() == reals.clone().count()
            && blanks.zip(reals).all(is_alike)
            && real.iter().any(has_a_value)
            && !blank.iter().any(has_a_value)
            && (blank.len() == real.len()
                || blank.len() > 1
                    && real
                        .windows(2)
                        .filter(|pair| has_a_value(&pair[1]))
                        .all(|pair| pair[0].is_a_length()))
    }

    pub(super) fn push(&mut self, row: &mut Row, shape: Shape, about: &About) {
        let conditions = row.needed_conditions();
        let values = |id: usize| match &row.parts.iter().find(|part| part.id == id)?.about.ty {
            Ty::Bool => Some((id, 2)),
            ty => {
                let members = ty.as_enum()?.ty().fields();
                let counts_up = !members.is_empty()
                    && members.iter().all(|member| member.initializer.is_none());
                counts_up.then_some((id, members.len() as i128))
            }
        };
        let choices = conditions.iter().flat_map(Expr::parts).filter_map(values).collect();
        self.next_id += 1;
        row.parts.push(Part {
            id: self.next_id,
            shape,
            about: about.clone(),
            conditions,
            choices,
            may_be_missing: row.may_be_missing,
            is_untold: row.is_untold,
        });
    }

    pub(super) fn add_all(
        &mut self,
        row: &mut Row,
        mut pieces: &[Piece],
        is_last: bool,
    ) -> Result<(), Fault> {
        while let [piece, rest @ ..] = pieces {
            let taken = self.add(row, piece, rest, is_last)?;
            pieces = &rest[taken..];
        }
        Ok(())
    }

    /// Gives the number of the pieces in `rest` that it took too.
    fn add(
        &mut self,
        row: &mut Row,
        piece: &Piece,
        rest: &[Piece],
        ends: bool,
    ) -> Result<usize, Fault> {
        let (terms, is_last) = (self.terms, ends && rest.is_empty());
        let fault = |reason: &str| piece.about.stack.message_site(None).fault(reason);
        match &piece.form {
            Form::Fault(fault) => return Err(fault.clone()),
            &Form::Number(value, int) => {
                self.push(row, Shape::Number(value, int), &piece.about);
                let Some(count) = self.sized_by(piece, rest) else { return Ok(0) };
                let inner = self.parts(&rest[..count], true)?;
                let size = self
                    .prefix_for(row, terms.size_of(&rest[..count]), &[], None)
                    .ok_or_else(|| fault("this size cannot be stated"))?;
                self.push(row, Shape::Sized(size, inner), &rest[0].about);
                return Ok(count);
            }
            Form::Guid(_) => self.push(row, Shape::Guid, &piece.about),
            Form::Gap => match terms.as_int(piece.size).and_then(|size| usize::try_from(size).ok())
            {
                Some(size) => {
                    let more = rest
                        .iter()
                        .take_while(|next| {
                            matches!(next.form, Form::Gap)
                                && [piece.size, next.size] == [Term::ONE; 2]
                        })
                        .count();
                    self.push(row, Shape::Unused(size + more), &piece.about);
                    return Ok(more);
                }
                None => return self.add_counted(row, piece, &[], rest, ends),
            },
            Form::Text(..) | Form::Copy { .. } | Form::Repeat { .. } | Form::Window(_) => {
                return self.add_counted(row, piece, &[], rest, ends);
            }
            Form::Guarded(_, guard)
                if !is_last || *guard == Guard::Doubtful && !row.parts.is_empty() =>
            {
                return Err(
                    piece.fault("what is read here depends on a value that is not in the message")
                );
            }
            Form::Guarded(inner, Guard::Cares | Guard::Doubtful) => {
                self.add_all(row, &self.hoisted(inner), is_last)?
            }
            Form::Optional(inner) | Form::Guarded(inner, Guard::ByAValue) => {
                let outer = std::mem::replace(&mut row.may_be_missing, true);
                self.add_all(row, &self.hoisted(inner), is_last)?;
                row.may_be_missing = outer;
            }
            Form::Choice(test, then, other) => {
                return self.add_choice(row, piece, (*test, then, other), rest, ends);
            }
        }
        Ok(0)
    }

    /// How many of the pieces after a number it is the size of, if those are more than a string or list.
    fn sized_by(&self, number: &Piece, rest: &[Piece]) -> Option<usize> {
        let (terms, (value, _)) = (self.terms, number.number()?);
        let has_sizes = terms.contains(value, false, |_, node| {
            matches!(node, Node::Length(_) | Node::ByteCount(_) | Node::Total(..))
        });
        (!self.is_reader
            && (has_sizes
                || number.is_a_length() && terms.as_int(value).is_some_and(|size| size > 0)))
        .then_some(())?;
        let mut sizes = rest.iter().scan(Term::ZERO, |size, piece| {
            *size = terms.add(*size, piece.size);
            Some(*size)
        });
        let count = sizes.position(|size| size == value)? + 1;
        let is_one_string = count == 2 && self.ends_with_nul(&rest[0], &rest[1..]);
        (count > 1 && !is_one_string || matches!(rest[0].form, Form::Guid(_) | Form::Number(..)))
            .then_some(count)
    }

    fn add_choice(
        &mut self,
        row: &mut Row,
        piece: &Piece,
        choice: (Term, &[Piece], &[Piece]),
        rest: &[Piece],
        ends: bool,
    ) -> Result<usize, Fault> {
        let (terms, (test, then, other), is_last) = (self.terms, choice, ends && rest.is_empty());
        if let Some(is_true) =
            terms.evaluate(test, &|term, _| Some(self.id.filter(|id| id.0 == term)?.1))
        {
            return self.add_all(row, if is_true != 0 { then } else { other }, is_last).map(|()| 0);
        }
        let (mut tests, mut only) = (Vec::new(), piece);
        while let Form::Choice(test, then, other) = &only.form
            && let ([inner], []) | ([], [inner]) = (&then[..], &other[..])
        {
            tests.push(if then.is_empty() { terms.not(*test) } else { *test });
            only = inner;
        }
        let is_counted = matches!(
            only.form,
            Form::Text(..) | Form::Copy { .. } | Form::Repeat { .. } | Form::Window(_)
        );
        let condition = self.condition(row, test);
        if is_counted
            && (self.prefix_for(row, self.count_of(only), &tests, Some(only)).is_some()
                || condition.is_none() && self.is_there_unless_empty(only, &tests))
        {
            return self.add_counted(row, only, &tests, rest, ends);
        } else if let Some(condition) =
            condition.clone().filter(|_| then.is_empty() || other.is_empty())
        {
            return self.add_branches(row, condition, [then, other], is_last);
        }
        let [one, two] = [then, other].map(|branch| {
            let mut own = row.clone();
            self.add_all(&mut own, branch, is_last).ok().map(|()| own)
        });
        let known = terms
            .evaluate(test, &|term, _| self.run.known.get(&term).copied())
            .filter(|_| self.trusts_values);
        // If such a helper writes nothing at all for a null string, no reader could take that message.
        let known = known.or_else(|| {
            terms
                .evaluate(test, &|term, _| self.run.overload_tests.contains(&term).then_some(0))
                .filter(|&is_true| if is_true != 0 { other.is_empty() } else { then.is_empty() })
        });
        // Nor could it take what a buffer's class writes for a null string, if that is no prefix.
        let is_a_string =
            |branch: &[Piece]| matches!(branch, [_, Piece { form: Form::Text(..), .. }]);
        let known = known.or_else(|| {
            let if_not_null =
                terms.evaluate(test, &|_, node| matches!(node, Node::IsNull(_)).then_some(0));
            if_not_null.filter(|&is_true| {
                piece.about.stack.is_plumbing
                    && !then.is_empty()
                    && !other.is_empty()
                    && is_a_string(if is_true != 0 { then } else { other })
            })
        });
        match (one, two, condition, known) {
            (Some(one), Some(two), condition, _)
                if self.are_alike(&one.parts, &two.parts, row.parts.len(), condition.is_some()) =>
            {
                let is_named = one.parts.last().is_some_and(|last| last.about.path.is_some());
                *row = if is_named { one } else { two };
            }
            (.., Some(condition), _) => {
                return self.add_branches(row, condition, [then, other], is_last);
            }
            (.., Some(known)) => {
                self.add_all(row, if known != 0 { then } else { other }, is_last)?
            }
            _ if self.untold != Untold::Refused && (then.is_empty() || other.is_empty()) => {
                let is_for_null = terms.as_test(test).is_some_and(|(atom, is_it)| {
                    matches!(*terms.node(atom), Node::IsNull(_)) && is_it == then.is_empty()
                });
                let outer = row.is_untold;
                row.is_untold |= !is_for_null || self.untold == Untold::Kept;
                self.add_all(row, &[then, other].concat(), false)?;
                row.is_untold = outer;
            }
            _ => return Err(piece.fault(
                "this test changes the bytes, and no earlier value in the message tells its result",
            )),
        }
        Ok(0)
    }

    /// Whether two branches differ only in their values. If they could be told apart, they must also have one name.
    fn are_alike(&self, one: &[Part], other: &[Part], from: usize, needs_names: bool) -> bool {
        let name = |part: &Part| part.about.path.as_ref().map(ToString::to_string);
        let have_one_name = one[from..]
            .iter()
            .zip(&other[from..])
            .all(|(one, other)| name(one).zip(name(other)).is_none_or(|(one, other)| one == other));
        (have_one_name || !needs_names) && super::compare::are_same(one, other)
    }

    fn add_branches(
        &mut self,
        row: &mut Row,
        condition: Condition,
        branches: [&[Piece]; 2],
        is_last: bool,
    ) -> Result<usize, Fault> {
        let opposite = condition.opposite(self.terms);
        // A writer and its reader may have the branches in either order.
        if condition.expr.value(&|_| 0) == Some(1) {
            return self.add_branches(row, opposite, [branches[1], branches[0]], is_last);
        }
        for (condition, (branch, is_last)) in [condition, opposite]
            .into_iter()
            .zip(branches.into_iter().zip([is_last && branches[1].is_empty(), is_last]))
        {
            row.conditions.push(condition);
            self.add_all(row, branch, is_last)?;
            row.conditions.pop();
        }
        Ok(0)
    }
}
