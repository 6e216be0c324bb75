//! The servers in a capture, for a user who has not named a port.

use crate::tools::capture::{MAX_CONNECTIONS, Route, Segment, Tcp};
use crate::tools::cli::tree::HEADING;
use crate::tools::cli::{Console, Stop};
use std::collections::{BTreeMap, HashSet};
use std::net::SocketAddr;

const MAX_SERVERS: usize = 1000;
const MAX_MENTIONED: usize = 8;
/// Systems give clients their ports from here on.
const FIRST_CLIENT_PORT: u16 = 32768;

#[derive(Default)]
pub(super) struct Conversations {
    servers: BTreeMap<Server, Totals>,
    /// The routes to servers that have been counted.
    clients: HashSet<Route>,
    has_more: bool,
    has_handshake: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Server {
    address: SocketAddr,
    is_tcp: bool,
}

struct Totals {
    first_client: SocketAddr,
    clients: u64,
    packets: u64,
    bytes: u64,
}

impl Server {
    fn at_end_of(route: Route) -> Self {
        Self { address: route.to, is_tcp: route.is_tcp }
    }

    fn transport(self) -> &'static str {
        if self.is_tcp { "TCP" } else { "UDP" }
    }
}

impl Conversations {
    /// A guess from one packet, unless that is a bare ACK.
    pub(super) fn server_port(segment: &Segment<'_>) -> Option<u16> {
        let tells = segment.tcp.is_some_and(|tcp| tcp.is_syn) || !segment.payload.is_empty();
        tells.then(|| Self::default().route_to_server(segment).to.port())
    }

    pub(super) fn add(&mut self, segment: &Segment<'_>) {
        let route = self.route_to_server(segment);
        let server = Server::at_end_of(route);
        if self.servers.len() == MAX_SERVERS && !self.servers.contains_key(&server) {
            self.has_more = true;
            return;
        }
        let totals = self.servers.entry(server).or_insert(Totals {
            first_client: route.from,
            clients: 0,
            packets: 0,
            bytes: 0,
        });
        totals.clients +=
            u64::from(self.clients.len() < MAX_CONNECTIONS && self.clients.insert(route));
        self.has_handshake |= segment.tcp.is_some_and(|tcp| tcp.is_syn);
        totals.packets += 1;
        totals.bytes += (segment.payload.len() + segment.missing) as u64;
    }

    fn route_to_server(&self, segment: &Segment<'_>) -> Route {
        let route @ Route { from, to, is_tcp } = segment.route;
        let is_known = |route: Route| self.servers.contains_key(&Server::at_end_of(route));
        let has_client_port = |end: SocketAddr| end.port() >= FIRST_CLIENT_PORT;
        let is_answer = match segment.tcp {
            Some(Tcp { is_syn: true, ack, .. }) => ack.is_some(),
            _ if is_known(route) => false,
            _ if is_known(route.reversed()) => true,
            _ if is_tcp || has_client_port(from) != has_client_port(to) => from.port() < to.port(),
            _ => false,
        };
        if is_answer { route.reversed() } else { route }
    }

    /// Those that carried data, the largest first.
    fn with_data(&self) -> Vec<(&Server, &Totals)> {
        let mut servers: Vec<_> =
            self.servers.iter().filter(|(_, totals)| totals.bytes > 0).collect();
        servers.sort_by_key(|(_, totals)| std::cmp::Reverse(totals.bytes));
        servers
    }

    pub(super) fn has_data(&self) -> bool {
        self.servers.values().any(|totals| totals.bytes > 0)
    }

    /// Without one, it is a guess which end is the server.
    pub(super) fn has_handshake(&self) -> bool {
        self.has_handshake
    }

    pub(super) fn only_port(&self) -> Option<u16> {
        let mut ports = self.with_data().into_iter().map(|(server, _)| server.address.port());
        ports.next().filter(|&first| !self.has_more && ports.all(|port| port == first))
    }

    /// If the user `wants_other_output`, a list would be misread as that, so it is an error.
    pub(super) fn list(&self, console: &mut Console, wants_other_output: bool) -> Result<(), Stop> {
        const ADVICE: &str = "choose a server with `--port`";
        let servers = self.with_data();
        if servers.is_empty() {
            return console.warn("found no TCP or UDP data");
        }
        if wants_other_output {
            return Err(Stop::trouble(format!("the capture has {}: {ADVICE}", self.summary())));
        }
        let width =
            servers.iter().map(|(server, _)| server.address.to_string().len()).fold(0, usize::max);
        console.line(format!(
            "{HEADING}     {:width$}  {:>9}  {:>12}  clients{HEADING:#}",
            "server", "packets", "bytes"
        ))?;
        for (server, Totals { first_client, clients, packets, bytes }) in servers {
            let more =
                if *clients > 1 { format!(" and {} more", clients - 1) } else { String::new() };
            let (transport, address) = (server.transport(), server.address);
            console.line(format!(
                "{transport}  {address:width$}  {packets:>9}  {bytes:>12}  {first_client}{more}"
            ))?;
        }
        let more = if self.has_more {
            format!("only the first {MAX_SERVERS} servers are counted; ")
        } else {
            String::new()
        };
        console.note(format!("{more}{ADVICE}"))
    }

    pub(super) fn mention(&self, start: &str, console: &mut Console) -> Result<(), Stop> {
        match self.with_data().is_empty() {
            true => Ok(()),
            false => console.note(format!("{start} {}", self.summary())),
        }
    }

    fn summary(&self) -> String {
        let servers = self.with_data();
        let named = servers
            .iter()
            .take(MAX_MENTIONED)
            .map(|(server, _)| format!("{} ({})", server.address, server.transport()));
        let more = if servers.len() > MAX_MENTIONED { " and more" } else { "" };
        format!("conversations with {}{more}", named.collect::<Vec<_>>().join(", "))
    }
}
