using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using Caravan.Net;
using UnityEngine;
using static Frames;

static class Program
{
    const uint Me = 3000000000;
    static readonly MemoryStream sent = new MemoryStream();

    static T Receive<T>(byte[] frame) where T : BasePacket => (T)new Connection { Stream = new MemoryStream(frame) }.Receive();

    static void Both<T>(Func<T, object[]> seen, params object[] values) where T : BasePacket
    {
        byte[] frame = Take(sent);
        T packet = Receive<T>(frame);
        ToServer(frame, Me, values);
        ToClient(frame, Saw(packet.Sender, seen(packet)), Me, values);
    }

    static void Market(byte[] body, params object[] values)
    {
        byte[] frame = Little((ushort)(body.Length + 5), (byte)20, 1u, body);
        var packet = Receive<MarketPacket>(frame);
        ToClient(frame, Saw(packet.Sender, packet.Prices), 1, values);
    }

    static void Main()
    {
        var net = new Connection { Stream = sent, LocalId = Me };
        var account = new Guid("0f1e2d3c-4b5a-6978-8796-a5b4c3d2e1f0");
        string longName = new string('n', 130);
        net.Join(new JoinPacket { Name = "Ren\u00e9e", Account = account, Team = Team.Blue, Password = "sesame", Mods = new List<string> { "maps", "hats" } });
        ToServer(Take(sent), Me, "Ren\u00e9e", account, Team.Blue, "sesame", "maps", "hats");
        net.Join(new JoinPacket { Name = longName, Account = account, Team = Team.None, Mods = new List<string>() });
        ToServer(Take(sent), Me, longName, account, Team.None);

        Func<VehiclePacket, object[]> vehicle = p => Saw(p.IsCar, p.IsCar ? (object)p.Fuel : p.Cargo, p.Wheels);
        net.Drive(new VehiclePacket { IsCar = true, Fuel = 42.5f, Wheels = new byte[] { 1, 2, 3, 250 } });
        Both(vehicle, true, 42.5f, 1, 2, 3, 250);
        net.Drive(new VehiclePacket { Cargo = 60000, Wheels = new byte[] { 9, 8, 7, 6 } });
        Both(vehicle, false, 60000, 9, 8, 7, 6);

        Func<RosterPacket, object[]> roster = p => Saw(p.Ids.Zip(p.Alive, (id, alive) => Saw(id, alive)));
        net.ShareRoster(new[] { 11, -12, 70000 }, new[] { true, false, true });
        Both(roster, 11, true, -12, false, 70000, true);
        net.ShareRoster(new int[0], new bool[0]);
        Both(roster);

        Func<Changed, Vector2, short, string, object[]> patch = (mask, position, health, title) => Saw(
            mask,
            mask.HasFlag(Changed.Position) ? (object)position : null,
            mask.HasFlag(Changed.Health) ? (object)health : null,
            mask.HasFlag(Changed.Title) ? title : null);
        foreach (Changed mask in new[] { 0, 1, 2, 4, 7 })
        {
            net.Update(new PatchPacket { Mask = mask, Position = new Vector2(2.5f, -8), Health = -300, Title = "scout" });
            Both<PatchPacket>(p => patch(p.Mask, p.Position, p.Health, p.Title), patch(mask, new Vector2(2.5f, -8), -300, "scout"));
        }

        Market(Little((byte)2, (byte)4, "salt", 5000000000L, (byte)3, "tea", -7L), "salt", 5000000000L, "tea", -7);
        Market(Little((byte)0));
    }
}
