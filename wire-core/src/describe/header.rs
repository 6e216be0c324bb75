//! What comes before the body of a frame.

use super::{
    Action, Covers, Field, FrameHeader, HeaderRole, Int, IntForm, IntType, Scalar, Step, Struct,
    Type,
};
use crate::dialect::Endian;
use crate::dialect::header::LengthField;
use alloc::boxed::Box;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

/// A struct with an id, a length, or both.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct HeaderLayout {
    /// That of its definition. An id and a length alone have none: see [`Self::as_pair`].
    pub(crate) name: Option<String>,
    /// With a name, this and the rest are filled in when the schema is checked.
    pub(crate) layout: Box<Struct>,
    /// It has no bits if the header has no id, and so is always 0.
    pub(crate) id: FilledField,
    pub(crate) length: Option<(FilledField, Covers)>,
}

/// The id or the length.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct FilledField {
    at: usize,
    pub(crate) int: Int,
    bits: usize,
}

impl HeaderLayout {
    /// Refers to the struct `name`.
    pub(crate) fn named(name: String) -> Self {
        let id = FilledField { at: 0, int: Int::fixed(IntType::U8, Endian::Little), bits: 0 };
        let layout = Box::new(Struct::new(String::new(), Vec::new()));
        Self { name: Some(name), layout, id, length: None }
    }

    pub(crate) fn of_pair(pair: FrameHeader) -> Self {
        let field = |(name, int, role)| Field { role, ..Field::new(name, Type::int(int)) };
        let mut header = Self { name: None, ..Self::named(String::new()) };
        header.resolve(Struct::new(String::new(), parts(pair).into_iter().map(field).collect()));
        header
    }

    /// The form in which a header with no name is saved, and for which generated code has a fast path.
    pub(crate) fn as_pair(&self) -> Option<FrameHeader> {
        let (length, covers) = self.length.filter(|_| self.name.is_none())?;
        Some(FrameHeader::new(self.id.int, length.int, !self.is_length_first(), covers))
    }

    /// Takes its struct, which must have been validated.
    pub(crate) fn resolve(&mut self, layout: Struct) {
        for (at, field) in layout.fields.iter().enumerate() {
            let (Some(role), &Type::Scalar(Scalar::Int(int))) = (field.role, &field.ty) else {
                continue;
            };
            let bits = field.bits.map_or(8 * int.ty.size, |bits| bits.width);
            match role {
                HeaderRole::Id => self.id = FilledField { at, int, bits },
                HeaderRole::Length(covers) => {
                    self.length = Some((FilledField { at, int, bits }, covers))
                }
            }
        }
        *self.layout = layout;
    }

    /// The name of its struct, if that has fields which a user can set. Messages then keep it.
    pub(crate) fn kept_struct(&self) -> Option<&str> {
        let filled = usize::from(self.has_id()) + usize::from(self.length.is_some());
        self.name.as_deref().filter(|_| self.layout.fields.len() > filled)
    }

    pub(crate) fn length_field(&self) -> Option<LengthField> {
        let (FilledField { at, int, bits }, covers) = self.length?;
        let field = &self.layout.fields[at];
        let (offset, has_keep_alive) = (field.length_offset(), field.keep_alive.is_some());
        Some(LengthField { covers, offset, has_keep_alive, max: int.ty.max_in(bits) })
    }

    pub(crate) fn has_id(&self) -> bool {
        self.id.bits > 0
    }

    /// How many zeros a keep-alive is, if there is one.
    pub(crate) fn keep_alive_size(&self) -> Option<usize> {
        let (length, _) = self.length?;
        self.length_field()?.has_keep_alive.then(|| length.int.size(0))
    }

    pub(crate) fn is_length_first(&self) -> bool {
        self.length.is_some_and(|(length, _)| length.at < self.id.at)
    }
}

impl FilledField {
    pub(crate) fn range(self) -> core::ops::RangeInclusive<i128> {
        self.int.ty.range_in(self.bits)
    }
}

