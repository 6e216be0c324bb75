namespace WireCore
{
    using System;

    /// <summary>
    /// Turns pieces of a stream into frames. It does no I/O, and keeps only bytes that were pushed,
    /// whatever length a header claims.
    /// </summary>
    public sealed class WireDeframer
    {
        /// <summary>A buffer up to this size is kept for the next bytes, however few are unread.</summary>
        private const int KeptSize = 256 << 10;

        private readonly WireHeader header;
        private readonly int maxFrame;
        private byte[] buffer = Array.Empty<byte>();
        private int start;
        private int end;
        private int largestFrame;
        private WireException fatal;

        /// <summary><c>maxFrame</c> limits the size of a frame, header included.</summary>
        public WireDeframer(WireHeader header, int maxFrame = WIRE_DEFAULT_FRAME_MIB << 20)
        {
            this.header = header;
            this.maxFrame = maxFrame;
        }

        /// <summary>Adds the next piece of the stream. After a fatal error, it is dropped.</summary>
        public void Push(ReadOnlySpan<byte> bytes)
        {
            if (fatal != null)
            {
                return;
            }
            if (bytes.Length > buffer.Length - end)
            {
                MakeRoom(bytes.Length);
            }
            bytes.CopyTo(new Span<byte>(buffer, end, bytes.Length));
            end += bytes.Length;
        }

        /// <summary>
        /// Gives the next whole frame, which is valid until the next push. Call it until it returns
        /// false. An impossible header is a fatal error, which every later call repeats.
        /// </summary>
        public bool TryNext(out ArraySegment<byte> frame)
        {
            int size = NextSize();
            if (size > end - start)
            {
                frame = default(ArraySegment<byte>);
                return false;
            }
            frame = new ArraySegment<byte>(buffer, start, size);
            start += size;
            // Room for the largest frame stays, so that a stream of large frames makes no garbage.
            largestFrame = Math.Max(largestFrame, size);
            if (buffer.Length > KeptSize && end - start + 2L * largestFrame < buffer.Length / 4)
            {
                MoveUnreadTo(new byte[end - start]);
            }
            return true;
        }

        /// <summary>Checks, once the stream has ended, that every byte was read.</summary>
        public void Finish()
        {
            int left = end - start;
            int missing = NextSize() - left;
            if (left > 0)
            {
                throw missing > 0
                    ? new WireException(WireError.UnexpectedEnd, left, $"the frame lacks {missing} bytes", true)
                    : new WireException(WireError.TrailingBytes, 0, $"{left} bytes were not read", true);
            }
        }

        /// <summary>The size of the next frame, or of its header until that is there.</summary>
        private int NextSize()
        {
            if (fatal != null)
            {
                throw fatal;
            }
            if (end - start < header.Size)
            {
                return header.Size;
            }
            var reader = default(WireReader);
            long id;
            long length = header.ReadUnchecked(new ReadOnlySpan<byte>(buffer, start, end - start), ref reader, out id);
            long size = header.Size + length;
            if (length >= 0 && size <= maxFrame)
            {
                return (int)size;
            }
            buffer = Array.Empty<byte>();
            fatal = length < 0
                ? new WireException(WireError.InvalidHeader, 0, $"a frame cannot take {size} bytes", true)
                : new WireException(WireError.FrameTooLarge, 0, $"the frame takes {size} bytes, but at most {maxFrame} are allowed", true);
            throw fatal;
        }

        // Leaving at least as much room as was moved keeps the total time linear.
        private void MakeRoom(int more)
        {
            int wanted = checked(2 * (end - start) + more);
            MoveUnreadTo(wanted <= buffer.Length ? buffer : new byte[Math.Max(wanted, 2L * buffer.Length)]);
        }

        private void MoveUnreadTo(byte[] target)
        {
            int unread = end - start;
            Buffer.BlockCopy(buffer, start, target, 0, unread);
            buffer = target;
            start = 0;
            end = unread;
        }
    }
}
