//! What looks like a message or a header, and is none.

use crate::receivers::{READ_FRAME, receiver};
use crate::senders::{PROBE, USINGS, sender};
use crate::*;

#[track_caller]
fn assert_imported(imported: &Imported, summary: &str) {
    assert_eq!(
        imported.to_string().lines().next(),
        Some(summary),
        "{}",
        imported.schema().to_json()
    );
}

#[test]
fn a_helper_for_a_field_of_bytes_does_not_give_the_header_a_length() {
    let imported = import(format!(
        "{USINGS} enum Id : byte {{ Ping = 1, Probe = 2 }}
        class Client {{
            Socket socket;
            static void Blob(BinaryWriter w, byte[] b) {{ w.Write(b.Length); w.Write(b); }}
            public void Ping(BinaryWriter w, short time) {{ w.Write((byte)Id.Ping); w.Write(time); }}
            public void Probe(BinaryWriter w, byte[] map, byte a) {{ w.Write((byte)Id.Probe); w.Write(map.Length); w.Write(map); w.Write(a); }}
            public void Save(BinaryWriter w, byte[] map) {{ w.Write((byte)3); Blob(w, map); }}
        }}"
    ));
    assert!(imported.to_string().contains("header: id=u8, with no length"), "{imported}");
}

#[test]
fn a_size_is_not_the_id_when_the_id_is_not_known() {
    let imported = import(format!(
        "{USINGS} class Client {{
            Socket socket; byte kind;
            void Send(byte[] body) {{ var all = new List<byte> {{ kind, (byte)body.Length }}; all.AddRange(body); socket.Send(all.ToArray()); }}
            void One(byte a) {{ socket.Send(new byte[] {{ kind, 1, a }}); }}
            void Two(byte a, byte b) {{ socket.Send(new byte[] {{ kind, 2, a, b }}); }}
        }}"
    ));
    assert!(imported.to_string().starts_with("imported 0 messages"), "{imported}");
}

#[test]
fn the_length_of_a_class_name_is_not_its_id() {
    let class = |name: &str| {
        format!(
            "class {name} : Message {{ public byte a; public override void Write(BinaryWriter w) {{ base.Write(w); w.Write(a); }} }}"
        )
    };
    let imported = import(format!(
        "{USINGS} abstract class Message {{ public virtual void Write(BinaryWriter w) {{
            var b = System.Text.Encoding.UTF8.GetBytes(GetType().Name); w.Write((ushort)(b.Length + 1)); w.Write(b);
        }} }} {} {}",
        class("Hit"), class("Leave")
    ));
    assert_imported(&imported, "imported 0 messages and 2 structs with no id, left out 0");
}

#[test]
fn a_question_about_a_value_chooses_no_message() {
    let members = "enum State { Playing, Won }
        static bool IsOver(State state) { switch (state) { case State.Playing: return false; case State.Won: return true; } return false; }
        static bool IsLocal(System.Net.IPAddress ip) { var b = ip.GetAddressBytes(); return b[0] == 10 || b[0] == 192 && b[1] == 168; }";
    let imported =
        receiver(&format!("{READ_FRAME} Handle(frame);"), "IsOver((State)r.ReadByte());", members);
    assert_imported(&imported, "imported 2 messages, left out 0");
}

#[test]
fn a_unit_test_sends_nothing() {
    let tests = "class Tests { [Test] void IsRefused(Client c) { var w = Start(Id.Probe); w.Write(1L); c.End(w); } }";
    assert_imported(
        &sender(PROBE, "socket.Send(bytes);", tests),
        "imported 2 messages, left out 0",
    );
}

#[test]
fn a_class_that_shares_nothing_with_the_messages_is_only_a_struct() {
    let save = "abstract class Saved { public abstract byte[] ToBytes(); }
        class Slot : Saved { public byte level; public override byte[] ToBytes() { return new byte[] { 2, 9, level }; } }";
    let imported = import(client("public short a;", "w.Write(a);") + save);
    assert_imported(&imported, "imported 2 messages and 1 struct with no id, left out 0");
}

#[test]
fn a_dispatcher_for_a_file_gives_no_messages() {
    let net = format!(
        "{USINGS} enum Id : byte {{ Ping = 1, Probe = 2 }} class Client {{
            void Listen(TcpClient tcp) {{
                var r = new BinaryReader(tcp.GetStream());
                switch ((Id)r.ReadByte()) {{ case Id.Ping: short time = r.ReadInt16(); break; case Id.Probe: byte a = r.ReadByte(); break; }}
            }}
        }}"
    );
    let level = "using System.IO; enum Tile : byte { Wall = 5, Door = 6 } class Level {
        void Load(BinaryReader r) { switch ((Tile)r.ReadByte()) { case Tile.Wall: int height = r.ReadInt32(); break; case Tile.Door: bool open = r.ReadBoolean(); break; } }
    }";
    let imported = Importer::new().parse([("Client.cs", &net[..]), ("Level.cs", level)]).unwrap();
    assert_imported(&imported, "imported 2 messages, left out 0");
}

