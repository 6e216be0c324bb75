//! Tells whether a layout depends on a symbol of `#if`, by importing again with that symbol the other way.

use super::source::{File, Site};
use super::{Importer, Pass};
use crate::tools::schema::Problem;
use std::collections::BTreeMap;
use std::rc::Rc;

/// The steps that all further imports may take together.
const MOST_STEPS: usize = 1_500_000;

/// What it costs to read the words of a file again, in steps.
const STEPS_FOR_A_FILE: usize = 200;

pub(super) fn warnings(importer: &Importer, files: &[Rc<File>], first: &Pass) -> Vec<Problem> {
    let mut symbols: BTreeMap<&str, Site> = BTreeMap::new();
    // A message may be wholly inside an `#if` that is off.
    let may_hide_one = |file: &File| {
        first.report.buffers.iter().any(|name| {
            file.text.source.matches(name).count() > file.code.text.matches(name).count()
        })
    };
    for file in files.iter().filter(|file| {
        !file.code.tested.is_empty()
            && !file.text.is_known
            && (first.report.files.contains(&file.text.name) || may_hide_one(file))
    }) {
        for (symbol, line) in &file.code.tested {
            symbols.entry(symbol).or_insert(Site { file: file.clone(), line: *line });
        }
    }
    let affordable = (MOST_STEPS / (first.steps + STEPS_FOR_A_FILE * files.len()))
        .max(usize::from(files.len() < 1000));
    let warning = |(at, (symbol, site)): (usize, (&str, Site))| {
        let mut defined = importer.defined.clone();
        let state = if defined.remove(symbol) {
            "defined"
        } else {
            defined.insert(symbol.into());
            "not defined: pass `--define` if your build has it"
        };
        if at >= affordable {
            return Some(
                site.problem(format!("a layout may depend on `{symbol}`, which is {state}")),
            );
        }
        let again = |file: &Rc<File>| match file.code.tested.iter().any(|each| each.0 == symbol) {
            true => File::new(file.text.clone(), &defined).into(),
            false => file.clone(),
        };
        let other = importer.pass(files.iter().map(again).collect(), &mut |_, _| {}).ok()?.schema;
        let diff = first.schema.compare_types(&other, None);
        let change = diff.changes().next()?;
        Some(site.problem(format!(
            "the layout of `{}` depends on `{symbol}`, which is {state}",
            change.place()
        )))
    };
    symbols.into_iter().enumerate().filter_map(warning).collect()
}
