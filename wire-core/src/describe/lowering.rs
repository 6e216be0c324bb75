//! Works out the steps that the keys of fields come to.

use super::{Action, BitGroup, BitPlace, Expr, Field, FieldAt, Filler, Missing, Size, Step};
use alloc::collections::BTreeMap;
use alloc::vec;
use alloc::vec::Vec;

/// Each of `fields`, without its keys.
pub(crate) fn fields_at(fields: &[Field]) -> impl Iterator<Item = FieldAt<'_>> {
    let all = fields.iter().enumerate();
    all.map(|(at, field)| FieldAt { at, name: &field.name, ty: &field.ty, role: field.mark })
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

/// The fields' keys must have been validated. `named` gives the size of a named type.
pub(crate) fn steps<'a>(fields: &'a [Field], named: &dyn Fn(&str) -> Size) -> Vec<Step<'a>> {
    let by_name = fields_at(fields).map(|of| (of.name, of)).collect();
    let lowering = Lowering { fields, by_name, named };
    let (mut steps, mut group) = (Vec::new(), Vec::new());
    for (last, place) in fields_at(fields).zip(bit_places(fields)) {
        let (members, value) = match (place, fields[last.at].bits) {
            (Some(place), Some(bits)) => {
                group.push((last, place));
                if !place.is_last() {
                    continue;
                }
                let (fields, size) = (core::mem::take(&mut group), place.group_size());
                let members: Vec<_> = fields.iter().map(|&(member, _)| member).collect();
                let bits = Action::Bits(BitGroup { endian: bits.endian(), size, fields });
                let step = lowering.step(members[0], bits);
                (members, vec![step])
            }
            _ => (vec![last], lowering.value(last)),
        };
        steps.extend(lowering.around(&members, value));
    }
    steps
}

struct Lowering<'a, 'n> {
    fields: &'a [Field],
    by_name: BTreeMap<&'a str, FieldAt<'a>>,
    named: &'n dyn Fn(&str) -> Size,
}

impl<'a> Lowering<'a, '_> {
    fn step(&self, of: FieldAt<'a>, action: Action<'a>) -> Step<'a> {
        Step::new(of, action, self.named)
    }

    fn value(&self, of: FieldAt<'a>) -> Vec<Step<'a>> {
        let field = &self.fields[of.at];
        let count = field.from.as_deref().map(|name| Expr::Field(self.by_name[name]));
        let mut steps = vec![self.step(of, Action::Value { count })];
        if let Some(prefix) = field.size {
            let skips_rest = field.extensible;
            return vec![self.step(of, Action::Window { prefix, skips_rest, steps })];
        }
        steps.extend(of.ty.outermost().takes_rest().then(|| self.step(of, Action::OpenEnd)));
        steps
    }

    /// Puts the keys of one field, or of one group of bits, around its `value`.
    fn around(&self, members: &[FieldAt<'a>], value: Vec<Step<'a>>) -> Vec<Step<'a>> {
        let (first, last) = (members[0], members[members.len() - 1]);
        let field = &self.fields[first.at];
        let magic = Filler::constant(&field.magic).map(|it| self.step(first, Action::Filler(it)));
        let pad = self.fields[last.at].pad;
        let pad = pad.map(|size| self.step(last, Action::Filler(Filler { size, checked: None })));
        let mut steps: Vec<Step<'a>> = magic.into_iter().chain(value).chain(pad).collect();
        if field.must_take_bytes() && Step::total(&steps).min == 0 {
            steps = vec![self.step(first, Action::NotEmpty(steps))];
        }
        if let Some(condition) = &field.when {
            let expr = condition.expr(self.by_name[&condition.field[..]]);
            steps = vec![self.step(first, Action::If(expr, steps))];
        }
        if field.default {
            let missing = members.iter().map(|&of| self.missing(of)).collect();
            steps = vec![self.step(first, Action::Trailing(missing, steps))];
        }
        steps
    }

    fn missing(&self, of: FieldAt<'a>) -> Missing<'a> {
        let Field { missing, default_bytes, .. } = &self.fields[of.at];
        Missing { of, value: missing, bytes: default_bytes.as_ref().map(|bytes| &bytes.0[..]) }
    }
}
