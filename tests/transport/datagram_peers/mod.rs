//! Whole conversations on a simulated network: clients that restart, and real `BufferEntity` peers.

mod buffer_entity;
mod ends;
mod network;
mod real;
mod restart;
