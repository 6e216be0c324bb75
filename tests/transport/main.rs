//! Frames, and the UDP protocol.

mod chat_example;
#[path = "../common/mod.rs"]
mod common;
mod datagram_packets;
mod datagram_peers;
mod datagram_sessions;
mod datagram_simulation;
mod frame_kinds;
mod frames;
mod frames_with_no_length;
mod headers;
mod mirror_example;
mod raw_frames;
mod sending;
mod tcp_client;
mod tcp_delivery;
mod tcp_server;
mod tcp_turns;
mod tom_weiland_example;
mod udp_flush;
mod udp_sockets;
#[cfg(target_os = "linux")]
mod udp_wildcard;
