//! Unity Transport, whose source is not in a project. The bytes follow from that of its `DataStreamWriter`.

use crate::*;

/// `send` writes `Join` and sends it. `read` takes the body of `Moved`, and `context` is what a read is given.
fn game(usings: &str, send: &str, read: &str, context: &str) -> Imported {
    import(format!(
        "using Unity.Networking.Transport; {usings}
        enum Op : byte {{ Join = 1, Moved = 2, Left = 3 }}
        class Client {{
            NetworkDriver driver; NetworkConnection connection;
            void Open(NetworkEndPoint server) {{ connection = driver.Connect(server); }}
            void Join(string name, short skin) {{ {send} }}
            static void Skin(DataStreamWriter w, short skin) {{ w.WriteShort(skin); }}
            void Update() {{
                DataStreamReader r; var context = default(DataStreamReader.Context);
                while (connection.PopEvent(driver, out r) == NetworkEvent.Type.Data) {{
                    switch ((Op)r.ReadByte({context})) {{ case Op.Moved: {read} break; case Op.Left: int who = r.ReadInt({context}); break; }}
                }}
            }}
        }}"
    ))
}

#[test]
fn each_version_has_the_same_bytes() {
    let write = "w.WriteByte((byte)Op.Join); w.WriteFixedString32(name); w.WriteShort(skin); driver.EndSend(w);";
    let old = "var w = new DataStreamWriter(64, Allocator.Temp); w.Write((byte)Op.Join); w.WriteString(name); w.Write(skin); connection.Send(driver, w);";
    for (usings, send, context) in [
        (
            "using Unity.Collections;",
            format!(
                "driver.BeginSend(connection, out Unity.Collections.DataStreamWriter w); {write}"
            ),
            "",
        ),
        ("", format!("var w = driver.BeginSend(connection); {write}"), ""),
        ("", old.into(), "ref context"),
    ] {
        let imported = game(usings, &send, &format!("float x = r.ReadFloat({context});"), context);
        assert!(imported.to_string().contains("assumed: Unity Transport"), "{imported}");
        let schema = imported.into_complete_schema().unwrap();
        assert_eq!(
            round_trip(&schema, "ToServer", &bytes("01 0200 6869 0700")),
            r#"{"Join":{"name":"hi","skin":7}}"#
        );
        assert_eq!(
            round_trip(&schema, "ToClient", &bytes("02 0000c03f")),
            r#"{"Moved":{"x":1.5}}"#
        );
    }
}

#[test]
fn bits_and_a_write_to_a_copy_of_the_writer_are_refused() {
    for (write, reason) in [
        ("w.WritePackedInt(skin, default);", "`WritePackedInt` gets the buffer"),
        ("Skin(w, skin);", "a copy of this `DataStreamWriter` was written to"),
    ] {
        let send = format!(
            "driver.BeginSend(connection, out var w); w.WriteByte((byte)Op.Join); {write} driver.EndSend(w);"
        );
        assert_one_error(&game("", &send, "float x = r.ReadFloat();", ""), reason);
    }
}
