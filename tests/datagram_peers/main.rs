//! Whole conversations on a simulated network: clients that restart, and real `BufferEntity` peers.

mod ends;
mod network;
mod restart;
