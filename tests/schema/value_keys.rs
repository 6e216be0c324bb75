//! The keys of values, in a schema's JSON, in `diff` and in the inspector.

use crate::common::values::{Edge, edge_inputs};
use wire_core::__tools::Target;
use wire_core::dialect::{BaseData, Dialect, FloatCode, Format, Prefix, Width};
use wire_core::schema::{Loader, Schema};
use wire_core::{Wire, from_slice, to_vec};

fn with_type(ty: &str) -> Result<Schema, String> {
    let types = format!(r#"{{"A":{{"struct":{{"fields":[{{"name":"a","type":{ty}}}]}}}}}}"#);
    let json = format!(r#"{{"wire_schema":3,"types":{types}}}"#);
    Schema::from_json(&json).map_err(|error| error.to_string())
}

fn number(word: &str) -> String {
    format!(r#"{{"number":"{word}"}}"#)
}

fn list(count: &str) -> String {
    format!(r#"{{"list":{{"kind":"list","count":"{count}","item":{{"number":"u8"}}}}}}"#)
}

fn text(encoding: &str, length: &str, is_lossy: bool) -> String {
    format!(r#"{{"text":{{"encoding":"{encoding}","length":{length},"lossy":{is_lossy}}}}}"#)
}

fn option(flag: &str, item: &str) -> String {
    format!(r#"{{"option":{{"flag":"{flag}","item":{item}}}}}"#)
}

#[test]
fn a_file_cannot_say_what_the_derive_refuses() {
    let scales =
        ["i64le * 1", "i32var * 1", "u8 * 0", "u8 * -1", "u8 * NaN", "u8 * inf", "u8 * 1e19"];
    for scale in scales {
        let error = with_type(&number(&format!("f32 as {scale}"))).unwrap_err();
        assert!(error.contains("expected a number"), "{error}");
    }
    let cases = [
        (list("until()"), "expected a count"),
        (list("until(1,256)"), "expected a count"),
        (list("until(1,2,3,4,5,6,7,8,9)"), "expected a count"),
        (option("-1", &list("u16le")), "needs a prefix with a sign"),
        (option("-1", &list("i16le+1")), "needs a prefix with a sign"),
        (option("-1", &number("i32le")), "needs a prefix with a sign"),
        (option("-1", &text("fstring_le", r#"{"prefix":"i32le"}"#, false)), "no FString"),
        (text("gbk", r#""nul""#, true), "`lossy` is only for"),
        (format!(r#"{{"tuple":[{}]}}"#, text("utf8", r#""rest""#, false)), "has a `rest`"),
    ];
    for (ty, expected) in cases {
        let error = with_type(&ty).unwrap_err();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn a_factor_keeps_every_bit() {
    let mut rng = fastrand::Rng::with_seed(1);
    for factor in (0..50).map(|_| (1.0 + rng.f64()) * 10f64.powi(rng.i32(-17..17))) {
        let word = format!("f64 as u24be * {factor:?}");
        assert!(with_type(&number(&word)).unwrap().to_json().contains(&word));
    }
}

#[test]
fn diff_sees_each_change() {
    let changes = [
        (number("f32 as i16le * 100"), number("f32 as i16le * 10"), false),
        (number("f32 as i32le * 1"), number("f32le"), false),
        (list("var"), list("zigzag"), false),
        (list("until(1)"), list("until(1,1)"), false),
        (option("u8", &list("var")), option("-1", &list("var")), false),
        (text("latin1", r#""rest""#, false), text("windows_1252", r#""rest""#, false), false),
        (text("utf8", r#""nul""#, false), text("utf8", r#""rest""#, false), false),
        (text("utf8", r#""nul""#, false), text("utf8", r#""nul""#, true), true),
    ];
    for (old, new, is_compatible) in changes {
        let diff = with_type(&old).unwrap().diff(&with_type(&new).unwrap()).unwrap();
        assert_eq!((diff.changes().count(), diff.is_compatible()), (1, is_compatible), "{diff}");
    }
}

#[test]
fn a_vector_gets_a_name_for_each_scale() {
    #[derive(Wire)]
    struct Body {
        plain: glam::Vec3,
        #[wire(float = scaled(i16, 100))]
        place: glam::Vec3,
        #[wire(float = scaled(i8, 0.5))]
        speed: glam::Vec3,
    }
    let json: serde_json::Value = Schema::of::<Body>().unwrap().to_json().parse().unwrap();
    let names: Vec<&String> = json["types"].as_object().unwrap().keys().collect();
    assert_eq!(names, ["Body", "Vec3", "Vec3ScaledI16leBy100", "Vec3ScaledI8By0_5"]);
}

#[test]
fn xml_follows_the_dialect_and_the_options() {
    const HALVES: Format = BaseData::FORMAT.float(FloatCode::Scaled(Width::U8, 2.0));
    let xml = r#"<messages><message id="2" name="Lamps">
        <field name="glow" type="list" T="float"/></message></messages>"#;
    let loader = Loader::new().dialect(HALVES).count(Prefix::ZigZag);
    let schema = loader.parse(xml.as_bytes()).unwrap().into_schema();
    let written = Target::new(&schema, None).unwrap().encode(r#"{"Lamps":{"glow":[1.5]}}"#, 99);
    assert_eq!(written.unwrap(), [2, 0, 0, 0, 2, 0, 0, 0, 2, 3]);
}

#[test]
fn the_inspector_agrees_on_the_edges() {
    let schema = Schema::of::<Edge>().unwrap();
    let target = Target::new(&schema, None).unwrap();
    for input in edge_inputs() {
        let ours = from_slice::<Edge>(&input).map(|value| to_vec(&value).unwrap());
        let theirs = target.decode(&input).map(|json| target.encode(&json, 99).unwrap());
        assert_eq!(
            ours.map_err(|error| error.kind()),
            theirs.map_err(|(kind, _)| kind),
            "{input:?}"
        );
    }
    assert!(
        target.encode(r#"{"Exact":{"value":127.5}}"#, 99).unwrap_err().ends_with("does not fit i8")
    );
}
