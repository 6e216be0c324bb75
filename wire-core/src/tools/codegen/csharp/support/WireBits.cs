namespace WireCore
{
    using System;

    /// <summary>Takes a field out of a group of bits. <c>shift</c> is the place of its lowest bit.</summary>
    public static class WireBits
    {
        public static ulong Unsigned(ulong bits, int shift, int width) => bits << (64 - width - shift) >> (64 - width);

        public static long Signed(ulong bits, int shift, int width) => unchecked((long)bits) << (64 - width - shift) >> (64 - width);
    }

    public partial struct WireWriter
    {
        /// <summary>Writes the lowest <c>size</c> bytes of <c>bits</c>.</summary>
        public void Bits(Span<byte> output, ulong bits, int size, bool isBigEndian)
        {
            int start = Advance(output.Length, size);
            for (int at = 0; at < size; at++, bits >>= 8)
            {
                output[start + (isBigEndian ? size - 1 - at : at)] = (byte)(bits & 0xFF);
            }
        }

        /// <summary>As <see cref="Bits"/>, where the first byte is the last one that was written.</summary>
        public void JoinedBits(Span<byte> output, ulong bits, int size, bool isBigEndian)
        {
            ulong shared = output[--position];
            Bits(output, bits | shared << (isBigEndian ? 8 * (size - 1) : 0), size, isBigEndian);
        }

        /// <summary>A group of bits that has only this field, if its value fits.</summary>
        public ulong Unsigned(ulong value, int shift, int width)
        {
            if (WireBits.Unsigned(value, 0, width) != value)
            {
                throw Error(WireError.Invalid, $"{value} does not fit {width} bits");
            }
            return value << shift;
        }

        public ulong Signed(long value, int shift, int width)
        {
            ulong bits = unchecked((ulong)value);
            if (WireBits.Signed(bits, 0, width) != value)
            {
                throw Error(WireError.Invalid, $"{value} does not fit {width} bits");
            }
            return WireBits.Unsigned(bits, 0, width) << shift;
        }
    }

    public partial struct WireReader
    {
        public ulong Bits(ReadOnlySpan<byte> input, int size, bool isBigEndian)
        {
            int start = Advance(input.Length, size);
            ulong bits = 0;
            for (int at = 0; at < size; at++)
            {
                bits = bits << 8 | input[start + (isBigEndian ? at : size - 1 - at)];
            }
            return bits;
        }

        /// <summary>As <see cref="Bits"/>, where the first byte is the last one that was read.</summary>
        public ulong JoinedBits(ReadOnlySpan<byte> input, int size, bool isBigEndian)
        {
            position--;
            return Bits(input, size, isBigEndian);
        }

        public bool BoolOf(ulong bits) => ToBool((uint)bits);
    }
}
