//! A dialect with a field's keys, as a type, so that each choice is a constant.

pub use super::ends::End;
pub use super::terminator::Terminator;
use super::{BaseData, BoolList, Char, Count, Dialect, Format, Length};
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

    /// The context of a collection's items, which `MAX` and `END` do not reach.
    #[doc(hidden)]
    type Item: Context;

    /// The context of a derived type's field, whose keys make it `F`.
    #[doc(hidden)]
    type Field<F: Context>: Context;

    /// The same with no `IN_LOOP`, so that code which is called has one copy.
    #[doc(hidden)]
    type NoLoop: Context;

    #[doc(hidden)]
    const ACTIVE: Format;

    /// Whether the value is an item of a collection, or a whole message, or a part of one. That
    /// changes no bytes, but what is [inlined](crate::codec::inlining).
    #[doc(hidden)]
    const IN_LOOP: bool = false;

    /// Whether the value is read inside a large enum, where short code matters most. All is so in a debug
    /// build.
    #[doc(hidden)]
    const IS_COMPACT: bool = cfg!(debug_assertions);

    #[doc(hidden)]
    const MAX: usize = usize::MAX;

    #[doc(hidden)]
    const END: End = End::Usual;
}

impl<D: Dialect> Context for D {
    type Root = D;
    type Item = Item<D>;
    type Field<F: Context> = F;
    type NoLoop = Self;
    const ACTIVE: Format = D::FORMAT;
}

/// `C`, for the item of a collection.
#[cfg(not(debug_assertions))]
pub type Item<C> = InLoop<C>;

/// A debug build inlines nothing, so it would compile the same code twice.
#[cfg(debug_assertions)]
pub type Item<C> = C;

/// `C`, inside an item of a collection.
#[cfg(not(debug_assertions))]
pub struct InLoop<C>(PhantomData<C>);

#[cfg(not(debug_assertions))]
impl<C: Context> Context for InLoop<C> {
    type Root = C::Root;
    type Item = C::Item;
    type Field<F: Context> = InLoop<F>;
    type NoLoop = C;
    const ACTIVE: Format = C::ACTIVE;
    const IN_LOOP: bool = true;
    const MAX: usize = C::MAX;
    const END: End = C::END;
}

/// `C`, for a read inside a large enum. Nothing in there counts as being in a loop.
#[cfg(not(debug_assertions))]
pub struct Compact<C>(PhantomData<C>);

/// As for [`Item`].
#[cfg(debug_assertions)]
pub type Compact<C> = C;

#[cfg(not(debug_assertions))]
impl<C: Context> Context for Compact<C> {
    type Root = C::Root;
    type Item = Compact<<C::Item as Context>::NoLoop>;
    type Field<F: Context> = Compact<F>;
    type NoLoop = Self;
    const ACTIVE: Format = C::ACTIVE;
    const IS_COMPACT: bool = true;
    const MAX: usize = C::MAX;
    const END: End = C::END;
}

/// `C` with `max = MAX`.
pub struct Limited<C, const MAX: usize>(PhantomData<C>);

impl<C: Context, const MAX: usize> Context for Limited<C, MAX> {
    type Root = C::Root;
    type Item = C::Item;
    type Field<F: Context> = F;
    type NoLoop = Self;
    const ACTIVE: Format = C::ACTIVE;
    const MAX: usize = MAX;
    const END: End = C::END;
}

macro_rules! ends {
    ($($key:literal: $name:ident $(<$($parameter:ident: $type:ty),*>)? = $end:expr;)*) => {$(
        #[doc = concat!("`C` with `", $key, "`.")]
        pub struct $name<C $($(, const $parameter: $type)*)?>(PhantomData<C>);

        impl<C: Context $($(, const $parameter: $type)*)?> Context for $name<C $($(, $parameter)*)?> {
            type Root = C::Root;
            type Item = C::Item;
            type Field<F: Context> = F;
            type NoLoop = Self;
            const ACTIVE: Format = C::ACTIVE;
            const MAX: usize = C::MAX;
            const END: End = $end;
        }
    )*};
}

ends! {
    "count = rest": Rest = End::Rest;
    "count = until(BYTE)": Until<BYTE: u8> = End::Until(Terminator::of_word(BYTE as u64, 1));
    "count = until(b\"...\")": UntilBytes<WORD: u64, SIZE: usize> = End::Until(Terminator::of_word(WORD, SIZE));
    "count = flagged": Flagged = End::Flagged;
    "from(n)": FromField = End::From;
}

pub(crate) const fn count_of<C: Context>() -> Count {
    C::ACTIVE.count_with(C::END)
}

pub(crate) const fn length_of<C: Context>() -> Length {
    C::ACTIVE.length_with(C::END)
}

/// `C`, for a list whose items are bools of one byte.
pub(crate) struct ByteBools<C>(PhantomData<C>);

impl<C: Context> Context for ByteBools<C> {
    type Root = C::Root;
    // One context for all, so that a recursive type needs only finitely many.
    type Item = BaseData;
    type Field<F: Context> = F;
    type NoLoop = Self;
    const ACTIVE: Format = C::ACTIVE;
    const IN_LOOP: bool = C::IN_LOOP;
    const MAX: usize = C::MAX;
    const END: End = C::END;
}

/// The types that some dialects write in another way inside a list or an `Option`.
#[derive(Clone, Copy)]
pub enum Primitive {
    /// A `bool`.
    Bool,
    /// A `char`.
    Char,
    /// An integer.
    Int,
    /// Any other type.
    Other,
}

impl Primitive {
    pub(crate) const fn is_bool(self) -> bool {
        matches!(self, Self::Bool)
    }

    /// Whether a list of it has one byte an item, whatever size other bools have.
    pub(crate) const fn is_byte_in_list(self, format: Format) -> bool {
        self.is_bool() && !matches!(format.bool_list, BoolList::Usual)
    }

    pub(crate) const fn is_bit_in_list<C: Context>(self) -> bool {
        self.is_bool() && C::ACTIVE.packs_bools(C::END)
    }

    pub(crate) const fn is_refused_in_list<C: Context>(self) -> bool {
        matches!((self, C::ACTIVE.char_form()), (Self::Char, Char::Prefixed(_)))
    }

    /// Whether it travels as in [`BaseData`] directly inside an `Option`.
    pub(crate) const fn is_copied_in_option(self, format: Format) -> bool {
        matches!(self, Self::Int) && format.copies_ints()
    }
}

/// Calls a function on a list under `C` or, if the items are bools of one byte, under [`ByteBools`].
macro_rules! for_list {
    ($item:expr, $($function:ident)::+, <$C:ident $(, $type:tt)*>($($argument:expr),*)) => {
        if const { $item.is_byte_in_list($C::ACTIVE) } {
            $($function)::+::<$crate::dialect::context::ByteBools<$C> $(, $type)*>($($argument),*)
        } else {
            $($function)::+::<$C $(, $type)*>($($argument),*)
        }
    };
}

pub(crate) use for_list;
