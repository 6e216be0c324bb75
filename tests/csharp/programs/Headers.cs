using System;
using WireCore;

static class Headers
{
    static void Main()
    {
        OtherFieldsAreKept();
        NewHeadersHaveTheirDefaults();
        WhatCannotBeReadBackIsRefused();
        ReadingAgainIsBounded();
        WritingMakesNoGarbage();
        Check.Report();
    }

    static void OtherFieldsAreKept()
    {
        var ping = new ConsolePing { header = { request = 7, size = 99, kind = 99 } };
        Check.Bytes(ping.ToBytes(), "08000000 07000000 01000000");
        Check.Equal(ConsoleFrames.Header.Size, 12);

        int request = 0;
        var dispatcher = new WireDispatcher(ConsoleFrames.Header);
        dispatcher.On(new ConsolePing { header = null }, message => request = message.header.request);
        Check.Equal(dispatcher.Dispatch(ping.ToBytes()), true);
        Check.Equal(request, 7);
    }

    static void NewHeadersHaveTheirDefaults()
    {
        const string Frame = "57 A1 002F 00 02000000 0009 01FE0004 3FC00000 FFFFFFFFFFFFFFFF";
        Check.Bytes(new PackedPing().ToBytes(), Frame);
        Check.Bytes(new PackedPing { header = null }.ToBytes(), Frame);
        // The message has a field of that name too.
        Check.Bytes(new Info { header = 1, header_ = { sequence = 2 } }.ToBytes(), "FFFF 0200 01 01 00000000");
    }

    static void WhatCannotBeReadBackIsRefused()
    {
        Check.Refuses(WireError.Invalid, () => new PackedPing { header = { version = 8 } }.ToBytes());
        Check.Refuses(WireError.Invalid, () => new PackedUnknown { id = 32 }.ToBytes());
        Check.Equal(new PackedUnknown { id = 3, body = new byte[32767 - 23] }.ToBytes().Length, 32771);
        Check.Refuses(WireError.FrameTooLarge, () => new PackedUnknown { id = 3, body = new byte[32768 - 23] }.ToBytes());
    }

    static void ReadingAgainIsBounded()
    {
        Check.Equal(FramesIn(new Notice { Item1 = new string('a', 16000) }.ToBytes()), 1);
        var error = Check.Refuses(WireError.FrameTooLarge, () => FramesIn(new Notice { Item1 = new string('a', 17000) }.ToBytes()));
        Check.Equal(error.IsFatal, true);
    }

    static int FramesIn(byte[] stream)
    {
        var deframer = new WireDeframer(LoginFrames.Header);
        int count = 0;
        for (int at = 0; at < stream.Length; at++)
        {
            deframer.Push(new ReadOnlySpan<byte>(stream, at, 1));
            ArraySegment<byte> frame;
            count += deframer.TryNext(out frame) ? 1 : 0;
        }
        return count;
    }

    static void WritingMakesNoGarbage()
    {
        var room = new byte[4096];
        IWireMessage[] messages =
        {
            new PackedPing(), new VariedSay { text = new string('a', 200) }, new PaddedPing(), new Notice(), new Pairs(),
            new Libraries { dark_rift = { flags = { true, false } } },
        };
        long before = 0;
        for (int round = 0; round < 2; round++)
        {
            before = GC.GetAllocatedBytesForCurrentThread();
            foreach (IWireMessage message in messages)
            {
                message.WriteTo(new Span<byte>(room, 0, message.WireSize()));
            }
        }
        Check.Equal(GC.GetAllocatedBytesForCurrentThread() - before, 0);
    }
}
