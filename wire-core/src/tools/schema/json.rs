//! The saved form of a schema.

use super::{Error, Problem, Schema};
use crate::describe::Definition;
use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

const NEWEST_VERSION: u64 = 3;

/// Read first and alone, so that a newer file is refused for its version and not for its contents.
#[derive(Deserialize)]
#[serde(expecting = "a Wire schema")]
struct Versioned {
    wire_schema: u64,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct File<Types> {
    wire_schema: u64,
    #[serde(default)]
    roots: Option<BTreeSet<String>>,
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    left_out: BTreeSet<String>,
    types: Types,
}

impl Schema {
    /// The schema as JSON. The text depends only on the protocol, and has the types in the order of
    /// their names, so it suits version control. Every later release can read it.
    pub fn to_json(&self) -> String {
        let file = File {
            wire_schema: NEWEST_VERSION,
            roots: Some(self.roots.clone()),
            left_out: self.left_out.clone(),
            types: &self.definitions,
        };
        serde_json::to_string_pretty(&file).expect("all keys are strings") + "\n"
    }

    /// Reads what [`to_json`](Self::to_json) wrote.
    pub fn from_json(json: &str) -> Result<Self, Error> {
        let json = json.trim_start_matches('\u{FEFF}');
        let Versioned { wire_schema: version } = parse(json)?;
        if !(1..=NEWEST_VERSION).contains(&version) {
            let message = format!(
                "this schema has version {version}, and this release of Wire reads versions 1 to {NEWEST_VERSION}"
            );
            return Err(Error::new([Problem::new(message)]));
        }
        let File { roots, left_out, types: Types(mut definitions), .. } = parse(json)?;
        migrate(version, &mut definitions);
        Ok(Self { left_out, ..Self::new(definitions, roots).map_err(Error::new)? })
    }
}

/// Makes the types of an older `version` mean in the newest what they meant then. Nothing else knows
/// of versions: each has only added keys, which may be left out.
fn migrate(version: u64, definitions: &mut BTreeMap<String, Definition>) {
    // Before version 3, every reader skipped what it did not know.
    if version < 3 {
        definitions.values_mut().for_each(Definition::make_extensible);
    }
}

fn parse<'a, T: Deserialize<'a>>(json: &'a str) -> Result<T, Error> {
    serde_json::from_str(json).map_err(|error| {
        let (text, place) =
            (error.to_string(), format!(" at line {} column {}", error.line(), error.column()));
        Error::new([Problem::new(text.trim_end_matches(&place)).at_line(error.line())])
    })
}

/// A map that refuses a repeated name, where serde's own would keep the last.
struct Types(BTreeMap<String, Definition>);

impl<'de> Deserialize<'de> for Types {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self(BTreeMap::new()))
    }
}

impl<'de> Visitor<'de> for Types {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("types by name")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut entries: A) -> Result<Self, A::Error> {
        while let Some(name) = entries.next_key::<String>()? {
            if self.0.contains_key(&name) {
                return Err(serde::de::Error::custom(format!("`{name}` is defined twice")));
            }
            self.0.insert(name, entries.next_value()?);
        }
        Ok(self)
    }
}
