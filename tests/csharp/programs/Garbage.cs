using System;
using System.Linq;
using WireCore;

// Once objects and buffers have grown, sizing, writing, deframing and reading allocate only strings.
static class Garbage
{
    static readonly byte[] Room = new byte[4096];

    static void Main()
    {
        var texts = new Texts
        {
            plain = "short", @var = "a line that is longer than most", big = "中文", nul = "é😀", @fixed = "a",
            unreal = { "a", "한" },
        };
        var nulls = new Hello { region = null, point = null };
        var scalars = new Scalars();
        Check.Equal(Allocated(() => Write(texts, nulls, scalars)), 0);

        IWireMessage[] messages =
        {
            Collections(5), Collections(0), Collections(2), scalars, new PacketHeartbeat(), nulls,
            new Grow { Item1 = { children = { new Tree { next = new Tree() } } } },
            new Batch { Item1 = { new SignalLevel(), new SignalHeartbeat() } },
        };
        Check.Equal(Allocated(() => Write(messages[0], messages[6], messages[7])), 0);

        var ends = new Ends { size = 1, name = "a", bytes = { 1 }, notes = { new Note() }, flags = { true } };
        var prefixes = new Prefixes { title = "a", latin = "é", java = "\0😀", units = "中" };
        var conditions = new Conditions { armed = true, weapon = 1, parts = 6, level = Level.High, bonus = ValueTuple.Create((byte)1, true) };
        IWireMessage integers = new Integers { orders = { new Order.Go() } }, bits = new PacketBitFields();
        Check.Equal(Allocated(() => Write(ends, prefixes, conditions)), 0);
        Check.Equal(Allocated(() => Write(integers, bits, bits)), 0);

        byte[] oldHello = { (byte)nulls.WireId, 0, 0, 0, 1, 0, 0, 0, 7 };
        byte[] stream = messages.SelectMany(message => message.ToBytes()).Concat(oldHello).ToArray();
        var deframer = new WireDeframer(PacketFrames.Header);
        var dispatcher = new WireDispatcher(PacketFrames.Header);
        int handled = 0;
        foreach (IWireMessage message in messages)
        {
            dispatcher.On(PacketFrames.Read(message.ToBytes()), _ => handled++);
        }
        Check.Equal(Allocated(() =>
        {
            handled = 0;
            for (int at = 0; at < stream.Length; at += 100)
            {
                deframer.Push(new ReadOnlySpan<byte>(stream, at, Math.Min(100, stream.Length - at)));
                for (ArraySegment<byte> frame; deframer.TryNext(out frame);)
                {
                    dispatcher.Dispatch(frame);
                }
            }
        }), 0);
        Check.Equal(handled, messages.Length + 1);

        byte[] hello = new Hello { region = "north" }.ToBytes();
        long oneString = Allocated(() => GC.KeepAlive(new string('a', 5)));
        Check.Equal(oneString > 0, true);
        Check.Equal(Allocated(() => nulls.ReadFrom(hello)), oneString);
        Check.Report();
    }

    static Collections Collections(int count)
    {
        var collections = new Collections { by_mood = { { Mood.Calm, null } } };
        for (int i = 0; i < count; i++)
        {
            collections.bytes.Add(1);
            collections.points.Add(new Point());
            collections.grid.Add(new short?[] { 1, null }.ToList());
            collections.titles[i] = "";
            collections.by_point[new Point { x = i }] = ValueTuple.Create((byte)1, "");
            collections.marks.Add(new Mark());
        }
        collections.by_mood[Mood.Angry] = Enumerable.Repeat<Action>(new Action.Move(), count).ToList();
        return collections;
    }

    static void Write(IWireMessage first, IWireMessage second, IWireMessage third)
    {
        int size = first.WireSize() + second.WireSize() + third.WireSize();
        Check.Equal(first.WriteTo(Room) + second.WriteTo(Room) + third.WriteTo(Room), size);
    }

    static long Allocated(System.Action work)
    {
        Repeat(work);
        long before = GC.GetAllocatedBytesForCurrentThread();
        Repeat(work);
        return GC.GetAllocatedBytesForCurrentThread() - before;
    }

    static void Repeat(System.Action work)
    {
        for (int i = 0; i < 100; i++)
        {
            work();
        }
    }
}
