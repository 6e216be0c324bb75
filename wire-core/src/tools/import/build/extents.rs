//! Finds the number that tells where a string or list ends.
//!
//! Code for null and for empty values has many forms. So the number, and the tests around the items, are
//! worked out for a few lengths, and the results say which prefix it is.

use super::conditions::{Expr, plus};
use super::layout::{Counted, Extent, Layout, Part, Row, Shape};
use crate::describe::{Encoding, Int, IntForm, IntType, Narrow, Operator, Prefix};
use crate::dialect::{self, Endian};
use crate::tools::import::interpret::{Form, Node, Piece, Term};
use crate::tools::import::names::Ty;
use crate::tools::import::source::Fault;

/// Small enough to pass any limit on a length.
const LENGTHS: [i128; 3] = [2, 3, 8];

/// A reader may give these another meaning, such as that a longer number follows.
const EDGES: [i128; 6] = [0, 0x7F, 0x80, 0xFF, 0x7FFF, 0xFFFF];

/// One value of a string or list.
#[derive(Clone, Copy)]
struct Sample {
    length: i128,
    is_null: bool,
    /// How many more bytes than characters a string has.
    wide: i128,
}

impl Sample {
    fn of(length: i128) -> Self {
        Self { length, is_null: false, wide: length.clamp(0, 1) }
    }
}

/// The prefix with the same bytes as `int`.
fn as_prefix(int: Int) -> Option<Int> {
    let int = match int.form {
        IntForm::Var => dialect::Prefix::Var.int(Endian::Little),
        IntForm::ZigZag => dialect::Prefix::ZigZag.int(Endian::Little),
        IntForm::Mirror if !int.ty.is_signed => dialect::Prefix::Mirror.int(Endian::Little),
        _ if int.ty.size == 1 => Int { ty: IntType::U8, ..int },
        _ => int,
    };
    int.suits_a_prefix().then_some(int)
}

fn is_zeros(piece: &Piece) -> bool {
    match &piece.form {
        Form::Repeat { items, .. } => items.iter().all(is_zeros),
        form => matches!(form, Form::Gap | Form::Number(Term::ZERO, _)),
    }
}

