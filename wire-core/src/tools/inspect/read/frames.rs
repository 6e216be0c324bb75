//! Frames and their headers.

use super::named::Case;
use super::{Reader, Result};
use crate::describe::{FrameHeader, Header, Mark};
use crate::dialect::header::HeaderSize;
use crate::error::Cause;
use crate::tools::inspect::failure::Blame;
use crate::tools::inspect::{Aside, Event, Group, PathStep};
use crate::tools::schema::NamedEnum;

/// What the header that is being read has said so far.
#[derive(Clone, Copy)]
pub(super) struct OpenHeader<'a> {
    of: NamedEnum<'a>,
    pub(super) id: i64,
    length: i64,
    length_end: usize,
}

impl<'a> Reader<'a, '_> {
    pub(super) fn frame(&mut self, of: NamedEnum<'a>, header: &'a Header) -> Result {
        let (start, keeps_header) = (self.position, header.kept_struct().is_some());
        // A header's other fields and the message are members of one group.
        if keeps_header {
            self.emit(start, Event::Open(Group::Members));
        }
        let open = self.frame_header(of, header)?;
        let end = self.end_of_frame(header, start, open)?;
        let (name, case) = self.message(of, open.id, start)?;
        let outer = self.frame_end;
        self.frame_end = end.or(outer);
        if !keeps_header {
            self.emit(self.position, Event::Open(Group::Members));
        }
        self.variant(name, case, open.id, true)?;
        self.emit(self.position, Event::Close(Group::Members));
        self.finish_message(end.unwrap_or(self.position), name, case)?;
        self.frame_end = outer;
        self.sink.frame(&self.path, start..self.position, name);
        Ok(())
    }

    fn finish_message(&mut self, end: usize, name: &'a str, case: Case<'a>) -> Result {
        self.path.push(PathStep::Variant(name));
        self.finish(end, matches!(case, Case::Variant(message) if message.extensible))?;
        self.path.pop();
        Ok(())
    }

    /// Reads the whole input as the body of the message `id`.
    pub(super) fn body(&mut self, of: NamedEnum<'a>, id: i64) -> Result {
        self.emit(0, Event::Aside(Aside::Id(id, self.find(of, id).map(|(name, _)| name))));
        let (name, case) = self.message(of, id, 0)?;
        self.group(Group::Members, |this| this.variant(name, case, id, true))?;
        self.finish_message(self.input.bytes.len(), name, case)
    }

    pub(super) fn frame_header(
        &mut self,
        of: NamedEnum<'a>,
        header: &'a Header,
    ) -> Result<OpenHeader<'a>> {
        self.header = Some(OpenHeader { of, id: 0, length: 0, length_end: self.position });
        match header {
            Header::Pair(pair) => self.pair(*pair),
            Header::Struct(own) => {
                self.header_struct(&own.name, self.target.header_key(of.name), own.has_other_fields)
            }
        }?;
        Ok(self.header.take().expect("a header holds no frame"))
    }

    pub(super) fn message(
        &mut self,
        of: NamedEnum<'a>,
        id: i64,
        start: usize,
    ) -> Result<(&'a str, Case<'a>)> {
        self.find(of, id).ok_or_else(|| self.fail(start, Cause::UnknownId { found: id }))
    }

    fn pair(&mut self, pair: FrameHeader) -> Result {
        let start = self.position;
        self.take(start, pair.least_size())?;
        self.position = start;
        let mut fields = [(pair.id, Mark::Id), (pair.length, Mark::Length(pair.covers))];
        fields.rotate_left(usize::from(!pair.is_id_first));
        fields.into_iter().try_for_each(|(int, mark)| {
            let from = self.position;
            self.bits(int).map(|bits| self.marked(mark, bits as i128, from))
        })
    }

    fn header_struct(&mut self, name: &'a str, key: &'a str, is_kept: bool) -> Result {
        if is_kept {
            return self.at(PathStep::Field(key), |this| this.named(name));
        }
        let schema = self.target.schema;
        self.path.push(PathStep::Field(key));
        self.bare_fields(schema.definitions[name].magic(), schema.fields_of(name))?;
        self.path.pop();
        Ok(())
    }

    /// Takes the id or length that has just been read. Its bytes are not yet shown `from` on.
    pub(super) fn marked(&mut self, mark: Mark, number: i128, from: usize) {
        let (Some(mut open), number) = (self.header, i64::try_from(number).unwrap_or(i64::MAX))
        else {
            return;
        };
        let aside = match mark {
            Mark::Id => {
                open.id = number;
                Aside::Id(number, self.find(open.of, number).map(|(name, _)| name))
            }
            Mark::Length(_) => {
                (open.length, open.length_end) = (number, self.position);
                Aside::Length(number)
            }
        };
        self.header = Some(open);
        self.emit(from, Event::Aside(aside));
    }

    /// Where the header, which began at `start` and has just been read, says that its frame ends.
    pub(super) fn stated_end(
        &mut self,
        header: &Header,
        start: usize,
        open: OpenHeader<'a>,
    ) -> Result<Option<usize>> {
        let Some(field) = header.length_field() else { return Ok(None) };
        let own = HeaderSize {
            whole: self.position - start,
            after_length: self.position - open.length_end,
        };
        let size = field.body(open.length, own).map_err(|cause| self.fail(start, cause))?;
        match self.position.saturating_add(size) {
            end if self.depth == 0 && end > self.input.max_size => Err(self.too_large(start, end)),
            end => Ok(Some(end)),
        }
    }

    /// As much of the [stated](Self::stated_end) frame as there is.
    fn end_of_frame(
        &mut self,
        header: &Header,
        start: usize,
        open: OpenHeader<'a>,
    ) -> Result<Option<usize>> {
        let Some(stated_end) = self.stated_end(header, start, open)? else { return Ok(None) };
        let size = stated_end - self.position;
        self.expect(start, size, Blame::Frame)?;
        let end = self.position + size.min(self.unread().len());
        if self.depth == 0 {
            self.outer_frame_end = Some(end);
        }
        Ok(Some(end))
    }
}
