namespace WireCore
{
    using System;
    using System.Threading;

    /// <summary>What the length in a header counts.</summary>
    public enum WireCovers
    {
        Body,

        /// <summary>All that follows the length.</summary>
        Rest,

        /// <summary>The header and the body.</summary>
        Frame,
    }

    /// <summary>Reads one frame as any of its messages, into <c>old</c> if that has the right class.</summary>
    public delegate IWireMessage WireReadFrame(ReadOnlySpan<byte> input, ref WireReader reader, IWireMessage old);

    /// <summary>The layout of what comes before a frame's body.</summary>
    public sealed class WireHeader
    {
        /// <summary>The id of a keep-alive, which has none on the wire.</summary>
        public const long KeepAliveId = long.MinValue;

        private readonly WireCovers covers;
        private readonly long maxLength;
        private readonly int offset;
        private readonly bool hasKeepAlive;
        private readonly bool hasUnsignedIds;

        // For an id and a length alone.
        private readonly WirePrefix idPrefix;
        private readonly WirePrefix lengthPrefix;
        private readonly bool idFirst;

        // What the length holds for an empty body, or -1 if that must be worked out for each frame.
        private readonly int leastLength = -1;

        // For a header that is a class. Nothing is ever read into the one with the defaults.
        private readonly Func<IWireHeaderData> create;
        private readonly IWireHeaderData defaults;
        private readonly ThreadLocal<IWireHeaderData> scratch;

        public WireHeader(WirePrefix id, WirePrefix length, bool idFirst, WireCovers covers)
        {
            idPrefix = id;
            lengthPrefix = length;
            this.idFirst = idFirst;
            this.covers = covers;
            maxLength = length.Max();
            Size = id.Size() + length.Size();
            if (!id.Varies() && !length.Varies())
            {
                leastLength = (int)BeyondBody(Size, idFirst ? 0 : id.Size());
                Word = WireHeaderWord.Of(id, length, idFirst, leastLength);
            }
        }

        /// <summary>For generated code: a header that is a class, and has a length.</summary>
        public WireHeader(Func<IWireHeaderData> create, int size, WireCovers covers, long maxLength,
            int offset = 0, bool hasKeepAlive = false, bool hasUnsignedIds = false)
            : this(create, size, null, hasUnsignedIds)
        {
            this.offset = offset;
            this.hasKeepAlive = hasKeepAlive;
            this.covers = covers;
            this.maxLength = maxLength;
        }

        /// <summary>For generated code: a header with no length, whose frames only <c>read</c> can measure.</summary>
        public WireHeader(Func<IWireHeaderData> create, int size, WireReadFrame read, bool hasUnsignedIds = false)
        {
            this.hasUnsignedIds = hasUnsignedIds;
            this.create = create;
            defaults = create();
            scratch = new ThreadLocal<IWireHeaderData>(create);
            Size = size;
            ReadWithoutLength = read;
        }

        /// <summary>The bytes of the header or, if that varies, the fewest.</summary>
        public int Size { get; }

        /// <summary>It is null unless the header is two little-endian integers.</summary>
        internal WireHeaderWord Word { get; }

        /// <summary>It is null if the header has a length.</summary>
        internal WireReadFrame ReadWithoutLength { get; }

        /// <summary>The id of the frame that the input starts with.</summary>
        public long IdOf(ReadOnlySpan<byte> frame)
        {
            var reader = default(WireReader);
            long id;
            Read(frame, ref reader, out id);
            return id;
        }

        internal string Show(long id) => IsKeepAlive(id) ? "of a keep-alive" : hasUnsignedIds ? unchecked((ulong)id).ToString() : id.ToString();

        internal bool IsKeepAlive(long id) => hasKeepAlive && id == KeepAliveId;

        internal static WireException BadLength(WireError kind, int start, long length)
        {
            return new WireException(kind, start, $"a frame cannot have the length {length}");
        }

