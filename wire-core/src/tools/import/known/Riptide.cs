// A model of Riptide 1.2 and 2.0 for `wire import`, which interprets it. It states only what decides the bytes.
using System;
using System.IO;
using System.Text;
using UnityEngine;

namespace RiptideShared {
    public abstract class Body<M> where M : Body<M> {
        protected MemoryStream stream;
        protected virtual bool Version2 => false;
        protected virtual MemoryStream Open() => stream;
        protected BinaryWriter Out => new BinaryWriter(Open());
        protected BinaryReader In => new BinaryReader(Open());
        // In 2.0 a length above 127 takes two bytes, in a form that Wire cannot state.
        protected T Bound<T>(T value) => Version2 ? Known.Limit(value, 127) : value;
        protected T[] Counted<T>(T[] array, bool includeLength, bool big) {
            if (includeLength) { array = Bound(array); if (big) Add((ushort)array.Length); else Add((byte)array.Length); }
            return array;
        }
        protected int Count(bool big) => big ? (int)GetUShort() : (int)GetByte();
        public byte[] Bytes => Open().GetBuffer();
        public int WrittenLength => (int)Open().Length;
        public int UnreadLength => (int)(Open().Length - stream.Position);
        public void Release() { }
        public M Add(bool value) { Out.Write(value); return (M)this; }
        public M Add(byte value) { Out.Write(value); return (M)this; }
        public M Add(short value) { Out.Write(value); return (M)this; }
        public M Add(ushort value) { Out.Write(value); return (M)this; }
        public M Add(int value) { Out.Write(value); return (M)this; }
        public M Add(uint value) { Out.Write(value); return (M)this; }
        public M Add(long value) { Out.Write(value); return (M)this; }
        public M Add(ulong value) { Out.Write(value); return (M)this; }
        public M Add(float value) { Out.Write(value); return (M)this; }
        public M Add(double value) { Out.Write(value); return (M)this; }
        // 1.x has no overload for sbyte, so C# widens it there.
        public M Add(sbyte value) { if (Version2) Out.Write(value); else Out.Write((short)value); return (M)this; }
        public M Add(string value) => AddBytes(Encoding.UTF8.GetBytes(Bound(value)), true, !Version2);
        public M AddBool(bool value) => Add(value);
        public M AddByte(byte value) => Add(value);
        public M AddShort(short value) => Add(value);
        public M AddUShort(ushort value) => Add(value);
        public M AddInt(int value) => Add(value);
        public M AddUInt(uint value) => Add(value);
        public M AddLong(long value) => Add(value);
        public M AddULong(ulong value) => Add(value);
        public M AddFloat(float value) => Add(value);
        public M AddDouble(double value) => Add(value);
        public M AddString(string value) => Add(value);
        public bool GetBool() => In.ReadBoolean();
        public byte GetByte() => In.ReadByte();
        public short GetShort() => In.ReadInt16();
        public ushort GetUShort() => In.ReadUInt16();
        public int GetInt() => In.ReadInt32();
        public uint GetUInt() => In.ReadUInt32();
        public long GetLong() => In.ReadInt64();
        public ulong GetULong() => In.ReadUInt64();
        public float GetFloat() => In.ReadSingle();
        public double GetDouble() => In.ReadDouble();
        public string GetString() => Bound(Encoding.UTF8.GetString(GetBytes(Count(!Version2))));
        // Bools are bits, from the lowest of each byte up. The schema has the bytes.
        public M AddBools(bool[] a, bool includeLength = true, bool isBigArray = false)
            { Out.Write(Known.As<byte[]>(a), 0, (Counted(a, includeLength, isBigArray).Length + 7) / 8); return (M)this; }
        public M AddBytes(byte[] a, bool includeLength = true, bool isBigArray = false)
            { a = Counted(a, includeLength, isBigArray); Out.Write(a); return (M)this; }
        public M AddShorts(short[] a, bool includeLength = true, bool isBigArray = false)
            { foreach (var item in Counted(a, includeLength, isBigArray)) Add(item); return (M)this; }
        public M AddUShorts(ushort[] a, bool includeLength = true, bool isBigArray = false)
            { foreach (var item in Counted(a, includeLength, isBigArray)) Add(item); return (M)this; }
        public M AddInts(int[] a, bool includeLength = true, bool isBigArray = false)
            { foreach (var item in Counted(a, includeLength, isBigArray)) Add(item); return (M)this; }
        public M AddUInts(uint[] a, bool includeLength = true, bool isBigArray = false)
            { foreach (var item in Counted(a, includeLength, isBigArray)) Add(item); return (M)this; }
        public M AddLongs(long[] a, bool includeLength = true, bool isBigArray = false)
            { foreach (var item in Counted(a, includeLength, isBigArray)) Add(item); return (M)this; }
        public M AddULongs(ulong[] a, bool includeLength = true, bool isBigArray = false)
            { foreach (var item in Counted(a, includeLength, isBigArray)) Add(item); return (M)this; }
        public M AddFloats(float[] a, bool includeLength = true, bool isBigArray = false)
            { foreach (var item in Counted(a, includeLength, isBigArray)) Add(item); return (M)this; }
        public M AddDoubles(double[] a, bool includeLength = true, bool isBigArray = false)
            { foreach (var item in Counted(a, includeLength, isBigArray)) Add(item); return (M)this; }
        public M AddStrings(string[] a, bool includeLength = true, bool isBigArray = false)
            { foreach (var item in Counted(a, includeLength, isBigArray)) Add(item); return (M)this; }
        public M Add(bool[] a, bool includeLength = true, bool isBigArray = false) => AddBools(a, includeLength, isBigArray);
        public M Add(byte[] a, bool includeLength = true, bool isBigArray = false) => AddBytes(a, includeLength, isBigArray);
        public M Add(short[] a, bool includeLength = true, bool isBigArray = false) => AddShorts(a, includeLength, isBigArray);
        public M Add(ushort[] a, bool includeLength = true, bool isBigArray = false) => AddUShorts(a, includeLength, isBigArray);
        public M Add(int[] a, bool includeLength = true, bool isBigArray = false) => AddInts(a, includeLength, isBigArray);
        public M Add(uint[] a, bool includeLength = true, bool isBigArray = false) => AddUInts(a, includeLength, isBigArray);
        public M Add(long[] a, bool includeLength = true, bool isBigArray = false) => AddLongs(a, includeLength, isBigArray);
        public M Add(ulong[] a, bool includeLength = true, bool isBigArray = false) => AddULongs(a, includeLength, isBigArray);
        public M Add(float[] a, bool includeLength = true, bool isBigArray = false) => AddFloats(a, includeLength, isBigArray);
        public M Add(double[] a, bool includeLength = true, bool isBigArray = false) => AddDoubles(a, includeLength, isBigArray);
        public M Add(string[] a, bool includeLength = true, bool isBigArray = false) => AddStrings(a, includeLength, isBigArray);
        public bool[] GetBools(int amount) { Known.Keep(GetBytes((amount + 7) / 8)); return new bool[amount]; }
        public byte[] GetBytes(int amount) => In.ReadBytes(amount);
        public short[] GetShorts(int n) { var a = new short[n]; for (var i = 0; i < n; i++) a[i] = GetShort(); return a; }
        public ushort[] GetUShorts(int n) { var a = new ushort[n]; for (var i = 0; i < n; i++) a[i] = GetUShort(); return a; }
        public int[] GetInts(int n) { var a = new int[n]; for (var i = 0; i < n; i++) a[i] = GetInt(); return a; }
        public uint[] GetUInts(int n) { var a = new uint[n]; for (var i = 0; i < n; i++) a[i] = GetUInt(); return a; }
        public long[] GetLongs(int n) { var a = new long[n]; for (var i = 0; i < n; i++) a[i] = GetLong(); return a; }
        public ulong[] GetULongs(int n) { var a = new ulong[n]; for (var i = 0; i < n; i++) a[i] = GetULong(); return a; }
        public float[] GetFloats(int n) { var a = new float[n]; for (var i = 0; i < n; i++) a[i] = GetFloat(); return a; }
        public double[] GetDoubles(int n) { var a = new double[n]; for (var i = 0; i < n; i++) a[i] = GetDouble(); return a; }
        public string[] GetStrings(int n) { var a = new string[n]; for (var i = 0; i < n; i++) a[i] = GetString(); return a; }
        public bool[] GetBools(bool isBigArray = false) => Bound(GetBools(Count(isBigArray)));
        public byte[] GetBytes(bool isBigArray = false) => Bound(GetBytes(Count(isBigArray)));
        public short[] GetShorts(bool isBigArray = false) => Bound(GetShorts(Count(isBigArray)));
        public ushort[] GetUShorts(bool isBigArray = false) => Bound(GetUShorts(Count(isBigArray)));
        public int[] GetInts(bool isBigArray = false) => Bound(GetInts(Count(isBigArray)));
        public uint[] GetUInts(bool isBigArray = false) => Bound(GetUInts(Count(isBigArray)));
        public long[] GetLongs(bool isBigArray = false) => Bound(GetLongs(Count(isBigArray)));
        public ulong[] GetULongs(bool isBigArray = false) => Bound(GetULongs(Count(isBigArray)));
        public float[] GetFloats(bool isBigArray = false) => Bound(GetFloats(Count(isBigArray)));
        public double[] GetDoubles(bool isBigArray = false) => Bound(GetDoubles(Count(isBigArray)));
        public string[] GetStrings(bool isBigArray = false) => Bound(GetStrings(Count(isBigArray)));
    }
}

