namespace WireCore
{
    using System;

    // The integers whose size depends on their value. Each value has a code, which is unsigned.
    internal static class WireVarying
    {
        // The greatest code that Mirror writes as one, two and three bytes.
        public const uint MirrorOne = 240;
        public const uint MirrorTwo = 2287;
        public const uint MirrorThree = 67823;

        /// <summary>The first byte of Mirror's form of three bytes. Each higher one says that a byte more follows.</summary>
        public const int MirrorMark = 249;

        public static ulong ZigZag(long value) => unchecked((ulong)(value << 1 ^ value >> 63));

        public static long UnZigZag(ulong code) => (long)(code >> 1) ^ -(long)(code & 1);
    }

    public static partial class WireSizes
    {
        public static int VarUInt64(ulong value)
        {
            int size = 1;
            for (; value >= 0x80; value >>= 7)
            {
                size++;
            }
            return size;
        }

        public static int MirrorUInt64(ulong value)
        {
            if (value <= WireVarying.MirrorThree)
            {
                return value <= WireVarying.MirrorOne ? 1 : value <= WireVarying.MirrorTwo ? 2 : 3;
            }
            int size = 1;
            for (; value > 0; value >>= 8)
            {
                size++;
            }
            return size;
        }

        public static int VarUInt32(uint value) => VarUInt64(value);

        public static int VarInt32(int value) => VarUInt64(unchecked((uint)value));

        public static int VarInt64(long value) => VarUInt64(unchecked((ulong)value));

        public static int ZigZagInt32(int value) => ZigZagInt64(value);

        public static int ZigZagInt64(long value) => VarUInt64(WireVarying.ZigZag(value));

        public static int MirrorUInt32(uint value) => MirrorUInt64(value);

        public static int MirrorInt32(int value) => MirrorInt64(value);

        public static int MirrorInt64(long value) => MirrorUInt64(WireVarying.ZigZag(value));
    }

    public partial struct WireWriter
    {
        public void VarUInt64(Span<byte> output, ulong value)
        {
            for (; value >= 0x80; value >>= 7)
            {
                Byte(output, (byte)(value & 0x7F | 0x80));
            }
            Byte(output, (byte)value);
        }

        public void MirrorUInt64(Span<byte> output, ulong value)
        {
            int size = WireSizes.MirrorUInt64(value);
            if (size == 1)
            {
                Byte(output, (byte)value);
            }
            else if (size == 2)
            {
                UInt16BigEndian(output, (ushort)(value - WireVarying.MirrorOne + ((WireVarying.MirrorOne + 1) << 8)));
            }
            else
            {
                Byte(output, (byte)(WireVarying.MirrorMark + size - 3));
                Bits(output, size == 3 ? value - WireVarying.MirrorTwo - 1 : value, size - 1, isBigEndian: size == 3);
            }
        }

        public void VarUInt32(Span<byte> output, uint value) => VarUInt64(output, value);

        public void VarInt32(Span<byte> output, int value) => VarUInt64(output, unchecked((uint)value));

        public void VarInt64(Span<byte> output, long value) => VarUInt64(output, unchecked((ulong)value));

        public void ZigZagInt32(Span<byte> output, int value) => ZigZagInt64(output, value);

        public void ZigZagInt64(Span<byte> output, long value) => VarUInt64(output, WireVarying.ZigZag(value));

        public void MirrorUInt32(Span<byte> output, uint value) => MirrorUInt64(output, value);

        public void MirrorInt32(Span<byte> output, int value) => MirrorInt64(output, value);

        public void MirrorInt64(Span<byte> output, long value) => MirrorUInt64(output, WireVarying.ZigZag(value));
    }

    public partial struct WireReader
    {
        public uint VarUInt32(ReadOnlySpan<byte> input) => (uint)VarCode(input, 32, WireError.InvalidInteger);

        public ulong VarUInt64(ReadOnlySpan<byte> input) => VarCode(input, 64, WireError.InvalidInteger);

        public uint MirrorUInt32(ReadOnlySpan<byte> input) => (uint)MirrorCode(input, uint.MaxValue, WireError.InvalidInteger);

        public ulong MirrorUInt64(ReadOnlySpan<byte> input) => MirrorCode(input, ulong.MaxValue, WireError.InvalidInteger);

        public int VarInt32(ReadOnlySpan<byte> input) => unchecked((int)VarUInt32(input));

        public long VarInt64(ReadOnlySpan<byte> input) => unchecked((long)VarUInt64(input));

        public int ZigZagInt32(ReadOnlySpan<byte> input) => (int)WireVarying.UnZigZag(VarUInt32(input));

        public long ZigZagInt64(ReadOnlySpan<byte> input) => WireVarying.UnZigZag(VarUInt64(input));

        public int MirrorInt32(ReadOnlySpan<byte> input) => (int)WireVarying.UnZigZag(MirrorUInt32(input));

        public long MirrorInt64(ReadOnlySpan<byte> input) => WireVarying.UnZigZag(MirrorUInt64(input));

        private ulong VarCode(ReadOnlySpan<byte> input, int bits, WireError overlong)
        {
            ulong code = 0;
            for (int shift = 0; ; shift += 7)
            {
                byte part = Byte(input);
                if (bits - shift < 7 && part >> (bits - shift) != 0)
                {
                    throw Error(overlong, $"the integer has more than {bits} bits");
                }
                code |= (ulong)(part & 0x7F) << shift;
                if (part < 0x80)
                {
                    return code;
                }
            }
        }

        private ulong MirrorCode(ReadOnlySpan<byte> input, ulong most, WireError overlong)
        {
            uint first = Byte(input);
            ulong code = first <= WireVarying.MirrorOne ? first
                : first < WireVarying.MirrorMark ? WireVarying.MirrorOne + ((first - WireVarying.MirrorOne - 1) << 8) + Byte(input)
                : first == WireVarying.MirrorMark ? WireVarying.MirrorTwo + 1 + UInt16BigEndian(input)
                : Bits(input, (int)first - WireVarying.MirrorMark + 2, isBigEndian: false);
            if (code > most)
            {
                throw Error(overlong, $"the integer {code} is more than {most}");
            }
            return code;
        }
    }
}
