//! One construct at a time. The bytes were worked out from the documentation of .NET.

use crate::*;

/// `body` and `json` are those of one `Probe`.
#[track_caller]
fn check(members: &str, write: &str, body: &str, json: &str) {
    let schema = import(client(members, write)).into_complete_schema().unwrap();
    let body = bytes(body);
    let frame = [&[body.len() as u8 + 1, 2], &body[..]].concat();
    assert_eq!(round_trip(&schema, "ToServer", &frame), format!(r#"{{"Probe":{json}}}"#));
}

#[test]
fn the_order_and_the_types_are_those_of_the_writer() {
    check(
        "public int a; public byte b;",
        "w.Write(b); w.Write((short)a);",
        "07 feff",
        r#"{"b":7,"a":-2}"#,
    );
}

#[test]
fn a_helper_is_known_by_its_code_and_not_by_its_name() {
    let with = |code: &str| {
        format!("public string s; static void WriteString(BinaryWriter w, string s) {{ {code} }}")
    };
    for (code, body) in [
        ("w.Write(s);", "02 6869"),
        ("var b = Encoding.UTF8.GetBytes(s); w.Write(b.Length); w.Write(b);", "02000000 6869"),
        ("w.Write((byte)s.Length); w.Write(Encoding.Unicode.GetBytes(s));", "02 68006900"),
        ("w.Write(Encoding.ASCII.GetBytes(s)); w.Write((byte)0);", "6869 00"),
    ] {
        check(&with(code), "WriteString(w, s);", body, r#"{"s":"hi"}"#);
    }
}

#[test]
fn big_endian_numbers() {
    for write in [
        "w.Write(System.Net.IPAddress.HostToNetworkOrder(n));",
        "w.Write((byte)(n >> 8)); w.Write((byte)n);",
        "var b = BitConverter.GetBytes(n); Array.Reverse(b); w.Write(b);",
    ] {
        check("public short n;", write, "0102", r#"{"n":258}"#);
    }
}

#[test]
fn lists_maps_and_arrays() {
    let list = "w.Write((byte)items.Count); foreach (var item in items) w.Write(item);";
    check("public List<short> items;", list, "02 0100 0200", r#"{"items":[1,2]}"#);
    let array = "for (int i = 0; i < 3; i++) w.Write(slots[i]);";
    check("public sbyte[] slots;", array, "01 02 ff", r#"{"slots":[1,2,-1]}"#);
    let map = "w.Write((byte)ages.Count); foreach (var each in ages) { w.Write(each.Key); w.Write(each.Value); }";
    check("public Dictionary<string, byte> ages;", map, "01 0141 09", r#"{"ages":[["A",9]]}"#);
}

#[test]
fn an_array_of_numbers_that_is_copied_whole() {
    let write = "int count = ids == null ? 0 : ids.Length; var b = new byte[count * 2];
        if (ids != null) Buffer.BlockCopy(ids, 0, b, 0, count * 2);
        w.Write((byte)count); w.Write(b);";
    check("public short[] ids;", write, "02 0100 0200", r#"{"ids":[1,2]}"#);
}

#[test]
fn options_and_conditions() {
    let option = "w.Write(name != null); if (name != null) w.Write(name);";
    check("public string name;", option, "01 0141", r#"{"name":"A"}"#);
    check("public string name;", option, "00", r#"{"name":null}"#);
    let (members, write) =
        ("public byte flags, hp;", "w.Write(flags); if ((flags & 4) != 0) w.Write(hp);");
    check(members, write, "05 09", r#"{"flags":5,"hp":9}"#);
    check(members, write, "03", r#"{"flags":3,"hp":null}"#);
}

#[test]
fn a_scaled_float() {
    check("public float x;", "w.Write((short)(x * 100));", "9600", r#"{"x":1.5}"#);
}

#[test]
fn a_class_with_no_id_is_a_struct() {
    let source = "class Score { public byte points; public void Write(System.IO.BinaryWriter w) { w.Write(points); } }";
    let imported = import(source);
    assert_eq!(round_trip(imported.schema(), "Score", &[5]), r#"{"points":5}"#);
    assert!(imported.schema().to_json().contains("from Game.cs"));
}

#[test]
fn an_expression_has_the_type_that_csharp_gives_it() {
    check("public byte a;", "w.Write(UnityEngine.Mathf.Clamp(a, 0, 9));", "07000000", r#"{"a":7}"#);
    check("public byte a;", "w.Write(Math.Abs(a));", "0700", r#"{"a":7}"#);
    check("public int a;", "w.Write(UnityEngine.Mathf.Sqrt(a));", "0000c03f", r#"{"a":1.5}"#);
    check("public byte? a;", "w.Write(a ?? -1);", "ffffffff", r#"{"a":-1}"#);
    check("public float a;", "w.Write((ushort)((a + 500) * 10));", "8813", r#"{"a":5000}"#);
}

#[test]
fn an_overload_in_a_generic_method_is_chosen_for_any_type() {
    let members = "public byte a;
        static void Put<T>(BinaryWriter w, T x) { One(w, x); }
        static void One(BinaryWriter w, byte x) { w.Write(x); }
        static void One(BinaryWriter w, object x) { w.Write(x.ToString()); }";
    check(members, "Put(w, a);", "0131", r#"{"a":"1"}"#);
}

#[test]
fn finally_runs_after_a_return() {
    check(
        "public byte a, b;",
        "try { w.Write(a); return; } finally { w.Write(b); }",
        "0102",
        r#"{"a":1,"b":2}"#,
    );
}

#[test]
fn a_conditional_method_writes_nothing_without_its_symbol() {
    let members =
        r#"public byte a; [Conditional("MARKS")] static void Mark(BinaryWriter w) { w.Write(9); }"#;
    check(members, "Mark(w); w.Write(a);", "01", r#"{"a":1}"#);
}

#[test]
fn the_length_of_a_fixed_message_is_not_its_id() {
    let source =
        client("public int a;", "w.Write(a);").replace("Socket socket;", "Stream stream;").replace(
            "socket.Connect(\"localhost\", 1);",
            "stream = new TcpClient(\"localhost\", 1).GetStream();",
        );
    let (start, rest) = source.split_once("var frame =").unwrap();
    let (_, end) = rest.split_once("frame.ToArray());").unwrap();
    let send = "var socket = new BinaryWriter(stream); socket.Write((byte)rest.Length); socket.Write(rest.ToArray());";
    let schema = import([start, send, end].concat()).into_complete_schema().unwrap();
    assert_eq!(schema, *import(client("public int a;", "w.Write(a);")).schema());
}

#[test]
fn reserved_bytes_at_the_end() {
    check("public byte a;", "w.Write(a); w.Write(new byte[3]);", "07 000000", r#"{"a":7}"#);
}

#[test]
fn a_loop_that_copies_each_byte_is_a_copy() {
    for copy in [
        "foreach (byte b in bytes) w.Write(b);",
        "for (int i = 0; i < bytes.Length; i++) w.Write(bytes[i]);",
        "var all = new byte[bytes.Length]; int at = 0; foreach (var b in bytes) all[at++] = b; w.Write(all);",
    ] {
        check(
            &format!(
                "public int a; public string s; static void Put(BinaryWriter w, byte[] bytes) {{ {copy} }}"
            ),
            "Put(w, BitConverter.GetBytes(a)); var b = Encoding.UTF8.GetBytes(s); w.Write((byte)b.Length); Put(w, b);",
            "01020000 02 6869",
            r#"{"a":513,"s":"hi"}"#,
        );
    }
}

#[test]
fn a_spread_joins_arrays() {
    check(
        "public byte a; public short b;",
        "byte[] all = [a, .. BitConverter.GetBytes(b)]; w.Write(all);",
        "07 0102",
        r#"{"a":7,"b":513}"#,
    );
}

#[test]
fn a_count_may_be_in_a_field_of_its_own() {
    let members = "public byte count; public short[] ids; public byte last;";
    let sized = "var all = new byte[2 * ids.Length]; w.Write(count);
        for (int i = 0; i < count; i++) BitConverter.GetBytes(ids[i]).CopyTo(all, 2 * i);
        w.Write(all); w.Write(last);";
    check(members, sized, "02 0100 0200 09", r#"{"ids":[1,2],"last":9}"#);
    let with_a_reader = format!(
        "{members} public void Read(BinaryReader r) {{
            count = r.ReadByte(); ids = new short[count];
            for (int i = 0; i < count; i++) ids[i] = r.ReadInt16();
            last = r.ReadByte();
        }}"
    );
    let write = "w.Write(count); foreach (var id in ids) w.Write(id); w.Write(last);";
    check(&with_a_reader, write, "02 0100 0200 09", r#"{"ids":[1,2],"last":9}"#);
}

#[test]
fn an_array_that_gets_its_length_once() {
    check(
        "bool[] keys; public byte last; void Start() { keys = new bool[2]; }",
        "foreach (var key in keys) w.Write(key); w.Write(last);",
        "01 00 09",
        r#"{"keys":[true,false],"last":9}"#,
    );
}

#[test]
fn a_lambda_for_each_entry_of_a_map() {
    check(
        "public Dictionary<byte, short> hp;
        static void Each<T>(IEnumerable<T> all, Action<T> act) { foreach (var one in all) act(one); }",
        "w.Write((byte)hp.Count); Each(hp, pair => { w.Write(pair.Key); w.Write(pair.Value); });",
        "01 07 0900",
        r#"{"hp":[[7,9]]}"#,
    );
}

#[test]
fn a_list_of_several_classes_with_a_tag_for_each() {
    check(
        "public abstract class Order { public abstract byte Kind { get; } public abstract void Put(BinaryWriter w); }
        class Go : Order { public short x; public override byte Kind => 4; public override void Put(BinaryWriter w) { w.Write(x); } }
        class Say : Order { public string text; public override byte Kind => 5; public override void Put(BinaryWriter w) { w.Write(text); } }
        public List<Order> orders;",
        "w.Write((byte)orders.Count); foreach (var order in orders) { w.Write(order.Kind); order.Put(w); }",
        "02 04 0700 05 02 6869",
        r#"{"orders":[{"Kind":4,"x":7,"text":null},{"Kind":5,"x":null,"text":"hi"}]}"#,
    );
}

#[test]
fn a_struct_that_is_passed_by_value_keeps_its_cursor() {
    check(
        "public byte a, b, c;
        struct Cursor { public byte[] bytes; int at; public void Put(byte value) { bytes[at] = value; at += 1; } }
        void First(Cursor copy) { copy.Put(a); }",
        "var to = new Cursor { bytes = new byte[2] }; First(to); to.Put(b); to.Put(c); w.Write(to.bytes);",
        "07 08",
        r#"{"b":7,"c":8}"#,
    );
}

#[test]
fn the_low_bytes_of_a_number() {
    let write =
        "var b = BitConverter.GetBytes(a); Array.Resize(ref b, 2); Array.Reverse(b); w.Write(b);";
    check("public uint a;", write, "0102", r#"{"a":258}"#);
}

#[test]
fn a_number_after_a_size_in_the_other_byte_order_is_a_struct() {
    check(
        "public int a;",
        "var b = BitConverter.GetBytes(a); w.Write(System.Net.IPAddress.HostToNetworkOrder((short)b.Length)); w.Write(b);",
        "0004 07000000",
        r#"{"a":{"a":7}}"#,
    );
}

#[test]
fn a_loop_may_stop_when_its_count_is_full() {
    check(
        "public List<short> all;",
        "long at = w.BaseStream.Position; w.Write((byte)0); int count = 0;
        foreach (var each in all) { w.Write(each); if (++count >= 255) break; }
        long end = w.BaseStream.Position; w.BaseStream.Position = at; w.Write((byte)count); w.BaseStream.Position = end;",
        "02 0700 0800",
        r#"{"all":[7,8]}"#,
    );
}

#[test]
fn a_length_with_a_short_and_a_long_form_has_the_limit_of_the_short_one() {
    let write = "var b = Encoding.UTF8.GetBytes(s);
        if (b.Length <= 127) w.Write((byte)b.Length); else { w.Write((byte)(b.Length >> 8 | 128)); w.Write((byte)b.Length); }
        w.Write(b);";
    check("public string s;", write, "02 6869", r#"{"s":"hi"}"#);
    let schema = import(client("public string s;", write)).into_complete_schema().unwrap();
    let long = format!(r#"{{"Probe":{{"s":"{}"}}}}"#, "a".repeat(128));
    assert!(Target::new(&schema, Some("ToServer")).unwrap().encode(&long, usize::MAX).is_err());
}

#[test]
fn a_value_that_is_left_out_when_null_is_there_if_its_reader_needs_it() {
    let spot = "public class Spot { public short x; public void Write(BinaryWriter w) { w.Write(x); } } public Spot spot;";
    let reader = "public void Read(BinaryReader r) { spot = new Spot { x = r.ReadInt16() }; }";
    check(&[spot, reader].concat(), "spot?.Write(w);", "0700", r#"{"spot":{"x":7}}"#);
    assert_one_error(&import(client(spot, "spot?.Write(w);")), "no earlier value");
}

#[test]
fn two_branches_that_each_write_a_string_are_one_field() {
    check(
        "public string s; public object owner;
        static void Put(BinaryWriter w, string s) { w.Write(s.Length); w.Write(Encoding.ASCII.GetBytes(s)); }",
        "if (owner == null) Put(w, \"nobody\"); else Put(w, s);",
        "02000000 6869",
        r#"{"s":"hi"}"#,
    );
}

#[test]
fn a_list_that_is_passed_on_as_one_of_an_interface_keeps_its_class() {
    check(
        "public interface IPart { void Write(BinaryWriter w); }
        public class Spot : IPart { public short x; public void Write(BinaryWriter w) { w.Write(x); } }
        public class Tag : IPart { public string text; public void Write(BinaryWriter w) { w.Write(text); } }
        public List<Spot> spots;
        static void Put(BinaryWriter w, IReadOnlyCollection<IPart> all) { w.Write((byte)all.Count); foreach (var each in all) each.Write(w); }",
        "Put(w, spots);",
        "01 0700",
        r#"{"spots":[{"x":7}]}"#,
    );
}

#[test]
fn a_reader_may_take_no_notice_of_a_count() {
    check(
        "public List<short> all;
        public void Read(BinaryReader r) { int count = r.ReadByte(); while (r.BaseStream.Position < r.BaseStream.Length) all.Add(r.ReadInt16()); }",
        "w.Write((byte)all.Count); foreach (var each in all) w.Write(each);",
        "01 0700",
        r#"{"all":[7]}"#,
    );
}

#[test]
fn a_private_field_may_have_the_name_of_one_in_the_base_class() {
    check(
        "public class Thing { string id = \"a\"; public int Size() => id.Length; }
        public class Spot : Thing { short id; public void Write(BinaryWriter w) { Size(); w.Write(id); } } public Spot spot;",
        "spot.Write(w);",
        "0700",
        r#"{"spot":{"id":7}}"#,
    );
}

#[test]
fn a_string_that_is_filled_up_with_spaces_is_bytes() {
    let write = "w.Write(Encoding.ASCII.GetBytes(name.PadRight(3))); w.Write(n);";
    check("string name; byte n;", write, "41 20 20 07", r#"{"name":[65,32,32],"n":7}"#);
    let read = |trim: &str| {
        let source = format!("class Join {{ public string name;
            public void Read(System.IO.BinaryReader r) {{ name = System.Text.Encoding.ASCII.GetString(r.ReadBytes(2)){trim}; }} }}");
        round_trip(&import(source).into_complete_schema().unwrap(), "Join", &bytes("41 00"))
    };
    assert_eq!(read(".TrimEnd()"), r#"{"name":[65,0]}"#);
    assert_eq!(read(".TrimEnd().TrimEnd('\\0')"), r#"{"name":"A"}"#);
}

#[test]
fn both_branches_may_start_with_the_same_value() {
    let write = "if (isFree) { w.Write(item); w.Write(false); } else { w.Write(item); w.Write(true); w.Write(cost); }";
    check("bool isFree; byte item; short cost;", write, "05 01 0700", r#"{"item":5,"cost":7}"#);
}

#[test]
fn a_count_of_minus_one_need_not_stand_just_before_its_list() {
    let write = "w.Write(items == null ? -1 : items.Length); w.Write(n); if (items != null) foreach (var item in items) w.Write(item);";
    check(
        "short[] items; byte n;",
        write,
        "ffffffff 07",
        r#"{"itemsLength":-1,"n":7,"items":null}"#,
    );
}

#[test]
fn a_writer_and_its_reader_may_test_an_enum_in_two_ways() {
    let members = "enum Kind : byte { Full, Empty, Broken } Kind kind; short n;
        public void Read(BinaryReader r) { kind = (Kind)r.ReadByte(); if (kind == Kind.Full) n = r.ReadInt16(); }";
    let write = "w.Write((byte)kind); if (kind != Kind.Empty && kind != Kind.Broken) w.Write(n);";
    check(members, write, "00 0700", r#"{"kind":"Full","n":7}"#);
}

#[test]
fn a_reader_of_spans_gives_the_size_of_a_string() {
    let source = "using System; using System.Text; using System.Runtime.InteropServices;
        struct Wear { public Guid who; public string hat;
            public void Write(Span<byte> data) { MemoryMarshal.Write(data, ref who); Encoding.UTF8.GetBytes(hat).CopyTo(data[16..20]); }
            public void Read(ReadOnlySpan<byte> data) { who = MemoryMarshal.Read<Guid>(data); hat = Encoding.UTF8.GetString(data[16..20]).Split('\\0')[0]; }
        }";
    let frame = [[0; 16].to_vec(), bytes("41 000000")].concat();
    assert_eq!(
        round_trip(&import(source).into_complete_schema().unwrap(), "Wear", &frame),
        r#"{"who":"00000000-0000-0000-0000-000000000000","hat":"A"}"#
    );
}

#[test]
fn a_scale_is_not_for_a_part_of_a_number() {
    let write = "int n = (int)(x * 1000f); w.Write((byte)(n >> 16)); w.Write((byte)(n >> 8)); w.Write((byte)n);";
    check("float x;", write, "01 0002", r#"{"x":1,"x2":2}"#);
}

#[test]
fn a_large_scale_is_exact() {
    check("double x;", "w.Write((int)(x * 1048575.0));", "ffff0f00", r#"{"x":1.0}"#);
}

#[test]
fn each_zero_in_a_string_ends_one_part() {
    let write = r#"w.Write(Encoding.UTF8.GetBytes(name + "\0" + word + "\0"));"#;
    check("string name, word;", write, "61 00 62 00", r#"{"name":"a","name2":"b"}"#);
    let joined = r#"w.Write(Encoding.UTF8.GetBytes(string.Join("\0", names) + "\0"));"#;
    assert_one_error(
        &import(client("string[] names;", joined)),
        "this string has zeros between parts",
    );
}

#[test]
fn only_an_implicit_conversion_chooses_an_overload() {
    let members = "struct Fixed { public int raw;
        public static explicit operator short(Fixed x) => (short)x.raw;
        public static implicit operator int(Fixed x) => x.raw; } Fixed x;";
    check(members, "w.Write(x);", "07000000", r#"{"x":7}"#);
}

#[test]
fn a_value_is_of_the_base_types_that_dotnet_gives_it() {
    let members = "enum Way { Up, Down } Way way; short n;
        static void Put(BinaryWriter w, object value) {
            if (value is Enum) w.Write(Convert.ToByte(value));
            else if (value is IConvertible plain && plain.GetTypeCode() == TypeCode.Int16) w.Write((short)value);
        }";
    check(members, "Put(w, way); Put(w, n);", "01 0700", r#"{"way":"Down","n":7}"#);
}

#[test]
fn a_reader_may_take_the_bytes_of_a_number_one_by_one() {
    let members =
        "short n; public void Read(BinaryReader r) { n = Bits.Join(r.ReadByte(), r.ReadByte()); }";
    check(members, "w.Write(n);", "0700", r#"{"n":7}"#);
}

#[test]
fn a_uint_with_a_byte_is_still_a_uint() {
    check("uint id; byte kind;", "w.Write(id << 8 | kind);", "020100ff", r#"{"id":4278190338}"#);
}

#[test]
fn an_array_with_no_stated_type_has_the_one_that_takes_all_its_items() {
    let write = "foreach (var each in new[] { n, x }) w.Write(each);";
    check("int n; float x;", write, "0000803f 00000040", r#"{"items":[1.0,2.0]}"#);
}

#[test]
fn a_count_from_before_a_removal_is_only_a_number() {
    let write =
        "w.Write((byte)(all.Count - 1)); all.Remove(me); foreach (var each in all) w.Write(each);";
    check("List<short> all; short me;", write, "01 0500", r#"{"allCount":1,"all":[5]}"#);
}

#[test]
fn an_array_in_which_each_string_is_encoded_can_be_used_again_after_a_loop() {
    check(
        "string[] names; string last; static byte[] room = new byte[99];
        static void Put(BinaryWriter w, string text) {
            if (text == null) { w.Write((byte)0); return; }
            int size = Encoding.UTF8.GetBytes(text, 0, text.Length, room, 0);
            w.Write((byte)(size + 1));
            w.Write(room, 0, size);
        }",
        "w.Write((byte)names.Length); foreach (var name in names) Put(w, name); Put(w, last);",
        "01 0261 0262",
        r#"{"names":["a"],"last":"b"}"#,
    );
}
