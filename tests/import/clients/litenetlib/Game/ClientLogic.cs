using LiteNetLib;
using LiteNetLib.Utils;
using UnityEngine;

namespace Skirmish
{
    public class ClientLogic : MonoBehaviour
    {
        public readonly EventBasedNetListener Listener = new EventBasedNetListener();
        public NetPeer Server;
        public JoinAccepted Accepted;
        public Snapshot World;
        private NetManager _manager;
        private readonly NetDataWriter _writer = new NetDataWriter();
        private readonly NetPacketProcessor _processor = new NetPacketProcessor();

        public void Awake()
        {
            _processor.RegisterNestedType<Vector2>((w, v) => w.Put(v), r => r.GetVector2());
            _processor.SubscribeReusable<JoinAccepted>(OnJoinAccepted);
            Listener.NetworkReceiveEvent += OnReceive;
            _manager = new NetManager(Listener);
        }

        public void Connect(string host) { _manager.Start(); Server = _manager.Connect(host, 9050, "skirmish"); }
        public void Update() => _manager.PollEvents();

        public void Join(string name, Role role, int[] perks) => SendPacket(new JoinRequest { UserName = name, Role = role, Perks = perks });
        public void SendInput(InputPacket input) => SendSerializable(PacketType.Input, input, DeliveryMethod.Unreliable);

        public void SendEmote(string emote, ushort[] targets)
        {
            _writer.Reset();
            _writer.Put((byte)PacketType.Emote);
            _writer.Put(emote);
            _writer.PutArray(targets);
            Server.Send(_writer, DeliveryMethod.ReliableOrdered);
        }

        private void SendSerializable<T>(PacketType type, T packet, DeliveryMethod method) where T : INetSerializable
        {
            if (Server == null) return;
            _writer.Reset();
            _writer.Put((byte)type);
            packet.Serialize(_writer);
            Server.Send(_writer, method);
        }

        private void SendPacket<T>(T packet) where T : class, new()
        {
            _writer.Reset();
            _writer.Put((byte)PacketType.Serialized);
            _processor.Write(_writer, packet);
            Server.Send(_writer, DeliveryMethod.ReliableOrdered);
        }

        private void OnReceive(NetPeer peer, NetPacketReader reader, byte channel, DeliveryMethod method)
        {
            var type = (PacketType)reader.GetByte();
            switch (type)
            {
                case PacketType.Snapshot: World.Deserialize(reader); break;
                case PacketType.Serialized: _processor.ReadPacket(reader); break;
                default: Debug.LogWarning("Unhandled packet " + type); break;
            }
            reader.Recycle();
        }

        private void OnJoinAccepted(JoinAccepted packet) { Accepted = packet; }
    }
}
