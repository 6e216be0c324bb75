//! Schemas from the two XML languages.

mod comments;
mod files;
mod limits;
mod messages;
mod mistakes;
mod pdl;
mod values;

use serde_json::Value;
use wire_core::schema::{Loader, Schema};

#[track_caller]
fn schema(xml: impl AsRef<[u8]>) -> Schema {
    Loader::new().parse(xml.as_ref()).unwrap().into_schema()
}

fn types(schema: &Schema) -> Value {
    serde_json::from_str::<Value>(&schema.to_json()).unwrap()["types"].take()
}

/// One member of each object in an array.
fn each(objects: &Value, key: &str) -> Value {
    objects.as_array().unwrap().iter().map(|object| object[key].clone()).collect()
}

#[track_caller]
fn errors_under(loader: Loader, xml: impl AsRef<[u8]>) -> Vec<String> {
    loader.parse(xml.as_ref()).unwrap_err().to_string().lines().map(String::from).collect()
}

#[track_caller]
fn errors(xml: impl AsRef<[u8]>) -> Vec<String> {
    errors_under(Loader::new(), xml)
}

#[track_caller]
fn warnings(xml: &str) -> Vec<String> {
    Loader::new().parse(xml.as_bytes()).unwrap().warnings().map(|each| each.to_string()).collect()
}

/// Checks that there are just these problems, each by how it starts.
#[track_caller]
fn assert_starts(problems: Vec<String>, starts: &[&str]) {
    let is_match = problems.len() == starts.len()
        && problems.iter().zip(starts).all(|(problem, start)| problem.starts_with(start));
    assert!(is_match, "found {problems:#?}\nexpected {starts:#?}");
}
