//! A game that has the source of an old Mirror.

use crate::*;

const BY_NAME: &str = "typeof(T).FullName.Length";
const HIT: &str =
    "using Mirror; class Hit : MessageBase { public short power; } class Leave : MessageBase { }";

/// The byte `id` is before each message. `weaver` has the members of the code generator.
fn mirror(id: &str, weaver: &str) -> String {
    format!("using System; using System.IO; namespace Mirror {{
        public interface IMessageBase {{ void Serialize(NetworkWriter writer); }}
        public abstract class MessageBase : IMessageBase {{ public virtual void Serialize(NetworkWriter writer) {{ }} }}
        public class NetworkWriter {{ public BinaryWriter inner = new BinaryWriter(new MemoryStream()); }}
        public static class Writers {{
            public static void WriteInt16(this NetworkWriter writer, short value) {{ writer.inner.Write(value); }}
            public static void WriteBool(this NetworkWriter writer, bool value) {{ writer.inner.Write(value); }}
            {weaver}
        }}
        public static class MessagePacker {{
            public static void Pack<T>(T message, NetworkWriter writer) where T : IMessageBase
                {{ writer.inner.Write((byte){id}); message.Serialize(writer); }}
        }}
    }}")
}

fn game(mirror: &str, game: &str) -> Schema {
    Importer::new()
        .parse([("Mirror.cs", mirror), ("Game.cs", game)])
        .unwrap()
        .into_complete_schema()
        .unwrap()
}

#[test]
fn it_fills_in_an_empty_serialize() {
    assert_eq!(
        round_trip(&game(&mirror(BY_NAME, ""), HIT), "Message", &bytes("03 0700")),
        r#"{"Hit":{"power":7}}"#
    );
}

#[test]
fn an_object_has_a_flag_only_if_the_weaver_checks_for_null() {
    let source = "using Mirror; class Blow { public short power; } class Hit : MessageBase { public Blow blow; } class Leave : MessageBase { }";
    for (weaver, frame) in [("", "03 0700"), ("static void WriteNullCheck() { }", "03 01 0700")] {
        assert_eq!(
            round_trip(&game(&mirror(BY_NAME, weaver), source), "Message", &bytes(frame)),
            r#"{"Hit":{"blow":{"power":7}}}"#
        );
    }
}

#[test]
fn a_message_whose_id_only_the_program_knows_is_a_struct() {
    assert_eq!(
        round_trip(&game(&mirror("Ids.Next()", ""), HIT), "Hit", &bytes("0700")),
        r#"{"power":7}"#
    );
}

#[test]
fn a_client_and_a_server_may_each_have_a_copy() {
    let (mirror, quit) =
        (mirror(BY_NAME, ""), "using Mirror; class Quit : MessageBase { public short why; }");
    let files = [
        ("A/Mirror.cs", &mirror[..]),
        ("A/Game.cs", HIT),
        ("B/Mirror.cs", &mirror),
        ("B/Game.cs", quit),
    ];
    let schema = Importer::new().parse(files).unwrap().into_complete_schema().unwrap();
    assert_eq!(round_trip(&schema, "Message", &bytes("03 0700")), r#"{"Hit":{"power":7}}"#);
    assert_eq!(round_trip(&schema, "Message", &bytes("04 0900")), r#"{"Quit":{"why":9}}"#);
}
