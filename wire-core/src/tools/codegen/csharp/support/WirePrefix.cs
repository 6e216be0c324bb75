namespace WireCore
{
    using System.Runtime.CompilerServices;

    /// <summary>The integer that holds a count, length, tag or id.</summary>
    public enum WirePrefix
    {
        Byte,
        SByte,
        Int16,
        Int16BigEndian,
        UInt16,
        UInt16BigEndian,
        Int32,
        Int32BigEndian,
        UInt32,
        UInt32BigEndian,

        /// <summary>Seven bits a byte, lowest first.</summary>
        Var,

        /// <summary>As the Mirror library compresses a number.</summary>
        Mirror,

        /// <summary>The same for a number that has a sign.</summary>
        SignedMirror,

        /// <summary>As <see cref="Var"/>, with the sign in the lowest bit.</summary>
        ZigZag,
        UInt24,
        UInt24BigEndian,

        // Only for a tag. An unsigned one is passed as the long with its bits.
        Int64,
        Int64BigEndian,
        UInt64,
        UInt64BigEndian,
    }

    /// <summary>What the prefix of a string holds.</summary>
    public enum WireLength
    {
        Bytes,

        /// <summary>The bytes plus one, or zero for null.</summary>
        Nullable,

        /// <summary>The bytes, with those of the zero unit that follows the text.</summary>
        WithNul,

        /// <summary>The UTF-16 units.</summary>
        Units,

        /// <summary>As <see cref="Nullable"/>, but an empty string is written as null.</summary>
        EmptyAsNull,
    }

    internal static class WirePrefixes
    {
        /// <summary>The largest count or length that the prefix can say, and an int can hold.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static int Max(this WirePrefix prefix)
        {
            return prefix >= WirePrefix.UInt24 ? 0xFFFFFF
                : prefix >= WirePrefix.Int32 ? int.MaxValue
                : prefix >= WirePrefix.UInt16 ? ushort.MaxValue
                : prefix >= WirePrefix.Int16 ? short.MaxValue
                : prefix == WirePrefix.Byte ? (int)byte.MaxValue : sbyte.MaxValue;
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static int Size(this WirePrefix prefix, long value = 0)
        {
            return prefix >= WirePrefix.Var ? RareSize(prefix, value)
                : prefix >= WirePrefix.Int32 ? 4
                : prefix >= WirePrefix.Int16 ? 2 : 1;
        }

        public static bool Varies(this WirePrefix prefix) => prefix >= WirePrefix.Var && prefix < WirePrefix.UInt24;

        /// <summary>What the prefix holds for so many bytes of text.</summary>
        public static long Of(this WireLength length, long bytes, WireEncoding encoding)
        {
            return length == WireLength.Units ? bytes / 2
                : length == WireLength.Nullable || length == WireLength.EmptyAsNull && bytes > 0 ? bytes + 1
                : bytes + length.Terminator(encoding);
        }

        public static int Terminator(this WireLength length, WireEncoding encoding)
        {
            return length == WireLength.WithNul ? encoding.UnitSize() : 0;
        }

        private static int RareSize(WirePrefix prefix, long value)
        {
            return prefix == WirePrefix.Var ? WireSizes.VarInt32(unchecked((int)value))
                : prefix == WirePrefix.Mirror ? WireSizes.MirrorUInt64(unchecked((ulong)value))
                : prefix == WirePrefix.ZigZag ? WireSizes.ZigZagInt64(value)
                : prefix == WirePrefix.SignedMirror ? WireSizes.MirrorInt64(value)
                : prefix >= WirePrefix.Int64 ? 8 : 3;
        }
    }
}
