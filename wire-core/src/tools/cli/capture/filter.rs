//! Which messages the user wants to see.

use crate::tools::cli::Stop;
use crate::tools::inspect::{Target, one_of};
use std::collections::BTreeSet;

pub(super) struct Filter<'a> {
    hidden: BTreeSet<&'a str>,
}

impl<'a> Filter<'a> {
    pub(super) fn new(
        only: &[String],
        except: &[String],
        targets: [Option<&Target<'a>>; 2],
    ) -> Result<Self, Stop> {
        let all: BTreeSet<&str> =
            targets.into_iter().flatten().flat_map(Target::message_names).collect();
        let (only, except) = (named(only, &all)?, named(except, &all)?);
        let is_hidden =
            |name: &&str| except.contains(name) || !only.is_empty() && !only.contains(name);
        Ok(Self { hidden: all.iter().copied().filter(is_hidden).collect() })
    }

    pub(super) fn hides_any(&self) -> bool {
        !self.hidden.is_empty()
    }

    pub(super) fn hides(&self, name: &str) -> bool {
        self.hidden.contains(name)
    }
}

/// Letter case counts only if some name has exactly that of the pattern.
fn named<'a>(patterns: &[String], all: &BTreeSet<&'a str>) -> Result<BTreeSet<&'a str>, Stop> {
    let mut found = BTreeSet::new();
    for pattern in
        patterns.iter().map(|pattern| pattern.trim()).filter(|pattern| !pattern.is_empty())
    {
        let matching = |fold: fn(&str) -> String| {
            let pattern = fold(pattern);
            let fits = |name: &str| {
                pattern.strip_suffix('*').map_or(name == pattern, |start| name.starts_with(start))
            };
            Some(all.iter().copied().filter(|name| fits(&fold(name))).collect::<Vec<_>>())
                .filter(|names| !names.is_empty())
        };
        let names = matching(str::to_owned).or_else(|| matching(str::to_lowercase));
        found.extend(names.ok_or_else(|| {
            Stop::trouble(format!(
                "no message is named `{pattern}`: give {}",
                one_of(all.iter().copied())
            ))
        })?);
    }
    Ok(found)
}
