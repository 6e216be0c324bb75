//! The way that the README starts with.

#[allow(dead_code)]
#[path = "../../examples/unity_server/main.rs"]
mod server;

use crate::*;
use wire_core::codegen::{Generator, Language};

#[test]
fn the_types_of_the_server_are_generated_from_the_client() {
    let imported = Importer::new().import([format!("{ROOT}/examples/unity_client")]).unwrap();
    assert_eq!(imported.warnings().count(), 0);
    let schema = imported.into_complete_schema().unwrap();
    let output = Generator::new(Language::Rust).generate(&schema).unwrap();
    assert!(output.stale(format!("{ROOT}/examples/unity_server")).unwrap().is_empty());
    let own = Schema::of::<(server::protocol::ToServer, server::protocol::ToClient)>().unwrap();
    assert_eq!(own.diff(&schema).unwrap().changes().count(), 0);
}

#[test]
fn the_readme_shows_the_code_of_the_server() {
    let words = |text: &str| text.split_whitespace().collect::<String>();
    let shown =
        include_str!("../../README.md").split("```").find_map(|block| block.strip_prefix("rs"));
    assert!(
        words(include_str!("../../examples/unity_server/main.rs")).contains(&words(shown.unwrap()))
    );
}

#[test]
#[ignore = "needs mcs and mono"]
fn the_client_talks_to_the_server() {
    let output = tempfile::tempdir().unwrap();
    let mut client = mono(&[format!("{ROOT}/examples/unity_client")], output.path());
    let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    client.arg(listener.local_addr().unwrap().port().to_string());
    let server = std::thread::spawn(move || server::serve(&listener.accept().unwrap().0));
    assert_eq!(output_of(&mut client), "Welcome, player 7: hi, Ada\nPlayer 7 moved to 1.5, -2\n");
    server.join().unwrap().unwrap();
}
