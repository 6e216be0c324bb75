//! Which types a key applies to, so that on any other it is a compile error and not silently ignored.

use crate::dialect::Context;
use alloc::borrow::{Cow, ToOwned};
use alloc::boxed::Box;
use alloc::collections::{BTreeMap, BTreeSet, VecDeque};
use alloc::rc::Rc;
use alloc::string::String;
use alloc::vec::Vec;

/// A string or collection, or an option of or pointer to one.
#[diagnostic::on_unimplemented(
    message = "`max` limits a string or collection, and `{Self}` is neither",
    note = "remove `max`; to check another kind of value, use `via`"
)]
pub trait TakesMax {
    /// Its items, or its bytes of text. An option with no value has no length.
    fn length<C: Context>(&self) -> Option<usize>;
}

/// A collection, or an option of or pointer to one.
#[diagnostic::on_unimplemented(
    message = "this `count` needs a collection, and `{Self}` is not one",
    note = "use a `Vec`, slice, set or map; for an array, use `count = none`; for a string, use `len`"
)]
pub trait Collection: TakesMax {}

/// A string, or an option of or pointer to one.
#[diagnostic::on_unimplemented(
    message = "this `len` needs a string, and `{Self}` is not one",
    note = "for a collection, use `count`"
)]
pub trait Textual: TakesMax {}

/// An `Option`.
#[diagnostic::on_unimplemented(
    message = "`when` needs an `Option`, and `{Self}` is not one",
    note = "change the field to `Option<{Self}>`"
)]
pub trait Optional {
    /// What it may hold.
    type Item;
}

impl<T> Optional for Option<T> {
    type Item = T;
}

/// Compiles only if `max` applies to `T`.
pub const fn takes_max<T: TakesMax + ?Sized>() {}

/// Compiles only if `T` is a [`Collection`].
pub const fn is_collection<T: Collection + ?Sized>() {}

/// Compiles only if `T` is [`Textual`].
pub const fn is_text<T: Textual + ?Sized>() {}

macro_rules! strings {
    ($($(#[$cfg:meta])? [$($generics:tt)*] $type:ty;)*) => {$(
        $(#[$cfg])?
        impl<$($generics)*> TakesMax for $type {
            fn length<C: Context>(&self) -> Option<usize> {
                Some(crate::text::length::<C>(self))
            }
        }
        $(#[$cfg])?
        impl<$($generics)*> Textual for $type {}
    )*};
}

strings! {
    [] str;
    [] String;
    #[cfg(feature = "arrayvec")] [const N: usize] arrayvec::ArrayString<N>;
    #[cfg(feature = "compact_str")] [] compact_str::CompactString;
}

macro_rules! collections {
    ($($(#[$cfg:meta])? [$($generics:tt)*] $type:ty;)*) => {$(
        $(#[$cfg])?
        impl<$($generics)*> TakesMax for $type {
            fn length<C: Context>(&self) -> Option<usize> {
                Some(self.len())
            }
        }
        $(#[$cfg])?
        impl<$($generics)*> Collection for $type {}
    )*};
}

collections! {
    [T] [T];
    [T] Vec<T>;
    [T] VecDeque<T>;
    [T] BTreeSet<T>;
    [K, V] BTreeMap<K, V>;
    #[cfg(feature = "std")] [T, S] std::collections::HashSet<T, S>;
    #[cfg(feature = "std")] [K, V, S] std::collections::HashMap<K, V, S>;
    #[cfg(feature = "arrayvec")] [T, const N: usize] arrayvec::ArrayVec<T, N>;
    #[cfg(feature = "smallvec")] [A: smallvec::Array] smallvec::SmallVec<A>;
    #[cfg(feature = "bytes")] [] bytes::Bytes;
    #[cfg(feature = "bytes")] [] bytes::BytesMut;
    #[cfg(feature = "indexmap")] [T, S] indexmap::IndexSet<T, S>;
    #[cfg(feature = "indexmap")] [K, V, S] indexmap::IndexMap<K, V, S>;
}

macro_rules! wrappers {
    ($($(#[$cfg:meta])? [$($bounds:tt)*] $type:ty: |$outer:ident| $inner:expr;)*) => {$(
        $(#[$cfg])?
        impl<T: TakesMax + $($bounds)*> TakesMax for $type {
            fn length<C: Context>(&self) -> Option<usize> {
                let $outer = self;
                T::length::<C>($inner)
            }
        }
        $(#[$cfg])?
        impl<T: Collection + $($bounds)*> Collection for $type {}
        $(#[$cfg])?
        impl<T: Textual + $($bounds)*> Textual for $type {}
    )*};
}

wrappers! {
    [] Option<T>: |option| option.as_ref()?;
    [?Sized] &T: |pointer| pointer;
    [?Sized] &mut T: |pointer| pointer;
    [?Sized] Box<T>: |pointer| pointer;
    [?Sized] Rc<T>: |pointer| pointer;
    #[cfg(target_has_atomic = "ptr")] [?Sized] alloc::sync::Arc<T>: |pointer| pointer;
    [ToOwned + ?Sized] Cow<'_, T>: |pointer| pointer;
}
