namespace WireCore
{
    using System;

    /// <summary>
    /// Bytes that one thread adds and another takes. It has two buffers that change places, so the
    /// taker can use its bytes without a lock, and nothing is allocated once both have grown.
    /// </summary>
    internal sealed class WireByteQueue
    {
        private byte[] filling = Array.Empty<byte>();
        private byte[] taken = Array.Empty<byte>();

        /// <summary>The bytes that have been added and not taken.</summary>
        public int Count { get; private set; }

        /// <summary>Room for the next bytes. They are added only by <see cref="Commit"/>.</summary>
        public Span<byte> Reserve(int size)
        {
            if (size > filling.Length - Count)
            {
                Array.Resize(ref filling, (int)Math.Max(checked(Count + size), Math.Min(2L * filling.Length, 1 << 30)));
            }
            return new Span<byte>(filling, Count, size);
        }

        public void Commit(int size) => Count += size;

        public void Add(ReadOnlySpan<byte> bytes)
        {
            bytes.CopyTo(Reserve(bytes.Length));
            Commit(bytes.Length);
        }

        /// <summary>Frees the buffers that a burst has made larger than this. The queue must be empty.</summary>
        public void Trim(long size)
        {
            filling = filling.Length > size ? Array.Empty<byte>() : filling;
            taken = taken.Length > size ? Array.Empty<byte>() : taken;
        }

        /// <summary>All the bytes. They are valid until the next call.</summary>
        public ArraySegment<byte> Take()
        {
            var bytes = new ArraySegment<byte>(filling, 0, Count);
            filling = taken;
            taken = bytes.Array;
            Count = 0;
            return bytes;
        }
    }
}
