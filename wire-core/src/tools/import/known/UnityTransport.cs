// A model of Unity Transport for `wire import`, which interprets it. It states only what decides the bytes.
// The `Packed` methods write bits, and so are not here. A `FixedString` is taken as a string.
using System;
using System.IO;
using System.Net;
using System.Text;

namespace Unity.Networking.Transport {
    [Always, Assumed("Unity Transport, 0.2 to 2")]
    public struct DataStreamWriter {
        MemoryStream stream;
        int length;
        public DataStreamWriter(int capacity, object allocator = null) { stream = new MemoryStream(); }
        public int Length => length;
        public void Clear() { stream = new MemoryStream(); length = 0; }
        public void Flush() { }
        public void Dispose() { }
        public byte[] AsNativeArray() {
            // From 0.3 on, a method that gets the struct without `ref` changes the length of its own copy.
            if (!Known.IsSame(length, stream.position)) Known.Refuse(stream, "a copy of this `DataStreamWriter` was written to");
            return All();
        }
        internal byte[] All() => stream.ToArray();
        public bool WriteBytes(ReadOnlySpan<byte> bytes) { stream.Put(bytes); length += bytes.Length; return true; }
        public bool WriteBytes(byte* bytes, int count) => WriteBytes(bytes.AsSpan(0, count));
        bool Put<T>(T value) { var bytes = new byte[sizeof(T)]; MemoryMarshal.Write<T>(bytes, value); return WriteBytes(bytes); }
        public bool WriteByte(byte value) => Put(value);
        public bool WriteShort(short value) => Put(value);
        public bool WriteUShort(ushort value) => Put(value);
        public bool WriteInt(int value) => Put(value);
        public bool WriteUInt(uint value) => Put(value);
        public bool WriteLong(long value) => Put(value);
        public bool WriteULong(ulong value) => Put(value);
        public bool WriteFloat(float value) => Put(value);
        public bool WriteDouble(double value) => Put(value);
        public bool WriteShortNetworkByteOrder(short value) => Put(BinaryPrimitives.ReverseEndianness(value));
        public bool WriteUShortNetworkByteOrder(ushort value) => Put(BinaryPrimitives.ReverseEndianness(value));
        public bool WriteIntNetworkByteOrder(int value) => Put(BinaryPrimitives.ReverseEndianness(value));
        public bool WriteUIntNetworkByteOrder(uint value) => Put(BinaryPrimitives.ReverseEndianness(value));
        bool Text(string text, int most) { var bytes = Encoding.UTF8.GetBytes(Known.Limit(text, most)); Put((ushort)bytes.Length); return WriteBytes(bytes); }
        public bool WriteFixedString32(string text) => Text(text, 29);
        public bool WriteFixedString64(string text) => Text(text, 61);
        public bool WriteFixedString128(string text) => Text(text, 125);
        public bool WriteFixedString512(string text) => Text(text, 509);
        public bool WriteFixedString4096(string text) => Text(text, 4093);
        // Before 0.4.
        public bool WriteString(string text) => Text(text, 62);
        // Before 0.3.
        public void Write(byte value) => Put(value);
        public void Write(short value) => Put(value);
        public void Write(ushort value) => Put(value);
        public void Write(int value) => Put(value);
        public void Write(uint value) => Put(value);
        public void Write(ulong value) => Put(value);
        public void Write(float value) => Put(value);
        public void Write(byte[] bytes) => WriteBytes(bytes);
        public void Write(byte[] bytes, int count) => WriteBytes(bytes.AsSpan(0, count));
    }

