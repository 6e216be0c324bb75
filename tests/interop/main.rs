//! Talks to programs that share no code with this project, through pipes and on loopback.
//!
//! | modules | the other side |
//! |---|---|
//! | `pipe`, `tcp`, `udp` | clients written by hand in C# and C++ |
//! | `libraries` | SFML, Godot, and Java with Netty |
//! | `openttd` | the server of that game |
//! | `a2s`, `minecraft`, `rcon` | Python clients for those protocols |
//!
//! Run with `cargo test --test interop -- --ignored`. Each test says what it needs, and `.ci/run`
//! installs all of that. The Python packages are in `python/requirements.txt`.
//!
//! Where we write the other side too, each language computes the same numbered samples. We send the
//! first few and the peer sends others, so that neither side can pass by echoing bytes.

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
