//! Code between a finished message and the socket, which may add to it.

use crate::senders::{PROBE, USINGS, sender};
use crate::*;

/// The messages go into a queue. `drain` is the body of a loop that has one of them in `b`, and a writer `w` on the socket.
fn queued(drain: &str) -> Imported {
    let members = format!(
        "Queue<byte[]> queue = new Queue<byte[]>(); NetworkStream stream; ushort sequence; byte player; string token;
        void Loop() {{ var w = new BinaryWriter(stream); while (true) {{ var b = queue.Dequeue(); {drain} }} }}"
    );
    sender(PROBE, "queue.Enqueue(bytes);", &members)
}

#[track_caller]
fn assert_probe(imported: Imported, name: &str, frame: &str) {
    let schema = imported.into_complete_schema().unwrap();
    let json = round_trip(&schema, name, &bytes(frame));
    assert!(json.contains(r#""Probe":{"a":7}"#), "{json}");
}

#[track_caller]
fn assert_refused(imported: &Imported, reason: &str) {
    assert!(imported.to_string().starts_with("imported 0 messages"), "{imported}");
    assert_one_error(imported, &format!("`Ping`, `Probe` are left out: {reason}"));
}

#[test]
fn numbers_that_are_added_after_a_queue_are_in_the_header() {
    for (drain, frame) in [
        ("socket.Send(b);", "02 07"),
        ("w.Write(b.Length); w.Write(b);", "02000000 02 07"),
        ("w.Write((byte)b.Length); w.Write(sequence++); w.Write(b);", "02 0900 02 07"),
        ("w.Write(player); w.Write(b);", "05 02 07"),
        ("w.Write((byte)0xAA); w.Write(b);", "aa 02 07"),
        ("socket.Send(BitConverter.GetBytes((short)b.Length)); socket.Send(b);", "0200 02 07"),
    ] {
        assert_probe(queued(drain), "ToServer", frame);
    }
}

#[test]
fn other_changes_after_a_queue_leave_all_messages_out() {
    let changes = "this changes the bytes on their way from the queue";
    for (drain, reason) in [
        ("w.Write(token); w.Write(b);", changes),
        ("w.Write(b); w.Write((byte)10);", changes),
        (
            "if (b.Length < 255) w.Write((byte)b.Length); else w.Write(b.Length); w.Write(b);",
            changes,
        ),
        ("for (int i = 0; i < b.Length; i++) b[i] ^= 7; socket.Send(b);", changes),
        ("socket.Send(Zip.Compress(b));", "`Compress` gets the buffer"),
    ] {
        assert_refused(&queued(drain), reason);
    }
}

#[test]
fn frames_that_are_sent_together_have_one_header_each() {
    let members = "List<byte[]> waiting;
        void Flush() {
            var all = new MemoryStream(); var w = new BinaryWriter(all);
            foreach (var b in waiting) { w.Write((ushort)b.Length); w.Write(b); }
            socket.Send(all.ToArray());
        }";
    assert_probe(sender(PROBE, "waiting.Add(bytes);", members), "ToServer", "0200 02 07");
}

#[test]
fn a_message_is_followed_through_two_queues() {
    let members = "class Job { public byte[] data; } Queue<Job> jobs; Queue<byte[]> ready; byte player;
        void Prepare() { ready.Enqueue(jobs.Dequeue().data); }
        void Flush() { var all = new List<byte> { player }; all.AddRange(ready.Dequeue()); socket.Send(all.ToArray()); }";
    let imported = sender(PROBE, "jobs.Enqueue(new Job { data = bytes });", members);
    assert_probe(imported, "ToServer", "05 02 07");
}

#[test]
fn a_class_with_the_names_of_a_queue_is_followed_too() {
    let members = "Outbox outbox; void Flush() { socket.Send(outbox.Dequeue()); }
        class Outbox {
            MemoryStream all = new MemoryStream();
            public void Enqueue(byte[] b) { all.Write(BitConverter.GetBytes((ushort)b.Length), 0, 2); all.Write(b, 0, b.Length); }
            public byte[] Dequeue() { var b = all.ToArray(); all.SetLength(0); return b; }
        }";
    assert_probe(sender(PROBE, "outbox.Enqueue(bytes);", members), "Message", "0200 02 07");
}

#[test]
fn each_kind_of_connection_has_its_own_header() {
    let members = "ILink link; interface ILink { void Put(byte[] b); }
        class Tcp : ILink { Socket s; public void Put(byte[] b) { s.Send(BitConverter.GetBytes(b.Length)); s.Send(b); } }
        class Udp : ILink { UdpClient s; public void Put(byte[] b) { s.Send(b, b.Length); } }";
    let imported = sender(PROBE, "link.Put(bytes);", members);
    assert_probe(imported.clone(), "ToServer", "02000000 02 07");
    assert_probe(imported, "UdpToServer", "02 07");
}

#[test]
fn bytes_that_are_added_behind_an_event_are_an_error() {
    let members = "event Action<byte[]> OnSend; byte channel;
        void Start() { OnSend += Put; }
        void Put(byte[] body) { var all = new List<byte> { channel, 0 }; all.AddRange(body); socket.Send(all.ToArray()); }";
    assert_refused(&sender(PROBE, "OnSend(bytes);", members), "this adds bytes to what it sends");
}

#[test]
fn a_message_that_goes_as_text_or_nowhere_is_an_error() {
    let hex = "static string Hex(byte[] b) { var s = new System.Text.StringBuilder(); foreach (var x in b) s.Append(x.ToString(\"x2\")); return s.ToString(); }";
    let unsent = "it is written here, but not seen to be sent";
    assert_refused(&sender(PROBE, "chat.Say(Hex(bytes));", hex), unsent);
    assert_refused(&sender(PROBE, "last = bytes;", "byte[] last;"), "it waits in a field");
    assert_probe(
        sender(PROBE, "Debug.Log(Hex(bytes)); socket.Send(bytes);", hex),
        "ToServer",
        "0207",
    );
}

/// Each class makes its id and its fields, and `send` gets those bytes as `data`.
fn classes(send: &str) -> Imported {
    let class = |name: &str| {
        format!(
            "class {name} : Packet {{ public byte a; public override byte[] Pack() => new byte[] {{ (byte)Id.{name}, a }}; }}"
        )
    };
    import(format!(
        "{USINGS} enum Id : byte {{ Ping = 1, Probe = 2 }} abstract class Packet {{ public abstract byte[] Pack(); }} {} {}
        class Client {{ NetworkStream stream; async void Send(Packet packet) {{ var data = packet.Pack(); {send} }} }}",
        class("Ping"),
        class("Probe")
    ))
}

#[test]
fn a_class_is_no_frame_if_the_way_to_the_socket_is_not_understood() {
    let send = "await stream.WriteAsync(BitConverter.GetBytes(data.Length), 0, 4); await stream.WriteAsync(data, 0, data.Length);";
    assert_probe(
        classes(&format!("{send} await stream.FlushAsync();")),
        "Message",
        "02000000 02 07",
    );
    let imported = classes(&format!("Codec.Begin(stream); {send}"));
    assert!(imported.to_string().starts_with("imported 0 messages"), "{imported}");
    assert!(errors(&imported).iter().all(|error| error.contains("`Begin` gets the buffer")));
}

#[test]
fn a_checksum_is_a_field_with_a_warning() {
    for sum in [
        "int sum = 0; foreach (var b in bytes) sum += b;",
        "int sum = bytes.Aggregate(0, (all, b) => all + b);",
    ] {
        let send = format!(
            "{sum} var all = new List<byte>(bytes); all.AddRange(BitConverter.GetBytes(sum)); socket.Send(all.ToArray());"
        );
        let members = "void Receive(byte[] b) { switch ((Id)b[0]) { case Id.Ping: break; case (Id)3: byte n = b[1]; break; } }";
        let imported = sender(PROBE, &send, members);
        assert!(imported.warnings().any(|each| each.to_string().contains("this is a checksum")));
        assert_eq!(
            round_trip(imported.schema(), "ToServer", &bytes("02 07 09000000")),
            r#"{"Probe":{"a":7,"checksum":9}}"#
        );
        assert_one_error(&imported, "it is not known whether this one has them");
    }
}

#[test]
fn a_loop_that_makes_new_bytes_from_a_message_is_an_error() {
    let send = "var all = new List<byte>(); foreach (var b in bytes) all.Add((byte)(b + 1)); socket.Send(all.ToArray());";
    let imported = sender(PROBE, send, "");
    assert!(imported.to_string().starts_with("imported 0 messages"), "{imported}");
    assert!(
        errors(&imported).iter().any(|error| error.contains("as a cipher or an encoding does"))
    );
}

/// A client that sends a `u16` length and an id. `split` puts each frame that it receives in a queue.
fn with_inlet(split: &str) -> Imported {
    let send = "socket.Send(BitConverter.GetBytes((ushort)bytes.Length)); socket.Send(bytes);";
    let members = format!(
        "NetworkStream stream; Queue<byte[]> inbox;
        void Loop() {{ var r = new BinaryReader(stream); while (true) {{ {split} }} }}
        void Update() {{ while (inbox.Count > 0) Handle(inbox.Dequeue()); }}
        void Handle(byte[] b) {{ switch ((Id)b[0]) {{ case Id.Ping: short time = BitConverter.ToInt16(b, 1); break; case Id.Probe: byte a = b[1]; break; }} }}"
    );
    sender(PROBE, send, &members)
}

#[test]
fn numbers_that_are_taken_before_a_queue_are_in_the_header() {
    for (split, frame) in [
        ("int n = r.ReadInt32(); inbox.Enqueue(r.ReadBytes(n));", "02000000 02 07"),
        ("int n = r.ReadUInt16(); inbox.Enqueue(r.ReadBytes(n - 2));", "0400 02 07"),
        (
            "int n = r.ReadUInt16(); byte sequence = r.ReadByte(); inbox.Enqueue(r.ReadBytes(n - 1));",
            "0300 09 02 07",
        ),
        (
            "int n = r.ReadUInt16(); inbox.Enqueue(r.ReadBytes(n).Skip(2).ToArray());",
            "0400 0909 02 07",
        ),
    ] {
        assert_probe(with_inlet(split), "ToClient", frame);
        assert_probe(with_inlet(split), "ToServer", "0200 02 07");
    }
}

#[test]
fn a_number_after_each_frame_that_arrives_is_an_error() {
    let split = "int n = r.ReadUInt16(); var b = r.ReadBytes(n); uint sum = r.ReadUInt32(); inbox.Enqueue(b);";
    assert_refused(&with_inlet(split), "this comes after the body of each frame");
}

#[test]
fn a_channel_is_a_queue() {
    let members = "Channel<byte[]> waiting; byte player;
        async void Loop() { await foreach (var b in waiting.Reader.ReadAllAsync()) { socket.Send(new[] { player }); socket.Send(b); } }";
    assert_probe(sender(PROBE, "waiting.Writer.TryWrite(bytes);", members), "ToServer", "05 02 07");
}

/// Packets of this `class` go into a queue, and `drain` gets each of them as `p`.
fn queued_packets(class: &str, drain: &str) -> Schema {
    import(format!(
        "{USINGS} enum Id : byte {{ Leave = 1, Probe = 2 }}
        class Packet {{ public byte[] data = new byte[64]; public int at; public void Put(byte b) {{ data[at] = b; at += 1; }} {class} }}
        class Client {{
            Socket socket; Queue<Packet> queue = new Queue<Packet>();
            void Open() {{ socket.Connect(\"localhost\", 1); }}
            void Leave() {{ queue.Enqueue(new Packet(Id.Leave)); }}
            void Probe(byte a) {{ var p = new Packet(Id.Probe); p.Put(a); queue.Enqueue(p); }}
            void Flush() {{ var p = queue.Dequeue(); {drain} }}
        }}"
    ))
    .into_complete_schema()
    .unwrap()
}

#[test]
fn the_code_after_a_queue_may_write_or_fill_in_the_header() {
    let room = queued_packets(
        "public Packet(Id id) { at = 1; Put((byte)id); }",
        "p.data[0] = (byte)(p.at - 1); socket.Send(p.data, 0, p.at, SocketFlags.None);",
    );
    let beside = queued_packets(
        "public Id id; public Packet(Id id) { this.id = id; }",
        "var all = new List<byte> { (byte)(p.at + 1), (byte)p.id }; all.AddRange(new ArraySegment<byte>(p.data, 0, p.at)); socket.Send(all.ToArray());",
    );
    for schema in [room, beside] {
        assert_eq!(round_trip(&schema, "ToServer", &bytes("02 02 07")), r#"{"Probe":{"a":7}}"#);
        assert_eq!(round_trip(&schema, "ToServer", &bytes("01 01")), r#"{"Leave":{}}"#);
    }
}

#[test]
fn bytes_that_are_cut_off_before_a_queue_are_an_error() {
    let split = "System.Net.IPEndPoint from = null; byte[] all = new UdpClient().Receive(ref from); var rest = new byte[all.Length - 5]; Array.Copy(all, 5, rest, 0, rest.Length); inbox.Enqueue(rest);";
    assert_refused(&with_inlet(split), "the bytes that are skipped here");
}

#[test]
fn a_frame_may_leave_through_a_pointer_a_map_or_tls() {
    for (send, members, frame) in [
        (
            "var pin = GCHandle.Alloc(bytes, GCHandleType.Pinned); Steam.SendMessage(pin.AddrOfPinnedObject(), bytes.Length); pin.Free();",
            "",
            "02 07",
        ),
        (
            "IntPtr to = Marshal.AllocHGlobal(bytes.Length); Marshal.Copy(bytes, 0, to, bytes.Length);
            Steam.SendMessage(to, bytes.Length); Marshal.FreeHGlobal(to);",
            "",
            "02 07",
        ),
        ("tls.Write(BitConverter.GetBytes(bytes.Length)); tls.Write(bytes);", "System.Net.Security.SslStream tls;", "02000000 02 07"),
        ("other.Send(BitConverter.GetBytes(bytes.Length)); other.Send(bytes);", "ITransport other;", "02000000 02 07"),
        ("other.Send(bytes);", "Telepathy.Client other;", "00000002 02 07"),
        (
            "waiting.TryAdd(next++, bytes);",
            "int next; ConcurrentDictionary<int, byte[]> waiting;
            void Loop() { while (waiting.TryRemove(--next, out var b)) socket.Send(BitConverter.GetBytes(b.Length).Concat(b).ToArray()); }",
            "02000000 02 07",
        ),
    ] {
        assert_probe(sender(PROBE, send, members), "ToServer", frame);
    }
}

#[test]
fn a_size_beside_a_larger_array_ends_the_frame() {
    let members = "class Item { public byte[] bytes; public int size; } Queue<Item> queue = new Queue<Item>();";
    let send = "var all = new byte[100]; bytes.CopyTo(all, 0); queue.Enqueue(new Item { bytes = all, size = bytes.Length });";
    assert_probe(sender(PROBE, send, members), "ToServer", "02 07");
}

#[test]
fn steams_bindings_send_the_bytes_as_they_are() {
    let steam = "} namespace Steamworks { static class SteamNetworking {
        public static void SendP2PPacket(ulong to, byte[] data, uint size) { NativeMethods.Call(to, data, size); } }";
    let send = "Steamworks.SteamNetworking.SendP2PPacket(1, bytes, (uint)bytes.Length);";
    assert_probe(sender(PROBE, send, steam), "ToServer", "02 07");
}

#[test]
fn a_length_that_dotnetty_adds_is_an_error() {
    let members = "IChannel channel; void Init(IPipeline steps) { steps.AddLast(new LengthFieldPrepender(4)); }";
    assert_refused(
        &sender(PROBE, "channel.Send(bytes);", members),
        "`LengthFieldPrepender` adds a length",
    );
}

#[test]
fn a_list_of_connections_is_no_queue_of_frames() {
    let members = "class User { public byte id; public Socket socket; public MemoryStream received; } List<User> users;";
    let probe = "void Probe() { foreach (var user in users) { var w = Start(Id.Probe); byte a = user.id; w.Write(a); End(w); } }
        void Join(User user) { user.received.WriteByte(1); users.Add(user); }";
    let imported = sender(probe, "socket.Send(bytes);", members);
    assert!(round_trip(imported.schema(), "ToServer", &bytes("02 07")).contains("Probe"));
}

#[test]
fn to_mix_two_hashes_is_no_cipher() {
    let members = "void Prove(int size) { byte[] sum = Sha.Next(); for (int i = 0; i < size; i++) sum[i] ^= 7; }";
    assert_probe(sender(PROBE, "socket.Send(bytes);", members), "ToServer", "02 07");
}

#[test]
fn a_new_connection_in_a_list_is_no_frame() {
    let more = "class Lobby { List<Player> players = new(); public void Join() { var player = new Player(); players.Add(player); } }
        class Link {
            Inbox inbox = new Inbox();
            Queue<ArraySegment<byte>> waiting = new();
            List<ArraySegment<byte>> ready = new();
            public void Send(List<ArraySegment<byte>> all) { foreach (var each in all) waiting.Enqueue(each); Pump(); }
            void Pump() { while (waiting.Count > 0) ready.Add(waiting.Dequeue()); }
        }
        class Inbox { ArraySegment<byte> bytes; int end = 0; public void Add(int size) { end += size; } }
        class Room {
            List<Player> players = new();
            List<ArraySegment<byte>> ready = new();
            public void Flush() { foreach (var player in players) player.Send(ready); }
        }
        class Player : Link { int coins = 4000; }";
    let imported = import(client("short n;", "w.Write(n);") + more);
    assert_eq!(round_trip(imported.schema(), "ToServer", &[3, 1, 7, 0]), r#"{"Hello":{"n":7}}"#);
}
