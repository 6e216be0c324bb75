//! Generates Rust, C#, C++ and Wireshark dissectors from a [`Schema`], for build scripts and tests.
//!
//! It needs the `codegen` feature.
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

/// The name and text of each support file in a folder beside the caller.
macro_rules! support_files {
    ($folder:literal, $extension:literal: $($name:ident)*) => {
        &[$((stringify!($name), include_str!(concat!($folder, stringify!($name), $extension)))),*]
    };
}

mod code;
mod cpp;
mod csharp;
mod names;
mod output;
mod rust;
mod values;
mod wireshark;

pub use output::Output;

use crate::describe::Enum;
use crate::tools::schema::{Error, Problem, Schema};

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
    /// One Lua file, with which Wireshark shows the messages.
    Wireshark,
}

impl Language {
    /// The index of the variant that an empty value of the enum has.
    fn empty_variant(self, of: &Enum) -> Option<usize> {
        let first = (!of.variants.is_empty()).then_some(0);
        match self {
            Self::Rust => of.variants.iter().position(|variant| variant.fields.is_empty()),
            Self::CSharp => of.variants.iter().position(|variant| variant.id == 0).or(first),
            Self::Cpp => first,
            Self::Wireshark => None,
        }
    }
}

/// How the fields of generated C# classes are spelled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MemberCase {
    /// `max_health` becomes `MaxHealth`.
    Pascal,
    /// `max_health` becomes `maxHealth`.
    Camel,
}

/// The settings of a generation.
#[derive(Clone, Debug)]
pub struct Generator {
    language: Language,
    name: String,
    base_classes: bool,
    unity: bool,
    member_case: Option<MemberCase>,
}

/// What each language's generator reads, and what it adds to.
struct Job<'a> {
    schema: &'a Schema,
    generator: &'a Generator,
    output: &'a mut Output,
    problems: &'a mut Vec<Problem>,
}

impl Generator {
    /// A generator with the default settings.
    pub fn new(language: Language) -> Self {
        Self {
            language,
            name: "protocol".into(),
            base_classes: true,
            unity: false,
            member_case: None,
        }
    }

    /// Names the Rust file, the C++ header and its namespace, and Wireshark's protocol.
    /// It also marks whose files are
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

    /// Sets whether C# output is for a Unity project. The default is `false`.
    ///
    /// A struct such as `glam::Vec3` or `Color` is then UnityEngine's own type, if it has exactly that
    /// type's components. Every class also gets a `ToString()` that shows its fields.
    #[must_use]
    pub fn unity(self, unity: bool) -> Self {
        Self { unity, ..self }
    }

    /// Sets how the fields of C# classes are spelled. By default, they have the names in the schema.
    #[must_use]
    pub fn member_case(self, case: MemberCase) -> Self {
        Self { member_case: Some(case), ..self }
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
        let job = Job { schema, generator: self, output: &mut output, problems: &mut problems };
        match self.language {
            Language::Rust => rust::generate(job),
            Language::CSharp => csharp::generate(job),
            Language::Cpp => cpp::generate(job),
            Language::Wireshark => wireshark::generate(job),
        }
        problems.extend(output.clashes());
        output.warnings.extend(output.devices());
        Error::unless_empty(problems).map(|()| output)
    }
}
