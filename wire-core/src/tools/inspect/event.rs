//! What the reader tells of a value as it goes, so that no value has to be held in memory.

use crate::describe::{Filler, Missing};
use std::fmt;
use std::ops::Range;

pub(crate) trait Sink {
    /// `path` leads to the value that `bytes` are part of.
    fn event(&mut self, path: &[PathStep<'_>], bytes: Range<usize>, event: Event<'_>);

    /// The frame at `path` has been read. Those inside it were told of before.
    fn frame(&mut self, _path: &[PathStep<'_>], _bytes: Range<usize>, _message: &str) {}
}

/// For when only the verdict matters.
impl Sink for () {
    fn event(&mut self, _: &[PathStep<'_>], _: Range<usize>, _: Event<'_>) {}
}

#[derive(Clone, Copy)]
pub(crate) enum Event<'a> {
    /// A value begins, at the path's last step.
    Enter(PathStep<'a>),
    Leaf(Leaf<'a>),
    /// Bytes that are no part of the value itself.
    Aside(Aside<'a>),
    Open(Group<'a>),
    Close(Group<'a>),
}

#[derive(Clone, Copy)]
pub(crate) enum Leaf<'a> {
    Signed(i128),
    Unsigned(u128),
    F32(f32),
    F64(f64),
    Bool(bool),
    Text(&'a str),
    Guid(uuid::Uuid),
    /// The items of a list or array of `u8`.
    Bytes(&'a [u8]),
    /// A variant with no fields.
    Name(&'a str),
    /// An option with no value.
    None,
}

#[derive(Clone, Copy)]
pub(crate) enum Aside<'a> {
    Count(i64),
    Length(i64),
    /// The flag of an option that has a value.
    Some,
    /// The tag of a variant with fields, and its name if it has one.
    Tag(i128, Option<&'a str>),
    Id(i128, Option<&'a str>),
    /// The name of a message whose frame has no id.
    Message(&'a str),
    /// The size of a field with `size`.
    Size(i64),
    /// The flag before an item.
    More,
    /// A terminator, or the padding of a string.
    End,
    Filler(Filler<'a>),
    /// A group of bit fields, and its size in bytes.
    Bits(u64, usize),
    /// The lowest and highest bit, in that group, of the value that comes next.
    BitRange(usize, usize),
    /// The bytes after the last field of a frame, or after the value of a field, that is `extensible`.
    Skipped,
    /// A `default` field that the input ends before.
    Absent(Missing<'a>),
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Group<'a> {
    Struct(&'a str),
    /// An enum's one variant, or that variant's fields.
    Members,
    Items,
    /// The items of a set or map, whose order does not matter.
    Entries,
    /// A tuple, or a map's key and value.
    Parts,
    /// The value of an option, where that is an option too.
    Wrapper,
}

#[derive(Clone, Copy)]
pub(crate) enum PathStep<'a> {
    Field(&'a str),
    Variant(&'a str),
    Item(usize),
    Part(usize),
    Key,
    Value,
}

impl fmt::Display for PathStep<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Field(name) | Self::Variant(name) => f.write_str(&super::visible(name)),
            Self::Item(index) => write!(f, "[{index}]"),
            Self::Part(index) => index.fmt(f),
            Self::Key => f.write_str("key"),
            Self::Value => f.write_str("value"),
        }
    }
}

/// Such as `players[3].name`.
pub(super) fn spell(path: &[PathStep<'_>]) -> String {
    let dot =
        |index, step: &_| if index == 0 || matches!(step, PathStep::Item(_)) { "" } else { "." };
    path.iter().enumerate().map(|(index, step)| format!("{}{step}", dot(index, step))).collect()
}
