using LiteNetLib.Utils;
using UnityEngine;

namespace Skirmish
{
    public enum PacketType : byte { Input, Snapshot, Emote, Serialized }
    public enum Role : byte { Scout = 1, Medic, Gunner }

    public static class NetExtensions
    {
        public static void Put(this NetDataWriter writer, Vector2 v) { writer.Put(v.x); writer.Put(v.y); }
        public static Vector2 GetVector2(this NetDataReader reader)
        {
            Vector2 v;
            v.x = reader.GetFloat();
            v.y = reader.GetFloat();
            return v;
        }
    }

    public class JoinRequest
    {
        public string UserName { get; set; }
        public Role Role { get; set; }
        public int[] Perks { get; set; }
    }

    public class JoinAccepted
    {
        public byte PlayerId { get; set; }
        public Vector2 Spawn { get; set; }
        public string Map { get; set; }
    }

    public struct InputPacket : INetSerializable
    {
        public ushort Tick;
        public Vector2 Aim;
        public bool Firing;

        public void Serialize(NetDataWriter writer) { writer.Put(Tick); writer.Put(Aim); writer.Put(Firing); }
        public void Deserialize(NetDataReader reader) { Tick = reader.GetUShort(); Aim = reader.GetVector2(); Firing = reader.GetBool(); }
    }

    public struct UnitState : INetSerializable
    {
        public byte Id;
        public Vector2 Position;

        public void Serialize(NetDataWriter writer) { writer.Put(Id); writer.Put(Position); }
        public void Deserialize(NetDataReader reader) { Id = reader.GetByte(); Position = reader.GetVector2(); }
    }

    public struct Snapshot : INetSerializable
    {
        public ushort Tick;
        public int Used;
        public UnitState[] Units;

        public void Serialize(NetDataWriter writer)
        {
            writer.Put(Tick);
            writer.Put((byte)Used);
            for (int i = 0; i < Used; i++) Units[i].Serialize(writer);
        }

        public void Deserialize(NetDataReader reader)
        {
            Tick = reader.GetUShort();
            Used = reader.GetByte();
            if (Units == null || Units.Length < Used) Units = new UnitState[Used];
            for (int i = 0; i < Used; i++) Units[i].Deserialize(reader);
        }
    }
}