/// Splits the steps of a header after the bytes of its length. Without one, all are in the first part.
pub(crate) fn split_after_length<'a, 'b>(
    steps: &'a [Step<'b>],
) -> (&'a [Step<'b>], &'a [Step<'b>]) {
    let has_length = |step: &Step<'_>| {
        let value = matches!(step.action, Action::Value { .. }).then_some(step.of);
        let mut fields = value.into_iter().chain(step.bit_fields());
        fields.any(|of| matches!(of.role, Some(HeaderRole::Length(_))))
    };
    steps.split_at(steps.iter().position(has_length).map_or(steps.len(), |at| at + 1))
}

/// The name, integer and role of each field of a dialect's header.
fn parts(header: FrameHeader) -> Vec<(&'static str, Int, Option<HeaderRole>)> {
    let flags = (header.filler > 0)
        .then(|| ("flags", Int::fixed(IntType::unsigned(header.filler), Endian::Little), None));
    let length = ("length", header.length, Some(HeaderRole::Length(header.covers)));
    let mut parts: Vec<_> = [Some(length), flags, Some(("id", header.id, Some(HeaderRole::Id)))]
        .into_iter()
        .flatten()
        .collect();
    if header.is_id_first {
        parts.reverse();
    }
    parts
}

impl Struct {
    /// A header of integers alone.
    pub(crate) fn of_integers<'a>(
        parts: impl IntoIterator<Item = (&'a str, Int, Option<HeaderRole>)>,
    ) -> Self {
        let field =
            |(name, int, role): (&str, Int, Option<HeaderRole>)| match (int.ty.size, int.form) {
                (3, IntForm::Fixed(endian)) => {
                    Field { role, ..Field::in_three_bytes(name, endian) }
                }
                _ => Field { role, ..Field::new(name, Type::int(int)) },
            };
        Self::new(String::new(), parts.into_iter().map(field).collect())
    }

    pub(crate) fn of_dialect(header: FrameHeader) -> Self {
        Self::of_integers(parts(header))
    }

    pub(crate) fn is_header(&self) -> bool {
        self.fields.iter().any(|field| field.role.is_some())
    }

    /// The same header, if a dialect can have it.
    pub(crate) fn as_pair(&self) -> Option<FrameHeader> {
        let ([first, second], []) = (&self.fields[..], &self.magic[..]) else { return None };
        let (id, length, is_id_first, covers) = match (first.role?, second.role?) {
            (HeaderRole::Id, HeaderRole::Length(covers)) => {
                (first.bare_int()?, second.bare_int()?, true, covers)
            }
            (HeaderRole::Length(covers), HeaderRole::Id) => {
                (second.bare_int()?, first.bare_int()?, false, covers)
            }
            (HeaderRole::Id | HeaderRole::Length(_), _) => return None,
        };
        let has_one_order =
            id.endian().zip(length.endian()).is_none_or(|(one, other)| one == other);
        (has_one_order && id.is_narrow() && length.is_narrow())
            .then(|| FrameHeader::new(id, length, is_id_first, covers))
    }
}

impl Field {
    /// Its integer, if no key but its role adds to that.
    pub(crate) fn bare_int(&self) -> Option<Int> {
        let Type::Scalar(Scalar::Int(int)) = self.ty else { return None };
        match (self.bits, Self { role: None, bits: None, ..self.clone() }.has_layout_keys()) {
            (None, false) => Some(int),
            (Some(bits), false) if bits.width == 24 && !int.ty.is_signed => {
                Some(Int::fixed(IntType::unsigned(3), bits.order()))
            }
            _ => None,
        }
    }
}

impl Type {
    /// A `number` of [`Field::fold_initial`], as JSON and most languages spell a bool or number of this type.
    pub(crate) fn literal(&self, number: i128) -> String {
        if let Self::Scalar(Scalar::Float(float)) = self {
            return match float.size {
                4 => format!("{:?}", f32::from_bits(number as u32)),
                _ => format!("{:?}", f64::from_bits(number as u64)),
            };
        }
        match matches!(self, Self::Scalar(Scalar::Bool(_) | Scalar::Bit)) {
            true => format!("{}", number != 0),
            false => format!("{number}"),
        }
    }
}