impl Layout<'_> {
    /// The items of a list, or the bytes of anything else.
    pub(super) fn count_of(&self, piece: &Piece) -> Term {
        let Form::Repeat { index, count, items } = &piece.form else { return piece.size };
        match &items[..] {
            // A loop that leaves some items out.
            [Piece { form: Form::Choice(test, then, other), .. }]
                if !self.is_reader
                    && (then.is_empty() || other.is_empty())
                    && !self.run.overload_tests.contains(&self.terms.not(*test)) =>
            {
                self.terms.total(
                    if then.is_empty() { self.terms.not(*test) } else { *test },
                    *index,
                    *count,
                    &[],
                )
            }
            _ => *count,
        }
    }

    /// The value of `term` if the string or list whose size is `count` is this `sample`.
    fn value_for(
        &self,
        term: Term,
        count: Term,
        piece: Option<&Piece>,
        sample: Sample,
    ) -> Option<i128> {
        let terms = self.terms;
        let atom = terms.sum(count).into_keys().flatten().find(|&each| !terms.node(each).is_test());
        let owner =
            match (atom.map(|atom| (*terms.node(atom)).clone()), piece.map(|piece| &piece.form)) {
                (Some(Node::Length(owner) | Node::ByteCount(owner)), _)
                | (_, Some(&Form::Text(owner, _))) => Some(owner),
                _ => None,
            };
        terms.evaluate(term, &|own, node| match *node {
            Node::ByteCount(of) if Some(of) == owner => Some(sample.length + sample.wide),
            Node::Length(of) if Some(of) == owner => Some(sample.length),
            Node::IsNull(of) if Some(of) == owner => Some(sample.is_null.into()),
            _ => (Some(own) == atom).then_some(sample.length),
        })
    }

    pub(super) fn is_there_unless_empty(&self, piece: &Piece, tests: &[Term]) -> bool {
        let is_there = |length: i128| {
            tests.iter().all(|&test| {
                self.value_for(test, self.count_of(piece), Some(piece), Sample::of(length))
                    == Some(1)
            })
        };
        LENGTHS.into_iter().all(is_there) && (is_there(1) || self.is_reader)
    }

    /// The earlier number that holds `count`, for items that are there only if all `tests` are true.
    pub(super) fn prefix_for(
        &self,
        row: &Row,
        count: Term,
        tests: &[Term],
        piece: Option<&Piece>,
    ) -> Option<Extent> {
        let terms = self.terms;
        let is_utf16 =
            matches!(piece.map(|piece| &piece.form), Some(Form::Text(_, Encoding::Utf16(_))));
        // A constant is a count only if it comes just before.
        let reach = if terms.as_int(count).is_some() {
            usize::from(
                row.parts.last().is_some_and(|last| matches!(last.shape, Shape::Number(..))),
            )
        } else {
            usize::MAX
        };
        row.numbers().take(reach).find_map(|(part, value)| {
            let Shape::Number(_, int) = part.shape else { return None };
            let is_plain = matches!(part.about.ty, Ty::Int(_))
                && (part.about.path.is_none() || part.about.label.is_none());
            // The number, and the count that a reader then needs.
            let case = |sample: Sample| {
                let is_there = tests.iter().try_fold(true, |all, &test| {
                    Some(all && self.value_for(test, count, piece, sample)? != 0)
                })?;
                Some((
                    self.value_for(value, count, piece, sample)?,
                    if is_there {
                        Some(self.value_for(count, count, piece, sample)?)
                    } else {
                        None
                    },
                ))
            };
            let mut counted = Counted {
                prefix: Prefix::plain(as_prefix(int).unwrap_or(int)),
                counts_units: false,
                counts_nul: false,
                has_minus_one: false,
                max: None,
            };
            let fits = |times: i128, more: i128| match tests.is_empty()
                && terms.add_times(terms.int(times * more), -times, value)
                    == terms.minus(Term::ZERO, count)
            {
                true => true,
                false => {
                    let is_plain_at = |&edge: &i128| {
                        !int.ty.has(edge)
                            || edge < more
                            || case(Sample::of(edge)).is_some_and(|(number, count)| {
                                count.is_none_or(|count| count == times * (number - more))
                            })
                    };
                    let has_tests = self.is_reader
                        && terms
                            .sum(count)
                            .keys()
                            .flatten()
                            .any(|&each| terms.node(each).is_test());
                    terms.as_int(count).is_none()
                        && (!has_tests || EDGES.iter().all(is_plain_at))
                        && LENGTHS.into_iter().all(|length| {
                            case(Sample::of(length)).is_some_and(|(number, count)| {
                                count == Some(times * (number - more))
                            })
                        })
                }
            };
            let (times, more) = [(1, 0), (1, 1), (2, 0), (2, 1)]
                .into_iter()
                .filter(|each| is_plain && (each.0 == 1 || is_utf16))
                .find(|&(times, more)| fits(times, more))?;
            (counted.counts_units, counted.prefix.is_nullable) = (times == 2, more == 1);
            let (empty, null) =
                (case(Sample::of(0)), case(Sample { is_null: true, ..Sample::of(0) }));
            if self.is_reader {
                counted.has_minus_one = more == 0
                    && matches!(
                        (case(Sample::of(-1)), empty),
                        (Some((_, None)), Some((_, Some(0))))
                    );
            } else if let (Some((empty, _)), Some((null, _)), None) =
                (empty, null, terms.as_int(count))
            {
                let least = self.value_for(count, count, piece, Sample::of(0)).unwrap_or(0);
                let (empty, null) = (empty - least, null - least);
                ([0, more].contains(&empty) && [-1, 0, more].contains(&null)).then_some(())?;
                (counted.prefix.is_empty_null, counted.has_minus_one) = (empty < more, null == -1);
            }
            counted.has_minus_one &= counted.prefix.can_be_minus_one();
            Some(Extent::Earlier(part.id, counted))
        })
    }

    pub(super) fn add_counted(
        &mut self,
        row: &mut Row,
        piece: &Piece,
        tests: &[Term],
        rest: &[Piece],
        ends: bool,
    ) -> Result<usize, Fault> {
        if let Some(grid) = self.as_one_loop(row, piece) {
            return self.add_counted(row, &grid, tests, rest, ends);
        }
        let (terms, count, is_last) = (self.terms, self.count_of(piece), ends && rest.is_empty());
        let fault = |reason: &str| piece.about.stack.message_site(None).fault(reason);
        if let (Form::Text(_, encoding), Ty::Char) = (&piece.form, &piece.about.ty) {
            self.push(row, Shape::Text(*encoding, Extent::Char), &piece.about);
            return Ok(0);
        }
        let mut extent = self.prefix_for(row, count, tests, Some(piece));
        let mut shape = match &piece.form {
            &Form::Text(text, mut encoding) => {
                // A prefix that counts characters is right for UTF-8 only while they are ASCII.
                if let (None, Encoding::Utf8, Node::ByteCount(_)) =
                    (&extent, encoding, &*terms.node(count))
                {
                    extent = self.prefix_for(row, terms.of(Node::Length(text)), &[], Some(piece));
                    encoding =
                        extent.as_ref().map_or(encoding, |_| Encoding::Narrow(Narrow::Ascii));
                }
                Shape::Text(encoding, Extent::Rest)
            }
            Form::Repeat { index, count: all, items } => {
                let items = match &items[..] {
                    [Piece { form: Form::Choice(_, then, other), .. }] if *all != count => {
                        [&then[..], other].concat()
                    }
                    _ => items.clone(),
                };
                Shape::List(Extent::Rest, self.parts(&items, false)?, Some(*index))
            }
            Form::Window(inner) if extent.is_none() && is_last => {
                return self.add_all(row, &self.hoisted(inner), true).map(|()| 0);
            }
            Form::Window(inner) => Shape::Sized(Extent::Rest, self.parts(inner, true)?),
            _ => self.bytes(piece),
        };
        let known = terms
            .evaluate(count, &|term, _| self.run.known.get(&term).copied())
            .and_then(|known| usize::try_from(known).ok());
        let (nul, room) = (self.ends_with_nul(piece, rest), self.room_of(piece, rest));
        let by_size = || {
            self.prefix_for(row, piece.size, tests, None)
                .filter(|_| matches!(shape, Shape::List(..)))
        };

        let skips_a_nul = self.is_reader
            && matches!(
                (&piece.form, rest),
                (Form::Text(..), [Piece { form: Form::Gap, size: Term::ONE, .. }, ..])
            );
        // Both sides know how many there are, as with one item for each player.
        let is_for_each_object =
            matches!((&piece.form, &*terms.node(count)), (Form::Repeat { .. }, Node::Length(_)))
                && !terms.sources(count).input;
        let mut extent = match (extent, known) {
            (Some(Extent::Earlier(id, counted)), _)
                if (nul || skips_a_nul) && counted.prefix.is_nullable =>
            {
                Extent::Earlier(
                    id,
                    Counted {
                        prefix: Prefix::plain(counted.prefix.int),
                        counts_nul: true,
                        ..counted
                    },
                )
            }
            (Some(extent), _) => extent,
            (None, _) if room.is_some() => room.map_or(Extent::Unsent, Extent::Fixed),
            (None, Some(known)) => Extent::Fixed(known),
            _ if self.expr(row, count).is_some() && !matches!(shape, Shape::Sized(..)) => {
                self.expr(row, count).map_or(Extent::Unsent, Extent::From)
            }
            _ if by_size().is_some() => {
                let (size, mut inner) = (by_size().unwrap_or(Extent::Unsent), Row::default());
                self.push(&mut inner, shape, &piece.about);
                shape = Shape::Sized(Extent::Rest, inner.parts);
                size
            }
            _ if nul => Extent::Nul,
            _ if rest.first().is_some_and(|next| self.add_marked(row, &shape, piece, next)) => {
                return Ok(1);
            }
            _ if self.is_reader
                && is_last
                && (self.takes_the_rest(piece, count) || is_for_each_object) =>
            {
                Extent::Rest
            }
            _ if self.is_reader => {
                return Err(fault("the count or length of this is not in the message"));
            }
            _ if is_last => Extent::Rest,
            _ => Extent::Unsent,
        };
        if let Extent::Earlier(_, counted) = &mut extent {
            let owner = if let Form::Text(text, _) = piece.form { text } else { count };
            counted.max = self.run.limits.get(&owner).copied();
        }
        let taken = usize::from(
            matches!(extent, Extent::Nul | Extent::Earlier(_, Counted { counts_nul: true, .. }))
                || room.map(Extent::Fixed).as_ref() == Some(&extent),
        );
        // Wire fills a fixed string up with zeros.
        if matches!((&piece.form, &extent), (Form::Text(text, _), Extent::Fixed(_)) if self.run.has_spaces.get(text) == Some(&true))
        {
            shape = self.bytes(piece);
        }
        self.push(row, shape, &piece.about);
        row.parts
            .last_mut()
            .and_then(Part::extent)
            .into_iter()
            .for_each(|own| *own = extent.clone());
        Ok(taken)
    }

    fn bytes(&mut self, piece: &Piece) -> Shape {
        let (mut item, mut about) = (Row::default(), piece.beside(Form::Gap, Term::ONE).about);
        about.ty = Ty::BYTE;
        self.push(
            &mut item,
            Shape::Number(Term::ZERO, Int::fixed(IntType::U8, Endian::Little)),
            &about,
        );
        Shape::List(Extent::Rest, item.parts, None)
    }

    /// Whether `piece` is a string, and a zero comes after it.
    pub(super) fn ends_with_nul(&self, piece: &Piece, rest: &[Piece]) -> bool {
        let (Form::Text(_, encoding), [next, ..]) = (&piece.form, rest) else { return false };
        (if self.is_reader { next.number().is_some() } else { next.about.path.is_none() })
            && next.size == self.terms.size(encoding.unit_size())
            && is_zeros(next)
    }

    /// The size that a string has with the zeros after it, if that is always the same.
    fn room_of(&self, piece: &Piece, rest: &[Piece]) -> Option<usize> {
        let zeros =
            rest.first().filter(|next| is_zeros(next) && !self.terms.is_constant(next.size))?;
        let room = self.terms.as_int(self.terms.add(piece.size, zeros.size))?;
        usize::try_from(room).ok().filter(|_| matches!(piece.form, Form::Text(..)))
    }

    /// The cells of a grid are one list, since a row cannot take its count from outside of its list.
    fn as_one_loop(&self, row: &Row, piece: &Piece) -> Option<Piece> {
        let Form::Repeat { count: rows, items, .. } = &piece.form else { return None };
        let [Piece { form: Form::Repeat { index, count, items }, .. }] = &items[..] else {
            return None;
        };
        self.expr(row, *count).filter(|_| self.terms.as_int(*count).is_none())?;
        let form = Form::Repeat {
            index: *index,
            count: self.terms.times(*rows, *count),
            items: items.clone(),
        };
        Some(Piece { form, ..piece.clone() })
    }

    /// Whether a reader takes the size from that of its input or frame, and not from something in the game.
    fn takes_the_rest(&self, piece: &Piece, count: Term) -> bool {
        let size = match (&*self.terms.node(count), &piece.form) {
            (&Node::Operation("/", bytes, each), Form::Repeat { items, .. })
                if self.terms.size_of(items) == each =>
            {
                bytes
            }
            _ => piece.size,
        };
        self.terms.sum(size).iter().any(|(product, &factor)| {
            factor == 1 && matches!(product[..], [only] if self.run.input_sizes.contains(&only))
        })
    }

    /// A number that only the next part needs becomes its prefix.
    pub(super) fn fold_prefixes(&self, parts: Vec<Part>) -> Result<Vec<Part>, Fault> {
        let needed: Vec<usize> = parts.iter().flat_map(Part::needs).collect();
        let mut folded: Vec<Part> = Vec::new();
        for mut part in parts {
            let (is_sized, is_text) =
                (matches!(part.shape, Shape::Sized(..)), matches!(part.shape, Shape::Text(..)));
            let (conditions, fault) = (
                part.conditions.clone(),
                part.fault(
                    "the number that holds this size is used in a way that Wire cannot state",
                ),
            );
            if let Some(extent) = part.extent()
                && let Extent::Earlier(id, mut counted) = *extent
            {
                let is_own = folded
                    .last()
                    .is_some_and(|last| last.id == id && last.conditions == conditions)
                    && needed.iter().filter(|&&each| each == id).count() == 1;
                counted.prefix.is_empty_null &= is_text;
                *extent = match is_own && counted.prefix.int.suits_a_prefix() {
                    true => Extent::Prefix(counted),
                    false if is_sized || counted.counts_nul || counted.prefix.is_empty_null => {
                        return Err(fault);
                    }
                    false => {
                        let count = plus(Expr::Part(id), -i128::from(counted.prefix.is_nullable));
                        Extent::From(if counted.counts_units {
                            count.joined(Operator::Multiply, Expr::Number(2))
                        } else {
                            count
                        })
                    }
                };
                if matches!(extent, Extent::Prefix(_)) {
                    part.may_be_missing &= folded.pop().is_some_and(|prefix| prefix.may_be_missing);
                } else if counted.has_minus_one {
                    part.conditions
                        .push(Expr::Part(id).joined(Operator::NotEqual, Expr::Number(-1)));
                }
            }
            folded.push(part);
        }
        let is_stray = |part: &&Part| matches!(part.shape, Shape::Number(value, _) if !needed.contains(&part.id) && self.terms.contains(value, false, |_, node| matches!(node, Node::ByteCount(_) | Node::VarSize(_))));
        match folded.iter().find(is_stray) {
            Some(stray) => {
                Err(stray.fault("this number is a size, but not that of the bytes after it"))
            }
            None => Ok(folded),
        }
    }
}
