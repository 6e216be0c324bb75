//! XML comments as doc comments.

use super::{each, schema, types};
use serde_json::json;

#[test]
fn a_comment_documents_what_it_touches() {
    let xml = r#"<messages>
      <!-- A section's title. -->
      <!-- A hero,
           on two lines. -->
      <data name="Hero"> <!-- After the start tag. -->
        <field name="a" type="int"/> <!-- Like a List<int>. -->
        <field name="b" type="int"/>
        <!-- Before. -->
        <field name="c" type="int"/>
        <!-- Far away. -->

        <field name="d" type="int"/>
        <!-- was: <field name="old" type="int"/> -->
        <field name="e" type="int"/>
        <!-- ~~~~~~ -->
        <field name="f" type="int"/>
        <!-- In front. --> <field name="g" type="int"/>
      </data>
      <enum name="Side"><field name="Left">1<!-- Inside. -->0</field></enum>
      <!-- 心跳 -->
      <message id="1" name="Ping"/>
    </messages>"#;
    let types = types(&schema(xml));
    let hero = &types["Hero"]["struct"];
    assert_eq!(hero["doc"], "A hero,\non two lines.\nAfter the start tag.");
    assert_eq!(
        each(&hero["fields"], "doc"),
        json!(["Like a List<int>.", null, "Before.", null, null, null, "In front."])
    );
    let left = json!({ "name": "Left", "id": 10, "doc": "Inside." });
    assert_eq!(types["Side"]["enum"]["variants"][0], left);
    assert_eq!(types["Message"]["enum"]["variants"][0]["doc"], "心跳");
}