namespace RiptideNetworking {
    // In 1.0 and 1.1, `reliable` is 6.
    public enum MessageSendMode : byte { unreliable = 0, reliable = 7 }

    [Assumed("Riptide 1.2, whose transport puts a u16 after the first byte of a reliable message")]
    public sealed class Message : RiptideShared.Body<Message> {
        internal ushort receivedId;
        Message(MemoryStream bytes) { stream = bytes; }
        internal static Message Receive(string sender)
            { var m = new Message(new MemoryStream(Known.Incoming(sender))); m.GetByte(); return m.WithId(); }
        Message WithId() { receivedId = Known.Id(GetUShort()); return this; }
        public static Message Create() => new Message(new MemoryStream());
        public static Message Create(MessageSendMode sendMode, ushort id, int maxSendAttempts = 15, bool shouldAutoRelay = false)
            { var mode = (byte)sendMode; if (shouldAutoRelay) mode++; return Create().Add(mode).Add(Known.Id(id)); }
        public static Message Create(MessageSendMode sendMode, Enum id, int maxSendAttempts = 15, bool shouldAutoRelay = false)
            => Create(sendMode, (ushort)(object)id, maxSendAttempts, shouldAutoRelay);
    }

    public static class MessageExtensionsUnity {
        public static Message Add(this Message m, Vector2 value) => AddVector2(m, value);
        public static Message Add(this Message m, Vector3 value) => AddVector3(m, value);
        public static Message Add(this Message m, Quaternion value) => AddQuaternion(m, value);
        public static Message AddVector2(this Message m, Vector2 v) => m.AddFloat(v.x).AddFloat(v.y);
        public static Message AddVector3(this Message m, Vector3 v) => m.AddFloat(v.x).AddFloat(v.y).AddFloat(v.z);
        public static Message AddQuaternion(this Message m, Quaternion v) => m.Add(v.x).Add(v.y).Add(v.z).Add(v.w);
        public static Vector2 GetVector2(this Message m) => new Vector2(m.GetFloat(), m.GetFloat());
        public static Vector3 GetVector3(this Message m) => new Vector3(m.GetFloat(), m.GetFloat(), m.GetFloat());
        public static Quaternion GetQuaternion(this Message m)
            => new Quaternion(m.GetFloat(), m.GetFloat(), m.GetFloat(), m.GetFloat());
    }

