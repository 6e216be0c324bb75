//! Whole conversations on a simulated network: clients that restart, and real `BufferEntity` peers.

mod defaults;
mod ends;
mod network;
mod real;
mod restart;
mod talking_client;
