using DarkRift;

namespace Dungeon
{
    public enum Tag : ushort { Login = 10, Doors, Cast, Party = 300, Leave }
    public enum Element : byte { Fire = 1, Frost, Storm }

    public class LoginRequest : IDarkRiftSerializable
    {
        public string Name { get; set; }
        public uint Build { get; set; }

        public void Serialize(SerializeEvent e) { e.Writer.Write(Name); e.Writer.Write(Build); }
        public void Deserialize(DeserializeEvent e) { Name = e.Reader.ReadString(); Build = e.Reader.ReadUInt32(); }
    }

    public struct Door : IDarkRiftSerializable
    {
        public ushort Id;
        public bool Open;

        public void Serialize(SerializeEvent e) { e.Writer.Write(Id); e.Writer.Write(Open); }
        public void Deserialize(DeserializeEvent e) { Id = e.Reader.ReadUInt16(); Open = e.Reader.ReadBoolean(); }
    }

    public class Party : IDarkRiftSerializable
    {
        public string[] Members;
        public bool[] Ready;
        public Door Entrance;

        public void Serialize(SerializeEvent e)
        {
            e.Writer.Write(Members);
            e.Writer.Write(Ready);
            e.Writer.Write(Entrance);
        }

        public void Deserialize(DeserializeEvent e)
        {
            Members = e.Reader.ReadStrings();
            Ready = e.Reader.ReadBooleans();
            Entrance = e.Reader.ReadSerializable<Door>();
        }
    }
}
