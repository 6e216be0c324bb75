//! The TCP or UDP payload of a packet.

use super::link::{NoIp, find_ip};
use super::{Packet, Unknown};
use etherparse::{
    IpNumber, Ipv6ExtensionSlice, LaxIpPayloadSlice, LaxNetSlice, LaxSlicedPacket, TransportSlice,
};
use std::net::{IpAddr, SocketAddr};

const CONTROL: [IpNumber; 3] = [IpNumber::ICMP, IpNumber::IGMP, IpNumber::IPV6_ICMP];

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Route {
    pub(crate) from: SocketAddr,
    pub(crate) to: SocketAddr,
    pub(crate) is_tcp: bool,
}

pub(crate) struct Segment<'a> {
    pub(crate) route: Route,
    pub(crate) tcp: Option<Tcp>,
    pub(crate) payload: &'a [u8],
    /// The bytes after `payload` that were sent, but not captured.
    pub(crate) missing: usize,
}

#[derive(Clone, Copy)]
pub(crate) struct Tcp {
    pub(crate) sequence: u32,
    pub(crate) ack: Option<u32>,
    pub(crate) is_syn: bool,
    pub(crate) is_fin: bool,
    pub(crate) is_push: bool,
}

pub(crate) enum Layers<'a> {
    Segment(Segment<'a>),
    /// Only the first fragment of an IP packet has its ports.
    Fragment(Option<Route>),
    /// The snapshot length ends before the payload starts.
    CutHeaders,
    /// It only keeps the network running, as ARP and ICMP do.
    Control,
    Unknown(Unknown),
}

impl Route {
    pub(crate) fn reversed(self) -> Self {
        Self { from: self.to, to: self.from, ..self }
    }

    pub(crate) fn has_port(self, port: u16) -> bool {
        self.from.port() == port || self.to.port() == port
    }
}

impl<'a> Layers<'a> {
    pub(crate) fn of(packet: &Packet<'a>) -> Self {
        let fault =
            if packet.is_cut { Self::CutHeaders } else { Self::Unknown(Unknown::Malformed) };
        match find_ip(packet.link_type, packet.bytes) {
            Ok(sliced) => Self::above_ip(&sliced).unwrap_or(fault),
            Err(NoIp::TooShort) => fault,
            Err(NoIp::Control) => Self::Control,
            Err(NoIp::Unknown(kind)) => Self::Unknown(kind),
        }
    }

    fn above_ip(sliced: &LaxSlicedPacket<'a>) -> Option<Self> {
        let ip = Ip::of(sliced.net.as_ref()?)?;
        let is_tcp = match ip.payload.ip_number {
            IpNumber::TCP => true,
            IpNumber::UDP => false,
            number if CONTROL.contains(&number) => return Some(Self::Control),
            _ if sliced.stop_err.is_some() => return None,
            IpNumber(number) => return Some(Self::Unknown(Unknown::IpProtocol(number))),
        };
        let port =
            |at: usize| Some(u16::from_be_bytes(*ip.payload.payload.get(at..)?.first_chunk()?));
        let route = port(0).zip(port(2)).map(|(from, to)| Route {
            from: SocketAddr::new(ip.from, from),
            to: SocketAddr::new(ip.to, to),
            is_tcp,
        });
        if ip.payload.fragmented {
            return Some(Self::Fragment(route.filter(|_| ip.is_first_fragment)));
        }
        let (route, missing) = (route?, ip.missing);
        if let Some(TransportSlice::Udp(udp)) = &sliced.transport {
            return Some(Self::Segment(Segment {
                route,
                tcp: None,
                payload: udp.payload(),
                missing,
            }));
        }
        let Some(TransportSlice::Tcp(tcp)) = &sliced.transport else { return None };
        let flags = Tcp {
            sequence: tcp.sequence_number(),
            ack: tcp.ack().then(|| tcp.acknowledgment_number()),
            is_syn: tcp.syn(),
            is_fin: tcp.fin(),
            is_push: tcp.psh(),
        };
        // The text that a reset may carry is no part of the stream.
        let (payload, missing) = if tcp.rst() { (&[][..], 0) } else { (tcp.payload(), missing) };
        Some(Self::Segment(Segment { route, tcp: Some(flags), payload, missing }))
    }
}

/// What both versions of IP say.
struct Ip<'a> {
    from: IpAddr,
    to: IpAddr,
    payload: LaxIpPayloadSlice<'a>,
    missing: usize,
    is_first_fragment: bool,
}

impl<'a> Ip<'a> {
    fn of(net: &LaxNetSlice<'a>) -> Option<Self> {
        let payload = net.ip_payload_ref()?.clone();
        let (from, to, stated, is_first_fragment): (IpAddr, IpAddr, usize, bool) = match net {
            LaxNetSlice::Ipv4(ip) => {
                let (header, auth) =
                    (ip.header(), ip.extensions().auth.map_or(0, |auth| auth.slice().len()));
                let stated =
                    usize::from(header.total_len()).saturating_sub(header.slice().len() + auth);
                let is_first = header.fragments_offset().value() == 0;
                (header.source_addr().into(), header.destination_addr().into(), stated, is_first)
            }
            LaxNetSlice::Ipv6(ip) => {
                let (header, extensions) = (ip.header(), ip.extensions());
                let stated =
                    usize::from(header.payload_length()).saturating_sub(extensions.slice().len());
                let is_later = |extension| matches!(extension, Ipv6ExtensionSlice::Fragment(part) if part.fragment_offset().value() > 0);
                let is_first = !payload.fragmented || !extensions.clone().into_iter().any(is_later);
                (header.source_addr().into(), header.destination_addr().into(), stated, is_first)
            }
            LaxNetSlice::Arp(_) => return None,
        };
        Some(Self {
            from,
            to,
            missing: stated.saturating_sub(payload.payload.len()),
            payload,
            is_first_fragment,
        })
    }
}
