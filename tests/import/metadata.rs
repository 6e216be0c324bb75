//! Ids that a program finds by looking at its own classes.

use crate::senders::USINGS;
use crate::*;

/// The client sends `Move` and `Say`, with the `id` of `packet`. `members` may fill the tables `ids` and `types`.
fn with_id(id: &str, members: &str) -> Imported {
    import(format!(
        "{USINGS} using System.Linq; using System.Reflection;
        enum Id : byte {{ Move = 1, Say = 2 }}
        class IdAttribute : Attribute {{ public Id Value; public IdAttribute() {{ }} public IdAttribute(Id id) {{ Value = id; }} }}
        abstract class Packet {{ public abstract void Write(BinaryWriter w); }}
        [Id(Id.Move)] class Move : Packet {{ public short x; public override void Write(BinaryWriter w) {{ w.Write(x); }} }}
        [Id(Value = Id.Say)] class Say : Packet {{ public string text; public override void Write(BinaryWriter w) {{ w.Write(text); }} }}
        class Client {{
            Socket socket;
            void Open() {{ socket.Connect(\"localhost\", 1); Send(new Move()); Send(new Say()); }}
            void Send(Packet packet) {{
                var bytes = new MemoryStream(); var w = new BinaryWriter(bytes);
                w.Write((byte){id}); packet.Write(w); socket.Send(bytes.ToArray());
            }}
            {members}
        }}"
    ))
}

#[test]
fn an_id_may_come_from_an_attribute_a_name_or_a_table_of_types() {
    let types = "static Dictionary<Id, Type> types = new() { { Id.Move, typeof(Move) }, { Id.Say, typeof(Say) } };";
    let reversed = format!(
        "{types} static Dictionary<Type, Id> ids = types.ToDictionary(each => each.Value, each => each.Key);"
    );
    for (id, members) in [
        ("packet.GetType().GetCustomAttribute<IdAttribute>().Value", ""),
        ("((IdAttribute)Attribute.GetCustomAttribute(packet.GetType(), typeof(IdAttribute))).Value", ""),
        ("packet.GetType().GetCustomAttributes<IdAttribute>().First().Value", ""),
        ("(Id)Enum.Parse(typeof(Id), packet.GetType().Name)", ""),
        ("types.First(each => each.Value == packet.GetType()).Key", types),
        ("ids[packet.GetType()]", &reversed),
        (
            "ids[packet.GetType()]",
            "static Dictionary<Type, Id> ids = new();
            static void Fill() { foreach (var type in Assembly.GetExecutingAssembly().GetTypes()) {
                var id = type.GetCustomAttribute<IdAttribute>(); if (id != null) ids[type] = id.Value;
            } }",
        ),
        (
            "ids[packet.GetType()]",
            "static Dictionary<Type, Id> ids = AppDomain.CurrentDomain.GetAssemblies().SelectMany(each => each.GetTypes())
                .Where(type => typeof(Packet).IsAssignableFrom(type) && !type.IsAbstract)
                .ToDictionary(type => type, type => type.GetCustomAttribute<IdAttribute>().Value);",
        ),
    ] {
        let schema = with_id(id, members).into_complete_schema().unwrap();
        assert_eq!(round_trip(&schema, "ToServer", &bytes("01 0700")), r#"{"Move":{"x":7}}"#, "{id}");
        assert_eq!(round_trip(&schema, "ToServer", &bytes("02 02 6869")), r#"{"Say":{"text":"hi"}}"#, "{id}");
    }
}

#[test]
fn an_id_that_depends_on_the_order_of_the_classes_is_not_guessed() {
    let members = "static Dictionary<Type, byte> ids = new();
        static void Fill() { byte next = 0; foreach (var type in typeof(Packet).Assembly.GetTypes()) ids[type] = next++; }";
    let imported = with_id("ids[packet.GetType()]", members);
    assert!(Target::new(imported.schema(), Some("ToServer")).is_err());
    assert_eq!(round_trip(imported.schema(), "Move", &bytes("0700")), r#"{"x":7}"#);
}

#[test]
fn the_constructor_of_a_base_class_may_look_up_the_id() {
    let schema = import(
        "using System; using System.IO; using System.Collections.Generic; using System.Reflection; using System.Net.Sockets;
        class IdAttribute : Attribute { public int Id { get; } public IdAttribute(int id) { Id = id; } }
        static class Ids {
            public static Dictionary<Type, int> all = new();
            static void Fill() {
                foreach (var type in Assembly.GetExecutingAssembly().GetTypes()) {
                    var id = type.GetCustomAttribute<IdAttribute>()?.Id;
                    if (id != null) all[type] = id.Value;
                }
            }
        }
        abstract class Packet { protected int id; public Packet() { id = Ids.all[GetType()]; } public abstract void Write(BinaryWriter w); }
        [Id(1)] class Aim : Packet { public short x; public Aim() { } public override void Write(BinaryWriter w) { w.Write((byte)id); w.Write(x); } }
        [Id(2)] class Hit : Packet { public int n; public override void Write(BinaryWriter w) { w.Write((byte)id); w.Write(n); } }
        class Client { Socket socket; void Send(Packet packet) { var all = new MemoryStream(); packet.Write(new BinaryWriter(all)); socket.Send(all.ToArray()); } }",
    );
    let schema = schema.into_complete_schema().unwrap();
    assert_eq!(round_trip(&schema, "Message", &bytes("01 0700")), r#"{"Aim":{"x":7}}"#);
    assert_eq!(round_trip(&schema, "Message", &bytes("02 07000000")), r#"{"Hit":{"n":7}}"#);
}

#[test]
fn the_id_may_be_found_among_all_attributes() {
    let schema = import(
        "using System; using System.IO; using System.Collections.Generic; using System.Reflection;
        class IdAttribute : Attribute { public int Id; public IdAttribute(int id) { Id = id; } }
        abstract class Packet { public abstract void Read(BinaryReader r); }
        [Id(1)] class Aim : Packet { public short x; public override void Read(BinaryReader r) { x = r.ReadInt16(); } }
        [Id(2)] class Hit : Packet { public int n; public override void Read(BinaryReader r) { n = r.ReadInt32(); } }
        class Client {
            Dictionary<int, Packet> all = new();
            void Fill() {
                foreach (var type in Assembly.GetExecutingAssembly().GetTypes())
                    foreach (object each in type.GetCustomAttributes())
                        if (each.GetType() == typeof(IdAttribute)) all[((IdAttribute)each).Id] = (Packet)Activator.CreateInstance(type);
            }
            void Take(BinaryReader r) { all[r.ReadByte()].Read(r); }
        }",
    );
    assert_eq!(round_trip(schema.schema(), "Message", &bytes("02 07000000")), r#"{"Hit":{"n":7}}"#);
}