    public class ClientMessageReceivedEventArgs
        { public Message Message = RiptideNetworking.Message.Receive("server"); public ushort MessageId => Message.receivedId; }
    public class ServerMessageReceivedEventArgs {
        public Message Message = RiptideNetworking.Message.Receive("client");
        public ushort MessageId => Message.receivedId;
        public ushort FromClientId;
    }
    [Always] public class Client {
        public ushort Id;
        public void Send(Message m, bool shouldRelease = true)
            => Known.Send(new ArraySegment<byte>(m.Bytes, 0, m.WrittenLength), "client", "");
    }
    [Always] public class Server {
        public void Send(Message m, ushort toClientId, bool shouldRelease = true) => SendToAll(m);
        public void SendToAll(Message m, ushort exceptToClientId, bool shouldRelease = true) => SendToAll(m);
        public void SendToAll(Message m, bool shouldRelease = true)
            => Known.Send(new ArraySegment<byte>(m.Bytes, 0, m.WrittenLength), "server", "");
    }
}

namespace Riptide {
    public enum MessageSendMode : byte { Unreliable = 0, Reliable = 7 }
    public interface IMessageSerializable { void Serialize(Message message); void Deserialize(Message message); }

    static class Frames {
#if RIPTIDE_2_0
        public static void Check(object bytes) { }
        public static void Send(Message m, string sender)
            => Known.Send(new ArraySegment<byte>(m.Bytes, 0, m.WrittenLength), sender, "");
#else
        public static void Check(object bytes) => Known.Refuse(bytes, "Riptide is a stream of bits from version 2.1 on, "
            + "which Wire cannot state; if yours is 2.0, pass `--define RIPTIDE_2_0`");
        public static void Send(Message m, string sender) { Check(m); Known.Send(m, sender, ""); }
#endif
    }

