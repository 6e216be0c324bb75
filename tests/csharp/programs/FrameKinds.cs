using System;
using WireCore;
using static StreamEvents;

// Checks what cannot be written or read. Then each line is a stream, as in HeaderStreams.
static class FrameKinds
{
    static void Refuses(WireError kind, string words, Action action)
    {
        try
        {
            action();
        }
        catch (WireException error) when (error.Kind == kind && error.Message.Contains(words))
        {
            return;
        }
        throw new Exception($"no {kind} error with: {words}");
    }

    static void Main()
    {
        const string most = " 18446744073709551615";
        Refuses(WireError.InvalidHeader, "-1", () => new Strange { id = 2, body = new byte[3] }.ToBytes());
        Refuses(WireError.FrameTooLarge, "128", () => new Strange { id = 2, body = new byte[132] }.ToBytes());
        Refuses(WireError.InvalidHeader, "0", () => new Data().ToBytes());
        Refuses(WireError.Invalid, most, () => new Unhashed { id = ulong.MaxValue }.ToBytes());
        Refuses(WireError.UnknownTag, most, () => Shape.ReadFrom(Hex.Parse("ffffffffffffffff")));
        Refuses(WireError.UnknownId, most, () => new Low().ReadFrom(Hex.Parse("00ffffffffffffffff")));
        if (new KeepAlive().WireId != WireHeader.KeepAliveId)
        {
            throw new Exception("a keep-alive has another id");
        }
        for (string line; (line = Console.ReadLine()) != null;)
        {
            string[] words = line.Split(' ');
            Console.WriteLine(
                words[0] == "Batch" ? Events(words, BatchFrames.Header, frame => BatchFrames.Read(frame))
                : words[0] == "Counted" ? Events(words, CountedFrames.Header, frame => CountedFrames.Read(frame))
                : words[0] == "Checked" ? Events(words, CheckedFrames.Header, frame => CheckedFrames.Read(frame))
                : words[0] == "Peer" ? Events(words, PeerFrames.Header, frame => PeerFrames.Read(frame))
                : words[0] == "Pulse" ? Events(words, PulseFrames.Header, frame => PulseFrames.Read(frame))
                : Events(words, HashedFrames.Header, frame => HashedFrames.Read(frame)));
        }
    }
}
