// A model of DarkRift 2 for `wire import`, which interprets it. It states only what decides the bytes.
using System;
using System.Buffers.Binary;
using System.IO;
using System.Text;

namespace DarkRift {
    public enum SendMode { Unreliable, Reliable }
    // A bool in an array. It is taken as a byte here, and becomes a bit in the schema.
    enum Bit : byte { }
    public interface IDarkRiftSerializable { void Serialize(SerializeEvent e); void Deserialize(DeserializeEvent e); }
    public class SerializeEvent { public DarkRiftWriter Writer; public SerializeEvent(DarkRiftWriter w) { Writer = w; } }
    public class DeserializeEvent { public DarkRiftReader Reader; public DeserializeEvent(DarkRiftReader r) { Reader = r; } }

    [Assumed("DarkRift 2.11")]
    public class DarkRiftWriter : IDisposable {
        MemoryStream stream;
        public Encoding Encoding = System.Text.Encoding.Unicode;
        BinaryWriter Out => new BinaryWriter(stream);
        DarkRiftWriter() { stream = new MemoryStream(); }
        public static DarkRiftWriter Create(int initialCapacity = 16) => new DarkRiftWriter();
        public static DarkRiftWriter Create(Encoding encoding) { var w = Create(); w.Encoding = encoding; return w; }
        public static DarkRiftWriter Create(int initialCapacity, Encoding encoding) => Create(encoding);
        public int Length => (int)stream.Length;
        public int Position { get { return (int)stream.Position; } set { stream.Position = value; } }
        public byte[] ToArray() => stream.ToArray();
        public void Dispose() { }
        public void Write(bool value) => Out.Write(value);
        public void Write(byte value) => Out.Write(value);
        public void Write(sbyte value) => Out.Write(value);
        public void Write(short value) { var b = new byte[2]; BinaryPrimitives.WriteInt16BigEndian(b, value); Out.Write(b); }
        public void Write(ushort value) { var b = new byte[2]; BinaryPrimitives.WriteUInt16BigEndian(b, value); Out.Write(b); }
        public void Write(int value) { var b = new byte[4]; BinaryPrimitives.WriteInt32BigEndian(b, value); Out.Write(b); }
        public void Write(uint value) { var b = new byte[4]; BinaryPrimitives.WriteUInt32BigEndian(b, value); Out.Write(b); }
        public void Write(long value) { var b = new byte[8]; BinaryPrimitives.WriteInt64BigEndian(b, value); Out.Write(b); }
        public void Write(ulong value) { var b = new byte[8]; BinaryPrimitives.WriteUInt64BigEndian(b, value); Out.Write(b); }
        public void Write(float value) { var b = new byte[4]; BinaryPrimitives.WriteSingleBigEndian(b, value); Out.Write(b); }
        public void Write(double value) { var b = new byte[8]; BinaryPrimitives.WriteDoubleBigEndian(b, value); Out.Write(b); }
        public void Write(char value) => Write(new char[] { value });
        public void Write(char[] value) => Write(Encoding.GetBytes(value));
        public void Write(char[] value, Encoding encoding) => Write(encoding.GetBytes(value));
        public void Write(string value) => Write(Encoding.GetBytes(value));
        public void Write(string value, Encoding encoding) => Write(encoding.GetBytes(value));
        public void Write<T>(T serializable) where T : IDarkRiftSerializable => serializable.Serialize(new SerializeEvent(this));
        public int Reserve(int size) { Out.Write(new byte[size]); return Position - size; }
        public void WriteRaw(byte[] bytes, int offset, int length) => Out.Write(bytes, offset, length);
        public void Write(byte[] value) { Write(value.Length); Out.Write(value); }
        public void Write(bool[] value) { Write(value.Length); foreach (var item in value) Write((byte)Known.As<Bit>(item)); }
        public void Write(sbyte[] value) { Write(value.Length); foreach (var item in value) Write(item); }
        public void Write(short[] value) { Write(value.Length); foreach (var item in value) Write(item); }
        public void Write(ushort[] value) { Write(value.Length); foreach (var item in value) Write(item); }
        public void Write(int[] value) { Write(value.Length); foreach (var item in value) Write(item); }
        public void Write(uint[] value) { Write(value.Length); foreach (var item in value) Write(item); }
        public void Write(long[] value) { Write(value.Length); foreach (var item in value) Write(item); }
        public void Write(ulong[] value) { Write(value.Length); foreach (var item in value) Write(item); }
        public void Write(float[] value) { Write(value.Length); foreach (var item in value) Write(item); }
        public void Write(double[] value) { Write(value.Length); foreach (var item in value) Write(item); }
        public void Write(string[] value) { Write(value.Length); foreach (var item in value) Write(item); }
        public void Write<T>(T[] value) where T : IDarkRiftSerializable
            { Write(value.Length); foreach (var item in value) item.Serialize(new SerializeEvent(this)); }
    }

