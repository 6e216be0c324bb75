namespace WireCore
{
    using System;
    using System.Collections.Generic;

    // Lists and arrays whose bools are bits, highest first.
    public partial struct WireWriter
    {
        /// <summary>Null has <c>count</c> items that are false.</summary>
        public void BitList(Span<byte> output, IReadOnlyList<bool> items, int count)
        {
            int start = position;
            Zeros(output, (int)((count + 7L) / 8));
            for (int at = 0; items != null && at < count; at++)
            {
                output[start + at / 8] |= (byte)(items[at] ? 0x80 >> at % 8 : 0);
            }
        }
    }

    public partial struct WireReader
    {
        public long BitCount(ReadOnlySpan<byte> input, WirePrefix prefix, bool isNullable, long max = long.MaxValue)
        {
            return Allow(isNullable ? NullableLength(input, prefix) : Length(input, prefix, max), max);
        }

        public List<bool> BitList(ReadOnlySpan<byte> input, List<bool> items, long count)
        {
            ReadOnlySpan<byte> bytes = TakeBits(input, count);
            items = WireItems.Cleared(items);
            for (int at = 0; at < count; at++)
            {
                items.Add(IsSet(bytes, at));
            }
            return items;
        }

        public bool[] BitList(ReadOnlySpan<byte> input, bool[] items, long count)
        {
            ReadOnlySpan<byte> bytes = TakeBits(input, count);
            items = WireItems.Resized(items, (int)count);
            for (int at = 0; at < count; at++)
            {
                items[at] = IsSet(bytes, at);
            }
            return items;
        }

        private static bool IsSet(ReadOnlySpan<byte> bytes, int at) => (bytes[at / 8] & 0x80 >> at % 8) != 0;

        private ReadOnlySpan<byte> TakeBits(ReadOnlySpan<byte> input, long count)
        {
            ReadOnlySpan<byte> bytes = Take(input, (count + 7) / 8);
            Admit(input, count, itemSize: 0, itemMemory: 1);
            return bytes;
        }
    }
}
