// A model of .NET's streams, encodings and sockets for `wire import`, which interprets it. It states only what decides the bytes.
// `BitConverter`, arrays, spans and the methods of `Known` that are not here are in `interpret/natives.rs`.
using System;
using System.Collections.Generic;
using System.IO;
using System.Text;

static class Known {
    static void ForEach<T>(IEnumerable<T> items, Action<T> action) { foreach (var item in items) action(item); }
    static int Sum<T>(IEnumerable<T> items, Func<T, int> each) { int sum = 0; foreach (var item in items) sum += each(item); return sum; }

    static object OneOf<C, F>(C items, F each) => each(items.First());
    static Enumerator<T> Enumerate<T>(IEnumerable<T> items) => new Enumerator<T>(items);
    class Enumerator<T> {
        IEnumerable<T> items; int at = -1;
        public Enumerator(IEnumerable<T> items) { this.items = items; }
        public bool MoveNext() => ++at < items.Count();
        public T Current => items.ElementAt(at);
        public void Dispose() { }
    }

    // `Select` and `SelectMany` that give bytes.
    static byte[] EachByte<C, F>(C items, F each) { var all = new List<byte>(); foreach (var item in items) all.Add(each(item)); return all.ToArray(); }
    static byte[] EachArray<C, F>(C items, F each) { var all = new List<byte>(); foreach (var item in items) all.AddRange(each(item)); return all.ToArray(); }

    static int IndexOf(ReadOnlySpan<byte> bytes, int mark, int at) { while (bytes[at] != mark) at++; return at; }

    // `Buffer.BlockCopy` from and to an array of numbers.
    static byte[] BytesOf<T>(T[] items) {
        var bytes = new byte[items.Length * sizeof(T)];
        for (int i = 0; i < items.Length; i++) MemoryMarshal.Write<T>(bytes.AsSpan(i * sizeof(T)), items[i]);
        return bytes;
    }
    static void Fill<T>(T[] items, byte[] bytes)
        { for (int i = 0; i < items.Length; i++) items[i] = MemoryMarshal.Read<T>(bytes.AsSpan(i * sizeof(T))); }

    // Mirror's generated writers, and its code for integers.
    static void Generated<W, T>(W writer, T value) => Known.Weave(writer, value);
    static void PutMirror(Stream stream, int value) => PutMirror(stream, (uint)((value >> 31) ^ (value << 1)));
    static void PutMirror(Stream stream, long value) => PutMirror(stream, (ulong)((value >> 63) ^ (value << 1)));
    static void PutMirror(Stream stream, uint value) => PutMirror(stream, (ulong)value);
    static void PutMirror(Stream stream, ulong value) {
        if (value > 67823) {
            int size = 3;
            while (size < 8 && value >> 8 * size != 0) size++;
            stream.WriteByte((byte)(247 + size));
            for (int i = 0; i < size; i++) stream.WriteByte((byte)(value >> 8 * i));
        }
        else if (value > 2287) stream.Put(new byte[] { 249, (byte)((value - 2288) >> 8), (byte)(value - 2288) });
        else if (value > 240) stream.Put(new byte[] { (byte)(241 + ((value - 240) >> 8)), (byte)(value - 240) });
        else stream.WriteByte((byte)value);
    }

    // An array or list in LiteNetLib's reflection.
    static void Items<W, T>(W writer, IEnumerable<T> items)
        { writer.Put((ushort)items.Count()); foreach (var item in items) Known.Property(writer, item); }
}

