//! The ways from a message to a socket.

use crate::*;

pub const USINGS: &str =
    "using System; using System.IO; using System.Collections.Generic; using System.Net.Sockets;";

/// Each of `methods` gets a writer from `Start`, and gives it to `End`, whose body is `send`.
pub fn sender(methods: &str, send: &str, members: &str) -> Imported {
    import(format!(
        "{USINGS} enum Id : byte {{ Ping = 1, Probe = 2 }}
        class Client {{
            Socket socket;
            void Open() {{ socket.Connect(\"localhost\", 1); }}
            static BinaryWriter Start(Id id) {{ var w = new BinaryWriter(new MemoryStream()); w.Write((byte)id); return w; }}
            void End(BinaryWriter w) {{ byte[] bytes = ((MemoryStream)w.BaseStream).ToArray(); {send} }}
            public void Ping(short time) {{ var w = Start(Id.Ping); w.Write(time); End(w); }}
            {methods} {members}
        }}"
    ))
}

pub const PROBE: &str =
    "public void Probe(byte a) { var w = Start(Id.Probe); w.Write(a); End(w); }";

#[test]
fn writers_that_differ_after_a_flag_are_one_message() {
    let methods = "void Drop(byte item) { var w = Start(Id.Probe); w.Write(item); w.Write(false); End(w); }
        void Throw(byte item, short force) { var w = Start(Id.Probe); w.Write(item); w.Write(true); w.Write(force); End(w); }";
    let schema = sender(methods, "socket.Send(bytes);", "").into_complete_schema().unwrap();
    assert_eq!(
        round_trip(&schema, "ToServer", &bytes("02 07 00")),
        r#"{"Probe":{"item":7,"force":null}}"#
    );
    assert_eq!(
        round_trip(&schema, "ToServer", &bytes("02 07 01 0900")),
        r#"{"Probe":{"item":7,"force":9}}"#
    );
}

#[test]
fn the_prefix_of_a_string_is_not_the_length_of_the_frame() {
    let probe = |name: &str| {
        format!(
            "void {name}(string s, int n) {{
        var w = Start(Id.Probe); var b = System.Text.Encoding.UTF8.GetBytes(s);
        w.Write((byte)b.Length); w.Write(b); w.Write(n); End(w);
    }}"
        )
    };
    let imported = sender(&(probe("ToOne") + &probe("ToAll")), "socket.Send(bytes);", "");
    assert_eq!(
        round_trip(
            &imported.into_complete_schema().unwrap(),
            "ToServer",
            &bytes("02 02 6869 07000000")
        ),
        r#"{"Probe":{"s":"hi","n":7}}"#
    );
}

#[test]
fn a_list_of_segments_is_sent_as_one() {
    let send = "socket.Send(new List<ArraySegment<byte>> {
        new ArraySegment<byte>(BitConverter.GetBytes((ushort)bytes.Length)), new ArraySegment<byte>(bytes) });";
    let schema = sender(PROBE, send, "").into_complete_schema().unwrap();
    assert_eq!(round_trip(&schema, "ToServer", &bytes("0200 02 07")), r#"{"Probe":{"a":7}}"#);
}

#[test]
fn base64_is_an_error_unless_it_is_for_the_log() {
    let imported = sender(PROBE, "chat.Say(Convert.ToBase64String(bytes));", "");
    assert!(
        errors(&imported)
            .iter()
            .any(|error| error.contains("`Probe` are left out: `ToBase64String`"))
    );
    let logged = sender(PROBE, "Debug.Log(Convert.ToBase64String(bytes)); socket.Send(bytes);", "");
    assert_eq!(
        round_trip(&logged.into_complete_schema().unwrap(), "ToServer", &[2, 7]),
        r#"{"Probe":{"a":7}}"#
    );
}