    [Assumed("DarkRift 2.11")]
    public class DarkRiftReader : IDisposable {
        MemoryStream stream;
        public Encoding Encoding = System.Text.Encoding.Unicode;
        BinaryReader In => new BinaryReader(stream);
        internal DarkRiftReader(byte[] bytes) { stream = new MemoryStream(bytes); }
        public int Length => (int)stream.Length;
        public int Position { get { return (int)stream.Position; } set { stream.Position = value; } }
        public void Dispose() { }
        public byte[] ReadRaw(int length) => In.ReadBytes(length);
        public void ReadRawInto(byte[] buffer, int offset, int length) => stream.Read(buffer, offset, length);
        public bool ReadBoolean() => In.ReadBoolean();
        public byte ReadByte() => In.ReadByte();
        public sbyte ReadSByte() => In.ReadSByte();
        public short ReadInt16() => BinaryPrimitives.ReadInt16BigEndian(ReadRaw(2));
        public ushort ReadUInt16() => BinaryPrimitives.ReadUInt16BigEndian(ReadRaw(2));
        public int ReadInt32() => BinaryPrimitives.ReadInt32BigEndian(ReadRaw(4));
        public uint ReadUInt32() => BinaryPrimitives.ReadUInt32BigEndian(ReadRaw(4));
        public long ReadInt64() => BinaryPrimitives.ReadInt64BigEndian(ReadRaw(8));
        public ulong ReadUInt64() => BinaryPrimitives.ReadUInt64BigEndian(ReadRaw(8));
        public float ReadSingle() => BinaryPrimitives.ReadSingleBigEndian(ReadRaw(4));
        public double ReadDouble() => BinaryPrimitives.ReadDoubleBigEndian(ReadRaw(8));
        public char ReadChar() => ReadChars()[0];
        public char[] ReadChars() => Encoding.GetChars(ReadBytes());
        public char[] ReadChars(Encoding encoding) => encoding.GetChars(ReadBytes());
        public string ReadString() => Encoding.GetString(ReadBytes());
        public string ReadString(Encoding encoding) => encoding.GetString(ReadBytes());
        public T ReadSerializable<T>() where T : IDarkRiftSerializable, new()
            { var item = new T(); item.Deserialize(new DeserializeEvent(this)); return item; }
        public void ReadSerializableInto<T>(ref T t) where T : IDarkRiftSerializable => t.Deserialize(new DeserializeEvent(this));
        public byte[] ReadBytes() => ReadRaw(ReadInt32());
        public bool[] ReadBooleans()
            { var a = Items<Bit>(); for (var i = 0; i < a.Length; i++) a[i] = (Bit)ReadByte(); return (bool[])(object)a; }
        T[] Items<T>() => new T[ReadInt32()];
        public sbyte[] ReadSBytes() { var a = Items<sbyte>(); for (var i = 0; i < a.Length; i++) Read(out a[i]); return a; }
        public short[] ReadInt16s() { var a = Items<short>(); for (var i = 0; i < a.Length; i++) Read(out a[i]); return a; }
        public ushort[] ReadUInt16s() { var a = Items<ushort>(); for (var i = 0; i < a.Length; i++) Read(out a[i]); return a; }
        public int[] ReadInt32s() { var a = Items<int>(); for (var i = 0; i < a.Length; i++) Read(out a[i]); return a; }
        public uint[] ReadUInt32s() { var a = Items<uint>(); for (var i = 0; i < a.Length; i++) Read(out a[i]); return a; }
        public long[] ReadInt64s() { var a = Items<long>(); for (var i = 0; i < a.Length; i++) Read(out a[i]); return a; }
        public ulong[] ReadUInt64s() { var a = Items<ulong>(); for (var i = 0; i < a.Length; i++) Read(out a[i]); return a; }
        public float[] ReadSingles() { var a = Items<float>(); for (var i = 0; i < a.Length; i++) Read(out a[i]); return a; }
        public double[] ReadDoubles() { var a = Items<double>(); for (var i = 0; i < a.Length; i++) Read(out a[i]); return a; }
        public string[] ReadStrings() { var a = Items<string>(); for (var i = 0; i < a.Length; i++) Read(out a[i]); return a; }
        public T[] ReadSerializables<T>() where T : IDarkRiftSerializable, new()
            { var a = Items<T>(); for (var i = 0; i < a.Length; i++) a[i] = ReadSerializable<T>(); return a; }
        public void ReadSerializablesInto<T>(T[] a, int offset) where T : IDarkRiftSerializable, new() => ReadSerializables<T>();
        public void Read(out bool value) => value = ReadBoolean();
        public void Read(out byte value) => value = ReadByte();
        public void Read(out sbyte value) => value = ReadSByte();
        public void Read(out short value) => value = ReadInt16();
        public void Read(out ushort value) => value = ReadUInt16();
        public void Read(out int value) => value = ReadInt32();
        public void Read(out uint value) => value = ReadUInt32();
        public void Read(out long value) => value = ReadInt64();
        public void Read(out ulong value) => value = ReadUInt64();
        public void Read(out float value) => value = ReadSingle();
        public void Read(out double value) => value = ReadDouble();
        public void Read(out char value) => value = ReadChar();
        public void Read(out string value) => value = ReadString();
        public void Read(out byte[] value) => value = ReadBytes();
        public void Read<T>(out T value) where T : IDarkRiftSerializable, new() => value = ReadSerializable<T>();
    }

