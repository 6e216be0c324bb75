// Stands in for the members of Riptide 1.2.0 that the game uses.
// A frame is the bytes of a Message, without the sequence number that the transport adds to a reliable one.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Text;

namespace RiptideNetworking
{
    public enum MessageSendMode : byte { unreliable = 0, reliable = 7 }

    [AttributeUsage(AttributeTargets.Method)]
    public class MessageHandlerAttribute : Attribute
    {
        public ushort MessageId { get; }
        public MessageHandlerAttribute(ushort messageId) { MessageId = messageId; }
    }

    public class Message
    {
        internal readonly List<byte> Written = new List<byte>();
        internal BinaryReader Unread;
        Message Put(params object[] parts) { Written.AddRange(Frames.Little(parts)); return this; }
        Message Count(int count, bool include, bool big) => !include ? this : big ? Put((ushort)count) : Put((byte)count);

        public static Message Create(MessageSendMode mode, ushort id) => new Message().Put((byte)mode, id);
        public static Message Create(MessageSendMode mode, Enum id) => Create(mode, Convert.ToUInt16(id));
        public Message Add(byte value) => Put(value);
        public Message Add(short value) => Put(value);
        public Message AddUInt(uint value) => Put(value);
        public Message AddFloat(float value) => Put(value);
        public Message AddString(string value) => Put((ushort)Encoding.UTF8.GetByteCount(value), value);

        public Message AddInts(int[] values, bool includeLength = true, bool isBigArray = false) =>
            Count(values.Length, includeLength, isBigArray).Put(values.SelectMany(BitConverter.GetBytes).ToArray());

        public Message AddBools(bool[] values, bool includeLength = true, bool isBigArray = false)
        {
            var bits = new byte[(values.Length + 7) / 8];
            for (int i = 0; i < values.Length; i++) if (values[i]) bits[i / 8] |= (byte)(1 << i % 8);
            return Count(values.Length, includeLength, isBigArray).Put(bits);
        }

        public byte GetByte() => Unread.ReadByte();
        public ushort GetUShort() => Unread.ReadUInt16();
        public long GetLong() => Unread.ReadInt64();
        public float GetFloat() => Unread.ReadSingle();
        public float[] GetFloats(int amount) => Enumerable.Range(0, amount).Select(i => GetFloat()).ToArray();
        public string GetString() => Encoding.UTF8.GetString(Unread.ReadBytes(GetUShort()));
    }

    public class Client
    {
        internal byte[] Sent;
        public void Connect(string hostAddress) { }
        public void Tick() { }
        public void Send(Message message) => Sent = message.Written.ToArray();

        internal byte[] Deliver(MessageSendMode mode, ushort id, params object[] parts)
        {
            byte[] body = Frames.Little(parts);
            typeof(Client).Assembly.GetTypes()
                .SelectMany(t => t.GetMethods(BindingFlags.Static | BindingFlags.Public | BindingFlags.NonPublic))
                .Single(m => m.GetCustomAttributes<MessageHandlerAttribute>().Any(a => a.MessageId == id))
                .Invoke(null, new object[] { new Message { Unread = new BinaryReader(new MemoryStream(body)) } });
            return Frames.Little((byte)mode, id, body);
        }
    }
}
