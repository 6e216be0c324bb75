//! The id comes from code that is far from the bytes.

use crate::senders::{USINGS, sender};
use crate::*;

/// `game` may call `Net.Send(id, n)`, which sends those two bytes.
fn calling(members: &str, game: &str) -> Imported {
    import(format!(
        "{USINGS} enum Id : byte {{ Ping = 1, Probe = 2, Other = 3 }}
        class Net {{
            static Socket socket;
            void Open(byte n) {{ socket.Connect(\"localhost\", 1); Send(Id.Ping, n); }}
            public static void Send(Id id, byte n) {{ socket.Send(new[] {{ (byte)id, n }}); }}
            {members}
        }}
        class Game {{ byte n; {game} }}"
    ))
}

#[test]
fn a_message_is_found_wherever_its_id_is_given() {
    for (members, game) in [
        ("", "void Start(Button b) { b.onClick.AddListener(() => Net.Send(Id.Probe, n)); }"),
        ("", "event Action Died; void Start() { Died += () => Net.Send(Id.Probe, n); }"),
        ("", "void Start(Button b) { b.Add(() => Dialog.Show(ok => { if (ok) Net.Send(Id.Probe, n); })); }"),
        ("", "void Start(Button b) { void Go() { Net.Send(Id.Probe, n); } b.Add(Go); }"),
        ("public static void Post(Id id, byte n) => Task.Run(() => Send(id, n));", "void Go() => Net.Post(Id.Probe, n);"),
        ("public static Action<Id, byte> Out; void Init() { Out += Send; }", "void Go() => Net.Out(Id.Probe, n);"),
        (
            "public interface ILink { void Out(Id id, byte n); }
            class Real : ILink { public void Out(Id id, byte n) => Send(id, n); }
            class Alone : ILink { public void Out(Id id, byte n) { } }",
            "Net.ILink link; void Go() => link.Out(Id.Probe, n);",
        ),
        ("", "void A(Id i) => Net.Send(i, n); void B(Id i) => A(i); void C(Id i) => B(i); void D(Id i) => C(i); void E(Id i) => D(i); void Go() => E(Id.Probe);"),
        ("", "void Go(int k) => Net.Send(k switch { 0 => Id.Other, _ => Id.Probe }, n);"),
        ("", "abstract class Command { public byte n; protected abstract Id Id { get; } public void Go() => Net.Send(Id, n); }
            class Probe : Command { protected override Id Id => Id.Probe; }"),
    ] {
        let imported = calling(members, game);
        assert_eq!(errors(&imported), [""; 0], "{game}");
        assert_eq!(round_trip(imported.schema(), "ToServer", &bytes("02 07")), r#"{"Probe":{"n":7}}"#, "{game}");
    }
}

#[test]
fn an_id_that_is_given_to_code_out_of_sight_is_an_error() {
    let imported = calling("", "void Go() => Globals.Net.Send(Id.Probe, n);");
    assert_one_error(&imported, "`Probe` is left out: `Send` gets this id");
}

#[test]
fn a_constant_after_an_id_that_is_not_known_is_not_the_id() {
    let imported = calling(
        "void Again() => Send(Id.Other, 9);",
        "void A(int k) => Net.Send((Id)k, 9); void B(int k) => Net.Send(Id.Probe + (byte)k, 9);",
    );
    assert_one_error(&imported, "its id is not a constant");
    assert_eq!(round_trip(imported.schema(), "ToServer", &bytes("01 07")), r#"{"Ping":{"n":7}}"#);
}

#[test]
fn a_test_may_choose_between_two_buffers() {
    let methods = "void Go(bool isNew, byte n) { BinaryWriter w; if (isNew) w = Start(Id.Probe); else w = Start((Id)3); w.Write(n); End(w); }";
    let schema = sender(methods, "socket.Send(bytes);", "").into_complete_schema().unwrap();
    assert_eq!(round_trip(&schema, "ToServer", &bytes("02 07")), r#"{"Probe":{"n":7}}"#);
    assert_eq!(round_trip(&schema, "ToServer", &bytes("03 07")), r#"{"Go":{"n":7}}"#);
}
