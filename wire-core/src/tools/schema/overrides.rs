//! The options of a [`Loader`], for C#. The source states every format, and these take its place.

use super::options::Options;
use super::{Error, Loader, Problem, xml};
use crate::describe::{Field, HeaderRole, Int, Prefix, Scalar, Struct, Text, Type};
use crate::dialect::context::End;
use crate::dialect::{BaseData, Dialect, Format};

pub(crate) type Overrides = Options;

impl Loader {
    pub(crate) fn overrides(&self) -> &Overrides {
        &self.options
    }
}

impl Options {
    pub(crate) fn check_for_csharp(&self) -> Result<(), Error> {
        let refusal =
            "the option `first-id` does not apply to C#, where the code gives each message its id";
        Error::unless_empty(self.first_id.map(|_| Problem::new(refusal)).into_iter().collect())
    }

    pub(crate) fn is_extensible(&self) -> bool {
        self.is_extensible
    }

    fn base(&self) -> Format {
        let format = self.dialect.unwrap_or(BaseData::FORMAT);
        self.endian.map_or(format, |endian| format.endian(endian))
    }

    /// The header that takes the place of the one that was `found`, if any does.
    pub(crate) fn header(&self, found: Option<&Struct>) -> Result<Option<Struct>, Error> {
        let fields = found.iter().flat_map(|header| &header.fields);
        let own_order = fields
            .filter_map(|field| field.bare_int()?.endian())
            .next()
            .filter(|_| self.dialect.is_none());
        let format =
            self.endian.or(own_order).map_or(self.base(), |endian| self.base().endian(endian));
        let covers =
            self.covers.or(found.and_then(Struct::covers).filter(|_| self.dialect.is_none()));
        let format = covers.map_or(format, |covers| format.length_covers(covers));
        let header = match found {
            _ if self.header.is_some() || self.dialect.is_some() => {
                xml::header(format, self.header.as_deref())
                    .map_err(|problem| Error::new([problem]))?
            }
            Some(found) if self.covers.is_some() || self.endian.is_some() => {
                let part = |field: &Field| {
                    let Type::Scalar(Scalar::Int(int)) = field.ty else { return field.clone() };
                    let int = self
                        .endian
                        .filter(|_| int.fixed_size().is_some())
                        .map_or(int, |endian| Int::fixed(int.ty, endian));
                    let field = Field { ty: Type::int(int), ..field.clone() };
                    match (field.role, self.covers) {
                        (Some(HeaderRole::Length(_)), Some(covers)) => {
                            field.with_frame_length(covers, 0, false)
                        }
                        _ => field,
                    }
                };
                Struct::new(String::new(), found.fields.iter().map(part).collect())
            }
            _ => return Ok(None),
        };
        match (self.covers, header.covers()) {
            (Some(_), None) => Err(Error::new([Problem::new(super::options::NEEDS_A_LENGTH)])),
            _ => Ok(Some(header)),
        }
    }

    pub(crate) fn string(&self, found: Text) -> Text {
        let format = self.text.map_or(self.base(), |text| self.base().text(text));
        let own = Text::of(self.len.map_or(format, |len| format.len(len)), End::Usual, None);
        let length = self
            .len
            .filter(|_| found.length.prefix().is_some())
            .map_or(found.length, |_| own.length);
        Text { encoding: self.text.map_or(found.encoding, |_| own.encoding), length, ..found }
    }

    pub(crate) fn list_count(&self, found: Prefix) -> Prefix {
        self.count.map_or(found, |(count, is_nullable)| Prefix {
            is_nullable,
            ..self.base().count(count).count_prefix()
        })
    }
}
