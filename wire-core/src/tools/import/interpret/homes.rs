//! Where a value that was read ends up. That gives its field a name, and tells a bool or enum from an integer.
//!
//! A value passes through helpers' variables on its way, so the place in the outermost method counts.

use super::value::{PathEnd, Value};
use super::{DEEPEST_CALL, Form, Machine, Node, Path, Piece, Step, Term};
use crate::tools::import::names::{Member, Ty};
use crate::tools::import::syntax::Method;
use std::collections::{HashMap, HashSet};

const DEEPEST_HOLDER: usize = 12;

#[derive(Default)]
pub(super) struct Homes {
    all: HashMap<Term, Vec<Home>>,
    /// A term that stands for this one after two branches.
    aliases: HashMap<Term, Term>,
    /// The integers whose bits were taken as a float, or whose bytes were swapped.
    pub(super) floats: HashSet<Term>,
    pub(super) swapped: HashSet<Term>,
    /// For each byte, the largest integer that it was shifted into.
    pub(super) joined: HashMap<Term, Term>,
}

#[derive(Clone)]
pub(super) struct Home {
    holder: Option<Value>,
    /// None for a cast or a result, which gives only a type.
    step: Option<Step>,
    pub(super) value: Value,
    /// The lower, the better.
    rank: usize,
}

impl Homes {
    pub(super) fn alias(&mut self, terms: [Term; 2], either: Term) {
        self.aliases.extend(terms.map(|term| (term, either)));
    }

    /// Each home of `term` with its path, the best first.
    pub(super) fn of(&self, term: Term, depth: usize) -> Vec<(usize, Option<Path>, &Home)> {
        let aliases = std::iter::successors(Some(term), |term| self.aliases.get(term).copied())
            .take(DEEPEST_HOLDER);
        let placed =
            aliases.flat_map(|term| self.all.get(&term).into_iter().flatten()).map(|home| {
                let outer = home
                    .holder
                    .as_ref()
                    .and_then(Value::identity)
                    .filter(|_| depth < DEEPEST_HOLDER)
                    .and_then(|holder| self.best(holder, depth + 1));
                let own = home.holder.as_ref().map(|holder| {
                    holder.path.clone().or_else(|| PathEnd::named(None, "", &holder.ty))
                });
                let is_own_object = own
                    .iter()
                    .flatten()
                    .any(|path| path.steps()[0].0 == Step::Name(super::THIS.into()));
                let (rank, start) = outer
                    .filter(|_| !is_own_object)
                    .map_or((home.rank, own.flatten()), |(rank, path)| {
                        (rank.min(home.rank), Some(path))
                    });
                (
                    rank,
                    home.step
                        .clone()
                        .map(|step| PathEnd::new(start.as_ref(), step, &home.value.ty)),
                    home,
                )
            });
        let mut placed: Vec<_> = placed.collect();
        placed.sort_by_key(|each| each.0);
        placed
    }

    fn best(&self, term: Term, depth: usize) -> Option<(usize, Path)> {
        // The last few homes of an object are enough, and keep this search short.
        self.of(term, depth + 2).into_iter().find_map(|(rank, path, _)| Some((rank, path?)))
    }
}

