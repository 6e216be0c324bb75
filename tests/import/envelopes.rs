//! One class for all messages, which has an id and the bytes of a body.

use crate::senders::USINGS;
use crate::*;

#[test]
fn an_envelope_may_copy_its_body_or_have_none() {
    let schema = import(format!(
        "{USINGS} enum Id : byte {{ Quit = 1, Aim = 2 }}
        class Envelope {{
            public Id id; byte[] body;
            public Envelope(Id id, byte[] bytes) {{
                this.id = id;
                if (bytes == null) body = null; else {{ body = new byte[bytes.Length]; Array.Copy(bytes, body, bytes.Length); }}
            }}
            public byte[] ToBytes() {{ var all = new List<byte> {{ (byte)id }}; if (body != null) all.AddRange(body); return all.ToArray(); }}
        }}
        class Client {{
            Socket socket;
            void Open() {{ socket.Connect(\"localhost\", 1); }}
            void Quit() {{ socket.Send(new Envelope(Id.Quit, null).ToBytes()); }}
            void Aim(short x) {{ socket.Send(new Envelope(Id.Aim, BitConverter.GetBytes(x)).ToBytes()); }}
        }}"
    ))
    .into_complete_schema()
    .unwrap();
    assert_eq!(round_trip(&schema, "ToServer", &bytes("01")), r#"{"Quit":{}}"#);
    assert_eq!(round_trip(&schema, "ToServer", &bytes("02 0700")), r#"{"Aim":{"x":7}}"#);
}

#[test]
fn the_size_of_a_frame_is_not_taken_for_the_id_that_a_constructor_sets() {
    let class = |name: &str, field: &str| {
        format!(
            "class {name} : Packet {{ public {field} n; public {name}() {{ id = Id.{name}; }}
            protected override void Fill(BinaryWriter w) {{ w.Write(n); }} }}"
        )
    };
    let schema = import(format!(
        "{USINGS} enum Id : byte {{ Move = 20, Jump = 30 }}
        abstract class Packet {{
            protected Id id; protected abstract void Fill(BinaryWriter w);
            public byte[] Write() {{
                var all = new MemoryStream(); var w = new BinaryWriter(all);
                w.Write((byte)0); w.Write((byte)id); Fill(w);
                byte[] bytes = all.ToArray(); int size = (int)all.Position; bytes[0] = (byte)size; return bytes;
            }}
        }}
        {} {}
        class Client {{
            Socket socket;
            void Open() {{ socket.Connect(\"localhost\", 1); socket.Send(new Move().Write()); }}
        }}",
        class("Move", "short"),
        class("Jump", "int")
    ))
    .into_complete_schema()
    .unwrap();
    assert_eq!(round_trip(&schema, "ToServer", &bytes("06 1e 07000000")), r#"{"Jump":{"n":7}}"#);
}

#[test]
fn an_answer_with_the_id_of_its_request_is_not_lost_in_silence() {
    let imported = import(format!(
        "{USINGS} class Request {{ public int Code; public BinaryReader reader; }}
        class Server {{
            Socket socket;
            void Send(int code, short n) {{ var all = new MemoryStream(); var w = new BinaryWriter(all); w.Write(code); w.Write(n); socket.Send(all.ToArray()); }}
            void Open(short n) {{ socket.Listen(1); Send(1, n); Send(2, n); }}
            void Echo(Request request) {{ Send(request.Code, request.reader.ReadInt16()); }}
        }}"
    ));
    assert_one_error(&imported, "its id is not a constant");
}

#[test]
fn a_handler_of_an_envelope_gets_the_numbers_between_the_id_and_the_body() {
    let rows = "if (e.Kind == Id.Aim) x = BitConverter.ToInt16(e.Body, 0); if (e.Kind == Id.Hit) power = e.Body[0];";
    let cases = "switch (e.Kind) { case Id.Aim: x = BitConverter.ToInt16(e.Body, 0); break; case Id.Hit: power = e.Body[0]; break; }";
    for choice in [rows, cases] {
        let schema = import(format!(
            "{USINGS} enum Id : byte {{ Aim = 1, Hit = 2 }}
            class Envelope {{
                public Id Kind; public byte Failed; public byte[] Body;
                public static Envelope Parse(byte[] bytes) {{
                    var r = new BinaryReader(new MemoryStream(bytes)); var e = new Envelope();
                    e.Kind = (Id)r.ReadByte(); e.Failed = r.ReadByte(); e.Body = r.ReadBytes(bytes.Length - 2); return e;
                }}
            }}
            class World {{ short x; byte power; void Take(Envelope e) {{ {choice} }} }}"
        ))
        .into_complete_schema()
        .unwrap();
        assert_eq!(
            round_trip(&schema, "Message", &bytes("01 00 0700")),
            r#"{"Aim":{"Failed":0,"x":7}}"#
        );
        assert_eq!(
            round_trip(&schema, "Message", &bytes("02 01 09")),
            r#"{"Hit":{"Failed":1,"power":9}}"#
        );
    }
}
