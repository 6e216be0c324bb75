//! Compiles and runs a C++ program beside generated headers.

use std::fs;
use std::io::{Seek, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use wire_core::codegen::{Generator, Language};
use wire_core::schema::Schema;

const PROGRAMS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cpp/programs");

const FLAGS: &str = "-std=c++17 -fno-exceptions -fno-rtti -pedantic-errors -Werror -Wall -Wextra \
    -Wshadow -Wconversion -Wsign-conversion -Wold-style-cast -Wcast-align=strict -Wcast-qual \
    -Wundef -Wdouble-promotion -Wmissing-declarations";
pub const SANITIZERS: &str =
    "-fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS";

/// A folder of generated headers, and the program last built in it.
pub struct Project(PathBuf);

impl Project {
    /// Generates each schema under its name. The folder stays, to be looked at after a failure.
    pub fn new(folder: &str, protocols: &[(&str, &Schema)]) -> Self {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("cpp").join(folder);
        for (name, schema) in protocols {
            let output = Generator::new(Language::Cpp).name(name).generate(schema).unwrap();
            output.write(&folder).unwrap();
        }
        Self(folder)
    }

    /// Builds a file of `programs/` with sanitizers.
    pub fn build(self, program: &str) -> Self {
        self.build_with(program, SANITIZERS)
    }

    pub fn build_with(self, program: &str, flags: &str) -> Self {
        self.compile(&Path::new(PROGRAMS).join(program), flags)
    }

    pub fn build_text(self, source: &str) -> Self {
        let path = self.0.join("main.cpp");
        fs::write(&path, source).unwrap();
        self.compile(&path, SANITIZERS)
    }

    fn compile(self, source: &Path, flags: &str) -> Self {
        let mut compiler = Command::new("g++");
        compiler.args(FLAGS.split_whitespace()).args(flags.split_whitespace());
        compiler.arg("-I").arg(&self.0).arg(source);
        output_of(compiler.arg("-o").arg(self.0.join("program")));
        self
    }

    /// Gives the program some lines, and returns those that it prints.
    pub fn run(&self, input: impl IntoIterator<Item = String>) -> Vec<String> {
        let mut file = tempfile::tempfile().unwrap();
        let text: String = input.into_iter().map(|line| line + "\n").collect();
        file.write_all(text.as_bytes()).unwrap();
        file.rewind().unwrap();
        let mut program = Command::new(self.0.join("program"));
        output_of(program.stdin(file)).lines().map(String::from).collect()
    }
}

/// The macros that are defined after `source`, apart from the compiler's own.
pub fn macros_after(source: &str) -> Vec<String> {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(source.as_bytes()).unwrap();
    let defines = output_of(Command::new("g++").args(["-E", "-dM", "-xc++"]).arg(file.path()));
    let names = defines.lines().filter_map(|line| line.split([' ', '(']).nth(1));
    names.filter(|name| !name.starts_with('_')).map(String::from).collect()
}

fn output_of(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{command:?}: {}\n{errors}", output.status);
    String::from_utf8(output.stdout).unwrap()
}

/// What the programs print for a write: the bytes, or `!` and the error's kind.
pub fn outcome(result: wire_core::Result<Vec<u8>>) -> String {
    result.map_or_else(|error| format!("!{:?}", error.kind()), hex::encode)
}
