using System;
using System.Collections.Generic;
using System.IO;
using System.Net.Sockets;

public class NetMgr : UnityEngine.MonoBehaviour
{
    public Stream stream;
    public Queue<BaseMsg> received = new Queue<BaseMsg>();
    private byte[] cache = new byte[64 * 1024];
    private int cacheNum;

    public void Connect(string host, int port) { stream = new TcpClient(host, port).GetStream(); }
    public void Send(BaseMsg msg) { byte[] bytes = msg.Writing(); stream.Write(bytes, 0, bytes.Length); }
    public void Beat() => Send(new HeartMsg());
    public void Login(string account) => Send(new LoginMsg { account = account, version = 20107 });
    public void SaveBag(int gold, List<Item> items) => Send(new BagMsg { gold = gold, items = items });

    public void Receive()
    {
        cacheNum += stream.Read(cache, cacheNum, cache.Length - cacheNum);
        int now = 0;
        while (cacheNum - now >= 8)
        {
            int msgID = BitConverter.ToInt32(cache, now), length = BitConverter.ToInt32(cache, now + 4);
            if (cacheNum - now - 8 < length) break;
            BaseMsg msg = null;
            switch (msgID)
            {
                case BagMsg.ID: msg = new BagMsg(); break;
                case 1003: msg = new KickMsg(); break;
            }
            if (msg != null) { msg.Reading(cache, now + 8); received.Enqueue(msg); }
            now += 8 + length;
        }
        Array.Copy(cache, now, cache, 0, cacheNum - now);
        cacheNum -= now;
    }
}
