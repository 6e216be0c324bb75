//! Tests that count allocations. They are apart because they replace the allocator.

mod allocations;
mod backlog;
#[path = "../common/mod.rs"]
mod common;
mod json_lines;
mod limits;
mod load;
mod streams;

use common::counting::Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;
