//! Ids that are plain numbers. No enum tells that one of them is missing.

use crate::senders::USINGS;
use crate::*;

/// `Move` and `Stop` go through `Send`, whose body is `send`. `Out` adds the length.
fn client(send: &str, members: &str) -> Imported {
    import(format!(
        "{USINGS} using System.Linq; class Client {{
            Socket socket;
            void Open() {{ socket.Connect(\"localhost\", 1); }}
            static byte[] Frame(byte id, short n) {{ var all = new MemoryStream(); var w = new BinaryWriter(all); w.Write(id); w.Write(n); return all.ToArray(); }}
            void Out(byte[] b) {{ socket.Send(BitConverter.GetBytes((short)b.Length)); socket.Send(b); }}
            void Send(byte[] b) {{ {send} }}
            void Move(short x) {{ Send(Frame(1, x)); }}
            void Stop(short x) {{ Send(Frame(2, x)); }}
            {members}
        }}"
    ))
}

#[test]
fn a_frame_that_waits_in_a_field_is_an_error() {
    let members = "byte[] pending; void Aim(short x) { pending = Frame(3, x); } void Tick() { Out(pending); }";
    assert_one_error(
        &client("Out(b);", members),
        "it waits in a field, and is not seen to be sent",
    );
}

#[test]
fn a_lambda_that_is_kept_may_send() {
    let members = "Dictionary<string, Action> commands; void Fill() { commands[\"quit\"] = () => Send(new byte[] { 7 }); }
        Action Later(byte key) { return () => Send(new byte[] { 8, key }); }";
    let schema = client("Out(b);", members).into_complete_schema().unwrap();
    assert!(round_trip(&schema, "ToServer", &bytes("0200 08 05")).contains(r#"{"key":5}"#));
}

#[test]
fn a_delegate_that_may_change_the_bytes_is_an_error() {
    let members = "Func<byte[], byte[]> filter = b => b; void Login(byte token) { filter = b => b.Append(token).ToArray(); }";
    assert_one_error(
        &client("Out(filter(b));", members),
        "a delegate makes other bytes from these",
    );
    let members = "Action<BinaryWriter, float> put = (w, x) => w.Write(x); void Save() { put = (w, x) => w.Write((short)x); }
        void Aim(float x) { var all = new MemoryStream(); var w = new BinaryWriter(all); w.Write((byte)3); put(w, x); Send(all.ToArray()); }";
    let imported = client("Out(b);", members);
    assert!(errors(&imported)[0].contains("a delegate gets the buffer"), "{imported}");
}

#[test]
fn another_class_that_wraps_the_same_frame_is_an_error() {
    let members = "interface IWay { byte[] Wrap(byte[] b); } IWay way;
        class Plain : IWay { public byte[] Wrap(byte[] b) => b; }
        class Relay : IWay { public int room; public byte[] Wrap(byte[] b) => BitConverter.GetBytes(room).Concat(b).ToArray(); }";
    let errors = errors(&client("Out(way.Wrap(b));", members));
    assert!(
        errors.len() == 2
            && errors.iter().all(|error| error.contains("its header is not that of the other")),
        "{errors:#?}"
    );
}

#[test]
fn each_constructor_may_set_its_own_id() {
    let members = "abstract class Packet { public byte id; public abstract void Write(BinaryWriter w); }
        class Door : Packet { public short n; public Door() { id = 3; } public Door(short key) { id = 4; n = key; }
            public override void Write(BinaryWriter w) { w.Write(n); } }
        class Bell : Packet { public Bell() { id = 5; } public override void Write(BinaryWriter w) { } }
        void Post(Packet packet) { var all = new MemoryStream(); var w = new BinaryWriter(all); w.Write(packet.id); packet.Write(w); Send(all.ToArray()); }";
    let schema = client("Out(b);", members).into_complete_schema().unwrap();
    for frame in ["0300 03 0700", "0300 04 0700"] {
        assert!(round_trip(&schema, "ToServer", &bytes(frame)).contains(r#"{"n":7}"#));
    }
}

#[test]
fn a_method_that_is_given_bytes_and_sends_an_id_of_its_own_is_no_helper() {
    let members = "void Pick(byte[] slots) {
        var w = new BinaryWriter(new MemoryStream());
        w.Write((byte)3);
        Lib.Pack(w, slots);
        Out(((MemoryStream)w.BaseStream).ToArray());
    }";
    assert_one_error(&client("Out(b);", members), "`Pick` is left out");
}

/// `Poll` runs `case` for the id 7.
fn reader(case: &str) -> Imported {
    let members = format!(
        "short me, a; void Poll() {{
            var head = new byte[2]; socket.Receive(head);
            var data = new byte[BitConverter.ToInt16(head, 0)]; socket.Receive(data);
            var r = new BinaryReader(new MemoryStream(data));
            byte id = r.ReadByte();
            switch (id) {{ case 2: a = r.ReadByte(); break; case 7: {case} break; }}
        }}"
    );
    client("Out(b);", &members)
}

#[test]
fn a_frame_that_is_passed_on_with_a_field_more_is_a_message() {
    let imported = reader(
        "var all = new MemoryStream(); var w = new BinaryWriter(all);
        w.Write(id); w.Write(me); w.Write(data, 1, data.Length - 1); Out(all.ToArray());",
    );
    let json = round_trip(imported.schema(), "ToServer", &bytes("0400 07 0500 09"));
    assert!(json.contains(r#""me":5"#), "{json}");
}

#[test]
fn a_byte_that_is_cast_to_have_a_sign_can_be_negative() {
    let imported = reader(
        "int slot = (sbyte)r.ReadByte(); if (slot >= 0) me = r.ReadInt16(); a = r.ReadByte();",
    );
    assert_one_error(&imported, "this test changes the bytes");
}

#[test]
fn each_message_with_a_string_for_its_id_is_named() {
    let imported = import(format!(
        "{USINGS} using System.Linq;
        class Body {{
            public byte[] bytes = new byte[0];
            public virtual byte[] Encode() => bytes;
            public void Add(string text) {{ Add(text.Length); bytes = bytes.Concat(Encoding.UTF8.GetBytes(text)).ToArray(); }}
            public void Add(int n) {{ bytes = bytes.Concat(BitConverter.GetBytes(n)).ToArray(); }}
        }}
        class Client {{
            Socket socket;
            void Send(Body body) {{ socket.Send(body.Encode()); }}
            void Move(int x) {{ var body = new Body(); body.Add(\"Move\"); body.Add(x); Send(body); }}
            void Aim(int x) {{ var body = new Body(); body.Add(\"Aim\"); body.Add(x); Send(body); }}
        }}"
    ));
    let errors = errors(&imported).join("\n");
    assert!(errors.contains("`Move`") && errors.contains("`Aim`"), "{errors}");
}

#[test]
fn a_byte_in_an_array_of_objects_is_no_frame() {
    let imported = import(format!(
        "{USINGS} class Client {{
            Socket socket;
            void Move(byte x) {{ socket.Send(new byte[] {{ 1, x }}); }}
            void Stop(byte x) {{ socket.Send(new byte[] {{ 2, x }}); }}
            void Define(System.Reflection.ConstructorInfo make, byte id) {{ make.Invoke(new[] {{ (object)id }}); }}
            void Start() {{ Define(null, 3); Define(typeof(Client).GetConstructor(null), 4); }}
        }}"
    ));
    let schema = imported.into_complete_schema().unwrap();
    assert_eq!(round_trip(&schema, "Message", &[1, 7]), r#"{"Move":{"x":7}}"#);
    assert!(Target::new(&schema, Some("Message")).unwrap().decode(&[3]).is_err());
}

#[test]
fn a_body_that_is_read_for_an_id_with_no_case_is_an_error() {
    let imported = reader("a = r.ReadByte(); break;\n default: me = r.ReadInt16();");
    assert_one_error(&imported, "whose id is not a constant in a `case` or a test");
}
