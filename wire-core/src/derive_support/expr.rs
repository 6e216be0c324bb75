//! Works out the expressions of `when` and `from`. The inspector uses the same [`Operator`].

use super::Result;
use super::discrete::{Discrete, Integer, Truth};
use super::links::Link;
use crate::codec::shape::Shape;
use crate::error::{Refusal, Slot};
use crate::{Encode, Mark, Reader, Writer};
use core::ops::Deref;

/// Why an expression has no result.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fault {
    /// It names an option that has no value. That alone is no error.
    Absent,
    /// A number does not fit 64 signed bits.
    Overflow,
    /// It divides by zero.
    Division,
    /// It shifts by less than 0 or more than 63 bits.
    Shift,
}

/// What a part of an expression comes to.
pub type Worked<T = i128> = core::result::Result<T, Fault>;

macro_rules! operators {
    ($($name:ident $sign:literal |$left:ident, $right:ident| $value:expr;)*) => {
        /// It joins two parts of an expression.
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub enum Operator {
            $(#[doc = $sign] $name,)*
        }

        impl Operator {
            /// Each with its sign, which is the same in Rust, C# and C++.
            #[cfg(feature = "schema")]
            pub(crate) const ALL: &[(Self, &str)] = &[$((Self::$name, $sign)),*];

            /// An absent operand counts before any error.
            #[cfg_attr(not(debug_assertions), inline(always))]
            pub fn apply(self, left: Worked, right: Worked) -> Worked {
                match (self, left, right) {
                    (_, _, Err(Fault::Absent)) => Err(Fault::Absent),
                    (_, Err(fault), _) | (_, _, Err(fault)) => Err(fault),
                    $((Self::$name, Ok($left), Ok($right)) => $value,)*
                }
            }
        }
    };
}

operators! {
    Or "||" |left, right| Ok((left != 0 || right != 0).into());
    And "&&" |left, right| Ok((left != 0 && right != 0).into());
    Equal "==" |left, right| Ok((left == right).into());
    NotEqual "!=" |left, right| Ok((left != right).into());
    Less "<" |left, right| Ok((left < right).into());
    AtMost "<=" |left, right| Ok((left <= right).into());
    Greater ">" |left, right| Ok((left > right).into());
    AtLeast ">=" |left, right| Ok((left >= right).into());
    BitAnd "&" |left, right| Ok(left & right);
    Shift ">>" |left, right| if (0..64).contains(&right) { Ok((left as i64 >> right).into()) } else { Err(Fault::Shift) };
    Add "+" |left, right| checked((left as i64).checked_add(right as i64));
    Subtract "-" |left, right| checked((left as i64).checked_sub(right as i64));
    Multiply "*" |left, right| checked((left as i64).checked_mul(right as i64));
    Divide "/" |left, right| if right == 0 { Err(Fault::Division) } else { checked((left as i64).checked_div(right as i64)) };
}

#[inline]
fn checked(result: Option<i64>) -> Worked {
    result.map(i128::from).ok_or(Fault::Overflow)
}

/// Holds a number to 64 signed bits. Every operand goes through this, except those of a comparison
/// or mask of a field with a constant.
#[inline]
pub fn narrow(number: Worked) -> Worked {
    checked(i64::try_from(number?).ok())
}

/// Whether a number is true. One that names an absent option is not.
#[inline]
pub fn test(number: Worked) -> Worked<bool> {
    Ok(or_zero(number)? != 0)
}

/// `!`
#[inline]
pub fn not(test: Worked<bool>) -> Worked<bool> {
    Ok(!test?)
}

/// The result of a `from`, which is 0 if it names an absent option.
#[inline]
pub fn or_zero(number: Worked) -> Worked {
    if let Err(Fault::Absent) = number { Ok(0) } else { number }
}

/// The result, or else the failure of the read.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn on_read<T>(reader: &Reader<'_, '_>, result: Worked<T>, link: &Link) -> Result<T> {
    settle(result, reader.slot(), reader.mark(), link)
}

/// The result, or else the failure of the write.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn on_write<T>(writer: &Writer<'_>, result: Worked<T>, link: &Link) -> Result<T> {
    settle(result, writer.slot(), writer.mark(), link)
}

#[inline]
fn settle<T>(result: Worked<T>, slot: Slot<'_>, at: Mark, link: &Link) -> Result<T> {
    let refusal = |fault| Refusal::Arithmetic { source: link.source, fault };
    result.map_err(|fault| slot.in_field(slot.refuse(at, refusal(fault)), link.label))
}

