//! The arguments that `decode` and `encode` share.

use super::options::{Options, load};
use super::source::Source;
use super::{Console, Stop};
use crate::codec::limits::DEFAULT_MAX_FRAME;
use crate::tools::inspect::Target;
use crate::tools::schema::Schema;
use clap::Args;
use std::path::PathBuf;

#[derive(Args)]
pub(super) struct Stream {
    /// An XML file, or a JSON file that Wire saved
    schema: PathBuf,
    /// The input [default: standard input]
    file: Option<PathBuf>,
    /// Bare values of this type, or bodies of this message, instead of frames
    #[arg(long = "type", value_name = "NAME")]
    type_name: Option<String>,
    /// The most bytes in one frame, header included, or in one bare value
    #[arg(long, value_name = "BYTES", default_value_t = DEFAULT_MAX_FRAME)]
    pub(super) max_frame: usize,
    #[command(flatten)]
    options: Options,
}

impl Stream {
    pub(super) fn schema(&self, console: &mut Console) -> Result<Schema, Stop> {
        Ok(load(&self.options.loader(), &self.schema, console)?.into_schema())
    }

    pub(super) fn open<'a>(&self, schema: &'a Schema) -> Result<(Target<'a>, Source), Stop> {
        let target = Target::new(schema, self.type_name.as_deref());
        Ok((
            target.map_err(|error| error.in_file(&self.schema))?,
            Source::open(self.file.as_deref())?,
        ))
    }
}
