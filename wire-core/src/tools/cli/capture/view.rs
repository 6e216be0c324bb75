//! Shows what is found in a capture: as trees, as JSON, or as statistics.

use super::Capture;
use super::filter::Filter;
use super::stats::Stats;
use super::types::{Choice, Types};
use crate::datagram::Header;
use crate::describe::Transport;
use crate::error::Bytes;
use crate::tools::capture::{Direction, Frame, Listener, Numbered, Sighting};
use crate::tools::cli::tree::{QUIET, Trees};
use crate::tools::cli::{Console, Stop};
use crate::tools::inspect::{Json, Outcome, visible};
use std::fmt::Write;

pub(super) struct View<'a> {
    filter: Filter<'a>,
    form: Form,
    types: &'a Types<'a>,
    /// The warnings about missing types that have been given.
    warned: Vec<&'a str>,
}

enum Form {
    Trees(Trees),
    /// The value of the current line, and what comes before it.
    Json(Json, String),
    Stats(Stats),
}

pub(super) struct OnConsole<'a, 'v> {
    view: &'a mut View<'v>,
    console: &'a mut Console,
}

impl<'v> View<'v> {
    pub(super) fn new(
        options: &Capture,
        types: &'v Types<'v>,
        filter: Filter<'v>,
        console: &Console,
    ) -> Self {
        let form = match (options.stats, options.json) {
            (true, is_json) => Form::Stats(Stats::new(is_json)),
            (false, true) => Form::Json(Json::default(), String::new()),
            (false, false) => Form::Trees(Trees::new(console)),
        };
        Self { filter, form, types, warned: Vec::new() }
    }

    pub(super) fn on<'a>(&'a mut self, console: &'a mut Console) -> OnConsole<'a, 'v> {
        OnConsole { view: self, console }
    }

    pub(super) fn finish(self, console: &mut Console) -> Result<(), Stop> {
        if let Form::Stats(stats) = self.form { stats.print(console) } else { Ok(()) }
    }
}

impl OnConsole<'_, '_> {
    fn show(&mut self, frame: &Frame<'_>) -> Result<Outcome, Stop> {
        let (json, start) = match &mut self.view.form {
            Form::Trees(trees) => {
                return trees
                    .print(self.console, frame.target, frame.input, |size| heading(frame, size));
            }
            Form::Stats(stats) => return Ok(stats.frame(frame, &self.view.filter)),
            Form::Json(json, start) => (json, start),
        };
        json.0.clear();
        let outcome = frame.target.read(frame.input, json);
        if let Outcome::Read { size, skipped } = outcome {
            let place = frame.place(Some(size));
            start_json(start, place, frame.numbered.as_ref().map(|numbered| &numbered.header));
            let resend = if frame.numbered.is_some_and(|it| it.is_resend) {
                r#","resend":true"#
            } else {
                ""
            };
            let guess = if frame.is_guess { r#","guessed":true"# } else { "" };
            self.console.text(&[start, resend, guess, r#","value":"#, &json.0, "}\n"])?;
            if skipped > 0 {
                self.warning(place, format!("skipped {} after the last field", Bytes(skipped)))?;
            }
        }
        Ok(outcome)
    }
}

impl Listener for OnConsole<'_, '_> {
    type Error = Stop;

    fn frame(&mut self, frame: &Frame<'_>) -> Result<Outcome, Stop> {
        let is_hidden = self.view.filter.hides_all_of(frame);
        // Damage is reported in any message, as it can explain why later ones are missing.
        let outcome =
            if is_hidden { frame.target.read(frame.input, &mut ()) } else { self.show(frame)? };
        match &outcome {
            Outcome::Failed(failure, size) => match frame.is_cut {
                true => self.warning(
                    frame.place(*size),
                    format!("the capture has only the start of a frame: {failure}"),
                )?,
                false => self.console.finding(format!("{}: {failure}", heading(frame, *size)))?,
            },
            Outcome::Read { size: 0, .. } if frame.numbered.is_none() => {
                let name = frame.target.name();
                return Err(Stop::trouble(format!(
                    "`{name}` takes no bytes, so it cannot be what is sent"
                )));
            }
            Outcome::Read { .. } | Outcome::Starved(_) => {}
        }
        Ok(outcome)
    }

    fn ack(
        &mut self,
        place: Sighting<'_>,
        header: &Header,
        name: Option<&str>,
    ) -> Result<(), Stop> {
        match &mut self.view.form {
            _ if name.is_some_and(|name| self.view.filter.hides(&[name])) => Ok(()),
            Form::Trees(trees) => {
                let name = name.map_or_else(
                    || format!("id {}", header.message_id()),
                    |name| visible(name).into(),
                );
                trees.heading(
                    self.console,
                    QUIET,
                    &format!("{place}{}: ACK of {name}", numbers(header)),
                )
            }
            Form::Json(_, start) => {
                start_json(start, place, Some(header));
                self.console.text(&[start, r#","ack":true,"value":null}"#, "\n"])
            }
            Form::Stats(stats) => {
                stats.ack(place.ends.direction);
                Ok(())
            }
        }
    }

    fn warning(&mut self, place: Sighting<'_>, message: String) -> Result<(), Stop> {
        self.console.warn(format!("{place}: {message}"))
    }

    fn damage(&mut self, place: Sighting<'_>, message: String) -> Result<(), Stop> {
        self.console.finding(format!("{place}: {message}"))
    }

    fn untyped(&mut self, place: Sighting<'_>, over: Transport, size: usize) -> Result<(), Stop> {
        self.passed_over(place.ends.direction, size as u64);
        match self.view.types.of(place.ends.direction, over) {
            Choice::Unclear(error) => Err(Stop::trouble(error.clone())),
            Choice::NotShown(warning) if !self.view.warned.contains(&&warning[..]) => {
                self.view.warned.push(warning);
                self.warning(place, warning.clone())
            }
            Choice::NotShown(_) | Choice::Type(_) => Ok(()),
        }
    }

    fn passed_over(&mut self, direction: Direction, size: u64) {
        if let Form::Stats(stats) = &mut self.view.form {
            stats.passed_over(direction, size);
        }
    }
}

fn heading(frame: &Frame<'_>, size: Option<usize>) -> String {
    let mut heading = frame.place(size).to_string();
    if let Some(Numbered { header, is_resend }) = &frame.numbered {
        heading.extend([&numbers(header)[..], if *is_resend { ", resend" } else { "" }]);
    }
    heading + if frame.is_guess { ", guessed" } else { "" }
}

fn numbers(header: &Header) -> String {
    format!(
        ", session {}, sequence {}, module {}",
        header.session(),
        header.sequence(),
        header.module()
    )
}

/// Replaces `text` by the members that every line starts with.
fn start_json(text: &mut String, Sighting { ends, stamp }: Sighting<'_>, header: Option<&Header>) {
    text.clear();
    let (seconds, micros, packet) =
        (stamp.time.as_secs(), stamp.time.subsec_micros(), stamp.packet);
    write!(text, r#"{{"time":{seconds}.{micros:06},"packet":{packet},"from":""#)
        .expect("a string takes any text");
    text.extend([&ends.from, r#"","to":""#, &ends.to, "\""]);
    if let Some(header) = header {
        let (session, sequence, module) = (header.session(), header.sequence(), header.module());
        write!(text, r#","session":{session},"sequence":{sequence},"module":{module}"#)
            .expect("a string takes any text");
    }
}
