//! Each mistake is reported once, with its line, and all of them together.

use super::{assert_starts, errors};

#[test]
fn in_definitions() {
    let xml = r#"<messages>
      <data name="Egg"><field name="hen" type="Hen"/></data>
      <data name="Hen"><field name="egg" type="Egg"/><field name="x" type="vec3"/></data>
      <data name="Hen"/>
      <message id="1" name="First"/>
      <message id="0x1" name="Second"/>
      <message id="2" name="First"/>
      <message name="NoId"/>
      <message id="1.5" name="Half"/>
      <message id="2147483648" name="Huge"/>
      <data><field type="int"/></data>
      <data name="Two Words" namespace="A..B"/>
      <data name="One" NAME="Other"/>
    </messages>"#;
    assert_starts(
        errors(xml),
        &[
            "line 2: `Egg` contains itself (Egg > Hen > Egg)",
            "line 3: `Hen.x` uses the unknown type `vec3`",
            "line 4: `Hen` is already defined on line 3",
            "line 6: `Second` has the id 1, as `First` on line 5 does",
            "line 7: `First` is already defined on line 5",
            "line 8: `NoId` needs the attribute `id`",
            "line 9: `Half` has the id `1.5`: write an integer",
            "line 10: `Huge` has the id 2147483648, which does not fit i32",
            "line 11: `<data>` needs the attribute `name`",
            "line 11: `<data>.<field>` needs the attribute `name`",
            "line 12: `A..B.Two Words` cannot have `Two Words` in its name",
            "line 12: `A..B.Two Words` cannot have `` in its namespace",
            r#"line 13: `One` has both name="One" and NAME="Other""#,
        ],
    );
}

#[test]
fn in_fields() {
    let xml = r#"<messages><data name="Id" namespace="A"/><data name="Id" namespace="B"/>
      <message id="1" name="Ping"/><data name="Long"/><data name="D">
        <field name="a" type="array"/>
        <field name="a" type="int"/>
        <field name="b"/>
        <field name="c" type="dic" Tvalue="list"/>
        <field name="d" type="list" T="int" data="long"/>
        <field name="e" type="Id"/>
        <field name="f" type="Ping"/>
        <field name="g" type="enum" data="A.Id"/>
        <field name="h" type="enum" data="int"/>
        <field name="i" type="Long"/>
        <field name="j" type="int"><field name="inner"/></field>
        <feild name="k" type="int"/>
    </data></messages>"#;
    assert_starts(
        errors(xml),
        &[
            r#"line 3: `D.a` has type="array" but no element type: add data="#,
            "line 4: `D.a` is already defined on line 3",
            "line 5: `D.b` needs the attribute `type`",
            r#"line 6: `D.c` has type="dic" but no key type: add Tkey="#,
            "line 6: `D.c` uses the unknown type `list`",
            r#"line 7: `D.d` has both T="int" and data="long""#,
            "line 8: `D.e` has the ambiguous type `Id`: write `A.Id` (line 1) or `B.Id` (line 1)",
            "line 9: `D.f` has the type `Ping`, which is a message",
            "line 10: `D.g` needs an enum, and `A.Id` is not one",
            "line 11: `D.h` needs an enum, and `int` is not one",
            "line 12: `D.i` has the ambiguous type `Long`",
            "line 13: unknown tag <field> (`inner`) in `D.j`",
            "line 14: unknown tag <feild> (`k`) in `D`: expected <field>",
        ],
    );
}

#[test]
fn in_enums() {
    let xml = r#"<messages><enum name="E">
      <field name="A"/><field name="Alias">0</field>
      <field name="A">5</field>
      <field name="B" value="6">7</field>
      <field name="C">--1</field><field name="AfterC"/>
      <field name="Last">0x7FFFFFFF</field><field name="Over"/><field name="AfterOver"/>
    </enum></messages>"#;
    assert_starts(
        errors(xml),
        &[
            "line 3: `E.A` is already defined on line 2",
            "line 4: `E.B` has both the values 6 and 7",
            "line 5: `E.C` has the value `--1`",
            "line 6: `E.Over` has the value 2147483648, which does not fit i32",
        ],
    );
}

#[test]
fn using_a_faulty_definition_is_no_second_mistake() {
    let xml = r#"<messages>
      <dta name="Mistagged"><field name="a" type="int"/></dta>
      <message id="1" name="Twice"/><data name="Twice"/>
      <data name="User"><field name="a" type="Mistagged"/><field name="b" type="Twice"/></data>
    </messages>"#;
    assert_starts(
        errors(xml),
        &[
            "line 2: unknown tag <dta> (`Mistagged`) in the root",
            "line 3: `Twice` is already defined",
        ],
    );
}

#[test]
fn in_pdl() {
    let xml = r#"<PDL>
      <pakcet name="P"/>
      <packet name="P">
        <list name="ids"><int/></list>
        <list name="cards"><Game.Card/></list>
        <enum name="reason"><Reason/></enum>
        <list name="Cards"></list>
        <list name="ids"></list>
        <list name="scores" type="int"/>
        <p name="again"/>
        <twin name="twin"/>
        <List name="list"/>
        <int name="n"><int name="inner"/></int>
      </packet>
      <dataPacket name="Loop"><loop name="next"/></dataPacket>
      <dataPacket name="Twin"/><dataPacket name="TWIN"/><dataPacket name="List"/>
      <packet name="P"><list name="ids"></list></packet>
    </PDL>"#;
    assert_starts(
        errors(xml),
        &[
            "line 2: unknown tag <pakcet> (`P`) in the root: expected <packet> or <dataPacket>",
            "line 4: `P.Ids.<int>` needs the attribute `name`",
            "line 5: `P.Cards` uses the unknown type `Game.Card`",
            "line 6: `P.reason` uses the unknown type `enum`",
            "line 7: `P.Cards` needs the class `Cards`, as the list on line 5 does",
            "line 8: `P.ids` is already defined on line 4",
            "line 9: `P.scores` has no members, and `type` only names its class",
            "line 10: `P.again` has the type `p`, which is a message",
            "line 11: `P.twin` has the ambiguous type `twin`",
            "line 12: `P.list` has the ambiguous type `List`",
            "line 13: unknown tag <int> (`inner`) in `P.n`",
            "line 15: `Loop` contains itself",
            "line 17: `P` is already defined on line 3",
        ],
    );
}

#[test]
fn in_the_xml_itself() {
    for (xml, error) in [
        (
            "\n\n<PDL>\n<packet name='A'>\n</PDL>",
            "line 5: invalid XML: expected 'packet' tag, not 'PDL'",
        ),
        ("<PDL>\n<packet name='A'/>\n", "line 2: invalid XML: the root node was opened but never"),
        ("<PDL>\n<!-- a -- b --></PDL>", "line 2: invalid XML: a comment cannot hold `--`"),
        ("<PDL>\nthis & that</PDL>", "line 2: invalid XML: `&` must be written `&amp;`"),
        ("<PDL/>\n<PDL/>", "line 2: invalid XML: a broken tag, or something outside the root"),
        (
            "<!-- a -->\n<?xml version='1.0'?><PDL/>",
            "line 2: invalid XML: <?xml ...?> must come first",
        ),
        ("\n<Project><Item/></Project>", "line 2: <Project> is not a protocol"),
        ("\nsyntax = 'proto3';", "line 2: starts with `s`, but XML starts with `<`"),
        (" \n", "the file is empty"),
    ] {
        assert_starts(errors(xml), &[error]);
    }
}
