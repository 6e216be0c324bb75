using WireCore;

static class Contradictions
{
    static void Main()
    {
        Refuses(WireError.Invalid, new BitFields { turn = 256 });
        Refuses(WireError.Invalid, new BitFields { health = 2048 });
        Refuses(WireError.Invalid, new BitFields { team = (Team)8 });
        Refuses(WireError.UnknownTag, new BitFields { mood = (Mood)3 });
        Refuses(WireError.Invalid, new Ends { bytes = { 0xFF } });
        Refuses(WireError.Invalid, new Ends { size = ulong.MaxValue });
        Refuses(WireError.InvalidText, new Prefixes { latin = "中" });
        Refuses(WireError.InvalidText, new Prefixes { java = "\uD83D" });
        Refuses(WireError.TooLong, new Prefixes { title = new string('a', 401) });

        string message = Refuses(WireError.Invalid, new Ends { count = 1 });
        Check.Equal(message.Contains("Ends.count is 1") && message.Contains("Ends.points"), true);
        message = Refuses(WireError.Invalid, new Conditions { weapon = 1 });
        Check.Equal(message.Contains("Conditions.weapon") && message.Contains("Conditions.armed"), true);

        Check.Bytes(new Order.Halt().ToBytes(), "FF22 00");
        Check.Report();
    }

    static string Refuses(WireError kind, IWireMessage message) => Check.Refuses(kind, () => message.ToBytes()).Message;

    static void Refuses(WireError kind, IWireData data) => Check.Refuses(kind, () => data.ToBytes());
}
