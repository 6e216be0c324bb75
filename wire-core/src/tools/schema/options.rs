//! What a [`Loader`](super::Loader) was told, and the layout that this gives an XML file.

use super::Problem;
use super::xml::{self, Language, Layout};
use crate::describe::{self, Field, HeaderRole, Struct, Type};
use crate::dialect::context::End;
use crate::dialect::{Covers, Dialect, Endian, Format, Len, Pdl, Prefix, Text, Width};

pub(super) const NEEDS_A_LENGTH: &str =
    "the option `length-covers` needs a part named `length` in the header";

#[derive(Clone, Debug, Default)]
pub(crate) struct Options {
    pub(super) first_id: Option<i64>,
    pub(super) dialect: Option<Format>,
    pub(super) endian: Option<Endian>,
    pub(super) text: Option<Text>,
    pub(super) len: Option<Len>,
    /// With whether it is nullable.
    pub(super) count: Option<(Prefix, bool)>,
    pub(super) header: Option<Vec<(String, Width)>>,
    pub(super) covers: Option<Covers>,
    pub(super) is_extensible: bool,
}

impl Options {
    /// Each option's name, and whether it was given. `first-id` comes first.
    pub(super) fn names(&self) -> [(&'static str, bool); 9] {
        let Self { first_id, dialect, endian, text, len, count, header, covers, is_extensible } =
            self;
        [
            ("first-id", first_id.is_some()),
            ("dialect", dialect.is_some()),
            ("endian", endian.is_some()),
            ("text", text.is_some()),
            ("len", len.is_some()),
            ("count", count.is_some()),
            ("header", header.is_some()),
            ("length-covers", covers.is_some()),
            ("extensible", *is_extensible),
        ]
    }

    pub(super) fn layout(&self, language: Language) -> Result<Layout, Problem> {
        let format = self.dialect.unwrap_or(language.format());
        let format = self.endian.map_or(format, |endian| format.endian(endian));
        let format = self.text.map_or(format, |text| format.text(text));
        let format = self.len.map_or(format, |len| format.len(len));
        let format = match self.count {
            Some((count, false)) => format.count(count),
            Some((count, true)) => format.nullable_count(count),
            None => format,
        };
        let format = self.covers.map_or(format, |covers| format.length_covers(covers));
        let layout = Layout {
            format,
            header: xml::header(format, self.header.as_deref())?,
            counts_bytes_alike: self.dialect.is_some_and(|dialect| dialect != Pdl::FORMAT),
            first_id: self.first_id.unwrap_or(1),
            is_extensible: self.is_extensible,
        };
        match (self.covers, layout.header.covers()) {
            (Some(_), None) => Err(Problem::new(NEEDS_A_LENGTH)),
            _ => Ok(layout),
        }
    }
}

impl Struct {
    pub(crate) fn covers(&self) -> Option<Covers> {
        let covers = |field: &Field| {
            if let HeaderRole::Length(covers) = field.role? { Some(covers) } else { None }
        };
        self.fields.iter().find_map(covers)
    }
}

/// Such as `length=u16le,id=u8, whose length counts the rest`.
pub(crate) fn header_in_words(header: &Struct) -> String {
    let part = |field: &Field| {
        format!(
            "{}={}",
            field.name,
            field.bare_int().map_or_else(|| super::diff::spell(&field.ty), |int| int.to_string())
        )
    };
    let parts: Vec<String> = header.fields.iter().map(part).collect();
    let length = match header.covers() {
        None => "with no length",
        Some(Covers::Body) => "whose length counts the body",
        Some(Covers::Rest) => "whose length counts the rest",
        Some(Covers::Frame) => "whose length counts the whole frame",
    };
    let offset = header.fields.iter().map(Field::length_offset).find(|&offset| offset != 0);
    format!(
        "{}, {length}{}",
        parts.join(","),
        offset.map(|offset| format!(" {offset:+}")).unwrap_or_default()
    )
}

impl Layout {
    /// A length under another name would be sent as 0.
    pub(super) fn doubt(&self) -> Option<Problem> {
        let other = self
            .header
            .fields
            .iter()
            .find(|field| field.role.is_none() && self.header.covers().is_none())?;
        Some(Problem::new(format!(
            "the header has no part named `length`, so frames have no length: if `{}` is the length, rename it",
            other.name
        )))
    }

    /// The header and the format of strings, in one line.
    pub(super) fn summary(&self) -> String {
        let text =
            super::diff::spell(&Type::Text(describe::Text::of(self.format, End::Usual, None)));
        format!("the header {}, and {text}", header_in_words(&self.header))
    }
}