        /// <summary>Returns the length of the body, or 0 if the header has none.</summary>
        internal long Read(ReadOnlySpan<byte> input, ref WireReader reader, out long id)
        {
            int start = reader.Position;
            if (hasKeepAlive && reader.KeepAlive(input, Size))
            {
                id = KeepAliveId;
                return 0;
            }
            long length;
            int lengthEnd = create == null
                ? ReadPair(input, ref reader, out id, out length)
                : scratch.Value.ReadHeader(input, ref reader, out id, out length);
            long beyond = BeyondBody(reader.Position - start, reader.Position - lengthEnd);
            if (length < beyond || IsTooShort(length))
            {
                throw BadLength(WireError.InvalidHeader, start, length);
            }
            // No input is that long, and the difference cannot overflow.
            return Math.Min(length, long.MaxValue / 2) - beyond;
        }

        /// <summary>Reads the header once more, if the message keeps it.</summary>
        internal void ReadAgain(ReadOnlySpan<byte> input, WireReader reader, IWireMessage message)
        {
            var keeper = create == null ? null : message as IWireHasHeader;
            if (keeper != null && !IsKeepAlive(message.WireId))
            {
                keeper.HeaderData = keeper.HeaderData ?? create();
                keeper.HeaderData.ReadFields(input, ref reader);
            }
        }

        /// <summary>Works out the length for a body, and returns the size of the header then.</summary>
        internal int Fit(IWireMessage message, long body, out long length)
        {
            if (leastLength >= 0)
            {
                length = body + leastLength;
                return Size;
            }
            IWireHeaderData data = DataOf(message);
            long id = message.WireId;
            if (IsKeepAlive(id))
            {
                length = 0;
                return Size;
            }
            int afterLength = data != null ? (int)data.SizeAfterLength(id) : idFirst ? 0 : idPrefix.Size(id);
            // A length of variable size may count itself.
            for (int size = hasKeepAlive ? Size + afterLength : Size; ;)
            {
                length = ReadWithoutLength != null ? 0 : body + BeyondBody(size, afterLength);
                long held = Math.Max(0, Math.Min(length, maxLength));
                int next = data != null ? (int)data.SizeWith(id, held) : idPrefix.Size(id) + lengthPrefix.Size(held);
                if (next == size)
                {
                    return size;
                }
                size = next;
            }
        }

        internal void Write(Span<byte> output, ref WireWriter writer, IWireMessage message, long length)
        {
            if (length > maxLength)
            {
                throw BadLength(WireError.FrameTooLarge, writer.Position, length);
            }
            long id = message.WireId;
            if (IsKeepAlive(id))
            {
                writer.KeepAlive(output, Size);
                return;
            }
            if (IsTooShort(length))
            {
                throw BadLength(WireError.InvalidHeader, writer.Position, length);
            }
            if (create != null)
            {
                DataOf(message).WriteWith(output, ref writer, id, length);
                return;
            }
            writer.Integer(output, idFirst ? idPrefix : lengthPrefix, idFirst ? id : length);
            writer.Integer(output, idFirst ? lengthPrefix : idPrefix, idFirst ? length : id);
        }

        private IWireHeaderData DataOf(IWireMessage message) => (message as IWireHasHeader)?.HeaderData ?? defaults;

        private bool IsTooShort(long length) => length < (hasKeepAlive ? 1 : 0);

        /// <summary>What the length holds for an empty body. That may be negative.</summary>
        private long BeyondBody(int size, int afterLength) => (long)offset + (covers == WireCovers.Frame ? size : covers == WireCovers.Rest ? afterLength : 0);

        /// <summary>Returns the position after the length.</summary>
        private int ReadPair(ReadOnlySpan<byte> input, ref WireReader reader, out long id, out long length)
        {
            reader.Require(input, Size);
            id = idFirst ? reader.Integer(input, idPrefix) : 0;
            length = reader.Integer(input, lengthPrefix);
            int lengthEnd = reader.Position;
            id = idFirst ? id : reader.Integer(input, idPrefix);
            return lengthEnd;
        }
    }
}
