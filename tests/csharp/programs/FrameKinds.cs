using System;
using System.Net;
using System.Net.Sockets;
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

    // A keep-alive with no handler is no skipped frame.
    static void ConnectionSendsAndReceivesKeepAlives(bool hasHandler)
    {
        var listener = new TcpListener(IPAddress.Loopback, 0);
        listener.Start();
        string events = "";
        var connection = new WireConnection(PeerFrames.Header);
        connection.FrameSkipped += error => events += "skipped ";
        connection.On(new Unchoke(), message => events += "end");
        if (hasHandler)
        {
            connection.On(new KeepAlive(), message => events += "alive ");
        }
        connection.Connect("127.0.0.1", ((IPEndPoint)listener.LocalEndpoint).Port);
        using (Socket server = listener.AcceptSocket())
        {
            server.Send(Hex.Parse("00000000" + "00000000" + "0000000101"));
            for (int turn = 0; turn < 3000 && !events.EndsWith("end"); turn++)
            {
                connection.Poll();
                System.Threading.Thread.Sleep(10);
            }
            connection.Send(new KeepAlive());
            connection.Close();
            server.ReceiveTimeout = 30000;
            var sent = new System.IO.MemoryStream();
            new NetworkStream(server).CopyTo(sent);
            events += " " + Hex.Of(sent.ToArray());
        }
        listener.Stop();
        if (events != (hasHandler ? "alive alive " : "") + "end 00000000")
        {
            throw new Exception(events);
        }
    }

    static void Main()
    {
        ConnectionSendsAndReceivesKeepAlives(true);
        ConnectionSendsAndReceivesKeepAlives(false);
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
