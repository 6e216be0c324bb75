// A model of LiteNetLib for `wire import`, which interprets it. It states only what decides the bytes.
using System;
using System.Collections.Generic;
using System.IO;
using System.Text;
using LiteNetLib.Utils;

namespace LiteNetLib.Utils {
    public interface INetSerializable { void Serialize(NetDataWriter writer); void Deserialize(NetDataReader reader); }

#if LITENETLIB_0_9
    [Assumed("LiteNetLib 0.9")]
#else
    [Assumed("LiteNetLib 2.1")]
#endif
    public class NetDataWriter {
        MemoryStream stream;
        BinaryWriter Out => new BinaryWriter(stream);
        public NetDataWriter(bool autoResize = true, int initialSize = 64) { stream = new MemoryStream(); }
        public byte[] Data => stream.GetBuffer();
        public int Length => (int)stream.Position;
        public byte[] CopyData() { var copy = new byte[Length]; Array.Copy(Data, 0, copy, 0, Length); return copy; }
        public ReadOnlySpan<byte> AsReadOnlySpan() => new ReadOnlySpan<byte>(Data, 0, Length);
        public void Reset(int size = 0) => stream = new MemoryStream();
        public int SetPosition(int position) { var old = Length; stream.Position = position; return old; }
        public void Put(bool value) => Out.Write(value);
        public void Put(byte value) => Out.Write(value);
        public void Put(sbyte value) => Out.Write(value);
        public void Put(short value) => Out.Write(value);
        public void Put(ushort value) => Out.Write(value);
        public void Put(int value) => Out.Write(value);
        public void Put(uint value) => Out.Write(value);
        public void Put(long value) => Out.Write(value);
        public void Put(ulong value) => Out.Write(value);
        public void Put(float value) => Out.Write(value);
        public void Put(double value) => Out.Write(value);
        public void Put(char value) => Out.Write((ushort)value);
        public void Put(byte[] data) => Out.Write(data);
        public void Put(byte[] data, int offset, int length) => Out.Write(data, offset, length);
        public void Put(ReadOnlySpan<byte> data) => Out.Write(data.ToArray());
        public void Put<T>(T obj) where T : INetSerializable => obj.Serialize(this);
        public void Put(string value, int maxLength) => Put(value);
        public void PutLargeString(string value) { var text = Encoding.UTF8.GetBytes(value); Put(text.Length); Put(text); }
#if LITENETLIB_0_9
        public void Put(System.Net.IPEndPoint value) { Put(value.Address.ToString()); Put(value.Port); }
        public void Put(string value) => PutLargeString(value);
        public void PutBytesWithLength(byte[] data) { Put(data.Length); Put(data); }
        public void PutBytesWithLength(byte[] data, int offset, int length) { Put(length); Put(data, offset, length); }
        public void PutSBytesWithLength(sbyte[] data) { Put(data.Length); foreach (var item in data) Put(item); }
#else
        public void Put(Guid value) => Out.Write(value.ToByteArray());
        public void Put(string value) {
            if (string.IsNullOrEmpty(value)) Put((ushort)0);
            else { var text = Encoding.UTF8.GetBytes(value); Put((ushort)(text.Length + 1)); Put(text); }
        }
        public void PutBytesWithLength(byte[] data) { Put((ushort)data.Length); Put(data); }
        public void PutBytesWithLength(byte[] data, int offset, ushort length) { Put(length); Put(data, offset, length); }
        public void PutSBytesWithLength(sbyte[] data) { Put((ushort)data.Length); foreach (var item in data) Put(item); }
#endif
        public void PutArray(bool[] value) { Put((ushort)value.Length); foreach (var item in value) Put(item); }
        public void PutArray(short[] value) { Put((ushort)value.Length); foreach (var item in value) Put(item); }
        public void PutArray(ushort[] value) { Put((ushort)value.Length); foreach (var item in value) Put(item); }
        public void PutArray(int[] value) { Put((ushort)value.Length); foreach (var item in value) Put(item); }
        public void PutArray(uint[] value) { Put((ushort)value.Length); foreach (var item in value) Put(item); }
        public void PutArray(long[] value) { Put((ushort)value.Length); foreach (var item in value) Put(item); }
        public void PutArray(ulong[] value) { Put((ushort)value.Length); foreach (var item in value) Put(item); }
        public void PutArray(float[] value) { Put((ushort)value.Length); foreach (var item in value) Put(item); }
        public void PutArray(double[] value) { Put((ushort)value.Length); foreach (var item in value) Put(item); }
        public void PutArray(string[] value) { Put((ushort)value.Length); foreach (var item in value) Put(item); }
        public void PutArray(string[] value, int strMaxLength) => PutArray(value);
        public void PutArray<T>(T[] value) where T : INetSerializable
            { Put((ushort)value.Length); foreach (var item in value) item.Serialize(this); }
    }

#if LITENETLIB_0_9
    [Assumed("LiteNetLib 0.9")]
#else
    [Assumed("LiteNetLib 2.1")]
#endif
    public class NetDataReader {
        MemoryStream stream;
        BinaryReader In => new BinaryReader(stream);
        public NetDataReader() { stream = new MemoryStream(); }
        public NetDataReader(byte[] source) { SetSource(source); }
        public NetDataReader(NetDataWriter writer) { SetSource(writer); }
        public void SetSource(byte[] source) => stream = new MemoryStream(source);
        public void SetSource(NetDataWriter dataWriter) => SetSource(dataWriter.CopyData());
        public int AvailableBytes => (int)(stream.Length - stream.Position);
        public bool EndOfData => AvailableBytes == 0;
        public void SkipBytes(int count) => In.ReadBytes(count);
        public bool GetBool() => In.ReadBoolean();
        public byte GetByte() => In.ReadByte();
        public sbyte GetSByte() => In.ReadSByte();
        public short GetShort() => In.ReadInt16();
        public ushort GetUShort() => In.ReadUInt16();
        public int GetInt() => In.ReadInt32();
        public uint GetUInt() => In.ReadUInt32();
        public long GetLong() => In.ReadInt64();
        public ulong GetULong() => In.ReadUInt64();
        public float GetFloat() => In.ReadSingle();
        public double GetDouble() => In.ReadDouble();
        public char GetChar() => (char)GetUShort();
        public string GetLargeString() => Encoding.UTF8.GetString(In.ReadBytes(GetInt()));
#if LITENETLIB_0_9
        public System.Net.IPEndPoint GetNetEndPoint() { string host = GetString(); int port = GetInt(); return Known.Any<System.Net.IPEndPoint>(); }
        public string GetString(int maxLength = 0) => GetLargeString();
        public byte[] GetBytesWithLength() => In.ReadBytes(GetInt());
#else
        public Guid GetGuid() => new Guid(In.ReadBytes(16));
        public string GetString(int maxLength = 0)
            { int size = GetUShort(); return size == 0 ? "" : Encoding.UTF8.GetString(In.ReadBytes(size - 1)); }
        public byte[] GetBytesWithLength() => In.ReadBytes(GetUShort());
#endif
        public byte[] GetRemainingBytes() => In.ReadBytes(AvailableBytes);
        public ArraySegment<byte> GetRemainingBytesSegment() => new ArraySegment<byte>(GetRemainingBytes());
        public void GetBytes(byte[] destination, int count) => stream.Read(destination, 0, count);
        public void GetBytes(byte[] destination, int start, int count) => stream.Read(destination, start, count);
        public T Get<T>() where T : INetSerializable, new() { var item = new T(); item.Deserialize(this); return item; }
        public T Get<T>(Func<T> make) where T : INetSerializable { var item = make(); item.Deserialize(this); return item; }
        public void Get<T>(out T result) where T : INetSerializable, new() => result = Get<T>();
        T[] Items<T>() => new T[GetUShort()];
        public T[] GetArray<T>() where T : INetSerializable, new()
            { var a = Items<T>(); for (var i = 0; i < a.Length; i++) a[i] = Get<T>(); return a; }
        public bool[] GetBoolArray() { var a = Items<bool>(); for (var i = 0; i < a.Length; i++) Get(out a[i]); return a; }
        public short[] GetShortArray() { var a = Items<short>(); for (var i = 0; i < a.Length; i++) Get(out a[i]); return a; }
        public ushort[] GetUShortArray() { var a = Items<ushort>(); for (var i = 0; i < a.Length; i++) Get(out a[i]); return a; }
        public int[] GetIntArray() { var a = Items<int>(); for (var i = 0; i < a.Length; i++) Get(out a[i]); return a; }
        public uint[] GetUIntArray() { var a = Items<uint>(); for (var i = 0; i < a.Length; i++) Get(out a[i]); return a; }
        public long[] GetLongArray() { var a = Items<long>(); for (var i = 0; i < a.Length; i++) Get(out a[i]); return a; }
        public ulong[] GetULongArray() { var a = Items<ulong>(); for (var i = 0; i < a.Length; i++) Get(out a[i]); return a; }
        public float[] GetFloatArray() { var a = Items<float>(); for (var i = 0; i < a.Length; i++) Get(out a[i]); return a; }
        public double[] GetDoubleArray() { var a = Items<double>(); for (var i = 0; i < a.Length; i++) Get(out a[i]); return a; }
        public string[] GetStringArray() { var a = Items<string>(); for (var i = 0; i < a.Length; i++) Get(out a[i]); return a; }
        public void Get(out bool result) => result = GetBool();
        public void Get(out byte result) => result = GetByte();
        public void Get(out sbyte result) => result = GetSByte();
        public void Get(out short result) => result = GetShort();
        public void Get(out ushort result) => result = GetUShort();
        public void Get(out int result) => result = GetInt();
        public void Get(out uint result) => result = GetUInt();
        public void Get(out long result) => result = GetLong();
        public void Get(out ulong result) => result = GetULong();
        public void Get(out float result) => result = GetFloat();
        public void Get(out double result) => result = GetDouble();
        public void Get(out char result) => result = GetChar();
        public void Get(out string result) => result = GetString();
        public void Get(out Guid result) => result = GetGuid();
        public bool TryGetBool(out bool result) { result = GetBool(); return true; }
        public bool TryGetByte(out byte result) { result = GetByte(); return true; }
        public bool TryGetShort(out short result) { result = GetShort(); return true; }
        public bool TryGetUShort(out ushort result) { result = GetUShort(); return true; }
        public bool TryGetInt(out int result) { result = GetInt(); return true; }
        public bool TryGetUInt(out uint result) { result = GetUInt(); return true; }
        public bool TryGetLong(out long result) { result = GetLong(); return true; }
        public bool TryGetULong(out ulong result) { result = GetULong(); return true; }
        public bool TryGetFloat(out float result) { result = GetFloat(); return true; }
        public bool TryGetDouble(out double result) { result = GetDouble(); return true; }
        public bool TryGetString(out string result) { result = GetString(); return true; }
        public byte PeekByte() { var at = stream.Position; var value = GetByte(); stream.Position = at; return value; }
        public short PeekShort() { var at = stream.Position; var value = GetShort(); stream.Position = at; return value; }
        public ushort PeekUShort() { var at = stream.Position; var value = GetUShort(); stream.Position = at; return value; }
        public int PeekInt() { var at = stream.Position; var value = GetInt(); stream.Position = at; return value; }
        public uint PeekUInt() { var at = stream.Position; var value = GetUInt(); stream.Position = at; return value; }
        public ulong PeekULong() { var at = stream.Position; var value = GetULong(); stream.Position = at; return value; }
    }