namespace System {
    public struct DateTime {
        public long Ticks;
        public int Year, Month, Day, Hour, Minute, Second, Millisecond;
        public static DateTime Now, UtcNow, Today; public TimeSpan TimeOfDay;
        public long ToBinary() => Known.Any<long>();
        public long ToFileTimeUtc() => Known.Any<long>();
        public double ToOADate() => Known.Any<double>();
        public long ToFileTime() => Known.Any<long>();
        public TimeSpan Subtract(DateTime other) => Known.Any<TimeSpan>();
        public DateTime ToUniversalTime() => this;
    }
    public struct Half { }
    public enum TypeCode { Empty, Object, DBNull, Boolean, Char, SByte, Byte, Int16, UInt16, Int32, UInt32, Int64, UInt64, Single, Double, Decimal, DateTime, String = 18 }
    public struct DateTimeOffset {
        public static DateTimeOffset Now, UtcNow; public long Ticks, UtcTicks;
        public long ToUnixTimeSeconds() => Known.Any<long>();
        public long ToUnixTimeMilliseconds() => Known.Any<long>();
    }
    public struct TimeSpan { public long Ticks; public int Days, Hours, Minutes, Seconds, Milliseconds; public double TotalDays, TotalHours, TotalMinutes, TotalSeconds, TotalMilliseconds; }
    public static class Environment { public static int TickCount; public static long TickCount64; public static string MachineName, UserName; }
    public static class Console { public static string ReadLine() => Known.Any<string>(); }
    public class Random { public Random(int seed = 0) { } public int Next(int one = 0, int other = 0) => Known.Any<int>(); }
    public class ThreadLocal<T> { public T Value; }
    public class Lazy<T> { public T Value; }
    public class Stopwatch { public long ElapsedMilliseconds, ElapsedTicks; public TimeSpan Elapsed; public static long GetTimestamp() => Known.Any<long>(); }
    public class ArrayPool<T> { public static ArrayPool<T> Shared; public T[] Rent(int size) => new T[Known.Any<int>()]; }
}

namespace System.Text {
    public class Encoding {
        int stated;
        internal virtual int page => stated;
        internal Encoding(int page) { stated = page; }
        public static Encoding UTF8 => new Encoding(65001);
        public static Encoding ASCII => new Encoding(20127);
        public static Encoding Unicode => new Encoding(1200);
        public static Encoding BigEndianUnicode => new Encoding(1201);
        public static Encoding Latin1 => new Encoding(28591);
        public static Encoding UTF32 => new Encoding(0);
        // It is UTF-8 in .NET from Core on, and in Unity from 2021, but the machine's code page before.
        public static Encoding Default => Known.Default();
        public static Encoding GetEncoding(int page) => new Encoding(page);
        public static Encoding GetEncoding(string name) => new Encoding(Known.Page(name));

        public byte[] GetBytes(string text) => Known.Encode(page, text);
        public byte[] GetBytes(char[] text) => Known.Encode(page, text);
        public int GetBytes(string text, Span<byte> target) { var bytes = GetBytes(text); bytes.CopyTo(target); return bytes.Length; }
        public int GetBytes(string text, int from, int count, byte[] target, int at)
            => GetBytes(from == 0 && Known.IsSame(count, text.Length) ? text : text.Substring(from, count), target.AsSpan(at));
        public static byte[] Convert(Encoding from, Encoding to, byte[] bytes) => to.GetBytes(from.GetString(bytes));
        public int GetByteCount(string text) => GetBytes(text).Length;
        public int GetCharCount(byte[] bytes, int at, int count) => Known.Any<int>();
        public int GetMaxByteCount(int count) => 4 * count + 4;
        public string GetString(ReadOnlySpan<byte> bytes) => Known.Decode(page, bytes);
        public string GetString(byte* bytes, int count) => GetString(bytes.AsSpan(0, count));
        public string GetString(byte[] bytes, int at, int count) => GetString(bytes.AsSpan(at, count));
    }
    public class UTF8Encoding : Encoding
        { public UTF8Encoding(bool marks = false, bool throws = false) : base(0) { } internal override int page => 65001; }
    public class ASCIIEncoding : Encoding { public ASCIIEncoding() : base(0) { } internal override int page => 20127; }
    public class UnicodeEncoding : Encoding
        { public UnicodeEncoding(bool bigEndian = false, bool marks = true, bool throws = false) : base(bigEndian ? 1201 : 1200) { } }
}

namespace System.IO {
    public enum SeekOrigin { Begin, Current, End }

