using System;
using System.Collections.Generic;
using System.IO;
using System.Net;
using System.Net.Sockets;
using System.Threading;

// Sends its frames in small pieces and then in one write, and expects ours twice too.
static class Tcp
{
    const int SampleId = 1001, HeartbeatId = 1002;

    public static void Run(Body format, int port)
    {
        using (var client = new TcpClient { NoDelay = true, ReceiveTimeout = Program.PatienceMs })
        {
            client.Connect(IPAddress.Loopback, port);
            NetworkStream stream = client.GetStream();
            var reader = new BinaryReader(stream);
            for (int i = 0; i < 2 * Sample.Count; i++)
            {
                format.Read(ReadFrame(reader, format, SampleId)).ExpectNumber(Sample.FirstOfRust + i % Sample.Count);
                Program.Expect(ReadFrame(reader, format, HeartbeatId).Length == 0, "an empty heartbeat");
            }
            Program.Expect(stream.ReadByte() < 0, "the end of the stream");

            var frames = new List<byte>();
            for (int i = 0; i < Sample.Count; i++)
            {
                AddFrame(frames, format, SampleId, format.Write(Sample.Numbered(Sample.FirstOfPeer + i)));
                AddFrame(frames, format, HeartbeatId, new byte[0]);
            }
            byte[] bytes = frames.ToArray();
            for (int start = 0; start < bytes.Length; start += 5)
            {
                stream.Write(bytes, start, Math.Min(5, bytes.Length - start));
                Thread.Sleep(1);
            }
            stream.Write(bytes, 0, bytes.Length);
        }
    }

    static void AddFrame(List<byte> output, Body format, int id, byte[] body)
    {
        bool isPdl = format == Body.Pdl;
        output.AddRange(isPdl ? BitConverter.GetBytes((ushort)(4 + body.Length)) : BitConverter.GetBytes(id));
        output.AddRange(isPdl ? BitConverter.GetBytes((ushort)id) : BitConverter.GetBytes(body.Length));
        output.AddRange(body);
    }

    static byte[] ReadFrame(BinaryReader reader, Body format, int expectedId)
    {
        bool isPdl = format == Body.Pdl;
        byte[] header = reader.ReadBytes(isPdl ? 4 : 8);
        int id = isPdl ? BitConverter.ToUInt16(header, 2) : BitConverter.ToInt32(header, 0);
        int size = isPdl ? BitConverter.ToUInt16(header, 0) - 4 : BitConverter.ToInt32(header, 4);
        Program.Expect(id == expectedId, "frame " + expectedId);
        return reader.ReadBytes(size);
    }
}
