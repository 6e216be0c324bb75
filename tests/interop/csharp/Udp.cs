using System;
using System.Collections.Generic;
using System.Linq;
using System.Net;
using System.Net.Sockets;

// A client of acknowledged UDP that acts out a bad network: it sends each packet twice, all but the
// first in reverse, and ignores the first copy of the server's packet 2.
class Udp
{
    readonly UdpClient socket = new UdpClient(new IPEndPoint(IPAddress.Loopback, 0));
    readonly HashSet<int> received = new HashSet<int>();
    readonly HashSet<int> acknowledged = new HashSet<int>();
    int session, acks;
    bool hasIgnoredOne;

    public Udp(int port)
    {
        socket.Client.ReceiveTimeout = Program.PatienceMs;
        socket.Connect(IPAddress.Loopback, port);
    }

    public void Run()
    {
        SendTwice(1);
        while (session == 0) Receive();
        for (int sequence = Sample.Count; sequence > 1; sequence--) SendTwice(sequence);
        // The server answers both copies of packet 1, and at least one other repeat.
        while (acknowledged.Count < Sample.Count || acks < Sample.Count + 2 || received.Count < Sample.Count) Receive();
    }

    void SendTwice(int sequence)
    {
        byte[] payload = Body.BaseData.Write(Sample.Numbered(Sample.FirstOfPeer + sequence - 1));
        long time = DateTime.UtcNow.Ticks / TimeSpan.TicksPerMillisecond;
        for (int copy = 0; copy < 2; copy++) Send(sequence, time, sequence, payload);
    }

    void Send(int sequence, long time, int kind, byte[] payload)
    {
        byte[] datagram = new[] { payload.Length, session, sequence, -sequence }.SelectMany(BitConverter.GetBytes)
            .Concat(BitConverter.GetBytes(time))
            .Concat(new[] { kind, 1000 + sequence }.SelectMany(BitConverter.GetBytes))
            .Concat(payload).ToArray();
        socket.Send(datagram, datagram.Length);
    }

    void Receive()
    {
        IPEndPoint from = null;
        byte[] datagram = socket.Receive(ref from);
        Func<int, int> field = offset => BitConverter.ToInt32(datagram, offset);
        int sequence = field(8), kind = field(24);
        if (session == 0) session = field(4);
        Program.Expect(datagram.Length == 32 + field(0), "the payload's size");
        Program.Expect(session != 0 && field(4) == session, "one session");
        Program.Expect(field(12) == -sequence && field(28) == 1000 + sequence, "the module and message ids");
        if (kind == 0)
        {
            Program.Expect(field(0) == 0 && BitConverter.ToInt64(datagram, 16) == 0, "a bare ACK");
            acknowledged.Add(sequence);
            acks++;
        }
        else if (sequence == 2 && !hasIgnoredOne)
        {
            hasIgnoredOne = true;
        }
        else
        {
            Program.Expect(kind == sequence, "the kind");
            Body.BaseData.Read(datagram.Skip(32).ToArray()).ExpectNumber(Sample.FirstOfRust + sequence - 1);
            received.Add(sequence);
            Send(sequence, 0, 0, new byte[0]);
        }
    }
}
