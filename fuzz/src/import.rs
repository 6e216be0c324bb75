//! What must hold for any schema file.

use crate::common::counting::measure;
use wire_core::__tools::Target;
use wire_core::codegen::{Generator, Language};
use wire_core::schema::{Loader, Schema};

pub fn check(file: &[u8]) {
    let (result, usage) = measure(|| Loader::new().parse(file));
    assert!(usage.peak as usize <= (1 << 20) + 1024 * file.len(), "{usage:?}");
    match result {
        Ok(loaded) => check_schema(loaded.schema()),
        Err(error) => assert!(!error.to_string().is_empty()),
    }
}

pub fn check_schema(schema: &Schema) {
    let json: String = schema.to_json();
    assert_eq!(&Schema::from_json(&json).unwrap(), schema);
    if let Ok(diff) = schema.diff(schema) {
        assert_eq!(diff.changes().count() > 0, json.contains("\n  \"left_out\""), "{diff}");
    }
    for language in [Language::Rust, Language::CSharp, Language::Cpp] {
        if let Ok(output) = Generator::new(language).generate(schema) {
            let is_inside = |part| matches!(part, std::path::Component::Normal(_));
            assert!(output.files().all(|(path, _)| path.components().all(is_inside)));
        }
    }
    let Ok(target) = Target::new(schema, None) else { return };
    for id in 0..3 {
        let frame = [&[id, 0, 0, 0, 200, 0, 0, 0][..], &[0; 200]].concat();
        if let Ok(json) = target.decode(&frame) {
            let bytes = target.encode(&json, usize::MAX).unwrap();
            assert_eq!(target.decode(&bytes), Ok(json));
        }
    }
}
