//! Imports the two XML languages in which existing projects define their protocols.

mod comments;
mod constant;
mod element;
mod header;
mod messages;
mod names;
mod pdl;
mod protocol;
mod report;
mod syntax;

pub(super) use header::header;

use super::{Error, Problem, Schema};
use crate::describe::Struct;
use crate::dialect::{BaseData, Dialect, Format, Pdl};
use element::Element;
use protocol::Protocol;
use report::Report;
use roxmltree::Document;

#[derive(Clone, Copy)]
pub(super) enum Language {
    Messages,
    Pdl,
}

impl Language {
    /// Roots have any name, so the first known definition decides, unless the root is `<PDL>`.
    fn of(root: Element<'_>) -> Option<Self> {
        let by_tag = |element: Element<'_>| {
            let messages = messages::kind_of(element).map(|_| Self::Messages);
            messages.or(pdl::kind_of(element).map(|_| Self::Pdl))
        };
        if root.is("PDL") {
            return Some(Self::Pdl);
        }
        root.children().find_map(by_tag).or(root.is("messages").then_some(Self::Messages))
    }

    pub(super) fn format(self) -> Format {
        match self {
            Self::Messages => BaseData::FORMAT,
            Self::Pdl => Pdl::FORMAT,
        }
    }
}

/// All that a file cannot say of its bytes.
pub(super) struct Layout {
    pub(super) format: Format,
    pub(super) header: Struct,
    /// Whether PDL's `<bytes>` has the count of other lists, and not the i32 of the usual generator.
    pub(super) counts_bytes_alike: bool,
    pub(super) first_id: i64,
    pub(super) is_extensible: bool,
}

/// Well-formed XML in one of the languages.
pub(super) struct File<'text> {
    pub(super) language: Language,
    document: Document<'text>,
    report: Report,
}

impl<'text> File<'text> {
    /// `text` starts on `first_line` of its file.
    pub(super) fn parse(text: &'text str, first_line: usize) -> Result<Self, Error> {
        let report = Report::new(text, first_line);
        let document = syntax::parse(text, &report).map_err(|problem| Error::new([problem]))?;
        let root = Element::new(document.root_element(), &report);
        let Some(language) = Language::of(root) else {
            let expected = "<message>, <data>, <enum>, <packet> or <dataPacket>";
            let message = format!("<{}> is not a protocol: it has no {expected}", root.tag());
            return Err(Error::new([Problem::new(message).at_line(root.line())]));
        };
        Ok(Self { language, document, report })
    }

    /// The schema and the warnings.
    pub(super) fn import(self, layout: Layout) -> Result<(Schema, Vec<Problem>), Error> {
        let root = Element::new(self.document.root_element(), &self.report);
        let (first_id, mut protocol) = (layout.first_id, Protocol::new(layout));
        let frame_name = match self.language {
            Language::Messages => {
                messages::read(root, &mut protocol);
                "Message"
            }
            Language::Pdl => {
                pdl::read(root, first_id, &mut protocol);
                "Packet"
            }
        };
        let schema = protocol.into_schema(frame_name, &self.report);
        self.report.conclude(schema)
    }
}
