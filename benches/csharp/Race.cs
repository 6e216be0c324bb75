using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Linq;
using WireCore;

// Contenders take turns, in rotating order, so that a busy machine slows them alike.
static class Race
{
    const int Turns = 41;
    const double TurnMilliseconds = 5;
    const double WarmUpMilliseconds = 500;

    static readonly byte[] Room = new byte[1 << 16];

    static void Main()
    {
        Console.WriteLine("| workload | by hand | `WriteTo` | speed-up | `Writing` | speed-up | bytes by hand | bytes, `WriteTo` |");
        Console.WriteLine("|---|--:|--:|--:|--:|--:|--:|--:|");
        Row("movement", Samples.Many(1024, Samples.Movement), ByHand.Writing);
        Row("player", Samples.Many(1024, Samples.Player), ByHand.Writing);
        Row("snapshot", Samples.Many(8, Samples.Snapshot), ByHand.Writing);
        Row("chat", Samples.Many(16, Samples.Chat), ByHand.Writing);

        Console.WriteLine("\n| workload | by hand | reused object | speed-up | new object | speed-up | bytes by hand | bytes, reused |");
        Console.WriteLine("|---|--:|--:|--:|--:|--:|--:|--:|");
        ReadRow("movement", Samples.Many(1024, Samples.Movement), ByHandReading.Movement, () => new Movement());
        ReadRow("player", Samples.Many(1024, Samples.Player), ByHandReading.Player, () => new Player());
        ReadRow("snapshot", Samples.Many(8, Samples.Snapshot), ByHandReading.Snapshot, () => new Snapshot());
        ReadRow("chat", Samples.Many(16, Samples.Chat), ByHandReading.Chat, () => new Chat());
    }

    static void ReadRow<T>(string name, List<T> samples, Func<byte[], T> byHand, Func<IWireMessage> create) where T : IWireMessage
    {
        byte[][] frames = samples.Select(sample => sample.ToBytes()).ToArray();
        IWireMessage reused = create();
        foreach (byte[] frame in frames)
        {
            reused.ReadFrom(frame);
            if (!reused.ToBytes().SequenceEqual(frame) || !byHand(frame).ToBytes().SequenceEqual(frame))
            {
                throw new Exception($"The values of {name} differ.");
            }
        }
        Print(name, frames.Length,
            () => { foreach (byte[] frame in frames) GC.KeepAlive(byHand(frame)); },
            () => { foreach (byte[] frame in frames) reused.ReadFrom(frame); },
            () => { foreach (byte[] frame in frames) create().ReadFrom(frame); });
    }

    static void Row<T>(string name, List<T> samples, Func<T, byte[]> byHand) where T : BaseMsg, IWireMessage
    {
        if (!samples.All(sample => byHand(sample).SequenceEqual(Room.Take(sample.WriteTo(Room)))))
        {
            throw new Exception($"The bytes of {name} differ.");
        }
        BaseMsg[] legacy = samples.ToArray<BaseMsg>();
        IWireMessage[] messages = samples.ToArray<IWireMessage>();
        Print(name, samples.Count,
            () => { foreach (T sample in samples) GC.KeepAlive(byHand(sample)); },
            () => { foreach (IWireMessage message in messages) message.WriteTo(Room); },
            () => { foreach (BaseMsg message in legacy) GC.KeepAlive(message.Writing()); });
    }

    static void Print(string name, int count, params Action[] passes)
    {
        double[] times = MedianTimes(passes).Select(time => time / count).ToArray();
        double[] bytes = passes.Select(pass => (double)Allocated(pass) / count).ToArray();
        Console.WriteLine(
            $"| {name} | {times[0]:F0} | {times[1]:F0} | **{times[0] / times[1]:F1}×** | {times[2]:F0} | " +
            $"{times[0] / times[2]:F1}× | {bytes[0]:F0} | {bytes[1]:0.###} |");
    }

    static IEnumerable<double> MedianTimes(Action[] passes)
    {
        Array.ForEach(passes, pass => Nanoseconds(pass, WarmUpMilliseconds));
        List<double>[] times = passes.Select(_ => new List<double>()).ToArray();
        for (int turn = 0; turn < Turns; turn++)
        {
            for (int place = 0; place < passes.Length; place++)
            {
                int contender = (turn + place) % passes.Length;
                times[contender].Add(Nanoseconds(passes[contender], TurnMilliseconds));
            }
        }
        return times.Select(all => all.OrderBy(time => time).ElementAt(Turns / 2));
    }

    static double Nanoseconds(Action pass, double milliseconds)
    {
        var watch = Stopwatch.StartNew();
        int count = 0;
        for (; watch.Elapsed.TotalMilliseconds < milliseconds; count++)
        {
            pass();
        }
        return watch.Elapsed.TotalMilliseconds * 1e6 / count;
    }

    static long Allocated(Action pass)
    {
        long before = GC.GetAllocatedBytesForCurrentThread();
        pass();
        return GC.GetAllocatedBytesForCurrentThread() - before;
    }
}
