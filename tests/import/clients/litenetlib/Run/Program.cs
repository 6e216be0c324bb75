using System.Linq;
using LiteNetLib;
using LiteNetLib.Utils;
using Skirmish;
using UnityEngine;
using static Frames;

static class Program
{
    static void Main()
    {
        var server = new NetPeer();
        var client = new ClientLogic { Server = server };
        client.Awake();
        client.SendInput(new InputPacket { Tick = 50000, Aim = new Vector2(0.5f, -1.25f), Firing = true });
        ToServer(server.Sent, 50000, 0.5f, -1.25f, true);
        client.SendEmote("wave \u263a", new ushort[] { 3, 700 });
        ToServer(server.Sent, "wave \u263a", 3, 700);
        client.SendEmote("", new ushort[0]);
        ToServer(server.Sent, "");
        client.Join("Ines", Role.Medic, new[] { 5, -70000 });
        ToServer(server.Sent, "Ines", Role.Medic, 5, -70000);
        client.Join("", Role.Gunner, new int[0]);
        ToServer(server.Sent, "", Role.Gunner);

        byte[] frame = Little((byte)1, (ushort)901, (byte)2, (byte)4, 1.5f, 2.5f, (byte)200, -3f, 0.125f);
        client.Listener.Deliver(frame);
        ToClient(frame, Saw(client.World.Tick, client.World.Units), 901, 4, 1.5f, 2.5f, 200, -3f, 0.125f);
        var writer = new NetDataWriter();
        client.World.Serialize(writer);
        Same(Saw(writer.CopyData()), frame.Skip(1));
        frame = Little((byte)1, (ushort)902, (byte)0);
        client.Listener.Deliver(frame);
        ToClient(frame, Saw(client.World.Tick, client.World.Units.Take(client.World.Used)), 902);

        frame = Little((byte)3, NetPacketProcessor.Hash("Skirmish.JoinAccepted"), (byte)9, 64f, -32.5f, (ushort)6, "dunes");
        client.Listener.Deliver(frame);
        ToClient(frame, Saw(client.Accepted.PlayerId, client.Accepted.Spawn, client.Accepted.Map), 9, 64f, -32.5f, "dunes");
    }
}
