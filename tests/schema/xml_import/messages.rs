//! The `messages` language.

use super::{assert_starts, each, errors, errors_under, schema, types, warnings};
use serde_json::json;
use std::collections::HashMap;
use wire_core::dialect::{BaseData, Covers, Dialect, Format, Prefix, Text};
use wire_core::schema::{Loader, Schema};
use wire_core::{Codec, Wire};

const SHOP: &str = r#"<messages>
  <message id="20" name="Buy" namespace="Shop">
    <field name="item" type="Item"/>
    <field name="coin" type="enum" data="Coin"/>
  </message>
  <message id="0x0A" name="Ping"/>
  <data name="Item" namespace="Shop.Stock">
    <field name="parts" type="list" T="Item"/>
    <field name="prices" type="dic" Tkey="Coin" Tvalue="string"/>
  </data>
  <enum name="Coin" namespace="Bank">
    <field name="Copper"/>
    <field name="Gold">16</field>
    <field name="Gem"/>
    <field name="Debt">-2</field>
  </enum>
</messages>"#;

#[derive(Wire)]
#[wire(framed)]
enum Message {
    #[wire(id = 20, name = "Shop.Buy")]
    Buy { item: Item, coin: Coin },
    #[wire(id = 10)]
    Ping,
}

#[derive(Wire)]
#[wire(name = "Shop.Stock.Item")]
struct Item {
    parts: Vec<Item>,
    prices: HashMap<Coin, String>,
}

#[derive(Wire, PartialEq, Eq, Hash)]
#[wire(name = "Bank.Coin")]
enum Coin {
    Copper,
    Gold = 16,
    Gem,
    Debt = -2,
}

#[test]
fn a_file_equals_the_rust_types() {
    assert_eq!(schema(SHOP), Schema::of::<Message>().unwrap());
    assert_starts(warnings(SHOP), &[]);
}

#[test]
fn other_spellings_mean_the_same() {
    let respelled = r#"<Net xmlns:xsi="urn:xsi">
      <Message ID="20" Name="Buy" NameSpace="Shop" extend="BaseMessage">
        <Field name=" item " Type="Shop.Stock.Item" xsi:type="other"></Field> stray
        <field name="@coin" type="ENUM" enumType="coin" T="coin" value="Coin.Gem"/>
      </Message>
      <message id="10" name="Ping" namespace=""> </message>
      <data name="Item" namespace="Shop.Stock">
        <field name="parts" type="List" valueType="Item"/>
        <field name="prices" type="Dictionary" keyType="enum_Coin" valueType="String"/>
      </data>
      <enum name="Coin" namespace="Bank">
        <field name="Copper" value=""/>
        <field name="Gold" value="0x10"> 16 </field>
        <field name="Gem"> </field>
        <field name="Debt" value="-0X2"/>
      </enum>
    </Net>"#;
    assert_eq!(schema(respelled), schema(SHOP));
    assert_starts(warnings(respelled), &[]);
}

#[test]
fn options_change_the_dialect() {
    struct Studio;
    impl Dialect for Studio {
        const FORMAT: Format =
            BaseData::FORMAT.count(Prefix::I32).text(Text::Utf16).length_covers(Covers::Frame);
    }
    let loader = Loader::new().count(Prefix::I32).text(Text::Utf16).length_covers(Covers::Frame);
    let loaded = loader.parse(SHOP.as_bytes()).unwrap();
    assert_eq!(*loaded.schema(), Codec::<Studio>::new().schema::<Message>().unwrap());
}

