//! From a hand-written C# client to a schema.
//!
//! `syntax` parses, `names` resolves, `interpret` runs one method, `survey` chooses the methods, and `build` makes
//! the schema. Each uses only those before it.

#![allow(
    clippy::wildcard_enum_match_arm,
    clippy::match_wildcard_for_single_variants,
    reason = "these are C#'s constructs, not the schema's"
)]

mod build;
mod interpret;
mod libraries;
mod names;
mod report;
mod source;
mod survey;
mod symbols;
mod syntax;

use super::schema::{Error, Loader, Problem, Schema};
use crate::describe::Side;
use interpret::Interpreter;
use names::Program;
use report::Report;
use source::{File, Text};
use std::collections::BTreeSet;
use std::fmt;
use std::path::{Path, PathBuf};
use std::rc::Rc;

/// The interpreter's stack grows with the code that it follows.
const STACK_SIZE: usize = 1 << 30;

/// Makes a schema from C# that writes and reads packets by hand. It reads the source, and runs none of it.
///
/// It needs the `import` feature.
///
/// ```
/// use wire_core::schema::Importer;
///
/// let source = "
///     class Score {
///         public string name;
///         public int points;
///         public void Write(System.IO.BinaryWriter w) { w.Write(name); w.Write(points); }
///     }";
/// let imported = Importer::new().parse([("Score.cs", source)])?;
/// assert!(imported.into_complete_schema()?.to_json().contains("points"));
/// # Ok::<(), wire_core::schema::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Importer {
    defined: BTreeSet<String>,
    side: Option<Side>,
    skipped: BTreeSet<String>,
    loader: Loader,
}

/// A schema from C#, with what could not be imported. It displays as a short summary.
#[derive(Clone, Debug)]
pub struct Imported {
    schema: Schema,
    errors: Vec<Problem>,
    warnings: Vec<Problem>,
    summary: String,
}

/// Is told how many steps of how many are done.
pub(crate) type Progress<'a> = &'a mut (dyn FnMut(usize, usize) + Send);

impl Importer {
    /// An importer with no symbols defined.
    pub fn new() -> Self {
        Self::default()
    }

    /// Defines a symbol for `#if`.
    pub fn define(mut self, symbol: impl Into<String>) -> Self {
        self.defined.insert(symbol.into());
        self
    }

    /// Says whose source this is. Without it, the code that connects or listens decides.
    pub fn side(mut self, side: Side) -> Self {
        self.side = Some(side);
        self
    }

    /// Leaves out the message with this name on purpose, so that it is no error.
    pub fn skip(mut self, message: impl Into<String>) -> Self {
        self.skipped.insert(message.into());
        self
    }

    /// Uses the header and the formats of `loader` in place of those in the source.
    pub fn overrides(mut self, loader: Loader) -> Self {
        self.loader = loader;
        self
    }

    /// Imports the C# files in these folders, and in all below them.
    ///
    /// It fails only if the files cannot be read, or have no message at all. A message that is not
    /// understood is among the [`errors`](Imported::errors).
    pub fn import(
        &self,
        paths: impl IntoIterator<Item = impl AsRef<Path>>,
    ) -> Result<Imported, Error> {
        self.import_with(
            &paths.into_iter().map(|path| path.as_ref().into()).collect::<Vec<_>>(),
            &mut |_, _| {},
        )
    }

    /// As [`import`](Self::import), for the names and the contents of files.
    pub fn parse(
        &self,
        files: impl IntoIterator<Item = (impl Into<String>, impl AsRef<[u8]>)>,
    ) -> Result<Imported, Error> {
        let text = |name: String, bytes: &[u8]| Text::new(name.clone().into(), name, bytes);
        self.run(
            files.into_iter().map(|(name, bytes)| text(name.into(), bytes.as_ref())).collect(),
            &mut |_, _| {},
        )
    }

