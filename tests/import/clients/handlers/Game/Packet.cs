using System;
using System.Collections.Generic;
using System.Text;
using UnityEngine;

public enum ClientPackets { hello = 1, movement, useItem }
public enum ServerPackets { welcome = 1, scores, seat, hit }

public class Packet : IDisposable
{
    private List<byte> buffer = new List<byte>();
    private byte[] readable;
    private int readPos;

    public Packet(int _id) { Write(_id); }
    public Packet(byte[] _data) { readable = _data; }
    public void WriteLength() { buffer.InsertRange(0, BitConverter.GetBytes(buffer.Count)); }
    public byte[] ToArray() { return buffer.ToArray(); }
    public void Dispose() { buffer = null; readable = null; }

    public void Write(byte[] _value) { buffer.AddRange(_value); }
    public void Write(short _value) { buffer.AddRange(BitConverter.GetBytes(_value)); }
    public void Write(int _value) { buffer.AddRange(BitConverter.GetBytes(_value)); }
    public void Write(float _value) { buffer.AddRange(BitConverter.GetBytes(_value)); }
    public void Write(bool _value) { buffer.AddRange(BitConverter.GetBytes(_value)); }
    public void Write(string _value) { Write(_value.Length); buffer.AddRange(Encoding.ASCII.GetBytes(_value)); }
    public void Write(Guid _value) { byte[] _bytes = _value.ToByteArray(); Write(_bytes.Length); Write(_bytes); }
    public void Write(Vector3 _value) { Write(_value.x); Write(_value.y); Write(_value.z); }
    public void Write(Quaternion _value) { Write(_value.x); Write(_value.y); Write(_value.z); Write(_value.w); }

    public int ReadInt(bool _move = true)
    {
        if (readable.Length < readPos + 4) throw new Exception("No int left in the packet");
        int _value = BitConverter.ToInt32(readable, readPos);
        if (_move) readPos += 4;
        return _value;
    }
    public float ReadFloat() { float _value = BitConverter.ToSingle(readable, readPos); readPos += 4; return _value; }
    public bool ReadBool() { return readable[readPos++] != 0; }
    public Vector3 ReadVector3() { return new Vector3(ReadFloat(), ReadFloat(), ReadFloat()); }
    public string ReadString()
    {
        int _length = ReadInt();
        string _value = Encoding.ASCII.GetString(readable, readPos, _length);
        readPos += _length;
        return _value;
    }
}
