//! Talks to peers in C# and C++ that share no code with this project.
//!
//! Run with `cargo test --test interop -- --ignored`, which needs `mcs`, `mono` and `g++`.
//!
//! Each language computes the same numbered samples. We send the first few and the peer sends
//! others, so that neither side can pass by echoing bytes.

mod a2s;
mod libraries;
mod minecraft;
mod openttd;
mod peer;
mod pipe;
mod rcon;
mod sample;
mod tcp;
mod udp;