    [Assumed("Riptide 2.0")]
    public sealed class Message : RiptideShared.Body<Message> {
        internal ushort receivedId;
        protected override bool Version2 => true;
        protected override MemoryStream Open() { Frames.Check(stream); return stream; }
        Message(MemoryStream bytes) { stream = bytes; Open(); }
        internal static Message Receive() => new Message(new MemoryStream(Known.Incoming(""))).WithId();
        Message WithId() { if (GetByte() == 7) GetUShort(); receivedId = Known.Id(GetUShort()); return this; }
        public static Message Create() => new Message(new MemoryStream());
        public static Message Create(MessageSendMode sendMode) { var mode = (byte)sendMode; return Create().Add(mode); }
        // A reliable message keeps two bytes for the sequence number that the transport fills in.
        public static Message Create(MessageSendMode sendMode, ushort id) {
            var m = Create(sendMode);
            var sequence = Known.Any<ushort>();
            if (sendMode == MessageSendMode.Reliable) m.Add(sequence);
            return m.Add(Known.Id(id));
        }
        public static Message Create(MessageSendMode sendMode, Enum id) => Create(sendMode, (ushort)(object)id);
        public Message AddSByte(sbyte value) => Add(value);
        public sbyte GetSByte() => In.ReadSByte();
        public Message AddSerializable<T>(T value) where T : IMessageSerializable { value.Serialize(this); return this; }
        public Message AddSerializables<T>(T[] array, bool includeLength = true) where T : IMessageSerializable
            { foreach (var item in Counted(array, includeLength, false)) item.Serialize(this); return this; }
        public T GetSerializable<T>() where T : IMessageSerializable, new() { var t = new T(); t.Deserialize(this); return t; }
        public T[] GetSerializables<T>() where T : IMessageSerializable, new() => Bound(GetSerializables<T>(Count(false)));
        public T[] GetSerializables<T>(int amount) where T : IMessageSerializable, new()
            { var a = new T[amount]; for (var i = 0; i < amount; i++) a[i] = GetSerializable<T>(); return a; }
    }

    // As members of Message, these would come before the overloads of its base class.
    public static class SerializableExtensions {
        public static Message Add<T>(this Message m, T value) where T : IMessageSerializable => m.AddSerializable(value);
        public static Message Add<T>(this Message m, T[] array, bool includeLength = true) where T : IMessageSerializable
            => m.AddSerializables(array, includeLength);
    }
    public static class MessageExtensions {
        public static Message Add(this Message m, Vector2 value) => AddVector2(m, value);
        public static Message Add(this Message m, Vector3 value) => AddVector3(m, value);
        public static Message Add(this Message m, Quaternion value) => AddQuaternion(m, value);
        public static Message AddVector2(this Message m, Vector2 v) => m.AddFloat(v.x).AddFloat(v.y);
        public static Message AddVector3(this Message m, Vector3 v) => m.AddFloat(v.x).AddFloat(v.y).AddFloat(v.z);
        public static Message AddQuaternion(this Message m, Quaternion v) => m.Add(v.x).Add(v.y).Add(v.z).Add(v.w);
        public static Vector2 GetVector2(this Message m) => new Vector2(m.GetFloat(), m.GetFloat());
        public static Vector3 GetVector3(this Message m) => new Vector3(m.GetFloat(), m.GetFloat(), m.GetFloat());
        public static Quaternion GetQuaternion(this Message m)
            => new Quaternion(m.GetFloat(), m.GetFloat(), m.GetFloat(), m.GetFloat());
    }

    public class MessageReceivedEventArgs {
        public Message Message = Riptide.Message.Receive();
        public ushort MessageId => Message.receivedId;
        public Connection FromConnection;
    }
    [Always] public class Connection
        { public ushort Id; public void Send(Message m, bool shouldRelease = true) => Frames.Send(m, ""); }
    [Always] public class Client {
        public ushort Id;
        public Connection Connection;
        public void Send(Message m, bool shouldRelease = true) => Frames.Send(m, "client");
    }
    [Always] public class Server {
        public Connection[] Clients;
        public void Send(Message m, ushort toClient, bool shouldRelease = true) => SendToAll(m);
        public void Send(Message m, Connection toClient, bool shouldRelease = true) => SendToAll(m);
        public void SendToAll(Message m, ushort exceptToClientId, bool shouldRelease = true) => SendToAll(m);
        public void SendToAll(Message m, bool shouldRelease = true) => Frames.Send(m, "server");
    }
}
