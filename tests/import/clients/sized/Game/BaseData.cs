using System;
using System.Text;

public abstract class BaseData
{
    public abstract int GetBytesNum();
    public abstract byte[] Writing();
    public abstract int Reading(byte[] bytes, int begin = 0);

    protected static int SizeOf(string s) => sizeof(int) + Encoding.UTF8.GetBytes(s).Length;
    protected void WriteInt(byte[] bytes, int value, ref int index) { BitConverter.GetBytes(value).CopyTo(bytes, index); index += sizeof(int); }
    protected void WriteShort(byte[] bytes, short value, ref int index) { BitConverter.GetBytes(value).CopyTo(bytes, index); index += 2; }
    protected void WriteData(byte[] bytes, BaseData data, ref int index) { data.Writing().CopyTo(bytes, index); index += data.GetBytesNum(); }
    protected void WriteString(byte[] bytes, string value, ref int index)
    {
        byte[] text = Encoding.UTF8.GetBytes(value);
        WriteInt(bytes, text.Length, ref index);
        text.CopyTo(bytes, index);
        index += text.Length;
    }

    protected int ReadInt(byte[] bytes, ref int index) { int value = BitConverter.ToInt32(bytes, index); index += sizeof(int); return value; }
    protected short ReadShort(byte[] bytes, ref int index) { index += 2; return BitConverter.ToInt16(bytes, index - 2); }
    protected T ReadData<T>(byte[] bytes, ref int index) where T : BaseData, new() { T value = new T(); index += value.Reading(bytes, index); return value; }
    protected string ReadString(byte[] bytes, ref int index)
    {
        int length = ReadInt(bytes, ref index);
        string value = Encoding.UTF8.GetString(bytes, index, length);
        index += length;
        return value;
    }
}

public abstract class BaseMsg : BaseData
{
    public abstract int GetID();
    public override byte[] Writing() => throw new NotSupportedException();
    public override int Reading(byte[] bytes, int begin = 0) => 0;

    protected byte[] Begin(ref int index)
    {
        byte[] bytes = new byte[GetBytesNum()];
        WriteInt(bytes, GetID(), ref index);
        WriteInt(bytes, bytes.Length - 8, ref index);
        return bytes;
    }
}
