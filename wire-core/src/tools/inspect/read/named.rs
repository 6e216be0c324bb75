//! Structs, enums and frames.

use super::{Reader, Result};
use crate::describe::{Other, Type, Variant, short_name};
use crate::error::{Cause, Quantity};

use crate::tools::inspect::{Aside, Event, Group, Leaf, OTHER_BODY, OTHER_ID, OTHER_TAG, PathStep};
use crate::tools::schema::{Kind, NamedEnum};

#[derive(Clone, Copy)]
pub(super) enum Case<'a> {
    Variant(&'a Variant),
    Other(&'a Other),
}

/// The variant that an id stands for, and its name.
pub(super) type Found<'a> = Option<(&'a str, Case<'a>)>;

impl<'a> Reader<'a, '_> {
    pub(super) fn named(&mut self, name: &'a str) -> Result {
        let filler = self.target.schema.definitions[name].filler();
        match self.target.schema.kind(name) {
            Kind::Struct(fields) => self.fields(Group::Struct(short_name(name)), filler, fields),
            Kind::Plain(of) | Kind::Variants(of) => {
                filler.map_or(Ok(()), |filler| self.filler(filler))?;
                let (start, tag) = (self.position, self.bits(of.envelope.id())? as i128);
                self.after_tag(of, tag, start, start)
            }
            Kind::Framed(of, header) => self.frame(of, header),
        }
    }

    pub(super) fn untagged(&mut self, ty: &'a Type) -> Result {
        let (of, tag, start) = (self.target.schema.untagged(ty), self.stated_tag, self.position);
        if !of.envelope.id().ty.has(tag) {
            return Err(self.fail(start, Cause::UnknownTag { found: tag.into() }));
        }
        self.after_tag(of, tag, start, start)?;
        // The variant may have stated another.
        self.stated_tag = tag;
        Ok(())
    }

    pub(super) fn find(&self, of: NamedEnum<'a>, id: i128) -> Found<'a> {
        let known =
            self.target.variant(of.name, id).map(|(name, each)| (name, Case::Variant(each)));
        let other = of.definition.other.as_ref().filter(|other| other.holds.has(id));
        known.or(other.map(|other| (&other.name[..], Case::Other(other))))
    }

    /// Reads what follows a `tag` that began at `start`. Its bytes are not yet shown `from` on.
    pub(super) fn after_tag(
        &mut self,
        of: NamedEnum<'a>,
        tag: i128,
        start: usize,
        from: usize,
    ) -> Result {
        match self.find(of, tag) {
            None => Err(self.fail(start, Cause::UnknownTag { found: tag.into() })),
            Some((name, Case::Variant(variant))) if variant.fields.is_empty() => {
                self.emit(from, Event::Leaf(Leaf::Name(name)));
                Ok(())
            }
            Some((name, case)) => {
                self.emit(from, Event::Aside(Aside::Tag(tag, Some(name))));
                self.group(Group::Members, |this| this.variant(name, case, tag, false))
            }
        }
    }

    /// Reads a variant as one member of an open group.
    pub(super) fn variant(
        &mut self,
        name: &'a str,
        case: Case<'a>,
        id: i128,
        is_framed: bool,
    ) -> Result {
        self.at(PathStep::Variant(name), |this| match case {
            Case::Variant(variant) => this.fields(Group::Members, None, &variant.fields),
            Case::Other(kept) => this.group(Group::Members, |it| it.other(kept, id, is_framed)),
        })
    }

    fn other(&mut self, other: &Other, id: i128, is_framed: bool) -> Result {
        self.at(PathStep::Field(if is_framed { OTHER_ID } else { OTHER_TAG }), |this| {
            this.emit(this.position, Event::Leaf(Leaf::Signed(id)));
            Ok(())
        })?;
        if !is_framed {
            return Ok(());
        }
        self.at(PathStep::Field(OTHER_BODY), |this| {
            let left = this.rest()?.len();
            let size = this.within(this.position, left, Quantity::Items, other.max)?;
            this.bytes(this.position, size)
        })
    }
}
