using System;
using WireCore;

// Prints each frame of a stream as it is written again, or its error.
static class FrameEnds
{
    static void Main()
    {
        PageProvider.Register();
        Check.Equal(Check.Refuses(WireError.Invalid, () => new Rest().ToBytes()).Path, "Rest.items");

        byte[] stream = Hex.Parse(Console.ReadLine());
        Check.Equal(Check.Refuses(WireError.TrailingBytes, () => new Hit().ReadFrom(stream.AsSpan(0, 16))).Path, "Hit");

        var deframer = new WireDeframer(PacketFrames.Header);
        deframer.Push(stream);
        IWireMessage message = null;
        for (ArraySegment<byte> frame; deframer.TryNext(out frame);)
        {
            try
            {
                message = PacketFrames.Read(frame, message);
                Console.WriteLine(Hex.Of(message.ToBytes()).ToLowerInvariant());
                Change(message as Rare);
            }
            catch (WireException error)
            {
                Console.WriteLine(error.Message);
            }
        }
        deframer.Finish();
    }

    // The next message must not see this.
    static void Change(Rare rare)
    {
        if (rare != null)
        {
            rare.grid[0][0] = 1;
            Check.Bytes(rare.grid[1], "090909");
            rare.bag.by_slot[9] = "more";
            rare.messages.Clear();
        }
    }
}
