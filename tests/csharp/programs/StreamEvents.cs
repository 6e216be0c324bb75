using System.Linq;
using WireCore;

// What a deframer finds in a stream: the words are its protocol, the largest frame, and its pieces.
static class StreamEvents
{
    public static string Events(string[] words, WireHeader header, System.Func<byte[], IWireMessage> read)
    {
        var deframer = new WireDeframer(header, int.Parse(words[1]));
        string events = "";
        try
        {
            foreach (string piece in words.Skip(2))
            {
                deframer.Push(Hex.Parse(piece));
                for (System.ArraySegment<byte> frame; deframer.TryNext(out frame);)
                {
                    events += Verdict(() => read(frame.ToArray())) + " ";
                }
            }
            deframer.Finish();
            return events + "end";
        }
        catch (WireException error)
        {
            return events + (error.IsFatal ? "fatal" : error.Message);
        }
    }

    static string Verdict(System.Func<IWireMessage> read)
    {
        try
        {
            return Hex.Of(read().ToBytes()).ToLowerInvariant();
        }
        catch (WireException error)
        {
            return "!" + error.Kind;
        }
    }
}
