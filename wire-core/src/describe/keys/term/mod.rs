//! The expression of `when` or `from`, as a schema keeps it.

mod check;
mod lower;
mod saved;
mod spell;

use super::Field;
use super::site::Types;
use crate::describe::{Definition, FieldAt, Operator, Type};

/// An expression over earlier fields.
#[derive(Clone, Debug, PartialEq)]
pub struct Term(Node);

#[derive(Clone, Debug, PartialEq)]
enum Node {
    Field(Path),
    Number(i128),
    Not(Box<Self>),
    Binary(Box<Self>, Operator, Box<Self>),
}

/// `f` or `f.g`.
#[derive(Clone, Debug, PartialEq)]
struct Path {
    names: Vec<String>,
    /// The position and the type of each, as far as they were found. A schema fills this in.
    found: Vec<(usize, Type)>,
}

impl Path {
    fn new(names: Vec<String>) -> Self {
        Self { names, found: Vec::new() }
    }

    fn fields(&self) -> impl Iterator<Item = FieldAt<'_>> {
        let all = self.names.iter().zip(&self.found);
        all.map(|(name, (at, ty))| FieldAt { at: *at, name, ty, role: None })
    }

    fn is_optional(&self) -> bool {
        self.fields().any(FieldAt::is_optional)
    }

    fn resolve<'a>(&mut self, mut fields: &'a [Field], types: &'a Types) {
        self.found.clear();
        for name in &self.names {
            let Some(at) = fields.iter().position(|field| field.name == *name) else { return };
            self.found.push((at, fields[at].ty.clone()));
            fields = match fields[at].at(at).held().as_named().map(|name| &types[name]) {
                Some(Definition::Struct(of)) => &of.fields,
                Some(Definition::Enum(_)) | None => &[],
            };
        }
    }
}

impl Node {
    fn binary(left: Self, operator: Operator, right: Self) -> Self {
        Self::Binary(left.into(), operator, right.into())
    }

    /// Itself, and all inside it.
    fn parts(&self) -> Vec<&Self> {
        let inner = match self {
            Self::Field(_) | Self::Number(_) => Vec::new(),
            Self::Not(inner) => inner.parts(),
            Self::Binary(left, _, right) => [left.parts(), right.parts()].concat(),
        };
        [vec![self], inner].concat()
    }

    fn paths(&self) -> impl Iterator<Item = &Path> {
        self.parts()
            .into_iter()
            .filter_map(|part| if let Self::Field(path) = part { Some(path) } else { None })
    }

    fn is_test(&self) -> bool {
        matches!(self, Self::Not(_))
            || matches!(self, Self::Binary(_, operator, _) if operator.gives_bool())
    }

    /// The field whose type it has, if it is that field or a mask of it with a constant.
    fn exact_field(&self) -> Option<&Path> {
        if let Self::Field(path) = self {
            return Some(path);
        }
        self.exact_operand().filter(|_| !self.is_test())
    }

    /// The field that it compares or masks with a constant, which is exact for all its values.
    fn exact_operand(&self) -> Option<&Path> {
        let Self::Binary(left, operator, right) = self else { return None };
        match (&**left, &**right) {
            (Self::Number(_), other) | (other, Self::Number(_)) if operator.is_exact() => {
                other.exact_field()
            }
            _ => None,
        }
    }

    /// The parts of `f == 3` or `f & 1`, which is all that version 2 of a schema has.
    fn as_simple(&self) -> Option<(&str, Operator, i128)> {
        let Self::Binary(left, operator, right) = self else { return None };
        let (Self::Field(path), Self::Number(value)) = (&**left, &**right) else { return None };
        (path.names.len() == 1 && operator.is_exact())
            .then(|| (&path.names[0][..], *operator, *value))
    }

    /// Spells `f` as `f != 0`.
    fn into_condition(self) -> Self {
        match self {
            Self::Field(_) => Self::binary(self, Operator::NotEqual, Self::Number(0)),
            Self::Not(inner) => Self::Not(inner.into_condition().into()),
            Self::Binary(left, operator, right) if operator.is_logical() => {
                Self::binary(left.into_condition(), operator, right.into_condition())
            }
            Self::Number(_) | Self::Binary(..) => self,
        }
    }

