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
    }

    internal static class WirePrefixes
    {
        /// <summary>The largest count or length that the prefix can say, and an int can hold.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static int Max(this WirePrefix prefix)
        {
            return prefix >= WirePrefix.Int32 ? int.MaxValue
                : prefix >= WirePrefix.UInt16 ? ushort.MaxValue
                : prefix >= WirePrefix.Int16 ? short.MaxValue
                : prefix == WirePrefix.Byte ? (int)byte.MaxValue : sbyte.MaxValue;
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static int Size(this WirePrefix prefix, long value = 0)
        {
            return prefix == WirePrefix.Var ? WireSizes.Var(value)
                : prefix >= WirePrefix.Int32 ? 4
                : prefix >= WirePrefix.Int16 ? 2 : 1;
        }
    }
}
