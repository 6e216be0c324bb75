using System;
using System.Collections.Generic;
using WireCore;

// For each line of hex, prints the frame as it is written again, or why it is refused.
static class Echo
{
    static readonly Dictionary<long, IWireMessage> Earlier = new Dictionary<long, IWireMessage>();

    static void Main()
    {
        for (string line; (line = Console.ReadLine()) != null;)
        {
            byte[] input = Hex.Parse(line);
            string fresh = Verdict(() => PacketFrames.Read(input));
            string reused = Verdict(() => ReadOverEarlier(input));
            Console.WriteLine(fresh == reused ? fresh : $"a new object gives {fresh}, an old one {reused}");
        }
    }

    // The old object may be what a failed read has left.
    static IWireMessage ReadOverEarlier(byte[] input)
    {
        long id = PacketFrames.Header.IdOf(input);
        IWireMessage old;
        Earlier.TryGetValue(id, out old);
        return Earlier[id] = PacketFrames.Read(input, old);
    }

    static string Verdict(Func<IWireMessage> read)
    {
        IWireMessage message = null;
        try
        {
            message = read();
            // Filled, so that a byte which is skipped or sized wrongly shows.
            byte[] output = WireItems.Filled(message.WireSize(), (byte)0xEE);
            return message.WriteTo(output) == output.Length ? "ok " + Hex.Of(output) : "the size is too large";
        }
        catch (WireException error)
        {
            return error.Kind + (message == null ? "" : " on write");
        }
    }
}
