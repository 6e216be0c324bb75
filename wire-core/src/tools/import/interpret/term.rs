//! Values that are not known yet. Equal terms are one term, and sums are kept in one form, so a cursor
//! that two methods work out in different ways compares equal.

use crate::describe::Encoding;
use crate::tools::import::names::Ty;
use crate::tools::import::syntax::Name;
use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, HashMap, HashSet};
use std::rc::Rc;

/// A longer sum becomes a term that nothing is known of.
const LONGEST_SUM: usize = 1000;

/// A product with more terms, or more factors in one, is not multiplied out.
const LONGEST_PRODUCT: (usize, usize) = (48, 5);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Term(u32);

/// Products of terms, each with its factor. The empty product is the constant.
pub(crate) type Sum = BTreeMap<Vec<Term>, i128>;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Node {
    Sum(Sum),
    Null,
    /// By its bits.
    Real(u64),
    Text(Name),
    /// Something that was there before the run, such as a parameter.
    Named(Name),
    /// An object or buffer that the run made.
    Made(usize),
    /// A result that is not known, and what it came from.
    Unknown(usize, Vec<Term>),
    Member(Term, Name),
    Item(Term, Term),
    /// What the input has at an offset.
    Read {
        source: Term,
        at: Term,
        is_unsigned: bool,
    },
    /// The byte of a buffer at an offset, where the run wrote it or a loop may be a copy.
    Byte(Term, Term),
    Length(Term),
    /// The bytes of a string, in an encoding whose characters differ in size.
    ByteCount(Term),
    /// The bytes of a compressed integer.
    VarSize(Term),
    /// The counter of a loop with this count, inside so many others.
    Index(Term, usize),
    /// A term with that counter in it, added up over the loop.
    Total(Term, Term),
    Operation(&'static str, Term, Term),
    /// A float as the integer with the same bits, or the other way round.
    Bits(Term),
    /// With its bytes in the other order.
    Swapped(Term),
    /// A float times the `Real`.
    Scaled(Term, Term),
    /// These four are 0 or 1.
    IsZero(Term),
    IsPositive(Term),
    IsNull(Term),
    And(Term, Term),
}

/// What a term depends on.
#[derive(Clone, Copy, Default)]
pub(crate) struct Sources {
    pub(crate) input: bool,
    /// Anything that the program had before.
    pub(crate) state: bool,
    /// Bytes that the run has written, as with a checksum.
    pub(crate) output: bool,
}

pub(crate) struct Terms {
    nodes: RefCell<Vec<(Rc<Node>, Sources)>>,
    known: RefCell<HashMap<Rc<Node>, Term>>,
    made: RefCell<Vec<Ty>>,
    /// The objects that were made at each place in a run. A dispatcher must have the same terms each time that it is run.
    places: RefCell<HashMap<(Term, isize), Vec<usize>>>,
    /// Each test that has been negated, with its opposite.
    pub(super) opposites: RefCell<HashMap<Term, Term>>,
    /// The products that have been added so far, since long sums take time too.
    pub(super) work: Cell<usize>,
}

impl Node {
    fn parts(&self) -> Vec<Term> {
        match self {
            Self::Sum(sum) => sum.keys().flatten().copied().collect(),
            Self::Unknown(_, parts) => parts.clone(),
            Self::Null | Self::Real(_) | Self::Text(_) | Self::Named(_) | Self::Made(_) => {
                Vec::new()
            }
            &(Self::Member(one, _)
            | Self::Length(one)
            | Self::ByteCount(one)
            | Self::VarSize(one)
            | Self::Index(one, _)) => vec![one],
            &(Self::Bits(one)
            | Self::Swapped(one)
            | Self::IsZero(one)
            | Self::IsPositive(one)
            | Self::IsNull(one)) => vec![one],
            &(Self::Item(one, other)
            | Self::Byte(one, other)
            | Self::Total(one, other)
            | Self::Operation(_, one, other)) => vec![one, other],
            &(Self::Read { source: one, at: other, .. }
            | Self::Scaled(one, other)
            | Self::And(one, other)) => vec![one, other],
        }
    }

    pub(crate) fn is_test(&self) -> bool {
        matches!(self, Self::IsZero(_) | Self::IsPositive(_) | Self::IsNull(_) | Self::And(..))
    }
}

impl Term {
    pub(crate) const ZERO: Self = Self(0);
    pub(crate) const ONE: Self = Self(1);
    pub(crate) const NULL: Self = Self(2);
}

impl Terms {
    pub(crate) fn new() -> Self {
        let terms = Self {
            nodes: RefCell::default(),
            known: RefCell::default(),
            made: RefCell::default(),
            places: RefCell::default(),
            opposites: RefCell::default(),
            work: Cell::new(0),
        };
        let first = [terms.int(0), terms.int(1), terms.of(Node::Null)];
        debug_assert_eq!(first, [Term::ZERO, Term::ONE, Term::NULL]);
        terms
    }

    pub(crate) fn of(&self, node: Node) -> Term {
        if let Some(&term) = self.known.borrow().get(&node) {
            return term;
        }
        let mut sources = Sources {
            input: false,
            output: matches!(node, Node::Byte(..)),
            state: matches!(node, Node::Named(_) | Node::Made(_) | Node::Unknown(..)),
        };
        for part in node.parts() {
            let Sources { input, state, output } = self.sources(part);
            sources = Sources {
                input: sources.input | input,
                state: sources.state | state,
                output: sources.output | output,
            };
        }
        if matches!(node, Node::Read { .. }) {
            sources = Sources { input: true, ..Sources::default() };
        }
        let (node, mut nodes) = (Rc::new(node), self.nodes.borrow_mut());
        let term = Term(nodes.len() as u32);
        nodes.push((node.clone(), sources));
        self.known.borrow_mut().insert(node, term);
        term
    }

    pub(crate) fn node(&self, term: Term) -> Rc<Node> {
        self.nodes.borrow()[term.0 as usize].0.clone()
    }

    pub(crate) fn sources(&self, term: Term) -> Sources {
        self.nodes.borrow()[term.0 as usize].1
    }

    pub(crate) fn make(&self, ty: Ty, place: (Term, isize)) -> Term {
        let (mut made, mut places) = (self.made.borrow_mut(), self.places.borrow_mut());
        let earlier = places.entry(place).or_default();
        let index = earlier.iter().copied().find(|&index| made[index] == ty).unwrap_or_else(|| {
            earlier.push(made.len());
            made.push(ty);
            made.len() - 1
        });
        self.of(Node::Made(index))
    }

    /// The exact type of an object that a run made.
    pub(crate) fn made_as(&self, term: Term) -> Option<Ty> {
        if let Node::Made(index) = *self.node(term) {
            Some(self.made.borrow()[index].clone())
        } else {
            None
        }
    }

    /// Whether it, or any term inside it, is `wanted`. With `is_deep`, that includes where it was read.
    pub(crate) fn contains(
        &self,
        term: Term,
        is_deep: bool,
        wanted: impl Fn(Term, &Node) -> bool,
    ) -> bool {
        let (mut waiting, mut seen) = (vec![term], HashSet::new());
        while let Some(next) = waiting.pop() {
            self.work.set(self.work.get() + 1);
            let node = self.node(next);
            if wanted(next, &node) {
                return true;
            } else if is_deep || !matches!(*node, Node::Read { .. }) {
                waiting.extend(node.parts().into_iter().filter(|&part| seen.insert(part)));
            }
        }
        false
    }

    /// Itself and all terms inside it, but not where they were read.
    pub(crate) fn atoms(&self, term: Term) -> Vec<Term> {
        let all = RefCell::new(Vec::new());
        self.contains(term, false, |part, _| {
            all.borrow_mut().push(part);
            false
        });
        all.into_inner()
    }

    pub(crate) fn int(&self, value: i128) -> Term {
        self.of_sum(Sum::from([(Vec::new(), value)]))
    }

    pub(crate) fn size(&self, size: usize) -> Term {
        self.int(size as i128)
    }

    pub(crate) fn real(&self, value: f64) -> Term {
        self.of(Node::Real(value.to_bits()))
    }

    pub(crate) fn as_int(&self, term: Term) -> Option<i128> {
        let Node::Sum(sum) = &*self.node(term) else { return None };
        sum.keys().all(Vec::is_empty).then(|| sum.values().sum())
    }

    pub(crate) fn as_real(&self, term: Term) -> Option<f64> {
        if let Node::Real(bits) = *self.node(term) {
            Some(f64::from_bits(bits))
        } else {
            self.as_int(term).map(|int| int as f64)
        }
    }

    pub(crate) fn is_constant(&self, term: Term) -> bool {
        self.as_real(term).is_some() || matches!(*self.node(term), Node::Null | Node::Text(_))
    }

    pub(crate) fn sum(&self, term: Term) -> Sum {
        if let Node::Sum(sum) = &*self.node(term) {
            self.work.set(self.work.get() + sum.len() / 2);
            sum.clone()
        } else {
            Sum::from([(vec![term], 1)])
        }
    }

    pub(crate) fn of_sum(&self, mut sum: Sum) -> Term {
        self.work.set(self.work.get() + sum.len());
        sum.retain(|_, factor| *factor != 0);
        match sum.first_key_value() {
            Some((product, 1)) if sum.len() == 1 && product.len() == 1 => product[0],
            _ if sum.len() > LONGEST_SUM => {
                let number = self.nodes.borrow().len();
                self.of(Node::Unknown(number, Vec::new()))
            }
            _ => self.of(Node::Sum(sum)),
        }
    }

    /// `one + factor * other`
    pub(crate) fn add_times(&self, one: Term, factor: i128, other: Term) -> Term {
        if other == Term::ZERO {
            return one;
        }
        let mut sum = self.sum(one);
        for (product, own) in self.sum(other) {
            let total = sum.entry(product).or_default();
            *total = total.wrapping_add(own.wrapping_mul(factor));
        }
        self.of_sum(sum)
    }

    pub(crate) fn add(&self, one: Term, other: Term) -> Term {
        self.add_times(one, 1, other)
    }

    pub(crate) fn minus(&self, one: Term, other: Term) -> Term {
        if one == other { Term::ZERO } else { self.add_times(one, -1, other) }
    }

    /// `one - other`, if that is a constant.
    pub(crate) fn distance(&self, one: Term, other: Term) -> Option<i128> {
        self.as_int(self.minus(one, other))
    }

    pub(crate) fn times(&self, one: Term, other: Term) -> Term {
        let (ones, others, mut sum) = (self.sum(one), self.sum(other), Sum::new());
        let is_large = ones.len() * others.len() > LONGEST_PRODUCT.0
            || ones.keys().chain(others.keys()).any(|product| product.len() > LONGEST_PRODUCT.1);
        if is_large && self.as_int(one).or(self.as_int(other)).is_none() {
            return self.of(Node::Operation("*", one, other));
        }
        for (left, left_factor) in &ones {
            for (right, right_factor) in &others {
                let mut product = [&left[..], &right[..]].concat();
                product.sort();
                product.dedup_by(|one, other| one == other && self.node(*one).is_test());
                let total = sum.entry(product).or_default();
                *total = total.wrapping_add(left_factor.wrapping_mul(*right_factor));
            }
        }
        self.of_sum(sum)
    }

    /// The term without its constant, and that constant.
    pub(crate) fn split(&self, term: Term) -> (Term, i128) {
        let mut sum = self.sum(term);
        let constant = sum.remove(&Vec::new()).unwrap_or(0);
        (self.of_sum(sum), constant)
    }

    /// Puts other terms in place of those that it adds up or multiplies.
    pub(crate) fn replace(&self, term: Term, with: &HashMap<Term, Term>) -> Term {
        self.sum(term).into_iter().fold(Term::ZERO, |total, (product, factor)| {
            let product = product
                .iter()
                .fold(Term::ONE, |all, each| self.times(all, *with.get(each).unwrap_or(each)));
            self.add_times(total, factor, product)
        })
    }

    /// `each` added up over the loop of `index`. Whatever has one of `varying` in it differs from turn to turn.
    pub(crate) fn total(&self, each: Term, index: Term, count: Term, varying: &[Term]) -> Term {
        self.sum(each).into_iter().fold(Term::ZERO, |total, (product, factor)| {
            let product = self.of_sum(Sum::from([(product, 1)]));
            let varies =
                self.contains(product, true, |part, _| part == index || varying.contains(&part));
            self.add_times(
                total,
                factor,
                if varies {
                    self.of(Node::Total(index, product))
                } else {
                    self.times(product, count)
                },
            )
        })
    }

    /// The bytes that `text` takes.
    pub(crate) fn byte_count(&self, text: Term, length: Term, encoding: Encoding) -> Term {
        match (&*self.node(text), encoding) {
            (_, Encoding::Utf16(_)) => self.add(length, length),
            (Node::Text(text), Encoding::Utf8) => self.size(text.len()),
            (Node::Text(text), _) if text.is_ascii() => length,
            (_, Encoding::Narrow(narrow))
                if !matches!(narrow, crate::describe::Narrow::CodePage(_)) =>
            {
                length
            }
            _ => self.of(Node::ByteCount(text)),
        }
    }
}