    public class Message : IDisposable {
        ushort tag;
        byte[] body;
        // Kept whole, so that a message that is passed on has the bytes it came with.
        byte[] frame;
        Message(ushort tag, byte[] body, byte[] frame) { this.tag = tag; this.body = body; this.frame = frame; }
        internal byte[] Frame() => frame;
        internal static Message Receive(string sender) {
            var frame = Known.Incoming(sender);
            var reader = new DarkRiftReader(frame);
            var length = reader.ReadInt32();
            var flags = reader.ReadByte();
            var tag = Known.Id(reader.ReadUInt16());
            return new Message(tag, reader.ReadRaw(length - 3), frame);
        }
        static Message Of(ushort tag, byte[] body) => new Message(tag, body, Frames.Join(tag, body));
        public static Message CreateEmpty(ushort tag) => Of(tag, new byte[0]);
        public static Message Create(ushort tag, DarkRiftWriter writer) => Of(tag, writer.ToArray());
        public static Message Create<T>(ushort tag, T obj) where T : IDarkRiftSerializable
            { var w = DarkRiftWriter.Create(); w.Write(obj); return Create(tag, w); }
        public ushort Tag { get { return tag; } set { tag = value; frame = Frames.Join(tag, body); } }
        public int DataLength => body.Length;
        public void Empty() => Serialize(DarkRiftWriter.Create());
        public void Serialize(DarkRiftWriter writer) { body = writer.ToArray(); frame = Frames.Join(tag, body); }
        public void Serialize<T>(T obj) where T : IDarkRiftSerializable
            { var w = DarkRiftWriter.Create(); w.Write(obj); Serialize(w); }
        public DarkRiftReader GetReader() => new DarkRiftReader(body);
        public T Deserialize<T>() where T : IDarkRiftSerializable, new() => GetReader().ReadSerializable<T>();
        public void DeserializeInto<T>(ref T t) where T : IDarkRiftSerializable => GetReader().ReadSerializableInto(ref t);
        public void MakePingMessage() => Known.Refuse(frame, "a DarkRift ping has a longer header");
        public void MakePingAcknowledgementMessage(Message acknowledging) => MakePingMessage();
        public Message Clone() => new Message(tag, body, frame);
        public void Dispose() { }
    }

