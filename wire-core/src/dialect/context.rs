//! A dialect with a field's keys, as a type, so that each choice is a constant.

use super::{BaseData, BoolList, Dialect, Format};
use core::marker::PhantomData;

/// A dialect, together with the `#[wire(...)]` keys of the field being read or written.
///
/// Hand-written [`Encode`](crate::Encode) and [`Decode`](crate::Decode) impls pass it on to their
/// parts. Every [`Dialect`] is one; it is not meant to be implemented by hand.
pub trait Context {
    /// The dialect without the keys, which is what derived types use. Keys wrap this and never
    /// each other, so a recursive type needs only finitely many contexts.
    #[doc(hidden)]
    type Root: Dialect;

    /// The context of a collection's items, which `MAX` and `REST` do not reach.
    #[doc(hidden)]
    type Item: Context;

    #[doc(hidden)]
    const ACTIVE: Format;

    #[doc(hidden)]
    const MAX: usize = usize::MAX;

    #[doc(hidden)]
    const REST: bool = false;
}

impl<D: Dialect> Context for D {
    type Root = D;
    type Item = D;
    const ACTIVE: Format = D::FORMAT;
}

/// `C` with `max = MAX`.
pub struct Limited<C, const MAX: usize>(PhantomData<C>);

impl<C: Context, const MAX: usize> Context for Limited<C, MAX> {
    type Root = C::Root;
    type Item = C::Item;
    const ACTIVE: Format = C::ACTIVE;
    const MAX: usize = MAX;
    const REST: bool = C::REST;
}

/// `C` with `count = rest`.
pub struct Rest<C>(PhantomData<C>);

impl<C: Context> Context for Rest<C> {
    type Root = C::Root;
    type Item = C::Item;
    const ACTIVE: Format = C::ACTIVE;
    const MAX: usize = C::MAX;
    const REST: bool = true;
}

/// `C`, for a list whose items are bools of one byte.
pub(crate) struct ByteBools<C>(PhantomData<C>);

impl<C: Context> Context for ByteBools<C> {
    type Root = C::Root;
    // One context for all, so that a recursive type needs only finitely many.
    type Item = BaseData;
    const ACTIVE: Format = C::ACTIVE;
    const MAX: usize = C::MAX;
    const REST: bool = C::REST;
}

pub(crate) const fn has_byte_bools<C: Context>() -> bool {
    matches!(C::ACTIVE.bool_list, BoolList::Bytes)
}

/// Calls a function on a list under `C` or, if the items are bools of one byte, under [`ByteBools`].
macro_rules! for_list {
    ($are_bools:expr, $($function:ident)::+, <$C:ident $(, $type:tt)*>($($argument:expr),*)) => {
        if const { $are_bools && $crate::dialect::context::has_byte_bools::<$C>() } {
            $($function)::+::<$crate::dialect::context::ByteBools<$C> $(, $type)*>($($argument),*)
        } else {
            $($function)::+::<$C $(, $type)*>($($argument),*)
        }
    };
}

pub(crate) use for_list;
