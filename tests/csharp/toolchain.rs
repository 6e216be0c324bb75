//! Compiles a folder of C#, with warnings as errors, and runs it.

use super::HERE;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use tempfile::TempDir;
use wire_core::codegen::Output;

const RUNTIME_CONFIG: &str = r#"{"runtimeOptions": {
    "framework": {"name": "Microsoft.NETCore.App", "version": "3.1.0"},
    "rollForward": "Major",
    "configProperties": {"System.Globalization.Invariant": true}
}}"#;

pub struct Project(TempDir);

impl Project {
    pub fn new<'a>(outputs: impl IntoIterator<Item = &'a Output>) -> Self {
        let folder = tempfile::tempdir().unwrap();
        outputs.into_iter().for_each(|output| drop(output.write(folder.path()).unwrap()));
        Self(folder)
    }

    pub fn with_source(self, name: &str, text: &str) -> Self {
        fs::write(self.path(&format!("{name}.cs")), text).unwrap();
        self
    }

    /// Moves a folder of sources into the project.
    pub fn with_folder(self, folder: &Path) -> Self {
        fs::rename(folder, self.path("Assets")).unwrap();
        self
    }

    /// Adds files from `programs/`.
    pub fn with(self, names: &[&str]) -> Self {
        names.iter().fold(self, |project, name| {
            let text = fs::read_to_string(format!("{HERE}/programs/{name}.cs")).unwrap();
            project.with_source(name, &text)
        })
    }

    /// What the program prints for `input`, under Mono and under .NET.
    pub fn run(&self, input: &str) -> [String; 2] {
        fs::write(self.path("input"), input).unwrap();
        [self.build_with_mono(), self.build_with_dotnet()]
            .map(|mut program| succeed(program.stdin(File::open(self.path("input")).unwrap())))
    }

    /// Runs a program that checks itself with `Check`.
    pub fn passes(self) {
        for report in self.with(&["Check"]).run("") {
            assert!(report.contains("passed"), "{report}");
        }
    }

    /// What each compiler prints for a program that must not compile.
    pub fn compile_errors(&self) -> [String; 2] {
        [self.mcs(), self.csc()].map(|mut compiler| {
            let output = compiler.output().unwrap();
            assert!(!output.status.success(), "{compiler:?}");
            String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into()
        })
    }

    fn mcs(&self) -> Command {
        let mut command = self.compiler("mcs", &[]);
        command.args(["-codepage:utf8", "-out:mono.exe"]);
        command
    }

    fn build_with_mono(&self) -> Command {
        succeed(&mut self.mcs());
        let mut program = Command::new("mono");
        program.arg(self.path("mono.exe"));
        program
    }

    /// Calls the SDK's compiler itself, which takes a fraction of the time of `dotnet build`.
    fn csc(&self) -> Command {
        let (compiler, netstandard) = find_sdk();
        let mut command = self.compiler("dotnet", &[&compiler]);
        command.args([
            "-nologo",
            "-noconfig",
            "-nostdlib",
            "-langversion:9",
            "-warn:5",
            // As the SDK defines it. Mono runs the other code, which is the one for Unity.
            "-define:NETCOREAPP",
            &format!("-reference:{}", netstandard.display()),
            // Some projects check for overflow, and some build their documentation.
            "-checked",
            "-doc:dotnet.xml",
            "-nowarn:CS1591",
            "-out:dotnet.dll",
        ]);
        command
    }

    fn build_with_dotnet(&self) -> Command {
        succeed(&mut self.csc());
        fs::write(self.path("dotnet.runtimeconfig.json"), RUNTIME_CONFIG).unwrap();
        let mut program = Command::new("dotnet");
        program.arg(self.path("dotnet.dll"));
        program
    }

    fn compiler(&self, program: &str, first: &[&Path]) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.0.path()).env("DOTNET_SYSTEM_GLOBALIZATION_INVARIANT", "1");
        command.args(first).args(["-warnaserror", "-optimize", "-recurse:*.cs"]);
        command
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }
}

/// The C# compiler, and the reference assembly of netstandard2.1.
fn find_sdk() -> (PathBuf, PathBuf) {
    let listed = succeed(Command::new("dotnet").arg("--list-sdks"));
    let newest = listed.lines().last().and_then(|line| line.split_once(' '));
    let (version, folder) = newest.expect("no .NET SDK is installed");
    let sdks = Path::new(folder.trim_matches(['[', ']']));
    let pack = "packs/NETStandard.Library.Ref/2.1.0/ref/netstandard2.1/netstandard.dll";
    let netstandard = sdks.with_file_name(pack);
    assert!(netstandard.exists(), "{netstandard:?} is missing: the .NET 8 SDK comes with it");
    (sdks.join(version).join("Roslyn/bincore/csc.dll"), netstandard)
}

pub fn succeed(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    let [printed, errors] =
        [&output.stdout, &output.stderr].map(|text| String::from_utf8_lossy(text));
    let last_lines: Vec<&str> = printed.lines().rev().take(20).collect();
    assert!(output.status.success(), "{command:?}\n{}\n{errors}", last_lines.join("\n"));
    printed.into()
}