    public class Stream {
        internal List<byte> data;
        internal int position;
        public long Position { get { return position; } set { position = (int)value; } }
        public long Length => data.Count;
        public long Seek(long offset, SeekOrigin origin)
            => Position = offset + (origin == SeekOrigin.Begin ? 0 : origin == SeekOrigin.Current ? position : data.Count);
        public void SetLength(long length) {
            if (length == 0) { data.Clear(); position = 0; }
            else Known.Resize(data, length);
        }
        public bool CanRead => true;
        public bool CanWrite => true;
        public bool CanSeek;
        public void Flush() => Flushed();
        internal virtual void Flushed() { }
        public void FlushAsync(object token = null) => Flush();
        public void DisposeAsync() { }
        public void EndWrite(object result) { }
        public void Close(int timeout = 0) { }
        public void Dispose() { }

        // A class of the game's that inherits from this one has its own `Write` and `Read`, and all else calls those.
        internal virtual void Put(ReadOnlySpan<byte> bytes) {
            var own = Known.OwnStream();
            if (own != null) { own.Write(bytes.ToArray(), 0, bytes.Length); return; }
            bool appends = Known.Appends(data, position, bytes);
            bytes.CopyTo(data.AsSpan(position));
            position += bytes.Length;
            if (appends) Known.Resize(data, position);
        }
        internal virtual void Bulk(ReadOnlySpan<byte> bytes) { if (Known.OwnStream() == null) Known.Bulk(data, bytes); }
        public void Write(ReadOnlySpan<byte> bytes) { Bulk(bytes); Put(bytes); }
        public void Write(byte[] bytes, int at, int count) => Write(bytes.AsSpan(at, count));
        public void WriteAsync(ReadOnlySpan<byte> bytes, object token = null) => Write(bytes);
        public void WriteAsync(byte[] bytes, int at, int count, object token = null) => Write(bytes, at, count);
        public void BeginWrite(byte[] bytes, int at, int count, object done, object state) => Write(bytes, at, count);
        public void WriteByte(byte value) => Put(new byte[] { value });
        public void CopyTo(Stream other) {
            var own = Known.OwnStream();
            other.Write(Take(own == null ? data.Count - position : (int)(own.Length - own.Position)));
        }
        public void CopyToAsync(Stream other, object token = null) => CopyTo(other);

        internal Span<byte> Take(int count) {
            var own = Known.OwnStream();
            if (own != null) { var bytes = new byte[count]; own.Read(bytes, 0, count); return bytes; }
            Known.Taken();
            position += count;
            return data.AsSpan(position - count, count);
        }
        public int ReadByte() => Take(1)[0];
        public int Read(Span<byte> target) { Take(target.Length).CopyTo(target); return target.Length; }
        public int Read(byte[] target, int at, int count) => Read(target.AsSpan(at, count));
        public int ReadAsync(Span<byte> target, object token = null) => Read(target);
        public int ReadAsync(byte[] target, int at, int count, object token = null) => Read(target, at, count);
        public void ReadExactly(Span<byte> target) => Read(target);
        public void ReadExactly(byte[] target, int at, int count) => Read(target, at, count);
        public void ReadExactlyAsync(Span<byte> target, object token = null) => Read(target);
        public void ReadExactlyAsync(byte[] target, int at, int count, object token = null) => Read(target, at, count);
        public void BeginRead(byte[] target, int at, int count, object done, object state) { }
        public int EndRead(object result) => Known.Any<int>();
    }

    public class MemoryStream : Stream {
        int capacity;
        public MemoryStream(int capacity = 0) { data = new List<byte>(); this.capacity = capacity; }
        public MemoryStream(byte[] bytes, bool writable = true) { data = bytes; }
        public MemoryStream(byte[] bytes, int at, int count, bool writable = true, bool visible = false) { data = bytes.AsSpan(at, count); }
        public byte[] ToArray() => data.ToArray();
        // The array is longer than what has been written, unless that just fills it.
        public byte[] GetBuffer() => data.AsSpan(0, capacity != 0 && Known.IsSame(capacity, data.Count) ? capacity : Known.Any<int>());
        public void WriteTo(Stream other) => other.Write(ToArray());
    }

    // What goes into a file is no message, and what a filter makes of it is not known.
    public class FileStream { }

