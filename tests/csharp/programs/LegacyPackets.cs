using System;

// Code as it is written against the usual PDL generator.
static class LegacyPackets
{
    static void Main()
    {
        var join = new C_Join { name = "a한" };
        var skill = new C_Join.Skill { level = 5 };
        skill.marks.Add(new C_Join.Skill.Attribute { kind = 6 });
        join.skills.Add(skill);
        IPacket packet = join;
        ArraySegment<byte> sent = packet.Write();
        Check.Bytes(sent, "1100 0100 0400 61005CD5 0100 0500 0100 06");
        Check.Equal((PacketID)packet.Protocol, PacketID.C_Join);
        Check.Equal((ushort)PacketID.S_Leave, (ushort)2);

        var received = new byte[64];
        Array.Copy(sent.Array, sent.Offset, received, 3, sent.Count);
        C_Join read = MakePacket<C_Join>(new ArraySegment<byte>(received, 3, sent.Count));
        Check.Equal(read.name, "a한");
        Check.Equal(read.skills[0].marks[0].kind, (byte)6);

        // Half of an emoji is sent as U+FFFD.
        Check.Bytes(new C_Join { name = "a😀".Substring(0, 2) }.Write(), "0C00 0100 0400 6100FDFF 0000");
        Check.Report();
    }

    static T MakePacket<T>(ArraySegment<byte> buffer) where T : IPacket, new()
    {
        var packet = new T();
        packet.Read(buffer);
        return packet;
    }
}
