namespace WireCore
{
    using System;
    using System.Runtime.CompilerServices;

    // What lies around a value: constants, padding, sizes, and ends that are no plain count.
    public partial struct WireReader
    {
        /// <summary>Reads bytes that belong to no value. Unless <c>expected</c> is null, it has one character for each.</summary>
        [MethodImpl(Inline)]
        public void Filler(ReadOnlySpan<byte> input, int size, string expected)
        {
            int start = Advance(input.Length, size);
            for (int at = 0; expected != null && at < expected.Length; at++)
            {
                if (input[start + at] != expected[at])
                {
                    throw WrongByte(start, at, expected[at], input[start + at]);
                }
            }
        }

        /// <summary>Reads a size, and returns the input up to the end of its value.</summary>
        public ReadOnlySpan<byte> OpenSized(ReadOnlySpan<byte> input, WirePrefix prefix, int plus)
        {
            long size = Length(input, prefix, long.MaxValue) - plus;
            if (size < 0)
            {
                throw Error(WireError.InvalidLength, $"the size is {size + plus}, and must be at least {plus}");
            }
            Require(input, size);
            knownEnds++;
            return input.Slice(0, position + (int)size);
        }

        /// <summary>Skips what an extensible value has left.</summary>
        public void SkipRest(ReadOnlySpan<byte> sized) => position = sized.Length;

        /// <summary>Checks that the value has taken all of its size.</summary>
        [MethodImpl(Inline)]
        public void CloseSized(ReadOnlySpan<byte> sized)
        {
            if (position != sized.Length)
            {
                throw LeftOver(sized.Length - position);
            }
            knownEnds--;
        }

        /// <summary>Reads a prefix if it says null. Any other is part of the value.</summary>
        public bool IsNull(ReadOnlySpan<byte> input, WirePrefix prefix)
        {
            int start = position;
            if (Length(input, prefix, long.MaxValue) == 0)
            {
                return true;
            }
            position = start;
            return false;
        }

        /// <summary>As <see cref="IsNull"/>, where -1 says so.</summary>
        public bool IsMinusOne(ReadOnlySpan<byte> input, WirePrefix prefix)
        {
            int start = position;
            long found = prefix == WirePrefix.Var ? unchecked((int)VarCode(input, 32, WireError.InvalidLength))
                : prefix == WirePrefix.ZigZag ? RareLength(input, prefix)
                : Integer(input, prefix);
            position = found == -1 ? position : start;
            return found == -1;
        }

        /// <summary>Reads a prefix that holds one more than it counts. Null counts as empty.</summary>
        public long NullableLength(ReadOnlySpan<byte> input, WirePrefix prefix)
        {
            return Math.Max(Length(input, prefix, long.MaxValue) - 1, 0);
        }

        /// <summary>As <see cref="Count"/>, for a count that is already known.</summary>
        public int StatedCount(ReadOnlySpan<byte> input, long count, int itemSize, int itemMemory, long max = long.MaxValue)
        {
            return Admit(input, Stated(count, max), itemSize, itemMemory);
        }

        /// <summary>Returns <c>hasItem</c>, after checking that there may be one more item.</summary>
        public bool Admits(bool hasItem, int countSoFar, int itemMemory, long max = long.MaxValue)
        {
            if (hasItem)
            {
                Allow(countSoFar + 1L, max);
                Charge(itemMemory);
            }
            return hasItem;
        }

        private static WireException WrongByte(int start, int at, int expected, int found)
        {
            return new WireException(WireError.InvalidMagic, start, $"byte {at} of the magic must be {expected}, not {found}");
        }

        private WireException LeftOver(int left)
        {
            return Error(WireError.TrailingBytes, $"{left} {(left == 1 ? "byte" : "bytes")} left over: a type may be wrong, or `extensible` may be missing");
        }

        // No input is that long, and so a product with a size cannot overflow.
        private long Stated(long length, long max) => Math.Min(NotNegative(length, max), uint.MaxValue);
    }
}
