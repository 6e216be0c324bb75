using System.Collections.Generic;
using System.Text;
using DarkRift;
using Dungeon;
using UnityEngine;
using static Frames;

static class Program
{
    static byte[] Text(string s) => Big(s.Length * 2, Encoding.Unicode.GetBytes(s));

    static void Main()
    {
        var game = new DungeonClient();
        var net = game.Client;
        game.Awake();
        game.Login("\u00c5sa");
        ToServer(net.Sent, "\u00c5sa", 70001);
        game.SetDoors(new List<Door> { new Door { Id = 258, Open = true }, new Door { Id = 60000 } });
        ToServer(net.Sent, 258, true, 60000, false);
        game.SetDoors(new List<Door>());
        ToServer(net.Sent);
        game.Cast(Element.Frost, new Vector2(0.75f, -12), -70000);
        ToServer(net.Sent, Element.Frost, 0.75f, -12f, -70000);
        game.Cast(Element.Storm, new Vector2(3, 4.5f), null);
        ToServer(net.Sent, Element.Storm, 3f, 4.5f);
        game.Leave();
        ToServer(net.Sent);

        ToClient(net.Deliver(10, (ushort)515, 86400.5), Saw(game.PlayerId, game.Clock), 515, 86400.5);
        ToClient(net.Deliver(11, 2, (ushort)1, false, (ushort)700, true), Saw(game.Doors), 1, false, 700, true);
        ToClient(net.Deliver(11, 0), Saw(game.Doors));
        byte[] frame = net.Deliver(300, 2, Text("Kai"), Text("\u96ea"), 9, (byte)0xc1, (byte)0x80, (ushort)77, true);
        ToClient(frame, Saw(game.Party), "Kai", "\u96ea", true, true, false, false, false, false, false, true, true, 77, true);
        Same(Saw(Message.Create(300, game.Party).Frame()), frame);
        ToClient(net.Deliver(300, 0, 0, (ushort)5, false), Saw(game.Party), 5, false);
    }
}
