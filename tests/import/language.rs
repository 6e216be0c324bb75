//! The parts of C# that run code where no call is written.

use crate::receivers::{READ_FRAME, receiver};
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

#[test]
fn a_list_that_is_changed_does_not_keep_its_old_items() {
    let write = |change: &str| {
        format!(
            "var all = new List<object> {{ a }}; {change} foreach (var x in all) {{ if (x is short s) w.Write(s); else if (x is byte b) w.Write(b); }}"
        )
    };
    let members = "public short a; public byte z;";
    assert_probe(members, &write("all.Clear(); all.Add(z);"), "09", r#"{"z":9}"#);
    for change in ["all.Insert(0, z);", "all.Add(z); all.RemoveAt(0);", "Other.Fill(all);"] {
        assert_one_error(&import(client(members, &write(change))), "this test changes the bytes");
    }
}

#[test]
fn a_subscriber_may_write_the_rest() {
    let members = "public byte a, z; event Action<BinaryWriter> More; void Start() { More += x => x.Write(z); }";
    assert_probe(members, "w.Write(a); More?.Invoke(w);", "07 09", r#"{"a":7,"z":9}"#);
}

#[test]
fn code_that_may_write_out_of_sight_is_refused() {
    for (members, write, reason) in [
        ("public List<short> ids;", "Other.Each(ids, w.Write);", "gets a method of the buffer"),
        (
            "public List<short> ids;",
            "Other.Each(ids, (short id) => w.Write(id));",
            "runs a lambda that has the buffer",
        ),
        ("public Action<BinaryWriter> Rest;", "Rest(w);", "gets the buffer"),
        (
            "byte[] b; ref byte First() => ref b[0];",
            "b = new byte[1]; First() = 1; w.Write(b);",
            "returns by `ref`",
        ),
        (
            "class Block : IDisposable { BinaryWriter w; public Block(BinaryWriter to) { w = to; } public void Dispose() { End(); } void End() { w.Write(true); } }",
            "using (new Block(w)) w.Write(1);",
            "`Block.Dispose` uses the buffer",
        ),
    ] {
        let errors = errors(&import(client(members, write)));
        assert!(
            errors.iter().any(|error| error.contains("`Probe`") && error.contains(reason)),
            "{errors:?}"
        );
    }
}

#[test]
fn a_read_counts_wherever_it_stands() {
    let members = "record Hero(byte a); Hero hero; class Map { public byte this[byte x, byte y] { set { } } }";
    for (read, body) in [
        ("hero = hero with { a = r.ReadByte() };", "07"),
        ("var map = new Map { [r.ReadByte(), r.ReadByte()] = r.ReadByte() };", "010207"),
        ("if (r.ReadBoolean()) throw new Exception(r.ReadString());", "01 02 6869"),
    ] {
        let imported = receiver(&format!("{READ_FRAME} Handle(frame);"), read, members);
        let frame = [vec![bytes(body).len() as u8 + 1, 0, 2], bytes(body)].concat();
        let json = round_trip(&imported.into_complete_schema().unwrap(), "ToClient", &frame);
        assert!(json.contains(":7") || json.contains(r#""hi""#), "{json}");
    }
}

#[test]
fn top_level_statements_are_code_too() {
    let schema = import(
        "using System.IO; using System.Net.Sockets;
        var w = new BinaryWriter(new TcpClient(\"localhost\", 1).GetStream());
        Hit(short.Parse(args[0]));
        void Hit(short power) { var b = new MemoryStream(); var x = new BinaryWriter(b); x.Write((byte)Id.Hit); x.Write(power); w.Write(b.ToArray()); }
        enum Id : byte { Hit = 4 }",
    )
    .into_complete_schema()
    .unwrap();
    assert!(round_trip(&schema, "ToServer", &bytes("04 0700")).contains(":7}"));
}

#[test]
fn a_local_function_sees_the_variables_of_its_block() {
    let write = "var own = new List<byte>(); Put(a); own.Add(z); w.Write(own.ToArray()); void Put(byte x) { own.Add(x); }";
    assert_probe("public byte a, z;", write, "07 09", r#"{"a":7,"z":9}"#);
}

#[test]
fn a_hidden_method_and_one_for_an_interface_are_called_only_by_their_types() {
    let members = "public byte a; public short z;
        interface IPart { void Put(BinaryWriter w, Probe p); }
        class Base { public virtual void Put(BinaryWriter w, Probe p) { w.Write(p.a); } }
        class Part : Base, IPart {
            public new virtual void Put(BinaryWriter w, Probe p) { w.Write(0L); }
            void IPart.Put(BinaryWriter w, Probe p) { w.Write(p.z); }
        }";
    let write =
        "Base one = new Part(); one.Put(w, this); IPart two = new Part(); two.Put(w, this);";
    assert_probe(members, write, "07 0900", r#"{"a":7,"z":9}"#);
}

#[test]
fn an_extension_may_be_passed_as_a_method_of_its_object() {
    let extensions = "class Spot { public short x; }
        static class Extensions { public static void Write(this BinaryWriter w, Spot spot) { w.Write(spot.x); } }";
    let source =
        client("public List<Spot> spots;", "w.Write((byte)spots.Count); spots.ForEach(w.Write);");
    let schema = import(source + extensions).into_complete_schema().unwrap();
    assert_eq!(
        round_trip(&schema, "ToServer", &bytes("04 02 01 0700")),
        r#"{"Probe":{"spots":[{"x":7}]}}"#
    );
}

#[test]
fn a_method_of_the_buffer_that_is_passed_on_and_not_found_is_refused() {
    let source =
        client("public List<Half[]> all;", "w.Write((byte)all.Count); all.ForEach(w.Write);");
    assert_one_error(&import(source), "`Probe` is left out");
}
