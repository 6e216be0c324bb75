//! `wire capture`

mod conversations;
mod filter;
mod inner_frames;
mod packets;
mod stats;
mod types;
mod unpack;
mod view;

use super::options::{Options, load};
use super::source::Source;
use super::{Console, Stop};
use crate::codec::limits::DEFAULT_MAX_FRAME;
use crate::tools::capture::{Flows, Settings, UdpLayout};
use clap::Args;
use conversations::Conversations;
use filter::Filter;
use packets::{Unread, each_packet};
use std::path::PathBuf;
use types::Types;
use view::View;

/// Shows the messages in a pcap or pcapng file, which may be packed with gzip
///
/// Both directions are on one timeline, with times in UTC. A damaged frame or file makes the exit
/// status 1. What the capture lacks gets a warning.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Capture {
    /// An XML file, or a JSON file that Wire saved
    schema: PathBuf,
    /// The capture [default: standard input]
    file: Option<PathBuf>,
    /// The server's port [default: the only one, or else a list of them]
    #[arg(long)]
    port: Option<u16>,
    /// The messages or type that clients send [default: as the schema says]
    #[arg(long, value_name = "NAME")]
    to_server: Option<String>,
    /// The messages or type that the server sends [default: as the schema says]
    #[arg(long, value_name = "NAME")]
    from_server: Option<String>,
    /// Show only these messages; `S_*` is every name that starts with `S_`
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    only: Vec<String>,
    /// Leave these messages out
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    except: Vec<String>,
    /// Print one line of JSON for each message
    #[arg(long)]
    json: bool,
    /// Show how many bytes each message and its largest fields take
    #[arg(long)]
    stats: bool,
    /// What a UDP datagram holds
    #[arg(long, value_name = "LAYOUT", ignore_case = true, default_value = "auto")]
    udp: UdpLayout,
    /// The most bytes in one frame, header included
    #[arg(long, value_name = "BYTES", default_value_t = DEFAULT_MAX_FRAME)]
    max_frame: usize,
    #[command(flatten)]
    options: Options,
}

const EXAMPLES: &str = "\
Examples:
  wire capture protocol.xml game.pcap --port 7777
  wire capture protocol.json game.pcapng --to-server Request --from-server Event --stats
  tcpdump -U -w - port 7777 | wire capture protocol.xml --port 7777 --except Heartbeat";

impl Capture {
    pub(super) fn run(self, console: &mut Console) -> Result<(), Stop> {
        let schema = load(&self.options.loader(), &self.schema, console)?.into_schema();
        let types = Types::new(&schema, &self)?;
        let settings =
            Settings { targets: types.targets(), max_frame: self.max_frame, udp: self.udp };
        let mut source = Source::open(self.file.as_deref())?;
        let mut port = self.port;
        if port.is_none() && source.is_file() {
            let (mut all, mut unread) = (Conversations::default(), Unread::default());
            let damage = each_packet(&mut source, console, |packet, _| {
                unread.segment_of(packet, None).inspect(|segment| all.add(segment, &settings));
                Ok(())
            })?;
            all.correct_guesses();
            port = all.only_port();
            if port.is_none() {
                all.list(console, self.json || self.stats)?;
                return unread.report(damage, all.has_data(), console);
            }
            announce(port.filter(|_| !all.has_handshake()), console)?;
            source = Source::open(self.file.as_deref())?;
        }
        types.require_any(&schema)?;
        self.show(&types, settings, source, port, console)
    }

    /// With no `port`, it takes that of the first conversation, because a pipe can be read only once.
    fn show(
        &self,
        types: &Types<'_>,
        settings: Settings<'_>,
        mut source: Source,
        mut port: Option<u16>,
        console: &mut Console,
    ) -> Result<(), Stop> {
        let filter = Filter::new(&self.only, &self.except, settings.targets.as_flattened())?;
        let mut view = View::new(self, types, filter, console);
        let (mut flows, mut unread) = (None, Unread::default());
        let mut others = Conversations::default();
        let damage = each_packet(&mut source, console, |packet, console| {
            let Some(segment) = unread.segment_of(packet, port) else {
                return unread.warn_now(console);
            };
            if port.is_none() {
                port = Conversations::server_port(&segment, &settings);
                announce(port, console)?;
            }
            let Some(port) = port.filter(|&port| segment.route.has_port(port)) else {
                if flows.is_none() || self.port.is_none() {
                    others.add(&segment, &settings);
                }
                return Ok(());
            };
            flows.get_or_insert_with(|| Flows::new(port, settings)).push(
                &segment,
                packet.stamp,
                &mut view.on(console),
            )
        })?;
        others.correct_guesses();
        let has_data = flows.is_some();
        match flows {
            Some(flows) => {
                flows.finish(&mut view.on(console))?;
                view.finish(console)?;
                if self.port.is_none() {
                    others.mention("the capture also has", console)?;
                }
            }
            None => {
                let port = port.map_or(String::new(), |port| format!(" with the port {port}"));
                console.warn(format!("found no TCP or UDP data{port}"))?;
                others.mention("the capture has", console)?;
            }
        }
        unread.report(damage, has_data, console)
    }
}

fn announce(guessed_port: Option<u16>, console: &mut Console) -> Result<(), Stop> {
    let say = |port| {
        console.note(format!("taking {port} as the server's port; `--port` chooses another"))
    };
    guessed_port.map_or(Ok(()), say)
}
