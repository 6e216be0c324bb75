//! A field with its keys.

use super::{
    BitPlace, Condition, Covers, Describer, Flag, HeaderRole, Int, IntType, Operator, Scalar,
    SizePrefix, Type, Value,
};
use crate::codec::SizedWrite;
use crate::codec::limits::Limits;
use crate::derive_support::header;
use crate::derive_support::sized::SizeKey;
use crate::dialect::{BaseData, Context, Endian};
use crate::{Encode, Writer};
use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;
use serde::{Deserialize, Serialize};

/// A field that travels.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Field {
    /// `0`, `1` and so on in a tuple struct or tuple variant.
    pub(crate) name: String,
    /// The field's name in C#, if that is not `name`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) csharp_name: Option<String>,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub(crate) doc: String,
    #[serde(rename = "type")]
    pub(crate) ty: Type,
    /// Whether the input or frame may end just before it.
    #[serde(default, skip_serializing_if = "core::ops::Not::not")]
    pub(crate) default: bool,
    /// The value that it then gets, as its type alone is written. Without them, that is the empty value.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) default_bytes: Option<Hex>,
    /// That value. A schema fills it in when it is checked.
    #[serde(skip)]
    pub(crate) missing: Value,
    /// Its type is then an option with [`Flag::When`].
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) when: Option<Condition>,
    #[serde(default, skip_serializing_if = "Vec::is_empty", with = "hex")]
    pub(crate) magic: Vec<u8>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) size: Option<SizePrefix>,
    /// Whether its `size` may be more than its value takes.
    #[serde(default, skip_serializing_if = "core::ops::Not::not")]
    pub(crate) extensible: bool,
    /// The earlier field that holds its count or length.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) from: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) bits: Option<Bits>,
    /// How many zeros follow it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) pad: Option<usize>,
    #[serde(rename = "frame", default, skip_serializing_if = "Option::is_none")]
    pub(crate) mark: Option<HeaderRole>,
    /// In a header, the numbers, bools and tags of its default value, unless they are all 0. A float is
    /// given by its bits.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) initial: Vec<i128>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Hex(#[serde(with = "hex")] pub(crate) Vec<u8>);

/// With these, the field's type says only which values it has.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Bits {
    pub(crate) width: usize,
    big_endian: bool,
}

impl Bits {
    pub(crate) fn endian(self) -> Endian {
        if self.big_endian { Endian::Big } else { Endian::Little }
    }
}

/// The derive calls a method for each key.
impl Field {
    /// `default`
    pub fn with_default(self) -> Self {
        Self { default: true, ..self }
    }

