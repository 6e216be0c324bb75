using static StreamEvents;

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
}
