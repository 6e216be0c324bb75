//! `wire gen`

use super::options::{Options, load};
use super::{Console, Stop};
use crate::tools::codegen::{Generator, Language, MemberCase};
use clap::{Args, ValueEnum};
use std::collections::BTreeSet;
use std::path::PathBuf;

/// Generates Rust, C#, C++ or a Wireshark dissector from a schema
///
/// Files that did not change are not touched, and those of types that are gone are removed. Only a
/// file that the same --name wrote at the same path is replaced or removed. If anything else is in
/// the way, nothing is written.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Generate {
    /// An XML file, or a JSON file that Wire saved
    schema: PathBuf,
    /// The language to generate
    #[arg(long, ignore_case = true)]
    lang: LanguageWord,
    /// The folder to write to
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Write nothing, and exit with 1 if the folder is not up to date
    #[arg(long)]
    check: bool,
    /// Names the Rust file, the C++ header, the default namespace and Wireshark's protocol, and tells protocols in one folder apart
    #[arg(long, default_value = "protocol")]
    name: String,
    /// Leave BaseData, BaseMsg and IPacket out of C#, for a project that has its own
    #[arg(long)]
    no_base_classes: bool,
    /// In C#, use UnityEngine's own Vector3, Quaternion, Color and so on, and give every class a ToString
    #[arg(long)]
    unity: bool,
    /// How the fields of C# classes are spelled [default: as in the schema]
    #[arg(long, ignore_case = true)]
    case: Option<CaseWord>,
    #[command(flatten)]
    options: Options,
}

const EXAMPLES: &str = "\
Examples:
  wire gen protocol.xml --lang csharp --unity --out Assets/Protocol
  wire gen PDL.xml --first-id 1001 --lang rust --out src
  wire gen protocol.json --lang cpp --out Source/Net --check
  wire gen protocol.xml --lang wireshark --name game --out .";

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum LanguageWord {
    Rust,
    Csharp,
    Cpp,
    Wireshark,
}

#[derive(Clone, Copy, ValueEnum)]
enum CaseWord {
    #[value(alias = "PascalCase")]
    Pascal,
    #[value(alias = "camelCase")]
    Camel,
}

impl Generate {
    pub(super) fn run(self, console: &mut Console) -> Result<(), Stop> {
        let of_csharp = [
            ("no-base-classes", self.no_base_classes),
            ("unity", self.unity),
            ("case", self.case.is_some()),
        ];
        if let Some((option, _)) = of_csharp.iter().find(|(_, is_given)| *is_given)
            && self.lang != LanguageWord::Csharp
        {
            return Err(Stop::trouble(format!("`--{option}` applies only to `--lang csharp`")));
        }
        let loaded = load(&self.options.loader(), &self.schema, console)?;
        let generator = Generator::new(match self.lang {
            LanguageWord::Rust => Language::Rust,
            LanguageWord::Csharp => Language::CSharp,
            LanguageWord::Cpp => Language::Cpp,
            LanguageWord::Wireshark => Language::Wireshark,
        });
        let generator =
            generator.name(&self.name).base_classes(!self.no_base_classes).unity(self.unity);
        let generator = match self.case {
            Some(CaseWord::Pascal) => generator.member_case(MemberCase::Pascal),
            Some(CaseWord::Camel) => generator.member_case(MemberCase::Camel),
            None => generator,
        };
        let output =
            generator.generate(loaded.schema()).map_err(|error| error.in_file(&self.schema))?;
        output.warnings().try_for_each(|warning| console.warn(warning))?;
        if self.check {
            let stale = output.stale(&self.out)?;
            return stale
                .iter()
                .try_for_each(|path| console.finding(format!("{} is stale", path.display())));
        }
        if let Some(assumed) = &loaded.assumed {
            console.note(format!("assumed {assumed}; see `wire gen --help`"))?;
        }
        let kept: BTreeSet<PathBuf> = output.files().map(|(path, _)| self.out.join(path)).collect();
        output.write(&self.out)?.iter().try_for_each(|path| {
            let verb = if kept.contains(path) { "wrote" } else { "removed" };
            console.line(format!("{verb} {}", path.display()))
        })
    }
}
