using System.Collections.Generic;
using System.Net;
using DarkRift;
using DarkRift.Client;
using UnityEngine;

namespace Dungeon
{
    public class DungeonClient : MonoBehaviour
    {
        public readonly DarkRiftClient Client = new DarkRiftClient();
        public ushort PlayerId;
        public double Clock;
        public Door[] Doors;
        public Party Party;

        public void Awake() { Client.MessageReceived += OnMessage; }
        public void Connect(IPAddress address) => Client.Connect(address, 4296, true);

        public void Login(string name)
        {
            using (Message message = Message.Create((ushort)Tag.Login, new LoginRequest { Name = name, Build = 70001 }))
                Client.SendMessage(message, SendMode.Reliable);
        }

        public void SetDoors(List<Door> doors)
        {
            using (DarkRiftWriter writer = DarkRiftWriter.Create())
            {
                writer.Write(doors.ToArray());
                Send(Tag.Doors, writer);
            }
        }

        public void Cast(Element element, Vector2 aim, int? target)
        {
            using (DarkRiftWriter writer = DarkRiftWriter.Create())
            {
                writer.Write((byte)element);
                writer.Write(aim.x);
                writer.Write(aim.y);
                writer.Write(target.HasValue);
                if (target.HasValue) writer.Write(target.Value);
                Send(Tag.Cast, writer);
            }
        }

        public void Leave()
        {
            using (Message message = Message.CreateEmpty((ushort)Tag.Leave)) Client.SendMessage(message, SendMode.Reliable);
        }

        void Send(Tag tag, DarkRiftWriter writer)
        {
            using (Message message = Message.Create((ushort)tag, writer)) Client.SendMessage(message, SendMode.Reliable);
        }

        void OnMessage(object sender, MessageReceivedEventArgs e)
        {
            using (Message message = e.GetMessage())
            {
                if (message.Tag == (ushort)Tag.Party) { Party = message.Deserialize<Party>(); return; }
                using (DarkRiftReader reader = message.GetReader())
                {
                    switch ((Tag)message.Tag)
                    {
                        case Tag.Login:
                            PlayerId = reader.ReadUInt16();
                            Clock = reader.ReadDouble();
                            break;
                        case Tag.Doors:
                            Doors = reader.ReadSerializables<Door>();
                            break;
                    }
                }
            }
        }
    }
}