#[test]
fn a_datagram_with_only_a_number_is_a_struct() {
    let members =
        "UdpClient udp; void Greet(int player) { udp.Send(BitConverter.GetBytes(player), 4); }";
    let schema = sender(PROBE, "socket.Send(bytes);", members).into_complete_schema().unwrap();
    assert_eq!(round_trip(&schema, "Greet", &bytes("07000000")), r#"{"player":7}"#);
}

#[test]
fn an_id_may_come_from_a_map_of_classes() {
    let schema = import(format!(
        "{USINGS} interface IPacket {{ void Write(BinaryWriter w); }}
        class Ping : IPacket {{ public short time; public void Write(BinaryWriter w) {{ w.Write(time); }} }}
        class Chat : IPacket {{ public string text; public void Write(BinaryWriter w) {{ w.Write(text); }} }}
        class Client {{
            Socket socket;
            Dictionary<Type, byte> ids = new Dictionary<Type, byte>();
            void Add<T>(byte id) {{ ids[typeof(T)] = id; }}
            void Open() {{ Add<Ping>(7); Add<Chat>(9); socket.Connect(\"localhost\", 1); Send(new Ping()); Send(new Chat()); }}
            void Send(IPacket packet) {{
                var stream = new MemoryStream(); var w = new BinaryWriter(stream);
                w.Write(ids[packet.GetType()]); packet.Write(w); socket.Send(stream.ToArray());
            }}
        }}"
    ))
    .into_complete_schema()
    .unwrap();
    assert_eq!(round_trip(&schema, "ToServer", &bytes("09 02 6869")), r#"{"Chat":{"text":"hi"}}"#);
}

#[test]
fn the_format_of_a_file_is_not_taken_for_the_protocol() {
    let imported = import(format!(
        "{USINGS} enum Tag : byte {{ Number = 1, Text = 2 }}
        class Save {{
            void Load() {{
                var r = new BinaryReader(new MemoryStream((byte[])File.ReadAllBytes(\"save\")));
                switch ((Tag)r.ReadByte()) {{ case Tag.Number: r.ReadInt32(); break; case Tag.Text: r.ReadString(); break; }}
            }}
        }}
        class Chat {{ public string text; public void Write(BinaryWriter w) {{ w.Write(text); }} }}
        class Client {{
            UdpClient udp;
            void Send(string topic, Chat chat) {{
                var stream = new MemoryStream(); var w = new BinaryWriter(stream);
                var name = System.Text.Encoding.ASCII.GetBytes(topic);
                w.Write(name); w.Write((byte)0); chat.Write(w); udp.Send(stream.ToArray());
            }}
        }}"
    ));
    assert!(imported.to_string().starts_with("imported 0 messages and 1 struct"), "{imported}");
}

#[test]
fn handlers_are_not_put_after_a_header_that_is_too_short() {
    let members = "public void Send(Id id, bool isUrgent, byte[] payload) {
            var all = new List<byte> { (byte)id, (byte)(isUrgent ? 1 : 0) }; all.AddRange(payload); socket.Send(all.ToArray());
        }
        void Handle(Id id, byte[] payload) { switch (id) { case Id.Ping: byte a = payload[0]; break; case Id.Probe: break; } }";
    let errors = errors(&sender("", "socket.Send(bytes);", members));
    assert!(errors.iter().any(|error| error.contains("no handler is imported")), "{errors:#?}");
}

/// Classes that write straight to `writer`, which `make` gives. `Score` is only received.
fn with_writer(make: &str, more: &str) -> Imported {
    import(format!(
        "{USINGS} using System.Linq;
        class BigWriter : BinaryWriter {{
            public BigWriter(Stream stream) : base(stream) {{ }}
            public override void Write(short value) {{ base.Write(BitConverter.GetBytes(value).Reverse().ToArray()); }}
        }}
        enum Id : byte {{ Hello = 1, Ping = 2, Score = 3 }}
        abstract class Packet {{
            protected Id id;
            public virtual void Write(BinaryWriter w) {{ w.Write((byte)id); }}
            public virtual void Read(BinaryReader r) {{ }}
        }}
        class Hello : Packet {{ public short n; public Hello() {{ id = Id.Hello; }} public override void Write(BinaryWriter w) {{ base.Write(w); w.Write(n); }} }}
        class Ping : Packet {{ public byte n; public Ping() {{ id = Id.Ping; }} public override void Write(BinaryWriter w) {{ base.Write(w); w.Write(n); }} }}
        class Score : Packet {{ public byte points; public Score() {{ id = Id.Score; }} public override void Read(BinaryReader r) {{ points = r.ReadByte(); }} }}
        class Client {{
            TcpClient tcp = new TcpClient(\"localhost\", 1); BinaryWriter writer; Packet last = new Score();
            void Open() {{ writer = {make}(tcp.GetStream()); new Hello().Write(writer); new Ping().Write(writer); }}
            {more}
        }}"
    ))
}

#[test]
fn a_class_may_inherit_from_binary_writer() {
    let schema = with_writer("new BigWriter", "").into_complete_schema().unwrap();
    assert_eq!(round_trip(&schema, "ToServer", &bytes("01 0007")), r#"{"Hello":{"n":7}}"#);
    assert_eq!(round_trip(&schema, "ToServer", &bytes("02 07")), r#"{"Ping":{"n":7}}"#);
    assert!(schema.to_json().contains("points"));
}

#[test]
fn a_writer_that_may_be_of_two_kinds_is_refused() {
    let imported = with_writer(
        "new BigWriter",
        "void Other() { writer = new BinaryWriter(tcp.GetStream()); } void Again() { new Hello().Write(writer); }",
    );
    assert!(errors(&imported).iter().any(|error| error.contains("its own kind of `BinaryWriter`")));
}

#[test]
fn one_callers_fields_count_for_any_bytes_only_if_a_reader_has_them() {
    let fill = "public byte[] body; public static Probe At(short x, short y) {
        var body = new MemoryStream(); var w = new BinaryWriter(body); w.Write(x); w.Write(y); return new Probe { body = body.ToArray() };
    }";
    let read =
        "short x, y; public void Read(BinaryReader r) { x = r.ReadInt16(); y = r.ReadInt16(); }";
    for (reader, json) in
        [("", r#"{"Probe":{"body":[7,0,8,0]}}"#), (read, r#"{"Probe":{"x":7,"y":8}}"#)]
    {
        let source = client(&[fill, reader].concat(), "w.Write(body);")
            .replace("Send(new Probe());", "} void Aim(short x, short y) { Send(Probe.At(x, y));");
        let schema = import(source).into_complete_schema().unwrap();
        assert_eq!(round_trip(&schema, "ToServer", &bytes("05 02 0700 0800")), json);
    }
}

#[test]
fn one_callers_array_does_not_give_the_length_of_all() {
    let methods = "class Map { public int[] cells; public void Clear(int n) { cells = new int[n]; } }
        void Probe() { var map = new Map { cells = new[] { 1, 1 } }; var w = Start(Id.Probe); foreach (int cell in map.cells) w.Write((byte)cell); End(w); }";
    let schema = sender(methods, "socket.Send(bytes);", "").into_complete_schema().unwrap();
    assert_eq!(
        round_trip(&schema, "ToServer", &bytes("02 070809")),
        r#"{"Probe":{"cells":[7,8,9]}}"#
    );
}

#[test]
fn a_writer_may_set_its_own_stream_or_fill_its_array_exactly() {
    let own = "class Out : BinaryWriter { public MemoryStream all = new MemoryStream(); public Out() { OutStream = all; } }";
    for probe in [
        "var w = new Out(); w.Write((byte)Id.Probe); w.Write(a); socket.Send(w.all.ToArray());",
        "var all = new MemoryStream(2); all.WriteByte((byte)Id.Probe); all.WriteByte(a); socket.Send(all.GetBuffer());",
    ] {
        let schema =
            sender(&format!("void Probe(byte a) {{ {probe} }}"), "socket.Send(bytes);", own)
                .into_complete_schema()
                .unwrap();
        assert_eq!(round_trip(&schema, "ToServer", &bytes("02 07")), r#"{"Probe":{"a":7}}"#);
    }
}

#[test]
fn a_header_that_is_not_seen_at_a_socket_gives_a_warning() {
    for (send, is_sure) in [("other.Send(bytes);", false), ("socket.Send(bytes);", true)] {
        let imported = sender(PROBE, send, "ITransport other;");
        assert_eq!(
            imported.warnings().any(|each| each.to_string().contains("seen to reach a socket")),
            !is_sure
        );
    }
}

#[test]
fn a_stray_word_that_swallows_a_sender_is_an_error() {
    let imported =
        sender(&format!("one two\n{}", PROBE.replace("public ", "")), "socket.Send(bytes);", "");
    assert!(errors(&imported).iter().any(|error| error.contains("a syntax error")), "{imported}");
}

#[test]
fn a_list_is_not_lost_when_its_array_grows_in_each_turn() {
    let imported = import(format!(
        "{USINGS} enum Id : byte {{ Items = 1 }}
        class Packet {{
            public byte[] all = new byte[3]; public int at;
            public void Put(byte value) {{
                if (at + 1 >= all.Length) {{ var larger = new byte[2 * all.Length]; Buffer.BlockCopy(all, 0, larger, 0, at); all = larger; }}
                all[at++] = value;
            }}
        }}
        class Client {{
            Socket socket;
            void Send(List<byte> items) {{
                var p = new Packet(); p.Put((byte)Id.Items); p.Put((byte)items.Count);
                foreach (var item in items) p.Put(item);
                socket.Send(p.all);
            }}
        }}"
    ));
    assert_one_error(&imported, "`Items` is left out");
}

#[test]
fn a_second_id_that_only_its_handlers_test_is_an_error() {
    let methods = "enum Kind : byte { Walk = 1, Run = 2 } short n;
        void Walk(short far) { var w = Start(Id.Probe); w.Write((byte)Kind.Walk); w.Write(far); End(w); }
        void Take(Kind kind, BinaryReader r) { switch (kind) { case Kind.Walk: n = r.ReadInt16(); break; case Kind.Run: n = r.ReadByte(); break; } }";
    assert_one_error(
        &sender(methods, "socket.Send(bytes);", ""),
        "`Run`, `Walk` are left out: its id is a second one",
    );
}

#[test]
fn what_a_buffer_writes_for_a_null_string_is_no_other_layout() {
    let text = "class Text { public BinaryWriter w; public void Put(string s) {
        if (s == null) { w.Write((byte)0); return; }
        var b = System.Text.Encoding.UTF8.GetBytes(s); w.Write((short)b.Length); w.Write(b);
    } }";
    let probe =
        "void Say(string line) { var w = Start(Id.Probe); new Text { w = w }.Put(line); End(w); }";
    let schema = sender(probe, "socket.Send(bytes);", text).into_complete_schema().unwrap();
    assert_eq!(round_trip(&schema, "ToServer", &bytes("02 0100 41")), r#"{"Probe":{"line":"A"}}"#);
}

#[test]
fn a_second_way_to_send_a_class_that_is_not_understood_is_a_warning() {
    let imported = import(format!(
        "{USINGS} enum Id : byte {{ Ping = 1 }}
        class Ping {{ public short n; public void Write(BinaryWriter w) {{ w.Write((byte)Id.Ping); w.Write(n); }} }}
        class Client {{
            Socket socket;
            void Plain() {{ var all = new MemoryStream(); new Ping().Write(new BinaryWriter(all)); socket.Send(all.ToArray()); }}
            void Stamped() {{ var all = new MemoryStream(); var w = new BinaryWriter(all); Clock.Stamp(w); new Ping().Write(w); socket.Send(all.ToArray()); }}
        }}"
    ));
    assert_eq!(round_trip(imported.schema(), "Message", &bytes("01 0700")), r#"{"Ping":{"n":7}}"#);
    assert!(
        imported
            .warnings()
            .any(|warning| warning.to_string().contains("another way to send `Ping`"))
    );
}

#[test]
fn writers_that_their_reader_tells_apart_are_one_message() {
    let writers = "void Accept(short seat, byte team) { var w = Start(Id.Probe); w.Write(seat); w.Write(team); End(w); }
        void Reject() { var w = Start(Id.Probe); w.Write((short)-1); End(w); }";
    let with_reader = |test: &str| {
        let host = format!("}} class Host {{ short seat; byte team; Socket socket; void Open() {{ socket.Listen(1); }}
            void Take(BinaryReader r) {{ switch ((Id)r.ReadByte()) {{
                case Id.Ping: seat = r.ReadInt16(); break;
                case Id.Probe: seat = r.ReadInt16(); if ({test}) team = r.ReadByte(); break;
            }} }}");
        sender(writers, "socket.Send(bytes);", &host)
    };
    let schema = with_reader("seat >= 0").into_complete_schema().unwrap();
    assert_eq!(
        round_trip(&schema, "Message", &bytes("02 0700 01")),
        r#"{"Probe":{"seat":7,"team":1}}"#
    );
    assert_eq!(
        round_trip(&schema, "Message", &bytes("02 ffff")),
        r#"{"Probe":{"seat":-1,"team":null}}"#
    );
    assert_one_error(&with_reader("seat != 0"), "another writer has the same id and other bytes");
}
