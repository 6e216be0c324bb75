//! Sends and receives datagrams, and lets the system pick the local address.

use super::route::Route;
use std::io;
use tokio::net::UdpSocket;

pub(super) fn receive(socket: &UdpSocket, buffer: &mut [u8]) -> io::Result<(usize, Route)> {
    socket.try_recv_from(buffer).map(|(size, peer)| (size, Route::to(peer)))
}

pub(super) fn send(socket: &UdpSocket, datagram: &[u8], route: Route) -> io::Result<usize> {
    socket.try_send_to(datagram, route.peer)
}
