using System;
using System.Collections.Generic;
using System.IO;
using UnityEngine;

namespace Caravan.Net
{
    public enum PacketType : byte { Join = 1, Vehicle = 2, Roster = 3, Patch = 4, Market = 20 }
    public enum Team : short { None = -1, Red = 1, Blue = 2 }
    [Flags] public enum Changed : byte { None = 0, Position = 1, Health = 2, Title = 1 << 2 }

    public static class BinaryExtensions
    {
        public static void Write(this BinaryWriter w, Vector2 v) { w.Write(v.x); w.Write(v.y); }
        public static Vector2 ReadVector2(this BinaryReader r) => new Vector2(r.ReadSingle(), r.ReadSingle());
        public static void WriteList<T>(this BinaryWriter w, List<T> list, Action<BinaryWriter, T> write)
        {
            w.Write((ushort)list.Count);
            foreach (T item in list) write(w, item);
        }
    }

    public abstract class BasePacket
    {
        public PacketType Type { get; private set; }
        public uint Sender;
        protected BasePacket(PacketType type) { Type = type; }
        protected virtual void WriteBody(BinaryWriter w) { }
        protected virtual void ReadBody(BinaryReader r) { }

        public byte[] Serialize()
        {
            using (var ms = new MemoryStream())
            using (var w = new BinaryWriter(ms))
            {
                w.Write((byte)Type);
                w.Write(Sender);
                WriteBody(w);
                return ms.ToArray();
            }
        }

        public BasePacket Deserialize(BinaryReader r) { Sender = r.ReadUInt32(); ReadBody(r); return this; }
    }

    public class JoinPacket : BasePacket
    {
        public string Name; public Guid Account; public Team Team; public string Password; public List<string> Mods;
        public JoinPacket() : base(PacketType.Join) { }
        protected override void WriteBody(BinaryWriter w)
        {
            w.Write(Name);
            w.Write(Account.ToByteArray());
            w.Write((short)Team);
            w.Write(Password != null);
            if (Password != null) w.Write(Password);
            w.WriteList(Mods, (o, mod) => o.Write(mod));
        }
    }

    public class VehiclePacket : BasePacket
    {
        public bool IsCar; public float Fuel; public ushort Cargo; public byte[] Wheels = new byte[4];
        public VehiclePacket() : base(PacketType.Vehicle) { }
        protected override void WriteBody(BinaryWriter w)
        {
            w.Write(IsCar);
            if (IsCar) w.Write(Fuel); else w.Write(Cargo);
            for (int i = 0; i < 4; i++) w.Write(Wheels[i]);
        }
        protected override void ReadBody(BinaryReader r)
        {
            IsCar = r.ReadBoolean();
            if (!IsCar) Cargo = r.ReadUInt16(); else Fuel = r.ReadSingle();
            Wheels = r.ReadBytes(4);
        }
    }

    public class RosterPacket : BasePacket
    {
        public int[] Ids; public bool[] Alive;
        public RosterPacket() : base(PacketType.Roster) { }
        protected override void WriteBody(BinaryWriter w)
        {
            w.Write(Ids.Length);
            for (int i = 0; i < Ids.Length; i++) { w.Write(Ids[i]); w.Write(Alive[i]); }
        }
        protected override void ReadBody(BinaryReader r)
        {
            int n = r.ReadInt32();
            Ids = new int[n]; Alive = new bool[n];
            for (int i = 0; i < n; i++) { Ids[i] = r.ReadInt32(); Alive[i] = r.ReadBoolean(); }
        }
    }

    public class PatchPacket : BasePacket
    {
        public Changed Mask; public Vector2 Position; public short Health; public string Title;
        public PatchPacket() : base(PacketType.Patch) { }
        protected override void WriteBody(BinaryWriter w)
        {
            w.Write((byte)Mask);
            if ((Mask & Changed.Position) != 0) w.Write(Position);
            if ((Mask & Changed.Health) == Changed.Health) w.Write(Health);
            if (Mask.HasFlag(Changed.Title)) w.Write(Title);
        }
        protected override void ReadBody(BinaryReader r)
        {
            Mask = (Changed)r.ReadByte();
            if (Mask.HasFlag(Changed.Position)) Position = r.ReadVector2();
            if ((Mask & Changed.Health) != 0) Health = r.ReadInt16();
            if ((Mask & Changed.Title) != Changed.None) Title = r.ReadString();
        }
    }

    public class MarketPacket : BasePacket
    {
        public Dictionary<string, long> Prices = new Dictionary<string, long>();
        public MarketPacket() : base(PacketType.Market) { }
        protected override void ReadBody(BinaryReader r)
        {
            for (int left = r.ReadByte(); left > 0; left--) { string good = r.ReadString(); Prices[good] = r.ReadInt64(); }
        }
    }
}
