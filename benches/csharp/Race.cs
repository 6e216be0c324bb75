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
    }

    static void Row<T>(string name, List<T> samples, Func<T, byte[]> byHand) where T : BaseMsg, IWireMessage
    {
        if (!samples.All(sample => byHand(sample).SequenceEqual(Room.Take(sample.WriteTo(Room)))))
        {
            throw new Exception($"The bytes of {name} differ.");
        }
        BaseMsg[] legacy = samples.ToArray<BaseMsg>();
        IWireMessage[] messages = samples.ToArray<IWireMessage>();
        Action[] passes =
        {
            () => { foreach (T sample in samples) GC.KeepAlive(byHand(sample)); },
            () => { foreach (IWireMessage message in messages) message.WriteTo(Room); },
            () => { foreach (BaseMsg message in legacy) GC.KeepAlive(message.Writing()); },
        };
        double[] times = MedianTimes(passes).Select(time => time / samples.Count).ToArray();
        double[] bytes = passes.Select(pass => (double)Allocated(pass) / samples.Count).ToArray();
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