    public class BinaryWriter {
        public Stream BaseStream;
        Encoding encoding = Known.UsualEncoding();
        protected Stream OutStream { get { return BaseStream; } set { BaseStream = value; } }
        protected BinaryWriter() { encoding = Encoding.UTF8; }
        public BinaryWriter(Stream stream) { BaseStream = stream; encoding = Encoding.UTF8; }
        public BinaryWriter(Stream stream, Encoding encoding, bool leaveOpen = false) { BaseStream = stream; this.encoding = encoding; }
        public long Seek(int offset, SeekOrigin origin) => BaseStream.Seek(offset, origin);
        public void Flush() => BaseStream.Flush();
        void Put<T>(T value) { var bytes = new byte[sizeof(T)]; MemoryMarshal.Write<T>(bytes, value); BaseStream.Put(bytes); }
        public virtual void Write(bool value) => Put(value);
        public virtual void Write(byte value) => Put(value);
        public virtual void Write(sbyte value) => Put(value);
        public virtual void Write(short value) => Put(value);
        public virtual void Write(ushort value) => Put(value);
        public virtual void Write(int value) => Put(value);
        public virtual void Write(uint value) => Put(value);
        public virtual void Write(long value) => Put(value);
        public virtual void Write(ulong value) => Put(value);
        public virtual void Write(float value) => Put(value);
        public virtual void Write(double value) => Put(value);
        public virtual void Write(char value) => BaseStream.Put(Known.Encode(encoding.page, value));
        public virtual void Write(char[] text) => BaseStream.Put(encoding.GetBytes(text));
        public virtual void Write(decimal value) { foreach (int part in decimal.GetBits(value)) Put(part); }
        public virtual void Write(Half value) => Put(Known.As<ushort>(value));
        public virtual void Write(ReadOnlySpan<byte> bytes) => BaseStream.Write(bytes);
        public virtual void Write(byte[] bytes, int at, int count) => BaseStream.Write(bytes, at, count);
        public virtual void Write(string text) { var bytes = encoding.GetBytes(text); Write7BitEncodedInt(bytes.Length); BaseStream.Put(bytes); }
        public void Write7BitEncodedInt64(long value) {
            ulong rest = (ulong)value;
            for (; rest > 127; rest >>= 7) Put((byte)(rest | 128));
            Put((byte)rest);
        }
        public void Write7BitEncodedInt(int value) {
            uint rest = (uint)value;
            for (; rest > 127; rest >>= 7) Put((byte)(rest | 128));
            Put((byte)rest);
        }
    }

    public class BinaryReader {
        public Stream BaseStream;
        Encoding encoding = Known.UsualEncoding();
        public BinaryReader(Stream stream) { BaseStream = stream; encoding = Encoding.UTF8; }
        public BinaryReader(Stream stream, Encoding encoding, bool leaveOpen = false) { BaseStream = stream; this.encoding = encoding; }
        T Get<T>() => MemoryMarshal.Read<T>(BaseStream.Take(sizeof(T)));
        public int PeekChar() => BaseStream.Position < BaseStream.Length ? 0 : -1;
        public virtual bool ReadBoolean() => Get<bool>();
        public virtual byte ReadByte() => Get<byte>();
        public virtual sbyte ReadSByte() => Get<sbyte>();
        public virtual short ReadInt16() => Get<short>();
        public virtual ushort ReadUInt16() => Get<ushort>();
        public virtual int ReadInt32() => Get<int>();
        public virtual uint ReadUInt32() => Get<uint>();
        public virtual long ReadInt64() => Get<long>();
        public virtual ulong ReadUInt64() => Get<ulong>();
        public virtual float ReadSingle() => Get<float>();
        public virtual double ReadDouble() => Get<double>();
        public virtual decimal ReadDecimal() => new decimal(new[] { Get<int>(), Get<int>(), Get<int>(), Get<int>() });
        public virtual Half ReadHalf() => Known.As<Half>(Get<ushort>());
        public virtual char ReadChar() {
            char value = Known.DecodeChar(encoding.page, BaseStream.data.AsSpan(BaseStream.position));
            BaseStream.position += Known.Encode(encoding.page, value).Length;
            return value;
        }
        // A count of characters gives the bytes of UTF-8 only while they are ASCII.
        public virtual char[] ReadChars(int count)
            => Known.Decode(encoding.page == 65001 ? 20127 : encoding.page, BaseStream.Take(encoding.page == 1200 ? 2 * count : count)).ToCharArray();
        public virtual byte[] ReadBytes(int count) => BaseStream.Take(count).ToArray();
        public int Read(Span<byte> target) => BaseStream.Read(target);
        public int Read(byte[] target, int at, int count) => BaseStream.Read(target, at, count);
        public virtual string ReadString() { int size = Read7BitEncodedInt(); return encoding.GetString(BaseStream.Take(size)); }
        public long Read7BitEncodedInt64() {
            long value = 0;
            for (int shift = 0; ; shift += 7) {
                long part = Get<byte>();
                value |= (part & 127) << shift;
                if (part < 128) return value;
            }
        }
        public int Read7BitEncodedInt() {
            int value = 0;
            for (int shift = 0; ; shift += 7) {
                int part = Get<byte>();
                value |= (part & 127) << shift;
                if (part < 128) return value;
            }
        }
    }
}

