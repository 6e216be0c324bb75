//! What the parsers find in hex text, in order.

use std::collections::VecDeque;

/// Both count from zero.
#[derive(Clone, Copy, Default)]
pub(super) struct Place {
    pub(super) line: usize,
    pub(super) column: usize,
}

impl Place {
    /// The place after `text`, which starts here and has no line break.
    pub(super) fn after(self, text: &str) -> Self {
        Self { column: self.column + text.chars().count(), ..self }
    }

    pub(super) fn remark(self, text: impl Into<String>) -> Remark {
        Remark { place: self, text: text.into() }
    }
}

/// A mistake, a warning or a hint.
pub(super) struct Remark {
    pub(super) place: Place,
    pub(super) text: String,
}

pub(super) enum Event {
    Bytes(Vec<u8>),
    /// A `*`, which may stand for more than fits in memory.
    Repeat {
        row: Vec<u8>,
        count: u64,
    },
    /// The bytes that follow were sent by the other side of the connection.
    OtherDirection(Place),
    Warning(Remark),
    Mistake(Remark),
}

#[derive(Default)]
pub(super) struct Events {
    queue: VecDeque<Event>,
    warned: Vec<&'static str>,
    hint: Option<Remark>,
}

impl Events {
    pub(super) fn push(&mut self, event: Event) {
        self.queue.push_back(event);
    }

    pub(super) fn bytes(&mut self, bytes: &[u8]) {
        match self.queue.back_mut() {
            Some(Event::Bytes(earlier)) => earlier.extend_from_slice(bytes),
            _ => self.push(Event::Bytes(bytes.into())),
        }
    }

    /// Each warning is given once, since its cause is usually on every line.
    pub(super) fn warn(&mut self, place: Place, text: &'static str) {
        if !self.warned.contains(&text) {
            self.warned.push(text);
            self.push(Event::Warning(place.remark(text)));
        }
    }

    /// Keeps a warning that matters only if the bytes do not decode.
    pub(super) fn set_hint(&mut self, place: Place, text: &'static str) {
        self.hint.get_or_insert_with(|| place.remark(text));
    }

    pub(super) fn hint(&self) -> Option<&Remark> {
        self.hint.as_ref()
    }

    pub(super) fn pop(&mut self) -> Option<Event> {
        self.queue.pop_front()
    }

    pub(super) fn put_back(&mut self, event: Event) {
        self.queue.push_front(event);
    }
}