    [Always]
    public class NetSerializer {
        public NetSerializer(int maxStringLength = 0) { }
        public void Register<T>() { }
        public void RegisterNestedType<T>(Func<T> constructor = null) { }
        public void RegisterNestedType<T>(Action<NetDataWriter, T> writer, Func<NetDataReader, T> reader) { }
        public void Serialize<T>(NetDataWriter writer, T obj) => Known.Properties(writer, obj);
        public T Deserialize<T>(NetDataReader reader) { var obj = Known.Any<T>(); Known.ReadAs(reader, Serialize(obj), obj); return obj; }
        public bool Deserialize<T>(NetDataReader reader, T target) { Deserialize<T>(reader); return true; }
        public byte[] Serialize<T>(T obj) { var w = new NetDataWriter(); Serialize(w, obj); return w.CopyData(); }
    }

    [Always]
    public class NetPacketProcessor {
        public NetPacketProcessor(int maxStringLength = 0) { }
        // Virtual, because some games override these two to get shorter ids.
        protected virtual ulong GetHash<T>() {
            ulong hash = 0xCBF29CE484222325;
            foreach (char unit in typeof(T).FullName) hash = (hash ^ (ulong)unit) * 0x100000001B3;
            return hash;
        }
        protected virtual void WriteHash<T>(NetDataWriter writer) => writer.Put(Known.Id(GetHash<T>()));
        public void Write<T>(NetDataWriter writer, T packet) { WriteHash<T>(writer); Known.Properties(writer, packet); }
        public byte[] Write<T>(T packet) { var w = new NetDataWriter(); Write(w, packet); return w.CopyData(); }
        public void WriteNetSerializable<T>(NetDataWriter writer, ref T packet) where T : INetSerializable
            { WriteHash<T>(writer); packet.Serialize(writer); }
        public void WriteNetSerializable<T>(NetDataWriter writer, T packet) where T : INetSerializable
            { WriteHash<T>(writer); packet.Serialize(writer); }
        public byte[] WriteNetSerializable<T>(T packet) where T : INetSerializable
            { var w = new NetDataWriter(); WriteNetSerializable(w, packet); return w.CopyData(); }
        public void Send<T>(NetPeer peer, T packet, DeliveryMethod options) => Known.Send(Write(packet), "", "");
        public void Send<T>(NetManager manager, T packet, DeliveryMethod options) => Known.Send(Write(packet), "", "");
        public void SendNetSerializable<T>(NetPeer peer, T packet, DeliveryMethod options) where T : INetSerializable
            => Known.Send(WriteNetSerializable(packet), "", "");
        public void SendNetSerializable<T>(NetManager manager, T packet, DeliveryMethod options) where T : INetSerializable
            => Known.Send(WriteNetSerializable(packet), "", "");
        public void ReadPacket(NetDataReader reader, object userData = null) => Known.ReadSubscribed(this, reader);
        public void ReadAllPackets(NetDataReader reader, object userData = null) => Known.ReadSubscribed(this, reader);
        public void RegisterNestedType<T>(Func<T> constructor = null) { }
        public void RegisterNestedType<T>(Action<NetDataWriter, T> writeDelegate, Func<NetDataReader, T> readDelegate) { }
        public void Subscribe<T>(Action<T> onReceive, Func<T> packetConstructor) { }
        public void Subscribe<T, TUserData>(Action<T, TUserData> onReceive, Func<T> packetConstructor) { }
        public void SubscribeReusable<T>(Action<T> onReceive) { }
        public void SubscribeReusable<T, TUserData>(Action<T, TUserData> onReceive) { }
        public void SubscribeNetSerializable<T>(Action<T> onReceive, Func<T> packetConstructor = null) { }
        public void SubscribeNetSerializable<T, TUserData>(Action<T, TUserData> onReceive, Func<T> packetConstructor = null) { }
    }
}

