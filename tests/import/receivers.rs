//! The ways from a socket to a handler.

use crate::*;

pub const READ_FRAME: &str =
    "int length = socket.ReadUInt16(); byte[] frame = socket.ReadBytes(length);";

/// `receive` is the body of an endless loop, and `probe` reads the message with the id 2.
pub fn receiver(receive: &str, probe: &str, members: &str) -> Imported {
    import(format!(
        "using System; using System.IO; using System.Linq; using System.Collections.Generic; using System.Net.Sockets;
        enum Id : byte {{ Ping = 1, Probe = 2, Other = 3 }}
        class Client {{
            Stream stream = new TcpClient(\"localhost\", 1).GetStream();
            void Listen() {{ var socket = new BinaryReader(stream); while (true) {{ {receive} }} }}
            void Handle(byte[] frame) {{
                var r = new BinaryReader(new MemoryStream(frame));
                Id id = (Id)r.ReadByte();
                switch (id) {{
                    case Id.Ping: short time = r.ReadInt16(); break;
                    case Id.Probe: {probe} break;
                }}
            }}
            {members}
        }}"
    ))
}

/// A `receiver` that gives each frame straight to its handler.
fn handler(probe: &str, members: &str) -> Imported {
    receiver(&format!("{READ_FRAME} Handle(frame);"), probe, members)
}

#[test]
fn the_length_is_found_on_the_other_side_of_a_queue() {
    let members = "Queue<byte[]> queue = new Queue<byte[]>(); void Update() { while (queue.Count > 0) Handle(queue.Dequeue()); }";
    let imported =
        receiver(&format!("{READ_FRAME} queue.Enqueue(frame);"), "byte a = r.ReadByte();", members);
    let schema = imported.into_complete_schema().unwrap();
    assert_eq!(round_trip(&schema, "ToClient", &bytes("0300 01 0700")), r#"{"Ping":{"time":7}}"#);
}

#[test]
fn a_handler_may_do_much_before_it_reads() {
    let members = format!(
        "class Packet {{ public byte[] data; }} int hp;
        void Prepare() {{ {} }}
        void On(Packet packet) {{ Prepare(); Load(packet.data); }}
        void Load(byte[] data) {{ byte level = data[1]; }}",
        "hp = hp + 1;".repeat(200)
    );
    let imported = handler("On(new Packet { data = frame });", &members);
    assert_eq!(
        round_trip(imported.schema(), "ToClient", &bytes("0200 02 07")),
        r#"{"Probe":{"level":7}}"#
    );
}

#[test]
fn a_reader_that_is_not_understood_is_left_out() {
    for (probe, reason) in [
        ("var at = r.ReadVector3();", "`ReadVector3` gets the buffer"),
        (
            "var all = Enumerable.Range(0, r.ReadByte()).ToDictionary(i => i, i => r.ReadString());",
            "`ToDictionary` runs a lambda",
        ),
        ("if ((sbyte)r.ReadByte() < 0) r.ReadInt32();", "this test changes the bytes"),
        (
            "int n = r.ReadByte(); if (n == 255) n = r.ReadUInt16(); var b = r.ReadBytes(n);",
            "the count or length",
        ),
    ] {
        let imported = handler(probe, "");
        assert_one_error(&imported, &format!("`Probe` is left out: {reason}"));
    }
}

#[test]
fn a_cipher_is_an_error() {
    let receive = format!(
        "{READ_FRAME} for (int i = 0; i < frame.Length; i++) frame[i] ^= 0x5A; Handle(frame);"
    );
    assert_one_error(&receiver(&receive, "", ""), "as a cipher does");
}

#[test]
fn bytes_after_each_frame_are_an_error() {
    let imported =
        receiver(&format!("{READ_FRAME} uint sum = socket.ReadUInt32(); Handle(frame);"), "", "");
    assert!(errors(&imported).iter().any(|error| error.contains("after the body of each frame")));
}

#[test]
fn ids_that_are_not_followed_are_an_error() {
    let other = "bool isPlaying; void Play(byte[] frame) { switch ((Id)frame[0]) { case Id.Other: int a = frame[1]; break; } }";
    let by_state = format!("{READ_FRAME} if (!isPlaying) Handle(frame); else Play(frame);");
    assert_one_error(
        &receiver(&by_state, "", &format!("{other} void Start() {{ isPlaying = true; }}")),
        "has its own ids",
    );
    let range = "break; default: if ((int)id >= 10 && (int)id <= 12) r.ReadInt32();";
    assert_one_error(&handler(range, ""), "a range of ids");
}

#[test]
fn the_id_0_may_be_handled_before_the_switch() {
    let source = "class Client {
        System.Net.Sockets.Socket socket;
        void Open() { socket.Connect(\"localhost\", 1); }
        void Handle(System.IO.BinaryReader r) {
            byte id = r.ReadByte();
            if (id == 0) { short version = r.ReadInt16(); return; }
            switch (id) { case 1: byte a = r.ReadByte(); break; case 2: byte b = r.ReadByte(); break; }
        }
    }";
    let schema = import(source).into_complete_schema().unwrap();
    assert!(round_trip(&schema, "ToClient", &bytes("00 0700")).ends_with(r#":{"version":7}}"#));
}

#[test]
fn a_read_after_a_lambda_that_waits_is_an_error() {
    let probe = "later.Enqueue(() => r.ReadInt32()); byte first = r.ReadByte();";
    let imported = handler(probe, "Queue<Action> later;");
    assert_one_error(&imported, "so the position is not known");
}

#[test]
fn a_switch_in_the_reader_of_one_value_gives_no_messages() {
    let members = "static float Angle(BinaryReader r) {
        byte kind = r.ReadByte(); short steps = r.ReadInt16();
        switch (kind) { case 4: return steps; case 5: return -steps; default: return 0; }
    }";
    let imported = handler("float a = Angle(r);", members);
    assert!(imported.to_string().starts_with("imported 2 messages, left out 0"), "{imported}");
}

#[test]
fn a_buffer_that_is_filled_again_does_not_change_what_the_length_counts() {
    let source = "using System; using System.Net.Sockets;
    enum Id { Ping = 1, Pong = 2 }
    class Client {
        NetworkStream stream = new TcpClient(\"localhost\", 1).GetStream();
        byte[] buffer;
        void Receive() {
            stream.Read(buffer, 0, 8);
            var id = (Id)BitConverter.ToInt32(buffer, 0);
            int size = BitConverter.ToInt32(buffer, 4);
            stream.Read(buffer, 0, size);
            switch (id) { case Id.Ping: short a = BitConverter.ToInt16(buffer, 0); break; case Id.Pong: break; }
        }
    }";
    let schema = import(source).into_complete_schema().unwrap();
    assert_eq!(
        round_trip(&schema, "ToClient", &bytes("01000000 02000000 0700")),
        r#"{"Ping":{"a":7}}"#
    );
}

#[test]
fn a_handler_that_is_told_its_id_may_get_the_whole_frame() {
    let source = "using System; using System.Net.Sockets;
    enum Id : byte { Ping = 1, Pong = 2, Bye = 3 }
    class Client {
        Socket socket;
        void Open() { socket.Connect(\"localhost\", 1); socket.Send(new byte[] { (byte)Id.Ping }); }
        void Handle(Id id, byte[] frame) {
            switch (id) {
                case Id.Pong: var again = (Id)frame[0]; short time = BitConverter.ToInt16(frame, 1); break;
                case Id.Bye: byte reason = frame[1]; break;
            }
        }
    }";
    let schema = import(source).into_complete_schema().unwrap();
    assert_eq!(round_trip(&schema, "ToClient", &bytes("02 0700")), r#"{"Pong":{"time":7}}"#);
    assert_eq!(round_trip(&schema, "ToClient", &bytes("03 09")), r#"{"Bye":{"reason":9}}"#);
}

#[test]
fn a_handler_may_look_for_its_object_before_it_reads() {
    let probe = "byte who = r.ReadByte(); foreach (var unit in units) if (unit.id == who) unit.life = r.ReadInt16();";
    let members = "class Unit { public byte id; public short life; } List<Unit> units;";
    let imported = handler(probe, members);
    assert_eq!(
        round_trip(
            &imported.into_complete_schema().unwrap(),
            "ToClient",
            &bytes("0400 02 05 0700")
        ),
        r#"{"Probe":{"who":5,"life":7}}"#
    );
}

#[test]
fn a_handler_that_only_keeps_its_frame_is_an_error() {
    let imported = handler("later.Enqueue(frame);", "Queue<byte[]> later;");
    assert_one_error(
        &imported,
        "`Probe` is left out: its handler keeps the bytes or passes them on",
    );
}

#[test]
fn a_checksum_that_a_reader_tests_ends_each_message() {
    let source = "using System; enum Id : byte { Ping = 1, Pong = 2 }
    class Client {
        void Handle(byte[] b) {
            int sum = 0;
            for (int i = 0; i < b.Length - 4; i++) sum += b[i];
            int stated = BitConverter.ToInt32(b, b.Length - 4);
            if (sum != stated) return;
            switch ((Id)b[0]) { case Id.Ping: short a = BitConverter.ToInt16(b, 1); break; case Id.Pong: break; }
        }
    }";
    assert_eq!(
        round_trip(
            &import(source).into_complete_schema().unwrap(),
            "Message",
            &bytes("01 0700 08000000")
        ),
        r#"{"Ping":{"a":7,"stated":8}}"#
    );
    // A handler that reads nothing does not show that the checksum comes right after the id.
    assert_one_error(
        &import(source.replace("Pong: break;", "Pong: Wake(); break;")),
        "`Pong` is left out",
    );
}

#[test]
fn one_table_may_be_filled_for_two_protocols() {
    let source = "using System.IO; using System.Collections.Generic; using System.Net.Sockets;
    enum Chat : byte { Say = 1, Leave = 2, Kick = 3 } enum Login : byte { Token = 1, Denied = 2 }
    class Client {
        delegate void Handler(BinaryReader r);
        Dictionary<int, Handler> handlers = new Dictionary<int, Handler>();
        void Open(bool isChat) {
            new TcpClient().Connect(\"localhost\", 1);
            if (isChat) { handlers.Add((int)Chat.Say, Say); handlers.Add((int)Chat.Leave, Skip); handlers.Add((int)Chat.Kick, Skip); }
            else { handlers.Add((int)Login.Token, Token); handlers.Add((int)Login.Denied, Skip); }
        }
        void Handle(byte[] b) { var r = new BinaryReader(new MemoryStream(b)); handlers[r.ReadByte()](r); }
        void Say(BinaryReader r) { string text = r.ReadString(); }
        void Token(BinaryReader r) { int token = r.ReadInt32(); }
        void Skip(BinaryReader r) { }
    }";
    let schema = import(source).into_complete_schema().unwrap();
    assert_eq!(round_trip(&schema, "ToClient", &bytes("01 02 6869")), r#"{"Say":{"text":"hi"}}"#);
    assert_eq!(round_trip(&schema, "ToClient2", &bytes("01 07000000")), r#"{"Token":{"token":7}}"#);
}

#[test]
fn a_reader_may_take_its_bytes_one_by_one() {
    for (probe, frame, json) in [
        (
            "int a = BitConverter.ToInt16(new[] { frame[2], frame[1] }, 0);",
            "0300 02 0007",
            r#"{"a":7}"#,
        ),
        (
            "var all = new Queue<byte>(frame); all.Dequeue(); byte a = all.Dequeue();",
            "0200 02 07",
            r#"{"a":7}"#,
        ),
        ("char a = r.ReadChar(); byte b = r.ReadByte();", "0400 02 c3a9 07", r#"{"a":"é","b":7}"#),
    ] {
        let imported = handler(probe, "");
        let decoded =
            round_trip(&imported.into_complete_schema().unwrap(), "ToClient", &bytes(frame));
        assert_eq!(decoded, format!(r#"{{"Probe":{json}}}"#));
    }
}

#[test]
fn a_client_with_only_udp_is_known_by_its_name() {
    let source = "using System; using System.Net; using System.Net.Sockets; using System.Collections.Generic;
    class GameClient {
        delegate void Handler(byte[] data, EndPoint from);
        Dictionary<byte, Handler> handlers; UdpClient udp; IPEndPoint server;
        void Start() { handlers = new Dictionary<byte, Handler>(); handlers[1] = Welcome; handlers[2] = Bye; }
        void Join(byte team) { udp.Send(new byte[] { 1, team }, 2); }
        void Leave() { udp.Send(new byte[] { 2 }, 1); }
        void Update() { byte[] data = udp.Receive(ref server); handlers[data[0]](data, server); }
        void Welcome(byte[] data, EndPoint from) { short id = BitConverter.ToInt16(data, 1); }
        void Bye(byte[] data, EndPoint from) { }
    }";
    let imported = Importer::new().parse([("GameClient.cs", source)]).unwrap();
    let schema = imported.into_complete_schema().unwrap();
    assert_eq!(round_trip(&schema, "ToServer", &bytes("01 07")), r#"{"Join":{"team":7}}"#);
    assert_eq!(round_trip(&schema, "ToClient", &bytes("01 0900")), r#"{"Welcome":{"id":9}}"#);
}

#[test]
fn a_case_with_no_code_gives_no_message() {
    let imported = handler("", "");
    assert!(imported.to_string().starts_with("imported 1 message,"), "{imported}");
    assert!(
        imported
            .warnings()
            .any(|each| each.to_string().contains("`Probe` has only a `case` with no code"))
    );
}

#[track_caller]
fn assert_read(probe: &str, members: &str, body: &str, json: &str) {
    let schema = handler(probe, members).into_complete_schema().unwrap();
    let frame = [vec![bytes(body).len() as u8 + 1, 0, 2], bytes(body)].concat();
    assert_eq!(round_trip(&schema, "ToClient", &frame), format!(r#"{{"Probe":{json}}}"#));
}

#[test]
fn a_number_that_is_swapped_after_it_is_read_is_big_endian() {
    for probe in [
        "ushort a = r.ReadUInt16(); a = (ushort)(a << 8 | a >> 8);",
        "var b = BitConverter.GetBytes(r.ReadUInt16()); Array.Reverse(b); ushort a = BitConverter.ToUInt16(b, 0);",
    ] {
        assert_read(probe, "", "0107", r#"{"a":263}"#);
    }
}

#[test]
fn bytes_that_are_read_or_else_skipped_are_always_there() {
    let probe = "if (hero != null) { short hp = r.ReadInt16(); } else r.BaseStream.Position += 2; byte z = r.ReadByte();";
    assert_read(probe, "object hero;", "0700 09", r#"{"hp":7,"z":9}"#);
}

#[test]
fn a_number_is_as_wide_as_its_cursor_moves() {
    let members = "class Reader {
        public byte[] data; public int at;
        public byte Byte() { byte value = (byte)BitConverter.ToInt16(data, at); at += 1; return value; }
    }";
    assert_read(
        "byte a = new Reader { data = frame, at = 1 }.Byte();",
        members,
        "07",
        r#"{"a":7}"#,
    );
}

#[test]
fn a_cursor_may_move_only_while_bytes_are_left() {
    let members = "class Reader {
        public byte[] data; public int at;
        public byte Byte() { byte value = data[at]; if (data.Length <= at) return value; at += 1; return value; }
    }";
    let probe =
        "var own = new Reader { data = frame, at = 1 }; byte a = own.Byte(), z = own.Byte();";
    assert_read(probe, members, "07 09", r#"{"a":7,"z":9}"#);
}

#[test]
fn a_handler_keeps_its_loops_when_a_short_loop_calls_it() {
    let members = "Queue<byte[]> queue = new Queue<byte[]>(); List<short> ids;
        void Update() { while (queue.Count > 0) { byte[] next = queue.Dequeue(); Handle(next); } }";
    let probe = "int count = r.ReadByte(); for (int i = 0; i < count; i++) ids.Add(r.ReadInt16());";
    let schema = receiver(&format!("{READ_FRAME} queue.Enqueue(frame);"), probe, members)
        .into_complete_schema()
        .unwrap();
    assert_eq!(
        round_trip(&schema, "ToClient", &bytes("0600 02 02 0700 0900")),
        r#"{"Probe":{"ids":[7,9]}}"#
    );
}

#[test]
fn a_catch_that_only_prints_the_bytes_changes_nothing() {
    let probe = "try { byte a = r.ReadByte(); } catch (Exception) { for (int i = 0; i < frame.Length; i++) Console.WriteLine(frame[i]); }";
    assert_read(probe, "", "07", r#"{"a":7}"#);
}

#[test]
fn a_value_is_optional_if_a_catch_goes_on_without_it() {
    let probe = "byte team = r.ReadByte(); try { bool ready = r.ReadBoolean(); Game.Join(team, ready); } catch (Exception) { Game.Join(team); }";
    assert_read(probe, "", "07 01", r#"{"team":7,"ready":true}"#);
    assert_read(probe, "", "07", r#"{"team":7}"#);
}

/// The dispatcher is told the id by an event, after the sender's number has been read. `subscribe` is its constructor.
fn with_event(subscribe: &str) -> Imported {
    import(format!(
        "using System; using System.IO; using System.Net; using System.Net.Sockets;
        enum Id : byte {{ Ping = 1, Probe = 2 }}
        class Client {{
            UdpClient udp; public event Action<Id, BinaryReader> Received;
            void Open() {{ udp.Connect(\"localhost\", 1); }}
            void Ping(short time) {{ udp.Send(new byte[] {{ (byte)Id.Ping, (byte)time }}, 2); }}
            void Poll(IPEndPoint from) {{
                var r = new BinaryReader(new MemoryStream(udp.Receive(ref from)));
                Id id = (Id)r.ReadByte(); short sender = r.ReadInt16();
                Received?.Invoke(id, r);
            }}
        }}
        class Game {{
            public Game(Client client) {{ {subscribe} }}
            void On(Id id, BinaryReader r) {{ switch (id) {{ case Id.Probe: byte a = r.ReadByte(); break; }} }}
            void Also(Id id, BinaryReader r) {{ if (id == Id.Probe) r.ReadInt64(); }}
        }}"
    ))
}

#[test]
fn a_frame_is_followed_through_an_event() {
    let schema = with_event("client.Received += On;").into_complete_schema().unwrap();
    assert_eq!(
        round_trip(&schema, "ToClient", &bytes("02 0500 07")),
        r#"{"Probe":{"sender":5,"a":7}}"#
    );
}

#[test]
fn an_event_whose_readers_are_not_clear_is_an_error() {
    assert_one_error(
        &with_event("client.Received += On; client.Received += Also;"),
        "several subscribers",
    );
    assert!(
        errors(&with_event(""))
            .iter()
            .any(|error| error.contains("this has more before a payload"))
    );
}

#[test]
fn a_message_that_is_sent_back_goes_in_both_directions() {
    let probe = "byte n = r.ReadByte(); stream.Write(frame, 0, frame.Length);";
    let schema = receiver("Handle(socket.ReadBytes(2 + stream.ReadTimeout));", probe, "")
        .into_complete_schema()
        .unwrap();
    for name in ["ToClient", "ToServer"] {
        assert_eq!(round_trip(&schema, name, &bytes("02 07")), r#"{"Probe":{"n":7}}"#);
    }
}

#[test]
fn code_that_reads_at_an_unknown_time_is_refused() {
    for (probe, reason) in [
        (
            "var all = Enumerable.Range(0, r.ReadByte()).Select(i => r.ReadInt32()); short n = r.ReadInt16(); all.ToList();",
            "the position is not known",
        ),
        ("hero.SendMessage(\"Read\", r);", "`SendMessage` gets the buffer"),
    ] {
        assert_one_error(&handler(probe, "GameObject hero;"), reason);
    }
}

#[test]
fn a_last_list_with_an_item_for_each_player_takes_the_rest() {
    let probe = "for (int i = 0; i < scores.Count; i++) scores[i] = r.ReadInt16();";
    let schema = handler(probe, "List<short> scores;").into_complete_schema().unwrap();
    assert_eq!(
        round_trip(&schema, "ToClient", &bytes("0500 02 0700 0800")),
        r#"{"Probe":{"scores":[7,8]}}"#
    );
}

#[test]
fn a_handlers_own_collection_of_bytes_is_no_part_of_its_message() {
    for collection in ["List<byte>", "HashSet<byte>"] {
        let probe = format!(
            "short at = r.ReadInt16(); var near = new {collection}();
            for (int cell = at; cell < end; cell += step) if (IsTaken(cell)) near.Add(1);
            foreach (byte player in near) Tell(player);"
        );
        let schema = handler(&probe, "int end, step;").into_complete_schema().unwrap();
        assert_eq!(
            round_trip(&schema, "ToClient", &bytes("0300 02 0700")),
            r#"{"Probe":{"at":7}}"#
        );
    }
}

#[test]
fn a_reader_may_step_over_the_zero_that_a_length_counts() {
    let probe = "int size = frame[1]; name = System.Text.Encoding.UTF8.GetString(frame, 2, Math.Max(0, size - 1)); level = frame[2 + size];";
    let schema = handler(probe, "string name; byte level;").into_complete_schema().unwrap();
    assert_eq!(
        round_trip(&schema, "ToClient", &bytes("0600 02 03 686900 07")),
        r#"{"Probe":{"name":"hi","level":7}}"#
    );
}

#[test]
fn a_query_matters_only_if_it_names_the_buffer() {
    let with = |item: &str| {
        let probe = format!(
            "short at = r.ReadInt16(); var near = from each in players where each > at select {item};"
        );
        handler(&probe, "List<int> players;")
    };
    let schema = with("each").into_complete_schema().unwrap();
    assert_eq!(round_trip(&schema, "ToClient", &bytes("0300 02 0700")), r#"{"Probe":{"at":7}}"#);
    assert_one_error(&with("r.ReadByte()"), "`Probe` is left out");
    assert_one_error(
        &handler(
            "own = r; var all = from each in players select Next();",
            "List<int> players; BinaryReader own; byte Next() => own.ReadByte();",
        ),
        "`Probe` is left out",
    );
}

#[test]
fn a_main_loop_may_send_before_it_calls_the_dispatcher() {
    let members = "Socket own; void Poll() { var socket = new BinaryReader(stream); Handle(socket.ReadBytes(socket.ReadUInt16())); }
        void Update(byte tick) { var all = new MemoryStream(); var w = new BinaryWriter(all); w.Write((ushort)2); w.Write((byte)Id.Other); w.Write(tick);
            own.Send(all.ToArray()); Poll(); }";
    let schema = receiver("", "byte a = r.ReadByte();", members).into_complete_schema().unwrap();
    assert_eq!(round_trip(&schema, "ToServer", &bytes("0200 03 07")), r#"{"Other":{"tick":7}}"#);
}

#[test]
fn a_small_integer_that_the_game_multiplies_is_no_scaled_float() {
    let schema = handler("sbyte way = r.ReadSByte(); scale = way * 0.8f;", "float scale;")
        .into_complete_schema()
        .unwrap();
    assert!(round_trip(&schema, "ToClient", &bytes("0200 02 ff")).ends_with(":-1}}"));
}

#[test]
fn a_case_whose_constant_is_in_no_file_is_not_taken_to_be_true() {
    let probe = "var kind = (Board.Move)r.ReadByte(); switch (kind) { case Board.Move.Wall: int side = r.ReadInt32(); break; }";
    assert_one_error(&handler(probe, ""), "`Probe` is left out: what is read here depends on");
}

#[test]
fn a_last_read_that_the_sender_may_leave_out_too_is_optional() {
    for last in [
        "if (a == myId) n = r.ReadInt16();",
        "try { n = r.ReadInt16(); } catch (EndOfStreamException) { n = 0; }",
    ] {
        let members = "byte myId; short n; void Join(byte id) { myId = id; }";
        let schema = handler(&format!("byte a = r.ReadByte(); {last}"), members)
            .into_complete_schema()
            .unwrap();
        assert_eq!(
            round_trip(&schema, "ToClient", &bytes("0400 02 01 0700")),
            r#"{"Probe":{"a":1,"n":7}}"#
        );
        let short = Target::new(&schema, Some("ToClient")).unwrap().decode(&bytes("0200 02 01"));
        assert_eq!(short.unwrap(), r#"{"Probe":{"a":1}}"#);
    }
}

#[test]
fn a_look_at_the_next_character_is_refused() {
    let probe = "if (r.PeekChar() == 1) r.ReadByte(); byte a = r.ReadByte();";
    assert_one_error(&handler(probe, ""), "this looks at the next character");
}

#[test]
fn a_cursor_that_moves_too_little_does_not_cut_the_last_value() {
    let members = "class Cursor { public byte[] all; public int at;
        public DateTime Time() { var time = DateTime.FromBinary(BitConverter.ToInt64(all, at)); at += 1; return time; } }";
    let schema = handler("var time = new Cursor { all = frame, at = 1 }.Time();", members)
        .into_complete_schema()
        .unwrap();
    assert!(round_trip(&schema, "ToClient", &bytes("0900 02 0001000000000000")).contains(":256"));
}

#[test]
fn a_frame_may_be_passed_on_to_all_other_players() {
    let members = "List<Socket> players; Socket from;";
    let receive = "var frame = new byte[from.Available]; from.Receive(frame);
        foreach (var other in players) if (other != from) other.Send(frame); Handle(frame);";
    let schema =
        receiver(receive, "byte a = r.ReadByte();", members).into_complete_schema().unwrap();
    assert_eq!(round_trip(&schema, "ToClient", &bytes("02 07")), r#"{"Probe":{"a":7}}"#);
}

#[test]
fn a_field_may_come_from_a_primary_constructor() {
    let members = "ref struct Cursor(ReadOnlySpan<byte> bytes) {
        readonly ReadOnlySpan<byte> all = bytes; int at; public byte Next() => all[at++]; }";
    let probe = "var cursor = new Cursor(frame); cursor.Next(); byte a = cursor.Next();";
    let schema = handler(probe, members).into_complete_schema().unwrap();
    assert_eq!(round_trip(&schema, "ToClient", &bytes("0200 02 07")), r#"{"Probe":{"a":7}}"#);
}

#[test]
fn a_class_that_keeps_no_field_is_a_struct_too() {
    let imported = import("using System.IO; abstract class Handler { public abstract void Take(BinaryReader r); }
        class Death : Handler { public override void Take(BinaryReader r) { short player = r.ReadInt16(); Game.Kill(player); } }");
    assert_eq!(round_trip(imported.schema(), "Death", &bytes("0700")), r#"{"player":7}"#);
}
