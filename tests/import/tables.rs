//! Tables that lead from an id to its code, and back.

use crate::senders::USINGS;
use crate::*;

/// `members` fill a table with the classes `Move` and `Say`, and `dispatch` uses it.
fn with_table(members: &str, dispatch: &str) -> Schema {
    import(format!(
        "{USINGS} enum Id : byte {{ Move = 1, Say = 2 }}
        abstract class Packet {{ public abstract Id Kind {{ get; }} public abstract void Read(BinaryReader r); }}
        class Move : Packet {{ short x; public override Id Kind => Id.Move; public override void Read(BinaryReader r) {{ x = r.ReadInt16(); }} }}
        class Say : Packet {{ string text; public override Id Kind => Id.Say; public override void Read(BinaryReader r) {{ text = r.ReadString(); }} }}
        class Client {{
            Stream stream = new TcpClient(\"localhost\", 1).GetStream();
            void Receive() {{ var r = new BinaryReader(stream); var id = (Id)r.ReadByte(); {dispatch} }}
            {members}
        }}"
    ))
    .into_complete_schema()
    .unwrap()
}

#[test]
fn each_kind_of_table_gives_the_ids() {
    for (members, dispatch) in [
        (
            "Dictionary<Id, List<Action<BinaryReader>>> all;
            void Add(Id id, Action<BinaryReader> read) { if (!all.ContainsKey(id)) all[id] = new List<Action<BinaryReader>>(); all[id].Add(read); }
            void Fill() { Add(Id.Move, new Move().Read); Add(Id.Say, new Say().Read); }",
            "if (all.TryGetValue(id, out var each)) foreach (var read in each) read(r);",
        ),
        (
            "Dictionary<Id, Packet> all;
            void Fill() { foreach (var type in typeof(Packet).Assembly.GetTypes()) { if (!type.IsSubclassOf(typeof(Packet))) continue; var packet = (Packet)Activator.CreateInstance(type); all[packet.Kind] = packet; } }",
            "all[id].Read(r);",
        ),
        (
            "Dictionary<Id, Packet> all; void Fill() { all.Add(Id.Move, new Move()); all.Add(Id.Say, new Say()); }",
            "foreach (var pair in all) if (pair.Key == id) pair.Value.Read(r);",
        ),
    ] {
        let schema = with_table(members, dispatch);
        assert_eq!(round_trip(&schema, "ToClient", &bytes("01 0700")), r#"{"Move":{"x":7}}"#, "{dispatch}");
        assert_eq!(round_trip(&schema, "ToClient", &bytes("02 02 6869")), r#"{"Say":{"text":"hi"}}"#, "{dispatch}");
    }
}

#[test]
fn the_hash_of_a_name_may_be_kept_for_the_next_time() {
    let schema = import(format!(
        "{USINGS} interface IPacket {{ void Write(BinaryWriter w); }}
        class Go : IPacket {{ public byte n; public void Write(BinaryWriter w) {{ w.Write(n); }} }}
        class Hi : IPacket {{ public void Write(BinaryWriter w) {{ }} }}
        static class Cache<T> {{ public static bool IsSet; public static ushort Id; }}
        class Client {{
            Socket socket;
            void Open(Go go) {{ socket.Connect(\"localhost\", 1); Send(go); Send(new Hi()); }}
            static ushort Hash<T>() {{
                if (Cache<T>.IsSet) return Cache<T>.Id;
                ushort sum = 0;
                foreach (char c in typeof(T).FullName) sum += c;
                Cache<T>.Id = sum; Cache<T>.IsSet = true;
                return sum;
            }}
            void Send<T>(T packet) where T : IPacket {{
                var stream = new MemoryStream(); var w = new BinaryWriter(stream);
                w.Write(Hash<T>()); packet.Write(w); socket.Send(stream.ToArray());
            }}
        }}"
    ))
    .into_complete_schema()
    .unwrap();
    // 'G' + 'o' is 0xB6.
    assert_eq!(round_trip(&schema, "ToServer", &bytes("b600 07")), r#"{"Go":{"n":7}}"#);
}

#[test]
fn a_table_may_be_named_by_a_method_with_no_code() {
    let members = "Dictionary<Id, Packet> all; void Fill() { Put(Id.Move, new Move()); Put(Id.Say, new Say()); }
        void Put(Id id, Packet packet) { all[id] = packet; }
        abstract class Other { public byte[] bytes; int at; void Skip() { at++; } public abstract void Put(Other other); }";
    let schema = with_table(members, "all[id].Read(r);");
    assert_eq!(round_trip(&schema, "ToClient", &bytes("01 0700")), r#"{"Move":{"x":7}}"#);
}

#[test]
fn a_handler_that_gets_a_finished_message_may_be_abstract() {
    let members = "Dictionary<Id, Packet> all; void Fill() { all.Add(Id.Move, new Move()); all.Add(Id.Say, new Say()); }
        class Session { Socket socket; MemoryStream waiting; } Session session; Handler handler;
        abstract class Handler { public abstract void On(Session from, Packet packet); }
        class Lobby : Handler { public override void On(Session from, Packet packet) { } }
        class Match : Handler { public override void On(Session from, Packet packet) { } }";
    let schema =
        with_table(members, "var packet = all[id]; packet.Read(r); handler.On(session, packet);");
    assert_eq!(round_trip(&schema, "ToClient", &bytes("01 0700")), r#"{"Move":{"x":7}}"#);
}

#[test]
fn a_writer_that_is_not_understood_is_reported_beside_its_reader() {
    let imported = import(format!(
        "{USINGS} enum Id : byte {{ Move = 1, Say = 2 }}
        class Move {{ short x; public void Read(BinaryReader r) {{ x = r.ReadInt16(); }} public void Write(BinaryWriter w) {{ Codec.Put(w, x); }} }}
        class Client {{
            Stream stream = new TcpClient(\"localhost\", 1).GetStream(); string text;
            void Receive() {{
                var r = new BinaryReader(stream);
                switch ((Id)r.ReadByte()) {{ case Id.Move: new Move().Read(r); break; case Id.Say: text = r.ReadString(); break; }}
            }}
        }}"
    ));
    assert_one_error(&imported, "one form of `Move` is left out: `Put` gets the buffer");
}

#[test]
fn a_second_handler_for_one_id_is_an_error() {
    let imported = import(format!(
        "{USINGS} class Client {{
            short a; int b; Dictionary<byte, Action<BinaryReader>> all = new();
            Client() {{ all[1] = r => a = r.ReadInt16(); all[1] += r => b = r.ReadInt32(); all[2] += r => b = r.ReadInt32(); }}
            void Take(BinaryReader r) {{ all[r.ReadByte()](r); }}
        }}"
    ));
    assert_one_error(&imported, "`Client` is left out: this gives an id a second handler");
    assert!(round_trip(imported.schema(), "Message", &bytes("02 07000000")).contains(r#"{"b":7}"#));
}

#[test]
fn a_handler_that_takes_the_place_of_another_is_an_error() {
    let imported = import(format!(
        "{USINGS} class Client {{
            short a; int b; Dictionary<byte, Action<BinaryReader>> all = new();
            Client() {{ all[1] = r => a = r.ReadInt16(); all[2] = r => b = r.ReadInt32(); }}
            void Play(BinaryReader r) {{ b = r.ReadInt32(); }}
            void Enter() {{ all[1] = Play; }}
            void Take(BinaryReader r) {{ all[r.ReadByte()](r); }}
        }}"
    ));
    assert_one_error(&imported, "this gives an id a second handler");
}
