//! The state of a read. It gives the derived reader's verdicts.

mod collections;
mod frames;
mod named;
mod numbers;
#[cfg(feature = "cli")]
mod probe;
#[cfg(feature = "cli")]
mod root;
mod steps;
mod text;

#[cfg(feature = "cli")]
pub(crate) use {
    probe::{Fit, Opening},
    root::Outcome,
};

use super::event::spell;
use super::failure::Verdict;
use super::known::Known;
use super::to_value::ToValue;
use super::{Aside, Event, Failure, Group, Leaf, MAX_DEPTH, PathStep, Sink, Target};
use crate::describe::{Flag, Scalar, Type, Value};
use crate::error::Cause;

/// How many values of no bytes a read may meet, besides some for each byte that it has read.
const EMPTY_VALUES: usize = 1 << 17;
const EMPTY_VALUES_PER_BYTE: usize = 32;

#[derive(Clone, Copy)]
pub(crate) struct Input<'a> {
    pub(crate) bytes: &'a [u8],
    /// Whether nothing will follow `bytes`.
    is_complete: bool,
    /// The most bytes that one frame or value may take.
    max_size: usize,
    /// The id of the message, if `bytes` are only its body.
    #[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only a capture has bare bodies"))]
    id: Option<i64>,
}

impl<'a> Input<'a> {
    /// Takes at most one byte past the limit, so that no verdict depends on how much has arrived.
    pub(crate) fn new(bytes: &'a [u8], is_complete: bool, max_size: usize) -> Self {
        let size = bytes.len().min(max_size.saturating_add(1));
        Self {
            bytes: &bytes[..size],
            is_complete: is_complete && bytes.len() <= max_size,
            max_size,
            id: None,
        }
    }
}

/// The read cannot go on. The reader knows why.
struct Halt;

type Result<T = ()> = std::result::Result<T, Halt>;

struct Reader<'a, 's> {
    target: &'a Target<'a>,
    input: Input<'a>,
    sink: &'s mut dyn Sink,
    position: usize,
    /// The end of the innermost frame, or field with `size`.
    frame_end: Option<usize>,
    /// The end of the frame that is the whole value, once its header is known to be possible.
    outer_frame_end: Option<usize>,
    path: Vec<PathStep<'a>>,
    depth: usize,
    empty_values: usize,
    skipped: usize,
    /// Whether this reads a key again, to compare it with others.
    is_key: bool,
    /// The last bool, integer or tag that was read.
    last_number: i128,
    /// The last struct or absent option that was read, since its field began.
    last_whole: Option<Known<'a>>,
    /// Each field of the structs and variants that are being read.
    known: Vec<Known<'a>>,
    /// The count or length that earlier fields state for the value that is read next.
    stated_count: i128,
    stated_tag: i128,
    header: Option<frames::OpenHeader<'a>>,
    verdict: Verdict,
    starved: Option<usize>,
}

impl Target<'_> {
    /// The value of type `ty` that is all of `bytes`.
    pub(crate) fn value(&self, ty: &Type, bytes: &[u8]) -> std::result::Result<Value, Failure> {
        let mut value = ToValue::default();
        let mut reader = Reader::new(self, Input::new(bytes, true, usize::MAX), &mut value);
        let _ = reader.value(ty).and_then(|()| reader.finish(bytes.len(), false));
        reader.verdict.failure.map_or_else(|| Ok(value.finish()), Err)
    }
}

impl<'a, 's> Reader<'a, 's> {
    fn new(target: &'a Target<'a>, input: Input<'a>, sink: &'s mut dyn Sink) -> Self {
        Self {
            target,
            input,
            sink,
            position: 0,
            frame_end: None,
            outer_frame_end: None,
            path: Vec::new(),
            depth: 0,
            empty_values: 0,
            skipped: 0,
            is_key: false,
            last_number: 0,
            last_whole: None,
            known: Vec::new(),
            stated_tag: 0,
            stated_count: 0,
            header: None,
            verdict: Verdict::default(),
            starved: None,
        }
    }

    fn value(&mut self, ty: &'a Type) -> Result {
        self.within_limits(|this| match ty {
            Type::Scalar(scalar) => this.scalar(scalar),
            Type::Text(layout) => this.text(*layout),
            Type::Collection(collection) => this.collection(collection),
            Type::Array(array) => this.array(array),
            Type::Option { flag, item } => this.option(*flag, item),
            Type::Tuple(items) => this.tuple(items),
            Type::Boxed(item) => this.value(item),
            Type::Untagged(_) => this.untagged(ty),
            Type::Named(name) => this.named(name),
        })
    }

    /// Runs the read of one value, and counts it.
    fn within_limits(&mut self, read: impl FnOnce(&mut Self) -> Result) -> Result {
        let start = self.position;
        if self.depth == MAX_DEPTH {
            return Err(self.fail(start, Cause::TooDeep { allowed: MAX_DEPTH, largest: 0 }));
        }
        self.depth += 1;
        let result = read(self);
        self.depth -= 1;
        result?;
        self.count_empty(start, usize::from(self.position == start))
    }

    fn count_empty(&mut self, start: usize, values: usize) -> Result {
        self.empty_values += values;
        if self.empty_values > EMPTY_VALUES + EMPTY_VALUES_PER_BYTE * self.position {
            return Err(self.fail(start, Cause::TooManyEmpty { found: self.empty_values }));
        }
        Ok(())
    }

