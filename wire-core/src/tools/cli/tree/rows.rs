//! Which of the reader's events are rows of the tree, and what each row says.

use crate::tools::inspect::{Aside, Event, Group, Leaf, PathStep, visible};
use std::fmt::{self, Write};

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
    /// The indented name of the value that is being read, and then perhaps a word for one row.
    label: String,
    name_size: usize,
    has_row: bool,
}

impl Rows {
    pub(super) fn reset(&mut self) {
        self.name(&[]);
        self.has_row = false;
    }

    /// The value of the row for `event`, if it has one.
    pub(super) fn of<'a>(&mut self, path: &[PathStep<'_>], event: Event<'a>) -> Option<Value<'a>> {
        self.drop_word();
        let value = match event {
            Event::Enter(PathStep::Variant(_)) | Event::Close(_) => return None,
            Event::Enter(_) => {
                self.name(path);
                self.has_row = false;
                return None;
            }
            Event::Open(_) | Event::Leaf(Leaf::Bytes([])) if self.has_row => return None,
            Event::Open(_) if path.is_empty() => return None,
            Event::Open(Group::Struct(name)) => Value::TypeName(name),
            Event::Open(_) => Value::Nothing,
            Event::Leaf(scalar) => Value::Leaf(scalar),
            Event::Aside(Aside::BitRange(lowest, highest)) => {
                self.add_word(&match lowest == highest {
                    true => format!("bit {lowest}"),
                    false => format!("bits {lowest}-{highest}"),
                });
                self.name_size = self.label.len();
                return None;
            }
            Event::Aside(aside) => {
                // These do not directly follow the name of the value that they belong to.
                if let Aside::Size(_)
                | Aside::Id(..)
                | Aside::Message(_)
                | Aside::Length(_)
                | Aside::More
                | Aside::End
                | Aside::Filler(_)
                | Aside::Bits(..)
                | Aside::Skipped = aside
                {
                    self.name(path);
                }
                let word = match aside {
                    Aside::Count(_) => "count",
                    Aside::Length(_) => "length",
                    Aside::Size(_) => "size",
                    Aside::Some | Aside::More => "flag",
                    Aside::Tag(..) => "tag",
                    Aside::Id(..) => "id",
                    Aside::Message(_) => "no id",
                    Aside::End => "end",
                    Aside::Filler(filler) => filler.label(),
                    Aside::Bits(..) | Aside::BitRange(..) => "bits",
                    Aside::Skipped => "skipped",
                    Aside::Absent(missing) => {
                        self.name(&[path, &[PathStep::Field(missing.of.name)]].concat());
                        "absent"
                    }
                };
                self.add_word(word);
                Value::Aside(aside)
            }
        };
        self.has_row = true;
        Some(value)
    }

    /// That of the last row.
    pub(super) fn label(&self) -> &str {
        &self.label
    }

    pub(super) fn drop_word(&mut self) {
        self.label.truncate(self.name_size);
    }

    pub(super) fn start_unread(&mut self) {
        self.name(&[]);
        self.add_word("not read");
    }

    fn add_word(&mut self, word: &str) {
        self.label.extend([if self.label.is_empty() { "(" } else { " (" }, word, ")"]);
    }

    /// A variant is named beside its tag, so it adds no level.
    fn name(&mut self, path: &[PathStep<'_>]) {
        self.label.clear();
        let mut steps = path.iter().filter(|step| !matches!(step, PathStep::Variant(_)));
        if let Some(last) = steps.next_back() {
            self.label.extend(steps.take(MAX_INDENT).map(|_| "  "));
            write!(self.label, "{last}").expect("a string takes any text");
        }
        self.name_size = self.label.len();
    }
}

impl Value<'_> {
    /// Writes what stands beside `chunk`, which is one line of the row's bytes.
    pub(super) fn write(&self, text: &mut String, chunk: &[u8], is_first: bool) -> fmt::Result {
        match *self {
            Self::Leaf(Leaf::Bytes(_)) => chunk.iter().try_for_each(|byte| {
                text.push_str(if text.is_empty() { "" } else { ", " });
                write!(text, "{byte}")
            }),
            Self::Aside(Aside::Filler(filler)) if filler.checked.is_some() => {
                write!(text, "b\"{}\"", chunk.escape_ascii())
            }
            _ if !is_first => Ok(()),
            Self::Leaf(Leaf::Name(name)) | Self::TypeName(name) => text.write_str(&visible(name)),
            Self::Leaf(scalar @ Leaf::Text(_)) => write!(text, "{scalar}"),
            Self::Leaf(Leaf::None) => text.write_str("none"),
            Self::Leaf(scalar) => {
                write!(text, "{scalar}")?;
                if text.starts_with('"') {
                    text.retain(|character| character != '"');
                }
                Ok(())
            }
            Self::Aside(Aside::Count(number) | Aside::Length(number) | Aside::Size(number)) => {
                write!(text, "{number}")
            }
            Self::Aside(Aside::Message(name)) => text.write_str(&visible(name)),
            Self::Aside(Aside::Tag(number, None) | Aside::Id(number, None)) => {
                write!(text, "{number}")
            }
            Self::Aside(Aside::Tag(number, Some(name)) | Aside::Id(number, Some(name))) => {
                write!(text, "{number} {}", visible(name))
            }
            Self::Aside(Aside::Some) => text.write_str("some"),
            Self::Aside(Aside::More) => text.write_str("more"),
            Self::Aside(Aside::Bits(group, size)) => {
                let bytes = group.to_be_bytes().map(|byte| format!("{byte:08b}"));
                text.write_str(&bytes[8 - size..].join(" "))
            }
            Self::Aside(Aside::Absent(missing)) => write!(text, "{}", missing.value),
            Self::Aside(Aside::End | Aside::Filler(_) | Aside::BitRange(..) | Aside::Skipped)
            | Self::Nothing => Ok(()),
        }
    }
}
