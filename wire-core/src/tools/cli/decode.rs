//! `wire decode`

use super::hex::HexSource;
use super::source::TextSource;
use super::stream::Stream;
use super::tree::Trees;
use super::{Console, Stop};
use crate::ErrorKind;
use crate::error::Bytes;
use crate::tools::capture::is_capture;
use crate::tools::inspect::{Edge, Failure, FrameStream, Input, Json, Next, Outcome, Target};
use clap::Args;
use std::fmt;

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
    /// Guess where frames start, if the input begins inside one or has a bad header
    #[arg(long)]
    search: bool,
    #[command(flatten)]
    stream: Stream,
}

const EXAMPLES: &str = "\
Examples:
  wire decode protocol.xml frames.bin
  echo EA-03-00-00-00-00-00-00 | wire decode protocol.xml --hex
  xxd frames.bin | wire decode protocol.xml --hex
  wire decode protocol.json save.bin --type PlayerData --json";

impl Decode {
    pub(super) fn run(self, console: &mut Console) -> Result<(), Stop> {
        let schema = self.stream.schema(console)?;
        let (target, mut source) = self.stream.open(&schema)?;
        let trees = Trees::new(console);
        let mut decoder = Decoder { options: &self, target: &target, trees, number: 1 };
        if self.hex {
            let mut source = HexSource::new(TextSource::new(source));
            decoder
                .run(console, |bytes, is_between, console| source.read(bytes, is_between, console))
        } else {
            decoder.run(console, |bytes, _, console| source.read(bytes, console))
        }
    }
}

struct Decoder<'a> {
    options: &'a Decode,
    target: &'a Target<'a>,
    trees: Trees,
    /// Of the current frame or value.
    number: u64,
}

impl Decoder<'_> {
    fn run(
        &mut self,
        console: &mut Console,
        mut read: impl FnMut(&mut Vec<u8>, bool, &mut Console) -> Result<bool, Stop>,
    ) -> Result<(), Stop> {
        let Decode { search, stream: Stream { max_frame, .. }, .. } = *self.options;
        let (mut stream, mut piece) =
            (FrameStream::new(self.target, max_frame, search), Vec::new());
        if search {
            stream.search();
        }
        loop {
            piece.clear();
            let is_between_frames = stream.unread().is_empty();
            let edge =
                if read(&mut piece, is_between_frames, console)? { Edge::Open } else { Edge::End };
            stream.push(&piece);
            if stream.position() == 0 && is_capture(stream.unread()) {
                return Err(Stop::trouble(
                    "the input is a capture file: use `wire capture` for it",
                ));
            }
            if !self.drain(&mut stream, edge, console)? || edge == Edge::End {
                return Ok(());
            }
        }
    }

    /// Shows all that `stream` has, and returns whether it can go on.
    fn drain(
        &mut self,
        stream: &mut FrameStream<'_>,
        edge: Edge,
        console: &mut Console,
    ) -> Result<bool, Stop> {
        loop {
            let mut heading = self.heading(stream);
            match stream.next(edge, |_| false) {
                Next::Wait => return Ok(true),
                Next::Frame(input) => {
                    let outcome = self.show(input, heading, console)?;
                    if !self.report(&outcome, input, heading, console)? {
                        return Ok(false);
                    }
                    self.number += u64::from(!matches!(outcome, Outcome::Starved(_)));
                    stream.settle(&outcome, edge);
                }
                Next::Astray(failure) => {
                    console.finding(format!("{heading}: {failure}; searching"))?
                }
                Next::Found(0) => stream.trust(),
                Next::Found(passed) => {
                    heading.position = stream.position();
                    let passed = Bytes(passed as usize);
                    console.warn(format!("{heading}: found after passing over {passed}; it and those after it are a guess"))?;
                }
                Next::NotFound(passed) => {
                    console.finding(format!(
                        "no believable frame starts in the last {}",
                        Bytes(passed as usize)
                    ))?;
                }
            }
        }
    }

    /// Prints the first value of `input`, unless too little of it is there yet.
    fn show(
        &mut self,
        input: Input<'_>,
        heading: Heading,
        console: &mut Console,
    ) -> Result<Outcome, Stop> {
        if !self.options.json {
            return self.trees.print(console, self.target, input, |_| heading.to_string());
        }
        let mut json = Json::default();
        let outcome = self.target.read(input, &mut json);
        if let Outcome::Read { size: 1.., skipped } = outcome {
            console.text(&[&json.0, "\n"])?;
            if skipped > 0 {
                console
                    .warn(format!("{heading}: skipped {} after the last field", Bytes(skipped)))?;
            }
        }
        Ok(outcome)
    }

    /// Tells of any damage, and returns whether the stream can go on.
    fn report(
        &mut self,
        outcome: &Outcome,
        input: Input<'_>,
        heading: Heading,
        console: &mut Console,
    ) -> Result<bool, Stop> {
        match outcome {
            Outcome::Read { size: 0, .. } => {
                let name = self.target.name();
                console.finding(format!("`{name}` takes no bytes, so the input is left unread"))?;
                Ok(false)
            }
            Outcome::Starved(_) | Outcome::Read { .. } => Ok(true),
            Outcome::Failed(failure, size) => {
                console.finding(format!(
                    "{heading}: {failure}{}",
                    self.advice(failure, *size, input)
                ))?;
                Ok(size.is_some() || self.options.search)
            }
        }
    }

    fn heading(&self, stream: &FrameStream<'_>) -> Heading {
        let noun = if self.target.is_framed() { "frame" } else { "value" };
        Heading {
            noun,
            number: self.number,
            position: stream.position(),
            is_guess: stream.is_guess(),
        }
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
        } else if self.options.search {
            ""
        } else if failure.cause.kind() == ErrorKind::FrameTooLarge {
            "; stopping here (`--max-frame` sets the limit, and `--search` looks for the next one)"
        } else if !failure.has_run_out() && frame_size.is_none() {
            "; stopping here, as the start of the next one is not known (`--search` looks for it)"
        } else {
            ""
        }
    }
}

#[derive(Clone, Copy)]
struct Heading {
    noun: &'static str,
    number: u64,
    position: u64,
    is_guess: bool,
}

impl fmt::Display for Heading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let guess = if self.is_guess { ", guessed" } else { "" };
        write!(f, "{} {} (from byte {}{guess})", self.noun, self.number, self.position)
    }
}
