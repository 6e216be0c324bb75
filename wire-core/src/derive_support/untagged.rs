//! `tag = from(...)`: the enums in a field have no tag of their own.

use super::Result;
use super::links::{Link, refuse};
use crate::error::Refusal;
use crate::{Reader, Writer};
use alloc::boxed::Box;
use alloc::collections::{BTreeMap, VecDeque};
use alloc::rc::Rc;
use alloc::string::String;
use alloc::vec::Vec;

/// An enum that has a tag, or something that holds only such enums. The derive implements it.
#[diagnostic::on_unimplemented(
    message = "`tag = from(...)` needs an enum, and `{Self}` is not one that it can use",
    note = "the enum must derive `Wire`, without `framed`, `magic` or `via`; it can be in an `Option`, a pointer, a list, an array or the values of a map"
)]
pub trait HoldsEnums {
    /// The first tag in it that is not `tag`.
    fn __other_tag(&self, tag: i128) -> Option<i128>;
}

/// A key that has no enum in it.
#[diagnostic::on_unimplemented(
    message = "with `tag = from(...)`, the keys of a map must be integers or strings, and not `{Self}`"
)]
pub trait PlainKey {}

macro_rules! plain_keys {
    ($($type:ty)*) => {$(impl PlainKey for $type {})*};
}

plain_keys!(u8 i8 u16 i16 u32 i32 u64 i64 u128 i128 String &str);

macro_rules! holders {
    ($($(#[$cfg:meta])? [$($generics:tt)*] $type:ty: |$outer:ident| $parts:expr;)*) => {$(
        $(#[$cfg])?
        impl<$($generics)*> HoldsEnums for $type {
            #[inline]
            fn __other_tag(&self, tag: i128) -> Option<i128> {
                let $outer = self;
                $parts.find_map(|part| HoldsEnums::__other_tag(part, tag))
            }
        }
    )*};
}

holders! {
    [T: HoldsEnums] Option<T>: |option| option.iter();
    [T: HoldsEnums + ?Sized] &T: |pointer| core::iter::once(&**pointer);
    [T: HoldsEnums + ?Sized] Box<T>: |pointer| core::iter::once(&**pointer);
    [T: HoldsEnums + ?Sized] Rc<T>: |pointer| core::iter::once(&**pointer);
    #[cfg(target_has_atomic = "ptr")] [T: HoldsEnums + ?Sized] alloc::sync::Arc<T>: |pointer| core::iter::once(&**pointer);
    [T: HoldsEnums] [T]: |list| list.iter();
    [T: HoldsEnums, const N: usize] [T; N]: |list| list.iter();
    [T: HoldsEnums] Vec<T>: |list| list.iter();
    [T: HoldsEnums] VecDeque<T>: |list| list.iter();
    [K: PlainKey, T: HoldsEnums] BTreeMap<K, T>: |map| map.values();
    #[cfg(feature = "std")] [K: PlainKey, T: HoldsEnums, S] std::collections::HashMap<K, T, S>: |map| map.values();
    #[cfg(feature = "indexmap")] [K: PlainKey, T: HoldsEnums, S] indexmap::IndexMap<K, T, S>: |map| map.values();
    #[cfg(feature = "arrayvec")] [T: HoldsEnums, const N: usize] arrayvec::ArrayVec<T, N>: |list| list.iter();
    #[cfg(feature = "smallvec")] [A: smallvec::Array<Item: HoldsEnums>] smallvec::SmallVec<A>: |list| list.iter();
}

/// Sets the tag of the enums in the field that is read next. It must fit an `i64`.
#[inline]
pub fn set_tag(reader: &mut Reader<'_, '_>, tag: i128) {
    reader.from_field = tag as i64;
}

/// Sets the count of that field. A larger one than this holds is refused as too large.
#[inline]
pub fn set_length(reader: &mut Reader<'_, '_>, count: i128) {
    reader.count_beside_tag = count.clamp(i32::MIN.into(), i32::MAX.into()) as i32;
}

/// Checks that every enum in `value` has the tag that earlier fields have `stated`.
#[inline]
pub fn check_tags(
    writer: &Writer<'_>,
    value: &(impl HoldsEnums + ?Sized),
    stated: i128,
    &Link { label, field, source }: &Link,
) -> Result {
    match value.__other_tag(stated) {
        Some(found) => Err(refuse(writer, label, Refusal::Tag { field, source, stated, found })),
        None => Ok(()),
    }
}
