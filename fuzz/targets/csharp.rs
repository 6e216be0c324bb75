//! The import of C#, and every tool on the schema that it gives.
#![no_main]

use wire_core::schema::Importer;

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    match Importer::new().parse([("Game.cs", file)]) {
        Ok(imported) => wire_fuzz::import::check_schema(imported.schema()),
        Err(error) => assert!(!error.to_string().is_empty()),
    }
});
