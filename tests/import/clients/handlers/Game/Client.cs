using System;
using System.Collections.Generic;
using System.IO;
using System.Net.Sockets;
using UnityEngine;

public class Client : MonoBehaviour
{
    public static Client instance = new Client();
    public Stream stream;
    public int myId;
    public string username;
    private delegate void PacketHandler(int _tick, Packet _packet);
    private static Dictionary<int, PacketHandler> handlers = new Dictionary<int, PacketHandler>()
    {
        { (int)ServerPackets.welcome, ClientHandle.Welcome },
        { (int)ServerPackets.scores, ClientHandle.Scores },
        { (int)ServerPackets.seat, ClientHandle.Seat },
        { (int)ServerPackets.hit, ClientHandle.Hit },
    };
    private List<byte> pending = new List<byte>();

    public void Connect(string _ip, int _port) { stream = new TcpClient(_ip, _port).GetStream(); }

    public void SendData(Packet _packet)
    {
        _packet.WriteLength();
        byte[] _bytes = _packet.ToArray();
        try { stream.Write(_bytes, 0, _bytes.Length); }
        catch (IOException _ex) { Debug.Log($"Send failed: {_ex}"); }
    }

    public void HandleData(byte[] _data)
    {
        pending.AddRange(_data);
        while (pending.Count >= 4)
        {
            int _length = BitConverter.ToInt32(pending.ToArray(), 0);
            if (_length <= 0 || pending.Count < 4 + _length) return;
            using (Packet _packet = new Packet(pending.GetRange(4, _length).ToArray()))
            {
                int _id = _packet.ReadInt();
                int _tick = _packet.ReadInt();
                handlers[_id](_tick, _packet);
            }
            pending.RemoveRange(0, 4 + _length);
        }
    }
}

public static class ClientSend
{
    public static void Hello(Guid _device)
    {
        using (Packet _packet = new Packet((int)ClientPackets.hello))
        {
            _packet.Write(Client.instance.myId);
            _packet.Write(Client.instance.username);
            _packet.Write(_device);
            Client.instance.SendData(_packet);
        }
    }

    public static void Movement(bool[] _inputs, Transform _body)
    {
        using (Packet _packet = new Packet((int)ClientPackets.movement))
        {
            _packet.Write(_inputs.Length);
            foreach (bool _input in _inputs) _packet.Write(_input);
            _packet.Write(_body.position);
            _packet.Write(_body.rotation);
            Client.instance.SendData(_packet);
        }
    }

    public static void UseItem(short _slot, bool _onPlayer, int _targetId, Vector3 _point)
    {
        using (Packet _packet = new Packet((int)ClientPackets.useItem))
        {
            _packet.Write(_slot);
            _packet.Write(_onPlayer);
            if (_onPlayer) _packet.Write(_targetId); else _packet.Write(_point);
            Client.instance.SendData(_packet);
        }
    }
}
