using System.Linq;
using WireCore;

// Each line is a stream: its protocol, the largest frame, and its pieces. Prints what it held.
static class HeaderStreams
{
    static void Main()
    {
        for (string line; (line = System.Console.ReadLine()) != null;)
        {
            string[] words = line.Split(' ');
            System.Console.WriteLine(
                words[0] == "Console" ? Events(words, ConsoleFrames.Header, frame => ConsoleFrames.Read(frame))
                : words[0] == "Packed" ? Events(words, PackedFrames.Header, frame => PackedFrames.Read(frame))
                : words[0] == "Varied" ? Events(words, VariedFrames.Header, frame => VariedFrames.Read(frame))
                : words[0] == "Login" ? Events(words, LoginFrames.Header, frame => LoginFrames.Read(frame))
                : Events(words, DatagramFrames.Header, frame => DatagramFrames.Read(frame)));
        }
    }

    static string Events(string[] words, WireHeader header, System.Func<byte[], IWireMessage> read)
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
