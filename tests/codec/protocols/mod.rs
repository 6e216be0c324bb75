//! Real protocols, each stated with attributes alone. Each test says where its bytes come from:
//!
//! - *recorded*: the library's own writer made them;
//! - *published*: they are in another project's tests or documentation;
//! - *worked out*: they follow from reading source code or a description, which was not run.

mod checks;
mod engines;
mod game_datagrams;
mod game_streams;
mod luanti;
mod open_ra;
mod photon;
mod quake;
mod server_tools;
mod ultima_online;
mod unity;
mod warcraft;
