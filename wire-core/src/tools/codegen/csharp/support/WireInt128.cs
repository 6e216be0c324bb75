namespace WireCore
{
    using System;

    /// <summary>A signed integer of 128 bits, as its two halves.</summary>
    public struct WireInt128 : IEquatable<WireInt128>
    {
        public long High;
        public ulong Low;

        public WireInt128(long high, ulong low)
        {
            High = high;
            Low = low;
        }

        public bool Equals(WireInt128 other) => High == other.High && Low == other.Low;

        public override bool Equals(object other) => other is WireInt128 && Equals((WireInt128)other);

        public override int GetHashCode() => WireKeys.Hash(High.GetHashCode(), Low);

        public override string ToString() => $"0x{High:X16}{Low:X16}";
    }

    /// <summary>An unsigned integer of 128 bits, as its two halves.</summary>
    public struct WireUInt128 : IEquatable<WireUInt128>
    {
        public ulong High;
        public ulong Low;

        public WireUInt128(ulong high, ulong low)
        {
            High = high;
            Low = low;
        }

        public bool Equals(WireUInt128 other) => High == other.High && Low == other.Low;

        public override bool Equals(object other) => other is WireUInt128 && Equals((WireUInt128)other);

        public override int GetHashCode() => WireKeys.Hash(High.GetHashCode(), Low);

        public override string ToString() => $"0x{High:X16}{Low:X16}";
    }
}
