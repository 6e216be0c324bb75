//! The traits, their reader and writer, and the functions that start a read or a write.

mod cursor;
pub(crate) mod depth;
mod entry_points;
pub(crate) mod facts;
pub(crate) mod field;
mod functions;
pub(crate) mod inlining;
pub(crate) mod int;
pub(crate) mod limits;
pub(crate) mod null;
pub(crate) mod open_end;
pub(crate) mod prefix;
mod reader;
pub(crate) mod scaled;
pub(crate) mod shape;
pub(crate) mod short_bytes;
mod short_lists;
mod size_bounds;
mod sized_write;
pub(crate) mod varint;
mod writer;

pub use cursor::Cursor;
pub use depth::Depth;
pub use entry_points::Codec;
pub use functions::{
    append_to, fixed_size, from_prefix, from_slice, max_size, read_into, to_slice, to_vec,
    wire_size,
};
pub use reader::{Mark, Reader};
pub(crate) use sized_write::SizedWrite;
pub use writer::Writer;