#[test]
fn scalars_are_those_of_csharp() {
    #[derive(Wire)]
    struct All(u8, i8, bool, i16, u16, i32, u32, i64, u64, f32, f64, String);

    let keywords = "byte sbyte bool short ushort int uint long ulong float double string";
    let fields = keywords.split(' ').map(|ty| format!(r#"<field name="a_{ty}" type="{ty}"/>"#));
    let xml = format!(r#"<m><data name="All">{}</data></m>"#, fields.collect::<String>());
    let [imported, derived] = [schema(xml), Schema::of::<All>().unwrap()]
        .map(|schema| each(&types(&schema)["All"]["struct"]["fields"], "type"));
    assert_eq!(imported, derived);
}

#[test]
fn an_array_is_a_list_of_its_own_kind() {
    let xml = r#"<m><data name="Save"><field name="blob" type="array" data="byte"/></data></m>"#;
    let blob = json!({ "list": { "kind": "array", "count": "i16le", "item": { "number": "u8" } } });
    let expected =
        json!({ "Save": { "struct": { "fields": [{ "name": "blob", "type": blob }] } } });
    assert_eq!(types(&schema(xml)), expected);
}

#[test]
fn names_are_looked_up_near_first() {
    let xml = r#"<messages>
      <data name="Id"/> <data name="Id" namespace="A"/> <data name="ID" namespace="A"/>
      <data name="Id" namespace="B"/> <data name="enum_Far" namespace="B"/>
      <data name="User" namespace="A">
        <field name="own" type="Id"/> <field name="exact" type="ID"/>
        <field name="full" type="B.Id"/> <field name="unique" type="enum_Far"/>
      </data>
      <data name="User" namespace="C"><field name="global" type="Id"/></data>
    </messages>"#;
    let types = types(&schema(xml));
    let used_by = |user: &str| each(&each(&types[user]["struct"]["fields"], "type"), "named");
    assert_eq!(used_by("A.User"), json!(["A.Id", "A.ID", "B.Id", "B.enum_Far"]));
    assert_eq!(used_by("C.User"), json!(["Id"]));
}

#[test]
fn the_framed_enum_takes_a_free_name() {
    for (attributes, free) in [
        (r#"name="Message""#, "AnyMessage"),
        (r#"name="Hi" namespace="Net.message""#, "AnyMessage"),
        (r#"name="AnyMessage" namespace="Message""#, "AnyMessage2"),
    ] {
        let types = types(&schema(format!(r#"<m><message id="1" {attributes}/></m>"#)));
        assert_eq!(types.as_object().unwrap().keys().collect::<Vec<_>>(), [free]);
    }
}

#[test]
fn ignored_attributes_that_promise_other_bytes_are_warned_of() {
    let xml = r#"<messages>
      <enum name="Small" type="byte"/> <enum name="Usual" type="int"/>
      <data name="Base"/> <data name="Hero" extend="Base"/>
    </messages>"#;
    assert_starts(
        warnings(xml),
        &[
            r#"line 2: `Small` has type="byte", which is"#,
            r#"line 3: `Hero` has extend="Base", which is"#,
        ],
    );
}

#[test]
fn an_enum_with_a_base_type_needs_a_tag_where_the_library_follows_that() {
    use wire_core::dialect::{BaseData, Dialect, LiteNetLib, Mirror};
    let xml =
        |attributes| format!(r#"<m><enum name="Team" {attributes}><field name="Red"/></enum></m>"#);
    let tag = |format, attributes| {
        let loaded = Loader::new().dialect(format).parse(xml(attributes).as_bytes()).unwrap();
        assert_eq!(loaded.warnings().count(), 0);
        types(loaded.schema())["Team"]["enum"]["envelope"]["tag"].take()
    };
    for format in [LiteNetLib::FORMAT, Mirror::FORMAT] {
        let errors = errors_under(Loader::new().dialect(format), xml(r#"type="byte""#));
        assert!(errors[0].contains(r#"add tag="byte" if"#) && errors[0].contains(r#"tag="int""#));
    }
    assert_eq!(tag(Mirror::FORMAT, r#"type="byte" tag="byte""#), "u8");
    assert_eq!(tag(Mirror::FORMAT, r#"type="byte" tag="int""#), "i32mirror");
    assert_eq!(tag(LiteNetLib::FORMAT, r#"type="uint""#), "i32le");
    assert_eq!(tag(BaseData::FORMAT, r#"type="short" TAG="Short""#), "i16le");
    assert_starts(errors(xml(r#"tag="long""#)), &[r#"line 1: `Team` has tag="long": write byte"#]);
}

#[test]
fn mirror_does_not_compress_unitys_vectors_of_integers() {
    use wire_core::dialect::{Dialect, Mirror};
    let number = |name| {
        let xml = format!(
            r#"<m><data name="{name}"><field name="x" type="int"/><field name="y" type="int"/></data></m>"#
        );
        let loaded = Loader::new().dialect(Mirror::FORMAT).parse(xml.as_bytes()).unwrap();
        types(loaded.schema())[name]["struct"]["fields"][1]["type"]["number"].take()
    };
    assert_eq!([number("Vector2Int"), number("Cell")], ["i32le", "i32mirror"]);
}
