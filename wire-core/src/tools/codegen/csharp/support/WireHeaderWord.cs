namespace WireCore
{
    using System;
    using System.Runtime.CompilerServices;

    /// <summary>
    /// A header of two little-endian integers, handled as one number. For a small frame, the general
    /// way through a header takes longer than all the fields.
    /// </summary>
    internal sealed class WireHeaderWord
    {
        private const MethodImplOptions Inline = MethodImplOptions.AggressiveInlining;

        public readonly int Size;
        private readonly int leastLength;
        private readonly long maxLength;
        private readonly int idShift;
        private readonly int lengthShift;
        private readonly long idMask;
        private readonly long lengthMask;

        // The bit that is the sign, or 0.
        private readonly long idSign;
        private readonly long lengthSign;

        private WireHeaderWord(WirePrefix id, WirePrefix length, bool idFirst, int leastLength)
        {
            Size = id.Size() + length.Size();
            this.leastLength = leastLength;
            maxLength = length.Max();
            idShift = idFirst ? 0 : 8 * length.Size();
            lengthShift = idFirst ? 8 * id.Size() : 0;
            idMask = (1L << 8 * id.Size()) - 1;
            lengthMask = (1L << 8 * length.Size()) - 1;
            idSign = IsSigned(id) ? idMask / 2 + 1 : 0;
            lengthSign = IsSigned(length) ? lengthMask / 2 + 1 : 0;
        }

        /// <summary>Returns null for any other header.</summary>
        public static WireHeaderWord Of(WirePrefix id, WirePrefix length, bool idFirst, int leastLength)
        {
            return Suits(id) && Suits(length) ? new WireHeaderWord(id, length, idFirst, leastLength) : null;
        }

        /// <summary>Returns the size of the body. The input must have <see cref="Size"/> bytes at <c>start</c>.</summary>
        [MethodImpl(Inline)]
        public long Read(ReadOnlySpan<byte> input, int start, out long id)
        {
            long word = 0;
#if NETCOREAPP
            if (!System.Buffers.Binary.BinaryPrimitives.TryReadInt64LittleEndian(input.Slice(start), out word))
#endif
            {
                for (int at = start + Size - 1; at >= start; at--)
                {
                    word = word << 8 | input[at];
                }
            }
            id = (word >> idShift & idMask ^ idSign) - idSign;
            long length = (word >> lengthShift & lengthMask ^ lengthSign) - lengthSign;
            if (length < leastLength)
            {
                throw WireHeader.BadLength(WireError.InvalidHeader, start, length);
            }
            return length - leastLength;
        }

        /// <summary>Fills in the header of the frame from <c>start</c> to <c>end</c>.</summary>
        [MethodImpl(Inline)]
        public void Write(Span<byte> output, int start, int end, long id)
        {
            long length = (long)end - start - Size + leastLength;
            if (length > maxLength)
            {
                throw WireHeader.BadLength(WireError.FrameTooLarge, start, length);
            }
            long word = (id & idMask) << idShift | length << lengthShift;
#if NETCOREAPP
            if (System.Buffers.Binary.BinaryPrimitives.TryWriteInt64LittleEndian(output.Slice(start, Size), word))
            {
                return;
            }
#endif
            for (int at = start, last = start + Size; at < last; at++, word >>= 8)
            {
                output[at] = unchecked((byte)word);
            }
        }

        private static bool IsSigned(WirePrefix prefix) => prefix == WirePrefix.SByte || prefix == WirePrefix.Int16 || prefix == WirePrefix.Int32;

        private static bool Suits(WirePrefix prefix)
        {
            return IsSigned(prefix) || prefix == WirePrefix.Byte || prefix == WirePrefix.UInt16 || prefix == WirePrefix.UInt32;
        }
    }
}
