//! Which messages the user wants to see.

use super::inner_frames::inner_frames;
use crate::tools::capture::Frame;
use crate::tools::cli::Stop;
use crate::tools::inspect::{Opening, Target, one_of};
use std::collections::BTreeSet;

pub(super) struct Filter<'a> {
    only: BTreeSet<&'a str>,
    except: BTreeSet<&'a str>,
}

impl<'a> Filter<'a> {
    pub(super) fn new(
        only: &[String],
        except: &[String],
        targets: &[Option<&Target<'a>>],
    ) -> Result<Self, Stop> {
        let all: BTreeSet<&str> =
            targets.iter().flatten().flat_map(|target| target.message_names()).collect();
        Ok(Self { only: named(only, &all)?, except: named(except, &all)? })
    }

    /// A frame inside a datagram has two `names`: the datagram's, and its own.
    pub(super) fn hides(&self, names: &[&str]) -> bool {
        let is_in = |set: &BTreeSet<&str>| names.iter().any(|name| set.contains(name));
        is_in(&self.except) || !self.only.is_empty() && !is_in(&self.only)
    }

    /// A value with frames inside is shown whole if any of them is wanted.
    pub(super) fn hides_all_of(&self, value: &Frame<'_>) -> bool {
        if self.only.is_empty() && self.except.is_empty() {
            return false;
        }
        let Opening::Found { name, .. } = value.target.opening(value.input) else { return false };
        match &inner_frames(value)[..] {
            [] => self.hides(&[name]),
            frames => frames.iter().all(|frame| self.hides(&[name, &frame.message])),
        }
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
