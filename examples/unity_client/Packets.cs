using System.IO;

public enum PacketId : ushort { Join = 1, Move = 2, Welcome = 3, Moved = 4 }

public abstract class ClientPacket
{
    public readonly PacketId id;

    protected ClientPacket(PacketId id) { this.id = id; }

    public abstract void Write(BinaryWriter writer);
}

public class Join : ClientPacket
{
    public string name;

    public Join() : base(PacketId.Join) { }

    public override void Write(BinaryWriter writer)
    {
        writer.Write(name);
    }
}

public class Move : ClientPacket
{
    public float x, y;

    public Move() : base(PacketId.Move) { }

    public override void Write(BinaryWriter writer)
    {
        writer.Write(x);
        writer.Write(y);
    }
}

public class Welcome
{
    public int playerId;
    public string motd;

    public void Read(BinaryReader reader)
    {
        playerId = reader.ReadInt32();
        motd = reader.ReadString();
    }
}

public class Moved
{
    public int playerId;
    public float x, y;

    public void Read(BinaryReader reader)
    {
        playerId = reader.ReadInt32();
        x = reader.ReadSingle();
        y = reader.ReadSingle();
    }
}