    [Always, Assumed("Unity Transport, 0.2 to 2")]
    public struct DataStreamReader {
        // Before 0.3, this had the position.
        public struct Context { internal int at = 0; }
        byte[] data;
        int at;
        public DataStreamReader(ReadOnlySpan<byte> bytes) { data = bytes; }
        public int Length => data.Length;
        public bool IsCreated => true;
        public bool HasFailedReads => false;
        public int GetBytesRead() => at;
        public void SeekSet(int position) => at = position;
        Span<byte> Take(int count, ref int from) { from += count; return data.AsSpan(from - count, count); }
        T Get<T>(ref int from) => MemoryMarshal.Read<T>(Take(sizeof(T), ref from));
        string Text(int most, ref int from) => Known.Limit(Encoding.UTF8.GetString(Take(Get<ushort>(ref from), ref from)), most);
        public void ReadBytes(Span<byte> target) => Take(target.Length, ref at).CopyTo(target);
        public void ReadBytes(byte* target, int count) => Take(count, ref at).CopyTo(target);
        public byte ReadByte() => Get<byte>(ref at);
        public short ReadShort() => Get<short>(ref at);
        public ushort ReadUShort() => Get<ushort>(ref at);
        public int ReadInt() => Get<int>(ref at);
        public uint ReadUInt() => Get<uint>(ref at);
        public long ReadLong() => Get<long>(ref at);
        public ulong ReadULong() => Get<ulong>(ref at);
        public float ReadFloat() => Get<float>(ref at);
        public double ReadDouble() => Get<double>(ref at);
        public short ReadShortNetworkByteOrder() => BinaryPrimitives.ReverseEndianness(ReadShort());
        public ushort ReadUShortNetworkByteOrder() => BinaryPrimitives.ReverseEndianness(ReadUShort());
        public int ReadIntNetworkByteOrder() => BinaryPrimitives.ReverseEndianness(ReadInt());
        public uint ReadUIntNetworkByteOrder() => BinaryPrimitives.ReverseEndianness(ReadUInt());
        public string ReadFixedString32() => Text(29, ref at);
        public string ReadFixedString64() => Text(61, ref at);
        public string ReadFixedString128() => Text(125, ref at);
        public string ReadFixedString512() => Text(509, ref at);
        public string ReadFixedString4096() => Text(4093, ref at);
        public string ReadString() => Text(62, ref at);
        public int GetBytesRead(ref Context context) => context.at;
        public byte[] ReadBytesAsArray(ref Context context, int count) => Take(count, ref context.at).ToArray();
        public void ReadBytesIntoArray(ref Context context, ref byte[] target, int count) => Take(count, ref context.at).CopyTo(target);
        public byte ReadByte(ref Context context) => Get<byte>(ref context.at);
        public short ReadShort(ref Context context) => Get<short>(ref context.at);
        public ushort ReadUShort(ref Context context) => Get<ushort>(ref context.at);
        public int ReadInt(ref Context context) => Get<int>(ref context.at);
        public uint ReadUInt(ref Context context) => Get<uint>(ref context.at);
        public ulong ReadULong(ref Context context) => Get<ulong>(ref context.at);
        public float ReadFloat(ref Context context) => Get<float>(ref context.at);
        public string ReadString(ref Context context) => Text(62, ref context.at);
    }

    [Always] public struct NetworkEvent { public enum Type { Empty, Data, Connect, Disconnect } }
    [Always] public struct NetworkPipeline { public static NetworkPipeline Null; }

    [Always] public struct NetworkConnection {
        public int InternalId;
        public NetworkEvent.Type PopEvent(object driver, out DataStreamReader reader) => Driver.Pop(out reader);
        public NetworkEvent.Type PopEvent(object driver, out DataStreamReader reader, out NetworkPipeline pipe) => Driver.Pop(out reader);
        public void Send(object driver, DataStreamWriter writer) => Known.Send(writer.All(), "", "");
        public void Send(object driver, NetworkPipeline pipe, DataStreamWriter writer) => Send(driver, writer);
    }

    public class Driver {
        internal static NetworkEvent.Type Pop(out DataStreamReader reader)
            { reader = new DataStreamReader(Known.Incoming("")); return Known.Any<NetworkEvent.Type>(); }
        public NetworkEvent.Type PopEvent(out NetworkConnection from, out DataStreamReader reader) => Pop(out reader);
        public NetworkEvent.Type PopEvent(out NetworkConnection from, out DataStreamReader reader, out NetworkPipeline pipe) => Pop(out reader);
        public NetworkEvent.Type PopEventForConnection(object from, out DataStreamReader reader) => Pop(out reader);
        public NetworkEvent.Type PopEventForConnection(object from, out DataStreamReader reader, out NetworkPipeline pipe) => Pop(out reader);
        public int BeginSend(object to, out DataStreamWriter writer, int size = 0) { writer = new DataStreamWriter(size); return 0; }
        public int BeginSend(object pipe, object to, out DataStreamWriter writer, int size = 0) => BeginSend(to, out writer);
        public DataStreamWriter BeginSend(object first, object second = null) => new DataStreamWriter(0);
        public int EndSend(DataStreamWriter writer) { Known.Send(writer.AsNativeArray(), "", ""); return writer.Length; }
        public void AbortSend(DataStreamWriter writer) { }
        public void Send(object pipe, object to, DataStreamWriter writer) => Known.Send(writer.All(), "", "");
    }
    [Always] public class NetworkDriver : Driver { public class Concurrent : Driver { } public static NetworkDriver Create(params object[] settings) => new NetworkDriver(); }
    [Always] public class UdpNetworkDriver : Driver { public class Concurrent : Driver { } }
    [Always] public class MultiNetworkDriver : Driver { public class Concurrent : Driver { } }
}
