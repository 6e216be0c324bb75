//! What comes before the body of a frame.

use super::{Covers, Field, FrameHeader, Int, IntForm, IntType, Scalar, Struct, Type};
use crate::dialect::Endian;
use crate::dialect::header::LengthField;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Header {
    /// An id and a length alone. A struct that has nothing else becomes this.
    Pair(FrameHeader),
    Struct(HeaderStruct),
}

/// The name of a struct with marked fields. A schema fills in the rest when it is checked.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct HeaderStruct {
    pub(crate) name: String,
    pub(crate) id: MarkedField,
    pub(crate) length: Option<(MarkedField, Covers)>,
    /// Whether it has fields that a user can set.
    pub(crate) has_other_fields: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct MarkedField {
    pub(crate) at: usize,
    pub(crate) int: Int,
    bits: usize,
}

/// A field of a header that is filled in for each frame.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Mark {
    Id,
    Length(#[serde(with = "SavedCovers")] Covers),
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Covers", rename_all = "snake_case")]
enum SavedCovers {
    Body,
    Rest,
    Frame,
}

impl Header {
    /// Refers to the struct `name`.
    pub(crate) fn named(name: String) -> Self {
        let id = MarkedField { at: 0, int: Int::fixed(IntType::I32, Endian::Little), bits: 32 };
        Self::Struct(HeaderStruct { name, id, length: None, has_other_fields: false })
    }

    pub(crate) fn as_struct(&self) -> Option<&HeaderStruct> {
        if let Self::Struct(header) = self { Some(header) } else { None }
    }

    /// The name of its struct, if messages keep that for its other fields.
    pub(crate) fn kept_struct(&self) -> Option<&str> {
        self.as_struct().filter(|header| header.has_other_fields).map(|header| &header.name[..])
    }

    pub(crate) fn length_field(&self) -> Option<LengthField> {
        match self {
            Self::Pair(pair) => Some(pair.length_field()),
            Self::Struct(header) => header
                .length
                .map(|(field, covers)| LengthField { covers, max: *field.range().end() }),
        }
    }

    pub(crate) fn is_length_first(&self) -> bool {
        match self {
            Self::Pair(pair) => !pair.is_id_first,
            Self::Struct(header) => {
                header.length.is_some_and(|(length, _)| length.at < header.id.at)
            }
        }
    }
}

impl HeaderStruct {
    /// Finds the marked ones among the `fields` of its struct, which must have been validated.
    pub(crate) fn resolve(&mut self, fields: &[Field]) {
        for (at, field) in fields.iter().enumerate() {
            let (Some(mark), Type::Scalar(Scalar::Int(int))) = (field.mark, &field.ty) else {
                self.has_other_fields = true;
                continue;
            };
            let marked = MarkedField {
                at,
                int: *int,
                bits: field.bits.map_or(8 * int.ty.size, |bits| bits.width),
            };
            match mark {
                Mark::Id => self.id = marked,
                Mark::Length(covers) => self.length = Some((marked, covers)),
            }
        }
    }
}

impl MarkedField {
    pub(crate) fn range(self) -> core::ops::RangeInclusive<i64> {
        self.int.ty.range_in(self.bits)
    }
}

impl Struct {
    /// A header of integers alone.
    pub(crate) fn of_integers<'a>(
        parts: impl IntoIterator<Item = (&'a str, Int, Option<Mark>)>,
    ) -> Self {
        let field = |(name, int, mark): (&str, Int, Option<Mark>)| match (int.ty.size, int.form) {
            (3, IntForm::Fixed(endian)) => Field { mark, ..Field::in_three_bytes(name, endian) },
            _ => Field { mark, ..Field::new(name, Type::int(int)) },
        };
        Self::new(String::new(), parts.into_iter().map(field).collect())
    }

    pub(crate) fn of_dialect(header: FrameHeader) -> Self {
        let flags =
            header.has_flags.then_some(("flags", Int::fixed(IntType::U8, Endian::Little), None));
        let length = ("length", header.length, Some(Mark::Length(header.covers)));
        let mut parts: Vec<_> = [Some(length), flags, Some(("id", header.id, Some(Mark::Id)))]
            .into_iter()
            .flatten()
            .collect();
        if header.is_id_first {
            parts.reverse();
        }
        Self::of_integers(parts)
    }

    pub(crate) fn is_header(&self) -> bool {
        self.fields.iter().any(|field| field.mark.is_some())
    }

    /// The same header, if a dialect can have it.
    pub(crate) fn as_pair(&self) -> Option<FrameHeader> {
        let ([first, second], []) = (&self.fields[..], &self.magic[..]) else { return None };
        let (id, length, is_id_first, covers) = match (first.mark?, second.mark?) {
            (Mark::Id, Mark::Length(covers)) => {
                (first.bare_int()?, second.bare_int()?, true, covers)
            }
            (Mark::Length(covers), Mark::Id) => {
                (second.bare_int()?, first.bare_int()?, false, covers)
            }
            (Mark::Id | Mark::Length(_), _) => return None,
        };
        let has_one_order =
            id.endian().zip(length.endian()).is_none_or(|(one, other)| one == other);
        (has_one_order && id.suits_a_tag() && length.suits_a_tag())
            .then(|| FrameHeader::new(id, length, is_id_first, covers))
    }
}

impl Field {
    /// Its integer, if no key but its mark adds to that.
    pub(crate) fn bare_int(&self) -> Option<Int> {
        let Type::Scalar(Scalar::Int(int)) = self.ty else { return None };
        match (self.bits, Self { mark: None, bits: None, ..self.clone() }.has_layout_keys()) {
            (None, false) => Some(int),
            (Some(bits), false) if bits.width == 24 && !int.ty.is_signed => {
                Some(Int::fixed(IntType::unsigned(3), bits.endian()))
            }
            _ => None,
        }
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
        fold(&self.ty, &mut self.initial.iter().copied(), number, array)
    }
}

impl Type {
    /// A `number` of [`Field::initial`], as JSON and most languages spell a bool or number of this type.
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
