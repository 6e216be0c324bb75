using System;
using System.Collections.Generic;
using System.Linq;
using WireCore;

// The deframer and dispatcher, over fixtures/arena.xml, with fixtures/shop.xml beside it as `Shop`.
static class Streams
{
    static void Main()
    {
        AnySplit();
        BadFrames();
        BadHeaders();
        Backlog();
        Check.Report();
    }

    static byte[] Join(int length) => new C_Join { name = new string('a', length) }.ToBytes();

    static void AnySplit()
    {
        int[] lengths = { 0, 300, 1, 2000, 5 };
        byte[] stream = lengths.SelectMany(length => Join(length).Concat(new S_Leave().ToBytes())).ToArray();
        foreach (int piece in new[] { 1, 2, 3, 7, 100, 1460, stream.Length })
        {
            var kept = new List<C_Join>();
            var deframer = new WireDeframer(PacketFrames.Header);
            var dispatcher = new WireDispatcher(PacketFrames.Header);
            dispatcher.OnNew(() => new C_Join(), kept.Add);
            int unhandled = 0;
            for (int at = 0; at < stream.Length; at += piece)
            {
                deframer.Push(stream.Skip(at).Take(piece).ToArray());
                for (ArraySegment<byte> frame; deframer.TryNext(out frame);)
                {
                    unhandled += dispatcher.Dispatch(frame) ? 0 : 1;
                }
            }
            deframer.Finish();
            Check.Equal(kept.Select(join => join.name.Length).SequenceEqual(lengths), true);
            Check.Equal(unhandled, lengths.Length);
        }
    }

    static void Backlog()
    {
        const int Frames = 20000;
        byte[] join = Join(100);
        var deframer = new WireDeframer(PacketFrames.Header);
        for (int count = 0; count < Frames; count++)
        {
            deframer.Push(join);
        }
        ArraySegment<byte> frame;
        int whole = 0;
        while (deframer.TryNext(out frame))
        {
            whole += frame.SequenceEqual(join) ? 1 : 0;
        }
        Check.Equal(whole, Frames);
        deframer.Push(join);
        Check.Equal(deframer.TryNext(out frame) && frame.Array.Length <= 256 << 10, true);
    }

    static void BadFrames()
    {
        var deframer = new WireDeframer(PacketFrames.Header);
        Func<IWireMessage> next = () =>
        {
            ArraySegment<byte> frame;
            return deframer.TryNext(out frame) ? PacketFrames.Read(frame) : null;
        };
        // Text that points into the next frame, an unknown id, a longer body, and part of a frame.
        deframer.Push(Hex.Parse("0800 0100 0400 6100  0400 6300  0600 0200 FFFF  0900 0100 00"));
        Check.Equal(Check.Refuses(WireError.UnexpectedEnd, () => next()).IsFatal, false);
        Check.Equal(Check.Refuses(WireError.UnknownId, () => next()).IsFatal, false);
        Check.Refuses(WireError.TrailingBytes, deframer.Finish);
        Check.Equal(Check.Refuses(WireError.TrailingBytes, () => next()).IsFatal, false);
        Check.Equal(next(), null);
        Check.Equal(Check.Refuses(WireError.UnexpectedEnd, deframer.Finish).Message.Contains("lacks 4 bytes"), true);

        Check.Equal(Join(32763).Length, 65534);
        Check.Refuses(WireError.FrameTooLarge, () => Join(32764));
    }

    static void BadHeaders()
    {
        ArraySegment<byte> frame;
        var limited = new WireDeframer(PacketFrames.Header, maxFrame: 10);
        limited.Push(Join(1));
        Check.Equal(limited.TryNext(out frame) && frame.Count == 10, true);
        IsFatal(limited, "0B00 0100", WireError.FrameTooLarge);
        IsFatal(new WireDeframer(PacketFrames.Header), "0300 0100", WireError.InvalidHeader);
        IsFatal(new WireDeframer(Shop.MessageFrames.Header), "EA030000 FFFFFFFF", WireError.InvalidHeader);
        IsFatal(new WireDeframer(Shop.MessageFrames.Header), "EA030000 FFFFFF7F", WireError.FrameTooLarge);
    }

    static void IsFatal(WireDeframer deframer, string header, WireError kind)
    {
        ArraySegment<byte> frame;
        for (int repeat = 0; repeat < 2; repeat++)
        {
            deframer.Push(Hex.Parse(header));
            Check.Equal(Check.Refuses(kind, () => deframer.TryNext(out frame)).IsFatal, true);
        }
    }
}
