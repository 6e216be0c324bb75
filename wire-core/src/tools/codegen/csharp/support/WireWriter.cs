namespace WireCore
{
    using System;
    using System.Runtime.CompilerServices;

    /// <summary>
    /// A place in the output, for generated code. It does not hold the span, since Mono's compiler
    /// has no ref structs by default.
    /// </summary>
    public partial struct WireWriter
    {
        private const MethodImplOptions Inline = MethodImplOptions.AggressiveInlining;

        private int position;
        private int depth;
        private readonly bool replacesBadText;
        private readonly WireTrace trace;

        // The first field in this frame that takes the rest of the input, and where it ends.
        private string openField;
        private int openEnd;

        [MethodImpl(Inline)]
        internal WireWriter(WireLimits limits)
        {
            position = 0;
            depth = limits.Depth;
            replacesBadText = limits.ReplacesBadText;
            openField = null;
            openEnd = 0;
            trace = null;
            if (limits.IsTracing)
            {
                trace = new WireTrace();
            }
        }

        public int Position => position;

        [MethodImpl(Inline)]
        public void Count(Span<byte> output, WirePrefix prefix, int count, int max = int.MaxValue)
        {
            Allow(count, prefix.Max() < max ? prefix.Max() : max);
            Integer(output, prefix, count);
        }

        /// <summary>Holds a count or length to its limit.</summary>
        [MethodImpl(Inline)]
        public void Allow(int count, int max)
        {
            if (count > max)
            {
                ThrowTooLong(count, max);
            }
        }

        public void RequireLength(Array items, int length)
        {
            if (items != null && items.Length != length)
            {
                throw Error(WireError.InvalidLength, $"the array has {items.Length} items, not {length}");
            }
        }

        /// <summary>Where items fill the rest of the input, one of no bytes could not be read back.</summary>
        public void RequireProgress(int start)
        {
            if (position == start)
            {
                throw Error(WireError.Unsupported, "an item with no count before it takes no bytes");
            }
        }

        /// <summary>Says that the field which ends here takes the rest of the input or frame.</summary>
        public void LeaveOpen(string field)
        {
            if (openField == null)
            {
                openField = field;
                openEnd = position;
            }
        }

        /// <summary>Refuses an id that would not be read back as an unknown one.</summary>
        public void RequireUnknown<T>(T id, bool isUnknown)
        {
            if (!isUnknown)
            {
                throw Error(WireError.Invalid, $"{id} is known or out of range, so it cannot be kept as unknown");
            }
        }

        public void Bytes(Span<byte> output, byte[] bytes)
        {
            if (bytes != null)
            {
                new ReadOnlySpan<byte>(bytes).CopyTo(output.Slice(Advance(output.Length, bytes.Length)));
            }
        }

        public void Variant(Span<byte> output, IWireVariant variant)
        {
            Integer(output, variant.WireTagPrefix, variant.WireId);
            Fields(output, variant);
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

        /// <summary>Checks that an output or frame can end here, and returns the position.</summary>
        [MethodImpl(Inline)]
        internal int Finish()
        {
            if (openField != null && openEnd != position)
            {
                ThrowFollowed();
            }
            return position;
        }

        /// <summary>As <see cref="Finish"/>, where more frames will follow.</summary>
        internal int FinishInStream()
        {
            if (openField != null)
            {
                ThrowFollowed();
            }
            return position;
        }

        internal WireException Error(WireError kind, string reason) => new WireException(kind, position, reason);

        /// <summary>Claims the next bytes, and returns where they start.</summary>
        [MethodImpl(Inline)]
        private int Advance(int outputLength, int size)
        {
            int start = position;
            if (size > outputLength - start)
            {
                ThrowFull(size);
            }
            position = start + size;
            return start;
        }

        // Methods of their own, so that the checks stay small enough to inline.
        private void ThrowFull(int size)
        {
            throw Error(WireError.BufferTooSmall, $"there is no room for {size} more bytes");
        }

        private void ThrowFollowed()
        {
            throw new WireException(WireError.Invalid, openEnd, $"bytes follow {openField}, which has no count, and would be read back as part of it");
        }

        private void ThrowTooLong(int count, int max)
        {
            throw Error(WireError.TooLong, $"the count or length is {count}, but at most {max} is allowed");
        }
    }
}
