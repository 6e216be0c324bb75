namespace WireCore
{
    using System;
    using System.Buffers.Binary;
    using System.Runtime.CompilerServices;

    // Under Mono, writing byte by byte is several times as fast as BinaryPrimitives. Under .NET it is slower.
    public partial struct WireWriter
    {
        [MethodImpl(Inline)]
        public void Byte(Span<byte> output, byte value) => output[Advance(output.Length, 1)] = value;

        [MethodImpl(Inline)]
        public void UInt16(Span<byte> output, ushort value)
        {
            int at = Advance(output.Length, 2);
#if NETCOREAPP
            BinaryPrimitives.WriteUInt16LittleEndian(output.Slice(at, 2), value);
#else
            unchecked
            {
                output[at] = (byte)value;
                output[at + 1] = (byte)(value >> 8);
            }
#endif
        }

        [MethodImpl(Inline)]
        public void Int32(Span<byte> output, int value)
        {
            int at = Advance(output.Length, 4);
#if NETCOREAPP
            BinaryPrimitives.WriteInt32LittleEndian(output.Slice(at, 4), value);
#else
            unchecked
            {
                output[at] = (byte)value;
                output[at + 1] = (byte)(value >> 8);
                output[at + 2] = (byte)(value >> 16);
                output[at + 3] = (byte)(value >> 24);
            }
#endif
        }

        public void Int64(Span<byte> output, long value)
        {
            Int32(output, unchecked((int)value));
            Int32(output, (int)(value >> 32));
        }

        public void UInt128(Span<byte> output, WireUInt128 value)
        {
            UInt64(output, value.Low);
            UInt64(output, value.High);
        }

        public void Int128(Span<byte> output, WireInt128 value)
        {
            UInt64(output, value.Low);
            Int64(output, value.High);
        }

        public void SByte(Span<byte> output, sbyte value) => Byte(output, unchecked((byte)value));

        [MethodImpl(Inline)]
        public void Int16(Span<byte> output, short value) => UInt16(output, unchecked((ushort)value));

        [MethodImpl(Inline)]
        public void UInt32(Span<byte> output, uint value) => Int32(output, unchecked((int)value));

        public void UInt64(Span<byte> output, ulong value) => Int64(output, unchecked((long)value));

        [MethodImpl(Inline)]
        public void Single(Span<byte> output, float value) => Int32(output, BitConverter.SingleToInt32Bits(value));

        public void Double(Span<byte> output, double value) => Int64(output, BitConverter.DoubleToInt64Bits(value));

        public void Char(Span<byte> output, char value) => UInt16(output, Unit(value));

        [MethodImpl(Inline)]
        public void Bool(Span<byte> output, bool value) => Byte(output, value ? (byte)1 : (byte)0);

        public void Bool32(Span<byte> output, bool value) => Int32(output, value ? 1 : 0);

        public void Guid(Span<byte> output, Guid value) => value.TryWriteBytes(output.Slice(Advance(output.Length, 16)));

        public void RfcGuid(Span<byte> output, Guid value)
        {
            Guid(output, value);
            // .NET has the first three groups of digits little-endian.
            output.Slice(position - 16, 4).Reverse();
            output.Slice(position - 12, 2).Reverse();
            output.Slice(position - 10, 2).Reverse();
        }

        public void UnrealGuid(Span<byte> output, Guid value)
        {
            RfcGuid(output, value);
            for (int at = position - 16; at < position; at += 4)
            {
                output.Slice(at, 4).Reverse();
            }
        }

        public void Int16BigEndian(Span<byte> output, short value) => Int16(output, BinaryPrimitives.ReverseEndianness(value));

        public void UInt16BigEndian(Span<byte> output, ushort value) => UInt16(output, BinaryPrimitives.ReverseEndianness(value));

        public void Int32BigEndian(Span<byte> output, int value) => Int32(output, BinaryPrimitives.ReverseEndianness(value));

        public void UInt32BigEndian(Span<byte> output, uint value) => UInt32(output, BinaryPrimitives.ReverseEndianness(value));

        public void Int64BigEndian(Span<byte> output, long value) => Int64(output, BinaryPrimitives.ReverseEndianness(value));

        public void UInt64BigEndian(Span<byte> output, ulong value) => UInt64(output, BinaryPrimitives.ReverseEndianness(value));

        public void UInt128BigEndian(Span<byte> output, WireUInt128 value)
        {
            UInt64BigEndian(output, value.High);
            UInt64BigEndian(output, value.Low);
        }

        public void Int128BigEndian(Span<byte> output, WireInt128 value)
        {
            Int64BigEndian(output, value.High);
            UInt64BigEndian(output, value.Low);
        }

        public void SingleBigEndian(Span<byte> output, float value) => Int32BigEndian(output, BitConverter.SingleToInt32Bits(value));

        public void DoubleBigEndian(Span<byte> output, double value) => Int64BigEndian(output, BitConverter.DoubleToInt64Bits(value));

        public void CharBigEndian(Span<byte> output, char value) => UInt16BigEndian(output, Unit(value));

        public void Bool32BigEndian(Span<byte> output, bool value) => Int32BigEndian(output, value ? 1 : 0);

        public void UInt24(Span<byte> output, uint value) => Bits(output, value, 3, isBigEndian: false);

        public void UInt24BigEndian(Span<byte> output, uint value) => Bits(output, value, 3, isBigEndian: true);

        /// <summary>Writes a value that is known to fit the prefix.</summary>
        [MethodImpl(Inline)]
        public void Integer(Span<byte> output, WirePrefix prefix, long value)
        {
            if (prefix == WirePrefix.Int32)
            {
                Int32(output, unchecked((int)value));
            }
            else if (prefix == WirePrefix.Int16 || prefix == WirePrefix.UInt16)
            {
                UInt16(output, unchecked((ushort)value));
            }
            else
            {
                RareInteger(output, prefix, value);
            }
        }

        private void RareInteger(Span<byte> output, WirePrefix prefix, long value)
        {
            unchecked
            {
                switch (prefix)
                {
                    case WirePrefix.Byte:
                    case WirePrefix.SByte:
                        Byte(output, (byte)value);
                        break;
                    case WirePrefix.Int16:
                    case WirePrefix.UInt16:
                        UInt16(output, (ushort)value);
                        break;
                    case WirePrefix.Int16BigEndian:
                    case WirePrefix.UInt16BigEndian:
                        UInt16BigEndian(output, (ushort)value);
                        break;
                    case WirePrefix.Int32:
                    case WirePrefix.UInt32:
                        Int32(output, (int)value);
                        break;
                    case WirePrefix.Int32BigEndian:
                    case WirePrefix.UInt32BigEndian:
                        Int32BigEndian(output, (int)value);
                        break;
                    case WirePrefix.Int64:
                    case WirePrefix.UInt64:
                        Int64(output, value);
                        break;
                    case WirePrefix.Int64BigEndian:
                    case WirePrefix.UInt64BigEndian:
                        Int64BigEndian(output, value);
                        break;
                    case WirePrefix.UInt24:
                    case WirePrefix.UInt24BigEndian:
                        Bits(output, (ulong)value, 3, prefix == WirePrefix.UInt24BigEndian);
                        break;
                    case WirePrefix.ZigZag:
                        ZigZagInt64(output, value);
                        break;
                    case WirePrefix.Mirror:
                        MirrorUInt32(output, (uint)value);
                        break;
                    case WirePrefix.SignedMirror:
                        MirrorInt32(output, (int)value);
                        break;
                    default:
                        VarInt32(output, (int)value);
                        break;
                }
            }
        }

        private ushort Unit(char value)
        {
            if (char.IsSurrogate(value))
            {
                throw Error(WireError.InvalidChar, "a char cannot be a surrogate");
            }
            return value;
        }
    }
}
