//! A way to say `T: Decode<'de>` that does not clash with a user's own `T: Wire`.
//!
//! `Wire` means `for<'any> Decode<'any>`. With both bounds in scope, rustc cannot choose between
//! them (E0283). The derive cannot leave its own out either: it does not see whether a user's trait
//! has `Wire` above it, and if not, `T` may borrow from the input. So it writes:
//!
//! ```text
//! T: Readable<'de, Same = T>, <T as UnlessKnown<'de>>::__Type: Decode<'de>
//! ```
//!
//! The first bound is the real condition, and gives the impl no `Decode` to use. The second gives
//! it one only if it has none yet. `UnlessKnown` is a supertrait of `Decode`, and the compiler does
//! not look up an impl for a trait that a bound already promises. So `__Type` is `T` where the user's
//! bounds do not include `Decode`, and a type of which nothing is known where they do.
//!
//! The compiler's next trait solver goes in circles on that, but takes the two plain bounds. There
//! the build script sets `overlapping_bounds`, and `__Type` is always `T`.

use crate::Decode;

/// As `Decode`, without having it as a supertrait.
#[diagnostic::on_unimplemented(message = "`{Self}` cannot be read by Wire")]
pub trait Readable<'de> {
    /// `Self`.
    type Same: Decode<'de>;
}

impl<'de, T: Decode<'de>> Readable<'de> for T {
    type Same = T;
}

#[cfg(not(overlapping_bounds))]
mod for_this_compiler {
    use super::{Decode, Readable};

    /// Names `Self`, unless a bound already says that it is `Decode`.
    pub trait UnlessKnown<'de> {
        /// Its name must not clash with a user's, as `T::Name` also looks in supertraits.
        type __Type: Decode<'de>;
    }

    impl<'de, T: Readable<'de>> UnlessKnown<'de> for T {
        type __Type = T::Same;
    }

    pub use UnlessKnown as AboveDecode;
}

#[cfg(overlapping_bounds)]
mod for_this_compiler {
    /// Names `Self`.
    pub trait UnlessKnown<'de> {
        /// `Self`.
        type __Type;
    }

    impl<T> UnlessKnown<'_> for T {
        type __Type = T;
    }

    /// Means nothing.
    pub trait AboveDecode<'de> {}

    impl<T> AboveDecode<'_> for T {}
}

pub use for_this_compiler::{AboveDecode, UnlessKnown};
