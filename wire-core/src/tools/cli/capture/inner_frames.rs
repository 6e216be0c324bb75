//! The frames inside a value that is not one itself, such as a datagram that starts with a client's id.

use crate::tools::capture::Frame;
use crate::tools::inspect::{Event, PathStep, Sink};
use std::ops::Range;

pub(super) struct InnerFrame {
    pub(super) message: String,
    pub(super) bytes: Range<usize>,
    /// The number of steps that lead to it.
    pub(super) depth: usize,
}

/// In order, up to the first fault. A frame inside one of them is just a field of that one.
pub(super) fn inner_frames(value: &Frame<'_>) -> Vec<InnerFrame> {
    let mut found = Outermost(Vec::new());
    if !value.target.is_framed() {
        value.target.read(value.input, &mut found);
    }
    found.0
}

struct Outermost(Vec<InnerFrame>);

impl Sink for Outermost {
    fn event(&mut self, _: &[PathStep<'_>], _: Range<usize>, _: Event<'_>) {}

    fn frame(&mut self, path: &[PathStep<'_>], bytes: Range<usize>, message: &str) {
        self.0.truncate(self.0.partition_point(|earlier| earlier.bytes.start < bytes.start));
        self.0.push(InnerFrame { message: message.into(), bytes, depth: path.len() });
    }
}
