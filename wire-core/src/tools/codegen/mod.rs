//! Generates Rust, C# and C++ from a [`Schema`], for build scripts and tests.
//!
//! ```
//! use wire_core::codegen::{Generator, Language};
//! use wire_core::{Wire, schema::Schema};
//!
//! #[derive(Wire)]
//! struct Point {
//!     x: f32,
//!     y: f32,
//! }
//!
//! let output = Generator::new(Language::Rust).generate(&Schema::of::<Point>()?)?;
//! assert!(output.files().any(|(_, text)| text.contains("pub struct Point")));
//! // Then `output.write(folder)`, or `output.stale(folder)` to check.
//! # Ok::<(), wire_core::schema::Error>(())
//! ```

mod code;
mod cpp;
mod csharp;
mod names;
mod output;
mod rust;
mod warnings;

pub use output::Output;

use crate::tools::schema::{Error, Problem, Schema};
use std::prelude::rust_2024::*;

/// A language to generate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Language {
    /// One file of `#[derive(Wire)]` types.
    Rust,
    /// Classes for Unity, with their support code.
    CSharp,
    /// C++17 headers.
    Cpp,
}

/// The settings of a generation.
#[derive(Clone, Debug)]
pub struct Generator {
    language: Language,
    name: String,
    base_classes: bool,
}

impl Generator {
    /// A generator with the default settings.
    pub fn new(language: Language) -> Self {
        Self { language, name: "protocol".into(), base_classes: true }
    }

    /// Names the Rust file, and the C++ header and its namespace. It also marks whose files are
    /// whose, so two protocols in one folder need two names. The default is `protocol`; any other
    /// is also the C# namespace of the types that have none.
    #[must_use]
    pub fn name(self, name: &str) -> Self {
        Self { name: name.into(), ..self }
    }

    /// Sets whether C# output includes `BaseData`, `BaseMsg` and `IPacket`. Leave them out if the
    /// project has its own. The default is to include them.
    #[must_use]
    pub fn base_classes(self, base_classes: bool) -> Self {
        Self { base_classes, ..self }
    }

    /// Generates the code in memory. What the language cannot express is refused, by name.
    pub fn generate(&self, schema: &Schema) -> Result<Output, Error> {
        if !names::is_identifier(&self.name) {
            let message = format!(
                "the name `{}` must be letters, digits and `_`, and start with a letter",
                self.name
            );
            return Err(Error::new([Problem::new(message)]));
        }
        schema.refuse_opaque()?;
        let mut output = Output::new(&self.name, self.language);
        let mut problems = Vec::new();
        match self.language {
            Language::Rust => rust::generate(schema, self, &mut output, &mut problems),
            Language::CSharp => csharp::generate(schema, self, &mut output, &mut problems),
            Language::Cpp => cpp::generate(schema, self, &mut output, &mut problems),
        }
        problems.extend(output.clashes());
        output.warnings =
            [output.devices(), warnings::default_enums(schema, self.language)].concat();
        Error::unless_empty(problems).map(|()| output)
    }
}
