using System;
using System.IO;

// Samples through .NET's own BinaryReader and BinaryWriter.
static class Pipe
{
    public static void Run()
    {
        using (var reader = new BinaryReader(Console.OpenStandardInput()))
        {
            Program.Expect(reader.ReadInt32() == Sample.Count, "the count of samples");
            for (int i = 0; i < Sample.Count; i++) Read(reader).ExpectNumber(Sample.FirstOfRust + i);
            Program.Expect(reader.BaseStream.ReadByte() < 0, "the end of the input");
        }
        using (var writer = new BinaryWriter(Console.OpenStandardOutput()))
        {
            writer.Write(Sample.Count);
            for (int i = 0; i < Sample.Count; i++) Write(writer, Sample.Numbered(Sample.FirstOfPeer + i));
        }
    }

    static Sample Read(BinaryReader reader)
    {
        var sample = new Sample
        {
            Id = reader.ReadInt32(),
            Online = reader.ReadBoolean(),
            Level = reader.ReadInt16(),
            Gold = reader.ReadUInt64(),
            Speed = reader.ReadSingle(),
            Latitude = reader.ReadDouble(),
            Class = reader.ReadInt32(),
            Text = reader.ReadString(),
        };
        for (int left = reader.ReadInt32(); left > 0; left--) sample.Scores.Add(reader.ReadInt32());
        for (int left = reader.ReadInt32(); left > 0; left--) sample.Titles.Add(reader.ReadInt32(), reader.ReadString());
        return sample;
    }

    static void Write(BinaryWriter writer, Sample sample)
    {
        writer.Write(sample.Id);
        writer.Write(sample.Online);
        writer.Write(sample.Level);
        writer.Write(sample.Gold);
        writer.Write(sample.Speed);
        writer.Write(sample.Latitude);
        writer.Write(sample.Class);
        writer.Write(sample.Text);
        writer.Write(sample.Scores.Count);
        sample.Scores.ForEach(writer.Write);
        writer.Write(sample.Titles.Count);
        foreach (var title in sample.Titles)
        {
            writer.Write(title.Key);
            writer.Write(title.Value);
        }
    }
}