    /// Records the value of a missing `default` field, which `make` gives to its argument. It comes
    /// after [`with_bits`](Self::with_bits).
    pub fn with_default_bytes<C: Context, T: Encode + ?Sized>(
        mut self,
        describer: &mut Describer,
        make: &dyn Fn(Write<'_, T>) -> Written,
    ) -> Self {
        let is_plainest = self.bits.is_some() && matches!(self.ty, Type::Scalar(_));
        let write = || make(&if is_plainest { bytes_of::<BaseData, T> } else { bytes_of::<C, T> });
        let fault = match write() {
            Err(error) => format!("cannot be written: {error}"),
            // Two entries of a `HashMap` keep their order only half of the time.
            Ok(bytes) if (0..32).any(|_| write().is_ok_and(|again| again != bytes)) => {
                "has other bytes each time, so no schema can record it".into()
            }
            Ok(bytes) => {
                self.default_bytes = Some(Hex(bytes));
                return self;
            }
        };
        describer.refuse(format!("the default of its field `{}` {fault}", self.name));
        self
    }

    /// `extensible`
    pub fn with_extensible(self) -> Self {
        Self { extensible: true, ..self }
    }

    /// `when`, for a field that was described by the type inside its option.
    pub fn with_condition(self, field: &str, sign: &str, value: i128) -> Self {
        let test = Operator::of_sign(sign).expect("the derive has checked it");
        let ty = Type::Option { flag: Flag::When, item: Box::new(self.ty) };
        Self { ty, when: Some(Condition { field: field.into(), test, value }), ..self }
    }

    /// `magic`
    pub fn with_magic(self, magic: &[u8]) -> Self {
        Self { magic: magic.into(), ..self }
    }

    /// `size`
    pub fn with_size<C: Context>(self, key: SizeKey) -> Self {
        Self { size: Some(key.under(C::ACTIVE.endian)), ..self }
    }

    /// `from`
    pub fn with_length_from(self, field: &str) -> Self {
        Self { from: Some(field.into()), ..self }
    }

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

    /// `frame_id`
    pub fn with_frame_id(self) -> Self {
        Self { mark: Some(HeaderRole::Id), ..self }
    }

    /// `frame_length`
    pub fn with_frame_length(self, covers: Covers) -> Self {
        Self { mark: Some(HeaderRole::Length(covers)), ..self }
    }

    /// For any other field of a header, with its `value` in the header's `Default`.
    pub fn with_initial(mut self, value: &impl header::Value) -> Self {
        value.numbers(&mut |number| self.initial.push(number));
        if self.initial.iter().all(|&number| number == 0) {
            self.initial.clear();
        }
        self
    }

    /// `pad`
    pub fn with_pad(self, size: usize) -> Self {
        Self { pad: Some(size).filter(|&size| size > 0), ..self }
    }
}

type Written = crate::Result<Vec<u8>>;
type Write<'a, T> = &'a dyn Fn(&T) -> Written;

fn bytes_of<C: Context, T: Encode + ?Sized>(value: &T) -> Written {
    let (depth, type_name) = (Limits::DEFAULT.depth, core::any::type_name::<T>());
    let write = &|writer: &mut Writer<'_>| value.encode::<C>(writer);
    SizedWrite { type_name, size: value.wire_size::<C>(depth), depth, write }.to_vec()
}

impl Field {
    pub(crate) fn new(name: impl Into<String>, ty: Type) -> Self {
        let (csharp_name, doc, default, when, magic, size, from, bits, pad, mark, initial) =
            Default::default();
        Self {
            name: name.into(),
            csharp_name,
            doc,
            ty,
            default,
            default_bytes: None,
            missing: Value::None,
            when,
            magic,
            size,
            extensible: false,
            from,
            bits,
            pad,
            mark,
            initial,
        }
    }

    /// No type has three bytes, so this is a `u32` with `bits`.
    pub(super) fn in_three_bytes(name: &str, endian: Endian) -> Self {
        let bits = Some(Bits { width: 24, big_endian: endian == Endian::Big });
        Self {
            bits,
            ..Self::new(name, Type::int(Int::fixed(IntType::unsigned(4), Endian::Little)))
        }
    }

    /// Whether it has a key that changes its bytes and is no part of its type.
    pub(crate) fn has_layout_keys(&self) -> bool {
        // With no `..`, so that a new key must be listed here.
        let Self {
            name: _,
            csharp_name: _,
            doc: _,
            ty: _,
            default: _,
            default_bytes: _,
            missing: _,
            extensible: _,
            when,
            magic,
            size,
            from,
            bits,
            pad,
            mark,
            initial,
        } = self;
        when.is_some()
            || !magic.is_empty()
            || size.is_some()
            || from.is_some()
            || bits.is_some()
            || pad.is_some()
            || mark.is_some()
            || !initial.is_empty()
    }

    /// Whether a value of it that takes no bytes must be refused, as it would be read as missing and
    /// so as another value. With `when`, that is true of any value that is present.
    pub(crate) fn must_take_bytes(&self) -> bool {
        let is_empty = |Hex(bytes): &Hex| bytes.is_empty();
        self.default && (self.when.is_some() || !self.default_bytes.as_ref().is_none_or(is_empty))
    }

    /// The names of the earlier fields that it depends on.
    pub(crate) fn sources(&self) -> impl Iterator<Item = &str> {
        self.when.iter().map(|condition| &condition.field[..]).chain(self.from.as_deref())
    }
}
