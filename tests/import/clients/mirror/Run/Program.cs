using System;
using System.Collections.Generic;
using System.Linq;
using Mirror;
using Tavern.Lobby;
using UnityEngine;
using static Frames;

static class Program
{
    // Takes the client's last frame to the host, and the host's answer to the client.
    static byte[] Answer()
    {
        Weaver.Dispatch(NetworkClient.Sent, NetworkServer.Handlers);
        Weaver.Dispatch(NetworkServer.Sent, NetworkClient.Handlers);
        return NetworkServer.Sent;
    }

    static void Main()
    {
        var client = new LobbyClient();
        var host = new LobbyHost { Clock = 1700000000123 };
        client.Start();
        host.Start();

        var device = new Guid("10203040-5060-7080-90a0-b0c0d0e0f001");
        client.SignIn("S\u00f8ren", device, new Look { hat = 513, height = 1.75f }, -1000);
        ToServer(NetworkClient.Sent, "S\u00f8ren", device, 513, 1.75f, -1000);
        ToClient(Answer(), Saw(client.LastRefusal), -2);
        string longName = new string('n', 250);
        client.SignIn(longName, device, new Look { hat = 1, height = -0.5f }, 30000);
        ToServer(NetworkClient.Sent, longName, device, 1, -0.5f, 30000);
        ToClient(Answer(), Saw(client.LastRefusal), 500);

        client.Search(Mode.Ranked, null, new List<uint>());
        ToServer(NetworkClient.Sent, Mode.Ranked);
        ToClient(Answer(), Saw(client.Rooms), host.Clock);
        host.Open.Add(new Room { Title = "attic", Seats = 4 });
        host.Open.Add(new Room { Title = "", Seats = 250 });
        client.Search(Mode.Custom, 120, new List<uint> { 7, 241, 70000, 4000000000 });
        ToServer(NetworkClient.Sent, Mode.Custom, 120, 7, 241, 70000, 4000000000);
        ToClient(Answer(), Saw(client.Rooms.rooms.Select(r => Saw(r.Seats, r.Title)), client.Rooms.serverTime), 4, "attic", 250, "", host.Clock);

        client.transform.position = new Vector3(1.5f, -2, 64.25f);
        client.Mark(true);
        ToServer(NetworkClient.Sent, 1.5f, -2f, 64.25f, true);
        ToClient(Answer(), Saw(client.LastMarker), 1.5f, -2f, 64.25f, true);
        client.Leave();
        ToServer(NetworkClient.Sent);
    }
}
