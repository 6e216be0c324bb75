//! A program that writes and reads the protocol with one serializer, and the cost of building it.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use wire_build_benches::Protocol;

const HERE: &str = env!("CARGO_MANIFEST_DIR");

pub struct Program {
    pub name: &'static str,
    dependencies: &'static str,
    derives: &'static str,
    attribute: &'static str,
    /// It has `input`, and an empty `output` to append to.
    main: &'static str,
}

const WIRE_MAIN: &str = "
    let whole: Message = wire_core::from_slice(&input).unwrap();
    let (first, _): (Message, _) = wire_core::from_prefix(black_box(&input)).unwrap();
    black_box(wire_core::to_vec(black_box(&whole)).unwrap());
    wire_core::append_to(black_box(&first), &mut output).unwrap();";

pub const WIRE: Program = Program {
    name: "wire",
    dependencies: "wire-core.path = 'WIRE'",
    derives: "wire_core::Wire",
    attribute: "#[wire(framed)]",
    main: WIRE_MAIN,
};

/// It also has `read_into` and `TcpServer`.
pub const WIRE_SERVER: Program = Program {
    name: "wire-server",
    dependencies: "wire-core = { path = 'WIRE', features = ['tokio-net'] }\ntokio = '1'",
    main: "WIRE_MAIN
    let mut reused = first;
    wire_core::read_into(black_box(&input), &mut reused).unwrap();
    tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap().block_on(async {
        let mut server = wire_core::frame::TcpServer::<Message>::bind(\"127.0.0.1:0\").await.unwrap();
        while let wire_core::frame::TcpEvent::Received { client, message, .. } = server.next_event().await {
            server.send(client, &message).and(server.broadcast(&reused)).unwrap();
        }
        server.shutdown().await.unwrap();
    });",
    ..WIRE
};

pub const SERDE: Program = Program {
    name: "serde-postcard",
    dependencies: "serde = { version = '1', features = ['derive'] }\npostcard = { version = '1', features = ['use-std'] }",
    derives: "serde::Serialize, serde::Deserialize",
    attribute: "",
    main: "
    let whole: Message = postcard::from_bytes(&input).unwrap();
    let (first, _): (Message, _) = postcard::take_from_bytes(black_box(&input)).unwrap();
    black_box(postcard::to_stdvec(black_box(&whole)).unwrap());
    output = postcard::to_extend(black_box(&first), output).unwrap();",
};

pub const SPEEDY: Program = Program {
    name: "speedy",
    dependencies: "speedy = '0.8'",
    derives: "speedy::Writable, speedy::Readable",
    attribute: "",
    main: "
    use speedy::{Readable, Writable};
    let whole = Message::read_from_buffer(&input).unwrap();
    let first = Message::read_with_length_from_buffer(black_box(&input)).0.unwrap();
    black_box(black_box(&whole).write_to_vec().unwrap());
    black_box(&first).write_to_stream(&mut output).unwrap();",
};

/// The machine code that every program has.
pub const EMPTY: Program = Program {
    name: "empty",
    dependencies: "",
    derives: "",
    attribute: "",
    main: "output.extend(input);",
};

pub struct Project {
    folder: PathBuf,
    name: String,
    source: String,
}

#[derive(Clone, Copy)]
pub struct Cost {
    pub processor_seconds: f64,
    pub peak_megabytes: f64,
}

impl Project {
    pub fn new(program: &Program, protocol: &Protocol) -> Self {
        let name = format!("with-{}", program.name);
        let folder = Path::new(HERE).join("../target/build-time").join(&name);
        fs::create_dir_all(folder.join("src")).unwrap();
        let dependencies = program.dependencies.replace("WIRE", &format!("{HERE}/../../wire-core"));
        let package = format!("[package]\nname = '{name}'\nedition = '2024'\n[workspace]\n");
        fs::write(folder.join("Cargo.toml"), format!("{package}[dependencies]\n{dependencies}\n"))
            .unwrap();
        // So that the peers have the versions of the other benchmarks.
        fs::copy(format!("{HERE}/../Cargo.lock"), folder.join("Cargo.lock")).unwrap();
        let source = format!(
            "#![allow(dead_code)]\nuse std::hint::black_box;\n{}fn main() {{
    let (input, mut output): (Vec<u8>, Vec<u8>) = black_box(Default::default());
    {}\n    black_box(output);\n}}\n",
            protocol.types(program.derives, program.attribute),
            program.main.replace("WIRE_MAIN", WIRE_MAIN),
        );
        Self { folder, name, source }
    }

    /// Builds the program's own crate from nothing, in one of Cargo's default profiles.
    pub fn build(&self, profile: &str) -> Cost {
        self.cargo_build(profile, "fn main() {}");
        let report = self.cargo_build(profile, &self.source);
        let figures: Vec<f64> =
            report.split_whitespace().map(|word| word.parse().unwrap()).collect();
        Cost { processor_seconds: figures[0] + figures[1], peak_megabytes: figures[2] / 1024.0 }
    }

    /// Returns what GNU `time` says.
    fn cargo_build(&self, profile: &str, source: &str) -> String {
        fs::write(self.folder.join("src/main.rs"), source).unwrap();
        let report = self.folder.join("time.txt");
        let mut time = Command::new("time");
        time.args(["--format", "%U %S %M", "--output"]).arg(&report);
        time.args([env!("CARGO"), "build", "--quiet", "--profile", profile]);
        time.env("CARGO_INCREMENTAL", "0").env("CARGO_TARGET_DIR", self.target());
        let status = time.current_dir(&self.folder).status().expect("GNU `time` is installed");
        assert!(status.success());
        fs::read_to_string(report).unwrap()
    }

    fn target(&self) -> PathBuf {
        self.folder.with_file_name("target")
    }

    /// The bytes of machine code in the last release build.
    pub fn machine_code(&self) -> f64 {
        let program = self.target().join("release").join(&self.name);
        let output =
            Command::new("size").arg("-A").arg(program).output().expect("`size` is installed");
        let sections = String::from_utf8(output.stdout).unwrap();
        let text = sections.lines().find_map(|line| line.strip_prefix(".text ")).unwrap();
        text.split_whitespace().next().unwrap().parse().unwrap()
    }
}
