//! The values of enums.

use super::*;
use serde_json::json;

fn with_values(values: &[&str]) -> String {
    let field = |(index, value)| format!(r#"<field name="V{index}"><![CDATA[{value}]]></field>"#);
    let fields: String = values.iter().enumerate().map(field).collect();
    format!(r#"<messages><enum name="E">{fields}</enum></messages>"#)
}

/// The expected numbers are what a C# compiler gives for the same text.
#[test]
fn a_value_is_a_constant_expression_as_in_csharp() {
    for (text, value) in [
        ("1 << 2", 4),
        ("1<<31", i32::MIN),
        ("0b10", 2),
        ("0B1000_0000", 128),
        ("-0x10 >> 2", -4),
        ("(1 << 3) - 1", 7),
        ("1 << 2 + 1", 8),
        ("1 | 2 ^ 7 & 12", 7),
        ("1 + 2 * 3", 7),
        ("~0", -1),
        ("V0 | 1", 101),
    ] {
        let variants = &types(&schema(with_values(&["100", text])))["E"]["enum"]["variants"];
        assert_eq!(each(variants, "id"), json!([100, value]), "{text}");
    }
}

#[test]
fn other_text_is_refused() {
    let deep = format!("{}1{}", "(".repeat(100_000), ")".repeat(100_000));
    for text in
        ["1 << 32", "1 << -1", "0b2", "0x", "1 <<", "(1", "1)", "1 2", "V0", "Later", "1.5", &deep]
    {
        assert_starts(
            errors(with_values(&[text])),
            &[&format!("line 1: `E.V0` has the value `{text}`")],
        );
    }
}

#[test]
fn a_shift_must_be_escaped_as_xml_requires() {
    let xml = |value| {
        format!(r#"<messages><enum name="E"><field name="A">{value}</field></enum></messages>"#)
    };
    assert_eq!(types(&schema(xml("1 &lt;&lt; 2")))["E"]["enum"]["variants"][0]["id"], 4);
    for unescaped in ["1 << 2", "1<<2"] {
        assert_eq!(
            errors(xml(unescaped)),
            ["line 1: invalid XML: `<<` must be written `&lt;&lt;`"]
        );
    }
}

#[test]
fn a_second_name_for_a_value_is_an_alias() {
    let schema = schema(
        r#"<messages><enum name="E">
          <field name="Low"/><field name="High"/>
          <field name="Usual">0</field> <!-- For new players. -->
          <field name="Best"/>
        </enum></messages>"#,
    );
    let expected = json!([
        { "name": "Low", "id": 0, "aliases": [{ "name": "Usual", "doc": "For new players." }] },
        { "name": "High", "id": 1, "aliases": [{ "name": "Best" }] },
    ]);
    assert_eq!(types(&schema)["E"]["enum"]["variants"], expected);
    assert_eq!(Schema::from_json(&schema.to_json()).unwrap(), schema);

    let target = wire_core::__tools::Target::new(&schema, Some("E")).unwrap();
    assert_eq!(target.encode(r#""Best""#, 4).unwrap(), [1, 0, 0, 0]);
    assert_eq!(target.decode(&[1, 0, 0, 0]).unwrap(), r#""High""#);
}
