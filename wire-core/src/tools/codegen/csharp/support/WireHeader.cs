namespace WireCore
{
    using System;

    /// <summary>The layout of the id and length before a frame's body.</summary>
    public sealed class WireHeader
    {
        private readonly WirePrefix idPrefix;
        private readonly WirePrefix lengthPrefix;
        private readonly bool idFirst;
        private readonly int leastLength;

        public WireHeader(WirePrefix id, WirePrefix length, bool idFirst, bool lengthIncludesHeader)
        {
            if (id >= WirePrefix.Var || length >= WirePrefix.Var)
            {
                throw new ArgumentException("The id and length of a frame take one, two or four bytes.");
            }
            idPrefix = id;
            lengthPrefix = length;
            this.idFirst = idFirst;
            Size = id.Size() + length.Size();
            leastLength = lengthIncludesHeader ? Size : 0;
        }

        public int Size { get; }

        /// <summary>The id of the frame that the input starts with.</summary>
        public long IdOf(ReadOnlySpan<byte> frame)
        {
            var reader = default(WireReader);
            long id;
            Read(frame, ref reader, out id);
            return id;
        }

        /// <summary>Returns the length of the body.</summary>
        internal long Read(ReadOnlySpan<byte> input, ref WireReader reader, out long id)
        {
            long length = ReadUnchecked(input, ref reader, out id);
            if (length < 0)
            {
                throw reader.Error(WireError.InvalidHeader, $"a frame cannot take {Size + length} bytes");
            }
            return length;
        }

        /// <summary>As <see cref="Read"/>, but the length is negative if the header is impossible.</summary>
        internal long ReadUnchecked(ReadOnlySpan<byte> input, ref WireReader reader, out long id)
        {
            reader.Require(input, Size);
            long first = reader.Integer(input, idFirst ? idPrefix : lengthPrefix);
            long second = reader.Integer(input, idFirst ? lengthPrefix : idPrefix);
            id = idFirst ? first : second;
            return (idFirst ? second : first) - leastLength;
        }

        internal void Write(Span<byte> output, ref WireWriter writer, long id, int bodyLength)
        {
            int length = bodyLength + leastLength;
            if (length > lengthPrefix.Max())
            {
                throw writer.Error(WireError.FrameTooLarge, $"a frame cannot have the length {length}");
            }
            writer.Integer(output, idFirst ? idPrefix : lengthPrefix, idFirst ? id : length);
            writer.Integer(output, idFirst ? lengthPrefix : idPrefix, idFirst ? length : id);
        }
    }
}
