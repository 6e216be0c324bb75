using System;
using System.Collections.Generic;
using System.IO;
using System.Net;
using System.Net.Sockets;
using System.Text;
using Lantern;
using static Frames;

static class Program
{
    static readonly Link link = new Link();
    static BinaryReader server;

    static void Sent(int size, params object[] values) => ToServer(server.ReadBytes(size), values);

    static void Receive(byte[] frame, Func<object[]> seen, params object[] values)
    {
        server.BaseStream.Write(frame, 0, frame.Length);
        try { link.Receive(); }
        catch (InvalidOperationException refusal) { seen = () => Saw(refusal.Message); }
        ToClient(frame, seen(), values);
    }

    static void Main()
    {
        var listener = new TcpListener(IPAddress.Loopback, 0);
        listener.Start();
        link.Open(((IPEndPoint)listener.LocalEndpoint).Port);
        TcpClient peer = listener.AcceptTcpClient();
        peer.ReceiveTimeout = 10000;
        server = new BinaryReader(peer.GetStream());

        link.Enter("Zo\u00eb", -2);
        Sent(8, "Zo\u00eb", -2);
        link.Walk(1.5f, -4);
        Sent(9, 1.5f, -4f);
        link.Switch(true, 7);
        Sent(2, 7);
        link.Switch(false, 8);
        Sent(2, 8);
        link.Pack(new List<int> { 70000, -1 });
        Sent(12, 70000, -1);
        link.TradeAndLeave(new short[] { 300, 0 });
        Sent(7, 300, 0);
        Sent(1);

        byte[] wide = Encoding.Unicode.GetBytes("\u5bbf 9\0");
        Receive(Little((byte)1, "Caf\u00e9\0", wide, (short)3), () => Saw(link.Title, link.Text, link.Floor), "Caf\u00e9", "\u5bbf 9", 3);
        Receive(Little((byte)2, true, (ushort)101, true, (ushort)0, false), () => Saw(link.Rooms), 101, 0);
        Receive(Little((byte)3, (byte)0, "Ann\0", (byte)4, "\0", (byte)255), () => Saw(link.Guests), 0, "Ann", 4, "");
        Receive(Little((byte)4, (byte)4, "full"), null, "full");
    }
}