namespace LiteNetLib {
    public enum DeliveryMethod : byte { ReliableUnordered, Sequenced, ReliableOrdered, ReliableSequenced, Unreliable }

    [Always]
    public class NetPacketReader : NetDataReader {
        public NetPacketReader() : base(Known.Incoming("")) { }
        public void Recycle() { }
    }

    [Always]
    public class NetPeer {
        public int Id, RemoteId, Ping;
        public object Tag;
        public void Send(byte[] data, DeliveryMethod deliveryMethod) => Known.Send(data, "", "");
        public void Send(byte[] data, byte channelNumber, DeliveryMethod deliveryMethod) => Known.Send(data, "", "");
        public void Send(ReadOnlySpan<byte> data, DeliveryMethod deliveryMethod) => Known.Send(data.ToArray(), "", "");
        public void Send(ReadOnlySpan<byte> data, byte channelNumber, DeliveryMethod m) => Known.Send(data.ToArray(), "", "");
        public void Send(byte[] data, int start, int length, DeliveryMethod options) => Send(data, start, length, 0, options);
        public void Send(byte[] data, int start, int length, byte channelNumber, DeliveryMethod deliveryMethod)
            => Known.Send(new ArraySegment<byte>(data, start, length), "", "");
        public void Send(NetDataWriter w, DeliveryMethod deliveryMethod) => Send(w.Data, 0, w.Length, deliveryMethod);
        public void Send(NetDataWriter w, byte channelNumber, DeliveryMethod deliveryMethod) => Send(w, deliveryMethod);
        public void SendWithDeliveryEvent(NetDataWriter w, byte channelNumber, DeliveryMethod m, object userData) => Send(w, m);
        public void SendWithDeliveryEvent(byte[] data, byte channelNumber, DeliveryMethod m, object userData) => Send(data, m);
    }