    pub(crate) fn import_with(
        &self,
        paths: &[PathBuf],
        progress: Progress<'_>,
    ) -> Result<Imported, Error> {
        let texts = source::read_all(paths).map_err(|problem| Error::new([problem]))?;
        let mut importer = self.clone();
        importer.defined.extend(libraries::old_versions(paths).map(Into::into));
        importer.run(texts, progress)
    }

    fn run(&self, texts: Vec<Text>, progress: Progress<'_>) -> Result<Imported, Error> {
        self.loader.overrides().check_for_csharp()?;
        if texts.is_empty() {
            return Err(Error::new([Problem::new("there are no C# files here")]));
        }
        let mut importer = self.clone();
        importer.defined.extend(libraries::old_listener(&texts).map(Into::into));
        let thread =
            std::thread::Builder::new().stack_size(STACK_SIZE >> (2 * u32::from(usize::BITS < 64)));
        std::thread::scope(|scope| {
            let started = thread.spawn_scoped(scope, || importer.run_here(texts, progress));
            let finished = started
                .map_err(|error| {
                    Error::new([Problem::new(format!("the importer cannot start: {error}"))])
                })?
                .join();
            finished.unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        })
    }

    fn run_here(&self, texts: Vec<Text>, progress: Progress<'_>) -> Result<Imported, Error> {
        let files: Vec<Rc<File>> = texts
            .into_iter()
            .chain(Text::known())
            .map(|text| File::new(text.into(), &self.defined).into())
            .collect();
        let pass = self.pass(files.clone(), progress)?;
        let mut warnings = pass.report.warnings.clone();
        warnings.extend(symbols::warnings(self, &files, &pass));
        let unused = self
            .skipped
            .difference(&pass.report.skipped)
            .map(|name| Problem::new(format!("there is no message `{name}` to skip")));
        let Pass { schema, report, .. } = &pass;
        if report.imported.is_empty() && report.left_out.is_empty() && report.skipped.is_empty() {
            let advice =
                "give the folder that has both the messages and the class that writes their bytes";
            return Err(Error::new([Problem::new(format!(
                "no code that writes or reads a message was found: {advice}"
            ))]));
        }
        Ok(Imported {
            errors: report.errors(),
            warnings: warnings.into_iter().chain(unused).collect(),
            summary: report.summary(schema),
            schema: pass.schema,
        })
    }

    /// One import, under the symbols that the files were read with.
    fn pass(&self, files: Vec<Rc<File>>, progress: Progress<'_>) -> Result<Pass, Error> {
        let (program, all) = (Program::new(files), 1000);
        let interpreter = Interpreter::new(&program);
        let with_bytes = survey::files_with_bytes(&program, &mut |done| {
            progress(all / 2 * done / program.files.len(), all)
        });
        let findings = survey::survey(&interpreter, &with_bytes, &mut |done| {
            progress(all / 2 + all / 2 * done / with_bytes.len(), all)
        });
        let (schema, report) =
            build::build(&interpreter, &findings, survey::damage(&program, &with_bytes), self)?;
        Ok(Pass { schema, report, steps: interpreter.steps.get() })
    }
}

struct Pass {
    schema: Schema,
    report: Report,
    /// A measure of its cost that is the same on every machine.
    steps: usize,
}

impl Imported {
    /// The schema, with the messages that were understood. It names the others, so that
    /// [`diff`](Schema::diff) does not pass them as unchanged.
    pub fn schema(&self) -> &Schema {
        &self.schema
    }

    /// The schema, unless there are [`errors`](Self::errors).
    pub fn into_complete_schema(self) -> Result<Schema, Error> {
        Error::unless_empty(self.errors).map(|()| self.schema)
    }

    /// Each message that is left out, and each writer that disagrees with its reader. They display as
    /// `file:line: message`.
    pub fn errors(&self) -> impl Iterator<Item = impl fmt::Display + fmt::Debug> {
        self.errors.iter()
    }

    /// What may be worth a look, such as a layout that depends on `#if`.
    pub fn warnings(&self) -> impl Iterator<Item = impl fmt::Display + fmt::Debug> {
        self.warnings.iter()
    }
}

impl fmt::Display for Imported {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.summary)
    }
}