#[test]
fn a_part_of_a_message_is_none_itself_though_a_generic_method_could_send_it() {
    let imported = import(
        "using LiteNetLib; using LiteNetLib.Utils;
        class Point : INetSerializable { public byte x; public void Serialize(NetDataWriter w) { w.Put(x); } }
        class Move : INetSerializable { public Point to = new Point(); public void Serialize(NetDataWriter w) { to.Serialize(w); } }
        class Client {
            NetManager manager; NetPacketProcessor processor; NetPeer peer;
            void Open() { manager.Connect(\"localhost\", 1, \"\"); Send(new Move()); }
            void Send<T>(T packet) where T : INetSerializable { processor.SendNetSerializable(peer, packet, DeliveryMethod.Unreliable); }
        }",
    );
    assert_imported(&imported, "imported 1 message, left out 0");
}

#[test]
fn a_class_for_packets_that_is_only_in_a_dll_is_named() {
    let imported = import(
        "class Lobby { void On(CPacket p) { p.pop_byte(); } } class Room { void On(CPacket p) { p.pop_byte(); } }",
    );
    assert_one_error(&imported, "`CPacket` is not in these folders");
}

#[test]
fn an_id_that_nothing_reads_is_not_an_empty_message_if_its_class_is_left_out() {
    let imported = import(format!(
        "{USINGS} enum Id : byte {{ PING = 1, TURN_DATA = 2 }}
        class TurnData {{ public byte who; public void Write(BinaryWriter w) {{ w.Write(who); Other.Write(w); }} }}
        class Client {{
            void Handle(BinaryReader r) {{
                switch ((Id)r.ReadByte()) {{
                    case Id.PING: short time = r.ReadInt16(); break;
                    case Id.TURN_DATA: Console.WriteLine(\"not yet\"); break;
                }}
            }}
        }}"
    ));
    assert!(
        imported.warnings().any(|each| each.to_string().contains("whether `TurnData` is its body"))
    );
    assert!(imported.to_string().starts_with("imported 1 message,"), "{imported}");
}

#[test]
fn a_class_whose_writer_throws_does_not_name_the_next_message() {
    let imported = import(format!(
        "{USINGS} enum Id : byte {{ First = 1, Second = 2 }}
        abstract class Message {{ public abstract void Write(BinaryWriter w); }}
        class Hold : Message {{ public override void Write(BinaryWriter w) {{ throw new NotImplementedException(); }} }}
        class Use : Message {{ public override void Write(BinaryWriter w) {{ }} }}
        class Client {{
            Socket socket;
            void Send(Id id, Message message) {{
                var bytes = new MemoryStream(); var w = new BinaryWriter(bytes);
                w.Write((byte)id); message.Write(w); socket.Send(bytes.ToArray());
            }}
            void Click(bool changed) {{ if (changed) Send(Id.First, new Hold()); Send(Id.Second, new Use()); }}
            void Ping(byte time) {{ socket.Send(new byte[] {{ 3, time }}); }}
        }}"
    ));
    assert!(
        round_trip(imported.schema(), "Message", &[2]).contains("Use"),
        "{}",
        imported.schema().to_json()
    );
}

#[test]
fn a_class_that_writes_the_id_of_another_is_reported() {
    let class = |name: &str, id: &str| {
        format!("class {name} {{ byte n; public byte[] Write() => new[] {{ (byte)Id.{id}, n }}; }}")
    };
    let classes = [class("Shot", "Shot"), class("Move", "Move"), class("Seed", "Shot")].concat();
    let imported = import(format!("enum Id {{ Shot = 1, Seed = 2, Move = 3 }} {classes}"));
    assert_one_error(&imported, "`Seed` writes the id `Shot`, though there is an id `Seed`");
}

#[test]
fn a_choice_that_is_not_by_a_message_id_gives_no_messages() {
    for other in [
        "static class Numbers {
            const byte Wide = 251, Wider = 252;
            public static ulong ReadSize(this BinaryReader r) { switch (r.ReadByte()) { case Wide: return r.ReadUInt16(); case Wider: return r.ReadUInt32(); } return 0; }
        }",
        "class Tree { static object Read(BinaryReader r) { switch (r.ReadByte()) { case 5: return r.ReadInt16(); case 6: return new[] { Read(r) }; } return null; } }",
        "class Blocks { const byte Sand = 12, Lava = 10; static byte[] all = { Sand, Lava, Sand }; }",
        "enum Level { Info = 7, Warn = 8 }
        class Log { string text; void Put(Level level, BinaryReader r) { short n = r.ReadInt16(); switch (level) { case Level.Info: text = \"i\"; break; case Level.Warn: text = \"w\"; break; } } }",
    ] {
        let imported = import(client("", "") + other);
        assert!(imported.to_string().starts_with("imported 2 messages"), "{other}\n{imported}");
    }
}

#[test]
fn a_dispatcher_may_call_itself_for_a_batch() {
    let imported = import(format!(
        "{USINGS} enum Id : byte {{ Aim = 1, Hit = 2, Batch = 3 }}
        class World {{ short x; int power;
            void Take(BinaryReader r) {{ switch ((Id)r.ReadByte()) {{
                case Id.Aim: x = r.ReadInt16(); break; case Id.Hit: power = r.ReadInt32(); break;
                case Id.Batch: for (int n = r.ReadByte(); n > 0; n--) Take(r); break;
            }} }}
        }}"
    ));
    assert_one_error(&imported, "`Batch` is left out: `Take` calls itself");
    assert_eq!(round_trip(imported.schema(), "Message", &bytes("01 0700")), r#"{"Aim":{"x":7}}"#);
}

#[test]
fn the_tags_of_a_field_are_not_the_ids_of_messages() {
    let imported = import(format!(
        "{USINGS} enum Tag : byte {{ Small = 1, Large = 2 }}
        static class Tags {{
            public static long Read(BinaryReader r) {{
                switch ((Tag)r.ReadByte()) {{ case Tag.Small: return r.ReadByte(); case Tag.Large: return r.ReadInt64(); }}
                throw new Exception();
            }}
        }}
        interface IPacket {{ void Read(BinaryReader r); }}
        class Score : IPacket {{ public short who; public long points; public void Read(BinaryReader r) {{ who = r.ReadInt16(); points = Tags.Read(r); }} }}
        class Aim : IPacket {{ public short x, y; public void Read(BinaryReader r) {{ x = r.ReadInt16(); y = r.ReadInt16(); }} }}
        class Hit : IPacket {{ public byte a, b; public void Read(BinaryReader r) {{ a = r.ReadByte(); b = r.ReadByte(); }} }}"
    ));
    assert_imported(&imported, "imported 0 messages and 3 structs with no id, left out 0");
}

#[test]
fn an_enum_that_one_handler_chooses_by_is_not_the_id() {
    let cases: String =
        (0..6).map(|n| format!("case Spell.S{n}: power = r.ReadByte(); break;")).collect();
    let members = format!(
        "enum Spell : byte {{ S0, S1, S2, S3, S4, S5 }} byte power;
        void Load(Spell spell, BinaryReader r) {{ switch (spell) {{ {cases} }} }}
        void Pong(short time) {{ var w = Start(Id.Ping); w.Write(time); End(w); }}"
    );
    let cast = "void Cast(Spell spell) { var w = Start(Id.Probe); w.Write((byte)spell); End(w); }";
    let imported = crate::senders::sender(cast, "socket.Send(bytes);", &members);
    assert_eq!(
        round_trip(imported.schema(), "ToServer", &bytes("02 03")),
        r#"{"Probe":{"spell":"S3"}}"#
    );
}

#[test]
fn a_base_class_is_not_replaced_by_an_heir_that_nothing_creates() {
    let members = "class Item { public int n; public virtual void Write(BinaryWriter w) { w.Write(n); } }
        class Rare : Item { public int k; public override void Write(BinaryWriter w) { base.Write(w); w.Write(k); } }";
    let give = "public void Give(Item item) { var w = Start(Id.Probe); item.Write(w); End(w); }";
    let imported = crate::senders::sender(give, "socket.Send(bytes);", members);
    assert_one_error(&imported, "another writer has the same id and other bytes");
}

#[test]
fn a_class_inside_another_has_both_names_if_its_own_is_taken() {
    let class = |name: &str| {
        format!(
            "class {name} {{ public class Request {{ public short n; public void Write(BinaryWriter w) {{ w.Write(n); }} }} }}"
        )
    };
    let schema = import(format!("{USINGS} {} {}", class("Join"), class("Leave")))
        .into_complete_schema()
        .unwrap();
    assert_eq!(round_trip(&schema, "LeaveRequest", &bytes("0700")), r#"{"n":7}"#);
}

#[test]
fn a_class_with_a_tag_is_only_a_part_if_a_message_holds_it() {
    let members = "enum Kind : byte { Hit = 1, Miss = 2 }
        class Event { public virtual void Write(BinaryWriter w) { } }
        class Miss : Event { public short n; public override void Write(BinaryWriter w) { w.Write((byte)Kind.Miss); w.Write(n); } }
        class State { public Queue<Event> events; public byte tick; public void Write(BinaryWriter w) { w.Write(tick); } }";
    let imported = crate::senders::sender("", "socket.Send(bytes);", members);
    assert!(imported.to_string().starts_with("imported 1 message and"), "{imported}");
}