namespace System.Buffers {
    public class ArrayBufferWriter<T> {
        MemoryStream stream = new MemoryStream();
        public ArrayBufferWriter(int capacity = 0) { }
        public Span<byte> GetSpan(int size = 0) => stream.data.AsSpan(stream.position, Known.Any<int>());
        public void Advance(int count) => stream.SetLength(stream.position += count);
        public void Write(ReadOnlySpan<byte> bytes) => stream.Put(bytes);
        public int WrittenCount => stream.position;
        public ReadOnlySpan<byte> WrittenSpan => stream.ToArray();
        public ReadOnlySpan<byte> WrittenMemory => stream.ToArray();
    }
}

namespace System.Net {
    public class IPAddress { public long Address; public byte[] GetAddressBytes() => Known.As<byte[]>(this); }
    public class EndPoint { }
    public class IPEndPoint : EndPoint { public IPAddress Address; public int Port; }
}

namespace System.Net.Sockets {
    // What is written to it has nothing to do with what is read from it.
    public class NetworkStream : Stream {
        List<byte> sent;
        public NetworkStream(Socket socket, bool owns = false) { data = socket.Stream.data; sent = socket.Stream.sent; }
        internal override void Flushed() => Known.Flush(sent);
        internal override void Bulk(ReadOnlySpan<byte> bytes) => Known.Bulk(sent, bytes);
        internal override void Put(ReadOnlySpan<byte> bytes) { Known.Begin(sent, bytes); sent.AddRange(bytes); }
    }
    public class TcpClient { public Socket Client; NetworkStream Stream => Client.Stream; public NetworkStream GetStream() => Stream; }

    public class Socket {
        internal NetworkStream Stream => Known.Member<NetworkStream>(this);
        public int Available;
        public void SendFile(string name) => Stream.Write(Known.As<byte[]>(name));
        public int Send(ReadOnlySpan<byte> bytes, object flags = null) { Stream.Write(bytes); return bytes.Length; }
        public int Send(byte[] bytes, int count, object flags) => Send(bytes.AsSpan(0, count));
        public int Send(byte[] bytes, int at, int count, object flags) => Send(bytes.AsSpan(at, count));
        public int Send(IList<ArraySegment<byte>> parts, object flags = null) {
            var all = new MemoryStream();
            foreach (var part in parts) all.Write(part);
            return Send(all.ToArray());
        }
        public int SendAsync(ReadOnlySpan<byte> bytes, object flags = null, object token = null) => Send(bytes);
        public void BeginSend(byte[] bytes, int at, int count, object flags, object done, object state) => Send(bytes.AsSpan(at, count));
        public void SendTo(ReadOnlySpan<byte> bytes, object to) => Known.Send(bytes, "", "udp");
        public void SendTo(ReadOnlySpan<byte> bytes, object flags, object to) => SendTo(bytes, to);
        public void SendTo(byte[] bytes, int count, object flags, object to) => SendTo(bytes.AsSpan(0, count), to);
        public void SendTo(byte[] bytes, int at, int count, object flags, object to) => SendTo(bytes.AsSpan(at, count), to);
        public void BeginSendTo(byte[] bytes, int at, int count, object flags, object to, object done, object state)
            => SendTo(bytes.AsSpan(at, count), to);
        public int Receive(Span<byte> target, object flags = null) => Stream.Read(target);
        public int Receive(byte[] target, int count, object flags) => Stream.Read(target, 0, count);
        public int Receive(byte[] target, int at, int count, object flags) => Stream.Read(target, at, count);
        public int ReceiveAsync(Span<byte> target, object flags = null, object token = null) => Stream.Read(target);
        public int ReceiveFrom(Span<byte> target, ref object from) => Stream.Read(target);
        public void BeginReceive(byte[] target, int at, int count, object flags, object done, object state) { }
        public int EndReceive(object result) => Known.Any<int>();
        // These end later, in a method that is then followed by itself.
        public bool ConnectAsync(SocketAsyncEventArgs args) => true;
        public bool AcceptAsync(SocketAsyncEventArgs args) => true;
        public bool SendAsync(SocketAsyncEventArgs args) { Known.Send(args.Buffer.AsSpan(args.Offset, args.Count), "", ""); return true; }
        public bool ReceiveAsync(SocketAsyncEventArgs args) => true;
    }

