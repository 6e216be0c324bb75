using System;
using System.Collections.Generic;
using WireCore;

// Fields mean what they do in Rust, which a round trip alone would not show. `Expected` has Rust's bytes.
static class Values
{
    static void Main()
    {
        var scalars = new Scalars
        {
            small = new ValueTuple<byte, sbyte, ushort, short>(1, -2, 3, -4),
            @int = -5,
            @uint = 6,
            @long = -7,
            @ulong = 8,
            huge = ValueTuple.Create(new WireUInt128(9, 10), new WireInt128(-1, 11)),
            @float = 1.5f,
            @double = -2.5,
            flag = true,
            wide_flag = false,
            letter = '中',
            big = ValueTuple.Create((ushort)12, -13, 14UL, 0.5f, '한', new WireInt128(15, 16)),
            id = new Guid("00112233-4455-6677-8899-aabbccddeeff"),
            position = { x = 1, y = 2, z = 3 },
            wrapped_count = 17,
        };
        Check.Bytes(scalars.ToBytes(), Expected.Scalars);

        var act = new Act
        {
            actor = 1,
            action = new Action.Repeat { Item1 = 2, Item2 = new Action.Say { text = "é😀", loud = true } },
            mood = Mood.Asleep,
            weather = (Weather)(-7),
        };
        Check.Bytes(act.ToBytes(), Expected.Act);
        var repeat = (Action.Repeat)Action.ReadFrom(act.action.ToBytes());
        Check.Equal(((Action.Say)repeat.Item2).text, "é😀");

        var batch = new Batch { Item1 = { new SignalHeartbeat(), new SignalLevel { Item1 = 3 } } };
        Check.Bytes(batch.ToBytes(), Expected.Batch);
        Check.Equal(new PacketHeartbeat().WireId, 1);

        var guid = new Guid("00112233-4455-6677-8899-aabbccddeeff");
        var encodings = new Encodings
        {
            letters = { 'A', '中', new WireRune(0x1F600) },
            initial = 'é',
            unit = '한',
            dot_net = guid,
            printed = guid,
            unreal = guid,
            wide_flags = { true },
            unreal_flags = ValueTuple.Create(true, new List<bool> { true, false }, new[] { false, true }),
        };
        Check.Bytes(encodings.ToBytes(), Expected.Encodings);

        // Null is written as empty, which is also what a new object holds.
        var nulls = new Collections
        {
            bytes = null, points = null, grid = null, counted = null, bare = null, tags = null, by_point = null,
        };
        Check.Bytes(nulls.ToBytes(), Expected.EmptyCollections);
        Check.Bytes(new Collections().ToBytes(), Expected.EmptyCollections);
        Check.Bytes(new Hello { region = null, point = null }.ToBytes(), Expected.EmptyHello);
        Check.Bytes(new Act { action = null }.ToBytes(), Expected.EmptyAct);
        Check.Report();
    }
}
