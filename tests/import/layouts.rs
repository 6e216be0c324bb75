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