    static class Frames {
        public static byte[] Join(ushort tag, byte[] body) {
            var w = DarkRiftWriter.Create();
            w.Write(body.Length + 3);
            byte flags = 0;
            w.Write(flags);
            w.Write(Known.Id(tag));
            w.WriteRaw(body, 0, body.Length);
            return w.ToArray();
        }
        // A datagram has no length. A mode that is not known may be either, if the game has both.
        public static bool Send(Message message, SendMode mode, string sender) {
            if (mode == SendMode.Unreliable && Known.IsNamed("Unreliable")) Known.Send(message.Frame().AsSpan(4), sender, "udp");
            else Known.Send(message.Frame(), sender, "");
            return true;
        }
        // For a game's own copy of Message, which has no such method.
        public static byte[] Frame(this Message message) => Join(message.Tag, message.GetReader().ReadRaw(message.DataLength));
    }
}

namespace DarkRift.Client {
    public class MessageReceivedEventArgs : IDisposable {
        Message message = Message.Receive("server");
        public SendMode SendMode;
        public ushort Tag => message.Tag;
        public Message GetMessage() => message.Clone();
        public void Dispose() { }
    }

    [Always]
    public class DarkRiftClient {
        public ushort ID;
        public event EventHandler<MessageReceivedEventArgs> MessageReceived;
        public bool SendMessage(Message message, SendMode sendMode) => Frames.Send(message, sendMode, "client");
    }
}

namespace DarkRift.Client.Unity {
    public class UnityClient {
        public ushort ID;
        public DarkRiftClient Client;
        public event EventHandler<MessageReceivedEventArgs> MessageReceived;
        public bool SendMessage(Message message, SendMode sendMode) => Client.SendMessage(message, sendMode);
    }
}

namespace DarkRift.Server {
    public class MessageReceivedEventArgs : IDisposable {
        Message message = Message.Receive("client");
        public SendMode SendMode;
        public IClient Client;
        public ushort Tag => message.Tag;
        public Message GetMessage() => message.Clone();
        public void Dispose() { }
    }

    // These two are interfaces in DarkRift. As classes, they can say what a call does.
    public class IClient {
        public ushort ID;
        public event EventHandler<MessageReceivedEventArgs> MessageReceived;
        public bool SendMessage(Message message, SendMode sendMode) => Frames.Send(message, sendMode, "server");
    }
    public class IClientManager {
        public int Count;
        public event EventHandler<ClientConnectedEventArgs> ClientConnected;
        public event EventHandler<ClientDisconnectedEventArgs> ClientDisconnected;
        public IClient this[ushort id] => Known.Any<IClient>();
        public IClient GetClient(ushort id) => Known.Any<IClient>();
        public IClient[] GetAllClients() => Known.Any<IClient[]>();
    }
    public class ClientConnectedEventArgs { public IClient Client; }
    public class ClientDisconnectedEventArgs { public IClient Client; public bool LocalDisconnect; }
    public class DarkRiftServer { public IClientManager ClientManager; }
    public class PluginLoadData { }
    public abstract class Plugin { public IClientManager ClientManager; public Plugin(PluginLoadData pluginLoadData) { } }
}
