//! Which types `max` and `count = rest` apply to, so that on any other they are a compile error
//! and not silently ignored.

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
pub trait TakesMax {}

/// A collection, or an option of or pointer to one.
#[diagnostic::on_unimplemented(
    message = "`count = rest` needs a collection, and `{Self}` is not one",
    note = "use a `Vec`, slice, set or map; for an array, use `count = none`"
)]
pub trait TakesRest {}

/// Compiles only if `max` applies to `T`.
pub const fn takes_max<T: TakesMax + ?Sized>() {}

/// Compiles only if `count = rest` applies to `T`.
pub const fn takes_rest<T: TakesRest + ?Sized>() {}

impl TakesMax for str {}
impl TakesMax for String {}

macro_rules! collections {
    ($($(#[$cfg:meta])? [$($generics:tt)*] $type:ty;)*) => {$(
        $(#[$cfg])?
        impl<$($generics)*> TakesMax for $type {}
        $(#[$cfg])?
        impl<$($generics)*> TakesRest for $type {}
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
    #[cfg(feature = "bytes")] [] bytes::Bytes;
    #[cfg(feature = "bytes")] [] bytes::BytesMut;
    #[cfg(feature = "indexmap")] [T, S] indexmap::IndexSet<T, S>;
    #[cfg(feature = "indexmap")] [K, V, S] indexmap::IndexMap<K, V, S>;
}

macro_rules! wrappers {
    ($($(#[$cfg:meta])? [$($bounds:tt)*] $type:ty;)*) => {$(
        $(#[$cfg])?
        impl<T: TakesMax + $($bounds)*> TakesMax for $type {}
        $(#[$cfg])?
        impl<T: TakesRest + $($bounds)*> TakesRest for $type {}
    )*};
}

wrappers! {
    [] Option<T>;
    [?Sized] &T;
    [?Sized] &mut T;
    [?Sized] Box<T>;
    [?Sized] Rc<T>;
    #[cfg(target_has_atomic = "ptr")] [?Sized] alloc::sync::Arc<T>;
    [ToOwned + ?Sized] Cow<'_, T>;
}
