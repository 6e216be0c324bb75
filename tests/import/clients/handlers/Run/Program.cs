using System;
using System.IO;
using UnityEngine;
using static ClientHandle;
using static Frames;

static class Program
{
    static byte[] Receive(params object[] parts)
    {
        byte[] rest = Little(parts), frame = Little(rest.Length, rest);
        Client.instance.HandleData(frame);
        return frame;
    }

    static void Main()
    {
        var sent = new MemoryStream();
        Client.instance = new Client { stream = sent, myId = 513, username = "ada" };
        var device = new Guid("00112233-4455-6677-8899-aabbccddeeff");
        ClientSend.Hello(device);
        ToServer(Take(sent), 513, "ada", device);
        var body = new Transform { position = new Vector3(1.5f, -2, 300.25f), rotation = new Quaternion(0.5f, -0.5f, 0.25f, 1) };
        ClientSend.Movement(new[] { true, false, true }, body);
        ToServer(Take(sent), true, false, true, body.position, body.rotation);
        ClientSend.Movement(new bool[0], body);
        ToServer(Take(sent), body.position, body.rotation);
        ClientSend.UseItem(4, true, 77, body.position);
        ToServer(Take(sent), 4, true, 77);
        ClientSend.UseItem(-1, false, 77, body.position);
        ToServer(Take(sent), -1, false, body.position);

        ToClient(Receive(1, 900, 5, "hello", 42), Saw(lastTick, motd, Client.instance.myId), 900, "hello", 42);
        ToClient(Receive(2, 901, 2, 3, "ada", 12.5f, 2, "bo", -3f), Saw(lastTick, scores), 901, "ada", 12.5f, "bo", -3f);
        ToClient(Receive(2, 902, 0), Saw(lastTick, scores), 902);
        ToClient(Receive(3, 903, true, 6), Saw(lastTick, room), 903, 6);
        ToClient(Receive(3, 904, false), Saw(lastTick, room), 904);
        ToClient(Receive(4, 905, 8f, 0.75f, -16f), Saw(lastTick, lastHit), 905, 8f, 0.75f, -16f);
    }
}
