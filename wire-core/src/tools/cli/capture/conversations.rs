//! The servers in a capture, for a user who has not named a port.

use crate::tools::capture::{Direction, MAX_CONNECTIONS, Route, Segment, Settings, Tcp};
use crate::tools::cli::tree::HEADING;
use crate::tools::cli::{Console, Stop};
use std::collections::{BTreeMap, HashSet};
use std::net::SocketAddr;

const MAX_SERVERS: usize = 1000;
const MAX_MENTIONED: usize = 8;
/// So many packets of a server without a handshake are compared with the schema.
const MAX_COMPARED: u64 = 64;
/// Systems give clients their ports from here on.
const FIRST_CLIENT_PORT: u16 = 32768;

#[derive(Default)]
pub(super) struct Conversations {
    servers: BTreeMap<Server, Totals>,
    /// The routes to servers that have been counted.
    clients: HashSet<Route>,
    has_more: bool,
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
    has_handshake: bool,
    /// The packets that fit the schema only if this is the server, less those that fit only if it is not.
    votes: i64,
}

impl Totals {
    fn new(first_client: SocketAddr) -> Self {
        Self { first_client, clients: 0, packets: 0, bytes: 0, has_handshake: false, votes: 0 }
    }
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
    pub(super) fn server_port(segment: &Segment<'_>, settings: &Settings<'_>) -> Option<u16> {
        if !segment.tcp.is_some_and(|tcp| tcp.is_syn) && segment.payload.is_empty() {
            return None;
        }
        let mut one = Self::default();
        one.add(segment, settings);
        one.correct_guesses();
        one.servers.keys().next().map(|server| server.address.port())
    }

    pub(super) fn add(&mut self, segment: &Segment<'_>, settings: &Settings<'_>) {
        let route = self.route_to_server(segment);
        let server = Server::at_end_of(route);
        if self.servers.len() == MAX_SERVERS && !self.servers.contains_key(&server) {
            self.has_more = true;
            return;
        }
        let totals = self.servers.entry(server).or_insert(Totals::new(route.from));
        totals.clients +=
            u64::from(self.clients.len() < MAX_CONNECTIONS && self.clients.insert(route));
        totals.has_handshake |= segment.tcp.is_some_and(|tcp| tcp.is_syn);
        if !totals.has_handshake
            && totals.packets < MAX_COMPARED
            && let Some(direction) = settings.fitting_direction(segment)
        {
            let agrees = (direction == Direction::ToServer) == (route == segment.route);
            totals.votes += if agrees { 1 } else { -1 };
        }
        totals.packets += 1;
        totals.bytes += (segment.payload.len() + segment.missing) as u64;
    }

    /// Without a handshake, the ports gave only a first guess. This swaps the ends where a
    /// handshake of another conversation, or else the schema, shows that it was wrong.
    pub(super) fn correct_guesses(&mut self) {
        let certain = self.servers.iter().filter(|(_, totals)| totals.has_handshake);
        let certain: HashSet<SocketAddr> = certain.map(|(server, _)| server.address).collect();
        for (mut server, mut old) in std::mem::take(&mut self.servers) {
            if old.clients == 1
                && !certain.contains(&server.address)
                && (certain.contains(&old.first_client) || old.votes < 0)
            {
                std::mem::swap(&mut server.address, &mut old.first_client);
            }
            let totals = self.servers.entry(server).or_insert(Totals::new(old.first_client));
            totals.clients += old.clients;
            totals.packets += old.packets;
            totals.bytes += old.bytes;
            totals.has_handshake |= old.has_handshake;
        }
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
        self.servers.values().any(|totals| totals.has_handshake)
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
        for (server, Totals { first_client, clients, packets, bytes, .. }) in servers {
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
