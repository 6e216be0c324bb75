//! The options with which every command reads its schema.

use super::{Console, Stop};
use crate::dialect::{Prefix, Text};
use crate::tools::schema::{Loader, Schema};
use clap::{Args, ValueEnum};
use std::path::Path;

#[derive(Args)]
#[command(next_help_heading = "What an XML file cannot say")]
pub(super) struct Import {
    /// The id of a PDL file's first packet [default: 1]
    #[arg(long, value_name = "ID", allow_negative_numbers = true)]
    first_id: Option<i64>,
    /// The encoding of strings [default: utf8, or utf16 in PDL]
    #[arg(long, ignore_case = true)]
    text: Option<TextWord>,
    /// The prefix of arrays, lists and dictionaries [default: i16, or u16 in PDL]
    #[arg(long, ignore_case = true)]
    count: Option<CountWord>,
    /// Whether a frame's length counts its header too [default: false, or true in PDL]
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    length_includes_header: Option<bool>,
}

#[derive(Clone, Copy, ValueEnum)]
enum TextWord {
    #[value(alias = "utf-8")]
    Utf8,
    #[value(alias = "utf-16")]
    Utf16,
    Fstring,
}

#[derive(Clone, Copy, ValueEnum)]
enum CountWord {
    U8,
    I16,
    U16,
    I32,
    U32,
    Var,
}

impl Import {
    pub(super) fn loader(&self) -> Loader {
        let mut loader = Loader::new();
        if let Some(id) = self.first_id {
            loader = loader.first_id(id);
        }
        if let Some(text) = self.text {
            loader = loader.text(match text {
                TextWord::Utf8 => Text::Utf8,
                TextWord::Utf16 => Text::Utf16,
                TextWord::Fstring => Text::FString,
            });
        }
        if let Some(count) = self.count {
            loader = loader.count(match count {
                CountWord::U8 => Prefix::U8,
                CountWord::I16 => Prefix::I16,
                CountWord::U16 => Prefix::U16,
                CountWord::I32 => Prefix::I32,
                CountWord::U32 => Prefix::U32,
                CountWord::Var => Prefix::Var,
            });
        }
        if let Some(includes) = self.length_includes_header {
            loader = loader.length_includes_header(includes);
        }
        loader
    }
}

pub(super) fn load(loader: &Loader, path: &Path, console: &mut Console) -> Result<Schema, Stop> {
    let loaded = loader.load(path)?;
    loaded.warnings().try_for_each(|warning| console.warn(warning))?;
    Ok(loaded.into_schema())
}
