using System;
using System.Collections.Generic;
using UnityEngine;
using WireCore;

// What an echo cannot show: the floats between two steps, and that none is copied as its memory.
static class ValueKeys
{
    static void Main()
    {
        var track = new Track { heights = { 1.25f, -1.25f }, spots = { new Spot { x = 1, y = -0.5f } } };
        Check.Bytes(track.ToBytes(), "05000000 12000000 02 03000000 FDFFFFFF 01 64000000 CEFFFFFF");
        var copy = (Track)PacketFrames.Read(track.ToBytes());
        Check.Equal(copy.heights[1], -1.5f);
        Check.Equal(copy.spots[0].y, -0.5f);

        var body = new Body { place = new Vector3(1.25f, 0.005f, -3), plain = new Vector3(1, 0, 0) };
        Check.Bytes(body.ToBytes(), "7D00 0000 D4FE 0000803F 00000000 00000000");

        double[] values = { 0.49999999999999994, 0.5, 2.5, -2.5, 127.49, -128.49 };
        sbyte[] rounded = { 0, 1, 3, -3, 127, -128 };
        for (int at = 0; at < values.Length; at++)
        {
            Check.Equal(unchecked((sbyte)new Exact { value = values[at] }.ToBytes()[8]), rounded[at]);
        }
        foreach (double value in new[] { 127.5, -128.5, double.NaN, double.PositiveInfinity })
        {
            Check.Refuses(WireError.Invalid, () => new Exact { value = value }.ToBytes());
        }

        Check.Bytes(Lines("\r\n\r").ToBytes(), "04000000 07000000 0D0A0D 0D0A0D0A");
        Check.Refuses(WireError.Invalid, () => Lines("a\r\n").ToBytes());
        Check.Refuses(WireError.Invalid, () => Lines("\r\n\r\na").ToBytes());
        Check.Refuses(WireError.InvalidText, () => new Western { text = "\u0080" }.ToBytes());
        Check.Report();
    }

    static Head Lines(string text) => new Head { bytes = new List<byte>(System.Text.Encoding.ASCII.GetBytes(text)) };
}
