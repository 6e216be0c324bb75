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

/// A method that sends a `short` after `id`.
fn sends(name: &str, id: &str) -> String {
    format!("public void {name}(Socket socket, short n) {{
        var all = new MemoryStream(); var w = new BinaryWriter(all); w.Write((byte){id}); w.Write(n); socket.Send(all.ToArray());
    }}")
}

fn project(files: &[(&str, String)]) -> Schema {
    let files = files.iter().map(|(name, source)| (*name, format!("{USINGS} {source}")));
    Importer::new().parse(files).unwrap().into_complete_schema().unwrap()
}

const CONNECTS: &str = "Socket socket; void Open() { socket.Connect(\"localhost\", 1); }";
const LISTENS: &str = "Socket socket; void Open() { socket.Listen(1); }";

#[test]
fn a_folder_that_is_named_for_no_side_tells_no_direction() {
    let schema = project(&[
        (
            "Net/Host.cs",
            format!(
                "enum Id {{ Tick = 1, Move, Stop }} class Host {{ {LISTENS} {} }}",
                sends("Tick", "Id.Tick")
            ),
        ),
        ("Game/Guest.cs", format!("class Guest {{ {CONNECTS} {} }}", sends("Move", "Id.Move"))),
        ("Game/Rules.cs", format!("class Rules {{ {} }}", sends("Stop", "Id.Stop"))),
    ]);
    for name in ["ToServer", "ToClient"] {
        assert_eq!(round_trip(&schema, name, &bytes("03 0700")), r#"{"Stop":{"n":7}}"#);
    }
    assert!(Target::new(&schema, Some("ToClient")).unwrap().decode(&bytes("02 0700")).is_err());
}

#[test]
fn the_name_of_an_enum_may_tell_its_direction() {
    let schema = project(&[(
        "Net.cs",
        format!(
            "enum ClientSentId {{ Move = 1 }} enum ToClientId {{ Tick = 1 }} class Net {{ {} {} }}",
            sends("Move", "ClientSentId.Move"),
            sends("Tick", "ToClientId.Tick")
        ),
    )]);
    assert_eq!(round_trip(&schema, "ToServer", &bytes("01 0700")), r#"{"Move":{"n":7}}"#);
    assert_eq!(round_trip(&schema, "ToClient", &bytes("01 0700")), r#"{"Tick":{"n":7}}"#);
}

#[test]
fn an_id_goes_the_way_of_its_enum_if_the_other_enum_has_taken_it() {
    let all =
        |ids: &[&str]| ids.iter().map(|id| sends(&id.replace('.', ""), id)).collect::<String>();
    let schema = project(&[
        (
            "Ids.cs",
            "enum Up { Join = 1, Move, Jump } enum Down { Welcome = 1, Tick, Stop, Score }".into(),
        ),
        (
            "Server/Host.cs",
            format!(
                "class Host {{ {LISTENS} {} }}",
                all(&["Down.Tick", "Down.Stop", "Down.Score"])
            ),
        ),
        (
            "Client/Guest.cs",
            format!(
                "class Guest {{ {CONNECTS} {} }}",
                all(&["Up.Join", "Up.Move", "Up.Jump", "Down.Welcome"])
            ),
        ),
    ]);
    assert_eq!(round_trip(&schema, "ToServer", &bytes("01 0700")), r#"{"Join":{"n":7}}"#);
    assert_eq!(round_trip(&schema, "ToClient", &bytes("01 0700")), r#"{"Welcome":{"n":7}}"#);
}

#[test]
fn two_copies_of_an_enum_may_name_one_id_in_two_ways() {
    let schema = project(&[
        ("Client/Guest.cs", format!("namespace A {{ enum Up {{ SendAim = 1 }} class Guest {{ {CONNECTS} {} }} }}", sends("Aim", "Up.SendAim"))),
        ("Server/Host.cs", format!("namespace B {{ enum Up {{ Aim = 1, Quit }} class Host {{ {LISTENS} short n; byte why;
            void Take(BinaryReader r) {{ switch ((Up)r.ReadByte()) {{ case Up.Aim: n = r.ReadInt16(); break; case Up.Quit: why = r.ReadByte(); break; }} }} }} }}")),
    ]);
    assert_eq!(round_trip(&schema, "ToServer", &bytes("01 0700")), r#"{"SendAim":{"n":7}}"#);
    assert_eq!(round_trip(&schema, "ToServer", &bytes("02 07")), r#"{"Quit":{"why":7}}"#);
}

#[test]
fn a_project_with_no_sign_of_its_side_is_known_by_its_name() {
    let root = tempfile::tempdir().unwrap();
    for (name, source) in [
        ("Game", format!("class Guest {{ {CONNECTS} {} }}", sends("Move", "1"))),
        ("ChessServer", format!("class Host {{ {} {} }}", sends("Tick", "1"), sends("Stop", "2"))),
    ] {
        let folder = root.path().join(name);
        std::fs::create_dir(&folder).unwrap();
        std::fs::write(folder.join("Main.csproj"), "").unwrap();
        std::fs::write(folder.join("Net.cs"), format!("{USINGS} {source}")).unwrap();
    }
    let schema = Importer::new().import([root.path()]).unwrap().into_complete_schema().unwrap();
    assert_eq!(round_trip(&schema, "ToServer", &bytes("01 0700")), r#"{"Move":{"n":7}}"#);
    assert_eq!(round_trip(&schema, "ToClient", &bytes("01 0700")), r#"{"Tick":{"n":7}}"#);
}

#[test]
fn an_abstract_connection_is_on_the_side_that_creates_its_heir() {
    let schema = project(&[
        (
            "Shared/Link.cs",
            format!("abstract class Link {{ public {CONNECTS} }} class TcpLink : Link {{ }}"),
        ),
        ("Shared/Host.cs", format!("class Host {{ {LISTENS} {} }}", sends("Tick", "1"))),
        (
            "Game/Player.cs",
            format!(
                "class Player {{ Link link = new TcpLink(); {} {} }}",
                sends("Move", "1"),
                sends("Stop", "2")
            ),
        ),
    ]);
    assert_eq!(round_trip(&schema, "ToServer", &bytes("01 0700")), r#"{"Move":{"n":7}}"#);
}

#[test]
fn a_client_and_a_server_that_inherit_their_socket() {
    let peer = "class Peer { protected Socket socket;
        protected void Send(byte id, short n) {
            var all = new MemoryStream(); var w = new BinaryWriter(all); w.Write(id); w.Write(n); socket.Send(all.ToArray());
        } }";
    let heir = |name: &str, start: &str, sends: &str| {
        format!("class {name} : Peer {{ void Open() {{ socket.{start}; }} {sends} }}")
    };
    let moves = "void Move(short n) { Send(1, n); } void Stop(short n) { Send(2, n); }";
    let schema = project(&[
        ("Shared/Peer.cs", peer.into()),
        ("Client/Player.cs", heir("Player", "Connect(\"localhost\", 1)", moves)),
        ("Server/Host.cs", heir("Host", "Listen(1)", "void Tick(short n) { Send(1, n); }")),
    ]);
    assert!(round_trip(&schema, "ToServer", &bytes("02 0700")).ends_with(r#"{"n":7}}"#));
    assert!(Target::new(&schema, Some("ToClient")).unwrap().decode(&bytes("02 0700")).is_err());
}

#[test]
fn a_project_that_neither_connects_nor_listens_is_on_the_side_in_its_name() {
    let root = tempfile::tempdir().unwrap();
    let folder = root.path().join("ChessServer");
    let source = format!("{USINGS} class Host {{ {} {} }}", sends("Tick", "1"), sends("Stop", "2"));
    std::fs::create_dir(&folder).unwrap();
    std::fs::write(folder.join("Main.csproj"), "").unwrap();
    std::fs::write(folder.join("Net.cs"), source).unwrap();
    let schema = Importer::new().import([root.path()]).unwrap().into_complete_schema().unwrap();
    assert_eq!(round_trip(&schema, "ToClient", &bytes("01 0700")), r#"{"Tick":{"n":7}}"#);
}
