//! The way from the start of a packet to its IP header.

use super::unknown::Unknown;
use etherparse::{EtherType, LaxSlicedPacket};
use pcap_parser::Linktype;

/// What some systems write for raw IP, in place of [`Linktype::RAW`].
const OLD_RAW: [i32; 2] = [12, 14];
/// Apple's header. macOS writes the first number, and other systems the second.
const PKTAP: [i32; 2] = [149, 258];
const PPP: [i32; 2] = [9, 50];
const PPPOE_LINK: i32 = 51;
const MPLS_LINK: i32 = 219;
const PPPOE_SESSION: u16 = 0x8864;
const MPLS: [u16; 2] = [0x8847, 0x8848];
/// ARP, Wake-on-LAN, RARP, PPPoE discovery, EAPOL and LLDP.
const CONTROL: [u16; 6] = [0x0806, 0x0842, 0x8035, 0x8863, 0x888E, 0x88CC];
/// A smaller number in the place of an EtherType is a length.
const FIRST_ETHER_TYPE: u16 = 0x0600;
const SPANNING_TREE: [u8; 2] = [0x42, 0x42];
const MAX_LAYERS: usize = 64;

/// Why a packet has no IP header.
pub(super) enum NoIp {
    /// It only keeps the network running.
    Control,
    TooShort,
    Unknown(Unknown),
}

/// What some bytes start with.
#[derive(Clone, Copy)]
enum Layer {
    Link(u16),
    Ether(u16),
    Ppp,
    MplsLabel,
    Ip,
}

pub(super) fn find_ip(link_type: u16, packet: &[u8]) -> Result<LaxSlicedPacket<'_>, NoIp> {
    let (mut layer, mut bytes) = (Layer::Link(link_type), packet);
    for _ in 0..MAX_LAYERS {
        let (next, header_size) = match layer {
            Layer::Ip => return LaxSlicedPacket::from_ip(bytes).map_err(|_| NoIp::TooShort),
            Layer::Link(link_type) => after_link(link_type, bytes),
            Layer::Ether(ether_type) => after_ether_type(ether_type, bytes),
            Layer::Ppp => after_ppp(bytes),
            Layer::MplsLabel => after_label(bytes),
        }
        .map_err(|cause| match Linktype(link_type.into()) {
            Linktype::ETHERNET if is_wifi(packet) => NoIp::Unknown(Unknown::WifiAsEthernet),
            _ => cause,
        })?;
        (layer, bytes) = (next, bytes.get(header_size..).ok_or(NoIp::TooShort)?);
    }
    Err(NoIp::Unknown(Unknown::Malformed))
}

/// The next layer, and where it starts.
type Next = Result<(Layer, usize), NoIp>;

fn bytes_at<const N: usize>(bytes: &[u8], at: usize) -> Result<[u8; N], NoIp> {
    bytes.get(at..).and_then(<[u8]>::first_chunk).copied().ok_or(NoIp::TooShort)
}

fn after_link(link_type: u16, bytes: &[u8]) -> Next {
    let ether_type = |at| bytes_at(bytes, at).map(u16::from_be_bytes).map(Layer::Ether);
    Ok(match Linktype(link_type.into()) {
        Linktype::ETHERNET => (ether_type(12)?, 14),
        Linktype::LINUX_SLL => (ether_type(14)?, 16),
        Linktype::LINUX_SLL2 => (ether_type(0)?, 20),
        Linktype::NULL | Linktype::LOOP => (Layer::Ip, 4),
        Linktype::RAW | Linktype::IPV4 | Linktype::IPV6 => (Layer::Ip, 0),
        Linktype(PPPOE_LINK) => (Layer::Ether(PPPOE_SESSION), 0),
        Linktype(MPLS_LINK) => (Layer::MplsLabel, 0),
        Linktype(number) if OLD_RAW.contains(&number) => (Layer::Ip, 0),
        Linktype(number) if PPP.contains(&number) => (Layer::Ppp, 0),
        Linktype(number) if PKTAP.contains(&number) => {
            let number = |at| bytes_at(bytes, at).map(u32::from_le_bytes);
            let (size, has_packet, inner) = (number(0)?, number(4)? != 0, number(8)?);
            if !has_packet {
                return Err(NoIp::Control);
            }
            (Layer::Link(inner as u16), size as usize)
        }
        _ => return Err(NoIp::Unknown(Unknown::Link(link_type))),
    })
}

fn after_ether_type(ether_type: u16, bytes: &[u8]) -> Next {
    Ok(match EtherType(ether_type) {
        EtherType::IPV4 | EtherType::IPV6 => (Layer::Ip, 0),
        EtherType(PPPOE_SESSION) => (Layer::Ppp, 6),
        _ if MPLS.contains(&ether_type) => (Layer::MplsLabel, 0),
        _ if CONTROL.contains(&ether_type) => return Err(NoIp::Control),
        EtherType(..FIRST_ETHER_TYPE) if bytes.starts_with(&SPANNING_TREE) => {
            return Err(NoIp::Control);
        }
        // `etherparse` knows VLAN tags and MACsec.
        other => {
            let sliced = LaxSlicedPacket::from_ether_type(other, bytes);
            match sliced.ether_payload().filter(|_| !sliced.link_exts.is_empty()) {
                Some(inner) => {
                    let start = inner.payload.as_ptr().addr() - bytes.as_ptr().addr();
                    (Layer::Ether(inner.ether_type.0), start)
                }
                None if sliced.stop_err.is_some() => return Err(NoIp::TooShort),
                None => return Err(NoIp::Unknown(Unknown::EtherType(ether_type))),
            }
        }
    })
}

fn after_ppp(bytes: &[u8]) -> Next {
    let (protocol, size) = match bytes_at(bytes, 0)? {
        // The address and control bytes of a serial line.
        [0xFF, 0x03] => return Ok((Layer::Ppp, 2)),
        // The number's last byte is odd, and a zero before it may be left out.
        [only, _] if only % 2 == 1 => (only.into(), 1),
        both => (u16::from_be_bytes(both), 2),
    };
    match protocol {
        0x21 | 0x57 => Ok((Layer::Ip, size)),
        0x281 | 0x283 => Ok((Layer::MplsLabel, size)),
        0x8000.. => Err(NoIp::Control),
        _ => Err(NoIp::Unknown(Unknown::Ppp(protocol))),
    }
}

/// MPLS does not say what it carries. By convention, the first four bits tell.
fn after_label(bytes: &[u8]) -> Next {
    let [_, _, flags, _, first] = bytes_at(bytes, 0)?;
    match (flags & 1 == 1, first >> 4) {
        (false, _) => Ok((Layer::MplsLabel, 4)),
        (true, 4 | 6) => Ok((Layer::Ip, 4)),
        // The control word of a pseudowire.
        (true, 0) => Ok((Layer::Link(Linktype::ETHERNET.0 as u16), 8)),
        (true, _) => Err(NoIp::Unknown(Unknown::InMpls)),
    }
}

/// Whether it is an 802.11 data frame with a SNAP header after one of the sizes that its own can have.
fn is_wifi(packet: &[u8]) -> bool {
    let has_snap = |at| matches!(bytes_at(packet, at), Ok([0xAA, 0xAA, 3, 0, 0, 0]));
    [24, 26, 28, 30, 32, 36].into_iter().any(has_snap) && packet[0] & 0x0F == 0x08
}
