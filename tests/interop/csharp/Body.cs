using System;
using System.Collections.Generic;
using System.Text;

// A sample under BaseData or Pdl, with BitConverter and Encoding as a Unity client uses them.
class Body
{
    public static readonly Body BaseData = new Body(), Pdl = new Body();

    byte[] input;
    int position;

    Encoding TextEncoding => this == Pdl ? Encoding.Unicode : Encoding.UTF8;

    public byte[] Write(Sample sample)
    {
        var output = new List<byte>();
        output.AddRange(BitConverter.GetBytes(sample.Id));
        output.AddRange(BitConverter.GetBytes(sample.Online));
        output.AddRange(BitConverter.GetBytes(sample.Level));
        output.AddRange(BitConverter.GetBytes(sample.Gold));
        output.AddRange(BitConverter.GetBytes(sample.Speed));
        output.AddRange(BitConverter.GetBytes(sample.Latitude));
        output.AddRange(TagOrLength(sample.Class));
        WriteText(output, sample.Text);
        output.AddRange(BitConverter.GetBytes((short)sample.Scores.Count));
        foreach (int score in sample.Scores) output.AddRange(BitConverter.GetBytes(score));
        output.AddRange(BitConverter.GetBytes((short)sample.Titles.Count));
        foreach (var title in sample.Titles)
        {
            output.AddRange(BitConverter.GetBytes(title.Key));
            WriteText(output, title.Value);
        }
        return output.ToArray();
    }

    public Sample Read(byte[] bytes)
    {
        input = bytes;
        position = 0;
        var sample = new Sample
        {
            Id = ReadInt(),
            Online = BitConverter.ToBoolean(input, Advance(1)),
            Level = ReadShort(),
            Gold = BitConverter.ToUInt64(input, Advance(8)),
            Speed = BitConverter.ToSingle(input, Advance(4)),
            Latitude = BitConverter.ToDouble(input, Advance(8)),
            Class = ReadTagOrLength(),
            Text = ReadText(),
        };
        for (int left = ReadShort(); left > 0; left--) sample.Scores.Add(ReadInt());
        for (int left = ReadShort(); left > 0; left--) sample.Titles.Add(ReadInt(), ReadText());
        Program.Expect(position == input.Length, "the end of the body");
        return sample;
    }

    byte[] TagOrLength(int value) => this == Pdl ? BitConverter.GetBytes((ushort)value) : BitConverter.GetBytes(value);

    void WriteText(List<byte> output, string text)
    {
        output.AddRange(TagOrLength(TextEncoding.GetByteCount(text)));
        output.AddRange(TextEncoding.GetBytes(text));
    }

    int Advance(int size) => (position += size) - size;
    int ReadInt() => BitConverter.ToInt32(input, Advance(4));
    short ReadShort() => BitConverter.ToInt16(input, Advance(2));
    int ReadTagOrLength() => this == Pdl ? BitConverter.ToUInt16(input, Advance(2)) : ReadInt();

    string ReadText()
    {
        int size = ReadTagOrLength();
        return TextEncoding.GetString(input, Advance(size), size);
    }
}
