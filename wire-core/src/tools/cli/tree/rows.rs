//! Which of the reader's events are rows of the tree, and what each row says.

use crate::tools::inspect::{Aside, Event, Group, Leaf, PathStep, visible};

/// Deeper rows are indented no further, so that they stay on the screen.
const MAX_INDENT: usize = 24;

pub(super) enum Value<'a> {
    Nothing,
    Leaf(Leaf<'a>),
    Aside(Aside<'a>),
    TypeName(&'a str),
}

#[derive(Default)]
pub(super) struct Rows {
    /// The indented name of the value that is being read.
    name: String,
    has_row: bool,
}

impl Rows {
    /// The label and value of the row for `event`, if it has one.
    pub(super) fn of<'a>(
        &mut self,
        path: &[PathStep<'_>],
        event: Event<'a>,
    ) -> Option<(String, Value<'a>)> {
        let row = match event {
            Event::Enter(PathStep::Variant(_)) | Event::Close(_) => return None,
            Event::Enter(_) => {
                *self = Self { name: name(path), has_row: false };
                return None;
            }
            Event::Open(_) | Event::Leaf(Leaf::Bytes([])) if self.has_row => return None,
            Event::Open(_) if path.is_empty() => return None,
            Event::Open(Group::Struct(name)) => (self.name.clone(), Value::TypeName(name)),
            Event::Open(_) => (self.name.clone(), Value::Nothing),
            Event::Leaf(scalar) => (self.name.clone(), Value::Leaf(scalar)),
            Event::Aside(Aside::BitRange(lowest, highest)) => {
                self.name = self.label(&match lowest == highest {
                    true => format!("bit {lowest}"),
                    false => format!("bits {lowest}-{highest}"),
                });
                return None;
            }
            Event::Aside(aside) => {
                // These do not directly follow the name of the value that they belong to.
                if let Aside::Size(_)
                | Aside::Id(..)
                | Aside::Length(_)
                | Aside::More
                | Aside::End
                | Aside::Magic
                | Aside::Pad
                | Aside::Bits(..)
                | Aside::Skipped = aside
                {
                    self.name = name(path);
                }
                let word = match aside {
                    Aside::Count(_) => "count",
                    Aside::Length(_) => "length",
                    Aside::Size(_) => "size",
                    Aside::Some | Aside::More => "flag",
                    Aside::Tag(..) => "tag",
                    Aside::Id(..) => "id",
                    Aside::End => "end",
                    Aside::Magic => "magic",
                    Aside::Pad => "padding",
                    Aside::Bits(..) | Aside::BitRange(..) => "bits",
                    Aside::Skipped => "skipped",
                    Aside::Absent(field) => {
                        self.name = name(&[path, &[PathStep::Field(field)]].concat());
                        "absent"
                    }
                };
                (self.label(word), Value::Aside(aside))
            }
        };
        self.has_row = true;
        Some(row)
    }

    pub(super) fn name(&self) -> &str {
        &self.name
    }

    fn label(&self, word: &str) -> String {
        format!("{}{}({word})", self.name, if self.name.is_empty() { "" } else { " " })
    }
}

/// A variant is named beside its tag, so it adds no level.
fn name(path: &[PathStep<'_>]) -> String {
    let mut steps = path.iter().filter(|step| !matches!(step, PathStep::Variant(_)));
    match steps.next_back() {
        Some(last) => format!("{}{last}", "  ".repeat(steps.take(MAX_INDENT).count())),
        None => String::new(),
    }
}

impl Value<'_> {
    /// What stands beside `chunk`, which is one line of the row's bytes.
    pub(super) fn text(&self, chunk: &[u8], is_first: bool) -> String {
        match *self {
            Self::Leaf(Leaf::Bytes(_)) => {
                chunk.iter().map(u8::to_string).collect::<Vec<_>>().join(", ")
            }
            Self::Aside(Aside::Magic) => format!("b\"{}\"", chunk.escape_ascii()),
            _ if !is_first => String::new(),
            Self::Leaf(Leaf::Name(name)) | Self::TypeName(name) => visible(name),
            Self::Leaf(scalar @ Leaf::Text(_)) => scalar.to_string(),
            Self::Leaf(Leaf::None) => "none".into(),
            Self::Leaf(scalar) => scalar.to_string().replace('"', ""),
            Self::Aside(Aside::Count(number) | Aside::Length(number) | Aside::Size(number))
            | Self::Aside(Aside::Tag(number, None) | Aside::Id(number, None)) => number.to_string(),
            Self::Aside(Aside::Tag(number, Some(name)) | Aside::Id(number, Some(name))) => {
                format!("{number} {}", visible(name))
            }
            Self::Aside(Aside::Some) => "some".into(),
            Self::Aside(Aside::More) => "more".into(),
            Self::Aside(Aside::Bits(group, size)) => {
                let bytes = group.to_be_bytes().map(|byte| format!("{byte:08b}"));
                bytes[8 - size..].join(" ")
            }
            Self::Aside(
                Aside::End | Aside::Pad | Aside::BitRange(..) | Aside::Skipped | Aside::Absent(_),
            )
            | Self::Nothing => String::new(),
        }
    }
}
