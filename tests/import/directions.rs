//! A program that is both the client and the server.

use crate::senders::USINGS;
use crate::*;

/// The server sends `Move` and `Tick`. `game` is in a file of neither side.
fn both_sides(game: &str) -> Schema {
    let send = "Socket socket; public void Send(Message message) {
        var bytes = new MemoryStream(); message.Write(new BinaryWriter(bytes)); socket.Send(bytes.ToArray());
    }";
    let class = |name: &str, id: u8| {
        format!(
            "class {name} : Message {{
            public short x;
            public override void Write(BinaryWriter w) {{ w.Write((byte){id}); w.Write(x); }}
            public void Read(BinaryReader r) {{ x = r.ReadInt16(); }}
        }}"
        )
    };
    let base = "abstract class Message { public abstract void Write(BinaryWriter w); }";
    let files = [
        ("Net/Messages.cs", [base, &class("Move", 1), &class("Tick", 2)].concat()),
        (
            "Client/GameClient.cs",
            format!(
                "class GameClient {{ {send} void Open() {{ socket.Connect(\"localhost\", 1); }} }}"
            ),
        ),
        (
            "Server/GameServer.cs",
            format!(
                "class GameServer {{ {send} void Open() {{ socket.Listen(1); }}
            void Update(short x) {{ Send(new Move {{ x = x }}); Send(new Tick {{ x = x }}); }} }}"
            ),
        ),
        (
            "Board.cs",
            format!("class Board {{ GameClient client; void Click(short x) {{ {game} }} }}"),
        ),
    ];
    let files = files.map(|(name, source)| (name, format!("{USINGS} {source}")));
    Importer::new().parse(files).unwrap().into_complete_schema().unwrap()
}

#[test]
fn a_message_that_the_server_sends_may_be_sent_by_the_client_too() {
    for game in ["client.Send(new Move { x = x });", "Events.Raise(new Move { x = x });"] {
        let schema = both_sides(game);
        for name in ["ToServer", "ToClient"] {
            assert_eq!(round_trip(&schema, name, &bytes("01 0700")), r#"{"Move":{"x":7}}"#);
        }
        assert_eq!(round_trip(&schema, "ToClient", &bytes("02 0700")), r#"{"Tick":{"x":7}}"#);
        assert!(Target::new(&schema, Some("ToServer")).unwrap().decode(&bytes("02 0700")).is_err());
    }
}

#[test]
fn one_method_may_send_as_the_client_or_as_the_server() {
    let game = "var tick = new Tick { x = x }; if (Role.IsHost) Role.server.Send(tick); else client.Send(tick); }
        static class Role { public static bool IsHost; public static GameServer server;";
    let schema = both_sides(game);
    for name in ["ToServer", "ToClient"] {
        assert_eq!(round_trip(&schema, name, &bytes("02 0700")), r#"{"Tick":{"x":7}}"#);
    }
}
