//! Types of other crates, each behind the feature of its name.

#[cfg(feature = "bytes")]
mod bytes;
#[cfg(any(
    feature = "glam-0_29",
    feature = "glam-0_30",
    feature = "glam-0_31",
    feature = "glam-0_32",
    feature = "glam-0_33",
    feature = "glam-0_34"
))]
mod glam;
#[cfg(feature = "indexmap")]
mod indexmap;
#[cfg(any(feature = "arrayvec", feature = "smallvec"))]
mod inline_lists;
#[cfg(any(feature = "arrayvec", feature = "compact_str"))]
mod inline_strings;
#[cfg(feature = "uuid")]
mod uuid;
