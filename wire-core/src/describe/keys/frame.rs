//! The keys of a header's fields: `frame_id`, `frame_length`, and the value that any other starts with.

use super::Field;
use super::key::{HarmlessChange, Key, RustNames, first_fault};
use super::site::{Discrete, Site, Types};
use crate::derive_support::header;
use crate::describe::words::Choice;
use crate::describe::{Covers, HeaderRole, Scalar, Type};
use serde::{Deserialize, Serialize};

/// The numbers, bools and tags of the field in a new header, unless they are all 0. A float is given
/// by its bits.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Initial(Vec<i128>);

impl Field {
    /// `frame_id`
    pub fn with_frame_id(self) -> Self {
        Self { role: Some(HeaderRole::Id), ..self }
    }

    /// For any other field of a header, with its `value` in the header's `Default`.
    pub fn with_initial(self, value: &impl header::Value) -> Self {
        let mut numbers = Vec::new();
        value.numbers(&mut |number| numbers.push(number));
        Self {
            initial: numbers.iter().any(|&number| number != 0).then_some(Initial(numbers)),
            ..self
        }
    }

    /// Whether it is all zeros in a new header, in every language. An enum may have no tag 0.
    pub(crate) fn starts_as_zero(&self) -> bool {
        self.initial.is_none() && self.ty.named_types().next().is_none()
    }

    /// Builds the value that it has in a new header, from each `number` and each `array` in it.
    pub(crate) fn fold_initial<'a, T>(
        &'a self,
        number: &dyn Fn(&'a Type, i128) -> T,
        array: &dyn Fn(&'a Type, Vec<T>) -> T,
    ) -> T {
        fn fold<'a, T>(
            ty: &'a Type,
            numbers: &mut dyn Iterator<Item = i128>,
            number: &dyn Fn(&'a Type, i128) -> T,
            array: &dyn Fn(&'a Type, Vec<T>) -> T,
        ) -> T {
            let Type::Array(of) = ty else { return number(ty, numbers.next().unwrap_or(0)) };
            array(ty, (0..of.len).map(|_| fold(&of.item, numbers, number, array)).collect())
        }
        fold(
            &self.ty,
            &mut self.initial.iter().flat_map(|initial| initial.0.iter().copied()),
            number,
            array,
        )
    }
}

impl HeaderRole {
    pub(crate) fn in_words(self) -> &'static str {
        match self {
            Self::Id => "id",
            Self::Length(Covers::Body) => "length of body",
            Self::Length(Covers::Rest) => "length of the rest",
            Self::Length(Covers::Frame) => "length of header and body",
        }
    }
}

impl Key for HeaderRole {
    fn fault(&self, site: Site<'_, '_>, _: &Types) -> Option<&'static str> {
        let fits = matches!(site.field().ty, Type::Scalar(Scalar::Int(int)) if int.ty.size <= 8);
        (!fits).then_some("is a frame's id or length, so it must be an integer of at most 64 bits")
    }

    fn layout(&self) -> Option<String> {
        Some(format!("frame {}", self.in_words()))
    }

    fn spell(&self, field: &Field, _: &dyn RustNames) -> Option<String> {
        let term =
            field.length_offset.map_or(String::new(), |offset| format!(" {}", offset.term()));
        Some(match self {
            Self::Id => "frame_id".into(),
            Self::Length(covers) => format!("frame_length = {}{term}", covers.word()?),
        })
    }
}

impl Key for Initial {
    fn unless_idle(self) -> Option<Self> {
        (!self.0.is_empty()).then_some(self)
    }

    fn fault(&self, site: Site<'_, '_>, types: &Types) -> Option<&'static str> {
        let (item, count) = items(&site.field().ty);
        first_fault([
            (!site.list.is_header, "is not in a header, so it can have no `initial`"),
            (
                site.field().role.is_some() || self.0.len() != count,
                "has the wrong count of numbers in its `initial`",
            ),
            (!self.0.iter().all(|&number| holds(item, number, types)), BAD_INITIAL),
        ])
    }

    fn fault_if_absent(site: Site<'_, '_>, types: &Types) -> Option<&'static str> {
        let (item, count) = items(&site.field().ty);
        (site.list.is_header && count > 0 && !holds(item, 0, types)).then_some(BAD_INITIAL)
    }

    fn harmless_change(old: &Field, new: &Field) -> Option<HarmlessChange> {
        (old.initial != new.initial)
            .then(|| ("has another value in a new header".into(), "it reads any value"))
    }

    /// The header's `Default` states it.
    fn spell(&self, _: &Field, _: &dyn RustNames) -> Option<String> {
        None
    }
}

const BAD_INITIAL: &str = "needs an `initial` value that it can have, and that is finite; an integer of 128 bits must be 0";

/// The type inside any arrays, and how many values of it there are.
fn items(ty: &Type) -> (&Type, usize) {
    let Type::Array(array) = ty else { return (ty, 1) };
    let (item, count) = items(&array.item);
    (item, count.saturating_mul(array.len))
}

fn holds(ty: &Type, number: i128, types: &Types) -> bool {
    match (Discrete::of(ty, types), ty) {
        (Some(Discrete::Enum(of)), _) => of.has_tag(number),
        (Some(Discrete::Int(ty)), _) => ty.has(number),
        (_, Type::Scalar(Scalar::Int(_))) => number == 0,
        (_, Type::Scalar(Scalar::Float(float))) if float.size == 4 => {
            u32::try_from(number).is_ok_and(|bits| f32::from_bits(bits).is_finite())
        }
        (_, Type::Scalar(Scalar::Float(_))) => {
            u64::try_from(number).is_ok_and(|bits| f64::from_bits(bits).is_finite())
        }
        _ => matches!(number, 0 | 1),
    }
}
