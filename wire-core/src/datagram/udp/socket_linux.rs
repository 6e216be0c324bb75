//! Sends and receives datagrams together with their local address.
//!
//! quinn-udp can do this too, but it forbids IP fragments, so a large message would never arrive.

use super::route::Route;
use nix::libc::{in_addr, in_pktinfo, in6_addr, in6_pktinfo};
use nix::sys::socket::sockopt::{Ipv4PacketInfo, Ipv6RecvPacketInfo};
use nix::sys::socket::{ControlMessage, ControlMessageOwned, MsgFlags, SockaddrStorage};
use nix::sys::socket::{recvmsg, sendmsg, setsockopt};
use std::io::{self, IoSlice, IoSliceMut};
use std::net::{IpAddr, Ipv6Addr, SocketAddr};
use std::os::fd::AsRawFd;
use tokio::io::Interest;
use tokio::net::UdpSocket;

/// With room for what the owner of the socket may have asked for, such as timestamps.
#[repr(align(8))]
struct ControlBuffer([u8; 512]);

/// Makes [`receive`] tell the local address, if the socket has more than one.
pub(super) fn learn_local_addresses(socket: &UdpSocket) -> io::Result<()> {
    let bound = socket.local_addr()?.ip();
    if bound.to_canonical().is_unspecified() {
        // An IPv6 socket can have IPv4 clients too.
        setsockopt(socket, Ipv4PacketInfo, &true)?;
        if bound.is_ipv6() {
            setsockopt(socket, Ipv6RecvPacketInfo, &true)?;
        }
    }
    Ok(())
}

pub(super) fn receive(socket: &UdpSocket, buffer: &mut [u8]) -> io::Result<(usize, Route)> {
    socket.try_io(Interest::READABLE, || {
        let (mut parts, mut control) = ([IoSliceMut::new(buffer)], ControlBuffer([0; 512]));
        let (fd, control) = (socket.as_raw_fd(), Some(&mut control.0[..]));
        let received = recvmsg::<SockaddrStorage>(fd, &mut parts, control, MsgFlags::empty())?;
        let peer = received.address.as_ref().and_then(to_std).ok_or(io::ErrorKind::InvalidData)?;
        let local = received.cmsgs().into_iter().flatten().find_map(local_address);
        Ok((received.bytes, Route { peer, local }))
    })
}

pub(super) fn send(socket: &UdpSocket, datagram: &[u8], route: Route) -> io::Result<usize> {
    let send_with = |source: ControlMessage<'_>| {
        let (parts, peer) = ([IoSlice::new(datagram)], SockaddrStorage::from(route.peer));
        socket.try_io(Interest::WRITABLE, || {
            Ok(sendmsg(socket.as_raw_fd(), &parts, &[source], MsgFlags::empty(), Some(&peer))?)
        })
    };
    match route.local {
        None => socket.try_send_to(datagram, route.peer),
        Some((IpAddr::V4(ip), interface)) => {
            send_with(ControlMessage::Ipv4PacketInfo(&in_pktinfo {
                ipi_ifindex: interface as _,
                ipi_spec_dst: in_addr { s_addr: ip.to_bits().to_be() },
                ipi_addr: in_addr { s_addr: 0 },
            }))
        }
        Some((IpAddr::V6(ip), interface)) => {
            send_with(ControlMessage::Ipv6PacketInfo(&in6_pktinfo {
                ipi6_ifindex: interface as _,
                ipi6_addr: in6_addr { s6_addr: ip.octets() },
            }))
        }
    }
}

/// The interface is 0 unless the address needs one, so that the routing table still chooses the way.
fn local_address(control: ControlMessageOwned) -> Option<(IpAddr, u32)> {
    match control {
        ControlMessageOwned::Ipv4PacketInfo(info) => {
            // The first is our own address even for a broadcast. A datagram that arrived before
            // `learn_local_addresses` has only the second.
            let ip = [info.ipi_spec_dst, info.ipi_addr].into_iter().find(|ip| ip.s_addr != 0)?;
            Some((ip.s_addr.to_ne_bytes().into(), 0))
        }
        ControlMessageOwned::Ipv6PacketInfo(info) => {
            let ip = Ipv6Addr::from(info.ipi6_addr.s6_addr);
            let interface = if ip.is_unicast_link_local() { info.ipi6_ifindex as _ } else { 0 };
            // An IPv4 client's datagram has both kinds of information.
            (!ip.is_multicast() && ip.to_ipv4_mapped().is_none()).then_some((ip.into(), interface))
        }
        _ => None,
    }
}

fn to_std(address: &SockaddrStorage) -> Option<SocketAddr> {
    let v4 = address.as_sockaddr_in().map(|&address| address.into());
    v4.or_else(|| address.as_sockaddr_in6().map(|&address| address.into()))
}
