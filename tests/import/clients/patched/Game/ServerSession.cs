using System;
using System.Collections.Generic;
using System.IO;
using System.Net;
using System.Net.Sockets;

public static class SendBuffer
{
    static byte[] _chunk = new byte[65535];
    static int _used;

    public static ArraySegment<byte> Open(int reserve)
    {
        if (_chunk.Length - _used < reserve) { _chunk = new byte[65535]; _used = 0; }
        return new ArraySegment<byte>(_chunk, _used, reserve);
    }

    public static ArraySegment<byte> Close(int used)
    {
        var segment = new ArraySegment<byte>(_chunk, _used, used);
        _used += used;
        return segment;
    }
}

public class ServerSession
{
    public Stream Stream;
    public Action<IPacket> OnPacket;
    readonly Dictionary<ushort, Func<ArraySegment<byte>, IPacket>> _makers = new Dictionary<ushort, Func<ArraySegment<byte>, IPacket>>();

    public ServerSession()
    {
        _makers.Add((ushort)PacketID.S_Chat, MakePacket<S_Chat>);
        _makers.Add((ushort)PacketID.S_PlayerList, MakePacket<S_PlayerList>);
    }

    public void Connect(IPEndPoint endPoint)
    {
        var socket = new Socket(endPoint.AddressFamily, SocketType.Stream, ProtocolType.Tcp);
        socket.Connect(endPoint);
        Stream = new NetworkStream(socket);
    }

    public void Say(byte channel, string text, long now) => Send(new C_Chat { channel = channel, text = text, sentAt = now }.Write());
    public void Equip(List<C_Loadout.Skill> skills, bool ready) => Send(new C_Loadout { skills = skills, ready = ready }.Write());
    void Send(ArraySegment<byte> segment) => Stream.Write(segment.Array, segment.Offset, segment.Count);

    static IPacket MakePacket<T>(ArraySegment<byte> frame) where T : IIncoming, new() { T packet = new T(); packet.Read(frame); return packet; }

    // Returns how many bytes were used.
    public int OnRecv(ArraySegment<byte> buffer)
    {
        int done = 0;
        while (buffer.Count - done >= 4)
        {
            ushort size = BitConverter.ToUInt16(buffer.Array, buffer.Offset + done);
            if (size < 4 || buffer.Count - done < size) break;
            ushort id = BitConverter.ToUInt16(buffer.Array, buffer.Offset + done + 2);
            if (_makers.TryGetValue(id, out var make)) OnPacket(make(new ArraySegment<byte>(buffer.Array, buffer.Offset + done, size)));
            done += size;
        }
        return done;
    }
}