impl Machine<'_> {
    /// The read that `term` is, but for a conversion.
    fn principal(&self, term: Term) -> Option<Term> {
        match &*self.terms.node(term) {
            Node::Made(_) => Some(term),
            _ if !self.terms.sources(term).input => None,
            &(Node::Scaled(inner, _) | Node::Bits(inner) | Node::Swapped(inner)) => {
                self.principal(inner)
            }
            &Node::IsZero(inner) => {
                let (read, constant) = self.terms.split(inner);
                (-1..=0).contains(&constant).then(|| self.principal(read))?
            }
            &Node::IsPositive(inner) => self.principal(inner),
            Node::Sum(sum) if !self.homes.joined.values().any(|&joined| joined == term) => {
                let atoms = || sum.keys().flatten().copied();
                let mut numbers: Vec<Term> =
                    atoms().filter(|&atom| !self.terms.node(atom).is_test()).collect();
                numbers.dedup();
                match (&numbers[..], self.terms.as_test(term)) {
                    (_, Some((test, _))) => self.principal(test),
                    (&[number], _)
                        if sum.iter().all(|(product, factor)| {
                            !product.contains(&number) || factor.abs() == 1
                        }) && self.terms.split(term).1 <= 0 =>
                    {
                        self.principal(number)
                    }
                    _ => None,
                }
            }
            Node::Operation(..) | Node::And(..) => None,
            _ => Some(term),
        }
    }

    fn add_home(&mut self, value: &Value, holder: Option<&Value>, step: Option<Step>, rank: usize) {
        if self.input.source.is_none()
            && value.identity().is_none_or(|term| self.terms.made_as(term).is_none())
        {
            return;
        }
        let blob = value
            .view()
            .and_then(|view| self.origin(view))
            .map(|(source, from)| self.terms.of(Node::Item(source, from)));
        if let Some(key) = blob.or_else(|| self.principal(value.identity()?)) {
            let homes = self.homes.all.entry(key).or_default();
            let home = Home { holder: holder.cloned(), step, value: value.clone(), rank };
            if homes.len() < 4
                || homes.iter().all(|other| other.rank > rank)
                || holder.is_some() && homes.len() < 8
            {
                homes.push(home);
            }
        }
    }

    pub(super) fn note_home(&mut self, value: &Value, holder: Option<&Value>, step: Step) {
        let is_copy = value.view().is_some_and(|view| !self.buffers[&view.buffer].is_unknown)
            && self.input.source.is_some();
        if !self.stack().is_plumbing && (holder.is_some() || is_copy) {
            self.note_blob(value);
        }
        // An item has the name of its list, and not that of the variable that it passed through.
        let is_item = matches!(step, Step::Item(_));
        self.add_home(value, holder, Some(step), 4 * self.frames.len() - usize::from(is_item));
    }

    pub(super) fn note_entry_homes(&mut self, map: &Value, step: Step, key: &Value, value: &Value) {
        let entry = Value::of(self.make(&Ty::Unknown), map.ty.item().unwrap_or_default());
        self.add_home(&entry, Some(map), Some(step), 4 * self.frames.len());
        // The variables that they passed through would hide that they form an entry.
        for (part, name) in [(key, "Key"), (value, "Value")] {
            self.add_home(
                part,
                Some(&entry),
                Some(Step::Name(name.into())),
                4 * self.frames.len() - 1,
            );
        }
    }

    /// A number by which the game finds an object needs no better name.
    pub(super) fn note_key(&mut self, key: &Value) {
        if !self.stack().is_plumbing {
            self.add_home(key, None, Some(Step::Name("id".into())), 4 * DEEPEST_CALL);
        }
    }

    pub(super) fn note_cast(&mut self, value: &Value) {
        self.add_home(value, None, None, 4 * self.frames.len() + 1);
    }

    /// The frame of the method that gets it is under way.
    pub(super) fn note_argument(&mut self, value: &Value, name: Step) {
        if value.identity().is_some_and(|term| {
            self.terms.sources(term).input || self.terms.made_as(term).is_some()
        }) && !self.stack().is_plumbing
        {
            self.add_home(value, None, Some(name), 4 * self.frames.len() - 2);
        }
    }

    pub(super) fn note_result(&mut self, value: &Value, method: &Member<Method>) {
        let is_message = self.frames.is_empty() && value.ty.class() == Some(&method.scope.class);
        self.add_home(
            value,
            None,
            is_message.then(|| Step::Name(super::THIS.into())),
            4 * self.frames.len() + 3,
        );
    }

    /// Bytes of the input that the program keeps as they are.
    pub(super) fn note_blob(&mut self, value: &Value) {
        let Some((view, (source, from))) =
            value.view().and_then(|view| Some((view, self.origin(view)?)))
        else {
            return;
        };
        if self.input.source.is_none_or(|input| input == source)
            && (from != Term::ZERO || self.input.source.is_some())
        {
            self.input.source = Some(source);
            self.log_input(
                from,
                self.piece(Form::Copy { source, from, is_reversed: false }, self.len(view)),
            );
        }
    }

    /// Notes `b0 | b1 << 8` and its like.
    pub(super) fn note_bytes_joined(&mut self, term: Term) {
        let Node::Sum(sum) = &*self.terms.node(term) else { return };
        let is_byte = |product: &Vec<Term>| matches!(product[..], [byte] if matches!(*self.terms.node(byte), Node::Read { .. }));
        let has_each_place = (0..sum.len())
            .all(|place| sum.values().any(|&factor| factor == 1 << (8 * place.min(8))));
        if [2, 4, 8].contains(&sum.len()) && has_each_place && sum.keys().all(is_byte) {
            for &byte in sum.keys().flatten() {
                let joined = self.homes.joined.entry(byte).or_insert(term);
                *joined = std::cmp::max_by_key(*joined, term, |&each| self.terms.sum(each).len());
            }
        }
    }

    /// Gives a piece that was read its path and its meaning.
    pub(super) fn settle(&self, piece: &mut Piece) {
        let terms = self.terms;
        let key = match piece.form {
            Form::Number(term, _) | Form::Text(term, _) | Form::Guid(term) => self.principal(term),
            Form::Copy { source, from, .. } => Some(terms.of(Node::Item(source, from))),
            _ => None,
        };
        let Some(key) = key else { return };
        let homes = self.homes.of(key, 0);
        piece.about.path = homes.iter().find_map(|home| home.1.clone());
        let Form::Number(_, int) = &mut piece.form else { return };
        if self.homes.swapped.contains(&key) {
            *int = super::buffers::swapped(*int);
        }
        let size = int.ty.size;
        // The first variable may be a plain integer, and a cast of it the enum.
        let as_enum = homes.iter().find(|home| home.2.value.ty.as_enum().is_some());
        let is_kept_as_a_number =
            homes.iter().any(|home| home.2.holder.is_some() && home.2.value.ty.integer().is_some());
        let scale = homes.iter().find_map(|home| match *terms.node(home.2.value.term()?) {
            Node::Scaled(_, factor)
                if matches!(home.2.value.ty, Ty::Float(_)) && !is_kept_as_a_number =>
            {
                // A small integer that the game multiplies, such as a direction, is no scaled float.
                Some((1.0 / terms.as_real(factor)?, &home.2.value.ty))
                    .filter(|scale| scale.0 >= 2.0)
            }
            _ => None,
        });
        if let Some(signed) = homes.iter().find_map(|home| {
            home.2.value.ty.integer().filter(|own| own.size == size && int.fixed_size().is_some())
        }) {
            int.ty = signed;
        }
        match (&piece.about.ty, homes.first().map(|home| &home.2.value.ty), scale) {
            (Ty::Float(_) | Ty::Bool, ..) => {}
            _ if self.homes.floats.contains(&key) => piece.about.ty = Ty::Float(size),
            (.., Some((factor, ty))) => {
                (piece.about.scale, piece.about.ty) = (Some(factor), ty.clone())
            }
            (_, Some(Ty::Bool), _) if !is_kept_as_a_number => piece.about.ty = Ty::Bool,
            _ if !is_kept_as_a_number && homes.iter().any(|home| home.2.value.ty == Ty::Char) => {
                piece.about.ty = Ty::Char
            }
            _ => piece.about.ty = as_enum.map_or(Ty::Int(int.ty), |home| home.2.value.ty.clone()),
        }
    }
}
