//! A text for the key of a map or set, which is equal just if the keys are.

use super::{Event, Group, PathStep, Sink};
use std::ops::Range;

#[derive(Default)]
pub(super) struct Key {
    parts: Vec<String>,
    /// Where in `parts` each open group starts.
    open: Vec<usize>,
}

impl Key {
    pub(super) fn finish(self) -> String {
        self.parts.join(",")
    }
}

impl Sink for Key {
    fn event(&mut self, _: &[PathStep<'_>], _: Range<usize>, event: Event<'_>) {
        match event {
            Event::Leaf(scalar) => self.parts.push(scalar.to_string()),
            Event::Enter(PathStep::Variant(name)) => self.parts.push(format!("{name:?}")),
            Event::Open(_) => self.open.push(self.parts.len()),
            Event::Close(group) => {
                let mut parts = self.parts.split_off(self.open.pop().unwrap_or(0));
                if group == Group::Entries {
                    parts.sort_unstable();
                }
                self.parts.push(format!("[{}]", parts.join(",")));
            }
            Event::Enter(_) | Event::Aside(_) => {}
        }
    }
}
