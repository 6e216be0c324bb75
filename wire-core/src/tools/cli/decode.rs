//! `wire decode`

use super::hex::HexSource;
use super::source::TextSource;
use super::stream::Stream;
use super::tree::{Outline, Tree};
use super::{Console, Stop};
use crate::ErrorKind;
use crate::error::Bytes;
use crate::tools::inspect::{Failure, Input, Json, Outcome, Target};
use clap::Args;

/// Shows what is in a stream of frames
///
/// Each message is a tree, with the offset, bytes and value of every field. Damaged input is shown
/// as far as it can be read, and makes the exit status 1.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Decode {
    /// The input is hex text, such as `e903 0000`, `0xE9, 0x03`, a hex dump or a C array
    #[arg(long)]
    hex: bool,
    /// Print one line of JSON for each message
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    stream: Stream,
}

const EXAMPLES: &str = "\
Examples:
  wire decode protocol.xml capture.bin
  echo EA-03-00-00-00-00-00-00 | wire decode protocol.xml --hex
  xxd capture.bin | wire decode protocol.xml --hex
  wire decode protocol.json save.bin --type PlayerData --json";

impl Decode {
    pub(super) fn run(self, console: &mut Console) -> Result<(), Stop> {
        let schema = self.stream.schema(console)?;
        let (target, mut source) = self.stream.open(&schema)?;
        let mut decoder =
            Decoder { options: &self, target, number: 1, position: 0, has_failed: false };
        if self.hex {
            let mut source = HexSource::new(TextSource::new(source));
            decoder.run(console, |bytes, console| source.read(bytes, console))?;
            source.hint().filter(|_| decoder.has_failed).map_or(Ok(()), |hint| console.warn(hint))
        } else {
            decoder.run(console, |bytes, console| source.read(bytes, console))
        }
    }
}

struct Decoder<'a> {
    options: &'a Decode,
    target: Target<'a>,
    /// Of the current frame or value.
    number: u64,
    position: u64,
    has_failed: bool,
}

impl Decoder<'_> {
    fn run(
        &mut self,
        console: &mut Console,
        mut read: impl FnMut(&mut Vec<u8>, &mut Console) -> Result<bool, Stop>,
    ) -> Result<(), Stop> {
        let (mut buffer, mut start, mut needed, mut is_open) = (Vec::new(), 0, 1, true);
        loop {
            while is_open && buffer.len() - start < needed {
                buffer.drain(..std::mem::take(&mut start));
                is_open = read(&mut buffer, console)?;
            }
            if start == buffer.len() {
                return Ok(());
            }
            let input = Input::new(&buffer[start..], !is_open, self.options.stream.max_frame);
            let size = match self.show(input, console)? {
                Outcome::Starved(size) => {
                    needed = size;
                    continue;
                }
                Outcome::Read { size: 0, .. } => {
                    let name = self.target.name();
                    return console
                        .finding(format!("`{name}` takes no bytes, so the input is left unread"));
                }
                Outcome::Read { size, .. } => size,
                Outcome::Failed(failure, size) => {
                    self.has_failed = true;
                    console.finding(format!(
                        "{}: {failure}{}",
                        self.place(),
                        self.advice(&failure, size, input)
                    ))?;
                    let Some(size) = size else { return Ok(()) };
                    size
                }
            };
            (start, needed) = (start + size, 1);
            self.number += 1;
            self.position += size as u64;
        }
    }

    /// Prints the first value of `input`, unless too little of it is there yet.
    fn show(&self, input: Input<'_>, console: &mut Console) -> Result<Outcome, Stop> {
        if self.options.json {
            let mut json = Json::default();
            let outcome = self.target.read(input, &mut json);
            if let Outcome::Read { size: 1.., skipped } = outcome {
                console.line(json.0)?;
                if skipped > 0 {
                    console.warn(format!(
                        "{}: skipped {} after the last field",
                        self.place(),
                        Bytes(skipped)
                    ))?;
                }
            }
            return Ok(outcome);
        }
        let mut outline = Outline::default();
        let outcome = self.target.read(input, &mut outline);
        let (failure, size) = match &outcome {
            Outcome::Starved(_) => return Ok(outcome),
            Outcome::Read { size, .. } => (None, Some(*size)),
            Outcome::Failed(failure, size) => (Some(failure), *size),
        };
        if self.number > 1 {
            console.line("")?;
        }
        let name =
            if self.target.is_framed() { outline.message() } else { Some(self.target.name()) };
        let mut tree = Tree::new(console, input.bytes, &outline, failure);
        tree.heading(&self.place(), name, size);
        self.target.read(input, &mut tree);
        tree.finish(size).map(|()| outcome)
    }

    fn place(&self) -> String {
        let noun = if self.target.is_framed() { "frame" } else { "value" };
        format!("{noun} {} (from byte {})", self.number, self.position)
    }

    fn advice(
        &self,
        failure: &Failure,
        frame_size: Option<usize>,
        input: Input<'_>,
    ) -> &'static str {
        let is_hex = |byte: &u8| byte.is_ascii_hexdigit() || b" \t\r\n,-:xX".contains(byte);
        let is_array = |start: &&str| input.bytes.starts_with(start.as_bytes());
        let looks_like_hex = input.bytes.len() >= 4 && input.bytes.iter().take(16).all(is_hex)
            || ["char ", "unsigned char ", "static const ", "byte[] "].iter().any(is_array);
        if looks_like_hex && self.number == 1 && !self.options.hex {
            "; for hex text, add `--hex`"
        } else if failure.cause.kind() == ErrorKind::FrameTooLarge {
            "; stopping here (`--max-frame` sets the limit)"
        } else if failure.cause.kind() != ErrorKind::UnexpectedEnd && frame_size.is_none() {
            "; stopping here, as the start of the next one is not known"
        } else {
            ""
        }
    }
}
