using System.IO;
using System.Net.Sockets;

namespace Caravan.Net
{
    public class Connection
    {
        public Stream Stream;
        public uint LocalId;

        public void Open(string host, int port) { var tcp = new TcpClient(); tcp.Connect(host, port); Stream = tcp.GetStream(); }
        public void Join(JoinPacket join) => Send(join);
        public void Drive(VehiclePacket vehicle) => Send(vehicle);
        public void ShareRoster(int[] ids, bool[] alive) => Send(new RosterPacket { Ids = ids, Alive = alive });
        public void Update(PatchPacket patch) => Send(patch);

        void Send(BasePacket packet)
        {
            packet.Sender = LocalId;
            byte[] data = packet.Serialize();
            var w = new BinaryWriter(Stream);
            w.Write((ushort)data.Length);
            w.Write(data);
            w.Flush();
        }

        public BasePacket Receive()
        {
            var socket = new BinaryReader(Stream);
            var r = new BinaryReader(new MemoryStream(socket.ReadBytes(socket.ReadUInt16())));
            switch ((PacketType)r.ReadByte())
            {
                case PacketType.Vehicle: return new VehiclePacket().Deserialize(r);
                case PacketType.Roster: return new RosterPacket().Deserialize(r);
                case PacketType.Patch: return new PatchPacket().Deserialize(r);
                case PacketType.Market: return new MarketPacket().Deserialize(r);
                default: return null;
            }
        }
    }
}
