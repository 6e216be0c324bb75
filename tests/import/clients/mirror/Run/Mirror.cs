// Stands in for the members of Mirror 90.1 that the game uses. Reflection does the weaver's work.
using System;
using System.Collections;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Text;

namespace Mirror
{
    public interface NetworkMessage { }

    public static class Channels { public const int Reliable = 0, Unreliable = 1; }

    public class NetworkWriter
    {
        internal readonly List<byte> Data = new List<byte>();
        internal void Add(params object[] parts) => Data.AddRange(Frames.Little(parts));
        public void WriteByte(byte value) => Add(value);
        public void WriteString(string value) => Add((ushort)(value == null ? 0 : Encoding.UTF8.GetByteCount(value) + 1), value ?? "");

        internal void Compress(ulong n)
        {
            if (n <= 240) Add((byte)n);
            else if (n <= 2287) Add((byte)(241 + (n - 240) / 256), (byte)(n - 240));
            else if (n <= 67823) Add((byte)249, (byte)((n - 2288) / 256), (byte)(n - 2288));
            else
            {
                int width = 3;
                while (width < 8 && n >> (8 * width) != 0) width++;
                Add((byte)(247 + width), BitConverter.GetBytes(n).Take(width).ToArray());
            }
        }
    }

    public class NetworkReader
    {
        internal BinaryReader Data;
        public byte ReadByte() => Data.ReadByte();
        public string ReadString() { int n = Data.ReadUInt16(); return n == 0 ? null : Encoding.UTF8.GetString(Data.ReadBytes(n - 1)); }

        internal ulong Decompress()
        {
            ulong first = ReadByte();
            if (first <= 240) return first;
            if (first <= 248) return 240 + (first - 241) * 256 + ReadByte();
            if (first == 249) return 2288 + ReadByte() * 256UL + ReadByte();
            return BitConverter.ToUInt64(Frames.Little(Data.ReadBytes((int)first - 247), 0L), 0);
        }
    }

    static class Weaver
    {
        static MethodInfo Extension(Type on, Func<MethodInfo, bool> fits) => typeof(Weaver).Assembly.GetTypes()
            .SelectMany(t => t.GetMethods())
            .FirstOrDefault(m => m.IsDefined(typeof(ExtensionAttribute)) && m.GetParameters()[0].ParameterType == on && fits(m));

        static IEnumerable<FieldInfo> Fields(Type t) => t.GetFields().Where(f => !f.IsStatic && !f.IsNotSerialized);
        static Type Item(Type t) => t.IsArray ? t.GetElementType() : t.GetGenericArguments()[0];

        public static ushort Id(Type t)
        {
            uint hash = t.FullName.Aggregate(0x811c9dc5u, (h, c) => unchecked((h ^ (byte)c) * 0x1000193u));
            return (ushort)(hash >> 16 ^ hash);
        }

        public static byte[] Pack(object message)
        {
            NetworkWriter rest = new NetworkWriter(), frame = new NetworkWriter();
            rest.Add(Id(message.GetType()));
            Write(rest, message.GetType(), message);
            frame.Compress((ulong)rest.Data.Count);
            return frame.Data.Concat(rest.Data).ToArray();
        }

        public static void Dispatch(byte[] frame, Dictionary<ushort, Action<NetworkReader>> handlers)
        {
            var reader = new NetworkReader { Data = new BinaryReader(new MemoryStream(frame)) };
            reader.Decompress();
            handlers[reader.Data.ReadUInt16()](reader);
        }

        static void Write(NetworkWriter w, Type t, object v)
        {
            MethodInfo custom = Extension(typeof(NetworkWriter), m => m.GetParameters()[1].ParameterType == t);
            if (custom != null) custom.Invoke(null, new[] { w, v });
            else if (t.IsEnum) Write(w, Enum.GetUnderlyingType(t), Convert.ChangeType(v, Enum.GetUnderlyingType(t)));
            else if (t == typeof(int?)) w.Add(v != null, v ?? "");
            else if (t == typeof(string)) w.WriteString((string)v);
            else if (v is int || v is long) { long n = Convert.ToInt64(v); w.Compress((ulong)(n << 1 ^ n >> 63)); }
            else if (v is uint) w.Compress((uint)v);
            else if (v is Guid) w.Add(((Guid)v).ToByteArray());
            else if (t.IsPrimitive) w.Add(v);
            else if (v is IList)
            {
                w.Compress((ulong)((IList)v).Count + 1);
                foreach (object item in (IList)v) Write(w, Item(t), item);
            }
            else foreach (FieldInfo f in Fields(t)) Write(w, f.FieldType, f.GetValue(v));
        }

        public static object Read(NetworkReader r, Type t)
        {
            MethodInfo custom = Extension(typeof(NetworkReader), m => m.ReturnType == t);
            if (custom != null) return custom.Invoke(null, new object[] { r });
            if (t.IsEnum) return Enum.ToObject(t, Read(r, Enum.GetUnderlyingType(t)));
            if (t == typeof(int?)) return r.Data.ReadBoolean() ? (object)r.Data.ReadInt32() : null;
            if (t == typeof(string)) return r.ReadString();
            if (t == typeof(int) || t == typeof(long)) { ulong n = r.Decompress(); return Convert.ChangeType((long)(n >> 1) ^ -(long)(n & 1), t); }
            if (t == typeof(uint)) return (uint)r.Decompress();
            if (t == typeof(Guid)) return new Guid(r.Data.ReadBytes(16));
            if (t.IsPrimitive) return typeof(BinaryReader).GetMethod("Read" + t.Name).Invoke(r.Data, null);
            if (typeof(IList).IsAssignableFrom(t))
            {
                Array items = Array.CreateInstance(Item(t), (int)r.Decompress() - 1);
                for (int i = 0; i < items.Length; i++) items.SetValue(Read(r, Item(t)), i);
                return t.IsArray ? items : Activator.CreateInstance(t, new object[] { items });
            }
            object value = Activator.CreateInstance(t);
            foreach (FieldInfo f in Fields(t)) f.SetValue(value, Read(r, f.FieldType));
            return value;
        }
    }

    public static class NetworkClient
    {
        internal static byte[] Sent;
        internal static readonly Dictionary<ushort, Action<NetworkReader>> Handlers = new Dictionary<ushort, Action<NetworkReader>>();
        public static void Connect(string address) { }
        public static void Send<T>(T message, int channelId = 0) where T : struct, NetworkMessage => Sent = Weaver.Pack(message);
        public static void RegisterHandler<T>(Action<T> handler, bool requireAuthentication = true) where T : struct, NetworkMessage =>
            Handlers[Weaver.Id(typeof(T))] = r => handler((T)Weaver.Read(r, typeof(T)));
    }

    public class NetworkConnectionToClient
    {
        public void Send<T>(T message) where T : struct, NetworkMessage => NetworkServer.SendToAll(message);
    }

    public static class NetworkServer
    {
        internal static byte[] Sent;
        internal static readonly Dictionary<ushort, Action<NetworkReader>> Handlers = new Dictionary<ushort, Action<NetworkReader>>();
        public static void SendToAll<T>(T message) where T : struct, NetworkMessage => Sent = Weaver.Pack(message);
        public static void RegisterHandler<T>(Action<NetworkConnectionToClient, T> handler) where T : struct, NetworkMessage =>
            Handlers[Weaver.Id(typeof(T))] = r => handler(new NetworkConnectionToClient(), (T)Weaver.Read(r, typeof(T)));
    }
}
