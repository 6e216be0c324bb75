using System.Linq;
using WireCore;

// What writers refuse, and the limits of readers.
static class Refusals
{
    static readonly byte[] Room = new byte[1 << 17];

    static void Main()
    {
        Lengths();
        Contents();
        OpenEnds();
        HalfAnEmoji();
        Depth();
        Memory();
        Check.Report();
    }

    static void Unwritable(WireError kind, IWireMessage message)
    {
        Check.Refuses(kind, () => message.WriteTo(Room));
        Check.Refuses(kind, () => message.ToBytes());
    }

    static void Lengths()
    {
        var collections = new Collections { bytes = new byte[32767].ToList() };
        Check.Equal(collections.WriteTo(Room), collections.WireSize());
        collections.bytes.Add(0);
        Unwritable(WireError.TooLong, collections);
        Unwritable(WireError.InvalidLength, new Collections { counted = new Point[3] });
        Unwritable(WireError.TooLong, new Upload { name = new byte[41].ToList() });
        Unwritable(WireError.TooLong, new Log { Item1 = { "", "", "", "" } });
        Unwritable(WireError.TooLong, new Unknown { id = 500, body = new byte[65] });
        Unwritable(WireError.TooLong, new Texts { @short = "中中中中a" });
        Unwritable(WireError.TooLong, new Texts { wide_fixed = "1234567" });

        var texts = new Texts { plain = "long enough for the encoder", nul = "中", unreal = { "a", "中" } };
        for (int size = 0; size < texts.WireSize(); size++)
        {
            Check.Refuses(WireError.BufferTooSmall, () => texts.WriteTo(new byte[size]));
        }
        Check.Refuses(WireError.UnknownId, () => new Hello().ReadFrom(texts.ToBytes()));
    }

    static void Contents()
    {
        foreach (string text in new[] { "\uD800", "a\uDC00", "\uD800中", "\uDC00\uD800", "\uD800\uD800" })
        {
            Unwritable(WireError.InvalidText, new Texts { plain = text });
            Unwritable(WireError.InvalidText, new Texts { big = text });
            Unwritable(WireError.InvalidText, new Texts { wide_nul = text });
            Unwritable(WireError.InvalidText, new Texts { unreal = { text } });
        }
        Unwritable(WireError.InvalidText, new Texts { nul32 = "a\0" });
        Unwritable(WireError.InvalidText, new Texts { @fixed = "\0" });
        Unwritable(WireError.InvalidChar, new Scalars { letter = '\uD800' });
        Unwritable(WireError.InvalidChar, new Encodings { initial = '\uD800' });
        Unwritable(WireError.InvalidChar, new Encodings { letters = { new WireRune(0x110000) } });
        Unwritable(WireError.UnknownTag, new Act { mood = 0 });
        Unwritable(WireError.UnknownTag, new Act { weather = (Weather)128 });
        Unwritable(WireError.Invalid, new Unknown { id = 1 });
        Unwritable(WireError.Invalid, new Unknown { id = 1L << 31 });
    }

    static void OpenEnds()
    {
        var tail = new Tail { bytes = { 1 } };
        Check.Bytes(new Attach { more = { tail, new Tail() } }.ToBytes().Skip(8), "00 0200 01");
        Unwritable(WireError.Invalid, new Attach { first = new Tail() });
        var two = new Attach { more = { tail, tail } };
        Unwritable(WireError.Invalid, two);
        Check.Refuses(WireError.Invalid, () => two.Writing());
        Check.Equal(Check.Refuses(WireError.Invalid, () => two.WriteBody(Room)).Message.Contains("Tail.bytes"), true);
    }

    static void HalfAnEmoji()
    {
        System.Func<string, Texts> everywhere = text => new Texts
        {
            plain = text, @var = text, big = text, nul = text, wide_nul = text, @fixed = text, wide_fixed = text, unreal = { text },
        };
        string[] broken = { "a\uD83D", "\uDE00a", "\uDE00\uD83D", "\uD83D\uD83D\uDE00" };
        string[] mended = { "a\uFFFD", "\uFFFDa", "\uFFFD\uFFFD", "\uFFFD\uD83D\uDE00" };
        for (int at = 0; at < broken.Length; at++)
        {
            byte[] expected = everywhere(mended[at]).ToBytes();
            Check.Equal(everywhere(broken[at]).Writing().SequenceEqual(expected), true);
            Check.Equal(everywhere(broken[at]).GetBytesNum(), expected.Length);
        }
        Check.Bytes(new PageOfString { items = { "\uD83D" } }.Writing(), "0100 03000000 EFBFBD");
    }

    static Tree Chain(int levels) => new Tree { next = levels == 0 ? null : Chain(levels - 1) };

    static void Depth()
    {
        var cycle = new Tree();
        cycle.children.Add(cycle);
        Unwritable(WireError.DepthLimit, new Grow { Item1 = cycle });
        Unwritable(WireError.DepthLimit, new Grow { Item1 = Chain(129) });

        var tree = new Tree();
        tree.ReadFrom(Chain(128).ToBytes());
        var roomy = new WireLimits { MaxDepth = 129 };
        byte[] deep = Chain(129).ToBytes(roomy);
        Check.Refuses(WireError.DepthLimit, () => tree.ReadFrom(deep));
        tree.ReadFrom(deep, roomy);
        // Each byte is the tag of `Repeat`, or its count.
        Check.Refuses(WireError.DepthLimit, () => Action.ReadFrom(WireItems.Filled(1 << 20, (byte)3)));
    }

    static void Memory()
    {
        var small = new WireLimits { MaxMemory = 1000 };
        byte[] marks = new Collections { marks = new Mark[1000].ToList() }.ToBytes();
        Check.Equal(((Collections)PacketFrames.Read(marks)).marks.Count, 1000);
        Check.Refuses(WireError.MemoryLimit, () => PacketFrames.Read(marks, limits: small));
        byte[] text = new Texts { plain = new string('a', 1000) }.ToBytes();
        Check.Refuses(WireError.MemoryLimit, () => PacketFrames.Read(text, limits: small));
    }
}