/// The value of a field, unless it or a field around it is an absent option.
pub struct Operand<'a, T, const IS_OPTIONAL: bool>(Option<&'a T>);

/// A field that may be an `Option`. Method lookup takes its own `__held` if it is one, and otherwise
/// that of [`Operand`].
pub struct Found<'a, T, const IS_OPTIONAL: bool>(Operand<'a, T, IS_OPTIONAL>);

/// An earlier field. With `None`, only its type is of use.
#[inline]
pub fn field<T>(value: Option<&T>) -> Found<'_, T, false> {
    Found(Operand(value))
}

impl<'a, T, const IS_OPTIONAL: bool> Deref for Found<'a, T, IS_OPTIONAL> {
    type Target = Operand<'a, T, IS_OPTIONAL>;

    #[inline]
    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<'a, T, const IS_OPTIONAL: bool> Found<'a, Option<T>, IS_OPTIONAL> {
    /// The value in the option.
    #[inline]
    pub fn __held(&self) -> Operand<'a, T, true> {
        Operand(self.0.0.and_then(Option::as_ref))
    }
}

impl<'a, T, const IS_OPTIONAL: bool> Operand<'a, T, IS_OPTIONAL> {
    /// Itself, as it is no option.
    #[inline]
    pub fn __held(&self) -> Self {
        Self(self.0)
    }

    /// A field inside it.
    #[inline]
    pub fn __inner<U>(self, get: impl FnOnce(&'a T) -> &'a U) -> Found<'a, U, IS_OPTIONAL> {
        Found(Operand(self.0.map(get)))
    }
}

/// A field that `==` or `!=` compares, or that holds a tag.
#[inline]
pub fn discrete<T: Discrete, const O: bool>(field: Operand<'_, T, O>) -> Worked {
    field.0.map(T::number).ok_or(Fault::Absent)
}

/// A field that is a count, or an operand of any other operator.
#[inline]
pub fn integer<T: Integer, const O: bool>(field: Operand<'_, T, O>) -> Worked {
    discrete(field)
}

/// A field that is a test by itself.
#[inline]
pub fn truth<T: Truth, const O: bool>(field: Operand<'_, T, O>) -> Worked {
    discrete(field)
}

/// A constant of the type of a field, so that the compiler refuses one that does not fit.
#[inline]
pub fn like<T: Discrete, const O: bool>(_: Operand<'_, T, O>, constant: T) -> i128 {
    constant.number()
}

/// A constant that has a type of its own.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an integer of up to 64 bits, or a bool",
    note = "a variant can only be compared with a field, by `==` or `!=`"
)]
pub trait Constant {
    /// Its value.
    fn number(self) -> i128;
}

macro_rules! constants {
    ($($type:ty)*) => {$(
        impl Constant for $type {
            #[inline]
            fn number(self) -> i128 {
                self as i128
            }
        }
    )*};
}

constants!(bool u8 i8 u16 i16 u32 i32 u64 i64 usize isize);

/// Whether the field that a function gives can be absent.
pub const fn is_optional<T, const O: bool>(_: fn() -> Operand<'static, T, O>) -> bool {
    O
}

/// Whether the field `name` of the struct that a function gives travels as it is.
pub const fn can_name<T: Encode, const O: bool>(
    _: fn() -> Operand<'static, T, O>,
    name: &'static str,
) -> bool {
    let has_fields = match T::__SHAPE {
        Shape::Fields(_) => true,
        // glam's vectors, but no tuple.
        Shape::All(_) | Shape::UnityInts(_) => !name.as_bytes()[0].is_ascii_digit(),
        _ => false,
    };
    has_fields && schema_name::<T>(name).is_some()
}

/// What a schema calls the field `name` of a struct.
pub fn name_in<T: Encode, const O: bool>(_: Operand<'_, T, O>, name: &'static str) -> &'static str {
    schema_name::<T>(name).unwrap_or(name)
}

const fn schema_name<T: Encode>(name: &'static str) -> Option<&'static str> {
    const fn are_equal(left: &[u8], right: &[u8]) -> bool {
        match (left, right) {
            ([one, left @ ..], [other, right @ ..]) => *one == *other && are_equal(left, right),
            _ => left.len() == right.len(),
        }
    }
    let mut unseen = T::__SCHEMA_NAMES;
    while let [(own, in_schema), rest @ ..] = unseen {
        if are_equal(own.as_bytes(), name.as_bytes()) {
            return *in_schema;
        }
        unseen = rest;
    }
    Some(name)
}
