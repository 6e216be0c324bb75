using System.Linq;
using UnityEngine;
using static Frames;
using static RiptideNetworking.MessageSendMode;

static class Program
{
    static void Main()
    {
        var net = NetworkManager.Singleton.Client;
        var me = new Driver { username = "Nu\u00f1o", keys = new[] { true, true, false, true, false, false } };
        me.transform.position = new Vector3(10.5f, 0.25f, -99);
        me.SendName();
        ToServer(net.Sent, "Nu\u00f1o");
        me.SendInput(3000000000);
        ToServer(net.Sent, 3000000000, true, true, false, true, false, false, 10.5f, 0.25f, -99f);
        me.Buy(Tyre.hard, -4, new[] { 70000, -1 });
        ToServer(net.Sent, Tyre.hard, -4, 70000, -1);
        me.Buy(Tyre.medium, 300, new int[0]);
        ToServer(net.Sent, Tyre.medium, 300);

        byte[] frame = net.Deliver(unreliable, 1, (ushort)513, (ushort)3, "Eve", 1f, -2.5f, 8f);
        ToClient(frame, Saw(Driver.list.Select(d => Saw(d.Key, d.Value.username, d.Value.transform.position))), 513, "Eve", 1f, -2.5f, 8f);
        ToClient(net.Deliver(unreliable, 2, (byte)2, (ushort)513, 61.5f, (ushort)2, 63.125f), Saw(Driver.standings), 513, 61.5f, 2, 63.125f);
        ToClient(net.Deliver(unreliable, 2, (byte)0), Saw(Driver.standings));
        frame = net.Deliver(unreliable, 3, 20.5f, 19.25f, 21.75f, 1700000000123L);
        ToClient(frame, Saw(Driver.sectors, Driver.finishedAt), 20.5f, 19.25f, 21.75f, 1700000000123L);
    }
}
