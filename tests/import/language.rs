//! The parts of C# that run code where no call is written.

use crate::values::assert_probe;
use crate::*;

const BUFFER: &str = "public int a;
    class Buffer {
        public List<byte> all = new List<byte>();
        public static Buffer operator +(Buffer b, int x) { b.all.AddRange(BitConverter.GetBytes(x)); return b; }
        public static Buffer operator <<(Buffer b, int x) { b.all.Add((byte)x); return b; }
        public short this[string key] { get { return 0; } set { all.AddRange(BitConverter.GetBytes(value)); } }
        public byte this[int key] { get { return 0; } }
    }";

#[test]
fn an_operator_or_an_indexer_may_write() {
    for (write, body) in
        [("b += a;", "07000000"), ("b = b << a;", "07"), ("b[\"a\"] = (short)a;", "0700")]
    {
        let write = format!("var b = new Buffer(); {write} w.Write(b.all.ToArray());");
        assert_probe(BUFFER, &write, body, r#"{"a":7}"#);
    }
}

#[test]
fn an_indexer_has_overloads() {
    let write = "var b = new Buffer(); var wide = b[\"a\"]; var narrow = b[1]; w.Write(wide); w.Write(narrow);";
    assert_probe(BUFFER, write, "0700 02", r#"{"wide":7,"narrow":2}"#);
}

#[test]
fn a_ref_variable_and_an_index_from_the_end_are_places_in_the_array() {
    assert_probe(
        "public byte a, z;",
        "var b = new byte[2]; ref byte first = ref b[0]; first = a; b[^1] = z; w.Write(b);",
        "07 09",
        r#"{"a":7,"z":9}"#,
    );
}

#[test]
fn an_iterator_gives_its_items_in_order() {
    assert_probe(
        "public short a; public byte z;
        IEnumerable<byte[]> Parts() { yield return BitConverter.GetBytes(a); yield return new[] { z }; }",
        "foreach (var part in Parts()) w.Write(part);",
        "0700 09",
        r#"{"a":7,"z":9}"#,
    );
}

#[test]
fn an_enumerator_may_be_moved_by_hand() {
    assert_probe(
        "public class Ids : List<short> { } public Ids items;",
        "w.Write((byte)items.Count); var e = items.GetEnumerator(); while (e.MoveNext()) w.Write(e.Current);",
        "02 0700 0900",
        r#"{"items":[7,9]}"#,
    );
}

#[test]
fn a_global_alias_holds_in_other_files() {
    let files = [
        ("Usings.cs", "\u{feff}global using PeerId = System.Int16;".into()),
        ("Game.cs", client("public PeerId a;", "w.Write(a);")),
    ];
    let schema = Importer::new().parse(files).unwrap().into_complete_schema().unwrap();
    assert_eq!(round_trip(&schema, "ToServer", &bytes("03 02 0700")), r#"{"Probe":{"a":7}}"#);
}

#[test]
fn a_getter_in_place_of_a_buffer_does_not_end_the_import() {
    let members = "public short a;
        class Base { public virtual MemoryStream Inner { get; set; } }
        class Loop : Base { public override MemoryStream Inner { get { return Inner; } set { } } }
        void Use() { Log.Keep(new Loop().Inner, new byte[1]); }";
    assert_probe(members, "w.Write(a);", "0700", r#"{"a":7}"#);
}
