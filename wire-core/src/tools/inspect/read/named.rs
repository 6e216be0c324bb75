//! Structs, enums and frames.

use super::{Reader, Result};
use crate::describe::{Definition, Envelope, Field, Header, Number, Other, Variant};
use crate::error::{Cause, Quantity};
use crate::tools::inspect::failure::Blame;
use crate::tools::inspect::{Aside, Event, Group, Leaf, OTHER_BODY, OTHER_ID, OTHER_TAG, PathStep};
use crate::tools::schema::short_name;
use std::prelude::rust_2024::*;

#[derive(Clone, Copy)]
enum Found<'a> {
    Variant(&'a str, &'a Variant),
    Other(&'a Other),
    Nothing,
}

impl<'a> Found<'a> {
    fn name(self) -> Option<&'a str> {
        match self {
            Self::Variant(name, _) => Some(name),
            Self::Other(other) => Some(&other.name),
            Self::Nothing => None,
        }
    }
}

impl<'a> Reader<'a, '_> {
    pub(super) fn named(&mut self, name: &'a str) -> Result {
        match &self.target.schema.definitions[name] {
            Definition::Struct { fields, .. } => {
                self.fields(Group::Struct(short_name(name)), fields)
            }
            Definition::Enum { envelope: Envelope::Tag(tag), other, .. } => {
                self.tagged(name, *tag, other)
            }
            Definition::Enum { envelope: Envelope::Frame(header), other, .. } => {
                self.frame(name, *header, other)
            }
        }
    }

    pub(super) fn fields(&mut self, group: Group<'_>, fields: &'a [Field]) -> Result {
        self.expect(self.position, self.target.schema.least_size(fields), Blame::Field)?;
        self.group(group, |this| {
            for field in fields {
                if field.default && this.unread().is_empty() && this.rest()?.is_empty() {
                    this.emit(this.position, Event::Aside(Aside::Absent(&field.name)));
                    if this.is_key {
                        this.empty(&field.ty)?;
                    }
                } else {
                    this.part(PathStep::Field(&field.name), &field.ty)?;
                }
            }
            Ok(())
        })
    }

    fn find(&self, name: &str, id: i64, other: &'a Option<Other>) -> Found<'a> {
        match (self.target.variant(name, id), other) {
            (Some((name, variant)), _) => Found::Variant(name, variant),
            (None, Some(other)) if other.holds.range().contains(&id) => Found::Other(other),
            (None, _) => Found::Nothing,
        }
    }

    fn tagged(&mut self, name: &str, tag: Number, other: &'a Option<Other>) -> Result {
        let start = self.position;
        let tag = self.int(tag)?;
        match self.find(name, tag, other) {
            Found::Nothing => Err(self.fail(start, Cause::UnknownTag { found: tag })),
            Found::Variant(name, variant) if variant.fields.is_empty() => {
                self.emit(start, Event::Leaf(Leaf::Name(name)));
                Ok(())
            }
            found => {
                self.emit(start, Event::Aside(Aside::Tag(tag, found.name())));
                self.variant(found, tag, false)
            }
        }
    }

    fn frame(&mut self, name: &str, header: Header, other: &'a Option<Other>) -> Result {
        let start = self.position;
        let (id, found, size) = self.header(name, header, other)?;
        let (body, is_outermost) =
            (self.position..self.position.saturating_add(size), self.depth == 0);
        if is_outermost && body.end > self.input.max_size {
            return Err(self.too_large(start, body.end));
        }
        self.expect(start, size, Blame::Frame)?;
        let end = body.start + size.min(self.unread().len());
        if is_outermost {
            self.outer_frame_end = Some(end);
        }
        if let Found::Nothing = found {
            return Err(self.fail(start, Cause::UnknownId { found: id }));
        }
        let outer = self.frame_end.replace(end);
        self.variant(found, id, true)?;
        let last_field_end = std::mem::replace(&mut self.position, end);
        if last_field_end < end {
            self.skipped += end - last_field_end;
            self.emit(last_field_end, Event::Aside(Aside::Skipped));
        }
        self.frame_end = outer;
        Ok(())
    }

    /// Returns the id, its variant, and the size of the body.
    fn header(
        &mut self,
        name: &str,
        header: Header,
        other: &'a Option<Other>,
    ) -> Result<(i64, Found<'a>, usize)> {
        let start = self.position;
        self.take(start, header.size())?;
        self.position = start;
        let (mut id, mut length, mut found) = (0, 0, Found::Nothing);
        for is_id in [header.id_first, !header.id_first] {
            let from = self.position;
            let aside = if is_id {
                id = self.int(header.id)?;
                found = self.find(name, id, other);
                Aside::Id(id, found.name())
            } else {
                length = self.int(header.length)?;
                Aside::Length(length)
            };
            self.emit(from, Event::Aside(aside));
        }
        let least = header.least_length();
        if length < least as i64 {
            return Err(self.fail(start, Cause::FrameLength { found: length, least }));
        }
        Ok((id, found, length as usize - least))
    }

    fn variant(&mut self, found: Found<'a>, id: i64, is_framed: bool) -> Result {
        let step = PathStep::Variant(found.name().unwrap_or_default());
        self.group(Group::Members, |this| {
            this.at(step, |this| match found {
                Found::Variant(_, variant) => this.fields(Group::Members, &variant.fields),
                Found::Other(other) => {
                    this.group(Group::Members, |this| this.other(other, id, is_framed))
                }
                Found::Nothing => unreachable!("an unknown tag has failed the read"),
            })
        })
    }

    fn other(&mut self, other: &Other, id: i64, is_framed: bool) -> Result {
        self.at(PathStep::Field(if is_framed { OTHER_ID } else { OTHER_TAG }), |this| {
            this.emit(this.position, Event::Leaf(Leaf::Signed(id.into())));
            Ok(())
        })?;
        if !is_framed {
            return Ok(());
        }
        self.at(PathStep::Field(OTHER_BODY), |this| {
            let size =
                this.within(this.position, this.unread().len(), Quantity::Items, other.max)?;
            this.bytes(this.position, size)
        })
    }
}
