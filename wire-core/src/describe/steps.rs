//! The steps that a list of fields comes to.
//!
//! Only this file works out what a field key means. The tools print or run [`Step`]s.

use super::{BitPlace, Condition, Field, Mark, Scalar, Size, SizePrefix, Type};
use crate::dialect::Endian;
use alloc::collections::BTreeMap;
use alloc::vec;
use alloc::vec::Vec;

/// A field, and its place in the list.
#[derive(Clone, Copy)]
pub(crate) struct FieldAt<'a> {
    pub(crate) at: usize,
    pub(crate) field: &'a Field,
}

/// One thing for a reader or writer to do.
pub(crate) enum Step<'a> {
    /// The field's [value](Field::value_type).
    Value(FieldAt<'a>),
    Bits(BitGroup<'a>),
    Magic(FieldAt<'a>),
    Pad(FieldAt<'a>, usize),
    /// The next value has the count or length that `source` holds.
    Length {
        of: FieldAt<'a>,
        source: FieldAt<'a>,
    },
    /// The size in bytes of what the steps take, and then those. They must take it all, unless the
    /// field is `extensible`.
    Sized(FieldAt<'a>, SizePrefix, Vec<Step<'a>>),
    /// The steps, if the condition holds. The field has a value just then.
    When {
        of: FieldAt<'a>,
        source: FieldAt<'a>,
        condition: &'a Condition,
        steps: Vec<Step<'a>>,
    },
    /// The steps, unless the input has ended. Then these fields get their [values](Field::missing).
    /// A writer checks [`Field::must_take_bytes`].
    Trailing(Vec<FieldAt<'a>>, Vec<Step<'a>>),
    /// The value before this takes the rest of the input, so a writer must let no bytes follow.
    OpenEnd(FieldAt<'a>),
}

/// Fields that travel as one integer.
pub(crate) struct BitGroup<'a> {
    pub(crate) endian: Endian,
    pub(crate) size: usize,
    pub(crate) fields: Vec<(FieldAt<'a>, BitPlace)>,
}

impl FieldAt<'_> {
    /// Whether the highest of its `bits` is a sign.
    pub(crate) fn is_signed(self) -> bool {
        matches!(self.field.ty, Type::Scalar(Scalar::Int(int)) if int.ty.is_signed)
    }
}

/// The place of each field that has `bits`.
pub(crate) fn bit_places(fields: &[Field]) -> Vec<Option<BitPlace>> {
    let mut places = Vec::new();
    for run in fields.chunk_by(|field, next| field.bits.is_some() && next.bits.is_some()) {
        let widths: Vec<usize> = run.iter().filter_map(|field| Some(field.bits?.width)).collect();
        // From the start of each group, or a long run would take quadratic time.
        let mut first = 0;
        for (at, field) in run.iter().enumerate() {
            let place = field.bits.map(|_| BitPlace::of(&widths[first..], at - first));
            first = if place.is_some_and(BitPlace::is_last) { at + 1 } else { first };
            places.push(place);
        }
    }
    places
}

/// The fields' keys must have been validated.
pub(crate) fn steps(fields: &[Field]) -> Vec<Step<'_>> {
    let all = fields.iter().enumerate().map(|(at, field)| FieldAt { at, field });
    let by_name: BTreeMap<&str, FieldAt<'_>> =
        all.clone().map(|each| (&each.field.name[..], each)).collect();
    let (mut steps, mut group) = (Vec::new(), Vec::new());
    for (last, place) in all.zip(bit_places(fields)) {
        let (members, value) = match (place, last.field.bits) {
            (Some(place), Some(bits)) => {
                group.push((last, place));
                if !place.is_last() {
                    continue;
                }
                let (fields, size) = (core::mem::take(&mut group), place.group_size());
                let members = fields.iter().map(|&(member, _)| member).collect();
                (members, vec![Step::Bits(BitGroup { endian: bits.endian(), size, fields })])
            }
            _ => (vec![last], of_value(last, &by_name)),
        };
        steps.extend(around(members, value, &by_name));
    }
    steps
}

fn of_value<'a>(of: FieldAt<'a>, by_name: &BTreeMap<&str, FieldAt<'a>>) -> Vec<Step<'a>> {
    let length = of.field.from.as_deref().map(|name| Step::Length { of, source: by_name[name] });
    let mut steps: Vec<Step<'a>> = length.into_iter().chain([Step::Value(of)]).collect();
    match of.field.size {
        Some(prefix) => steps = vec![Step::Sized(of, prefix, steps)],
        None => steps.extend(of.field.ty.outermost().takes_rest().then_some(Step::OpenEnd(of))),
    }
    steps
}

/// Puts the keys of one field, or of one group of bits, around its `value`.
fn around<'a>(
    members: Vec<FieldAt<'a>>,
    value: Vec<Step<'a>>,
    by_name: &BTreeMap<&str, FieldAt<'a>>,
) -> Vec<Step<'a>> {
    let (first, last) = (members[0], members[members.len() - 1]);
    let magic = (!first.field.magic.is_empty()).then_some(Step::Magic(first));
    let pad = last.field.pad.map(|size| Step::Pad(last, size));
    let mut steps: Vec<Step<'a>> = magic.into_iter().chain(value).chain(pad).collect();
    if let Some(condition) = &first.field.when {
        steps =
            vec![Step::When { of: first, source: by_name[&condition.field[..]], condition, steps }];
    }
    if first.field.default { vec![Step::Trailing(members, steps)] } else { steps }
}

/// Splits the steps of a header after the bytes of its length. Without one, all are in the first part.
pub(crate) fn split_after_length<'a, 'b>(
    steps: &'a [Step<'b>],
) -> (&'a [Step<'b>], &'a [Step<'b>]) {
    let is_length = |of: &FieldAt<'_>| matches!(of.field.mark, Some(Mark::Length(_)));
    let has_length = |step: &Step<'_>| {
        matches!(step, Step::Value(of) if is_length(of))
            || matches!(step, Step::Bits(group) if group.fields.iter().any(|(of, _)| is_length(of)))
    };
    steps.split_at(steps.iter().position(has_length).map_or(steps.len(), |at| at + 1))
}

impl Step<'_> {
    /// Of `steps` in a row. `named` gives the size of a named type.
    pub(crate) fn size(steps: &[Self], named: &dyn Fn(&str) -> Size) -> Size {
        let size = |step: &Self| match step {
            Self::Value(of) => of.field.value_type().size(named),
            Self::Bits(group) => Size::exactly(group.size),
            Self::Magic(of) => Size::exactly(of.field.magic.len()),
            Self::Pad(_, size) => Size::exactly(*size),
            Self::Length { .. } => Size::exactly(0),
            Self::Sized(_, prefix, inner) => {
                Size::at_least(Self::size(inner, named).min.saturating_add(prefix.int.size(0)))
            }
            Self::When { .. } | Self::Trailing(..) | Self::OpenEnd(_) => Size::at_least(0),
        };
        steps.iter().map(size).sum()
    }
}