    /// What a condition shares with its opposite, and which of the two it is.
    fn side(&self) -> (Self, bool) {
        if let Self::Not(inner) = self {
            let (shared, side) = inner.side();
            return (shared, !side);
        }
        let opposite = |left: &Self, operator, right: &Self| {
            (Self::binary(left.clone(), operator, right.clone()), false)
        };
        match (self, self.is_test()) {
            (Self::Binary(left, Operator::NotEqual, right), _) => {
                opposite(left, Operator::Equal, right)
            }
            (Self::Binary(left, Operator::AtLeast, right), _) => {
                opposite(left, Operator::Less, right)
            }
            (Self::Binary(left, Operator::Greater, right), _) => {
                opposite(left, Operator::AtMost, right)
            }
            (_, true) => (self.clone(), true),
            (_, false) => opposite(self, Operator::Equal, &Self::Number(0)),
        }
    }

    fn resolve(&mut self, earlier: &[Field], types: &Types) {
        match self {
            Self::Field(path) => path.resolve(earlier, types),
            Self::Number(_) => {}
            Self::Not(inner) => {
                inner.resolve(earlier, types);
                // `!f` is saved as `f == 0`. Those differ only for an absent option.
                if let Self::Binary(field, Operator::NotEqual, zero) = &**inner
                    && matches!((&**field, &**zero), (Self::Field(path), Self::Number(0)) if !path.is_optional())
                {
                    *self = Self::Binary(field.clone(), Operator::Equal, zero.clone());
                }
            }
            Self::Binary(left, _, right) => {
                left.resolve(earlier, types);
                right.resolve(earlier, types);
            }
        }
    }
}

impl Term {
    /// An earlier field, and then those inside it.
    pub fn field(names: &[&str]) -> Self {
        Self(Node::Field(Path::new(names.iter().map(|&name| name.into()).collect())))
    }

    /// A constant.
    pub fn number(number: i128) -> Self {
        Self(Node::Number(number))
    }

    /// `!self`
    pub fn negated(self) -> Self {
        Self(Node::Not(self.0.into()))
    }

    /// `self`, the `operator`, and `right`.
    pub fn joined(self, operator: Operator, right: Self) -> Self {
        Self(Node::binary(self.0, operator, right.0))
    }

    pub(super) fn into_condition(self) -> Self {
        Self(self.0.into_condition())
    }

    /// `Some(true)` if two conditions are the same, and `Some(false)` if just one of them is always true.
    pub(super) fn agrees_with(&self, other: &Self) -> Option<bool> {
        let ((shared, side), (others, other_side)) = (self.0.side(), other.0.side());
        // An absent option makes both `f == 1` and `f != 1` false.
        let is_related =
            shared == others && (side == other_side || !shared.paths().any(Path::is_optional));
        is_related.then_some(side == other_side)
    }
}

/// Looks up the fields that all expressions name. Every type must be defined.
pub(crate) fn resolve_terms(definitions: &mut Types) {
    let has_terms =
        |field: &Field| field.when.is_some() || field.from.is_some() || field.tag_from.is_some();
    if !definitions.values().flat_map(Definition::all_fields).any(has_terms) {
        return;
    }
    let types = definitions.clone();
    for (definition, original) in definitions.values_mut().zip(types.values()) {
        let lists = original.field_lists().into_iter();
        let before_each = lists.flat_map(|(_, fields)| (0..fields.len()).map(|at| &fields[..at]));
        for (Field { when, from, tag_from, .. }, earlier) in
            definition.all_fields_mut().zip(before_each)
        {
            let terms = [
                when.as_mut().map(|key| &mut key.0),
                from.as_mut().map(|key| &mut key.0),
                tag_from.as_mut().map(|key| &mut key.0),
            ];
            terms.into_iter().flatten().for_each(|term| term.0.resolve(earlier, &types));
        }
    }
}
