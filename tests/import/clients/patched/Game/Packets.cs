using System;
using System.Collections.Generic;
using System.Text;

public enum PacketID { C_Chat = 1, C_Loadout = 2, S_Chat = 3, S_PlayerList = 4 }

public interface IPacket { ushort Protocol { get; } }
public interface IOutgoing : IPacket { ArraySegment<byte> Write(); }
public interface IIncoming : IPacket { void Read(ArraySegment<byte> segment); }

public class C_Chat : IOutgoing
{
    public byte channel; public string text; public long sentAt;
    public ushort Protocol { get { return (ushort)PacketID.C_Chat; } }

    public ArraySegment<byte> Write()
    {
        ArraySegment<byte> segment = SendBuffer.Open(4096);
        ushort count = sizeof(ushort);
        Array.Copy(BitConverter.GetBytes(Protocol), 0, segment.Array, segment.Offset + count, sizeof(ushort));
        count += sizeof(ushort);
        segment.Array[segment.Offset + count] = channel;
        count += sizeof(byte);
        ushort textLen = (ushort)Encoding.Unicode.GetBytes(text, 0, text.Length, segment.Array, segment.Offset + count + sizeof(ushort));
        Array.Copy(BitConverter.GetBytes(textLen), 0, segment.Array, segment.Offset + count, sizeof(ushort));
        count += (ushort)(sizeof(ushort) + textLen);
        Array.Copy(BitConverter.GetBytes(sentAt), 0, segment.Array, segment.Offset + count, sizeof(long));
        count += sizeof(long);
        Array.Copy(BitConverter.GetBytes(count), 0, segment.Array, segment.Offset, sizeof(ushort));
        return SendBuffer.Close(count);
    }
}

public class C_Loadout : IOutgoing
{
    public struct Skill
    {
        public int id; public float cooldown;
        public bool Write(Span<byte> s, ref ushort count)
        {
            bool success = BitConverter.TryWriteBytes(s.Slice(count, s.Length - count), id); count += sizeof(int);
            success &= BitConverter.TryWriteBytes(s.Slice(count, s.Length - count), cooldown); count += sizeof(float);
            return success;
        }
    }
    public List<Skill> skills = new List<Skill>(); public bool ready;
    public ushort Protocol => (ushort)PacketID.C_Loadout;

    public ArraySegment<byte> Write()
    {
        ArraySegment<byte> segment = SendBuffer.Open(4096);
        Span<byte> s = new Span<byte>(segment.Array, segment.Offset, segment.Count);
        ushort count = 2; bool success = true;
        success &= BitConverter.TryWriteBytes(s.Slice(count), (ushort)PacketID.C_Loadout); count += 2;
        success &= BitConverter.TryWriteBytes(s.Slice(count), (ushort)skills.Count); count += 2;
        foreach (Skill skill in skills) success &= skill.Write(s, ref count);
        count += 2; // reserved
        success &= BitConverter.TryWriteBytes(s.Slice(count), ready); count += sizeof(bool);
        success &= BitConverter.TryWriteBytes(s, count);
        return success ? SendBuffer.Close(count) : default(ArraySegment<byte>);
    }
}

public class S_Chat : IIncoming
{
    public int playerId; public string text;
    public ushort Protocol => (ushort)PacketID.S_Chat;

    public void Read(ArraySegment<byte> segment)
    {
        int at = segment.Offset + 4;
        playerId = BitConverter.ToInt32(segment.Array, at);
        ushort textLen = BitConverter.ToUInt16(segment.Array, at + 4);
        text = Encoding.Unicode.GetString(segment.Array, at + 6, textLen);
    }
}

public class S_PlayerList : IIncoming
{
    public class Player
    {
        public bool isSelf; public string nick; public double rating;
        public void Read(ArraySegment<byte> segment, ref ushort count)
        {
            isSelf = BitConverter.ToBoolean(segment.Array, segment.Offset + count); count += sizeof(bool);
            ushort nickLen = BitConverter.ToUInt16(segment.Array, segment.Offset + count); count += sizeof(ushort);
            nick = Encoding.Unicode.GetString(segment.Array, segment.Offset + count, nickLen); count += nickLen;
            rating = BitConverter.ToDouble(segment.Array, segment.Offset + count); count += sizeof(double);
        }
    }
    public List<Player> players = new List<Player>();
    public ushort Protocol => (ushort)PacketID.S_PlayerList;

    public void Read(ArraySegment<byte> segment)
    {
        ushort count = sizeof(ushort) + sizeof(ushort);
        ushort playerLen = BitConverter.ToUInt16(segment.Array, segment.Offset + count); count += sizeof(ushort);
        for (int i = 0; i < playerLen; i++)
        {
            Player player = new Player();
            player.Read(segment, ref count);
            players.Add(player);
        }
    }
}
