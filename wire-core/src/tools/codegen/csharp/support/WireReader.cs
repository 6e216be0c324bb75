namespace WireCore
{
    using System;
    using System.Runtime.CompilerServices;

    /// <summary>A place in the input and the limits left, for generated code.</summary>
    public partial struct WireReader
    {
        private const MethodImplOptions Inline = MethodImplOptions.AggressiveInlining;

        private int position;
        private int depth;
        private long memory;
        private int frameStart;
        private readonly WireTrace trace;

        // How many of the inputs, frames and sized values around this place have a known end. A stream has none.
        private int knownEnds;

        [MethodImpl(Inline)]
        public WireReader(int inputLength, WireLimits limits)
        {
            position = 0;
            depth = limits.Depth;
            memory = limits.Memory(inputLength);
            frameStart = 0;
            knownEnds = 1;
            trace = null;
            if (limits.IsTracing)
            {
                trace = new WireTrace();
            }
        }

        /// <summary>For input that ends only because no more has arrived yet.</summary>
        internal static WireReader InStream(int inputLength, WireLimits limits) => new WireReader(inputLength, limits) { knownEnds = 0 };

        public int Position => position;

        public bool HasEnded(ReadOnlySpan<byte> input) => Left(input) == 0;

        [MethodImpl(Inline)]
        public void Require(ReadOnlySpan<byte> input, long size)
        {
            if (size > input.Length - position)
            {
                ThrowEnded(size, input.Length - position);
            }
        }

        /// <summary>Reads a count, and checks that there are input and memory for so many items.</summary>
        [MethodImpl(Inline)]
        public int Count(ReadOnlySpan<byte> input, WirePrefix prefix, int itemSize, int itemMemory, long max = long.MaxValue)
        {
            return Admit(input, Length(input, prefix, max), itemSize, itemMemory);
        }

        /// <summary>The count of items of one size that fill the rest of the input.</summary>
        public int RestCount(ReadOnlySpan<byte> input, int itemSize, int itemMemory, long max = long.MaxValue)
        {
            long count = (Left(input) + (itemSize - 1L)) / itemSize;
            return Admit(input, Allow(count, max), itemSize, itemMemory);
        }

        /// <summary>Whether one more of the items that fill the rest of the input follows.</summary>
        public bool HasItem(ReadOnlySpan<byte> input, int countSoFar, int itemMemory, long max = long.MaxValue)
        {
            return Admits(!HasEnded(input), countSoFar, itemMemory, max);
        }

        public void RequireProgress(int start)
        {
            if (position == start)
            {
                throw Error(WireError.Unsupported, "an item with no count before it takes no bytes");
            }
        }

        /// <summary>Reads the count of an array that has a fixed length.</summary>
        public void ExpectCount(ReadOnlySpan<byte> input, WirePrefix prefix, int length)
        {
            ExpectCount(Length(input, prefix, long.MaxValue), length);
        }

        public void ExpectCount(long count, int length)
        {
            if (count != length)
            {
                throw Error(WireError.InvalidLength, $"the array has {length} items, not {count}");
            }
        }

        public void Bytes(ReadOnlySpan<byte> input, byte[] bytes) => Take(input, bytes.Length).CopyTo(bytes);

        /// <summary>Takes bytes from the memory budget, before they are allocated.</summary>
        [MethodImpl(Inline)]
        public void Charge(long bytes)
        {
            if (bytes > memory)
            {
                Throw(WireError.MemoryLimit, "{0} bytes of memory are needed, and {1} are left", bytes, memory);
            }
            memory -= bytes;
        }

        public void Enter()
        {
            if (depth <= 0)
            {
                throw Error(WireError.DepthLimit, "the value nests too deep");
            }
            depth--;
        }

        public void Leave() => depth++;

        public WireException UnknownTag<T>(T tag) => Error(WireError.UnknownTag, $"no variant has the tag {tag}");

        public WireException UnknownId<T>(T id) => Error(WireError.UnknownId, $"no message has the id {id}");

        public WireException DuplicateKey() => Error(WireError.DuplicateKey, "a key is repeated");

        [MethodImpl(Inline)]
        public void RequireEnd(ReadOnlySpan<byte> input)
        {
            if ((position != input.Length || knownEnds == 0) && !HasEnded(input))
            {
                Throw(WireError.TrailingBytes, "{0} bytes are left after the value", input.Length - position);
            }
        }

        internal WireException Error(WireError kind, string reason) => new WireException(kind, position, reason);

        /// <summary>The bytes that are left, for a value that depends on where they end.</summary>
        private int Left(ReadOnlySpan<byte> input)
        {
            if (knownEnds == 0)
            {
                throw Error(WireError.Unsupported, "in a stream, a frame with no length has no end for this field to find");
            }
            return input.Length - position;
        }

        [MethodImpl(Inline)]
        private long Length(ReadOnlySpan<byte> input, WirePrefix prefix, long max)
        {
            return NotNegative(prefix < WirePrefix.Var ? Integer(input, prefix) : RareLength(input, prefix), max);
        }

        private long RareLength(ReadOnlySpan<byte> input, WirePrefix prefix)
        {
            return prefix == WirePrefix.Var ? (long)VarCode(input, 31, WireError.InvalidLength)
                : prefix == WirePrefix.Mirror ? (long)MirrorCode(input, uint.MaxValue, WireError.InvalidLength)
                : prefix == WirePrefix.ZigZag ? WireVarying.UnZigZag(VarCode(input, 32, WireError.InvalidLength))
                : RareInteger(input, prefix);
        }

        [MethodImpl(Inline)]
        private long NotNegative(long length, long max)
        {
            if (length < 0)
            {
                Throw(WireError.InvalidLength, "the count or length is {0}", length);
            }
            return Allow(length, max);
        }

        [MethodImpl(Inline)]
        private long Allow(long count, long max)
        {
            if (count > max)
            {
                Throw(WireError.TooLong, "the count or length is {0}, but at most {1} is allowed", count, max);
            }
            return count;
        }

        [MethodImpl(Inline)]
        private int Admit(ReadOnlySpan<byte> input, long count, int itemSize, int itemMemory)
        {
            Require(input, count * itemSize);
            Charge(count * itemMemory);
            if (count > int.MaxValue)
            {
                Throw(WireError.MemoryLimit, "no collection can hold {0} items", count);
            }
            return (int)count;
        }

        [MethodImpl(Inline)]
        private ReadOnlySpan<byte> Take(ReadOnlySpan<byte> input, long size)
        {
            Require(input, size);
            position += (int)size;
            return input.Slice(position - (int)size, (int)size);
        }

        /// <summary>Claims the next bytes, and returns where they start.</summary>
        [MethodImpl(Inline)]
        private int Advance(int inputLength, int size)
        {
            int start = position;
            if (size > inputLength - start)
            {
                ThrowEnded(size, inputLength - start);
            }
            position = start + size;
            return start;
        }

        // Methods of their own, so that the checks stay small enough to inline.
        private void Throw(WireError kind, string format, long first, long second = 0)
        {
            throw Error(kind, string.Format(format, first, second));
        }

        private void ThrowEnded(long size, int left)
        {
            string reason = $"{size} bytes are needed, and {left} are left";
            throw new WireException(WireError.UnexpectedEnd, position, reason) { Missing = knownEnds == 0 ? size - left : 0 };
        }
    }
}