    fn scalar(&mut self, scalar: &Scalar) -> Result {
        let (start, mut buffer) = (self.position, [0; 4]);
        let scalar = match *scalar {
            Scalar::Int(int) if int.ty.is_signed => Leaf::Signed(self.bits(int)? as i128),
            Scalar::Int(int) => Leaf::Unsigned(self.bits(int)?),
            Scalar::Float(float) => self.float(float)?,
            Scalar::Bool(flag) => Leaf::Bool(self.flag(flag)?),
            Scalar::Char(encoding) => {
                Leaf::Text(self.char(start, encoding)?.encode_utf8(&mut buffer))
            }
            Scalar::Guid(order) => {
                let bytes = self.take(start, 16)?.try_into().expect("16 bytes were taken");
                Leaf::Guid(uuid::Uuid::from_bytes(order.swap(bytes)))
            }
            Scalar::Bit => unreachable!("its list reads it"),
            Scalar::Opaque(_) => unreachable!("a target has no opaque types"),
        };
        self.emit(start, Event::Leaf(scalar));
        Ok(())
    }

    fn option(&mut self, flag: Flag, item: &'a Type) -> Result {
        let start = self.position;
        let is_some = match flag {
            Flag::Bool(flag) => self.flag(flag)?,
            Flag::Null | Flag::MinusOne => {
                !self.null(flag.null(item).expect("the schema is valid"))?
            }
            Flag::When => unreachable!("a step reads it"),
        };
        if !is_some {
            self.last_whole = Some(Known::Absent);
            self.emit(start, Event::Leaf(Leaf::None));
            return Ok(());
        }
        if start < self.position {
            self.emit(start, Event::Aside(Aside::Some));
        }
        self.some(item)
    }

    /// Reads the value of an option.
    fn some(&mut self, item: &'a Type) -> Result {
        if item.is_option() {
            self.group(Group::Wrapper, |this| this.value(item))
        } else {
            self.value(item)
        }
    }

    fn tuple(&mut self, items: &'a [Type]) -> Result {
        self.group(Group::Parts, |this| {
            items
                .iter()
                .enumerate()
                .try_for_each(|(index, item)| this.part(PathStep::Part(index), item))
        })
    }

    fn part(&mut self, step: PathStep<'a>, ty: &'a Type) -> Result {
        self.at(step, |this| this.value(ty))
    }

    fn at(&mut self, step: PathStep<'a>, read: impl FnOnce(&mut Self) -> Result) -> Result {
        self.path.push(step);
        self.emit(self.position, Event::Enter(step));
        read(self)?;
        self.path.pop();
        Ok(())
    }

    fn group(&mut self, group: Group<'_>, read: impl FnOnce(&mut Self) -> Result) -> Result {
        self.emit(self.position, Event::Open(group));
        read(self)?;
        self.emit(self.position, Event::Close(group));
        Ok(())
    }

    /// Tells of the bytes from `start` to here.
    fn emit(&mut self, start: usize, event: Event<'_>) {
        self.sink.event(&self.path, start..self.position, event);
    }

    /// Deals with what a frame or a field with `size` has left before its `end`.
    fn finish(&mut self, end: usize, is_extensible: bool) -> Result {
        let start = std::mem::replace(&mut self.position, end);
        // Also after an earlier failure, this tells a search that the fields ended too soon.
        self.skipped += end - start;
        if start < end && !is_extensible {
            return Err(self.fail(start, Cause::LeftOver { left: end - start }));
        }
        if start < end {
            self.emit(start, Event::Aside(Aside::Skipped));
        }
        Ok(())
    }

    fn has_ended(&mut self) -> Result<bool> {
        Ok(self.unread().is_empty() && self.rest()?.is_empty())
    }

    /// Reads `count` bytes of a value that began at `start`.
    fn take(&mut self, start: usize, count: usize) -> Result<&'a [u8]> {
        if let Some(cause) = self.shortfall(start, count)? {
            self.position += self.unread().len();
            return Err(self.fail(start, cause));
        }
        self.position += count;
        Ok(&self.input.bytes[self.position - count..self.position])
    }

    /// Fails the read unless `count` bytes are left, but lets it go on.
    fn expect(&mut self, start: usize, count: usize, is_of_frame: bool) -> Result {
        if let Some(cause) = self.shortfall(start, count)? {
            self.verdict.note(Failure { is_of_frame, ..self.failure(start, cause) });
        }
        Ok(())
    }

    fn shortfall(&mut self, start: usize, needed: usize) -> Result<Option<Cause>> {
        let left = self.unread().len();
        if needed <= left {
            return Ok(None);
        }
        self.await_more(start, self.position.saturating_add(needed))?;
        Ok(Some(Cause::Ended { needed, left }))
    }

    /// The unread bytes, for a value that depends on where they end.
    fn rest(&mut self) -> Result<&'a [u8]> {
        self.await_more(self.position, self.input.bytes.len() + 1).map(|()| self.unread())
    }

    /// Halts if the input may yet grow to the `size` that is needed.
    fn await_more(&mut self, start: usize, size: usize) -> Result {
        if self.frame_end.is_some() || self.input.is_complete {
            return Ok(());
        }
        if self.input.bytes.len() > self.input.max_size {
            return Err(self.too_large(start, size));
        }
        self.starved = Some(size.min(self.input.max_size.saturating_add(1)));
        Err(Halt)
    }

    fn unread(&self) -> &'a [u8] {
        &self.input.bytes[self.position..self.frame_end.unwrap_or(self.input.bytes.len())]
    }

    fn too_large(&mut self, start: usize, size: usize) -> Halt {
        self.fail(
            start,
            Cause::FrameTooLarge { size: size as u64, allowed: self.input.max_size as u64 },
        )
    }

    fn fail(&mut self, start: usize, cause: Cause) -> Halt {
        self.verdict.note(self.failure(start, cause));
        Halt
    }

    fn failure(&self, start: usize, cause: Cause) -> Failure {
        Failure { cause, bytes: start..self.position, path: spell(&self.path), is_of_frame: false }
    }
}
