// mcs -out:client.exe *.cs && mono client.exe PORT
using System;
using System.IO;
using System.Net.Sockets;
using System.Threading;

public class Client
{
    readonly Stream stream;
    bool welcomed, moved;

    Client(int port) { stream = new TcpClient("127.0.0.1", port).GetStream(); }

    // A frame is a u16 length of the rest, a u16 id, and the body.
    void Send(ClientPacket packet)
    {
        var rest = new MemoryStream();
        var writer = new BinaryWriter(rest);
        writer.Write((ushort)packet.id);
        packet.Write(writer);

        var socket = new BinaryWriter(stream);
        socket.Write((ushort)rest.Length);
        socket.Write(rest.ToArray());
    }

    void Receive()
    {
        var socket = new BinaryReader(stream);
        ushort length = socket.ReadUInt16();
        var reader = new BinaryReader(new MemoryStream(socket.ReadBytes(length)));
        switch ((PacketId)reader.ReadUInt16())
        {
            case PacketId.Welcome:
                var welcome = new Welcome();
                welcome.Read(reader);
                Console.WriteLine($"Welcome, player {welcome.playerId}: {welcome.motd}");
                welcomed = true;
                break;
            case PacketId.Moved:
                var move = new Moved();
                move.Read(reader);
                Console.WriteLine(FormattableString.Invariant($"Player {move.playerId} moved to {move.x}, {move.y}"));
                moved = true;
                break;
        }
    }

    static void Fail(string reason)
    {
        Console.Error.WriteLine(reason);
        Environment.Exit(1);
    }

    static void Main(string[] args)
    {
        ushort port = 0;
        if (args.Length == 0 || !ushort.TryParse(args[0], out port)) Fail("Usage: client.exe PORT");
        using (new Timer(_ => Fail("The server did not answer in time."), null, 8000, Timeout.Infinite))
        {
            try
            {
                var client = new Client(port);
                client.Send(new Join { name = "Ada" });
                client.Send(new Move { x = 1.5f, y = -2f });
                while (!client.welcomed || !client.moved) client.Receive();
            }
            catch (Exception e) when (e is IOException || e is SocketException)
            {
                Fail($"The connection to port {port} failed: {e.Message}");
            }
        }
    }
}
