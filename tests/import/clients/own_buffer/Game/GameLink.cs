using System;
using System.Collections.Generic;
using System.IO;
using System.Net.Sockets;
using System.Text;
using UnityEngine;

public static class Op
{
    public const ushort Auth = 0x0101, Walk = 0x0201, Say = Walk + 1, Ledger = 0x0300;
}

public class Entry { public uint account; public int change; }

public class GameLink
{
    const float UnitsPerMetre = 100f;
    public Stream Wire;
    public int SessionId;
    public string Realm, LastLine;
    public ushort Walker;
    public Vector2 WalkerAt;
    public readonly List<Entry> Ledger = new List<Entry>();
    readonly Queue<byte[]> outbox = new Queue<byte[]>();

    public void Connect(string host, int port) { Wire = new TcpClient(host, port) { NoDelay = true }.GetStream(); }

    static ByteBuf Start(ushort op) => new ByteBuf().U16(0).U16(op);

    void Post(ByteBuf buf)
    {
        buf.PatchU16(0, buf.Remaining);
        lock (outbox) outbox.Enqueue(buf.ToArray());
    }

    public void Flush()
    {
        lock (outbox)
            while (outbox.Count > 0) { byte[] frame = outbox.Dequeue(); Wire.Write(frame, 0, frame.Length); }
    }

    public void SendAuth(string user, Guid ticket, int build) => Post(Start(Op.Auth).Str(user).Raw(Encoding.ASCII.GetBytes(ticket.ToString())).I32(build));

    public void SendWalk(uint step, int turn, Vector2 to, float speed)
    {
        ByteBuf buf = Start(Op.Walk).VarUInt(step).VarInt(turn);
        buf.I16((short)(to.x * UnitsPerMetre)).I16((short)Mathf.RoundToInt(to.y * UnitsPerMetre));
        Post(buf.F32(speed));
    }

    public void SendSay(byte channel, string line) => Post(Start(Op.Say).U8(channel).Raw(Encoding.UTF8.GetBytes(line)));

    byte[] ReadExactly(int count)
    {
        var bytes = new byte[count];
        for (int got = 0; got < count;)
        {
            int n = Wire.Read(bytes, got, count - got);
            if (n == 0) throw new EndOfStreamException();
            got += n;
        }
        return bytes;
    }

    public void Poll()
    {
        byte[] header = ReadExactly(4);
        int size = header[0] << 8 | header[1], op = header[2] << 8 | header[3];
        var body = new ByteBuf(ReadExactly(size - 4));
        if (op == Op.Auth) OnAuth(body);
        else if (op == Op.Walk) OnWalk(body);
        else if (op == Op.Say) LastLine = body.ReadText(body.Remaining);
        else if (op == Op.Ledger) OnLedger(body);
        else Debug.LogWarning("Unknown op " + op);
    }

    void OnAuth(ByteBuf b) { SessionId = b.ReadI32(); b.Skip(3); Realm = b.ReadStr(); }

    void OnWalk(ByteBuf b)
    {
        Walker = b.ReadU16();
        float x = b.ReadI16() / UnitsPerMetre, y = b.ReadI16() / UnitsPerMetre;
        WalkerAt = new Vector2(x, y);
    }

    void OnLedger(ByteBuf b)
    {
        Ledger.Clear();
        uint count = b.ReadVarUInt();
        while (count-- > 0) Ledger.Add(new Entry { account = b.ReadVarUInt(), change = b.ReadVarInt() });
    }
}
