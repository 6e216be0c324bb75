using System;
using System.Text;

// Everything is in network byte order.
public sealed class ByteBuf
{
    byte[] data;
    int head, tail;

    public ByteBuf() { data = new byte[32]; }
    public ByteBuf(byte[] bytes) { data = bytes; tail = bytes.Length; }
    public int Remaining => tail - head;
    public byte[] ToArray() { var copy = new byte[tail]; Buffer.BlockCopy(data, 0, copy, 0, tail); return copy; }
    void Ensure(int more) { if (tail + more > data.Length) Array.Resize(ref data, (tail + more) * 2); }

    public ByteBuf U8(int v) { Ensure(1); data[tail++] = (byte)v; return this; }
    public ByteBuf I16(short v) => U8(v >> 8).U8(v & 0xFF);
    public ByteBuf U16(ushort v) { Ensure(2); data[tail] = (byte)(v >> 8); data[tail + 1] = (byte)v; tail += 2; return this; }
    public ByteBuf I32(int v) { for (int shift = 24; shift >= 0; shift -= 8) U8(v >> shift); return this; }
    public ByteBuf Raw(byte[] bytes) { Ensure(bytes.Length); Array.Copy(bytes, 0, data, tail, bytes.Length); tail += bytes.Length; return this; }
    public ByteBuf F32(float v)
    {
        byte[] bytes = BitConverter.GetBytes(v);
        if (BitConverter.IsLittleEndian) Array.Reverse(bytes);
        return Raw(bytes);
    }
    public ByteBuf VarUInt(uint v)
    {
        while (v >= 0x80) { U8((byte)(v | 0x80)); v >>= 7; }
        return U8((byte)v);
    }
    public ByteBuf VarInt(int v) => VarUInt((uint)((v << 1) ^ (v >> 31)));
    public ByteBuf Str(string s) { byte[] bytes = Encoding.UTF8.GetBytes(s); return U8(bytes.Length).Raw(bytes); }
    public void PatchU16(int at, int v) { data[at] = (byte)(v >> 8); data[at + 1] = (byte)(v & 0xFF); }

    public byte ReadU8() => data[head++];
    public short ReadI16() => (short)(ReadU8() << 8 | ReadU8());
    public ushort ReadU16() { int v = (data[head] << 8) | data[head + 1]; head += 2; return (ushort)v; }
    public int ReadI32() => data[head++] << 24 | data[head++] << 16 | data[head++] << 8 | data[head++];
    public void Skip(int count) { head += count; }
    public uint ReadVarUInt()
    {
        uint result = 0;
        int shift = 0;
        byte b;
        do { b = ReadU8(); result |= (uint)(b & 0x7F) << shift; shift += 7; } while ((b & 0x80) != 0);
        return result;
    }
    public int ReadVarInt() { uint n = ReadVarUInt(); return (int)(n >> 1) ^ -(int)(n & 1); }
    public string ReadStr() => ReadText(ReadU8());
    public string ReadText(int length) { string s = Encoding.UTF8.GetString(data, head, length); head += length; return s; }
}
