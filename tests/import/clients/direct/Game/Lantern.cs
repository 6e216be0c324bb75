using System;
using System.Collections.Generic;
using System.IO;
using System.Net.Sockets;
using System.Text;

// A client with no buffer: each value goes straight to the socket, and its strings and lists end at a mark.
namespace Lantern
{
    public enum Request : byte { Enter = 1, Walk, Light, Dim, Pack, Trade, Leave }

    public enum Reply : byte { Sign = 1, Rooms, Guests, Refusal }

    public class Link
    {
        TcpClient tcp;
        BinaryWriter writer;
        BinaryReader reader;

        public string Title, Text;
        public short Floor;
        public List<ushort> Rooms = new List<ushort>();
        public Dictionary<byte, string> Guests = new Dictionary<byte, string>();

        public void Open(int port)
        {
            tcp = new TcpClient("127.0.0.1", port);
            writer = new BinaryWriter(tcp.GetStream());
            reader = new BinaryReader(tcp.GetStream());
        }

        void Begin(Request id) => writer.Write((byte)id);

        void Put(string text)
        {
            writer.Write(Encoding.UTF8.GetBytes(text));
            writer.Write((byte)0);
        }

        public void Enter(string name, short floor)
        {
            Begin(Request.Enter);
            Put(name);
            writer.Write(floor);
        }

        public void Walk(float x, float y)
        {
            Begin(Request.Walk);
            writer.Write(x);
            writer.Write(y);
        }

        public void Switch(bool isOn, byte lamp)
        {
            writer.Write((byte)(isOn ? Request.Light : Request.Dim));
            writer.Write(lamp);
        }

        public void Pack(List<int> items)
        {
            Begin(Request.Pack);
            foreach (int item in items)
            {
                writer.Write(true);
                writer.Write(item);
            }
            writer.Write(false);
        }

        public void TradeAndLeave(short[] offers)
        {
            Begin(Request.Trade);
            foreach (short offer in offers) writer.Write(offer);
            writer.Write((short)-1);
            writer.Flush();
            Begin(Request.Leave);
        }

        public void Arrive(string name)
        {
            Enter(name, 0);
            Walk(0, 0);
        }

        string ReadUtf8()
        {
            var bytes = new List<byte>();
            while (true)
            {
                byte next = reader.ReadByte();
                if (next == 0) break;
                bytes.Add(next);
            }
            return Encoding.UTF8.GetString(bytes.ToArray());
        }

        string ReadWide()
        {
            var text = new StringBuilder();
            ushort unit;
            while ((unit = reader.ReadUInt16()) != 0) text.Append((char)unit);
            return text.ToString();
        }

        public void Receive()
        {
            switch ((Reply)reader.ReadByte())
            {
                case Reply.Sign:
                    Title = ReadUtf8();
                    Text = ReadWide();
                    Floor = reader.ReadInt16();
                    break;
                case Reply.Rooms:
                    while (reader.ReadBoolean()) Rooms.Add(reader.ReadUInt16());
                    break;
                case Reply.Guests:
                    byte seat;
                    while ((seat = reader.ReadByte()) != 255) Guests[seat] = ReadUtf8();
                    break;
                case Reply.Refusal:
                    throw new InvalidOperationException(reader.ReadString());
            }
        }
    }
}
