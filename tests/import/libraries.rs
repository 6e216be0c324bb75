//! Libraries whose source is not in the project.

use crate::*;

const CHAT: &str = "using LiteNetLib; using LiteNetLib.Utils;
class Client {
    NetManager manager;
    void Open() { manager.Connect(\"localhost\", 1, \"\"); }
    void Chat(NetPeer peer, string text) { var w = new NetDataWriter(); w.Put((byte)1); w.Put(text); peer.Send(w, DeliveryMethod.Unreliable); }
}";

/// Imports `Assets/Scripts` of a Unity project that also has `file`.
fn with(file: &str, contents: &str) -> Imported {
    let project = tempfile::tempdir().unwrap();
    for (path, contents) in [("Assets/Scripts/Client.cs", CHAT), (file, contents)] {
        let path = project.path().join(path);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, contents).unwrap();
    }
    Importer::new().import([project.path().join("Assets/Scripts")]).unwrap()
}

#[test]
fn the_version_is_that_of_the_dll_or_of_the_list_of_packages() {
    let (old, new) = ("01 02000000 6869", "01 0300 6869");
    for (file, contents, frame) in [
        ("Assets/Plugins/LiteNetLib.dll", "\0NetDataWriter\0", old),
        ("Assets/Plugins/LiteNetLib.dll", "\0NetDataWriter\0uTF8Encoding\0", new),
        (
            "Assets/packages.config",
            "\u{feff}<package id=\"LiteNetLib\" version=\"0.9.5.2\" />\r\n",
            old,
        ),
        ("Assets/packages.config", "<package id=\"LiteNetLib\" version=\"1.0.1\" />", new),
        (
            "Packages/manifest.json",
            "{ \"com.revenantx.litenetlib\": \"../LiteNetLib.git#v0.9.4\" }",
            old,
        ),
        ("Packages/manifest.json", "{ \"com.other\": \"0.9.4\" }", new),
    ] {
        let imported = with(file, contents);
        assert_eq!(
            round_trip(imported.schema(), "ToServer", &bytes(frame)),
            r#"{"Chat":{"text":"hi"}}"#,
            "{contents}"
        );
        assert_eq!(imported.to_string().contains("assumed: LiteNetLib 0.9"), frame == old);
    }
}

#[test]
fn a_class_is_a_message_if_litenetlib_is_subscribed_to_it() {
    let imported = import(
        "using System; using LiteNetLib.Utils;
        class Hit { public short Damage { get; set; } }
        class Paused { public bool IsOn { get; set; } }
        class Client {
            NetPacketProcessor processor; Bus bus;
            void On<T>(Action<T> handler) where T : class, new() { processor.SubscribeReusable(handler); }
            void Start() { On<Hit>(hit => { }); bus.Subscribe<Paused>(paused => { }); }
        }",
    );
    // The id is the FNV-1a hash of `Hit`.
    assert_eq!(
        round_trip(imported.schema(), "Message", &bytes("0a8dbfcd19487c49 0700")),
        r#"{"Hit":{"Damage":7}}"#
    );
    assert!(imported.to_string().starts_with("imported 1 message,"), "{imported}");
}

#[test]
fn riptides_bools_with_no_count_are_bytes() {
    let imported = import(
        "using RiptideNetworking;
        class Player {
            void Sync(Server server) { server.SendToAll(Message.Create(MessageSendMode.unreliable, 1)); }
            [MessageHandler(2)]
            static void Input(ushort from, Message message) { bool[] keys = message.GetBools(6); short angle = message.GetShort(); }
        }",
    );
    let json = round_trip(imported.schema(), "ToServer", &bytes("00 0200 0b 0700"));
    assert!(json.ends_with(r#""angle":7}}"#), "{json}");
}

#[test]
fn one_test_of_darkrifts_tag_is_enough() {
    let imported = import(
        "using DarkRift; using DarkRift.Client;
        class Spawner {
            const ushort Spawn = 3;
            void On(object sender, MessageReceivedEventArgs e) {
                var reader = e.GetMessage().GetReader();
                if (e.Tag == Spawn) while (reader.Position < reader.Length) { short id = reader.ReadInt16(); }
            }
        }",
    );
    let json = round_trip(imported.schema(), "ToClient", &bytes("00000007 00 0003 0001 0002"));
    assert!(json.contains(r#""Spawn":{"items":[1,2]}"#), "{json}");
}

#[test]
fn litenetlibs_serializer_reads_the_properties() {
    let imported = import(
        "using LiteNetLib; using LiteNetLib.Utils;
        enum Id : byte { Hit = 1, Quit = 2 }
        class Hit { public short Damage { get; set; } }
        class Client {
            NetSerializer serializer; Hit hit;
            void On(NetPacketReader reader) {
                switch ((Id)reader.GetByte()) { case Id.Hit: serializer.Deserialize(reader, hit); break; case Id.Quit: break; }
            }
        }",
    );
    assert_eq!(
        round_trip(imported.schema(), "Message", &bytes("01 0700")),
        r#"{"Hit":{"Damage":7}}"#
    );
}

#[test]
fn darkrift_has_no_length_in_a_datagram() {
    let source = "using DarkRift; using DarkRift.Client; using DarkRift.Client.Unity;
    enum Tag : ushort { Move = 1, Chat = 2, Hit = 3 }
    class Game {
        UnityClient client;
        void Move(short x) { var w = DarkRiftWriter.Create(); w.Write(x); client.SendMessage(Message.Create((ushort)Tag.Move, w), SendMode.Unreliable); }
        void Chat(byte line) { var w = DarkRiftWriter.Create(); w.Write(line); client.SendMessage(Message.Create((ushort)Tag.Chat, w), SendMode.Reliable); }
        void Received(object sender, MessageReceivedEventArgs e) {
            var r = e.GetMessage().GetReader();
            switch ((Tag)e.Tag) { case Tag.Hit: byte power = r.ReadByte(); break; case Tag.Chat: byte line = r.ReadByte(); break; }
        }
    }";
    let schema = import(source).into_complete_schema().unwrap();
    // The source does not say how the server sends, so its messages are in both enums.
    for (name, frame, message) in [
        ("UdpToServer", "00 0001 0007", r#""Move":{"x":7}"#),
        ("ToServer", "00000004 00 0002 07", r#""Chat":{"line":7}"#),
        ("UdpToClient", "00 0003 07", r#""Hit":{"power":7}"#),
        ("ToClient", "00000004 00 0003 07", r#""Hit":{"power":7}"#),
    ] {
        let json = round_trip(&schema, name, &bytes(frame));
        assert!(json.contains(message), "{json}");
    }
}

#[test]
fn a_listener_with_no_channel_is_for_an_old_litenetlib() {
    let (old, new) = ("01 02000000 6869", "01 0300 6869");
    for (listener, frame) in [
        ("void OnNetworkReceive(NetPeer peer, NetPacketReader r, DeliveryMethod way) { }", old),
        (
            "void OnNetworkReceive(NetPeer peer, NetPacketReader r, byte channel, DeliveryMethod way) { }",
            new,
        ),
        ("void Start() { events.NetworkReceiveEvent += (peer, r, way) => { }; }", old),
        (
            "void Start() { events.NetworkReceiveEvent += Got; } void Got(NetPeer p, NetPacketReader r, DeliveryMethod way) { }",
            old,
        ),
    ] {
        let imported =
            import(format!("{CHAT} class Listener {{ EventBasedNetListener events; {listener} }}"));
        assert_eq!(
            round_trip(imported.schema(), "ToServer", &bytes(frame)),
            r#"{"Chat":{"text":"hi"}}"#,
            "{listener}"
        );
    }
}

#[test]
fn a_game_for_an_old_mirror_needs_its_source() {
    let game = |connection: &str| {
        import(format!(
            "using Mirror; public struct Score : NetworkMessage {{ public int points; }}
            class Manager : NetworkManager {{ public override void OnServerAddPlayer({connection} conn) {{ }} }}"
        ))
    };
    assert_one_error(&game("NetworkConnection"), "`Score` is left out: this is for an old Mirror");
    assert_eq!(errors(&game("NetworkConnectionToClient")), [""; 0]);
}

#[test]
fn one_item_is_a_list_that_takes_the_rest() {
    let schema = import(
        "using DarkRift; using DarkRift.Server; using System.Collections.Generic;
        class Game {
            void One(IClient to, ushort id) { var w = DarkRiftWriter.Create(); w.Write(id); to.SendMessage(Message.Create(4, w), SendMode.Reliable); }
            void Spawn(IClient to, List<ushort> ids) {
                var w = DarkRiftWriter.Create();
                foreach (var id in ids) w.Write(id);
                to.SendMessage(Message.Create(4, w), SendMode.Reliable);
            }
        }",
    )
    .into_complete_schema()
    .unwrap();
    assert!(
        round_trip(&schema, "ToClient", &bytes("00000007 00 0004 0007 0008"))
            .contains(r#"{"ids":[7,8]}"#)
    );
}

#[test]
fn a_type_from_a_dll_is_not_an_address() {
    let source = CHAT.replace("string text", "Colour text");
    assert_one_error(&import(source), "`Chat` is left out");
}

#[test]
fn a_riptide_message_that_the_server_passes_on_reaches_the_clients() {
    // The mode of a reliable message is 7, which is also the size of this frame.
    let schema = import(
        "using RiptideNetworking; enum Id : ushort { Move = 1 }
        class Game {
            static Server server; static Client client;
            [MessageHandler(2)] static void Quit(ushort from, Message m) { }
            [MessageHandler((ushort)Id.Move)] static void Pass(ushort from, Message m) { server.SendToAll(m); }
            void Go(int x) { var m = Message.Create(MessageSendMode.reliable, Id.Move); m.AddInt(x); client.Send(m); }
        }",
    )
    .into_complete_schema()
    .unwrap();
    for name in ["ToServer", "ToClient"] {
        assert!(
            round_trip(&schema, name, &bytes("00 0100 09000000")).ends_with(r#""Move":{"x":9}}"#)
        );
    }
}

#[test]
fn an_internal_field_needs_mirrors_source() {
    let imported = import(
        "using Mirror; public struct Join : NetworkMessage { public int id; internal int key; }",
    );
    assert_one_error(&imported, "only some versions of Mirror write `key`");
}

#[test]
fn a_datagram_of_mirrors_discovery_is_a_struct() {
    let schema = import(
        "using Mirror; using Mirror.Discovery;
        public struct Ask : NetworkMessage { } public struct Answer : NetworkMessage { public byte players; }
        class Finder : NetworkDiscoveryBase<Ask, Answer> { }",
    )
    .into_complete_schema()
    .unwrap();
    assert_eq!(
        round_trip(&schema, "Answer", &bytes("0700000000000000 02")),
        r#"{"secretHandshake":7,"players":2}"#
    );
}

#[test]
fn a_send_mode_that_is_not_known_is_each_of_darkrifts() {
    let schema = import(
        "using DarkRift; using DarkRift.Server;
        class Game {
            SendMode mode = SendMode.Unreliable; void Lag() { mode = SendMode.Reliable; }
            void Kick(IClient to, ushort id) { var w = DarkRiftWriter.Create(); w.Write(id); to.SendMessage(Message.Create(4, w), mode); }
        }",
    )
    .into_complete_schema()
    .unwrap();
    assert!(
        round_trip(&schema, "ToClient", &bytes("00000005 00 0004 0007")).contains(r#"{"id":7}"#)
    );
    assert!(round_trip(&schema, "UdpToClient", &bytes("00 0004 0007")).contains(r#"{"id":7}"#));
}

#[test]
fn the_unused_room_of_a_writer_may_be_sent_too() {
    let schema = import(CHAT.replace("Send(w,", "Send(w.Data,")).into_complete_schema().unwrap();
    assert_eq!(
        round_trip(&schema, "ToServer", &bytes("01 0300 6869 0000")),
        r#"{"Chat":{"text":"hi","unused":[0,0]}}"#
    );
}

#[test]
fn a_game_may_keep_the_namespace_of_a_demo() {
    let source = format!("namespace Riptide.Demos.Client {{ {CHAT} }}");
    let schema = import(source).into_complete_schema().unwrap();
    assert_eq!(
        round_trip(&schema, "ToServer", &bytes("01 0300 6869")),
        r#"{"Chat":{"text":"hi"}}"#
    );
}

#[test]
fn a_class_that_is_only_a_part_gets_no_id_from_a_generic_method() {
    let schema = import(
        "using LiteNetLib; using LiteNetLib.Utils; using System.Collections.Generic;
        abstract class Packet { public abstract void Write(NetDataWriter w); }
        class Card : Packet { public byte cost; public override void Write(NetDataWriter w) { w.Put(cost); } }
        class Joker : Card { }
        class Hand : Packet { public Card first; public override void Write(NetDataWriter w) { first.Write(w); } }
        class Pass : Packet { public override void Write(NetDataWriter w) { } }
        class Client {
            void Send<T>(NetPeer peer, T packet) where T : Packet {
                var w = new NetDataWriter(); w.Put((byte)typeof(T).Name[0]); packet.Write(w); peer.Send(w, DeliveryMethod.Unreliable);
            }
            void Play(NetPeer peer, Hand hand) { Send(peer, hand); Send(peer, new Pass()); }
        }",
    )
    .into_complete_schema()
    .unwrap();
    assert_eq!(round_trip(&schema, "Message", b"H\x07"), r#"{"Hand":{"first":{"cost":7}}}"#);
    assert!(Target::new(&schema, Some("Message")).unwrap().decode(b"J\x07").is_err());
}

#[test]
fn unitys_old_transport_sends_and_receives_datagrams() {
    let schema = import(
        "using System; using UnityEngine.Networking; enum Id : byte { Move = 1, Jump = 2 }
        class Game {
            short x; byte height;
            void Move(short x) { var b = new byte[64]; b[0] = (byte)Id.Move; BitConverter.GetBytes(x).CopyTo(b, 1); NetworkTransport.Send(0, 0, 0, b, 3, out _); }
            void Update() {
                var b = new byte[1024];
                NetworkTransport.Receive(out int host, out int from, out int channel, b, b.Length, out int size, out byte error);
                switch ((Id)b[0]) { case Id.Move: x = BitConverter.ToInt16(b, 1); break; case Id.Jump: height = b[1]; break; }
            }
        }",
    )
    .into_complete_schema()
    .unwrap();
    assert_eq!(round_trip(&schema, "Message", &bytes("01 0700")), r#"{"Move":{"x":7}}"#);
    assert_eq!(round_trip(&schema, "Message", &bytes("02 07")), r#"{"Jump":{"height":7}}"#);
}

#[test]
fn the_reader_of_a_part_is_compared_with_its_writer() {
    let imported = import(
        "using LiteNetLib; using LiteNetLib.Utils;
        struct Spot : INetSerializable {
            public float x;
            public void Serialize(NetDataWriter w) { w.Put(x); }
            public void Deserialize(NetDataReader r) { x = r.GetInt(); }
        }
        class Move { public Spot To { get; set; } }
        class Game { NetPacketProcessor processor; void Start() { processor.SubscribeReusable<Move>(move => { }); } }",
    );
    assert_one_error(
        &imported,
        "the writer of `Spot` has `x`, a float here, but its reader has `x`, a i32le",
    );
}

#[test]
fn an_extension_of_mirrors_reader_is_for_a_field() {
    let imported = import(
        "using Mirror; public struct Score : NetworkMessage { public byte points; }
        enum Kind : byte { Sword, Shield } class Loot { public Kind kind; public ushort id; }
        static class Loots {
            public static Loot ReadLoot(this NetworkReader r) {
                var loot = new Loot();
                switch ((Kind)r.ReadByte()) { case Kind.Sword: loot.id = r.ReadByte(); break; case Kind.Shield: loot.id = r.ReadByte(); break; }
                return loot;
            }
        }",
    );
    assert!(imported.to_string().starts_with("imported 1 message, left out 0"), "{imported}");
}

#[test]
fn an_heir_of_the_processor_sends_with_its_own_methods() {
    let imported = import(
        "using LiteNetLib; using LiteNetLib.Utils; class Hit { public short Damage { get; set; } }
        class Game : NetPacketProcessor { void Strike(NetPeer peer) { peer.Send(Write(new Hit()), DeliveryMethod.Unreliable); } }",
    );
    assert_eq!(
        round_trip(imported.schema(), "Message", &bytes("0a8dbfcd19487c49 0700")),
        r#"{"Hit":{"Damage":7}}"#
    );
}
