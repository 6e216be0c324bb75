using System;
using System.IO;
using UnityEngine;
using static Frames;

static class Program
{
    static readonly GameLink link = new GameLink { Wire = new MemoryStream() };

    static byte[] Sent()
    {
        link.Flush();
        return Take((MemoryStream)link.Wire);
    }

    static byte[] Receive(ushort op, params object[] parts)
    {
        byte[] body = Big(parts), frame = Big((ushort)(body.Length + 4), op, body);
        link.Wire = new MemoryStream(frame);
        link.Poll();
        return frame;
    }

    static void Main()
    {
        var ticket = new Guid("a1b2c3d4-e5f6-0718-293a-4b5c6d7e8f90");
        link.SendAuth("J\u00fcrgen", ticket, -70000);
        ToServer(Sent(), "J\u00fcrgen", ticket, -70000);
        link.SendWalk(300, -65, new Vector2(12.5f, -0.25f), 3.75f);
        ToServer(Sent(), 300, -65, 12.5f, -0.25f, 3.75f);
        link.SendWalk(uint.MaxValue, int.MinValue, new Vector2(-300, 7.75f), -1);
        ToServer(Sent(), uint.MaxValue, int.MinValue, -300f, 7.75f, -1f);
        link.SendWalk(0, 1, new Vector2(0, 1), 0.5f);
        ToServer(Sent(), 0, 1, 0f, 1f, 0.5f);
        link.SendSay(2, "ol\u00e1 all");
        ToServer(Sent(), 2, "ol\u00e1 all");
        link.SendSay(255, "");
        ToServer(Sent(), 255, "");

        ToClient(Receive(0x0101, -123456, new byte[3], (byte)5, "north"), Saw(link.SessionId, link.Realm), -123456, "north");
        ToClient(Receive(0x0201, (ushort)40000, (short)-1250, (short)75), Saw(link.Walker, link.WalkerAt), 40000, -12.5f, 0.75f);
        ToClient(Receive(0x0202, "caf\u00e9"), Saw(link.LastLine), "caf\u00e9");
        ToClient(Receive(0x0300, new byte[] { 2, 0xac, 0x02, 0x81, 0x01, 7, 10 }), Saw(link.Ledger), 300, -65, 7, 5);
        ToClient(Receive(0x0300, (byte)0), Saw(link.Ledger));
    }
}
