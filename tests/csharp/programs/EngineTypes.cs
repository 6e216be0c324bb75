using System;
using UnityEngine;
using WireCore;

// Generated classes hold UnityEngine's own types, and make no garbage for them.
static class EngineTypes
{
    static void Main()
    {
        var red = new Color32 { r = 255, a = 128 };
        var place = new Place
        {
            Position = new Vector3(1, 2, 3),
            Rotation = new Quaternion { w = 1 },
            Path = { new Vector2 { x = 1 }, new Vector2 { y = 1 } },
            Target = new Vector4 { z = 2 },
            Tint = new Color { a = 1 },
        };
        Check.Bytes(place.ToBytes(), Expected.Place);
        var paint = new Paint
        {
            ByCell = { { new Vector2Int { x = -1, y = 300 }, red } },
            Palette = { red, new Color32() },
            Brushes = { new Brush { Color = red }, new Brush() },
            Corners = new[] { new Vector3Int { z = 7 }, new Vector3Int() },
        };
        Check.Equal(((Paint)PacketFrames.Read(paint.ToBytes())).Palette.Contains(red), true);
        Check.Equal(place.ToString().StartsWith("Place { Position = (1.00, 2.00, 3.00), "), true);

        var room = new byte[1000];
        Place placeCopy = new Place();
        Paint paintCopy = new Paint { Palette = null };
        long allocated = 0;
        for (int round = 0; round < 10; round++)
        {
            long before = GC.GetAllocatedBytesForCurrentThread();
            placeCopy.ReadFrom(new ReadOnlySpan<byte>(room, 0, place.WriteTo(room)));
            paintCopy.ReadFrom(new ReadOnlySpan<byte>(room, 0, paint.WriteTo(room)));
            allocated = GC.GetAllocatedBytesForCurrentThread() - before;
        }
        Check.Equal(allocated, 0);
        Check.Equal(placeCopy.Position.z, 3);
        Check.Equal(paintCopy.ByCell[new Vector2Int { x = -1, y = 300 }].a, 128);
        Check.Report();
    }
}
