//! `wire encode`

use super::source::TextSource;
use super::stream::Stream;
use super::{Console, Stop};
use clap::Args;
use std::io::IsTerminal;

/// A line may be this many times as long as the largest frame, and at least `MIN_LINE_LIMIT`.
const LINE_PER_FRAME_BYTE: usize = 64;
const MIN_LINE_LIMIT: usize = 1 << 20;

/// Turns lines of JSON into frames
///
/// The lines are in the form that `wire decode --json` prints. Each bad line is reported and left
/// out, and makes the exit status 1.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Encode {
    /// Print hex digits, one frame a line, instead of bytes
    #[arg(long)]
    hex: bool,
    #[command(flatten)]
    stream: Stream,
}

const EXAMPLES: &str = r#"Examples:
  echo '{"Chat": {"text": "hi"}}' | wire encode protocol.xml --hex
  wire encode protocol.xml messages.jsonl > frames.bin"#;

impl Encode {
    pub(super) fn run(self, console: &mut Console) -> Result<(), Stop> {
        let schema = self.stream.schema(console)?;
        let (target, source) = self.stream.open(&schema)?;
        if !self.hex && std::io::stdout().is_terminal() {
            return Err(Stop::trouble(
                "bytes would garble the terminal: add `--hex`, or redirect the output",
            ));
        }
        let limit = self.stream.max_frame.saturating_mul(LINE_PER_FRAME_BYTE).max(MIN_LINE_LIMIT);
        // Lines of hex stay apart, but bytes run together, so an open-ended value must be the last.
        let mut open_end: Option<String> = None;
        each_line(TextSource::new(source), limit, console, |line, console| {
            Ok(match (target.encode_in_stream(line, self.stream.max_frame), &open_end) {
                (Err(mistake), _) => Err(mistake),
                (Ok(value), _) if self.hex => Ok(console.line(hex::encode(value.bytes))?),
                (Ok(_), Some(mistake)) => Err(format!(
                    "cannot follow the value before it ({mistake}); `--hex` keeps values apart"
                )),
                (Ok(value), None) => {
                    open_end = value.if_followed;
                    Ok(console.bytes(&value.bytes)?)
                }
            })
        })
    }
}

/// Hands each line that is not blank to `take`, and reports the mistakes that it returns.
fn each_line(
    mut source: TextSource,
    limit: usize,
    console: &mut Console,
    mut take: impl FnMut(&str, &mut Console) -> Result<Result<(), String>, Stop>,
) -> Result<(), Stop> {
    let (mut line, mut number) = (String::new(), 1);
    loop {
        let piece = source.read(console)?;
        for part in piece.text.split_inclusive('\n').chain(piece.is_last.then_some("\n")) {
            line += part;
            if line.len() > limit {
                let cause =
                    format!("the line is over {limit} bytes long (`--max-frame` raises the limit)");
                return Err(Stop::trouble(source.problem(number, cause)));
            }
            if !part.ends_with('\n') {
                continue;
            }
            // A file that was appended to another brings its BOM along.
            let json = line.trim_start_matches('\u{FEFF}').trim_end();
            if !json.is_empty()
                && let Err(mistake) = take(json, console)?
            {
                console.finding(source.problem(number, mistake))?;
            }
            line.clear();
            number += 1;
        }
        if piece.is_last {
            return Ok(());
        }
    }
}
