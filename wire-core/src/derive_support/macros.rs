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

/// The variant of `Text` for a code page, as the `encoding_rs` feature is on.
#[cfg(feature = "encoding_rs")]
#[doc(hidden)]
#[macro_export]
macro_rules! __code_page {
    ($variant:ident) => {
        $crate::__private::Text::$variant
    };
}

/// An error, as the `encoding_rs` feature is off.
#[cfg(not(feature = "encoding_rs"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __code_page {
    ($variant:ident) => {
        ::core::compile_error!("this `text` needs the `encoding_rs` feature of `wire-core`")
    };
}
