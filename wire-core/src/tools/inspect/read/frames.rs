//! Frames and their headers.

use super::named::Case;
use super::{Reader, Result};
use crate::describe::{HeaderLayout, HeaderRole, KEEP_ALIVE_ID, Step};
use crate::dialect::header::HeaderSize;
use crate::error::Cause;
use crate::tools::inspect::{Aside, Event, Group, PathStep};
use crate::tools::schema::NamedEnum;

/// What the header that is being read has said so far.
#[derive(Clone, Copy)]
pub(super) struct OpenHeader<'a> {
    of: NamedEnum<'a>,
    pub(super) id: i128,
    length: i64,
    length_end: usize,
    /// Whether its fields have names to show.
    pub(super) is_named: bool,
}

impl<'a> Reader<'a, '_> {
    pub(super) fn frame(&mut self, of: NamedEnum<'a>, header: &'a HeaderLayout) -> Result {
        let (start, keeps_header) = (self.position, header.kept_struct().is_some());
        // A header's other fields and the message are members of one group.
        if keeps_header {
            self.emit(start, Event::Open(Group::Members));
        }
        let open = self.frame_header(of, header)?;
        let end = self.end_of_frame(header, start, open)?;
        let (name, case) = self.message(of, open.id, start)?;
        if !header.has_id() || open.id == KEEP_ALIVE_ID {
            self.emit(self.position, Event::Aside(Aside::Message(name)));
        }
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

    pub(super) fn finish_message(&mut self, end: usize, name: &'a str, case: Case<'a>) -> Result {
        self.path.push(PathStep::Variant(name));
        self.finish(end, matches!(case, Case::Variant(message) if message.extensible))?;
        self.path.pop();
        Ok(())
    }

    pub(super) fn frame_header(
        &mut self,
        of: NamedEnum<'a>,
        header: &'a HeaderLayout,
    ) -> Result<OpenHeader<'a>> {
        let (start, is_named) = (self.position, header.name.is_some());
        let open = OpenHeader { of, id: 0, length: 0, length_end: start, is_named };
        if self.keep_alive(header)? {
            return Ok(OpenHeader { id: KEEP_ALIVE_ID, ..open });
        }
        self.header = Some(open);
        let (filler, steps) = (header.layout.filler(), self.target.steps(&header.layout.fields));
        let key = || self.target.header_key(of.name);
        match header.kept_struct() {
            Some(name) => self.at(PathStep::Field(key()), |this| this.named(name)),
            None if is_named => self.beside(key(), |this| this.bare_fields(filler, steps)),
            // With no field to name, an error is about the whole header.
            None => self.take(start, Step::total(steps).min).and_then(|_| {
                self.position = start;
                self.bare_fields(filler, steps)
            }),
        }?;
        Ok(self.header.take().expect("a header holds no frame"))
    }

    /// Takes a keep-alive, if the input starts with one.
    fn keep_alive(&mut self, header: &HeaderLayout) -> Result<bool> {
        let (start, Some(size)) = (self.position, header.keep_alive_size()) else {
            return Ok(false);
        };
        if self.take(start, size)?.iter().any(|&byte| byte != 0) {
            self.position = start;
            return Ok(false);
        }
        self.emit(start, Event::Aside(Aside::Length(0)));
        Ok(true)
    }

    pub(super) fn message(
        &mut self,
        of: NamedEnum<'a>,
        id: i128,
        start: usize,
    ) -> Result<(&'a str, Case<'a>)> {
        self.find(of, id).ok_or_else(|| self.fail(start, Cause::UnknownId { found: id.into() }))
    }

    /// Takes the id or length that has just been read. Its bytes are not yet shown `from` on.
    pub(super) fn filled(&mut self, role: HeaderRole, number: i128, from: usize) {
        let Some(mut open) = self.header else { return };
        let aside = match role {
            HeaderRole::Id => {
                open.id = number;
                Aside::Id(number, self.find(open.of, number).map(|(name, _)| name))
            }
            HeaderRole::Length(_) => {
                open.length = i64::try_from(number).unwrap_or(i64::MAX);
                open.length_end = self.position;
                Aside::Length(open.length)
            }
        };
        self.header = Some(open);
        self.emit(from, Event::Aside(aside));
    }

    /// Where the header, which began at `start` and has just been read, says that its frame ends.
    pub(super) fn stated_end(
        &mut self,
        header: &HeaderLayout,
        start: usize,
        open: OpenHeader<'a>,
    ) -> Result<Option<usize>> {
        let Some(field) = header.length_field() else { return Ok(None) };
        let own = HeaderSize {
            whole: self.position - start,
            after_length: self.position - open.length_end,
        };
        let size = if open.id == KEEP_ALIVE_ID { Ok(0) } else { field.body(open.length, own) };
        let size = size.map_err(|cause| self.fail(start, cause))?;
        match self.position.saturating_add(size) {
            end if self.depth == 0 && end > self.input.max_size => Err(self.too_large(start, end)),
            end => Ok(Some(end)),
        }
    }

    /// As much of the [stated](Self::stated_end) frame as there is.
    fn end_of_frame(
        &mut self,
        header: &HeaderLayout,
        start: usize,
        open: OpenHeader<'a>,
    ) -> Result<Option<usize>> {
        let Some(stated_end) = self.stated_end(header, start, open)? else { return Ok(None) };
        let size = stated_end - self.position;
        self.expect(start, size, true)?;
        let end = self.position + size.min(self.unread().len());
        if self.depth == 0 {
            self.outer_frame_end = Some(end);
        }
        Ok(Some(end))
    }
}