    [Always]
    public class NetManager {
        public NetPeer FirstPeer;
        public List<NetPeer> ConnectedPeerList;
        public NetManager(object listener, object extraPacketLayer = null) { }
        public NetPeer GetPeerById(int id) => Known.Any<NetPeer>();
        public NetPeer Connect(string address, int port, string key) => Known.Any<NetPeer>();
        public IEnumerator<NetPeer> GetEnumerator() => ConnectedPeerList.GetEnumerator();
        NetPeer All => new NetPeer();
        public void SendToAll(byte[] data, DeliveryMethod options, NetPeer excludePeer = null) => All.Send(data, options);
        public void SendToAll(byte[] data, byte channel, DeliveryMethod m, NetPeer excludePeer = null) => All.Send(data, m);
        public void SendToAll(NetDataWriter w, DeliveryMethod options, NetPeer excludePeer = null) => All.Send(w, options);
        public void SendToAll(NetDataWriter w, byte channel, DeliveryMethod m, NetPeer excludePeer = null) => All.Send(w, m);
        public void SendToAll(ReadOnlySpan<byte> data, DeliveryMethod m, NetPeer excludePeer = null) => All.Send(data, m);
        public void SendToAll(ReadOnlySpan<byte> d, byte channel, DeliveryMethod m, NetPeer excludePeer = null) => All.Send(d, m);
        public void SendToAll(byte[] data, int start, int length, DeliveryMethod options, NetPeer excludePeer = null)
            => All.Send(data, start, length, options);
        public void SendToAll(byte[] data, int start, int length, byte channel, DeliveryMethod m, NetPeer excludePeer = null)
            => All.Send(data, start, length, m);
    }
}
