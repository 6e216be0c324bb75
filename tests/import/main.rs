//! The import of hand-written C#.

mod callers;
mod clients;
mod directions;
mod drift;
mod envelopes;
mod example;
mod language;
mod layouts;
mod libraries;
mod marks;
mod metadata;
mod old_mirror;
mod protocols;
mod receivers;
mod refusals;
mod senders;
mod sources;
mod streams;
mod tables;
mod transports;
mod unity_transport;
mod unnamed_ids;
mod values;

use std::process::Command;
use wire_core::__tools::Target;
use wire_core::schema::{Imported, Importer, Schema};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// A client that sends `Hello` with the id 1, and `Probe` with the id 2. A frame is a `u8` length of the rest, and a `u8` id.
fn client(members: &str, write: &str) -> String {
    format!(
        "using System; using System.IO; using System.Text; using System.Collections.Generic; using System.Net.Sockets;
enum Id : byte {{ Hello = 1, Probe = 2 }}
abstract class Packet {{ public abstract Id Id {{ get; }} public abstract void Write(BinaryWriter w); }}
class Hello : Packet {{ public short n; public override Id Id => Id.Hello; public override void Write(BinaryWriter w) {{ w.Write(n); }} }}
class Probe : Packet {{
    public override Id Id => Id.Probe;
    {members}
    public override void Write(BinaryWriter w) {{
        {write}
    }}
}}
class Client {{
    Socket socket;
    void Open() {{ socket.Connect(\"localhost\", 1); Send(new Hello()); Send(new Probe()); }}
    public void Send(Packet packet) {{
        var rest = new MemoryStream();
        var w = new BinaryWriter(rest);
        w.Write((byte)packet.Id);
        packet.Write(w);
        var frame = new List<byte> {{ (byte)rest.Length }};
        frame.AddRange(rest.ToArray());
        socket.Send(frame.ToArray());
    }}
}}
"
    )
}

fn import(source: impl AsRef<[u8]>) -> Imported {
    Importer::new().parse([("Game.cs", source)]).unwrap()
}

fn errors(imported: &Imported) -> Vec<String> {
    imported.errors().map(|error| error.to_string()).collect()
}

#[track_caller]
fn assert_one_error(imported: &Imported, reason: &str) {
    let errors = errors(imported);
    assert!(errors.len() == 1 && errors[0].contains(reason), "{errors:#?}");
}

fn bytes(digits: &str) -> Vec<u8> {
    hex::decode(digits.replace(' ', "")).unwrap()
}

/// The JSON of `frame`, which must be written back as the same bytes.
#[track_caller]
fn round_trip(schema: &Schema, name: &str, frame: &[u8]) -> String {
    let target = Target::new(schema, Some(name)).unwrap();
    let json = target
        .decode(frame)
        .unwrap_or_else(|error| panic!("{error:?} in {frame:02x?}\n{}", schema.to_json()));
    assert_eq!(target.encode(&json, usize::MAX).unwrap(), frame, "{json}");
    json
}

#[track_caller]
fn output_of(command: &mut Command) -> String {
    let output = command.output().unwrap();
    let text = String::from_utf8_lossy(&output.stdout).into_owned();
    assert!(
        output.status.success(),
        "{command:?}\n{text}{}",
        String::from_utf8_lossy(&output.stderr)
    );
    text
}

/// Compiles the C# files in `folders`, and gives the command that runs them.
fn mono(folders: &[String], output: &std::path::Path) -> Command {
    let program = output.join("program.exe");
    let sources = folders.iter().flat_map(|folder| std::fs::read_dir(folder).unwrap());
    let sources = sources
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension() == Some("cs".as_ref()));
    output_of(
        Command::new("mcs")
            .arg("-codepage:utf8")
            .arg(format!("-out:{}", program.display()))
            .args(sources),
    );
    let mut command = Command::new("mono");
    command.arg(program);
    command
}
