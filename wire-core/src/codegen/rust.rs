use super::{Generator, Output};
use crate::schema::{Problem, Schema};
use std::prelude::rust_2024::*;

pub(super) fn generate(_: &Schema, _: &Generator, _: &mut Output, problems: &mut Vec<Problem>) {
    problems.push(Problem::new("Rust is not available"));
}
