//! The bytes of a capture file, which may be packed with gzip.

use crate::tools::cli::source::Source;
use crate::tools::cli::{Console, Stop};
use flate2::write::MultiGzDecoder;
use std::io::{self, Write};

const GZIP_MAGIC: [u8; 2] = [0x1F, 0x8B];

pub(super) struct Unpacker {
    /// What was read from the source, and not yet passed on.
    input: Vec<u8>,
    gzip: Option<MultiGzDecoder<Vec<u8>>>,
    /// Why the packed bytes ended before their time.
    pub(super) fault: Option<io::Error>,
}

impl Unpacker {
    pub(super) fn new(source: &mut Source, console: &mut Console) -> Result<Self, Stop> {
        let mut input = Vec::new();
        while input.len() < GZIP_MAGIC.len() && source.read(&mut input, console)? {}
        let gzip = input.starts_with(&GZIP_MAGIC).then(|| MultiGzDecoder::new(Vec::new()));
        Ok(Self { input, gzip, fault: None })
    }

    /// Appends the next bytes, and tells whether more may follow.
    pub(super) fn read(
        &mut self,
        source: &mut Source,
        bytes: &mut Vec<u8>,
        console: &mut Console,
    ) -> Result<bool, Stop> {
        let Some(gzip) = &mut self.gzip else {
            let has_start = !self.input.is_empty();
            bytes.append(&mut self.input);
            return Ok(has_start || source.read(bytes, console)?);
        };
        let is_open = !self.input.is_empty() || source.read(&mut self.input, console)?;
        // One `write` unpacks only a little, so a well-packed file takes no more memory.
        let result = match is_open {
            true => gzip.write(&self.input).and_then(|used| {
                self.input.drain(..used);
                gzip.flush()
            }),
            false => gzip.try_finish(),
        };
        bytes.append(gzip.get_mut());
        self.fault = result.err();
        Ok(is_open && self.fault.is_none())
    }
}