    public class SocketAsyncEventArgs {
        public int BytesTransferred, Offset, Count;
        public void SetBuffer(int at, int count) { Offset = at; Count = count; }
        public byte[] Buffer => Known.Incoming("");
        public void SetBuffer(byte[] bytes, int at, int count) => Known.Send(bytes.AsSpan(at, count), "", "");
    }

    public class UdpReceiveResult { public byte[] Buffer => Known.Incoming(""); }
    public class UdpClient {
        public Socket Client;
        public void Send(ReadOnlySpan<byte> bytes) => Known.Send(bytes, "", "udp");
        public void Send(byte[] bytes, int count, object to = null, object port = null) => Send(bytes.AsSpan(0, count));
        public void SendAsync(byte[] bytes, int count, object to = null, object port = null) => Send(bytes, count);
        public void BeginSend(byte[] bytes, int count, object first, object second, object third = null) => Send(bytes, count);
        public byte[] Receive(ref object from) => Known.Incoming("");
        public byte[] EndReceive(object result, ref object from) => Known.Incoming("");
        public UdpReceiveResult ReceiveAsync(object token = null) => new UdpReceiveResult();
    }
}

namespace System.Net.Security {
    // The frame is what is inside TLS.
    public class SslStream : System.Net.Sockets.NetworkStream {
        public SslStream(Stream inner, bool leaveOpen = false, object checks = null, object chooses = null)
            : base(Known.Member<System.Net.Sockets.Socket>(inner)) { }
    }
}

// Its own thread adds the length, after a queue.
namespace Telepathy {
    [Always]
    public struct Message {
        public int connectionId;
        public byte[] data {
            get { var frame = Known.Incoming(""); return frame.AsSpan(4, BinaryPrimitives.ReadInt32BigEndian(frame)).ToArray(); }
        }
    }
    [Always]
    public class Client {
        public bool Send(ReadOnlySpan<byte> data) => Framed(data, "client");
        internal static bool Framed(ReadOnlySpan<byte> data, string sender) {
            var frame = new byte[4 + data.Length];
            BinaryPrimitives.WriteInt32BigEndian(frame, data.Length);
            data.CopyTo(frame.AsSpan(4));
            Known.Send(frame, sender, "");
            return true;
        }
    }
    [Always]
    public class Server { public bool Send(int connectionId, ReadOnlySpan<byte> data) => Client.Framed(data, "server"); }
}

namespace WebSocketSharp {
    public class MessageEventArgs { public byte[] RawData => Known.Incoming(""); }
}

namespace ENet {
    [Always]
    public struct Packet {
        public int Length;
        public void Create(byte[] data, object flags = null) => Known.Send(data, "", "");
        public void Create(byte[] data, int length, object flags = null) => Create(data.AsSpan(0, length));
        public void CopyTo(byte[] target) => Known.Incoming("").CopyTo(target, 0);
        void Create(Span<byte> data) => Known.Send(data, "", "");
    }
}
