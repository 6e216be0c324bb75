using System.Collections.Generic;
using UnityEngine;

public static class ClientHandle
{
    public static int lastTick;
    public static int? room;
    public static string motd;
    public static Vector3 lastHit;
    public static Dictionary<string, float> scores = new Dictionary<string, float>();

    public static void Welcome(int _tick, Packet _packet)
    {
        lastTick = _tick;
        motd = _packet.ReadString();
        Client.instance.myId = _packet.ReadInt();
        Debug.Log($"Server says: {motd}");
    }

    public static void Scores(int _tick, Packet _packet)
    {
        lastTick = _tick;
        scores.Clear();
        int _count = _packet.ReadInt();
        for (int i = 0; i < _count; i++) scores.Add(_packet.ReadString(), _packet.ReadFloat());
    }

    public static void Seat(int _tick, Packet _packet)
    {
        lastTick = _tick;
        room = null;
        if (_packet.ReadBool()) room = _packet.ReadInt();
    }

    public static void Hit(int _tick, Packet _packet) { lastTick = _tick; lastHit = _packet.ReadVector3(); }
}
