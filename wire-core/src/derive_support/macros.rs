//! The macros that generated code calls.

/// `?` without its conversion, which makes generic code slower to compile.
#[doc(hidden)]
#[macro_export]
macro_rules! __attempt {
    ($result:expr) => {
        match $result {
            $crate::__private::Ok(__value) => __value,
            $crate::__private::Err(__failed) => return $crate::__private::Err(__failed),
        }
    };
}

/// Keeps its input, as the `schema` feature is on.
#[cfg(feature = "schema")]
#[doc(hidden)]
#[macro_export]
macro_rules! __if_schema {
    ($($tokens:tt)*) => { $($tokens)* };
}

/// Drops its input, as the `schema` feature is off.
#[cfg(not(feature = "schema"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __if_schema {
    ($($tokens:tt)*) => {};
}
