//! Tuples, structs in memory, and other ways from a value to its bytes.

use crate::*;

#[track_caller]
pub fn assert_probe(members: &str, write: &str, body: &str, json: &str) {
    let schema = import(client(members, write)).into_complete_schema().unwrap();
    let frame = [vec![bytes(body).len() as u8 + 1, 2], bytes(body)].concat();
    assert_eq!(round_trip(&schema, "ToServer", &frame), format!(r#"{{"Probe":{json}}}"#));
}

#[test]
fn the_items_of_a_tuple_have_their_types() {
    assert_probe(
        "public (short level, byte) best;",
        "w.Write(best.level); var (_, rank) = best; w.Write(rank);",
        "0700 02",
        r#"{"level":7,"Item2":2}"#,
    );
}

#[test]
fn a_packed_struct_is_its_fields() {
    assert_probe(
        "[StructLayout(LayoutKind.Sequential, Pack = 1)] public struct Hit { public byte part; public short power; } public Hit hit;",
        "var b = new byte[Unsafe.SizeOf<Hit>()]; MemoryMarshal.Write(b, ref hit); w.Write(b);",
        "01 0700",
        r#"{"hit":{"part":1,"power":7}}"#,
    );
}

#[test]
fn a_struct_with_padding_is_refused() {
    let imported = import(client(
        "public struct Hit { public byte part; public short power; } public Hit hit;",
        "var b = new byte[4]; MemoryMarshal.Write(b, ref hit); w.Write(b);",
    ));
    assert_one_error(&imported, "the bytes of a value of the type `Hit` are not known");
}

#[test]
fn a_string_that_is_reversed_twice_is_as_it_was() {
    assert_probe(
        "public string name;",
        "var b = Encoding.UTF8.GetBytes(name); Array.Reverse(b); Array.Reverse(b); w.Write((byte)b.Length); w.Write(b);",
        "02 6869",
        r#"{"name":"hi"}"#,
    );
}

#[test]
fn linq_may_give_the_bytes() {
    assert_probe(
        "public short[] ids;",
        "w.Write((byte)ids.Length); w.Write(ids.SelectMany(id => BitConverter.GetBytes(id)).ToArray());",
        "02 0700 0900",
        r#"{"ids":[7,9]}"#,
    );
}

#[test]
fn a_number_may_stand_for_null() {
    let (members, write) = (
        "public class Unit { public byte id, slot; } public Unit target;",
        "if (target == null) { w.Write((byte)0); return; } w.Write(target.id); w.Write(target.slot);",
    );
    assert_probe(members, write, "00", r#"{"target":{"id":0,"slot":null}}"#);
    assert_probe(members, write, "05 01", r#"{"target":{"id":5,"slot":1}}"#);
}

#[test]
fn a_reader_may_explain_the_tests_of_its_writer() {
    let with_reader = |read: &str| {
        format!(
            "public byte flags; public bool hasLife; public short life; public void Read(BinaryReader r) {{ flags = r.ReadByte(); {read} }}"
        )
    };
    let (members, write) = (
        with_reader("if ((flags & 2) != 0) life = r.ReadInt16();"),
        "w.Write(flags); if (hasLife) w.Write(life);",
    );
    assert_probe(&members, write, "02 0700", r#"{"flags":2,"life":7}"#);
    assert_probe(&members, write, "01", r#"{"flags":1,"life":null}"#);
    let imported = import(client(&with_reader("life = r.ReadInt16();"), write));
    assert_one_error(&imported, "this test changes the bytes");
}

#[test]
fn a_stream_of_bits_is_refused() {
    let members = "public class Bits {
            MemoryStream stream = new MemoryStream(); long word; int used;
            public void Put(long value, int count) { word |= value << used; used += count; }
            public byte[] End() { stream.WriteByte((byte)word); return stream.ToArray(); }
        }
        public int kind;";
    let imported =
        import(client(members, "var bits = new Bits(); bits.Put(kind, 3); w.Write(bits.End());"));
    assert!(errors(&imported).iter().any(|error| error.contains("`Bits` is a stream of bits")));
    assert!(!imported.schema().to_json().contains("word"));
}

#[test]
fn other_calls_of_dotnet_give_their_bytes() {
    for (members, write, body, json) in [
        ("public char c;", "w.Write(c); w.Write(true);", "c3a9 01", r#"{"c":"é","field1":true}"#),
        (
            "public string s;",
            r#"w.Write(Encoding.UTF8.GetBytes(s + "\0")); w.Write(true);"#,
            "6869 00 01",
            r#"{"s":"hi","field1":true}"#,
        ),
        (
            "public string s;",
            r"w.Write(Encoding.ASCII.GetBytes(s.PadRight(4, '\0'))); w.Write(true);",
            "6869 0000 01",
            r#"{"s":"hi","field1":true}"#,
        ),
        (
            "public string s;",
            "var b = new byte[4]; if (!string.IsNullOrEmpty(s)) Encoding.UTF8.GetBytes(s, 0, s.Length, b, 0); w.Write(b); w.Write(true);",
            "6869 0000 01",
            r#"{"s":"hi","field1":true}"#,
        ),
        (
            "public List<int> ids;",
            "var small = ids.Select(id => (short)id).ToList(); w.Write((byte)small.Count); foreach (var id in small) w.Write(id);",
            "01 0700",
            r#"{"ids":[7]}"#,
        ),
        (
            "public Queue<short> ids;",
            "w.Write((byte)ids.Count); while (ids.Count > 0) w.Write(ids.Dequeue());",
            "01 0700",
            r#"{"items":[7]}"#,
        ),
        (
            "public short a;",
            "var b = new ArrayBufferWriter<byte>(); BinaryPrimitives.WriteInt16BigEndian(b.GetSpan(2), a); b.Advance(2); w.Write(b.WrittenSpan);",
            "0007",
            r#"{"a":7}"#,
        ),
        (
            "public short a; public string s;
            static void All(BinaryWriter w, params object[] all) { foreach (var x in all) { if (x is short n) w.Write(n); else if (x is string t) w.Write(t); } }",
            "All(w, a, s);",
            "0700 02 6869",
            r#"{"a":7,"s":"hi"}"#,
        ),
    ] {
        assert_probe(members, write, body, json);
    }
}

#[test]
fn the_cells_of_a_grid_are_one_list() {
    assert_probe(
        "public byte width, height; public short[,] cells;",
        "w.Write(width); w.Write(height); for (int x = 0; x < width; x++) for (int y = 0; y < height; y++) w.Write(cells[x, y]);",
        "02 01 0700 0900",
        r#"{"width":2,"height":1,"cells":[7,9]}"#,
    );
}

#[test]
fn one_item_of_a_short_list_may_be_tested() {
    assert_probe(
        "public bool[] keys; public short time;",
        "for (int i = 0; i < 2; i++) w.Write(keys[i]); if (keys[1]) w.Write(time);",
        "00 01 0700",
        r#"{"keys":false,"keys2":true,"time":7}"#,
    );
}

#[test]
fn an_else_with_empty_values_is_the_same_layout() {
    assert_probe(
        "public class Pet { public byte id; public string name; } public Pet pet;",
        r#"if (pet != null) { w.Write(pet.id); w.Write(pet.name); } else { w.Write((byte)0); w.Write(""); }"#,
        "00 02 6869",
        r#"{"pet":{"id":0,"name":"hi"}}"#,
    );
}

#[test]
fn the_rows_of_a_grid_are_not_its_cells() {
    assert_probe(
        "public short[,] cells = new short[1, 2];",
        "w.Write((byte)cells.GetLength(0)); foreach (var cell in cells) w.Write(cell);",
        "01 0700 0900",
        r#"{"rows":1,"cells":[7,9]}"#,
    );
}

#[test]
fn an_overload_of_a_class_hides_those_of_its_base() {
    assert_probe(
        "class Small : BinaryWriter { public Small(Stream s) : base(s) { } public void Write(long n) => Write7BitEncodedInt((int)n); } public short n;",
        "new Small(w.BaseStream).Write(n);",
        "07",
        r#"{"n":7}"#,
    );
}

#[test]
fn a_list_in_a_list_with_another_count_is_in_a_struct() {
    assert_probe(
        "public short[][] rows;",
        "w.Write((ushort)rows.Length); foreach (var row in rows) { w.Write((byte)row.Length); foreach (var n in row) w.Write(n); }",
        "0100 01 0700",
        r#"{"rows":[{"rows":[7]}]}"#,
    );
}

#[test]
fn is_string_is_false_for_null() {
    let members = "public string s;
        static void Put(BinaryWriter w, object x) { if (x is string t) { w.Write(true); w.Write(t); } else w.Write(false); }";
    let unmarked = client(members, "if (s is string) w.Write(s); w.Write(true);");
    assert_one_error(&import(unmarked), "this test changes the bytes");
    for write in ["w.Write(s is string); if (s is string) w.Write(s);", "Put(w, s);"] {
        assert_probe(members, write, "00", r#"{"s":null}"#);
        assert_probe(members, write, "01 02 6869", r#"{"s":"hi"}"#);
    }
}

#[test]
fn bytes_that_are_swapped_by_hand_are_big_endian() {
    for (write, body) in [
        ("w.Write((ushort)(a << 8 | a >> 8));", "0107"),
        ("w.Write((byte)(a / 256)); w.Write((byte)(a % 256));", "0107"),
        (
            "uint v = a; w.Write((v & 0xFF) << 24 | (v & 0xFF00) << 8 | (v & 0xFF0000) >> 8 | v >> 24);",
            "00000107",
        ),
        (
            "var b = BitConverter.GetBytes(a); for (int i = 0; i < 1; i++) { var t = b[i]; b[i] = b[1 - i]; b[1 - i] = t; } w.Write(b);",
            "0107",
        ),
    ] {
        assert_probe("public ushort a;", write, body, r#"{"a":263}"#);
    }
}

#[test]
fn zeros_that_fill_a_strings_room_give_it_a_fixed_size() {
    for fill in
        ["w.Write(new byte[4 - b.Length]);", "for (int i = b.Length; i < 4; i++) w.Write((byte)0);"]
    {
        let write = format!("var b = Encoding.UTF8.GetBytes(s); w.Write(b); {fill} w.Write(a);");
        assert_probe(
            "public string s; public byte a;",
            &write,
            "68690000 07",
            r#"{"s":"hi","a":7}"#,
        );
    }
}

#[test]
fn a_size_may_count_more_than_a_string() {
    let write = |rest: &str| {
        format!(
            "var b = Encoding.ASCII.GetBytes(s); w.Write((byte)(b.Length + 1)); w.Write(b); {rest}"
        )
    };
    assert_probe("public string s;", &write("w.Write((byte)0);"), "03 686900", r#"{"s":"hi"}"#);
}

#[test]
fn a_helper_may_give_the_bytes_of_a_compressed_integer() {
    let members = "public int a;
        static byte[] Packed(int v) {
            var all = new List<byte>();
            while ((v & -128) != 0) { all.Add((byte)(v & 127 | 128)); v = (int)((uint)v >> 7); }
            all.Add((byte)v);
            return all.ToArray();
        }";
    assert_probe(members, "w.Write(Packed(a));", "ac02", r#"{"a":300}"#);
}

#[test]
fn the_hash_of_a_password_is_a_value() {
    let write = "var hash = System.Security.Cryptography.SHA256.Create().ComputeHash(Encoding.UTF8.GetBytes(password)); w.Write((byte)hash.Length); w.Write(hash);";
    let schema = import(client("string password;", write)).into_complete_schema().unwrap();
    assert!(round_trip(&schema, "ToServer", &bytes("04 02 02 abcd")).contains("hash"));
}

#[test]
fn a_helper_for_any_list_may_test_the_class_of_each_item() {
    let members = "public interface IPart { void Put(BinaryWriter w); }
        public class Pet : IPart { public byte age; public void Put(BinaryWriter w) { w.Write(age); } }
        public List<Pet> pets;
        static void PutAll<T>(BinaryWriter w, List<T> items) {
            w.Write((byte)items.Count);
            foreach (var item in items) switch (item) { case int n: w.Write(n); break; case IPart part: part.Put(w); break; }
        }";
    let schema =
        import(client(members, "PutAll(w, pets); w.Write(true);")).into_complete_schema().unwrap();
    assert!(
        round_trip(&schema, "ToServer", &bytes("04 02 01 07 01")).contains(r#""pets":[{"age":7}]"#)
    );
}

#[test]
fn an_empty_string_may_be_one_zero() {
    let write = "if (string.IsNullOrEmpty(s)) w.Write((byte)0); else w.Write(s);";
    let schema = import(client("public string s;", write)).into_complete_schema().unwrap();
    assert_eq!(round_trip(&schema, "ToServer", &bytes("02 02 00")), r#"{"Probe":{"s":""}}"#);
    assert_eq!(round_trip(&schema, "ToServer", &bytes("03 02 01 61")), r#"{"Probe":{"s":"a"}}"#);
}
