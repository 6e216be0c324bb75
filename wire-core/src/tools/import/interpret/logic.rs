//! Tests and bit operations on terms. A test is 0 or 1, so `1 - test` is its opposite.

use super::term::{Node, Sum, Term, Terms};

impl Terms {
    pub(crate) fn not(&self, test: Term) -> Term {
        *self.opposites.borrow_mut().entry(test).or_insert_with(|| self.minus(Term::ONE, test))
    }

    /// The test that it is, and whether it is that and not its opposite.
    pub(crate) fn as_test(&self, term: Term) -> Option<(Term, bool)> {
        [(term, true), (self.not(term), false)].into_iter().find(|each| self.node(each.0).is_test())
    }

    /// The amount that is above zero while `test` is true, if it compares two integers.
    pub(crate) fn margin_of(&self, test: Term) -> Option<Term> {
        let (atom, is_it) = self.as_test(test)?;
        match *self.node(atom) {
            Node::IsPositive(amount) => Some(if is_it { amount } else { self.not(amount) }),
            Node::IsZero(amount) if !is_it => Some(amount),
            _ => None,
        }
    }

    pub(crate) fn and(&self, one: Term, other: Term) -> Term {
        match (one.min(other), one.max(other)) {
            (Term::ZERO, _) => Term::ZERO,
            (Term::ONE, other) => other,
            _ if one == other => one,
            _ if one == self.not(other) => Term::ZERO,
            (one, other) => self.of(Node::And(one, other)),
        }
    }

    pub(crate) fn or(&self, one: Term, other: Term) -> Term {
        match (one, other) {
            (Term::ZERO, only) | (only, Term::ZERO) => only,
            _ => self.not(self.and(self.not(one), self.not(other))),
        }
    }

    /// `test ? then : other` of two tests.
    pub(crate) fn choose_test(&self, test: Term, then: Term, other: Term) -> Term {
        match (then, other) {
            _ if then == other => then,
            _ if then == Term::ONE || then == test => self.or(test, other),
            (_, Term::ONE) => self.or(self.not(test), then),
            _ => self.or(self.and(test, then), self.and(self.not(test), other)),
        }
    }

    /// `test ? then : other` of two integers.
    pub(crate) fn choose(&self, test: Term, then: Term, other: Term) -> Term {
        let gain = self.minus(then, other);
        // `if (n > 0) at += n` is `at += n`.
        let is_multiple = |of: Term| {
            self.sum(of).len() == self.sum(gain).len()
                && [1, -1, 2, -2, 4, -4]
                    .into_iter()
                    .any(|factor| self.add_times(gain, factor, of) == Term::ZERO)
        };
        match self.as_test(test).map(|(test, is_it)| ((*self.node(test)).clone(), is_it)) {
            Some((Node::IsPositive(amount), is_it))
                if self.sources(amount).input && is_multiple(amount) =>
            {
                if is_it {
                    then
                } else {
                    other
                }
            }
            Some((Node::IsZero(amount), is_it)) if is_multiple(amount) => {
                if is_it {
                    other
                } else {
                    then
                }
            }
            _ => self.add(other, self.times(test, gain)),
        }
    }

    pub(crate) fn is_never_negative(&self, term: Term) -> bool {
        let is_natural = |&each: &Term| match &*self.node(each) {
            Node::Read { is_unsigned, .. } => *is_unsigned,
            Node::Length(_)
            | Node::ByteCount(_)
            | Node::VarSize(_)
            | Node::Index(..)
            | Node::Total(..) => true,
            other => other.is_test(),
        };
        self.sum(term).iter().all(|(product, &factor)| factor > 0 && product.iter().all(is_natural))
    }

    /// Whether the offset `one` cannot come after `other`. An offset is a sum of sizes, some under a test, so it
    /// is enough to try all tests as false and all as true.
    pub(crate) fn is_at_most(&self, one: Term, other: Term) -> bool {
        let (mut if_false, mut if_true) = (Sum::new(), Sum::new());
        for (product, factor) in self.sum(self.minus(other, one)) {
            let sizes: Vec<Term> =
                product.iter().copied().filter(|&each| !self.node(each).is_test()).collect();
            let factors = [if sizes.len() == product.len() { factor } else { 0 }, factor];
            for (sum, factor) in [&mut if_false, &mut if_true].into_iter().zip(factors) {
                let total = sum.entry(sizes.clone()).or_default();
                *total = total.saturating_add(factor);
            }
        }
        if_false.values().chain(if_true.values()).all(|&factor| factor >= 0)
    }

    fn leads_negative(&self, term: Term) -> bool {
        self.sum(term).iter().find(|each| !each.0.is_empty()).is_some_and(|each| *each.1 < 0)
    }

    pub(crate) fn is_zero(&self, term: Term) -> Term {
        let negated = self.minus(Term::ZERO, term);
        let is_above = |term: Term| self.split(term).1 > 0 && self.is_never_negative(term);
        match self.as_int(term) {
            Some(value) => self.int((value == 0).into()),
            None if self.as_test(term).is_some() => self.not(term),
            None if self.as_test(negated).is_some() => self.not(negated),
            None if is_above(term) || is_above(negated) => Term::ZERO,
            None => self.of(Node::IsZero(if self.leads_negative(term) { negated } else { term })),
        }
    }

    pub(crate) fn is_positive(&self, term: Term) -> Term {
        match self.as_int(term) {
            Some(value) => self.int((value > 0).into()),
            None if self.is_never_negative(term) => self.not(self.is_zero(term)),
            None if self.is_never_negative(self.minus(Term::ZERO, term)) => Term::ZERO,
            None if self.leads_negative(term) => self.not(self.is_positive(self.not(term))),
            None if self.as_test(term).is_some() => term,
            None => self.of(Node::IsPositive(term)),
        }
    }

