using System;
using System.Collections.Generic;
using System.IO;
using System.Text;
using static Frames;

static class Program
{
    static byte[] Text(string s) => Little((ushort)(s.Length * 2), Encoding.Unicode.GetBytes(s));

    static void Receive(ushort id, byte[] body, params object[] values)
    {
        byte[] frame = Little((ushort)(body.Length + 4), id, body);
        IPacket seen = null;
        new ServerSession { OnPacket = p => seen = p }.OnRecv(new ArraySegment<byte>(Little(-1, frame), 4, frame.Length));
        ToClient(frame, Saw(seen), values);
    }

    static void Main()
    {
        var sent = new MemoryStream();
        var session = new ServerSession { Stream = sent };
        session.Say(3, "\uc548\ub155 all", 1700000000123);
        ToServer(Take(sent), 3, "\uc548\ub155 all", 1700000000123);
        session.Say(200, "", -1);
        ToServer(Take(sent), 200, "", -1);
        session.Equip(new List<C_Loadout.Skill> { new C_Loadout.Skill { id = 410, cooldown = 1.5f }, new C_Loadout.Skill { id = -9, cooldown = 0.25f } }, true);
        ToServer(Take(sent), 410, 1.5f, -9, 0.25f, true);
        session.Equip(new List<C_Loadout.Skill>(), false);
        ToServer(Take(sent), false);

        Receive(3, Little(70001, Text("gg \u2605")), 70001, "gg \u2605");
        Receive(4, Little((ushort)2, true, Text("Mina"), 1500.5, false, Text("Bo"), -0.125), true, "Mina", 1500.5, false, "Bo", -0.125);
        Receive(4, Little((ushort)0));
    }
}
