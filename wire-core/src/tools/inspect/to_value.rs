//! A value in memory, to compare it with others or to print it as code.

use super::{Aside, Event, Group, Leaf, PathStep, Sink};
use crate::describe::Value;
use std::ops::Range;

#[derive(Default)]
pub(super) struct ToValue {
    parts: Vec<Value>,
    /// Where in `parts` each open group starts, and the variant whose fields it has.
    open: Vec<(usize, Option<String>)>,
    /// The variant whose fields come next.
    variant: Option<String>,
}

impl ToValue {
    pub(super) fn finish(mut self) -> Value {
        self.parts.pop().unwrap_or_default()
    }
}

impl Sink for ToValue {
    fn event(&mut self, _: &[PathStep<'_>], _: Range<usize>, event: Event<'_>) {
        match event {
            Event::Leaf(leaf) => self.parts.push(leaf.into()),
            Event::Aside(Aside::Absent(missing)) => self.parts.push(missing.value.clone()),
            Event::Enter(PathStep::Variant(name)) => self.variant = Some(name.into()),
            Event::Open(_) => self.open.push((self.parts.len(), self.variant.take())),
            Event::Close(group) => {
                let (start, variant) = self.open.pop().unwrap_or_default();
                let mut parts = self.parts.split_off(start);
                if group == Group::Entries {
                    parts.sort_unstable();
                }
                match variant {
                    Some(name) => self.parts.push(Value::Variant(name, parts)),
                    // An enum is its one variant.
                    None if group == Group::Members && parts.len() == 1 => self.parts.extend(parts),
                    None => self.parts.push(Value::Parts(parts)),
                }
            }
            Event::Enter(_) | Event::Aside(_) => {}
        }
    }
}

impl From<Leaf<'_>> for Value {
    fn from(leaf: Leaf<'_>) -> Self {
        match leaf {
            Leaf::Signed(number) => Self::Int(number),
            Leaf::Unsigned(number) => Self::Int(number.cast_signed()),
            Leaf::F32(number) => Self::F32(number.to_bits()),
            Leaf::F64(number) => Self::F64(number.to_bits()),
            Leaf::Bool(flag) => Self::Bool(flag),
            Leaf::Text(text) => Self::Text(text.into()),
            Leaf::Guid(guid) => Self::Guid(guid.as_u128()),
            Leaf::Bytes(bytes) => {
                Self::Parts(bytes.iter().map(|&byte| Self::Int(byte.into())).collect())
            }
            Leaf::Name(name) => Self::Variant(name.into(), Vec::new()),
            Leaf::None => Self::None,
        }
    }
}
