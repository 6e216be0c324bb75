//! The type for each direction and transport, from the options and the schema.

use super::Capture;
use crate::describe::Transport;
use crate::tools::capture::Direction;
use crate::tools::cli::Stop;
use crate::tools::inspect::{Target, one_of};
use crate::tools::schema::Schema;

const OPTIONS: [&str; 2] = ["--to-server", "--from-server"];

/// For each direction, and in it for each transport.
pub(super) struct Types<'a>([[Choice<'a>; 2]; 2]);

/// A missing type is reported only if the capture has such traffic.
pub(super) enum Choice<'a> {
    Type(Box<Target<'a>>),
    /// With the warning.
    NotShown(String),
    /// With the error.
    Unclear(String),
}

impl<'a> Types<'a> {
    pub(super) fn new(schema: &'a Schema, options: &Capture) -> Result<Self, Stop> {
        let names = [options.to_server.as_deref(), options.from_server.as_deref()];
        let has_a_name = names.iter().any(Option::is_some);
        let choose = |direction: Direction, over: Transport| -> Result<Choice<'a>, Stop> {
            let (by, option) = (direction.sender(), OPTIONS[direction as usize]);
            let target = |name: &str| {
                Target::for_option(schema, Some(name), option)
                    .map(Box::new)
                    .map_err(|error| error.in_file(&options.schema))
            };
            let named = names[direction as usize].map(target).transpose()?;
            if let Some(named) = named
                && named.type_name().is_none_or(|name| schema.replaces_sent(name, by, over))
            {
                return Ok(Choice::Type(named));
            }
            let traffic = format!(
                "what {} over {}",
                ["clients send", "the server sends"][direction as usize],
                if over == Transport::Tcp { "TCP" } else { "UDP" }
            );
            let not_shown = |reason: &str| {
                Choice::NotShown(format!(
                    "{traffic} is not shown, as the schema has {reason} for it: name its type with `{option}`"
                ))
            };
            Ok(match schema.sent(by, over)[..] {
                [name] => Choice::Type(target(name)?),
                [] => not_shown("no type"),
                _ if has_a_name => not_shown("several types"),
                ref several => Choice::Unclear(format!(
                    "the schema has several types for {traffic}: give `{option}` {}",
                    one_of(several.iter().copied())
                )),
            })
        };
        let [to_server, from_server] = Direction::BOTH.map(|direction| {
            Ok::<_, Stop>([choose(direction, Transport::Tcp)?, choose(direction, Transport::Udp)?])
        });
        Ok(Self([to_server?, from_server?]))
    }

    /// Fails if no traffic at all could be shown.
    pub(super) fn require_any(&self, schema: &Schema) -> Result<(), Stop> {
        if self.0.iter().flatten().all(|choice| matches!(choice, Choice::NotShown(_))) {
            let types = one_of(schema.definitions.keys().map(String::as_str));
            let option = OPTIONS[0];
            return Err(Stop::trouble(format!(
                "the schema has no messages: give `{option}` {types}"
            )));
        }
        Ok(())
    }

    pub(super) fn of(&self, direction: Direction, over: Transport) -> &Choice<'a> {
        &self.0[direction as usize][over as usize]
    }

    pub(super) fn targets(&self) -> [[Option<&Target<'a>>; 2]; 2] {
        self.0.each_ref().map(|choices| {
            choices
                .each_ref()
                .map(|it| if let Choice::Type(target) = it { Some(&**target) } else { None })
        })
    }
}
