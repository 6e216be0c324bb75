using System.Collections.Generic;
using RiptideNetworking;
using UnityEngine;

public class NetworkManager : MonoBehaviour
{
    public static NetworkManager Singleton { get; } = new NetworkManager();
    public Client Client { get; } = new Client();

    public void Connect(string ip, ushort port) => Client.Connect($"{ip}:{port}");
    public void FixedUpdate() => Client.Tick();
}

public class Driver : MonoBehaviour
{
    public static Dictionary<ushort, Driver> list = new Dictionary<ushort, Driver>();
    public static List<Standing> standings = new List<Standing>();
    public static float[] sectors;
    public static long finishedAt;

    public string username;
    public bool[] keys = new bool[6];

    public void SendName()
    {
        Message message = Message.Create(MessageSendMode.reliable, (ushort)ClientToServerId.name);
        message.AddString(username);
        NetworkManager.Singleton.Client.Send(message);
    }

    public void SendInput(uint tick)
    {
        Message message = Message.Create(MessageSendMode.unreliable, ClientToServerId.input);
        message.AddUInt(tick);
        message.AddBools(keys);
        message.AddVector3(transform.position);
        NetworkManager.Singleton.Client.Send(message);
    }

    public void Buy(Tyre tyre, short count, int[] coupons)
    {
        NetworkManager.Singleton.Client.Send(
            Message.Create(MessageSendMode.reliable, ClientToServerId.buy).Add((byte)tyre).Add(count).AddInts(coupons, true, true));
    }

    private static void Spawn(ushort id, string username, Vector3 position)
    {
        Driver driver = new Driver { username = username };
        driver.transform.position = position;
        list[id] = driver;
    }

    [MessageHandler((ushort)ServerToClientId.spawned)]
    private static void Spawned(Message message)
    {
        Spawn(message.GetUShort(), message.GetString(), message.GetVector3());
    }

    [MessageHandler((ushort)ServerToClientId.standings)]
    private static void Standings(Message message)
    {
        standings.Clear();
        byte count = message.GetByte();
        for (int i = 0; i < count; i++)
            standings.Add(message.GetStanding());
    }

    [MessageHandler((ushort)ServerToClientId.lap)]
    private static void Lap(Message message)
    {
        sectors = message.GetFloats(3);
        finishedAt = message.GetLong();
    }
}
