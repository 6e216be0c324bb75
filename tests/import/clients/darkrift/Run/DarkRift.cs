// Stands in for the members of DarkRift 2 that the game uses.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Net;
using System.Text;

namespace DarkRift
{
    public enum SendMode { Unreliable, Reliable }
    public class SerializeEvent { public DarkRiftWriter Writer; }
    public class DeserializeEvent { public DarkRiftReader Reader; }

    public interface IDarkRiftSerializable
    {
        void Serialize(SerializeEvent e);
        void Deserialize(DeserializeEvent e);
    }

    public class DarkRiftWriter : IDisposable
    {
        internal readonly List<byte> Data = new List<byte>();
        void Add(params object[] parts) => Data.AddRange(Frames.Big(parts));
        public static DarkRiftWriter Create() => new DarkRiftWriter();
        public void Write(byte value) => Add(value);
        public void Write(bool value) => Add(value);
        public void Write(ushort value) => Add(value);
        public void Write(int value) => Add(value);
        public void Write(uint value) => Add(value);
        public void Write(float value) => Add(value);
        public void Write(string value) => Add(value.Length * 2, Encoding.Unicode.GetBytes(value));
        public void Write(string[] values) { Add(values.Length); foreach (string value in values) Write(value); }
        public void Write<T>(T value) where T : IDarkRiftSerializable => value.Serialize(new SerializeEvent { Writer = this });
        public void Write<T>(T[] values) where T : IDarkRiftSerializable { Add(values.Length); foreach (T value in values) Write(value); }
        public void Dispose() { }

        public void Write(bool[] values)
        {
            var bits = new byte[(values.Length + 7) / 8];
            for (int i = 0; i < values.Length; i++) if (values[i]) bits[i / 8] |= (byte)(0x80 >> i % 8);
            Add(values.Length, bits);
        }
    }

    public class DarkRiftReader : IDisposable
    {
        internal BinaryReader Data;
        byte[] Swapped(int count) => Data.ReadBytes(count).Reverse().ToArray();
        T[] Many<T>(Func<T> read) => Enumerable.Range(0, (int)ReadUInt32()).Select(i => read()).ToArray();
        public bool ReadBoolean() => Data.ReadBoolean();
        public ushort ReadUInt16() => BitConverter.ToUInt16(Swapped(2), 0);
        public uint ReadUInt32() => BitConverter.ToUInt32(Swapped(4), 0);
        public double ReadDouble() => BitConverter.ToDouble(Swapped(8), 0);
        public string ReadString() => Encoding.Unicode.GetString(Data.ReadBytes((int)ReadUInt32()));
        public string[] ReadStrings() => Many(ReadString);
        public T[] ReadSerializables<T>() where T : IDarkRiftSerializable, new() => Many(ReadSerializable<T>);
        public void Dispose() { }

        public T ReadSerializable<T>() where T : IDarkRiftSerializable, new()
        {
            var value = new T();
            value.Deserialize(new DeserializeEvent { Reader = this });
            return value;
        }

        public bool[] ReadBooleans()
        {
            int count = (int)ReadUInt32();
            byte[] bits = Data.ReadBytes((count + 7) / 8);
            return Enumerable.Range(0, count).Select(i => (bits[i / 8] & 0x80 >> i % 8) != 0).ToArray();
        }
    }

    public class Message : IDisposable
    {
        internal byte[] Body;
        public ushort Tag { get; set; }
        public static Message CreateEmpty(ushort tag) => Create(tag, DarkRiftWriter.Create());
        public static Message Create(ushort tag, DarkRiftWriter writer) => new Message { Tag = tag, Body = writer.Data.ToArray() };
        public DarkRiftReader GetReader() => new DarkRiftReader { Data = new BinaryReader(new MemoryStream(Body)) };
        public T Deserialize<T>() where T : IDarkRiftSerializable, new() => GetReader().ReadSerializable<T>();
        internal byte[] Frame() => Frames.Big(Body.Length + 3, (byte)0, Tag, Body);
        public void Dispose() { }

        public static Message Create<T>(ushort tag, T value) where T : IDarkRiftSerializable
        {
            var writer = DarkRiftWriter.Create();
            writer.Write(value);
            return Create(tag, writer);
        }
    }
}

namespace DarkRift.Client
{
    public class MessageReceivedEventArgs : EventArgs
    {
        internal Message Message;
        public Message GetMessage() => Message;
    }

    public class DarkRiftClient
    {
        internal byte[] Sent;
        public event EventHandler<MessageReceivedEventArgs> MessageReceived;
        public void Connect(IPAddress ip, int port, bool noDelay) { }
        public bool SendMessage(Message message, SendMode mode) { Sent = message.Frame(); return true; }

        internal byte[] Deliver(ushort tag, params object[] parts)
        {
            var message = new Message { Tag = tag, Body = Frames.Big(parts) };
            MessageReceived(this, new MessageReceivedEventArgs { Message = message });
            return message.Frame();
        }
    }
}
