//! What a key can know of the fields around its own.

use super::Field;
use crate::describe::{
    Action, BitPlace, Definition, Enum, FieldAt, IntType, Scalar, Size, Step, Type,
};
use alloc::collections::BTreeMap;

/// The named types of a schema.
pub(crate) type Types = BTreeMap<String, Definition>;

/// The fields of a struct or variant.
pub(crate) struct FieldList<'a> {
    pub(super) fields: &'a [Field],
    pub(super) is_header: bool,
    /// The position of the first field that the output may have to end before.
    pub(super) first_end: Option<usize>,
    bit_places: Vec<Option<BitPlace>>,
}

/// One field in its list.
#[derive(Clone, Copy)]
pub(crate) struct Site<'a, 'l> {
    pub(super) list: &'l FieldList<'a>,
    pub(super) at: usize,
}

/// A field whose steps are being made.
#[derive(Clone, Copy)]
pub(crate) struct Lowering<'a, 'l> {
    pub(crate) site: Site<'a, 'l>,
    /// The fields that share these steps: itself, or its group of bits.
    pub(crate) group: &'l [Site<'a, 'l>],
    /// Gives the size of a named type.
    pub(crate) named: &'l dyn Fn(&str) -> Size,
}

/// A type that a key can take as a number.
pub(super) enum Discrete<'a> {
    Bool,
    Int(IntType),
    Enum(&'a Enum),
}

impl<'a> FieldList<'a> {
    pub(crate) fn new(fields: &'a [Field]) -> Self {
        let is_header = fields.iter().any(|field| field.role.is_some());
        Self {
            fields,
            is_header,
            first_end: fields.iter().position(Field::can_end_output),
            bit_places: Field::bit_places(fields),
        }
    }

    pub(crate) fn sites(&self) -> impl Iterator<Item = Site<'a, '_>> {
        (0..self.fields.len()).map(|at| Site { list: self, at })
    }
}

impl<'a> Site<'a, '_> {
    pub(crate) fn field(self) -> &'a Field {
        &self.list.fields[self.at]
    }

    /// Why its keys cannot be turned into steps.
    pub(crate) fn faults(self, types: &Types) -> impl Iterator<Item = &'static str> + use<> {
        self.field().faults(self, types)
    }

    pub(crate) fn without_keys(self) -> FieldAt<'a> {
        self.field().at(self.at)
    }

    pub(super) fn bit_place(self) -> Option<BitPlace> {
        self.list.bit_places[self.at]
    }

    pub(super) fn starts_inside_a_byte(self) -> bool {
        self.bit_place().is_some_and(|place| !place.is_first())
    }

    /// Whether the next field is in its group of bits.
    pub(crate) fn shares_its_steps(self) -> bool {
        self.bit_place().is_some_and(|place| !place.is_last() && !place.is_piece())
    }

    pub(super) fn ends_inside_a_byte(self) -> bool {
        self.bit_place().is_some_and(|place| !place.is_last())
    }
}

impl<'a> Lowering<'a, '_> {
    pub(crate) fn step(self, action: Action<'a>) -> Step<'a> {
        Step::new(self.site.without_keys(), action, self.named)
    }

    /// Puts all `steps` inside one.
    pub(super) fn wrap(
        self,
        steps: &mut Vec<Step<'a>>,
        outer: impl FnOnce(Vec<Step<'a>>) -> Action<'a>,
    ) {
        *steps = vec![self.step(outer(core::mem::take(steps)))];
    }
}

impl<'a> Discrete<'a> {
    pub(super) fn of(ty: &Type, types: &'a Types) -> Option<Self> {
        if let Type::Scalar(Scalar::Int(int)) = ty {
            return (int.ty.size <= 8).then_some(Self::Int(int.ty));
        }
        if let Type::Scalar(Scalar::Bool(_)) = ty {
            return Some(Self::Bool);
        }
        let of = types[ty.as_named()?].as_enum()?;
        (of.is_plain() && of.magic.is_empty()).then_some(Self::Enum(of))
    }
}
