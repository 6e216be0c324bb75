//! Code that writes straight to a socket, where no buffer shows the end of a frame.

use crate::senders::USINGS;
use crate::*;

fn straight(members: &str) -> Schema {
    import(format!(
        "{USINGS} enum Id : byte {{ Ping = 1, Move = 2, Quit = 3 }}
        class Client {{ NetworkStream s = new TcpClient(\"localhost\", 1).GetStream(); {members} }}"
    ))
    .into_complete_schema()
    .unwrap()
}

#[track_caller]
fn assert_sent(schema: &Schema, frames: &[(&str, &str)]) {
    for (frame, json) in frames {
        assert_eq!(round_trip(schema, "ToServer", &bytes(frame)), *json);
    }
}

#[test]
fn a_helper_may_write_one_value_at_a_time() {
    let schema = straight(
        "void Int(int v) { s.Write(BitConverter.GetBytes(v), 0, 4); }
        void Move(int x, int y) { Int(2); Int(x); Int(y); }
        void Stop() { Int(5); Int(0); }
        void Quit() { Int(3); }",
    );
    assert_sent(
        &schema,
        &[
            ("02000000 07000000 08000000", r#"{"Move":{"x":7,"y":8}}"#),
            ("05000000 00000000", r#"{"Stop":{"field0":0}}"#),
            ("03000000", r#"{"Quit":{}}"#),
        ],
    );
}

#[test]
fn an_id_may_be_a_plain_number_and_the_whole_frame() {
    let schema = straight(
        "void Move(byte x) { s.WriteByte(2); s.WriteByte(x); } void Quit() { s.Write(new byte[] { 3 }, 0, 1); }",
    );
    assert_sent(&schema, &[("02 07", r#"{"Move":{"x":7}}"#), ("03", r#"{"Quit":{}}"#)]);
}

#[test]
fn the_header_and_the_body_may_be_two_writes() {
    let schema = straight(
        "void Head(Id id, int size) { s.Write(new[] { (byte)id, (byte)size }, 0, 2); }
        void Ping(short time) { Head(Id.Ping, 2); s.Write(BitConverter.GetBytes(time), 0, 2); }
        void Move(string to) { var b = System.Text.Encoding.UTF8.GetBytes(to); Head(Id.Move, b.Length); s.Write(b, 0, b.Length); }",
    );
    assert_sent(
        &schema,
        &[("01 02 0700", r#"{"Ping":{"time":7}}"#), ("02 03 696e6e", r#"{"Move":{"to":"inn"}}"#)],
    );
}

#[test]
fn an_answer_between_two_reads_takes_no_room_in_the_input() {
    let schema = straight(
        "void Receive() {
            var r = new BinaryReader(s);
            switch ((Id)r.ReadByte()) {
                case Id.Ping: short time = r.ReadInt16(); break;
                case Id.Move: byte x = r.ReadByte(); s.WriteByte((byte)Id.Quit); byte y = r.ReadByte(); break;
            }
        }",
    );
    assert_eq!(round_trip(&schema, "ToClient", &bytes("02 07 08")), r#"{"Move":{"x":7,"y":8}}"#);
    assert_sent(&schema, &[("03", r#"{"Quit":{}}"#)]);
}

#[test]
fn a_handler_may_wait_for_the_next_message() {
    let schema = straight(
        "Id Next(BinaryReader r) {
            var id = (Id)r.ReadByte();
            switch (id) { case Id.Ping: short time = r.ReadInt16(); break; case Id.Move: byte x = r.ReadByte(); break; }
            return id;
        }
        void Talk() { var r = new BinaryReader(s); if (Next(r) == Id.Ping) Next(r); }",
    );
    assert_eq!(round_trip(&schema, "ToClient", &bytes("01 0700")), r#"{"Ping":{"time":7}}"#);
}

/// A client whose `Move` has the byte `x`, and whose fields are set up by `open`.
fn with_fields(fields: &str, open: &str, send: &str) -> Imported {
    import(format!(
        "{USINGS} enum Id : byte {{ Ping = 1, Move = 2 }}
        class Client {{
            Socket socket; {fields}
            void Open() {{ socket.Connect(\"localhost\", 1); {open} }}
            void Ping(byte n) {{ socket.Send(new[] {{ (byte)Id.Ping, n }}); }}
            void Move(byte x) {{ {send} }}
        }}"
    ))
}

#[test]
fn a_field_shares_its_bytes_with_what_it_wraps() {
    let fields =
        "NetworkStream net; MemoryStream memory; BinaryWriter w; byte[] room = new byte[64];";
    for (open, send) in [
        (
            "net = new NetworkStream(socket);",
            "socket.Send(new[] { (byte)Id.Move }); net.WriteByte(x);",
        ),
        (
            "w = new BinaryWriter(new BufferedStream(net));",
            "net.WriteByte((byte)Id.Move); w.Write(x);",
        ),
        (
            "memory = new MemoryStream(); w = new BinaryWriter(memory);",
            "memory.SetLength(0); memory.WriteByte((byte)Id.Move); w.Write(x); socket.Send(memory.ToArray());",
        ),
        (
            "memory = new MemoryStream(room); w = new BinaryWriter(memory);",
            "memory.Position = 0; w.Write((byte)Id.Move); w.Write(x); socket.Send(room, (int)memory.Position, SocketFlags.None);",
        ),
    ] {
        let schema = with_fields(fields, open, send).into_complete_schema().unwrap();
        assert_sent(&schema, &[("02 07", r#"{"Move":{"x":7}}"#)]);
    }
}

#[test]
fn a_frame_whose_parts_cannot_be_joined_is_refused() {
    let send = "Put(new[] { (byte)Id.Move }); Put(new[] { x });";
    for members in [
        "Queue<byte[]> queue; void Put(byte[] b) => queue.Enqueue(b); void Update() { while (queue.Count > 0) socket.Send(queue.Dequeue()); }",
        "List<NetworkStream> all; void Put(byte[] b) { foreach (var each in all) each.Write(b, 0, b.Length); }",
    ] {
        assert_one_error(
            &with_fields(members, "", send),
            "this sends the rest of the message by itself",
        );
    }
}

#[test]
fn a_stream_of_the_games_is_used_through_its_own_methods() {
    let own = "class Own : Stream {
        Stream inner = new MemoryStream();
        public override long Length => inner.Length;
        public override long Position { get => inner.Position; set => inner.Position = value; }
        public override int Read(byte[] b, int at, int n) => inner.Read(b, at, n);
        public override void Write(byte[] b, int at, int n) => inner.Write(b, at, n);
    }
    public byte a, b;";
    let write = "var body = new Own(); body.WriteByte(a); body.Write(new[] { b }, 0, 1); body.Position = 0; body.CopyTo(w.BaseStream);";
    let schema = import(client(own, write)).into_complete_schema().unwrap();
    assert_sent(&schema, &[("03 02 07 08", r#"{"Probe":{"a":7,"b":8}}"#)]);
}
