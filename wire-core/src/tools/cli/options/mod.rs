//! The options with which every command reads its schema.

mod words;

use super::{Console, Stop};
use crate::describe::words::{Choice, DIALECTS};
use crate::dialect::{Covers, Endian, Format, Len, Prefix, Text, Width};
use crate::tools::schema::{Loaded, Loader};
use clap::Args;
use std::path::Path;
use words::HeaderParts;
pub(super) use words::one_of;

#[derive(Args)]
#[command(next_help_heading = "What an XML file cannot say")]
pub(super) struct Options {
    /// The id of a PDL file's first packet [default: 1]
    #[arg(long, value_name = "ID", allow_negative_numbers = true)]
    first_id: Option<i64>,
    /// A built-in dialect in place of the language's own; the other options change it further
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = one_of(DIALECTS))]
    dialect: Option<Format>,
    /// The parts of a frame's header, in order [default: id=i32,length=i32, or length=u16,id=u16 in PDL]
    #[arg(long, value_name = "PARTS", value_parser = words::header)]
    header: Option<HeaderParts>,
    /// What a frame's length counts [default: body, or frame in PDL]
    #[arg(long, value_name = "WHAT", ignore_case = true, value_parser = one_of(Covers::WORDS))]
    length_covers: Option<Covers>,
    /// The byte order [default: little]
    #[arg(long, ignore_case = true, value_parser = one_of(Endian::WORDS))]
    endian: Option<Endian>,
    /// The encoding of strings [default: utf8, or utf16 in PDL]
    #[arg(long, ignore_case = true, value_parser = one_of(Text::WORDS))]
    text: Option<Text>,
    /// The length of strings, such as u16, var, u16+1 or nul [default: i32, or u16 in PDL]
    #[arg(long, value_parser = words::len)]
    len: Option<Len>,
    /// The prefix of arrays, lists and dictionaries, such as u8, var or u16+1 [default: i16, or u16 in PDL]
    #[arg(long, value_parser = words::count)]
    count: Option<(Prefix, bool)>,
    /// Skip the bytes after a message's last field, which are otherwise an error
    #[arg(long)]
    extensible: bool,
}

impl Options {
    pub(super) fn loader(&self) -> Loader {
        let mut loader = Loader::new().extensible(self.extensible);
        loader = self.first_id.into_iter().fold(loader, Loader::first_id);
        loader = self.dialect.into_iter().fold(loader, Loader::dialect);
        loader = self.length_covers.into_iter().fold(loader, Loader::length_covers);
        loader = self.endian.into_iter().fold(loader, Loader::endian);
        loader = self.text.into_iter().fold(loader, Loader::text);
        loader = self.len.into_iter().fold(loader, Loader::len);
        if let Some(HeaderParts(parts)) = &self.header {
            let parts: Vec<(&str, Width)> =
                parts.iter().map(|(name, width)| (&name[..], *width)).collect();
            loader = loader.header(&parts);
        }
        match self.count {
            Some((count, false)) => loader.count(count),
            Some((count, true)) => loader.nullable_count(count),
            None => loader,
        }
    }
}

/// Reads a schema, and prints its warnings.
pub(super) fn load(loader: &Loader, path: &Path, console: &mut Console) -> Result<Loaded, Stop> {
    let loaded = loader.load(path)?;
    loaded.warnings().try_for_each(|warning| console.warn(warning))?;
    Ok(loaded)
}
