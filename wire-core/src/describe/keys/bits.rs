//! `bits = N`: the field shares an integer with its neighbours. Its type says only which values it has.

use super::Field;
use super::key::{Key, RustNames, first_fault};
use super::site::{Discrete, Lowering, Site, Types};
use crate::derive_support::bits::{Presence, lay_out};
use crate::describe::{Action, BitGroup, BitPlace, Int, IntType, Scalar, Step, Type};
use crate::dialect::{Context, Endian};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Bits {
    pub(crate) width: usize,
    big_endian: bool,
}

impl Bits {
    pub(crate) fn order(self) -> Endian {
        if self.big_endian { Endian::Big } else { Endian::Little }
    }
}

impl Field {
    /// `bits`. The type gets its plainest form, so that equal bytes have equal descriptions.
    pub fn with_bits<C: Context>(mut self, place: BitPlace) -> Self {
        if let Type::Scalar(Scalar::Int(int)) = &mut self.ty {
            *int = Int::fixed(int.ty, Endian::Little);
        } else if let Type::Scalar(Scalar::Bool(flag)) = &mut self.ty {
            *flag = Int::fixed(IntType::U8, Endian::Little);
        }
        let big_endian = C::ACTIVE.endian == Endian::Big;
        Self { bits: Some(Bits { width: place.width, big_endian }), ..self }
    }

    /// No type has three bytes, so this is a `u32` with `bits`.
    pub(crate) fn in_three_bytes(name: &str, endian: Endian) -> Self {
        let bits = Some(Bits { width: 24, big_endian: endian == Endian::Big });
        Self {
            bits,
            ..Self::new(name, Type::int(Int::fixed(IntType::unsigned(4), Endian::Little)))
        }
    }

    /// The place of each field that has `bits`.
    pub(super) fn bit_places(fields: &[Self]) -> Vec<Option<BitPlace>> {
        let mut places = Vec::new();
        for run in fields.chunk_by(|field, next| field.bits.is_some() && next.bits.is_some()) {
            let widths: Vec<usize> =
                run.iter().filter_map(|field| Some(field.bits?.width)).collect();
            let presence: Vec<Presence> =
                (0..widths.len()).map(|at| presence(&run[at], run[..at].last())).collect();
            let mut laid = vec![BitPlace::whole(0, 0, 0); widths.len()];
            lay_out(&widths, &presence, &mut laid);
            places.extend((0..run.len()).map(|at| laid.get(at).copied()));
        }
        places
    }
}

fn presence(field: &Field, previous: Option<&Field>) -> Presence {
    let Some(own) = &field.when else { return Presence::Always };
    match previous.and_then(|previous| own.0.agrees_with(&previous.when.as_ref()?.0)) {
        Some(true) => Presence::Same,
        Some(false) => Presence::Opposite,
        None => Presence::New,
    }
}

impl Key for Bits {
    fn fault(&self, site: Site<'_, '_>, types: &Types) -> Option<&'static str> {
        let most = match Discrete::of(site.without_keys().value_type(), types) {
            None => {
                return Some(
                    "has `bits`, so it must be a bool, an integer or an enum without fields",
                );
            }
            Some(Discrete::Int(ty)) => 8 * ty.size,
            Some(Discrete::Bool) => 32,
            Some(Discrete::Enum(of)) => {
                let highest = (1 << self.width.min(32)) - 1;
                if of.variants.iter().any(|variant| !(0..=highest).contains(&variant.id)) {
                    return Some("has too few `bits` for the tags of its enum");
                }
                // C# and C++ keep an unknown tag in the type of the enum's tag.
                let kept =
                    of.other.as_ref().map_or(0, |other| highest.min(other.holds.max().into()));
                if kept > of.envelope.id().ty.max().into() {
                    return Some(
                        "has more `bits` than the tag of its enum: give that a wider `tag`",
                    );
                }
                32
            }
        };
        let shared = |at: usize| {
            let field = &site.list.fields[at];
            (field.bits.map(Self::order), field.default.is_some())
        };
        let place = site.bit_place()?;
        first_fault([
            (!(1..=most).contains(&self.width), "has no `bits`, or more than its type can have"),
            (
                place.is_uneven(),
                "ends `bits` that may not fill whole bytes, depending on their `when`",
            ),
            (
                place.is_piece() && site.field().default.is_some(),
                "is among `bits` that have `when`, so it can have no `default`",
            ),
            (place.leaves_a_gap(), "ends `bits` that do not fill whole bytes"),
            (
                place.overflows(),
                "has `bits` that take more than 8 bytes before they fill a whole byte",
            ),
            (
                place.is_joined() && shared(site.at - 1) != shared(site.at),
                "shares a byte with a field that differs in its byte order or in `default`",
            ),
        ])
    }

    fn lower<'a>(&'a self, at: Lowering<'a, '_>, steps: &mut Vec<Step<'a>>) {
        let Some(place) = at.site.bit_place().filter(|place| place.is_first() || place.is_piece())
        else {
            return;
        };
        let fields =
            at.group.iter().filter_map(|site| Some((site.without_keys(), site.bit_place()?)));
        let group = BitGroup {
            endian: self.order(),
            size: place.group_size(),
            is_joined: !place.is_first(),
            is_open: place.is_piece() && !place.is_last(),
            fields: fields.collect(),
        };
        steps[0] = at.step(Action::Bits(group));
    }

    fn layout(&self) -> Option<String> {
        Some(format!(
            "{} bits, {} first",
            self.width,
            if self.big_endian { "highest" } else { "lowest" }
        ))
    }

    fn spell(&self, _: &Field, _: &dyn RustNames) -> Option<String> {
        Some(format!("bits = {}", self.width))
    }

    fn endian(&self) -> Option<Endian> {
        Some(self.order())
    }
}
