namespace WireCore
{
    using System;

    // The bytes that end a list. A string has one character for each of several.
    public partial struct WireReader
    {
        /// <summary>Reads the terminator, if it comes next.</summary>
        public bool IsEnd(ReadOnlySpan<byte> input, byte end)
        {
            Require(input, 1);
            bool isEnd = input[position] == end;
            position += isEnd ? 1 : 0;
            return isEnd;
        }

        public bool IsEnd(ReadOnlySpan<byte> input, string end)
        {
            Require(input, end.Length);
            for (int at = 0; at < end.Length; at++)
            {
                if (input[position + at] != end[at])
                {
                    return false;
                }
            }
            position += end.Length;
            return true;
        }
    }

    public partial struct WireWriter
    {
        /// <summary>Refuses an item at <c>start</c> that a reader would take for the end of its list.</summary>
        public void RequireNoEnd(Span<byte> output, int start, byte end)
        {
            RequireProgress(start);
            if (output[start] == end)
            {
                throw new WireException(WireError.Invalid, start, $"the item starts with the byte {end}, which would end the list");
            }
        }

        /// <summary>Bit n of <c>open</c> is set if an item began n bytes ago, and those bytes are the first of <c>end</c>.</summary>
        public void RequireNoEnd(Span<byte> output, int start, string end, ref int open)
        {
            RequireProgress(start);
            open = FollowMatches(output, start, end, open | 1);
        }

        /// <summary>Writes the terminator, unless a reader would find it too early.</summary>
        public void End(Span<byte> output, string end, ref int open)
        {
            Filler(output, end.Length, end);
            open = FollowMatches(output, position - end.Length, end, open);
        }

        private int FollowMatches(Span<byte> output, int start, string end, int open)
        {
            for (int at = start; open != 0 && at < position; at++)
            {
                for (int matched = 0; matched < end.Length; matched++)
                {
                    open &= output[at] == end[matched] ? ~0 : ~(1 << matched);
                }
                open <<= 1;
                if (open >> end.Length != 0)
                {
                    throw new WireException(WireError.Invalid, at + 1 - end.Length, "an item starts where a reader would find the bytes that end the list");
                }
            }
            return open;
        }
    }
}
