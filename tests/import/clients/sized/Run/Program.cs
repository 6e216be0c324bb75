using System.Collections.Generic;
using System.IO;
using static Frames;

static class Program
{
    static BaseMsg Receive(byte[] frame)
    {
        var net = new NetMgr { stream = new MemoryStream(frame) };
        net.Receive();
        return net.received.Dequeue();
    }

    static void Main()
    {
        var sent = new MemoryStream();
        var net = new NetMgr { stream = sent };
        net.Beat();
        ToServer(Take(sent));
        net.Login("Zo\u00eb");
        ToServer(Take(sent), "Zo\u00eb", 20107);
        net.Login("");
        ToServer(Take(sent), "", 20107);

        net.SaveBag(70000, new List<Item> { new Item { itemId = 301, amount = -2, label = "\u5251" }, new Item { itemId = 7, amount = 999, label = "rope" } });
        byte[] frame = Take(sent);
        ToServer(frame, 70000, 301, -2, "\u5251", 7, 999, "rope");
        ToClient(frame, Saw(Receive(frame)), 70000, 301, -2, "\u5251", 7, 999, "rope");
        net.SaveBag(-5, new List<Item>());
        frame = Take(sent);
        ToServer(frame, -5);
        ToClient(frame, Saw(Receive(frame)), -5);

        frame = Little(1003, 15, 10, 7, "back at");
        ToClient(frame, Saw(Receive(frame)), 10, "back at");
    }
}
