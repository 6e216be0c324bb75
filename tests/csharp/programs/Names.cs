using WireCore;

// The names that fixtures/names.xml and fixtures/packet_names.xml end up with.
static class Names
{
    static void Main()
    {
        var keywords = new @namespace.@event.@class { class_ = 1, @string = "a", Writing_ = true };
        keywords.等级[1.5f] = new A.Item();
        Check.Bytes(keywords.Writing(), "01000000 01000000 61 01 00 00 0000 0100 0000C03F 01000000 00000000");
        Check.Equal(new A.Ping { GetID_ = 7 }.GetID(), 1);
        Check.Equal(new BaseData_().GetBytesNum() + new System_().GetBytesNum() + new var_().GetBytesNum(), 0);

        var ping = new B.Ping();
        ping.locals.output.Add(3);
        ping.locals.count[new B.Item { value = Read.value___, hash = "a" }] = null;
        var copy = (B.Ping)MessageFrames.Read(ping.Writing());
        Check.Equal(copy.locals.output[0], 3);
        Check.Equal(copy.locals.Read, Read.@default);
        Check.Equal(Read.Usual, Read.@default);
        Check.Equal(copy.locals.count.ContainsKey(new B.Item { value = Read.value___, hash = "a" }), true);

        var packet = new Second.Read_ { Protocol_ = 9 };
        packet.writes.Add(new Second.Read_.Write_ { Write = 2 });
        packet.Skill_.Add(new Second.Read_.Skill { skills = { new Second.Read_.Skill.Skill_ { id = 3 } } });
        Check.Equal(packet.Protocol, (ushort)Second.PacketID.Read);
        Check.Bytes(packet.ToBytes(), "1A00 0100 09000000 00000000 0100 02000000 0100 0100 03000000");
        Check.Equal(Second.AnyPacketFrames.Read(new Second.Ping().Write()).WireId, 3);
        Check.Report();
    }
}
