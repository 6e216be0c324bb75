//! What the tests' protocol leaves out, as only Rust has it: more containers, conversions, borrows.

use crate::common::protocol::{Action, Mark, Point};
use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap, HashSet, VecDeque};
use std::num::NonZeroU16;
use std::rc::Rc;
use std::sync::Arc;
use wire_core::Wire;

#[derive(Wire, Debug, PartialEq)]
#[wire(count = u8, tag = u8)]
pub enum Native {
    Hashed(HashMap<String, Native>),
    Set(HashSet<(u8, Option<char>)>),
    Ordered(indexmap::IndexMap<i16, Vec<String>>),
    Sorted(BTreeMap<u8, Native>),
    Queue(VecDeque<Native>),
    Shared(Rc<str>, Arc<[u16]>, Rc<Action>),
    Slices(Box<[Point]>, bytes::Bytes, Cow<'static, [u32]>),
    Array(Box<[Native; 2]>),
    Large(Vec<Option<[u64; 30]>>),
    Empty(Vec<Vec<Mark>>, Vec<()>),
    Checked(Vec<Checked>),
    Plain(Vec<Plain>),
    Unreal(#[wire(text = fstring, max = 8)] String),
    Wide(#[wire(count = i32)] Vec<Native>),
}

#[derive(Wire, Debug, PartialEq)]
#[repr(C)]
pub struct Plain(u16, #[wire(count = none)] [i8; 2]);

#[derive(Wire, Debug, PartialEq)]
pub struct Checked {
    name: String,
    #[wire(via = u16)]
    number: NonZeroU16,
}

#[derive(Wire, Debug, PartialEq)]
#[wire(count = u8)]
pub struct Borrowed<'a> {
    #[wire(text = utf8)]
    text: &'a str,
    bytes: &'a [u8],
    either: Vec<Cow<'a, str>>,
}
