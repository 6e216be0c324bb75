namespace WireCore
{
    using System;
    using System.Buffers.Binary;
    using System.Runtime.CompilerServices;

    // Under Mono, reading byte by byte is several times as fast as BinaryPrimitives. Under .NET it is slower.
    public partial struct WireReader
    {
        [MethodImpl(Inline)]
        public byte Byte(ReadOnlySpan<byte> input) => input[Advance(input.Length, 1)];

        [MethodImpl(Inline)]
        public ushort UInt16(ReadOnlySpan<byte> input)
        {
            int at = Advance(input.Length, 2);
#if NETCOREAPP
            return BinaryPrimitives.ReadUInt16LittleEndian(input.Slice(at, 2));
#else
            return (ushort)(input[at] | input[at + 1] << 8);
#endif
        }

        [MethodImpl(Inline)]
        public int Int32(ReadOnlySpan<byte> input)
        {
            int at = Advance(input.Length, 4);
#if NETCOREAPP
            return BinaryPrimitives.ReadInt32LittleEndian(input.Slice(at, 4));
#else
            return input[at] | input[at + 1] << 8 | input[at + 2] << 16 | input[at + 3] << 24;
#endif
        }

        public ulong UInt64(ReadOnlySpan<byte> input)
        {
            ulong low = UInt32(input);
            return (ulong)UInt32(input) << 32 | low;
        }

        public WireUInt128 UInt128(ReadOnlySpan<byte> input)
        {
            ulong low = UInt64(input);
            return new WireUInt128(UInt64(input), low);
        }

        public WireInt128 Int128(ReadOnlySpan<byte> input)
        {
            ulong low = UInt64(input);
            return new WireInt128(Int64(input), low);
        }

        public sbyte SByte(ReadOnlySpan<byte> input) => unchecked((sbyte)Byte(input));

        [MethodImpl(Inline)]
        public short Int16(ReadOnlySpan<byte> input) => unchecked((short)UInt16(input));

        [MethodImpl(Inline)]
        public uint UInt32(ReadOnlySpan<byte> input) => unchecked((uint)Int32(input));

        public long Int64(ReadOnlySpan<byte> input) => unchecked((long)UInt64(input));

        [MethodImpl(Inline)]
        public float Single(ReadOnlySpan<byte> input) => BitConverter.Int32BitsToSingle(Int32(input));

        public double Double(ReadOnlySpan<byte> input) => BitConverter.Int64BitsToDouble(Int64(input));

        public char Char(ReadOnlySpan<byte> input) => ToChar(UInt16(input));

        [MethodImpl(Inline)]
        public bool Bool(ReadOnlySpan<byte> input) => ToBool(Byte(input));

        public bool Bool32(ReadOnlySpan<byte> input) => ToBool(UInt32(input));

        public Guid Guid(ReadOnlySpan<byte> input) => new Guid(Take(input, 16));

        public Guid RfcGuid(ReadOnlySpan<byte> input)
        {
            return PrintedGuid(UInt32BigEndian(input), UInt32BigEndian(input), UInt32BigEndian(input), UInt32BigEndian(input));
        }

        public Guid UnrealGuid(ReadOnlySpan<byte> input)
        {
            return PrintedGuid(UInt32(input), UInt32(input), UInt32(input), UInt32(input));
        }

        public short Int16BigEndian(ReadOnlySpan<byte> input) => BinaryPrimitives.ReverseEndianness(Int16(input));

        public ushort UInt16BigEndian(ReadOnlySpan<byte> input) => BinaryPrimitives.ReverseEndianness(UInt16(input));

        public int Int32BigEndian(ReadOnlySpan<byte> input) => BinaryPrimitives.ReverseEndianness(Int32(input));

        public uint UInt32BigEndian(ReadOnlySpan<byte> input) => BinaryPrimitives.ReverseEndianness(UInt32(input));

        public long Int64BigEndian(ReadOnlySpan<byte> input) => BinaryPrimitives.ReverseEndianness(Int64(input));

        public ulong UInt64BigEndian(ReadOnlySpan<byte> input) => BinaryPrimitives.ReverseEndianness(UInt64(input));

        public WireUInt128 UInt128BigEndian(ReadOnlySpan<byte> input) => new WireUInt128(UInt64BigEndian(input), UInt64BigEndian(input));

        public WireInt128 Int128BigEndian(ReadOnlySpan<byte> input) => new WireInt128(Int64BigEndian(input), UInt64BigEndian(input));

        public float SingleBigEndian(ReadOnlySpan<byte> input) => BitConverter.Int32BitsToSingle(Int32BigEndian(input));

        public double DoubleBigEndian(ReadOnlySpan<byte> input) => BitConverter.Int64BitsToDouble(Int64BigEndian(input));

        public char CharBigEndian(ReadOnlySpan<byte> input) => ToChar(UInt16BigEndian(input));

        public bool Bool32BigEndian(ReadOnlySpan<byte> input) => ToBool(UInt32BigEndian(input));

        public uint UInt24(ReadOnlySpan<byte> input) => (uint)Bits(input, 3, isBigEndian: false);

        public uint UInt24BigEndian(ReadOnlySpan<byte> input) => (uint)Bits(input, 3, isBigEndian: true);

        [MethodImpl(Inline)]
        public long Integer(ReadOnlySpan<byte> input, WirePrefix prefix)
        {
            return prefix == WirePrefix.Int32 ? Int32(input)
                : prefix == WirePrefix.Int16 ? Int16(input)
                : prefix == WirePrefix.UInt16 ? UInt16(input)
                : RareInteger(input, prefix);
        }

        private long RareInteger(ReadOnlySpan<byte> input, WirePrefix prefix)
        {
            switch (prefix)
            {
                case WirePrefix.Byte: return Byte(input);
                case WirePrefix.SByte: return SByte(input);
                case WirePrefix.Int16: return Int16(input);
                case WirePrefix.Int16BigEndian: return Int16BigEndian(input);
                case WirePrefix.UInt16: return UInt16(input);
                case WirePrefix.UInt16BigEndian: return UInt16BigEndian(input);
                case WirePrefix.Int32: return Int32(input);
                case WirePrefix.Int32BigEndian: return Int32BigEndian(input);
                case WirePrefix.UInt32: return UInt32(input);
                case WirePrefix.UInt32BigEndian: return UInt32BigEndian(input);
                case WirePrefix.UInt24: return UInt24(input);
                case WirePrefix.UInt24BigEndian: return UInt24BigEndian(input);
                case WirePrefix.ZigZag: return ZigZagInt32(input);
                case WirePrefix.Int64:
                case WirePrefix.UInt64: return Int64(input);
                case WirePrefix.Int64BigEndian:
                case WirePrefix.UInt64BigEndian: return Int64BigEndian(input);
                case WirePrefix.Mirror: return MirrorUInt32(input);
                case WirePrefix.SignedMirror: return MirrorInt32(input);
                default: return VarInt32(input);
            }
        }

        /// <summary>The GUID that is printed as these four numbers.</summary>
        private static Guid PrintedGuid(uint a, uint b, uint c, uint d)
        {
            unchecked
            {
                return new Guid(a, (ushort)(b >> 16), (ushort)b,
                    (byte)(c >> 24), (byte)(c >> 16), (byte)(c >> 8), (byte)c,
                    (byte)(d >> 24), (byte)(d >> 16), (byte)(d >> 8), (byte)d);
            }
        }

        [MethodImpl(Inline)]
        private bool ToBool(uint value)
        {
            if (value > 1)
            {
                Throw(WireError.InvalidBool, "a bool must be 0 or 1, not {0}", value);
            }
            return value == 1;
        }

        private char ToChar(ushort unit)
        {
            if (char.IsSurrogate((char)unit))
            {
                throw Error(WireError.InvalidChar, "a char cannot be a surrogate");
            }
            return (char)unit;
        }
    }
}
