// Stands in for the members of LiteNetLib 1.2 that the game uses.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text;
using LiteNetLib.Utils;

namespace LiteNetLib
{
    public enum DeliveryMethod { ReliableOrdered = 2, Unreliable = 4 }

    public class NetPeer
    {
        public byte[] Sent;
        public void Send(NetDataWriter writer, DeliveryMethod method) => Sent = writer.CopyData();
    }

    public class NetPacketReader : NetDataReader
    {
        public NetPacketReader(byte[] data) : base(data) { }
        public void Recycle() { }
    }

    public class EventBasedNetListener
    {
        public event Action<NetPeer, NetPacketReader, byte, DeliveryMethod> NetworkReceiveEvent;
        public void Deliver(byte[] data) => NetworkReceiveEvent(null, new NetPacketReader(data), 0, DeliveryMethod.Unreliable);
    }

    public class NetManager
    {
        public NetManager(EventBasedNetListener listener) { }
        public bool Start() => true;
        public NetPeer Connect(string host, int port, string key) => new NetPeer();
        public void PollEvents() { }
    }
}

namespace LiteNetLib.Utils
{
    public interface INetSerializable
    {
        void Serialize(NetDataWriter writer);
        void Deserialize(NetDataReader reader);
    }

    public class NetDataWriter
    {
        readonly List<byte> data = new List<byte>();
        internal void Add(params object[] parts) => data.AddRange(Frames.Little(parts));
        public void Reset() => data.Clear();
        public byte[] CopyData() => data.ToArray();
        public void Put(byte value) => Add(value);
        public void Put(bool value) => Add(value);
        public void Put(ushort value) => Add(value);
        public void Put(float value) => Add(value);
        public void Put(string value) => Add((ushort)(string.IsNullOrEmpty(value) ? 0 : Encoding.UTF8.GetByteCount(value) + 1), value ?? "");
        public void PutArray(ushort[] values) => Add((ushort)values.Length, values.SelectMany(BitConverter.GetBytes).ToArray());
        public void PutArray(int[] values) => Add((ushort)values.Length, values.SelectMany(BitConverter.GetBytes).ToArray());
    }

    public class NetDataReader
    {
        readonly BinaryReader data;
        public NetDataReader(byte[] bytes) { data = new BinaryReader(new MemoryStream(bytes)); }
        public byte GetByte() => data.ReadByte();
        public bool GetBool() => data.ReadBoolean();
        public ushort GetUShort() => data.ReadUInt16();
        public ulong GetULong() => data.ReadUInt64();
        public float GetFloat() => data.ReadSingle();
        public string GetString() => Encoding.UTF8.GetString(data.ReadBytes(Math.Max(GetUShort() - 1, 0)));
    }

    public class NetPacketProcessor
    {
        readonly Dictionary<ulong, Action<NetDataReader>> handlers = new Dictionary<ulong, Action<NetDataReader>>();
        readonly Dictionary<Type, Action<NetDataWriter, object>> writers = new Dictionary<Type, Action<NetDataWriter, object>>();
        readonly Dictionary<Type, Func<NetDataReader, object>> readers = new Dictionary<Type, Func<NetDataReader, object>>();

        public NetPacketProcessor()
        {
            RegisterNestedType<byte>((w, v) => w.Put(v), r => r.GetByte());
            RegisterNestedType<string>((w, v) => w.Put(v), r => r.GetString());
            RegisterNestedType<int[]>((w, v) => w.PutArray(v), null);
        }

        public static ulong Hash(string name) => name.Aggregate(14695981039346656037UL, (h, c) => unchecked((h ^ c) * 1099511628211UL));

        public void RegisterNestedType<T>(Action<NetDataWriter, T> write, Func<NetDataReader, T> read)
        {
            writers[typeof(T)] = (w, v) => write(w, (T)v);
            readers[typeof(T)] = r => read(r);
        }

        public void Write<T>(NetDataWriter writer, T packet) where T : class, new()
        {
            writer.Add(Hash(typeof(T).ToString()));
            foreach (var p in typeof(T).GetProperties())
                writers[p.PropertyType.IsEnum ? Enum.GetUnderlyingType(p.PropertyType) : p.PropertyType](writer, p.GetValue(packet));
        }

        public void SubscribeReusable<T>(Action<T> handler) where T : class, new()
        {
            var packet = new T();
            handlers[Hash(typeof(T).ToString())] = reader =>
            {
                foreach (var p in typeof(T).GetProperties()) p.SetValue(packet, readers[p.PropertyType](reader));
                handler(packet);
            };
        }

        public void ReadPacket(NetDataReader reader) => handlers[reader.GetULong()](reader);
    }
}