    /// The bits that each of its products can set, if no two share one. `size_of` gives the bytes of an input.
    pub(crate) fn possible_bits(
        &self,
        term: Term,
        size_of: &dyn Fn(Term) -> Option<usize>,
    ) -> Option<i128> {
        self.sum(term).into_iter().try_fold(0, |taken, (product, factor)| {
            let mut numbers = product.iter().filter(|&&each| !self.node(each).is_test());
            let bits = match (numbers.next(), numbers.next()) {
                (None, _) => factor,
                (Some(&number), None) if factor.count_ones() == 1 => {
                    factor.checked_mul((1 << (8 * size_of(number)?)) - 1)?
                }
                _ => return None,
            };
            (bits > 0 && taken & bits == 0).then_some(taken | bits)
        })
    }

    /// The `x` of `x << 8 | x >> 8` and its like, which reverse all of its bytes. `size_of` gives their number.
    pub(crate) fn swapped_by_hand(
        &self,
        term: Term,
        size_of: &dyn Fn(Term) -> Option<usize>,
    ) -> Option<Term> {
        let is_arithmetic =
            |term: Term| matches!(*self.node(term), Node::Sum(_) | Node::Operation(..));
        let may_join = match &*self.node(term) {
            Node::Sum(sum) => {
                (2..=8).contains(&sum.len())
                    && sum.keys().all(|product| {
                        matches!(product[..], [only] if is_arithmetic(only))
                            || sum.len() == 2 && product.len() == 1
                    })
            }
            node => matches!(node, Node::Operation("|" | "^" | "&", ..)),
        };
        let inner =
            may_join.then(|| self.atoms(term))?.into_iter().find(|&atom| !is_arithmetic(atom))?;
        let unused = 64 - 8 * size_of(inner).filter(|&size| size > 1)? as u32;
        let is_reversed = |sample: u64| {
            let value =
                self.evaluate(term, &|own, _| (own == inner).then_some((sample >> unused).into()));
            value.is_some_and(|value| (value as u64) << unused == (sample >> unused).swap_bytes())
        };
        [0x0123_4567_89AB_CDEF, 0x7EDC_BA98_7654_3210].into_iter().all(is_reversed).then_some(inner)
    }

    /// The number that it is, if `given` knows enough of its parts.
    pub(crate) fn evaluate(
        &self,
        term: Term,
        given: &dyn Fn(Term, &Node) -> Option<i128>,
    ) -> Option<i128> {
        self.evaluate_within(term, given, &mut 10_000)
    }

    fn evaluate_within(
        &self,
        term: Term,
        given: &dyn Fn(Term, &Node) -> Option<i128>,
        fuel: &mut usize,
    ) -> Option<i128> {
        *fuel = fuel.checked_sub(1)?;
        let node = self.node(term);
        let mut value = |&part: &Term| self.evaluate_within(part, given, fuel);
        given(term, &node).or_else(|| match &*node {
            Node::Sum(sum) => sum.iter().try_fold(0i128, |total, (product, &factor)| {
                let factors: Vec<Option<i128>> = product.iter().map(&mut value).collect();
                let product =
                    || factors.iter().try_fold(factor, |all, &each| all.checked_mul(each?));
                total.checked_add(if factors.contains(&Some(0)) { 0 } else { product()? })
            }),
            Node::IsZero(inner) => Some((value(inner)? == 0).into()),
            Node::IsPositive(inner) => Some((value(inner)? > 0).into()),
            Node::And(one, other) => match (value(one), value(other)) {
                (Some(0), _) | (_, Some(0)) => Some(0),
                (one, other) => one.and(other),
            },
            Node::Operation(sign, one, other) => calculate(value(one)?, sign, value(other)?),
            _ => None,
        })
    }
}

pub(super) fn calculate(one: i128, sign: &str, other: i128) -> Option<i128> {
    match sign {
        "+" => Some(one.wrapping_add(other)),
        "-" => Some(one.wrapping_sub(other)),
        "*" => Some(one.wrapping_mul(other)),
        "/" => one.checked_div(other),
        "%" => one.checked_rem(other),
        "&" => Some(one & other),
        "|" => Some(one | other),
        "^" => Some(one ^ other),
        "<<" => one.checked_shl(other.try_into().ok()?),
        ">>" => one.checked_shr(other.try_into().ok()?),
        "Min" => Some(one.min(other)),
        "Max" => Some(one.max(other)),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_size_that_is_worked_out_in_two_ways_is_one_term() {
        let terms = Terms::new();
        let name = terms.of(Node::Named("name".into()));
        let (length, has_name) =
            (terms.of(Node::Length(name)), terms.not(terms.of(Node::IsNull(name))));
        let cursor = terms.choose(has_name, terms.add(terms.int(5), length), Term::ONE);
        let size = terms.add(
            Term::ONE,
            terms.choose(terms.not(has_name), Term::ZERO, terms.add(length, terms.int(4))),
        );
        assert_eq!(cursor, size);
        assert_eq!(
            terms.evaluate(size, &|term, _| (term == length)
                .then_some(3)
                .or((term == terms.not(has_name)).then_some(0))),
            Some(8)
        );
    }

    #[test]
    fn a_length_is_never_negative() {
        let terms = Terms::new();
        let length = terms.of(Node::Length(terms.of(Node::Named("items".into()))));
        assert_eq!(terms.is_positive(terms.add(length, Term::ONE)), Term::ONE);
        assert_eq!(terms.is_positive(length), terms.not(terms.is_zero(length)));
    }
}
